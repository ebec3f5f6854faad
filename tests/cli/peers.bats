#!/usr/bin/env bats
# Workloads that count their own operations: --ops, stress-ng and will-it-scale.
# shellcheck disable=SC2154,SC2016,SC2030,SC2031 # bats sets stderr; scripts and tests have their own variables
load common

# bats file_tags=any-awk

# OUTPUT PATTERN NUMBER
reads_as() {
	OUTPUT=$1 succeeds quick command --command 'printf "$OUTPUT\n"' --ops "$2" -o ops.run || return
	grep -q "^sample test=command .* loops=$3 " ops.run || fail "$(grep '^sample' ops.run)"
}

# OUTPUT PATTERN MESSAGE
fails_with() {
	OUTPUT=$1 troubled "$3" quick command --command 'printf "$OUTPUT\n"' --ops "$2"
}

@test "--ops reads a number as programs print it, and gives one row of operations a second" {
	reads_as 'run 7: 1200 ops' '([0-9]+) ops' 1200
	reads_as 'run 7 ops: 1,234,567\r' 'ops:' 1234567
	reads_as 'a\n\n1.5e3 ops' '[0-9.e]+ ops' 1500
	reads_as 'p99 ops: 500' 'p99 ops:' 500
	reads_as '7 100 200 x' '7 ([0-9]+) 2' 100
	reads_as 'ops,100,200' 'ops,([0-9]+),' 100
	reads_as 'it made 12.' 'made ([0-9]+)' 12
	succeeds real report ops.run --format json
	json_holds '[.results[] | [.test, .unit, .lower_is_better]] == [["command", "ops/s", false]]'
	refused 'give --ops (it was: made' real --against ops.run --command true
}

@test "--ops takes a rate as one, however long the command ran" {
	for case in 'ops/sec: 1000|ops/sec:' '7 ops, 1000 ops/s|([0-9]+) ops/' '1000 ops/s|([0-9]+) ops' 'ops_per_sec=1000|sec=' 'Requests per second: 1000|per second:' \
		'1000 ops per second|([0-9]+) ops' 'rate: 1000 ops/s|rate:' 'rate: 1000 ops/s, 4 threads|rate:' 'rate 1000 ops/s 4 threads|([0-9]+) ops/s' \
		'run 7 Requests per second: 1000|: ([0-9]+)' 'tps = 1000 (without setup)|tps' 'IOPS=1000, BW=4MiB/s|IOPS=' '60000 jobs/min|([0-9]+)' '1 ops/ms|([0-9]+)' \
		'[OVERALL], Throughput(ops/sec), 1000|Throughput' 'rate: 1000.0 Mbps|rate:' '1000 ops / sec|([0-9]+)' '60000 NOPM|([0-9]+)' 'ops/s at 4 threads: 1000|ops/s.*:'; do
		OUTPUT=${case%|*} succeeds quick command --command 'echo "$OUTPUT"' --ops "${case#*|}" --format json
		json_holds '.results[0].rate / 1000 | near(1)'
	done
	reads_as '1200 ops in 2 s (600 ops/s)' '([0-9]+) ops in' 1200
	reads_as 'read/stat: 1200' 'stat:' 1200
	reads_as 'https: 1200' 'https:' 1200
	reads_as 'ops=1200,tps=600' 'ops=([0-9]+),' 1200
	for output in 'total=1200,ops/s=600' 'total: 1200 ops/s: 600' 'ops/s: 600 total: 1200' '600 ops/s, total 1200' 'total: 1200 (600 per sec.)'; do
		reads_as "$output" 'total' 1200
	done
	reads_as '1200 ops in 2 s (600 ops/s)' '([0-9]+) ops in .*/s' 1200
	fails_with 'total 1200 ops/s 600' 'total' 'cannot tell which number is the rate'
	fails_with '600 ops/s 2 s 1200 ops' 'ops/s.* ([0-9]+) ops' 'cannot tell which number is the rate'
	for number in 12345.67 12345.00 12,345.6; do fails_with "Totals $number" 'Totals' 'finds a fraction with no unit'; done
}

@test "--ops refuses what it cannot be sure of, and shows the output" {
	fails_with 'one\ntwo' 'ops' '--ops matches no line of the output; its last line: two'
	[[ $stderr == *'| one'* ]]
	fails_with '1 ops\n2 ops' '([0-9]+) ops' 'also matches this one: 2 ops'
	fails_with '1,234 ops' '([0-9]+) ops' 'only a part of one, in this line: 1,234 ops'
	fails_with 'ops 12,5' 'ops' 'only a part of one'
	fails_with 'ops 1.200.000' 'ops' 'only a part of one'
	fails_with 'ops 12k' 'ops' 'only a part of one'
	fails_with 'ops 12 k' 'ops' 'only a part of one'
	fails_with 'ops 1 234 567' 'ops' 'only a part of one'
	fails_with '12345 ops' '.*([0-9]+) ops' 'only a part of one'
	for number in 1.5e6 .5 -500; do fails_with "ops $number" 'ops -?([0-9.]+)' 'only a part of one'; done
	fails_with 'ops on ext4: 7' 'ops' 'only a part of one'
	fails_with 'ops 1\rops 900' 'ops' 'also matches this one'
	fails_with 'ops: none' 'ops:' 'finds no number'
	fails_with '0 ops' '([0-9]+) ops' 'above 0'
	refused 'is none' real --command true --ops '('
	refused 'with no \d' real --command true --ops '(\d+)'
	refused '--ops needs --command' real --ops x
}

# bats test_tags=unhurried,any-platform
@test "a command whose work moves while its time does not is neither same nor faster" {
	export FAKE_SUITES=1
	FAKE_USER_NS=900000000 FAKE_SYSTEM_NS=1100000000 fake -q command --command x -i 9 -o old.run
	FAKE_USER_NS=500000000 FAKE_SYSTEM_NS=1100000000 fake -q command --command x -i 9 -o new.run
	exits 0 fake compare old.run new.run --format json
	noted fixed_time
	json_holds '.verdict == "inconclusive" and all(.changes[]; .verdict == "inconclusive")'
	FAKE_RATE_command=0.625 FAKE_USER_NS=500000000 FAKE_SYSTEM_NS=1100000000 fake -q command --command x -i 9 -o less.run
	exits 0 fake compare old.run less.run --format json
	not_noted fixed_time
	json_holds '.changes[] | select(.test == "command") | .verdict == "faster"'
}

# bats test_tags=unhurried,any-platform
@test "a command that always ends just after a round time is not same, however short that is" {
	export FAKE_SUITES=1
	# 2.02 s, 1.52 s, 0.505 s, 0.303 s and 0.253 s
	for rate in 0.495 0.658 1.98 3.3 3.95; do
		FAKE_RATE_command=$rate exits 0 fake -q ab local local command --command x --max-time 0.001 --format json
		noted fixed_time
		json_holds '.verdict == "inconclusive"'
	done
	# It waits for 0.15 s, and then works for a second.
	FAKE_RATE_command=0.867 FAKE_USER_NS=1003000000 FAKE_SYSTEM_NS=0 exits 0 fake -q ab local local command --command x --max-time 0.001 --format json
	noted fixed_time
	# 0.37 s and 0.005 s
	for rate in 2.7 200; do
		FAKE_RATE_command=$rate exits 0 fake -q ab local local command --command x --max-time 0.001 --format json
		not_noted fixed_time
	done
}

@test "--prepare runs before each sample of any test, and its failure is that test's" {
	succeeds real -q pipe getppid -c 2 -i 2 -t 0.001 --prepare 'echo once >>log' -o x.run
	[ "$(wc -l <log)" = 6 ]
	refused 'give --prepare (it was: echo once' real --against x.run
	troubled 'pipe: --prepare exited with status 1; its last line: no' quick pipe --prepare 'echo no; false'
}

stand_in_peers() {
	cat >stress <<'END'
#!/bin/sh
echo "$*" >>"$LOG"
echo 'stress-ng: metrc: [7] stressor       bogo ops real time  usr time  sys time   bogo ops/s     bogo ops/s'
echo 'stress-ng: metrc: [7] splice             1000      0.03      0.01      0.00     36520.80       71098.47'
echo 'stress-ng: metrc: [7] splice             16268.59 MB per sec splice rate (geometic mean of 1 instances)'
END
	printf '#!/bin/sh\necho "${0##*/} $*" >>"$LOG"\nprintf "warmup\\nmin:1 max:9 total:10\\nmin:1 max:9 total:32\\naverage:32\\n"\n' >scale
	stand_in stress-ng stress
	stand_in lock1_processes scale
	stand_in lock1_threads scale
	export LOG=$PWD/log
}

@test "one run of a peer has all the copies, and gives the peer's own figure" {
	stand_in_peers
	succeeds real -q stress-ng:splice will-it-scale:lock1 -c 3 -i 1 -o x.run --format json
	json_holds '.results[] | select(.test == "stress-ng:splice") | .copies == 3 and (.rate | near(36520.8))'
	grep -q '^sample test=will-it-scale:lock1 copies=3 .* loops=42 ' x.run
	sed 's/^machine name=tmp_file_system.*/machine name=tmp_file_system text=jfs/' x.run >jfs.run
	succeeds real report jfs.run
	says 'The files of will-it-scale:lock1 were on jfs.'
	real -q will-it-scale:lock1 -c 2 -i 1 --threads
	[ "$(sort log | cut -d ' ' -f 1-3 | xargs)" = '--splice 3 --splice-ops lock1_processes -t 3 lock1_threads -t 2' ]
	refused 'only you can have that run again' real --against x.run
}

# OPERATIONS: compares two runs of a peer whose samples each made so many.
compare_steady_peers() {
	for side in old new; do
		FAKE_RATE_pipe=$1 fake -q pipe -c 1 -i 3 -t 1 -o "$1-$side.run"
		sed -i -E 's/(name|test)=pipe/\1=will-it-scale:lock1/; s/suite=index/suite=peer/' "$1-$side.run"
	done
	exits 0 fake compare "$1-old.run" "$1-new.run" --margin 90 --format json
}

# bats test_tags=unhurried,any-platform
@test "a peer that makes only a few operations in its time is never the same" {
	compare_steady_peers 49
	noted few_operations
	json_holds '.changes[0].verdict == "inconclusive"'
	compare_steady_peers 51
	not_noted few_operations
	json_holds '.changes[0].verdict == "same"'
}

@test "results of two builds of a peer are not compared" {
	stand_in_peers
	quick stress-ng:splice -o old.run
	echo '# another build' >>bin/stress-ng
	quick stress-ng:splice -o new.run
	exits 2 real compare old.run new.run --format json
	noted other_versions
}

@test "a peer's name that is typed bare gets a hint, and a peer that is missing its advice" {
	refused "name it as will-it-scale:page_fault3, or run our nearest, 'fault-shared'" real page_fault3
	refused "name it as stress-ng:sigsegv, or run our nearest, 'signal-segv'" real stress-ng.sigsegv.ops_per_sec
	refused 'as will-it-scale:NAME' real will-it-scale.per_process_ops
	refused 'as stress-ng:NAME' real stress-ng
	refused "a peer's test is stress-ng:NAME or will-it-scale:NAME" real bigheap
	refused 'needs none1_processes, which is not on PATH' real will-it-scale:none1
	refused 'name a test of stress-ng' real 'stress-ng:../x'
}

@test "each test that a hint names is one of ours" {
	sed -n '/^} PEERS/,/^};/p' "$ROOT/src/model/peers.c" | grep -oE '=[a-z][-a-z0-9]*' | cut -c 2- | sort -u >named
	[ "$(wc -l <named)" -gt 40 ]
	sed 's/^entry test=//; s/ .*//' "$PGMS/catalog" >known
	exits 1 grep -vxFf known named
}

@test "the real stress-ng is understood" {
	needs stress-ng
	succeeds real -q stress-ng:null -c 2 -i 1 --format json
	json_holds '.results[0].rate > 100'
	refused 'only under --count' real profile stress-ng:null
	troubled 'stress-ng:no-such: stress-ng exited with status 1' quick stress-ng:no-such
}
