#!/bin/sh
# Process 1 of the machine that bench/reboot.sh makes.
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
# Twice, since kernels differ in which of them needs which.
cat "/modules/$(uname -r)/order" "/modules/$(uname -r)/order" | while read -r module; do insmod "$module" 2>/dev/null; done
echo lab1 >/proc/sys/kernel/hostname
ip link set lo up
ip address add 10.0.2.15/24 dev eth0
ip link set eth0 up
# The next kernel needs this file system as an archive again.
find /bin /etc /init /lib /lib64 /modules /root /run /sbin /usr /var /boot /dev/console -xdev >/tmp/files 2>/dev/null
printf '%s\n' /proc /sys /dev /tmp | cat - /tmp/files | cpio -o -H newc >/tmp/initrd 2>/dev/null
/usr/sbin/sshd
echo "bench: ready $(cut -d ' ' -f 1 /proc/uptime)"
while :; do sleep 1000; done
