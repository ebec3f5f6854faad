#!/usr/bin/env bash
# score.sh FOLDER: how well the scores repeat in record.sh's recordings.
set -euo pipefail
folder=$1

# CONDITION FILE
print_scores() {
	[ -f "$2" ] || return 0
	./Run report "$2" --format json | jq -r --arg condition "$1" '.indexes[0] |
		"\($condition) per_ghz \(.score_per_ghz) \(.score_per_ghz_low) \(.score_per_ghz_high)",
		"\($condition) classic \(.score)"'
}

# CONDITION FILE: the geometric mean of the rates varies as their score does.
print_unixbench() {
	[ -f "$2" ] || return 0
	CONDITION=$1 awk '{ sum += log($2) } END { print ENVIRON["CONDITION"], "unixbench", exp(sum / NR) }' "$2"
}

for kind in alone neighbour; do
	for file in "$folder/$kind"/*[0-9].run; do
		stem=${file%.run}
		print_scores "$kind" "$file"
		print_unixbench "$kind" "$stem.unixbench"
		for variant in short shortest crowded; do print_scores "$kind-$variant" "$stem-$variant.run"; done
	done
done | awk -f bench/scores.awk
