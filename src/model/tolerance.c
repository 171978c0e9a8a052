#include "model/tolerance.h"

#include "model/coordinates.h"
#include "model/scale.h"
#include "numeric/normal.h"
#include "numeric/qmc.h"
#include "numeric/vector.h"

#include <math.h>

enum { MOST_PAIRED = 4, ORDERS = 3 };
/* The widths, in lengthscales, past which a parabola and then a quartic misplace a limit by a tenth
 * of a deviation. */
static const double BENDS[ORDERS - 1] = {0.65, 1.8};

/* Errors are in units of the tolerance's width. */
typedef struct {
    size_t factor, nodes;
    const double *node; /* the errors of its variants, the greatest first */
} axis;

typedef struct {
    size_t axes, variants;
    axis axis[LSE_MAX_TOLERANCES];
    bool paired; /* each two axes have a variant for their interaction */
    double error[LSE_MOST_VARIANTS][LSE_MAX_TOLERANCES];
} stencil;

size_t lse_least_variants(const lse_study *study) {
    size_t count = 1;
    for (size_t f = 0; f < study->design_factors; f++)
        count += study->factor[f].tolerance.width > 0 ? 2 : 0;
    return count;
}

static double built(const lse_study *study, size_t factor, double value, double error) {
    lse_tolerance tolerance = study->factor[factor].tolerance;
    return lse_coordinate(study, factor,
                          value + error * tolerance.width * (tolerance.relative ? fabs(value) : 1));
}

/* The widest that the tolerance is, in the model's coordinates. */
static double widest(const lse_study *study, size_t factor) {
    const double ends[] = {study->factor[factor].low, study->factor[factor].high};
    double width = 0;
    for (size_t i = 0; i < 2; i++)
        width =
            fmax(width, (built(study, factor, ends[i], 1) - built(study, factor, ends[i], -1)) / 2);
    return width;
}

static void lay_out(const lse_study *study, const double *weight, size_t most, stencil *s) {
    /* For normal and for uniform errors, by the polynomial's order. */
    static const double nodes[2][ORDERS][2 * ORDERS] = {
        {{0.65, -0.65}, {0.92, -0.92, 0.46, -0.46}, {0.98, -0.98, 0.7, -0.7, 0.36, -0.36}},
        {{0.87, -0.87}, {0.95, -0.95, 0.59, -0.59}, {0.97, -0.97, 0.78, -0.78, 0.43, -0.43}}};
    size_t spare = most - lse_least_variants(study);
    for (size_t f = 0; f < study->design_factors; f++) {
        if (study->factor[f].tolerance.width == 0)
            continue;
        size_t order = 0;
        while (order + 1 < ORDERS && spare >= 2 * (order + 1) &&
               widest(study, f) * sqrt(weight[f]) > BENDS[order])
            order++;
        axis own = {f, 2 * (order + 1), nodes[study->factor[f].tolerance.uniform][order]};
        spare -= own.nodes - 2;
        for (size_t k = 0; k < own.nodes; k++)
            s->error[s->variants++][s->axes] = own.node[k];
        s->axis[s->axes++] = own;
    }
    s->paired = s->axes <= MOST_PAIRED && 2 * spare + s->axes >= s->axes * s->axes;
    for (size_t a = 0; s->paired && a < s->axes; a++)
        for (size_t b = 0; b < a; b++)
            s->error[s->variants][a] = s->error[s->variants][b] = 0.5, s->variants++;
}

/* Lagrange's weights along each axis. Returns how many. */
static size_t blend_axes(const stencil *s, const double *error, double *blend) {
    size_t v = 0;
    for (size_t a = 0; a < s->axes; a++)
        for (size_t k = 0; k < s->axis[a].nodes; k++, v++) {
            const double *node = s->axis[a].node;
            blend[v] = error[a] / node[k];
            for (size_t other = 0; other < s->axis[a].nodes; other++)
                blend[v] *= other == k ? 1 : (error[a] - node[other]) / (node[k] - node[other]);
        }
    return v;
}

/* An interaction is what its variant has beyond the axes' sum, and grows with both errors. */
static void blend_all(const stencil *s, const double *error, double *blend) {
    size_t on_axes = blend_axes(s, error, blend), v = on_axes;
    for (size_t a = 0; s->paired && a < s->axes; a++)
        for (size_t b = 0; b < a; b++, v++) {
            double sum[LSE_MOST_VARIANTS];
            blend_axes(s, s->error[v], sum);
            blend[v] = error[a] * error[b] / (s->error[v][a] * s->error[v][b]);
            for (size_t k = 0; k < on_axes; k++)
                blend[k] -= blend[v] * sum[k];
        }
}

static bool place_variants(const lse_study *study, const stencil *s, lse_tolerances *self,
                           lse_arena *arena) {
    lse_points set = self->grid.designs;
    size_t each = s->variants + 1, count = set.count * each;
    double *at = LSE_TAKE(arena, double, (count * self->grid.design_dimensions));
    if (!at)
        return false;
    for (size_t f = 0; f < self->grid.design_dimensions; f++)
        for (size_t i = 0; i < count; i++)
            at[f * count + i] = set.at[f * set.stride + i / each];
    for (size_t a = 0; a < s->axes; a++) {
        size_t f = s->axis[a].factor;
        const lse_factor *factor = &study->factor[f];
        self->even = self->even && factor->tolerance.relative == factor->log;
        for (size_t i = 0; i < set.count; i++) {
            double value = lse_coordinate_value(study, f, set.at[f * set.stride + i]);
            for (size_t v = 0; v < s->variants; v++)
                if (s->error[v][a] != 0)
                    at[f * count + i * each + 1 + v] = built(study, f, value, s->error[v][a]);
        }
    }
    self->grid.designs = (lse_points){count, count, at};
    self->grid.variants = s->variants;
    return true;
}

/* One coordinate of every error, standard normal or uniform in [-1, 1]. Failures lie in the tails,
 * so normal errors are spread wider than they are, and weighed back. */
static void draw_errors(size_t dimension, size_t dimensions, bool uniform, size_t count,
                        double *error, double *chance) {
    double wider = 1 + 0.7 / sqrt((double)dimensions);
    lse_sobol(0, dimension, 0, count, error, 1);
    for (size_t e = 0; e < count; e++) {
        double u = (floor(error[e] * (double)count) + 0.5) / (double)count,
               z = lse_normal_quantile(u);
        error[e] = uniform ? 2 * u - 1 : wider * z;
        chance[e] *= uniform ? 1 : exp(0.5 * z * z * (1 - wider * wider));
    }
}

static bool choose_errors(const lse_study *study, const stencil *s, lse_tolerances *self,
                          lse_arena *arena) {
    size_t dimensions = s->axes;
    for (size_t r = 0; r < study->responses; r++)
        dimensions += lse_decides(&study->response[r]) && lse_counts_parts(&study->response[r]);
    size_t count = self->errors = dimensions <= 2 ? 256 : dimensions <= 3 ? 512 : LSE_MOST_ERRORS;
    LSE_SCRATCH(scratch);
    double *error = LSE_TAKE(&scratch, double, (dimensions * count)), weight[LSE_MOST_ERRORS],
           sum = 0, passed = 0;
    float *chance = LSE_TAKE(arena, float, count),
          *blend = LSE_TAKE(arena, float, (s->variants * count));
    float *scatter = LSE_TAKE(arena, float, (dimensions - s->axes) * count);
    if (!error || arena->failed)
        return false;
    for (size_t e = 0; e < count; e++)
        weight[e] = 1;
    for (size_t d = 0; d < dimensions; d++)
        draw_errors(d, dimensions,
                    d < s->axes && study->factor[s->axis[d].factor].tolerance.uniform, count,
                    error + d * count, weight);
    for (size_t e = 0; e < count; e++)
        sum += weight[e];
    for (size_t e = 0; e < count; e++) {
        double own[LSE_MAX_TOLERANCES], mix[LSE_MOST_VARIANTS];
        for (size_t a = 0; a < s->axes; a++)
            own[a] =
                error[a * count + e] / (study->factor[s->axis[a].factor].tolerance.uniform ? 1 : 3);
        blend_all(s, own, mix);
        for (size_t v = 0; v < s->variants; v++)
            self->reach[v] = fmaxf(self->reach[v], fabsf(blend[v * count + e] = (float)mix[v]));
        /* In whole steps, so that sums of them are exact in single precision. */
        double before = round(passed / sum * 0x1p23);
        passed += weight[e];
        chance[e] = (float)((round(passed / sum * 0x1p23) - before) * 0x1p-23);
    }
    for (size_t i = 0; i < (dimensions - s->axes) * count; i++)
        self->furthest =
            fmaxf(self->furthest, fabsf(scatter[i] = (float)error[s->axes * count + i]));
    for (size_t r = 0; r < study->responses; r++)
        if (lse_decides(&study->response[r]) && lse_counts_parts(&study->response[r]))
            self->scatter[r] = scatter, scatter += count;
    self->chance = chance;
    self->blend = blend;
    return true;
}

lse_tolerances *lse_tolerances_new(const lse_study *study, const lse_grid *grid,
                                   const double *weight, size_t most, lse_arena *arena) {
    lse_tolerances *self = lse_arena_copy(
        arena,
        &(lse_tolerances){.grid = *grid, .even = grid->design_dimensions == study->design_factors},
        1, sizeof *self);
    stencil s = {0};
    lay_out(study, weight, most, &s);
    return self && (!s.axes || (place_variants(study, &s, self, arena) &&
                                choose_errors(study, &s, self, arena)))
               ? self
               : NULL;
}
