#!/bin/sh
# reading.sh TOOLS: import on 10 MB of mail, history on 1,000 default runs, the size of a page,
# and compare on counts whose functions only one side has.
set -eu
tools=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

timed() {
	title=$1
	shift
	"$tools/stopwatch" 1 ./Run "$@" 2>/dev/null |
		TITLE=$title awk '{ printf "%-40s %5.1f s  %5.1f MB\n", ENVIRON["TITLE"], $1, $2 / 1024 }'
}

# Repeats the files, quoted, up to 10 MB.
mailbox() {
	sed 's/^/> /' "$@" | awk '{ text = text $0 "\n" } END { for (size = 0; size < 1e7; size += length(text)) printf "%s", text }'
}

mailbox docs/methods.md docs/score.md docs/reference.md tests/fixtures/reports/*.txt >"$scratch/prose.txt"
mailbox tests/fixtures/reports/*.txt >"$scratch/reports.txt"
timed 'import, 10 MB, a fifth of it reports' import "$scratch/prose.txt" -o "$scratch/prose"
timed 'import, 10 MB of nothing but reports' import "$scratch/reports.txt" -o "$scratch/reports"

UB_RESULTDIR=$scratch UB_OUTPUT_FILE_NAME=one ./Run -q >/dev/null
echo "a default run's page: $(wc -c <"$scratch/one.html") bytes"
mkdir "$scratch/runs"
for seed in $(seq 1000); do
	sed "2s/ seed=[0-9]*/ seed=$seed/" "$scratch/one.run" >"$scratch/runs/$seed.run"
done
timed 'history, 1,000 default runs' history "$scratch/runs"

for functions in 4000 8000 16000 32000; do
	for stem in old newer; do
		FUNCTIONS=$functions STEM=$stem awk -f bench/functions.awk tests/fixtures/format-6-counted.run >"$scratch/$stem.run"
	done
	timed "compare, $functions functions a side" compare "$scratch/old.run" "$scratch/newer.run"
done
