#!/usr/bin/env bats
# Reports as logs, pages, spreadsheets and diffs hold them, and lmbench's summaries.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; $ is sed's, awk's and jq's
load common
load import

# bats file_tags=unhurried,any-platform

IMPORTS=$FIXTURES/imports

rates() {
	fake report "$1" --format json | jq -c '[.results[] | [.test, .copies, .rate]], [.indexes[].score]'
}

@test "a log's prefix, a page's markup and a terminal's sequences change no figure" {
	survives awk '{ printf "10:56:%02d  %s\n", NR % 60, $0 }'
	survives sed 's/^/node1: /'
	survives awk '{ printf "2022-06-22 10:56:20,%03d process  L0421 DEBUG| [stdout] %s\n", NR, $0 }'
	survives sed 's/^/Jun 22 10:56:20 cellar Run[812]: /'
	survives grep -n ''
	survives cat -n
	survives awk '{ printf "[0h3m%ds] %s %s\n", NR, (NR == 15 ? "WARNING" : "INFO"), $0 }'
	survives sed 's/.*/    "&",/'
	survives sed $'s/^/\033[32m/; s/$/\033(B\033[m\017/'
	survives awk '{ printf "%s<br />", $0 }'
	survives awk '{ printf "<tr><td class=n></td><td><span>%s</span></td></tr>", $0 }'
	survives awk 'NR == 1 { for (i = 0; i < 4000; i++) printf "<td>12.5 ms</td>"; print "<pre>" } 1'
	survives_in "$UNIXBENCH" sed '/lps\|KBps\|^System B\|0 *[0-9]*\.0$/s/\.0\b//g'
}

@test "the lines of hosts that take turns are not mixed" {
	for hosts in 'node1 node2' 'alpha beta' '10.0.0.1 10.0.0.2' '0 1' 'job[1] job[2]' 'box:2201 box:2202'; do
		paste -d '\n' <(sed "s/^/${hosts% *}: /" "$UNIXBENCH") <(sed "s/^/${hosts#* }: /; s/cellar/attic/; s/248800/248801/" "$UNIXBENCH") >both.log
		succeeds fake import both.log -o "$hosts"
		succeeds fake report "$hosts"/*.run --format json
		json_holds 'map([.machine.host, .results[0].rate, (.results | length)]) == [["cellar", 248800, 6], ["attic", 248801, 6]]'
	done
}

@test "a copy count is its own report's, however far down it stands, and any cut gets a warning" {
	{ sed -n 10,12p "$UNIXBENCH" && seq 100 && tail -n +27 "$UNIXBENCH"; } >aborted.txt
	succeeds fake report aborted.txt --format json
	json_holds '[.indexes[] | [.copies, .time]] == [[4, null]]'
	for mark in '（中略）' 'and so on' '' '…' ----- '~~~'; do
		edited "13,28c \\ $mark" "$UNIXBENCH"
		if [ -z "$mark" ]; then edited 13,32d "$UNIXBENCH"; fi
		[[ $stderr == *'the report was cut here'* ]] || fail "no warning for $mark"
	done
	edited '15,29c Why is that?
		32,$d' "$UNIXBENCH"
	[[ $stderr == *'line 15: the report may have been cut here'* ]]
}

@test "a table of ratios and a diff are refused" {
	printf '%s\n' '| test | old | new | factor |' '| Pipe Throughput | 284.3 | 1092.6 | 3.8 |' >ratio.md
	refused "line 2 has a test's figures, but not as a program prints them" fake import ratio.md
	sed 's/248800.0/248900.0/' "$UNIXBENCH" >other.txt
	for style in -u --normal -c; do
		diff "$style" "$UNIXBENCH" other.txt >changes.diff || true
		refused 'is part of a diff of two reports' fake import changes.diff
	done
	{ cat "$UNIXBENCH" && diff -u "$UNIXBENCH" other.txt; } >commit.txt || true
	succeeds figures commit.txt
	[ "$output" = "$(figures "$UNIXBENCH")" ]
}

@test "UnixBench's page gives what its text gives, also pasted or in one line" {
	succeeds figures "$IMPORTS/unixbench.html"
	[ "$output" = "$(figures "$UNIXBENCH")" ]
	succeeds fake report "$IMPORTS/unixbench.html" --format json
	json_holds '.machine | .host == "cellar" and .architecture == "x86_64" and .cpu_model == "Example CPU at 2 GHz"'
	survives_in "$IMPORTS/unixbench.html" tr -d '\n'
	survives_in "$IMPORTS/unixbench.html" sed -z 's/<\/t[dh]>\n/\t/g; s/<[^>]*>//g'
}

@test "UnixBench's CSV is read as spreadsheets save it, and a doubtful cell is named" {
	succeeds rates "$IMPORTS/unixbench.csv"
	[ "$output" = "$(rates "$UNIXBENCH")" ]
	for edit in 's/,/;/g; s/\./,/g' 's/,/\t/g' 's/[^,]*/"&"/g' 's/\.0//g' 's/.*/\L&/' '1i My results,,,' 's/$/,,\n,,,/' \
		's/248800.0/"248,800.0"/'; do
		survives_in "$IMPORTS/unixbench.csv" sed "$edit"
	done
	sed 's/248800.0/"248,800"/' "$IMPORTS/unixbench.csv" >doubt.csv
	refused 'line 2 has "248,800"' fake import doubt.csv
	sed 's/,/;/g; s/248800.0/248.800/' "$IMPORTS/unixbench.csv" >doubt.csv
	refused 'line 2 has "248.800"' fake import doubt.csv
	sed '1s/^/Kernel,/; 2,$s/^/6.1,/; 2a # after the patch' "$IMPORTS/unixbench.csv" >notes.csv
	exits 0 fake import notes.csv
	[[ ${#lines[@]} == 2 && $stderr == *'the column "Kernel" is no test'* ]]
	sed 's/,66200.0//' "$IMPORTS/unixbench.csv" >short.csv
	refused 'line 2 has not the 4 cells' fake import short.csv
	sed -n '18,23{s/   */;/g; s/\./,/g; p}' "$UNIXBENCH" >table.csv
	exits 0 fake report table.csv --format json
	json_holds '.indexes[0] | .items == 3 and (.score | near(200))'
}

@test "each row of lmbench 1.0 is a run, and our own tables are read back" {
	succeeds fake import "$IMPORTS/lmbench-1.txt" -o runs
	succeeds fake report runs/*.run --format json
	json_holds 'map([.machine.host, (.results | map({(.test): (.rate | round)}) | add | .["proc-fork"], .["mem-l1"], .["mem-tlb"])])
		== [["attic", 9500, 20, null], ["attic", 8500, 21, 650], ["cellar", 33500, null, null]]'
	exits 1 fake compare runs/*-02.run runs/*-01.run --fail-over 20
	fake report runs/*-02.run --format lmbench >ours.txt
	succeeds rates ours.txt
	[ "$output" = "$(rates runs/*-02.run)" ]
	sed 14d "$IMPORTS/lmbench-1.txt" >fewer.txt
	exits 0 fake import fewer.txt
	[[ $stderr == *'fewer rows of this machine than others, so its mem-l1 is left out'* ]]
}

@test "lmbench 3's empty cells are told by their columns, and never guessed" {
	succeeds fake report "$IMPORTS/lmbench-3.txt" --format json
	json_holds '.results | map({(.test): [(.rate * 10 | round / 10), .unit]}) | add | .getppid == [250, "ns"] and
		.["signal-install"] == [350, "ns"] and .["proc-sh"] == [12000, "us"] and .["tcp-latency"] == [33, "us"] and .["rpc-udp"] == null'
	survives_in "$IMPORTS/lmbench-3.txt" sed 's/^/> /'
	survives_in "$IMPORTS/lmbench-3.txt" sed 's/^/12:00:01 /'
	sed 's/^cellar /       /' "$IMPORTS/lmbench-3.txt" >nameless.txt
	refused 'or is damaged' fake import nameless.txt
	tr -s ' ' <"$IMPORTS/lmbench-3.txt" >collapsed.txt
	refused 'lacks cells and has lost its columns' fake import collapsed.txt
}
