#include "support/wave.h"

lab *wave_open(uint64_t seed) {
    return lab_open(NULL,
                    text_format("design: [{name: a, from: 0, to: 1}, {name: b, from: 0, to: 1}]\n"
                                "response: [{name: wave, below: 0}, {name: sum, goal: minimize},\n"
                                "           {name: circle, below: 1.5}]\n"
                                "startup: 5\nseed: %zu\n",
                                (size_t)seed));
}

double wave_run(lab *l, size_t total, size_t batch) {
    while (l->count < total) {
        const lse_plan *plan = lab_ask(l, (lse_request){.count = l->count ? batch : 5});
        assert_true(plan->count > 0);
        for (size_t i = 0; i < plan->count; i++) {
            double a = plan->suggestion[i].setting[0], b = plan->suggestion[i].setting[1];
            double wave = 1.5 - a - 2 * b - 0.5 * sin(2 * M_PI * (a * a - 2 * b));
            lab_tell_all(l, plan->suggestion[i].setting, (double[]){wave, a + b, a * a + b * b});
        }
    }
    size_t best = lse_best_row(l->study, &(lse_rows){l->count, l->row, .measurements = l->count});
    return best == LSE_NONE ? INFINITY : lse_goal_reading(l->study, &l->row[best]).value - 0.599788;
}
