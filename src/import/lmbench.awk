# lmbench's summary. A run is one row of each of several tables, so the rows wait until it ends.

# A layout is known by the first line of its heading. A column is one of our tests, with a * if ours
# is in ns and the table in us; or NAME:UNIT for a test that we lack; or - to pass it over.
function know_layouts(    processes, calls, files) {
	processes = "mhz null-syscall proc-fork proc-exec proc-sh mmap-latency ctx2 ctx8"
	LAYOUT["mhz null null simple /bin/sh mmap 2-proc 8-proc"] = processes
	LAYOUT["mhz null null simple /bin/sh mmap 2-proc 8-proc static"] = processes " proc-exec-static"
	LAYOUT["pipe udp rpc/ tcp rpc/"] = "pipe-latency udp-latency rpc-udp tcp-latency rpc-tcp"
	LAYOUT["pipe tcp file mmap bcopy bcopy mem mem"] = \
		"pipe-bandwidth tcp-bandwidth file-reread mmap-reread bcopy-libc bcopy-hand mem-read mem-write"
	LAYOUT["mhz l1 $ l2 $ main tlb"] = LAYOUT["mhz l1 $ l2 $ main mem tlb guesses"] = "mhz mem-l1 mem-l2 mem-main mem-tlb"

	LAYOUT["description mhz tlb cache mem scal"] = "- mhz - - - copies"
	LAYOUT["description mhz"] = "- mhz"
	calls = "mhz getppid* null-io:us stat* open* select-tcp:us signal-install* signal-deliver* proc-fork proc-exec proc-sh"
	LAYOUT["mhz null null open slct sig sig fork exec sh"] = LAYOUT["mhz null null open selct sig sig fork exec sh"] = calls
	LAYOUT["2p/0k 2p/16k 2p/64k 8p/16k 8p/64k 16p/16k 16p/64k"] = \
		"ctx2 ctx2-16k:us ctx2-64k:us ctx8-16k:us ctx8-64k:us ctx16-16k:us ctx16-64k:us"
	# The last column is cut to four letters, so that 12.3K reads 12.3.
	LAYOUT["2p/0k pipe af udp rpc/ tcp rpc/ tcp"] = "ctx2 pipe-latency unix-latency:us udp-latency rpc-udp tcp-latency rpc-tcp -"
	files = "create-0k:us delete-0k:us create-10k:us delete-10k:us mmap-largest:us protection-fault:us page-fault:us"
	LAYOUT["0k file 10k file mmap prot page"] = files
	LAYOUT["0k file 10k file mmap prot page 100fd"] = files " select*"
	LAYOUT["pipe af tcp file mmap bcopy bcopy mem mem"] = \
		"pipe-bandwidth unix-bandwidth:MB/s tcp-bandwidth file-reread mmap-reread bcopy-libc bcopy-hand mem-read mem-write"
	LAYOUT["mhz l1 $ l2 $ main mem guesses"] = "mhz mem-l1 mem-l2 mem-main"
	LAYOUT["mhz l1 $ l2 $ main mem rand mem guesses"] = "mhz mem-l1 mem-l2 mem-main mem-random:ns"
}

BEGIN {
	know_layouts()
	LM_FIGURE = "^([0-9]+\\.?[0-9]*[KM]?|-1?|\\?+)$"
	HOST_COLUMNS = 9
	OS_COLUMNS = 13
	MOST_LM_ROWS = 5000
}

function lm_remark(text) {
	if (LM["remarks"] < MOST_REMARKS)
		LM["remark", ++LM["remarks"]] = LINE " " text
}

function begin_lm_table(heading) {
	end_lm_heading()
	if (!("line" in LM))
		LM["line"] = LINE
	LM_TABLE = heading
	LM_TABLE_LINE = LINE
	LM_COUNT = heading in LAYOUT ? split(LAYOUT[heading], LM_COLUMN, " ") : 0
	LM_IS_SPACED = SPACED ~ /^Host    +OS/
	LM_STAGE = "heading"
	LM_RULE = LM_LAST_RUN = ""
	LM_IS_WRAPPED = 0
}

# Mail may have wrapped the heading, so it is judged only when its rule or something else follows.
function end_lm_heading(    line) {
	if (LM_STAGE != "heading")
		return
	line = LINE
	LINE = LM_TABLE_LINE
	if (LM_COUNT > 0)
		lm_remark("this table lacks the rule under its heading, and is left out")
	# Arithmetic and a second machine are no matter of one kernel.
	else if (LM_TABLE !~ /^(intgr|int64|float|double|udp rpc\/ tcp)/)
		lm_remark("this table has a heading that is not known, and is left out")
	LINE = line
	LM_STAGE = ""
}

function take_rest_of_heading(text) {
	if (LINE > LM_TABLE_LINE + 1 || !((LM_TABLE " " tolower(text)) in LAYOUT))
		return 0
	LM_TABLE = LM_TABLE " " tolower(text)
	LM_COUNT = split(LAYOUT[LM_TABLE], LM_COLUMN, " ")
	return 1
}

# The rule tells where each column ends.
function take_lm_rule(text,    words) {
	if (LM_STAGE == "rule" ? text !~ /^[- ]+$/ : text !~ /^-+ -+ -+/)
		return 0
	LM_IS_WRAPPED = LM_STAGE == "rule"
	LM_RULE = (LM_IS_WRAPPED ? LM_RULE " " : "") SPACED
	sub(/ +$/, "", LM_RULE)
	LM_HAS_PLACES = split_columns(LM_RULE, words, LM_END) >= LM_COUNT + 2
	if (LM_COUNT == 0)
		end_lm_heading()
	else
		LM_STAGE = LM_HAS_PLACES ? "rows" : "rule"
	return 1
}

# Fills `words`, and `ends` with the column in which each ends.
function split_columns(text, words, ends,    count, at) {
	for (count = 0; match(substr(text, at + 1), /[^ \t]+/); at += RSTART + RLENGTH - 1) {
		words[++count] = substr(text, at + RSTART, RLENGTH)
		ends[count] = at + RSTART + RLENGTH - 1
	}
	return count
}

# A figure ends with its column, or stands free inside it as those of memory do. One that is elsewhere,
# as when an empty cell before it was closed up, gives 0.
function column_of(word, end, end_before,    column, start) {
	start = end - length(word) + 1
	for (column = 1; LM_HAS_PLACES && column <= LM_COUNT; column++)
		if (start > LM_END[column + 1] && end <= LM_END[column + 2])
			return end == LM_END[column + 2] || start > end_before + 2 ? column : 0
	return 0
}

# Sets LM_HOST and LM_OS, and gives how many words they are, or 0 if the figures cannot be told from them.
function read_names(row, words, ends, count,    names, is_aligned, i) {
	while (names < count && ends[names + 1] <= LM_END[2])
		names++
	is_aligned = LM_IS_SPACED && names >= 2 && ends[names] == LM_END[2] &&
		substr(row, LM_END[1] + 1, 1) == " " && !index(row, "\t")
	if (!is_aligned)
		names = count - LM_COUNT
	# With no columns to go by, a missing cell must not make a figure of the release.
	if (names >= count || !(is_aligned || words[2] ~ /^[A-Za-z]/ &&
	    (names == 3 && words[3] ~ /^[0-9u]/ || names == 2 && length(words[2]) == OS_COLUMNS)))
		return 0
	# A host's name may hold a space.
	LM_HOST = is_aligned ? substr(row, 1, LM_END[1]) : words[1]
	gsub(/ +$/, "", LM_HOST)
	gsub(/ /, "_", LM_HOST)
	LM_OS = ""
	for (i = 2; i <= names; i++)
		if (!is_aligned || ends[i] > LM_END[1])
			LM_OS = LM_OS (LM_OS == "" ? "" : " ") words[i]
	return names
}

# People add rows of their own under the machines', for ratios above all.
function is_worked_out(words, names, count,    name, near_one, i) {
	name = tolower(LM_HOST " " LM_OS)
	for (i = names + 1; i <= count; i++)
		near_one += words[i] + 0 > 0.5 && words[i] + 0 < 2
	return name ~ /%|^[^ ]*\/|[0-9]\/[0-9]/ ||
		name ~ /(^|[ (_])(ratio|diff|difference|change|gain|speedup|slowdown|overhead|percent|vs|avg|average|mean|median|stdd?ev)([ ):_.]|$)/ ||
		LM_OS !~ /^[A-Za-z][^ ]* [A-Z.]*[0-9]/ && near_one >= 3 && near_one == count - names
}

function add_lm_figure(column, cell) {
	if (cell ~ /^[0-9]/ && LM_COLUMN[column] != "-")
		LM[LM_LAST_RUN, "cell", ++LM[LM_LAST_RUN, "cells"]] = LM_TABLE SUBSEP LM_COLUMN[column] SUBSEP cell
	LM_LAST_COLUMN = column
	LM_LAST_LINE = LINE
}

# Most tables cut a host's name short. That name and a longer one are one machine's, unless two longer
# ones begin so.
function machine_of_row(    machine, short) {
	machine = LM_HOST " " LM_OS
	short = substr(LM_HOST, 1, HOST_COLUMNS) " " LM_OS
	if (machine == short)
		return (short, "has_twins") in LM ? short " ?" : short
	if (!((short, "long") in LM))
		LM[short, "long"] = machine
	if (LM[short, "long"] == machine)
		return short
	LM[short, "has_twins"] = 1
	return machine
}

# A machine's first row in each table is its first run, and so on.
function begin_lm_row(    machine, number) {
	machine = machine_of_row()
	number = ++LM[LM_TABLE, machine]
	LM_LAST_RUN = machine SUBSEP number
	if (number > LM[machine, "runs"] + 0) {
		LM[machine, "runs"] = number
		LM["run", ++LM["runs"]] = LM_LAST_RUN
		LM[LM_LAST_RUN, "line"] = LINE
	}
	if (length(LM_HOST) > length(LM[LM_LAST_RUN, "host"]))
		LM[LM_LAST_RUN, "host"] = LM_HOST
	LM["rows"]++
}

function leave_lm_row(why) {
	lm_remark("this row " why ", and is left out")
	LM_LAST_RUN = ""
	return 1
}

# With all its cells a row is read by their order, and otherwise by their places. After prose it may be
# of another table, so all must be in their places.
function take_lm_cells(words, ends, names, count,    i, columns) {
	for (i = names + 1; i <= count; i++) {
		columns[i] = column_of(words[i], ends[i], ends[i - 1])
		if (columns[i] == 0 && STRAY_LINES > 0 && LM_IS_SPACED && LM_LAST_LINE > LM_TABLE_LINE)
			return leave_lm_row("does not fit the heading above it")
		if (count - names == LM_COUNT)
			columns[i] = i - names
		if (words[i] !~ LM_FIGURE && (columns[i] == 0 || LM_COLUMN[columns[i]] != "-"))
			return leave_lm_row("is damaged")
	}
	begin_lm_row()
	for (i = names + 1; i <= count; i++) {
		if (columns[i] == 0 || i > names + 1 && columns[i] <= columns[i - 1]) {
			lm_remark("\"" substr(words[i], 1, 20) "\" stands in no column, and is left out with all that follows it")
			LM_LAST_RUN = ""
			break
		}
		add_lm_figure(columns[i], words[i])
	}
	return 1
}

# What mail wrapped, as it did the rule, has lost its places. So it must fill the columns that are left.
function take_rest_of_row(words, count,    i, first) {
	if (!LM_IS_WRAPPED || LM_LAST_RUN == "" || LINE > LM_LAST_LINE + 1 || LM_LAST_COLUMN + count != LM_COUNT)
		return leave_lm_row("has figures that fit no columns")
	first = LM_LAST_COLUMN
	for (i = 1; i <= count; i++)
		add_lm_figure(first + i, words[i])
	return 1
}

function take_lm_row(    row, words, ends, count, figures, names, i) {
	row = SPACED
	sub(/ *(No L[12] cache\?|Bad mhz\?) *$/, "", row)
	count = split_columns(row, words, ends)
	for (i = 1; i <= count; i++)
		figures += words[i] ~ /^([-+]?[0-9]+[.,]?[0-9]*[KM%x]?|-1?|\?+)$/
	# Prose has a figure or two as well, but seldom at its end or right under a row.
	if (row !~ /[0-9]/ || row ~ /^@@/ || figures < 3 && (row !~ /[ \t][0-9][0-9.]*[KM]?[ \t]*$/ && figures < count ||
	    STRAY_LINES > 0 && !read_names(row, words, ends, count)))
		return 0
	if (STRAY_LINES > 0 && 2 * figures < count - 3)
		return 0
	if (LM["rows"] >= MOST_LM_ROWS)
		return leave_lm_row("is one too many")
	if (figures == count && count < LM_COUNT && row !~ /[-+%x,]/)
		return take_rest_of_row(words, count)
	if (!(names = read_names(row, words, ends, count)))
		return leave_lm_row("lacks cells and has lost its columns, or is damaged")
	return is_worked_out(words, names, count) ? leave_lm_row("is not of a machine") : take_lm_cells(words, ends, names, count)
}

function take_lm_banner(text,    version) {
	if (text !~ /^L M B E N C H [0-9 .]+ S U M M A R Y$|^kindex [^ ]+, in the tables of the lmbench/)
		return 0
	end_summary()
	version = text
	sub(/,.*/, "", version)
	gsub(/[^0-9.]/, "", version)
	LM["tool"] = text ~ /^kindex/ ? "kindex" : "lmbench"
	LM["version"] = substr(version, 1, 40)
	LM["line"] = LINE
	return 1
}

function take_lmbench_line(text) {
	if (text ~ /^Host OS /) {
		begin_lm_table(tolower(substr(text, length("Host OS ") + 1)))
		return 1
	}
	if (text ~ /^[Lk]/ && take_lm_banner(text))
		return 1
	if (LM_STAGE == "heading" && take_rest_of_heading(text))
		return 1
	if (LM_STAGE ~ /heading|rule/ && take_lm_rule(text))
		return 1
	if (LM_STAGE == "rule")
		LM_STAGE = "rows"
	if (LINE > LM_TABLE_LINE + 2 * MOST_PARTS)
		end_lm_heading()
	if (text ~ /^--------- ------------- -/ || LM_STAGE ~ /rows|title/ && text ~ /^-+ -+ -+ -+ -/) {
		lm_remark("this table lacks its heading, and is left out")
		LM_STAGE = ""
	}
	# What follows a title is of another table.
	if (LM_STAGE == "rows" && text ~ /(smaller|bigger) is better$/)
		LM_STAGE = "title"
	if (LM_STAGE == "title" && STRAY_LINES < MOST_PARTS && text ~ /[0-9] [0-9][0-9.]*K? [0-9][0-9.]*K?$/)
		return leave_lm_row("has no heading above it")
	if (LM_STAGE != "rows" || STRAY_LINES > QUIET_LINES)
		return 0
	if (text ~ /its row is of several copies|times are the emulator's/)
		lm_remark("a note says that some row is emulated or of several copies; all are filed as one native copy")
	return take_lm_row()
}

function lm_figure(cell, factor) {
	factor *= cell ~ /K$/ ? 1e3 : cell ~ /M$/ ? 1e6 : 1
	sub(/\.?[KM]?$/, "", cell)
	return factor == 1 ? cell : sprintf("%.10g", cell * factor)
}

function add_lm_cell(column, cell,    factor, parts, label, unit) {
	factor = sub(/\*$/, "", column) ? 1000 : 1
	if (split(column, parts, ":") == 2) {
		label = "lmbench " parts[1]
		unit = parts[2]
		know(label, parts[1], unit)
	} else {
		label = OUR_LABEL[column]
		unit = unit_of(key_of(label))
	}
	if (!has_cell(key_of(label), "listed") && fits(lm_figure(cell, factor)) && lm_figure(cell, factor) !~ /e/)
		add_result(label, label, lm_figure(cell, factor), unit, "", "")
}

function add_lm_run(machine, number,    words, i, cell) {
	LINE = LM[machine, number, "line"]
	begin_report()
	begin_section()
	SECTION[1, "copies"] = 1
	if ("tool" in LM) {
		REPORT["tool"] = LM["tool"]
		REPORT["version"] = LM["version"]
	}
	split("-" machine, words, " ")
	set_fact("host", LM[machine, number, "host"])
	set_fact("os", words[2])
	set_fact("kernel", words[3])
	for (i = 1; i <= LM["remarks"]; i++)
		remark(LM["remark", i] + 0, substr(LM["remark", i], index(LM["remark", i], " ") + 1))
	for (i = 1; i <= LM[machine, number, "cells"]; i++) {
		split(LM[machine, number, "cell", i], cell, SUBSEP)
		if (LM[cell[1], machine] < LM[machine, "runs"])
			remark(LINE, "a table has fewer rows of this machine than others, so its " \
				substr(cell[2], 1, match(cell[2] "*", /[*:]/) - 1) " is left out")
		else if (cell[2] != "copies")
			add_lm_cell(cell[2], cell[3])
		else if (cell[3] ~ /^[1-9][0-9]?[0-9]?[0-9]?$/)
			SECTION[1, "copies"] = cell[3] + 0
	}
}

function end_summary(    line, i, run) {
	end_lm_heading()
	line = LINE
	for (i = 1; i <= LM["runs"]; i++) {
		split(LM["run", i], run, SUBSEP)
		add_lm_run(run[1], run[2])
	}
	LINE = line
	if (LM["runs"] > 0)
		begin_report()
	else
		for (i = 1; i <= LM["remarks"]; i++)
			pass_over("line " (LM["remark", i] + 0) ":" substr(LM["remark", i], index(LM["remark", i], " ")))
	split("", LM)
	LM_STAGE = ""
}
