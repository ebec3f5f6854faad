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
	NAME_COLUMNS = 23
	MOST_LM_ROWS = 5000
}

function lm_remark(text) {
	if (LM["remarks"] < MOST_REMARKS)
		LM["remark", ++LM["remarks"]] = LINE " " text
}

function begin_lm_table(heading) {
	if (!("line" in LM))
		LM["line"] = LINE
	LM_TABLE = heading
	LM_COUNT = heading in LAYOUT ? split(LAYOUT[heading], LM_COLUMN, " ") : 0
	LM_IS_SPACED = SPACED ~ /^Host    +OS/
	LM_HAS_RULE = 0
	# Arithmetic and a second machine are no matter of one kernel.
	if (LM_COUNT == 0 && heading !~ /^(intgr|int64|float|double|udp rpc\/ tcp)/)
		lm_remark("this table has a heading that is not known, and is left out")
}

# Fills `words`, and `ends` with the column in which each ends.
function split_columns(text, words, ends,    count, at) {
	for (count = 0; match(substr(text, at + 1), /[^ \t]+/); at += RSTART + RLENGTH - 1) {
		words[++count] = substr(text, at + RSTART, RLENGTH)
		ends[count] = at + RSTART + RLENGTH - 1
	}
	return count
}

function distance(from, to) {
	return from > to ? from - to : to - from
}

function nearest_column(end,    column, best) {
	best = 1
	for (column = 2; column <= LM_COUNT; column++)
		if (distance(LM_END[column + 2], end) < distance(LM_END[best + 2], end))
			best = column
	return best
}

# Sets LM_MACHINE, and puts the figures in `cells` by column. Gives 0 if it cannot tell them apart.
function read_cells(row, cells,    words, ends, count, names, is_aligned, i, column) {
	count = split_columns(row, words, ends)
	while (names < count && ends[names + 1] <= NAME_COLUMNS)
		names++
	is_aligned = LM_IS_SPACED && names >= 2 && ends[names] == NAME_COLUMNS &&
		substr(row, HOST_COLUMNS + 1, 1) == " " && !index(row, "\t")
	if (!is_aligned)
		names = count - LM_COUNT
	# With no columns to go by, a missing cell must not make a figure of the release.
	if (names >= count || !(is_aligned || words[2] ~ /^[A-Za-z]/ &&
	    (names == 3 && words[3] ~ /^[0-9u]/ || names == 2 && length(words[2]) == NAME_COLUMNS - HOST_COLUMNS - 1)))
		return 0
	# A host's name may hold a space.
	LM_MACHINE = is_aligned ? substr(row, 1, HOST_COLUMNS) : words[1]
	gsub(/ +$/, "", LM_MACHINE)
	gsub(/ /, "_", LM_MACHINE)
	for (i = 2; i <= names; i++)
		if (!is_aligned || ends[i] > HOST_COLUMNS)
			LM_MACHINE = LM_MACHINE " " words[i]
	for (i = names + 1; i <= count; i++) {
		column = count - names == LM_COUNT ? i - names : nearest_column(ends[i])
		if (column in cells || (words[i] !~ LM_FIGURE && LM_COLUMN[column] != "-"))
			return 0
		cells[column] = words[i]
	}
	return names
}

function take_lm_row(    row, cells, machine, i, number) {
	row = SPACED
	sub(/ *(No L[12] cache\?|Bad mhz\?) *$/, "", row)
	if (row !~ /(^|[ \t])([0-9][0-9.]*[KM]?|-1?)[ \t]*$/ || LM["rows"] >= MOST_LM_ROWS)
		return 0
	if (!read_cells(row, cells)) {
		if (STRAY_LINES == 0)
			lm_remark("this row lacks cells and has lost its columns, or is damaged, and is left out")
		return STRAY_LINES == 0
	}
	machine = LM_MACHINE
	number = ++LM[LM_TABLE, machine]
	if (number > LM[machine, "runs"] + 0) {
		LM[machine, "runs"] = number
		LM["run", ++LM["runs"]] = machine SUBSEP number
		LM[machine, number, "line"] = LINE
	}
	LM["rows"]++
	for (i = 1; i <= LM_COUNT; i++)
		if (i in cells && cells[i] ~ /^[0-9]/ && LM_COLUMN[i] != "-")
			LM[machine, number, "cell", ++LM[machine, number, "cells"]] = LM_TABLE SUBSEP LM_COLUMN[i] SUBSEP cells[i]
	return 1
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

function take_lmbench_line(text,    words) {
	if (text ~ /^Host OS /) {
		begin_lm_table(tolower(substr(text, length("Host OS ") + 1)))
		return 1
	}
	if (text ~ /^[Lk]/ && take_lm_banner(text))
		return 1
	if (LM_COUNT == 0 || STRAY_LINES > QUIET_LINES)
		return 0
	if (text ~ /its row is of several copies|times are the emulator's/)
		lm_remark("a note says that some row is emulated or of several copies; all are filed as one native copy")
	if (LM_HAS_RULE)
		return take_lm_row()
	LM_HAS_RULE = text ~ /^-+ -+ -+/ && split_columns(SPACED, words, LM_END) >= LM_COUNT + 2
	return LM_HAS_RULE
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
	split(machine, words, " ")
	set_fact("host", words[1])
	set_fact("os", words[2])
	set_fact("kernel", words[3])
	for (i = 1; i <= LM["remarks"]; i++)
		remark(LM["remark", i] + 0, substr(LM["remark", i], index(LM["remark", i], " ") + 1))
	for (i = 1; i <= LM[machine, number, "cells"]; i++) {
		split(LM[machine, number, "cell", i], cell, SUBSEP)
		if (LM[cell[1], machine] < LM[machine, "runs"])
			remark(LINE, "a table has fewer rows of this machine than others, so its " cell[2] " is left out")
		else if (cell[2] != "copies")
			add_lm_cell(cell[2], cell[3])
		else if (cell[3] ~ /^[1-9][0-9]?[0-9]?[0-9]?$/)
			SECTION[1, "copies"] = cell[3] + 0
	}
}

function end_summary(    line, i, run) {
	line = LINE
	for (i = 1; i <= LM["runs"]; i++) {
		split(LM["run", i], run, SUBSEP)
		add_lm_run(run[1], run[2])
	}
	LINE = line
	if (LM["runs"] > 0)
		begin_report()
	else if (LM["remarks"] > 0)
		WHY_NONE = "line " (LM["remark", 1] + 0) ":" substr(LM["remark", 1], index(LM["remark", 1], " "))
	split("", LM)
	LM_COUNT = 0
}
