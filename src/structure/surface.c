/* Terms are products of up to three polynomials, each in one column. They are added greedily, and
 * the path is cut where an information criterion that counts the candidates is least. */
#include "structure/surface.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

enum {
    MOST_SAMPLES = 3000,
    MOST_TERMS = 120,
    MOST_ORDER = 3,
    MOST_PARENTS = 64,
    FEW_COLUMNS = 24,
    SHORTLIST = 24,
    MOST_PASSES = 30,
};

/* A part is column * degrees + degree - 1. */
typedef struct {
    size_t order, part[MOST_ORDER];
} term;

/* One step of the recurrence of polynomials that are orthonormal over the samples. */
typedef struct {
    double centre, back, scale;
} recurrence;

struct lse_surface {
    size_t degrees, terms;
    recurrence *step;   /* one a part */
    double *low, *high; /* one a column: polynomials are not trusted beyond */
    term term[MOST_TERMS];
    double coefficient[MOST_TERMS];
};

typedef struct {
    term term;
    double score;
} candidate;

typedef struct {
    lse_surface *surface;
    size_t n, columns, parts, most_terms;
    double *part;  /* parts x n */
    double *basis; /* the terms so far, made orthonormal: terms x n */
    double *residual, *weighted, *scores, *listed, *overlap;
    size_t parents;
    term parent[MOST_PARENTS];
    size_t candidates;
    candidate candidate[SHORTLIST]; /* best first */
    double penalties, criterion, best_criterion;
    size_t best_terms;
} builder;

static double part_value(const lse_surface *surface, size_t part, const double *x) {
    size_t column = part / surface->degrees;
    double u = lse_clamp(x[column], surface->low[column], surface->high[column]);
    double value = 1, before = 0;
    for (size_t k = column * surface->degrees; k <= part; k++) {
        const recurrence *step = &surface->step[k];
        double next = ((u - step->centre) * value - step->back * before) * step->scale;
        before = value;
        value = next;
    }
    return value;
}

double lse_surface_value(const lse_surface *surface, const double *x) {
    double sum = 0;
    for (size_t t = 0; t < surface->terms; t++) {
        double product = surface->coefficient[t];
        for (size_t a = 0; a < surface->term[t].order; a++)
            product *= part_value(surface, surface->term[t].part[a], x);
        sum += product;
    }
    return sum;
}

/* A column with k levels has only k - 1 polynomials; the rest stay zero. */
static void expand_column(builder *b, size_t column, const double *x) {
    lse_surface *surface = b->surface;
    size_t n = b->n;
    double low = INFINITY, high = -INFINITY, back = 0;
    for (size_t i = 0; i < n; i++) {
        low = x[i] < low ? x[i] : low;
        high = x[i] > high ? x[i] : high;
    }
    surface->low[column] = low - (high - low) / 10;
    surface->high[column] = high + (high - low) / 10;
    for (size_t d = 0; d < surface->degrees; d++) {
        size_t part = column * surface->degrees + d;
        double *next = b->part + part * n, centre = 0;
        for (size_t i = 0; i < n; i++)
            centre += x[i] * (d ? next[i - n] * next[i - n] : 1) / (double)n;
        for (size_t i = 0; i < n; i++)
            next[i] =
                (x[i] - centre) * (d ? next[i - n] : 1) - back * (d > 1 ? next[i - 2 * n] : 1);
        double length = sqrt(lse_dot(next, next, n) / (double)n);
        double scale = length > 0.02 * (high - low) && length > 0.01 ? 1 / length : 0;
        lse_multiply(next, scale, n);
        surface->step[part] = (recurrence){centre, back, scale};
        if (scale == 0)
            break;
        back = length;
    }
}

static void term_values(const builder *b, const term *t, double *values) {
    for (size_t i = 0; i < b->n; i++)
        values[i] = 1;
    for (size_t a = 0; a < t->order; a++) {
        const double *part = b->part + t->part[a] * b->n;
#pragma omp simd
        for (size_t i = 0; i < b->n; i++)
            values[i] *= part[i];
    }
}

/* About the largest chi-square that chance gives among the terms that are no more intricate. */
static double penalty(const builder *b, const term *t) {
    double rivals = 1;
    for (size_t a = 0; a < t->order; a++) {
        double degree = (double)(t->part[a] % b->surface->degrees + 1);
        rivals *= fmax((double)b->columns / (double)(a + 1), 1) * degree * degree;
    }
    return 2 + 2 * log(rivals);
}

static void consider(builder *b, term t, size_t part, double gain) {
    bool full = b->candidates == SHORTLIST;
    if (full && gain / 2 <= b->candidate[SHORTLIST - 1].score)
        return;
    for (size_t a = 0; a < t.order; a++)
        if (t.part[a] / b->surface->degrees == part / b->surface->degrees)
            return;
    t.part[t.order++] = part;
    candidate next = {t, gain / penalty(b, &t)};
    if (full && next.score <= b->candidate[SHORTLIST - 1].score)
        return;
    size_t at = full ? SHORTLIST - 1 : b->candidates++;
    for (; at && b->candidate[at - 1].score < next.score; at--)
        b->candidate[at] = b->candidate[at - 1];
    b->candidate[at] = next;
}

/* Removes from `count` columns what the terms so far can fit. */
static void remove_basis(const builder *b, double *columns, size_t count) {
    int n = (int)b->n, terms = (int)b->surface->terms;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, terms, (int)count, n, 1, b->basis, n,
                columns, n, 0, b->overlap, terms);
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, (int)count, terms, -1, b->basis, n,
                b->overlap, terms, 1, columns, n);
}

/* One matrix product scores every parent times every part against the residual. */
static void make_shortlist(builder *b) {
    size_t n = b->n;
    for (size_t q = 0; q < b->parents; q++) {
        double *weighted = b->weighted + q * n;
        term_values(b, &b->parent[q], weighted);
        double scale = 1 / sqrt(lse_dot(weighted, weighted, n) + 1e-9);
#pragma omp simd
        for (size_t i = 0; i < n; i++)
            weighted[i] *= scale * b->residual[i];
    }
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, (int)b->parts, (int)b->parents, (int)n, 1,
                b->part, (int)n, b->weighted, (int)n, 0, b->scores, (int)b->parts);
    b->candidates = 0;
    for (size_t q = 0; q < b->parents; q++)
        for (size_t part = 0; part < b->parts; part++)
            consider(b, b->parent[q], part, pow(b->scores[q * b->parts + part], 2));
    for (size_t c = 0; c < b->candidates; c++)
        term_values(b, &b->candidate[c].term, b->listed + c * n);
    remove_basis(b, b->listed, b->candidates);
}

static void add_term(builder *b, const term *t, const double *values) {
    lse_surface *surface = b->surface;
    size_t n = b->n;
    double *unit = memcpy(b->basis + surface->terms * n, values, n * sizeof *values);
    lse_orthonormalize(unit, 1, n);
    surface->coefficient[surface->terms] = lse_dot(unit, b->residual, n);
    lse_add_scaled(b->residual, -surface->coefficient[surface->terms], unit, n);
    surface->term[surface->terms++] = *t;
    for (size_t c = 0; c < b->candidates; c++)
        lse_add_scaled(b->listed + c * n, -lse_dot(unit, b->listed + c * n, n), unit, n);
    bool listed = b->columns <= FEW_COLUMNS && t->order == 1 && t->part[0] % surface->degrees == 0;
    if (!listed && t->order < MOST_ORDER && b->parents < MOST_PARENTS)
        b->parent[b->parents++] = *t;

    b->penalties += penalty(b, t) * (double)n / (double)(n + 1 - surface->terms);
    b->criterion =
        (double)n * log(lse_dot(b->residual, b->residual, n) / (double)n + 1e-12) + b->penalties;
    if (b->criterion < b->best_criterion) {
        b->best_criterion = b->criterion;
        b->best_terms = surface->terms;
    }
}

/* Adds the shortlist's best while they stay near the first. False when the path should end. */
static bool add_best(builder *b) {
    for (double first = 0;;) {
        if (b->surface->terms == b->most_terms || b->criterion > b->best_criterion + 30)
            return false;
        size_t best = 0;
        double score = 0;
        for (size_t c = 0; c < b->candidates; c++) {
            const double *values = b->listed + c * b->n;
            double length = lse_dot(values, values, b->n);
            double gain = pow(lse_dot(values, b->residual, b->n), 2) / length;
            gain /= penalty(b, &b->candidate[c].term);
            if (length > 1e-3 * (double)b->n && gain > score) {
                score = gain;
                best = c;
            }
        }
        if (score <= first / 4)
            return first > 0;
        first = fmax(first, score);
        add_term(b, &b->candidate[best].term, b->listed + best * b->n);
    }
}

/* From coefficients of the orthonormal basis to those of the terms, by back substitution. */
static void solve(builder *b) {
    lse_surface *surface = b->surface;
    surface->terms = b->best_terms;
    for (size_t t = surface->terms; t-- > 0;) {
        term_values(b, &surface->term[t], b->listed);
        surface->coefficient[t] /= lse_dot(b->basis + t * b->n, b->listed, b->n);
        for (size_t s = 0; s < t; s++)
            surface->coefficient[s] -=
                surface->coefficient[t] * lse_dot(b->basis + s * b->n, b->listed, b->n);
    }
}

static void build(builder *b, const lse_samples *samples, lse_subset subset) {
    /* Several columns at a time, since to pick one out of long rows reads them all. */
    for (size_t from = 0; from < b->columns; from += SHORTLIST) {
        size_t count = lse_least(SHORTLIST, b->columns - from);
        for (size_t i = 0; i < b->n; i++)
            for (size_t j = 0; j < count; j++)
                b->listed[j * b->n + i] = lse_sample_x(samples, subset.index[i])[from + j];
        for (size_t j = 0; j < count; j++)
            expand_column(b, from + j, b->listed + j * b->n);
    }
    term_values(b, &(term){0}, b->listed);
    add_term(b, &(term){0}, b->listed);
    /* Among few columns, also look for interactions of those that do nothing alone. */
    for (size_t j = 0; b->columns <= FEW_COLUMNS && j < b->columns; j++)
        b->parent[b->parents++] = (term){1, {j * b->surface->degrees}};
    for (size_t pass = 0; pass < MOST_PASSES; pass++) {
        make_shortlist(b);
        if (!add_best(b))
            break;
    }
    solve(b);
}

lse_surface *lse_surface_fit(const lse_samples *samples, lse_subset subset, const double *values,
                             lse_arena *arena) {
    size_t n = lse_least(subset.count, MOST_SAMPLES), p = samples->columns;
    size_t degrees = p <= FEW_COLUMNS ? 6 : p <= 200 ? 4 : 2, parts = p * degrees;
    size_t most_terms = lse_least(n / 2 + 1, MOST_TERMS);
    lse_surface shape = {.degrees = degrees,
                         .step = LSE_TAKE(arena, recurrence, parts),
                         .low = LSE_TAKE(arena, double, p),
                         .high = LSE_TAKE(arena, double, p)};
    LSE_SCRATCH(scratch);
    builder b = {.surface = lse_arena_copy(arena, &shape, 1, sizeof shape),
                 .n = n,
                 .columns = p,
                 .parts = parts,
                 .most_terms = most_terms,
                 .part = LSE_TAKE(&scratch, double, (parts * n)),
                 .basis = LSE_TAKE(&scratch, double, (most_terms * n)),
                 .residual = lse_arena_copy(&scratch, values, n, sizeof *values),
                 .weighted = LSE_TAKE(&scratch, double, (MOST_PARENTS * n)),
                 .scores = LSE_TAKE(&scratch, double, (MOST_PARENTS * parts)),
                 .listed = LSE_TAKE(&scratch, double, (SHORTLIST * n)),
                 .overlap = LSE_TAKE(&scratch, double, (SHORTLIST * most_terms)),
                 .best_criterion = INFINITY};
    bool ok = !arena->failed && !scratch.failed;
    if (ok)
        build(&b, samples, subset);
    return ok ? b.surface : NULL;
}
