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

function steady_rate(row) {
	if (!has(row, "steady"))
		return "-"
	return sprintf("%s +-%.1f%%", figure(row, "steady"), RESULT[row, "steady_reach"])
}

# The name comes last, so that programs which look for a test's row do not take these.
function print_cycles(    row, begun, cycles) {
	for (row = 1; row <= ROWS; row++) {
		if (!has(row, "cycles"))
			continue
		if (!begun++)
			printf "\n%24s %8s   %s\n", "A loop in " REPORT["cycles_unit"], "Stalls", "On one quiet CPU"
		cycles = RESULT[row, "cycles"] + 0
		printf "%24s %7.1f%%   %s\n",
			sprintf((cycles < 100 ? "%.2f" : "%.0f") " +-%.1f%%", cycles, RESULT[row, "cycles_reach"]),
			RESULT[row, "stalls"], RESULT[row, "test"]
	}
}

function print_details(    row, width, columns) {
	width = 10
	for (row = 1; row <= ROWS; row++)
		if (length(RESULT[row, "test"]) > width)
			width = length(RESULT[row, "test"])
	columns = "%-" width "s %13s %10s %10s %7s %" (width > 10 ? 16 : 20) "s\n"
	printf columns, "Test", "Time per loop", "User", "System", "Spread", "Steady rate"
	for (row = 1; row <= ROWS; row++)
		if (has(row, "rate"))
			printf columns, RESULT[row, "test"], duration(row, "loop_ns"),
				duration(row, "user_ns"), duration(row, "system_ns"),
				(has(row, "spread") ? sprintf("%.1f%%", RESULT[row, "spread"]) : "-"),
				steady_rate(row)
	print_cycles()
	if ("load" in TABLE)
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
