# make test. Tests run a build of their own under $(BUILD), with faulty loops added.

TEST_PGMS = $(BUILD)/test-pgms
FAKE_PGMS = $(BUILD)/fake-pgms
BATS_FILES = tests/cli

include tests/programs.mk

.PHONY: test test-programs
test: test-programs
	for program in $(UNIT_PROGRAMS); do $$program || exit; done
	MAKEFLAGS= TEST_BUILD=$(call quoted,$(abspath $(BUILD))) TEST_PLATFORM=$(PLATFORM) bats $(BATS_FILES)

test-programs: $(BUILD)/mutate $(UNIT_PROGRAMS) $(FAKE_PGMS)/kindex-agent
	$(MAKE) PGMS=$(TEST_PGMS) EXTRA_LOOPS='$(wildcard tests/loops/*/*.c)' all
	cp $(TEST_PGMS)/kindex $(TEST_PGMS)/kindex-measure $(TEST_PGMS)/catalog $(FAKE_PGMS)
