# Stand-ins for taking a profile with no perf and no clock.

# A perf that prints the files of the current folder.
stand_in_perf() {
	cat >perf.sh <<-'END'
		#!/bin/sh
		echo $$ >>processes
		env >perf-environment
		if [ -f "$1.sh" ]; then . "./$1.sh"; fi
		case $1 in
		record) exec cat ;;
		report) echo '  SAMPLE events:  9  (99.5%)' ;;
		script) sed "s/SELF/$(cat subject)/g" events ;;
		esac
	END
	stand_in perf perf.sh
	samples 3 SELF K 'ffffffff81000110 pipe_write+0x10'
	samples 1 SELF U '7f0000001000 write+0x7'
}

# Writes a test's program, for which a sample is 1 ns a loop.
stand_in_loop() {
	cat >"$1" <<-'END'
		#!/bin/sh
		echo $$ | tee subject >>processes
		{ echo "seconds=$1" && env; } >environment
		if [ -f program.sh ]; then . ./program.sh; fi
		echo 'window from_ns=10000000000 to_ns=10002499890 version=1' >&2
		echo 'COUNT|249989|1|lps' >&2
	END
	chmod +x "$1"
}

# COUNT PROCESS MODE DETAIL [SECONDS]
samples() {
	for _ in $(seq "$1"); do
		printf '%7s %-5s %s: %s\n' "$2" "$3" "${5:-10.001000000}" "$4"
	done >>events
}
