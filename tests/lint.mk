# make lint.

C_FILES = $(sort $(shell find src tests bench -name '*.[ch]'))
SHELL_FILES = Run .ci/run $(wildcard tests/examples/bin/*) \
	$(sort $(shell find .ci bench tests -name '*.sh' -o -name '*.bash' -o -name '*.bats'))
# The BSD code needs that system's headers.
CHECKED_C = $(foreach file,$(filter %.c,$(C_FILES)),$(if $(findstring /bsd/,$(file)),,$(file)))
CHECKED_32 = $(filter %/entry-sysenter.optional.c,$(CHECKED_C))
CHECKED_NATIVE = $(filter-out $(CHECKED_32),$(CHECKED_C))
STRICT = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wformat=2 -Wundef -Werror

# The analyzer spends nearly all of its time unrolling the few functions whose paths never end.
ANALYZER = -Xclang -analyzer-config -Xclang max-nodes=40000

check_c = $(CC) $(OWN_FLAGS) $(2) $(STRICT) -fsyntax-only $(1) && \
	printf '%s\n' $(1) | xargs -P $(JOBS) -I {} clang-tidy --quiet {} -- $(ANALYZER) $(OWN_FLAGS) $(2)

.PHONY: lint lint-layers lint-cycles lint-format lint-shell lint-c
lint: lint-layers lint-cycles lint-format lint-shell lint-c

lint-layers:
	awk -f tests/layers.awk $(call under,src,.c) $(HEADERS)

# tsort fails on a circle, and names its files.
lint-cycles: $(call objects,$(LIBRARY_SOURCES) $(wildcard src/plugin/*.c))
	nm -A -g -P $^ >$(BUILD)/symbols
	awk -f tests/cycles.awk $(BUILD)/symbols >$(BUILD)/needs
	tsort $(BUILD)/needs >/dev/null

lint-format:
	clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	shellcheck -x $(SHELL_FILES)

lint-c: $(BUILD)/build_settings.h $(BUILD)/descriptors.inc
	$(call check_c,$(CHECKED_NATIVE),$(TIRPC_FLAGS))
	$(if $(CHECKED_32),$(call check_c,$(CHECKED_32),$(FREESTANDING_32)))
