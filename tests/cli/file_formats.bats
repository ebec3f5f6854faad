#!/usr/bin/env bats
# Files that a release wrote open, whole. FIXTURE.json is what that release read in one.
load common
load perf

# bats file_tags=unhurried,any-platform

# Each value of the release is in the output, at its place. Notes may be worded anew,
# and an imported run has the version of the kindex that reads it.
has_values_of() {
	run jq -r --slurpfile old "$1" '. as $new | $old[0]
		| paths(type != "object" and type != "array" and . != null) as $path
		| select($path != ["kindex"] and ($path | index("notes") | not))
		| [getpath($path), ($new | getpath($path))]
		| select(.[0] == .[1] or (all(type == "number") and (.[0] - .[1] | fabs) <= 1e-12 * (.[0] | fabs)) | not)
		| "\($path): \(.)"' <<<"$output"
	[[ $status == 0 && -z $output ]] || fail "it differs from $1"
}

@test "a run file of each format opens whole" {
	cd "$FIXTURES"
	for file in format-*.run; do
		succeeds fake report "$file" --format json
		has_values_of "$file.json"
	done
}

@test "a profile of each format opens whole" {
	cd "$FIXTURES"
	for file in format-*.profile; do
		succeeds fake profile "$file" --format json
		has_values_of "$file.json"
	done
}

@test "a baseline of each format opens whole" {
	cd "$FIXTURES"
	for file in format-*.baseline; do
		succeeds fake report format-1.run --baseline "$file" --format json
		has_values_of "$file.json"
	done
}

# KIND FILE: a fixture of that kind begins with the same line, which names the format.
has_fixture() {
	local format
	format=$(head -n 1 "$2")
	[[ $format == *format[\ =][1-9]* ]] || fail "$2 does not begin with its format"
	head -q -n 1 "$FIXTURES"/format-*."$1" | grep -qxF "$format" || fail "no fixture begins with: $format"
}

@test "each format that kindex writes has a fixture" {
	fake -q -c 1 -i 1 -o index.run
	FAKE_SUITES=1 fake -q getpid -c 1 -i 1 -o suites.run
	fake import "$FIXTURES/reports/byte.txt" -o .
	fake -q pipe --threads -c 1 -i 1 -o threads.run
	fake_kernels
	FAKE_PLUGIN=fits fake -q --on kernel:old pipe --count -o counted.run
	for file in index.run suites.run threads.run counted.run byte-01.run; do has_fixture run "$file"; done
	has_fixture baseline "$(fake baseline index.run mine)"
	stand_in_perf
	cp -R "$FAKE_PGMS" pgms
	stand_in_loop pgms/pipe
	UB_BINDIR=$PWD/pgms "$RUN" profile pipe -o pipe.profile
	has_fixture profile pipe.profile
}

@test "the source lines of a run file open whole, and a site of no place is refused" {
	succeeds fake profile "$FIXTURES/format-8.run" --format json
	json_holds '.source[0] == {file: "init/main.c", line: 12, function: "entry", count: 900}'
	sed 's/^sites list=/&99:1:0,/' "$FIXTURES/format-8.run" >damaged.run
	refused "this sites record has no valid 'list'" fake profile damaged.run
}
