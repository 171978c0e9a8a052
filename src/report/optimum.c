/* A study with a goal: the best reading, the setting believed best, and how they were reached. */
#include "report/report.h"

enum { MOST_NAMED = 8 };

static bool has_goal(const present_subject *of) {
    return lse_study_has_goal(of->study);
}

static void write_answer(html *page, const present_subject *of) {
    const lse_study *study = of->study;
    char text[LSE_MESSAGE_SIZE];
    if (!of->best) {
        html_put(page, "<p class='lead'>%s</p>",
                 !of->rows->measurements   ? "Nothing has been measured yet."
                 : present_deciders(study) ? "No reading meets the limits yet."
                                           : "No reading so far is a candidate for the best.");
        return;
    }
    size_t factor = study->goal.factor;
    html_put(page, "<p class='lead'>The best of %zu reading%s%s is %s <b>%s</b>",
             of->rows->measurements, lse_plural(of->rows->measurements),
             present_deciders(study) ? ", within the limits," : "", lse_goal_name(study),
             factor == LSE_NONE ? present_reading(study, of->best, study->goal.response, text)
                                : lse_value_format(study, factor, of->best->setting[factor], text));
    if (*present_goal_unit(study))
        html_put(page, "&nbsp;%s", present_goal_unit(study));
    if (study->factors <= MOST_NAMED) {
        html_put(page, ", at ");
        report_put_setting(page, study, of->best->setting, study->factors);
    }
    html_put(page, ".</p>");
    if (of->optimum)
        html_put(
            page,
            "<p>A single reading can be lucky. At the setting that the model believes best: %s. "
            "Confirm that setting by measurement before you rely on it.</p>",
            present_belief(of, text));
    else if (of->model)
        html_put(page, "<p>The readings are too few or too alike for the model to say more.</p>");
    report_lots(page, of);
    if (*present_prospect(of, text))
        html_put(page, "<p>%s</p>", text);
    report_table(
        page, present_table_of(of, present_list_best, NULL, present_best_items(study), SIZE_MAX));
}

const report_section report_best = {"answer", "Best setting", has_goal, .write = write_answer};

static bool has_history(const present_subject *of) {
    return has_goal(of) && of->rows->measurements > 1;
}

static void write_history(html *page, const present_subject *of) {
    present_chart chart = present_history_chart(of, of->study->costs.stated);
    if (chart.series[PRESENT_CHOSEN].count)
        html_put(page,
                 "<p>The best reading came with measurement %.0f of %zu. Poor readings late in the "
                 "log are usual: they are the search trying places that it knows little about.</p>",
                 *chart.series[PRESENT_CHOSEN].x, of->rows->measurements);
    plot_chart(page, "", PLOT_FULL, 200, &chart);
}

const report_section report_history = {"history", "Best so far", has_history,
                                       .write = write_history};
