# From the output of `list`: a line for each test, baseline, suite and member of a suite.
{ print $1, $2 }
$1 == "suite" && $2 != "all" { for (i = 3; i <= NF; i++) print "member", $2, $i }
