#!/usr/bin/env bats
# The check of the layers, and what the build asks of a test's descriptor.
load common

# bats file_tags=unhurried,any-platform

# FILE LINE: the check's answer for a file with that one line.
check_line() {
	mkdir -p "$(dirname "$1")"
	echo "$2" >"$1"
	awk -f "$ROOT/tests/layers.awk" "$1"
}

descriptor_of() {
	SOURCE=$1 awk -f "$ROOT/src/loops/descriptor.awk"
}

@test "a folder may include only those below it" {
	succeeds check_line src/render/text/a.c '#include "judge/fleet.h"'
	succeeds check_line src/loops/calls/a.c '#include "loop.h"'
	succeeds check_line src/base/a.c '#include <sys/stat.h>'
	exits 1 check_line src/model/a.c '#include "judge/fleet.h"'
	has_line '^src/model/a.c:1: model/ may not include judge/fleet.h$'
	exits 1 check_line src/measure/a.c '#include "judge/fleet.h"'
	exits 1 check_line src/judge/a.h '# include <measure/perf/perf.h>'
	exits 1 check_line src/judge/a.h '#include "../measure/perf/perf.h"'
	exits 1 check_line src/model/a.c '#include "loop.h"'
	exits 1 check_line src/extra/a.c 'int a;'
}

@test "only a program's own folder may end it" {
	succeeds check_line src/cli/a.c 'die("no");'
	succeeds check_line src/base/a.c '_exit(127);'
	exits 1 check_line src/model/a.c '	die("no");'
	exits 1 check_line src/judge/a.c 'exit(2);'
}

@test "a descriptor is read through commas, quotes and joined texts, a row for each point" {
	cat >walk.i <<-'END'
		const struct loop LOOP = { .name = "walk", .suite = "x", .label = "A, \"b\"", .unit = "ns",
		# 7 "walk.c"
		 .summary = "one, .unit = " "two", .points = "4k " "8k", .sample_ms = 2 * 40, .version = 1, .run = run };
		const int after[] = { 1 };
	END
	succeeds descriptor_of src/walk.c <walk.i
	[ "${lines[1]}" = '{"walk.8k", "x", "A, \"b\"", "ns", "one, .unit = " "two", "", "", 0, 0, 2 * 40},' ]
	[ "${#lines[@]}" = 2 ]
	refused 'its .name must be that of its file' descriptor_of src/other.c <walk.i
	refused 'needs a text for .suite' descriptor_of src/walk.c < <(sed 's/.suite = "x",//' walk.i)
}

@test "objects that need each other in a circle are named" {
	echo 'void b(void); void a(void) { b(); }' >a.c
	echo 'extern int c; void b(void) { c++; }' >b.c
	echo 'int c;' >c.c
	order() { cc -c ./?.c && nm -A -g -P ./?.o | awk -f "$ROOT/tests/cycles.awk" | tsort; }
	succeeds order
	[ "$(xargs <<<"$output")" = './a.o: ./b.o: ./c.o:' ]
	echo 'void a(void); void d(void) { a(); }' >>c.c
	exits 1 order
}
