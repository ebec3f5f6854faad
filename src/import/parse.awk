# Tells what each line of a report is. Spaces have been collapsed, so no column counts. A line that
# is only the start of something waits for the rest, which mail may have wrapped.

BEGIN {
	NUMBER = "[0-9]+[.,][0-9]+"
	FIGURE = "[0-9]+([.,][0-9]+)?" # a spreadsheet drops the .0
	LABEL = "^[A-Za-z0-9][-A-Za-z0-9 ():=/'_.,]*$"
	RESULT = " " FIGURE " ?([A-Za-z/]+|p50_ns) ?\\(([0-9.,]+ ?s(ecs?)?, )?[0-9]+ samples?\\)"
	ROW = " (" NUMBER "|---) " NUMBER " (" NUMBER "|---)$"
	WHOLE_ROW = " " FIGURE " " FIGURE " " FIGURE "$"
	BYTE_BASELINES = " 2541.7 22366.3 16.5 179 1318.5 4 2252.5 1155.6 1115.6 500.9 18.8 4.8 "
	TABLE_HEAD = "^(TEST|[A-Za-z0-9 -]+ Benchmarks (Index Values|Partial Index)) BASELINE RESULT INDEX$"
	TOTAL = "^(SUM of [0-9]+ items|AVERAGE|FINAL SCORE|.*Index Score( \\(Partial Only\\))?)"
	TOTAL_ROW = TOTAL ":? " FIGURE "$"
	MOST_PARTS = 5
	LONGEST_TRAILER = 4000
	QUIET_LINES = 60
	REPORT_LINE = -QUIET_LINES
}

# Some locales print a decimal comma. With one digit after it, it is no thousands separator.
function plain_number(word) {
	if (index(word, ",") && word ~ /^[0-9]+,[0-9]$/)
		sub(/,/, ".", word)
	return word ~ /^[0-9]+(\.[0-9]+)?$/ && length(word) < 30 ? word : ""
}

# Only where the decimal mark follows, which leaves no doubt.
function without_thousands(text,    result, figure, mark) {
	if (text !~ /[0-9][,.'][0-9][0-9][0-9][.,][0-9]/)
		return text
	text = text " "
	while (match(text, / [1-9][0-9]?[0-9]?(([,'][0-9][0-9][0-9])+\.|([.'][0-9][0-9][0-9])+,)[0-9]+[ A-Za-z]/)) {
		figure = substr(text, RSTART, RLENGTH - 1)
		result = result substr(text, 1, RSTART - 1)
		text = substr(text, RSTART + RLENGTH - 1)
		mark = figure ~ /,[0-9]+$/ ? "[.']" : "[,']"
		gsub(mark, "", figure)
		result = result figure
	}
	return substr(result text, 1, length(result text) - 1)
}

# One that ends in a number has swallowed the thousands of a figure.
function is_label(label, must_be_known) {
	return label in KEY_FOR || label ~ LABEL && length(label) < 80 && label !~ /[0-9][.,][0-9]| [0-9]+$|Index Score/ &&
		(!must_be_known || is_known(key_of(label)))
}

function take_result(text, must_be_known,    label, rest, words, count, figure, unit) {
	if (!index(text, "sample") || !match(text, RESULT))
		return 0
	label = substr(text, 1, RSTART - 1)
	rest = substr(text, RSTART + 1, RLENGTH - 1)
	# A comment may follow, but a second report's column may not.
	if (substr(text, RSTART + RLENGTH) ~ /samples/ || !is_label(label, must_be_known || rest !~ ("^" NUMBER)))
		return 0
	match(rest, FIGURE)
	figure = plain_number(substr(rest, 1, RLENGTH))
	count = split(substr(rest, RLENGTH + 1), words, "[ ()]+")
	unit = words[words[1] == "" ? 2 : 1]
	if (figure == "" || length(unit) > 15 || length(words[count - 2]) > 9)
		return 0
	rest = match(rest, /\([0-9.,]+ ?s(ecs?)?,/) ? substr(rest, RSTART + 1, RLENGTH - 1) : ""
	sub(/ ?s.*/, "", rest)
	add_result(text, label, figure, unit, plain_number(rest), words[count - 2] + 0)
	return 1
}

function take_failure(text,    label) {
	label = text
	if (!sub(/ no measured results$/, "", label) || !is_label(label, SECTIONS == 0 || STRAY_LINES > 0))
		return 0
	add_result(text, label, "")
	return 1
}

# Only this tells a row of the index from one of somebody's own table. Any table of old, new and their
# ratio would work out as BYTE's index, so with no heading it must have BYTE's baseline too.
function is_an_index(baseline, figure, printed,    own, gap) {
	own = IN_TABLE && TABLE_HAS_HEAD || index(BYTE_BASELINES, " " (baseline + 0) " ") ? 1 : 10
	for (; own <= 10 && fits(baseline); own *= 10) {
		gap = own * figure / baseline - printed
		if (gap * gap <= (own == 10 && printed !~ /\./ ? 0.3 : 0.01) && printed + 0 > 0)
			return 1
	}
	return 0
}

function group_of(label) {
	return label ~ /^[23]D graphics/ ? substr(label, 1, 2) " Graphics" : ""
}

function take_row(text, must_be_known,    row, label, words, count, baseline, figure, printed) {
	row = text
	if (row ~ / (<-|<=|\([-+])/)
		sub(/ (<-|<=|\([-+]).*$/, "", row)
	# Figures that fill their columns touch. Each has one decimal.
	while (row ~ /\.[0-9][0-9]+\.[0-9]/ && match(row, /\.[0-9][0-9]+\.[0-9]/))
		row = substr(row, 1, RSTART + 1) " " substr(row, RSTART + 2)
	if (row !~ ROW && row !~ WHOLE_ROW)
		return 0
	must_be_known = must_be_known || row !~ ROW
	count = split(row, words, " ")
	label = substr(row, 1, length(row) - length(words[count - 2] words[count - 1] words[count]) - 3)
	baseline = plain_number(words[count - 2])
	figure = plain_number(words[count - 1])
	printed = plain_number(words[count])
	if (!is_label(label, must_be_known) || figure == "" ||
	    (words[count - 2] words[count] != "------" && (baseline == "" || printed == "")))
		return 0
	if ((!IN_TABLE || row !~ ROW) && !is_an_index(baseline, figure, printed))
		return 0
	if (!IN_TABLE)
		begin_table(group_of(label))
	add_row(text, label, baseline, figure, printed)
	return 1
}

function take_total(text,    words, count) {
	count = split(text, words, " ")
	if (text !~ TOTAL_ROW || plain_number(words[count]) == "")
		return 0
	add_total(text ~ /^SUM/ ? "sum" : text ~ /^AVERAGE/ ? "average" : "score", plain_number(words[count]))
	if (text ~ /Index Score:? [0-9]/ && TABLE_GROUP == "")
		SECTION[SECTIONS, "whole"] = 1
	if (text ~ /Index Score/)
		REPORT["has_copies"] = 1
	if (text ~ /SCORE|Score/)
		end_table()
	return 1
}

function take_table_head(text,    group) {
	if (text !~ TABLE_HEAD)
		return 0
	group = text
	sub(/ ?(^TEST|Benchmarks|Index Values|Partial Index).*/, "", group)
	begin_table(group == "System" ? "" : substr(group, 1, 40))
	TABLE_HAS_HEAD = 1
	if (lacks_figures() && !is_ours() && CUT_LINE == 0)
		CUT_LINE = LINE
	if (text !~ /^TEST/)
		REPORT["has_copies"] = 1
	return 1
}

function take_banner(text,    words) {
	if (text ~ /^kindex [0-9][-0-9A-Za-z.]* \(BYTE UNIX style index\)$/) {
		begin_report()
		split(text, words, " ")
		REPORT["tool"] = "kindex"
		REPORT["version"] = substr(words[2], 1, 40)
		return 1
	}
	if (!match(text, /^BYTE UNIX Benchmarks \(Version [0-9][^)]*\)$/))
		return 0
	begin_report()
	DIFF_UNTIL = CSV_COLUMNS = 0
	REPORT["version"] = substr(text, length("BYTE UNIX Benchmarks (Version ") + 1, 40)
	sub(/\)$/, "", REPORT["version"])
	REPORT["tool"] = REPORT["version"] ~ /^[1-3]/ ? "BYTE" : "UnixBench"
	return 1
}

function copies_in(text) {
	sub(/^.*running /, "", text)
	return text + 0 < 1000000 ? text + 0 : 0
}

function take_run_line(text) {
	if (text ~ /^([0-9]+|unknown) CPUs? in system; running [0-9]+( parallel( cop.*)?)?$/) {
		begin_run(WHEN, copies_in(text), text + 0 < 1000000 ? text + 0 : 0)
		REPORT["has_copies"] = 1
	} else if (text ~ /^Benchmark Run: /) {
		WHEN = substr(text, length("Benchmark Run: ") + 1)
	} else if (WHEN != "" && text ~ /^[- 0-9:]*:[0-9][0-9]$/) {
		WHEN = substr(WHEN " " text, 1, 200)
	} else if (text ~ /^Start Benchmark Run: /) {
		begin_run(substr(text, length("Start Benchmark Run: ") + 1), 0, 0)
	} else if (text ~ /^[0-9]+ parallel copies of tests\.$/ && SECTIONS == 1) {
		SECTION[1, "copies"] = copies_in(text)
	} else {
		return 0
	}
	return 1
}

function take_figures(text, must_be_known) {
	if (IN_TABLE && (take_row(text, must_be_known) || take_total(text)))
		return 1
	return take_result(text, must_be_known) || take_table_head(text) || (!IN_TABLE && take_row(text, 1))
}

function take_whole_line(text) {
	if (take_csv_line(text) || take_lmbench_line(text) || take_figures(text, 0) || take_page_line(text))
		return 1
	if (take_run_line(text) || take_banner(text) || take_failure(text))
		return 1
	if (text ~ /^(System --|System:|OS:) / && (FIGURES > 0 || !("line" in REPORT)))
		begin_report()
	return FIGURES == 0 && "line" in REPORT && take_header_line(text)
}

# `strays` are the lines of prose before it. Behind a report, prose may well quote a figure.
function is_a_row_gone_wrong(text, strays) {
	if (text ~ / samples?\)/ && text ~ /[0-9] ?[A-Za-z\/]+ ?\(/)
		return 1
	if (IN_TABLE && (text ~ TOTAL || is_fragment(key_of(text))))
		return 1
	if (!begins_like_a_label(text))
		return IN_TABLE && text ~ (NUMBER " " NUMBER) && strays == 0
	if (SECTIONS > 0 && (IN_TABLE || !((SECTIONS, "tables") in SECTION)))
		return text ~ /[0-9][.,][0-9]|[0-9] ?(lp[sm]|KBps)|[0-9] [0-9]+$/
	return text ~ /[0-9][.,][0-9]/ && strays == 0 && !is_ours()
}

function drop_pending() {
	if (PENDING != "" && is_a_row_gone_wrong(PENDING, PENDING_STRAYS))
		remark_damage(PENDING_LINE, PENDING, "cannot be read")
	else if (PENDING ~ /[0-9] [-+(]*[0-9][0-9.,]*%?\)?$/ && PENDING ~ NUMBER && begins_like_a_label(PENDING))
		pass_over("line " PENDING_LINE " has a test's figures, but not as a program prints them")
	# UnixBench prints nothing between a copy count and its figures.
	else if (PENDING != "" && lacks_figures() && CUT_LINE == 0 && PENDING !~ /(^| )tests$/)
		CUT_LINE = PENDING_LINE
	else if (PENDING != "" && SECTIONS > 0 && !lacks_figures() && GAP_LINE == 0)
		GAP_LINE = PENDING_LINE
	PENDING = ""
}

# Labels and headings begin with a capital.
function may_continue(text) {
	return text ~ /^([^A-Z*]|(KBps|MWIPS|MB\/s|MHz|RESULT)( |$))/ &&
		text !~ /^([0-9]+D|[0-9a-z]+ CPUs?|kindex) /
}

# The rest of a row is no row itself, unless the break fell inside a label.
function completes_pending(text,    joined, line, taken) {
	if (text ~ TABLE_HEAD)
		return 0
	joined = PENDING " " text
	line = LINE
	LINE = PENDING_LINE
	taken = take_figures(joined, text ~ /^[A-Z0-9]/ && text !~ ("^" NUMBER "|^[0-9]+ s|^(KBps|MWIPS|MB/s|MHz)"))
	LINE = line
	if (taken)
		PENDING = ""
	return taken
}

function hold(text) {
	if (PENDING != "" && PENDING_PARTS++ < MOST_PARTS && may_continue(text)) {
		PENDING = PENDING " " text
		return
	}
	drop_pending()
	PENDING = text
	PENDING_PARTS = 1
	PENDING_LINE = LINE
	PENDING_STRAYS = STRAY_LINES
}

# A table that is quoted with only its command line has its copy count there.
function note_command_line(text) {
	if (text !~ /(^|\/| )Run( |$)/ || text !~ /\.\/Run|Run -/)
		return
	ASKED_COPIES = 0
	if (gsub(/ -c ?/, " -c", text) == 1 && match(text, / -c[0-9]+( |$)/) && RLENGTH < 11)
		ASKED_COPIES = substr(text, RSTART + 3, RLENGTH - 3) + 0
}

# Nothing of one message describes the figures in the next.
function end_message() {
	drop_pending()
	end_summary()
	begin_report()
	delete REPORT["line"]
	ASKED_COPIES = DIFF_UNTIL = CSV_COLUMNS = 0
	PAGE_DAY = ""
}

function is_cut_mark(text) {
	return text ~ /^[^a-z0-9]*(\. ?\.|[^ -~])[^a-z0-9]*$/ ||
		length(text) < 40 && text ~ /(^|[^a-z])(snip|snipped|cut|omitted|skipped|trimmed|truncated|elided)[^a-z]*$/
}

function take_stray_line(text) {
	if (text ~ /^@@ -[0-9]/) {
		end_message()
		HAS_HUNKS = 1
		DIFF_UNTIL = LINE + QUIET_LINES
	}
	if (text ~ /^\[lmbench[0-9.]* results for /)
		pass_over("line " LINE ": this is a raw lmbench result file, not its summary (run 'make summary')")
	if (text ~ /^(-+|=+|_+)$/ && SECTIONS > 0 && !IN_TABLE)
		CUT_LINE = LINE
	if (text ~ /^[-=_ +:]*$|^INDEX VALUES$/)
		return
	if (text ~ /^From [^ ]+ +(Mon|Tue|Wed|Thu|Fri|Sat|Sun)|^Subject: /)
		return end_message()
	if (SECTIONS > 0 && is_cut_mark(tolower(text)))
		CUT_LINE = LINE
	# kindex's notes on the whole run stand each behind a star.
	if (text ~ /^(\* )?((Warning: )?This run is incomplete|Imported from|The baseline)/)
		NOTE_LINE = LINE
	if (is_ours() && LINE - NOTE_LINE < MOST_PARTS && length(TRAILER) < LONGEST_TRAILER)
		TRAILER = TRAILER " " text
	note_command_line(text)
	hold(text)
	STRAY_LINES++
	if (WHY_NONE == "" && begins_like_a_label(text) && text ~ (NUMBER "|[0-9] [0-9]+$"))
		WHY_NONE = "line " LINE " has a test's figures, but not as a program prints them"
	if (IN_TABLE && (TABLE_HAS_TOTAL && text !~ /^(AVERAGE|System)/ || STRAY_LINES > QUIET_LINES))
		end_table()
}

function take_line(text,    taken) {
	text = without_thousands(without_separators(text))
	if (LINE - PENDING_LINE > 2 * MOST_PARTS)
		drop_pending()
	taken = PENDING != "" && completes_pending(text)
	# A damaged row belongs to the report that it stands in, which this line may end.
	if (!may_continue(text))
		drop_pending()
	if (taken || take_whole_line(text)) {
		REPORT_LINE = LINE
		STRAY_LINES = 0
	} else {
		take_stray_line(text)
	}
	# mail.awk passes over later lines unless they have a sign of a report.
	WATCH_UNTIL = REPORT_LINE + QUIET_LINES
	if (NR + MOST_PARTS > WATCH_UNTIL &&
	    (IN_TABLE || LINE - NOTE_LINE < MOST_PARTS || text ~ /Bench|[0-9] ?(lp[sm]|KBps)/))
		WATCH_UNTIL = NR + MOST_PARTS
}

END {
	end_message()
	# Whole reports may stand before a patch.
	if (REFUSAL != "" && !(REPORTS > 0 && HAS_HUNKS && REFUSAL ~ /diff/))
		print "imported refused=1 text=" encoded(REFUSAL)
	else
		print passed_over() "imported" (WHY_NONE == "" ? "" : " text=" encoded(WHY_NONE))
}
