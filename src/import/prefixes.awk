# A log puts something before every line: a clock, a host, a level. It is learnt from a line whose
# rest is plainly a report's. Lines of a second host wait until the end, so that no two reports mix.

BEGIN {
	PLAIN_LINE = "(BYTE UNIX Benchmarks \\(Version [^)]*\\)|kindex [0-9][^ ]* \\(BYTE UNIX style index\\)|" \
		"(Start |End )?Benchmark Run: .*[0-9]:[0-9][0-9].*|([0-9]+|unknown) CPUs? in system; running [0-9].*|" \
		"(TEST|(System|[23]D Graphics|Non-Index) Benchmarks [A-Za-z ]*) +BASELINE +RESULT +INDEX|" \
		"L M B E N C H .*|Host   +OS .*|Concurrency,[A-Z].*) *$"
	MOST_PREFIXES = 200
	NEARBY_LINES = 2
	SINCE_PREFIX = NEARBY_LINES + 1
}

# Where a known label begins that is followed by its figures, or 0.
function label_start(text,    label, start) {
	if (!match(text, /[ \t]+[0-9][0-9.,]*( ?[A-Za-z\/]+[ \t]*\(.*samples?\)|[ \t]+[0-9][0-9.,]*[ \t]+[0-9][0-9.,]*[ \t]*$)/))
		return 0
	label = substr(text, 1, RSTART - 1)
	for (start = 1; !is_known(key_of(substr(label, start))); start += RSTART)
		if (!match(substr(label, start), /[^A-Za-z0-9][A-Z]/))
			return 0
	return start
}

function prefix_of(text,    start, prefix) {
	if (text ~ /Bench|in system|BASELINE|BYTE|L M B|Host |Concurrency/ && match(text, PLAIN_LINE))
		return text ~ /^Subject:/ ? "" : substr(text, 1, RSTART - 1)
	if ((start = label_start(text)) <= 1)
		return ""
	prefix = substr(text, 1, start - 1)
	if (prefix ~ /^([-+]|[<!+] +)$/)
		note_diff()
	# Plain words may be part of the label, and figures belong to the row before it.
	return prefix ~ /^[A-Za-z ]*$|^[-+<!] *$|samples|lp[sm] |KBps|[a-z)] +[0-9]+\.[0-9] / ? "" : prefix
}

# Any digits and any run of blanks may stand where the prefix has some.
function pattern_for(prefix,    pattern, i, letter) {
	gsub(/[0-9]+/, "0", prefix)
	gsub(/[ \t]+/, " ", prefix)
	for (i = 1; i <= length(prefix); i++) {
		letter = substr(prefix, i, 1)
		if (letter == "0")
			pattern = pattern "[0-9]+"
		else if (letter == " ")
			pattern = pattern "([ \t]+|$)"
		else
			pattern = pattern (letter ~ /[A-Za-z]/ ? letter : letter ~ /[-:,.;_=@()*+?#$%<>{}]/ ? "[" letter "]" : ".")
	}
	return "^" pattern
}

# The prefix without what changes from line to line. An address is a name.
function source_of(prefix) {
	if (match(prefix, /[0-9]+\.[0-9]+\.[0-9]+\.[0-9]+/))
		return substr(prefix, RSTART, RLENGTH)
	prefix = " " prefix " "
	gsub(/[^-A-Za-z0-9_.\/]+/, "  ", prefix)
	gsub(/ ([A-Z]?[0-9][-0-9.\/TZ]*m?s?|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun|[AP]M) /, is_short_name(prefix) ? "&" : "", prefix)
	gsub(/ /, "", prefix)
	return prefix
}

# Such as N1, which a log level with a date, I0622, only resembles.
function is_short_name(prefix) {
	return prefix ~ /^ *[A-Z][0-9]+ *$/
}

function known_prefix_of(text,    i) {
	for (i = PREFIXES; i > 0; i--)
		if (match(text, PREFIX_PATTERN[i]))
			return substr(text, 1, RLENGTH)
	return ""
}

function put_aside(source, text) {
	if (!(source in SOURCE_AT))
		SOURCE_AT[source] = ++SOURCES
	source = SOURCE_AT[source]
	ASIDE[source, ++ASIDE[source]] = LINE " " text
}

# A bare number is a line's number, unless it comes again, as the rank of a parallel job does.
function is_rank(prefix, text,    number) {
	if (prefix !~ /^[0-9][0-9]?[0-9]?[0-9]?: *$/)
		return 0
	number = prefix + 0
	if (!(number in FIRST_OF_RANK)) {
		FIRST_OF_RANK[number] = text
		return 0
	}
	if (!(number in SOURCE_AT))
		put_aside(number, FIRST_OF_RANK[number])
	return 1
}

function hand_over_unprefixed(text,    prefix, source) {
	prefix = known_prefix_of(text)
	if (prefix == "" && (prefix = prefix_of(text)) != "") {
		if (PREFIXES < MOST_PREFIXES)
			PREFIX_PATTERN[++PREFIXES] = pattern_for(prefix)
		if (SINCE_PREFIX >= NEARBY_LINES)
			MAIN_SOURCE = source_of(prefix)
	}
	if (prefix == "") {
		SINCE_PREFIX += text != ""
		return hand_over_plain(text)
	}
	SINCE_PREFIX = 0
	source = source_of(prefix)
	text = unquoted(substr(text, length(prefix) + 1))
	if (is_rank(prefix, text))
		put_aside(prefix + 0, text)
	else if (source == MAIN_SOURCE)
		hand_over_plain(text)
	else
		put_aside(source, text)
}

function hand_over_other_sources(    source, i, text) {
	for (source = 1; source <= SOURCES; source++) {
		end_message()
		for (i = 1; i <= ASIDE[source]; i++) {
			text = ASIDE[source, i]
			LINE = substr(text, 1, index(text, " ") - 1) + 0
			hand_over_plain(substr(text, index(text, " ") + 1))
		}
	}
}
