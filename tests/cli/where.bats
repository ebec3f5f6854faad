#!/usr/bin/env bats
# Counts by function, with stand-ins for QEMU and for the plugin.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-awk

# SED-SCRIPT: the new kernel is the old one with that edit.
kernels() {
	fake_kernels
	export FAKE_PLUGIN=fits
	cat >old.calls <<-EOF
		[user] 100
		entry 100
		entry;sys_read 600
		entry;sys_read;alloc 200 2
		entry;sys_read;copy 1 0 512
		entry;sys_write 999
		entry;sys_write;lock 50 1
		entry;sys_write;lock;spin 50
		entry;sys_close 7900
	EOF
	sed "$1" old.calls >new.calls
}

# STATUS OPTION...
counted() {
	exits "$1" fake -q ab kernel:old kernel:new pipe --count --label x --boots 1 "${@:2}"
}

@test "a page draws a cost on the side of its sign, and only its own script may run" {
	needs xmllint
	kernels 's/alloc 200 2/alloc 700 3/'
	counted 1 --format html
	echo "$output" >page.html
	says '+5.0% instructions'
	says '>worse, +'
	[ "$(xmllint --xpath 'substring-before(//circle/@cx, "%") > 50' page.html)" = true ]
	[ "$(xmllint --xpath 'string(//title)' page.html)" = 'slower: x-b against x-a - kindex' ]
	digest=$(xmllint --xpath 'string(//script)' page.html | head -c -1 | sha256sum | cut -c 1-64)
	says "script-src 'sha256-$(basenc --base16 -d <<<"${digest^^}" | base64)'"
}

@test "a changed row names its functions, in every format" {
	kernels 's/alloc 200 2/alloc 700 3/; s/sys_write 999/sys_write 1019/'
	counted 1 --format json
	json_holds '.changes[0] | (.old | near(10000)) and .margin == 0.25 and (.unexplained | fabs) < 1e-9'
	json_holds '[.changes[0].functions[] | [.name, .old, .new, .caller]] == [["alloc", 200, 700, "sys_read"], ["sys_write", 999, 1019, "entry"]]'
	json_holds '.changes[0] | (.atomics.new | near(4)) and (.bytes.new | near(512))'
	exits 1 fake compare x-a x-b
	has_line '^  alloc +200 +700 +\+500 +1$'
	has_line '^  \(unexplained\) +\+0$'
	says 'Atomic instructions 3 to 4 a loop, in alloc.'
	lacks 'ytes copied'
	for format in commit junit tap; do
		exits 1 fake compare x-a x-b --format "$format"
		says 'alloc +500, sys_write +20'
	done
	exits 1 fake compare x-a x-b --format markdown
	has_line '^\| alloc \| 200 \| 700 \| \+500 \| 1 \|$'
	exits 1 fake compare x-a x-b --format html
	says '<title>alloc: own 700 (+500), with callees 700 (+500)</title> <rect class="band" width="100%" height="100%"/><rect class="grew"'
}

@test "a rename and a change of inlining cancel, so that the cause stands first" {
	kernels 's/sys_close 7900/do_shut 7900/; s/;alloc 200/;alloc_noprof 200/; /;lock/d
		s/sys_write 999/sys_write 1099/; s/^entry 100/entry 160/'
	counted 1 --format json
	json_holds '[.changes[0].functions[] | [.name, .new - .old]] == [["entry", 60]]'
	kernels 's/sys_close 7900/do_shut 8000/'
	counted 1 --label renamed
	has_line '^  do_shut \(with sys_close\) +7900 +8000 +\+100 '
}

@test "a new function is a cause of its own, and one more call shows as that call" {
	kernels "\$a entry;sys_read;audit 300"
	counted 1 --format json
	json_holds '[.changes[0].functions[] | [.name, .old, .new]] == [["audit", 0, 300]]'
	kernels "\$a entry;sys_read;lock 50\nentry;sys_read;lock;spin 50"
	counted 1 --label call
	says 'It enters in sys_read (+100 instructions), which calls lock 0 to 1 times a loop.'
	exits 1 fake compare call-a call-b --format json
	json_holds '.changes[0] | [.causes[].name] == ["sys_read"] and (.branches[0] | .name == "lock" and .caller == "sys_read" and .new == 100)'
}

@test "within the margin, steady growth is shown and noise is not" {
	kernels 's/alloc 200/alloc 204/; s,sys_close 7900,sys_close 7900/7906/7903,'
	counted 0 -i 3
	has_line '^Verdict: same'
	says 'by the same amount in every boot: alloc +4 in pipe'
	lacks sys_close
	exits 0 fake compare x-a x-b --format json
	json_holds '[.changes[0].functions[].name] == ["alloc"] and (.changes[0].unexplained | near(3))'
}

@test "a change that is certain is slower however small a test's boots allow, but not inside the user's margin" {
	kernels 's/alloc 200/alloc 245/'
	exits 1 fake -q ab kernel:old kernel:new spawn --count --label x --format json
	json_holds '.changes[0] | .basis == "instructions" and .margin < 0.5 and .change > -0.5 and .functions[0].name == "alloc"'
	exits 0 fake compare x-a x-b --margin 1 --strict
}

@test "a large change that is not certain is not said to be within the margin, or to be one of a rate" {
	fake_kernels
	exits 0 fake -q ab kernel:old 'kernel:new pipe=1000000/1000/10' pipe --count --boots 3
	has_line '^pipe +1 +instructions .* inconclusive$'
	says 'In pipe: +'
	lacks 'ithin the margin|classic|probes'
}

@test "a loss that each pair of boots shows is one, however much they differ" {
	fake_kernels
	exits 1 fake -q ab kernel:old 'kernel:new pipe=100000/1000/10' pipe --count --boots 3
	has_line '^pipe +1 +instructions .* \+14[89]\.\.>9999 +slower$'
}

@test "growth as small as a longer hash chain needs three boots a side" {
	kernels 's/alloc 200/alloc 201/'
	counted 0 --format json
	json_holds '.changes[0].functions == []'
	counted 0 --label more --boots 3 --format json
	json_holds '[.changes[0].functions[].name] == ["alloc"]'
}

@test "more bytes or atomics are a loss, though the instructions are the same" {
	for edit in 's/copy 1 0 512/copy 1 0 16384/' 's/lock 50 1/lock 50 20/'; do
		kernels "$edit"
		counted 1 --format json --label "${#edit}"
		json_holds '.changes[0] | .verdict == "slower" and .basis == "weighted" and .rate_change == 0'
	done
}

@test "without the plugin nothing is counted, and the cause is given" {
	kernels ''
	for lack in 'none:was built without plugins' 'future:API is newer' 'refused:API is newer'; do
		for option in --count --sharing; do
			FAKE_PLUGIN=${lack%%:*} refused "${lack#*:}" fake -q --on kernel:old "$option" pipe
		done
	done
	[ ! -e qemu.log ]
}

@test "the plugin is found at each version of the API, whatever the monitor says first" {
	kernels ''
	for FAKE_API in 1 2 7; do
		export FAKE_API
		succeeds fake -q profile pipe --on kernel:old --count
		says sys_close
	done
}

@test "counts of earlier releases open, and give no verdict against today's" {
	kernels ''
	fake -q --on kernel:old --count pipe -o plugin.run >/dev/null
	cp "$FIXTURES/format-1-clock.run" clock.run
	succeeds fake report clock.run
	says 'There are only totals'
	says 'spent waiting or in other tasks: pipe'
	refused 'no counts by function' fake profile clock.run
	exits 0 fake compare clock.run plugin.run --format json
	json_holds '.verdict == "inconclusive" and .changes[0].functions == null and (.warnings[0] | test("by the guest.s clock, and some by the plugin"))'
	exits 0 fake history . --format json
	json_holds '[.. | .steps? // empty | .[]] == [] and ([.. | objects | select(.test? == "pipe")] | length) >= 2'
	exits 0 fake compare "$FIXTURES/format-5.run" plugin.run
	says 'by an earlier plugin'
}

@test "addresses stand in for names, with a note" {
	kernels ''
	FAKE_SYMBOLS=none succeeds fake -q profile pipe --on kernel:old --count
	says 'Functions are shown as addresses'
}

@test "symbols are looked for beside the image, and at the top of its build tree" {
	kernels ''
	mkdir -p tree/arch/x86/boot boot
	cp old tree/arch/x86/boot/bzImage
	cp old boot/vmlinuz-6.1
	seq 1000 >tree/System.map
	seq 2000 >boot/System.map-6.1
	export FAKE_SYMBOLS=map
	succeeds fake -q --on kernel:boot/vmlinuz-6.1 --count pipe --format json
	json_holds '.machine.symbols == "System.map-6.1"'
	cmp map boot/System.map-6.1
	succeeds fake -q --on kernel:tree/arch/x86/boot/bzImage --count pipe
	cmp map tree/System.map
	needs nm
	mv "tree/System.map" unused
	strip --strip-debug -o tree/vmlinux "$FAKE_PGMS/kindex"
	succeeds fake -q --on kernel:tree/arch/x86/boot/bzImage --count pipe
	grep -qx "$(nm tree/vmlinux | awk '$3 == "main" { print $1 }') T main" map
}

@test "an exact profile is text, JSON, a page or folded stacks, also from its file" {
	kernels 's/alloc 200/alloc 700/'
	succeeds fake -q profile pipe --on kernel:old --count -o old.profile
	has_line '^sys_write +999 +10.0% +1099 +1 +0 +0$'
	has_line '^total +10000 +100.0% +3 +512$'
	succeeds fake profile old.profile --format folded
	[ "$output" = "$(cut -d ' ' -f 1,2 old.calls)" ]
	succeeds fake profile old.profile --format json
	json_holds '.count == 10000 and .functions[0].name == "sys_close"'
	succeeds fake profile old.profile --format html
	says '<title>entry: own 100, with callees 9900</title>'
	fake -q --on kernel:new --count -o all.run >/dev/null
	refused 'holds 6 tests' fake profile all.run
	succeeds fake profile all.run spawn
	succeeds fake profile old.profile all.run
	has_line '^  alloc +200 +700 '
	refused 'needs a kernel: target' fake profile pipe --count
	refused 'this machine only' fake profile pipe --on kernel:old
}

@test "calls that were damaged are refused, and a name stays text" {
	kernels 's/alloc/<b>%20x/'
	fake -q profile pipe --on kernel:new --count -o x.run >/dev/null
	succeeds fake profile x.run --format html
	lacks '<b>'
	succeeds fake profile x.run --format folded
	has_line ';<b>_x 200$'
	sed '/name=spin/s/count=[0-9]*/count=1/' x.run >sum.run
	refused 'not the sum' fake report sum.run
	sed '/name=spin/s/parent=[0-9]*/parent=99/' x.run >parent.run
	refused "no valid 'parent'" fake profile parent.run
}

@test "thousands of functions that only one side has still add up to the change" {
	kernels '/sys_close/d'
	seq -f 'entry;sys_read;gone_%g 2' 3000 >>old.calls
	seq -f 'entry;sys_write;fresh_%g 5' 3000 >>new.calls
	counted 1 --format json
	json_holds '.changes[0] | ([.functions[] | .new - .old] | add) + .unexplained | near(1100)'
	json_holds '[.changes[0].functions[] | .name, .includes[] | select(startswith("fresh_"))] | unique | length == 3000'
}

@test "a routine that is only called more often is no cause, and its caller is" {
	kernels 's/;lock 50 1/;lock 500 10 0 calls=10/; s/;spin 50/;spin 500 0 0 calls=10/'
	counted 1 --format json
	json_holds '.changes[0] | .functions[0].name == "lock" and .functions[0].calls == {old: 1, new: 10}'
	json_holds '.changes[0].causes == [{name: "sys_write", metric: "instructions", difference: 900}]'
	exits 1 fake compare x-a x-b --format commit
	says 'In pipe: sys_write +900'
}

@test "an event is given in the field's words, with its function and its price" {
	kernels "\$a entry;sys_close;unmap 10\nentry;sys_close;unmap;flush 1 0 0 tlb_flushes=1"
	cp new.calls old.calls
	sed -i 's/flush 1 0 0 tlb_flushes=1/flush 1 0 0 tlb_flushes=256 calls=256/' new.calls
	counted 1 --format json
	json_holds '.changes[0] | .basis == "weighted" and .events.tlb_flushes == {old: 1, new: 256} and .events.faults == null'
	json_holds '.changes[0] | .functions[0].events == {tlb_flushes: {old: 1, new: 256}}'
	# 255 flushes at 50 to 100 ns each, on a loop of 1 to 4 us.
	json_holds '.changes[0].time_ns | .low < .change and .change < .high and .high < -70 and .new - .old == 255 * 75'
	exits 1 fake compare x-a x-b
	says 'TLB flushes 1 to 256 a loop, in unmap.'
	says 'By published prices, the time of a loop changes by +'
}

@test "prices find a loss only if it is one at all of them, and clear none" {
	kernels 's/sys_close 7900/sys_close 7000 60/'
	counted 0 --format json
	json_holds '.changes[0] | .verdict == "inconclusive" and .time_ns.low < 0 and .time_ns.high > 0'
}

@test "work that moves to the background is still a loss" {
	kernels "\$a timer 0 0 0 background=10"
	cp new.calls old.calls
	sed -i 's/background=10/background=3000/' new.calls
	counted 1 --format json
	json_holds '.changes[0] | .basis == "all_work" and .rate_change == 0 and .causes[0].name == "timer"'
}

@test "a count gets more samples only while it is unsteady or the sides differ, and one odd sample is set aside" {
	kernels ''
	counted 0 --format json
	[ "$(grep -c ^sample results/x-b/*.run)" = 3 ]
	kernels 's,sys_close 7900,sys_close 7900/7400/7900/7900/7900/7900/7900/7900/7900/7900,'
	counted 0 --label odd --strict --format json
	json_holds '.changes[0] | .verdict == "same" and .change == 0'
	[ "$(grep -c ^sample results/odd-b/*.run)" = 5 ]
	counted 0 --label asked -i 2
	[ "$(grep -c ^sample results/asked-b/*.run)" = 2 ]
}

@test "counts from different set-ups get no verdict, and different cgroups a warning" {
	kernels ''
	fake -q --on 'kernel:old FAKE_CGROUPS=none' --count pipe -o usual.run >/dev/null
	fake -q --on kernel:old --count pipe --memory 512 -o small.run >/dev/null
	exits 0 fake compare usual.run small.run --format json
	json_holds '.verdict == "inconclusive" and (.warnings[0] | test("1024 MB.* 512 MB"))'
	fake -q --on 'kernel:old FAKE_CGROUPS=memory' --count pipe -o memory.run >/dev/null
	exits 0 fake compare usual.run memory.run --format json
	json_holds '.verdict == "same" and (.warning_ids | index("other_cgroups"))'
}

@test "a difference that one kernel shows by itself is no verdict" {
	kernels 's,sys_close 7900,sys_close 8400/8400/7900/8400/8400,'
	counted 0 -i 5 --format json
	json_holds '.changes[0] | .verdict == "inconclusive" and .change < -4 and .high >= 0'
	kernels 's,sys_close 7900,sys_close 8400/8400/9900/8400/8400,'
	counted 1 -i 5 --label outlier
}

@test "a cost that is paid in one sample of five is not the same" {
	kernels 's,sys_close 7900,sys_close 7900/7900/12900/7900/7900,'
	counted 0 -i 5 --format json
	json_holds '.changes[0] | .verdict == "inconclusive" and .low < -7'
}

@test "one large call that became many small ones is a cause of no more than the change" {
	kernels 's/sys_close 7900/sys_close 8900 0 0 calls=40/'
	counted 1 --format json
	json_holds '.changes[0].causes | length == 1 and .[0].name == "entry" and (.[0].difference | near(1000))'
}

@test "bisect lets the background keep its own margin" {
	kernels "\$a timer 0 0 0 background=10"
	cp new.calls old.calls
	sed -i 's/background=10/background=200/' new.calls
	exits 0 fake -q bisect kernel:old kernel:new pipe --count
}
