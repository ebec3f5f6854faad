#!/usr/bin/env bats
# Many hosts through ClusterShell.
load common
load sshd

# An ssh that stays here, and gives each host the fake agent's settings in the file of its name.
fake_hosts() {
	needs clush
	cat >ssh.sh <<-'END'
		#!/bin/sh
		shift $(($# - 2))
		set -a
		if [ -f "./$1" ]; then . "./$1"; fi
		exec sh -c "$2"
	END
	stand_in ssh ssh.sh
}

# Hosts n1 to n4, which differ twofold, with pipe at this percentage of their usual rates.
set_rates() {
	for host in 1 2 3 4; do
		echo "FAKE_RATE_pipe=$(((1000 + 333 * host) * $1 + host * $1 % 7)) FAKE_MODEL=m$host FAKE_BOOT=$host-$1" >"n$host"
	done
}

# bats test_tags=any-awk
@test "fifty nodes through the exec worker give fifty run files" {
	needs clush
	mkdir scratch
	TMPDIR=$PWD/scratch succeeds fake -q fleet -w 'node[01-50]' --worker exec -c 1 -i 2 --label "it's 100%" --format json
	json_holds '(.hosts | length) == 50 and all(.hosts[]; .status == "ok" and (.results | length) == 7)'
	succeeds fake report "results/it's 100%"/node07-*.run --format json
	json_holds '.complete and .machine.node == "node07" and .label == "it\u0027s 100%"'
	is_empty scratch
}

@test "real hosts are measured over ssh, and a dead one costs its own row" {
	needs clush
	start_sshd
	troubled '1 of 3 hosts failed' real -q fleet -w 'far[1-2],dead' pipe syscall -c 1 -i 1 -t 0.05 -o out
	has_line '^far1 +[0-9!]'
	has_line '^far2 +[0-9!]'
	has_line '^dead .* FAILED$'
	[ "$(find out -name '*.run' | wc -l)" = 2 ]
	is_empty "$FAR_TMP"
}

# bats test_tags=any-awk
@test "outliers, failed tests, cut runs and slow hosts are marked" {
	fake_hosts
	echo 'FAKE_RATE_pipe=150000' >n2
	echo 'FAKE_RATE_pipe=240000' >n3
	echo 'FAKE_FAIL=spawn' >n4
	echo 'FAKE_PLANS=9' >n5
	echo 'exec sleep 600' >n6
	troubled '3 of 8 hosts failed' fake -q fleet -w 'n[1-8]' pipe spawn -c 1 --max-time 5
	has_line '^n2 +!150.0k +2520 .* outlier$'
	has_line '^n3 +240.0k +2520 +[0-9.]+$'
	has_line '^n4 +248.8k +- +- +FAILED$'
	has_line '^n5 +248.8k .* FAILED$'
	says 'FAILED: n4: spawn: it was told to fail'
	says 'FAILED: n6: it did not finish in 5 s'
	troubled incomplete fake report results/fleet-*-01/n5-*.run
}

# bats test_tags=unhurried,any-awk
@test "compare pairs each host with itself" {
	fake_hosts
	set_rates 100
	fake -q fleet -w 'n[1-5]' pipe -c 1 --label old >/dev/null
	set_rates 97
	fake -q fleet -w 'n[1-4]' pipe -c 1 --label new >/dev/null
	exits 1 fake compare old new --format json
	json_holds '.changes[0] | .verdict == "slower" and .low > -3.1 and .high < -2.9'
	exits 1 fake compare old new
	says '4 hosts, each against itself'
	says 'n5 is left out: only one side has it'
	exits 0 fake compare results/old/n[12]-*.run --vs results/new/n[12]-*.run
	has_line '^Verdict: inconclusive'
}

# bats test_tags=unhurried,any-awk
@test "a host that was cut, busy or rebuilt is left out of a comparison, unless half of them were" {
	fake_hosts
	set_rates 100
	fake -q fleet -w 'n[1-4]' pipe -c 1 --label old >/dev/null
	for flaw in FAKE_PLANS=9 FAKE_OTHERS=1 FAKE_MODEL=other; do
		set_rates 97
		echo "$flaw FAKE_RATE_pipe=1000" >>n1
		run fake -q fleet -w 'n[1-4]' pipe -c 1 --label "$flaw"
		exits "$([ "$flaw" = FAKE_PLANS=9 ] && echo 2 || echo 1)" fake compare old "$flaw" --format json
		json_holds '.changes[0].low > -3.1 and any(.warnings[]; startswith("n1 is left out"))'
	done
	exits 2 fake compare old --vs results/FAKE_PLANS=9/n[12]-*.run
	exits 0 fake compare old --vs results/FAKE_MODEL=other/n[12]-*.run
	says 'different CPU models'
}

# bats test_tags=unhurried,any-awk
@test "bad names stop it before any host is reached" {
	fake_hosts
	echo 'touch reached' >n1
	refused 'needs its hosts' fake fleet
	refused "unknown test 'pipf'" fake fleet -w n1 pipf
	refused 'finds no host' fake fleet -w 'n[1-'
	for nodes in -oProxyCommand=id 'n1,-x' 'n1,a;id' 'n1,a b' "n1,\$(id)" 'n1,../x' "@x';touch\${IFS}reached;'"; do
		refused '-w: ' fake fleet -w "$nodes"
	done
	[ ! -e reached ]
}
