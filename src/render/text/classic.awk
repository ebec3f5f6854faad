# What the two classic layouts share. A layout supplies print_head() and print_table().
# A table's results and warnings come before its own record; notes follow what they are about.

function keep(target, prefix,    key) {
	for (key in FIELD)
		target[prefix key] = FIELD[key]
}

function fact(name) {
	return name in FACT ? FACT[name] : "unknown"
}

function has(row, key) {
	return (row SUBSEP key) in RESULT
}

function plural(count, one, many) {
	return count " " (count == 1 ? one : many)
}

# One decimal, as the classic reports have, unless that would print a zero.
function sample_seconds(row) {
	if (!has(row, "seconds"))
		return ""
	return sprintf(RESULT[row, "seconds"] + 0 < 0.095 ? "%.3f" : "%.1f", RESULT[row, "seconds"])
}

# " (0.5 s, 10 samples)", with as much as is known.
function sampling(row, seconds, unit) {
	if (RESULT[row, "samples"] == 0)
		return ""
	return " (" (has(row, "seconds") ? seconds " " unit ", " : "") RESULT[row, "samples"] " samples)"
}

function print_result_line(layout, label, row, seconds, unit,    line) {
	line = sprintf(layout, label, figure(row, "rate"), RESULT[row, "unit"]) sampling(row, seconds, unit)
	sub(/ +$/, "", line)
	print line
}

# The classic units keep their one decimal. The others get four digits, however small they are.
function figure(row, key,    value, scaled, decimals) {
	value = RESULT[row, key] + 0
	decimals = 1
	if (RESULT[row, "unit"] ~ /^(ns|us|ms|s|MB\/s)$/)
		for (scaled = value; scaled < 99.995 && decimals < 6; scaled *= 10)
			decimals++
	return sprintf("%." decimals "f", value)
}

function print_wrapped(first_prefix, prefix, text,    words, count, i, line) {
	count = split(text, words, " ")
	line = first_prefix words[1]
	for (i = 2; i <= count; i++) {
		if (length(line) + length(words[i]) < 78) {
			line = line " " words[i]
		} else {
			print line
			line = prefix words[i]
		}
	}
	print line
}

function print_warnings(    i) {
	for (i = 1; i <= WARNINGS; i++) {
		printf "%s", REPORT["warning_colour"]
		print_wrapped("* ", "  ", "Warning: " WARNING[i])
		printf "%s", REPORT["usual_colour"]
	}
	WARNINGS = 0
}

$1 == "machine" {
	FACT_NAME[++FACT_COUNT] = FIELD["name"]
	if ("text" in FIELD)
		FACT[FIELD["name"]] = FIELD["text"]
}

$1 == "report" {
	keep(REPORT, "")
	print_head()
}

$1 == "result" { keep(RESULT, (++ROWS) SUBSEP) }

$1 == "table" {
	split("", TABLE)
	keep(TABLE, "")
	print_table()
	print_warnings()
	split("", RESULT)
	ROWS = 0
}

$1 == "warning" { WARNING[++WARNINGS] = FIELD["text"] }

$1 == "note" { print_wrapped("* ", "  ", FIELD["text"]) }

$1 == "end" { print_warnings() }
