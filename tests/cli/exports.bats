#!/usr/bin/env bats
# Pages, and formats for other programs, through their consumers where those are installed.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; the hostile text is not to be expanded
load common

# bats file_tags=unhurried,any-platform

HOSTILE=$'=cmd|<script>alert(1)<\\script>"\'&;+1,# TODO `x` ]]>\033[2J\nok 99\xff\xef\xbf\xbf'

# pipe loses 10%, spawn cannot be told, and syscall stays.
two_runs() {
	fake -q pipe spawn syscall -c 1 -o old.run >/dev/null
	FAKE_KERNEL=2.0 FAKE_RATE_pipe=223920 FAKE_RATE_spawn=2000,3000 fake -q pipe spawn syscall -c 1 -o new.run >/dev/null
}

paired() {
	exits "$1" fake -q ab local 'wrap:env FAKE_RATE_pipe=223920 FAKE_RATE_spawn=2000,3000' pipe spawn syscall -c 1 --max-time 0 "${@:2}"
}

# The value of an XPath expression in the output, which must be well-formed.
xpath() {
	xmllint --xpath "$1" - <<<"$output"
}

@test "csv has a row for each result or change" {
	two_runs
	succeeds fake report old.run new.run --format csv
	[[ ${#lines[@]} == 7 && ${lines[0]} == run,label,host,kernel,test,unit,copies,rate,steady,spread,baseline,index ]]
	has_line '^new.run,,fake,2.0,pipe,lps,1,223920,,0,12440,180$'
	paired 1 --format csv
	has_line '^pipe,lps,rate,slower,1,248800,223920,-10,-10,-10,2$'
}

@test "gobench has a line for each sample, and nothing that would split benchstat's table" {
	FAKE_SUITES=1 succeeds fake -q pipe getpid fsdisk -c 1024 -c 1 -i 2 -t 0.1 --format gobench
	[ "$(grep -cE '^Benchmark[A-Z][^ ]*/copies=[0-9]+ [1-9][0-9]* [0-9.e+]+ [^ ]+$' <<<"$output")" = 12 ]
	has_line '^BenchmarkPipe/copies=1 24880 248800 lps$'
	has_line '^BenchmarkGetpid/copies=1 2000000 50 ns/op$'
	has_line '^Unit lps better=higher$'
	[ "$(grep : <<<"$output")" = 'pkg: kindex' ]
	needs benchstat
	two_runs
	for side in old new; do fake report $side.run --format gobench >$side.txt; done
	run benchstat old.txt new.txt
	has_line '^Pipe/copies=1 .* -10.00% '
}

@test "github's entries all grow when things get better" {
	FAKE_SUITES=1 succeeds fake -q pipe getpid -c 1 --format github -o one.run
	json_holds 'map(keys) == [range(2) | ["extra", "name", "range", "unit", "value"]]'
	json_holds 'map([.name, .unit, (.value | round)]) == [["pipe -c 1", "lps", 248800], ["getpid -c 1", "ops/s", 20000000]]'
	refused 'takes one run' fake report one.run one.run --format github
}

@test "junit fails the cases that fail the job" {
	needs xmllint
	paired 1 --format junit
	[ "$(xpath 'string(//testcase[failure]/@name)')" = 'pipe -c 1' ]
	[ "$(xpath 'concat(//testsuite/@tests, count(//testcase), //testsuite/@failures, count(//failure), count(//skipped))')" = 44112 ]
	paired 1 --format junit --strict
	[ "$(xpath 'count(//failure)')" = 2 ]
	FAKE_FAIL=pipe exits 2 fake -q pipe spawn --format junit -o failed.run
	exits 2 fake report failed.run failed.run --format junit
	[ "$(xpath 'concat(count(//testcase), count(//testcase[@name = preceding::testcase/@name]), string(//error/@message))')" = '80it was told to fail' ]
}

@test "prove reads tap as the exit status does" {
	paired 1 --format tap
	[[ ${lines[0]} == 'TAP version 13' && ${lines[1]} == 1..4 ]]
	has_line '^not ok 1 pipe -c 1$'
	has_line '^ok 2 spawn -c 1 # SKIP inconclusive'
	needs prove
	echo "$output" >slower.tap
	exits 1 prove -e cat slower.tap
	says 'Failed test: 1'
	lacks 'Parse errors'
	fake -q ab local local pipe -c 1 --format tap >same.tap
	exits 0 prove -e cat same.tap
}

@test "every run saves a page that needs nothing else" {
	FAKE_DISTURBED=3 fake -q >/dev/null
	output=$(cat results/*-01.html)
	[ "${#output}" -lt 500000 ]
	lacks '<script|<link|<img|src=|href=|url\(|@import|nan|inf'
	says 'pipe, lps: 150 of 500 disturbed'
	says 'Scaling with copies'
	needs xmllint
	[ "$(xpath 'count(//rect[@class="bar"])')" = 14 ]
	[ "$(xpath 'string(//figure[starts-with(figcaption, "pipe, ")]//path[@class="crosses"]/@d)' | tr -cd M | wc -c)" = 150 ]
}

@test "a comparison's page leads with the verdict, and the terminal draws the intervals too" {
	paired 1
	has_line '^ +o +: +\| +: +pipe -c 1$'
	has_line '^ +(<|\[)-+.*o.*-+(>|\]) +spawn -c 1$'
	needs xmllint
	paired 1 --format html
	[[ $(xpath 'string(/html/body/*[1])') == 'Verdict: slower'* ]]
	[ "$(xpath 'concat(count(//line[@class="reach"]), count(//figure), //th[. = "target"]/../td[1])')" = 43local ]
}

@test "users' text stays text" {
	needs xmllint
	mkdir runs
	FAKE_HOST=$HOSTILE FAKE_KERNEL=$HOSTILE fake -q pipe -c 1 --label '@SUM(1)<b>' -o runs/old.run >/dev/null
	fake -q pipe -c 1 -o runs/new.run >/dev/null
	for command in 'report runs/old.run' 'compare runs/old.run runs/new.run' 'history runs'; do
		for format in $({ formats_of report && formats_of compare; } | sort -u); do
			# shellcheck disable=SC2086 # a command and its operands
			run --separate-stderr fake $command --format $format
			if [[ $stderr == *'does not go with'* ]]; then continue; fi
			[ "$status" = 0 ] || fail "$command as $format"
			lacks $'\033|^ok 99'
			case $format in
			html | junit) [ "$(xpath 'count(//script | //b[not(parent::div or parent::span)])')" = 0 ] ;;
			json | github) json_holds . ;;
			csv) lacks '(^|[,;])"?[=+@]' ;;
			markdown) lacks '[^\]<script' ;;
			esac
		done
	done
	succeeds fake report runs/old.run --format html
	[[ $(xpath 'string(//th[. = "host"]/../td)') == "${HOSTILE%%$'\033'*}"* ]]
}

@test "JUnit has a case for a skipped test, and each detail as text too" {
	export FAKE_SUITES=1 FAKE_SKIP=getpid
	exits 1 fake -q ab local 'wrap:env FAKE_RATE_pipe=100000' calls pipe -c 1 --format junit
	has_line 'name="getpid -c 1" time="0"><skipped message="([^"]*it lacks a part[^"]*)">\1</skipped>'
	has_line '<failure message="(slower: [^"]*)">\1</failure>'
}
