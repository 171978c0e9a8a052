#include "log/series.h"

#include "log/runs.h"
#include "log/times.h"

/* Monday's table and Tuesday's may share a reading by chance. They are one series if they share
 * half of the rows of either, or if one begins with the rows that the other ends with. */
static void judge_series(lse_import_series *series, size_t count) {
    bool follows = series->last_twinned && series->highest < series->twins;
    bool precedes = series->first_twinned && series->lowest + series->twins >= count;
    /* One row gone and one new is as likely a correction. */
    series->rolling = series->moved && !series->reordered && series->rows > series->twins + 1 &&
                      series->lowest < series->highest && (follows || precedes);
    series->same =
        series->twins && (2 * series->twins >= series->rows || 2 * series->twins >= count ||
                          (series->lowest < series->highest && (follows || precedes)));
}

static bool may_correct(const lse_pairing *pairing, size_t left, size_t right) {
    const lse_row *row = pairing->left.row[left], *known = pairing->right.row[right];
    lse_revision revision = lse_rows_compare(pairing->study, known, row);
    return (revision.kept || revision.changed) && lse_may_be_one_run(pairing->study, row, known);
}

static bool keeps_a_value(const lse_pairing *pairing, size_t left, size_t right) {
    return lse_row_has_number(pairing->study, pairing->left.row[left]) &&
           may_correct(pairing, left, right);
}

/* A table that has few of a series' readings may still be that one, much corrected: if it has half
 * of its settings, and is the same file or shares more readings than chance would give. */
static void suspect_series(const lse_overlap *with, size_t index) {
    const lse_study *study = with->view->study;
    lse_import_series *series = &with->series[index];
    if ((series->same && series->witnesses) ||
        !(series->named || (series->twins > 1 && 4 * series->twins >= series->rows)))
        return;
    lse_pairing kept =
        lse_pairing_new(with->arena, study, with->rows, with->count, NULL, with->known_count);
    for (size_t i = 0; i < kept.left.count; i++)
        if (!lse_row_has_result(study, &with->rows[i]))
            kept.left.row[i] = NULL;
    for (size_t i = 0; i < kept.right.count; i++)
        if (with->known[i].series == index &&
            lse_row_has_result(study, with->known[i].version[LSE_NOW]))
            kept.right.row[i] = with->known[i].version[LSE_NOW];
    lse_pair_equal(&kept, LSE_SAME_SETTING, may_correct);
    lse_pair_equal(&kept, LSE_SAME_READING, keeps_a_value);
    size_t count = 0;
    for (size_t i = 0; i < kept.left.count; i++)
        count += kept.left.partner[i] != LSE_NONE;
    if (count && 2 * count >= series->rows) {
        series->same = true;
        series->witnesses++;
    }
}

/* Whether its readings are all passes and fails. */
static bool is_coarse(const lse_overlap *with) {
    bool read = false;
    for (size_t i = 0; i < with->count; i++) {
        if (lse_row_has_number(with->view->study, &with->rows[i]))
            return false;
        read |= lse_row_has_value(with->view->study, &with->rows[i]);
    }
    return read;
}

static bool has_grown(const lse_overlap *with, const lse_import_series *series) {
    return series->twins == series->rows && (series->named || !series->moved) &&
           (series->planned || with->count > series->rows);
}

/* Passes and fails agree by chance, so it takes more to show the same sheet: all of its rows and
 * more results, or the same file with its numbers or all of its rows. */
static void doubt_series(const lse_overlap *with) {
    bool found = false;
    for (size_t i = 1; i < with->series_count; i++) {
        lse_import_series *series = &with->series[i];
        bool same_file = series->named && (series->twins == series->rows || series->last_run);
        series->doubted =
            series->same && !has_grown(with, series) && (with->replicates || !same_file);
        found |= series->named && series->same && !series->doubted;
    }
    for (size_t i = 1; i < with->series_count; i++) {
        lse_import_series *series = &with->series[i];
        series->dismissed =
            found ? series->same && !series->named : series->doubted && with->replicates;
        series->same &= !series->dismissed;
    }
    with->series->doubted = true;
    with->series->dismissed = with->replicates;
}

void lse_series_judge(const lse_overlap *with, uint32_t file) {
    size_t named = lse_journal_sheet(&with->view->journal, file);
    bool numbered = lse_last_run(with->rows, with->count);
    for (size_t i = 1; i < with->series_count; i++) {
        with->series[i].named = with->series[i].sheet == named;
        judge_series(&with->series[i], with->count);
        if (!numbered && !with->replicates)
            suspect_series(with, i);
    }
    if (is_coarse(with))
        doubt_series(with);
}
