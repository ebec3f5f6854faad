#!/bin/sh
# counts.sh TOOLS OLD NEW: how long --count and --sharing take for two kernel images, the most memory
# of any one process, and how far the figures of each kernel's boots lie apart.
set -eu
tools=$1
rm -rf "$tools/counts"
export UB_RESULTDIR="$tools/counts"

for method in count sharing; do
	# shellcheck disable=SC2016 # for the inner shell
	"$tools/stopwatch" 1 sh -c './Run "$@" || [ $? = 1 ]' sh ab "kernel:'$2'" "kernel:'$3'" "--$method" -q --label "$method" |
		awk '{ printf "took %.1f s and %.0f MB\n", $1, $2 / 1024 }'
	for side in a b; do
		./Run report "$UB_RESULTDIR/$method-$side"/*.run --format json | jq -r --arg side "$side" '
			[.[].results[] | select(.rate > 0)] | group_by(.test)[] | map(.rate) as $boots |
			"\($side) \(.[0].test): boots within \((($boots | max) / ($boots | min) - 1) * 1e5 | round / 1000)%"'
	done
done
