/* Lab time: what runs cost, and where the time went. */
#include "report/report.h"

#include "present/costs.h"

enum { MOST_STAYS = 40 };

static bool has_costs(const present_subject *of) {
    return of->study->costs.stated;
}

static void write_terms(html *page, const lse_study *study) {
    const lse_costs *costs = &study->costs;
    char cost[PRESENT_LABEL_SIZE];
    html_put(page, "<p>A run costs %s%s.", present_cost(study, costs->run, cost),
             costs->by_level ? ", and more at some levels" : "");
    for (const lse_slow *slow = costs->slow; slow < costs->slow + costs->slow_count; slow++) {
        html_put(page, " Changing ");
        for (size_t i = 0; i < slow->factors; i++)
            html_put(page, "%s%s", i ? " or " : "", study->factor[slow->first_factor + i].name);
        html_put(page, " adds %s.", present_cost(study, slow->cost, cost));
    }
    html_put(page, "</p>");
}

static void write_stay(html *page, const lse_study *study, const double *setting, size_t runs,
                       double cost) {
    const lse_costs *costs = &study->costs;
    char text[LSE_MESSAGE_SIZE];
    html_put(page, "<tr><td class='text'>");
    for (const lse_slow *slow = costs->slow; slow < costs->slow + costs->slow_count; slow++)
        html_put(page, "%s%s", slow > costs->slow ? ", " : "",
                 lse_setting_describe(study, setting, slow->first_factor, slow->factors, text,
                                      sizeof text));
    html_put(page, "<td class='n'>%zu<td class='n'>%s\n", runs, present_cost(study, cost, text));
}

/* The runs that were made, in stays between changes. */
static void write_stays(html *page, const present_subject *of, const lse_spending *spending) {
    const double *setting = NULL;
    size_t runs = 0;
    double cost = 0;
    html_put(page, "<table class='facts'><thead><tr><th>in the order run<th class='n'>runs"
                   "<th class='n'>cost, with the change</thead>\n");
    for (const size_t *i = spending->order; i < spending->order + spending->runs; i++) {
        const lse_row *row = &of->rows->row[*i];
        if (row->status == LSE_ROW_PENDING)
            continue;
        if (lse_change_cost(of->study, setting, row->setting) > 0) {
            write_stay(page, of->study, setting, runs, cost);
            runs = 0;
            cost = 0;
        }
        setting = row->setting;
        runs++;
        cost += spending->of_row[*i];
    }
    if (setting)
        write_stay(page, of->study, setting, runs, cost);
    html_put(page, "</table>");
}

static void write_costs(html *page, const present_subject *of) {
    lse_spending spending = present_spending(of);
    html_put(page, "<p><b>%s</b></p>",
             present_spent(of->study, &spending, (char[LSE_MESSAGE_SIZE]){0}));
    write_terms(page, of->study);
    char risk[LSE_MESSAGE_SIZE];
    if (*present_drift_risk(of, risk))
        html_put(page, "<p class='warning'>%s</p>", risk);
    if (spending.changes && spending.changes < MOST_STAYS)
        write_stays(page, of, &spending);
}

const report_section report_costs = {"costs", "Lab time", has_costs, .write = write_costs};
