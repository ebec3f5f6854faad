#!/usr/bin/env bats
# Profiles: taken with a stand-in for perf or the real one, saved, and compared.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; the stand-ins expand their own variables
load common
load perf

# bats file_tags=unhurried,any-awk

OLD=$FIXTURES/format-1.profile

stand_ins() {
	stand_in_perf
	mkdir pgms tmp
	cp "$PGMS/kindex" pgms
	printf 'entry test=%s suite=index\n' pipe spawn walk.4k >pgms/catalog
	stand_in_loop pgms/pipe
	stand_in_loop pgms/walk
	export UB_BINDIR=$PWD/pgms UB_TMPDIR=$PWD/tmp
}

# PARENT CHILD [SECONDS]
forks() {
	samples 1 "$1" '' "PERF_RECORD_FORK($2:$2):($1:$1)" "${3:-}"
}

profile() {
	UB_BINDIR=${UB_BINDIR:-$PGMS} "$RUN" profile "$@"
}

profile_json() {
	succeeds profile -q --format json "$@"
}

# The old profile at half the rate, so that a sample is 0.2 ns a loop where it was 0.1.
write_new() {
	cat >new.profile <<-'END'
		kindex-profile format=1
		machine host=alpha kernel=6.2.0 text=Example CPU at 3 GHz
		test name=pipe version=1 loops=1250000 elapsed_ns=600000000
		samples period_ns=250000 system=1760 user=500 other=0
		function samples=900 name=pipe_write
		function samples=410 name=pipe_read
		function samples=200 name=copy_page.constprop.0
		function samples=100 name=audit
		function samples=100 name=release
		function samples=50 name=copy_page.cold
		end records=10
	END
}

@test "a profile gives nanoseconds a loop for each kernel function, and the totals" {
	stand_ins
	samples 2 SELF K 'ffffffff81000220 pipe_read+0x20'
	samples 2 SELF K 'ffffffff81000118 pipe_write+0x18'
	succeeds profile -q pipe
	has_line '^pipe on .*: 249989 loops, 8 samples'
	has_line '^pipe_write +5.000 +62.5%$'
	has_line '^pipe_read +2.000 +25.0%$'
	has_line '^system time +7.000 +87.5%$'
	has_line '^user time +1.000 +12.5%$'
	has_line '^CPU time +8.000 +100.0%$'
	has_line '^elapsed time +10.000$'
	says 'has only 8 samples'
	is_empty tmp
}

@test "set-up and tear-down are left out" {
	stand_ins
	samples 5 SELF K 'ffffffff81000300 clear_page+0x0' 9.999999999
	samples 5 SELF K 'ffffffff81000400 free_pages+0x0' 10.002499890
	profile_json pipe
	json_holds '[.functions[].name] == ["pipe_write"] and .system_ns == 3'
}

@test "descendants count, and strangers do not, even with a descendant's old id" {
	stand_ins
	forks SELF 4000001 9.000000000
	forks 4000001 4000002
	samples 2 4000002 K 'ffffffff81000500 do_exit+0x0'
	samples 1 4000002 E 'PERF_RECORD_COMM exec: image:4000002/4000002'
	forks 1 4000002
	samples 4 4000002 K 'ffffffff81000600 stranger+0x0'
	samples 1 -1 K 'ffffffff81000600 stranger+0x0'
	profile_json pipe
	json_holds '[.functions[].name] == ["pipe_write", "do_exit"] and .cpu_ns == 6 and .other_ns == 5'
	json_holds 'any(.notes[]; test("other processes.* 83% "))'
}

@test "namesakes stay apart, and addresses with no name share a line" {
	stand_ins
	samples 2 SELF K 'ffffffff81000910 pipe_write+0x10'
	samples 1 SELF K 'ffffffffc0000010 [unknown]'
	samples 1 SELF U "7f0000001000 $(printf '%040000d' 0)+0x7"
	profile_json pipe
	json_holds '[.functions[] | [.name, .ns]] == [["pipe_write", 3], ["pipe_write", 2], ["[unknown]", 1]]'
	json_holds '.user_ns == 2 and any(.notes[]; test("does not name"))'
}

@test "the program gets its point and a fixed environment, and perf none of the user's settings" {
	stand_ins
	STRAY=1 LC_ALL=C.UTF-8 TMPDIR=/tmp profile_json walk.4k -t 0.25
	output=$(cat environment)
	has_line '^seconds=0.250*$'
	has_line '^KINDEX_POINT=4k$'
	has_line '^UB_TMPDIR=.*/tmp$'
	has_line '^TMPDIR=/tmp$'
	lacks STRAY
	output=$(cat perf-environment)
	has_line '^LC_ALL=C$'
	has_line '^PERF_CONFIG=/dev/null$'
	lacks '^(STRAY|HOME)='
}

@test "a profile is saved, prints the same again, and overwrites nothing" {
	stand_ins
	exits 0 profile pipe
	[[ $stderr == 'Saved as results/profile-pipe-'*-01/pipe.profile ]]
	local first=$output
	succeeds profile "${stderr#Saved as }"
	[ "$output" = "$first" ]
	exits 0 profile pipe
	[[ $stderr == *-02/pipe.profile ]]
	echo precious >kept
	profile_json pipe -o kept
	[ "$(cat kept.old-1)" = precious ]
	profile_json kept
	json_holds '.test == "pipe" and .loops == 249989'
	refused 'would pass for a run file' profile pipe -o a.run
	troubled 'cannot write missing/a' profile pipe -o missing/a
	has_line '^pipe_write'
}

@test "a profile by perf is drawn and folded as a counted one is" {
	succeeds profile "$OLD" --format folded
	has_line '^pipe_write [0-9.]+$'
	succeeds profile "$OLD" --format html
	says '<title>pipe_write: own 120'
}

@test "the lesser functions share a line unless -v is given" {
	stand_ins
	for number in $(seq 10 34); do samples 1 SELF K "ffffffff8100${number}00 f$number+0x0"; done
	succeeds profile -q pipe
	has_line '^\(6 more; -v shows all\) +6.00 '
	lacks '^f34'
	succeeds profile -q -v pipe
	has_line '^f34 +1.00 '
	lacks more
}

@test "it takes exactly one test" {
	stand_ins
	refused 'name one test' profile index
	refused 'name one test' profile pipe spawn
	refused "the nearest is 'pipe'" profile pipo
	refused 'profile takes one test' profile
	refused 'profile takes one test' profile "$OLD" "$OLD" "$OLD"
	refused 'not with saved profiles' profile -t 1 "$OLD"
	refused 'gone.profile: No such file' profile gone.profile
}

@test "without perf, or with only its wrapper, it says what to install" {
	stand_ins
	mkdir bare
	refused 'not in PATH (install linux-perf' env PATH="$PWD/bare" "$RUN" profile pipe
	echo 'echo "E: linux-perf-5.10 is not installed." >&2; exit 1' >version.sh
	refused 'linux-perf-5.10 is not installed. (install linux-perf' profile pipe
}

@test "without permission it says what to set" {
	stand_ins
	echo 'echo "Consider adjusting /proc/sys/kernel/perf_event_paranoid" >&2; exit 255' >record.sh
	refused 'kernel.perf_event_paranoid=0' profile pipe
	[ ! -e subject ]
	echo 'echo "WARNING: Kernel address maps (/proc/{kallsyms,modules}) are restricted," >&2' >record.sh
	refused 'kernel.kptr_restrict' profile pipe
	rm record.sh events
	samples 3 SELF K 'ffffffff81000110 [unknown]'
	refused 'kernel.kptr_restrict' profile pipe
	[ ! -e results ]
}

@test "a recording with gaps, or one that is not understood, gives no figures" {
	stand_ins
	echo 'echo "      LOST events:   2  ( 0.1%)"' >report.sh
	refused 'perf lost samples' profile pipe
	echo 'echo "  THROTTLE events:   2  ( 0.1%)"' >report.sh
	refused 'perf_event_max_sample_rate' profile pipe
	rm report.sh
	echo 'cat; echo "failed to write perf data" >&2; exit 1' >record.sh
	refused 'perf exited with status 1: failed to write' profile pipe
	rm record.sh
	echo 'something new' >>events
	refused 'does not understand: something new' profile pipe
	: >events
	refused 'no sample' profile pipe
	[ ! -e results ]
}

@test "a test that fails gives its cause" {
	stand_ins
	echo 'echo "kindex: pipe: pipe: Too many open files" >&2; exit 2' >program.sh
	refused 'kindex: pipe: pipe: Too many open files' profile pipe
	echo 'kill -9 $$' >program.sh
	refused 'killed by signal 9' profile pipe
	echo 'exit 0' >program.sh
	refused 'counted no loops' profile pipe
	refused 'pgms/spawn: No such file' profile spawn
}

@test "an interruption leaves no file and no process" {
	stand_ins
	echo 'sleep 600 & echo $! >>processes; touch started; wait' >program.sh
	"$RUN" profile pipe 2>errors 3>&- &
	local process=$! ended=0
	eventually test -e started
	kill -TERM "$process"
	wait "$process" || ended=$?
	[ "$ended" = 2 ]
	grep -q interrupted errors
	eventually all_gone processes
	is_empty tmp
	[ ! -e results ]
}

@test "a profile of format 1 keeps opening" {
	profile_json "$OLD"
	json_holds '.system_ns == 300 and .user_ns == 100 and .elapsed_ns == 420 and (.notes | map(.[:18])) == ["User time includes"]'
	json_holds '.kernel == "6.1.0" and .functions[0] == {name: "pipe_write", ns: 120, samples: 1200}'
}

@test "two profiles give the functions that gained and lost" {
	write_new
	succeeds profile "$OLD" new.profile
	says 'gained time (slower): pipe_write 120.0 180.0 +60.0 19.4 audit 0.0 20.0 +20.0 4.2 lost'
	says 'lost time (faster): mutex_lock 30.0 0.0 -30.0 7.3 within'
	says 'within the error: (3 more; -v shows all) 150.0 152.0 +2.0'
	has_line '^system time +300.0 +352.0 +\+52.0 +29.3$'
	has_line '^user time +100.0 +100.0 +\+0.0 '
	says "not a verdict"
	succeeds profile -v "$OLD" new.profile
	has_line '^  copy_page +50.0 +50.0 '
	has_line '^  release +20.0 +20.0 '
	profile_json "$OLD" new.profile
	json_holds '[.functions[] | select(.beyond_error) | .name] == ["pipe_write", "audit", "mutex_lock"]'
	json_holds '([.functions[].gain_ns] | add | near(52)) and .new.kernel == "6.2.0"'
}

@test "profiles of other work are refused, and another CPU is noted" {
	sed 's/name=pipe /name=spawn /' "$OLD" >other.profile
	refused 'compare two of one test' profile "$OLD" other.profile
	sed 's/version=1/version=2/' "$OLD" >other.profile
	refused 'other work in version 2' profile "$OLD" other.profile
	sed 's/3 GHz/4 GHz/' "$OLD" >other.profile
	succeeds profile "$OLD" other.profile
	says 'The CPUs differ'
	says 'gained time (slower): (none) lost time (faster): (none)'
}

@test "a damaged, cut, foreign or newer file is refused" {
	edited() {
		sed "$2" "$OLD" >bad.profile
		refused "$1" profile bad.profile
	}
	edited 'is newer than this kindex' 's/format=1/format=2/'
	edited 'cut short' '$d'
	edited 'a line was lost' '/mutex_lock/d'
	edited 'do not add up' 's/samples=300/samples=301/'
	edited "'loops' is missing or wrong" 's/loops=2500000/loops=0/'
	edited 'out of place' '/^machine/d'
	edited 'follows the closing record' '$p'
	edited 'not a kindex profile' 'd'
	head -c 200 "$OLD" >bad.profile
	refused 'cut short' profile "$OLD" bad.profile
	refused 'not a kindex profile' profile "$FIXTURES/format-1.run"
}

@test "text from a file is harmless to a terminal" {
	sed 's/alpha/%1B[2J/; s/mutex_lock/%1B[2J/; s/Example/%1B[2J/' "$OLD" >odd.profile
	for format in text json; do
		succeeds profile --format "$format" odd.profile
		lacks $'\e'
		succeeds profile --format "$format" "$OLD" odd.profile
		lacks $'\e'
	done
}

# bats file_tags=

# bats test_tags=any-awk
@test "the real perf sees the kernel's side of a test, in its children too" {
	needs_linux
	needs perf
	mkdir home
	printf '[broken\n' >home/.perfconfig
	HOME=$PWD/home run --separate-stderr real profile spawn -q -t 0.5 --format json
	case $stderr in
	*'(install '* | *'(run as root'* | *CONFIG_PERF_EVENTS*) skip "$stderr" ;;
	esac
	[ "$status" = 0 ] || fail 'it failed'
	json_holds '.system_ns as $all | [.functions[].ns] | add | near($all)'
	json_holds 'any(.functions[].name; test("exit|zap|unmap"))'
	json_holds '.elapsed_ns > 0'
	grep -q '^test name=spawn version=1 ' results/*/spawn.profile
	[ "$(ls -A home)" = .perfconfig ]
	[ -z "$(find . -name 'perf.data*' -o -name .debug)" ]
}

@test "a program with a long set-up tells when its loops ran" {
	run --separate-stderr env KINDEX_WINDOW=1 KINDEX_POINT=4k "$PGMS/mem-latency" 0.01
	[[ $stderr =~ ^window\ from_ns=([0-9]+)\ to_ns=([0-9]+)\ version=1.COUNT ]]
	[ $((BASH_REMATCH[2] - BASH_REMATCH[1])) -ge 10000000 ]
}
