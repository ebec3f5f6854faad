#!/bin/sh
# Runs unit programs and bats files, several at a time, and closes with the totals.
# usage: tests/run.sh LOG_FOLDER PROGRAM_OR_BATS_FILE...
# WITHOUT names the tags of tests to leave out, and JOBS how many CPUs to fill.
set -eu

# Each job's TAP ends with its exit status, so that the tally notices a crash.
logged() {
	log=$logs/$1.tap
	shift
	status=0
	"$@" >"$log" 2>&1 </dev/null || status=$?
	echo "# exit status $status" >>"$log"
	grep -v '^1\.\.[0-9]\|^# exit status 0$\|^# ok - ' "$log" || true
}

tag_filter() {
	printf %s "$1"
	for tag in ${WITHOUT:-}; do printf ',!%s' "$tag"; done
}

# Real measurements would starve each other, so they take turns, ahead of all other work.
run_in_turn() {
	for file; do
		case $file in
		*.bats) logged "${file##*/}.in-turn" bats --tap --filter-tags "$(tag_filter '!unhurried')" "$file" ;;
		esac
	done
}

run_aside() {
	export CMOCKA_MESSAGE_OUTPUT=TAP TEST_UNHURRIED=1
	case $1 in
	*.bats) logged "${1##*/}" nice bats --tap --filter-tags "$(tag_filter unhurried)" "$1" ;;
	*) logged "${1##*/}" nice "$1" ;;
	esac
}

# A line for each job. It goes through xargs, and not `&`, so that Ctrl-C reaches every test.
list_jobs() {
	echo "--in-turn $logs $*"
	for file; do
		case $file in
		*.bats) grep -q '^# bats .*unhurried' "$file" || continue ;;
		esac
		echo "--aside $logs $file"
	done
}

case $1 in
--in-turn)
	logs=$2
	shift 2
	run_in_turn "$@"
	;;
--aside)
	logs=$2
	run_aside "$3"
	;;
*)
	logs=$1
	shift
	mkdir -p "$logs"
	rm -f "$logs"/*.tap
	list_jobs "$@" | xargs -L 1 -P $((${JOBS:-1} + 2)) "$0"
	awk -f "${0%/*}/tally.awk" "$logs"/*.tap
	;;
esac
