#!/usr/bin/env bash
# spread.sh FOLDER: the standard deviation from run to run in record.sh's recordings, in percent.
set -euo pipefail
folder=$1

for kind in alone neighbour; do
	step=1
	while [ -f "$folder/$kind/$step.run" ]; do
		./Run report "$folder/$kind/$step.run" --format json |
			KIND=$kind awk '{ gsub(/[",:]/, "") } $1 == "test" { test = $2 }
				test != "" && ($1 == "cycles" || $1 == "rate") { print ENVIRON["KIND"], $1, test, $2 }'
		if [ -f "$folder/$kind/$step.unixbench" ]; then sed "s/^/$kind unixbench /" "$folder/$kind/$step.unixbench"; fi
		step=$((step + 1))
	done
done | awk '
	{ row = sprintf("%-10s %-10s %-9s", $1, $2, $3); runs[row]++ }
	$4 != "null" { n[row]++; sum[row] += log($4); squares[row] += log($4) ^ 2 }
	END {
		for (row in runs)
			printf "%s in %d of %d runs, %s\n", row, n[row], runs[row], (n[row] < 2 ? "-" : \
				sprintf("mean %.0f, spread %.2f%%", exp(sum[row] / n[row]),
					100 * sqrt((squares[row] - sum[row] ^ 2 / n[row]) / (n[row] - 1))))
	}' | sort
