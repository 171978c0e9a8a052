/* Tables of designs. A column appears only in a study that has a use for it. */
#include "present/table.h"

#include "present/margins.h"
#include "present/reasons.h"

static void add_design(present_table *table, size_t design) {
    const lse_study *study = table->of->study;
    table->verdict = &table->of->verdicts->design[design];
    present_design_setting(table->of, design, table->setting);
    present_add_setting(table, table->setting, study->design_factors);
}

static void add_chance(present_table *table, size_t design) {
    char text[LSE_NUMBER_SIZE];
    present_add(table, PRESENT_FIGURE, "P(reliable)", "", "%s",
                present_chance(table->of, design, text));
}

static void add_worst(present_table *table, size_t design) {
    const present_subject *of = table->of;
    const lse_outlook *outlook = &of->outlooks[design];
    const lse_response *response = &of->study->response[outlook->worst.response];
    bool several = present_deciders(of->study) > 1, known = present_has_worst(of, design);
    char room[PRESENT_LABEL_SIZE], where[PRESENT_LABEL_SIZE] = "", margin[PRESENT_LABEL_SIZE] = "";
    if (known) {
        const char *environment = present_environment(of->study, outlook->worst.cell, room);
        present_append(where, sizeof where, "%s%s%s", several ? response->name : "",
                       several && *environment ? " at " : "", environment);
        present_append(
            margin, sizeof margin, "%c%s", outlook->worst.margin > 0 ? '+' : '-',
            present_margin_size(of, outlook->worst.response, outlook->worst.margin, room));
    }
    if (several || of->study->environments > 1)
        present_add(table, PRESENT_PROSE, "worst case", "", "%s", where);
    present_add(table, PRESENT_FIGURE, "margin", several ? "" : response->unit, "%s",
                present_with_unit(margin, several && known ? response->unit : "", room));
}

static void add_limited_by(present_table *table, size_t design) {
    const present_subject *of = table->of;
    if (present_deciders(of->study) > 1)
        present_add(table, PRESENT_WORD, "limited by", "", "%s",
                    present_has_worst(of, design)
                        ? of->study->response[table->verdict->limited_by].name
                        : "");
}

static void add_bound(present_table *table, const char *head, double bound) {
    char text[LSE_NUMBER_SIZE];
    present_add(table, PRESENT_FIGURE, head, "", "%s",
                present_bound(bound, table->of->knobs->alpha, table->of->page ? 3 : 2, text));
}

static void add_exact(present_table *table, size_t design) {
    if (present_has_tolerances(table->of->study))
        add_bound(table, "lower if exact", table->of->outlooks[design].exact.lower);
}

static void add_bounds(present_table *table) {
    add_bound(table, "lower", table->verdict->lower);
    add_bound(table, "upper", table->verdict->upper);
}

/* The number of the design's note, which stands below the table. */
static void add_note(present_table *table, size_t design) {
    size_t number = present_note_number(table->of, design);
    if (number)
        present_add(table, PRESENT_WORD, "", "", "[%zu]", number);
    else if (table->of->notes)
        present_add(table, PRESENT_WORD, "", "", "%s", "");
}

void present_list_bounds(present_table *table, size_t design) {
    add_design(table, design);
    lse_class verdict = table->verdict->verdict;
    present_add(table, PRESENT_CLASS, "verdict", "", "%s", present_class_name(verdict));
    add_bounds(table);
    present_add(table, PRESENT_BOUNDS, "F against alpha", "", "%s", "");
    add_chance(table, design);
    add_exact(table, design);
    add_limited_by(table, design);
    add_note(table, design);
    table->tone = verdict == LSE_RELIABLE     ? PRESENT_STRONG
                  : verdict == LSE_UNRELIABLE ? PRESENT_QUIET
                                              : PRESENT_USUAL;
}

void present_list_ranking(present_table *table, size_t design) {
    const present_subject *of = table->of;
    char text[LSE_NUMBER_SIZE];
    size_t readings = 0, environments = of->study->environments;
    present_add(table, PRESENT_FIGURE, "rank", "", "%zu", of->outlooks[design].rank);
    add_design(table, design);
    if (of->page)
        add_chance(table, design);
    present_add(table, PRESENT_FIGURE, "eps margin", "", "%s",
                present_eps_margin(table->verdict->eps_margin, of->page ? 3 : 2, text));
    add_worst(table, design);
    if (of->page && present_has_tolerances(of->study)) {
        add_bound(table, "lower", table->verdict->lower);
        add_exact(table, design);
    }
    for (size_t w = 0; of->page && w < environments; w++)
        readings += lse_model_cell_rows(of->model, design * environments + w).readings;
    if (of->page)
        present_add(table, PRESENT_FIGURE, "readings", "", "%zu", readings);
    add_note(table, design);
}

void present_list_verdicts(present_table *table, size_t design) {
    add_design(table, design);
    present_add(table, PRESENT_CLASS, "verdict", "", "%s",
                present_class_name(table->verdict->verdict));
    add_chance(table, design);
    add_bounds(table);
    add_exact(table, design);
    add_worst(table, design);
    add_note(table, design);
}

void present_list_chances(present_table *table, size_t design) {
    add_design(table, design);
    add_chance(table, design);
    add_bounds(table);
    add_worst(table, design);
    add_note(table, design);
}
