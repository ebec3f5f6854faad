#!/bin/sh
# unixbench_rates.sh UNIXBENCH: its rates in the five shared tests, by its method and in about the
# time of our run: three unbroken windows, of which the worst is dropped.
set -eu
unixbench=$1

for test in syscall pipe context1 spawn execl; do
	for _ in 1 2 3; do
		began=$(date +%s.%N)
		loops=$(env -i UB_BINDIR="$unixbench/pgms" "$unixbench/pgms/$test" 2 2>&1 | awk -F '|' 'NR == 1 { print $2 }')
		echo "$loops / ($(date +%s.%N) - $began)" | bc
	done | sort -n | TEST=$test awk 'NR > 1 { sum += log($1) } END { print ENVIRON["TEST"], exp(sum / 2) }'
done
