#include "reliability/paper/scorer.h"

#include "base/parallel.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"
#include "reliability/paper/slopes.h"

enum {
    SLAB_CELLS = 100, /* few enough that a tile's slopes stay in the first cache */
    DEFAULT_MEMORY = 128 << 20,
    THREAD_WORTH = 1 << 21, /* the multiplications that repay starting a thread */
    FEW_DESIGNS = 8,        /* with so few, values are often too small for a coarse ladder */
};

typedef struct {
    lse_tile tile;
    lse_flip_scratch scratch;
} worker;

struct lse_scorer {
    const lse_lookahead *look;
    const lse_progress *progress;
    lse_flip_rule rule;
    const float *table; /* NULL unless rough slopes apply */
    worker *workers;
    size_t worker_count;
    lse_slab *slabs;
    size_t slab_designs, slab_count, block_slabs;
    size_t first_slab, held_slabs; /* the block in memory */
    /* The pass under way: */
    const size_t *cells;
    size_t count;
    bool rough, exact;
    double *sums;
};

lse_scorer *lse_scorer_new(const lse_lookahead *look, const lse_progress *progress,
                           lse_arena *arena) {
    size_t environments = look->grid->environments.count;
    lse_scorer *s = LSE_TAKE(arena, lse_scorer, 1);
    if (!s)
        return NULL;
    s->look = look;
    s->progress = progress;
    s->slab_designs = lse_most(SLAB_CELLS / environments, 1);
    s->slab_count = (look->undecided_count + s->slab_designs - 1) / s->slab_designs;
    size_t cell_bytes = (look->gp->points.count + look->grid->dimensions + 7) * sizeof(double);
    size_t fit = (look->memory ? look->memory : DEFAULT_MEMORY) /
                 (s->slab_designs * environments * cell_bytes);
    s->block_slabs = lse_least(lse_most(fit, 1), s->slab_count);
    s->worker_count = look->workers ? look->workers : lse_workers();
    s->slabs = LSE_TAKE(arena, lse_slab, s->block_slabs);
    s->workers = LSE_TAKE(arena, worker, s->worker_count);
    s->table = lse_rough_applies(look) ? lse_rough_table(look, arena) : NULL;
    bool ok = lse_flip_rule_init(&s->rule, look, arena);
    for (size_t i = 0; ok && i < s->block_slabs; i++)
        ok = lse_slab_reserve(&s->slabs[i], look, s->slab_designs, arena);
    for (size_t i = 0; ok && i < s->worker_count; i++)
        ok = lse_tile_reserve(&s->workers[i].tile, look, s->slab_designs, arena) &&
             lse_flip_scratch_init(&s->workers[i].scratch, environments, arena);
    return ok ? s : NULL;
}

static void load_slab(void *context, size_t task, size_t worker_index) {
    (void)worker_index;
    lse_scorer *s = context;
    size_t first = (s->first_slab + task) * s->slab_designs;
    lse_slab_load(&s->slabs[task], &s->rule, s->look, s->look->undecided + first,
                  lse_least(s->slab_designs, s->look->undecided_count - first));
    if (s->table)
        lse_rough_load_slab(&s->slabs[task], s->look);
}

/* Adds to the first `used` sums the measure of the design that starts at a slab's `cell`. */
static void score_design(const lse_scorer *s, worker *self, const lse_slab *slab, size_t cell,
                         size_t used, double *sums) {
    const lse_tile *tile = &self->tile;
    const lse_room *room = slab->room + cell;
    if (!s->exact) {
        lse_flips_bound(&s->rule, room, tile->rough + cell * LSE_LANES, tile->error + cell,
                        &self->scratch, sums);
        return;
    }
    /* A bound of 0 spares the sweep, but only a ladder that covers the whole reach gives one. */
    double bound[LSE_LANES] = {0};
    bool screened = s->rule.unseen == 0;
    if (screened)
        lse_flips_bound(&s->rule, room, tile->rough + cell * LSE_LANES, tile->error + cell,
                        &self->scratch, bound);
    for (size_t lane = 0; lane < used; lane++)
        if (!screened || bound[lane] > 0)
            sums[lane] += lse_flips_chance(&s->rule, room, tile->slopes + cell * LSE_LANES + lane,
                                           &self->scratch);
}

static void score_tile(void *context, size_t task, size_t worker_index) {
    lse_scorer *s = context;
    worker *self = &s->workers[worker_index];
    size_t first = task * LSE_LANES, used = lse_least(LSE_LANES, s->count - first);
    double sums[LSE_LANES];
    for (size_t lane = 0; lane < LSE_LANES; lane++) {
        size_t i = first + lse_least(lane, used - 1);
        self->tile.cells[lane] = s->cells ? s->cells[i] : i;
        sums[lane] = s->sums[i];
    }
    self->tile.used = used;
    lse_tile_load(&self->tile, s->look);
    if (s->rough)
        lse_rough_load_tile(&self->tile, s->look, s->table);
    for (const lse_slab *slab = s->slabs; slab < s->slabs + s->held_slabs; slab++) {
        (s->rough ? lse_rough_slopes : lse_tile_slopes)(&self->tile, s->look, slab);
        for (size_t cell = 0; cell < slab->points.count; cell += s->rule.environments)
            score_design(s, self, slab, cell, used, sums);
    }
    memcpy(s->sums + first, sums, used * sizeof *sums);
}

/* For tasks that together take `each` multiplications a cell of the block, and `share` of the pass.
 */
static bool run_tasks(lse_scorer *s, size_t count, size_t each, lse_task *task, double share,
                      lse_error *error) {
    lse_job job = {s->progress, "scoring the candidates",
                   (double)s->first_slab / (double)s->slab_count, share, error};
    size_t work = each * s->held_slabs * s->slab_designs * s->rule.environments;
    size_t workers =
        s->look->workers ? s->worker_count : lse_least(s->worker_count, 1 + work / THREAD_WORTH);
    return lse_parallel(count, workers, task, s, job);
}

static bool score_block(lse_scorer *s, size_t first_slab, lse_error *error) {
    size_t points = s->look->gp->points.count;
    if (!s->held_slabs || s->first_slab != first_slab) {
        s->first_slab = first_slab;
        s->held_slabs = lse_least(s->block_slabs, s->slab_count - first_slab);
        if (!run_tasks(s, s->held_slabs, points * points / 2, load_slab, 0, error))
            return false;
    }
    return run_tasks(s, (s->count + LSE_LANES - 1) / LSE_LANES, s->count * (points + 20),
                     score_tile, (double)s->held_slabs / (double)s->slab_count, error);
}

bool lse_score(lse_scorer *scorer, lse_score_kind measure, const size_t *cells, size_t count,
               double *sums, lse_error *error) {
    const lse_lookahead *look = scorer->look;
    scorer->cells = cells;
    scorer->count = count;
    scorer->sums = sums;
    scorer->exact = measure == LSE_VALUE;
    scorer->rough = measure == LSE_QUICK_BOUND && scorer->table;
    /* Values are the same on any ladder, so they keep the one that the block was loaded for. */
    bool coarse = scorer->rough && look->undecided_count > FEW_DESIGNS;
    if (!scorer->held_slabs || (!scorer->exact && coarse != scorer->rule.coarse)) {
        lse_flip_rule_ladder(&scorer->rule, coarse);
        scorer->held_slabs = 0;
    }
    for (size_t i = 0; i < count; i++)
        sums[i] = 0;
    for (size_t first = 0; first < scorer->slab_count; first += scorer->block_slabs)
        if (!score_block(scorer, first, error))
            return false;
    return true;
}
