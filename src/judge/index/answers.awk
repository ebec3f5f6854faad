# Turns what bc printed into records. A line is `:type`, a field's name, or that field's value,
# which bc may have folded with backslashes.

/^:/ {
	printf "%s%s", (NR > 1 ? "\n" : ""), substr($0, 2)
	next
}

/^[a-z]/ {
	printf " %s=", $0
	next
}

{
	sub(/\\$/, "")
	printf "%s", $0
}

END { print "" }
