# Adds up TAP logs that each end with "# exit status N", and names the failures again.
# A log that is cut short, or whose job failed outside any test, counts as a failure.

function fail(file, text) {
	failed++
	failures[file]++
	print "FAILED: " file ": " text
}

/^1\.\.[0-9]+/ { planned[FILENAME] += substr($1, 4) }
/^(not )?ok / { reported[FILENAME]++ }
# cmocka marks a skipped test "not ok".
/^(not )?ok / && tolower($0) ~ / # skip/ { skipped++; next }
/^ok / { passed++ }
/^not ok / { fail(FILENAME, $0) }
/^# exit status / { status[FILENAME] = $4 }

END {
	for (i = 1; i < ARGC; i++) {
		file = ARGV[i]
		if (file in failures)
			continue
		if (!(file in status) || status[file] != 0)
			fail(file, "it did not end with status 0")
		else if (planned[file] != reported[file])
			fail(file, "it ran " reported[file] + 0 " of " planned[file] + 0 " tests")
	}
	printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
	exit failed > 0 || passed + skipped == 0
}
