# The plugin's records for many equal slices of 1,000 loops in all. Each line of the input is for one
# loop, and is one of these:
#   a;b;c COUNT [ATOMICS BYTES [KEY=FIGURE...]]   where a key is `calls`, `instructions` or an event
#   line TRANSFERS TRUE VARIABLES WRITERS READERS   with the hottest first
#   booted FUNCTION, or entered FUNCTION
#   site ADDRESS COUNT BELOW
#   lock TRANSFERS TAKES HELD VARIABLE TAKERS
# A count of `5/9` is one and then the other, from slice to slice.
# With FAKE_BYSTANDER, every second slice has no sites, and that much more in its first call, by turns.
# Only those slices then count an allocator.
BEGIN {
	LOOPS = 1000
	SLICES = ENVIRON["FAKE_SLICES"] != "" ? ENVIRON["FAKE_SLICES"] + 0 : 100
	SUM["atomics"] = SUM["bytes"] = 0
}

function number_of(path,    above) {
	if (path == "" || path in NUMBER)
		return NUMBER[path] + 0
	above = path
	sub(/;?[^;]*$/, "", above)
	above = number_of(above)
	PARENT[NUMBER[path] = ++CALLS] = above
	NAME[CALLS] = path
	sub(/.*;/, "", NAME[CALLS])
	return CALLS
}

function add_figure(call, key, figure) {
	FIGURES[call] = FIGURES[call] sprintf(" %s=%d", key, figure * LOOPS)
	if (key == "calls")
		HAS_CALLS[call] = 1
	else
		SUM[key] += figure * LOOPS
}

function print_slice(slice,    i, counts, count, total, key, extras, extra_count) {
	extra_count = slice % 2 == 1 ? split(ENVIRON["FAKE_BYSTANDER"], extras, "/") : 0
	for (i = 1; i <= CALLS; i++) {
		count = split(COUNT[i], counts, "/")
		count = count > 0 ? counts[slice % count + 1] * LOOPS : 0
		if (i == 1 && extra_count > 0)
			count += extras[int(slice / 2) % extra_count + 1] * LOOPS
		if (NAME[i] == "allocator" && ENVIRON["FAKE_BYSTANDER"] != "" && extra_count == 0)
			count = 0
		printf "call parent=%d count=%d%s%s name=%s\n", PARENT[i], count,
			(i in HAS_CALLS) ? "" : " calls=" LOOPS, FIGURES[i], NAME[i]
		total += count
	}
	printf "%swindow count=%d executed=1000000000 hottest_line=%d hottest_lock=%d line_2=%d",
		(extra_count > 0 ? "" : SHARED), total, RANKED[1] * LOOPS, HELD * LOOPS, RANKED[2] * LOOPS
	for (key in SUM)
		printf " %s=%d", key, SUM[key]
	print ""
}

$1 == "line" {
	SHARED = SHARED sprintf("line transfers=%d true=%d variables=%s writers=%s readers=%s\n",
		$2 * LOOPS, $3 * LOOPS, $4, $5, $6)
	RANKED[++LINES] = $2
	next
}

$1 == "booted" || $1 == "entered" {
	SHARED = SHARED $1 " name=" $2 "\n"
	next
}

$1 == "site" {
	SHARED = SHARED sprintf("site at=%s count=%d below=%d\n", $2, $3 * LOOPS, $4 * LOOPS)
	next
}

$1 == "lock" {
	SHARED = SHARED sprintf("lock transfers=%d takes=%d held=%d variables=%s takers=%s\n",
		$2 * LOOPS, $3 * LOOPS, $4 * LOOPS, $5, $6)
	HELD = $4
	next
}

NF > 0 {
	CALL = number_of($1)
	COUNT[CALL] = $2
	add_figure(CALL, "atomics", $3)
	add_figure(CALL, "bytes", $4)
	for (FIELD = 5; FIELD <= NF; FIELD++) {
		split($FIELD, PAIR, "=")
		add_figure(CALL, PAIR[1], PAIR[2])
	}
}

END {
	print "ready symbols=" (ENVIRON["FAKE_SYMBOLS"] != "" ? ENVIRON["FAKE_SYMBOLS"] : "kallsyms")
	for (SLICE = 0; SLICE < (CALLS > 1000 ? 20 : SLICES); SLICE++)
		print_slice(SLICE)
}
