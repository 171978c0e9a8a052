/* The reliable designs in order. */
#include "report/report.h"

#include "present/margins.h"

enum { MOST_RANKED = 25 };

static bool has_reliable(const present_subject *of) {
    return of->verdicts && of->verdicts->counts.reliable;
}

static void write_ranking(html *page, const present_subject *of) {
    size_t *order = present_by_promise(of), reliable = of->verdicts->counts.reliable;
    if (!order)
        return;
    html_put(page,
             "<p>Ranked by <b>eps margin</b>, the eps below which a design keeps its verdict, and "
             "then by its mean response under the least favourable weights. <b>P(reliable)</b> is "
             "the model's probability that the design is truly reliable, with no allowance for "
             "eta. The <b>margin</b> is by how much it is expected to pass where it comes closest "
             "to failing. It may be negative, if alpha allows an environment to fail.%s</p>",
             present_has_tolerances(of->study)
                 ? " What tolerances cost it is the gap between its lower bound on F and "
                   "that bound if it were built exactly."
                 : "");
    report_table(page, present_table_of(of, present_list_ranking, order, reliable, MOST_RANKED));
    char text[LSE_MESSAGE_SIZE];
    for (size_t i = 0; i < of->notes; i++)
        if (of->note[i].verdict == LSE_RELIABLE)
            html_put(page, "<p>%s</p>", present_note_text(of, i, true, text));
    if (reliable > MOST_RANKED)
        html_put(page,
                 "<p class='muted'>These are the first %d of %zu. <code>levelset status --csv"
                 "</code> lists every design.</p>",
                 MOST_RANKED, reliable);
}

const report_section report_ranking = {"ranking", "Reliable designs", has_reliable,
                                       .write = write_ranking};
