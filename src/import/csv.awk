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

# With both kinds of separator in it, the last is the decimal one.
function csv_number(cell) {
	if (cell ~ /^[1-9][0-9]?[0-9]?(,[0-9][0-9][0-9])+\.[0-9]+$/)
		gsub(/,/, "", cell)
	else if (cell ~ /^[1-9][0-9]?[0-9]?(\.[0-9][0-9][0-9])+,[0-9]+$/)
		gsub(/\./, "", cell)
	if (cell ~ /^[0-9]+,([0-9][0-9]?|[0-9][0-9][0-9][0-9]+)$|^(0|[0-9][0-9][0-9][0-9]+),[0-9]+$/)
		sub(/,/, ".", cell)
	return plain_number(cell)
}

function take_csv_head(    i) {
	if (!match(tolower(SPACED), /^"?concurrency *"? *[,;\t]/))
		return 0
	SEPARATOR = substr(SPACED, RLENGTH, 1)
	CSV_COLUMNS = split_csv(SPACED, CSV_LABEL)
	for (i = 2; i <= CSV_COLUMNS; i++)
		if (!is_label(CSV_LABEL[i], i == 2 && CSV_COLUMNS > 2))
			CSV_COLUMNS = 0
	if (CSV_COLUMNS > 0)
		begin_report()
	return CSV_COLUMNS > 0
}

function take_csv_row(text,    cells, count, i, figure) {
	count = split_csv(SPACED, cells)
	if (count == 0)
		return 1
	if (count == 1 || cells[1] !~ /^[1-9][0-9]*([.,]0+)?$/ || cells[1] + 0 >= 1000000)
		return 0
	if (count > CSV_COLUMNS || gsub(SEPARATOR, "&", SPACED) < CSV_COLUMNS - 1) {
		refuse(LINE, "has not the " CSV_COLUMNS " cells of its heading")
		return 1
	}
	if (has_section_for(cells[1] + 0))
		begin_report()
	begin_section()
	SECTION[SECTIONS, "copies"] = cells[1] + 0
	for (i = 2; i <= count; i++) {
		figure = csv_number(cells[i])
		if (figure != "")
			add_result(text, CSV_LABEL[i], figure, unit_of(key_of(CSV_LABEL[i])), "", "")
		else if (cells[i] != "")
			refuse(LINE, "has \"" substr(cells[i], 1, 40) "\", which is no number or may be read in two ways")
	}
	return 1
}

function take_csv_line(text) {
	if (text ~ /^"?[Cc][Oo]/ && take_csv_head())
		return 1
	if (CSV_COLUMNS > 0 && !take_csv_row(text))
		CSV_COLUMNS = 0
	return CSV_COLUMNS > 0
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
			joined = joined (joined == "" ? "" : " ") (csv_number(cells[i]) != "" ? csv_number(cells[i]) : cells[i])
	return joined
}
