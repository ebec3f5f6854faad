#!/usr/bin/env bats
# Text reports of BYTE, UnixBench and kindex.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; $ is sed's and jq's
load common
load import

# bats file_tags=unhurried,any-platform

PUBLISHED=$ROOT/../shared/reports

quoted_printable() {
	sed 's/=/=3D/g; s/ $/=20/' | awk '{ for (; length($0) > 60; $0 = substr($0, 61)) print substr($0, 1, 60) "="; print }'
}

wrapped_in_quotes() {
	sed 's/  */ /g' | fold -s -w 56 | sed 's/^/> > /'
}

requoted_and_wrapped() {
	sed 's/^/> /' | fold -s -w 68 | sed 's/^/> /' | fold -s -w 68
}

@test "a BYTE report keeps every test, and is indexed against its own baseline" {
	succeeds fake report "$BYTE" --format json
	json_holds '[.results[] | [.test, .rate]] == [["execl", 66], ["context1", 3955.5], ["syscall", 3000], ["C", null], ["dhry2", 44732.6], ["file-copy-30-seconds", 537]]'
	json_holds '.indexes[0] | .items == 4 and (.sum | near(12)) and .time == 888916087'
	json_holds '.machine | .host == "attic" and .os == "Minix" and .kernel == "2.0"'
	json_holds '.imported.tool == "BYTE 3.11" and all(.results[]; .samples == [] and .spread == null)'
	succeeds fake report "$BYTE"
	has_line '^Dhrystone 2 without register variables +44732.6 lps +\(10.0 s, 6 samples\)$'
	has_line '^C Compiler Test +no measured results$'
	succeeds fake report "$BYTE" --baseline george --format json
	json_holds '.indexes[0].items == 3 and (.results[2].index | near(2))'
}

@test "import makes a run file of each report, with all its copy counts, and overwrites none" {
	cat "$BYTE" "$UNIXBENCH" >mail.txt
	succeeds fake import mail.txt -o old
	[ "$output" = $'old/mail-01.run\nold/mail-02.run' ]
	succeeds fake report old/mail-02.run --format json
	json_holds '[.indexes[] | [.copies, (.score | round)]] == [[1, 200], [4, 600]] and .machine.cpu_model == "Example CPU at 2 GHz"'
	succeeds fake import mail.txt -o old
	has_line '^old/mail-04.run$'
	[ "$(fake import - --label piped <"$BYTE")" = results/piped/input-01.run ]
	refused 'mail.txt holds 2 reports' fake report mail.txt
}

@test "import --baseline stays with the run, and the printed figures are still checked" {
	succeeds fake import "$BYTE" --baseline george
	succeeds fake report results/byte-01.run --format json
	json_holds '.baseline == "george" and (.results[2].index | near(2)) and .imported.warnings == []'
}

@test "format 3 opens as it did when it was written" {
	succeeds figures "$FIXTURES/format-3.run"
	[ "$output" = "$(figures "$UNIXBENCH")" ]
}

@test "what mail and forums do to a report changes no figure" {
	survives sed 's/^/> /'
	survives sed 's/^/ Kim> | /'
	survives sed 's/^ /~/; s/^-/- -/'
	survives sed 's/^/[   12.345678] /'
	survives sed 's/$/\r/'
	survives tr '\n' '\r'
	survives sed 's/  */ /g'
	survives sed 's/   */\t/g'
	survives sed 's/ /\&nbsp;/g; s/^/\&gt; /; s/$/<br>/'
	survives sed $'s/ /\xc2\xa0/g'
	survives sed $'s/^Pipe/\033[1m&/; s/$/\033[0m/'
	survives sed 's/\([0-9]\) lps/\1lps/'
	survives sed '/BYTE\|System \?[:-]\|OS:/!s/\([0-9]\)\.\([0-9]\)/\1,\2/g'
	survives sed G
	survives sed 's/^Execl.*samples)$/& <-- look/; s/^Pipe.*0$/& <-- and here/'
	survives quoted_printable
	survives wrapped_in_quotes
	survives fold -s -w 72
	survives fold -s -w 64
	survives requoted_and_wrapped
	survives sed '/^Benchmark Run\|^Execl/a Why is that?'
}

@test "dates in other languages are read, and one that cannot be is not guessed" {
	for date in 'mar mar  3 09:08:07 CET 1998' $'Di 3. M\xc3\xa4r 09:08:07 CET 1998' 'mardi 3 mars 1998, 09:08:07' \
		$'1998\xe5\xb9\xb4 3\xe6\x9c\x88 3 09:08:07' 'Tue 03 Mar 1998 09:08:07 AM CET'; do
		edited "s/Run: .*/Run: $date/"
		json_holds '.indexes[0].time == 888916087'
	done
	for date in 'ti 3 marras 1998 09:08:07' 'pon 12 lis 1998 09:08:07'; do
		edited "s/Run: .*/Run: $date/"
		json_holds '.indexes[0].time == null'
	done
	edited 's/Run: .*/Run: nie lis 15 09:08:07 CET 1998/'
	json_holds '.indexes[0].time == 911120887'
	edited 's/Run: .*/Run: 03.04.98 09:08:07/'
	json_holds '.indexes[0].time == null and .machine.date == "03.04.98 09:08:07" and .indexes[0].items == 4'
}

@test "a printed figure that does not work out gets a warning, and rounding gets none" {
	edited 's/66.0        4.0/66.0        4.1/; s/  12.0$/  12.2/'
	[[ $stderr == *'line 17: the index of execl is printed as 4.1, but works out as 4.00'* ]]
	[[ $stderr == *'line 21: the sum of 4 tests is printed as 12.2, but works out as 12.0'* ]]
	json_holds '(.results[0].index | near(4)) and (.imported.warnings | length) == 2'
	edited 's/66\.0/66.7/'
	[ -z "$stderr" ]
}

@test "a damaged row is named and left out" {
	edited '17s/^E//'
	[[ $stderr == *'line 17: this row has a damaged label, and is left out: "xecl Throughput Test 16.5 66.0 4.0"'* ]]
	json_holds '.results[0] | .rate == 66 and .index == null'
	edited '17s/66.0/99.0/'
	[[ $stderr == *'line 17: this row disagrees with the result above it'* ]]
	for damage in '6s/3000.0/30,00.0/' '6s/3000.0/3 000.0/' '6s/3000.0/-3000.0/' '6s/lps.*//' '6s/3000.0/30O0.0/'; do
		edited "$damage"
		[[ $stderr == *'line 6: this row'* ]] || fail "$damage is not named"
		json_holds 'all(.results[]; .test | startswith("sys") | not)'
	done
	edited '18,$d'
	[[ $stderr == *'this table ends before its total'* ]]
}

@test "a table with no header is a report, and says that its copies are not known" {
	sed -n '/Partial Index/,/Score/p' "$UNIXBENCH" >tables.txt
	exits 0 fake import tables.txt
	[[ ${#lines[@]} == 2 && $stderr == *'does not say how many copies ran'* ]]
	{ echo '$ ./Run -c 8 pipe' && head -6 tables.txt; } >one.txt
	exits 0 fake report one.txt --format json
	json_holds '.indexes[0] | .copies == 8 and (.score | near(200))'
	{ seq 100 && sed -n 2,6p tables.txt; } >rows.txt
	exits 0 fake report rows.txt --format json
	json_holds '.indexes[0] | .items == 3 and (.score | near(200))'
	echo 'Pipe Throughput 248800.0 261240.0 5.0' >by-hand.txt
	refused 'no report found' fake import by-hand.txt
}

@test "figures never get the machine or the copy count of another run in silence" {
	sed 's/4 CPUs in system; running 4/9 CPUs in system; running 4/' "$UNIXBENCH" >cpus.txt
	refused 'holds 2 reports' fake report cpus.txt
	sed 's/Jun 10 2019 23:50:00/Jun 01 2019 23:50:00/' "$UNIXBENCH" >dates.txt
	refused 'holds 2 reports' fake report dates.txt
	edited '9a Subject: on another machine' "$UNIXBENCH"
	json_holds '.machine.host == null'
	edited '13,28c [...]' "$UNIXBENCH"
	[[ $stderr == *'line 13: the report was cut here'* ]]
	fake report "$UNIXBENCH" >again.txt
	succeeds fake report again.txt --format json
	json_holds '.imported.tool == "UnixBench 5.1.3"'
}

@test "a figure with no unit has no direction, and a test of ours that failed is a failure" {
	printf '%s\n' 'TEST BASELINE RESULT INDEX' 'Odd Delay 1.0 2.0 20.0' 'Call getpid 50.0 50.0 10.0' 'FINAL SCORE 14.1' >old.txt
	sed 's/2.0 20.0/1.0 10.0/; s/50.0 10.0/100.0 5.0/; s/14.1/7.1/' old.txt >new.txt
	exits 1 fake compare old.txt new.txt --fail-over 5
	has_line '^getpid .* \+100% '
	says 'odd-delay has no unit'
	fake -q -c 1 -i 2 >good.txt
	FAKE_FAIL=pipe fake -q -c 1 -i 2 >bad.txt || true
	troubled 'not whole' fake compare good.txt bad.txt
}

@test "graphics tests keep an index of their own" {
	edited '$a\
3D Graphics Benchmarks Index Values BASELINE RESULT INDEX\
3D graphics: gears 33.4 66.8 20.0\
3D Graphics Benchmarks Index Score 20.0' <(sed '/^Dhry.*3501000.0 lps/i\
3D graphics: gears 66.8 fps (20.0 s, 2 samples)' "$UNIXBENCH")
	[ -z "$stderr" ]
	json_holds '.indexes[1] | (.score | near(600)) and any(.notes[]; test("3D Graphics.* 20.0"))'
}

@test "kindex reads its own reports back" {
	FAKE_SUITES=1 fake -q all --label mine --baseline gnome1 -o own.run >own.txt
	fake report own.run --format 3.11 | sed '/^$/d' | awk '/kindex 0/ && seen++ { exit } 1' >old-layout.txt
	succeeds fake report own.txt --format json
	json_holds '.label == "mine" and .machine.host == "fake"'
	rounded='[.results[] | [.test, .copies, .unit, (.rate * 100 | round), (.index // 0 | round)]]'
	[ "$(jq -c "$rounded" <<<"$output")" = "$(fake report own.run --format json | jq -c "$rounded")" ]
	succeeds fake report old-layout.txt --format json
	json_holds '.indexes[0].items == 6'
	succeeds fake compare own.txt own.run
	lacks 'programs differ'
}

@test "a change has no interval, and --fail-over still judges it" {
	sed 's/3000\.0/2700.0/' "$BYTE" >slower.txt
	succeeds fake compare "$BYTE" slower.txt --format json
	json_holds '.verdict == "inconclusive" and (.changes[] | select(.test == "syscall") | (.change | near(-10)) and .low == null and .high == null)'
	json_holds '.changes[-1] | .test == "index" and (.old | near(2.91295063024394))'
	exits 1 fake compare "$BYTE" slower.txt --fail-over 5
	exits 3 fake compare "$BYTE" slower.txt --fail-over 15 --strict
	succeeds fake -q --against "$BYTE" -i 1
	says 'The programs differ: these results are from BYTE 3.11 and from kindex'
	has_line '^syscall +1 .* \+9900% +none +inconclusive$'
}

@test "a report serves as a baseline" {
	succeeds fake -q pipe -c 1 -i 1 --baseline "$UNIXBENCH" --format json
	json_holds '.results[0].index | near(10)'
	fake baseline "$BYTE" attic
	grep -qx 'execl 66 lps' results/attic.baseline
	{ sed 's/^/# /' "$BYTE" && echo 'pipe 124400'; } >quoting.baseline
	succeeds fake -q pipe -c 1 -i 1 --baseline quoting.baseline --format json
	json_holds '.results[0].index | near(20)'
}

@test "what is no report is refused with the reason, and costs only itself" {
	echo 'Hello.' >letter.txt
	echo 'Pipe Throughput Test   476268.6 lps   434561.9 lps' >typed.txt
	refused 'letter.txt: no report found: it has no result line' fake import letter.txt
	refused "line 1 has a test's figures, but not as a program prints them" fake import typed.txt
	refused 'a NUL byte: this is not text' fake import /dev/zero
	refused 'over the limit of 64 MiB' fake import <(tr '\0' x </dev/zero)
	truncate -s 2G huge.txt
	refused 'huge.txt:1: the file is over the limit of 64 MiB' fake import huge.txt
	refused 'huge.txt:1: the file is over the limit of 1024 MiB' fake report huge.txt
	refused 'over the limit of 64 MiB' fake import <(yes "$(printf '%0200d' 0)")
	refused 'is a run file already' fake import "$FIXTURES/format-1.run"
	[ ! -e results ]
	troubled 'missing.txt: No such file' fake import missing.txt "$BYTE"
	[ "$output" = results/byte-01.run ]
}

@test "published reports give the figures that they print" {
	[ -d "$PUBLISHED" ] || skip 'needs a folder of published reports'
	for report in "$PUBLISHED"/*.txt; do
		name=${report##*/}
		if [[ $name == 09-* ]]; then
			refused 'no report found' fake import "$report"
			continue
		fi
		exits 0 fake import "$report" -o all
		if [[ $name != 03-* && $name != 1[25]-* ]]; then
			[[ $stderr != *'works out'* && ($name == 17-* || $stderr != *'this row'*) ]] || fail "$name has a warning"
			printed=$(grep -aE 'AVERAGE|FINAL SCORE|System Benchmarks Index Score' "$report" | tr -d '\r' | awk '{ print $NF }')
			total='^System Benchmarks Index Score'
			if [[ $name == *-3.* ]]; then total=AVERAGE; fi
			ours=$(for file in $output; do fake report "$file"; done | grep "$total" | awk '{ print $NF }')
			[[ $name == 17-* || $ours == "$printed" ]] || fail "$name: $ours is not $printed"
		else
			[[ $stderr == *'works out'* ]] || fail "$name has no warning"
		fi
	done
	succeeds fake compare all/00-*-02.run all/00-*-01.run --format json
	json_holds '[.changes[:6][] | {(.test): (.change * 10 | round)}] | add == {syscall: 17, pipe: 23, context1: 29, spawn: -27, execl: 21, copyout: 76}'
}
