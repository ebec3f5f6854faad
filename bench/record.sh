#!/bin/sh
# record.sh FOLDER PAIRS MAX_TIME: records identical sides at one copy, for verdicts.sh.
# Each step is a default run and an ab, with the machine left alone and then with a neighbour.
# It takes hours. What is in FOLDER stays, and a later call goes on from there.
set -eu
folder=$1 pairs=$2 max_time=$3

# Busy for 1 to 40 s, then gone for as long: from part of a sample to a whole run.
come_and_go() {
	trap 'kill "$child" 2>/dev/null; exit' TERM
	# shellcheck disable=SC2013 # a pipeline would put the loop out of the trap's reach
	for seconds in $(SEED=$1 awk 'BEGIN {
		srand(ENVIRON["SEED"])
		for (i = 0; i < 4000; i++) print 1 + int(40 * rand() * rand() + 0.5)
	}'); do
		if [ "${busy:=0}" = 0 ]; then pgms/pipe "$seconds" 2>/dev/null & else sleep "$seconds" & fi
		child=$!
		wait "$child"
		busy=$((1 - busy))
	done
}

is_whole() {
	[ -f "$1" ] && tail -n 1 "$1" | grep -q 'status=complete'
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
	# Two more runs than pairs, since each is compared with the next but one.
	for step in $(seq $((pairs + 2))); do
		stem=$folder/$kind/$step
		echo "$kind: step $step of $((pairs + 2))" >&2
		is_whole "$stem.run" || ./Run -q -c 1 -o "$stem.run" >/dev/null
		if [ "$step" -le "$pairs" ] && ! is_whole "$stem-b.run"; then
			./Run ab local local -q -c 1 --max-time "$max_time" -o "$stem.run" >/dev/null || [ $? = 1 ]
		fi
	done
done
