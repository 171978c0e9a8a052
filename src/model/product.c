#include "model/product.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

/* For each level of one space, against each of a run of the process's points. */
typedef struct {
    double *squares, *bell; /* r^2, and the Gaussian shape of it */
    double *effects;
    double *amplitude; /* for environments: the level's times the point's */
    double *additive;  /* the terms that need nothing of the other space */
} part;

enum { PART_ARRAYS = 5, RUN = LSE_MOST_PAIRS };

size_t lse_product_room(const lse_grid *grid, size_t points) {
    size_t environments =
        grid->design_dimensions < grid->dimensions ? grid->environments.count : grid->designs.count;
    return PART_ARRAYS * (grid->designs.count + environments) * lse_least(points, RUN);
}

static bool is_bell(const lse_term *term) {
    return term->kind == LSE_TERM_JOINT && term->shape == LSE_GAUSSIAN && term->haste == 1;
}

/* The kernel of one space's dimensions alone, with its additive terms. */
static lse_kernel kernel_of(const lse_kernel *kernel, bool design) {
    size_t from = design ? 0 : kernel->design_dimensions;
    size_t dimensions = design ? kernel->design_dimensions : kernel->dimensions - from;
    lse_kernel own = {dimensions,
                      design ? dimensions : 0,
                      kernel->category + from,
                      kernel->weight + from,
                      kernel->unordered,
                      0,
                      {{0}},
                      NULL,
                      NULL};
    for (const lse_term *term = kernel->term; term < kernel->term + kernel->terms; term++)
        if (term->kind == LSE_TERM_MAIN_EFFECTS || term->kind == LSE_TERM_PAIRS ||
            (design ? term->kind == LSE_TERM_DESIGN || term->kind == LSE_TERM_CONSTANT
                    : term->kind == LSE_TERM_ENVIRONMENT))
            own.term[own.terms++] = *term;
    return own;
}

static part part_in(double *room, size_t size) {
    return (part){room, room + size, room + 2 * size, room + 3 * size, room + 4 * size};
}

static part fill_part(const lse_kernel *kernel, bool design, lse_points points, lse_points levels,
                      double *room) {
    lse_kernel own = kernel_of(kernel, design);
    size_t n = points.count, size = n * levels.count, columns = RUN / n;
    part p = part_in(room, size);
    points.at += design ? 0 : kernel->design_dimensions * points.stride;
    for (size_t j = 0; j < levels.count; j += columns) {
        size_t count = lse_least(columns, levels.count - j), bytes = count * n * sizeof(double);
        lse_separation separation;
        lse_separate(&own,
                     &(lse_pairs){points, lse_points_slice(levels, j, count), false, count * n},
                     &separation);
        lse_kernel_sum(&own, &separation, count * n, p.additive + j * n);
        memcpy(p.squares + j * n, design ? separation.design : separation.environment, bytes);
        if (lse_kernel_has_effects(&own))
            memcpy(p.effects + j * n, separation.effects, bytes);
        else
            memset(p.effects + j * n, 0, bytes);
    }
    double of_point[RUN], of_level;
    bool swings = !design && kernel->first;
    if (swings)
        lse_kernel_amplitudes(kernel, points, kernel->design_dimensions, of_point);
    for (size_t j = 0; swings && j < levels.count; j++) {
        lse_kernel_amplitudes(kernel, lse_points_slice(levels, j, 1), kernel->design_dimensions,
                              &of_level);
        for (size_t i = 0; i < n; i++)
            p.amplitude[j * n + i] = of_point[i] * of_level;
    }
    lse_shape_apply(LSE_GAUSSIAN, memcpy(p.bell, p.squares, size * sizeof(double)), size);
    return p;
}

/* One design's cells from environment `first`, of which RUN pairs hold `count`. Row `cell` of `out`
 * starts at cell * stride. `chosen` has the squares of the design whose grain it has. */
LSE_VECTORISED static void combine(const lse_kernel *kernel, part x, const double *chosen, part w,
                                   size_t n, size_t count, double *out, size_t stride) {
    double squares[RUN], values[RUN], bell = 0;
    double pairs = lse_kernel_part(kernel, LSE_TERM_PAIRS),
           grain = lse_kernel_part(kernel, LSE_TERM_GRAIN),
           own = lse_kernel_part(kernel, LSE_TERM_DESIGN_GRAIN);
    const lse_term *end = kernel->term + kernel->terms;
    for (const lse_term *term = kernel->term; term < end; term++)
        bell += is_bell(term) ? term->variance : 0;
    for (size_t j = 0, at = 0; j < count; j++, at += n) {
#pragma omp simd
        for (size_t i = 0; i < n; i++) {
            squares[at + i] = x.squares[i] + w.squares[at + i];
            out[j * stride + i] =
                x.additive[i] + w.additive[at + i] + bell * x.bell[i] * w.bell[at + i] +
                pairs * x.effects[i] * w.effects[at + i] +
                (chosen[i] + w.squares[at + i] == 0 ? grain : 0) + (chosen[i] == 0 ? own : 0);
        }
    }
    for (const lse_term *term = kernel->term; term < end; term++) {
        if (term->kind != LSE_TERM_JOINT || is_bell(term))
            continue;
        double haste = term->haste, variance = term->variance;
#pragma omp simd
        for (size_t i = 0; i < count * n; i++)
            values[i] = haste * squares[i];
        lse_shape_apply(term->shape, values, count * n);
        for (size_t j = 0; j < count; j++)
#pragma omp simd
            for (size_t i = 0; i < n; i++)
                out[j * stride + i] += variance * values[j * n + i];
    }
    for (size_t j = 0; kernel->first && j < count; j++)
#pragma omp simd
        for (size_t i = 0; i < n; i++)
            out[j * stride + i] *= w.amplitude[j * n + i];
}

static part from(part p, size_t offset) {
    return (part){p.squares + offset, p.bell + offset, p.effects + offset, p.amplitude + offset,
                  p.additive + offset};
}

/* `variance` begins as the amplitudes. */
LSE_VECTORISED static void moments(const lse_gp *gp, size_t cells, const double *basis,
                                   double *mean, double *variance) {
    size_t n = gp->points.count;
    for (size_t c = 0; c < cells; c++, basis += n) {
        double shift = 0, explained = 0;
#pragma omp simd reduction(+ : shift, explained)
        for (size_t i = 0; i < n; i++) {
            shift += basis[i] * gp->whitened[i];
            explained += basis[i] * basis[i];
        }
        mean[c] = gp->mean + shift;
        double prior = variance[c] * variance[c] * gp->variance;
        variance[c] = prior > explained ? prior - explained : 0;
    }
}

void lse_product_predict(const lse_gp *gp, const lse_grid *grid, double *room, double *basis,
                         double *mean, double *variance) {
    size_t points = gp->points.count, designs = grid->designs.count,
           environments = grid->environments.count, split = gp->kernel.design_dimensions;
    size_t own = grid->design_dimensions > split; /* each design has its environment with it */
    lse_points levels = own ? grid->designs : grid->environments;
    levels.at += own * split * levels.stride;
    for (size_t first = 0; first < points; first += RUN) {
        lse_points run = lse_points_slice(gp->points, first, lse_least(RUN, points - first));
        size_t n = run.count, columns = RUN / n;
        part x = fill_part(&gp->kernel, true, run, grid->designs, room);
        part w = fill_part(&gp->kernel, false, run, levels, room + PART_ARRAYS * designs * n);
        for (size_t d = 0; d < designs; d++)
            for (size_t j = 0; j < environments; j += columns)
                combine(&gp->kernel, from(x, d * n), x.squares + (d - d % (grid->variants + 1)) * n,
                        from(w, (own * d + j) * n), n, lse_least(columns, environments - j),
                        basis + (d * environments + j) * points + first, points);
    }
    if (points)
        cblas_dtrmm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, (int)points,
                    (int)lse_grid_cells(grid), 1, gp->inverse_root, (int)points, basis,
                    (int)points);
    lse_kernel_amplitudes(&gp->kernel, levels, split, variance);
    for (size_t d = 1; !own && d < designs; d++)
        memcpy(variance + d * environments, variance, environments * sizeof *variance);
    moments(gp, lse_grid_cells(grid), basis, mean, variance);
}

lse_product lse_product_begin(const lse_kernel *kernel, const lse_grid *grid, lse_points points,
                              double *room) {
    fill_part(kernel, false, points, grid->environments, room + PART_ARRAYS * points.count);
    return (lse_product){kernel, grid, points, room};
}

void lse_product_cells(const lse_product *product, const size_t *cells, size_t count, double *out) {
    size_t n = product->points.count, environments = product->grid->environments.count;
    part x = part_in(product->room, n),
         w = part_in(product->room + PART_ARRAYS * n, environments * n);
    for (size_t c = 0; c < count; c++) {
        size_t design = cells[c] / environments;
        if (c == 0 || design != cells[c - 1] / environments)
            fill_part(product->kernel, true, product->points,
                      lse_points_slice(product->grid->designs, design, 1), product->room);
        combine(product->kernel, x, x.squares, from(w, cells[c] % environments * n), n, 1,
                out + c * n, n);
    }
}
