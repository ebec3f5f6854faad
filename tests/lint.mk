# make lint.

.PHONY: lint
C_FILES := $(sort $(shell find src tests bench -name '*.[ch]'))
# The BSD file needs that system's headers.
CHECKED_C := $(filter-out src/base/platform/bsd/%,$(filter %.c,$(C_FILES)))
CHECKED_32 = $(filter %/entry-sysenter.optional.c,$(CHECKED_C))
CHECKED_NATIVE = $(filter-out $(CHECKED_32),$(CHECKED_C))
STRICT = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wformat=2 -Wundef -Werror

check_c = $(CC) $(OWN_FLAGS) $(2) $(STRICT) -fsyntax-only $(1) && \
	printf '%s\n' $(1) | xargs -P 2 -I {} clang-tidy --quiet {} -- $(OWN_FLAGS) $(2)

lint: $(BUILD)/build_settings.h $(BUILD)/descriptors.inc
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x Run .ci/run bench/*.sh tests/tools/*.sh tests/cli/*.bash tests/cli/*.bats
	$(call check_c,$(CHECKED_NATIVE),$(TIRPC_FLAGS))
	$(if $(CHECKED_32),$(call check_c,$(CHECKED_32),$(FREESTANDING_32)))
