#!/bin/sh
# Stands in for QEMU, and "boots" the fake agent. Boot arguments steer it:
#   FAKE_NAME=value   goes to the agent
#   pipe=A/B/C        pipe's rate in this kernel's first, second and third boot, in a cycle
#   panic, hang       instead of booting
# It logs its words to qemu.log, its process id to qemu.pids and its initramfs to initramfs.
if [ "$1" = --version ]; then
	echo 'QEMU emulator version 0.0'
	exit
fi
echo "$$" >>qemu.pids
echo "$*" >>qemu.log
previous=
for word; do
	case $previous in
	-append) arguments=$word ;;
	-initrd) cat "$word" >initramfs ;;
	-kernel) image=$word ;;
	-accel) accelerator=$word ;;
	esac
	previous=$word
done
echo "Linux version 0.0 @kx 1 4 00000000 done" >&2
if [ "$accelerator" = kvm ] && [ -n "${FAKE_BROKEN_KVM:-}" ]; then
	echo 'KVM internal error. Suberror: 1' >&2
	exec sleep 600
fi
for argument in $arguments; do
	case $argument in
	FAKE_*) export "${argument?}" ;;
	hang) exec sleep 600 ;;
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
# A guest is stopped and continued, which can hang the leak check at its exit.
ASAN_OPTIONS=detect_leaks=0 exec "$FAKE_PGMS/kindex-agent"
