# The lines that describe the machine. Mail may have wrapped them, so each is read only when the
# report ends.

function take_header_line(text) {
	if (match(text, /^(System --|(System|OS|Machine|CPU( [0-9]+)?|Label|Guest|Copies|Imported):)/)) {
		OPEN_HEADER = substr(text, 1, RLENGTH)
		if (!(OPEN_HEADER in HEADER))
			HEADER[OPEN_HEADER] = substr(text, RLENGTH + 2)
		HEADER_LINE = LINE
		return 1
	}
	# A disk's figures, the uptime and the next "Name:" are no continuation.
	if ((OPEN_HEADER == "System --" || OPEN_HEADER == "OS:") && LINE == HEADER_LINE + 1 &&
	    text !~ /^[A-Za-z ]+:|% \/|load average|interactive users/)
		HEADER[OPEN_HEADER] = HEADER[OPEN_HEADER] " " text
	OPEN_HEADER = ""
	return 0
}

function set_fact(name, text) {
	if (text != "" && text != "unknown")
		FACT[name] = text
}

# The output of uname -a, from which some systems leave out the host, or all but the host.
function read_uname(text,    words, count, i, at) {
	set_fact("uname", text)
	count = split(text, words, " ")
	if (count == 1)
		set_fact("host", words[1])
	if (count < 3)
		return
	set_fact("os", words[1])
	at = words[2] ~ /^[0-9]+\.[0-9]/ && words[3] !~ /^[0-9]+\.[0-9]/ ? 2 : 3
	if (at == 3)
		set_fact("host", words[2])
	set_fact("kernel", words[at])
	text = ""
	for (i = at + 1; i <= count; i++)
		text = text (text == "" ? "" : " ") words[i]
	set_fact("kernel_version", text)
}

function read_os(text,    parts) {
	if (text !~ / --/)
		gsub(/ - /, " -- ", text)
	split(text, parts, " -- ?")
	set_fact("os", parts[1])
	set_fact("kernel", parts[2])
	set_fact("kernel_version", parts[3])
}

function header_before(key, pattern,    text) {
	text = key in HEADER ? HEADER[key] : ""
	return match(text, pattern) ? substr(text, 1, RSTART - 1) : text
}

function read_header(    timing) {
	if ("System --" in HEADER)
		read_uname(HEADER["System --"])
	if ("OS:" in HEADER)
		read_os(HEADER["OS:"])
	set_fact("host", header_before("System:", ": [^:]*$"))
	set_fact("architecture", header_before("Machine:", "[ ,:]"))
	set_fact("cpu_model", header_before("CPU 0:", " ?\\([0-9.]*( |$)"))
	set_fact("cpu_model", header_before("CPU:", ", ([0-9]+ online|governor )"))
	if (header_before("Copies:", " ") == "threads")
		set_fact("copies", "threads")
	timing = header_before("Guest:", ",")
	if (timing == "emulated")
		set_fact("timing", timing)
}
