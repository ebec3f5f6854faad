# Undoes what mail, forums and terminals do to a line, and hands it to take_line().

BEGIN {
	for (code = 1; code < 256; code++) {
		BYTE_FOR[sprintf("%02X", code)] = sprintf("%c", code)
		CODE_OF[sprintf("%c", code)] = code
	}
	# Colours and cursor moves, a choice of character set, a window's title, and shift in or out.
	ESCAPE_SEQUENCE = BYTE_FOR["1B"] "(\\[[0-9;:?]*[A-Za-z]|[()][0-9A-Z]|[78=>M]|\\][^" BYTE_FOR["07"] "]*" \
		BYTE_FOR["07"] ")|[" BYTE_FOR["0E"] BYTE_FOR["0F"] "]"
	NO_BREAK_SPACE = BYTE_FOR["C2"] BYTE_FOR["A0"]
	EN_DASH = BYTE_FOR["E2"] BYTE_FOR["80"] BYTE_FOR["93"]
	EM_DASH = BYTE_FOR["E2"] BYTE_FOR["80"] BYTE_FOR["94"]
	LONGEST_JOINED = 4000
	SHORTEST_SOFT_BROKEN = 40
}

function without_quoted_printable(text,    result, code) {
	result = ""
	while (match(text, /=[0-9A-F][0-9A-F]/)) {
		code = substr(text, RSTART + 1, 2)
		result = result substr(text, 1, RSTART - 1) (code in BYTE_FOR ? BYTE_FOR[code] : "")
		text = substr(text, RSTART + 3)
	}
	return result text
}

# In Latin-1 a no-break space is one byte, which UTF-8 uses only after another high one.
function without_odd_bytes(text) {
	gsub(ESCAPE_SEQUENCE, "", text)
	gsub(NO_BREAK_SPACE, " ", text)
	if (index(text, BYTE_FOR["A0"] BYTE_FOR["A0"]) || index(text, " " BYTE_FOR["A0"]))
		gsub(BYTE_FOR["A0"], " ", text)
	gsub(/[\f\v]/, " ", text)
	gsub(EM_DASH, "--", text)
	gsub(EN_DASH, "-", text)
	return text
}

# Quotation marks, PGP's dash, a comment's hash, "Name>", and a console's or a CI job's clock.
function unquoted(text) {
	if (text ~ /^ *[[0-9]/)
		sub(/^ *(\[ *[0-9]+[.:-][ 0-9.:T-]*\]|[0-9]+-[0-9]+-[0-9]+T[0-9:.]+Z)/, "", text)
	sub(/^([ \t>~:`]|[-#] |[A-Za-z]+>)+/, "", text)
	return text
}

# SPACED keeps the columns, for the tables in which a cell may be empty.
function hand_over_plain(text) {
	SPACED = text
	# Has awk join the words with single spaces, which is faster than any pattern.
	$0 = text
	if (NF == 0)
		return
	$1 = $1
	take_line($0)
}

function hand_over(text) {
	if (length(text) > LONGEST_JOINED) {
		STRAY_LINES++
		return
	}
	if (text ~ /[^ -~]|[&|*`]/) {
		text = without_entities(without_odd_bytes(text))
		gsub(/\||\*\*|`|\*\/ *$/, " ", text)
	}
	# A string in a list of JSON's.
	if (text ~ /^ *"([^"]|\\")*",? *$/ && text !~ /^ *"[Cc]oncurrency/) {
		sub(/^ *"/, "", text)
		sub(/",? *$/, "", text)
	}
	# Alone, and not as the quotation mark of an empty line, these stand for a cut.
	if (text ~ /^ *(:+|~+) *$/ && LAST_LINE !~ /^ *[:~]/)
		text = "..."
	LAST_LINE = text == "" ? LAST_LINE : text
	if (text !~ /^[A-Za-z]+ /)
		text = unquoted(text)
	hand_over_in_parts(text)
}

# A blog may join the lines around an empty one. These are the places where a report has one.
function hand_over_in_parts(text,    part) {
	while (match(text, /in system; running [0-9]+ parallel cop[a-z]+ of tests +[A-Z0-9]/) ||
	    text ~ /BASELINE|Benchmark Run:|---/ &&
	    (match(text, /samples?\) +[^ ]/) && substr(text, RSTART + RLENGTH - 1) ~ /^[^()]*BASELINE/ ||
	    match(text, /Index Score( \(Partial Only\))? +[0-9.,]+ +[^ ]/))) {
		part = substr(text, 1, RSTART + RLENGTH - 2)
		text = substr(text, RSTART + RLENGTH - 1)
		hand_over_unprefixed(part)
	}
	hand_over_unprefixed(text)
}

function decode_and_hand_over(text,    parts, count, i) {
	if (index(text, "=") && length(text) <= 2 * LONGEST_JOINED)
		text = without_quoted_printable(text)
	if (text !~ /[\r\n]/) {
		take_markup(text)
		return
	}
	count = split(text, parts, /[\r\n]/)
	for (i = 1; i <= count; i++)
		take_markup(parts[i])
}

# A lone = at the end of a full line is quoted-printable's soft break. A rule ends in several.
function take_raw_line(text) {
	if (UNFINISHED == "")
		LINE = NR
	else if (UNFINISHED ~ /^>/)
		sub(/^(> ?)+/, "", text)
	if (text ~ /[^=]=$/ && length(text) >= SHORTEST_SOFT_BROKEN &&
	    length(UNFINISHED) < LONGEST_JOINED) {
		UNFINISHED = UNFINISHED substr(text, 1, length(text) - 1)
		return
	}
	decode_and_hand_over(UNFINISHED text)
	UNFINISHED = ""
}

# Most of a mailbox is far from any report, and costs one match a line.
NR > WATCH_UNTIL && UNFINISHED == "" && SOURCES == 0 && HIDDEN_END == "" &&
!/Bench|BASELINE|BYTE|[0-9 ;](lp[sm]|KBps)|samples?\)|Run -|\.\/Run|^From |Subject:|System|OS:|\* [TIW]|=$/ &&
!/^@@|running|[Cc]oncurrency|CONCURRENCY|<[tT][dhDH]|content="|ld\+json|L M B|Host |tables of|\[lmbench|--- ------------- ---/ &&
!/Throughput|Call Overhead|Process Creation|Context Switching|File Copy|Shell Scripts|[yt]stone/ &&
!/[0-9][ \t|]+[0-9][0-9.,]*[ \t|]+[0-9][0-9.,]*[ \t|]*$|\.[0-9][ \t]+[0-9]+\.[0-9][ \t]+[0-9]+\.[0-9]/ {
	STRAY_LINES++
	next
}

{ take_raw_line($0) }

END {
	decode_and_hand_over(UNFINISHED)
	unhide(0)
	end_markup_line()
	hand_over_other_sources()
}
