# An example is a folder with study.yaml and simulate.c. A comment in the study shows how to run it,
# and `make run EXAMPLE=folder` follows that line.
SIMULATORS := $(patsubst %.c,$(BUILD)/%,$(wildcard studies/*/*.c))
EXAMPLE ?= moulding

.PHONY: run examples

run:
	@$(PACKAGES) install build
	@$(REMAKE) examples
	@sh studies/try.sh '$(BUILD)' '$(EXAMPLE)'

examples: $(PROGRAM) $(SIMULATORS)
	@:

$(BUILD)/studies/%: $(BUILD)/obj/studies/%.o
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lm
