#!/bin/sh
# fidelity.sh TOOLS ROUNDS [UNIXBENCH]: does slicing change what is measured?
# Each round takes ./Run's rates and those of the unbroken programs, in an order that flips.
# Rounds are kept in TOOLS/fidelity.log, and a later call goes on from there.
set -eu
tools=$1 rounds=$2 unixbench=${3:-}
log=$tools/fidelity.log
round_log=$tools/round.log
tests='syscall copyout pipe context1 spawn execl'

# Each of these prints lines of: round, copies, test, source, rate.
sliced() {
	rm -f "$tools/round.run"
	./Run -q -c "$copies" -i 2 -o "$tools/round.run" >/dev/null
	awk -f src/record/record.awk -f bench/rates.awk "$tools/round.run" |
		while read -r test rate; do echo "$round $copies $test sliced $rate"; done
}

# All copies' loops over the time from the first start to the last exit.
unbroken() {
	source=$1 folder=$2 test=$3 seconds=$4
	took=$(env -i PATH=/usr/bin:/bin UB_BINDIR="$folder" \
		"$tools/stopwatch" "$copies" "$folder/$test" "$seconds" 2>"$tools/counts")
	# Both processes of UnixBench's context1 print the count.
	rate=$(head -n "$copies" "$tools/counts" |
		SECONDS_TAKEN=${took% *} awk -F '|' '{ n += $2 } END { print n / ENVIRON["SECONDS_TAKEN"] }')
	echo "$round $copies $test $source $rate"
}

own() {
	for name in $tests; do unbroken own pgms "$name" 1; done
}

peer() {
	if [ -z "$unixbench" ] || [ "$copies" != 1 ]; then return; fi
	for name in syscall pipe context1 spawn; do unbroken unixbench "$unixbench/pgms" "$name" 1; done
	# It stops on a whole second of the wall clock, so 2 means between one and two.
	unbroken unixbench "$unixbench/pgms" execl 2
}

touch "$log"
cpus=$(nproc)
round=$(awk '{ last = $1 } END { print last + 1 }' "$log")
while [ "$round" -le "$rounds" ]; do
	echo "round $round of $rounds" >&2
	for copies in $(printf '%s\n' 1 "$cpus" $((4 * cpus)) | uniq); do
		if [ $((round % 2)) = 0 ]; then own; else peer; fi
		sliced
		if [ $((round % 2)) = 0 ]; then peer; else own; fi
	done >"$round_log"
	cat "$round_log" >>"$log"
	round=$((round + 1))
done
awk -f bench/ratios.awk "$log"
