/* Telling summary rows from readings. Three things speak for a summary: a label that names a
 * statistic, a label that stands out in its column, and numbers that are a statistic of the rows
 * above. One alone is never enough, since an operator may be called Max and a centre point may read
 * the mean. Rows that follow each other are judged together. */
#include "base/words.h"
#include "table/block.h"
#include "table/statistics.h"

#include <string.h>

/* Rows at either end get a closer look, as do those of a table that was made by hand. */
enum { END_ROWS = 24, HANDMADE_ROWS = 2000, LONGEST_RUN = 32, REMEMBERED = 1024 };
/* Mean, deviation, least and most: more rows than that have labels, or a gap above them. */
enum { BARE_RUN = 4 };

/* Chances of a fit by luck: small enough beside another sign, and small enough alone. */
static const double unlikely = 0.05, remote = 0.005;

typedef struct {
    size_t row;
    const char *label; /* "" if it has none */
    lse_naming naming;
    bool repeats;      /* the label of the row above */
    bool leads;        /* the label comes before the readings, and is no repeat */
    bool stands_out;   /* a word among numbers, dates or codes, or no level of its category */
    bool may_be_level; /* of a category whose levels the caller does not know */
    bool set_off;      /* by a gap, or by an empty field where the other rows have their number */
    bool alone;        /* near an end of the table, with a label that no row further in has */
    bool first; /* near the top, with a label that no row above has: it may close the first group */
    bool last;  /* no reading follows it */
    unsigned fits;
    double chance;
} suspect;

typedef struct {
    lse_block_search *search;
    lse_column_moments *all,
        *group;     /* of the readings so far, and of those since the last summary */
    size_t counted; /* rows that the moments have been through */
    bool group_ended;
    suspect run[LONGEST_RUN];
    size_t length;
    const char *plain_label[REMEMBERED]; /* by hash: some that name no statistic */
    const char *skipped_label[LONGEST_RUN];
    size_t skipped_labels;
} sifter;

static bool is_near_end(const sifter *sift, size_t row) {
    return row + END_ROWS >= sift->search->rows;
}

/* Whether another of the first `rows` rows has the same label. */
static bool recurs(const lse_table *table, size_t row, size_t column, size_t rows) {
    const char *label = lse_table_text(table, row, column);
    for (size_t other = 0; other < rows && other < HANDMADE_ROWS; other++)
        if (other != row && !strcmp(label, lse_table_text(table, other, column)))
            return true;
    return false;
}

/* A spreadsheet labels the subtotal of the group A as "A Average". */
static bool is_subtotal(const lse_table *table, size_t row, size_t column) {
    const char *group = row ? lse_table_text(table, row - 1, column) : "";
    const char *rest = *group ? lse_name_skip(lse_table_text(table, row, column), group) : NULL;
    return rest && *rest == ' ' && lse_statistic_naming(rest) == LSE_IS_STATISTIC;
}

static bool was_skipped_before(const sifter *sift, const char *label) {
    for (size_t i = 0; i < sift->skipped_labels; i++)
        if (!strcmp(sift->skipped_label[i], label))
            return true;
    return false;
}

/* 1-3 or 95% CI among the numbers of specimens. */
static bool is_odd_code(const lse_table *table, const char *label, size_t column) {
    return !table->column[column].needed &&
           lse_profile_is_numeric(&table->column[column].profile) &&
           lse_kind_of_field(label) == LSE_CODE;
}

/* Below another summary, 25% or 3s is a label too. */
static bool is_word(const sifter *sift, const char *label, size_t column) {
    const char *first = lse_table_text(sift->search->table, 0, column);
    lse_kind kind = lse_kind_of_field(label);
    return kind == LSE_PROSE ||
           (!sift->length && is_odd_code(sift->search->table, label, column)) ||
           (kind == LSE_CODE && sift->length && sift->run->naming &&
            (lse_is_number(first) || (strchr(label, '%') && !strchr(first, '%'))));
}

static bool is_category(const lse_table *table, size_t column) {
    const lse_column *about = &table->column[column];
    return about->needed && table->columns_known && !lse_profile_is_numeric(&about->profile);
}

/* The S of S, M and L, or PBSF among 3-Cl and 3-CF3: a word that other rows of data have too. */
static bool is_group_name(const sifter *sift, size_t row, size_t column, lse_naming naming) {
    const lse_table *table = sift->search->table;
    const char *label = lse_table_text(table, row, column);
    const lse_column *about = &table->column[column];
    bool specimens = column == 0 && !about->needed && lse_profile_has_digits(&about->profile);
    if (lse_profile_is_numeric(&about->profile) || specimens)
        return false;
    if (!naming)
        return !is_near_end(sift, row) || recurs(table, row, column, sift->search->rows);
    return (row > 0 && !strcmp(label, lse_table_text(table, row - 1, column))) ||
           (row + 1 < sift->search->rows && !strcmp(label, lse_table_text(table, row + 1, column)));
}

/* Labels recur, and looking their words up is slow. */
static lse_naming naming_of(sifter *sift, const char *label) {
    const char **plain = &sift->plain_label[lse_word_hash(label) % REMEMBERED];
    if (*plain && !strcmp(*plain, label))
        return LSE_NO_STATISTIC;
    lse_naming naming = lse_statistic_naming(label);
    *plain = naming ? *plain : label;
    return naming;
}

/* A label `leads` if it comes before the row's readings. */
static void consider_label(sifter *sift, size_t column, bool leads, suspect *found) {
    const lse_table *table = sift->search->table;
    size_t row = found->row;
    const char *label = lse_table_text(table, row, column);
    bool digits = lse_profile_has_digits(&table->column[column].profile);
    bool category = is_category(table, column), levels_known = sift->search->options->is_label;
    bool at_end = is_near_end(sift, row);
    /* What follows is slow, and most fields are numbers, dates or levels. */
    if (!*label ||
        (*label >= '0' && *label <= '9' && !sift->length &&
         !(at_end && is_odd_code(table, label, column))) ||

        (table->column[column].needed && lse_is_known_label(sift->search, label)))
        return;
    /* Statistics beside the table have their own values, and say nothing of the row. */
    if (!leads && column + 1 < table->columns && !table->column[column + 1].needed &&
        lse_is_number(lse_table_text(table, row, column + 1)))
        return;
    lse_naming naming = naming_of(sift, label);
    if (naming != LSE_IS_STATISTIC && is_group_name(sift, row, column, naming))
        return;
    bool word = naming > LSE_HINTS_STATISTIC || is_word(sift, label, column);
    bool subtotal = naming == LSE_HINTS_STATISTIC && is_subtotal(table, row, column);
    bool foreign = (digits && leads) || (category && levels_known) ||
                   (leads && !naming && lse_text_kind(label) == LSE_CODE);
    bool stands_out = subtotal || (word && foreign) ||
                      (naming == LSE_IS_STATISTIC && was_skipped_before(sift, label));
    bool better = naming != found->naming ? naming > found->naming
                  : stands_out            ? !found->stands_out
                                          : word && leads && at_end && !*found->label;
    if (!better)
        return;
    found->label = label;
    found->naming = subtotal ? LSE_IS_STATISTIC : naming;
    found->stands_out = stands_out;
    found->may_be_level = category && !levels_known;
    found->repeats = row > 0 && !strcmp(label, lse_table_text(table, row - 1, column));
    found->leads = leads && !found->repeats;
    found->alone =
        leads && (at_end || row < END_ROWS) && !recurs(table, row, column, sift->search->rows);
    found->first = leads && row < END_ROWS && !recurs(table, row, column, row);
}

/* False for a row that nothing but arithmetic could speak against, and that is not worth it. */
static bool look_at(sifter *sift, size_t row, suspect *found) {
    const lse_block_search *search = sift->search;
    const lse_table *table = search->table;
    const lse_record *record = lse_record_at(&table->records, row);
    bool handmade = search->rows <= HANDMADE_ROWS && !search->options->every_row;
    bool close = handmade || is_near_end(sift, row);
    size_t lead = lse_row_lead(table, row);
    *found = (suspect){.row = row, .label = ""};
    bool leads = true;
    for (size_t i = lead; i < table->columns && i < record->fields && (close || leads); i++) {
        consider_label(sift, i, leads, found);
        leads &= !table->column[i].needed || !lse_starts_like_number(lse_table_text(table, row, i));
    }
    if (is_near_end(sift, row))
        found->set_off = lse_row_follows_gap(table, row) ||
                         (lead > 0 && lse_profile_has_digits(&table->column[0].profile));
    if (!*found->label && !found->set_off && !sift->length && !(handmade && is_near_end(sift, row)))
        return false;
    found->last =
        row + 1 == search->rows || lse_record_census(&table->records, record + 1).numbers == 0;
    /* A tester may print OK beside its mean too. A log's row is what its status says. */
    bool plain_summary =
        found->naming == LSE_IS_STATISTIC && found->stands_out && !search->options->every_row;
    bool numbers = false;
    for (size_t i = 0; i < record->fields; i++) {
        const char *field = lse_table_text(table, row, i);
        if (lse_is_outcome(field) && !lse_word_means_missing(field) && !plain_summary)
            return false;
        numbers |= lse_starts_like_number(field) || lse_word_means_missing(field);
    }
    return numbers && !lse_row_is_trusted(table, search->options, row, 0);
}

static void do_arithmetic(sifter *sift, suspect *found) {
    const lse_table *table = sift->search->table;
    size_t end = sift->length ? sift->run[0].row : found->row;
    for (; sift->counted < end; sift->counted++) {
        if (sift->search->skip[sift->counted]) {
            sift->group_ended = true;
            continue;
        }
        if (sift->group_ended)
            memset(sift->group, 0, table->columns * sizeof *sift->group);
        sift->group_ended = false;
        lse_moments_add_row(sift->all, table, sift->counted);
        lse_moments_add_row(sift->group, table, sift->counted);
    }
    found->fits = lse_moments_fit_row(sift->group, table, found->row, &found->chance);
    if (!found->fits)
        found->fits = lse_moments_fit_row(sift->all, table, found->row, &found->chance);
}

static bool is_computed(const suspect *row) {
    return row->fits & (LSE_FITS_MEAN | LSE_FITS_SUM | LSE_FITS_SPREAD);
}

static bool is_marked(const suspect *row) {
    return row->naming || row->stands_out;
}

static bool is_sure(const suspect *row) {
    if (row->may_be_level)
        return row->naming == LSE_IS_STATISTIC && (row->fits & LSE_FITS_SUM);
    if (row->naming == LSE_IS_STATISTIC)
        return row->stands_out || (row->leads && (is_computed(row) || (row->fits && row->alone)));
    return row->naming && row->stands_out &&
           (row->naming == LSE_HINTS_STATISTIC ? is_computed(row) : row->fits != 0);
}

/* Whether a row is a summary if its neighbour is. */
static bool may_join(const sifter *sift, const suspect *row) {
    if (row->naming == LSE_IS_STATISTIC)
        return row->stands_out || row->fits || row->alone || (sift->length && row->leads);
    if (row->stands_out)
        return row->naming == LSE_MAY_BE_STATISTIC || row->fits || sift->length;
    return row->naming ? row->fits != 0 : is_computed(row) || (row->fits && sift->length);
}

static bool is_lone_statistic(const suspect *row) {
    return row->stands_out && row->alone && row->fits && !row->may_be_level &&
           lse_text_kind(row->label) == LSE_PROSE;
}

static bool is_doubtful(const suspect *row, const suspect *run, size_t length) {
    if (row->may_be_level && row->naming)
        return row->alone && is_computed(row);
    if (row->naming == LSE_IS_STATISTIC)
        return row->stands_out || row->alone ||
               (is_computed(row) && (!row->repeats || row->chance < unlikely));
    /* Among names, Max is a person, unless it closes the table and luck does not explain it. */
    if (row->naming == LSE_MAY_BE_STATISTIC)
        return row->stands_out ||
               (row->alone && run[length - 1].last &&
                (row->chance < 3 * unlikely || (row > run && row[-1].naming && row[-1].alone)));
    /* The highest and the lowest, in an unknown language. */
    if (row > run && is_lone_statistic(row) && is_lone_statistic(row - 1))
        return true;
    bool central = row->fits & (LSE_FITS_MEAN | LSE_FITS_SUM);
    if (!*row->label)
        return central && row->set_off && row->chance < unlikely;
    if (central && row->first && row->stands_out && !row->may_be_level)
        return true;
    return central && row->alone &&
           (row->naming || (row->stands_out && !row->may_be_level) ||
            (row->last && row->chance < remote));
}

/* A mean and a spread, one under the other, are too much for luck. */
static bool is_proven_together(const suspect *run, size_t length) {
    double chance = 1;
    size_t means = 0, spreads = 0, fitting = 0, labelled = 0;
    for (const suspect *row = run; row < run + length; row++) {
        chance *= row->fits ? row->chance : 1;
        fitting += row->fits != 0;
        labelled += row->fits && row->stands_out;
        means += (row->fits & LSE_FITS_MEAN) != 0;
        spreads += (row->fits & LSE_FITS_SPREAD) && !(row->fits & LSE_FITS_MEAN);
    }
    if (labelled > 1 && !run->may_be_level)
        return means + spreads && chance < unlikely;
    return means && spreads && fitting > 1 && chance < remote / 10;
}

static bool refuse(const sifter *sift, const suspect *row) {
    const lse_table *table = sift->search->table;
    char what[LSE_MESSAGE_SIZE / 8] = "this row";
    if (*row->label)
        snprintf(what, sizeof what, "the row '%.60s'", row->label);
    return LSE_FAIL(sift->search->error, LSE_BAD_INPUT,
                    sift->search->options->every_row
                        ? "%s:%zu: %s is a summary of other rows, and a log holds only readings; "
                          "delete it, or make its status 'excluded'"
                        : "%s:%zu: %s is ambiguous: it may be a summary of other rows, or data; "
                          "delete it, or if it is data, label it like them or move it to the top",
                    table->file, lse_table_line(table, row->row), what);
}

static bool lacks_needed_field(const lse_table *table, size_t row) {
    for (size_t i = 0; i < table->columns; i++)
        if (table->column[i].needed && !*lse_table_text(table, row, i))
            return true;
    return false;
}

static bool judge_run(sifter *sift) {
    lse_block_search *search = sift->search;
    size_t length = sift->length, first_sure = 0, last_sure = 0;
    const suspect *run = sift->run;
    sift->length = 0;
    while (first_sure < length && !is_sure(&run[first_sure]))
        first_sure++;
    for (size_t i = 0; i < length; i++)
        last_sure = run[i].fits || run[i].naming ? i : last_sure;
    /* Of many rows, some two will fit by luck, so within a table a label must stand out too. */
    bool together =
        length &&
        (run->stands_out || run->naming == LSE_IS_STATISTIC ||
         (run[length - 1].last && (run->set_off || run->alone || length <= BARE_RUN))) &&
        is_proven_together(run, length);
    bool proven = together || first_sure < length;
    for (size_t i = 0; i < length; i++) {
        const suspect *row = &run[i];
        if (!proven || (!is_marked(row) && i < first_sure && first_sure < length)) {
            if (!search->options->every_row && is_doubtful(row, run, length))
                return refuse(sift, row);
            continue;
        }
        bool unexplained = i > last_sure && !lacks_needed_field(search->table, row->row);
        /* Arithmetic alone drops no row: nothing shows the user why. */
        bool unannounced = first_sure == length && !run->set_off &&
                           (!run->alone || run->may_be_level) && !is_marked(run);
        if (search->options->every_row || unannounced || unexplained)
            return refuse(sift, row);
        search->skip[row->row] = true;
        if (sift->skipped_labels < LONGEST_RUN && !was_skipped_before(sift, row->label))
            sift->skipped_label[sift->skipped_labels++] = row->label;
    }
    return true;
}

static bool sift_rows(sifter *sift) {
    for (size_t row = 0; row < sift->search->rows; row++) {
        suspect next;
        bool suspected = !sift->search->skip[row] && look_at(sift, row, &next);
        if (suspected)
            do_arithmetic(sift, &next);
        /* The rows before it may have been readings after all, of which this is the summary. */
        if (suspected && sift->length && is_marked(&next) &&
            !is_marked(&sift->run[sift->length - 1]) && !is_marked(sift->run)) {
            if (!judge_run(sift))
                return false;
            do_arithmetic(sift, &next);
        }
        bool joins = suspected && may_join(sift, &next);
        if (sift->length && (!joins || sift->length == LONGEST_RUN) && !judge_run(sift))
            return false;
        if (joins)
            sift->run[sift->length++] = next;
    }
    return judge_run(sift);
}

bool lse_mark_summaries(lse_block_search *search) {
    size_t columns = search->table->columns;
    lse_column_moments *moments = calloc(2 * columns + 1, sizeof *moments);
    if (!moments)
        return LSE_NO_MEMORY(search->error);
    sifter sift = {.search = search, .all = moments, .group = moments + columns};
    bool ok = sift_rows(&sift);
    free(moments);
    return ok;
}
