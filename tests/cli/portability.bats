#!/usr/bin/env bats
# Other clocks, makes, shells and systems, as far as this machine can pose as them.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; inner shells expand their own variables
load common

# bats file_tags=once

@test "a coarse clock is named, and is no disturbed CPU" {
	needs_linux
	cc -D_GNU_SOURCE -shared -fPIC "$FAKE_TOOLS/coarse_clock.c" -o clock.so -ldl
	succeeds real -q -c 1 -t 0.02 --on "wrap:env LD_PRELOAD=$PWD/clock.so" pipe -i 3 -o x.run
	says 'The clock moves in steps of 2 us'
	lacks 'was disturbed in|A loop in cycles'
	run ! grep 'contention=\|wide_ns=[1-9]' x.run
}

# bats test_tags=unhurried
@test "a make that is not GNU's is named as the trouble" {
	needs bmake
	copy_sources "$PWD/tree"
	run ! plainly bmake -C tree
	says 'kindex needs GNU make'
	mkdir bin
	ln -s "$(command -v bmake)" bin/make
	refused 'GNU make is missing' env PATH="$PWD/bin" tree/Run
}

# bats test_tags=unhurried
@test "-ffast-math and -Ofast leave NaN as it is" {
	copy_sources "$PWD/tree"
	for flags in '-O2 -ffast-math' -Ofast; do
		plainly make -s -C tree CFLAGS="$flags" build/src/model/record/writer.o
		printf '%s\n' '#include "model/record/writer.h"' '#include <math.h>' 'int main(void) {' \
			'struct writer out = {.descriptor = 1}; writer_begin(&out, "x"); writer_real(&out, "n", NAN);' \
			'writer_end(&out); return !writer_flush(&out); }' >main.c
		cc -Itree/src main.c tree/build/src/model/record/writer.o "$BUILD/libkindex.a" -lm -o main
		[ "$(./main)" = x ]
	done
}

# bats test_tags=unhurried
@test "a guest boots where there is no /dev/fd, and its files are removed" {
	unshare -Urm true 2>/dev/null || skip "needs user namespaces"
	fake_kernels
	mkdir scratch
	UB_TMPDIR=$PWD/scratch UB_BINDIR=$FAKE_PGMS succeeds unshare -Urm sh -c \
		'mkdir dev && for name in null zero urandom; do : >dev/$name && mount --bind /dev/$name dev/$name; done &&
		mount --rbind dev /dev && exec "$0" -q --on kernel:old pipe -c 1 -i 2' "$RUN"
	has_line '^Pipe Throughput'
	is_empty scratch
}

# WORD...: what bash offers for the last.
offered() {
	bash -c '. "$0" && COMP_WORDS=(kindex "$@") COMP_CWORD=$# && _kindex && echo "${COMPREPLY[*]}"' "$ROOT/docs/completions/kindex.bash" "$@"
}

# bats test_tags=unhurried
@test "bash completes commands, tests, targets, and each command's own options and formats" {
	[ "$(offered comp)" = 'compare compiler' ]
	[ "$(offered pipe spa)" = spawn ]
	[ "$(offered ab reb)" = reboot: ]
	[ "$(offered compare --f)" = '--fail-over --format' ]
	[ "$(offered series --format cov)" = cover ]
	[ -z "$(offered -o '')" ]
}

# bats test_tags=unhurried
@test "so does zsh" {
	needs zsh
	succeeds zsh -fc 'compset() { return 1 }; compadd() { print -r -- ${(M)@:#cov*} }; _kindex() { . $file }
		file=$1 words=(kindex series --format co) CURRENT=4 PREFIX=co; _kindex' zsh "$ROOT/docs/completions/kindex.zsh"
	has_line '^cover$'
}
