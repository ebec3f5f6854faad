# Each test's rate in a run file with one copy count.

$1 == "sample" {
	logarithms[FIELD["test"]] += log(FIELD["loops"] / FIELD["ns"] * 1e9)
	samples[FIELD["test"]]++
}

END {
	for (test in samples)
		printf "%s %.3f\n", test, exp(logarithms[test] / samples[test])
}
