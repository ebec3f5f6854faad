#!/usr/bin/env bats
# No process and no empty file is left behind, however a run ends.
# shellcheck disable=SC2016,SC2154 # the scripts expand their own variables; bats sets stderr
load common

# bats file_tags=any-awk,any-platform

# A script that starts a child and a daemon, lists all three in the file pids, and goes on as told.
write_spawner() {
	needs_linux
	needs setsid
	cat >spawner <<-END
		#!/bin/sh
		sleep 60 >/dev/null 2>&1 &
		child=\$!
		setsid sh -c 'trap "" HUP; sleep 60 & echo \$! >>$PWD/pids' </dev/null >/dev/null 2>&1
		printf '%s\n' \$child \$\$ >>$PWD/pids
		touch $PWD/started
		$1
	END
	chmod +x spawner
}

# PROGRAMS ARGUMENT...
leaves_nothing() {
	for signal in TERM KILL; do
		rm -f pids started
		UB_BINDIR=$1 "$RUN" -q "${@:2}" >/dev/null 2>&1 3>&- &
		eventually test -e started
		kill "-$signal" $!
		wait $! || true
		eventually all_gone pids
	done
}

# bats test_tags=unhurried
@test "what a wrapper, a switch or a build started ends with kindex" {
	write_spawner 'sleep 60'
	leaves_nothing "$FAKE_PGMS" --on wrap:./spawner
	leaves_nothing "$FAKE_PGMS" bisect local local --build ./spawner
	leaves_nothing "$FAKE_PGMS" ab switch:./spawner switch:true --timeout 0.3
}

# bats test_tags=unhurried
@test "so does what a finished build left running, unless kindex ends as planned" {
	write_spawner true
	printf '#!/bin/sh\ntouch measuring\nexec sleep 60\n' >hang
	chmod +x hang
	UB_BINDIR=$FAKE_PGMS "$RUN" -q bisect wrap:./hang local --build ./spawner >/dev/null 2>&1 3>&- &
	eventually test -e measuring
	run ! all_gone pids
	kill -KILL $!
	eventually all_gone pids
	rm pids
	exits 0 fake -q bisect local local pipe -c 1 -i 2 --build ./spawner
	sleep 0.2
	run ! all_gone pids
	head -n 2 pids | xargs kill
}

@test "so does what --command started" {
	write_spawner 'sleep 60'
	takes_its_turn
	leaves_nothing "$PGMS" command --command "$PWD/spawner"
}

# bats test_tags=unhurried
@test "so does what clush started" {
	needs clush
	write_spawner 'sleep 60'
	stand_in ssh spawner
	leaves_nothing "$FAKE_PGMS" fleet -w 'node[1-2]'
}

# As under CI or cron, no shell controls the group. The kernel hangs such a group up if it has a stopped
# member and seems to lose its last tie to the session.
# bats test_tags=unhurried
@test "the end of a wrapper or a switch does not hang up the caller's process group" {
	needs setsid
	cat >job <<-'EOF'
		sleep 60 >/dev/null 2>&1 3>&- &
		kill -STOP $!
		"$@" || echo failed
		kill -KILL $!
		wait $!
	EOF
	set -- setsid -w env --default-signal=HUP UB_BINDIR="$FAKE_PGMS" sh job "$RUN" -q
	for words in '--on wrap:env' 'ab switch:true switch:true'; do
		# shellcheck disable=SC2086 # several words
		exits $((128 + 9)) "$@" $words pipe -c 1 -i 2
		lacks '^failed$'
	done
}

@test "a fleet's host stops in mid-sample when nobody reads its output" {
	own_programs
	"$OWN/kindex-measure" -q pipe -c 1 -i 1 -t 60 --slice 60000 2>errors | grep -m 1 -q ' shape '
	eventually none_left
	grep -q 'its output was closed' errors
}

# bats test_tags=unhurried
@test "a full disk leaves no run file without a sample, and compare passes over an empty one" {
	needs_to_mount() { unshare -Urm true 2>/dev/null || skip "needs user namespaces"; }
	fake -q -c 1 pipe --label x
	: >results/x/empty.run
	exits 0 fake compare x x
	[[ $stderr == *'empty.run is empty, and is left out'* ]]
	needs_to_mount
	mkdir small
	UB_BINDIR=$FAKE_PGMS UB_RESULTDIR=small run --separate-stderr unshare -Urm sh -c \
		'mount -t tmpfs -o size=4k none small && head -c 4096 /dev/zero >small/.full
		"$0" -q pipe; "$0" -q ab local local pipe; "$0" import "$1"; ls small' "$RUN" "$FIXTURES/reports/byte.txt"
	[[ $stderr == *'No space left on device'* && -z $output ]]
}
