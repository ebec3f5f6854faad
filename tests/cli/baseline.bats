#!/usr/bin/env bats
load common

# bats file_tags=unhurried,any-platform

index_against() {
	succeeds fake -q -c 1 -i 1 pipe spawn --format json --baseline "$1"
	json_holds "[.results[].index] | (.[0] | near($2)) and (.[1] | near($3))"
}

@test "the built-in baselines hold the published figures" {
	for expected in 'george [43,12440,4000,126,15000,7695.4]' 'gnome1 [4.8,1115.6,500.9,18.8,2252.5,1155.6]' \
		'byte-3.11 [16.5,null,1318.5,null,null,null]'; do
		succeeds fake -q -c 1 -i 1 --format json --baseline "${expected% *}"
		json_holds "[.results[].baseline] == ${expected#* }"
	done
	index_against GNOME1 '248800 / 1115.6' '2520 / 18.8'
}

@test "a baseline typed by hand works with a BOM, CRLF, blank lines, any case, tabs or spaces" {
	printf '\xef\xbb\xbfINDEX 100\r\n\r\n# mine\r\n  Pipe\t\t1.244e5 LPS # measured\r\nSPAWN = 5040' >mine
	index_against mine 200 50
}

@test "an index.base works" {
	printf '# Scores\n\npipe|10|lps|1|12440|2\r\nspawn|20|lps|1|252|1 # late\nshell8|60|lpm|6|6|1\n' >index.base
	index_against index.base 200 100
}

@test "a doubtful baseline is refused with file and line" {
	while IFS='~' read -r line message; do
		printf 'spawn 5\n%b\n' "$line" >mine
		refused 'mine:2: ' fake --baseline mine
		refused "$message" fake --baseline mine
	done <<'END'
pipe 0~above zero
pipe -3~above zero
pipe 12,440~ambiguous
pipe 12 440~ambiguous
pipe 12 k~ambiguous
Spawn 6~twice
pipe~no value
pipe inf~not a number
pipe 1e99~outside the range
pipe 1.2.3~not a number
pipe 5;quit~not a number
index 0~above zero
indx 100~is it 'index'
# old\rpipe 5~bare CR
pipe|10|lps|5~six fields
pipe|10|lps|0|0|2~above zero
pipe 1\0~NUL
format 3~newer
END
}

@test "empty, endless and oversized baselines are refused" {
	: >mine
	refused 'mine:1: this baseline has no figures' fake --baseline mine
	head -c 20000 /dev/zero | tr '\0' x >mine
	refused 'mine:1: the line is over the limit of 16384 bytes' fake --baseline mine
	yes '# comment' | head -c 2000000 >mine
	refused 'over the limit of 1 MiB' fake --baseline mine
	refused 'Is a directory' fake --baseline "$PWD"
}

@test "a run can be a baseline, directly or under a name" {
	FAKE_RATE_pipe=124400 fake -q -o a.run >/dev/null
	index_against a.run 20 10
	succeeds fake baseline a.run mine
	[ "$output" = results/mine.baseline ]
	index_against mine 20 10
	succeeds fake list
	has_line '^baseline +mine +fake, FakeOS 1.0, 1 copy$'
	refused 'exists already' fake baseline a.run mine
	refused 'exists already' fake baseline a.run george
	refused 'cannot name a baseline' fake baseline a.run ../up
}

@test "a flawed run cannot be a baseline" {
	FAKE_FAIL=pipe run fake -q -o a.run
	refused 'cannot be a baseline' fake baseline a.run mine
}

@test "another workload version or unit is not indexed" {
	printf 'pipe 5 version 2\nspawn 5 lpm\nexecl 172 version 1\n' >mine
	succeeds fake -q -c 1 pipe spawn execl --baseline mine
	has_line 'SUM of  1 items +100.0$'
	says 'pipe is not indexed: the baseline has it in another workload version'
	says 'spawn is not indexed: the baseline has it in another unit'
}
