# Turns a test's source, after the C preprocessor, into a row of model/known_tests.c for each test
# that it holds. No program has to run, so this serves a cross build too.

function refuse(problem) {
	print ENVIRON["SOURCE"] ": " problem | "cat >&2"
	exit 2
}

# Fills FIELD from ".key = value, ...". Texts keep their quotes.
function read_fields(text,    item, key) {
	while (match(text, /^("([^"\\]|\\.)*"|[^",])*,/)) {
		item = substr(text, 1, RLENGTH - 1)
		text = substr(text, RLENGTH + 1)
		if (!match(item, /^[ \t]*\.[a-z_]+[ \t]*=[ \t]*/))
			continue
		key = substr(item, 1, RLENGTH)
		gsub(/[^a-z_]/, "", key)
		FIELD[key] = substr(item, RLENGTH + 1)
	}
}

function words_of(key,    words) {
	words = FIELD[key]
	gsub(/"[ \t]*"|^"|"[ \t]*$/, "", words)
	return words
}

function print_row(name) {
	printf "{\"%s\", \"%s\", %s, %s, %s, %s, %s, %s, %s, %s},\n", name, words_of("suite"), FIELD["label"],
		FIELD["unit"], FIELD["summary"], "tools" in FIELD ? FIELD["tools"] : "\"\"",
		"options" in FIELD ? FIELD["options"] : "\"\"",
		"uses_files" in FIELD ? FIELD["uses_files"] : 0,
		"samples" in FIELD ? FIELD["samples"] : 0,
		"sample_ms" in FIELD ? FIELD["sample_ms"] : 0
}

function check_fields(    keys, count, i, file) {
	count = split("name suite label unit summary", keys, " ")
	for (i = 1; i <= count; i++)
		if (FIELD[keys[i]] !~ /^"[^"]/)
			refuse("its `const struct loop LOOP = {...};` needs a text for ." keys[i])
	if (!("version" in FIELD && "run" in FIELD))
		refuse("its descriptor needs .version and .run")
	if (words_of("name") " " words_of("suite") !~ /^[A-Za-z0-9][-_A-Za-z0-9]* [A-Za-z0-9][-_A-Za-z0-9]*$/)
		refuse("a .name or .suite has only letters, digits, - and _")
	file = ENVIRON["SOURCE"]
	sub(/.*\//, "", file)
	if (file != words_of("name") ".c")
		refuse("its .name must be that of its file")
}

/^#/ { next }
sub(/^.*const struct loop LOOP[ \t]*=[ \t]*[{]/, "") { INSIDE = 1 }
INSIDE {
	INSIDE = !sub(/[}];[ \t]*$/, "")
	DESCRIPTOR = DESCRIPTOR " " $0
}

END {
	read_fields(DESCRIPTOR ",")
	check_fields()
	POINT_COUNT = split(words_of("points"), POINTS, " ")
	for (POINT = 1; POINT <= POINT_COUNT; POINT++)
		print_row(words_of("name") "." POINTS[POINT])
	if (POINT_COUNT == 0)
		print_row(words_of("name"))
}
