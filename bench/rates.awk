# Each test's loops over its time, in a run file with one copy count. With one sample, that is its rate.

$1 == "sample" {
	loops[FIELD["test"]] += FIELD["loops"]
	seconds[FIELD["test"]] += FIELD["ns"] / 1e9
}

END {
	for (test in loops)
		printf "%s %.3f\n", test, loops[test] / seconds[test]
}
