/* Inverse regression: how the inputs differ between slices of the response. SIR (Li 1991) compares
 * their means, SAVE (Cook and Weisberg 1991) their covariances. */
#include "structure/fit.h"

#include "base/sort.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

typedef struct {
    const lse_whitened *white;
    size_t *order;   /* by rising response */
    size_t slices;   /* wanted; ties can make them fewer */
    size_t from, to; /* the present slice, in order */
    double *mean;    /* of z in it */
} slicer;

static slicer slicer_new(const lse_whitened *white, size_t slices, lse_arena *arena) {
    slicer s = {.white = white,
                .order = lse_indices(white->count, arena),
                .slices = lse_most(slices, 2),
                .mean = LSE_TAKE(arena, double, white->rank)};
    if (s.order)
        lse_sort_by(s.order, white->count, white->y);
    return s;
}

/* Equal responses stay in one slice, or their order would pass for a trend. */
static bool next_slice(slicer *s) {
    size_t n = s->white->count, r = s->white->rank;
    const double *y = s->white->y;
    s->from = s->to;
    if (s->from == n)
        return false;
    s->to = s->from + lse_most((n - s->from) / s->slices, 1);
    s->slices -= s->slices > 1;
    size_t run = s->to - 1;
    while (run > s->from && y[s->order[run - 1]] == y[s->order[run]])
        run--;
    while (s->to < n && y[s->order[s->to]] == y[s->order[run]])
        s->to++;
    if (s->to - run > run - s->from && run > s->from)
        s->to = run; /* so long a run of ties gets a slice of its own */
    memset(s->mean, 0, r * sizeof *s->mean);
    for (size_t i = s->from; i < s->to; i++)
        lse_add_scaled(s->mean, 1 / (double)(s->to - s->from), s->white->z + s->order[i] * r, r);
    return true;
}

static double slice_share(const slicer *s) {
    return (double)(s->to - s->from) / (double)s->white->count;
}

static lse_fit fit_on_z(const lse_whitened *white, const lse_fit *fit, lse_arena *arena) {
    return (lse_fit){.v = LSE_TAKE(arena, double, 2 * white->rank), .eigenvalue = fit->eigenvalue};
}

static void unwhiten_fit(const lse_whitened *white, const lse_fit *on_z, lse_fit *fit) {
    for (size_t a = 0; a < on_z->directions; a++)
        lse_unwhiten_weights(white, on_z->v + a * white->rank, fit->v + a * white->columns);
    fit->directions = lse_orthonormalize(fit->v, on_z->directions, white->columns);
    fit->eigenvalues = white->rank;
}

bool lse_fit_sir(const lse_whitened *white, lse_fit *fit, lse_arena *arena) {
    size_t r = white->rank, count = 0;
    slicer s = slicer_new(white, lse_least((size_t)sqrt((double)white->count), 20), arena);
    /* Ties can part the last slice in two. */
    double *means = LSE_TAKE(arena, double, ((s.slices + 1) * r));
    lse_fit on_z = fit_on_z(white, fit, arena);
    if (arena->failed)
        return false;
    while (next_slice(&s))
        lse_add_scaled(means + count++ * r, sqrt(slice_share(&s)), s.mean, r);
    if (!lse_fit_rows(means, count, r, &on_z, arena))
        return false;
    unwhiten_fit(white, &on_z, fit);
    return true;
}

/* I - Cov[z] over the present slice, with both triangles. */
static void covariance_gap(const slicer *s, double *chunk, double *gap) {
    size_t r = s->white->rank;
    memset(gap, 0, r * r * sizeof *gap);
    for (size_t from = s->from; from < s->to; from += LSE_CHUNK) {
        size_t count = lse_least(LSE_CHUNK, s->to - from);
        for (size_t i = 0; i < count; i++)
            for (size_t a = 0; a < r; a++)
                chunk[i * r + a] = s->white->z[s->order[from + i] * r + a] - s->mean[a];
        lse_add_gram(gap, -1 / (double)(s->to - s->from), chunk, count, r);
    }
    for (size_t a = 0; a < r; a++)
        gap[a * r + a] += 1;
    lse_mirror(gap, r);
}

bool lse_fit_save(const lse_whitened *white, lse_fit *fit, lse_arena *arena) {
    size_t r = white->rank;
    /* A covariance needs more samples than a mean, so the slices are fewer. */
    slicer s = slicer_new(white, lse_least(white->count / (5 * r + 10), 10), arena);
    double *sum = LSE_TAKE(arena, double, (r * r)), *gap = LSE_TAKE(arena, double, (r * r));
    double *chunk = LSE_TAKE(arena, double, (LSE_CHUNK * r));
    lse_fit on_z = fit_on_z(white, fit, arena);
    if (arena->failed)
        return false;
    while (next_slice(&s)) {
        covariance_gap(&s, chunk, gap);
        lse_add_gram(sum, slice_share(&s), gap, r, r);
    }
    if (!lse_fit_matrix(sum, r, &on_z))
        return false;
    unwhiten_fit(white, &on_z, fit);
    return true;
}
