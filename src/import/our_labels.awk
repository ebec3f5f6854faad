# The tests that kindex runs. KINDEX_TESTS has a line for each: name, suite, unit and label.

function know_ours(    lines, count, i, fields) {
	count = split(ENVIRON["KINDEX_TESTS"], lines, "\n")
	for (i = 1; i <= count; i++) {
		split(lines[i], fields, "\t")
		know(fields[4], fields[1], fields[3])
		OUR_LABEL[fields[1]] = fields[4]
		if (fields[2] == "index")
			IS_IN_INDEX[fields[1]] = 1
	}
}

# KINDEX_COUNTS has the unit and the name of each kind of count.
function know_counts(    words, count, i) {
	count = split(ENVIRON["KINDEX_COUNTS"], words, " ")
	for (i = 1; i < count; i += 2)
		COUNT_IN[words[i]] = words[i + 1]
}

BEGIN {
	know_ours()
	know_counts()
}
