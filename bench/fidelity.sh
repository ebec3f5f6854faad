#!/bin/sh
# fidelity.sh TOOLS ROUNDS [UNIXBENCH [COPIES]]: does slicing change what is measured?
# A short ./Run of all six tests stands next to three unbroken programs, first one way round and
# then the other. Noise comes in regimes, so many short neighbours beat a few long ones.
# Rounds are kept in TOOLS/fidelity.log, and a later call goes on from there.
set -eu
tools=$1 rounds=$2 unixbench=${3:-}
log=$tools/fidelity.log

sliced() {
	# The shortest samples that hold slices of the default lengths.
	case $copies in
	1) seconds=0.25 ;;
	"$cpus") seconds=0.125 ;;
	*) seconds=0.25 ;;
	esac
	rm -f "$tools/round.run"
	./Run -q -c "$copies" -i 1 -t "$seconds" -o "$tools/round.run" >/dev/null
	awk -f src/model/record/record.awk -f bench/rates.awk "$tools/round.run" >"$tools/sliced"
}

# All copies' loops over the time from the first start to the last exit.
unbroken_rate() {
	case $source:$1 in
	own:*) folder=pgms seconds=0.5 ;;
	# It stops on a whole second of the wall clock, so 2 means between one and two.
	unixbench:execl) folder=$unixbench/pgms seconds=2 ;;
	*) folder=$unixbench/pgms seconds=1 ;;
	esac
	took=$(env -i PATH=/usr/bin:/bin UB_BINDIR="$folder" \
		"$tools/stopwatch" "$copies" "$folder/$1" "$seconds" 2>"$tools/counts")
	# Both processes of UnixBench's context1 print the count.
	head -n "$copies" "$tools/counts" |
		TOOK=${took% *} awk -F '|' '{ loops += $2 } END { print loops / ENVIRON["TOOK"] }'
}

# Prints lines of: round, source, copies, test, that source's rate, the sliced rate.
neighbours() {
	source=$1
	shift
	if [ $((round % 2)) = 0 ]; then sliced; fi
	for test in "$@"; do echo "$test $(unbroken_rate "$test")"; done >"$tools/unbroken"
	if [ $((round % 2)) = 1 ]; then sliced; fi
	HEAD="$round $source $copies" awk 'NR == FNR { sliced[$1] = $2; next }
		{ print ENVIRON["HEAD"], $0, sliced[$1] }' "$tools/sliced" "$tools/unbroken"
}

touch "$log"
cpus=$(nproc)
round=$(awk '{ last = $1 } END { print last + 1 }' "$log")
while [ "$round" -le "$rounds" ]; do
	echo "round $round of $rounds" >&2
	for copies in ${4:-$(printf '%s\n' 1 "$cpus" $((4 * cpus)) | uniq)}; do
		neighbours own syscall context1 spawn
		neighbours own copyout pipe execl
		if [ -n "$unixbench" ] && [ "$copies" = 1 ]; then
			neighbours unixbench syscall context1 spawn
			neighbours unixbench pipe execl
		fi
	done >"$tools/round.log"
	cat "$tools/round.log" >>"$log"
	round=$((round + 1))
done
awk -f bench/ratios.awk "$log"
