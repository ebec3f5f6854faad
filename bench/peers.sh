#!/bin/sh
# peers.sh TOOLS ROUNDS [LMBENCH [UNIXBENCH [WILL_IT_SCALE]]]: our figures against perf bench and
# those three. Each test stands next to its peer, first one way round and then the other.
# Rounds are kept in TOOLS/peers.log, and a later call goes on from there.
set -eu
tools=$(cd "$1" && pwd) rounds=$2 lmbench=${3:-} unixbench=${4:-} will_it_scale=${5:-}
copies=1 options=
log=$tools/peers.log
scratch=$(mktemp -d)
# lmbench's repetitions are as long as our samples, and it skips calibrating its clock.
export ENOUGH=100000 TIMING_O=0 LOOP_O=0 UB_TMPDIR="$scratch"

our_figure() {
	rm -f "$scratch/round.run"
	# shellcheck disable=SC2086 # pin and options are several words, or none
	$pin ./Run -q -c $copies -i 3 -t 0.1 $options "$test" -o "$scratch/round.run" --format json |
		jq --arg test "$test" '.results[] | select(.test == $test) | .rate // empty'
}

# TEST WHERE FIELD TIMES COMMAND...: prints round, source, copies, test, their figure and ours.
beside() {
	test=$1 where=$2 field=$3 times=$4
	shift 4
	if [ $((round % 2)) = 0 ]; then ours=$(our_figure); fi
	# shellcheck disable=SC2086
	theirs=$($pin "$@" 2>&1 | WHERE=$where FIELD=$field TIMES=$times awk -f bench/figures.awk)
	if [ $((round % 2)) = 1 ]; then ours=$(our_figure); fi
	if [ -n "$theirs" ] && [ -n "$ours" ]; then echo "$round $source${pin:+-pinned} $copies $test $theirs $ours"; fi
}

# TEST PROGRAM ARGUMENTS...: lmbench prints "name: 1.2 microseconds", or a size and a figure.
latency() {
	name=$1 program=$2
	shift 2
	beside "$name" microseconds 2 1 "$lmbench/$program" -N 3 "$@"
}

sized() {
	name=$1 program=$2
	shift 2
	beside "$name" '^[0-9.]+ [0-9.]+( MB/sec)?$' "$([ "$program" = bw_tcp ] && echo 2 || echo 1)" 1 "$lmbench/$program" -N 3 "$@"
}

# A server inherits the pinning, and ends when a client tells it to.
served() {
	server=$1
	shift
	# shellcheck disable=SC2086
	$pin "$lmbench/$server" -s >/dev/null 2>&1 &
	sleep 0.2
	"$@"
	"$lmbench/$server" -S 127.0.0.1 >/dev/null 2>&1 || true
	wait
}

rpc_pair() {
	latency rpc-udp lat_rpc -p udp 127.0.0.1
	latency rpc-tcp lat_rpc -p tcp 127.0.0.1
}

# Placement alone moves these severalfold, so they are measured pinned too.
two_processes() {
	latency proc-fork lat_proc fork
	latency proc-exec lat_proc exec
	latency proc-sh lat_proc shell
	sized ctx2 lat_ctx -s 0 2
	sized ctx8 lat_ctx -s 0 8
	latency pipe-latency lat_pipe
	beside pipe-bandwidth MB/sec 2 1 "$lmbench/bw_pipe" -N 3
	served lat_udp latency udp-latency lat_udp 127.0.0.1
	served lat_tcp latency tcp-latency lat_tcp 127.0.0.1
	served bw_tcp sized tcp-bandwidth bw_tcp 127.0.0.1
	if rpcinfo -p 127.0.0.1 >/dev/null 2>&1; then served lat_rpc rpc_pair; fi
}

against_lmbench() {
	source=lmbench pin=
	beside null-syscall microseconds 2 1 "$lmbench/lat_syscall" -N 3 write
	beside getppid microseconds 2 1000 "$lmbench/lat_syscall" -N 3 null
	sized mmap-latency lat_mmap 8m "$scratch/file"
	sized file-reread bw_file_rd 128m io_only "$scratch/file"
	sized mmap-reread bw_mmap_rd 128m mmap_only "$scratch/file"
	sized bcopy-libc bw_mem 64m bcopy
	sized bcopy-hand bw_mem 64m fcp
	sized mem-read bw_mem 128m frd
	sized mem-write bw_mem 128m fwr
	two_processes
	pin='taskset -c 0'
	two_processes
}

# lat_mem_rd has no way to time one size, so its curve stands before all three of ours.
against_slow_lmbench() {
	source=lmbench pin=
	beside mhz MHz 5 1 "$lmbench/mhz"
	"$lmbench/lat_mem_rd" -t -N 1 128 64 2>"$scratch/curve"
	beside mem-latency.4k '^0.00391 ' 1 1 cat "$scratch/curve"
	beside mem-latency.128k '^0.12500 ' 1 1 cat "$scratch/curve"
	beside mem-latency.128m '^128.00000 ' 1 1 cat "$scratch/curve"
}

against_perf() {
	source=perf pin=
	beside getppid usecs/op 2 1000 perf bench syscall basic -l 600000
	beside pipe-latency usecs/op 2 1 perf bench sched pipe -l 20000
	pin='taskset -c 0'
	beside context1-same ops/sec 2 1 perf bench sched pipe -l 40000
}

# SCALE PROGRAM ARGUMENTS...: its last COUNT over the time that it took, as UnixBench's Run has it.
counted() {
	scale=$1 program=$2
	shift 2
	began=$(date +%s.%N)
	count=$(cd "$unixbench/testdir" && env -i PATH=/usr/bin:/bin LANG=en_US.utf8 UB_BINDIR="$unixbench/pgms" \
		"$unixbench/pgms/$program" "$@" 2>&1 | awk -F '|' '$1 == "COUNT" { last = $2 } END { print last }')
	if [ "$scale" = rate ]; then echo "$count"; else echo "$count * $scale / ($(date +%s.%N) - $began)" | bc -l; fi
}

# fstime rests for several seconds around its two of work.
against_unixbench() {
	source=unixbench pin='' options='-t 0.5'
	for test in syscall pipe context1 spawn execl; do beside $test . 1 1 counted 1 $test 2; done
	for scripts in 1 8; do beside shell$scripts . 1 1 counted 60 looper 2 "$unixbench/pgms/multi.sh" $scripts; done
	beside fstime . 1 1 counted rate fstime -c -t 1 -d "$scratch" -b 1024 -m 2000
	beside fsbuffer . 1 1 counted rate fstime -c -t 1 -d "$scratch" -b 256 -m 500
	beside fsdisk . 1 1 counted rate fstime -c -t 1 -d "$scratch" -b 4096 -m 8000
	options="-i 1 --unixbench $unixbench"
	beside dhry2reg . 1 1 counted 1 dhry2reg 2
	if [ $((round % 3)) = 1 ]; then beside whetstone-double . 1 1 counted rate whetstone-double; fi
	options=
}

# The total of its first second. It cannot be asked for fewer than seven.
first_second() {
	timeout 1.1 stdbuf -oL "$will_it_scale/$1" -n -t "$copies" | sed -n 's/.*total://p' | head -n 1
}

# Ours, the peer, and how many of our loops one of its operations is.
PEERS='mmap-anon mmap1 1
mmap-file mmap2 1
fault-anon page_fault1 0.00390625
fault-cow page_fault2 0.00390625
fault-shared page_fault3 0.00390625
brk brk1 0.5
madvise tlb_flush2 1
shmem fallocate1 0.0078125
create-unlink unlink2 1
open-shared open3 1
append write1 0.00390625
lseek lseek1 1
file-lock lock1 0.5
poll poll2 1
eventfd eventfd1 1
futex-wake futex3 1
futex-wait futex4 1
futex-shared futex1 1
unix-stream unix1 1
yield sched_yield 1'

against_will_it_scale() {
	pin=
	for source in processes threads; do
		if [ $source = threads ]; then options=--threads; fi
		for copies in 1 2; do
			echo "$PEERS" | while read -r ours peer loops; do
				if [ "$ours $source" != 'brk threads' ]; then beside "$ours" . 1 "$loops" first_second "${peer}_$source"; fi
			done
		done
	done
	copies=1 options=
	# Two of its tests tidy up only when they end by themselves.
	find /tmp -maxdepth 1 -name 'willitscale.*' -user "$(id -u)" -newer "$scratch/file" -exec rm -r {} +
}

trap 'rm -rf "$scratch"' EXIT
# In writes of our own size, which decides how large the page cache's folios are.
dd if=/dev/zero of="$scratch/file" bs=65536 count=2048 2>/dev/null
# lat_proc runs this path.
if [ -n "$lmbench" ] && [ ! -e /tmp/hello ]; then
	cp "$lmbench/hello" /tmp/hello
	trap 'rm -rf "$scratch" /tmp/hello' EXIT
fi
touch "$log"
round=$(awk '{ last = $1 } END { print last + 1 }' "$log")
while [ "$round" -le "$rounds" ]; do
	echo "round $round of $rounds" >&2
	{
		if command -v perf >/dev/null; then against_perf; fi
		if [ -n "$lmbench" ]; then against_lmbench; fi
		# This takes minutes.
		if [ -n "$lmbench" ] && [ $((round % 7)) = 2 ]; then against_slow_lmbench; fi
		if [ -n "$unixbench" ]; then against_unixbench; fi
		if [ -n "$will_it_scale" ]; then against_will_it_scale; fi
	} >"$scratch/round.log"
	cat "$scratch/round.log" >>"$log"
	round=$((round + 1))
done
awk -f bench/ratios.awk "$log"
