#!/usr/bin/env bats
# Cache lines, locks and every mode at once, with stand-ins for QEMU and for the plugin.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-awk

# OLD NEW: each kernel's lines for fake_plugin.awk, between bars, beside 2,000 instructions of work.
kernels() {
	fake_kernels
	export FAKE_PLUGIN=fits
	tr '|' '\n' <<<"entry 0 0 0 instructions=2000|$1" >old.calls
	tr '|' '\n' <<<"entry 0 0 0 instructions=2000|$2" >new.calls
}

# STATUS OPTION...
shared() {
	exits "$1" fake -q ab kernel:old kernel:new pipe --sharing --label x "${@:2}"
}

@test "a line that the CPUs begin to share is slower, even from none at all" {
	kernels '' 'entry;umask 2|line 2 0 hits,limit umask peek'
	shared 1 --format json
	json_holds '.changes[0] | .unit == "transfers" and .copies == 8 and .old == 0 and (.new | near(2)) and .functions[0].name == "umask"'
	json_holds '.changes[0].lines == [{old: 0, new: 2, sharing: "false", variables: ["hits", "limit"], source: null, writers: ["umask"], readers: ["peek"], hottest: {old: 0, new: 2}}]'
	grep -q -- '-smp 8 ' qemu.log
	exits 1 fake compare x-a x-b
	says '0 to 2 transfers by false sharing of hits, limit: written by umask; read by peek.'
	says 'They are a model'
	exits 0 fake -q ab kernel:old kernel:old pipe --sharing --threads --strict
	exits 1 fake -q bisect kernel:old kernel:new pipe --sharing
	exits 0 fake -q bisect kernel:old kernel:old pipe --sharing
	fake -q --on kernel:new --count pipe -o counted.run >/dev/null
	refused 'never compared' fake compare x-a counted.run
}

@test "--cpus or -c gives the CPUs, and a kernel must start them all" {
	kernels '' ''
	for option in --cpus -c; do
		succeeds fake -q --on kernel:old --sharing pipe "$option" 3 --format json
		json_holds '.results[0].copies == 3'
	done
	refused 'needs 8 CPUs, and this kernel started 2' fake -q --on 'kernel:old FAKE_CPUS=2' --sharing
	refused '2 to 64 CPUs' fake -q --on kernel:old --sharing --cpus 65
	refused '2 to 64 CPUs' fake -q --on kernel:old --sharing --count --cpus 1
	refused 'another -c' fake -q --on kernel:old --sharing --cpus 4 -c 2
}

@test "the hottest line decides where the sum stands still or falls, and so does the next" {
	kernels 'entry;map 900|entry;unlink 80|line 80 80 tree unlink -' 'entry;map 700|entry;unlink 120|line 120 120 tree unlink -'
	shared 1 --format json
	json_holds '.changes[0] | .basis == "hottest_line" and (.old | near(80)) and (.new | near(120)) and .causes[0].name == "unlink"'
	kernels 'entry;add 700|entry;charge 8|line 700 700 lru add -|line 8 8 usage charge -' \
		'entry;add 700|entry;charge 16|line 700 700 lru add -|line 16 16 usage charge -'
	shared 1 --label next --format json
	json_holds '.changes[0] | .basis == "line_2" and .causes[0].name == "charge"'
}

@test "a lock that is held for longer is slower, with the same transfers" {
	kernels 'entry;map 2|line 2 2 big_lock map -|lock 2 1 100 big_lock map' 'entry;map 2|line 2 2 big_lock map -|lock 2 1 900 big_lock map'
	shared 1 --format json
	json_holds '.changes[0] | .basis == "hottest_lock" and .unit == "instructions" and (.old | near(100)) and (.new | near(900))'
	json_holds '.changes[0].locks[0] | .old == 100 and .new == 900 and .variables == ["big_lock"] and .takers == ["map"] and .takes.new == 1'
	exits 1 fake compare x-a x-b
	says 'The lock big_lock is taken 1 to 1 times a loop, and held for 100 to 900 instructions, by map.'
}

@test "the model follows Amdahl's law, on the machine that --scale names" {
	kernels '' 'entry;unlock 4|line 4 4 blocked_lock unlock -|lock 4 2 40 blocked_lock unlock'
	shared 1 --format json
	# A loop takes 500 ns. The lock's line passes four times at 110 ns, and it is held for 10 ns.
	json_holds '.changes[0].scaling | .cpus == 64 and (.old | near(64e9 / 500)) and (.new | near(1e9 / 450)) and .limited_by == "blocked_lock in unlock"'
	json_holds '.changes[0].scaling | .low < .change and .change < .high and .high < -80'
	exits 1 fake compare x-a x-b --scale 2 --format json
	json_holds '.changes[0].scaling | .cpus == 2 and (.new | near(2e9 / 940)) and .limited_by == null'
	exits 1 fake compare x-a x-b
	says 'By a model, the rate at 64 CPUs changes by -88.4 to -99.6%, limited by blocked_lock in unlock.'
}

@test "--count --sharing does every mode in one boot, leads with the largest, and says a cause once" {
	kernels 'entry;work 100|line 100 100 x work -' 'entry;work 150|line 150 150 x work -'
	export FAKE_WAKES=1
	exits 1 fake -q ab kernel:old kernel:new context1 spawn --count --sharing --label x --format json
	[ "$(wc -l <qemu.log)" = 2 ]
	json_holds '[.changes[] | select(.test == "context1") | [.row, .copies, .threads, .unit]] == [
		["context1", 1, false, "instructions"], ["context1+threads", 1, true, "instructions"],
		["context1+shared", 8, false, "transfers"], ["context1+shared-threads", 8, true, "transfers"],
		["context1+unpinned", 8, false, "crossings"]]'
	json_holds '[.changes[] | select(.test == "spawn").row] == ["spawn", "spawn+shared"]'
	exits 1 fake compare x-a x-b
	[ "$(grep -c '^In ' <<<"$output")" = 1 ]
	says 'The same cause moves '
	exits 1 fake compare x-a x-b --only spawn --format json
	json_holds '(.changes | length) == 2'
	succeeds fake profile results/x-b/*.run context1+shared
	says 'transfers by true sharing of x'
	exits 1 fake -q --on kernel:new --against x-a
	succeeds fake report results/x-b/*.run --format json
	json_holds '(.results | length) == 7'
	fake report results/x-b/*.run >report.txt
	refused 'give its run file' fake import report.txt -o .
	refused 'profile shows one mode' fake profile pipe --on kernel:old --count --sharing
}

@test "every mode with no test named is the suite kernel" {
	kernels 'entry;work 100' ''
	FAKE_SUITES=1 succeeds fake -q --on kernel:old --count --sharing --format json
	json_holds '[.results[].test] | index("getpid") and (index("ring1") | not)'
}

@test "runs with figures of zero go into every format, and into a history" {
	fake_kernels
	export FAKE_PLUGIN=fits
	echo 'entry 0 0 0 instructions=2000' >old.calls
	fake -q --on kernel:old pipe --sharing -o shared.run >/dev/null
	echo 'entry 9/9/9/9/9/9/0/0/0/0/0/0 0 0 instructions=2000' >old.calls
	for run in 1 2; do fake -q --on kernel:old pipe --count --sharing -i 3 -o "every-$run.run" >/dev/null; done
	for format in $(formats_of report | grep -v '3.11\|lmbench'); do
		for run in shared every-1; do
			succeeds fake report "$run.run" --format "$format"
			lacks '\<(nan|inf)\>'
		done
	done
	for format in $(formats_of compare); do
		exits 0 fake compare every-1.run every-2.run --format "$format" -v
		lacks '\<(nan|inf)\>'
	done
	rm shared.run
	succeeds fake history . --format json
	json_holds '[.hosts[].series[].test] == ["pipe", "pipe+threads"]'
}

@test "with no symbols, the mode unpinned is skipped and not the same" {
	kernels 'entry;work 100' 'entry;work 100'
	FAKE_WAKES=1 FAKE_SYMBOLS=none exits 0 fake -q ab kernel:old kernel:new context1 --count --sharing --format json
	json_holds '(.changes | length) == 4 and any(.notes[]; test("context1.unpinned.*symbols"))'
}
