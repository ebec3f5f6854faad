#!/usr/bin/env bats
# What the harnesses that drive UnixBench rely on: see docs/unixbench.md.
load common

# bats file_tags=unhurried,any-platform

NUMBER='[0-9]+\.[0-9]'

@test "LKP: names before options, two different times, the index row under its heading" {
	succeeds fake pipe -c 2 -i 30 -t 0.02 -q
	has_line '^Benchmark Run: Fri Dec 25 2026 05:06:15 - 05:06:16$'
	grep -A 1 'BASELINE *RESULT *INDEX' <<<"$output" | grep -qE '^Pipe Throughput +12440.0 '
}

@test "mmtests: -q still reports, with exactly one line of the label and three numbers" {
	run fake -q -c 2 syscall
	[ "$(grep -cE "System Call Overhead +$NUMBER +$NUMBER +$NUMBER" <<<"$output")" = 1 ]
	[ "$(grep -cE '(^| )[0-9.]+ +[0-9.]+ +[0-9.]+( |$)' <<<"$output")" = 1 ]
}

@test "Phoronix: lps stands only on result lines, after the rate" {
	FAKE_UNFORCED=getpid run fake syscall
	[ "$(grep -c lps <<<"$output")" = 2 ]
	[ "$(grep -oE '[^ ]+ lps' <<<"$output" | uniq)" = '300000.0 lps' ]
}

@test "Linaro: fields count from the right" {
	run fake -c 1 -i 1
	[ "$(awk '/^Pipe Thr.*samples/ { print $(NF - 5), $(NF - 4), $NF }' <<<"$output")" = '248800.0 lps samples)' ]
	[ "$(awk '/^Pipe Thr.*[0-9]$/ { print $(NF - 2), $(NF - 1), $NF }' <<<"$output")" = '12440.0 248800.0 200.0' ]
}

@test "autotest: UB_RESULTDIR, one long rule a copy count, paragraphs, and the failure mark" {
	FAKE_FAIL=spawn UB_RESULTDIR=deep/down run fake -c 1
	[ "$(grep -cE -- '-{20}' <<<"$output")" = 1 ]
	has_line '^-{72}$'
	has_line '^Process Creation +no measured results$'
	[ "$(sed '1,/^-----/d' deep/down/fake-*-01 | grep -c '^$')" = 3 ]
}

@test "Avocado: the score ends the first Index Score line" {
	run fake -v -c 1
	[ "$(awk '/Index Score/ { print $NF }' <<<"$output")" = 252.0 ]
	[ "$(grep -c 'Benchmark Run:' <<<"$output")" = 1 ]
}

@test "with no -c: one copy, then one for each CPU" {
	FAKE_CPUS=6 succeeds fake -q pipe
	[ "$(grep -o 'running.*cop[a-z]*' <<<"$output" | xargs)" = 'running 1 parallel copy running 6 parallel copies' ]
	FAKE_CPUS=1 succeeds fake -q pipe
	[ "$(grep 'in system' <<<"$output")" = '1 CPU in system; running 1 parallel copy of tests' ]
}

@test "the text report is saved as HOST-DATE-NN, whatever the format" {
	fake -q pipe >printed
	fake -q pipe --format json >/dev/null
	diff printed results/fake-????-??-??-01
	grep -q 'Index Score' results/fake-????-??-??-02
}

@test "UB_OUTPUT_FILE_NAME and UB_OUTPUT_CSV" {
	mkdir results
	echo mine >results/named
	UB_OUTPUT_FILE_NAME=named UB_OUTPUT_CSV=true succeeds fake -q pipe execl
	[ "$(cat results/named)" = "$output" ]
	[ "$(cat results/named.old-1)" = mine ]
	diff - results/named.csv <<'END'
Concurrency,Execl Throughput,Pipe Throughput
1,1720.0,248800.0
2,1720.0,248800.0
END
}

@test "UB_TMPDIR is used, and left empty" {
	UB_TMPDIR=scratch TMPDIR=/nonexistent succeeds fake -q pipe
	rmdir scratch
	TMPDIR=/nonexistent refused 'cannot create a temporary file' fake -q pipe
}

@test "tests of the compiler and the display get a message that says so" {
	refused 'measures the compiler' fake dhry2reg
	refused 'measures the compiler' fake whetstone-double
	refused 'measures the display' fake graphics
}
