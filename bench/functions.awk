# Gives a counted run of one test FUNCTIONS functions, whose names begin with STEM, for its own.
# Half of them are called by the other half. Their counts differ, and add up to the same.
function call(parent, count, name) {
	print "call parent=" parent " count=" count " calls=3000 name=" name
	records++
}

function print_calls(left,    i, count) {
	call(0, 0, "entry")
	for (i = 1; i < ENVIRON["FUNCTIONS"]; i++) {
		count = 1 + int(rand() * total / ENVIRON["FUNCTIONS"])
		call(i % 2 ? 1 : i, count, ENVIRON["STEM"] i)
		left -= count
	}
	call(1, left, "rest")
}

BEGIN { srand(length(ENVIRON["STEM"])) }
$1 == "call" { if (match($0, / count=[0-9]+/)) total += substr($0, RSTART + 7, RLENGTH - 7); next }
$1 == "tree" { print_calls(total) }
$1 == "end" { $2 = "records=" records }
{ print; records++ }
