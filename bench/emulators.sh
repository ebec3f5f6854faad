#!/bin/sh
# emulators.sh TOOLS IMAGE FOLDERS [TEST...]: do the counts of one image depend on the QEMU?
# FOLDERS is like PATH, and each of them holds a qemu-system-x86_64.
set -eu
tools=$1 image=$2 folders=$3
shift 3
mkdir -p "$tools"
echo "$folders" | tr : '\n' | while IFS= read -r folder; do
	"$folder/qemu-system-x86_64" --version | head -n 1 >&2
	PATH=$folder:$PATH ./Run -q --on "kernel:'$image'" --count "$@" -o "$tools/emulator.run" --format csv </dev/null
done | awk -F , '
	$1 == "run" || $(NF - 4) == "" { next }
	{
		test = $(NF - 7)
		count = $(NF - 4)
		if (!(test in low) || count < low[test]) low[test] = count
		if (count > high[test]) high[test] = count
		counts[test] = counts[test] sprintf(" %12.1f", count)
	}
	END { for (test in low) printf "%6.2f%% %-16s%s\n", 100 * (high[test] / low[test] - 1), test, counts[test] }' |
	sort -n
