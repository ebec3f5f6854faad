#!/usr/bin/env bats
# Seeded damage to the files that we read. FUZZ_FIRST and FUZZ_SEEDS choose other and more seeds.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-platform

if [ -n "${THOROUGH:-}" ]; then : "${FUZZ_SEEDS:=40}"; else : "${FUZZ_SEEDS:=10}"; fi
mapfile -t FORMATS < <(formats_of report)

# The command ends with 0 or 2, not for a fault of ours, and prints nothing that a terminal obeys.
holds_up() {
	local status=0
	ASAN_OPTIONS=detect_leaks=0 UB_BINDIR=$FAKE_PGMS timeout 20 "$RUN" "$@" >out 2>errors || status=$?
	if [[ $status != [02] ]] || grep -qaE 'cannot make the report|awk:|awk did not|wrong answer|Sanitizer|runtime error' errors ||
		LC_ALL=C grep -qa $'[\001-\011\013-\037]' out errors; then
		fail "status $status with seed $seed of $file: $* $(cat errors)"
	fi
	if [[ $* == *json && -s out ]]; then jq . out >/dev/null; fi
}

each_mutant() {
	local check=$1 file seed
	shift
	for file; do
		for seed in $(seq "${FUZZ_FIRST:-1}" $((${FUZZ_FIRST:-1} + FUZZ_SEEDS - 1))); do
			"$BUILD/mutate" "$seed" "$file" >mutant
			"$check"
		done
	done
}

read_run() {
	holds_up report mutant --format "${FORMATS[seed % ${#FORMATS[@]}]}"
}

import_text() {
	rm -rf made
	holds_up import mutant -o made
	if grep -qa 'run file is damaged' errors; then fail "seed $seed of $file: $(cat errors)"; fi
	if [ -d made ]; then holds_up report made/*.run --format "${FORMATS[seed % 6]}"; fi
}

@test "the run file's reader" {
	each_mutant read_run "$FIXTURES"/format-[1-4].run "$FIXTURES/format-1.log"
}

read_counts() {
	holds_up profile mutant
	holds_up profile "$FIXTURES/format-8.run" mutant
}

@test "the reader of source lines" {
	each_mutant read_counts "$FIXTURES/format-8.run"
}

@test "the importer" {
	FAKE_SUITES=1 fake -q all -i 1 >own.txt
	each_mutant import_text "$FIXTURES"/reports/*.txt own.txt
}
