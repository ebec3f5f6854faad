# From `nm -A -g -P` of some objects, a line "USER DEFINER" for each that needs another, for tsort.

$3 == "U" { USES[++USE_COUNT] = $1 " " $2 }
$3 ~ /^[A-TV-Z]$/ { DEFINER[$2] = $1 }

END {
	for (i = 1; i <= USE_COUNT; i++) {
		split(USES[i], USE, " ")
		if (USE[2] in DEFINER)
			print USE[1], DEFINER[USE[2]]
	}
}
