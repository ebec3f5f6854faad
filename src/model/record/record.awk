# The record format for awk: load this file before a stage's own.

BEGIN {
	for (code = 1; code < 256; code++)
		BYTE_FOR[sprintf("%02X", code)] = sprintf("%c", code)
}

function decoded(value,    result, at) {
	result = ""
	while ((at = index(value, "%")) > 0) {
		result = result substr(value, 1, at - 1) BYTE_FOR[substr(value, at + 1, 2)]
		value = substr(value, at + 3)
	}
	return result value
}

# Fills `fields` from the current line.
function read_fields(fields,    i, at) {
	split("", fields)
	for (i = 2; i <= NF; i++) {
		if (substr($i, 1, 5) == "text=") {
			fields["text"] = decoded(substr($0, index($0, " text=") + 6))
			return
		}
		at = index($i, "=")
		fields[substr($i, 1, at - 1)] = decoded(substr($i, at + 1))
	}
}

{ read_fields(FIELD) }

$1 == "end" { STREAM_ENDED = 1 }

# A stream with no closing record was cut, and what was made from it is not to be used.
END {
	if (!STREAM_ENDED)
		exit 2
}
