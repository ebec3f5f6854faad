# UnixBench's CSV, and an index table that has been through a spreadsheet.

function split_csv(text, cells,    count, i, letter, is_quoted) {
	split("", cells)
	count = 1
	for (i = 1; i <= length(text); i++) {
		letter = substr(text, i, 1)
		if (letter == "\"")
			is_quoted = !is_quoted
		else if (letter == SEPARATOR && !is_quoted)
			count++
		else
			cells[count] = cells[count] letter
	}
	for (i = 1; i <= count; i++)
		gsub(/^ +| +$/, "", cells[i])
	while (count > 0 && cells[count] == "")
		count--
	return count
}

# "." or "," if the cell shows which is its decimal mark, and otherwise "".
function decimal_mark(cell) {
	sub(/[eE][-+]?[0-9]+$/, "e", cell)
	if (cell ~ /^[1-9][0-9]?[0-9]?[.,][0-9][0-9][0-9]$/ || cell !~ /^[0-9][0-9.,']*e?$/)
		return ""
	if (cell ~ /,[0-9]+,[0-9]+$/)
		return "."
	if (cell ~ /\.[0-9]+\.[0-9]+$/)
		return ","
	return cell ~ /,[0-9]*e?$/ ? "," : index(cell, ".") ? "." : ""
}

# A cell such as 248,800 is read by `row_mark`, the decimal mark of the grouped figures beside it.
function csv_number(cell, row_mark,    mark, group) {
	if (cell ~ /^[1-9][0-9]?[0-9]?( [0-9][0-9][0-9])+([.,][0-9]+)?$/)
		gsub(/ /, "", cell)
	mark = decimal_mark(cell) != "" ? decimal_mark(cell) : row_mark
	if (mark == "" && cell ~ /[.,]/)
		return ""
	group = mark == "," ? "[.']" : "[,']"
	if (cell ~ ("^[1-9][0-9]?[0-9]?(" group "[0-9][0-9][0-9])+([" (mark == "," ? "," : ".") "][0-9]+)?$"))
		gsub(group, "", cell)
	if (mark == ",")
		sub(/,/, ".", cell)
	return cell ~ /^[0-9]+(\.[0-9]+)?[eE][-+]?[0-9][0-9]?[0-9]?$/ && length(cell) < 30 ? tolower(cell) : plain_number(cell)
}

# "" unless they agree.
function mark_of_row(cells, count,    i, marks) {
	for (i = 1; i <= count; i++)
		if (i != CSV_COPIES && is_known(key_of(CSV_LABEL[i])) && cells[i] ~ /[.,'][0-9][0-9][0-9][.,']/)
			marks = marks decimal_mark(cells[i])
	return marks ~ /^(\.+|,+)$/ ? substr(marks, 1, 1) : ""
}

# People add columns of their own, and move them.
function take_csv_head(    lower, count, i, tests) {
	lower = tolower(SPACED)
	if (match(lower, /(^|[,;\t])"?concurrency *"? *[,;\t]/))
		SEPARATOR = substr(lower, RSTART + RLENGTH - 1, 1)
	else if (match(lower, /[,;\t]"?concurrency *"? *$/))
		SEPARATOR = substr(lower, RSTART, 1)
	else
		return 0
	count = split_csv(SPACED, CSV_LABEL)
	for (i = 1; i <= count; i++) {
		tests += is_known(key_of(CSV_LABEL[i]))
		if (tolower(CSV_LABEL[i]) == "concurrency")
			CSV_COPIES = i
	}
	CSV_COLUMNS = tests > 0 ? count : 0
	if (tests > 0)
		begin_report()
	return tests > 0
}

function take_csv_cell(text, label, cell, mark) {
	if (!is_known(key_of(label)))
		remark(LINE, "the column \"" substr(label, 1, 40) "\" is no test that is known, and is left out")
	else if (csv_number(cell, mark) != "")
		add_result(text, label, csv_number(cell, mark), unit_of(key_of(label)), "", "")
	else
		refuse(LINE, "has \"" substr(cell, 1, 40) "\", which is no plain number or may be read in two ways")
}

function take_csv_row(text,    cells, count, copies, mark, i) {
	count = split_csv(SPACED, cells)
	copies = cells[CSV_COPIES]
	if (count == 0)
		return 1
	if (count == 1 || copies !~ /^[1-9][0-9]*([.,]0+)?$/ || copies + 0 >= 1000000)
		return 0
	if (count > CSV_COLUMNS || gsub(SEPARATOR, "&", SPACED) < CSV_COLUMNS - 1) {
		refuse(LINE, "has not the " CSV_COLUMNS " cells of its heading")
		return 1
	}
	if (has_section_for(copies + 0) || STRAY_LINES > 0)
		begin_report()
	begin_section()
	SECTION[SECTIONS, "copies"] = copies + 0
	mark = mark_of_row(cells, count)
	for (i = 1; i <= count; i++)
		if (i != CSV_COPIES && cells[i] != "" && CSV_LABEL[i] != "")
			take_csv_cell(text, CSV_LABEL[i], cells[i], mark)
	return 1
}

function take_csv_line(text) {
	if (text ~ /oncurrency|ONCURRENCY/ && take_csv_head())
		return 1
	if (STRAY_LINES > QUIET_LINES / 2)
		CSV_COLUMNS = 0
	return CSV_COLUMNS > 0 && take_csv_row(text)
}

# The cells of a table whose heading had separators, joined by spaces.
function without_separators(text,    cells, count, i, joined) {
	if (index(text, "BASELINE") && match(text, /BASELINE"?[,;]"?RESULT/))
		SEPARATOR = index(substr(text, RSTART, RLENGTH), ";") ? ";" : ","
	else if (!(IN_TABLE && TABLE_LINE == SEPARATED_TABLE))
		return text
	SEPARATED_TABLE = index(text, "BASELINE") ? LINE : SEPARATED_TABLE
	count = split_csv(text, cells)
	for (i = 1; i <= count; i++)
		if (cells[i] != "")
			joined = joined (joined == "" ? "" : " ") (csv_number(cells[i], "") != "" ? csv_number(cells[i], "") : cells[i])
	return joined
}
