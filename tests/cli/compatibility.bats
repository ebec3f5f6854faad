#!/usr/bin/env bats
# What each release promised to programs that call it: a folder of lists in tests/compatibility/.
load common

TOOLS=$ROOT/tests/compatibility
RELEASES=("$TOOLS"/*/)

prints_nothing() {
	succeeds "$@"
	[ -z "$output" ] || fail "a promise is broken"
}

# LIST PROGRAMS [SET_UP]: each release's calls run in a folder of their own, and must hold.
calls_hold() {
	for release in "${RELEASES[@]}"; do
		cd "$(mktemp -d "$BATS_TEST_TMPDIR/release.XXXXXX")" || return
		"${3:-true}"
		UB_BINDIR=$2 "$TOOLS/replay.sh" "$release$1"
		prints_nothing "$TOOLS/broken_promises.sh" "$release$1" statuses lines keys
	done
}

# bats test_tags=unhurried,once
@test "commands keep their exit statuses, output lines and JSON keys" {
	calls_hold calls "$FAKE_PGMS"
}

# bats test_tags=unhurried,once
@test "so do counted and emulated runs" {
	calls_hold calls-guests "$FAKE_PGMS" fake_kernels
}

# bats test_tags=unhurried,once
@test "so does fleet" {
	needs clush
	calls_hold calls-fleet "$FAKE_PGMS"
}

@test "so do the real programs" {
	needs_linux
	needs_linux_platform
	calls_hold calls-real "$PGMS"
}

# bats test_tags=unhurried,once
@test "each command still takes its flags and formats" {
	export UB_BINDIR=$FAKE_PGMS
	for release in "${RELEASES[@]}"; do
		prints_nothing "$TOOLS/refused_flags.sh" <"$release/flags"
		prints_nothing "$TOOLS/refused_flags.sh" <"$release/formats"
	done
	# That shows something only as long as a wrong flag is noticed in this way.
	succeeds "$TOOLS/refused_flags.sh" <<<'-w n1: report kindex-measure'
	has_line '^report -w n1: .*does not go with report'
	has_line '^kindex-measure -w n1: .*unknown option'
}

@test "tests, suites and baselines keep their names, and suites their tests" {
	real list | awk -f "$TOOLS/names.awk" >names
	for release in "${RELEASES[@]}"; do
		exits 1 grep -vxFf names "$release/names"
	done
}

# bats test_tags=unhurried,once
@test "a release's lists and fixtures are as it left them, and a call makes each listed output" {
	cd "$ROOT/tests"
	for release in "${RELEASES[@]}"; do
		cut -d ' ' -f 3 "$release/checksums" | xargs cksum | diff "$release/checksums" -
		for promised in "$release"/{lines,keys}/*; do
			grep -q "^${promised##*/} " "$release"/calls* || fail "no call makes $promised"
		done
	done
}
