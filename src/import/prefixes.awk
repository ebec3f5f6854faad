# A log puts something before every line: a clock, a host, a level. It is learnt from a line whose
# rest is plainly a report's. Lines of a second host wait until the end, so that no two reports mix.

BEGIN {
	PLAIN_LINE = "(BYTE UNIX Benchmarks \\(Version [^)]*\\)|kindex [0-9][^ ]* \\(BYTE UNIX style index\\)|" \
		"(Start |End )?Benchmark Run: .*[0-9]:[0-9][0-9].*|([0-9]+|unknown) CPUs? in system; running [0-9]+( parallel( cop[a-z]*( of( tests)?)?)?)?|" \
		"(TEST|(System|[23]D Graphics|Non-Index) Benchmarks [A-Za-z ]*) +BASELINE +RESULT +INDEX|" \
		"L M B E N C H .*|Host +OS .*|Concurrency,[A-Z].*) *$"
	CHANGING_WORD = " ([0-9]+[-./][-0-9./]*[TZs]?|[0-9][0-9hm.]*m?s|[IWE][0-9][0-9][0-9][0-9]|Z|[AP]M|" \
		"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun|" \
		"DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|stdout|stderr) "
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

# Plain words are prose or part of a label, and figures belong to the row before. Marks alone are a
# comment's, unless they are a diff's.
function is_prefix(prefix) {
	if (prefix ~ /^(\/[\/*]|[*#;%]|--|REM )[-\/*#;%! \t]*$/)
		return 1
	return prefix ~ /([0-9:]|[]>)]|[0-9:].*[A-Za-z-])[ \t]*$/ &&
		prefix !~ /^Subject:|samples|in system|Index Score|lp[sm] |KBps|[a-z)] +[0-9]+\.[0-9] /
}

function prefix_of(text,    start, prefix) {
	if (text ~ /Bench|in system|BASELINE|BYTE|L M B|Host |Concurrency/ && match(text, PLAIN_LINE))
		start = RSTART
	else
		start = label_start(text)
	prefix = start > 1 ? substr(text, 1, start - 1) : ""
	if (prefix ~ /^([-+]|[<!+] +)$/)
		note_diff()
	return prefix != "" && is_prefix(prefix) ? prefix : ""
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
			pattern = pattern (letter ~ /[A-Za-z]/ ? letter : index("[]^\\", letter) ? "\\" letter : "[" letter "]")
	}
	return "^" pattern
}

# The prefix without its clock and its level.
function names_in(prefix) {
	if (prefix ~ /[0-9]+\.[0-9]+\.[0-9]+\.[0-9]+/)
		while (match(prefix, /[0-9]+\.[0-9]+\.[0-9]+\.[0-9]+/))
			prefix = substr(prefix, 1, RSTART - 1) "ip" joined_by_x(substr(prefix, RSTART, RLENGTH)) substr(prefix, RSTART + RLENGTH)
	gsub(/[0-9]+:[0-9][0-9]:[0-9][0-9]([.,][0-9]+)?/, " ", prefix)
	gsub(/[^-A-Za-z0-9_.\/]+/, "  ", prefix)
	prefix = " " prefix " "
	gsub(CHANGING_WORD, "", prefix)
	return prefix
}

function joined_by_x(address) {
	gsub(/\./, "x", address)
	return address
}

# A bare number may be a line's or a second's, or else a job's. That shows only later.
function source_of(names) {
	gsub(/ [0-9]+ /, "", names)
	gsub(/ /, "", names)
	return names
}

function known_prefix_of(text,    i) {
	for (i = PREFIXES; i > 0; i--)
		if (match(text, PREFIX_PATTERN[i]))
			return substr(text, 1, RLENGTH)
	return ""
}

function put_aside(source, job, line, text,    at) {
	if (!(source in SOURCE_AT))
		SOURCE_AT[source] = ++SOURCES
	source = SOURCE_AT[source]
	at = ++ASIDE[source]
	# A count never goes back, so a number that returns is a job's.
	if (at > 1 && job != ASIDE[source, at - 1, "job"] && (source, job) in SEEN_JOB)
		HAS_JOBS[source] = 1
	SEEN_JOB[source, job] = 1
	ASIDE[source, at, "job"] = job
	ASIDE[source, at, "line"] = line
	ASIDE[source, at, "text"] = text
}

function hand_over_unprefixed(text,    prefix, names) {
	prefix = known_prefix_of(text)
	if (prefix == "" && (prefix = prefix_of(text)) != "") {
		if (PREFIXES < MOST_PREFIXES)
			PREFIX_PATTERN[++PREFIXES] = pattern_for(prefix)
		if (SINCE_PREFIX >= NEARBY_LINES)
			MAIN_SOURCE = source_of(names_in(prefix))
	}
	if (prefix == "") {
		SINCE_PREFIX += text != ""
		return hand_over_plain(text)
	}
	SINCE_PREFIX = 0
	names = names_in(prefix)
	text = unquoted(substr(text, length(prefix) + 1))
	if (source_of(names) == MAIN_SOURCE && names !~ / [0-9]+ /)
		hand_over_plain(text)
	else
		put_aside(source_of(names), names, LINE, text)
}

function hand_over_other_sources(    source, i) {
	for (source = 1; source <= SOURCES; source++) {
		end_message()
		for (i = 1; i <= ASIDE[source]; i++) {
			LINE = ASIDE[source, i, "line"]
			if (source in HAS_JOBS)
				put_aside(source SUBSEP ASIDE[source, i, "job"], "", LINE, ASIDE[source, i, "text"])
			else
				hand_over_plain(ASIDE[source, i, "text"])
		}
	}
}
