# This one test reads the screen's own tables, so it links the screen.
SCREEN_OBJECTS := $(call objects,$(filter src/tui/% src/present/%,$(SOURCES)))

$(BUILD)/tests/screens/test_manual: $(BUILD)/obj/tests/screens/test_manual.o $(SCREEN_OBJECTS) \
		$(BUILD)/libsupport.a $(LIBRARY) | $(STAGE)/levelset.man
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lcmocka $(PROGRAM_LIBS)
