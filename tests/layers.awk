# Checks the layers of docs/development.md. Give it every C file under src/.

BEGIN {
	# Each folder, and those that it may include. A folder can name only those above it here.
	allow("base", "")
	allow("stats", "base")
	allow("model", "base stats")
	allow("harness", "base model")
	allow("loops", "base model harness")
	allow("agent", "base model")
	allow("plugin", "base model")
	allow("import", "base model")
	allow("judge", "base stats model")
	allow("render", "base stats model judge")
	allow("measure", "base stats model")
	allow("cli", "base stats model import judge render measure")

	# These hold programs. Of the others, only base.c ends one: with no memory, nothing can go on.
	MAY_END = "^src/((cli|agent|harness|loops)/|base/base\\.[ch]$)"
}

function complain(text) {
	print text
	FAILED = 1
}

function allow(folder, lower,    names, count, i) {
	count = split(lower, names, " ")
	for (i = 1; i <= count; i++) {
		if (!(names[i] in KNOWN))
			complain("tests/layers.awk: " folder " may not include " names[i] ", which is not below it")
		ALLOWED[folder, names[i]] = 1
	}
	KNOWN[folder] = ALLOWED[folder, folder] = 1
}

function check_include(path,    parts, wanted) {
	if (path ~ /(^|\/)\.\.\//)
		return complain(FILENAME ":" FNR ": name " path " from the top of src/")
	wanted = path == "loop.h" ? "harness" : split(path, parts, "/") > 1 ? parts[1] : FOLDER
	if (wanted in KNOWN && !((FOLDER, wanted) in ALLOWED))
		complain(FILENAME ":" FNR ": " FOLDER "/ may not include " path)
}

FNR == 1 {
	split(FILENAME, PARTS, "/")
	FOLDER = PARTS[2]
	if (!(FOLDER in KNOWN))
		complain(FILENAME ": its folder has no layer in tests/layers.awk")
}

/^[ \t]*#[ \t]*include/ {
	split($0, PARTS, /["<>]/)
	check_include(PARTS[2])
}

FILENAME !~ MAY_END && /(^|[^_A-Za-z0-9])(die|die_on|exit)\(/ {
	complain(FILENAME ":" FNR ": " FOLDER "/ must return an error, and not end the program")
}

END { exit FAILED }
