#include "model/draws.h"

#include "base/sort.h"
#include "model/bounded.h"
#include "model/cliff_draws.h"
#include "model/product.h"
#include "numeric/linalg.h"
#include "numeric/normal.h"
#include "numeric/qmc.h"
#include "numeric/vector.h"

#include <math.h>

enum {
    BLOCK_CELLS = 400,
    /* A design's covariance is factored to this rank at most. What is left of each cell's variance
     * is shared with its neighbours in this many groups, which errs towards doubt about F. */
    MAX_RANK = 96,
    MAX_GROUPS = 64,
    MOST_KEPT = 1 << 22, /* prior covariances */
};

typedef struct {
    double *room, *parts, *basis, *mean, *variance, *odds, *left, *covariance, *root, *values;
    double *bounded; /* as `basis`, for the member's bounded readings */
    size_t *point;
} workspace;

typedef struct {
    lse_draws *posterior;
    const lse_ensemble *ensemble;
    const lse_grid *grid;
    uint64_t *fallen;
    size_t own;  /* the points of one design: its variants' cells too */
    size_t size; /* those that are drawn jointly */
    size_t each; /* draws of one member */
    size_t block_designs, rank, groups;
    double *normal;         /* (rank + groups) x draws */
    size_t first_dimension; /* of their Sobol' points */
    double
        *prior; /* for each member, the covariance of any design's cells; NULL if they are many */
    double *offset; /* one a draw, or NULL without lots */
    lse_cliff_draws cliffs;
    lse_bounded *bounded; /* one a member */
    workspace *workspace;
} job;

size_t lse_affordable_draws(size_t points, size_t responses) {
    size_t draws = LSE_MOST_DRAWS;
    while (draws > 256 && (draws * points > (size_t)(draws > 1024 ? 4 : 16) << 20 ||
                           draws * points * responses > 64U << 20))
        draws /= 2;
    return points * responses > 300000 ? draws / 2 : draws;
}

/* The cell with the most variance left, of those that have more than a trace of their own left. */
LSE_INLINE size_t next_pivot(const double *left, const double *variance, size_t count,
                             double floor) {
    size_t pivot = LSE_NONE;
    double most = floor;
    for (size_t j = 0; j < count; j++)
        if (left[j] > most && left[j] > 2e-3 * variance[j])
            most = left[j], pivot = j;
    return pivot;
}

/* Columns from `first` of the prior covariance of one design's points. */
static void prior_columns(const job *self, const lse_kernel *kernel, lse_points points,
                          size_t first, size_t count, double *out) {
    size_t environments = self->posterior->environments;
    double grain = lse_kernel_part(kernel, LSE_TERM_GRAIN),
           own = lse_kernel_part(kernel, LSE_TERM_DESIGN_GRAIN);
    lse_kernel smooth = *kernel;
    for (size_t t = 0; t < smooth.terms; t++)
        smooth.term[t].variance *= smooth.term[t].kind < LSE_TERM_DESIGN_GRAIN;
    lse_kernel_block(&smooth, points, lse_points_slice(points, first, count), out, points.count);
    double amplitude[LSE_MAX_ENVIRONMENTS];
    lse_kernel_amplitudes(kernel, lse_points_slice(points, 0, environments), 0, amplitude);
    for (size_t j = first; j < first + count; j++, out += points.count) {
        size_t design = j / self->own * self->own;
        for (size_t variant = design; variant < design + self->own; variant += environments)
            for (size_t i = 0; i < environments; i++)
                out[variant + i] += amplitude[i] * amplitude[j % environments] *
                                    (own + (i == j % environments ? grain : 0));
    }
}

/* Takes from those columns what a basis with `rows` rows explains. */
static void explain(const double *basis, size_t rows, size_t points, size_t first, size_t count,
                    double *out) {
    int m = (int)points, n = (int)rows;
    if (n && count > 1)
        cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, (int)count, n, -1, basis, n,
                    basis + first * rows, n, 1, out, m);
    else if (n)
        cblas_dgemv(CblasColMajor, CblasTrans, n, m, -1, basis, n, basis + first * rows, 1, 1, out,
                    1);
}

/* The same columns of the member's posterior covariance, for the design at `offset` in the block.
 */
static void posterior_columns(const job *self, const workspace *w, size_t index, lse_points block,
                              size_t offset, size_t first, size_t count, double *out) {
    const lse_gp *gp = &self->ensemble->member[index].gp;
    size_t size = self->size, n = gp->points.count, bounded = self->bounded[index].count;
    if (self->prior)
        memcpy(out, self->prior + (index * size + first) * size, count * size * sizeof *out);
    else
        prior_columns(self, &gp->kernel, lse_points_slice(block, offset, size), first, count, out);
    explain(w->basis + offset * n, n, size, first, count, out);
    explain(w->bounded + offset * bounded, bounded, size, first, count, out);
}

/* Pivoted Cholesky factor of one design's covariance. Its largest parts come first, where Sobol'
 * points are at their most even. Returns the rank. */
LSE_VECTORISED static size_t factor_design(const job *self, workspace *w, size_t index,
                                           lse_points block, size_t offset) {
    const lse_gp *gp = &self->ensemble->member[index].gp;
    size_t count = self->size, rank = 0;
    const double *variance = w->variance + offset;
    memcpy(w->left, variance, count * sizeof *w->left);
    /* A design's variants add few directions, so most of their columns would go unused. */
    bool whole =
        self->prior && count <= MAX_RANK && count > 1 && (!self->grid->variants || count <= 40);
    if (whole)
        posterior_columns(self, w, index, block, offset, 0, count, w->covariance);
    for (; rank < self->rank && count > 1; rank++) {
        size_t pivot = next_pivot(w->left, variance, count, 1e-12 * gp->variance);
        if (pivot == LSE_NONE)
            break;
        double *column = w->root + rank * count, scale = 1 / sqrt(w->left[pivot]);
        if (whole)
            memcpy(column, w->covariance + pivot * count, count * sizeof *column);
        else
            posterior_columns(self, w, index, block, offset, pivot, 1, column);
        for (const double *earlier = w->root; earlier < column; earlier += count) {
            double share = earlier[pivot];
#pragma omp simd
            for (size_t j = 0; j < count; j++)
                column[j] -= share * earlier[j];
        }
#pragma omp simd
        for (size_t j = 0; j < count; j++) {
            /* Rounding must not give a cell more variance than it has. */
            double most = sqrt(w->left[j]);
            column[j] = lse_clamp(column[j] * scale, -most, most);
            double left = w->left[j] - column[j] * column[j];
            w->left[j] = left > 0 ? left : 0;
        }
    }
    return rank;
}

/* Fills the design's part of `values` with the member's draws of the smooth response. */
LSE_VECTORISED static void draw_design(const job *self, workspace *w, size_t index, size_t rank,
                                       size_t offset) {
    size_t count = self->size, environments = self->posterior->environments,
           draws = self->posterior->draws, each = self->each;
    const double *normal = self->normal + index * each;
    for (size_t j = 0; j < count; j++) {
        const double *shared =
            normal +
            (self->rank +
             (j % environments * self->groups / environments + j / self->own) % self->groups) *
                draws;
        double mean = w->mean[offset + j], rest = sqrt(w->left[j]);
        double *values = w->values + (offset + j) * each;
#pragma omp simd
        for (size_t k = 0; k < each; k++)
            values[k] = mean + rest * shared[k];
    }
    if (rank > 0)
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, (int)each, (int)count, (int)rank, 1,
                    normal, (int)draws, w->root, (int)count, 1, w->values + offset * each,
                    (int)each);
}

LSE_VECTORISED static void keep(const job *self, workspace *w, size_t index, size_t first,
                                size_t count) {
    size_t each = self->each;
    for (size_t i = 0; self->offset && i < count; i++)
        lse_add_scaled(w->values + i * each, 1, self->offset + index * each, each);
    lse_warp_undo(&self->ensemble->member[index].pools.warp, w->values, count * each);
    for (size_t i = 0; i < count; i++) {
        float *draw = self->posterior->draw + (first + i) * self->posterior->draws + index * each;
#pragma omp simd
        for (size_t k = 0; k < each; k++)
            draw[k] = (float)w->values[i * each + k];
    }
}

static lse_grid some_designs(const lse_grid *grid, size_t first, size_t count) {
    lse_grid part = *grid;
    part.designs =
        lse_points_slice(grid->designs, first * (grid->variants + 1), count * (grid->variants + 1));
    return part;
}

static void draw_block(void *context, size_t task, size_t worker) {
    const job *self = context;
    const lse_draws *posterior = self->posterior;
    workspace *w = &self->workspace[worker];
    size_t size = self->block_designs * self->own, first = task * size;
    size_t count = lse_least(size, lse_grid_cells(self->grid) - first);
    lse_points block = lse_grid_points(self->grid, NULL, first, count, w->room);
    lse_grid part = some_designs(self->grid, task * self->block_designs, count / self->own);
    lse_ensemble_match(self->ensemble, block, w->point);
    for (size_t i = 0; i < self->ensemble->count; i++) {
        lse_product_predict(&self->ensemble->member[i].gp, &part, w->parts, w->basis, w->mean,
                            w->variance);
        lse_moments_add(self->ensemble, i, block, w->point, w->mean, w->variance,
                        (lse_moments){posterior->mean + first, posterior->sd + first});
        if (!posterior->draws)
            continue;
        lse_bounded_condition(&self->bounded[i], w->basis, count, w->bounded, w->variance);
        for (size_t offset = 0; offset < count; offset += self->size)
            draw_design(self, w, i, factor_design(self, w, i, block, offset), offset);
        lse_bounded_add(&self->bounded[i], w->bounded, count, w->values);
        if (self->ensemble->prior.cliff.parameters)
            lse_cliff_draws_apply(
                &self->cliffs, i,
                (lse_cell_run){&part, first / (part.variants + 1), block, w->point}, w->values,
                self->fallen, w->odds);
        keep(self, w, i, first, count);
    }
}

/* What one member's draws share over all designs. */
static bool prepare_member(void *context, size_t index, lse_arena *scratch, lse_error *error) {
    const job *self = context;
    const lse_member *member = &self->ensemble->member[index];
    size_t count = self->size;
    double *room = LSE_TAKE(scratch, double, (count * self->grid->dimensions));
    if (!room || !lse_cliff_draws_prepare(&self->cliffs, index, scratch) ||
        !lse_bounded_draw(&self->bounded[index], self->ensemble, index, scratch))
        return LSE_NO_MEMORY(error);
    if (self->prior)
        prior_columns(self, &member->gp.kernel, lse_grid_points(self->grid, NULL, 0, count, room),
                      0, count, self->prior + index * count * count);
    for (size_t draw = index * self->each; draw < (index + 1) * self->each; draw++)
        self->posterior->noise[draw] = lse_member_noise(member, 0);
    return true;
}

static workspace take_workspace(const job *self, lse_arena *scratch) {
    size_t block = self->block_designs * self->own;
    size_t rank = self->posterior->draws ? self->rank : 0;
    lse_grid part = some_designs(self->grid, 0, self->block_designs);
    return (workspace){
        .parts = LSE_TAKE(scratch, double,
                          lse_product_room(&part, self->ensemble->prior.data.points.count)),
        .room = LSE_TAKE(scratch, double, (block * self->grid->dimensions)),
        .basis = LSE_TAKE(scratch, double, (block * self->ensemble->prior.data.points.count)),
        .mean = LSE_TAKE(scratch, double, block),
        .variance = LSE_TAKE(scratch, double, block),
        .odds = LSE_TAKE(scratch, double, block),
        .left = LSE_TAKE(scratch, double, self->size),
        .covariance = LSE_TAKE(scratch, double, (rank * rank)),
        .root = LSE_TAKE(scratch, double, (self->size * rank)),
        .values = LSE_TAKE(scratch, double, (block * self->each)),
        .bounded = LSE_TAKE(scratch, double, (rank ? block * lse_bounded_room(self->ensemble) : 0)),
        .point = LSE_TAKE(scratch, size_t, block),
    };
}

/* Gives each draw a new lot, from normal quantiles in a random order. With a shift the draws take
 * its sides in turns, alike for every response, in runs that are even among the Sobol' points. */
static void draw_offsets(job *self, size_t draws, lse_arena *scratch) {
    enum { RUN = 8, STREAM = 1 << 20 };
    const lse_prior *prior = &self->ensemble->prior;
    size_t *order = lse_indices(draws, scratch);
    if (!order || !(self->offset = LSE_TAKE(scratch, double, draws)))
        return;
    lse_random random = lse_random_new(prior->assumed.seed, STREAM);
    lse_shuffle(order, draws, &random);
    for (size_t k = 0; k < draws; k++) {
        const lse_model_state *state = &self->ensemble->member[k / self->each].state;
        self->offset[k] = prior->assumed.lots.shift
                              ? state->offset[k / RUN % 2]
                              : lse_state_apart(prior, state) *
                                    lse_normal_quantile(((double)order[k] + 0.5) / (double)draws);
    }
}

static void draw_normals(void *context, size_t dimension, size_t worker) {
    (void)worker;
    const job *self = context;
    size_t draws = self->posterior->draws;
    lse_sobol_normal(self->ensemble->prior.assumed.seed, self->first_dimension + dimension, draws,
                     self->normal + dimension * draws, 1);
}

/* Each member takes a run of the Sobol' sequence, which is even in itself and with the others. Two
 * scrambles of one of its dimensions are far from independent, so none serves twice. */
static bool prepare_draws(job *self, const lse_drawing *drawing, size_t workers, lse_arena *scratch,
                          lse_error *error) {
    const lse_ensemble *ensemble = self->ensemble;
    size_t draws = drawing->draws, smooth = self->rank + self->groups,
           area = self->size * self->size;
    self->first_dimension = drawing->stream * (MAX_RANK + MAX_GROUPS + LSE_CLIFF_DIMENSIONS +
                                               ensemble->prior.cliff.parameters);
    self->normal = LSE_TAKE(scratch, double, smooth *draws);
    self->bounded = lse_bounded_new(ensemble, self->each, scratch);
    if ((drawing->even || !drawing->grid->variants) && ensemble->count * area <= MOST_KEPT)
        self->prior = LSE_TAKE(scratch, double, (ensemble->count * area));
    if (ensemble->prior.assumed.lots.blocks)
        draw_offsets(self, draws, scratch);
    if (!lse_cliff_draws_init(&self->cliffs, ensemble, draws, self->first_dimension + smooth,
                              scratch))
        return LSE_NO_MEMORY(error);
    lse_parallel(smooth, workers, draw_normals, self, (lse_job){0});
    return lse_parallel_try(ensemble->count, workers, prepare_member, self,
                            (lse_job){.error = error});
}

bool lse_draw_grid(lse_draws *posterior, const lse_ensemble *ensemble, const lse_drawing *drawing,
                   lse_arena *arena, lse_job work) {
    const lse_grid *grid = drawing->grid;
    size_t points = lse_grid_cells(grid), environments = grid->environments.count;
    size_t draws = drawing->draws, size = environments * (grid->variants + 1);
    size_t together = lse_most(drawing->together, 1), joint = together * size;
    *posterior = (lse_draws){.designs = points / size,
                             .environments = environments,
                             .variants = grid->variants,
                             .warp = ensemble->best->pools.warp,
                             .mean = LSE_TAKE(arena, double, points),
                             .sd = LSE_TAKE(arena, double, points),
                             .apart = ensemble->apart,
                             .draws = draws,
                             .draw = LSE_TAKE(arena, float, (points * draws)),
                             .noise = LSE_TAKE(arena, double, draws)};
    LSE_SCRATCH(scratch);
    job self = {.posterior = posterior,
                .ensemble = ensemble,
                .grid = grid,
                .fallen = drawing->fallen,
                .own = size,
                .size = joint,
                .each = draws / ensemble->count,
                .block_designs = lse_most(
                    lse_least(BLOCK_CELLS, draws ? (points + size) / 2 : points) / size, together),
                .rank = lse_least(joint, MAX_RANK),
                .groups = joint > MAX_RANK ? MAX_GROUPS : 1};
    size_t tasks = (posterior->designs + self.block_designs - 1) / self.block_designs;
    /* Starting a thread costs more than a small grid. */
    size_t workers = points * (ensemble->prior.data.points.count + draws) < 20000
                         ? 1
                         : lse_least(lse_workers(), tasks);
    self.workspace = LSE_TAKE(&scratch, workspace, workers);
    for (size_t i = 0; self.workspace && i < workers; i++)
        self.workspace[i] = take_workspace(&self, &scratch);
    if (arena->failed || scratch.failed)
        return LSE_NO_MEMORY(work.error);
    if ((draws && !prepare_draws(&self, drawing, workers, &scratch, work.error)) ||
        !lse_parallel(tasks, workers, draw_block, &self, work))
        return false;
    for (size_t i = 1; grid->variants && i < posterior->designs; i++) {
        memcpy(posterior->mean + i * environments, posterior->mean + i * size,
               environments * sizeof(double));
        memcpy(posterior->sd + i * environments, posterior->sd + i * size,
               environments * sizeof(double));
    }
    return true;
}
