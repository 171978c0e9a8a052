#include "present/reasons.h"

#include "present/words.h"

#include <math.h>

double present_sure_chance(const lse_knobs *knobs) {
    return erfc(-sqrt(fmin(knobs->beta, 36) / 2)) / 2;
}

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
    if (reliable && of->knobs->limit->eta > 0)
        return "a miss of up to eta counts as passing";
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
    for (size_t d = 0; d < of->study->designs; d++) {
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
    present_append(buffer, LSE_MESSAGE_SIZE, "%c for %zu design%s: %s.", note->verdict,
                   note->designs, lse_plural(note->designs), note->why);
    return buffer;
}

present_suspect *present_suspects(const present_subject *of) {
    const lse_check *check = of->check;
    present_suspect *all = LSE_TAKE(of->scratch, present_suspect, check->suspects), *next = all;
    for (const lse_residual *at = check->residual; all && at < check->residual + check->count;
         at++) {
        if (!at->suspect)
            continue;
        const lse_row *row = &of->rows->row[at->row];
        size_t cell = lse_setting_cell(of->study, row->setting, NULL);
        *next++ =
            (present_suspect){at, row, cell == LSE_NONE ? cell : cell / of->study->environments};
    }
    return all;
}

const char *present_suspect_text(const present_subject *of, const present_suspect *suspect,
                                 char buffer[LSE_MESSAGE_SIZE]) {
    char row[LSE_MESSAGE_SIZE];
    buffer[0] = '\0';
    if (suspect->row->run)
        present_append(buffer, LSE_MESSAGE_SIZE, "run %zu, ", suspect->row->run);
    present_append(buffer, LSE_MESSAGE_SIZE, "line %zu: %s (expected %.4g)", suspect->row->line,
                   present_row(of->study, suspect->row, row), suspect->residual->expected);
    return buffer;
}
