#!/usr/bin/env bats
# A short real run of every test there is.
load common

mapfile -t BEYOND_INDEX < <(sed 's/.* suite=//' "$PGMS/catalog" | sort -u | grep -vxE 'index|command|compiler|faults|latency|peer')
LINUX_ONLY=0
has_linux_platform || LINUX_ONLY=10

setup_file() {
	export ONE_COPY=$BATS_FILE_TMPDIR/one-copy.run
	real -q index "${BEYOND_INDEX[@]}" --command true -c 1 -i 1 -t 0.001 -o "$ONE_COPY" \
		>/dev/null 2>"$ONE_COPY.errors" || echo "status $?" >>"$ONE_COPY.errors"
}

each_has_figure_or_reason() {
	json_holds 'all(.results[]; .rate > 0 or (.skipped | length) > 0)'
	json_holds '[.results[] | select(.baseline != null and (.test | startswith("fs"))) | .index > 0] == [true, true, true]'
}

@test "every test gives a figure or a reason, under a label of its own" {
	diff /dev/null "$ONE_COPY.errors"
	succeeds real report "$ONE_COPY" --format json
	each_has_figure_or_reason
	json_holds "[.results[] | select(.rate > 0)] | length > $((100 - LINUX_ONLY))"
	json_holds '[.indexes[].items] == [11]'
	json_holds '([.results[].label] | unique | length) == ([.results[].test] | unique | length)'
}

# bats test_tags=any-awk
@test "every test gives a figure or a reason with two copies" {
	own_programs
	fewest=$((90 - LINUX_ONLY))
	# All of them take 25 s of CPU time. Otherwise every fourth of a suite runs, and the indexed ones.
	if [ -z "${THOROUGH:-}" ]; then
		awk 'seen[$3]++ % 4 == 0 || /=(fstime|fsbuffer|fsdisk|shell1|shell8) /' "$PGMS/catalog" >"$OWN/catalog"
		fewest=14
	fi
	succeeds "$RUN" -q "${BEYOND_INDEX[@]}" -c 2 -i 1 -t 0.06 --format json
	each_has_figure_or_reason
	json_holds "[.results[] | select(.rate > 0)] | length > $fewest"
	json_holds '[.indexes[].items] == [5]'
}

@test "every test of ours is known by its label, in its unit" {
	real report "$ONE_COPY" --format 3.11 >all.txt
	known='[.results[] | select(.rate != null) | .test + " " + .unit] | sort | .[]'
	real report "$ONE_COPY" --format json | jq -r "$known" >measured
	real report all.txt --format json | jq -r "$known" >imported
	[ "$(wc -l <measured)" -gt 60 ]
	diff measured imported
}

@test "every test keeps the unit and the label that a release gave it" {
	succeeds real report "$ONE_COPY" --format json
	jq -r '.results[] | "\(.test) \(.unit) \(.label)"' <<<"$output" >labels
	exits 1 grep -vxFf labels "$ROOT"/tests/compatibility/*/labels
}
