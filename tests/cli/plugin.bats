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
		${K}0900 T _etext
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

# [VERSION [UNIT [ARCHITECTURE]]]: the plugin's records for standard input.
emulate() {
	: >kallsyms
	touch map
	# The plugin keeps its blocks for as long as QEMU runs.
	ASAN_OPTIONS=detect_leaks=0 "$BUILD/fake-emulator" "${1:-1}" "${3:-x86_64}" "unit=${2:-instructions}" \
		records=5 kallsyms=6 map=7 5>records 6<>kallsyms 7<map
}

# [VERSION]: counts the blocks on standard input, and prints each path with its figures.
count() {
	{ boot && mark 2 && cat && mark 3 && echo 'say 1' && mark 4; } | emulate "$@"
	awk '{ gsub(/[a-z]*=/, "") }
		$1 == "call" { path[++n] = ($2 > 0 ? path[$2] ";" : "") $7; if ($7 != "[user]") print path[n], $3, $5, $6 }' records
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
		[ "$output" = 'entry 3 0 0
entry;work 6 2 0
entry;work;helper 1 0 0
entry;work;helper;__x86_return_thunk 1 0 0
entry;helper 3 0 0' ] || fail "version $version"
	done
	troubled 'the plugin refused' emulate 8 </dev/null
}

@test "a fault ends a block's count, and an interrupt is not its victim's callee" {
	succeeds count <<-EOF
		0 ${K}0000 $NOP !$NOP $NOP
		0 ${K}0110 $NOP
		0 ${K}0400 $NOP $IRET
		0 ${K}0200 $NOP
	EOF
	[ "$output" = $'entry 1 0 0\nentry;work 1 0 0\nasm_sysvec_timer 2 0 0\nentry;work;helper 1 0 0' ]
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
	has_line '^work 2 '
	has_line '^work;helper 1 '
	has_line '^other 1 '
}

@test "a bulk copy is one instruction and its bytes, however it is done" {
	succeeds count <<-EOF
		0 ${K}0110 $NOP f348ab,w8@a000
		0 ${K}0111 f348ab,w8@a008
		0 ${K}0111 f348ab,w8@a010
		0 ${K}0600 $NOP 488907,w8@a000 488907,w8@a008
		0 ${K}0610 488b07,r8@a000 488907,w8@a010 c3
	EOF
	[ "$output" = $'work 2 0 24\nwork;memset_orig 1 0 24' ]
}

@test "a loop that clears is known by its shape, whatever its function is called" {
	# Four stores, the step of the pointer, dec and a jump back; then the same with a call in it.
	stores='488907,w8@a000 48894708,w8@a008 48894710,w8@a010 48894718,w8@a018 488d7f20'
	succeeds count <<-EOF
		0 ${K}0110 $NOP $stores ffc9 75e9
		0 ${K}0111 $stores ffc9 75e9
		0 ${K}0800 $stores ffd0 75e9
	EOF
	[ "$output" = $'work 1 0 64\nwork;other 7 0 0' ] || fail 'other counts'
}

@test "arm64 has its own marks, atomics and clears" {
	{
		symbols | sed 's/^/say /'
		printf '0 1000 %s\n' 1f6a89d2 3f6a89d2 5f6a89d2
		# ldxr, stxr, cas, ldadd, a plain store, stlr and dc zva.
		echo "0 ${K}0110 207c5fc8 207c02c8 417ca0c8 410020f8 200000f9 20fc9fc8 20740bd5"
		# Four stp of zeros, subs and b.ne back to the first.
		echo "0 ${K}0800 1f2003d5 $(printf '1f7c00a9,w8@a000 %.0s' 1 2 3 4) 420001f1 61ffff54"
		printf '0 1000 %s\n' 7f6a89d2 9f6a89d2
	} | emulate 1 instructions aarch64
	grep -q 'count=1 calls=1 atomics=0 bytes=32 name=other' records
	grep -q 'count=7 calls=1 atomics=3 bytes=64 name=work' records
}

@test "names come from a map where the guest has none, unless it is of another build" {
	export NO_KALLSYMS=1
	succeeds count <<<"0 ${K}0110 $NOP"
	[[ $output == "0x${K}0110 1 0 0" && $(head -n 1 records) == 'ready symbols=none' ]]
	symbols | sed 's/$/\r/' >map
	succeeds count <<<"0 ${K}0110 $NOP"
	[[ $output == 'work 1 0 0' && $(head -n 1 records) == 'ready symbols=map' ]]
	symbols | sed "s/${K}0200/${K}01f0/" >map
	succeeds count <<<"0 ${K}0110 $NOP"
	[[ $output == "0x${K}0110 1 0 0" && $(head -n 1 records) == 'ready symbols=stale' ]]
}

# ACCESS ACCESS: each CPU makes its own in each of ten loops, one CPU after the other.
share() {
	{
		boot
		for cpu in 0 1; do
			mark 2 "$cpu"
			for _ in $(seq 10); do echo "$cpu $1"; done
			mark 3 "$cpu"
			shift
		done
		echo 'say 20' && mark 4
	} | emulate 1 transfers
	grep -v '^call\|^ready' records
}

@test "a line moves only if one CPU writes what the other uses, and the bytes tell how" {
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0110 8907,w4@${D}1004"
	[ "$output" = $'line transfers=20 true=0 variables=hits writers=work\nwindow count=20' ]
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0800 8b07,r8@${D}1000"
	[ "$output" = $'line transfers=10 true=10 variables=hits writers=work readers=other\nwindow count=10' ]
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0800 8b07,r8@${D}1010"
	has_line '^line transfers=10 true=0 variables=hits,limit '
	succeeds share "${K}0110 8b07,r4@${D}1000" "${K}0110 8b07,r4@${D}1000"
	[ "$output" = 'window count=0' ]
	succeeds share "${K}0110 8907,w4@${D}1000" "${K}0110 8907,w4@${D}1040"
	[ "$output" = 'window count=0' ]
}
