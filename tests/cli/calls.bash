# Counts the system calls of a bare program.

# A name and its result a line.
calls_of() {
	ASAN_OPTIONS=detect_leaks=0 strace -o trace "$PGMS/$1" 0.05 2>count
	sed -E 's/^([a-z_0-9]+)\(.*\) += /\1 /' trace
}

# TEST PATTERN [SPARE [TIMES]]: the pattern matches so many calls of each loop (1), and at most the
# spare ones (1) from set-up.
each_loop() {
	local made loops
	made=$(calls_of "$1" | grep -cE -- "^$2")
	loops=$(($(cut -d '|' -f 2 count) * ${4:-1}))
	[[ $loops -gt 0 && $made -ge $loops && $made -le $((loops + ${3:-1})) ]] ||
		fail "$1 made $made of $2, and not $loops"
}
