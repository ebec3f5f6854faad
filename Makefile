# GNU make. Goals: all, test, lint, docs, bench, bundle, cross, install, uninstall, dist, clean.

# To GNU make this is a variable. The BSDs' own make stops here.
define FOR_BSD_MAKE =
.error kindex needs GNU make: install gmake, and run that or ./Run
endef

BUILD = build
PGMS = pgms
PREFIX = /usr/local
MANDIR = $(PREFIX)/share/man
CFLAGS ?= -O2

# ./Run and `make install` keep the compiler and flags of the last build.
ifneq ($(AS_BEFORE)$(filter install,$(MAKECMDGOALS)),)
-include $(wildcard $(BUILD)/settings.mk)
endif

VERSION := $(shell sed -n 's/.*define KINDEX_VERSION "\(.*\)"/\1/p' src/base/base.h)
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -sm | tr 'A-Z ' 'a-z-')
PLATFORM = $(if $(findstring linux,$(MACHINE)),linux,$(if $(findstring bsd,$(MACHINE))$(findstring dragonfly,$(MACHINE)),bsd,unix))

FEATURES_linux = -D_GNU_SOURCE
FEATURES_unix = -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -D__EXTENSIONS__
WARNINGS = -Wall -Wextra
OWN_FLAGS = -std=c11 $(FEATURES_$(PLATFORM)) -D_FILE_OFFSET_BITS=64 -DPLATFORM_$(PLATFORM) \
	-Isrc -iquote src/harness -I$(BUILD)

# The classic spawn and execl bind lazily, and that is part of what they time.
LAZY := $(shell $(CC) -Wl,-z,lazy -Wl,--version >/dev/null 2>&1 && echo -Wl,-z,lazy)
# Only a program that uses threads gets their library, where that is not libc.
THREADS := $(shell $(CC) -Wl,--as-needed -Wl,--version >/dev/null 2>&1 && echo -Wl,--as-needed) -pthread
# NaN stands for "not known", so -ffast-math and -Ofast are overruled, whatever else CFLAGS holds.
EXACT_MATH := $(shell $(CC) -fno-fast-math -E - </dev/null >/dev/null 2>&1 && echo -fno-fast-math -fno-finite-math-only)
# A cross compiler has an archiver of its own.
AR := $(shell $(CC) -print-prog-name=ar 2>/dev/null || echo ar)
TIRPC_FLAGS = -isystem /usr/include/tirpc
TIRPC_LIBS = $(if $(filter linux,$(PLATFORM)),-ltirpc)
FREESTANDING_32 = -m32 -O2 -ffreestanding -fno-pic -fno-stack-protector

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
descriptors = $(patsubst %.c,$(BUILD)/%.descriptor,$(1))
under = $(sort $(wildcard $(foreach depth,* */* */*/* */*/*/*,$(1)/$(depth)$(2))))
quoted = '$(subst ','\'',$(1))'

HEADERS := $(call under,src,.h) $(call under,src,.def)
IMAGE_SOURCES := $(wildcard src/loops/*/*.image.c)
OWN_LOOPS := $(filter-out %.image.c %.optional.c,$(sort $(wildcard src/loops/*/*.c)))
LOOP_SOURCES := $(OWN_LOOPS) $(EXTRA_LOOPS)
OPTIONAL_IMAGES := $(addprefix $(PGMS)/,entry-sysenter-image proc-exec-static-image rpc-image)
loop_program = $(PGMS)/$(basename $(notdir $(1)))
image_program = $(PGMS)/$(notdir $(1:.image.c=-image))

# Every program links against one archive, and so takes only the files that it uses. For a loop that
# matters: all of it is in the process that spawn forks.
MAINS = src/agent/main.c src/cli/kindex.c src/cli/kindex_measure.c src/cli/manual.c src/harness/main.c
OTHER_PLATFORMS = $(foreach other,$(filter-out $(PLATFORM),linux bsd unix),src/base/platform/$(other)/%)
LIBRARY_SOURCES := $(filter-out src/loops/% src/plugin/% $(MAINS) $(OTHER_PLATFORMS),$(call under,src,.c))
LIBRARY = $(BUILD)/libkindex.a

MEASURING_PROGRAMS := $(PGMS)/kindex-agent $(PGMS)/kindex-measure \
	$(foreach source,$(LOOP_SOURCES),$(call loop_program,$(source))) \
	$(foreach source,$(IMAGE_SOURCES),$(call image_program,$(source))) $(OPTIONAL_IMAGES)
PROGRAMS := $(MEASURING_PROGRAMS) $(if $(MEASURING_ONLY),,$(PGMS)/kindex $(PGMS)/kindex-plugin.so)
DEVEL := $(addprefix $(PGMS)/devel/,loop.h libloop.a compiler)

.PHONY: all docs has-compiler bundle cross install uninstall dist clean FORCE
all: $(PGMS)/catalog

# Each file is made under another name and then moved, so that two builds at once, or a build
# during a run, never meet half of one.
into_place = $@.$$$$ && mv -f $@.$$$$ $@
if_changed = $@.$$$$ && { cmp -s $@.$$$$ $@ && rm $@.$$$$ || mv -f $@.$$$$ $@; }
link = mkdir -p $(@D) && $(CC) $(CFLAGS) $(EXACT_MATH) $(1) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(2) -o $(into_place)

$(BUILD)/settings.mk: FORCE
	@mkdir -p $(@D) && printf '%s\n' $(foreach name,CC CPPFLAGS CFLAGS LDFLAGS PLATFORM, \
		$(call quoted,$(name) = $(value $(name)))) > $(if_changed)

c_string = "$(subst ",\",$(subst \,\\,$(strip $(1))))"
$(BUILD)/build_settings.h: $(BUILD)/settings.mk Makefile
	@printf '#define %s\n' \
		$(call quoted,BUILD_FLAGS $(call c_string,$(CPPFLAGS) $(CFLAGS) $(LDFLAGS))) \
		'BUILD_LINKAGE "$(if $(filter -static,$(CC) $(CFLAGS) $(LDFLAGS)),static,dynamic)"' \
		'BUILD_PLATFORM "$(PLATFORM)"' > $(into_place)

$(BUILD)/%.o: %.c $(HEADERS) $(BUILD)/build_settings.h
	@mkdir -p $(@D)
	$(CC) $(OWN_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(EXACT_MATH) -c $< -o $(into_place)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	$(AR) qcs $@.$$$$ $^ && mv -f $@.$$$$ $@

$(BUILD)/%.descriptor: %.c $(HEADERS) $(BUILD)/build_settings.h src/loops/descriptor.awk
	@mkdir -p $(@D) && $(CC) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) -E $< | \
		SOURCE=$< LC_ALL=C awk -f src/loops/descriptor.awk > $(into_place)

$(BUILD)/descriptors.inc: $(call descriptors,$(OWN_LOOPS)) FORCE
	@cat $(filter-out FORCE,$^) > $(if_changed)

$(BUILD)/src/model/known_tests.o: $(BUILD)/descriptors.inc

define loop_rule
$(1): $(call objects,$(2))
	$$(call link,$$(LAZY) $$(THREADS))
endef
$(foreach source,$(LOOP_SOURCES), \
	$(eval $(call loop_rule,$(call loop_program,$(source)),$(source) src/harness/main.c $(LIBRARY))))
$(foreach source,$(IMAGE_SOURCES), \
	$(eval $(call loop_rule,$(call image_program,$(source)),$(source))))

# Not every toolchain can make these. Then the file is empty, its tests are skipped, and the
# compiler's words are in $(BUILD)/NAME.log.
if_possible = mkdir -p $(@D) && { $(CC) $(OWN_FLAGS) $(1) -o $@.$$$$ 2>$(BUILD)/$(@F).log || \
	: >$@.$$$$; } && mv -f $@.$$$$ $@

$(OPTIONAL_IMAGES): $(HEADERS) $(BUILD)/build_settings.h

$(PGMS)/entry-sysenter-image: src/loops/calls/entry-sysenter.optional.c
	$(call if_possible,$(FREESTANDING_32) -nostdlib -static $<)

$(PGMS)/proc-exec-static-image: src/loops/lmbench/proc.image.c
	$(call if_possible,$(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -static $<)

$(PGMS)/rpc-image: src/loops/lmbench/rpc.optional.c src/harness/loopback.c src/base/io.c
	$(call if_possible,$(TIRPC_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) $(TIRPC_LIBS))

# QEMU loads this, so it takes none of the flags that are meant for the programs, such as -static.
PLUGIN_SOURCES := $(wildcard src/plugin/*.c) $(addprefix src/model/,metric.c record/frame.c record/writer.c symbol_table.c) \
	$(addprefix src/base/,base.c bytes.c io.c lines.c number.c table.c text.c utf8.c words.c)
PLUGIN_FLAGS = -O2 -shared -fPIC -fvisibility=hidden \
	$(if $(findstring darwin,$(MACHINE)),-undefined dynamic_lookup)

$(PGMS)/kindex-plugin.so: $(PLUGIN_SOURCES) $(HEADERS) $(BUILD)/build_settings.h
	$(call if_possible,$(WARNINGS) $(PLUGIN_FLAGS) $(PLUGIN_SOURCES))

$(PGMS)/kindex-agent: $(BUILD)/src/agent/main.o $(LIBRARY)
	$(call link)

$(PGMS)/kindex-measure: $(BUILD)/src/cli/kindex_measure.o $(LIBRARY)
	$(call link)

$(PGMS)/kindex: $(BUILD)/src/cli/kindex.o $(LIBRARY)
	$(call link,,-lm)

# What ./Run FILE.c builds a test with.
$(PGMS)/devel/loop.h: src/harness/loop.h
	@mkdir -p $(@D) && cat $< > $(into_place)

$(PGMS)/devel/libloop.a: $(call objects,src/harness/main.c $(filter src/harness/% src/base/%,$(LIBRARY_SOURCES)))
	mkdir -p $(@D) && $(AR) qcs $@.$$$$ $^ && mv -f $@.$$$$ $@

$(PGMS)/devel/compiler: $(BUILD)/build_settings.h
	@mkdir -p $(@D) && printf '%s\n' $(call quoted,$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(LAZY) $(THREADS)) > $(into_place)

# Always written, and last: ./Run tells by its age whether to call make.
$(PGMS)/catalog: $(PROGRAMS) $(DEVEL) $(call descriptors,$(LOOP_SOURCES)) FORCE
	@awk -F '"' '{ print "entry test=" $$2 " suite=" $$4 }' $(filter %.descriptor,$^) > $(into_place)

$(BUILD)/manual: $(BUILD)/src/cli/manual.o $(LIBRARY)
	$(call link,,-lm)

GENERATED_DOCS = docs/help.txt docs/test-list.md docs/completions/kindex.bash docs/completions/kindex.zsh
docs: $(GENERATED_DOCS)

$(GENERATED_DOCS): $(BUILD)/manual FORCE
	@mkdir -p $(@D) && $< $(@F) > $(if_changed)

has-compiler:
	@command -v $(firstword $(CC)) >/dev/null

# Built apart, so that a cross build leaves pgms/ as it was.
BUNDLE = kindex-measure-$(VERSION)-$(MACHINE)
bundle:
	rm -rf $(BUILD)/bundle/$(BUNDLE)
	$(MAKE) BUILD=$(BUILD)/bundle/objects PGMS=$(BUILD)/bundle/$(BUNDLE) MEASURING_ONLY=1 all
	tar -czf $(BUNDLE).tar.gz -C $(BUILD)/bundle $(BUNDLE)
	@echo "Unpack $(BUNDLE).tar.gz on the board and run kindex-measure."

# Only to see that they build: nothing here can run them.
CROSS_TARGETS = x86_64-freebsd x86_64-netbsd aarch64-macos x86-linux-gnu s390x-linux-gnu
cross: $(addprefix cross-,$(CROSS_TARGETS))

cross-%: FORCE
	$(MAKE) BUILD=$(BUILD)/cross/$* PGMS=$(BUILD)/cross/$*/pgms MACHINE=$(subst macos,darwin,$*) \
		CC='zig cc -target $*' AR='zig ar' WARNINGS='$(WARNINGS) -Werror' all
	test -s $(BUILD)/cross/$*/pgms/kindex-plugin.so || ! cat $(BUILD)/cross/$*/kindex-plugin.so.log

HOME_FOLDER = $(call quoted,$(DESTDIR)$(PREFIX)/lib/kindex)
BIN_FOLDER = $(call quoted,$(DESTDIR)$(PREFIX)/bin)
MAN_FOLDER = $(call quoted,$(DESTDIR)$(MANDIR)/man1)
BASH_COMPLETION = $(call quoted,$(DESTDIR)$(PREFIX)/share/bash-completion/completions)
ZSH_COMPLETION = $(call quoted,$(DESTDIR)$(PREFIX)/share/zsh/site-functions)
DATA := $(wildcard baselines/*.baseline share/*) $(filter-out src/loops/%,$(call under,src,.awk))

install: all
	umask 022 && mkdir -p $(BIN_FOLDER) $(MAN_FOLDER) $(BASH_COMPLETION) $(ZSH_COMPLETION) \
		$(addprefix $(HOME_FOLDER)/,pgms/devel $(sort $(dir $(DATA))))
	install -m 755 Run $(HOME_FOLDER)/Run
	install -m 755 $(PROGRAMS) $(HOME_FOLDER)/pgms
	install -m 644 $(PGMS)/catalog $(HOME_FOLDER)/pgms
	install -m 644 $(DEVEL) $(HOME_FOLDER)/pgms/devel
	for file in $(DATA); do install -m 644 $$file $(HOME_FOLDER)/$$file || exit; done
	install -m 644 docs/kindex.1 $(MAN_FOLDER)
	install -m 644 docs/completions/kindex.bash $(BASH_COMPLETION)/kindex
	install -m 644 docs/completions/kindex.zsh $(ZSH_COMPLETION)/_kindex
	ln -sf ../lib/kindex/Run $(BIN_FOLDER)/kindex

# Only what install made: results that someone saved there stay.
uninstall:
	rm -f $(BIN_FOLDER)/kindex $(MAN_FOLDER)/kindex.1 $(HOME_FOLDER)/Run $(BASH_COMPLETION)/kindex $(ZSH_COMPLETION)/_kindex
	rm -rf $(HOME_FOLDER)/pgms $(HOME_FOLDER)/src $(HOME_FOLDER)/baselines $(HOME_FOLDER)/share
	-rmdir $(HOME_FOLDER)

DIST = kindex-$(VERSION)
dist:
	rm -rf $(BUILD)/$(DIST) && mkdir -p $(BUILD)/$(DIST)/pgms $(BUILD)/$(DIST)/results
	cp -R Run Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy baselines bench docs share src tests \
		$(BUILD)/$(DIST)
	tar -czf $(DIST).tar.gz -C $(BUILD) $(DIST)
	rm -rf $(BUILD)/$(DIST)

clean:
	rm -rf $(BUILD) $(PGMS)/* kindex-*.tar.gz

-include tests/tests.mk tests/lint.mk bench/bench.mk
