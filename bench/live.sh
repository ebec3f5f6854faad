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
	row ab-extra-work ab local local syscall -c 1 --pgms-b "$tools/extra"
	row ab-one-percent ab local local syscall -c 1 --pgms-b "$tools/slight" --margin 0.5 --max-time 60
	row ab-seccomp ab local "wrap:$tools/filtered" syscall -c 1
	row ab-stall ab local local syscall -c 1 --pgms-b "$tools/stall"
	./Run -q syscall -c 1 --label "plain-$repeat" >/dev/null
	UB_BINDIR=$tools/stall ./Run -q syscall -c 1 --label "stall-$repeat" >/dev/null
	row compare-stall compare "plain-$repeat" "stall-$repeat"
done | sort -s -k 1,1 | awk '{ printf "%-14s %-7s %+6.1f%% (%+6.1f to %+6.1f)  %s\n", $1, $3, $4, $5, $6, $7 }'
