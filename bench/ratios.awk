# From fidelity.sh's log: the sliced rate over each other source's in the same round, as a
# geometric mean with a 95% interval.

{ rate[$1, $2, $3, $4] = $5 }

function add_ratio(key, other,    part, row, value) {
	split(key, part, SUBSEP)
	row = sprintf("%-10s %6d  %-9s", part[4], part[2], part[3])
	value = log(rate[part[1], part[2], part[3], "sliced"] / other)
	count[row]++
	sum[row] += value
	squares[row] += value * value
}

function print_row(row,    n, mean, variance) {
	n = count[row]
	mean = sum[row] / n
	variance = n > 1 ? (squares[row] - n * mean * mean) / (n - 1) : 0
	# 1.96 + 2.5 / (n - 1) is close to Student's t from ten rounds up.
	printf "%s %+6.1f%% +- %.1f%%  (%d rounds)\n", row, 100 * (exp(mean) - 1),
		(n > 1 ? 100 * (1.96 + 2.5 / (n - 1)) * sqrt(variance / n) : 0), n | "sort"
}

END {
	for (key in rate)
		if (key !~ /sliced$/)
			add_ratio(key, rate[key])
	print "against    copies  test      sliced rate"
	fflush()
	for (row in count)
		print_row(row)
	close("sort")
}
