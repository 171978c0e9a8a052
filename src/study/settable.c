/* The values that an instrument can be set to. */
#include "study/space.h"

#include "numeric/vector.h"

#include <math.h>

/* k * step, as the number that a person would type: 0.3, not 0.30000000000000004. */
static double multiple(double k, double step) {
    double power = pow(10, lse_clamp(6 - floor(log10(step)), 0, 300)), whole = step * power;
    if (fabs(whole - nearbyint(whole)) > 1e-6)
        return k * step;
    whole = nearbyint(whole);
    while (power > 1 && fmod(whole, 10) == 0) {
        whole /= 10;
        power /= 10;
    }
    return k * whole / power + 0.0;
}

static double first_step(const lse_factor *f) {
    return ceil(f->low / f->resolution - 1e-9);
}

double lse_step_count(const lse_factor *f) {
    if (!(f->resolution > 0))
        return INFINITY;
    return fmax(floor(f->high / f->resolution + 1e-9) - first_step(f) + 1, 1);
}

double lse_step_value(const lse_factor *f, size_t k) {
    return lse_clamp(multiple(first_step(f) + (double)k, f->resolution), f->low, f->high);
}

double lse_sorted_level(const lse_study *study, size_t factor, size_t place) {
    if (study->factor[factor].kind == LSE_CATEGORY)
        return (double)place;
    return lse_whole(study)->factor[factor].sorted[place];
}

static bool has_steps(const lse_factor *f) {
    return lse_step_count(f) < 1e12;
}

/* The last of about six digits. */
static double last_digit(const lse_factor *f, double value) {
    return pow(10, floor(log10(lse_factor_unit_slope(f, value))) - 5);
}

double lse_value_settable(const lse_study *study, size_t factor, double value) {
    const lse_factor *f = &study->factor[factor];
    if (f->kind == LSE_CATEGORY)
        return value;
    if (f->kind == LSE_LEVELS)
        return f->values[lse_nearest_level(study, factor, value)];
    if (has_steps(f)) {
        double k = nearbyint(value / f->resolution) - first_step(f);
        return lse_step_value(f, (size_t)lse_clamp(k, 0, lse_step_count(f) - 1));
    }
    if (value <= f->low || value >= f->high)
        return lse_clamp(value, f->low, f->high);
    double step = last_digit(f, value);
    return lse_clamp(multiple(nearbyint(value / step), step), f->low, f->high);
}

double lse_value_beside(const lse_study *study, size_t factor, double value, int direction) {
    const lse_factor *f = &study->factor[factor];
    if (f->levels) {
        size_t place = lse_nearest_place(study, factor, value) + (size_t)direction;
        return place < f->levels ? lse_sorted_level(study, factor, place) : NAN;
    }
    double step = has_steps(f) ? f->resolution : last_digit(f, value);
    double next = lse_value_settable(study, factor, value + direction * step);
    return (next - value) * direction > 0 ? next : NAN;
}
