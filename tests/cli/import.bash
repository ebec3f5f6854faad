# Shared by the tests of import.
# shellcheck disable=SC2154 # bats sets output

BYTE=$FIXTURES/reports/byte.txt
UNIXBENCH=$FIXTURES/reports/unixbench.txt

figures() {
	fake report "$1" --format json | jq -c '[.results[] | [.test, .copies, .unit, .rate, .index]], [.indexes[] | [.score, .time]]'
}

# REPORT COMMAND...: the command changes the report, and no figure may notice.
survives_in() {
	"${@:2}" <"$1" >changed.txt
	if cmp -s changed.txt "$1"; then fail "${*:2} changes nothing"; fi
	succeeds figures changed.txt
	[ "$output" = "$(figures "$1")" ] || fail "${*:2} changed the figures"
}

survives() {
	survives_in "$BYTE" "$@"
	survives_in "$UNIXBENCH" "$@"
}

# What the report's figures are after this edit, with its warnings in stderr.
edited() {
	sed "$1" "${2:-$BYTE}" >edited.txt
	exits 0 fake report edited.txt --format json
}
