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
	exits 0 figures commit.txt
	[[ $stderr == *'line 45: this row'* ]]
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
		's/248800.0/"248,800.0"/' 's/248800.0/"248 800,0"/'; do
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

@test "thousands separators, comment marks, long dashes and joined lines change no figure" {
	survives sed -E ':a; s/([0-9])([0-9]{3}[.,][0-9])/\1,\2/; ta'
	survives sed -E ":a; s/([0-9])([0-9]{3}[.'][0-9])/\\1'\\2/; ta"
	survives_in "$UNIXBENCH" sed -E '/OS:|CPU|Version/b; s/([0-9])\.([0-9])/\1,\2/g; :a; s/([0-9])([0-9]{3}[.,][0-9])/\1.\2/; ta'
	survives sed 's|.*|/* & */|'
	for mark in '// ' '//' ' * ' '## ' '; ' '% ' '-- '; do
		survives sed "s|^|$mark|"
		survives_in "$IMPORTS/lmbench-3.txt" sed "s|^|$mark|"
	done
	survives_in "$UNIXBENCH" sed -z 's/\(tests\|samples)\|Index Score[^\n]*\)\n\n/\1 /g'
	for dash in — – '\&#8212;' '\&ndash;'; do
		survives_in "$UNIXBENCH" sed "s/ -- / $dash /g; s/ - / – /"
		succeeds fake report changed.txt --format json
		json_holds '.machine.os == "GNU/Linux" and .machine.kernel != null'
	done
}

@test "a page's description for search engines is no run" {
	for quote in "$(sed -n 11,14p "$UNIXBENCH")" "$(sed -n 13p "$UNIXBENCH")"; do
		for head in '<meta property="og:description" content="%s" />' '<meta name=x\n content="%s"\n>' \
			'<script type="application/ld+json">{"description": "%s"}</script>' 'Use <meta tags.%.0s'; do
			# shellcheck disable=SC2059 # the head is the format
			{ printf "$head\n<pre>\n" "$quote" && cat "$UNIXBENCH"; } >page.html
			succeeds figures page.html
			[ "$output" = "$(figures "$UNIXBENCH")" ]
		done
	done
	{ cat "$UNIXBENCH" && echo '<meta content="open' && cat "$BYTE"; } >open.html
	exits 0 fake import open.html
	[[ $stderr == *'a description of the page begins here and never ends'* ]]
}

@test "a CSV figure may have an exponent, and a rounded one is known to be rounded" {
	sed 's/248800.0/2.488E+05/' "$IMPORTS/unixbench.csv" >exponent.csv
	succeeds rates exponent.csv
	[ "$output" = "$(rates "$UNIXBENCH")" ]
	printf '%s\n' 'Concurrency;Pipe Throughput;Process Creation' '1;1,25E+06;2520' '2;1.250.000;2.520' >german.csv
	succeeds fake report german.csv --format json
	json_holds '[.results[].rate | round] == [1250000, 2520, 1250000, 2520]'
}

@test "lmbench's tables are read as mail wraps them, and with a wider Host column" {
	survives_in "$IMPORTS/lmbench-3.txt" fold -s -w 70
	survives_in "$IMPORTS/lmbench-3.txt" sed '6s/ ---- ----$/\n---- ----/'
	printf '%s\n' 'Host                 OS   Mhz   L1 $   L2 $    Main mem    Rand mem    Guesses' \
		'--------- -------------   ---   ----   ----    --------    --------    -------' \
		'snipe      Linux 2.4.26   933 3.2150 7.5100   76.8' >memory.txt
	succeeds fake report memory.txt --format json
	json_holds '.results[] | select(.test == "mem-main") | .rate | near(76.8)'
	survives_in "$IMPORTS/lmbench-3.txt" sed '4,5s/^/     /; 6s/^/-----/; 7s/cellar    /cellar         /'
	printf '%s\n' 'Host                 OS Description              Mhz' '' '--------- ------------- ----------------------- ----' \
		'snipe      Linux 2.4.26       i686-pc-linux-gnu  933' >two.txt
	succeeds fake report two.txt --format json
	json_holds '[.results[] | [.test, .rate]] == [["mhz", 933]]'
}

# SED WARNING: the summary is still one run after that edit, and the warning names what was left out.
warned_of() {
	edited "$1" "$IMPORTS/lmbench-3.txt"
	[[ $stderr == *"$2"* ]] || fail "no warning: $2"
}

@test "no lmbench figure is filed by a guess, and no table is passed over in silence" {
	warned_of '13s/30.0        33.0/30.0 33.0/' 'line 13: "33.0" stands in no column'
	json_holds 'all(.results[]; .test != "rpc-udp" and .test != "tcp-latency")'
	warned_of '7a ratio      Linux 5.10.0 1.00 1.02 0.98 1.00 1.01 1.00 0.99 1.00 1.00 1.03 1.10' 'line 8: this row is not of a machine'
	warned_of '7a           new over old  1.00 1.02 0.98 1.00 1.01 1.00 0.99 1.00 1.00 1.03 1.10' 'line 8: this row'
	warned_of '7s/$/  <-- slower/' 'line 7: this row'
	warned_of '7a newer      6.1-over-old 1.00 1.02 0.98 1.00 1.01 1.00 0.99 1.00 1.00 1.03 1.10' 'line 8: this row'
	warned_of '7s/ 850. 12.K/\n    1.02 0.98/' 'line 8: this row has figures that fit no columns'
	warned_of 10,12d 'line 10: this row has no heading'
	warned_of '10s/Host  /Kernel/; 12s/^-//' 'line 12: this table lacks its heading'
	warned_of '13a More\ncellar     Linux 5.10.0 1367 778. 803. 2058.5 4659.4 1303.9 1303.5 4664' 'line 15: this row does not fit'
	warned_of 6d 'line 4: this table lacks the rule'
	warned_of 10d 'line 11: this table lacks its heading'
	warned_of '13s/30.0  *33.0/30.0\n33.0/' 'line 14: this row has figures that fit no columns'
}

@test "lmbench's machines keep their own figures, whatever their names" {
	sed 's/cellar     Linux 5.10.0/delta         3.3.0-bfs/' "$IMPORTS/lmbench-3.txt" >named.txt
	succeeds rates named.txt
	[ "$output" = "$(rates "$IMPORTS/lmbench-3.txt")" ]
	printf '%s\n' 'Host OS Description Mhz' '----------- ------------- --------- ----' \
		'server-a1-x Linux 6.1 gnu 900' 'server-a1-y Linux 6.1 gnu 800' \
		'Host OS Pipe UDP RPC/ TCP RPC/' '----------- ------------- --- --- --- --- ---' \
		'server-a1-y Linux 6.1 8 18 28 38 48' 'server-a1-x Linux 6.1 9 19 29 39 49' >twins.txt
	succeeds fake import twins.txt -o runs
	succeeds fake report runs/*.run --format json
	json_holds 'map([.machine.host, (.results[] | select(.test == "mhz" or .test == "pipe-latency") | .rate | round)]) ==
		[["server-a1-x", 900, 9], ["server-a1-y", 800, 8]]'
}

@test "what is passed over outside any run is named too, and lmbench's raw file by its name" {
	printf '%s\n' '[lmbench3.0 results for Linux tern 6.1.55 x86_64]' 'Simple syscall: 0.1184 microseconds' >raw.0
	refused "raw lmbench result file, not its summary (run 'make summary')" fake import raw.0
	{ echo 'Pipe Throughput 12x4.0 lps (10.0 s, 7 samples)' && cat raw.0 "$UNIXBENCH"; } >mixed.txt
	exits 0 fake import mixed.txt
	[[ $stderr == *'line 1: this row cannot be read'* && $stderr == *'line 2: this is a raw lmbench'* ]]
	{ cat "$UNIXBENCH" && seq 100 | sed 's/^/word /' && echo 'Pipe Throughput 284.3 1092.6'; } >typed.txt
	exits 0 fake import typed.txt
	[[ $stderr == *"has a test's figures, but not as a program prints them"* ]]
}
