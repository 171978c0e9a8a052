#include "reliability/pivots.h"

#include "numeric/vector.h"
#include "reliability/draws_of_f.h"

#include <math.h>

enum { DRAWS_USED = 256 };
/* A response on which less of a design turns is left out of it. */
static const double LEAST_SHARE = 0.03;
/* What the pivot counts for beside the cells that partly pass, of which one that half does counts
 * for its weight. */
static const double PIVOT_WEIGHT = 0.02;

typedef struct {
    float margin;
    uint16_t environment;
    uint8_t requirement, variant;
    bool from_high; /* the upper limit is the nearer */
} ranked;

/* The cell at which the mass, summed from the greatest margin down, first exceeds `needed`; the
 * last if it never does. Reorders the cells. */
static ranked pivot_of(ranked *cells, size_t count, const double *weights, double needed) {
    while (count > 1) {
        ranked split = cells[count / 2];
        cells[count / 2] = cells[count - 1];
        size_t above = 0;
        double mass = 0;
        for (size_t j = 0; j + 1 < count; j++) {
            ranked cell = cells[j];
            /* Equal margins are parted by position, or they would all fall on one side. */
            bool higher = cell.margin > split.margin ||
                          (cell.margin == split.margin && cell.environment < split.environment);
            cells[j] = cells[above];
            cells[above] = cell;
            above += higher;
            mass += higher ? weights[cell.environment] : 0;
        }
        if (mass > needed) {
            count = above;
            continue;
        }
        needed -= mass + weights[split.environment];
        if (needed < 0 || above + 1 == count)
            return split;
        cells += above;
        count -= above + 1;
    }
    return cells[0];
}

typedef struct {
    const lse_criterion *criterion;
    size_t design, size; /* the points of a design */
    double unit[LSE_MAX_RESPONSES], inside[LSE_MAX_RESPONSES];
    ranked *cells;
    double *share; /* requirements x size */
    lse_design_room room;
} search;

/* Margins of different responses compare in units of the doubt about each. */
static void begin_design(search *s, size_t design) {
    const lse_criterion *criterion = s->criterion;
    size_t count = criterion->environments;
    s->design = design;
    memset(s->share, 0, criterion->count * s->size * sizeof *s->share);
    for (size_t i = 0; i < criterion->count; i++) {
        const lse_draws *posterior = criterion->requirement[i].posterior;
        double sum = 1e-9;
        for (size_t cell = design * count; cell < (design + 1) * count; cell++)
            sum += posterior->sd[cell];
        s->unit[i] = (double)count * lse_warp_slope(&posterior->warp, 0) / sum;
        s->inside[i] = lse_parts_inside(criterion, &criterion->requirement[i]);
    }
}

/* Fills `cells`, in order, with each one's least margin in a draw. */
static void rank_cells(const search *s, size_t draw) {
    const lse_criterion *criterion = s->criterion;
    size_t count = criterion->environments, first = s->design * count, stride = criterion->draws;
    for (size_t j = 0; j < count; j++)
        s->cells[j] = (ranked){INFINITY, (uint16_t)j, 0, 0, false};
    for (size_t i = 0; i < criterion->count; i++) {
        const lse_requirement *r = &criterion->requirement[i];
        double inside = s->inside[i] * r->posterior->noise[draw];
        float low = (float)(r->lenient.low + inside), high = (float)(r->lenient.high - inside);
        const float *value = lse_drawn(r->posterior, first, 0) + draw;
        for (size_t v = 0; v <= r->posterior->variants; v++)
            for (size_t j = 0; j < count; j++, value += stride) {
                bool from_high = high - *value < *value - low;
                float margin = lse_cell_known(criterion, r, first + j) & LSE_NEVER_MAY
                                   ? -1e6F
                                   : (float)s->unit[i] * (from_high ? high - *value : *value - low);
                if (margin < s->cells[j].margin)
                    s->cells[j] = (ranked){margin, (uint16_t)j, (uint8_t)i, (uint8_t)v, from_high};
            }
    }
}

static ranked pivot_among(const search *s) {
    const lse_criterion *criterion = s->criterion;
    return pivot_of(s->cells, criterion->environments, criterion->weights,
                    criterion->alpha + criterion->eps / 2 + LSE_TIE);
}

static void credit(const search *s, ranked cell, double amount) {
    s->share[cell.requirement * s->size + cell.variant * s->criterion->environments +
             cell.environment] += cell.from_high ? -amount : amount;
}

/* Shares out one draw among the cells that partly pass in it, and its pivot. */
static void credit_graded(const search *s, size_t draw, double balance) {
    const lse_criterion *criterion = s->criterion;
    double part[LSE_MAX_ENVIRONMENTS], total = PIVOT_WEIGHT;
    rank_cells(s, draw);
    for (size_t j = 0; j < criterion->environments; j++) {
        double miss = s->room.miss[j * criterion->draws + draw];
        total += part[j] = 4 * criterion->weights[j] * miss * (1 - miss);
    }
    for (size_t j = 0; j < criterion->environments; j++)
        credit(s, s->cells[j], balance * part[j] / total);
    credit(s, pivot_among(s), balance * PIVOT_WEIGHT / total);
}

/* Adds up, for each point, the draws that turn on it. Those in which the verdict hangs in the
 * balance count most. */
static void tally(const search *s) {
    const lse_criterion *criterion = s->criterion;
    size_t used = lse_least(criterion->draws, DRAWS_USED);
    bool graded = lse_graded(criterion);
    double f[LSE_MOST_DRAWS], margin[DRAWS_USED], sum = 0, squares = 0, count = (double)used;
    ranked found[DRAWS_USED];
    if (graded) {
        lse_design_misses misses;
        lse_sum_misses(criterion, LSE_AS_ALLOWED, s->design, s->room, &misses, NULL);
        lse_draws_of_f(criterion, &misses, s->room, f);
    }
    for (size_t i = 0; i < used; i++) {
        size_t draw = lse_spaced(i, used, criterion->draws);
        if (!graded) {
            rank_cells(s, draw);
            found[i] = pivot_among(s);
        }
        margin[i] = graded ? f[draw] - criterion->alpha : found[i].margin;
        sum += margin[i];
        squares += margin[i] * margin[i];
    }
    double variance = fmax((squares - sum * sum / count) / count, 1e-30);
    for (size_t i = 0; i < used; i++) {
        double balance = 1 / (1 + margin[i] * margin[i] / variance);
        if (graded)
            credit_graded(s, lse_spaced(i, used, criterion->draws), balance);
        else
            credit(s, found[i], balance);
    }
}

/* Keeps at most LSE_MAX_PIVOTS cells: those on which evenly spaced marks fall when the shares are
 * laid end to end. Returns how many. */
static size_t thin(const double *share, size_t count, size_t first, size_t *cell, double *weight) {
    double total = 0, passed = 0;
    size_t kept = 0, marks = 0, pivots = 0;
    for (size_t j = 0; j < count; j++)
        total += fabs(share[j]), pivots += share[j] != 0;
    for (size_t j = 0; j < count; j++) {
        if (share[j] == 0)
            continue;
        passed += fabs(share[j]) / total;
        size_t reached = (size_t)(passed * LSE_MAX_PIVOTS + 0.5);
        double part = pivots <= LSE_MAX_PIVOTS
                          ? share[j] / total
                          : copysign((double)(reached - marks) / LSE_MAX_PIVOTS, share[j]);
        marks = reached;
        if (part != 0)
            cell[kept] = first + j, weight[kept++] = part;
    }
    return kept;
}

static void keep_pivots(const search *s, size_t index, lse_pivots *pivots) {
    size_t count = s->criterion->count;
    double part[LSE_MAX_RESPONSES] = {0}, total = 0, kept = 0;
    for (size_t i = 0; i < count * s->size; i++) {
        part[i / s->size] += fabs(s->share[i]);
        total += fabs(s->share[i]);
    }
    for (size_t i = 0; i < count; i++)
        kept += part[i] = part[i] > LEAST_SHARE * total ? part[i] : 0;
    for (size_t i = 0; i < count; i++) {
        lse_pivots *own = &pivots[i];
        size_t first = own->first[index];
        own->share[index] = part[i] > 0 ? part[i] / kept : 0;
        own->first[index + 1] =
            first + (part[i] > 0 ? thin(s->share + i * s->size, s->size, s->design * s->size,
                                        own->point + first, own->weight + first)
                                 : 0);
    }
}

static lse_pivots pivots_for(size_t response, size_t count, lse_arena *arena) {
    return (lse_pivots){response,
                        count,
                        LSE_TAKE(arena, size_t, count + 1),
                        LSE_TAKE(arena, size_t, (count * LSE_MAX_PIVOTS)),
                        LSE_TAKE(arena, double, (count * LSE_MAX_PIVOTS)),
                        LSE_TAKE(arena, double, count)};
}

bool lse_rival_pivots(lse_pivots *pivots, const lse_criterion *criterion, size_t response,
                      const size_t *designs, size_t count, size_t named, lse_arena *arena) {
    size_t environments = criterion->environments,
           size = environments * (criterion->requirement->posterior->variants + 1);
    double *share = LSE_TAKE(arena, double, 2 * environments);
    *pivots = pivots_for(response, count, arena);
    if (!share || arena->failed)
        return false;
    for (size_t j = 0; j < environments; j++)
        share[environments + j] = -(share[j] = criterion->weights[j]);
    for (size_t i = 0; i < count; i++) {
        size_t first = pivots->first[i], *point = pivots->point + first;
        size_t kept = designs[i] == named
                          ? 0
                          : thin(share, 2 * environments, 0, point, pivots->weight + first);
        for (size_t k = 0; k < kept; k++)
            point[k] = point[k] < environments ? designs[i] * size + point[k]
                                               : named * size + point[k] - environments;
        pivots->first[i + 1] = first + kept;
    }
    return true;
}

bool lse_find_pivots(lse_pivots *pivots, const lse_criterion *criterion, const size_t *designs,
                     size_t count, lse_arena *arena) {
    size_t size = criterion->environments * (criterion->requirement->posterior->variants + 1);
    search s = {.criterion = criterion,
                .size = size,
                .cells = LSE_TAKE(arena, ranked, criterion->environments),
                .share = LSE_TAKE(arena, double, (criterion->count * size)),
                .room = lse_design_room_take(criterion, arena)};
    for (size_t i = 0; i < criterion->count; i++)
        pivots[i] = pivots_for(criterion->requirement[i].response, count, arena);
    if (!s.cells || !s.share || arena->failed)
        return false;
    for (size_t i = 0; i < count; i++) {
        begin_design(&s, designs[i]);
        tally(&s);
        keep_pivots(&s, i, pivots);
    }
    return true;
}
