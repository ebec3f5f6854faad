# `make docs` writes this file from the tables of the commands. Change those, and not this.

_kindex_choose() {
	local options with_value formats operands commands=' check compare ab bisect series fleet profile report history import baseline list' targets=' local wrap: switch: ssh: reboot: kernel:' tests='
		kernel unixbench calls affinity close entry-int80 entry-syscall entry-sysenter
		getpid getppid gettimeofday-libc gettimeofday nosys open read-zero select
		session setuid signal-deliver signal-install socket-invalid socket stat write-badfd
		write-null command compiler dhry2reg whetstone-double fs fsbuffer-r fsbuffer-w
		fsbuffer fsdisk-r fsdisk-w fsdisk fstime-r fstime-w fstime index
		context1 copyout execl pipe spawn syscall ipc epoll
		eventfd futex-pingpong futex-shared futex-wait futex-wake getrandom io-uring-rw io-uring
		messaging-pipe messaging msg-queue pipe-herd poll semaphore signal-queue signal-segv
		tcp-connect timer timerfd unix-fd unix-stream yield latency timer-latency
		wake-latency-busy wake-latency lmbench bcopy-hand bcopy-libc file-reread mem-latency mem-read
		mem-tlb mem-write mhz mmap-latency mmap-reread null-syscall pipe-bandwidth pipe-latency
		proc-exec-static proc-exec proc-fork proc-sh ring1 ring8 rpc-tcp rpc-udp
		tcp-bandwidth tcp-latency udp-latency misc sysexec mm brk fault-anon
		fault-cow fault-huge fault-read fault-shared fork-big madvise mlock mmap-anon
		mmap-file mmap-many mprotect mremap shm-sysv shmem thread-create peer
		stress-ng will-it-scale sched context1-cross context1-same shell shell1 shell16
		shell8 vfs append copy-range create-unlink direct-io fallocate file-lock
		fsync inotify link lseek mkdir open-shared path-deep proc-read
		readdir sendfile setattr splice xattr'
	case $1 in
	check)
		options='--config --all --count --sharing -i --cpus --memory --fs --prepare --timeout --boot-timeout --margin --scale --fail-over --strict --format -v -q --help --version '
		with_value=' --config -i --cpus --memory --fs --prepare --timeout --boot-timeout --margin --scale --fail-over --format '
		formats='text json html junit tap markdown commit cover'
		operands="$tests"
		;;
	compare)
		options='--vs --margin --scale --across-machines --same-kernel --only --changed --fail-over --strict --baseline --format -b -v -q --help --version '
		with_value=' --margin --scale --only --fail-over --baseline --format '
		formats='text json html csv junit tap markdown commit'
		operands=""
		;;
	ab)
		options='-c -i -t --slice --timeout --seed --label --threads -o --command --ops --prepare --unixbench --with --max-time --pgms-a --pgms-b --count --sharing --cpus --memory --accel --fs --module --boot-timeout --boots --settle --same-kernel --margin --scale --across-machines --baseline --format -b -v --only --changed --fail-over --strict -q --help --version '
		with_value=' -c -i -t --slice --timeout --seed --label -o --command --ops --prepare --unixbench --with --max-time --pgms-a --pgms-b --cpus --memory --accel --fs --module --boot-timeout --boots --settle --margin --scale --baseline --format --only --fail-over '
		formats='text json html csv junit tap markdown commit'
		operands="$targets $tests"
		;;
	bisect)
		options='--expect --build -c -i -t --slice --timeout --seed --label --threads -o --command --ops --prepare --unixbench --with --max-time --pgms-a --pgms-b --count --sharing --cpus --memory --accel --fs --module --boot-timeout --boots --settle --same-kernel --margin --scale --across-machines --baseline --format -b -v -q --help --version '
		with_value=' --expect --build -c -i -t --slice --timeout --seed --label -o --command --ops --prepare --unixbench --with --max-time --pgms-a --pgms-b --cpus --memory --accel --fs --module --boot-timeout --boots --settle --margin --scale --baseline --format '
		formats='text json html csv markdown commit'
		operands="$targets $tests"
		;;
	series)
		options='--build --count --sharing --boots -i --threads --command --prepare --with --memory --timeout --boot-timeout --label --margin --fail-over --strict --format -v -c -t --settle --same-kernel --cpus --scale -q --help --version '
		with_value=' --build --boots -i --command --prepare --with --memory --timeout --boot-timeout --label --margin --fail-over --format -c -t --settle --cpus --scale '
		formats='text json html junit tap markdown commit cover'
		operands="$targets $tests"
		;;
	fleet)
		options='-w --worker --fanout --max-time -o -c -i -t --slice --timeout --seed --label --threads --baseline --format -b -v -q --help --version '
		with_value=' -w --worker --fanout --max-time -o -c -i -t --slice --timeout --seed --label --baseline --format '
		formats='text json'
		operands="$tests"
		;;
	profile)
		options='-t -o --on --count --sharing -i --threads --memory --timeout --boot-timeout --format -v -q --help --version '
		with_value=' -t -o --on -i --memory --timeout --boot-timeout --format '
		formats='text json html folded'
		operands="$tests"
		;;
	report)
		options='--baseline --format -b -v -q --help --version '
		with_value=' --baseline --format '
		formats='text json html csv junit tap 3.11 lmbench gobench github'
		operands=""
		;;
	history)
		options='--format --fail-over --since -q --help --version '
		with_value=' --format --fail-over --since '
		formats='text json html'
		operands=""
		;;
	import)
		options='-o --label --baseline -q --help --version '
		with_value=' -o --label --baseline '
		formats='text json html csv junit tap 3.11 lmbench gobench github markdown commit cover folded'
		operands=""
		;;
	baseline)
		options='-q --help --version '
		with_value=' '
		formats='text json html csv junit tap 3.11 lmbench gobench github markdown commit cover folded'
		operands=""
		;;
	list)
		options='-q --help --version '
		with_value=' '
		formats='text json html csv junit tap 3.11 lmbench gobench github markdown commit cover folded'
		operands=""
		;;
	*)
		options='-c -i -t --slice --timeout --seed --label --threads -o --command --ops --prepare --unixbench --with --on --against --count --sharing --cpus --memory --accel --fs --module --boot-timeout --settle --baseline --format -b -v --margin --scale --across-machines --only --changed --fail-over --strict -q --help --version '
		with_value=' -c -i -t --slice --timeout --seed --label -o --command --ops --prepare --unixbench --with --on --against --cpus --memory --accel --fs --module --boot-timeout --settle --baseline --format --margin --scale --only --fail-over '
		formats='text json html csv junit tap 3.11 lmbench gobench github markdown commit'
		operands="$commands $tests"
		;;
	esac
	case $3 in
	-*) choices=$options ;;
	*) choices=$operands ;;
	esac
	case $with_value in
	*" $2 "*) choices= ;;
	esac
	case $2 in
	:) choices= ;;
	--format) choices=$formats ;;
	--on) choices=$targets ;;
	--only) choices=$tests ;;
	esac
}

_kindex() {
	local choices word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]}
	if [ "$COMP_CWORD" = 1 ]; then command=; fi
	_kindex_choose "$command" "${COMP_WORDS[COMP_CWORD - 1]}" "$word"
	COMPREPLY=($(compgen -W "$choices" -- "$word"))
	case ${COMPREPLY[*]} in
	*:) compopt -o nospace 2>/dev/null ;;
	esac
	return 0
}

complete -o default -F _kindex kindex ./Run
