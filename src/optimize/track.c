#include "optimize/track.h"

#include "model/kernel_slopes.h"
#include "numeric/linalg.h"

#include <math.h>
#include <string.h>

/* Shares of the signal variance. Rounding leaves a variance no more exact than this. */
static const double LEAST_VARIANCE = 1e-12, HELD_JITTER = 1e-9;

bool lse_track_reserve(lse_track *track, const lse_surrogate *model, double noise, size_t room,
                       size_t draws, lse_arena *arena) {
    size_t n = model->gp.points.count;
    *track = (lse_track){.model = model,
                         .noise = noise,
                         .room = room,
                         .draws = draws,
                         .cross = LSE_TAKE(arena, double, (room * n)),
                         .root = LSE_TAKE(arena, double, (room * room)),
                         .normal = LSE_TAKE(arena, double, (room * draws)),
                         .basis = LSE_TAKE(arena, double, (n * LSE_TRACK_BLOCK)),
                         .link = LSE_TAKE(arena, double, (room * LSE_TRACK_BLOCK)),
                         .by_basis = LSE_TAKE(arena, double, n),
                         .by_link = LSE_TAKE(arena, double, room)};
    return !arena->failed;
}

/* Turns the prior covariances of the predicted points with the held ones into their links. */
static void solve_links(lse_track *t, size_t held_count, size_t count) {
    int m = (int)count, n = (int)t->model->gp.points.count, held = (int)held_count;
    if (held && n)
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, held, n, -1, t->basis, m,
                    t->cross, n, 1, t->link, m);
    if (held && m > 1)
        cblas_dtrsm(CblasColMajor, CblasRight, CblasUpper, CblasNoTrans, CblasNonUnit, m, held, 1,
                    t->root, (int)t->room, t->link, m);
    else if (held)
        cblas_dtrsv(CblasColMajor, CblasUpper, CblasTrans, CblasNonUnit, held, t->root,
                    (int)t->room, t->link, 1);
    t->count = count;
    for (size_t i = 0; i < count; i++)
        t->variance[i] =
            t->variance[i] - cblas_ddot(held, t->link + i, m, t->link + i, m) + t->noise;
}

void lse_track_predict(lse_track *t, lse_points held, lse_points points) {
    const lse_gp *gp = &t->model->gp;
    lse_gp_predict(gp, points, t->basis, t->mean, t->variance);
    lse_kernel_block(&gp->kernel, points, held, t->link, points.count);
    solve_links(t, held.count, points.count);
}

double lse_track_deviation(const lse_track *t, size_t index) {
    return sqrt(fmax(t->variance[index], LEAST_VARIANCE * t->model->signal));
}

void lse_track_shift(const lse_track *t, size_t held, size_t index, size_t draws, double *values) {
    if (held)
        cblas_dgemv(CblasColMajor, CblasNoTrans, (int)draws, (int)held, 1, t->normal, (int)t->draws,
                    t->link + index, (int)t->count, 1, values, 1);
}

void lse_track_hold(lse_track *t, size_t held, double *outcome) {
    size_t n = t->model->gp.points.count;
    double *row = memcpy(t->root + held * t->room, t->link, held * sizeof(double));
    row[held] = sqrt(fmax(*t->variance, 0) + HELD_JITTER * t->model->signal);
    memcpy(t->cross + held * n, t->basis, n * sizeof(double));
    cblas_dgemv(CblasColMajor, CblasNoTrans, (int)t->draws, (int)held + 1, 1, t->normal,
                (int)t->draws, row, 1, 0, outcome, 1);
    for (size_t s = 0; s < t->draws; s++)
        outcome[s] += *t->mean;
}

/* Adds the gradient that comes through the links, and leaves their share for the basis. */
static void trace_links(lse_track *t, lse_points held, const double *point, double by_variance,
                        const double *by_draw, double *gradient) {
    const lse_gp *gp = &t->model->gp;
    int count = (int)held.count, n = (int)gp->points.count, draws = (int)t->draws;
    for (size_t j = 0; j < held.count; j++)
        t->by_link[j] = -2 * by_variance * t->link[j];
    if (by_draw)
        cblas_dgemv(CblasColMajor, CblasTrans, draws, count, 1, t->normal, draws, by_draw, 1, 1,
                    t->by_link, 1);
    cblas_dtrsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, count, t->root, (int)t->room,
                t->by_link, 1);
    if (n)
        cblas_dgemv(CblasColMajor, CblasNoTrans, n, count, -1, t->cross, n, t->by_link, 1, 0,
                    t->by_basis, 1);
    lse_kernel_gradient_add(&gp->kernel, held, point, t->by_link, gradient);
}

void lse_track_trace(lse_track *t, lse_points held, const double *point, lse_estimate by,
                     const double *by_draw, double *gradient) {
    const lse_gp *gp = &t->model->gp;
    int n = (int)gp->points.count;
    memset(t->by_basis, 0, gp->points.count * sizeof(double));
    if (held.count)
        trace_links(t, held, point, by.variance, by_draw, gradient);
    cblas_daxpy(n, by.mean, gp->whitened, 1, t->by_basis, 1);
    cblas_daxpy(n, -2 * by.variance, t->basis, 1, t->by_basis, 1);
    if (n)
        cblas_dtrmv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, n, gp->inverse_root, n,
                    t->by_basis, 1);
    lse_kernel_gradient_add(&gp->kernel, gp->points, point, t->by_basis, gradient);
}
