#!/usr/bin/env bash
# verdicts.sh FOLDER: false alarms in record.sh's recordings, and what is found when the new side
# is scaled down.
set -euo pipefail
folder=$1
scratch=$folder/scratch

rm -rf "$scratch"

# OLD NEW: lists of files.
print_rows() {
	# shellcheck disable=SC2086 # split on purpose
	{ ./Run compare $1 --vs $2 --format json || [ $? = 1 ]; } | awk -f bench/changes.awk
}

# judge METHOD SMALL LARGE OLD NEW: the losses are as in scale.awk. No row depends on another, so
# all tests are scaled at once.
judge() {
	local scaled=
	number=$((number + 1))
	for file in $5; do
		copy=$scratch/$1/${file#"$folder"/}
		mkdir -p "${copy%/*}"
		[ -f "$copy" ] || SMALL=$2 LARGE=$3 awk -f bench/scale.awk "$file" >"$copy"
		scaled+=" $copy"
	done
	HEAD="$1 $kind $number 0 0" print_rows "$4" "$5"
	HEAD="$1 $kind $number $2 $3" print_rows "$4" "$scaled"
}

# As judge, but every other time the later runs are the old side, so that drift helps no verdict.
judge_either_way() {
	if [ $(((old + new) % 2)) = 0 ]; then judge "$@"; else judge "$1" "$2" "$3" "$5" "$4"; fi
}

# runs KIND FIRST LAST
runs() {
	seq -f "$folder/$1/%g.run" "$2" "$3"
}

steps_of() {
	find "$folder/$1" -name '*[0-9].run' | wc -l
}

# OLD_KIND NEW_KIND: every run against every later one, and five in a row against any later five.
judge_separate() {
	for old in $(seq "$(steps_of "$1")"); do
		for new in $(seq $((old + 1)) "$(steps_of "$2")"); do
			judge_either_way 1-run 10 15 "$(runs "$1" "$old" "$old")" "$(runs "$2" "$new" "$new")"
			if [ "$new" -ge $((old + 9)) ]; then
				judge_either_way 5-runs 3 6 "$(runs "$1" "$old" $((old + 4)))" "$(runs "$2" $((new - 4)) "$new")"
			fi
		done
	done
}

number=0
{
	for kind in alone neighbour; do
		for half in "$folder/$kind"/*-b.run; do
			stem=${half%-b.run}
			if [ -f "$half" ]; then judge "ab-${stem##*-}" 4 4 "$stem-a.run" "$half"; fi
		done
		judge_separate $kind $kind
	done
	kind=one-sided
	judge_separate alone neighbour
} >"$folder/verdicts.log"
awk -f bench/tally.awk "$folder/verdicts.log"
