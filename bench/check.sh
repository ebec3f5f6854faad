#!/usr/bin/env bash
# check.sh FOLDER LINUX [PATCHES]: what `check` says of single edits to a clone of LINUX, a git tree of
# 6.12, and how long it takes. The edits are losses planted in inlined functions, or each PATCHES/*.patch.
set -euo pipefail
folder=$(realpath -m "$1") linux=$2 patches=${3:+$(realpath "$3")}
kindex=${KINDEX:-$PWD/Run}

# FILE FUNCTION [TEST]. A header with no test has every test counted.
PLANTS='fs/file.c __set_open_fd
fs/pipe.c pipe_update_tail
fs/namei.c may_lookup
fs/select.c do_pollfd
fs/eventpoll.c ep_send_events
kernel/signal.c legacy_queue
mm/mprotect.c change_pte_range
ipc/msg.c pipelined_send
mm/vma.h vma_iter_store mmap-anon
include/linux/fsnotify.h fsnotify_open'

# NAME [TEST]. NAME.steps tells when each step began, and so how much of a first check is its build.
judge() {
	local began=$SECONDS step
	{ "$kindex" check HEAD.. "${@:2}" --format json 2>&1 >"$folder/$1.json" || [ $? = 1 ]; } |
		while read -r step; do echo "$((SECONDS - began)) s: $step"; done >"$folder/$1.steps" ||
		{ cat "$folder/$1.steps" >&2 && exit 1; }
	printf '%-24s %4d s  ' "$1" $((SECONDS - began))
	jq -r '.total | (.changes | map(select(.verdict == "slower")) | min_by(.change)) as $row | $row.source[0] as $line
		| [.verdict, $row.row, $row.causes[0].name, ($line | values | "\(.file):\(.line)"),
			if any(.coverage.ran[]; .file == $line.file and any(.lines[]; . == $line.line)) then "(its own line)" else null end,
			"ran \([.coverage.ran[].lines[]] | length), not run \([.coverage.not_run[].lines[]] | length)"]
		| map(values) | join("  ")' "$folder/$1.json"
}

# FILE FUNCTION
plant() {
	awk -v name="$2" '{ print } /^[a-z]/ && !/;$/ && index($0, name "(") { inside = 1 }
		inside && /^\{/ { print "\tfor (int spin = 0; spin < 40; spin++) asm volatile(\"nop\");"; inside = 0 }' "$1" >"$1.new"
	mv "$1.new" "$1"
}

mkdir -p "$folder"
if [ ! -d "$folder/linux" ]; then git clone -q --shared "$linux" "$folder/linux"; fi
cd "$folder/linux"
export XDG_CACHE_HOME=$folder/cache
if [ -n "$patches" ]; then
	for patch in "$patches"/*.patch; do
		git checkout -q . && git apply "$patch"
		judge "$(basename "$patch" .patch)"
	done
	exit
fi
# One edit that a few tests run, and one that every test does. Neither costs anything.
git checkout -q . && sed -i '/^static int ep_poll(/,/^{/s/^{/{ asm volatile("nop");/' fs/eventpoll.c
judge harmless
git checkout -q . && sed -i '/^ssize_t vfs_read(/,/^{/s/^{/{ asm volatile("nop");/' fs/read_write.c
judge harmless-everywhere
while read -r file function test; do
	git checkout -q . && plant "$file" "$function"
	judge "$function" ${test:+"$test"}
done <<<"$PLANTS"
time "$kindex" check HEAD.. -q --format json >/dev/null || [ $? = 1 ]
