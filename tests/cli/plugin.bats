#!/usr/bin/env bats
# The plugin itself, in a stand-in for QEMU that runs blocks which the test lists.
load common

# bats file_tags=unhurried,any-awk,any-platform

K=ffffffff8100
D=ffffffff8200
NOP=90 LOCK_INC=f0ff00 IRET=48cf

symbols() {
	cat <<-EOF
		0000000000001000 A per_cpu_thing
		${K}0000 T _stext
		${K}0000 T entry
		${K}0100 T __pfx_work
		${K}0110 T work
		${K}0200 t helper.isra.0
		${K}0300 T __x86_return_thunk
		${K}0400 T asm_sysvec_timer
		${K}0500 T __switch_to_asm
		${K}0600 T memset_orig
		${K}0700 t work.cold
		${K}0800 T other
		${K}0900 T try_to_wake_up
		${K}0a00 T native_smp_send_reschedule
		${K}0b00 T asm_sysvec_reschedule_ipi
		${K}0c00 T rcu_core
		${K}0d00 T down_write
		${K}0e00 T asm_exc_page_fault
		${K}0f00 T migrate_task_rq_fair
		${K}1000 T __x86_indirect_thunk_rax
		${K}1080 T io_schedule
		${K}1100 T _etext
		${D}0000 D init_task
		${D}1000 d hits
		${D}1010 d limit
		${D}1040 B _end
	EOF
}

# KIND [CPU]
mark() {
	echo "${2:-0} 1000 0f1f800${1}00584b"
}

# The guest's kallsyms, and what it runs while the names are tried.
boot() {
	if [ -z "${NO_KALLSYMS:-}" ]; then symbols | sed 's/^/say /'; fi
	mark 0
	printf '0 %s 90\n' "${K}0000" "${K}0110" "${K}0200" "${K}0800"
	mark 1
}

# [VERSION [CPUS [ARCHITECTURE]]]: the plugin's records for standard input.
emulate() {
	: >kallsyms
	touch map
	# The plugin keeps its blocks for as long as QEMU runs.
	ASAN_OPTIONS=detect_leaks=0 "$BUILD/fake-emulator" "${1:-1}" "${3:-x86_64}" "${2:-1}" \
		"sites=${SITES:-0}" records=5 kallsyms=6 map=7 5>records 6<>kallsyms 7<map
}

# UNIT
begin_slice() {
	boot && mark 9 && echo "${SET_UP:-0 1000 $NOP}" && echo "word $1" && mark 5 && mark 6
}

# [VERSION [CPUS]]: counts the blocks on standard input, and prints each path with its count and events.
count() {
	{ begin_slice "${UNIT:-instructions}" && mark 2 && cat && mark 3 && echo "${LATER:-say 1 1}" && mark 4; } | emulate "$@"
	awk '$1 == "call" {
		sub(/parent=/, ""); sub(/count=/, ""); sub(/ calls=[0-9]*/, ""); sub(/name=/, "")
		path[++n] = ($2 > 0 ? path[$2] ";" : "") $NF
		if (path[n] ~ /^\[[a-z]*\]$/) next
		printf "%s", path[n]
		for (i = 3; i < NF; i++) printf " %s", $i
		print ""
	}' records
}

# Those in the records, by their last four digits.
sites() {
	sed -n 's/^site at=//p' records | while read -r address rest; do
		printf '%x %s\n' "$address" "$rest"
	done | cut -c 13- | LC_ALL=C sort
}

@test "instructions go to their function under its caller, in every version of the API" {
	for version in 1 2 3 6 7; do
		succeeds count "$version" <<-EOF
			0 ${K}0000 $NOP $NOP
			0 ${K}0110 $NOP $LOCK_INC 8707 87c0
			0 ${K}0200 $NOP
			0 ${K}0300 c3
			0 ${K}0120 $NOP
			0 ${K}0700 $NOP
			0 ${K}0010 $NOP
			0 ${K}0200 $NOP $NOP $NOP
		EOF
		[ "$output" = 'entry 3
entry;work 6 atomics=2
entry;work;helper 1
entry;work;helper;__x86_return_thunk 1
entry;helper 3' ] || fail "version $version"
	done
	troubled 'the plugin refused' emulate 8 </dev/null
}

@test "each slice names the functions that ran for its test, in a loop or not, but for those of the boot" {
	{
		begin_slice instructions && echo "0 ${K}0600 $NOP" && mark 2 && echo "0 ${K}0800 $NOP" && mark 3 && echo 'say 1 1' && mark 4
		printf '0 %s 90\n' "${K}0600" "${K}0d00" "${K}0600"
		echo 'word instructions' && mark 5 && mark 6 && mark 2 && mark 3 && echo 'say 1 1' && mark 4
	} | SITES=1 emulate
	[ "$(grep -Eo '^(entered .*|window)' records | xargs)" = 'entered name=memset_orig window entered name=memset_orig entered name=down_write window' ]
}

@test "the longest stretch with interrupts off is booked to the function that began it" {
	count >/dev/null <<-EOF
		0 ${K}0000 $NOP fa
		0 ${K}0010 $NOP fb
		0 ${K}0110 $NOP fa
		0 ${K}0200 $NOP $NOP fa
		0 ${K}0120 $NOP fb
		0 ${K}0020 $NOP $NOP $NOP $NOP $NOP $NOP fb
	EOF
	grep -q '^window .* irqs_off=5 irqs_off_in=work' records
}

@test "a wait for a disk is background" {
	succeeds count <<-EOF
		0 ${K}0000 $NOP
		0 ${K}1080 $NOP $NOP
		0 ${K}0010 $NOP
	EOF
	[ "$output" = 'entry 2
entry;io_schedule 0 background=2' ]
}

@test "what sets the first test up is that test's, and no part of the boot" {
	SITES=1 SET_UP="0 ${K}0d00 $NOP" count <<<"0 ${K}0000 $NOP" >/dev/null
	grep -qx 'booted name=other' records
	[ "$(grep 'name=down_write$' records)" = 'entered name=down_write' ]
}

@test "each address has its own count and that of its calls, and a lock has the address that took it" {
	SITES=1 count >/dev/null <<-EOF
		0 ${K}0000 $NOP $LOCK_INC
		0 ${K}0110 $NOP $NOP
		0 ${K}0200 $NOP
		0 ${K}0120 $NOP
		0 ${K}0010 $NOP
		0 ${K}0110 $NOP $NOP
	EOF
	grep -qx 'booted name=other' records
	succeeds sites
	[ "$output" = '0000 steps=1 count=1
0001 below=4
0010 below=2
0010 count=1
0110 steps=1 count=1
0110 steps=1 count=1
0111 below=1
0120 count=1
0200 count=1' ]
	for cpu in 0 1 0 1 0 1 0 1; do
		echo "$cpu 1000 $NOP"
		echo "$cpu ${K}0000 $NOP $NOP"
		echo "$cpu ${K}0d00 $LOCK_INC,w8@${D}1000"
		echo "$cpu ${K}0010 $NOP $LOCK_INC,w8@${D}1000"
	done | SITES=1 UNIT=transfers count 1 2 >/dev/null
	[ "$(printf %x "$(sed -n 's/^lock .* at=//p' records)")" = "${K}0001" ]
}

@test "a fault ends a block's count, and a timer's interrupt is background and not its victim's callee" {
	succeeds count <<-EOF
		0 ${K}0000 $NOP !$NOP $NOP
		0 ${K}0110 $NOP
		0 ${K}0400 $NOP $IRET
		0 ${K}0200 $NOP
	EOF
	[ "$output" = $'entry 1\nentry;work 1\nasm_sysvec_timer 0 background=2\nentry;work;helper 1' ]
}

@test "a task wakes under the callers that it fell asleep under" {
	succeeds count <<-EOF
		0 ${K}0110 $NOP
		0 ${K}0500 55,w8@a000 5d,r8@b000
		0 1000 $NOP
		0 ${K}0800 $NOP
		0 ${K}0500 55,w8@b000 5d,r8@a000
		0 ${K}0120 $NOP
		0 ${K}0200 $NOP
	EOF
	has_line '^work 2$'
	has_line '^work;helper 1$'
	has_line '^other 1$'
}

@test "a bulk copy is one instruction and its bytes, however it is done" {
	succeeds count <<-EOF
		0 ${K}0110 $NOP f348ab,w8@a000
		0 ${K}0111 f348ab,w8@a008
		0 ${K}0111 f348ab,w8@a010
		0 ${K}0600 $NOP 488907,w8@a000 488907,w8@a008
		0 ${K}0610 488b07,r8@a000 488907,w8@a010 c3
	EOF
	[ "$output" = $'work 2 bytes=24\nwork;memset_orig 1 bytes=24' ]
}

@test "a loop that clears is known by its shape, whatever its function is called" {
	# Four stores, the step of the pointer, dec and a jump back; then the same with a call in it.
	stores='488907,w8@a000 48894708,w8@a008 48894710,w8@a010 48894718,w8@a018 488d7f20'
	succeeds count <<-EOF
		0 ${K}0110 $NOP $stores ffc9 75e9
		0 ${K}0111 $stores ffc9 75e9
		0 ${K}0800 $stores ffd0 75e9
	EOF
	[ "$output" = $'work 1 bytes=64\nwork;other 7 indirect_calls=1' ] || fail 'other counts'
}

@test "arm64 has its own marks, events and clears" {
	{
		symbols | sed 's/^/say /'
		printf '0 1000 %s\n' 1f6a89d2 3f6a89d2 5f6a89d2
		# ldxr, stxr, cas, ldadd, a plain store, stlr and dc zva.
		echo "0 ${K}0110 207c5fc8 207c02c8 417ca0c8 410020f8 200000f9 20fc9fc8 20740bd5"
		# Four stp of zeros, subs and b.ne back to the first.
		echo "0 ${K}0800 1f2003d5 $(printf '1f7c00a9,w8@a000 %.0s' 1 2 3 4) 420001f1 61ffff54"
		# svc, tlbi vale1is, dsb, dmb, isb, msr to ttbr0_el1, to tpidr_el0 and to daif, blr, ldtr, and ret.
		echo "0 ${K}0200 010000d4 a08308d5 9f3b03d5 bf3b03d5 df3f03d5 002018d5 40d01bd5 20421bd5 00003fd6 200840f8 c0035fd6"
		printf '0 1000 %s\n' 7f6a89d2 9f6a89d2
	} | emulate 1 1 aarch64
	grep -q 'count=1 calls=1 bytes=32 name=other' records
	grep -q 'count=7 calls=1 atomics=3 bytes=64 name=work' records
	grep -q ' calls=1 syscalls=1 tlb_flushes=1 barriers=3 msr_writes=1 cr3_writes=1 indirect_calls=1 user_accesses=1 name=helper' records
}

@test "x86's dear instructions are events, and their neighbours in the encoding are not" {
	# syscall, stac, invlpg, invpcid, mov to cr3, wrmsr, lfence, mfence, smp_mb, call *%rax and jmp *(%rax);
	# then clac, swapgs, mov from cr3, rdmsr, xsave and inc.
	succeeds count <<-EOF
		0 ${K}0110 0f05 0f01cb 0f0138 660f388208 0f22df 0f30 0faee8 0faef0 f0834424fc00 ffd0 ff20
		0 ${K}0800 0f01ca 0f01f8 0f20d8 0f32 0fae27 ffc0
		0 ${K}1000 ffe0
		0 ${K}0e00 $NOP
	EOF
	has_line '^work 11 syscalls=1 tlb_flushes=2 barriers=3 msr_writes=1 cr3_writes=1 indirect_calls=2 user_accesses=1$'
	has_line '^work;other 6$'
	has_line ';__x86_indirect_thunk_rax 1 indirect_calls=1$'
	has_line ';asm_exc_page_fault 1 faults=1$'
}

@test "an IPI is its sender's work, and a wake-up that sends one is a crossing" {
	blocks="0 ${K}0900 $NOP
		0 ${K}0f00 $NOP
		0 ${K}0910 $NOP
		0 ${K}0a00 $NOP
		1 ${K}0b00 $NOP $IRET
		1 ${K}0810 $NOP f4
		0 ${K}0920 $NOP $NOP $NOP"
	succeeds count 1 2 <<<"${blocks//$'\t'/}"
	has_line '^try_to_wake_up 5 wakeups=1$'
	has_line '^try_to_wake_up;native_smp_send_reschedule;asm_sysvec_reschedule_ipi 2 ipis=1$'
	has_line '^\[background\];other 0 background=2$'
	UNIT=crossings succeeds count 1 2 <<<"${blocks//$'\t'/}"
	grep -q '^window count=2 .* remote_wakeups=1 migrations=1 .* idle_ns=[1-9]' records
}

@test "with several CPUs, an instruction that is put off to the next block counts once" {
	succeeds count 1 2 <<-EOF
		0 ${K}0110 $NOP $NOP !48
		0 ${K}0112 4889c7 $NOP
	EOF
	[ "$output" = 'work 4' ]
}

@test "an RCU callback counts for the loops, also after them, by their share of all loops" {
	LATER="0 ${K}0400 $NOP
0 ${K}0c00 $NOP ffd0
0 ${K}0800 $NOP $NOP $NOP $NOP
0 ${K}0c10 $NOP
0 ${K}0200 $NOP
say 3 4" succeeds count </dev/null
	has_line '^asm_sysvec_timer;rcu_core;other 3$'
	lacks 'helper|background='
}

@test "names come from a map where the guest has none, unless it is of another build" {
	export NO_KALLSYMS=1
	succeeds count <<<"0 ${K}0110 $NOP"
	[[ $output == "0x${K}0110 1" && $(head -n 1 records) == 'ready symbols=none' ]]
	symbols | sed 's/$/\r/' >map
	succeeds count <<<"0 ${K}0110 $NOP"
	[[ $output == 'work 1' && $(head -n 1 records) == 'ready symbols=map' ]]
	symbols | sed "s/${K}0200/${K}01f0/" >map
	succeeds count <<<"0 ${K}0110 $NOP"
	[[ $output == "0x${K}0110 1" && $(head -n 1 records) == 'ready symbols=stale' ]]
}

# BLOCKS...: each CPU runs its own, between bars, in a loop of lead-in and then in ten counted ones.
share() {
	local blocks=("$@") cpu
	{
		begin_slice transfers
		for loop in $(seq 0 10); do
			for cpu in "${!blocks[@]}"; do
				if [ "$loop" = 1 ]; then mark 2 "$cpu"; else echo "$cpu 2000 $NOP"; fi
				tr '|' '\n' <<<"${blocks[cpu]}" | sed "s/^/$cpu /"
				if [ "$loop" = 10 ]; then mark 3 "$cpu"; fi
			done
		done
		echo 'say 10 11' && mark 4
	} | emulate 1 $#
	sed -n '/^l/p; s/^\(window count=[0-9]*\).*\( hottest_line=[0-9]* line_2=[0-9]*\).*/\1\2/p' records
}

@test "a line moves only if one CPU writes what another uses, and the bytes tell how" {
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0110 8907,w4@${D}1004"
	[ "$output" = $'line transfers=20 true=0 variables=hits writers=work\nwindow count=20 hottest_line=20 line_2=0' ]
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0800 8b07,r8@${D}1000"
	has_line '^line transfers=10 true=10 variables=hits writers=work readers=other$'
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0800 8b07,r8@${D}1010"
	has_line '^line transfers=10 true=0 variables=hits,limit '
	succeeds share "${K}0110 8b07,r4@${D}1000" "${K}0110 8b07,r4@${D}1000"
	has_line '^window count=0 '
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0110 8907,w4@${D}1040"
	has_line '^window count=0 '
	# A user's address is other memory in each process.
	succeeds share "${K}0110 8907,w4@7000" "${K}0110 8907,w4@7000"
	has_line '^window count=0 '
}

@test "with many CPUs each fetches the line, and a read and write by one instruction count once" {
	add="${K}0110 f0ff00,r4@${D}1000,w4@${D}1000 f0ff00,w4@${D}2000 f0ff00,w4@${D}2000"
	succeeds share "$add" "$add" "$add" "${K}0800 8b07,r4@${D}1000"
	has_line '^window count=100 hottest_line=60 line_2=40$'
}

@test "a lock is held from its atomic store to the next, inlined or not, and is its caller's" {
	spin="${K}0110 f00fb117,w4@${D}1000|${K}0200 $NOP $NOP $NOP|${K}0120 c60700,w1@${D}1000"
	succeeds share "$spin" "$spin"
	has_line '^lock transfers=40 takes=20 held=80 variables=hits takers=work$'
	semaphore="${K}0800 $NOP|${K}0d00 f00fb117,w8@${D}1010|${K}0810 $NOP|${K}0820 f00fc107,w8@${D}1010"
	succeeds share "$semaphore" "$semaphore"
	has_line '^lock transfers=40 takes=20 held=40 variables=limit takers=other$'
	counter="${K}0110 f0ff00,w4@${D}1000|${K}0120 f0ff08,w4@${D}1000"
	succeeds share "$counter" "$counter"
	lacks '^lock'
	succeeds share "$spin" "${K}0800 8b07,r4@${D}1000"
	lacks '^lock'
}

@test "millions of lines that the CPUs clear in turn leave room for a hot one" {
	awk -v at="${K}0600" 'BEGIN {
		for (page = 0; page < 9500; page++) {
			stores = ""
			for (line = 0; line < 64; line++)
				stores = stores sprintf(",w8@ffff8880%08x", (page * 64 + line) * 64)
			for (cpu = 0; cpu < 8; cpu++)
				print cpu, at, "488907" stores
		}
	}' >clears
	{
		begin_slice transfers
		for cpu in $(seq 0 7); do mark 2 "$cpu"; done
		cat clears
		for cpu in 0 1 0 1 0 1 0 1; do echo "$cpu ${K}0110 8907,w4@${D}1000"; done
		for cpu in $(seq 0 7); do mark 3 "$cpu"; done
		echo 'say 1 1' && mark 4
	} | emulate 1 8
	grep -q '^line .* variables=hits writers=work' records
}
