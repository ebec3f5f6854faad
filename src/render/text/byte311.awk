# The layout of BYTE's 1991 report. That had no copies, so each copy count is a report of its own.

BEGIN { ORDER_COUNT = split("syscall pipe context1 spawn execl copyout", ORDER, " ") }

function print_head() {
}

# " Test" goes before any bracket.
function old_label(row,    label, bracket) {
	label = RESULT[row, "text"]
	if ("imported" in REPORT && RESULT[row, "is_classic"] != 1)
		return label
	bracket = index(label, " (")
	return bracket ? substr(label, 1, bracket - 1) " Test" substr(label, bracket) : label " Test"
}

function print_result(row,    seconds) {
	if (!has(row, "rate")) {
		printf "%-40s no measured results\n", old_label(row)
		return
	}
	seconds = sample_seconds(row)
	sub(/\.0$/, "", seconds)
	print_result_line("%-40s %8s %-5s", old_label(row), row, seconds, "secs")
}

function print_results(    place, row, printed) {
	split("", printed)
	for (place = 1; place <= ORDER_COUNT + 1; place++) {
		for (row = 1; row <= ROWS; row++) {
			if (row in printed || (place <= ORDER_COUNT && RESULT[row, "test"] != ORDER[place]))
				continue
			print_result(row)
			printed[row] = 1
		}
	}
}

function print_index(    row) {
	printf "\n\n%33s%12s\n", "INDEX VALUES", ""
	printf "%-41s %10s %10s %10s\n\n", "TEST", "BASELINE", "RESULT", "INDEX"
	for (row = 1; row <= ROWS; row++)
		if (has(row, "index"))
			printf "%-41s %10s %10s %10.1f\n", old_label(row), figure(row, "baseline"),
				figure(row, "rate"), RESULT[row, "index"]
	printf "%74s\n", "========="
	printf "%-63s %10.1f\n", sprintf("     SUM of %2d items", TABLE["items"]), TABLE["sum"]
	printf "%-63s %10.1f\n", "     AVERAGE", TABLE["average"]
}

function print_table(    began) {
	print ""
	print "  kindex " REPORT["kindex"] " (BYTE UNIX style index)"
	print "  System -- " fact("os") " " fact("host") " " fact("kernel") " " \
		fact("kernel_version") " " fact("architecture")
	if ("began" in TABLE && split(TABLE["began"], began, " "))
		printf "  Start Benchmark Run: %s %s %2d %s %s%s\n", began[1], began[2], began[3] + 0,
			began[5], ("zone" in REPORT ? REPORT["zone"] " " : ""), began[4]
	else
		print "  Start Benchmark Run: " fact("date")
	if ("users" in FACT)
		print "   " FACT["users"] " interactive users."
	if (TABLE["copies"] != 1)
		print "   " TABLE["copies"] " parallel copies of tests."
	print_results()
	if (TABLE["items"] > 0)
		print_index()
	print ""
}
