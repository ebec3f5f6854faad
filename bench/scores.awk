# Sums up lines of "CONDITION FIGURE VALUE [LOW HIGH]". An interval should hold the median of the runs
# that were left alone.

function median(row,    i, j, value, sorted) {
	for (i = 1; i <= KNOWN[row]; i++) {
		value = VALUE[row, i]
		for (j = i; j > 1 && sorted[j - 1] > value; j--)
			sorted[j] = sorted[j - 1]
		sorted[j] = value
	}
	return (sorted[int((KNOWN[row] + 1) / 2)] + sorted[int(KNOWN[row] / 2) + 1]) / 2
}

function deviation(row,    i, mean, squares) {
	for (i = 1; i <= KNOWN[row]; i++)
		mean += log(VALUE[row, i]) / KNOWN[row]
	for (i = 1; i <= KNOWN[row]; i++)
		squares += (log(VALUE[row, i]) - mean) ^ 2
	return 100 * sqrt(squares / (KNOWN[row] - 1))
}

function coverage(row,    i, truth, held, reach) {
	truth = median(KNOWN["alone per_ghz"] > 0 ? "alone per_ghz" : row)
	for (i = 1; i <= KNOWN[row]; i++) {
		held += LOW[row, i] <= truth && truth <= HIGH[row, i]
		reach += 50 * log(HIGH[row, i] / LOW[row, i]) / KNOWN[row]
	}
	return sprintf("; %d intervals of +-%.1f%% hold the median", held, reach)
}

{
	ROW = $1 " " $2
	if (RUNS[ROW]++ == 0)
		ORDER[++ROWS] = ROW
}

$3 != "null" {
	VALUE[ROW, ++KNOWN[ROW]] = $3 + 0
	LOW[ROW, KNOWN[ROW]] = $4 + 0
	HIGH[ROW, KNOWN[ROW]] = $5 + 0
}

END {
	for (n = 1; n <= ROWS; n++) {
		ROW = ORDER[n]
		printf "%-28s in %d of %d runs", ROW, KNOWN[ROW], RUNS[ROW]
		if (KNOWN[ROW] > 1)
			printf ": median %.1f, deviation %.2f%%%s", median(ROW), deviation(ROW),
				(ROW ~ /per_ghz/ ? coverage(ROW) : "")
		print ""
	}
}
