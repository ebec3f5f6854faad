# Writes a bats file with a test for each example in Markdown files and man pages:
#   a fenced block marked sh or baseline
#   a command of ours in backquotes, unless it has a placeholder such as FILE or ...
#   a man page's EXAMPLES

function complain(text) {
	print FILENAME ":" FNR ": " text >"/dev/stderr"
	troubled = 1
}

function single_quoted(text,    parts, count, i, joined) {
	count = split(text, parts, /'/)
	joined = parts[1]
	for (i = 2; i <= count; i++)
		joined = joined "'\\''" parts[i]
	return "'" joined "'"
}

# bats expands a test's name as if it stood in double quotes.
function title(text) {
	sub(/\n.*/, "", text)
	sub(/ +#.*/, "", text)
	gsub(/[^-A-Za-z0-9 .\/:=]/, "", text)
	return substr(text, 1, 60)
}

function add_test(check, line, text) {
	examples++
	printf "\n@test \"example %d, %s:%d: %s\" {\n", examples, FILENAME, line, title(text)
	printf "\t%s %s %s\n}\n", check, single_quoted(text), single_quoted(FILENAME)
}

function begin_block(kind) {
	in_block = 1
	language = kind
	first_line = FNR + 1
	block = ""
}

function end_block() {
	in_block = 0
	if (language == "sh")
		add_test("example_runs", first_line, block)
	else if (language == "baseline")
		add_test("example_is_baseline", first_line, block)
}

function has_placeholder(command) {
	return command ~ /(^|[ :=[])[A-Z]+($|[^A-Za-z0-9_=])|\.\.\./
}

function add_spans(    parts, count, i) {
	count = split($0, parts, "`")
	for (i = 2; i < count; i += 2)
		if (parts[i] ~ /^(\.\/Run|kindex) / && !has_placeholder(parts[i]) && !seen[parts[i]]++)
			add_test("example_runs", FNR, parts[i])
}

BEGIN {
	print "# bats file_tags=unhurried,once"
	print "load \"$TEST_SOURCES/cli/common\""
	print "load \"$TEST_SOURCES/examples/example\""
}

FNR == 1 && in_block { complain("the file before this one ends inside a block") }

FILENAME !~ /\.md$/ {
	if ($1 == ".SH")
		section = $2
	else if (section == "EXAMPLES" && $1 == ".nf")
		begin_block("sh")
	else if (in_block && $1 == ".fi")
		end_block()
	else if (in_block) {
		gsub(/\\-/, "-")
		gsub(/\\\(aq/, "'")
		block = block $0 "\n"
	}
	next
}

$1 ~ /^```/ {
	if (in_block)
		end_block()
	else
		begin_block(substr($1, 4))
	next
}

in_block {
	if (language != "sh" && $0 ~ /^ *(\$ )?(\.\/Run|kindex|make|sudo)( |$)/)
		complain("a block with commands must be marked sh, so that it is run")
	block = block $0 "\n"
	next
}

{ add_spans() }

END {
	if (in_block)
		complain("the file ends inside a block")
	if (examples == 0)
		complain("there is no example")
	exit troubled
}
