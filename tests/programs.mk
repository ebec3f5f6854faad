# What the unit tests and the tests' own tools link.

UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
UNIT_LIBRARY := $(filter-out src/cli/%,$(KINDEX)) src/platform/linux/cgroup.c \
	src/platform/linux/procfs.c

$(FAKE_PGMS)/kindex-agent: $(call objects,tests/tools/fake_agent.c $(COMMON))
	$(call link)

$(BUILD)/mutate: $(call objects,tests/tools/mutate.c src/stats/random.c $(COMMON))
	$(call link)

# This one brings its own clock.
$(BUILD)/tests/unit/pacer: $(call objects,tests/unit/pacer.c src/harness/pacer.c src/harness/probe.c)
	$(call link,,-lcmocka -lm)

$(filter-out %/pacer,$(UNIT_PROGRAMS)): %: %.o $(call objects,$(sort $(UNIT_LIBRARY)))
	$(call link,,-lcmocka -lm)
