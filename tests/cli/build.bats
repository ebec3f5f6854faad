#!/usr/bin/env bats
# A fresh copy of the sources, built plainly: what ./Run builds, installs and bundles, and the
# exact system calls of its loops.
load common

# bats file_tags=own-build

# FROM TO: make compiles these again only if their settings are not its own.
lend_objects() {
	mkdir -p "$2"
	for part in settings.mk build_settings.h src; do cp -R "$1/$part" "$2"; done
}

# The tree comes out of make dist, so that one build serves every test here.
setup_file() {
	export TREE="$BATS_FILE_TMPDIR/a tree"
	cd "$BATS_FILE_TMPDIR" || return
	copy_sources "$PWD/packed"
	plainly make -s -C packed dist
	tar -xzf packed/kindex-[0-9]*.tar.gz
	mv kindex-[0-9]* "$TREE"
	if [ -z "${THOROUGH:-}" ]; then lend_objects "$BUILD" "$TREE/build"; fi
	env -i "$TREE/Run" -q -c 1 -i 1 -t 0.02 >"$BATS_FILE_TMPDIR/first-report"
}

teardown() {
	if [ -n "${OPEN_FOLDER:-}" ]; then rm -rf "$OPEN_FOLDER"; fi
}

make_in_tree() {
	plainly make -s -j2 -C "$TREE" "$@"
}

@test "./Run builds itself under env -i in a path with spaces, and then only when a source changes" {
	grep -q 'SUM of  6 items' "$BATS_FILE_TMPDIR/first-report"
	diff "$BATS_FILE_TMPDIR/first-report" "$TREE"/results/*-01
	succeeds plainly "$TREE/Run" list
	touch "$TREE/src/loops/index/pipe.c"
	plainly "$TREE/Run" list 2>&1 | grep -q Building
	[ "$TREE/pgms/pipe" -nt "$TREE/pgms/spawn" ]
	succeeds plainly "$TREE/Run" list
}

@test "--help and --version answer at once in a tree that is not built, as they do later" {
	copy_sources "$PWD/bare"
	for words in --help -h --version 'ab --help' '--help bisect a b' 'pipe --version --help' 'report --version'; do
		# shellcheck disable=SC2086 # several words
		diff <(PATH=/nonexistent bare/Run $words 2>&1) <("$TREE/Run" $words)
	done
	is_empty bare/pgms
	refused 'is not built' env PATH=/nonexistent bare/Run --command --help
}

@test "a test that is one new file is measured, listed, imported and in the manual" {
	cp -Rp "$TREE" more
	mkdir more/src/loops/novel
	sed 's/"pipe",/"duct",/; s/"index"/"novel", .samples = 2, .sample_ms = 20/; s/Pipe Through/Duct Through/' \
		more/src/loops/index/pipe.c >more/src/loops/novel/duct.c
	plainly more/Run -q novel -c 1 >printed
	grep -qE '^Duct Throughput .* lps +\([0-9.]+ s, 2 samples\)$' printed
	succeeds more/Run report printed --format json
	json_holds '.results[0].test == "duct"'
	more/Run list | grep -qE '^suite +novel +duct$'
	plainly make -s -C more docs
	grep -q '^| .duct. | Duct Throughput | lps | write 512 .* | 2 of 0.02 s |$' more/docs/test-list.md
}

@test "a prebuilt tree runs with no compiler and no make, and an unbuilt one says what is missing" {
	mkdir bin
	ln -s "$(command -v awk)" "$(command -v bc)" bin
	cp -R "$TREE" copy
	touch copy/Makefile
	succeeds env PATH="$PWD/bin" copy/Run -q -c 1 -i 1 -t 0.02
	rm copy/pgms/kindex
	refused 'GNU make is missing' env PATH="$PWD/bin" copy/Run
	ln -s "$(command -v make)" bin/gmake
	refused 'no C compiler' plainly PATH="$PWD/bin" copy/Run
}

@test "an installed kindex works without its checkout, for a user who cannot write to the prefix" {
	OPEN_FOLDER=$(mktemp -d /tmp/kindex-test.XXXXXX)
	cp -Rp "$TREE" checkout
	(umask 077 && plainly make -s -C checkout install DESTDIR="$OPEN_FOLDER/st age" PREFIX=/opt/k)
	rm -r checkout
	prefix="$OPEN_FOLDER/st age/opt/k"
	chmod 777 "$OPEN_FOLDER"
	cd "$OPEN_FOLDER"
	as_user=(env -u UB_RESULTDIR -u TMPDIR)
	if [ "$(id -u)" = 0 ]; then as_user+=(setpriv --reuid=61235 --regid=61235 --clear-groups); fi
	succeeds "${as_user[@]}" "$prefix/bin/kindex" -q -c 1 -i 1 -t 0.02
	has_line 'SUM of  6 items'
	succeeds "${as_user[@]}" "$prefix/bin/kindex" baseline results/*.run mine
	write_own_test repro.c
	succeeds "${as_user[@]}" "$prefix/bin/kindex" -q repro.c -c 1 -i 1 -t 0.02
	cmp "$ROOT/docs/kindex.1" "$prefix/share/man/man1/kindex.1"
	make_in_tree uninstall DESTDIR="$OPEN_FOLDER/st age" PREFIX=/opt/k
	[ -z "$(find "$prefix" ! -type d)" ]
}

@test "make dist gives a tarball that builds" {
	for part in Run Makefile baselines src; do diff -r "$ROOT/$part" "$TREE/$part"; done
	plainly "$TREE/Run" -q -c 1 -i 1 -t 0.02 -o a.run | grep -q 'SUM of  6 items'
}

@test "make bundle gives a measuring half that needs no other program" {
	lend_objects "$TREE/build" "$TREE/build/bundle/objects"
	make_in_tree bundle
	tar -xzf "$TREE"/kindex-measure-*.tar.gz
	env -i PATH=/nonexistent kindex-measure-*/kindex-measure -c 1 -i 1 -t 0.02 >log 2>&1
	succeeds "$TREE/Run" report log
	has_line 'SUM of  6 items'
}

# Traces a bare program into trace.PID, a file for each process, and sets COUNT and MAIN.
trace() {
	needs_linux
	COUNT=$(strace -ff -o trace "$TREE/pgms/$1" 0.1 "${@:2}" 2>&1 | cut -d '|' -f 2)
	MAIN=$(grep -l 'COUNT|' trace.*)
	[ "$COUNT" -gt 1 ]
}

# A clock that is not in the vDSO is the harness's own call.
calls_in() {
	sed -nE '/^clock_gettime/d; s/^([a-z0-9_]+)\(.*/\1/p' "$1" | sed 's/^clone3$/clone/' | tr '\n' ' '
}

# The process makes these calls COUNT times in a row, with no other between, and never again.
repeats() {
	local calls run='' i
	calls=" $(calls_in "$1")"
	for ((i = 0; i < COUNT; i++)); do run+="$2 "; done
	[[ $calls == *" $run"* && ${calls/"$run"/} != *" $2 "* ]] || fail "not $COUNT times: $2"
}

@test "strace: syscall and its variants" {
	trace syscall
	repeats "$MAIN" 'dup close getpid getuid umask'
	[ "$(grep -cE '^umask\(022\) += 022' "$MAIN")" -ge "$COUNT" ]
	own_pipe=$(sed -nE 's/^pipe2?\(\[([0-9]+),.*/\1/p' "$MAIN")
	[ "$(grep -c "^dup($own_pipe)" "$MAIN")" = "$COUNT" ]
	rm trace.*
	trace syscall getpid
	repeats "$MAIN" getpid
	rm trace.*
	trace syscall close
	repeats "$MAIN" 'dup close'
}

@test "strace: copyout enters the kernel for gettimeofday" {
	trace copyout
	repeats "$MAIN" 'ioctl dup close gettimeofday getpid getuid umask'
	[ "$(grep -cE '^ioctl\([0-9]+, FIONREAD, \[0\]\) += 0' "$MAIN")" = "$COUNT" ]
}

@test "strace: pipe" {
	trace pipe
	repeats "$MAIN" 'write read'
	[ "$(grep -cE '^(read|write)\(.*, 512\) += 512' "$MAIN")" = $((2 * COUNT)) ]
}

@test "strace: context1" {
	trace context1
	repeats "$MAIN" 'write read'
	repeats "$(grep -L 'COUNT|' trace.*)" 'read write'
}

@test "strace: spawn" {
	trace spawn
	repeats "$MAIN" 'clone wait4'
	[ "$(grep -L 'COUNT|' trace.* | xargs cat | grep -c '^exit_group(0)')" = "$COUNT" ]
}

@test "strace: execl replaces one process again and again, with no fork" {
	trace execl
	helper=$(grep -L 'COUNT|' trace.*)
	# The first exec starts the image, before the clock does.
	[ "$(grep -c '^execve("./execl-image".* = 0$' "$helper")" = $((COUNT + 1)) ]
	run ! grep -qE '^(clone|fork|vfork)' "$helper"
	[ "$(grep -c '^clone' "$MAIN")" = 1 ]
}

@test "strace: the loops in a run file are the loops that were made" {
	needs_linux
	strace -ff -o trace -e trace=getpid "$TREE/pgms/kindex-measure" -q -c 1 -i 1 -t 0.05 syscall >log
	made=$(sed -n 's/.* sample .*all_loops=\([0-9]*\).*/\1/p' log)
	grep -c '^getpid' trace.* | grep -q ":$made\$"
}

@test "strace: a call that fails is an error, not a speed-up" {
	needs_linux
	for words in 'syscall dup' 'syscall getpid' 'syscall getuid' 'syscall umask' 'copyout gettimeofday' \
		'copyout ioctl' 'spawn wait4'; do
		refused "${words% *}: " strace -o /dev/null -e "inject=${words#* }:error=EPERM:when=5" \
			"$TREE/pgms/${words% *}" 5
	done
}
