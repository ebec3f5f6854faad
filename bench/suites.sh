#!/bin/sh
# suites.sh TOOLS: the time and the peak memory of each suite, at one copy.
set -eu
tools=$1

for suite in ${SUITES:-calls lmbench sched fs mm vfs ipc shell latency kernel unixbench}; do
	rm -f "$tools/suite.run"
	"$tools/stopwatch" 1 ./Run -q "$suite" -c 1 -o "$tools/suite.run" 2>/dev/null |
		SUITE=$suite awk '{ printf "%-9s %5.1f s  %6.1f MB\n", ENVIRON["SUITE"], $1, $2 / 1024 }'
done
