#!/usr/bin/env bats
# reboot: targets, against a stand-in for ssh and its machine.
# shellcheck disable=SC2016,SC2154 # some text must stay unexpanded; bats sets stderr
load common

# bats file_tags=unhurried,any-awk,any-platform

# OLD NEW: the settings of the two kernels. It starts in a third.
make_machine() {
	export FAKE_MACHINE=$PWD/machine
	mkdir -p machine/bin machine/proc/sys/kernel/random
	stand_in ssh "$FAKE_TOOLS/fake_host.sh"
	for tool in boot uname sleep; do ln -s "$FAKE_TOOLS/fake_host.sh" "machine/bin/$tool"; done
	echo 'cpu 0 0 0 0 0 0 0 0 0 0' >machine/proc/stat
	echo FAKE_KERNEL=stock >machine/stock
	echo "FAKE_KERNEL=6.1 ${1:-}" >machine/old
	echo "FAKE_KERNEL=6.2 ${2:-}" >machine/new
	machine/bin/boot stock || rm machine/commands
}

# SETTINGS...: a commit for each.
commit_kernels() {
	needs git
	export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.org}
	git init -q .
	for settings; do
		echo "$settings" >kernel
		git add kernel && git commit -qm "$settings"
	done
}

reboots() {
	fake ab 'reboot:lab boot old' 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 "$@"
}

booted() {
	[ "$(tail -n +2 machine/boots | xargs)" = "$*" ] || fail "it booted: $(xargs <machine/boots)"
}

ends_with() {
	[[ ${stderr_lines[-1]} == *"$1"* ]] || fail "the last line does not say: $1"
}

@test "a plain loss is decided after three boots a side, and compare repeats it" {
	make_machine FAULT=hangs FAKE_RATE_pipe=200000
	exits 1 reboots --label x --seed 2 --margin 3
	has_line '^Verdict: slower \(margin 3%, alternating boots\)'
	says 'new: reboot:lab boot new, kernel 6.2, 3 runs in 3 boots'
	[[ $(tail -n +2 machine/boots | xargs) =~ ^old\ new\ new\ old\ (new\ old|old\ new\ old)$ ]]
	[[ $stderr =~ Boot\ 6\ of\ at\ most\ 16,\ side\ .\;\ at\ most\ [0-9:]+\ left\;\ so\ far\ 1\ slower ]]
	[[ ! $stderr =~ [0-9]{3}:[0-9]{2}\ left ]]
	ends_with "lab is in side A's kernel"
	first=$output
	run ! grep -v BatchMode=yes machine/logins
	exits 1 fake compare x-a x-b
	[ "$output" = "$first" ]
	refused 'nothing was measured: the experiment of the label x is finished' reboots --label x --margin 3
	refused 'give another --label' reboots --label x -t 0.1
}

@test "noisy boots go on to eight in balanced order, and each look spends part of the error rate" {
	# Every balanced order gives both sides as many fast boots as slow ones.
	make_machine 'FAKE_RATE_pipe=$((200000 + BOOTS % 2 * 18000))' 'FAKE_RATE_pipe=$((200000 + BOOTS % 2 * 18000))'
	exits 3 reboots -q --label x --strict --format json
	json_holds '.verdict == "inconclusive" and (.old | length) == 8 and (.new | length) == 8 and .complete'
	[[ $(tail -n +2 machine/boots | xargs) =~ ^old\ new\ new\ old(\ old\ new\ new\ old|\ new\ old\ old\ new){3}(\ old)?$ ]]
	[ "$(tail -n 1 machine/boots)" = old ]
	high=$(jq '.changes[0].high' <<<"$output")
	sed -i 's/first_look=3/first_look=0/' results/x-?/*.run
	exits 0 fake compare x-a x-b --format json
	json_holds ".changes[0].high < $high - 1"
}

@test "one build is refused unless its arguments differ or that is meant, and an idle machine is waited for" {
	make_machine BUSY=4 FAKE_KERNEL=6.1
	troubled 'not whole' reboots -q --label x
	says 'Both commands brought up the same kernel build'
	has_line '^pipe .* inconclusive$'
	booted old new old
	exits 0 fake compare x-a x-b --same-kernel
	exits 0 reboots -q --boots 1 --same-kernel --label y
	says 'Both sides ran the same kernel build'
	exits 0 fake compare y-a y-b
	exits 0 fake -q ab 'reboot:lab boot old' 'reboot:lab boot old' pipe -c 1 -i 2 --settle 0 --boots 1
	echo FAKE_KERNEL=6.1 FAKE_ARGUMENTS=pti=on FAKE_UPTIME=9 BUSY=4 >machine/new
	exits 0 fake -q ab 'reboot:lab boot new' 'reboot:lab boot old' pipe -c 1 -i 2 --boots 2
	lacks 'same kernel build|after boot'
	[ "$(wc -l <machine/sleeps)" = 9 ]
}

@test "a host that never reboots is an error, and no data" {
	make_machine '' FAULT=stays
	refused 'lab did not reboot: its boot id is the same' reboots --boot-timeout 1 --label x
	booted old old
	[ -z "$(find results/x-b -name '*.run')" ]
	ends_with "lab is in side A's kernel"
}

@test "a host that never returns keeps its boots, and the same label goes on" {
	make_machine '' 'FAULT=$([ $BOOTS != 4 ] || echo dies)'
	troubled 'boot 3 failed: reboot:lab boot new: lab did not come back within 1 s' reboots --boot-timeout 1 --label x --boots 2 --format json
	json_holds '.complete == false'
	ends_with "side B's command ran last, and lab does not answer"
	troubled 'not whole' fake compare x-a x-b
	refused 'cannot reach lab' reboots --label x --boots 2
	rm machine/down
	exits 0 reboots --label x --boots 2 --format json
	json_holds '.complete and (.old | length) == 2 and (.new | length) == 2'
	booted old new new new old
	exits 0 fake compare x-a x-b
}

@test "a side that comes up in another kernel, or with other arguments, is never data" {
	make_machine '' '; [ $BOOTS != 4 ] || FAKE_KERNEL=stock'
	troubled 'its kernel is "stock", and was "6.2"' reboots --label x
	booted old new new old
	echo 'FAKE_KERNEL=6.2 FAKE_ARGUMENTS=quiet' >machine/new
	troubled 'its boot_arguments is "quiet"' reboots --label x
	[ "$(find results/x-b -name '*.run' | wc -l)" = 1 ]
}

@test "the last line names the kernel if the way home fails" {
	make_machine '; [ $BOOTS = 2 ] || FAKE_KERNEL=stock'
	troubled 'lab is in the kernel stock' reboots --boots 1
	ends_with "side A's command ran last, and lab is in the kernel stock"
}

@test "a machine that looks like A's is not taken for it, and a finished label still brings it home" {
	make_machine FAKE_BUILD=aa 'FAKE_KERNEL=6.1 FAKE_BUILD=bb'
	printf '#!/bin/sh\n[ "$(tail -n 1 boots)" != new ] || [ -e mended ] || exit 1\nexec boot "$1"\n' >machine/bin/fussy
	chmod +x machine/bin/fussy
	troubled 'failed with status 1' fake ab 'reboot:lab boot old' 'reboot:lab fussy new' pipe -c 1 -i 2 --settle 0
	booted old new old
	echo FAKE_KERNEL=6.2 >machine/new
	set -- fake ab 'reboot:lab fussy old' 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --boots 1 --label x
	troubled 'lab is in the kernel 6.2' "$@"
	touch machine/mended
	refused 'is finished' "$@"
	booted old new old old new old
}

@test "a command that ssh never delivered is not waited for" {
	make_machine
	mv bin/ssh bin/real-ssh
	printf '#!/bin/sh\ncase $* in *ServerAlive*) ;; *) exec real-ssh "$@" ;; esac\n%s\n' \
		'script=$(cat); case $script in *"boot new"*) echo reset by peer >&2; exit 255 ;; esac; printf "%s\n" "$script" | real-ssh "$@"' >bin/ssh
	chmod +x bin/ssh
	refused 'its command failed with status 255: reset by peer' reboots
	booted old
}

@test "a drop in mid-run ends it, and that boot is measured again, with no label given too" {
	make_machine '' '; [ $BOOTS != 3 ] || FAKE_PLANS=4'
	troubled 'the run is incomplete' reboots --boots 1
	booted old new old
	[[ $stderr =~ --label\ (reboot-[0-9a-f]+) ]]
	label=${BASH_REMATCH[1]}
	exits 0 reboots --boots 1 --label "$label"
	booted old new old new old
	ls "results/$label-b"/*.run.old-1
}

@test "after Ctrl-C in a boot, the machine still ends in A's kernel" {
	make_machine '' FAULT=slow
	UB_BINDIR=$FAKE_PGMS "$RUN" ab 'reboot:lab boot old' 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 2>errors 3>&- &
	eventually test -e machine/hold
	kill -INT $!
	eventually grep -q 'Ctrl-C gives up' errors
	rm machine/hold
	wait $! || status=$?
	[ "$status" = 2 ]
	booted old new old
	[ "$(tail -n 1 errors)" = "lab is in side A's kernel." ]
}

@test "what cannot work is refused before any command runs" {
	needs_linux
	make_machine
	refused 'itself is the machine that kindex runs on' fake ab 'reboot:lab boot old' 'reboot:itself boot new'
	exits 128 fake bisect 'reboot:itself boot old' 'reboot:itself boot new' --build 'touch built'
	refused 'cannot reach dead: ssh: connect' fake --on 'reboot:dead boot old'
	refused 'or neither' fake ab local 'reboot:lab boot new'
	refused 'pippe' fake --on 'reboot:lab boot old' pippe
	refused 'needs a kernel: target' reboots --count
	refused '--settle needs' fake --settle 1
	refused "use sh -c" fake --on 'reboot:lab boot old && reboot'
	for words in lab '-oProxyCommand=id boot' "'a;id' boot"; do
		refused 'must name a host and then a command' fake --on "reboot:$words"
	done
	[[ ! -e machine/commands && ! -e built ]]
}

@test "a command that wants a password fails at once, and words stay words" {
	make_machine
	printf '#!/bin/sh\nread -r password || { echo "sudo: a password is required" >&2; exit 1; }\n' >machine/bin/sudo
	chmod +x machine/bin/sudo
	refused 'NOPASSWD' fake ab 'reboot:lab sudo boot old' 'reboot:lab sudo boot new'
	ends_with 'lab is in the kernel stock'
	succeeds fake -q --on "reboot:lab boot new '\$(touch x)' \$HOME * \"it's\"" pipe -c 1 -i 2 --settle 0 --format json
	json_holds '.complete and .machine.kernel == "6.2"'
	[ "$(cat machine/commands)" = "new \$(touch x) \$HOME * it's" ]
}

@test "bisect builds, reboots and judges, and skips a build that was not booted" {
	make_machine
	set -- fake -q bisect 'reboot:lab boot old' 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --expect 30 --label x
	exits 125 "$@" --build 'cp machine/stock machine/new' --boots 1
	exits 1 "$@" --build 'echo FAKE_RATE_pipe=100000 >machine/new' --boots 1
	exits 0 "$@" --build 'echo FAKE_KERNEL=6.3 >machine/new' --boots 1
	exits 125 "$@" --build 'cp machine/old machine/new' --boots 1
	exits 128 "$@" --build 'echo FAULT=dies >machine/new' --boot-timeout 1
	rm machine/down
	refused 'give another --label' reboots --label x
}

@test "series times each commit after its own boots" {
	make_machine
	commit_kernels FAKE_KERNEL=1 'FAKE_KERNEL=2 FAKE_RATE_pipe=200000' 'FAKE_RATE_pipe=200000 FAKE_KERNEL=2' FAKE_KERNEL=3
	exits 1 fake series HEAD~3.. 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --build 'cp kernel "$FAKE_MACHINE/new"'
	has_line '^[0-9a-f]{12}  slower +FAKE_KERNEL=2'
	has_line '^    pipe -19.6%$'
	has_line ' failed +FAKE_RATE_pipe=200000 FAKE_KERNEL=2'
	says 'the same kernel build as the commit before it'
	booted new new new new new new new new new new
	ends_with 'lab is in the kernel 3'
}

@test "series lets its commits take turns, so that drift is no change, though each build differs" {
	make_machine
	drifting='FAKE_BUILD=b$BOOTS FAKE_RATE_pipe=$((200000 - 2000 * BOOTS))'
	commit_kernels "FAKE_KERNEL="{1,2,3,4}" $drifting"
	set -- fake series HEAD~3.. 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --format json \
		--build 'cp kernel "$FAKE_MACHINE/new"; cut -c 13 kernel >>"$FAKE_MACHINE/builds"'
	exits 0 "$@"
	json_holds '.complete and all(.commits[], .total; .verdict == "inconclusive")'
	[ "$(xargs <machine/builds)" = '1 2 3 4 1 2 3 4 1 2 3 4' ]
	exits 0 "$@"
	json_holds 'all(.commits[]; .reused)'
}

@test "a commit that is tried again makes all take their turns again" {
	make_machine
	commit_kernels "FAKE_KERNEL="{1,2,3,4}' FAKE_BUILD=b$BOOTS FAKE_RATE_pipe=$((200000 - (BOOTS > 10) * 20000))'
	set -- fake series HEAD~3.. 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --format json \
		--build 'cp kernel "$FAKE_MACHINE/new"; ! grep -q KERNEL=3 kernel || ! mkdir "$FAKE_MACHINE/once"'
	exits 0 "$@"
	rm results/series-*/*/commit.failed
	exits 0 "$@"
	json_holds 'all(.commits[]; .verdict == "same" and (.reused | not))'
}

@test "a commit whose first boot was cut short is measured the next time" {
	make_machine
	commit_kernels FAKE_KERNEL=1 'FAKE_KERNEL=2; [ $BOOTS != 3 ] || FAULT=slow' FAKE_KERNEL=3
	set -- -q series HEAD~2.. 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --format json --build 'cp kernel "$FAKE_MACHINE/new"'
	UB_BINDIR=$FAKE_PGMS "$RUN" "$@" >/dev/null 2>&1 3>&- &
	eventually test -e machine/hold
	kill -TERM $!
	rm machine/hold
	wait $! || [ $? = 2 ]
	exits 0 fake "$@"
	json_holds '[.commits[].verdict] == ["same", "same"]'
}

@test "the start of a series is not taken from a boot loader's fallback" {
	make_machine
	commit_kernels FAKE_KERNEL={stock,2,3}
	troubled 'not of the whole range' fake series HEAD~2.. 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --boots 1 \
		--build 'cp kernel "$FAKE_MACHINE/new"'
	says 'a kernel that the machine had before'
}

@test "an experiment does not go on past a fault of its kernel" {
	echo 'WARNING: possible circular locking dependency detected' >splat
	make_machine '' "; [ \$BOOTS != 3 ] || FAKE_LATER_KMSG=$PWD/splat"
	for _ in 1 2; do
		troubled 'circular locking' reboots --boots 3 --label x
		[[ $stderr != *'goes on from there'* ]]
	done
}

@test "series blames no commit for a fallback, or for a host that an earlier one lost" {
	make_machine
	commit_kernels FAKE_KERNEL=1 'FAKE_KERNEL=stock FAKE_RATE_pipe=100000' FAULT=dies FAKE_KERNEL=4
	set -- fake series HEAD~3.. 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --boots 1 --boot-timeout 1 \
		--build 'cp kernel "$FAKE_MACHINE/new"' --format json
	troubled 'the trouble is not that of' "$@"
	rm machine/down
	run machine/bin/boot stock
	exits 0 "$@"
	json_holds '[.commits[].failure | . // "" | .[:10]] == ["it came up", "it does no", ""]'
}

@test "an experiment that goes on sees that each side still has its kernel" {
	make_machine '; [ $BOOTS != 5 ] || FAKE_PLANS=4'
	troubled 'the run is incomplete' reboots --boots 2 --label x
	booted old new new old
	echo FAKE_KERNEL=6.3 FAKE_RATE_pipe=100000 >machine/new
	troubled 'its kernel is "6.3", and was "6.2"' reboots -q --boots 2 --label x
	[[ $stderr == *'Reusing the 1 boots of A and 2 of B'* ]]
}

@test "bisect knows the boot loader's default kernel in its later steps too" {
	make_machine
	commit_kernels FAKE_KERNEL=7
	set -- fake -q bisect 'reboot:lab boot old' 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --expect 30 --boots 1
	exits 0 "$@" --build 'cp kernel machine/new'
	exits 0 "$@" --build 'cp kernel machine/new'
	commit_kernels 'FAKE_KERNEL=stock FAKE_RATE_pipe=100000'
	exits 125 "$@" --build 'cp kernel machine/new'
	[[ $stderr == *'a kernel that the machine had before'* ]]
	exits 125 "$@"
	# A build that installs nothing leaves the kernel of an earlier step.
	commit_kernels 'FAKE_KERNEL=7 '
	exits 125 "$@" --build 'cp kernel machine/new'
	exits 0 "$@" --build 'cp kernel machine/new' --same-kernel
}

@test "a machine must come up in the vmlinux that the build made" {
	needs cc
	make_machine '' FAKE_BUILD=0badc0de
	echo 'int main(void) { return 0; }' >main.c
	set -- fake -q bisect 'reboot:lab boot old' 'reboot:lab boot new' pipe -c 1 -i 2 --settle 0 --expect 30 --boots 1
	exits 125 "$@" --build 'mkdir -p out && cc main.c -Wl,--build-id=0x600dc0de -o out/vmlinux'
	[[ $stderr == *'another kernel than the vmlinux'* ]]
	exits 0 "$@" --build 'mkdir -p out && cc main.c -Wl,--build-id=0x0badc0de -o out/vmlinux'
}
