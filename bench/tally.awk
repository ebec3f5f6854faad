# Sums up verdicts.sh's lines: method, kind, step, scaled test, loss, then a row of changes.awk.

{
	group = sprintf("%-7s %-10s", $1, $2)
	if (!(group in known))
		known[order[++groups] = group]
}

$5 == 0 {
	comparisons[group] += $6 == "index"
	if ($11 ~ /slower|faster/ && !((group, $3) in alarmed)) {
		alarmed[group, $3]
		alarms[group]++
	}
	if (($9 > 0 || $10 < 0) && !((group, $3) in missed)) {
		missed[group, $3]
		misses[group]++
	}
}

$5 == 0 && $6 != "index" {
	open[group, $6] += $11 == "inconclusive"
	if ($11 == "same" && ++same[group, $3] == 5)
		mostly_same[group]++
	for (at = ++rows[group, $6]; at > 1 && widths[group, $6, at - 1] > $10 - $9; at--)
		widths[group, $6, at] = widths[group, $6, at - 1]
	widths[group, $6, at] = $10 - $9
	steady[group, $6] += $7 == "steady"
}

$4 == $6 { found[group, $6, $5] += $11 == "slower" }

function print_group(group,    tests, i, test, n) {
	n = comparisons[group]
	printf "\n%s %d comparisons: %d false alarms, %d with zero outside an interval, %d with five tests the same\n",
		group, n, alarms[group], misses[group], mostly_same[group]
	print "  test      steady  inconclusive  median width  found 10%  found 4%"
	split("syscall copyout pipe context1 spawn execl", tests, " ")
	for (i = 1; i <= 6; i++) {
		test = tests[i]
		printf "  %-9s %6d %13d %12.1f%% %10d %9d\n", test, steady[group, test], open[group, test],
			widths[group, test, int((n + 1) / 2)], found[group, test, 10], found[group, test, 4]
	}
}

END {
	for (i = 1; i <= groups; i++)
		print_group(order[i])
}
