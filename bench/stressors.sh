#!/bin/sh
# stressors.sh TOOLS IMAGE TEST...: counts one sample of each PEER:NAME, and says why any does not work.
set -eu
run=$1/stressors.run image=$2
shift 2

rm -f "$run"
./Run -q --on "kernel:'$image'" "$@" --count -i 1 -o "$run" --format json 2>/dev/null |
	jq -r '.results[] | "\(.test): \(.failure // "\(.rate | round) instructions")"'
