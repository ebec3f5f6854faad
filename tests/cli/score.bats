#!/usr/bin/env bats
# The score per GHz, wherever a score is shown, and how a run stands against a machine of today.
load common

# bats file_tags=unhurried,any-platform

# All six tests have cycles, on a clock of 3 GHz. So each rate per GHz is a third of the rate.
probed() {
	FAKE_PINNED=1 FAKE_DISTURBED=${FAKE_DISTURBED:-0} FAKE_MULTIPLY=${FAKE_MULTIPLY-3} fake -q -c 1 "$@"
}

@test "the score per GHz is the index of the rates at 1 GHz, whatever the clock and the sibling do" {
	succeeds probed --format json
	json_holds '.indexes[0] | .score / .score_per_ghz | near(3)'
	FAKE_CLOCK=0.5 FAKE_DISTURBED=4 succeeds probed --format json
	json_holds '.indexes[0] | .score < 110 and (.score_per_ghz - 83.9947 | fabs) < 1e-3'
	FAKE_RATE_pipe=248800,240000,250000,230000 succeeds probed --format json
	json_holds '.indexes[0] | .score_per_ghz_low < .score_per_ghz and .score_per_ghz < .score_per_ghz_high'
}

@test "there is none where a test lacks cycles, for several copies, or in multiplies" {
	FAKE_DISTURBED=0 FAKE_MULTIPLY=3 succeeds fake -q -c 1 pipe spawn --format json
	json_holds '.indexes[0] | [.score_per_ghz, .score_per_ghz_low, .score_per_ghz_high] == [null, null, null]'
	FAKE_MULTIPLY='' succeeds probed
	says 'Score per GHz: none, since'
	succeeds fake -q -c 2
	lacks 'per GHz'
}

@test "the closing lines say what each score is for, and noise does not discredit the score per GHz" {
	FAKE_DISTURBED=4 succeeds probed
	says 'Score per GHz: 84.0 (84.0 to 84.0), to compare kernels on one kind of CPU.'
	says 'To compare with UnixBench, use '
	says 'Trust: the score per GHz is good to 0.0%, if the CPU was ever quiet. The classic score is doubtful: the CPU was disturbed.'
	FAKE_UNFORCED=getpid succeeds probed
	has_line '^Trust: low: some calls'
}

@test "our own part of a report is one table, with User and System behind -v" {
	succeeds probed -o one.run
	has_line '^Test +Time per loop +Spread +Steady rate +Cycles +Stalls$'
	has_line '^pipe +4.019 us +0.0% +248800.0 \+-0.0% +12058 \+-0.0% +0.0%$'
	lacks '^\* '
	succeeds fake report one.run -v
	has_line '^pipe +4.019 us +250.0 ns +2.000 us +0.0% '
	says 'Over the five tests that UnixBench also has'
}

@test "a run without copyout does not speak of it, nor of five shared tests" {
	FAKE_SUITES=1 succeeds fake -q -c 1 -v syscall pipe context1 spawn execl fsdisk
	lacks 'copyout|five tests'
	says 'Use it to compare with UnixBench on the same tests.'
}

@test "chunks that hold another process's turn are left out, and what crowding may still add widens the interval" {
	FAKE_INTERRUPTED=8 FAKE_STALLED=0.7 FAKE_OTHERS=1.6 succeeds probed --format json
	json_holds '.results[] | select(.test == "execl") | (.cycles | near(3e9 / 1720)) and .cycles_low < 0.95 * .cycles'
	json_holds '.results[] | select(.test == "context1") | .cycles_low < 0.8 * .cycles and .cycles_high < 1.01 * .cycles'
	json_holds '.indexes[0] | .score_per_ghz_high > 1.05 * .score_per_ghz'
}

@test "report A B and history have it beside the classic score" {
	mkdir runs
	for day in 1 2 3; do FAKE_DAY=$day probed -o "runs/$day.run" >/dev/null; done
	for day in 4 5 6; do FAKE_DAY=$day FAKE_CLOCK=0.5 probed -o "runs/$day.run" >/dev/null; done
	succeeds fake report runs/1.run runs/6.run
	has_line '^  Score +252.0 +126.0$'
	has_line '^  Score per GHz +84.0 +84.0$'
	succeeds fake history runs --format json
	json_holds '.hosts[0].series[-2:] | map([.test, (.rates | map(round)), (.steps | length)]) ==
		[["score", [252, 252, 252, 126, 126, 126], 1], ["score_per_ghz", [84, 84, 84, 84, 84, 84], 0]]'
	succeeds fake history runs
	has_line '^score_per_ghz -c 1 .* 83.99 '
}

@test "side by side, a run that never saw the CPU quiet has none, and other tests give one over the shared" {
	probed -o quiet.run >/dev/null
	FAKE_DISTURBED=10 probed -o busy.run >/dev/null
	succeeds fake report quiet.run busy.run
	has_line '^  Score per GHz +84.0 +-$'
	has_line ' never quiet$'
	probed pipe spawn -o two.run >/dev/null
	succeeds fake report quiet.run two.run
	has_line '^    per GHz +66.7 +66.7$'
}

@test "a history's scores are those of the newest run's report" {
	mkdir runs
	export FAKE_SUITES=1
	FAKE_DAY=1 probed pipe spawn -o runs/1.run >/dev/null
	FAKE_DAY=2 succeeds probed pipe spawn execl syscall context1 fsdisk -o runs/2.run --format json
	scores=$(jq -c '.indexes[0] | [.score, .score_per_ghz] | map([null, (. * 1000 | round)])' <<<"$output")
	succeeds fake history runs --format json
	json_holds ".hosts[0].series[-2:] | map(.rates | .[1] |= (. * 1000 | round)) == $scores"
}

@test "a fleet has a column for it" {
	needs clush
	FAKE_PINNED=1 FAKE_DISTURBED=0 FAKE_MULTIPLY=3 succeeds fake -q fleet -w 'n[1-2]' --worker exec -c 1 pipe
	has_line '^1 copy +pipe +score +score_per_ghz$'
	has_line '^n2 +248.8k +200.0 +66.67$'
}

@test "a history shows no step where a later release first knows the cycles of a multiply" {
	mkdir runs
	for day in 1 2 3; do FAKE_DAY=$day FAKE_MULTIPLY='' probed pipe -o "runs/$day.run" >/dev/null; done
	for day in 4 5 6; do FAKE_DAY=$day probed pipe -o "runs/$day.run" >/dev/null; done
	succeeds fake history runs --format json
	json_holds '.hosts[0].series[0] | .steps == [] and (.cycles | map(round) | unique) == [12058]'
}

@test "a run stands against the built-in baseline with cycles that is most like its machine" {
	mkdir baselines
	ln -s "$ROOT/src" src
	cp "$ROOT/baselines/george.baseline" baselines
	printf '%s\n' 'machine Acme Fast, 2026' 'pipe 497600 cycles 3014.47' >baselines/fast.baseline
	printf '%s\n' 'machine Other Slow, 2026' 'pipe 124400 cycles 12057.9' >baselines/slow.baseline
	FAKE_MODEL='Acme Fast II' probed -o acme.run >/dev/null
	FAKE_MODEL='Other Slow' probed -o other.run >/dev/null
	kindex() { KINDEX_ROOT=$PWD KINDEX_RESULTS=results KINDEX_PROGRAMS=$FAKE_PGMS "$FAKE_PGMS/kindex" "$@"; }
	succeeds kindex report acme.run
	has_line '^Nearest: 50% of the score of fast, and 25% per GHz\.$'
	succeeds kindex report other.run --format json
	json_holds '.nearest | .baseline == "slow" and (.score_percent | near(200)) and (.score_per_ghz_percent | round) == 100'
}

@test "a saved baseline keeps the cycles" {
	probed pipe -o one.run >/dev/null
	succeeds fake baseline one.run mine
	grep -qx 'pipe 248800 lps version 1 cycles 12057.88' "$output"
	echo 'pipe 1000 cycles -3' >bad.baseline
	refused 'cycles must be above zero' fake report one.run --baseline bad.baseline
}

@test "a run's page opens with the kernel, the scores, the trust and the warnings" {
	needs xmllint
	FAKE_OTHERS=1.5 probed --format html >page.html
	output=$(xmllint --xpath 'concat(//title, "|", /html/body/*[3]/div[1]/b, "|", /html/body/*[4], "|", /html/body/*[5])' page.html)
	has_line '^FakeOS 1.0 on fake - kindex\|84.0\|Trust: .*\|Warning: Other processes or guests took 75%'
}
