#!/usr/bin/env bats
# Bad usage stops before anything is measured, and odd surroundings change nothing.
load common

# bats file_tags=unhurried

@test "bad names and options are refused, and leave nothing behind" {
	refused "unknown test 'spwan' (the nearest is 'spawn'" fake spwan
	refused "unknown test or command 'reprot'" fake reprot
	refused '-c takes a number of copies' fake -c 0
	refused '-c takes a number of copies' fake -c x
	refused "-i takes a whole number from 1 to 100000, not 'abc'" fake -i abc
	refused '-t takes seconds' fake -t 0
	refused '-t takes seconds' fake -t nan
	refused '--slice takes milliseconds' fake --slice=-1
	refused '-c needs a value' fake -c
	refused 'the nearest is --format' fake --fromat json
	refused '--format takes' fake --format xml
	refused 'a label names a folder' fake --label ../up
	refused 'a label names a folder' fake --label ..
	refused '-c does not go with report' fake report a.run -c 1
	refused 'report needs a run file' fake report
	refused 'is no baseline and no file' fake --baseline fred
	[ ! -e results ]
}

@test "--help names every option that the man page has, and --version the version" {
	succeeds fake --help
	diff <(grep -oE '^  --?[a-z-]+' <<<"$output" | tr -d ' ' | sort) \
		<(sed -n 's/\\//g; s/^\.BI\{0,1\} \(-[-a-z]*\).*/\1/p' "$ROOT/docs/kindex.1" | sort -u)
	succeeds fake --version
	has_line '^kindex [0-9]+\.[0-9]+\.[0-9]+$'
}

@test "the man page has every command, target and format" {
	succeeds fake --help
	words=$(sed -nE 's/^ +\.\/Run ([a-z]+) .*/\1/p; s/^  ([a-z]+:)[A-Z]+ .*/\1/p' <<<"$output")
	[ "$(wc -w <<<"$words")" -ge 14 ]
	for word in $words $(formats_of report) $(formats_of compare); do
		grep -qE "^\.B[IR]? $word( |\$)" "$ROOT/docs/kindex.1" || fail "the man page lacks $word"
	done
}

@test "a command's --help has its own options and formats, and no others" {
	succeeds fake fleet --help
	has_line '^usage: ./Run fleet -w NODES'
	has_line '^  -o DIR +the folder'
	has_line '^Formats: text or json.$'
	lacks '--margin|--on '
	succeeds fake --help bisect
	has_line '^  --expect PCT'
	has_line '^  ssh:HOST '
	lacks '--strict|junit'
}

@test "a results folder that cannot be written stops it before it measures" {
	touch results
	FAKE_LOG=requests refused 'results' fake
	run ! grep -q '^slice' requests
	refused 'must be a regular file' fake -o /dev/null
}

@test "a missing or broken awk or bc stops it before it measures" {
	mkdir only-awk only-bc
	ln -s "$(command -v awk)" only-awk/awk
	ln -s "$(command -v bc)" only-bc/bc
	export UB_BINDIR=$FAKE_PGMS
	refused 'bc is missing' env PATH="$PWD/only-awk" "$RUN"
	refused 'awk is missing' env PATH="$PWD/only-bc" "$RUN"
	printf '#!/bin/sh\n' >only-awk/bc
	chmod +x only-awk/bc
	refused 'wrong answer' env PATH="$PWD/only-awk" "$RUN"
	[ ! -e results ]
}

@test "the output is the same under a comma locale, bc settings, env -i and from a link" {
	fake -q >expected
	if command -v localedef >/dev/null; then localedef -i de_DE -f UTF-8 ./de_DE.UTF-8; fi
	LOCPATH=$PWD LC_ALL=de_DE.UTF-8 POSIXLY_CORRECT=1 BC_LINE_LENGTH=5 BC_ENV_ARGS=/nonexistent \
		fake -q 2>/dev/null | diff expected -
	env -i TZ=UTC UB_BINDIR="$FAKE_PGMS" UB_RESULTDIR='a b/c' "$RUN" -q | diff expected -
	diff expected 'a b/c'/fake-*-01
	mkdir 'one two'
	ln -s "$RUN" 'one two/first'
	ln -s 'one two/first' second
	UB_BINDIR=$FAKE_PGMS ./second -q | diff expected -
}

@test "a closed or full output is an error, and the run is still saved" {
	closed() { fake -q pipe >&-; }
	full() { fake -q pipe >/dev/full; }
	refused 'standard output is closed' closed
	[ ! -e results ]
	needs_linux
	refused 'cannot write standard output' full
	succeeds fake report results/*.run
}

@test "a reader that has gone away is an error" {
	unread() {
		exec 8> >(:)
		wait $!
		fake -q pipe >&8
	}
	refused 'cannot write standard output: Broken pipe' unread
}

@test "a file-size limit is an error, and what was written can be reported" {
	limited() {
		ulimit -f 40
		fake -q -c 1 -o a.run
	}
	refused 'cannot write a.run: File too large' limited
	troubled incomplete fake report a.run
	has_line '^Pipe Throughput +248800.0 lps'
}

@test "a full disk is an error" {
	unshare -m true 2>/dev/null || skip "needs a mount namespace"
	mkdir results
	# shellcheck disable=SC2016 # the inner shell expands it
	UB_BINDIR=$FAKE_PGMS refused 'No space left on device' \
		unshare -m sh -c 'mount -t tmpfs -o size=16k none results && "$RUN" -q'
}

@test "runs at once never share a file" {
	for _ in 1 2 3 4 5 6; do
		fake -q -c 1 pipe >/dev/null &
		runs+=($!)
	done
	wait "${runs[@]}"
	succeeds fake report results/*.run --format json
	json_holds 'length == 6 and all(.complete)'
}

@test "-o never overwrites a run" {
	fake -q pipe -o a.run >first
	fake -q spawn -o a.run >second
	fake report a.run.old-1 | diff first -
	fake report a.run | diff second -
	[ ! -e results ]
}

# bats test_tags=unhurried,any-awk
@test "no option is dropped in silence" {
	exits 0 fake -q pipe -c 1 -c 2 -i 1 -i 2 --label a --label b -t 0.1 -t 0.1
	[ "$stderr" = $'kindex: -i 1 is overruled by the later -i 2\nkindex: --label a is overruled by the later --label b' ]
	refused 'only once' fake series a..b kernel:image --build one --build two
	refused 'needs reboot:' fake ab local local --same-kernel
}

# bats test_tags=unhurried,any-awk
@test "a reader that leaves early, as head does, gets no complaint" {
	mkfifo pipe
	cut_off() {
		# shellcheck disable=SC2094 # the reader is closed before anything is written
		(exec 7<>pipe 8>pipe 7<&- && fake "$@" >&8)
	}
	for command in list --help "report $FIXTURES/format-1.run"; do
		# shellcheck disable=SC2086 # two words
		exits 141 cut_off $command
		[ -z "$stderr" ]
	done
}
