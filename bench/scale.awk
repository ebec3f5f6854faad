# Copies a run file with the loops of the test $TEST multiplied by $FACTOR.

($1 == "slice" || $1 == "sample") && $2 == "test=" ENVIRON["TEST"] {
	for (i = 3; i <= NF; i++)
		if ($i ~ /^loops=/)
			$i = sprintf("loops=%.15g", substr($i, 7) * ENVIRON["FACTOR"])
}

{ print }
