#!/usr/bin/env bats
# Verdicts on separate runs, from the fake agent's exact rates.
load common

# bats file_tags=unhurried,any-platform

# record LABEL RATE...: a run of pipe for each rate.
record() {
	local label=$1 rate
	shift
	for rate in "$@"; do FAKE_RATE_pipe=$rate fake -q -c 1 --slice 10 pipe --label "$label" >/dev/null; done
}

@test "several runs a side give Student's interval" {
	export FAKE_BOOT=one
	record base 100000 102000 98000 101000
	record patched 90000 91000 88000
	exits 1 fake compare base patched --format json
	# The pooled variance of the logarithms, with SciPy's t.isf(0.025, 5), which is 2.570581836.
	json_holds '.verdict == "slower" and (.changes | map(.test) == ["pipe", "index"] and all(
		.copies == 1 and .basis == "rate" and .verdict == "slower" and (.change + 10.55584765 | fabs) < 1e-6
		and (.low + 13.5069755 | fabs) < 1e-5 and (.high + 7.5040278 | fabs) < 1e-5))'
	json_holds '.changes[1].old / .changes[0].old | near(10 / 12440)'
	exits 0 fake compare patched base --strict
	has_line '^pipe +1 +rate +89.66k +100.2k +\+11.8% +\+8.1\.\.\+15.6 +faster$'
	lacks Assumed
}

# bats test_tags=any-awk
@test "one run a side rests on an allowance, and says so" {
	record a 100000
	record b 100000
	exits 0 fake compare a b --format json
	# With no variance at all: norm.isf(0.025) x 2% x sqrt(2), from SciPy.
	json_holds '.verdict == "inconclusive" and (.changes[0].high - 5.70015 | fabs) < 1e-4'
	noted few_units detectable settle_by_reboots
	exits 3 fake compare a b --strict
	says 'Assumed: a standard deviation of 2%'
	says 'could have shown at -c 1: pipe 5.4%'
	exits 0 fake compare a b --strict --margin 7
	has_line '^Verdict: same'
}

# bats test_tags=any-awk
@test "one sample has no interval, and --fail-over still fails on it" {
	fake -q -c 1 -i 1 pipe -o a.run >/dev/null
	FAKE_RATE_pipe=124400 fake -q -c 1 -i 1 pipe -o b.run >/dev/null
	exits 0 fake compare a.run b.run --format json
	json_holds '.changes[0] | (.change | near(-50)) and .low == null and .verdict == "inconclusive"'
	exits 1 fake compare a.run b.run --fail-over 49 --strict
	exits 3 fake compare a.run b.run --fail-over 51 --strict
}

# bats test_tags=any-awk
@test "the boot is the unit where there are several, so repeats within one do not narrow it" {
	for boot in 1 2 3; do
		FAKE_BOOT=old$boot record few $((98000 + boot * 1000))
		FAKE_BOOT=old$boot record many $((98000 + boot * 1000)){,,}
		FAKE_BOOT=new$boot record new $((97000 + boot * 1000))
	done
	few=$(fake compare few new | grep '^pipe')
	exits 0 fake compare many new
	grep -qxF "$few" <<<"$output"
	says '9 runs in 3 boots'
}

# bats test_tags=any-awk
@test "many runs of one boot do not show how another boot would differ" {
	FAKE_BOOT=first record a 100000 100100 99900 100000
	FAKE_BOOT=second record b 96000 96100 95900 96000
	exits 3 fake compare a b --strict
	says 'Fewer than 3 boots a side cannot show how boots vary'
}

# bats test_tags=any-awk
@test "sides are files, folders or labels, and a copy of a run counts once" {
	record a 100000 101000
	record b 100000
	mkdir a
	cp results/a/*-01.run copy.run
	exits 0 fake compare a copy.run --vs results/b --format json
	json_holds '(.old | length) == 2 and (.new | length) == 1'
	refused "'c' is no run file" fake compare a c
	refused 'compare takes OLD NEW' fake compare a b b
	refused 'compare takes OLD NEW' fake compare a --vs
	refused '--margin takes a percentage' fake compare a b --margin 0
	refused '--format 3.11 does not go with compare' fake compare a b --format 3.11
	refused '--strict does not go with a plain run' fake --strict
	refused '--format commit does not go with report' fake report copy.run --format commit
}

# bats test_tags=any-awk
@test "a loss is not blamed on the kernel when another process was running" {
	record alone 100000
	FAKE_OTHERS=1 record shared 50000
	exits 0 fake compare alone shared
	has_line '^Verdict: inconclusive'
	says 'took 0% of the CPU time on the old side and 50% on the new'
}

# bats test_tags=any-awk
@test "it lists what differs, and warns of the same build, mixed builds and a fresh boot" {
	FAKE_BUILD=aa record a 100000
	FAKE_BUILD=bb FAKE_UPTIME=30 record b 100000
	exits 0 fake compare a b
	says 'kernel_build_id differs: old "aa", new "bb"'
	says 'A run of the new side began less than 120 s after boot'
	lacks 'same kernel build|mixes|length'
	fake -q -c 1 pipe -t 0.1 -o short.run >/dev/null
	exits 0 fake compare a short.run
	says 'differ in the length of their samples or slices'
	exits 0 fake compare a a
	says 'Both sides ran the same kernel build'
	troubled 'not whole' fake compare a b --vs b
	says 'The old side mixes kernel builds'
}

# bats test_tags=any-awk
@test "another CPU model makes every verdict inconclusive, unless that is meant" {
	FAKE_MODEL=one record a 100000
	FAKE_MODEL=two record b 50000
	exits 0 fake compare a b --format json
	json_holds '.changes | all(.verdict == "inconclusive")'
	exits 1 fake compare a b --across-machines
}

# bats test_tags=any-awk
@test "other workload versions, failed tests and incomplete runs give status 2" {
	fake -q -c 1 pipe spawn -o a.run >/dev/null
	FAKE_VERSION=2 fake -q -c 1 pipe -o b.run >/dev/null
	refused 'different workload versions' fake compare a.run b.run
	fake -q -c 2 pipe -o c.run >/dev/null
	refused 'nothing to compare' fake compare a.run c.run
	FAKE_FAIL=spawn FAKE_RATE_pipe=1000 run fake -q -c 1 pipe spawn -o d.run
	troubled 'not whole' fake compare a.run d.run
	has_line '^pipe .* slower$'
	says 'the new side has no spawn'
	sed '$d' a.run >e.run
	troubled 'not whole' fake compare a.run e.run
}

@test "the index covers the tests that both sides have" {
	fake -q -c 1 pipe spawn execl -o a.run >/dev/null
	FAKE_RATE_pipe=62200 fake -q -c 1 pipe spawn syscall -o b.run >/dev/null
	exits 1 fake compare a.run b.run
	has_line '^index +1 +rate +200.0 +100.0 +-50.0% '
}

# bats test_tags=any-awk
@test "--against repeats the old run's tests and settings" {
	fake -q -c 3 -i 4 -t 0.3 --slice 100 pipe spawn --label base >/dev/null
	FAKE_RATE_spawn=1260 exits 1 fake -q --against base --label patched
	has_line '^spawn +3 .* slower$'
	diff <(grep -hE '^(section|shape)' results/base/*.run) <(grep -hE '^(section|shape)' results/patched/*.run)
	[ "$(grep -c '^sample' results/patched/*.run)" = 8 ]
	FAKE_LOG=requests refused 'is no run file' fake --against absent
	[ ! -e requests ]
}

# bats test_tags=any-awk
@test "commit is 72 columns of ASCII with kernels, CPU, boots and command; markdown keeps text as text" {
	label='*é|<b>_[x](y)'
	FAKE_MODEL="Chip $(printf 'x%.0s' {1..100})" record "$label" 123456789
	record new 100000
	exits 1 fake compare "$label" new --across-machines --format commit
	LC_ALL=C lacks '^.{73}|[^ -~]|^#'
	says 'kernel 1.0, 1 run in 1 boot'
	says 'CPU: Chip'
	says 'Command: ./Run -q -c 1 --slice 10 pipe --label new'
	exits 1 fake compare "$label" new --across-machines --format markdown
	has_line '^\| pipe \| 1 \| rate \| 123.5M \| 100.0k \| -99.9% \| .* \| slower \|$'
	says 'old: \*é\|\<b\>\_\[x\](y)'
}
