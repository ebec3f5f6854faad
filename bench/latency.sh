#!/bin/sh
# latency.sh TOOLS ROUNDS REPEATS: timer-latency next to cyclictest, which needs root; then `ab` on a stall
# in one wake-up of 50, and on identical sides.
set -eu
tools=$1 rounds=$2 repeats=$3
export UB_RESULTDIR="$tools/latency"

# Both print p50 and p99 in nanoseconds, and run on one CPU under SCHED_FIFO.
ours() {
	./Run -q --on 'wrap:taskset -c 0 chrt -f 1' timer-latency -c 1 -i 1 -t 1.5 --slice 1500 --format json |
		jq -r '.results[0] | "\(.p50_ns) \(.p99_ns)"'
}

theirs() {
	taskset -c 0 cyclictest --default-system -p 1 -i 1000 -l 1500 -N -v |
		awk -F : 'NF == 3 && $3 + 0 > 0 { print $3 + 0 }' | sort -n |
		awk '{ times[NR] = $1 } END { print times[int(NR * 0.5)], times[int(NR * 0.99)] }'
}

for round in $(seq "$rounds"); do
	if [ $((round % 2)) = 0 ]; then own=$(ours) && peer=$(theirs); else peer=$(theirs) && own=$(ours); fi
	echo "$round cyclictest 1 p50 ${peer% *} ${own% *}"
	echo "$round cyclictest 1 p99 ${peer#* } ${own#* }"
done | awk -f bench/ratios.awk

# TITLE ARGUMENT...
verdicts() {
	title=$1
	shift
	for _ in $(seq "$repeats"); do
		./Run -q ab local local "$@" -c 1 --max-time 10 --format json |
			jq -r --arg title "$title" '.changes[] | "\($title): \(.test) \(.verdict), p50 \(.p50.verdict), p99 \(.p99.verdict)"'
	done | sort | uniq -c
}

verdicts stall wake-latency --pgms-b "$tools/late"
verdicts identical wake-latency wake-latency-busy
