#!/usr/bin/env bats
# series, over a small repository whose build copies an image and the counts that it is to have.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-awk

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
	# shellcheck disable=SC2016 # for the build's shell
	fake -q series base..HEAD kernel:image pipe "$@" --build \
		'git log -1 --format=%s >>"$LOG" && grep -q A=y .config && [ ! -e broken ] && cp source image && cp calls image.calls'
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
	# shellcheck disable=SC2016 # for the build's shell
	set -- -q series base.. kernel:image pipe --sharing --build \
		'echo >>"$LOG"; if [ -e slow ] && mkdir "$LOG.slept"; then sleep 600; fi; cp source image'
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
	exits 1 fake -q series base..HEAD "kernel:$BATS_TEST_TMPDIR/link/image" pipe --build 'cp source image && cp calls image.calls'
}
