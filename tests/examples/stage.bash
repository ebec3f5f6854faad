# What an example finds around it: the files that a reader would have, and stand-ins for the rest.

# The fake agent, and a stand-in for each program that could be profiled.
make_programs() {
	cp -R "$FAKE_PGMS" "$1"
	stand_in_loop "$1/pipe"
	for source in "$PGMS"/*; do
		if [ ! -e "$1/${source##*/}" ]; then ln -s pipe "$1/${source##*/}"; fi
	done
}

make_readers_files() {
	for label in base patched nightly nightly; do fake -q -c 1 -i 2 --label "$label" >/dev/null; done
	cat "$FIXTURES/reports/unixbench.txt" "$FIXTURES/reports/unixbench.txt" >thread.mbox
	cp "$FIXTURES/reports/byte.txt" posted.txt
	write_own_test repro.c
	make_unixbench UnixBench
	mkdir data
	touch data/input
}

# Any kernel:IMAGE that the example names is there.
make_images() {
	local image
	while read -r image; do
		[[ $image != /* ]] || fail "an example must name its image by a relative path: $image"
		mkdir -p "$(dirname "$image")"
		write_kernel_image "$image"
	done < <(grep -oE "kernel:[^ ']+" <<<"$1" | cut -d : -f 2)
}

be_in_checkout() {
	ln -s "$ROOT"/{Makefile,README.md,baselines,bench,docs,share,src,tests} .
	ln -s "$ROOT/tests/examples/bin/kindex" Run
}

# Its build only copies a file, since the stand-in for QEMU boots no image.
be_in_kernel_tree() {
	write_kernel_image image
	printf 'allnoconfig olddefconfig:\n\t@:\nbzImage:\n\t@mkdir -p arch/x86/boot && echo $$$$ | cat image - >arch/x86/boot/bzImage\n' >Makefile
	if [[ $1 != *'git '* && $1 != *series* ]]; then return; fi
	export GIT_CONFIG_GLOBAL=/dev/null
	git init -q
	git add Makefile image
	for tag in GOOD v6.12 BAD; do
		git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m "$tag"
		git tag "$tag"
	done
}

be_in_small_linux() {
	fake_qemu
	mkdir linux
	cd linux || return
	make_linux
	commit_edit 'pipe: more' fs/pipe.c 's/WORK(7)/WORK(8)/'
	commit_edit 'splice: more' fs/splice.c 's/WORK(SPLICE_WORK)/WORK(11)/'
}

set_stage() {
	cp -R "$BATS_FILE_TMPDIR/files" stage
	cd stage || return
	case $1 in
	*'kindex check'*) be_in_small_linux ;;
	*'kindex bisect'* | *allnoconfig* | *' series '*) be_in_kernel_tree "$1" ;;
	*) be_in_checkout ;;
	esac
	if [[ $1 == *kernel:* ]]; then
		fake_qemu
		make_images "$1"
	fi
	if [[ $1 == *profile* ]]; then stand_in_perf; fi
	PATH=$ROOT/tests/examples/bin:$PATH
	export ROOT UB_BINDIR=$BATS_FILE_TMPDIR/pgms FAKE_SUITES=1 FAKE_PLUGIN=fits DESTDIR=$BATS_TEST_TMPDIR/installed
}
