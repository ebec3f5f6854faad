#!/usr/bin/env bats
# A guest's file system and modules. boot.bats mounts real ones.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-awk,any-platform

@test "a guest gets a fresh disk that has no name, and reports name the file system" {
	fake_kernels
	[ -x /sbin/mkfs.ext4 ] || needs mkfs.ext4
	mkdir scratch
	UB_TMPDIR=scratch FAKE_SUITES=1 FAKE_PLUGIN=fits succeeds fake -q --on kernel:old fsdisk --count --fs EXT4 -o x.run
	says 'The files of fsdisk were on ext4.'
	grep -q 'sleep=on .*-device nvme' qemu.log
	grep -aq 'disk=1 fs=ext4' initramfs
	is_empty scratch
	exits 1 grep executed= x.run
}

@test "sides on different file systems get a warning, if a test has files" {
	export FAKE_SUITES=1
	exits 0 fake -q ab 'wrap:env FAKE_FILES=xfs' 'wrap:env FAKE_FILES=tmpfs' fsdisk -c 1 --format json
	noted other_file_systems
	exits 0 fake -q ab 'wrap:env FAKE_FILES=xfs' 'wrap:env FAKE_FILES=tmpfs' pipe -c 1 --format json
	not_noted other_file_systems file_system
	FAKE_FILES=xfs exits 0 fake -q ab local local fsdisk -c 1
	says 'The files of fsdisk were on xfs.'
}

@test "each test that makes files says so in its descriptor" {
	for source in "$ROOT"/src/loops/*/*.c; do
		if grep -qE 'file_of_size\(|scratch_[a-z]*_folder\(' "$source"; then
			grep -q uses_files "$source" || fail "$source"
		fi
	done
}

@test "of two modules with one name, each side gets its own" {
	fake_kernels
	mkdir a b
	echo first-build >a/xfs.ko
	echo second-build >b/xfs.ko
	echo for-both >crc.ko
	FAKE_PLUGIN=fits exits 0 fake -q ab kernel:old kernel:new pipe --boots 1 -c 1 --module a/xfs.ko --module crc.ko --module b/xfs.ko
	[ "$(grep -aoE '(first|second)-build|for-both' initramfs | xargs)" = 'for-both second-build' ]
	refused '2 files are named xfs.ko' fake --on kernel:old --module a/xfs.ko --module b/xfs.ko
	troubled 'cannot read none.ko' fake -q --on kernel:old --module none.ko
}

@test "what cannot work is refused" {
	fake_kernels
	refused "--fs takes ext4, xfs, btrfs or tmpfs, not 'fat'" fake --on kernel:old --fs fat
	refused '--fs and --module need a kernel: target' fake --fs tmpfs
	printf '#!/bin/sh\nexit 1\n' >failing
	stand_in mkfs.xfs failing
	troubled "cannot make the guest's disk" fake -q --on kernel:old --fs xfs
}
