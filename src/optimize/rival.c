#include "optimize/rival.h"

#include "numeric/summary.h"

#include <math.h>

enum { LEAST_APART = 4, LARGEST_MODEL = 1000 };

static const double ON_PEAK = 0.2;        /* the correlation with the highest point */
static const double PRECISION = 1e-3;     /* as a share of the peak's height over the rest */
static const double LEVELLED_DOUBT = 0.3; /* of a levelled point, as a share of the signal */

static bool on_peak(const lse_peak *peak, size_t i) {
    return peak->nearness[i] > ON_PEAK;
}

bool lse_peak_find(const lse_surrogate *model, lse_peak *peak, lse_arena *arena) {
    const lse_gp *gp = &model->gp;
    size_t n = gp->points.count, *order = lse_ranking(model->fitted, n, arena);
    *peak = (lse_peak){.model = model, .nearness = LSE_TAKE(arena, double, n), .spent = -INFINITY};
    if (arena->failed || n == 0 || n > LARGEST_MODEL)
        return !arena->failed;
    lse_kernel_squares(&gp->kernel, gp->points, gp->points, order[0], peak->nearness);
    lse_shape_apply(lse_main_shape(&gp->kernel), peak->nearness, n);
    for (size_t i = 0; i < n; i++)
        peak->apart += !on_peak(peak, i);
    for (size_t i = 0, passed = 0; peak->apart >= LEAST_APART && passed <= peak->apart / 2; i++) {
        passed += !on_peak(peak, order[i]);
        peak->spent = log(PRECISION * (model->best - model->fitted[order[i]]));
    }
    return true;
}

/* Lowers each value by the peak's flank, and standardises by the points apart. False if they are
 * all alike. */
static bool level(const lse_peak *peak, double *values) {
    const lse_surrogate *model = peak->model;
    const lse_gp *gp = &model->gp;
    size_t n = gp->points.count;
    double ground = gp->mean;
    lse_summary apart = {0};
    for (size_t i = 0; i < n; i++)
        ground += lse_kernel_part(&gp->kernel, LSE_TERM_CONSTANT) * model->weights[i];
    for (size_t i = 0; i < n; i++) {
        values[i] = model->fitted[i] - fmax(model->best - ground, 0) * peak->nearness[i];
        if (!on_peak(peak, i))
            lse_summary_add(&apart, values[i], 1);
    }
    double variance = apart.squares / (apart.weight - 1);
    for (size_t i = 0; variance > 1e-12 && i < n; i++)
        values[i] = (values[i] - apart.mean) / sqrt(variance);
    return variance > 1e-12;
}

bool lse_rival_fit(const lse_peak *peak, const lse_surrogate **rival, lse_arena *arena,
                   lse_job job) {
    const lse_gp *source = &peak->model->gp;
    size_t n = source->points.count, dimensions = source->kernel.dimensions, apart = peak->apart;
    double *values = LSE_TAKE(arena, double, n), *noise = LSE_TAKE(arena, double, n);
    double *at = LSE_TAKE(arena, double, (apart * dimensions)), point[LSE_MAX_FACTORS];
    double *values_apart = LSE_TAKE(arena, double, apart);
    lse_gp gp;
    *rival = NULL;
    if (!lse_gp_reserve(&gp, source->points, arena))
        return LSE_NO_MEMORY(job.error);
    if (!level(peak, values))
        return true;
    for (size_t i = 0, next = 0; i < n; i++)
        if (!on_peak(peak, i)) {
            lse_point_get(source->points, i, dimensions, point);
            lse_point_put(at, apart, next, dimensions, point);
            values_apart[next++] = values[i];
        }
    lse_surrogate *model =
        lse_surrogate_learn(peak->model->prior, lse_main_shape(&source->kernel), NAN,
                            (lse_points){apart, apart, at}, values_apart, arena, job);
    if (!model)
        return false;
    /* The peak's own points stay, as ordinary ground, or it would look unexplored. */
    for (size_t i = 0; i < n; i++) {
        values[i] = on_peak(peak, i) ? 0 : values[i];
        noise[i] = on_peak(peak, i) ? LEVELLED_DOUBT * model->signal : model->noise[0];
    }
    if (lse_gp_condition(&gp, &model->gp.kernel, 0, values, noise))
        *rival = model;
    return !*rival || lse_surrogate_init(model, model->prior, &gp, values, noise, arena) ||
           LSE_NO_MEMORY(job.error);
}
