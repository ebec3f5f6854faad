# Packages of any Debian suite, unpacked into a folder and never installed.

MIRROR=http://deb.debian.org/debian

# FOLDER PROGRAM ARGUMENT...: an apt that knows only that folder's lists, and thinks nothing is installed.
private_apt() {
	"$2" -qq -o "Dir::Etc::SourceList=$1/sources.list" -o "Dir::Etc::SourceParts=$1/none" \
		-o "Dir::State::Lists=$1/lists" -o "Dir::State::Status=$1/status" \
		-o "Dir::Cache=$1/cache" -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)" "${@:3}"
}

# FOLDER RELEASE: that release and its backports.
open_release() {
	rm -rf "$1"
	mkdir -p "$1"/{lists/partial,cache/archives/partial,none}
	touch "$1/status"
	printf "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $MIRROR %s main\n" \
		"$2" "$2-backports" >"$1/sources.list"
	private_apt "$1" apt-get update
}

# FOLDER SUITE: leaves the cloud kernel's image and configuration in FOLDER/boot.
unpack_kernel() (
	cd "$1" || exit
	private_apt "$1" apt-get -t "$2" --no-install-recommends --print-uris install linux-image-cloud-amd64 |
		awk -F '[ _]' '/ linux-(image|binary|base)-[0-9]/ { print $(NF - 4) }' >kernel-packages
	while read -r package; do private_apt "$1" apt-get download "$package/$2"; done <kernel-packages
	for archive in linux-*.deb; do dpkg-deb --extract "$archive" kernel; done
	mkdir -p boot
	find kernel -type f \( -name 'vmlinuz*' -o -name config -o -name 'config-*' \) -exec mv {} boot \;
	rm -r kernel linux-*.deb
)

# FOLDER SUITE: leaves FOLDER/bin/qemu-system-x86_64, which runs with that suite's own libraries.
unpack_qemu() {
	local archive libraries=$1/root/usr/lib/x86_64-linux-gnu:$1/root/lib/x86_64-linux-gnu loader

	private_apt "$1" apt-get -t "$2" -y --no-install-recommends --download-only install qemu-system-x86
	for archive in "$1"/cache/archives/*.deb; do dpkg-deb --extract "$archive" "$1/root"; done
	loader=$(find "$1/root" -type f -name 'ld-linux-x86-64.so.2')
	mkdir -p "$1/bin"
	printf '#!/bin/bash\nQEMU_MODULE_DIR=%q exec %q --library-path %q %q -L %q -L %q "$@"\n' \
		"$1/root/usr/lib/x86_64-linux-gnu/qemu" "$loader" "$libraries" \
		"$1/root/usr/bin/qemu-system-x86_64" "$1/root/usr/share/qemu" "$1/root/usr/share/seabios" \
		>"$1/bin/qemu-system-x86_64"
	chmod +x "$1/bin/qemu-system-x86_64"
}
