# The tests that only BYTE and UnixBench print, and what is asked of any label.

function know(label, name, unit) {
	NAME_FOR[tolower(label)] = name
	UNIT_FOR[tolower(label)] = unit
	IS_TAKEN[name] = 1
	KNOWN_LABELS = KNOWN_LABELS tolower(label) "\n"
}

function know_all(    types, count, i) {
	KNOWN_LABELS = "\n"
	IS_TAKEN["index"] = 1
	know("Dhrystone 2 without register variables", "dhry2", "lps")
	know("Recursion Test--Tower of Hanoi", "hanoi", "lps")
	know("Recursion Test -- Tower of Hanoi", "hanoi", "lps")
	know("Arithoh", "arithoh", "lps")
	know("Dc: sqrt(2) to 99 decimal places", "dc", "lpm")
	know("C Compiler", "C", "lpm")
	know("C Compiler Throughput", "C", "lpm")
	know("Grep a large file (system's grep)", "grep", "lpm")
	know("3D graphics: gears", "ubgears", "fps")
	count = split("arithoh register short int long float double", types, " ")
	for (i = 1; i <= count; i++) {
		know("Arithmetic (type = " types[i] ")", types[i], "lps")
		know("Arithmetic (" types[i] ")", types[i], "lps")
	}
	for (i = 2; i <= 4; i *= 2)
		know("Shell Scripts (" i " concurrent)", "shell" i, "lpm")
	count = split("rectangles=rects,ellipses=ellipse,aa polygons=aashapes,text=text," \
		"images and blits=blit,windows=window", types, "[,=]")
	for (i = 1; i < count; i += 2)
		know("2D graphics: " types[i], "2d-" types[i + 1], "score")
}

BEGIN { know_all() }

# BYTE adds " Test", before any bracket.
function key_of(label,    key) {
	if (label in KEY_FOR)
		return KEY_FOR[label]
	key = tolower(label)
	sub(/ test$/, "", key)
	sub(/ test \(/, " (", key)
	sub(/^c compiler throughput \(.*\)$/, "c compiler throughput", key)
	if (is_known(key))
		KEY_FOR[label] = key
	return key
}

# BYTE's file tests carry their length in their labels.
function is_known(key) {
	return key in NAME_FOR || key ~ /^file (read|write|copy) \([0-9]+ seconds\)$/
}

function unit_of(key) {
	return key in UNIT_FOR ? UNIT_FOR[key] : is_known(key) ? "KBps" : "unknown"
}

# Whether it is a known label with its start or its end missing.
function is_fragment(key) {
	return !is_known(key) && (index(KNOWN_LABELS, key "\n") || index(KNOWN_LABELS, "\n" key))
}

# Whether it is a known label with other words before it. A test of one's own may be named so.
function has_lead(key) {
	if (is_known(key) || is_ours())
		return 0
	while (sub(/^[^ ]+ /, "", key))
		if (is_known(key) && index(key, " "))
			return 1
	return 0
}

function begins_like_a_label(text,    words) {
	split(tolower(text), words, " ")
	return index(KNOWN_LABELS, "\n" words[1] " " words[2]) > 0 && words[2] != ""
}

function name_of(key,    name) {
	if (key in NAME_FOR)
		return NAME_FOR[key]
	name = substr(key, 1, 48)
	gsub(/[^a-z0-9]+/, "-", name)
	sub(/-$/, "", name)
	return name in IS_TAKEN ? name "-other" : name
}
