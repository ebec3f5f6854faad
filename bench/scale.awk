# Copies a run file with $LARGE percent fewer loops in spawn and execl, and $SMALL in the others.

function scaled(loops) {
	return sprintf("%.15g", loops * (1 - ENVIRON[$2 ~ /spawn|execl/ ? "LARGE" : "SMALL"] / 100))
}

function scaled_chunks(list,    chunks, count, i, joined) {
	count = split(list, chunks, ",")
	for (i = 1; i <= count; i++)
		joined = joined (i > 1 ? "," : "") scaled(chunks[i] + 0) substr(chunks[i], index(chunks[i], ":"))
	return joined
}

$1 == "slice" || $1 == "pinned" || $1 == "sample" {
	for (i = 3; i <= NF; i++)
		if ($i ~ /^loops=/)
			$i = "loops=" scaled(substr($i, 7))
		else if ($i ~ /^chunks=/)
			$i = "chunks=" scaled_chunks(substr($i, 8))
}

{ print }
