# The plugin's records for many equal slices of 1,000 loops in all. Each line of the input is for one
# loop: `a;b;c COUNT [ATOMICS BYTES]`, or `line TRANSFERS TRUE VARIABLES WRITERS READERS`. A count of
# `5/9` is one and then the other, from slice to slice.
BEGIN { LOOPS = 1000; SLICES = 40 }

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

function print_slice(slice,    i, counts, count, total, atomics, bytes) {
	for (i = 1; i <= CALLS; i++) {
		count = split(COUNT[i], counts, "/")
		count = count > 0 ? counts[slice % count + 1] * LOOPS : 0
		printf "call parent=%d count=%d calls=%d atomics=%d bytes=%d name=%s\n", PARENT[i], count,
			LOOPS, ATOMICS[i] * LOOPS, BYTES[i] * LOOPS, NAME[i]
		total += count
		atomics += ATOMICS[i] * LOOPS
		bytes += BYTES[i] * LOOPS
	}
	printf "%swindow count=%d atomics=%d bytes=%d executed=1000000000\n", LINES, total, atomics, bytes
}

$1 == "line" {
	LINES = LINES sprintf("line transfers=%d true=%d variables=%s writers=%s readers=%s\n",
		$2 * LOOPS, $3 * LOOPS, $4, $5, $6)
	next
}

NF > 0 {
	CALL = number_of($1)
	COUNT[CALL] = $2
	ATOMICS[CALL] = $3
	BYTES[CALL] = $4
}

END {
	print "ready symbols=" (ENVIRON["FAKE_SYMBOLS"] != "" ? ENVIRON["FAKE_SYMBOLS"] : "kallsyms")
	for (SLICE = 0; SLICE < SLICES; SLICE++)
		print_slice(SLICE)
}
