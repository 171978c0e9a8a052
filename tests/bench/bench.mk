# Each tests/bench/bench_*.py or bench_*.c prints one table of figures beside their targets.
# Only those on other people's data need DATA; without it they say "skipped".
PYTHON ?= /usr/bin/python3
BENCHES := $(foreach b,$(sort $(wildcard tests/bench/bench_*.c tests/bench/bench_*.py)),\
	$(if $(findstring $(or $(ONLY),bench_),$b),$b))
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter %.c,$(BENCHES)))

.PHONY: bench bench-run

bench:
	@$(PACKAGES) install build test bench
	@$(REMAKE) bench-run

bench-run: $(PROGRAM) $(SIMULATORS) $(BENCH_PROGRAMS) $(BUILD)/tests/bench/time_library
	@export LEVELSET='$(abspath $(PROGRAM))' BUILD_DIR='$(abspath $(BUILD))' \
		DATA='$(abspath $(DATA))'; status=0; \
	for program in $(BENCH_PROGRAMS); do $$program || status=1; done; \
	for script in $(filter %.py,$(BENCHES)); do $(PYTHON) -B $$script || status=1; done; \
	exit $$status
