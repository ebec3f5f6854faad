# Turns HTML into the lines that a browser shows, with a table's row as one line. Only known tags
# count, since mail has <snip> and <name@host> too.

BEGIN {
	LINE_TAG = "^(br|p|div|pre|tr|table|h[1-6]|hr|li|ul|ol|blockquote|title|body|textarea)$"
	CELL_TAG = "^t[dh]$"
	INLINE_TAG = "^(a|b|i|u|em|tt|code|samp|span|strong|font|small|mark|wbr|o:p|meta|link|img|html|head|tbody|thead)$"
	LONGEST_HIDDEN_LINES = 200
}

function without_entities(text) {
	if (!index(text, "&"))
		return text
	gsub(/&(nbsp|#160|#x[aA]0|#32|ensp|emsp);/, " ", text)
	gsub(/&(gt|#62);/, ">", text)
	gsub(/&(lt|#60);/, "<", text)
	gsub(/&(quot|#34);/, "\"", text)
	gsub(/&(apos|#0?39|#x27);/, "'", text)
	gsub(/&#(40|x28);/, "(", text)
	gsub(/&#(41|x29);/, ")", text)
	gsub(/&(#45|#x2[dD]|#8211|#x2013|ndash);/, "-", text)
	gsub(/&(#8212|#x2014|mdash);/, "--", text)
	gsub(/&amp;/, "\\&", text)
	return text
}

function end_markup_line(    text) {
	text = SHOWN
	SHOWN = ""
	if (text != "")
		hand_over(text)
}

function show(text) {
	if (length(SHOWN) <= LONGEST_JOINED)
		SHOWN = SHOWN text
}

# `part` follows a "<". Gives whether it closes a cell, and so leaves the row open.
function take_tag(part,    name, rest) {
	name = match(part, /^\/?[A-Za-z][A-Za-z1-6:]*[ \/>]/) && index(part, ">") ? tolower(substr(part, 1, RLENGTH - 1)) : ""
	rest = substr(part, index(part, ">") + 1)
	sub(/^\//, "", name)
	if (name ~ LINE_TAG)
		end_markup_line()
	else if (name ~ CELL_TAG)
		show(" ")
	else if (name !~ INLINE_TAG)
		rest = "<" part
	show(rest)
	return name ~ CELL_TAG && part ~ /^\/..>[ \t]*$/
}

function unhide(is_closed) {
	if (HIDDEN_END != "" && !is_closed)
		pass_over("line " HIDDEN_LINE ": a description of the page begins here and never ends, so the lines after it are left out")
	HIDDEN_END = ""
}

# A page may repeat its start in a description for search engines, which no browser shows.
function without_hidden_text(text,    shown, end) {
	if (HIDDEN_END != "" && LINE > HIDDEN_LINE + LONGEST_HIDDEN_LINES)
		unhide(0)
	if (HIDDEN_END == "" && text !~ /content="|ld\+json/)
		return text
	while (HIDDEN_END != "" || match(text, /(<meta [^<>]*|^[ \t]*)content="|<script type="application\/ld\+json"/)) {
		if (HIDDEN_END == "") {
			HIDDEN_END = substr(text, RSTART, RLENGTH) ~ /^<script/ ? "</script>" : "\""
			HIDDEN_LINE = LINE
			shown = shown substr(text, 1, RSTART - 1) "<br>"
			text = substr(text, RSTART + RLENGTH)
		}
		if (!(end = index(text, HIDDEN_END)))
			return shown
		text = substr(text, end + length(HIDDEN_END))
		unhide(1)
	}
	return shown text
}

function take_markup(text,    parts, count, i, is_open) {
	text = without_hidden_text(text)
	if (SHOWN != "" && text !~ /^[ \t>]*<\/?[tT][dhDH]/)
		end_markup_line()
	if (!index(text, "<"))
		return hand_over(text)
	count = split(text, parts, "<")
	if (SHOWN == "")
		show(parts[1])
	for (i = 2; i <= count; i++)
		is_open = take_tag(parts[i])
	if (!is_open)
		end_markup_line()
}
