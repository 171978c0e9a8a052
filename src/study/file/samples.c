#include "study/file/samples.h"

#include "base/words.h"
#include "study/file/autocorrelation.h"
#include "study/file/dwell.h"
#include "study/file/tables.h"
#include "table/dialect.h"

#include <math.h>

/* A reading may lie up to a gap past the last level, and a little more on a fine grid. */
static bool is_well_outside(const lse_study *study, size_t factor, double value) {
    const lse_factor *f = &study->factor[factor];
    if (f->kind == LSE_CATEGORY || (value >= f->low && value <= f->high))
        return false;
    double gap = lse_level_gap(study, factor, value < f->low ? 0 : f->levels - 1);
    double span = lse_factor_span(f), allowed = fmin(fmax(gap, span / 20), span / 2);
    return lse_distance_outside(f, value) > allowed * (1 + 1e-9);
}

typedef struct {
    lse_loader *load;
    const lse_weight_group *group;
    size_t *column; /* by factor */
    bool *taken;    /* by column: it holds a factor */
    size_t factors; /* of the group */
    size_t outside, first_outside, outside_factor;
} counter;

static bool find_columns(counter *count) {
    lse_loader *load = count->load;
    for (size_t i = 0; i < count->group->entries; i++) {
        const lse_entry *entry = &load->entry[count->group->entry[i]];
        const lse_node *node = load->entry_node[count->group->entry[i]];
        for (size_t f = entry->first_factor; f < entry->first_factor + entry->factors; f++) {
            const char *name = load->factor[f].name;
            if (!lse_node_text(lse_node_get(node, "column"), &name, load->error) ||
                !lse_load_column(load, count->group->table, lse_node_get(node, "samples"), name,
                                 load->factor[f].unit, &count->column[f]))
                return false;
            count->taken[count->column[f]] = true;
            count->factors++;
        }
    }
    return true;
}

/* Fills in the group's values. Sets *level to LSE_NONE for a row that lacks a value or lies
 * outside. */
static bool place_row(counter *count, size_t row, double *value, size_t *level) {
    const lse_study *study = count->load->study;
    const lse_table *table = count->group->table;
    size_t joint = 0;
    *level = LSE_NONE;
    for (size_t i = 0; i < count->group->entries; i++) {
        const lse_entry *entry = &study->entry[count->group->entry[i]];
        for (size_t f = entry->first_factor; f < entry->first_factor + entry->factors;
             f++, value++) {
            if (!*lse_table_text(table, row, count->column[f]))
                return true;
            if (!lse_table_value(study, f, table, row, count->column[f], value, count->load->error))
                return false;
            if (is_well_outside(study, f, *value)) {
                if (count->outside++ == 0) {
                    count->first_outside = row;
                    count->outside_factor = f;
                }
                return true;
            }
        }
        joint = joint * entry->rows +
                lse_nearest_row(study, count->group->entry[i], value - entry->factors);
    }
    *level = joint;
    return true;
}

static bool refuse_outside(const counter *count, size_t inside) {
    const lse_study *study = count->load->study;
    const lse_table *table = count->group->table;
    size_t f = count->outside_factor, row = count->first_outside;
    char low[LSE_NUMBER_SIZE], high[LSE_NUMBER_SIZE];
    lse_error_set(
        count->load->error, LSE_BAD_INPUT,
        "%zu of %zu readings %s well outside the levels, the first here: %.40s against %s "
        "to %s; add levels that cover them, or remove them if they are faulty",
        count->outside, inside + count->outside, count->outside == 1 ? "lies" : "lie",
        lse_table_text(table, row, count->column[f]),
        lse_value_format(study, f, study->factor[f].low, low),
        lse_value_format(study, f, study->factor[f].high, high));
    return lse_table_blame(table, row, count->column[f], count->load->error);
}

/* For each factor with more than two numbers, the rank of its value at each of the group's levels.
 */
static size_t rank_levels(const lse_study *study, const lse_weight_group *group, double *ranks) {
    size_t orders = 0, stride = group->levels;
    for (size_t i = 0; i < group->entries; i++) {
        const lse_entry *entry = &study->entry[group->entry[i]];
        stride /= entry->rows;
        for (size_t j = 0; j < entry->factors; j++) {
            size_t f = entry->first_factor + j;
            if (study->factor[f].kind == LSE_CATEGORY || study->factor[f].levels <= 2)
                continue;
            for (size_t level = 0; level < group->levels; level++) {
                double value = lse_entry_value(study, entry, level / stride % entry->rows, f);
                *ranks++ = (double)lse_nearest_place(study, f, value);
            }
            orders++;
        }
    }
    return orders;
}

/* The record's readings, in the file's order. */
typedef struct {
    size_t count, width;
    size_t *row;
    uint16_t *level;
    double *value; /* count x width */
} readings;

/* Entries that share a record share its keys. */
static const lse_node *record_key(const counter *count, const char *key) {
    const lse_node *node = NULL;
    for (size_t i = 0; !node && i < count->group->entries; i++)
        node = lse_node_get(count->load->entry_node[count->group->entry[i]], key);
    return node;
}

static bool gather(counter *count, readings *read) {
    lse_loader *load = count->load;
    size_t rows = lse_table_rows(count->group->table);
    _Static_assert(LSE_MAX_ENVIRONMENTS <= UINT16_MAX, "a level must fit in the series");
    read->width = count->factors;
    read->level = LSE_TAKE(&load->scratch, uint16_t, rows);
    read->row = LSE_TAKE(&load->scratch, size_t, rows);
    read->value = LSE_TAKE(&load->scratch, double, rows * read->width);
    if (load->scratch.failed)
        return LSE_NO_MEMORY(load->error);
    for (size_t row = 0; row < rows; row++) {
        size_t level = 0;
        if (!place_row(count, row, read->value + read->count * read->width, &level))
            return false;
        if (level != LSE_NONE) {
            read->row[read->count] = row;
            read->level[read->count++] = (uint16_t)level;
        }
    }
    if (count->outside)
        return refuse_outside(count, read->count);
    return read->count || LSE_REFUSE(record_key(count, "samples"), load->error,
                                     "%s has no readings to count; add some, or give weights",
                                     lse_table_file(count->group->table));
}

static bool find_times(const counter *count, const readings *read, lse_timeline *line) {
    lse_loader *load = count->load;
    const lse_table *table = count->group->table;
    const lse_node *node = record_key(count, "time");
    const char *header = NULL;
    size_t column = LSE_NONE;
    *line = (lse_timeline){.column = LSE_NONE};
    if (!lse_node_text(node, &header, load->error))
        return false;
    if (header && lse_word_same(header, "none"))
        return true;
    return (!header || lse_load_column(load, table, node, header, "", &column)) &&
           (lse_table_timeline(table, column, count->taken, read->row, read->count, &load->scratch,
                               line, load->error) ||
            (node && LSE_BLAME(node, load->error)));
}

static bool read_max_gap(const lse_node *node, const lse_timeline *line, double *gap,
                         lse_error *error) {
    static const char *const units[] = {"s", "min", "h", "d"};
    static const double seconds[] = {1, 60, 3600, 86400};
    *gap = NAN;
    if (!node)
        return true;
    if (!line->time)
        return LSE_REFUSE(node, error,
                          "max_gap needs the record's times; add time: HEADER, or remove it");
    char *unit = NULL;
    double number = strtod(node->text, &unit), scale = line->in_seconds || *unit ? NAN : 1;
    for (size_t i = 0; line->in_seconds && i < sizeof units / sizeof *units; i++)
        scale = lse_unit_same(unit, units[i]) ? seconds[i] : scale;
    *gap = number * scale;
    return *gap > 0 ||
           LSE_REFUSE(node, error, "max_gap must be %s",
                      line->in_seconds ? "a time such as 90 s, 30 min, 2 h or 7 d"
                                       : "a number above 0, in the unit of the record's times");
}

/* Rows may be events, which count the same however they are spaced. */
static void mention_times(const counter *count, const readings *read, size_t column) {
    static const double slight = 0.05;
    const lse_weight_group *group = count->group;
    double *excess = LSE_TAKE(&count->load->scratch, double, group->levels), total = 0, moved = 0;
    for (size_t i = 0; excess && i < read->count; i++)
        excess[read->level[i]] += 1 / (double)read->count;
    for (size_t i = 0; i < group->levels; i++)
        total += group->weights[i];
    for (size_t i = 0; excess && i < group->levels; i++)
        moved += fabs(excess[i] - group->weights[i] / total);
    if (moved > slight)
        LSE_LOAD_WARN(
            count->load,
            "%.200s has uneven times, so each reading counts for as long as it lasted; add time: "
            "\"%.80s\" to its entry if that is right, or time: none to count every row once",
            lse_table_file(group->table), lse_table_header(group->table, column));
}

/* The levels at even steps of time: as many as equal readings would have to be for the same
 * variance of their mean (Kish). */
static size_t sample_evenly(const readings *read, lse_dwell dwell, uint16_t *series) {
    double total = 0, squares = 0;
    for (size_t i = 0; i < read->count; i++) {
        double duration = dwell.duration ? dwell.duration[i] : 1;
        total += duration;
        squares += duration * duration;
    }
    size_t steps = (size_t)fmax(1, fmin(round(total * total / squares), (double)read->count));
    double end = 0;
    for (size_t i = 0, step = 0; i < read->count; i++) {
        end += dwell.duration ? dwell.duration[dwell.order[i]] : 1;
        while (step < steps && ((double)step + 0.5) * total < end * (double)steps)
            series[step++] = read->level[dwell.order[i]];
    }
    return steps;
}

static bool weigh_record(const counter *count, const readings *read, lse_dwell dwell,
                         double *worth) {
    lse_loader *load = count->load;
    const lse_weight_group *group = count->group;
    size_t alike = 0;
    while (alike < read->count && read->level[alike] == read->level[0])
        alike++;
    if (group->levels > 1 && alike == read->count)
        return LSE_REFUSE(record_key(count, "samples"), load->error,
                          "every reading in %s is at one level, so it cannot tell how fast the "
                          "environment changes; record for longer, or give eps as a number",
                          lse_table_file(group->table));
    double *ranks = LSE_TAKE(&load->scratch, double, count->factors * group->levels);
    double *tally = LSE_TAKE(&load->scratch, double, 2 * group->levels);
    uint16_t *series = LSE_TAKE(&load->scratch, uint16_t, read->count);
    if (load->scratch.failed)
        return LSE_NO_MEMORY(load->error);
    lse_series record = {series, sample_evenly(read, dwell, series), group->levels, ranks,
                         rank_levels(load->study, group, ranks)};
    *worth = lse_effective_readings(&record, tally);
    return true;
}

bool lse_count_samples(lse_loader *load, lse_weight_group *group) {
    counter count = {.load = load,
                     .group = group,
                     .column = LSE_TAKE(&load->scratch, size_t, load->study->factors),
                     .taken = LSE_TAKE(&load->scratch, bool, lse_table_columns(group->table))};
    if (load->scratch.failed)
        return LSE_NO_MEMORY(load->error);
    readings read = {0};
    lse_timeline line;
    double max_gap = NAN;
    if (!find_columns(&count) || !gather(&count, &read) || !find_times(&count, &read, &line) ||
        !read_max_gap(record_key(&count, "max_gap"), &line, &max_gap, load->error))
        return false;
    lse_dwell dwell =
        lse_record_dwell(&line, read.value, read.width, read.count, max_gap, &load->scratch);
    if (load->scratch.failed)
        return LSE_NO_MEMORY(load->error);
    for (size_t i = 0; i < read.count; i++)
        group->weights[read.level[i]] += dwell.duration ? dwell.duration[i] : 1;
    if (dwell.duration && !record_key(&count, "time") && !record_key(&count, "max_gap"))
        mention_times(&count, &read, line.column);
    if (dwell.doubtful)
        LSE_LOAD_WARN(load,
                      "%.200s has long gaps, in which the logger is taken to be off; add max_gap "
                      "to its entry to say how long one reading may last",
                      lse_table_file(group->table));
    return !load->study->eps_auto || weigh_record(&count, &read, dwell, &group->readings);
}
