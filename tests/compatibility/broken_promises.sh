#!/bin/sh
# After replay.sh, prints how the calls of a list fall short of their statuses, lines or keys.
# usage: broken_promises.sh LIST statuses|lines|keys...
tools=${0%/*}
list=$1
shift

check() {
	promised=${list%/*}/$1/$name
	if [ "$1" = statuses ]; then
		[ "$(cat "$name.status")" = "$wanted" ] ||
			echo "status $(cat "$name.status"), not $wanted: $(cat "$name.errors")"
	elif [ ! -f "$promised" ]; then
		return
	elif [ "$1" = lines ]; then
		awk -f "$tools/missing_lines.awk" "$promised" "$name.out"
	else
		jq -r -f "$tools/key_paths.jq" "$name.out" | awk -f "$tools/missing_keys.awk" "$promised" -
	fi
}

grep '^[a-z]' "$list" | while read -r name wanted _; do
	for kind; do
		shortfall=$(check "$kind" 2>&1)
		if [ -n "$shortfall" ]; then printf '%s:\n%s\n' "$name" "$shortfall"; fi
	done
done
