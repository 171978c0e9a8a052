#include "reliability/margins.h"

#include "base/parallel.h"
#include "model/product.h"
#include "numeric/linalg.h"
#include "numeric/normal.h"
#include "numeric/vector.h"

#include <math.h>

enum { KNOTS = 32, MAX_VIEWS = 4, CHUNK = 48 };

/* A reading is asked to take a design this many times as far as its verdict needs, and a narrow
 * verdict is worth widening. A verdict that is only just reached is soon withdrawn. */
static const double OVERSHOOT = 1.25, NARROW_WORTH = 3;

/* The candidates and one response's margins, as one member of its ensemble sees them. */
typedef struct {
    const lse_prior *prior;
    const lse_member *member;
    const lse_pivots *pivots;
    lse_points at; /* of the pivots */
    size_t response, assumed;
    double apart;                    /* see lse_draws */
    double *basis;                   /* candidates x (points + assumed readings) */
    double *mean, *variance, *noise; /* one a candidate */
    double *link; /* candidates x designs: covariance with the margin, over its deviation */
    double
        *explained; /* one a design: the share of its margin's variance, by the assumed readings */
    double *margin_basis, *block, *parts, *weight; /* scratch */
} view;

struct lse_margins {
    lse_margins_problem problem;
    const size_t *cells;
    lse_points candidates;
    size_t run; /* pivots linked at once */
    size_t members, responses;
    view *view;                /* members x responses */
    double (*gain)[KNOTS + 2]; /* one a design: doubt removed against the share explained */
    double *lead, *tabulated;  /* one a design: its margin in deviations, now and as in `gain` */
    double *more;              /* scratch: one a candidate */
};

/* The chance that the verdict is reached once this share of a normal margin's variance is
 * explained, where the margin now lies z deviations from 0 and the verdict needs `bar`. */
static double chance_to_settle(double z, double bar, double share) {
    double needed = bar * sqrt(1 - share), lead = fmin(fabs(z), 0.9 * bar);
    return lse_normal_cdf((lead - needed) / sqrt(share)) +
           lse_normal_cdf((-lead - needed) / sqrt(share));
}

/* A design's part of a reading's value against the share explained. For an undecided design it is
 * mostly the chance of settling it. Since that is nil for a design several readings from a verdict,
 * the rest is the doubt p (1 - p) that the reading removes on average: the integral, up to the
 * share, of exp(-z^2 / (1 + r)) / (2 pi sqrt(1 - r^2)). */
static void tabulate_gain(double z, double weight, double beta, bool decided,
                          double gain[KNOTS + 2]) {
    double chance = lse_normal_cdf(z), removed[KNOTS + 1] = {0};
    for (size_t k = 0; k < KNOTS; k++) {
        double from = (double)k / KNOTS, to = (double)(k + 1) / KNOTS;
        removed[k + 1] = removed[k] + exp(-z * z / (1 + (from + to) / 2)) * (asin(to) - asin(from));
    }
    double doubt = 2 * sqrt(chance * (1 - chance)), promise = weight * lse_promise(chance, decided);
    double for_settling = decided ? 0 : 0.75 * promise;
    /* A verdict that is never looked at again stays wrong if it is. One that no draw contradicts
     * has a doubt below 0.1 and is left alone. */
    double for_doubt =
        decided ? NARROW_WORTH * promise * lse_clamp(doubt - 0.1, 0, 0.3) : 0.25 * promise * doubt;
    gain[0] = 0;
    for (size_t k = 1; k <= KNOTS; k++)
        gain[k] = for_settling * chance_to_settle(z, sqrt(beta) * OVERSHOOT, (double)k / KNOTS) +
                  for_doubt * removed[k] / removed[KNOTS];
    gain[KNOTS + 1] = gain[KNOTS];
}

static void set_lead(lse_margins *self, size_t design, double lead, bool decided) {
    const lse_falls *falls = self->problem.falls;
    self->lead[design] = self->tabulated[design] = lead;
    tabulate_gain(lead, falls->smooth[design] * falls->interest[design], self->problem.beta,
                  decided, self->gain[design]);
}

LSE_INLINE double gain_at(const double *gain, double share) {
    double at = (share < 1 ? share : 1) * KNOTS;
    int knot = (int)at;
    return gain[knot] + (at - knot) * (gain[knot + 1] - gain[knot]);
}

/* Fills the design's row of margin_basis and its pivots' weights, both over the margin's posterior
 * deviation. */
static void scale_margin(view *v, size_t design) {
    const lse_pivots *pivots = v->pivots;
    const lse_gp *gp = &v->member->gp;
    size_t first = pivots->first[design], count = pivots->first[design + 1] - first;
    lse_points own = lse_points_slice(v->at, first, count);
    int m = (int)count, n = (int)gp->points.count;
    double mean[LSE_MAX_PIVOTS], variance[LSE_MAX_PIVOTS], weight[LSE_MAX_PIVOTS];
    double *margin = v->margin_basis + design * gp->points.count;
    if (count == 0)
        return;
    lse_gp_predict(gp, own, v->block, mean, variance);
    cblas_dgemv(CblasColMajor, CblasTrans, m, n, 1, v->block, m, pivots->weight + first, 1, 0,
                margin, 1);
    lse_kernel_block(&gp->kernel, own, own, v->block, count);
    cblas_dgemv(CblasColMajor, CblasNoTrans, m, m, 1, v->block, m, pivots->weight + first, 1, 0,
                weight, 1);
    double spread =
        cblas_ddot(m, weight, 1, pivots->weight + first, 1) - cblas_ddot(n, margin, 1, margin, 1);
    double offset = 0; /* a new lot's part of the margin, which no reading explains */
    for (size_t i = first; i < first + count; i++)
        offset += v->apart * pivots->weight[i];
    double scale = 1 / sqrt(fmax(spread + offset * offset, 1e-12));
    cblas_dscal(n, scale, margin, 1);
    for (size_t i = first; i < first + count; i++)
        v->weight[i] = scale * pivots->weight[i];
}

/* Fills the prior's part of `link` for designs from .. to - 1. */
static void link_designs(const lse_margins *self, view *v, size_t from, size_t to) {
    const size_t *first = v->pivots->first;
    size_t total = first[to] - first[from], candidates = self->candidates.count;
    if (total == 0)
        return;
    lse_product product = lse_product_begin(&v->member->gp.kernel, &self->problem.model->grid,
                                            lse_points_slice(v->at, first[from], total), v->parts);
    for (size_t c = 0; c < candidates; c += CHUNK) {
        size_t count = lse_least(CHUNK, candidates - c);
        lse_product_cells(&product, self->cells + c, count, v->block);
        for (size_t d = from; d < to; d++)
            cblas_dgemv(CblasColMajor, CblasTrans, (int)(first[d + 1] - first[d]), (int)count, 1,
                        v->block + first[d] - first[from], (int)total, v->weight + first[d], 1, 0,
                        v->link + d * candidates + c, 1);
    }
}

static void build_view(void *context, size_t task, size_t worker) {
    (void)worker;
    lse_margins *self = context;
    view *v = &self->view[task];
    size_t designs = self->problem.pivots->designs;
    int count = (int)self->candidates.count, n = (int)v->member->gp.points.count;
    lse_gp_predict(&v->member->gp, self->candidates, v->basis, v->mean, v->variance);
    lse_next_noise(v->prior, v->member, self->candidates.count, v->mean, v->variance, v->noise);
    for (size_t design = 0; design < designs; design++)
        scale_margin(v, design);
    const size_t *first = v->pivots->first;
    for (size_t from = 0, to = 0; from < designs; from = to) {
        while (to < designs && first[to + 1] - first[from] <= self->run)
            to++;
        link_designs(self, v, from, to);
    }
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, count, (int)designs, n, -1, v->basis,
                count, v->margin_basis, n ? n : 1, 1, v->link, count);
}

static const lse_ensemble *ensemble_of(const lse_margins_problem *problem, size_t part) {
    return &lse_model_of(problem->model, problem->pivots[part].response)->ensemble;
}

/* As many members as a fixed amount of work allows. It must not depend on which cells are scored,
 * or a map made in parts would not match the suggestion. */
static size_t affordable_views(const lse_margins_problem *problem, size_t planned) {
    double cells = fmin((double)problem->model->study->cells, 4096), work = 0;
    size_t views = problem->only_member ? 1 : MAX_VIEWS;
    for (size_t i = 0; i < problem->parts; i++) {
        const lse_pivots *pivots = &problem->pivots[i];
        double points = (double)(ensemble_of(problem, i)->prior.data.points.count + planned);
        work += cells * ((double)pivots->first[pivots->designs] + points * (1 + points / 60));
        views = lse_least(views, ensemble_of(problem, i)->count);
    }
    while (views > 2 && work * (double)views > 1e7)
        views /= 2;
    return work > 1e8 ? 1 : views;
}

static void take_views(lse_margins *self, size_t part, size_t planned, lse_arena *arena) {
    const lse_model *model = self->problem.model;
    const lse_ensemble *ensemble = ensemble_of(&self->problem, part);
    const lse_pivots *pivots = &self->problem.pivots[part];
    size_t designs = pivots->designs, total = pivots->first[designs],
           count = self->candidates.count;
    size_t n = ensemble->prior.data.points.count;
    lse_grid one = model->grid;
    one.designs.count = 1;
    double *room = LSE_TAKE(arena, double, (total * one.dimensions));
    if (!room)
        return;
    lse_points at = lse_grid_points(&model->tolerances->grid, pivots->point, 0, total, room);
    for (size_t i = 0; i < self->members; i++)
        self->view[i * self->responses + part] = (view){
            .prior = &ensemble->prior,
            .apart = ensemble->apart,
            .member = &ensemble->member[self->problem.only_member
                                            ? self->problem.only_member * 7 % ensemble->count
                                            : ensemble->count - 1 - i],
            .pivots = pivots,
            .at = at,
            .response = pivots->response,
            .basis = LSE_TAKE(arena, double, (count * (n + planned))),
            .mean = LSE_TAKE(arena, double, count),
            .variance = LSE_TAKE(arena, double, count),
            .noise = LSE_TAKE(arena, double, count),
            .link = LSE_TAKE(arena, double, (count * designs)),
            .explained = LSE_TAKE(arena, double, designs),
            .margin_basis = LSE_TAKE(arena, double, (n * designs)),
            .parts = LSE_TAKE(arena, double, lse_product_room(&one, self->run)),
            .weight = LSE_TAKE(arena, double, total),
            .block = LSE_TAKE(arena, double, lse_most(LSE_MAX_PIVOTS * n, self->run * CHUNK))};
}

lse_margins *lse_margins_new(const lse_margins_problem *problem, const size_t *cells, size_t count,
                             size_t planned, lse_arena *arena, lse_job job) {
    const lse_grid *grid = &problem->model->grid;
    size_t designs = problem->pivots->designs, responses = problem->parts;
    lse_margins *self = LSE_TAKE(arena, lse_margins, 1);
    double *room = LSE_TAKE(arena, double, (count * grid->dimensions));
    view *views = LSE_TAKE(arena, view, (MAX_VIEWS * responses));
    if (!self || !room || !views)
        return LSE_NULL(LSE_NO_MEMORY(job.error));
    *self = (lse_margins){
        .problem = *problem,
        .cells = cells,
        .candidates = lse_grid_points(grid, cells, 0, count, room),
        .run = lse_least(lse_most((1U << 15) / grid->environments.count, LSE_MAX_PIVOTS),
                         LSE_MOST_PAIRS),
        .members = affordable_views(problem, planned),
        .responses = responses,
        .view = views,
        .gain = lse_arena_take(arena, designs, sizeof *self->gain),
        .lead = LSE_TAKE(arena, double, designs),
        .tabulated = LSE_TAKE(arena, double, designs),
        .more = LSE_TAKE(arena, double, count)};
    for (size_t i = 0; i < responses; i++)
        take_views(self, i, planned, arena);
    if (!self->gain || !self->lead || !self->tabulated || arena->failed)
        return LSE_NULL(LSE_NO_MEMORY(job.error));
    for (size_t i = 0; i < designs; i++)
        set_lead(self, i, lse_normal_quantile(problem->falls->chance[i]), i >= problem->undecided);
    return lse_parallel(self->members * responses, problem->only_member ? 1 : lse_workers(),
                        build_view, self, job)
               ? self
               : NULL;
}

/* Adds one design's part, as the views of one member of each ensemble see it. */
LSE_INLINE void add_part(const lse_margins *self, const view *views, size_t design,
                         double *values) {
    size_t count = self->candidates.count;
    const double *gain = self->gain[design];
    double zeta = self->problem.zeta, share = 1 / (double)self->members, explained = 0,
           *more = self->more;
    for (const view *v = views; v < views + self->responses; v++)
        explained += v->pivots->share[design] * v->explained[design];
    double before = gain_at(gain, explained);
    if (gain[KNOTS] - before <= zeta)
        return;
    memset(more, 0, count * sizeof *more);
    for (const view *v = views; v < views + self->responses; v++) {
        const double *link = v->link + design * count, own = v->pivots->share[design];
        if (own == 0)
            continue;
#pragma omp simd
        for (size_t c = 0; c < count; c++)
            more[c] += own * link[c] * link[c] / (v->variance[c] + v->noise[c]);
    }
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        double part = gain_at(gain, explained + more[c]) - before;
        values[c] += part > zeta ? share * part : 0;
    }
}

LSE_VECTORISED void lse_margins_values(const lse_margins *self, double *values) {
    memset(values, 0, self->candidates.count * sizeof *values);
    for (size_t i = 0; i < self->members; i++)
        for (size_t design = 0; design < self->problem.pivots->designs; design++)
            add_part(self, self->view + i * self->responses, design, values);
}

void lse_margins_assume(lse_margins *self, size_t index, uint32_t responses) {
    size_t count = self->candidates.count;
    int m = (int)count;
    for (view *v = self->view; v < self->view + self->members * self->responses; v++) {
        if (!(responses >> v->response & 1))
            continue;
        const lse_gp *gp = &v->member->gp;
        size_t known = gp->points.count + v->assumed++;
        double *column = v->basis + known * count;
        double scale = 1 / sqrt(v->variance[index] + v->noise[index]);
        lse_kernel_block(&gp->kernel, self->candidates,
                         lse_points_slice(self->candidates, index, 1), column, count);
        cblas_dgemv(CblasColMajor, CblasNoTrans, m, (int)known, -scale, v->basis, m,
                    v->basis + index, m, scale, column, 1);
        for (size_t c = 0; c < count; c++) {
            /* Rounding must not take from a cell more variance than it has. */
            column[c] = lse_clamp(column[c], -sqrt(v->variance[c]), sqrt(v->variance[c]));
            v->variance[c] = fmax(v->variance[c] - column[c] * column[c], 0);
        }
        for (size_t design = 0; design < self->problem.pivots->designs; design++) {
            double *link = v->link + design * count, shift = lse_clamp(link[index] * scale, -1, 1);
            cblas_daxpy(m, -shift, column, 1, link, 1);
            v->explained[design] += shift * shift;
        }
    }
}

bool lse_margins_settled(const lse_margins *self, size_t design) {
    return self->lead[design] * self->lead[design] > self->problem.beta;
}

void lse_margins_observe(lse_margins *self, size_t index, lse_random *random) {
    const double moved = 0.2, far = 4; /* leads that need a new table of gains, and that do not */
    size_t count = self->candidates.count, designs = self->problem.pivots->designs;
    for (view *v = self->view; v < self->view + self->responses; v++) {
        double surprise = lse_random_normal(random) / sqrt(v->variance[index] + v->noise[index]);
        for (size_t d = 0; d < designs; d++)
            self->lead[d] += sqrt(v->pivots->share[d]) * v->link[d * count + index] * surprise;
    }
    lse_margins_assume(self, index, UINT32_MAX);
    for (size_t d = 0; d < designs; d++) {
        double left = 1;
        for (view *v = self->view; v < self->view + self->responses; v++) {
            double explained = fmin(v->explained[d], 0.999);
            left -= v->pivots->share[d] * explained;
            lse_multiply(v->link + d * count, 1 / sqrt(1 - explained), count);
            v->explained[d] = 0;
        }
        double lead = self->lead[d] /= sqrt(left), before = self->tabulated[d];
        bool settled = lse_margins_settled(self, d);
        if (fmin(fabs(lead), fabs(before)) < far &&
            (fabs(lead - before) > moved || settled != (before * before > self->problem.beta)))
            set_lead(self, d, lse_clamp(lead, -2 * far, 2 * far), settled);
    }
}
