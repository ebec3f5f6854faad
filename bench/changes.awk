# From a comparison in JSON, a line for each row: $HEAD, test, basis, change, low, high, verdict.

{
	gsub(/[",:]/, "")
	value[$1] = $2
}

$1 == "verdict" && "test" in value {
	print ENVIRON["HEAD"], value["test"], value["basis"], value["change"], value["low"],
		value["high"], $2
}
