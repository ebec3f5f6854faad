# What the unit tests and the tests' own tools link.

UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))

$(FAKE_PGMS)/kindex-agent: $(BUILD)/tests/tools/fake_agent.o $(LIBRARY)
	$(call link)

$(BUILD)/mutate: $(BUILD)/tests/tools/mutate.o $(LIBRARY)
	$(call link)

$(BUILD)/fake-emulator: $(call objects,tests/tools/fake_emulator.c $(wildcard src/plugin/*.c)) $(LIBRARY)
	$(call link)

# The readers of cgroups and of cpuinfo are tested on any platform.
$(BUILD)/tests/unit/cpuinfo: $(call objects,$(addprefix src/base/platform/linux/,cpuinfo.c procfs.c))
$(BUILD)/tests/unit/cgroup: $(call objects,$(addprefix src/base/platform/linux/,cgroup.c procfs.c))

$(UNIT_PROGRAMS): %: %.o $(LIBRARY)
	$(call link,,-lcmocka -lm)
