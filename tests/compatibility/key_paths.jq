# Each key of a JSON text, as its path and the type of its value. An array's items share a path.
[paths as $path | ($path | map(if type == "number" then "[]" else "." + . end) | add) + " " + (getpath($path) | type)]
| unique[]
