#!/bin/sh
# kexec-into IMAGE [ARGUMENT...]
set -e
echo "bench: leaving $(cut -d ' ' -f 1 /proc/uptime)" >/dev/console
image=$1
shift
kexec -c -l "$image" --initrd=/tmp/initrd --command-line="console=ttyS0 quiet $*"
kexec -e
