/* The leave-one-out check of the model. */
#include "report/report.h"

#include "present/lots.h"

enum { MOST_SUSPECTS = 50, HEIGHT = 170 };

static bool has_check(const present_subject *of) {
    return of->check && present_doubts_of(of).readings;
}

static void plot_misses(html *page, const present_subject *of) {
    present_chart chart = present_misses_chart(of, LSE_NONE, NULL);
    plot_chart(page, "Misses in run order", PLOT_HALF, HEIGHT, &chart);
    char text[PRESENT_LOTS_SIZE];
    for (size_t b = 0; b < of->study->blocks; b++) {
        chart = present_misses_chart(of, b, NULL);
        snprintf(text, sizeof text, "Misses by %s", of->study->block[b]);
        plot_chart(page, text, PLOT_HALF, HEIGHT, &chart);
    }
    if (of->check->shift)
        html_put(page, "<p>The misses in run order count from midway across the shift: %s.</p>",
                 present_shift_name(of, text));
    if (of->study->blocks)
        html_put(page, "<p>These misses count from the average of the labels, so they show how "
                       "those differ.</p>");
}

void report_lots(html *page, const present_subject *of) {
    char text[PRESENT_LOTS_SIZE];
    for (size_t r = 0; of->check && r < of->study->responses; r++) {
        present_subject its = present_focus(of, r);
        if (its.check->shift)
            html_put(page, "<p class='warning'>%s</p>", present_shift_text(&its, text));
        for (size_t b = 0; its.check->count && b < of->study->blocks; b++)
            html_put(page, "<p>%s</p>", present_block_text(&its, b, text));
    }
}

static void list_residual(present_table *table, size_t item) {
    const present_subject *of = table->of;
    const present_suspect *suspect = (const present_suspect *)table->context + item;
    const lse_residual *residual = suspect->residual;
    const lse_row *row = suspect->row;
    const char *unit = present_response_of(of)->unit;
    char text[LSE_NUMBER_SIZE];
    present_add(table, PRESENT_FIGURE, "line", "", "%zu", row->line);
    if (present_last_run(of->rows))
        present_add_run(table, row);
    present_add_setting(table, row->setting, of->study->factors);
    present_add(table, PRESENT_FIGURE, "measured", unit, "%s",
                present_reading(of->study, row, of->response, text));
    present_add(table, PRESENT_FIGURE, "expected", unit, "%s",
                present_response(of, residual->expected, 0, text));
    present_add(table, PRESENT_FIGURE, "miss", "deviations", "%.1f", residual->deviations);
}

static void write_suspects(html *page, const present_subject *of) {
    const present_suspect *suspects = present_suspects(of);
    present_table table =
        present_table_of(of, list_residual, NULL, of->check->suspects, MOST_SUSPECTS);
    table.context = suspects;
    html_put(page, "<h4>Suspect readings</h4><p>The other readings make these unlikely. Look for a "
                   "slip in the record, or measure them again.</p>");
    report_table(page, table);
    if (of->check->suspects > table.rows)
        html_put(page,
                 "<p class='muted'>These are the worst %zu. All %zu are marked under Readings.",
                 table.rows, of->check->suspects);
}

static void write_response(html *page, const present_subject *of) {
    const lse_check *check = of->check;
    char text[LSE_MESSAGE_SIZE];
    html_put(page, "<h3>%s%s</h3>", of->study->responses > 1 ? "" : "The model ",
             present_about(of->study, of->response, check->summary, text));
    if (*check->advice)
        html_put(page, "<p class='warning'>%s</p>", check->advice);
    present_chart chart = present_check_chart(of);
    plot_chart(page, "Each reading against its prediction", PLOT_HALF, HEIGHT, &chart);
    plot_misses(page, of);
    if (check->suspects)
        write_suspects(page, of);
}

static void write_check(html *page, const present_subject *of) {
    html_put(page,
             "<p>Each reading is left out in turn and predicted from the rest. About 19 in 20 "
             "should fall within the 95%% band of their prediction.</p>");
    for (size_t r = 0; r < of->study->responses; r++) {
        present_subject its = present_focus(of, r);
        if (its.check->count)
            write_response(page, &its);
    }
}

const report_section report_check = {"check", "Model check", has_check, .write = write_check};
