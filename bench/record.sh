#!/bin/sh
# record.sh FOLDER STEPS [UNIXBENCH]: records identical sides, for verdicts.sh, spread.sh and score.sh.
# A step is a default run at one copy and two short ones, and every third has an ab too. The steps are made with the
# machine left alone, and again with a neighbour. Each call adds to FOLDER: call it at several hours.
set -eu
folder=$1 steps=$2 unixbench=${3:-}

# Busy for 1 to 40 s, then gone for as long: from part of a sample to a whole run.
come_and_go() {
	trap 'kill "$child" 2>/dev/null; exit' TERM
	# shellcheck disable=SC2013 # a pipeline would put the loop out of the trap's reach
	for seconds in $(SEED=$1 awk 'BEGIN {
		srand(ENVIRON["SEED"])
		for (i = 0; i < 4000; i++) print 1 + int(40 * rand() * rand() + 0.5)
	}'); do
		if [ "${busy:=0}" = 0 ]; then "$UB_BINDIR/pipe" "$seconds" 2>/dev/null & else sleep "$seconds" & fi
		child=$!
		wait "$child"
		busy=$((1 - busy))
	done
}

# FILE: a run beside two busy processes for each CPU, which outlast it.
crowded_run() {
	busy_ids=
	for _ in $(seq $((2 * $(getconf _NPROCESSORS_ONLN)))); do
		"$UB_BINDIR/pipe" 120 2>/dev/null &
		busy_ids="$busy_ids $!"
	done
	./Run -q -c 1 -o "$1" >/dev/null
	# shellcheck disable=SC2086 # split on purpose
	kill $busy_ids
	wait
}

alternate() {
	./Run ab local local -q "$@" >/dev/null || [ $? = 1 ]
}

# Every recording in the folder is of one build.
mkdir -p "$folder"
[ -d "$folder/pgms" ] || cp -R pgms "$folder"
export UB_BINDIR="$folder/pgms"

neighbour=
trap '[ -z "$neighbour" ] || kill "$neighbour"' EXIT
trap 'exit 2' INT TERM
for kind in alone neighbour; do
	mkdir -p "$folder/$kind"
	if [ "$kind" = neighbour ]; then
		come_and_go $$ &
		neighbour=$!
	fi
	step=0
	while [ -f "$folder/$kind/$((step + 1)).run" ]; do step=$((step + 1)); done
	for step in $(seq $((step + 1)) $((step + steps))); do
		stem=$folder/$kind/$step
		echo "$kind: step $step" >&2
		./Run -q -c 1 -o "$stem.run" >/dev/null
		if [ -n "$unixbench" ]; then bench/unixbench_rates.sh "$unixbench" >"$stem.unixbench"; fi
		./Run -q -c 1 -t 0.1 -o "$stem-short.run" >/dev/null
		./Run -q -c 1 -t 0.1 -i 5 -o "$stem-shortest.run" >/dev/null
		if [ $((step % 3)) = 0 ]; then alternate -c 1 --max-time 60 -o "$stem-one.run"; fi
		if [ $((step % 3)) = 0 ] && [ "$kind" = alone ]; then
			alternate -o "$stem-default.run"
			crowded_run "$stem-crowded.run"
		fi
	done
done
