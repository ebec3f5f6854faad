# UnixBench's HTML report, once markup.awk or a browser has made lines of it.

BEGIN {
	PAGE_ROW = " [0-9]+([.,][0-9]+)? ([A-Za-z/]+|p50_ns) [0-9]+([.,][0-9]+)? ?s [0-9]+( [0-9]+([.,][0-9]+)? [0-9]+([.,][0-9]+)?)?$"
}

# One row is both a result line and a row of the index.
function take_page_row(text,    label, rest, cells, count) {
	if (!match(text, PAGE_ROW))
		return 0
	label = substr(text, 1, RSTART - 1)
	rest = substr(text, RSTART + 1)
	if (match(rest, /[0-9]s [0-9]/))
		rest = substr(rest, 1, RSTART) " " substr(rest, RSTART + 1)
	count = split(rest, cells, " ")
	if (count < 5 || cells[4] != "s" || !is_label(label, 0) || plain_number(cells[1]) == "" ||
	    length(cells[2]) > 15 || length(cells[5]) > 9)
		return 0
	delete SECTION[SECTIONS, "tables"]
	add_result(text, label, plain_number(cells[1]), cells[2], plain_number(cells[3]), cells[5] + 0)
	REPORT["has_copies"] = 1
	if (count < 7 || plain_number(cells[6]) == "" || plain_number(cells[7]) == "")
		return 1
	if (!IN_TABLE)
		begin_table(group_of(label))
	add_row(text, label, plain_number(cells[6]), plain_number(cells[1]), plain_number(cells[7]))
	return 1
}

# The day stands only in the page's title.
function date_section(times,    date, key) {
	read_date(PAGE_DAY " " times, date)
	for (key in date)
		SECTION[SECTIONS, key] = date[key] + \
			((1, "began") in SECTION && SECTIONS > 1 && date["began"] < SECTION[1, "began"] ? 86400 : 0)
	if (SECTIONS == 1 && "began" in date)
		set_fact("date", PAGE_DAY " " times)
}

function take_page_line(text,    words) {
	if (text ~ /^Benchmark Run: ([0-9]+|unknown) CPUs?; [0-9]+ parallel process(es)?$/) {
		split(text, words, " ")
		begin_run("", words[5] + 0 < 1000000 ? words[5] + 0 : 0, words[3] + 0 < 1000000 ? words[3] + 0 : 0)
		REPORT["has_copies"] = 1
	} else if (text ~ /^Time: [0-9:]+ - [0-9:]+;/ && SECTIONS > 0) {
		date_section(substr(text, length("Time: ") + 1, index(text, ";") - length("Time: ") - 1))
	} else if (text ~ /^Benchmark of .* on /) {
		PAGE_DAY = text
		sub(/.* on /, "", PAGE_DAY)
	} else if (text ~ /^CPUs: 0: /) {
		take_header_line("CPU " substr(text, length("CPUs: ") + 1))
	} else if (text !~ /^Test Score Unit Time Iters|^(System|[23]D Graphics|Non-Index) Benchmarks($| [^A-Za-z]+ no)/) {
		return take_page_row(text)
	}
	return 1
}
