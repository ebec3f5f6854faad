#!/usr/bin/env bash
# steady.sh FOLDER REPEATS [TESTS]: the run-to-run spread of the steady rate, against that of the classic
# method (ten unbroken 10 s windows, the worst third dropped), in alternation. A repeat takes
# 100 s for each test. What is in FOLDER stays, and a later call goes on from there.
set -euo pipefail
folder=$1 repeats=$2
mkdir -p "$folder"

classic_rate() {
	for _ in 1 2 3 4 5 6 7 8 9 10; do "pgms/$1" 10 2>&1; done | cut -d '|' -f 2 | sort -n |
		awk 'NR > 3 { sum += log($1 / 10) } END { print exp(sum / 7) }'
}

for repeat in $(seq "$repeats"); do
	if [ -f "$folder/$repeat.log" ]; then continue; fi
	{
		./Run -q -c 1 -o "$folder/$repeat.run" --format json |
			awk '{ gsub(/[",:]/, "") } $1 == "test" { test = $2 } $1 == "steady" { print test, "steady", $2 }'
		# The other three tests have no steady rate to hold it against.
		for test in ${3:-syscall copyout pipe}; do echo "$test classic $(classic_rate "$test")"; done
	} >"$folder/partial"
	mv "$folder/partial" "$folder/$repeat.log"
done
cat "$folder"/*.log | awk '
	{ runs[$1 " " $2]++ }
	$3 != "null" { n[$1 " " $2]++; sum[$1 " " $2] += log($3); squares[$1 " " $2] += log($3) ^ 2 }
	END {
		for (row in runs)
			printf "%-17s in %d of %d runs, spread %s\n", row, n[row], runs[row], (n[row] < 2 ? "-" : \
				sprintf("%.1f%%", 100 * sqrt((squares[row] - sum[row] ^ 2 / n[row]) / (n[row] - 1))))
	}' | sort
