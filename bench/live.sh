#!/usr/bin/env bash
# live.sh TOOLS REPEATS: real slowdowns of the syscall test, through ab and through separate runs.
set -euo pipefail
tools=$1 repeats=$2
rm -rf "$tools/live"
export UB_RESULTDIR="$tools/live"

row() {
	name=$1
	shift
	{ ./Run "$@" -q --format json || [ $? = 1 ]; } | HEAD=$name awk -f bench/changes.awk | grep -v ' index '
}

for repeat in $(seq "$repeats"); do
	row ab-one-percent ab local local syscall -c 1 --pgms-b "$tools/slight" --margin 0.5 --max-time 60
	row ab-seccomp ab local "wrap:$tools/filtered" syscall -c 1
	row ab-extra-2-copies ab local local syscall -c 2 --pgms-b "$tools/extra"
	./Run -q syscall -c 1 --label "plain-$repeat" >/dev/null
	for case in extra stall batch small-batch; do
		UB_BINDIR=$tools/$case ./Run -q syscall -c 1 --label "$case-$repeat" >/dev/null
		row "compare-$case" compare "plain-$repeat" "$case-$repeat"
		row "ab-$case" ab local local syscall -c 1 --pgms-b "$tools/$case"
	done
done | sort -s -k 1,1 | awk '{ printf "%-20s %-7s %+6.1f%% (%+6.1f to %+6.1f)  %s\n", $1, $3, $4, $5, $6, $7 }'
