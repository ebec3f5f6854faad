# The checks that the tests from extract.awk call.
load "$ROOT/tests/cli/linux"
load "$ROOT/tests/cli/perf"
load "$ROOT/tests/examples/exclusions"
load "$ROOT/tests/examples/stage"

setup_file() {
	make_programs "$BATS_FILE_TMPDIR/pgms"
	mkdir "$BATS_FILE_TMPDIR/files"
	cd "$BATS_FILE_TMPDIR/files" || return
	UB_RESULTDIR=results make_readers_files
}

# TEXT PAGE: every command succeeds, and none of ours has trouble behind an `|| true`.
example_runs() {
	apply_exclusions "$1" "$2"
	set_stage "$1"
	export TROUBLES=$BATS_TEST_TMPDIR/troubles
	exits 0 env -u CC -u CFLAGS -u LDFLAGS -u PLATFORM -u MAKELEVEL \
		bash -e -o pipefail -c "$1" </dev/null
	[ ! -e "$TROUBLES" ] || fail "$(cat "$TROUBLES")"
}

example_is_baseline() {
	printf %s "$1" >typed.baseline
	succeeds fake -q -c 1 -i 1 --baseline typed.baseline --format json
	json_holds '.indexes[0].items > 0'
}
