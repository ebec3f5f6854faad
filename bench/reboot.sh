#!/usr/bin/env bash
# reboot.sh TOOLS ROOT [OPTION...]: reboot: against a QEMU guest with sshd on a loopback port, which
# switches kernels with kexec. ROOT is an unpacked Debian kernel package. It compares identical
# kernels, then pti=off with pti=on, and gives what kindex adds to each boot.
set -euo pipefail
rm -rf "$1/reboot" && mkdir -p "$1/reboot"
folder=$(cd "$1/reboot" && pwd) package=$2 root=$folder/root port=$((20000 + RANDOM % 10000))
shift 2
export UB_RESULTDIR=$folder/results PATH=$folder/bin:$PATH:/usr/sbin

add_program() {
	local file
	for file in "$1" $(ldd "$1" | grep -o '/[^ ]*'); do install -D "$file" "$root$file"; done
}

add_modules() {
	local release place module file
	release=$(basename "$package"/boot/vmlinuz-* | cut -d - -f 2-)
	place=/modules/$release
	mkdir -p "$root$place"
	for module in virtio virtio_ring virtio_pci_legacy_dev virtio_pci_modern_dev virtio_pci failover net_failover virtio_net; do
		file=$(find "$package" -name "$module.ko*")
		if [ -z "$file" ]; then continue; fi
		xz -dcf "$file" >"$root$place/$module.ko"
		echo "$place/$module.ko"
	done >"$root$place/order"
}

make_root() {
	mkdir -p "$root"/{bin,boot,dev,etc/ssh,proc,root/.ssh,run/sshd,sbin,sys,tmp,var}
	for program in busybox kexec sshd dash; do add_program "$(command -v "$program")"; done
	for applet in cat chmod cpio cut find insmod ip mkdir mount rm sleep uname; do ln -sf "$(command -v busybox)" "$root/bin/$applet"; done
	ln -sf "$(command -v dash)" "$root/bin/sh"
	install bench/reboot/init.sh "$root/init"
	install bench/reboot/kexec-into.sh "$root/bin/kexec-into"
	cp "$package"/boot/vmlinuz-* "$root/boot/linux"
	add_modules
	printf '%s\n' 'root:*:0:0::/root:/bin/sh' 'sshd:*:100:100::/run/sshd:/bin/false' >"$root/etc/passwd"
	printf '%s\n' 'StrictModes no' 'HostKey /etc/ssh/key' >"$root/etc/ssh/sshd_config"
	ssh-keygen -q -t ed25519 -N '' -f "$root/etc/ssh/key"
	ssh-keygen -q -t ed25519 -N '' -f "$folder/key"
	cp "$folder/key.pub" "$root/root/.ssh/authorized_keys"
	(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$folder/initrd"
}

make_ssh() {
	local ssh
	ssh=$(command -v ssh)
	echo "lab1 $(cat "$root/etc/ssh/key.pub")" >"$folder/known_hosts"
	printf '%s\n' 'HostName 127.0.0.1' "Port $port" 'User root' "IdentityFile $folder/key" 'IdentitiesOnly yes' \
		'KexAlgorithms curve25519-sha256' 'HostKeyAlias lab1' "UserKnownHostsFile $folder/known_hosts" >"$folder/ssh_config"
	mkdir "$folder/bin"
	printf '#!/bin/sh\nexec %q -F %q "$@"\n' "$ssh" "$folder/ssh_config" >"$folder/bin/ssh"
	chmod +x "$folder/bin/ssh"
}

# LABEL OLD NEW OPTION...
compare() {
	./Run ab "reboot:lab1 kexec-into /boot/linux $2" "reboot:lab1 kexec-into /boot/linux $3" --label "$1" "${@:4}" || [ $? = 1 ]
}

# From sshd's start to the next command, on the guest's clock, less the samples.
print_overhead() {
	awk '/^state / { split($2, field, "="); if (!(FILENAME in first)) first[FILENAME] = field[2]; last[FILENAME] = field[2] }
		END { for (file in first) print first[file] / 1e9, last[file] / 1e9 }' "$UB_RESULTDIR"/overhead-?/*.run >"$folder/spans"
	tr -d '\r' <"$folder/console" | tail -n +"$1" | awk '
		NR == FNR { measuring += $2 - $1; runs++; next }
		$2 == "ready" { ready = $3 }
		$2 == "leaving" && ready { up += $3 - ready; boots++ }
		END { printf "kindex added %.1f s to each of %d boots\n", up / boots - measuring / runs, boots }' "$folder/spans" -
}

make_root
make_ssh
qemu-system-x86_64 -m 1G -smp 1 -display none -monitor none -serial "file:$folder/console" \
	-kernel "$root/boot/linux" -initrd "$folder/initrd" -append 'console=ttyS0 quiet' \
	-nic "user,model=virtio-net-pci,restrict=on,hostfwd=tcp:127.0.0.1:$port-:22" &
qemu=$!
trap 'kill "$qemu"' EXIT
until grep -qs 'bench: ready' "$folder/console"; do sleep 1 && kill -0 "$qemu"; done
compare pti pti=off pti=on "$@"
compare identical pti=off pti=off "$@"
line=$(($(wc -l <"$folder/console") + 1))
compare overhead pti=off pti=off "$@" --settle 0 --boots 3 -q >/dev/null
print_overhead "$line"
