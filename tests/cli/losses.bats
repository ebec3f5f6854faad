#!/usr/bin/env bats
# No plain loss and no failure passes, whatever stands around it.
load common

# bats file_tags=unhurried,any-platform,any-awk

mapfile -t FORMATS < <(formats_of compare)

# LABEL RATE...: a run of pipe and spawn for each of pipe's rates, each in a boot of its own.
record() {
	local label=$1 rate
	shift
	for rate in "$@"; do
		FAKE_BOOT=$label$((++boots)) FAKE_RATE_pipe=$rate fake -q -c 1 -i 3 -t 0.02 pipe spawn --label "$label" >/dev/null 2>&1 || true
	done
}

# LABEL PERCENT HOST...: hosts of a fleet, which differ twofold.
hosts() {
	for host in "${@:3}"; do FAKE_NODE=node$host record "$1" $(((1000 + 200 * host) * $2 + boots % 5 * 20)); done
}

@test "two boots that each lost half are slower together" {
	record old 100000 100200
	record new 50000 45000
	exits 1 fake compare old new --format json
	json_holds '.changes[0] | .verdict == "slower" and .high < 0 and .change < -50'
}

@test "boots that all lost a fifth fail the job, even where the test cannot say slower" {
	record old 100000 140000 80000
	record new 75000 40000 60000
	exits 3 fake compare old new --format json
	json_holds '.verdict == "inconclusive"'
	exits 3 fake compare old new --format junit
	has_line '<failure message="inconclusive'
	record mixed 95000 40000 60000
	exits 0 fake compare old mixed
}

@test "so do hosts that all lost a fifth" {
	for kept in 75 55 70; do
		FAKE_NODE=node$kept record old 100000,100000,110000,90000
		FAKE_NODE=node$kept record new "${kept}000,${kept}000,$((1100 * kept)),$((900 * kept))"
	done
	exits 3 fake compare old new
}

@test "the one quiet boot of each side does not speak for three that differ" {
	FAKE_DISTURBED=0 record old 108000
	FAKE_DISTURBED=10 record old 92000 100000
	FAKE_DISTURBED=0 record new 92000
	FAKE_DISTURBED=10 record new 108000 100000
	exits 0 fake compare old new --format json
	json_holds '.changes[0].verdict == "inconclusive"'
}

@test "runs of one sample are judged by their boots, or else told what they lack" {
	for rate in 100000 100100 100200 10000; do
		FAKE_BOOT=$rate FAKE_RATE_pipe=$rate fake -q -c 1 -i 1 -t 0.02 pipe -o "$rate.run"
	done
	exits 1 fake compare 100?00.run --vs 10000.run
	exits 0 fake compare 100000.run 10000.run --format json
	noted no_interval
}

@test "advice for guests keeps the margin" {
	fake_kernels
	exits 0 fake -q ab 'kernel:old pipe=120000' 'kernel:new pipe=118000/124000/119000' pipe -c 1 --boots 3 -i 2 -t 0.02 --margin 5
	says 'ab A B pipe -i 2 -t 0.02 --margin 5 -c 1 --boots'
}

@test "what disturbs both sides alike does not hide a loss" {
	export FAKE_OTHERS=0.2
	record old 100{0,1,2,3,4,5,6,7,8,9}00
	record new 80{0,1,2,3,4,5,6,7,8,9}00
	exits 1 fake compare old new --format json
	json_holds '.changes[0] | .verdict == "slower" and .high < -19'
}

@test "a CPU that one side does not know is not another CPU" {
	FAKE_MODEL=Chip record old 100000
	for model in unknown ''; do
		FAKE_MODEL=$model record "new$model" 500
		exits 1 fake compare old "new$model" --format json
		not_noted other_cpus
	done
}

@test "advice keeps the options, and is given only where following it would settle the row" {
	record old 100000 101000 99000
	record new 100000 101000 99000
	exits 0 fake compare old new --only pipe --format json
	noted settle_by_reboots
	runs=$(jq -r '.notes[] | capture("each side (?<n>[0-9]+) runs.* pipe -i 3 -t 0.02 -c 1 ").n' <<<"$output")
	for label in old new; do
		for run in $(seq 4 "$runs"); do record "$label" $((99000 + run % 3 * 1000)); done
	done
	exits 0 fake compare old new --only pipe --strict
	record flat 100000 101000 99000
	record near 98020 99000 97040
	exits 0 fake compare flat near --only pipe --format json
	noted unsettled
	not_noted settle_by_reboots
}

@test "runs with no boot id may all be of one boot" {
	for rate in 100000 100100 99900; do
		FAKE_RATE_pipe=$rate fake -q -c 1 pipe --label old
		FAKE_RATE_pipe=$((rate * 97 / 100)) fake -q -c 1 pipe --label new
	done
	exits 3 fake compare old new --strict
}

@test "a test that the new side lacks has a row and a case, unless the new side chose its tests" {
	record old 100000 100100 99900
	for boot in 1 2 3; do FAKE_BOOT=$boot FAKE_RATE_pipe=100000 fake -q -c 1 -i 3 -t 0.02 pipe --label new; done
	exits 3 fake compare old new --strict
	has_line '^pipe .* same$'
	has_line '^spawn +1 +rate +2520 +- .* inconclusive$'
	exits 0 fake compare old new --format junit
	has_line 'name="spawn -c 1"'
	FAKE_RATE_pipe=100000 exits 0 fake -q --against old pipe --margin 10 --strict
}

@test "an imported report among runs is set aside" {
	record old 100000 100100 99900
	record new 50000 50100 49900
	fake import "$FIXTURES/reports/unixbench.txt" -o results/old
	exits 1 fake compare old new
	says 'is set aside: it is an imported report'
}

@test "a plain run under the label of an ab is set aside, and the pairing holds" {
	exits 1 fake -q ab local 'wrap:env FAKE_RATE_pipe=240000' pipe -c 1 --label try
	fake -q pipe -c 1 --label try-b
	exits 1 fake compare try-a try-b --format json
	json_holds '.paired and any(.warnings[]; test("set aside: the other runs are halves of ab"))'
}

@test "the hosts of a fleet that lost or failed are named in every format" {
	hosts old 100 1 2 3 4 5 6
	hosts slow 100 1 2 3 4
	FAKE_OTHERS=0.12 hosts slow 50 5 6
	hosts crashed 100 1 2 3 4
	FAKE_FAIL=pipe hosts crashed 100 5 6
	for format in "${FORMATS[@]}"; do
		exits 1 fake compare old slow --format "$format"
		has_line node5
		has_line node6
		exits 2 fake compare old crashed --format "$format"
		has_line node5
		has_line node6
	done
	exits 2 fake compare old crashed --format json
	json_holds '.changes[0] | .test == "pipe" and .verdict == "inconclusive" and .hosts == ["node5", "node6"]'
}

@test "a test that only some new runs or hosts skip does not pass" {
	export FAKE_SUITES=1
	for number in 1 2 3 4; do
		for label in old new; do
			FAKE_SKIP=$([ "$label$number" != new4 ] || echo getpid) && export FAKE_SKIP
			fake -q -c 1 -i 2 pipe calls --label "$label"
			FAKE_NODE=node$number fake -q -c 1 -i 2 pipe calls --label "fleet-$label"
		done
	done
	exits 2 fake compare old new
	says 'Some runs of the new side skipped getpid at -c 1: it lacks a part'
	exits 2 fake compare fleet-old fleet-new
	says 'on these hosts: node4'
	exits 2 fake history new --fail-over 5
}

@test "a fall that stays inconclusive gets a warning, with its likely cause" {
	fake -q -c 2 pipe --label old
	FAKE_OTHERS=1 FAKE_RATE_pipe=124400 fake -q -c 2 pipe --label new
	exits 3 fake compare old new --strict
	says 'The classic rate of pipe at -c 2 fell by 50.0%. The likely cause is other work'
}

# Seeded: the kind of comparison, the fault, where it lies, the format and the options.
@test "no result with a failed test, host or boot exits 0" {
	hosts fleet 100 1 2 3 4
	hosts fleet-new 100 1 2 3 4
	record boots 100000 100100 99900
	record boots-new 100000 100100 99900
	for _ in 1 2; do fake -q ab local local pipe spawn -c 1 -i 3 -t 0.02 --label pairs >/dev/null; done
	mv results/pairs-a results/pairs
	mv results/pairs-b results/pairs-new
	mv results whole
	kinds=(fleet boots pairs) sides=('' -new) options=('' --across-machines '--margin 50' '--fail-over 90' --strict)
	for kind in "${kinds[@]}"; do exits 0 fake compare "whole/$kind" "whole/$kind-new" --strict; done
	RANDOM=1
	for _ in $(seq 40); do
		rm -rf results
		cp -R whole results
		kind=${kinds[RANDOM % 3]}
		label=$kind${sides[RANDOM % 2]}
		files=("results/$label"/*.run)
		victim=${files[RANDOM % ${#files[@]}]}
		case $((RANDOM % 4)) in
		0) FAKE_FAIL=spawn hosts "$label" 100 $((RANDOM % 6)) ;;
		1) FAKE_PLANS=6 record "$label" 100000 ;;
		2) head -n -1 "whole/${victim#results/}" >"$victim" ;;
		3) echo 'it did not come up' >"results/$label/lost.failed" ;;
		esac
		# shellcheck disable=SC2086 # an option and its value
		exits 2 fake compare "$kind" "$kind-new" --format "${FORMATS[RANDOM % ${#FORMATS[@]}]}" ${options[RANDOM % 5]}
	done
}
