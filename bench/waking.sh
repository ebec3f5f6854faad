#!/bin/sh
# waking.sh TOOLS ROUNDS [UNIXBENCH]: do tests that wake another CPU lose by being cut into slices?
# Each stands between other tests, as in a real run, and next to its own program without a break.
# The source `short` has slices of 25 ms in place of the default ones.
set -eu
tools=$1 rounds=$2 unixbench=${3:-}
TESTS=${TESTS:-context1 context1-cross futex-pingpong pipe-latency ring8 udp-latency tcp-latency pipe-bandwidth tcp-bandwidth spawn execl}

# TEST [OPTION...]
sliced_rate() {
	rm -f "$tools/round.run"
	./Run -q -c 1 -i 1 -t 0.5 getppid "$@" -o "$tools/round.run" >/dev/null
	awk -f src/model/record/record.awk -f bench/rates.awk "$tools/round.run" | sed -n "s/^$1 //p"
}

# PROGRAM: its loops in one second. Both processes of UnixBench's context1 print them.
unbroken_rate() {
	"$1" 1 2>&1 | head -n 1 | cut -d '|' -f 2
}

measure() {
	case $1 in
	default) default=$(sliced_rate "$test") ;;
	short) short=$(sliced_rate "$test" --slice 25) ;;
	own) own=$(unbroken_rate "pgms/$test") ;;
	peer) if [ -n "$unixbench" ] && [ "$test" = context1 ]; then peer=$(unbroken_rate "$unixbench/pgms/$test"); fi ;;
	esac
}

for round in $(seq "$rounds"); do
	order='peer default own short'
	if [ $((round % 2)) = 0 ]; then order='short own default peer'; fi
	for test in $TESTS; do
		peer=
		for source in $order; do measure "$source"; done
		echo "$round own 1 $test $own $default"
		echo "$round short 1 $test $own $short"
		if [ -n "$peer" ]; then echo "$round unixbench 1 $test $peer $default"; fi
	done
done >"$tools/waking.log"
awk -f bench/ratios.awk "$tools/waking.log"
