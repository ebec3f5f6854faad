#!/bin/sh
# cost.sh TOOLS: the time and memory of a run and of a report, and the harness's overhead.
set -eu
tools=$1

# Prints seconds and kB.
timed() {
	"$tools/stopwatch" 1 "$@" 2>/dev/null
}

measure() {
	file=$tools/$1.run
	shift
	rm -f "$file"
	cost=$(timed ./Run -q -o "$file" "$@")
	COST=$cost WHAT="./Run $*" awk '
		$1 == "slice" { timed += substr($NF, 4) / 1e9 }
		END {
			split(ENVIRON["COST"], cost, " ")
			printf "%-26s %6.1f s, %.0f%% in timed slices, largest process %d kB\n",
				ENVIRON["WHAT"], cost[1], 100 * timed / cost[1], cost[2]
		}' "$file"
}

report() {
	for _ in 1 2 3 4 5 6 7 8 9; do timed ./Run report "$tools/$1.run"; done | sort -n |
		LINES_READ=$(wc -l <"$tools/$1.run") awk 'NR == 5 {
			printf "report on %6d lines      %6.3f s (median of 9), largest process %d kB\n",
				ENVIRON["LINES_READ"], $1, $2
		}'
}

# Copies of one run, with seeds that make them count as different runs.
many() {
	for side in 1 2; do
		mkdir -p "$tools/side-$side"
		for number in $(seq 100); do
			sed "2s/seed=[0-9]*/seed=$side$number/" "$tools/usual.run" >"$tools/side-$side/$number.run"
		done
	done
	timed ./Run compare "$tools/side-1" "$tools/side-2" |
		awk '{ printf "compare of 100 runs with 100 %5.2f s, largest process %d kB\n", $1, $2 }'
}

one_cpu_rate() {
	rm -f "$tools/crowd.run"
	taskset -c 0 ./Run -q -o "$tools/crowd.run" syscall -i 1 -t 1 -c "$1" >/dev/null
	awk -f src/model/record/record.awk -f bench/rates.awk "$tools/crowd.run" | cut -d ' ' -f 2
}

# Many copies on one CPU must total what one copy does.
crowd() {
	for round in 1 2 3 4 5 6 7 8 9 10; do
		eight=$(one_cpu_rate 8)
		alone=$(one_cpu_rate 1)
		echo "$round one-copy 8 syscall $alone $eight"
		echo "$round one-copy 100 syscall $alone $(one_cpu_rate 100)"
	done | awk -f bench/ratios.awk
}

"$tools/overhead"
measure usual -c 1
measure each-cpu -c 1x
measure crowded -c 4x
# As many samples and slices as a run ten times as long, in a tenth of its time.
measure long -c 1 -i 100 -t 0.05 --slice 1.4
report usual
report long
many
if command -v taskset >/dev/null; then crowd; fi
