# make bench runs them all. docs/performance.md has the figures and the method.
#   UNIXBENCH=DIR   a built UnixBench folder, to measure against
#   ROUNDS=N        alternations in bench-fidelity

BENCH_TOOLS := $(BUILD)/bench/stopwatch $(BUILD)/bench/overhead
ROUNDS = 30

.PHONY: bench bench-cost bench-fidelity
bench:
	$(MAKE) bench-cost
	$(MAKE) bench-fidelity

bench-cost: all $(BENCH_TOOLS)
	bench/cost.sh $(BUILD)/bench

bench-fidelity: all $(BENCH_TOOLS)
	bench/fidelity.sh $(BUILD)/bench $(ROUNDS) $(call quoted,$(UNIXBENCH))

$(BUILD)/bench/stopwatch: $(call objects,bench/stopwatch.c $(COMMON))
	$(call link)

$(BUILD)/bench/overhead: $(call objects,bench/overhead.c src/loops/index/syscall.c \
		src/stats/moments.c $(filter-out src/harness/main.c,$(HARNESS)))
	$(call link,,-lm)
