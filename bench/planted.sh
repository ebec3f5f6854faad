#!/usr/bin/env bash
# planted.sh TOOLS TREE: makes ten functions of a kernel cost 5% of one test's loop each, and counts
# the suite kernel before and after. Then it plants one store to a shared cache line in umask, which
# the tests syscall and copyout call. The sources are put back as they were.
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
SHARED_FILE=kernel/sys.c

build() {
	make -s -C "$tree" -j "$(nproc)" bzImage >&2
	cp "$tree/arch/x86/boot/bzImage" "$folder/$1"
}

put_back() {
	while read -r _ file _; do
		if [ -f "$tree/$file.unplanted" ]; then mv "$tree/$file.unplanted" "$tree/$file" && touch "$tree/$file"; fi
	done <<<"$PLANTS"$'\n'"- $SHARED_FILE"
}

# FILE SED-SCRIPT
edit() {
	if [ ! -f "$tree/$1.unplanted" ]; then cp "$tree/$1" "$tree/$1.unplanted"; fi
	sed -i "$2" "$tree/$1"
}

# FILE FIRST-LINE STATEMENT: as a declaration, so that it may stand before the others.
plant() {
	edit "$1" "/$2/,/^{/s/^{/{ int planted __maybe_unused = ({ $3; 0; });/"
}

# NEW OPTION...: prints the comparison, and leaves it in NEW.json.
compare_with_old() {
	local label began=$SECONDS
	label=$1-$(date +%s)
	./Run ab "kernel:'$folder/old'" "kernel:'$folder/$1'" "${@:2}" -q --label "$label" || [ $? = 1 ]
	echo "took $((SECONDS - began)) s"
	./Run compare "$label-a" "$label-b" --format json >"$folder/$1.json" || [ $? = 1 ]
}

# A function that is inlined has no symbol, and would count as its caller.
trap put_back EXIT
while read -r _ file function _; do
	edit "$file" "s/^static \\(inline \\)\\?\\(.*[ *]$function(.*[^;]\\)$/static noinline \\2/"
done <<<"$PLANTS"
build old
mapfile -t tests < <(cut -d ' ' -f 1 <<<"$PLANTS")
./Run -q --on "kernel:'$folder/old'" --count -i 1 "${tests[@]}" --format json >"$folder/before.json"
declare -A planted
while read -r test file function calls; do
	nops=$(jq --arg test "$test" ".results[] | select(.test == \$test) | .rate * 0.05 / $calls | round" "$folder/before.json")
	planted[$test]=$((nops * calls))
	plant "$file" "^[a-z].*[ *]$function(" "asm volatile(\".rept $nops; nop; .endr\")"
done <<<"$PLANTS"
build new
compare_with_old new kernel --count
while read -r test _ function _; do
	jq -r --arg test "$test" --arg truth "${planted[$test]} in $function" '.changes[] | select(.test == $test) |
		"\(.test): planted \($truth); \(.verdict), " + (.functions[0] | "\(.new - .old | round) in \(.name)")' "$folder/new.json"
done <<<"$PLANTS"

put_back
plant "$SHARED_FILE" '^SYSCALL_DEFINE1(umask' \
	'static int per_cpu_calls[8] __aligned(64); WRITE_ONCE(per_cpu_calls[raw_smp_processor_id() \& 7], 1)'
build shared
compare_with_old shared --sharing
