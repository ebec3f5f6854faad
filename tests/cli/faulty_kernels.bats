#!/usr/bin/env bats
# Kernels that report a fault, debug kernels, and sides that are not one kernel.
# shellcheck disable=SC2154 # bats sets stderr
load common

# bats file_tags=unhurried,any-awk,any-platform

LOCKDEP='WARNING: possible circular locking dependency detected'

write_splats() {
	fake_kernels
	printf '[   21.5][    T9] %s\r\n' ==== "$LOCKDEP" 'pipe/9 is trying to acquire lock:' \
		' ? guess+0x1/0x2' 'ffff8880 (&pipe->mutex), at: pipe_read+0x5/0x4f0' >lockdep
	echo '[ 0.1] WARNING: CPU: 0 PID: 1 at mm/x.c:10 x_init+0x1a/0x40' >boot-old
	echo '[ 0.2] WARNING: CPU: 1 PID: 17 at mm/x.c:12 x_init+0x2f/0x5c' >boot-new
	echo '[ 0.2] WARNING: CPU: 1 PID: 17 at mm/x.c:12 y_init+0x2f/0x5c' >boot-other
}

@test "a splat in a guest spoils the comparison, and every format quotes it" {
	write_splats
	for when in says FAKE_LATER_KMSG; do
		troubled 'not whole' fake -q ab kernel:old "kernel:new pipe=750000 $when=lockdep" pipe --count --label "$when" --format json
		json_holds '.verdict == "inconclusive" and .complete == false and [.changes[].verdict] == ["inconclusive"]'
		json_holds "[.warnings[] | select(endswith(\"$LOCKDEP | ffff8880 (&pipe->mutex), at: pipe_read+0x5/0x4f0\"))] | length == 1"
		for format in $(formats_of compare); do
			troubled 'not whole' fake compare "$when-a" "$when-b" --format "$format"
			says "$LOCKDEP"
		done
		troubled 'not whole' fake compare "$when-b" "$when-a"
	done
	troubled "$LOCKDEP" fake -q --on 'kernel:new FAKE_LATER_KMSG=lockdep' pipe --count
	says "$LOCKDEP"
	exits 125 fake -q bisect kernel:old 'kernel:new says=lockdep' pipe --count
	exits 125 fake -q bisect kernel:old 'kernel:new FAKE_LATER_KMSG=lockdep' pipe --count
	exits 128 fake -q bisect 'kernel:old says=lockdep' kernel:new pipe --count
}

@test "a guest that dies of it has it quoted too" {
	write_splats
	seq 30 >>lockdep
	for format in json junit tap html markdown; do
		troubled "$LOCKDEP" fake -q ab kernel:old 'kernel:new says=lockdep panic' pipe --count --format "$format"
		says "$LOCKDEP"
	done
}

@test "one that both sides print alike at boot is a warning" {
	write_splats
	exits 1 fake -q ab 'kernel:old says=boot-old' 'kernel:new says=boot-new pipe=200000' pipe --count --format json
	json_holds '.complete and ([.warnings[] | select(test("^Both kernels reported .*x_init"))] | length) == 1'
	troubled 'not whole' fake -q ab 'kernel:old says=boot-old' 'kernel:new says=boot-other' pipe --count
	troubled 'not whole' fake -q ab 'kernel:old FAKE_LATER_KMSG=boot-old' 'kernel:new FAKE_LATER_KMSG=boot-old' pipe --count
	succeeds fake -q --on 'kernel:old says=boot-old' pipe --count
	says 'reported a fault as it booted'
}

# LABEL SETTING...
record() {
	env "${@:2}" UB_BINDIR="$FAKE_PGMS" "$RUN" -q pipe -c 1 -i 2 --label "$1"
}

@test "a new taint, or a splat in the log, spoils a comparison on any target" {
	write_splats
	record clean FAKE_TAINT=4096 FAKE_LATER_TAINT=4096
	troubled 'taint W, a WARNING' record later FAKE_TAINT=4096 FAKE_LATER_TAINT=4608
	troubled 'taint E, an unsigned' record module FAKE_TAINT=0 FAKE_LATER_TAINT=8192
	troubled "$LOCKDEP" record logged FAKE_LATER_KMSG=lockdep
	succeeds record early FAKE_TAINT=512
	succeeds record early-log FAKE_KMSG=lockdep
	for label in later module logged early early-log; do
		troubled 'not whole' fake compare clean "$label"
		says 'The new kernel reported a fault' || says 'Only the new kernel reported'
	done
	exits 0 fake compare early clean
	says 'The old kernel had reported a fault'
	FAKE_TAINT=0 FAKE_LATER_TAINT=12288 exits 0 fake -q ab switch:true 'switch:true insmod' pipe -c 1 -i 2
}

@test "a debug kernel is named, and so are the options that differ" {
	fake_kernels
	mkdir -p one/arch/x86/boot two
	printf 'CONFIG_HZ=250\nCONFIG_HZ_250=y\n# CONFIG_KCOV is not set\nCONFIG_DEBUG_INFO=y\nCONFIG_NAME="a b"\n' >one/.config
	printf 'CONFIG_HZ=1000\r\nCONFIG_KCOV=y\r\nCONFIG_DEBUG_VM=y\r\nCONFIG_DEBUG_INFO=y\r\nCONFIG_NAME="a b"\r\n' >two/config-7.0
	cp old one/arch/x86/boot/bzImage
	cp new two/vmlinuz-7.0
	exits 0 fake -q ab kernel:one/arch/x86/boot/bzImage kernel:two/vmlinuz-7.0 pipe --count --label x
	says 'The new kernel is a debug build (KCOV, DEBUG_VM)'
	says 'differ: CONFIG_DEBUG_VM n to y, CONFIG_HZ 250 to 1000, CONFIG_HZ_250 y to n, CONFIG_KCOV n to y.'
	lacks 'old kernel is a debug'
	# One that was changed after the build is not the image's.
	touch -t 200102030405 one/arch/x86/boot/bzImage
	echo '[ 0.0] Lock dependency validator: Copyright' >banner
	exits 0 fake -q ab 'kernel:one/arch/x86/boot/bzImage says=banner' kernel:two/vmlinuz-7.0 pipe --count --format json
	json_holds '.config_differences == null and any(.warnings[]; test("old kernel is a debug build .LOCKDEP"))'
	gzip <two/config-7.0 >config.gz
	record a FAKE_CONFIG=one/.config
	record b FAKE_CONFIG=config.gz
	exits 0 fake compare a b --format json
	json_holds '.config_differences | length == 4 and .CONFIG_HZ == ["250", "1000"]'
}

@test "a label that was used for another build gives no verdict, and the recipe for CI can run twice" {
	fake_kernels
	exits 0 fake -q ab kernel:old kernel:new pipe --count --label ci
	echo patched >>new
	exits 1 fake -q ab kernel:old 'kernel:new pipe=170000' pipe --count --label ci
	troubled 'not whole' fake compare ci-a ci-b
	says 'The new side mixes kernel builds'
	says 'Give each kernel a label of its own'
	mkdir base
	mv new base/bzImage
	mkdir new
	ln -s "$RUN" Run
	# shellcheck disable=SC2016 # these are no command
	sed -n '/^```sh$/,/^```$/{/^```$/q; /^```/!p}' "$ROOT/docs/ci.md" >recipe
	for count in 1000 1300; do
		{ cat old && echo "$count"; } >new/bzImage
		echo "entry;work $count" >new/bzImage.calls
		FAKE_PLUGIN=fits UB_BINDIR=$FAKE_PGMS exits $((count > 1000)) sh recipe
		grep -q "failures=\"$((count > 1000 ? 6 : 0))\" errors=\"0\"" kindex.xml
	done
}
