# The default report, in UnixBench's layout. Harnesses parse it: see docs/unixbench.md before
# changing a line.

function rule(character,    line) {
	line = sprintf("%72s", "")
	gsub(/ /, character, line)
	print line
}

function describe(name, text) {
	print "   " name ": " text
}

function also(before, name, after) {
	return name in FACT ? before FACT[name] after : ""
}

function vulnerable_to(    i, names) {
	for (i = 1; i <= FACT_COUNT; i++)
		if (FACT_NAME[i] ~ /^mitigation\./ && fact(FACT_NAME[i]) ~ /^Vulnerable/)
			names = names " " substr(FACT_NAME[i], length("mitigation.") + 1)
	return names
}

function print_usual_facts(    limits) {
	describe("Machine", fact("architecture") also(", hypervisor ", "hypervisor") \
		also(", clocksource ", "clocksource"))
	describe("CPU", fact("cpu_model") also(", ", "cpus_online", " online") \
		also(", governor ", "governor"))
	if ("imported" in REPORT)
		return
	describe("Build", fact("compiler") also(", ", "libc") also(", ", "linkage"))
	if ("libc_entry" in FACT || "gettimeofday" in FACT)
		describe("Calls", substr(also("; libc enters by ", "libc_entry") \
			also("; gettimeofday runs in ", "gettimeofday", " space"), 3))
	limits = also(", CPU quota ", "cgroup_cpus") also(", ", "cgroup_processes", " processes")
	if (fact("seccomp") ~ /^filter/)
		limits = limits ", seccomp " FACT["seccomp"]
	if (limits != "")
		describe("Limits", substr(limits, 3))
	if (vulnerable_to() != "")
		print_wrapped("   Not mitigated: ", "      ", vulnerable_to())
}

function print_all_facts(    i) {
	for (i = 1; i <= FACT_COUNT; i++)
		describe(FACT_NAME[i], fact(FACT_NAME[i]))
	describe("seed", REPORT["seed"])
}

function print_head() {
	rule("=")
	print "   kindex " REPORT["kindex"] " (BYTE UNIX style index)"
	print ""
	describe("System", fact("host") ": " fact("os"))
	describe("OS", fact("os") " -- " fact("kernel") " -- " fact("kernel_version"))
	if ("imported" in REPORT)
		describe("Imported", "from " REPORT["imported"])
	if ("emulator" in FACT)
		describe("Guest", fact("timing") ", under " fact("emulator"))
	if ("copies" in FACT)
		describe("Copies", "threads of one process")
	if ("shell" in FACT)
		describe("Shell", FACT["shell"] also(", in the locale ", "shell_locale"))
	if ("label" in REPORT)
		describe("Label", REPORT["label"])
	if ("command" in FACT)
		describe("Command", FACT["command"] also(" (after: ", "prepare", ")"))
	if (REPORT["detail"] != "brief")
		print_usual_facts()
	if (REPORT["detail"] == "full")
		print_all_facts()
}

function print_results(    row) {
	for (row = 1; row <= ROWS; row++) {
		if (has(row, "rate"))
			print_result_line("%-40s %12s %-5s", RESULT[row, "text"], row, sample_seconds(row), "s")
		else
			printf "%-40s  no measured results\n", RESULT[row, "text"]
	}
}

function print_total(title, value) {
	printf "%-66s %8.1f\n", title, value
}

function print_index(    row) {
	if (TABLE["items"] == 0) {
		print "No index results available for System Benchmarks"
		return
	}
	printf "%-40s %12s %12s %8s\n", "System Benchmarks " (TABLE["whole"] == 1 ? "Index Values" : "Partial Index"),
		"BASELINE", "RESULT", "INDEX"
	for (row = 1; row <= ROWS; row++) {
		if (has(row, "index"))
			printf "%-40s %12s %12s %8.1f\n", RESULT[row, "text"],
				figure(row, "baseline"), figure(row, "rate"), RESULT[row, "index"]
		else if (has(row, "rate"))
			printf "%-40s %12s %12s %8s\n", RESULT[row, "text"], "---",
				figure(row, "rate"), "---"
	}
	printf "%75s\n", "========"
	print_total(sprintf("     SUM of %2d items", TABLE["items"]), TABLE["sum"])
	print_total("     AVERAGE", TABLE["average"])
	print_total("System Benchmarks Index Score" (TABLE["whole"] == 1 ? "" : " (Partial Only)"), TABLE["score"])
}

function duration(row, key,    ns, units, step) {
	if (!has(row, key))
		return "-"
	split("ns us ms s", units, " ")
	ns = RESULT[row, key] + 0
	for (step = 1; step < 4 && ns >= 999.95; step++)
		ns /= 1000
	return sprintf(ns < 9.9995 ? "%.3f %s" : ns < 99.995 ? "%.2f %s" : "%.1f %s", ns, units[step])
}

function percentage(row, key) {
	return has(row, key) ? sprintf("%.1f%%", RESULT[row, key]) : "-"
}

function with_reach(row, key, digits) {
	return has(row, key) ? sprintf("%s +-%.1f%%", digits, RESULT[row, key "_reach"]) : "-"
}

function cycles_of(row,    cycles) {
	cycles = has(row, "cycles") ? RESULT[row, "cycles"] + 0 : 0
	return with_reach(row, "cycles", sprintf(cycles < 100 ? "%.2f" : "%.0f", cycles))
}

function print_detail(name, time, user, kernel, spread, steady, cycles, stalls) {
	printf "%-" NAME_WIDTH "s %13s", name, time
	if (REPORT["detail"] == "full")
		printf " %10s %10s", user, kernel
	printf " %7s", spread
	if (HAS_CYCLES)
		printf " %18s %16s %6s", steady, cycles, stalls
	print ""
}

function print_details(    row) {
	NAME_WIDTH = 10
	HAS_CYCLES = 0
	for (row = 1; row <= ROWS; row++) {
		if (length(RESULT[row, "test"]) > NAME_WIDTH)
			NAME_WIDTH = length(RESULT[row, "test"])
		HAS_CYCLES += has(row, "cycles")
	}
	print_detail("Test", "Time per loop", "User", "System", "Spread", "Steady rate",
		REPORT["cycles_unit"] == "cycles" ? "Cycles" : "Multiplies", "Stalls")
	for (row = 1; row <= ROWS; row++)
		if (has(row, "rate"))
			print_detail(RESULT[row, "test"], duration(row, "loop_ns"), duration(row, "user_ns"),
				duration(row, "system_ns"), percentage(row, "spread"),
				with_reach(row, "steady", has(row, "steady") ? figure(row, "steady") : ""),
				cycles_of(row), percentage(row, "stalls"))
	if ("load" in TABLE && REPORT["detail"] == "full")
		printf "* The load was %.2f at the start%s.\n", TABLE["load"],
			("steal" in TABLE ? sprintf(", and steal time was %.1f%%", TABLE["steal"]) : "")
}

function print_table(    ended) {
	print ""
	rule("-")
	print "Benchmark Run: " ("began" in TABLE ? TABLE["began"] : fact("date")) \
		("ended" in TABLE && split(TABLE["ended"], ended, " ") ? " - " ended[5] : "")
	print plural(fact("cpus"), "CPU", "CPUs") " in system; running " \
		plural(TABLE["copies"], "parallel copy", "parallel copies") " of tests"
	print ""
	print_results()
	print ""
	if (REPORT["is_count"] == 1)
		return
	print_index()
	print ""
	print_warnings()
	if (!("imported" in REPORT))
		print_details()
}
