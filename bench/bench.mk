# make bench runs them all. docs/methods.md has the figures and the method.
#   UNIXBENCH=DIR   a built UnixBench folder, to measure against
#   LMBENCH=DIR     the folder of lmbench 3's built programs, likewise
#   WILL_IT_SCALE=DIR   a built will-it-scale folder, likewise
#   ROUNDS=N        alternations in bench-fidelity, bench-waking and bench-peers
#   STEPS=N         runs that bench-verdicts adds to its recordings, alone and with a neighbour
#   REPEATS=N       of each case in bench-live
#   OLD=IMAGE NEW=IMAGE   two kernels for bench-counts, -prices, -reach and -sharing, which are otherwise left out
#   PEERS='TEST...' tests such as stress-ng:splice, for bench-stressors on NEW, likewise
#   QEMUS=DIR:DIR   folders with a qemu-system-x86_64 each, for bench-emulators on NEW, likewise
#   CASES=DIR       kernels with real regressions, and their base, for bench-regressions, likewise
#   LINUX=DIR       a git tree of Linux 6.12 for bench-check, likewise; PATCHES=DIR adds its *.patch files
#   PACKAGE=DIR     an unpacked Debian kernel for bench-reboot, which also needs kexec-tools

BENCH_TOOLS := $(BUILD)/bench/stopwatch $(BUILD)/bench/overhead
ROUNDS = 40
STEPS = 18
REPEATS = 10

.PHONY: bench bench-cost bench-fidelity bench-verdicts bench-live bench-counts \
	bench-suites bench-peers bench-reading bench-regressions bench-prices bench-identical bench-sharing bench-reboot \
	bench-waking bench-emulators bench-check bench-latency bench-reach bench-stressors
bench:
	$(MAKE) bench-cost
	$(MAKE) bench-fidelity
	$(MAKE) bench-waking
	$(MAKE) bench-suites
	$(MAKE) bench-peers
	$(MAKE) bench-reading
	$(MAKE) bench-verdicts
	$(MAKE) bench-live
	$(MAKE) bench-identical
	$(MAKE) bench-latency
	$(if $(NEW),$(MAKE) bench-reach)
	$(if $(PEERS),$(MAKE) bench-stressors)
	$(if $(CASES),$(MAKE) bench-regressions)
	$(if $(LINUX),$(MAKE) bench-check)
	$(if $(OLD),$(MAKE) bench-counts)
	$(if $(NEW),$(MAKE) bench-sharing)
	$(if $(NEW),$(MAKE) bench-prices)
	$(if $(QEMUS),$(MAKE) bench-emulators)
	$(if $(PACKAGE),$(MAKE) bench-reboot)

bench-cost: all $(BENCH_TOOLS)
	bench/cost.sh $(BUILD)/bench

bench-fidelity: all $(BENCH_TOOLS)
	bench/fidelity.sh $(BUILD)/bench $(ROUNDS) $(call quoted,$(UNIXBENCH))

bench-waking: all
	mkdir -p $(BUILD)/bench
	bench/waking.sh $(BUILD)/bench $(ROUNDS) $(call quoted,$(UNIXBENCH))

bench-emulators: all
	bench/emulators.sh $(BUILD)/bench $(call quoted,$(NEW)) $(call quoted,$(QEMUS)) kernel

bench-suites: all $(BENCH_TOOLS)
	bench/suites.sh $(BUILD)/bench

bench-peers: all $(BENCH_TOOLS)
	bench/peers.sh $(BUILD)/bench $(ROUNDS) $(call quoted,$(LMBENCH)) $(call quoted,$(UNIXBENCH)) \
		$(call quoted,$(WILL_IT_SCALE))

bench-reading: all $(BENCH_TOOLS)
	bench/reading.sh $(BUILD)/bench

bench-verdicts: all $(BENCH_TOOLS) $(BUILD)/bench/multiply
	$(BUILD)/bench/multiply
	bench/record.sh $(BUILD)/bench/recordings $(STEPS) $(call quoted,$(UNIXBENCH))
	bench/spread.sh $(BUILD)/bench/recordings
	bench/score.sh $(BUILD)/bench/recordings
	bench/verdicts.sh $(BUILD)/bench/recordings

bench-live: all $(BUILD)/bench/filtered
	for case in extra slight stall batch small-batch; do $(MAKE) PGMS=$(BUILD)/bench/$$case MEASURING_ONLY=1 \
		LOOP_SOURCES=bench/loops/$$case/index/syscall.c all || exit; done
	bench/live.sh $(BUILD)/bench $(REPEATS)

bench-latency: all
	$(MAKE) PGMS=$(BUILD)/bench/late MEASURING_ONLY=1 LOOP_SOURCES=bench/loops/late/latency/wake-latency.c all
	bench/latency.sh $(BUILD)/bench $(ROUNDS) $(REPEATS)

bench-reach: all
	mkdir -p $(BUILD)/bench
	bench/reach.sh $(BUILD)/bench $(call quoted,$(NEW))

bench-stressors: all
	mkdir -p $(BUILD)/bench
	bench/stressors.sh $(BUILD)/bench $(call quoted,$(NEW)) $(PEERS)

bench-regressions: all
	bench/regressions.sh $(BUILD)/bench/regressions $(call quoted,$(CASES))

bench-check: all
	bench/check.sh $(BUILD)/bench/check $(call quoted,$(LINUX))
	$(if $(PATCHES),bench/check.sh $(BUILD)/bench/check $(call quoted,$(LINUX)) $(call quoted,$(PATCHES)))

bench-prices: all $(BUILD)/bench/filtered
	bench/prices.sh $(BUILD)/bench $(call quoted,$(NEW))

bench-identical: all
	bench/identical.sh $(BUILD)/bench/identical $(REPEATS)

bench-sharing: all
	bench/sharing.sh $(BUILD)/bench $(ROUNDS) $(call quoted,$(NEW))

bench-reboot: all
	bench/reboot.sh $(BUILD)/bench $(call quoted,$(PACKAGE)) syscall pipe -i 4

bench-counts: all $(BENCH_TOOLS)
	bench/counts.sh $(BUILD)/bench $(call quoted,$(OLD)) $(call quoted,$(NEW))

$(BUILD)/bench/filtered: $(BUILD)/bench/filtered.o $(LIBRARY)
	$(call link)

$(BUILD)/bench/multiply: $(BUILD)/bench/multiply.o $(LIBRARY)
	$(call link)

$(BUILD)/bench/stopwatch: $(BUILD)/bench/stopwatch.o $(LIBRARY)
	$(call link)

$(BUILD)/bench/overhead: $(call objects,bench/overhead.c src/loops/index/syscall.c) $(LIBRARY)
	$(call link,,-lm)
