# Turns `objdump -d` of a small kernel into input for fake_plugin.awk. One loop calls `entry`, and
# runs each instruction of each function that it reaches once, but for those in a cold part.

# Prints the function's sites and its path, and gives its count with its callees.
function trace(name, path,    i, below, total) {
	for (i = 1; i <= SIZE[name]; i++) {
		below = CALLEE[name, i] != "" ? trace(CALLEE[name, i], path ";" CALLEE[name, i]) : 0
		print "site", ADDRESS[name, i], 1, below
		total += 1 + below
	}
	print path, SIZE[name]
	print "entered", name
	return total
}

# Of an address from ffffffff81000000 on, in decimal. awk's numbers are too short for all of it.
function decimal(hex,    i, low) {
	for (i = 11; i <= 16; i++)
		low = low * 16 + index("0123456789abcdef", substr(hex, i, 1)) - 1
	return "184467440715" sprintf("%08d", 78845184 + low)
}

/>:$/ { NAME = substr($2, 2, length($2) - 3) }

/^ *ffffffff[0-9a-f]*:/ && !/nop|xchg/ {
	ADDRESS[NAME, ++SIZE[NAME]] = decimal($1)
	if ($2 == "call")
		CALLEE[NAME, SIZE[NAME]] = substr($4, 2, length($4) - 2)
}

END {
	print "booted start_kernel\nbooted entry"
	if (ENVIRON["FAKE_SETS_UP"] != "")
		print "entered", ENVIRON["FAKE_SETS_UP"]
	trace("entry", "entry")
}
