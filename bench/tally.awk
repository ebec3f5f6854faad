# Sums up verdicts.sh's lines: method, kind, number, the two losses, then a row of changes.awk.

{
	group = sprintf("%-11s %-10s", $1, $2)
	if (!(group in known))
		known[order[++groups] = group]
}

$5 == 0 {
	comparisons[group] += !($3 in seen)
	seen[$3]
	if ($11 ~ /slower|faster/ && !($3 in alarmed)) {
		alarmed[$3]
		alarms[group]++
	}
}

$5 == 0 && $6 != "index" {
	all_rows[group]++
	same[group] += $11 == "same"
	for (at = ++rows[group, $6]; at > 1 && widths[group, $6, at - 1] > $10 - $9; at--)
		widths[group, $6, at] = widths[group, $6, at - 1]
	widths[group, $6, at] = $10 - $9
}

$5 > 0 {
	loss[group, $6] = $6 ~ /spawn|execl/ ? $5 : $4
	tried[group, $6]++
	found[group, $6] += $11 == "slower"
}

function print_group(group,    tests, i, test) {
	printf "\n%s %d comparisons, %d with a false alarm; %.0f%% of rows the same\n",
		group, comparisons[group], alarms[group], 100 * same[group] / all_rows[group]
	split("syscall copyout pipe context1 spawn execl", tests, " ")
	for (i = 1; i <= 6; i++) {
		test = tests[i]
		printf "  %-9s median width %5.1f%%, a loss of %2d%% found in %3.0f%%\n", test,
			widths[group, test, int((rows[group, test] + 1) / 2)], loss[group, test],
			100 * found[group, test] / tried[group, test]
	}
}

END {
	for (i = 1; i <= groups; i++)
		print_group(order[i])
}
