#include "log/respelling.h"

#include "base/words.h"
#include "log/reading.h"
#include "log/rows.h"
#include "log/times.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

/* Equal in their ASCII: a code page turns the rest into question marks or other months. */
static bool is_recoded(const char *text, const char *label) {
    bool plain = true;
    for (;; text++, label++) {
        while (*text == '?' || (unsigned char)*text > 0x7F)
            text++;
        for (; *label == '?' || (unsigned char)*label > 0x7F; label++)
            plain = false;
        if (*text != *label || !*text)
            return *text == *label && !plain;
    }
}

/* Whether text, which is no level, is what a spreadsheet made of a label: a date of 1-2, a time of
 * 1:1, WAHR of true, or the result or error of what it took for a formula. */
static bool is_converted(const char *text, const char *label) {
    if (is_recoded(text, label) || lse_csv_needs_guard(label) || label[0] == '\'')
        return true;
    if (lse_word_among(label, LSE_WORDS("true", "false")))
        return !strpbrk(text, "abcdefghijklmnopqrstuvwxyz");
    if (!strpbrk(label, digits) || !strpbrk(text, digits))
        return false;
    /* 1-2 that has become 1-5 was edited, but 15 digits are all that a number keeps. */
    return !lse_only_numbers_differ(text, label) || strspn(label, digits) > 15;
}

/* Where the comma is decimal, 22.6 is the 22nd of June: "22. Jun" or "22.06.2026". */
static bool is_date_of(const char *text, double number) {
    size_t groups = 0, months = 0;
    bool holds = false;
    while (*text) {
        char *end = NULL;
        if (isdigit((unsigned char)*text)) {
            holds |= (double)strtoull(text, &end, 10) == floor(number);
            groups++;
            text = end;
        } else {
            months += (*text == ' ' || *text == '-') && isupper((unsigned char)text[1]) &&
                      islower((unsigned char)text[2]) && strlen(text + 1) >= 3;
            text++;
        }
    }
    return holds && number != floor(number) && (groups == 3 || (groups == 1 && months == 1));
}

bool lse_lost_its_point(double number, double original) {
    return number == round(number) && fmod(number, 10) != 0 && fabs(original) < 1000 &&
           number / 1000 == original;
}

static bool is_respelt(const lse_sheet *sheet, lse_rounding *rounding, size_t index, size_t axis,
                       const lse_row *recorded) {
    const lse_study *study = sheet->layout.study;
    double number = lse_row_number(study, &sheet->row[index], axis),
           original = lse_row_number(study, recorded, axis);
    if (lse_same_number(number, original))
        return true;
    lse_cells cells = lse_sheet_cells(sheet, index);
    const char *text = lse_cell_text(&cells, axis);
    /* A result that was typed in later makes it no other row. */
    if (isnan(original))
        return axis >= study->factors && lse_row_has_result(study, recorded) &&
               lse_row_lacks(recorded, axis - study->factors);
    if (!*text)
        return false;
    if (axis >= study->factors && !lse_field_is_numeric(study, axis))
        return false;
    if (!lse_field_is_numeric(study, axis)) {
        const char *label = study->factor[axis].labels[(size_t)original];
        return isnan(number) ? is_converted(text, label) : lse_same_figure(text, label);
    }
    if (isnan(number))
        return is_date_of(text, original);
    if (axis < study->factors && lse_lost_its_point(number, original))
        return number < study->factor[axis].low || number > study->factor[axis].high;
    /* One row alone shows no format, so its zero may be meant. */
    return (number != 0 || sheet->count > 1) && lse_is_rounded(rounding, axis, number, original);
}

bool lse_row_is_respelt(const lse_sheet *sheet, lse_rounding *rounding, size_t index,
                        const lse_row *recorded) {
    for (size_t axis = 0; axis < lse_axes(sheet->layout.study); axis++)
        if (!is_respelt(sheet, rounding, index, axis, recorded))
            return false;
    return sheet->row[index].censor == recorded->censor;
}

/* Of a standard deviation or a gradient. */
static bool was_rounded(const lse_cells *cells, size_t field, double number, double original) {
    return number != original && *lse_cell_text(cells, field) &&
           (fabs(number - original) <= lse_rounding_reach(number) ||
            lse_lost_its_point(number, original));
}

/* Sets one of a row's numbers in a copy of them, which *copy keeps for the next. */
static bool set_number(const double **numbers, double **copy, lse_arena *arena, size_t count,
                       size_t at, double number) {
    if (!*copy && !(*copy = lse_arena_copy(arena, *numbers, count, sizeof **copy)))
        return false;
    (*copy)[at] = number;
    *numbers = *copy;
    return true;
}

bool lse_row_mend(const lse_sheet *sheet, lse_rounding *rounding, size_t index,
                  const lse_row *recorded, lse_arena *arena, lse_row *row) {
    const lse_study *study = sheet->layout.study;
    size_t factors = study->factors;
    lse_cells cells = lse_sheet_cells(sheet, index);
    double *setting = NULL, *gradient = NULL;
    bool mended = false;
    for (size_t f = 0; f < factors; f++) {
        if (!lse_same_number(row->setting[f], recorded->setting[f]) &&
            is_respelt(sheet, rounding, index, f, recorded))
            mended |= set_number(&row->setting, &setting, arena, factors, f, recorded->setting[f]);
        if (row->gradient && recorded->gradient &&
            was_rounded(&cells, lse_field(study, LSE_FIELD_GRADIENT) + f, row->gradient[f],
                        recorded->gradient[f]))
            mended |=
                set_number(&row->gradient, &gradient, arena, factors, f, recorded->gradient[f]);
    }
    if (!isnan(recorded->value) && row->value != recorded->value &&
        row->censor == recorded->censor && is_respelt(sheet, rounding, index, factors, recorded)) {
        row->value = recorded->value;
        mended = true;
    }
    if (recorded->sd > 0 &&
        was_rounded(&cells, lse_field(study, LSE_FIELD_SD), row->sd, recorded->sd)) {
        row->sd = recorded->sd;
        mended = true;
    }
    if (!row->run && recorded->run) {
        row->run = recorded->run;
        mended |= !*lse_cell_text(&cells, lse_field(study, LSE_FIELD_RUN));
    }
    return mended;
}
