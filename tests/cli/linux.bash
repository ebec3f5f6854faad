# A kernel tree of a few files, which the real compiler builds into an image with line tables.
# shellcheck disable=SC2016 # this text is for make

write_linux_makefiles() {
	cat >Makefile <<'END'
-include .config
SOURCES = init/main.c fs/pipe.c fs/splice.c $(if $(CONFIG_EXT4_FS),fs/ext4/inode.c)
FLAGS = -O2 -fno-pic -mcmodel=kernel -nostdlib -static -fno-stack-protector -fno-optimize-sibling-calls \
	$(if $(findstring clang,$(CC)),,-fno-ipa-icf) -Iinclude $(if $(CONFIG_NUMA),-DCONFIG_NUMA) -Wl,-Ttext=0xffffffff81000000,--build-id,-e,start_kernel,-u,_etext
allnoconfig alldefconfig:
	@cp $(KCONFIG_ALLCONFIG) .config
bzImage:
	@echo '  CC      all' && echo "$(CC) $(KCFLAGS) $(EXTRA)" >>$(BUILDS)
	@$(BEFORE)
	@$(CC) $(FLAGS) $(KCFLAGS) $(SOURCES) -o vmlinux
	@{ nm vmlinux && seq -f 'a line that makes the map long enough, %g' 30; } >System.map
	@mkdir -p arch/x86/boot && sh scripts/pack.sh >arch/x86/boot/bzImage
END
	cat >scripts/pack.sh <<'END'
gzip -nc vmlinux >vmlinux.gz
size=$(wc -c <vmlinux.gz)
printf '%497s\001%16sHdrS%66s\0\0\0\0' '' '' ''
printf "\\$(printf %o $((size % 256)))\\$(printf %o $((size / 256)))\\0\\0%432s" ''
cat vmlinux.gz
END
	printf '%s\n' 'obj-y += pipe.o splice.o' 'obj-$(CONFIG_EXT4_FS) += ext4/' >fs/Makefile
	printf '%s\n' 'obj-$(CONFIG_EXT4_FS) += ext4.o' "ext4-y := super.o \\" '	inode.o' 'ext4-$(CONFIG_QUOTA) += quota.o' >fs/ext4/Makefile
	printf '%s\n' .config 'vmlinux*' System.map bzImage >.gitignore
	: >Kconfig
}

write_linux_sources() {
	cat >include/pipe.h <<'END'
#define WORK(n) __asm__ volatile(".rept %c0; cld; .endr" : : "i"(n))
#define PIPE_WORK 100
#define SPLICE_WORK 10

extern int pipe_limit;
void pipe_write(int broken);
void do_splice(void);
__attribute__((cold)) void report(void);

static inline void notify(void)
{
	WORK(5);
}
END
	cat >init/main.c <<'END'
#include "pipe.h"

int init_task = 1;

void report(void)
{
	WORK(2);
}

void entry(void)
{
	WORK(900);
	pipe_write(init_task);
}

void start_kernel(void)
{
	do_splice();
}
END
	cat >fs/pipe.c <<'END'
#include "pipe.h"

int pipe_limit = 16;

__attribute__((noinline)) void helper(void)
{
	WORK(30);
}

void pipe_write(int broken)
{
	WORK(PIPE_WORK);
	if (broken > pipe_limit) {
		report();
		WORK(3);
	}
#ifdef CONFIG_NUMA
	WORK(4);
#endif
	notify();
	WORK(7);
}
END
	printf '%s\n' '#include "pipe.h"' '' 'void do_splice(void)' '{' '	WORK(SPLICE_WORK);' '}' >fs/splice.c
	printf '%s\n' '#include "pipe.h"' '' 'void ext4_write(void)' '{' '	WORK(6);' '}' | tee fs/ext4/quota.c >fs/ext4/inode.c
	echo 'Pipes.' >Documentation/pipe.rst
}

# SUBJECT [FILE SED-SCRIPT]...
commit_edit() {
	local subject=$1
	shift
	while [ $# -gt 0 ]; do
		sed -i "$2" "$1"
		shift 2
	done
	git add -A
	git commit -q --allow-empty -m "$subject"
}

# In the current folder, on a branch `work` whose upstream is `base`. Each build adds a line to $BUILDS.
make_linux() {
	for tool in git gcc objdump flex bison; do needs "$tool"; done
	[ -e /usr/include/gelf.h ] || skip 'needs libelf-dev'
	export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.org}
	export FAKE_PLUGIN=fits FAKE_SUITES=1 FAKE_SLICES=200 BUILDS=$BATS_TEST_TMPDIR/builds FAKE_LOGS=$BATS_TEST_TMPDIR
	unset CC
	mkdir -p init fs/ext4 include scripts Documentation
	write_linux_makefiles
	write_linux_sources
	git init -q -b base
	commit_edit start
	git checkout -q -b work --track base
	: >"$BUILDS"
}
