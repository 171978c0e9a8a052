#include "log/respelling.h"

#include "base/number.h"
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
    if (!*text || isnan(original) || (axis >= study->factors && !lse_field_is_numeric(study, axis)))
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

static bool is_respelt_result(const lse_sheet *sheet, lse_rounding *rounding, size_t index,
                              size_t response, const lse_row *recorded) {
    return lse_same_form(lse_row_stored(&sheet->row[index], response),
                         lse_row_stored(recorded, response)) &&
           is_respelt(sheet, rounding, index, sheet->layout.study->factors + response, recorded);
}

bool lse_row_is_respelt(const lse_sheet *sheet, lse_rounding *rounding, size_t index,
                        const lse_row *recorded, bool in_part) {
    const lse_study *study = sheet->layout.study;
    const lse_row *row = &sheet->row[index];
    for (size_t f = 0; f < study->factors; f++)
        if (!is_respelt(sheet, rounding, index, f, recorded))
            return false;
    bool shown =
        !in_part || (row->run && row->run == recorded->run && lse_row_has_result(study, row) &&
                     lse_row_has_result(study, recorded));
    for (size_t r = 0; r < study->responses; r++) {
        if (is_respelt_result(sheet, rounding, index, r, recorded))
            shown |= lse_reading_known(lse_row_stored(recorded, r));
        else if (!in_part || !(lse_row_lacks(row, r) || lse_row_lacks(recorded, r)))
            return false;
    }
    return shown;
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

static bool mend_details(const lse_cells *cells, size_t response, lse_reading recorded,
                         lse_arena *arena, lse_reading *reading) {
    const lse_study *study = cells->layout->study;
    size_t first = lse_field(study, LSE_FIELD_GRADIENT) + response * study->factors;
    double *gradient = NULL;
    bool mended = recorded.sd > 0 && was_rounded(cells, lse_field(study, LSE_FIELD_SD) + response,
                                                 reading->sd, recorded.sd);
    if (mended)
        reading->sd = recorded.sd;
    for (size_t f = 0; reading->gradient && recorded.gradient && f < study->factors; f++)
        if (was_rounded(cells, first + f, reading->gradient[f], recorded.gradient[f]))
            mended |= set_number(&reading->gradient, &gradient, arena, study->factors, f,
                                 recorded.gradient[f]);
    return mended;
}

bool lse_row_mend(const lse_sheet *sheet, lse_rounding *rounding, size_t index,
                  const lse_row *recorded, lse_arena *arena, lse_row *row) {
    const lse_study *study = sheet->layout.study;
    lse_cells cells = lse_sheet_cells(sheet, index);
    lse_reading readings[LSE_MAX_RESPONSES];
    lse_row_readings(study, row, readings);
    bool mended = false;
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading was = lse_row_stored(recorded, r);
        if (!lse_same_number(readings[r].value, was.value) &&
            is_respelt_result(sheet, rounding, index, r, recorded)) {
            readings[r].value = was.value;
            mended = true;
        }
        mended |= mend_details(&cells, r, was, arena, &readings[r]);
    }
    if (mended) {
        /* A row whose reading is still illegible does not become a plan. */
        lse_row_status status = row->status;
        lse_row_store(study, row, readings, arena);
        row->status = status;
    }
    double *setting = NULL;
    for (size_t f = 0; f < study->factors; f++)
        if (!lse_same_number(row->setting[f], recorded->setting[f]) &&
            is_respelt(sheet, rounding, index, f, recorded))
            mended |=
                set_number(&row->setting, &setting, arena, study->factors, f, recorded->setting[f]);
    if (!row->run && recorded->run) {
        row->run = recorded->run;
        mended |= !*lse_cell_text(&cells, lse_field(study, LSE_FIELD_RUN));
    }
    return mended;
}
