/* The study's entries, less what a request fixes or bars, as a space to search. */
#include "space/domain.h"

#include "model/coordinates.h"
#include "numeric/vector.h"
#include "study/space.h"

#include <math.h>

enum {
    MOST_STEPS = 1024,   /* a resolution that leaves no more values makes them levels */
    MOST_LISTED = 20000, /* a space of no more points is scored whole */
};

bool lse_setting_agrees(const lse_study *study, const double *setting, const double *fixed) {
    for (size_t f = 0; fixed && f < study->factors; f++)
        if (!isnan(fixed[f]) && lse_value_snap(study, f, setting[f]) != fixed[f])
            return false;
    return true;
}

static void read_point(const lse_domain *domain, const double *point, double *setting) {
    for (size_t f = 0; f < domain->study->factors; f++) {
        double held = lse_held(domain->fixed, f);
        setting[f] = isnan(held) ? lse_coordinate_value(domain->study, f, point[f]) : held;
    }
}

static void round_each(const lse_domain *domain, double *setting) {
    for (size_t f = 0; f < domain->study->factors; f++)
        if (isnan(lse_held(domain->fixed, f)))
            setting[f] = lse_value_settable(domain->study, f, setting[f]);
}

static bool find_setting(const lse_domain *domain, const double *point, double *setting,
                         bool thorough) {
    read_point(domain, point, setting);
    if (domain->space.region)
        return lse_ties_settle(&domain->space.region->ties, setting, thorough);
    round_each(domain, setting);
    return true;
}

void lse_domain_setting(const lse_domain *domain, const double *point, double *setting) {
    find_setting(domain, point, setting, true);
}

static bool is_barred(const lse_domain *domain, const double *setting) {
    return domain->barred && domain->barred[lse_setting_cell(domain->study, setting, NULL)];
}

static bool settle(void *context, double *point) {
    lse_domain *domain = context;
    if (!find_setting(domain, point, domain->setting, false))
        return false;
    lse_settings_points(domain->study, domain->setting, 1, point);
    return !is_barred(domain, domain->setting);
}

void lse_domain_close(lse_domain *domain, const double *setting, double radius) {
    const lse_study *study = domain->study;
    for (size_t f = 0; f < study->factors; f++) {
        double held = lse_held(domain->fixed, f), value = lse_value_settable(study, f, setting[f]);
        domain->point[f] = lse_coordinate(study, f, setting[f] == held ? held : value);
    }
    lse_space_take(&domain->space, domain->point, radius);
}

static bool continuous_part(const lse_domain *domain, lse_part *part, lse_arena *arena) {
    const lse_factor *factor = &domain->study->factor[part->first];
    double held = lse_held(domain->fixed, part->first), steps = lse_step_count(factor);
    size_t count = !isnan(held) ? 1 : steps <= MOST_STEPS ? (size_t)steps : 0;
    double *at = LSE_TAKE(arena, double, count);
    for (size_t k = 0; at && k < count; k++)
        at[k] = lse_coordinate(domain->study, part->first,
                               isnan(held) ? lse_step_value(factor, k) : held);
    part->rows = (lse_points){count, count, at};
    part->stepped = factor->log;
    return at != NULL;
}

/* The entry's rows that agree with the fixed factors. A value that is fixed between levels selects
 * the rows of the nearest level, and replaces it. */
static bool listed_part(lse_domain *domain, const lse_entry *entry, lse_part *part,
                        lse_arena *arena) {
    double *at = LSE_TAKE(arena, double, entry->rows * entry->factors), *wanted = domain->setting;
    for (size_t f = 0; f < entry->factors; f++) {
        double held = lse_held(domain->fixed, part->first + f);
        wanted[f] = isnan(held) ? NAN : lse_value_settable(domain->study, part->first + f, held);
    }
    part->rows = (lse_points){0, entry->rows, at};
    for (size_t row = 0; at && row < entry->rows; row++) {
        bool agrees = true;
        for (size_t f = 0; f < entry->factors; f++) {
            double level = entry->factors == 1
                               ? lse_sorted_level(domain->study, part->first, row)
                               : lse_entry_value(domain->study, entry, row, part->first + f);
            agrees = agrees && (isnan(wanted[f]) || wanted[f] == level);
            level = isnan(wanted[f]) ? level : lse_held(domain->fixed, part->first + f);
            at[f * entry->rows + part->rows.count] =
                lse_coordinate(domain->study, part->first + f, level);
        }
        part->rows.count += agrees;
    }
    return at != NULL;
}

/* Each row gets the same share of what a starting plan spends, so dear ones come less often. */
static bool share_by_cost(const lse_domain *domain, size_t number, lse_part *part,
                          lse_arena *arena) {
    const lse_whole_study *whole = lse_whole(domain->study);
    const lse_row_costs *own = &whole->row_costs[number];
    if (!own->cost)
        return true;
    double *share = LSE_TAKE(arena, double, part->rows.count), total = 0;
    for (size_t row = 0; share && row < part->rows.count; row++) {
        lse_part_choose(part, row, domain->point);
        for (size_t f = part->first; f < part->first + part->dimensions; f++)
            domain->setting[f] = lse_coordinate_value(domain->study, f, domain->point[f]);
        double cost = own->cost[lse_nearest_row_of(domain->study, &whole->written[number],
                                                   own->order, domain->setting + part->first)];
        share[row] = total += 1 / (whole->cheapest + cost - own->least);
    }
    for (size_t row = 0; share && row < part->rows.count; row++)
        share[row] /= total;
    part->share = share;
    return share != NULL;
}

static bool make_part(lse_domain *domain, const lse_entry *entry, lse_part *part, lse_arena *arena,
                      lse_error *error) {
    const lse_factor *factor = &domain->study->factor[entry->first_factor];
    *part = (lse_part){.first = entry->first_factor,
                       .dimensions = entry->factors,
                       .low = lse_coordinate(domain->study, entry->first_factor, factor->low),
                       .high = lse_coordinate(domain->study, entry->first_factor, factor->high)};
    if (!(entry->rows ? listed_part(domain, entry, part, arena)
                      : continuous_part(domain, part, arena)))
        return LSE_NO_MEMORY(error);
    if (entry->rows && !part->rows.count)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "no row of the table that gives %s has all the fixed values: fix fewer of "
                        "its columns",
                        factor->name);
    part->ordered = entry->factors == 1 && factor->kind != LSE_CATEGORY && part->rows.count != 1;
    return true;
}

/* Each leaves a setting and its point in the scratch, and tells whether it may be chosen. */
static bool take_combination(lse_domain *domain, size_t index) {
    const lse_space *space = &domain->space;
    for (size_t p = space->parts; p-- > 0; index /= space->part[p].rows.count)
        lse_part_choose(&space->part[p], index % space->part[p].rows.count, domain->point);
    if (!domain->barred && !space->region)
        return true;
    read_point(domain, domain->point, domain->setting);
    round_each(domain, domain->setting);
    return !lse_setting_breaks(domain->study, domain->setting, false) &&
           !is_barred(domain, domain->setting);
}

static bool take_cell(lse_domain *domain, size_t cell) {
    const lse_study *study = domain->study;
    if (domain->barred && domain->barred[cell])
        return false;
    lse_cell_setting(study, cell, domain->setting);
    for (size_t f = 0; f < study->factors; f++) {
        double held = lse_held(domain->fixed, f);
        if (!isnan(held) && lse_value_settable(study, f, held) != domain->setting[f])
            return false;
        domain->point[f] = lse_coordinate(study, f, isnan(held) ? domain->setting[f] : held);
    }
    return true;
}

/* Lists the points that may be chosen, if they are few. Constraints may leave far fewer cells than
 * the parts have combinations. */
static bool list_points(lse_domain *domain, lse_arena *arena) {
    lse_space *space = &domain->space;
    size_t cells = domain->study->cells;
    double total = 1, unbarred = 0;
    for (size_t p = 0; p < space->parts; p++)
        total *= (double)space->part[p].rows.count;
    bool by_cell = cells && (double)cells < total;
    total = by_cell ? (double)cells : total;
    for (size_t cell = 0; domain->barred && cell < cells; cell++)
        unbarred += !domain->barred[cell];
    double most = domain->barred ? fmin(total, unbarred) : total;
    if (!(total > 0) || most > MOST_LISTED)
        return true;
    size_t room = (size_t)most;
    double *at = LSE_TAKE(arena, double, (room * space->dimensions));
    space->listed = true;
    space->list = (lse_points){0, room, at};
    for (size_t i = 0; at && i < (size_t)total && space->list.count < room; i++)
        if ((by_cell ? take_cell : take_combination)(domain, i))
            lse_point_put(at, room, space->list.count++, space->dimensions, domain->point);
    return at != NULL;
}

bool lse_domain_make(lse_domain *domain, const lse_study *study, const double *fixed,
                     const bool *barred, size_t room, lse_arena *arena, lse_error *error) {
    size_t factors = study->factors;
    const lse_whole_study *whole = lse_whole(study);
    lse_part *part = LSE_TAKE(arena, lse_part, whole->written_entries);
    double *reach = LSE_TAKE(arena, double, factors);
    *domain = (lse_domain){
        .study = study,
        .fixed = fixed,
        .barred = study->cells ? barred : NULL,
        .space = {.dimensions = factors,
                  .parts = whole->written_entries,
                  .part = part,
                  .reach = reach,
                  .settle = settle,
                  .context = domain,
                  .taken = {.point = LSE_TAKE(arena, double, (room * factors)),
                            .radius = LSE_TAKE(arena, double, room)}},
        .setting = LSE_TAKE(arena, double, factors),
        .point = LSE_TAKE(arena, double, factors),
    };
    if (arena->failed)
        return LSE_NO_MEMORY(error);
    for (size_t e = 0; e < whole->written_entries; e++) {
        if (!make_part(domain, &whole->written[e], &part[e], arena, error))
            return false;
        if (!share_by_cost(domain, e, &part[e], arena))
            return LSE_NO_MEMORY(error);
        reach[part[e].first] = part[e].rows.count ? 0 : part[e].high - part[e].low;
    }
    if (study->constraints && !(domain->space.region = lse_region_new(study, fixed, arena, error)))
        return false;
    return list_points(domain, arena) || LSE_NO_MEMORY(error);
}
