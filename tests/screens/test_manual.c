/* The tables of views and actions against the manual, and against each other. */
#include "support/run.h"
#include "tui/actions.h"
#include "tui/entry.h"
#include "tui/knobs.h"

/* Without roff's escapes. */
static const char *man_page(void) {
    const char *line = "sed 's/\\\\-/-/g; s/\\\\(aq/'\\''/g; s/\\\\fB//' \"$1\"";
    return expect_status(SHELL(line, built_path("package/levelset.man")), 0).out;
}

static void expect_text(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("the manual lacks: %s", part);
}

static void expect_actions(const char *text, const tui_action *action) {
    for (char keys[128]; action && action->run; action++)
        expect_text(text, text_format("\n%s\n%s", tui_action_keys(action, keys, sizeof keys),
                                      action->help));
}

TEST(the_screens_page_names_every_view_and_command) {
    const char *text = read_file("docs/screen.md");
    for (const tui_view *const *view = tui_views; *view; view++)
        expect_text(text, text_format("| `%c` | %s |", (*view)->key, (*view)->name));
    for (const tui_action *action = tui_actions; action->run; action++)
        if (action->command)
            expect_text(text,
                        text_format("`:%.*s", (int)strcspn(action->command, " "), action->command));
}

TEST(the_man_page_has_every_action_view_and_knob) {
    const char *text = man_page();
    expect_actions(text, tui_field_actions);
    expect_actions(text, tui_actions);
    for (const tui_action *action = tui_actions; action->run; action++)
        if (action->command)
            expect_text(text, text_format(":%s\n", action->command));
    for (const tui_view *const *view = tui_views; *view; view++) {
        expect_text(text, (*view)->help);
        expect_actions(text, (*view)->actions);
    }
    for (const tui_view *const *panel = tui_panels; *panel; panel++)
        expect_actions(text, (*panel)->actions);
    for (size_t i = 0; i < LSE_KNOB_KINDS; i++)
        expect_text(text, lse_knob_kinds[i].meaning);
}

static void take_keys(const tui_action *action, bool *taken) {
    for (; action && action->run; action++) {
        for (size_t i = 0; i < TUI_ACTION_KEYS && action->keys[i]; i++) {
            int key = action->keys[i];
            if ((taken[key] && action->run != tui_arrow) || tui_starts_value(key))
                fail_msg("the key of \"%s\" is taken", action->help);
            taken[key] = true;
        }
    }
}

TEST(no_view_hides_a_general_key) {
    for (const tui_view *const *view = tui_views; *view; view++) {
        bool taken[TUI_KEY_CLICK] = {false};
        take_keys(tui_actions, taken);
        for (const tui_action *field = tui_field_actions; field->run; field++)
            taken[field->keys[0]] = true;
        take_keys((*view)->actions, taken);
        assert_false(taken[(*view)->key]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_screens_page_names_every_view_and_command),
        cmocka_unit_test(the_man_page_has_every_action_view_and_knob),
        cmocka_unit_test(no_view_hides_a_general_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
