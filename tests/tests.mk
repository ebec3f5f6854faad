# make test. Tests run a build of their own under $(BUILD), with faulty loops added.
# docs/development.md explains BATS_FILES, WITHOUT, THOROUGH and JOBS.

TEST_PGMS = $(BUILD)/test-pgms
FAKE_PGMS = $(BUILD)/fake-pgms
TEST_LOGS = $(BUILD)/test-logs
EXAMPLES = $(BUILD)/examples.bats
BATS_FILES = $(EXAMPLES) $(sort $(wildcard tests/cli/*.bats))
JOBS = $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

include tests/programs.mk

.PHONY: test test-programs
test:
	$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) test-programs
	MAKEFLAGS= TEST_BUILD=$(call quoted,$(abspath $(BUILD))) TEST_PLATFORM=$(PLATFORM) \
		TEST_SOURCES=$(call quoted,$(CURDIR)/tests) JOBS=$(JOBS) WITHOUT='$(WITHOUT)' THOROUGH=$(THOROUGH) \
		tests/run.sh $(TEST_LOGS) $(BATS_FILES) $(UNIT_PROGRAMS)

test-programs: docs $(EXAMPLES) $(BUILD)/mutate $(BUILD)/fake-emulator $(UNIT_PROGRAMS) $(FAKE_PGMS)/kindex-agent
	$(MAKE) PGMS=$(TEST_PGMS) EXTRA_LOOPS='$(wildcard tests/loops/*/*.c)' all
	cp -R $(addprefix $(TEST_PGMS)/,kindex kindex-plugin.so kindex-measure catalog janitor-image devel) $(FAKE_PGMS)

$(EXAMPLES): docs
	mkdir -p $(@D)
	awk -f tests/examples/extract.awk README.md $(sort $(shell find docs -name '*.md' -o -name '*.1')) >$@
