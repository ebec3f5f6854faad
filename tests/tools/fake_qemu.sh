#!/bin/sh
# Stands in for QEMU, and "boots" the fake agent. Boot arguments steer it:
#   FAKE_NAME=value   goes to the agent
#   pipe=A/B/C        pipe's rate in this kernel's first, second and third boot, in a cycle
#   panic, hang       instead of booting
#   panic=N           in that boot only
#   chatter=N         it first prints a line every 0.2 s, N times
#   says=FILE         its console has that file's lines as it boots
# FAKE_PLUGIN is none, future or refused for a QEMU that does not take the plugin. With fits, the plugin
# counts what IMAGE.calls says; see fake_plugin.awk. Otherwise it counts the agent's nanoseconds.
# Beside the vmlinux of tests/cli/linux.bash, it counts what fake_trace.awk finds in that.
# A kernel with a symbol `stray` then also counts an allocator, in each boot where the command FAKE_STRAY succeeds.
# FAKE_API is the oldest version of the API that it takes. The plugin's map goes to the file map.
# It logs its words to qemu.log, its process id to qemu.pids and its initramfs to initramfs.
find_vmlinux() {
	for file in "${image%/*}/vmlinux" "${image%arch/x86/boot/*}vmlinux"; do
		if nm "$file" 2>/dev/null | grep -q ' start_kernel$'; then echo "$file" && return; fi
	done
	return 1
}

if [ "$1" = --version ]; then
	echo "QEMU emulator version ${FAKE_QEMU_VERSION:-0.0}"
	exit
fi
if [ "$1" = -plugin ]; then
	echo 'QEMU 0.0 monitor - type help for more information'
	if [ "$KINDEX_PLUGIN_API" -lt "${FAKE_API:-1}" ]; then FAKE_PLUGIN=refused; fi
	case ${FAKE_PLUGIN:-fits} in
	fits) echo 'kindex-plugin fits' ;;
	future) echo 'kindex-plugin is too old' ;;
	refused) echo 'Could not load plugin: plugin requires API version 7' >&2 ;;
	*) echo 'plugin interface not enabled in this build' >&2 ;;
	esac
	exit
fi
logs=${FAKE_LOGS:-.}
echo "$$" >>"$logs/qemu.pids"
echo "$*" >>"$logs/qemu.log"
previous=
for word; do
	case $previous in
	-append) arguments=$word ;;
	-initrd) cat "$word" >"$logs/initramfs" ;;
	-kernel) image=$word ;;
	-plugin) plugin=$word ;;
	-smp) cpus=$word ;;
	-accel) accelerator=$word ;;
	esac
	previous=$word
done
if [ -n "${plugin:-}" ]; then
	if [ "$cpus" -gt 1 ]; then export FAKE_CPUS="$cpus"; fi
	records=${plugin##*,records=}
	cat "/dev/fd/${plugin##*,map=}" >"$logs/map"
	records=/dev/fd/${records%%,*}
	if [ -z "${FAKE_PLUGIN:-}" ]; then
		echo 'ready symbols=kallsyms' >>"$records"
		export FAKE_RECORDS="$records"
	elif vmlinux=$(find_vmlinux); then
		FAKE_BUILD=$(readelf -n "$vmlinux" | sed -n 's/.*Build ID: //p')
		export FAKE_BUILD
		{
			objdump -d --no-show-raw-insn "$vmlinux" | awk -f "$FAKE_TOOLS/fake_trace.awk"
			if [ -n "${FAKE_STRAY:-}" ] && grep -q ' stray$' "${vmlinux%/*}/System.map" && sh -c "$FAKE_STRAY"; then echo 'allocator 200'; fi
		} |
			awk -f "$FAKE_TOOLS/fake_plugin.awk" >>"$records"
	else
		{ cat "$image.calls" 2>/dev/null || echo 'entry;work 1000'; } |
			awk -f "$FAKE_TOOLS/fake_plugin.awk" >>"$records"
	fi
fi
case $image in /dev/fd/*) cat "$image" >"$logs/unwrapped" ;; esac
echo "Linux version 0.0 @kx 1 4 00000000 done" >&2
if [ "$accelerator" = kvm ] && [ -n "${FAKE_BROKEN_KVM:-}" ]; then
	echo 'KVM internal error. Suberror: 1' >&2
	exec sleep 600
fi
for argument in $arguments; do
	case $argument in
	FAKE_*) export "${argument?}" ;;
	says=*) cat "${argument#*=}" >&2 ;;
	hang) exec sleep 600 ;;
	chatter=*) for _ in $(seq "${argument#*=}"); do echo 'still booting' >&2 && sleep 0.2; done ;;
	panic=[1-9])
		echo >>"$image.boots"
		if [ "$(wc -l <"$image.boots")" = "${argument#*=}" ]; then exit 0; fi
		;;
	panic)
		echo 'Kernel panic - not syncing: told to' >&2
		exit 0
		;;
	pipe=*)
		echo >>"$image.boots"
		FAKE_RATE_pipe=$(echo "${argument#*=}" | BOOT=$(wc -l <"$image.boots") \
			awk -F / '{ print $((ENVIRON["BOOT"] - 1) % NF + 1) }')
		export FAKE_RATE_pipe
		;;
	esac
done
# A guest is killed, and never gets to a leak check.
ASAN_OPTIONS=detect_leaks=0 exec "$FAKE_PGMS/kindex-agent"
