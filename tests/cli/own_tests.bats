#!/usr/bin/env bats
# ./Run FILE.c
# shellcheck disable=SC2154 # bats sets stderr
load common
load sshd

# bats file_tags=any-awk

@test "the manual's example runs beside other tests, also in threads, and leaves nothing" {
	write_own_test "my repro.c"
	mkdir scratch
	UB_TMPDIR=scratch succeeds quick "my repro.c" pipe -c 2 --threads --format json
	json_holds '[.results[] | select(.rate > 0) | .test] == ["pipe", "my-repro", "pipe", "my-repro"]'
	is_empty scratch
}

@test "its hash is its workload version" {
	write_own_test repro.c
	quick repro.c -i 3 -o old.run
	reaches_a_verdict real -q repro.c --against old.run
	refused 'name the tests again, with repro.c' real --against old.run
	echo '/* changed */' >>repro.c
	troubled 'workload version' real -q repro.c --against old.run
}

@test "the compiler's errors are shown as they are, and a name that is taken is refused" {
	echo '#error it is not finished' >broken.c
	refused 'broken.c does not build' real broken.c
	[[ $stderr == *'broken.c:1:2: error'*'it is not finished'* ]]
	write_own_test pipe.c
	refused "'pipe' is taken" real pipe.c
	refused 'cannot read missing.c' real missing.c
	printf '#include "loop.h"\nconst struct loop LOOP = {.name = "idle"};\n' >idle.c
	troubled 'idle: its descriptor has no .run' quick idle.c
}

@test "a header of the test's own is part of its version" {
	write_own_test body
	printf '#include "own dir/more.h"\n' | cat - body >repro.c
	mkdir 'own dir'
	for text in one two; do
		echo "/* $text */" >'own dir/more.h'
		quick repro.c --format json | jq '.results[0].version'
	done >versions
	[ "$(sort -u versions | grep -c '^[0-9]')" = 2 ]
}

@test "it goes to another machine" {
	start_sshd
	write_own_test repro.c
	succeeds quick repro.c --on ssh:far --format json
	json_holds '.results[0] | .test == "repro" and .rate > 0'
}

@test "a loop that does nothing fails, and has no rate" {
	printf '#include "loop.h"\nstatic void run(uint64_t n) { (void)n; }\nconst struct loop LOOP = {.run = run};\n' >empty.c
	troubled 'empty: its loop does nothing' quick empty.c
	lacks ' lps'
}

@test "it is built elsewhere if no program can run in TMPDIR" {
	unshare -Urm true 2>/dev/null || skip 'needs a mount namespace'
	write_own_test repro.c
	mkdir noexec
	# shellcheck disable=SC2016 # for that shell
	UB_BINDIR=$PGMS succeeds unshare -Urm sh -c 'mount -t tmpfs -o noexec none noexec && TMPDIR=$PWD/noexec exec "$@"' - \
		"$RUN" -q -c 1 -i 1 -t 0.02 repro.c
	has_line '^Map a page .* lps'
}
