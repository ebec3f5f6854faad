#!/usr/bin/env bash
# verdicts.sh FOLDER [FIRST LAST]: false alarms in record.sh's recordings, and what is found when
# one test of the new side is scaled down. FIRST and LAST pick steps, to tune on one half.
set -euo pipefail
folder=$1 first=${2:-1} last=${3:-1000}
scratch=$folder/scratch

# judge METHOD OLD NEW: the sides are lists of files.
judge() {
	# shellcheck disable=SC2086 # split on purpose
	for case in none:0 $(for test in syscall copyout pipe context1 spawn execl; do echo $test:10 $test:4; done); do
		rm -rf "$scratch" && mkdir "$scratch"
		for file in $3; do
			TEST=${case%:*} FACTOR=0.$((100 - ${case#*:})) awk -f bench/scale.awk "$file" >"$scratch/${file##*/}"
		done
		{ ./Run compare $2 --vs "$scratch" --format json || [ $? = 1 ]; } |
			HEAD="$1 $kind $step ${case%:*} ${case#*:}" awk -f bench/changes.awk
	done
}

runs() {
	for number in $(seq "$1" "$2"); do echo "$folder/$kind/$number.run"; done
}

has_run() {
	[ "$1" -le "$last" ] && grep -qs 'status=complete' "$folder/$kind/$1.run"
}

for kind in alone neighbour; do
	step=$first
	while has_run "$step"; do
		stem=$folder/$kind/$step
		if grep -qs 'status=complete' "$stem-b.run"; then judge ab "$stem-a.run" "$stem-b.run"; fi
		if has_run $((step + 2)); then judge 1-run "$stem.run" "$(runs $((step + 2)) $((step + 2)))"; fi
		if has_run $((step + 9)); then
			judge 5-runs "$(runs "$step" $((step + 4)))" "$(runs $((step + 5)) $((step + 9)))"
		fi
		step=$((step + 1))
	done
done >"$folder/verdicts.log"
awk -f bench/tally.awk "$folder/verdicts.log"
