# Prints the lines `PATH TYPE` of the first file that the second lacks. The type `any` fits all.
FILENAME == ARGV[1] { wanted[$0] = 1; next }

{ found[$0] = found[$1 " any"] = 1 }

END {
	for (key in wanted)
		if (!(key in found))
			print "no key: " key
}
