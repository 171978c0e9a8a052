#include "present/lots.h"

#include "present/words.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED = 6 };

size_t present_shifted_response(const present_subject *of) {
    size_t found = LSE_NONE;
    for (size_t r = of->study->responses; r-- > 0;)
        if (of->checks[r]->shift &&
            (found == LSE_NONE || of->study->response[r].aim != LSE_RECORDED))
            found = r;
    return found;
}

static const char *row_name(const lse_row *row, char buffer[LSE_NUMBER_SIZE]) {
    if (row->run)
        snprintf(buffer, LSE_NUMBER_SIZE, "run %zu (line %zu)", row->run, row->line);
    else
        snprintf(buffer, LSE_NUMBER_SIZE, "line %zu", row->line);
    return buffer;
}

/* A difference in the response, to two digits of `beside`. A chance is given in points. */
static const char *amount(const present_subject *of, double size, double beside, bool named,
                          char buffer[PRESENT_LABEL_SIZE]) {
    const lse_response *response = present_response_of(of);
    double gain = response->pass_fail ? 100 / response->range[1] : 1;
    double step = pow(10, floor(log10(fmax(gain * beside, 1e-300))) - 1);
    char number[LSE_NUMBER_SIZE];
    return present_with_unit(present_number(gain * size, step, number),
                             !named                ? ""
                             : response->pass_fail ? "percentage points"
                                                   : response->unit,
                             buffer);
}

const char *present_shift_name(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    const lse_shift *shift = of->check->shift;
    char size[PRESENT_LABEL_SIZE], from[LSE_NUMBER_SIZE];
    buffer[0] = '\0';
    if (!shift)
        return buffer;
    const char *name = present_response_of(of)->name;
    amount(of, fabs(shift->size), fabs(shift->size), true, size);
    row_name(&of->rows->row[shift->from], from);
    if (shift->drift)
        present_append(buffer, LSE_MESSAGE_SIZE, "%s has drifted about %s %s since %s", name, size,
                       shift->size < 0 ? "down" : "up", from);
    else
        present_append(buffer, LSE_MESSAGE_SIZE, "%s reads about %s %s from %s on", name, size,
                       shift->size < 0 ? "lower" : "higher", from);
    return buffer;
}

const char *present_shift_text(const present_subject *of, char buffer[PRESENT_LOTS_SIZE]) {
    const lse_study *study = of->study;
    const lse_shift *shift = of->check->shift;
    char text[LSE_MESSAGE_SIZE], name[LSE_NUMBER_SIZE];
    buffer[0] = '\0';
    if (!shift)
        return buffer;
    present_append(buffer, PRESENT_LOTS_SIZE, "Shift: %s.", present_shift_name(of, text));
    if (!study->search && lse_decides(present_response_of(of)))
        present_append(buffer, PRESENT_LOTS_SIZE, " Each H and L holds both before and after.");
    if (shift->repeat != LSE_NONE) {
        const lse_row *row = &of->rows->row[shift->repeat];
        present_append(buffer, PRESENT_LOTS_SIZE, " To confirm it, repeat %s, which was %s.",
                       row_name(row, name), present_row(study, row, text));
    }
    present_append(buffer, PRESENT_LOTS_SIZE, " %s",
                   shift->drift ? "Look for wear, ageing or a gauge that wanders."
                                : "If a lot or an operator changed, name that column in `blocks`.");
    return buffer;
}

const char *present_new_lot(const lse_study *study, char buffer[LSE_MESSAGE_SIZE]) {
    snprintf(buffer, LSE_MESSAGE_SIZE, "a new ");
    for (size_t b = 0; b < study->blocks; b++)
        present_append(buffer, LSE_MESSAGE_SIZE, "%s%s", present_joint(b, study->blocks),
                       study->block[b]);
    return buffer;
}

static const char *label_of(const lse_lot *lot, char buffer[LSE_NUMBER_SIZE]) {
    return *lot->label ? lse_printable(lot->label, buffer, LSE_NUMBER_SIZE) : "(none)";
}

const char *present_block_text(const present_subject *of, size_t block,
                               char buffer[PRESENT_LOTS_SIZE]) {
    const lse_block_check *check = &of->check->block[block];
    const char *name = of->study->block[block];
    char size[PRESENT_LABEL_SIZE], label[LSE_NUMBER_SIZE];
    buffer[0] = '\0';
    if (!check->count)
        return buffer;
    present_append(buffer, PRESENT_LOTS_SIZE, "From %s to %s, %s %s by about %s (sd)", name, name,
                   present_response_of(of)->name,
                   check->count > 1 ? "varies" : "is assumed to vary",
                   amount(of, check->spread, check->spread, true, size));
    if (check->count == 1)
        present_append(buffer, PRESENT_LOTS_SIZE, ", until a second %s is measured", name);
    else if (check->count > MOST_NAMED)
        present_append(buffer, PRESENT_LOTS_SIZE, ", among %zu labels", check->count);
    for (size_t i = 0; check->count > 1 && check->count <= MOST_NAMED && i < check->count; i++) {
        amount(of, check->lot[i].offset, check->spread, false, size);
        present_append(buffer, PRESENT_LOTS_SIZE, "%s%s %s%s", i ? ", " : ": ",
                       label_of(&check->lot[i], label), strtod(size, NULL) > 0 ? "+" : "", size);
    }
    present_append(buffer, PRESENT_LOTS_SIZE, ".");
    return buffer;
}

static present_axis label_axis(const present_subject *of, size_t block) {
    const lse_block_check *check = &of->check->block[block];
    const char **labels = LSE_TAKE(of->scratch, const char *, check->count);
    char label[LSE_NUMBER_SIZE];
    for (size_t i = 0; labels && i < check->count; i++)
        labels[i] = lse_arena_text(of->scratch, label_of(&check->lot[i], label));
    return (present_axis){of->study->block[block], .slots = check->count,
                          .label = of->scratch->failed ? NULL : labels};
}

/* A label's readings are spread within its slot, so that they do not hide each other. */
static double place_by_label(const present_subject *of, size_t block, const lse_residual *at) {
    const lse_block_check *check = &of->check->block[block];
    const char *label = lse_row_label(&of->rows->row[at->row], block);
    size_t slot = 0;
    while (slot + 1 < check->count && lse_label_compare(check->lot[slot].label, label) != 0)
        slot++;
    return (double)slot + 0.4 * (fmod(0.618 * (double)at->order, 1) - 0.5);
}

present_chart present_misses_chart(const present_subject *of, size_t block,
                                   const lse_residual *chosen) {
    const lse_check *check = of->check;
    present_chart chart = {of->scratch,
                           check->count + 2,
                           block == LSE_NONE ? present_numbers("run order", NULL)
                                             : label_axis(of, block),
                           {"miss", "deviations", -3, .high = 3},
                           .label = {[PRESENT_BAND] = "95% band",
                                     [PRESENT_UPRIGHT] = "shift",
                                     [PRESENT_READING] = "reading",
                                     [PRESENT_SUSPECT] = "suspect"}};
    chart.x.whole = true;
    /* With offsets in the misses, a band about 0 is not where they belong. */
    if (check->shift || of->study->blocks) {
        present_plot(&chart, PRESENT_LEVEL, NAN, 0, NAN);
    } else {
        present_plot(&chart, PRESENT_BAND, -INFINITY, -1.96, 1.96);
        present_plot(&chart, PRESENT_BAND, INFINITY, -1.96, 1.96);
    }
    for (const lse_residual *at = check->residual; at < check->residual + check->count; at++) {
        double x = block == LSE_NONE ? (double)at->order + 1 : place_by_label(of, block, at);
        present_plot(&chart,
                     at == chosen  ? PRESENT_CHOSEN
                     : at->suspect ? PRESENT_SUSPECT
                                   : PRESENT_READING,
                     x, at->deviations + at->offset, NAN);
        if (check->shift && !check->shift->drift && at->row == check->shift->from)
            present_plot(&chart, PRESENT_UPRIGHT, x - 0.5, NAN, NAN);
    }
    return chart;
}
