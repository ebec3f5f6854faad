# Reads lines of: round, source, copies, test, that source's rate, our rate. Prints how far ours
# is from the source's: the median and the geometric mean of the ratios, with 95% intervals.

{
	row = sprintf("%-10s %6d  %-9s", $2, $3, $4)
	insert(row, log($6 / $5))
}

# Keeps each row's values sorted.
function insert(row, value,    at) {
	for (at = ++count[row]; at > 1 && sorted[row, at - 1] > value; at--)
		sorted[row, at] = sorted[row, at - 1]
	sorted[row, at] = value
	sum[row] += value
	squares[row] += value * value
}

function percent(logarithm) {
	return 100 * (exp(logarithm) - 1)
}

function print_row(row,    n, rank, median, mean, error) {
	n = count[row]
	median = (sorted[row, int((n + 1) / 2)] + sorted[row, int(n / 2) + 1]) / 2
	rank = int((n + 1) / 2 - 0.98 * sqrt(n))
	rank = rank < 1 ? 1 : rank
	mean = sum[row] / n
	# 1.96 + 2.7 / (n - 1) is close to Student's t from ten rounds up.
	error = n > 1 ? (1.96 + 2.7 / (n - 1)) * sqrt((squares[row] / n - mean * mean) / (n - 1)) : 0
	printf "%s %6d  %+5.1f%% (%+5.1f to %+5.1f)  %+5.1f%% +- %.1f\n", row, n, percent(median),
		percent(sorted[row, rank]), percent(sorted[row, n + 1 - rank]), percent(mean),
		100 * error | "sort"
}

END {
	print "against    copies  test      rounds  median                   mean"
	fflush()
	for (row in count)
		print_row(row)
	close("sort")
}
