#!/bin/sh
# Reads lines of `FLAG [VALUE]: COMMAND...`, and prints what each command says that refuses one.
# kindex checks all of its options before it obeys --version, so nothing is measured.
# usage: refused_flags.sh <LIST, with RUN and UB_BINDIR set
grep '^-' | while IFS= read -r line; do
	flag=${line%: *}
	for command in ${line##*: }; do
		case $command in
		run) set -- "$RUN" ;;
		against) set -- "$RUN" --against old.run ;;
		kindex-measure) set -- "$UB_BINDIR/kindex-measure" ;;
		*) set -- "$RUN" "$command" ;;
		esac
		# shellcheck disable=SC2086 # a flag and its value
		answer=$("$@" $flag --version 2>&1 </dev/null)
		case "$? $answer" in
		'0 kindex '[0-9]* | '0 usage: '*) ;;
		*) echo "$command $flag: $answer" ;;
		esac
	done
done
