#!/usr/bin/env bats
# check, in a small kernel tree that is really built, and whose counts a stand-in reads off its code.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # some text is for sed or make; each test has its own variables; bats sets stderr
load common
load linux

# bats file_tags=unhurried,any-awk,any-platform

begin() {
	fake_qemu
	mkdir linux
	cd linux || return
	make_linux
}

check() {
	fake check -q --count "$@"
}

builds_were() {
	[ "$(wc -l <"$BUILDS")" = "$1" ] || fail "there were $(wc -l <"$BUILDS") builds, and not $1"
}

three_commits() {
	commit_edit 'docs: more' Documentation/pipe.rst 's/Pipes/More/' fs/pipe.c '1i /* Pipes. */'
	commit_edit 'notify: call a helper' include/pipe.h 's/^\tWORK(5);/&\n\textern void helper(void);\n\thelper();/'
	commit_edit 'splice: work more' fs/splice.c 's/^\tWORK(SPLICE_WORK);/&\n\tWORK(500);/'
}

@test "three commits get three verdicts from two builds, and the checkout stays as it was" {
	begin
	three_commits
	before=$(find . -type f -printf '%p %T@\n' | grep -v '^./.git/objects' && find .git/objects -type f)
	exits 1 fake check
	[[ $stderr == 'Checking 3 commits (base..HEAD) against '*' (start).'* ]]
	has_line ' same +docs: more$'
	has_line '^    no change to the code$'
	has_line ' slower +notify: call a helper$'
	says 'include/pipe.h:14, in notify: +32 instructions a loop'
	has_line ' untested +splice: work more$'
	says 'No test ran your one changed line. Not run: do_splice (fs/splice.c:6).'
	says "copy $ROOT/share/repro.c, make its loop reach do_splice"
	says 'The tests ran 2 of your 3 changed lines.'
	lacks reused
	builds_were 2
	[ "$before" = "$(find . -type f -printf '%p %T@\n' | grep -v '^./.git/objects' && find .git/objects -type f)" ]
	boots=$(wc -l <"$FAKE_LOGS/qemu.log")
	exits 1 fake check
	says 'its result is reused'
	has_line ' untested +splice: work more$'
	exits 1 fake check --format json
	json_holds '[.commits[].verdict] == ["same", "slower", "untested"] and .verdict == "slower" and .complete'
	json_holds '.commits[2].coverage == {ran: [], not_run: [{function: "do_splice", file: "fs/splice.c", lines: [6]}], not_built: []}'
	json_holds '.total.changes[0].source[0] == {file: "include/pipe.h", line: 14, function: "notify", old: 0, new: 32, removed: false}'
	exits 1 fake check --format cover
	says '[3/3] splice: work more (untested) No test ran'
	exits 1 fake check --format junit
	says 'tests="4" failures="2" errors="0" skipped="1"'
	exits 1 fake check --format html
	says '<td>ran</td> <td>32 in '
	says '<td class="untested">not run</td>'
	[ "$(wc -l <"$FAKE_LOGS/qemu.log")" = "$boots" ]
}

@test "single commits are built only where several run a test that moved, or with --all" {
	begin
	commit_edit 'pipe: more' fs/pipe.c 's/WORK(7)/WORK(57)/'
	commit_edit 'splice: more' fs/splice.c 's/WORK(SPLICE_WORK)/WORK(11)/'
	commit_edit 'entry: as it was' init/main.c 's/WORK(900)/WORK(450 * 2)/'
	commit_edit 'splice: again' fs/splice.c 's/^}/\tWORK(1);\n}/'
	exits 1 check --format json
	json_holds '[.commits[].verdict] == ["slower", "untested", "same", "untested"]'
	json_holds '.commits[0].changes[0] | .new - .old | near(50)'
	builds_were 5
	commit_edit 'splice: once more' fs/splice.c 's/^}/\tWORK(2);\n}/'
	commit_edit 'splice: and again' fs/splice.c 's/^{/{\n\tWORK(3);/'
	exits 1 check
	builds_were 6
	exits 1 check --all
	builds_were 7
}

@test "a gain does not hide another commit's loss, nor a revert what it takes back" {
	begin
	commit_edit loss fs/pipe.c 's/WORK(7)/WORK(107)/'
	commit_edit gain init/main.c 's/WORK(900)/WORK(800)/'
	exits 1 check --format json
	json_holds '[.commits[].verdict, .total.verdict] == ["slower", "faster", "same"]'
	git revert --no-edit HEAD HEAD~ >/dev/null
	exits 1 check --format json
	json_holds '[.commits[].verdict, .total.verdict] == ["slower", "faster", "slower", "faster", "same"]'
}

@test "a commit that slows what an earlier one began to call is the one that is slower" {
	begin
	commit_edit 'calls it' fs/pipe.c 's/WORK(7)/WORK(1); helper()/; s/WORK(30)/WORK(4)/'
	commit_edit 'slows it' fs/pipe.c 's/^\tWORK(4);$/\tWORK(204);/'
	commit_edit 'a comment' fs/pipe.c '1i /* Pipes. */'
	exits 1 check --format json
	json_holds '[.commits[].verdict] == ["same", "slower", "same"]'
}

# [FILE SED-SCRIPT]...: changes the start of the range.
start_with() {
	git checkout -q base
	commit_edit 'another start' "$@"
	git checkout -q work
	git merge -q base
}

@test "a gain does not hide another commit's loss in the same function" {
	begin
	commit_edit loss fs/pipe.c 's/WORK(7)/WORK(87)/'
	commit_edit gain fs/pipe.c 's/WORK(PIPE_WORK)/WORK(20)/'
	exits 1 check --format json
	json_holds '[.commits[].verdict] == ["slower", "faster"]'
}

@test "a line with no instruction is blamed for what it makes its caller run" {
	begin
	start_with include/pipe.h '$a static inline int wants_help(void)\n{\n\treturn 0;\n}' \
		fs/pipe.c 's/^\tnotify();/&\n\tif (wants_help())\n\t\thelper();/'
	commit_edit harmless fs/pipe.c 's/WORK(7)/WORK(8)/'
	commit_edit culprit include/pipe.h 's/return 0/return 1/'
	exits 1 check --format json
	json_holds '[.commits[].verdict] == ["same", "slower"]'
}

@test "a loss is found in code that a later commit no longer calls" {
	begin
	start_with fs/pipe.c 's/^\tnotify();/&\n\thelper();/'
	commit_edit 'helper: more' fs/pipe.c 's/WORK(30)/WORK(530)/'
	commit_edit 'pipe: no helper' fs/pipe.c '/^\thelper();/d'
	exits 1 check --format json
	json_holds '[.commits[].verdict] == ["slower", "faster"]'
}

@test "code that ran at boot is the same only after every test, and assembly that changes no function is untested" {
	begin
	sed -i 's/WORK(900)/WORK(901)/' init/main.c
	exits 0 fake check --count
	[ "$(grep -c '^So far' <<<"$stderr")" = 1 ]
	# The edit's own row is of those counts too.
	[[ $(grep Counting <<<"$stderr" | tail -n 1) == 'Counting every test'* ]]
	git checkout -q .
	echo wbinvd >fs/entry.S
	exits 0 fake check --count
	[[ $stderr == *'Counting every test'* ]]
	has_line ' untested +Your edits'
	says 'Not run: fs/entry.S:1.'
}

@test "code that only sets a test up has that test counted" {
	begin
	sed -i 's/WORK(SPLICE_WORK)/WORK(11)/' fs/splice.c
	FAKE_SETS_UP=do_splice exits 0 fake check --count
	[[ $stderr =~ 'Counting '[0-9]+' tests' && $stderr != *'Counting every test'* ]]
	has_line ' untested +Your edits'
}

@test "noise in a test that runs none of the change leaves it the same, unless that test points to a loss" {
	begin
	export FAKE_BYSTANDER=0/60/120
	sed -i 's/WORK(7)/WORK(8)/' fs/pipe.c
	exits 0 check pipe syscall -i 3 --format json
	json_holds '.verdict == "same" and ([.total.changes[] | select(.test != "index").verdict] | sort) == ["inconclusive", "same"]'
	sed -i 's/pipe_limit = 16/pipe_limit = 17/' fs/pipe.c
	exits 0 check pipe syscall -i 3 --format json
	json_holds '.verdict == "inconclusive"'
	git checkout -q . && sed -i 's/WORK(7)/WORK(8)/; $a void stray(void) {}' fs/pipe.c
	FAKE_BYSTANDER=0/600/1200 FAKE_STRAY=true exits 0 check pipe syscall -i 3 --format json
	json_holds '.verdict == "inconclusive" and any(.total.changes[]; .verdict == "same")'
}

@test "work on a file system turns its option on, and gets its disk" {
	begin
	[ -x /sbin/mkfs.ext4 ] || needs mkfs.ext4
	sed -i 's/WORK(6)/WORK(60)/' fs/ext4/inode.c
	exits 0 fake check --count
	[[ $stderr == *'The work touches ext4'* ]]
	says 'Not run: ext4_write'
	grep -q -- '-device nvme' "$FAKE_LOGS/qemu.log"
}

@test "a loss with a cause outside the change must show again in fresh boots" {
	begin
	commit_edit 'a harmless one' init/main.c 's/WORK(900)/WORK(450 * 2)/; $a void stray(void) {}'
	FAKE_STRAY="mkdir '$BATS_TEST_TMPDIR/once' 2>/dev/null" exits 0 check pipe
	has_line ' inconclusive +a harmless one$'
	FAKE_STRAY=true exits 1 check syscall
	says 'syscall +19'
}

@test "code that runs only at boot has every test counted, and code that never runs has none" {
	begin
	cd fs
	sed -i 's/WORK(SPLICE_WORK)/WORK(11)/' splice.c
	FAKE_SKIP=epoll exits 0 check
	says 'Skipped epoll at -c 1'
	has_line '^uncommitted +untested'
	[ "$(wc -l <"$FAKE_LOGS/qemu.log")" = 1 ]
	sed -i 's/^\tdo_splice();/&\n\tinit_task = 0;/; $a void stray(void) {}' ../init/main.c
	FAKE_STRAY=true exits 1 check
	says 'allocator'
}

# VERDICT SENTENCE FILE SED-SCRIPT [OPTION...]
edit_gives() {
	sed -i "$4" "$3"
	run_and_read check "${@:5}"
	has_line "^uncommitted +$1 " || return
	says "$2"
	git checkout -q .
}

@test "a line that did not run is untested, however near it lies to one that did" {
	begin
	edit_gives untested 'Not run: pipe_write (fs/pipe.c:15).' fs/pipe.c 's/WORK(3)/WORK(300)/'
	edit_gives untested 'Not run: pipe_write (fs/pipe.c:15).' fs/pipe.c '/WORK(3)/d'
	edit_gives untested 'Not built: pipe_write (fs/pipe.c:18), which needs CONFIG_NUMA.' fs/pipe.c 's/WORK(4)/WORK(400)/'
	edit_gives untested 'Not built: fs/ext4/inode.c:5, which needs CONFIG_EXT4_FS=y.' fs/ext4/inode.c 's/6/600/' --fs tmpfs
	edit_gives untested 'which needs CONFIG_EXT4_FS=y and CONFIG_QUOTA=y.' fs/ext4/quota.c 's/6/600/' --fs tmpfs
	edit_gives untested 'Not run: report (init/main.c:7).' init/main.c 's/WORK(2)/WORK(200)/'
	sed -i 's/WORK(3)/WORK(300)/' fs/pipe.c
	exits 0 check
	exits 3 check --strict
}

@test "a constant or a variable counts as run through the code that uses it" {
	begin
	edit_gives slower 'The tests ran your one changed line.' include/pipe.h 's/PIPE_WORK 100/PIPE_WORK 200/'
	edit_gives untested 'Not run: include/pipe.h:3, do_splice.' include/pipe.h 's/SPLICE_WORK 10/SPLICE_WORK 200/'
	edit_gives same 'The tests ran your one changed line.' fs/pipe.c 's/pipe_limit = 16/pipe_limit = 32/'
}

@test "a new variable has run if a new line that names it has" {
	begin
	edit_gives untested 'No test ran any of your 2 changed lines.' fs/pipe.c 's/^int pipe_limit.*/&\nint faults;/; s/^\t\tWORK(3);/&\n\t\tfaults++;/'
	git checkout -q .
	sed -i 's/^int pipe_limit.*/&\nint writes;/; s/^\tWORK(7);/&\n\twrites++;/' fs/pipe.c
	sed -i 's/SPLICE_WORK 10/SPLICE_WORK 11/' include/pipe.h
	exits 0 check
	says 'The tests ran 2 of your 3 changed lines. Not run: include/pipe.h:3, do_splice.'
}

@test "another commit's functions do not tell whether a constant ran" {
	begin
	commit_edit 'splice: more' fs/splice.c 's/WORK(SPLICE_WORK)/WORK(11)/'
	commit_edit 'pipe: a constant' fs/pipe.c 's/^int pipe_limit.*/&\n#define MORE 57/; s/WORK(7)/WORK(MORE)/'
	exits 1 check --format json
	json_holds '[.commits[].verdict] == ["untested", "slower"] and .commits[1].coverage.not_run == []'
	builds_were 2
}

@test "a jump table behind a short string does not make code differ that has only moved" {
	begin
	commit_edit table fs/splice.c '$a __asm__(".data; .p2align 3; .byte 0; title: .asciz \\"s\\"; .p2align 3; .quad titled + 1; .text");\nextern char title[];\nchar *titled(void) { return title; }'
	echo '#define MORE 64' >>include/pipe.h
	sed -i 's/WORK(7)/WORK(MORE)/' fs/pipe.c
	exits 1 check HEAD.. --format json
	json_holds '.total.coverage.not_run == []'
}

@test "lines with no instruction of their own ran with their neighbours, and comments are no code" {
	begin
	edit_gives same 'The tests ran all of your 2 changed lines.' fs/pipe.c 's/^\tWORK(PIPE_WORK);/\tenum { ALL = PIPE_WORK };\n\tWORK(ALL);/'
	edit_gives faster 'The tests ran your one changed line.' fs/pipe.c '/^\tnotify();/d'
	: >"$BUILDS"
	edit_gives same 'no change to the code' fs/pipe.c 's,WORK(7);,WORK( 7 ); /* "seven" */,'
	builds_were 0
	edit_gives faster 'changed line' fs/pipe.c 's,^\tnotify();,/*\n&\n*/,'
}

@test "edits and new files are the last row, and leave the commits' answers as they were" {
	begin
	commit_edit 'pipe: more' fs/pipe.c 's/WORK(7)/WORK(57)/'
	exits 1 check
	echo '#define MORE 40' >include/more.h
	echo 'a log' >notes.txt
	sed -i 's/WORK(900)/WORK(900 + MORE)/; 1a #include "more.h"' init/main.c
	exits 1 check --format json
	json_holds '[.commits[] | .changes[0] | .new - .old] == [50, 40] and .commits[1].commit == "uncommitted"'
	json_holds '.total.changes[0] | .new - .old | near(90)'
	builds_were 3
	[ "$(git status --porcelain | xargs)" = 'M init/main.c ?? include/more.h ?? notes.txt' ]
	exits 1 check base..HEAD~0 --format json
	json_holds '.commits | length == 2'
}

@test "the range is what the upstream lacks, and else what no tag or other branch has" {
	begin
	refused 'there is nothing to compare' check
	commit_edit one Documentation/pipe.rst '$a 1'
	git checkout -q base
	commit_edit 'upstream moves on' fs/pipe.c 's/WORK(7)/WORK(700)/'
	git checkout -q work
	commit_edit two Documentation/pipe.rst '$a 2'
	exits 0 check --format json
	json_holds "[.commits[].subject] == [\"one\", \"two\"] and .base == \"$(git rev-parse HEAD~2)\""
	git branch -q --unset-upstream
	refused 'has no upstream' check
	git tag v1 HEAD~
	for range in '' HEAD~ HEAD~.. 'HEAD^!'; do
		exits 0 check $range --format json
		json_holds '[.commits[].subject] == ["two"]'
	done
	builds_were 0
}

@test "a branch of b4 has its series, wherever b4 keeps the cover letter" {
	needs b4
	begin
	git config user.name test
	git config user.email test@example.org
	commit_edit 'not of the series' Documentation/pipe.rst '$a 0'
	for strategy in commit branch-description tip-commit; do
		git checkout -q work
		git config b4.prep-cover-strategy "$strategy"
		HOME=$BATS_TEST_TMPDIR b4 prep -n "by-$strategy" -f work >/dev/null 2>&1
		git branch -q -u base
		commit_edit patch Documentation/pipe.rst '$a 1'
		exits 0 check --format json
		json_holds '[.commits[].subject | select(test("EDITME") | not)] == ["patch"]'
	done
}

@test "what cannot work is refused before anything is built" {
	begin
	commit_edit 'pipe: more' fs/pipe.c 's/WORK(7)/WORK(57)/'
	refused "the nearest is 'pipe'" check pip
	refused 'takes no O=out' check O=out
	refused 'x86-64 only' check ARCH=arm64
	refused 'without clang-0, ld.lld-0, llvm-nm-0 (install clang lld llvm)' check LLVM=-0
	refused 'is a second' check base..HEAD base..work
	refused 'absent' check --config absent
	gzip <"$ROOT/share/kindex.config" >../config.gz
	refused 'config.gz:1: this is no line of a kernel' check --config ../config.gz
	XDG_CACHE_HOME=$PWD/cache refused 'set XDG_CACHE_HOME' check
	builds_were 0
	git rm -q Kconfig
	refused "a Linux kernel's tree" check
	cd ..
	GIT_CEILING_DIRECTORIES=${PWD%/*} refused 'in a git checkout' check
}

@test "variables go to make, and a configuration of the user's gets only what a guest needs" {
	begin
	commit_edit 'pipe: NUMA' fs/pipe.c 's/WORK(4)/WORK(400)/'
	exits 0 check
	printf 'CONFIG_NUMA=y \t\r\n \r\n# CONFIG_TTY is not set \r\n' >../mine
	exits 1 fake check -q --config ../mine 'EXTRA=a b' KCFLAGS=-O1 pipe
	[[ $stderr == *'no CONFIG_SMP'* && $(tail -n 1 "$BUILDS") == *' -O1 a b' ]]
	config=$(grep -l NUMA "$XDG_CACHE_HOME"/kindex/check/kernel-*/.config | head -n 1)
	[[ $(grep TTY "$config" | tail -n 1) == CONFIG_TTY=y && $(grep -c MEMCG "$config") == 0 ]]
	builds_were 4
}

@test "a build that fails shows the compiler's error once, and a start that fails ends the check" {
	begin
	commit_edit 'breaks it' fs/pipe.c 's/WORK(7)/undeclared++/'
	commit_edit 'still broken' init/main.c 's/900/950/'
	refused 'nothing was compared' check
	[ "$(grep -c 'error: .undeclared' <<<"$stderr")" = 1 ]
	builds_were 2
	commit_edit 'mends it' fs/pipe.c 's/undeclared++/WORK(57)/'
	exits 1 check
	[ "$(grep -c 'error: .undeclared' <<<"$stderr")" = 1 ]
	has_line ' failed +breaks it$'
	has_line ' slower +mends it$'
	says 'with the commits that failed between'
	: >"$BUILDS"
	refused '(breaks it) failed: it does not build' check HEAD~2..
	builds_were 1
}

@test "it goes on after an interruption, and a second check waits for the first" {
	begin
	commit_edit 'pipe: more' fs/pipe.c 's/WORK(7)/WORK(57)/'
	export BEFORE='if grep -q 57 fs/pipe.c && mkdir $(BUILDS).slept; then sleep 600; fi'
	UB_BINDIR=$FAKE_PGMS "$RUN" check --count >/dev/null 2>../first 3>&- &
	first=$!
	eventually test -d "$BUILDS.slept"
	UB_BINDIR=$FAKE_PGMS "$RUN" check --count >../second 2>&1 3>&- &
	eventually grep -q 'Waiting for another check' ../second
	kill -TERM "$first"
	wait "$first" || [ $? = 2 ]
	wait $! || [ $? = 1 ]
	grep -q 'goes on where it was' ../first
	grep -q 'slower .*pipe: more' ../second
	builds_were 3
}

@test "the cache drops what was used longest ago, and counts again what is damaged" {
	begin
	commit_edit 'pipe: more' fs/pipe.c 's/WORK(7)/WORK(57)/'
	exits 1 check
	cache=$XDG_CACHE_HOME/kindex/check
	for file in "$cache"/counts-*/*.run; do sed -i 9d "$file"; done
	for age in 1 2 3; do mkdir "$cache/kernel-$age" && touch -d "$age days ago" "$cache/kernel-$age"; done
	printf '#!/bin/sh\nshift\nfor path; do case $path in */kernel-?) size=3000000 ;; *) size=1 ;; esac; echo "$size\t$path"; done\n' >../du
	cd .. && stand_in du du && cd linux
	exits 1 check -v
	says 'fs/pipe.c:21, in pipe_write: +50 instructions a loop'
	[[ -d $cache/kernel-1 && -d $cache/kernel-2 && ! -e $cache/kernel-3 ]]
}

@test "series knows which lines ran too" {
	begin
	three_commits
	set -- fake -q series base..HEAD kernel:arch/x86/boot/bzImage pipe --build 'make bzImage KCFLAGS=-g CC=gcc'
	exits 1 "$@"
	has_line ' untested +splice: work more$'
	says 'try the suite kernel'
	says 'include/pipe.h:14, in notify: +32 instructions a loop'
	exits 1 "$@" --format junit
	says '<skipped message="untested: No test ran your one changed line.'
	exits 3 fake -q series HEAD~..HEAD kernel:arch/x86/boot/bzImage pipe --build 'make bzImage CC=gcc' --strict
	says 'No test ran the one function whose code differs. Not run: do_splice.'
}

# NAME [FILE SED-SCRIPT]
keep_kernel() {
	if [ $# -gt 1 ]; then sed -i "$3" "$2"; fi
	make -s bzImage KCFLAGS=-g CC=gcc >/dev/null
	mkdir "../$1"
	cp arch/x86/boot/bzImage vmlinux System.map "../$1"
	git checkout -q .
}

@test "with no source, ab names the functions that differ and did not run, and the line of a loss" {
	begin
	keep_kernel old
	keep_kernel moved init/main.c 's/^int init_task/long padding[99] = {1};\n&/; s/WORK(2)/WORK(200)/'
	keep_kernel slow fs/pipe.c '1i\\n\n
s/^\tnotify();/\thelper();\n&/'
	cd ..
	exits 0 fake -q ab kernel:old/bzImage kernel:moved/bzImage pipe --count --label moved
	says 'Result: untested.'
	says 'No test ran the one function whose code differs. Not run: report.'
	exits 3 fake compare moved-a moved-b --strict --format junit
	says 'name="the tests ran the changed code" time="0"><failure'
	exits 1 fake -q ab kernel:old/bzImage kernel:slow/bzImage pipe --count -o slow.run --format json
	json_holds '.changes[0].source[0] | .file == "fs/pipe.c" and .function == "pipe_write" and .old == 0 and .new == 32'
	json_holds '.coverage.ran == [{function: "pipe_write", file: null, lines: []}]'
	succeeds fake profile slow-b.run
	says 'init/main.c:12, in entry: 900 instructions a loop'
	says 'include/pipe.h:12, in notify: 5 instructions a loop'
}

@test "of rows with one cause, one that has a source line leads" {
	begin
	keep_kernel old
	keep_kernel slow fs/pipe.c 's/^\tnotify();/\thelper();\n&/'
	cd ..
	exits 1 fake -q ab kernel:old/bzImage kernel:slow/bzImage pipe syscall --count -o x.run
	for bare in pipe syscall; do
		for side in a b; do
			tac "x-$side.run" | sed -E "/^tree test=$bare\b/,/^(tree|slice)/ { /^sites/ s/:[0-9]+:[0-9]+/:0:0/g }" | tac >"$bare-$side.run"
		done
		exits 1 fake compare "$bare-a.run" "$bare-b.run"
		says 'in pipe_write: +32 instructions a loop'
		says "The same cause moves $bare "
	done
}

@test "ab boots again for a loss with a cause outside the change, and only for its tests" {
	begin
	keep_kernel old
	keep_kernel stray init/main.c '$a void stray(void) {}'
	cd ..
	FAKE_STRAY="mkdir '$BATS_TEST_TMPDIR/once' 2>/dev/null" exits 0 fake -q ab kernel:old/bzImage kernel:stray/bzImage pipe --count --label once
	has_line '^pipe .* inconclusive'
	exits 0 fake compare once-a once-b
	FAKE_BYSTANDER=0 FAKE_STRAY=true exits 0 fake -q ab kernel:old/bzImage kernel:stray/bzImage pipe syscall --count -i 4 -o x.run
	[ "$(grep -c '^test ' x-a.run) $(grep -c '^test ' x-a2.run)" = '2 1' ]
	# The two boots lose by far different amounts.
	FAKE_STRAY="if mkdir '$BATS_TEST_TMPDIR/twice' 2>/dev/null; then echo 'reclaim 500'; fi" exits 1 fake -q ab kernel:old/bzImage kernel:stray/bzImage pipe --count --format json
	json_holds '.changes[0] | .new - .old > 300 and .high > -17 and .high < -16'
	FAKE_STRAY=true exits 1 fake -q ab kernel:old/bzImage kernel:stray/bzImage pipe --count --boots 1 -o y.run
	[ ! -e y-a2.run ]
}

@test "a small move with no cause in the change is no verdict until a second boot shows it" {
	begin
	keep_kernel old
	keep_kernel stray init/main.c '$a void stray(void) {}'
	keep_kernel slow fs/pipe.c 's/WORK(7)/WORK(37)/'
	cd ..
	export FAKE_STRAY="echo 'reclaim 30'; false"
	exits 1 fake -q ab kernel:old/bzImage kernel:stray/bzImage pipe --count -o x.run
	for sides in 'x-a.run x-b.run' 'x-b.run x-a.run'; do
		# shellcheck disable=SC2086 # two words
		exits 0 fake compare $sides --format json
		json_holds '.verdict == "inconclusive" and (.changes[0] | .verdict == "inconclusive" and (.new - .old | fabs) == 30)'
		noted one_boot
	done
	exits 1 fake -q ab kernel:old/bzImage kernel:slow/bzImage pipe --count --boots 1
	FAKE_STRAY="mkdir once 2>/dev/null && echo 'reclaim 30'; false" exits 125 fake -q bisect kernel:old/bzImage kernel:stray/bzImage pipe --count --boots 1
	FAKE_STRAY="echo 'reclaim 52'; false" exits 1 fake -q ab kernel:old/bzImage kernel:stray/bzImage pipe --count --boots 1
	# Other arguments may well be the cause.
	exits 1 fake -q ab 'kernel:old/bzImage FAKE_ARGUMENTS=quiet' 'kernel:stray/bzImage FAKE_ARGUMENTS=debug' pipe --count --boots 1
}

@test "such a move in a test that runs none of the change is not the same" {
	begin
	start_with init/main.c '$a void stray(void) {}'
	commit_edit more fs/pipe.c 's/WORK(7)/WORK(8)/'
	FAKE_BYSTANDER=0 FAKE_STRAY="if mkdir '$BATS_TEST_TMPDIR/once' 2>/dev/null; then echo 'allocator 30'; else echo 'allocator 0'; fi; false" \
		exits 3 fake -q series base..HEAD kernel:arch/x86/boot/bzImage pipe syscall -i 6 --strict --build 'make bzImage KCFLAGS=-g CC=gcc'
	has_line ' inconclusive +more$'
}

@test "a skipped test names the option that it lacks" {
	fake_kernels
	echo CONFIG_EVENTFD=y >config
	FAKE_SUITES=1 FAKE_CONFIG=config FAKE_SKIP=epoll succeeds fake -q --on kernel:old --count kernel
	says '(it needs CONFIG_EPOLL)'
}
