/* `status` for spreadsheets. */
#include "cli/status.h"

#include "present/margins.h"

#include <math.h>

static void design_heads(const lse_study *study) {
    cli_csv_names(study, study->design_factors);
    fputs(",class,lower,upper,p_reliable,eps_margin,worst_mean,rank,grounds,suspect_lines", stdout);
    if (present_deciders(study) > 1)
        fputs(",limited_by", stdout);
    for (size_t f = study->design_factors; f < study->factors; f++)
        cli_csv_text("worst_%s", study->factor[f].name);
    fputs(",worst_margin", stdout);
    puts(present_has_tolerances(study) ? ",exact_class,exact_lower,exact_upper" : "");
}

static void put_verdict(const lse_verdict *verdict) {
    printf(",%c", verdict->verdict);
    cli_csv_number(verdict->lower);
    cli_csv_number(verdict->upper);
}

static void put_worst(const present_subject *of, size_t design) {
    const lse_study *study = of->study;
    const lse_outlook *outlook = &of->outlooks[design];
    bool known = present_has_worst(of, design);
    if (present_deciders(study) > 1)
        cli_csv_text("%s", study->response[of->verdicts->design[design].limited_by].name);
    for (size_t f = study->design_factors; f < study->factors; f++) {
        putchar(',');
        if (known)
            cli_csv_value(study, f, present_cell_value(study, outlook->worst.cell, f));
    }
    cli_csv_number(known ? outlook->worst.margin : NAN);
}

static void put_design(const present_subject *of, const present_doubts *doubts, size_t design) {
    const lse_verdict *verdict = &of->verdicts->design[design];
    const lse_outlook *outlook = &of->outlooks[design];
    put_verdict(verdict);
    cli_csv_number(outlook->p_reliable);
    cli_csv_number(verdict->eps_margin);
    cli_csv_number(outlook->worst_mean);
    cli_csv_number(outlook->rank ? (double)outlook->rank : NAN);
    printf(",%s,", lse_grounds_name(verdict->grounds));
    for (size_t i = 0, listed = 0; i < doubts->suspects; i++)
        if (present_first_doubt(of, doubts, i, design))
            printf("%s%zu", listed++ ? " " : "", doubts->suspect[i].row->line);
    put_worst(of, design);
    if (present_has_tolerances(of->study))
        put_verdict(&outlook->exact);
}

static void cell_heads(const lse_study *study) {
    cli_csv_names(study, study->factors);
    fputs(study->responses > 1 ? ",mean,sd,acquisition,limited_by" : ",mean,sd,acquisition",
          stdout);
    for (size_t r = 0; study->responses > 1 && r < study->responses; r++) {
        cli_csv_text("%s_mean", study->response[r].name);
        cli_csv_text("%s_sd", study->response[r].name);
    }
    putchar('\n');
}

static void put_belief(const present_subject *of, size_t response, size_t cell) {
    lse_prediction at = lse_model_cell(lse_model_of(of->model, response), cell, of->knobs->beta);
    cli_csv_number(at.mean);
    cli_csv_number(at.sd);
}

static void put_cell(const present_subject *of, size_t cell, double acquisition) {
    const lse_study *study = of->study;
    put_belief(of, study->lead, cell);
    cli_csv_number(acquisition);
    if (study->responses == 1)
        return;
    cli_csv_text("%s", study->response[of->verdicts->limiting[cell]].name);
    for (size_t r = 0; r < study->responses; r++)
        put_belief(of, r, cell);
}

void cli_csv_designs(const present_subject *of) {
    double setting[LSE_MAX_FACTORS];
    present_doubts doubts = present_doubts_of(of);
    design_heads(of->study);
    for (size_t design = 0; design < present_designs(of); design++) {
        present_design_setting(of, design, setting);
        cli_csv_setting(of->study, setting, of->study->design_factors);
        put_design(of, &doubts, design);
        putchar('\n');
    }
}

void cli_csv_cells(const present_subject *of, const double *acquisition) {
    double setting[LSE_MAX_FACTORS];
    cell_heads(of->study);
    for (size_t cell = 0; cell < of->study->cells; cell++) {
        lse_cell_setting(of->study, cell, setting);
        cli_csv_setting(of->study, setting, of->study->factors);
        put_cell(of, cell, acquisition[cell]);
        putchar('\n');
    }
}
