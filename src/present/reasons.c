#include "present/reasons.h"

#include "base/sort.h"
#include "present/designs.h"
#include "present/words.h"

#include <math.h>
#include <stdlib.h>

const char *present_chance(const present_subject *of, size_t design, char buffer[LSE_NUMBER_SIZE]) {
    double percent = 100 * of->outlooks[design].p_reliable + 1e-9;
    bool reliable = of->verdicts->design[design].verdict == LSE_RELIABLE;
    snprintf(buffer, LSE_NUMBER_SIZE, "%.*f%%", reliable,
             reliable ? floor(10 * percent) / 10 : fmin(floor(percent), 99));
    if (reliable)
        return percent > 99.01 ? ">99%" : buffer;
    return percent < 1 ? "<1%" : buffer;
}

const char *present_bounds(const present_subject *of, size_t design, const char *between,
                           char buffer[LSE_NUMBER_SIZE]) {
    const lse_verdict *verdict = &of->verdicts->design[design];
    char upper[LSE_NUMBER_SIZE];
    present_bound(verdict->lower, of->knobs->alpha, 2, buffer);
    if (verdict->upper > verdict->lower)
        present_append(buffer, LSE_NUMBER_SIZE, "%s%s", between,
                       present_bound(verdict->upper, of->knobs->alpha, 2, upper));
    return buffer;
}

const char *present_why(const present_subject *of, size_t design) {
    const lse_verdict *verdict = &of->verdicts->design[design];
    if (verdict->grounds != LSE_BY_MODEL || !of->outlooks)
        return lse_grounds_text(verdict->grounds);
    bool reliable = verdict->verdict == LSE_RELIABLE;
    if (reliable == (of->outlooks[design].p_reliable >= present_sure_chance(of->knobs)))
        return "";
    if (reliable && present_has_eta(of))
        return "only because a miss of up to eta counts as passing";
    return of->study->model.fit ? ""
                                : "the fixed model goes by each cell's band, not by the chance";
}

static size_t place_of_note(const present_subject *of, size_t design, const char *why) {
    size_t i = 0;
    while (i < of->notes &&
           (of->note[i].why != why || of->note[i].verdict != of->verdicts->design[design].verdict))
        i++;
    return i;
}

void present_gather_notes(present_subject *of) {
    for (size_t d = 0; d < present_designs(of); d++) {
        const char *why = present_why(of, d);
        size_t i = *why ? place_of_note(of, d, why) : PRESENT_MOST_NOTES;
        if (i == PRESENT_MOST_NOTES)
            continue;
        if (i == of->notes)
            of->note[of->notes++] = (present_note){why, of->verdicts->design[d].verdict, 0};
        of->note[i].designs++;
    }
}

size_t present_note_number(const present_subject *of, size_t design) {
    size_t i = place_of_note(of, design, present_why(of, design));
    return i < of->notes ? i + 1 : 0;
}

const char *present_note_text(const present_subject *of, size_t index, bool numbered,
                              char buffer[LSE_MESSAGE_SIZE]) {
    const present_note *note = &of->note[index];
    buffer[0] = '\0';
    if (numbered)
        present_append(buffer, LSE_MESSAGE_SIZE, "[%zu] ", index + 1);
    present_append(buffer, LSE_MESSAGE_SIZE, "%zu %s design%s: %s.", note->designs,
                   present_class_name(note->verdict), lse_plural(note->designs), note->why);
    return buffer;
}

static present_suspect *add_suspects(const present_subject *of, const lse_check *check,
                                     size_t response, present_suspect *next) {
    for (const lse_residual *at = check->residual; at < check->residual + check->count; at++) {
        if (!at->suspect)
            continue;
        const lse_row *row = &of->rows->row[at->row];
        size_t cell = lse_setting_cell(of->study, row->setting, NULL);
        *next++ = (present_suspect){
            at, row, cell == LSE_NONE ? cell : cell / of->study->environments, response};
    }
    return next;
}

present_suspect *present_suspects(const present_subject *of) {
    present_suspect *all = LSE_TAKE(of->scratch, present_suspect, of->check->suspects);
    if (all)
        add_suspects(of, of->check, of->response, all);
    return all;
}

static int worst_first(const void *left, const void *right) {
    const present_suspect *a = left, *b = right;
    int order = lse_compare(fabs(b->residual->deviations), fabs(a->residual->deviations));
    order = order ? order : lse_compare((double)a->response, (double)b->response);
    return order ? order : lse_compare((double)a->residual->row, (double)b->residual->row);
}

present_doubts present_doubts_of(const present_subject *of) {
    present_doubts all = {.sound = true};
    for (size_t r = 0; r < of->study->responses; r++) {
        const lse_check *check = of->checks[r];
        all.readings += check->count;
        all.predicted += check->predicted;
        all.suspects += check->suspects;
        all.sound &= check->sound || !check->count || of->study->response[r].aim == LSE_RECORDED;
    }
    present_suspect *next = all.suspect = LSE_TAKE(of->scratch, present_suspect, all.suspects);
    if (!next)
        return (present_doubts){0};
    for (size_t r = 0; r < of->study->responses; r++)
        next = add_suspects(of, of->checks[r], r, next);
    qsort(all.suspect, all.suspects, sizeof *all.suspect, worst_first);
    return all;
}

static bool is_at(const present_subject *of, size_t design, const lse_row *row) {
    const double *own = of->own_design + design * of->study->design_factors;
    for (size_t f = 0; f < of->study->design_factors; f++)
        if (own[f] != row->setting[f])
            return false;
    return true;
}

bool present_first_doubt(const present_subject *of, const present_doubts *doubts, size_t index,
                         size_t design) {
    bool first = of->own_design ? is_at(of, design, doubts->suspect[index].row)
                                : doubts->suspect[index].design == design;
    for (size_t i = 0; first && i < index; i++)
        first = doubts->suspect[i].row != doubts->suspect[index].row;
    return first;
}

const char *present_suspect_text(const present_subject *of, const present_suspect *suspect,
                                 char buffer[LSE_MESSAGE_SIZE]) {
    const lse_study *study = of->study;
    char setting[LSE_MESSAGE_SIZE / 2], reading[PRESENT_LABEL_SIZE];
    buffer[0] = '\0';
    if (suspect->row->run)
        present_append(buffer, LSE_MESSAGE_SIZE, "run %zu, ", suspect->row->run);
    lse_setting_describe(study, suspect->row->setting, 0, study->factors, setting, sizeof setting);
    present_append(buffer, LSE_MESSAGE_SIZE, "line %zu: %s: %s (expected %.4g)", suspect->row->line,
                   setting, present_named_reading(study, suspect->row, suspect->response, reading),
                   suspect->residual->expected);
    return buffer;
}
