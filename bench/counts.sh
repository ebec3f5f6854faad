#!/bin/sh
# counts.sh TOOLS OLD NEW: how long --count takes for two kernel images, and how far the counts of
# each kernel's boots lie apart.
set -eu
tools=$1
rm -rf "$tools/counts"
export UB_RESULTDIR="$tools/counts"

began=$(date +%s)
./Run ab "kernel:'$2'" "kernel:'$3'" --count -q --label boots || [ $? = 1 ]
echo "took $(($(date +%s) - began)) s"
for side in a b; do
	./Run report "$UB_RESULTDIR/boots-$side"/*.run --format json | SIDE=$side awk '
		{ gsub(/[",:]/, "") }
		$1 == "test" { test = $2 }
		$1 == "rate" {
			if (!(test in low) || $2 + 0 < low[test]) low[test] = $2 + 0
			if ($2 + 0 > high[test]) high[test] = $2 + 0
		}
		END {
			for (test in low)
				printf "%s %-9s boots within %.3f%%\n", ENVIRON["SIDE"], test,
					100 * (high[test] / low[test] - 1)
		}' | sort
done
