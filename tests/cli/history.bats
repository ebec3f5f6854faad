#!/usr/bin/env bats
# Runs over time.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-platform

# FOLDER FIRST_DAY LAST_DAY RATE: pipe's rate wavers by a part in a thousand. Names sort against time.
days() {
	mkdir -p "$1"
	for day in $(seq "$2" "$3"); do
		FAKE_DAY=$day FAKE_RATE_pipe=$(($4 + day % 3 * $4 / 1000)) fake -q pipe spawn -c 1 -i 1 -t 0.02 -o "$1/$((99 - day)).run" >/dev/null
	done
}

# bats test_tags=any-awk
@test "a step is placed, sized and labelled with its kernels" {
	FAKE_KERNEL=6.1 days runs 0 5 100000
	FAKE_KERNEL=6.2 days runs/later 6 11 90000
	succeeds fake history runs --format json
	json_holds '.hosts[0] | (.runs | length) == 12 and [.series[] | [.test, (.steps | length)]] == [["pipe", 1], ["spawn", 0]]'
	json_holds '.hosts[0].series[0].steps[0] | .run == 6 and .file == "runs/later/93.run" and .kernel == "6.2" and (.change | near(-10))'
	succeeds fake history runs
	has_line '^Host fake: 12 runs, 2026-12-25 05:06 to 2027-01-05 05:06$'
	has_line '^kernel +A\.{5}B\.{5} '
	has_line '^pipe -c 1 +\^{6}\|_{5} '
	has_line '^B 6.2 +6 +90.09k +2520$'
	says 'Step: pipe -c 1: -10.0% (100100 to 90090 lps) at run 7, 2026-12-31 05:06, 93.run; kernel 6.2, after 6.1.'
	succeeds fake history runs --format html
	has_line '<text [^>]*>-10.0%</text>'
}

# bats test_tags=any-awk
@test "a time that rises is a loss" {
	for day in 0 1 2 3 4 5; do
		FAKE_SUITES=1 FAKE_DAY=$day FAKE_RATE_getpid=$((day < 3 ? 20000000 : 10000000)) fake -q getpid -c 1 -i 1 --label lab >/dev/null
	done
	succeeds fake history lab --format json
	json_holds '.hosts[0].series[0].steps[0] | (.old | near(50)) and (.new | near(100)) and (.change | near(-50))'
}

@test "other hosts, wrappers, programs and workload versions make no step" {
	days runs/a 0 3 100000
	FAKE_HOST=other days runs/b 4 7 50000
	FAKE_VERSION=2 days runs/c 8 11 20000
	fake -q pipe -c 1 -i 1 --on 'wrap:env A=1' -o runs/wrapped.run
	sed 's/cellar/fake/' "$FIXTURES/reports/unixbench.txt" | fake import - -o runs
	succeeds fake history runs --format json
	json_holds '[.hosts[].host] == ["fake", "fake (UnixBench 5.1.3)", "fake (wrap:env A=1)", "other"] and [.hosts[].series[].steps[]] == []'
	succeeds fake history runs
	has_line '^pipe v2 -c 1 '
}

@test "the last digit of a printed figure makes no step, and nor do runs with no date" {
	for day in $(seq 10 21); do
		sed "s/Mar  3/Mar $day/; s/66\.0/$((day < 16 ? 48 : 49))/; s/ 4\([89]\) / 4.\1 /; /INDEX VALUES/,\$d" "$FIXTURES/reports/byte.txt"
		printf '%s\n' 'Subject: next' "Pipe Throughput $((day < 16 ? 900 : 500))$day.0 lps (10 secs, 6 samples)"
	done | fake import - -o runs >/dev/null 2>&1
	succeeds fake history runs --format json
	json_holds '[.hosts[].runs | length] == [12, 12] and [.hosts[].series[].steps[]] == []'
	json_holds '.hosts[0].series[] | select(.test == "execl") | .rates | (first | near(4.8)) and (last | near(4.9))'
}

# bats test_tags=any-awk
@test "a damaged file costs only itself, and a copy counts once" {
	days runs 0 3 100000
	sed 's/loops=/loops=1/' runs/99.run >runs/damaged.run
	head -3 runs/99.run >runs/cut.run
	: >runs/empty.run
	mkfifo runs/pipe.run
	cp runs/98.run runs/copy.run
	ln -s . runs/loop
	exits 0 fake history runs --format json
	json_holds '(.hosts[0].runs | length) == 4 and (.left_out | length) == 4'
	[[ $stderr == *'runs/damaged.run:'*'damaged'* && $stderr == *'runs/copy.run is the same run as runs/98.run'* ]]
}

# bats test_tags=any-awk
@test "failures and a change of machine are shown" {
	FAKE_MODEL=one days runs 0 3 100000
	FAKE_MODEL=two days runs 4 7 50000
	for day in 8 9; do
		FAKE_MODEL=two FAKE_DAY=$day FAKE_FAIL=pipe exits 2 fake -q pipe -c 1 -i 2 -t 0.02 -o "runs/$day.run"
	done
	for format in html text; do
		succeeds fake history runs --format "$format"
		says 'Failed: pipe -c 1, in the last 2 runs from run 9, 2027-01-02 05:06, 8.run; kernel 1.0: it was told to fail'
		says 'Machine: cpu_model changed from one to two at run 5'
		says 'as before. The machine changed there.'
	done
	has_line '^pipe -c 1 +\^{4}\|_{3}xx +failed '
	succeeds fake history runs --format json
	json_holds '.hosts[0] | .failures == [{test: "pipe", copies: 1, run: 8, runs: 2, failure: "it was told to fail"}]
		and .machine_changes == [{run: 4, name: "cpu_model", old: "one", new: "two"}]'
}

# bats test_tags=any-awk
@test "two ssh targets with one host name are two hosts, and two commands two lines" {
	mkdir runs
	for day in 0 1 2; do
		FAKE_DAY=$day fake -q pipe -c 1 -i 1 -o "$day.run"
		FAKE_DAY=$day FAKE_SUITES=1 FAKE_HOST=builder fake -q --command "make -j$((day % 2 + 1))" -i 1 -o "runs/make$day.run"
	done
	sed 's/^target text=.*/target text=ssh:box/' 0.run >runs/0.run
	sed 's/^target text=.*/target text=ssh:root@box/' 1.run >runs/1.run
	succeeds fake history runs --format json
	json_holds '[.hosts[].host] == ["builder", "fake"]'
	json_holds '[.hosts[0].series[] | select(.test == "command") | .command] == ["make -j1", "make -j2"]'
	sed 's/^target text=.*/target text=ssh:other/' 2.run >runs/2.run
	succeeds fake history runs
	has_line '^Host fake \(ssh:box\): 2 runs'
	has_line '^Host fake \(ssh:other\): 1 run'
	has_line "^command 'make -j2' -c 1 "
}

# bats test_tags=any-awk
@test "--fail-over holds the newest run against the best level before it" {
	days runs 0 3 50000
	days runs 4 7 100000
	succeeds fake history runs --fail-over 1
	days runs 9 9 90000
	exits 1 fake history runs --fail-over 9 --format json
	[[ $stderr == 'kindex: pipe -c 1 on fake lost 10.1% by its classic rate in the newest run, which is beyond --fail-over 9' ]]
	succeeds fake history runs --fail-over 11
	FAKE_DAY=9 fake -q syscall -c 1 -i 9 -o runs/later.run
	exits 1 fake history runs --fail-over 9
	FAKE_HOST=retired days runs/retired 0 3 100000
	FAKE_HOST=retired days runs/retired 4 4 1000
	exits 0 fake history runs --fail-over 11
	[[ $stderr == *'retired has no run among the newest'* ]]
	: >runs/empty.run
	troubled 'runs/empty.run is among the newest' fake history runs --fail-over 11
	touch -t 200001010000 runs/empty.run
	exits 0 fake history runs --fail-over 11
	FAKE_DAY=10 FAKE_FAIL=spawn run fake -q pipe spawn -c 1 -i 2 -t 0.02 -o runs/last.run
	troubled 'runs/last.run is among the newest' fake history runs --fail-over 11
}

# The days are in the past, whatever the clock says.
past() {
	days "$1" $((PAST + $2)) $((PAST + $3)) "$4"
}
PAST=-2000

# bats test_tags=any-awk
@test "a loss fails the job on a night with several runs, and on each night until it is accepted" {
	past runs 0 5 100000
	for copy in a b c; do past "runs/$copy" 6 6 50000; done
	exits 1 fake history runs --fail-over 5
	past runs 7 20 50000
	exits 1 fake history runs --fail-over 5
	[[ $stderr == *'by its classic rate'*'has lasted since runs/a/'* ]]
	succeeds fake history runs --fail-over 5 --since "$(date -d "2026-12-25 $((PAST + 6)) days" +%F)"
	past runs 21 21 100000
	succeeds fake history runs --fail-over 5
}

# bats test_tags=any-awk
@test "a run that is dated in the future hides no loss" {
	past runs 0 5 100000
	days runs 40000 40000 100000
	succeeds fake history runs --fail-over 5
	past runs 6 6 50000
	exits 1 fake history runs --fail-over 5
	[[ $stderr == *'is dated in the future'* ]]
	days two 40000 40000 100000
	past two 6 6 50000
	troubled 'is dated in the future' fake history two --fail-over 5
}

# bats test_tags=any-awk
@test "a host that has a new name each night is held against the others of its CPU" {
	export FAKE_MODEL=one
	for day in 0 1 2 3; do FAKE_HOST=runner$day past runs "$day" "$day" 100000; done
	succeeds fake history runs --fail-over 5
	FAKE_HOST=runner4 past runs 4 4 50000
	exits 1 fake history runs --fail-over 5
	FAKE_HOST=runner4 past runs 5 5 50000
	exits 1 fake history runs --fail-over 5
	FAKE_HOST=runner5 FAKE_MODEL=two past runs 6 6 50000
	troubled 'nothing was compared for runner5' fake history runs --fail-over 5
}

# bats test_tags=any-awk
@test "a gate fails if the kernel lost CPUs, or if it compared nothing" {
	mkdir runs
	night() { FAKE_DAY=$((PAST + $1)) FAKE_CPUS=$2 fake -q pipe -i 1 -t 0.02 -o "runs/$1.run" >/dev/null; }
	night 0 4
	troubled 'nothing was compared' fake history runs --fail-over 5
	night 1 4
	succeeds fake history runs --fail-over 5
	for later in 2 3 4; do
		night "$later" 2
		exits 1 fake history runs --fail-over 5
		[[ $stderr == *'fake has 2 CPUs where earlier runs had 4'* ]]
	done
	troubled 'nothing was compared' fake history runs --fail-over 5 --since 2999-01-01
}

# bats test_tags=any-awk
@test "a gate names a test that went missing, and fails a kernel with a new fault" {
	past runs 0 3 100000
	FAKE_DAY=$((PAST + 4)) fake -q spawn -c 1 -i 1 -t 0.02 -o runs/short.run
	exits 0 fake history runs --fail-over 5
	[[ $stderr == *'lack pipe'* ]]
	echo 'WARNING: possible circular locking dependency detected' >splat
	FAKE_KMSG=splat past runs 5 6 300000
	troubled 'circular locking' fake history runs --fail-over 5
}

# bats test_tags=any-awk
@test "a gate on counts heeds their weighted sum" {
	fake_kernels
	mkdir runs
	for atomics in 1 1 1 60; do
		printf 'entry 1000\nentry;lock 100 %s\n' "$atomics" >old.calls
		FAKE_PLUGIN=fits fake -q --on "kernel:old FAKE_DAY=$((PAST + ++nights))" --count pipe -o "runs/$((++number)).run"
	done
	exits 1 fake history runs --fail-over 5
	[[ $stderr == *'by its weighted instructions'* ]]
}

# bats test_tags=any-awk
@test "bad usage" {
	refused '--since needs --fail-over' fake history . --since 2026-01-01
	refused '--since takes a day such as' fake history . --fail-over 5 --since 2026-02-30
	mkdir empty
	refused 'has no run file' fake history empty
	refused 'is no folder' fake history missing
	refused 'takes one folder' fake history
	refused 'does not go with history' fake history empty --format tap
}
