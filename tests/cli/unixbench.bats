#!/usr/bin/env bats
# --unixbench, with scripts in place of its two programs.
load common
load sshd

@test "with its two programs the score is the whole one" {
	make_unixbench "a folder"
	succeeds quick --unixbench "a folder" -o x.run
	has_line '^Double-Precision Whetstone +55.0 +5500.0 +1000.0$'
	has_line '^System Benchmarks Index Values '
	has_line '^System Benchmarks Index Score +[0-9.]+$'
	lacks 'Partial|Do not hold'
	succeeds real report x.run --format json
	json_holds '.indexes[0] | .items == 12 and .score == .unixbench_score'
	grep -q '^sample test=dhry2reg .* loops=1000 ' x.run
	sed '/test=shell8\|name=shell8/d; s/^end .*//' x.run >short.run
	run real report short.run
	has_line 'Index Score \(Partial Only\)'
}

# bats test_tags=any-awk
@test "they run in copies, and on another machine" {
	start_sshd
	make_unixbench clone/UnixBench
	succeeds real -q whetstone-double --unixbench clone -c 2 --on ssh:far --format json
	json_holds '[.results[].test] == ["whetstone-double"] and (.results[0].rate / 11000 - 1 | fabs) < 0.001'
}

# bats test_tags=any-awk
@test "a folder that is not built, and a program that counts nothing, are errors" {
	refused 'has no pgms/dhry2reg' real --unixbench .
	refused '--unixbench DIR runs' real dhry2reg
	make_unixbench built
	printf '#!/bin/sh\necho "COUNT|0|1|lps"\n' >built/pgms/dhry2reg
	troubled 'printed no COUNT line' quick dhry2reg --unixbench built
}
