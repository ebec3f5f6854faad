#!/bin/sh
# Runs a list of calls in the current folder, and leaves NAME.out, NAME.errors and NAME.status.
# usage: replay.sh LIST, with RUN and UB_BINDIR set
mkdir -p replay-bin
ln -sf "$RUN" replay-bin/kindex
PATH=$PWD/replay-bin:$UB_BINDIR:$PATH
grep '^[a-z]' "$1" | while read -r name _ command; do
	sh -c "$command" >"$name.out" 2>"$name.errors" </dev/null
	echo $? >"$name.status"
done
