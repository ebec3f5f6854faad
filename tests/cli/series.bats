#!/usr/bin/env bats
# series, over a small repository whose build copies an image and the counts that it is to have.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # some text is for the build's shell; each test has its own variables; bats sets stderr
load common

# bats file_tags=unhurried,any-awk

# As with Kbuild, each commit's image differs.
COPY='git rev-parse HEAD | cat source - >image && cp calls image.calls'

# SUBJECT SCRIPT
commit() {
	sh -c "$2"
	git add -A
	git commit -q --allow-empty -m "$1"
}

begin_repository() {
	needs git
	fake_qemu
	export GIT_CONFIG_GLOBAL=/dev/null FAKE_PLUGIN=fits LOG=$PWD/builds UB_RESULTDIR=$PWD/results
	export GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.org} FAKE_LOGS=$PWD
	git init -q linux
	cd linux || return
	write_kernel_image source
	printf '%s\n' .config 'image*' >.gitignore
	echo CONFIG_A=y >.config
	commit base "printf '%s\n' 'entry 9000' 'entry;work 1000' >calls"
	git tag base
}

series() {
	fake -q series base..HEAD kernel:image pipe "$@" --build \
		'git log -1 --format=%s >>"$LOG" && grep -q A=y .config && [ ! -e broken ] && '"$COPY"
}

@test "each commit gets a row, small losses add up, and the checkout stays as it was" {
	begin_repository
	commit 'docs: <b>nothing</b> | here' true
	commit 'work: a little' "sed -i 's/work 1000/work 1010/' calls"
	commit 'work: again' "sed -i 's/work 1010/work 1020/' calls"
	commit 'work: a little more' "sed -i 's/work 1020/work 1030/' calls"
	echo edited >>calls
	GIT_DIR=$PWD/.git UB_RESULTDIR=inside exits 1 series
	has_line '^[0-9a-f]{12}  same +work: a little more$'
	has_line '^    within the margin: work \+10 in pipe$'
	[[ ${lines[-2]} == 'total         slower '* && ${lines[-1]} == '    pipe +0.3% instructions: work +30' ]]
	[[ $(git status --porcelain) == ' M calls' && $(git worktree list | wc -l) == 1 && ! -e image ]]
	git symbolic-ref -q HEAD
	export UB_RESULTDIR=inside
	exits 1 series --format json
	json_holds '.complete and [.commits[].verdict] == ["same", "same", "same", "same"] and .total.changes[0].functions[0].name == "work"'
	exits 1 series --format cover
	says '[4/4] work: a little more'
	says '1 of the 4 commits moved no test. In all: slower'
	for format in html markdown; do
		exits 1 series --format "$format"
		lacks '<b>nothing'
		says 'work +30'
	done
	[[ $(wc -l <"$LOG") == 5 && $(wc -l <"$FAKE_LOGS/qemu.log") == 5 ]]
	echo CONFIG_B=y >>.config
	exits 1 series
	[ "$(wc -l <"$LOG")" = 10 ]
}

@test "a commit that does not build or boot is marked, and the next stands for both" {
	begin_repository
	commit 'breaks the build' 'touch broken'
	commit 'breaks the boot' 'rm broken; cp source good; echo text >source'
	commit 'mends both' "mv good source; sed -i 's/work 1000/work 1500/' calls"
	exits 1 series --format json
	json_holds '(.commits[0].failure | test("does not build")) and .commits[1].failure == "it does not boot"'
	json_holds '.commits[2].verdict == "slower" and .commits[2].against == .base'
	commit 'breaks it at the end' 'touch broken'
	troubled 'not of the whole range' series
	has_line ' failed +breaks it at the end$'
	says 'with the commits that failed between'
	[ "$(wc -l <"$LOG")" = 5 ]
}

@test "an interrupted series goes on where it stopped" {
	begin_repository
	commit first true
	commit second 'touch slow'
	set -- -q series base.. kernel:image pipe --sharing --build \
		'echo >>"$LOG"; if [ -e slow ] && mkdir "$LOG.slept"; then sleep 600; fi; git rev-parse HEAD | cat source - >image'
	UB_BINDIR=$FAKE_PGMS "$RUN" "$@" >../out 2>/dev/null 3>&- &
	eventually test -d "$LOG.slept"
	refused 'another kindex' fake "$@"
	kill -TERM $!
	wait $! || status=$?
	[[ $status == 2 && $(git worktree list | wc -l) == 1 ]]
	grep -q 'not counted yet' ../out
	exits 0 fake "$@"
	has_line '^total +same'
	says 'in transfers for one loop'
	[ "$(wc -l <"$LOG")" = 4 ]
}

@test "wrong usage is refused before anything is built" {
	begin_repository
	commit first true
	refused 'a range, a target and a build' fake series base..HEAD kernel:image
	refused 'needs a kernel: or reboot: target' fake series base..HEAD local --build true
	refused 'is no range' fake series HEAD kernel:image --build true
	refused 'holds no commit' fake series HEAD..base kernel:image --build true
	refused 'does not know the range' fake series typo..HEAD kernel:image --build true
	refused "'pip'" fake series base..HEAD kernel:image pip --build true
	troubled 'not of the whole range' fake -q series base..HEAD kernel:image --build true
	says 'the build made no image'
	cd ..
	GIT_CEILING_DIRECTORIES=${PWD%/*} refused 'in a git checkout' fake series base..HEAD kernel:image --build true
}

@test "an image that is named through a link to the checkout is still the worktree's" {
	begin_repository
	commit 'work: more' "sed -i 's/work 1000/work 2000/' calls"
	cp source image
	cp calls image.calls
	ln -s linux ../link
	exits 1 fake -q series base..HEAD "kernel:$BATS_TEST_TMPDIR/link/image" pipe --build "$COPY"
}

# BUILD [TARGET [OPTION...]]
series_by() {
	fake -q series base..HEAD "${2:-kernel:image}" pipe --build "$1" "${@:3}"
}

@test "a worktree that loses its .git never leads git to the user's checkout" {
	begin_repository
	commit first true
	commit second true
	echo edited >>calls
	export UB_RESULTDIR=results XDG_CACHE_HOME=$PWD/cache
	for damage in 'rm .git' "rm -rf '$PWD/results'" 'rm -rf "$PWD"' 'rm .git; git checkout -f --detach base'; do
		refused 'was removed' series_by "$COPY; $damage"
		[[ $(git status --porcelain) == ' M calls' && $(git worktree list | wc -l) == 1 && ! -e cache ]]
		git symbolic-ref -q HEAD
	done
	exits 0 series_by "$COPY; rm .git; echo 'gitdir: $PWD/.git' >.git"
	says 'Uncommitted edits to 1 file are not measured'
	[ "$(git status --porcelain)" = ' M calls' ]
	git symbolic-ref -q HEAD
}

@test "the worktree has a path that Kbuild takes, and goes even after SIGKILL" {
	begin_repository
	commit first true
	mv ../linux '../my: linux'
	exits 0 series_by "case \$PWD in *[\\ :]*) exit 1 ;; esac; mkdir -p ro && touch ro/x; chmod 500 ro; $COPY" kernel:image --label 'a b:c'
	is_empty "$XDG_CACHE_HOME/kindex"
	UB_BINDIR=$FAKE_PGMS "$RUN" -q series base.. kernel:image --build 'touch "$LOG"; sleep 600' 3>&- &
	eventually test -e "$LOG"
	kill -KILL $!
	eventually is_empty "$XDG_CACHE_HOME/kindex"
	exits 0 series_by "$COPY"
	[ "$(git worktree list | wc -l)" = 1 ]
}

@test "results are reused only for the same configuration, files and QEMU, and that is said" {
	begin_repository
	commit first true
	mkdir ../out ../relative
	echo CONFIG_A=y | tee ../out/.config >../relative/.config
	echo tpyo >../script
	export OUT=$BATS_TEST_TMPDIR/out
	# As olddefconfig does, the build adds to its configuration.
	set -- series_by "echo >>\"\$LOG\"; echo '#' >>\$OUT/.config; O=../relative; grep -q A=y \$O/.config && $COPY" kernel:image --with ../script
	for change in : 'echo CONFIG_B=y >>../out/.config' 'echo CONFIG_B=y >>../relative/.config' 'echo typo >../script' \
		'export FAKE_QEMU_VERSION=11' 'export KBUILD_OUTPUT=$OUT' 'export KCFLAGS=-O3'; do
		eval "$change"
		: >"$LOG"
		exits 0 "$@"
		lacks reused
		exits 0 "$@"
		says 'The results of 2 of the 2 kernels are reused'
		[ "$(wc -l <"$LOG")" = 2 ] || fail "after: $change"
	done
	refused 'a file of --with changed' series_by "echo >>'$BATS_TEST_TMPDIR/script'; $COPY" kernel:image --with ../script
}

@test "a .config that git tracks is each commit's own" {
	begin_repository
	commit 'tracks it' 'git add -f .config'
	commit 'changes it' 'echo CONFIG_A=m >.config'
	echo CONFIG_A=edited >.config
	exits 0 series_by "cat .config >>\"\$LOG\"; $COPY"
	[ "$(xargs <"$LOG")" = 'CONFIG_A=edited CONFIG_A=y CONFIG_A=m' ]
}

@test "an image outside the worktree must be made anew for each commit" {
	begin_repository
	commit 'breaks the build' 'touch broken'
	troubled 'not of the whole range' series_by "{ [ ! -e broken ] && cp source '$BATS_TEST_TMPDIR/image'; } | tee log" "kernel:$BATS_TEST_TMPDIR/image"
	says 'the build made no new'
	cmp source ../image
}

@test "the total is against the start that was named, also where that was merged in" {
	begin_repository
	git checkout -q -b upstream
	commit 'a gain' "echo 'entry;upstream 0' >upstream"
	git tag v2
	git checkout -q -b topic base
	commit 'a loss' "sed -i 's/work 1000/work 1500/' calls"
	git merge -q --no-edit v2
	exits 1 fake -q series v2..HEAD kernel:image pipe --format json \
		--build "$COPY && if [ -e upstream ]; then sed -i 's/entry 9000/entry 5000/' image.calls; fi"
	json_holds "[.commits[].verdict] == [\"slower\", \"faster\"] and .commits[0].against == \"$(git rev-parse base)\""
	json_holds ".base == \"$(git rev-parse v2)\" and .total.against == .base and (.total.changes[0] | .old == 6000 and .new == 6500)"
}

@test "a commit whose kernel reports a fault fails the series, even if a later one mends it" {
	begin_repository
	commit 'warns' "echo 'WARNING: CPU: 0 PID: 1 at fs/pipe.c:7 pipe_read+0x1/0x2' >says"
	commit 'mends it' ': >says'
	for variable in says FAKE_LATER_KMSG; do
		troubled 'reported a fault' series_by "cat says >'$BATS_TEST_TMPDIR/says'; $COPY" "kernel:image $variable=$BATS_TEST_TMPDIR/says"
		says 'pipe_read+0x1/0x2'
		lacks ' same +warns'
	done
}

@test "so does one that dies of its fault as it boots" {
	begin_repository
	commit 'oopses' "echo 'BUG: kernel NULL pointer dereference, address: 0' >says"
	commit 'mends it' ': >says'
	troubled 'reported a fault' series_by "cat says >'$BATS_TEST_TMPDIR/says'; $COPY" "kernel:image says=$BATS_TEST_TMPDIR/says panic=2" --format json
	json_holds '.verdict == "inconclusive" and (.commits[0].failure | test("does not boot.*NULL pointer"))'
}

@test "a fault that came in one boot does not vanish in a second try" {
	begin_repository
	commit first true
	echo 'WARNING: possible circular locking dependency detected' >../says
	for _ in 1 2; do
		troubled 'reported a fault' series_by "$COPY" "kernel:image FAKE_LATER_KMSG=$BATS_TEST_TMPDIR/says"
		says 'circular locking'
		: >../says
	done
}

@test "a make whose errors are hidden must still link its vmlinux" {
	begin_repository
	commit 'breaks the build' 'touch broken'
	troubled 'not of the whole range' series_by '[ -e broken ] || cp source vmlinux; cp vmlinux image'
	says 'the build made no new image'
}

@test "a build that gives every commit one image has compared nothing" {
	begin_repository
	commit 'a loss' "sed -i 's/work 1000/work 5000/' calls"
	troubled 'the same image' series_by "cp '$PWD/source' image" kernel:image --format json
	json_holds '.verdict == "inconclusive"'
}

@test "a file that the build names with spaces or by a pattern is part of what is reused" {
	begin_repository
	commit first true
	for name in "'$BATS_TEST_TMPDIR/my config'" "$BATS_TEST_TMPDIR/my*"; do
		for content in old new; do
			echo "$content" >'../my config'
			exits 0 series_by "cat $name; $COPY"
			lacks reused
		done
	done
}
