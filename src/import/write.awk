# Writes the gathered report as a run file.

function encoded(text,    result, letter) {
	text = substr(text, 1, 400)
	result = ""
	while (text ~ /[^ -~]|%/ && match(text, /[^ -~]|%/)) {
		letter = substr(text, RSTART, 1)
		result = result substr(text, 1, RSTART - 1) sprintf("%%%02X", CODE_OF[letter])
		text = substr(text, RSTART + 1)
	}
	return result text
}

function field(key, text) {
	text = encoded(substr(text, 1, 200))
	gsub(/ /, "%20", text)
	return text == "" ? "" : " " key "=" text
}

function is_cost(test) {
	return TEST[test, "unit"] ~ /^[num]?s$/ || TEST[test, "unit"] in COUNT_IN
}

# The power of ten that the first indexed row implies.
function implied_own_index(    section, test, ratio, own) {
	for (section = 1; section <= SECTIONS; section++) {
		for (test = 1; test <= TESTS; test++) {
			if (!((section, test, "index") in CELL) || CELL[section, test, "index"] + 0 == 0)
				continue
			ratio = CELL[section, test, "figure"] / TEST[test, "baseline"]
			ratio = CELL[section, test, "index"] / (is_cost(test) ? 1 / ratio : ratio)
			for (own = 1; 3 * own < ratio && own < 1000; own *= 10)
				continue
			return own
		}
	}
	return 10
}

# What the baseline machine itself scores: 1 for BYTE, and 10 for UnixBench.
function own_index(    stated) {
	if (is_ours() && match(TRAILER, /whose own index is [0-9]+(\.[0-9]+)?\./)) {
		stated = substr(TRAILER, RSTART + 19, RLENGTH - 20)
		if (fits(stated))
			return stated
	}
	if ("tool" in REPORT && !is_ours())
		return REPORT["tool"] == "BYTE" ? 1 : 10
	if (is_ours() || ("has", "sum") in REPORT || !(("has", "score") in REPORT))
		return implied_own_index()
	return 10
}

function settle_names(    i, test, name, used) {
	for (test = 1; test <= TESTS; test++) {
		for (name = TEST[test, "name"]; tolower(name) in used; name = TEST[test, "name"] "-" ++i)
			continue
		TEST[test, "name"] = name
		used[tolower(name)] = 1
	}
}

# Only UnixBench 5 and later run several copies.
function settle_copies(    line) {
	if (SECTION[1, "copies"] > 0)
		return
	line = SECTION[1, "line"]
	SECTION[1, "copies"] = 1
	if (!("has_copies" in REPORT) && ("tool" in REPORT ? REPORT["version"] !~ /^[5-9]/ : (1, "tables") in SECTION))
		return
	if (SECTION[1, "asked_copies"] > 0) {
		SECTION[1, "copies"] = SECTION[1, "asked_copies"]
		remark(line, "the number of copies, " SECTION[1, "copies"] ", is that of the command line above")
	} else {
		remark(line, "the report does not say how many copies ran, and is filed under 1")
	}
}

function write_baseline(    test, opened, derived) {
	for (test = 1; test <= TESTS; test++) {
		if (!((test, "baseline") in TEST))
			continue
		if (!opened++)
			print("baseline name=printed index=" own_index() " text=the figures in the report itself")
		derived = index(TRAILER, "The baseline for " TEST[test, "name"] " was never measured")
		print("reference test=" TEST[test, "name"] " rate=" TEST[test, "baseline"] " version=0" \
			(derived ? " text=from other figures, as the report says" : ""))
	}
}

# kindex may have printed what another tool measured.
function tool_fields(    from, words) {
	from = "Imported:" in HEADER ? HEADER["Imported:"] : ""
	if (match(TRAILER, /Imported from a report of [^,]*/))
		from = "from" substr(TRAILER, RSTART + 25, RLENGTH - 25)
	if (is_ours() && from != "")
		return split(from, words, " ") == 3 ? field("tool", words[2]) field("version", words[3]) : ""
	return "tool" in REPORT ? field("tool", REPORT["tool"]) field("version", REPORT["version"]) : ""
}

function write_head(    names, count, i, test) {
	print("kindex-run format=9")
	print("origin line=" REPORT["line"] tool_fields() \
		field("zone", (1, "zone") in SECTION ? SECTION[1, "zone"] : "") \
		field("label", "Label:" in HEADER ? HEADER["Label:"] : ""))
	for (test = 1; test <= TESTS; test++)
		if (TEST[test, "unit"] in COUNT_IN)
			FACT["timing"] = COUNT_IN[TEST[test, "unit"]]
	count = split("host os kernel kernel_version architecture cpu_model uname date timing copies", names, " ")
	for (i = 1; i <= count; i++)
		if (names[i] in FACT)
			print("machine name=" names[i] " text=" encoded(FACT[names[i]]))
	if ("cpus" in REPORT)
		print("machine name=cpus number=" REPORT["cpus"])
	for (test = 1; test <= TESTS; test++)
		print("listed name=" TEST[test, "name"] " unit=" TEST[test, "unit"] \
			(TEST[test, "name"] in IS_IN_INDEX ? " suite=index" : "") \
			((test, "group") in TEST ? field("group", TEST[test, "group"]) : "") \
			" text=" encoded(TEST[test, "label"]))
}

function cell(section, test, key) {
	return (section, test, key) in CELL && CELL[section, test, key] != "" ? " " key "=" CELL[section, test, key] : ""
}

function moment(section, key) {
	return (section, key) in SECTION ? sprintf(" %s_s=%.0f", key, SECTION[section, key]) : ""
}

function write_section(section,    test, i) {
	print("section copies=" SECTION[section, "copies"] moment(section, "began") moment(section, "ended") \
		((section, "whole") in SECTION ? " whole=1" : ""))
	for (test = 1; test <= TESTS; test++)
		if ((section, test, "listed") in CELL)
			print("result test=" TEST[test, "name"] cell(section, test, "figure") \
				cell(section, test, "seconds") cell(section, test, "samples") \
				cell(section, test, "index") cell(section, test, "line") \
				(!((section, test, "figure") in CELL) && TEST[test, "name"] in OUR_LABEL ? " failed=1" : ""))
	for (i = 1; i <= SECTION[section, "totals"]; i++)
		print(SECTION[section, "total", i])
}

function write_report(    i) {
	REPORTS++
	read_header()
	settle_names()
	settle_copies()
	for (i = 1; i <= SECTIONS; i++)
		if ((i, "gap") in SECTION)
			remark(SECTION[i, "gap"], "the report may have been cut here, so the figures below may be of another copy count")
	write_head()
	write_baseline()
	for (i = 1; i <= REMARKS; i++)
		print("remark text=" encoded(REPORT["remark", i]))
	for (i = 1; i <= SECTIONS; i++)
		write_section(i)
	print "end status=" \
		(index(TRAILER, "This run is incomplete") ? "incomplete text=the report says so" : "complete")
}
