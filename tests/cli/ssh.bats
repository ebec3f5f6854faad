#!/usr/bin/env bats
# ssh: targets, against a real sshd.
# shellcheck disable=SC2016 # the far side expands its own variables
load common
load sshd

# bats test_tags=any-awk
@test "the programs go there, run and are cleaned up" {
	start_sshd
	succeeds quick --on ssh:far --format json
	json_holds '.complete and .indexes[0].items == 6'
	is_empty "$FAR_TMP"
}

# bats test_tags=any-awk
@test "other suites bring their helpers, and a command runs there" {
	start_sshd
	succeeds quick --on ssh:far proc-sh mem-latency.4k --command 'ls "$TMPDIR"/kindex.* >'"$PWD/there" --format json
	json_holds '[.results[] | select(.test | startswith("command-") | not) | .rate > 0] == [true, true, true]'
	grep -qx proc-image there
	run ! grep -x 'execl-image\|pipe' there
}

# bats test_tags=any-awk
@test "ab reaches it too, also with a build that is there already" {
	start_sshd
	cp -R "$FAKE_PGMS" "it's; \$(there)"
	exits 0 fake -q ab ssh:far ssh:far pipe -c 1 -i 2 --pgms-b "$PWD/it's; \$(there)"
	has_line '^Verdict: same'
}

@test "a dropped connection keeps what was measured, and the far side still cleans up" {
	start_sshd
	real -q --on ssh:far pipe -c 1 -i 1000 -t 0.02 -o x.run >report 2>errors 3>&- &
	eventually has_samples x.run 2
	[ "$(stat -c %a "$FAR_TMP"/kindex.*)" = 700 ]
	kill -KILL "$(cat ssh.pid)"
	wait $! || status=$?
	[ "$status" = 2 ]
	grep -q 'the run is incomplete' errors
	grep -q '^Pipe Throughput .* lps' report
	eventually is_empty "$FAR_TMP"
}

# bats test_tags=any-awk
@test "programs that do not run there, and a dead host, are explained" {
	start_sshd
	cp -R "$FAKE_PGMS" foreign
	LC_ALL=C sed -i 's|/ld-|/xx-|' foreign/kindex-agent
	refused 'its CPU or its libc differs' env UB_BINDIR=foreign "$RUN" --on ssh:far
	is_empty "$FAR_TMP"
	refused 'nothing was measured: ssh:dead' fake --on ssh:dead
}

@test "a host name is never an option or a command" {
	printf '#!/bin/sh\ntouch called\n' >ssh.sh
	stand_in ssh ssh.sh
	for name in -oProxyCommand=id user@-x "'a;id'" "'\$(id)'" 'a b' "''"; do
		refused 'must name one host' fake --on "ssh:$name"
	done
	[ ! -e called ]
}

@test "halves of an ab that ran under different boots get the allowance for boots" {
	exits 0 fake -q ab 'wrap:env FAKE_BOOT=1' 'wrap:env FAKE_BOOT=2 FAKE_RATE_pipe=240000' pipe -c 1
	has_line '^Verdict: inconclusive'
	says 'Fewer than 3 boots a side'
}

# bats test_tags=any-awk
@test "--with takes files, folders and programs with their libraries there" {
	start_sshd
	needs cc
	mkdir -p "work/it's a \$(folder)/.hidden"
	cd work
	echo 42 >"it's a \$(folder)/.hidden/answer"
	touch -t 200102030405 "it's a \$(folder)/.hidden/answer"
	ln -s .hidden/answer "it's a \$(folder)/link"
	echo 'int seven(void) { return 7; }' | cc -shared -fPIC -x c - -o ../libseven.so
	echo 'int seven(void); int main(void) { return seven() - 7; }' |
		cc -x c - -o tool -L.. -lseven -Wl,-rpath,"$BATS_TEST_TMPDIR"
	succeeds quick command --on ssh:far --with tool --with "it's a \$(folder)/" \
		--command "tool && ./tool && grep -qx 42 it*/link && date -r it*/link | grep -q 2001 && ls \"\$LD_LIBRARY_PATH\" >'$PWD/libraries' && pwd >'$PWD/place'"
	[ "$(cat libraries)" = libseven.so ]
	[[ $(cat place) == "$FAR_TMP"/* ]]
	is_empty "$FAR_TMP"
	refused 'cannot take' quick --on ssh:far --with missing
}

# bats test_tags=any-awk
@test "nothing is written through a link, and a read-only folder is removed too" {
	start_sshd
	mkdir -p work/data big
	echo own >big/input
	ln -s "$PWD/big" work/data/big
	ln -s "$PWD/big/input" work/data/input
	cd work
	before=$(stat -c '%i %y %z' ../big ../big/input)
	for order in 'data data/big/input data/input' 'data/input data/big/input data'; do
		read -r first second third <<<"$order"
		succeeds quick command --on ssh:far --with "$first" --with "$second" --with "$third" \
			--command 'grep -q own data/big/input data/input && echo own 2 | tee data/input >data/big/input && mkdir -p ro/in && chmod 500 ro'
		[ "$(stat -c '%i %y %z' ../big ../big/input)" = "$before" ]
		is_empty "$FAR_TMP"
	done
}

# bats test_tags=any-awk
@test "a user who is not root gets rid of a read-only folder there too" {
	needs_root
	needs setpriv
	mkdir -m 777 far
	chmod 755 "$BATS_RUN_TMPDIR" "$BATS_TEST_TMPDIR/.."
	printf '#!/bin/sh\nTMPDIR="%s/far" exec setpriv --reuid 65534 --regid 65534 --clear-groups sh\n' "$PWD" >ssh.sh
	stand_in ssh ssh.sh
	succeeds quick command --on ssh:far --with ssh.sh --command 'mkdir -p ro/in && chmod 500 ro'
	is_empty far
}
