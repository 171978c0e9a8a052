# make            build build/levelset, or name the missing packages
# make run        install what is missing, build, and open an example
# make test       the same set-up, then the tests (DATA=folder adds those on real data)
# make sanitize   the tests under AddressSanitizer and UBSan
# make lint       clang-format, clang-tidy and warnings as errors
# make bench      speed, memory and the quality of verdicts (DATA=folder; ONLY=name)
# make fuzz       libFuzzer on the parsers
# make install    into PREFIX, under DESTDIR; also uninstall and deb

BUILD ?= build
CFLAGS ?= -O2 -g
LIBRARY_MODULES := lapacke yaml-0.1 nlopt libutf8proc libzip zlib expat xlsxwriter jansson
PROGRAM_MODULES := ncursesw

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wno-format-truncation \
	-Wvla -Wundef -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
# These let loops vectorise while NaN and infinity keep their meaning, which -ffast-math would not.
MATH := -fno-math-errno -fno-trapping-math -fopenmp-simd -ffp-contract=fast
# Deferred, so that they see packages that this same run installed. Fedora has no openblas.pc.
BLAS_CFLAGS ?= $(shell pkg-config --silence-errors --cflags openblas || echo -I/usr/include/openblas)
BLAS_LIBS ?= $(shell pkg-config --silence-errors --libs openblas || echo -lopenblas)
MODULE_CFLAGS = $(patsubst -I%,-isystem %,\
	$(BLAS_CFLAGS) $(shell pkg-config --cflags $(LIBRARY_MODULES) $(PROGRAM_MODULES)))
LIBRARY_LIBS = $(shell pkg-config --libs $(LIBRARY_MODULES)) $(BLAS_LIBS) -lcsv -lm -pthread
PROGRAM_LIBS = $(shell pkg-config --libs $(PROGRAM_MODULES)) $(LIBRARY_LIBS)
LANGUAGE = -std=c11 -D_GNU_SOURCE -Iinclude -Isrc -I$(BUILD)/generated $(MODULE_CFLAGS)
COMPILE = $(CC) $(LANGUAGE) $(MATH) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed

SOURCES := $(sort $(shell find src -name '*.c'))
PROGRAM_SOURCES := $(filter src/cli/% src/tui/% src/report/% src/present/%,$(SOURCES))
LIBRARY_SOURCES := $(filter-out $(PROGRAM_SOURCES),$(SOURCES))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
LIBRARY := $(BUILD)/liblevelset.a
PROGRAM := $(BUILD)/levelset
PACKAGES := sh .ci/packages
# Targets that install first build in a second make, which then finds the packages.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
REMAKE = $(MAKE) --no-print-directory $(JOBS)

.PHONY: all packages-present clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM)

packages-present:
	@$(PACKAGES) check build

$(PROGRAM): $(call objects,$(PROGRAM_SOURCES)) $(LIBRARY)
	@echo "  link $@"
	@$(LINK) -o $@ $^ $(PROGRAM_LIBS)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(call objects,$(LIBRARY_SOURCES)): COMPILE += -fPIC -fno-semantic-interposition

$(BUILD)/obj/%.o: %.c | packages-present
	@echo "  cc $<"
	@mkdir -p $(@D)
	@$(COMPILE) -c -o $@ $<

SOBOL_TABLE := $(BUILD)/generated/sobol_table.inc
$(BUILD)/obj/src/numeric/qmc.o: $(SOBOL_TABLE)
$(SOBOL_TABLE): src/numeric/sobol-joe-kuo.txt
	@mkdir -p $(@D)
	@awk 'NR > 1 { printf "{%s, %s, {", $$2, $$3; \
		for (i = 4; i <= NF; i++) printf "%s,", $$i; print "}}," }' $< >$@

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard studies/*.mk src/*/*.mk docs/*.mk tests/*.mk tests/*/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
