/* The directions along which a polynomial fits best. The polynomial is solved for exactly at each
 * step and the directions follow Gauss-Newton steps: variable projection, as in Hokanson and
 * Constantine (2018). */
#include "structure/link.h"

#include "base/sort.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

enum { TRIAL_STEPS = 4, MOST_STEPS = 30, TRIALS = 3, MOST_GUESSES = 12, MOST_ITERATIONS = 16 };

/* A fit's sampling error is worth one squared residual for each unknown. A step is the last if it
 * gains under the first share of them all, or the second of one. */
static const double SETTLED = 0.01, LEAST_GAIN = 0.05;

typedef struct {
    const lse_whitened *white;
    size_t directions, size; /* size: the unknowns, directions x rank */
    lse_link_data data;
    lse_link link;                             /* as last fitted */
    double *slope, *moves;                     /* two a sample */
    double *change;                            /* one a sample */
    double *trial, *left, *way, *push, *eased; /* one an unknown */
} search;

static search search_new(const lse_whitened *white, size_t directions, lse_arena *arena) {
    size_t size = directions * white->rank;
    return (search){.white = white,
                    .directions = directions,
                    .size = size,
                    .data = lse_link_data_new(white->y, white->count, arena),
                    .slope = LSE_TAKE(arena, double, 2 * white->count),
                    .moves = LSE_TAKE(arena, double, 2 * white->count),
                    .change = LSE_TAKE(arena, double, white->count),
                    .trial = LSE_TAKE(arena, double, size),
                    .left = LSE_TAKE(arena, double, size),
                    .way = LSE_TAKE(arena, double, size),
                    .push = LSE_TAKE(arena, double, size),
                    .eased = LSE_TAKE(arena, double, size)};
}

/* Fills each sample's two places along b. Both come from one pass over z, which may be large. */
LSE_VECTORISED static void place(const search *s, const double *b, double *t) {
    size_t r = s->white->rank;
    const double *last = b + s->size - r;
    for (size_t i = 0; i < s->white->count; i++) {
        const double *z = s->white->z + i * r;
        double first = 0, second = 0;
#pragma omp simd reduction(+ : first, second) simdlen(16)
        for (size_t j = 0; j < r; j++) {
            first += z[j] * b[j];
            second += z[j] * last[j];
        }
        t[2 * i] = first;
        t[2 * i + 1] = second;
    }
}

/* sum = J' values, where J has the slopes of the samples' fitted values along the unknowns. */
LSE_VECTORISED static void pull(const search *s, const double *values, double *sum) {
    size_t r = s->white->rank;
    memset(sum, 0, s->size * sizeof *sum);
    for (size_t i = 0; i < s->white->count; i++)
        for (size_t a = 0; a < s->directions; a++) {
            const double *z = s->white->z + i * r, weight = s->slope[2 * i + a] * values[i];
#pragma omp simd
            for (size_t j = 0; j < r; j++)
                sum[a * r + j] += weight * z[j];
        }
}

/* Makes b orthonormal, fits the polynomial along it, and returns the squared residuals. */
static double misfit(search *s, double *b, size_t least_degree, size_t most_degree) {
    const lse_whitened *white = s->white;
    if (lse_orthonormalize(b, s->directions, white->rank) < s->directions)
        return INFINITY;
    place(s, b, s->data.t);
    return lse_link_fit(&s->link, s->directions, least_degree, most_degree, &s->data);
}

/* Fills the last fit's slopes, and the sums of their products: a symmetric 2 x 2 matrix. */
static void find_slopes(const search *s, double sums[3]) {
    sums[0] = sums[1] = sums[2] = 0;
    for (size_t i = 0; i < s->white->count; i++) {
        double *slope = s->slope + 2 * i;
        lse_link_value(&s->link, s->data.t + 2 * i, slope);
        sums[0] += slope[0] * slope[0];
        sums[1] += slope[0] * slope[1];
        sums[2] += slope[1] * slope[1];
    }
}

/* push = J' J way, less what a new polynomial would absorb. */
static void push_along(const search *s) {
    int n = (int)s->white->count, terms = (int)s->link.terms;
    double absorbed[LSE_LINK_TERMS];
    place(s, s->way, s->moves);
    for (size_t i = 0; i < s->white->count; i++)
        s->change[i] =
            s->slope[2 * i] * s->moves[2 * i] + s->slope[2 * i + 1] * s->moves[2 * i + 1];
    cblas_dgemv(CblasColMajor, CblasTrans, n, terms, 1, s->data.basis, n, s->change, 1, 0, absorbed,
                1);
    cblas_dgemv(CblasColMajor, CblasNoTrans, n, terms, -1, s->data.basis, n, absorbed, 1, 1,
                s->change, 1);
    pull(s, s->change, s->push);
}

/* With z white, J'J is near the slopes' sums times I. Fills `eased` with what that makes of `left`,
 * up to a factor, and returns their product. */
static double ease(const search *s, const double sums[3], double ridge) {
    size_t r = s->white->rank;
    memset(s->eased, 0, s->size * sizeof *s->eased);
    for (size_t a = 0; a < s->directions; a++)
        for (size_t b = 0; b < s->directions; b++)
            lse_add_scaled(s->eased + a * r, a == b ? sums[2 - 2 * a] + ridge : -sums[1],
                           s->left + b * r, r);
    return lse_dot(s->eased, s->left, s->size);
}

/* Leaves in s->trial where a damped step from the last fit, which was along b, leads. Conjugate
 * gradients solve for it, since to form J'J would cost the square of the unknowns a sample. Among
 * many unknowns they stop sooner, as a further step then gains more than an exact one. */
static void step_from(const search *s, const double *b, double damping) {
    size_t size = s->size;
    double sums[3], gained = 0, previous = INFINITY;
    double slack = fmin((double)size / 4000, 0.2);
    find_slopes(s, sums);
    double ridge = damping * (sums[0] + sums[2]) / (double)s->directions;
    pull(s, s->data.residual, s->left);
    memcpy(s->trial, b, size * sizeof *b);
    memset(s->way, 0, size * sizeof *s->way);
    for (size_t i = 0; i < MOST_ITERATIONS; i++) {
        double unmet = ease(s, sums, ridge);
        if (!(unmet > 0))
            break;
        lse_multiply(s->way, unmet / previous, size);
        lse_add_scaled(s->way, 1, s->eased, size);
        previous = unmet;
        push_along(s);
        lse_add_scaled(s->push, ridge, s->way, size);
        double length = unmet / lse_dot(s->way, s->push, size);
        lse_add_scaled(s->trial, length, s->way, size);
        lse_add_scaled(s->left, -length, s->push, size);
        gained += length * unmet;
        if (length * unmet < slack * gained)
            break;
    }
}

static double descend(search *s, double *b, size_t degree, size_t steps) {
    double n = (double)s->white->count, error = misfit(s, b, degree, degree), damping = 1e-4;
    for (size_t step = 0; step < steps && isfinite(error) && error > 1e-16 * n; step++) {
        double next = INFINITY;
        for (int attempt = 0; attempt < 5 && !(next < error); attempt++) {
            if (attempt)
                misfit(s, b, degree, degree);
            step_from(s, b, damping);
            next = misfit(s, s->trial, degree, degree);
            damping = next < error ? fmax(damping / 10, 1e-7) : fmax(damping * 8, 0.02);
        }
        if (!(next < error))
            break;
        memcpy(b, s->trial, s->size * sizeof *b);
        bool settled = error - next < fmax(SETTLED * (double)s->size, LEAST_GAIN) * next / n;
        error = next;
        if (settled)
            break;
    }
    return error;
}

/* Turns the directions within their span to the principal axes of the polynomial's gradient, whose
 * mean squares are the eigenvalues. */
static bool finish(search *s, double *b, size_t degree, lse_fit *fit) {
    const lse_whitened *white = s->white;
    size_t k = s->directions, p = white->columns;
    if (!isfinite(misfit(s, b, degree, degree)))
        return true;
    for (size_t a = 0; a < k; a++)
        lse_unwhiten_weights(white, b + a * white->rank, fit->v + a * p);
    /* The gradient is slope[0] v0 + slope[1] v1; this is that basis in an orthonormal one. */
    double length = sqrt(lse_dot(fit->v, fit->v, p)), shared = 0, own = 0, sums[3], rising[2];
    if (k == 2) {
        shared = lse_dot(fit->v, fit->v + p, p) / length;
        own = sqrt(fmax(0, lse_dot(fit->v + p, fit->v + p, p) - shared * shared));
    }
    if (lse_orthonormalize(fit->v, k, p) < k)
        return true;
    find_slopes(s, sums);
    double moment[4] = {length * length * sums[0] +
                            shared * (2 * length * sums[1] + shared * sums[2]),
                        own * (length * sums[1] + shared * sums[2]), 0, own * own * sums[2]};
    if (!lse_eigen(moment, 2, rising))
        return false;
    if (k == 2)
        cblas_drot((int)p, fit->v, 1, fit->v + p, 1, moment[2], moment[3]);
    for (size_t a = 0; a < k; a++)
        fit->eigenvalue[a] = fabs(rising[1 - a]) / (double)white->count;
    fit->directions = fit->eigenvalues = k;
    fit->degree = degree;
    return true;
}

/* Takes a few steps from the most promising of `count` starts, and all the way from the best. */
static bool search_from(search *s, double *starts, size_t count, lse_fit *fit) {
    size_t n = s->white->count, order[MOST_GUESSES];
    size_t most = lse_link_most_degree(s->directions, n - lse_least(n, s->size));
    size_t degree = lse_least(most, s->directions == 1 ? 5 : 3);
    double error[MOST_GUESSES];
    for (size_t g = 0; g < count; g++)
        error[g] = misfit(s, starts + g * s->size, degree, degree);
    lse_order_by(order, count, error);
    count = lse_least(count, TRIALS);
    if (count == 0 || !isfinite(error[order[0]]))
        return true;
    for (size_t g = 0; g < count; g++)
        error[order[g]] = descend(s, starts + order[g] * s->size, degree, TRIAL_STEPS);
    lse_sort_by(order, count, error);
    double *b = starts + order[0] * s->size;
    /* Closer directions show finer detail, so the degree is chosen again until it stays. */
    for (size_t round = 0; round < 3; round++) {
        misfit(s, b, 2, most);
        if (round && s->link.degree == degree)
            break;
        degree = s->link.degree;
        descend(s, b, degree, MOST_STEPS);
    }
    return finish(s, b, degree, fit);
}

/* Appends a fit's directions, as weights on z, to the `count` so far. */
static size_t add_guesses(const search *s, const lse_fit *fit, double *guess, size_t count) {
    const lse_whitened *white = s->white;
    lse_project(white->samples, white->subset, fit, s->moves);
    for (size_t a = 0; a < fit->directions; a++) {
        for (size_t i = 0; i < white->count; i++)
            s->change[i] = s->moves[2 * i + a];
        lse_white_slope(white, s->change, guess + count++ * white->rank);
    }
    return count;
}

static size_t add_all_guesses(const search *s, const lse_fits *fits, double *guess) {
    size_t count = 0;
    for (lse_method m = LSE_OLS; m < LSE_RIDGE; m++)
        count = add_guesses(s, &fits->of[m][fits->of[m][1].directions == 2], guess, count);
    return count;
}

/* Pairs the best single direction with each guess, and with the curvature of what it leaves. */
static bool fit_two(const search *one, const lse_fits *guesses, lse_fit ridge[2], double *guess,
                    lse_arena *arena) {
    const lse_whitened *white = one->white;
    size_t r = white->rank;
    search two = search_new(white, 2, arena);
    double *starts = LSE_TAKE(arena, double, (MOST_GUESSES * two.size));
    lse_whitened left = *white;
    left.y = one->data.residual;
    if (arena->failed || !lse_fit_phd(&left, &ridge[1], arena))
        return false;
    size_t count = add_guesses(one, &ridge[1], guess, add_all_guesses(one, guesses, guess));
    ridge[1].directions = 0;
    add_guesses(one, &ridge[0], starts, 0);
    for (size_t g = 0; g < count; g++) {
        memmove(starts + 2 * g * r, starts, r * sizeof *starts);
        memcpy(starts + (2 * g + 1) * r, guess + g * r, r * sizeof *guess);
    }
    count = add_guesses(one, &guesses->of[LSE_PHD][1], starts, 2 * count) / 2;
    return search_from(&two, starts, count, &ridge[1]);
}

bool lse_fit_ridge(const lse_whitened *white, const lse_fits *guesses, size_t directions,
                   lse_fit ridge[2], lse_arena *arena) {
    search one = search_new(white, 1, arena);
    double *guess = LSE_TAKE(arena, double, (MOST_GUESSES * white->rank));
    if (arena->failed || !search_from(&one, guess, add_all_guesses(&one, guesses, guess), ridge))
        return false;
    return directions == 1 || !ridge[0].directions || fit_two(&one, guesses, ridge, guess, arena);
}

bool lse_refine_ridge(const lse_whitened *white, const lse_fit *start, lse_fit *fit,
                      lse_arena *arena) {
    if (start->directions == 0)
        return true;
    search s = search_new(white, start->directions, arena);
    double *b = LSE_TAKE(arena, double, s.size);
    if (arena->failed)
        return false;
    size_t degree = lse_least(start->degree, lse_link_most_degree(s.directions, white->count));
    add_guesses(&s, start, b, 0);
    descend(&s, b, degree, MOST_STEPS);
    return finish(&s, b, degree, fit);
}
