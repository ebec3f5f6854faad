#!/bin/sh
# reach.sh TOOLS IMAGE: the system calls and the functions that the suite kernel runs, in its loops and
# with its set-up. The second needs line tables.
set -eu
run=$1/reach.run

rm -f "$run"
./Run -q --on "kernel:'$2'" kernel --count --sharing -i 1 -o "$run" >/dev/null

# TITLE: of the names on standard input. A call with no argument has several names for one address.
tally() {
	sort -u | TITLE=$1 awk 'sub(/^__(x64|ia32|do)_sys_/, "") && $0 != "ni_syscall" { calls += !seen[$0]++ }
		END { print ENVIRON["TITLE"] ": " calls " system calls, " NR " functions" }'
}

sed -n 's/^call .* name=//p' "$run" | tally 'in the loops'
sed -n 's/^call .* name=//p; s/^entered test=.* list=//p' "$run" | tr , '\n' | tally 'with their set-up'
