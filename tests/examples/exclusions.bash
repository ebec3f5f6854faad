# The examples that do not run as they stand, each with its reason. Every other one must pass.

needs_to_work() {
	"$@" >/dev/null 2>&1 || skip "this machine does not allow: $*"
}

# TEXT PAGE
apply_exclusions() {
	if [[ $1 == *ssh:* || $1 == *'fleet -w'* || $1 == *reboot:* ]]; then
		skip 'it needs another machine'
	fi
	case $1 in
	*kernel:*repro.c* | *kernel:*--with* | *stress-ng:*) skip 'it needs a real kernel, as in boot.bats' ;;
	*'.ci/run'*) skip 'it runs this suite' ;;
	'./Run report' | './Run baseline') skip 'it names a command, and is no whole one' ;;
	*'make test'* | *'make lint'* | *'make bench'*)
		# This suite cannot run itself, and the others take minutes. make only plans the goal.
		export MAKEFLAGS=n
		;;
	*'CC=aarch64-linux-gnu-gcc'*)
		[ -n "${THOROUGH:-}" ] || skip 'it compiles everything again, so it needs THOROUGH=1'
		[[ ${WITHOUT:-} != *own-build* ]] || skip 'it makes a build of its own'
		needs aarch64-linux-gnu-gcc
		;;
	esac
	if [[ $1 == *'wrap:unshare'* ]]; then needs_to_work unshare -Ur true; fi
	if [[ $1 == *'wrap:runsc'* ]]; then needs_to_work runsc --rootless --network=none 'do' true; fi
	if [[ $1 == *'wrap:taskset'* ]]; then needs_to_work taskset -c 0 true; fi
	if [[ $1 == *'git '* || $1 == *' series '* ]]; then needs git; fi
}
