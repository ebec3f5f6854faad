# Shared by the bats files. Each test starts in an empty folder of its own.
# shellcheck disable=SC2154 # bats sets status, output and stderr
bats_require_minimum_version 1.8.0

ROOT=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)
BUILD=${TEST_BUILD:-$ROOT/build}
export FIXTURES=$ROOT/tests/fixtures
export RUN=$ROOT/Run
export PGMS=$BUILD/test-pgms
export FAKE_PGMS=$BUILD/fake-pgms
export FAKE_TOOLS=$ROOT/tests/tools

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	export UB_RESULTDIR=results TZ=UTC XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache
	unset UB_BINDIR UB_TMPDIR UB_OUTPUT_CSV UB_OUTPUT_FILE_NAME NO_COLOR
}

fake() {
	UB_BINDIR=$FAKE_PGMS "$RUN" "$@"
}

# A test that inherits its file's tag must not measure for real by mistake.
takes_its_turn() {
	[ -z "${TEST_UNHURRIED:-}" ] || fail "a test of the real programs must not have the tag unhurried"
}

real() {
	takes_its_turn || return
	UB_BINDIR=$PGMS "$RUN" "$@"
}

# The shortest useful run of the real kernel.
quick() {
	real -q -c 1 -i 1 -t 0.02 "$@"
}

fail() {
	printf '%s\nstatus: %s\noutput:\n%s\nstderr:\n%s\n' "$1" "${status-}" "${output-}" "${stderr-}" >&2
	return 1
}

# What printf makes of a missing text must never reach a user.
run_and_read() {
	run --separate-stderr "$@"
	[[ $output$stderr != *'(null)'* ]] || fail "it printed (null): $*"
}

# The command succeeds and prints nothing on standard error.
succeeds() {
	run_and_read "$@" || return
	if [ "$status" != 0 ] || [ -n "$stderr" ]; then fail "it did not succeed in silence: $*"; fi
}

# The command exits with 2, and its standard error holds the text.
troubled() {
	local message=$1
	shift
	run_and_read "$@" || return
	[[ $status == 2 && $stderr == *"$message"* ]] || fail "wanted status 2 and: $message"
}

# As troubled, with no report either.
refused() {
	troubled "$@" || return
	[ -z "$output" ] || fail "it printed a report"
}

has_line() {
	grep -qE -- "$1" <<<"$output" || fail "no line matches: $1"
}

lacks() {
	! grep -qE -- "$1" <<<"$output" || fail "a line matches: $1"
}

# Wherever the lines were wrapped.
says() {
	[[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "it does not say: $1"
}

json_holds() {
	jq -e "def near(x): (. / x - 1 | fabs) < 1e-9; $1" <<<"$output" >/dev/null || fail "not true: $1"
}

# ID...: the JSON has a note or a warning of each of these kinds.
noted() {
	for id; do json_holds "any(.note_ids[], .warning_ids[]?; . == \"$id\")" || return; done
}

not_noted() {
	for id; do json_holds "all(.note_ids[], .warning_ids[]?; . != \"$id\")" || return; done
}

# COMMAND: its formats, a line each.
formats_of() {
	fake "$1" --help | tr '\n' ' ' | sed 's/.*Formats: //; s/\. .*//; s/, /\n/g; s/ or /\n/'
	echo
}

# Polls a condition for up to 20 s.
eventually() {
	for _ in $(seq 400); do
		if "$@"; then return; fi
		sleep 0.05
	done
	fail "never true: $*"
}

# A copy of the programs under a path that only this test's processes have.
own_programs() {
	takes_its_turn
	OWN=$BATS_TEST_TMPDIR/own-pgms
	cp -R "$PGMS" "$OWN"
	export UB_BINDIR=$OWN
}

# By executable, since execl's image has a relative name.
# shellcheck disable=SC2120 # some tests name a program
own_processes() {
	find /proc/[0-9]*/exe -maxdepth 0 -lname "$OWN/${1:-*}" 2>/dev/null | cut -d / -f 3
}

none_left() {
	[ -z "$(own_processes)" ]
}

has_samples() {
	[ -f "$1" ] && [ "$(grep -c '^sample ' "$1")" -ge "$2" ]
}

needs_linux() {
	[ "$(uname)" = Linux ] || skip "needs Linux"
}

needs_root() {
	[ "$(id -u)" = 0 ] || skip "needs root"
}

is_sanitized() {
	grep -q fsanitize "$BUILD/settings.mk"
}

has_linux_platform() {
	[ "${TEST_PLATFORM:-linux}" = linux ]
}

needs_linux_platform() {
	has_linux_platform || skip "needs the Linux platform code"
}

# The sources alone, as in a fresh clone.
copy_sources() {
	mkdir -p "$1/pgms"
	(cd "$ROOT" && cp -R Run Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy baselines bench docs share src tests "$1")
}

# Without the flags of the make that runs the tests.
plainly() {
	env -u CC -u CFLAGS -u LDFLAGS -u PLATFORM -u MAKEFLAGS -u MAKELEVEL "$@"
}

# The command exits with this status.
exits() {
	local wanted=$1
	shift
	run_and_read "$@" || return
	[ "$status" = "$wanted" ] || fail "wanted status $wanted"
}

# A comparison of real timings is whole. Its verdict is up to the machine's noise.
reaches_a_verdict() {
	run_and_read "$@" || return
	[[ $status == [013] ]] || fail "it reached no verdict: $*"
}

needs() {
	command -v "$1" >/dev/null || skip "needs $1"
}

# Puts a script on the PATH under a program's name.
stand_in() {
	mkdir -p bin
	cp "$2" "bin/$1"
	chmod +x "bin/$1"
	PATH=$PWD/bin:$PATH
}

# A QEMU that runs the fake agent.
fake_qemu() {
	[ "$(uname -m)" = x86_64 ] || skip "needs programs for x86-64"
	stand_in qemu-system-x86_64 "$ROOT/tests/tools/fake_qemu.sh"
}

write_kernel_image() {
	printf '%514sHdrS%1024s' '' '' >"$1"
}

# That QEMU, and images named old and new.
fake_kernels() {
	fake_qemu
	write_kernel_image old
	write_kernel_image new
}

# The example of a test in the manual.
write_own_test() {
	# shellcheck disable=SC2016 # these are no command
	sed -n '/^```c$/,/^```$/{/^```/!p}' "$ROOT/docs/tests.md" >"$1"
}

# A folder with scripts in place of UnixBench's two programs.
make_unixbench() {
	mkdir -p "$1/pgms"
	printf '#!/bin/sh\necho "COUNT|1000|1|lps" >&2\n' >"$1/pgms/dhry2reg"
	printf '#!/bin/sh\necho Calibrate\necho "COUNT|5500.000|0|MWIPS" >&2\n' >"$1/pgms/whetstone-double"
	chmod +x "$1"/pgms/*
}

is_empty() {
	[ -z "$(ls -A "$1")" ]
}

# None of the processes that the file lists is alive.
all_gone() {
	while read -r process; do
		if grep -qs '^State:.[^Z]' "/proc/$process/status"; then return 1; fi
	done <"$1"
}
