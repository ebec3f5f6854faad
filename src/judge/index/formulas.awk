# Turns `item` and `totals` records into a program for bc -l. Only numbers reach bc.
# Its variables: i an index, n how many, t their total, and g + l(p) the total of their logarithms.
# A logarithm is slow, so p is their product for as long as that keeps its digits.

BEGIN { print "scale = 50; p = 1" }

# bc reads no exponents.
function plain(number) {
	if (number !~ /^[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?$/)
		exit 2
	return number ~ /e/ ? sprintf("%.30f", number + 0) : number
}

# Has bc print a word on a line of its own, for answers.awk.
function say(word) {
	printf "\"%s\n\"\n", word
}

function answer(name, formula) {
	say(name)
	print formula
}

$1 == "item" {
	items++
	print "i = " plain(FIELD["rate"]) " * " plain(FIELD["own_index"]) " / " plain(FIELD["baseline"])
	print "n = n + 1; t = t + i; p = p * i"
	print "if (p < 1) { g = g + l(p); p = 1; }"
	say(":index")
	answer("value", "i")
}

$1 == "totals" {
	say(":totals")
	answer("items", "n")
	if (items > 0) {
		answer("sum", "t")
		answer("average", "t / n")
		answer("score", "e((g + l(p)) / n)")
	}
	print "n = 0; t = 0; g = 0; p = 1"
	items = 0
}

$1 == "end" { say(":end") }
