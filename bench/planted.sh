#!/usr/bin/env bash
# planted.sh TOOLS TREE: makes ten functions of a kernel cost 5% of one test's loop each, and counts
# the suite kernel before and after. The sources are put back as they were.
set -euo pipefail
folder=$1/planted tree=$2
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)
export UB_RESULTDIR=$folder

# The test, the file, the function, and its calls in one loop.
PLANTS='mremap mm/mremap.c move_page_tables 2
fault-cow mm/memory.c do_cow_fault 256
mlock mm/mlock.c do_mlock 1
mkdir fs/namei.c vfs_rename 1
file-lock fs/locks.c fcntl_setlk 2
poll fs/select.c do_sys_poll 1
epoll fs/eventpoll.c ep_send_events 1
futex-wait kernel/futex/waitwake.c futex_wait_setup 1
unix-fd net/core/scm.c scm_detach_fds 1
msg-queue ipc/msg.c do_msgsnd 1'

build() {
	make -s -C "$tree" -j "$(nproc)" bzImage >&2
	cp "$tree/arch/x86/boot/bzImage" "$folder/$1"
}

put_back() {
	while read -r _ file _; do
		if [ -f "$tree/$file.unplanted" ]; then mv "$tree/$file.unplanted" "$tree/$file" && touch "$tree/$file"; fi
	done <<<"$PLANTS"
}

build old
mapfile -t tests < <(cut -d ' ' -f 1 <<<"$PLANTS")
./Run -q --on "kernel:'$folder/old'" --count --timeout 60 -i 1 "${tests[@]}" --format json >"$folder/before.json"
trap put_back EXIT
while read -r test file function calls; do
	nops=$(jq --arg test "$test" ".results[] | select(.test == \$test) | .rate * 0.05 / $calls | round" "$folder/before.json")
	echo "$test: $nops no-ops in $function"
	mv "$tree/$file" "$tree/$file.unplanted"
	# As a declaration, so that it may stand before the others.
	sed "/^[a-z].*[ *]$function(/,/^{/s/^{/{ int planted __maybe_unused = ({ asm volatile(\".rept $nops; nop; .endr\"); 0; });/" \
		"$tree/$file.unplanted" >"$tree/$file"
done <<<"$PLANTS"
build new

began=$SECONDS
./Run ab "kernel:'$folder/old'" "kernel:'$folder/new'" kernel --count --timeout 60 -q --label "$(date +%s)" || [ $? = 1 ]
echo "took $((SECONDS - began)) s"
