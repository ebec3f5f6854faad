#!/usr/bin/env bash
# regressions.sh FOLDER CASES: what --count --sharing makes of each kernel in CASES, against
# CASES/base. Each is a folder with a bzImage and its System.map. Runs that FOLDER has are reused.
set -euo pipefail
shopt -s extglob
folder=$1 cases=$2
mkdir -p "$folder"

for image in "$cases"/*/bzImage; do
	name=$(basename "$(dirname "$image")")
	if [ ! -e "$folder/$name-b.run" ]; then
		./Run ab "kernel:'$cases/base/bzImage'" "kernel:'$image'" --count --sharing -q -o "$folder/$name.run" >/dev/null ||
			[ $? = 1 ]
	fi
	echo "== $name"
	runs=("$folder/$name"-a?(2).run --vs "$folder/$name"-b?(2).run)
	{ ./Run compare "${runs[@]}" || [ $? = 1 ]; } | sed '/^old: /,$d'
	{ ./Run compare "${runs[@]}" --format json || [ $? = 1 ]; } | jq -r '
		def share(rows): "\([rows | select(.verdict == "same")] | length) of \([rows] | length)";
		"same: \(share(.changes[] | select(.copies == 1))) counted, \(share(.changes[] | select(.copies > 1))) sharing",
		([.changes[] | select(.verdict == "slower" or .verdict == "faster")] | group_by([.verdict, .causes[0].name])[]
			| "\(.[0].verdict) by \(.[0].causes[0].name): \(map(.row) | join(" "))")'
done
