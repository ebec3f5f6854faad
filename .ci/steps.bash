# Steps that go on after a failure, and whose results join those of the tests in one closing line.

LOGS=$PWD/build/ci-logs

# NAME COMMAND...: the command runs under `set -e`, and counts as one test.
step() {
	local name=$1 began=$SECONDS result=ok status
	shift
	printf '\n== %s\n' "$name"
	set +e
	(
		set -e
		"$@"
	)
	status=$?
	set -e
	if [ "$status" != 0 ]; then result='not ok'; fi
	printf '1..1\n%s 1 %s\n# exit status %d\n' "$result" "$name" "$status" >"$LOGS/$name.tap"
	printf '== %s: %s, after %d s\n' "$name" "$result" $((SECONDS - began))
}

begin_steps() {
	rm -rf "$LOGS"
	mkdir -p "$LOGS"
}

print_totals() {
	printf '\n== totals, after %d s\n' "$SECONDS"
	find "$LOGS" -name '*.tap' -exec awk -f tests/tally.awk {} +
}
