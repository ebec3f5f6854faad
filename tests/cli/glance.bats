#!/usr/bin/env bats
# Long comparisons, costs, --changed and --only.
load common

# bats file_tags=unhurried,any-platform,any-awk

# Thirty rows and three of the index, of which getpid, pipe and spawn change at each copy count.
setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	FAKE_SUITES=1 UB_RESULTDIR=results fake -q ab local \
		'wrap:env FAKE_RATE_getpid=10000000 FAKE_RATE_pipe=223920 FAKE_RATE_spawn=3150' \
		index calls ring1 fs ctx2 -c 1 -c 2 -c 3 -o x.run >/dev/null || [ $? = 1 ]
}

compare_long() {
	fake compare "$BATS_FILE_TMPDIR"/x-{a,b}.run "$@"
}

@test "a long comparison leads with its verdict and its changes, and sums up each suite" {
	exits 1 compare_long
	[[ ${lines[0]} == 'Result: slower'* ]]
	[ "$(awk '$NF ~ /^(slower|faster)$/ && $2 == 1 { print $1 }' <<<"$output" | xargs)" = 'getpid spawn pipe' ]
	has_line '^  lmbench: 9 same$'
	lacks '^syscall'
	exits 1 compare_long -v
	has_line '^syscall +3 .* same$'
}

@test "a cost is shown by how much it grew, and JSON keeps the change in speed" {
	exits 1 compare_long --only getpid
	has_line '^getpid +1 +rate +50.00ns +100.0ns +\+100% +\+100\.\.\+100 +slower$'
	says 'Changed: getpid +100% time'
	says 'These are times: lower is better.'
	exits 1 compare_long --only getpid --format json
	json_holds 'all(.changes[]; .change | near(-50))'
	fake_kernels
	exits 1 fake -q ab 'kernel:old pipe=2808989' 'kernel:new pipe=1524390' pipe --count
	has_line '^pipe +1 +instructions +356.0 +656.0 +\+84.3% '
	says 'pipe +84.3% instructions'
}

@test "the commit format is short enough to paste" {
	exits 1 compare_long --only index,calls,fs --format commit
	[ "${#lines[@]}" -le 21 ]
	has_line '^  getpid +1 +rate +50.00ns +100.0ns +\+100% +\+100\.\.\+100 +slower$'
	has_line '^  Other rows: 18 same$'
	has_line '^  Command: '
	lacks '.{73}'
}

@test "the commit format has no local folders, and a long name does not split its row" {
	FAKE_SUITES=1 exits 1 fake -q ab "wrap:$(command -v env) A=/sys/kernel/x" "wrap:$(command -v env) FAKE_RATE_pipe=200000" \
		pipe pipe-latency -c 1 -o "$PWD/deep.run" --format commit
	has_line '^  pipe-latency +1 .*us .* same$'
	has_line '^  old: wrap:env A=/sys/kernel/x,'
	says '-o deep.run'
	lacks "${PWD%/*}|/bin/|.{73}"
}

@test "--changed leaves out the rows that are the same, in every format" {
	exits 1 compare_long --changed --format json
	json_holds '(.changes | length) == 9 and all(.changes[]; .verdict != "same")'
	exits 1 compare_long --changed --format csv
	lacks ',same,'
	exits 0 compare_long --changed --only syscall
	has_line '^Verdict: same \(margin 2%'
	has_line '^  3 unchanged$'
}

@test "--only judges those tests and suites alone" {
	exits 0 compare_long --only lmbench,spawn --format json
	json_holds '.verdict == "faster" and ([.changes[].test] | unique) == ["ctx2", "pipe-latency", "ring1", "spawn"]'
	refused "no test or suite 'pipes'" compare_long --only pipes
}

@test "a slip in --only is refused before anything is measured" {
	refused "no test or suite 'spawn' is being measured" fake ab local local pipe --only spawn
	[ ! -e results ]
}

@test "larger gains never crowd a loss out" {
	gains='FAKE_RATE_execl=9000 FAKE_RATE_syscall=9000000 FAKE_RATE_context1=900000 FAKE_RATE_spawn=9000'
	exits 1 fake -q ab local "wrap:env FAKE_RATE_pipe=223920 $gains" -c 1 -c 2 -c 3 -o x.run
	says 'Changed: pipe -10.0%'
	exits 1 fake compare x-a.run x-b.run --format commit
	has_line '^  pipe +3 .* slower$'
}
