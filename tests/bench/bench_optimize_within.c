/* The search under limits and within constraints, and its advice to stop.
 * Usage: [limits|mixtures|stopping [SEEDS [FIRST_SEED]]]. */
#include "support/mixtures.h"
#include "support/problems.h"
#include "support/wave.h"

#include "base/sort.h"
#include "numeric/random.h"

enum { MOST_SEEDS = 1000 };

static size_t seeds = 20, first_seed = 100;

static double quantile(const double *values, double share) {
    size_t order[MOST_SEEDS];
    double place = share * (double)(seeds - 1);
    lse_order_by(order, seeds, values);
    return (values[order[(size_t)floor(place)]] + values[order[(size_t)ceil(place)]]) / 2;
}

static void mixtures(void) {
    static const struct {
        const char *name, *keys, *more;
        size_t batch;
    } cases[] = {{"continuous", "", "", 1},
                 {"continuous, in batches of 4", "", "", 4},
                 {"resolution 1", ", resolution: 1", "", 1},
                 {"levels in steps of 5", ", steps: 21", "", 1},
                 {"continuous, acquisition: random", "", "acquisition: random", 40}};
    printf("\nSimulated mixtures of six parts, 40 runs, %zu seeds: regret of 100\n", seeds);
    for (size_t c = 0; c < COUNT(cases); c++) {
        double regret[MOST_SEEDS];
        for (size_t s = 0, seed = first_seed; s < seeds; s++, seed++) {
            const char *more = text_format("%s\nseed: %zu", cases[c].more, seed);
            lab *l = lab_open(NULL, mixture_study(cases[c].keys, more));
            regret[s] = mixture_run(l, seed, 40, cases[c].batch);
            lab_close(l);
        }
        printf("  %-34s median %-8.2g worst %.2g\n", cases[c].name, quantile(regret, 0.5),
               quantile(regret, 1));
        fflush(stdout);
    }
}

static bool limits(void) {
    const double target = 0.0007;
    bool met = true;
    printf("\nThe least a + b under two limits, simulated, 5 + 20 runs, %zu seeds: regret\n",
           seeds);
    for (size_t batch = 1; batch <= 4; batch += 3) {
        double regret[MOST_SEEDS];
        for (size_t s = 0; s < seeds; s++) {
            lab *l = wave_open(first_seed + s);
            regret[s] = wave_run(l, 25, batch);
            lab_close(l);
        }
        double median = quantile(regret, 0.5);
        printf("  %zu at a time: median %-8.2g nine in ten %-8.2g worst %-8.2g", batch, median,
               quantile(regret, 0.9), quantile(regret, 1));
        if (batch == 1) {
            met = median <= target;
            printf(" median at most %g: %s", target, met ? "met" : "MISSED");
        }
        putchar('\n');
        fflush(stdout);
    }
    return met;
}

/* Runs until the model says that more are unlikely to gain. Returns the regret of the believed
 * best. */
static double run_until_spent(lab *l, const problem *p, lse_random *random) {
    const double *believed = NULL;
    for (bool spent = false; !spent && l->count < p->total;) {
        const lse_plan *plan = lab_ask(l, (lse_request){.count = 1});
        const double *x = plan->suggestion->setting;
        lab_tell(l, x, p->regret(x) + p->noise * lse_random_normal(random));
        believed = lab_optimum(l)->setting;
        spent = l->optimum->spent;
    }
    return believed ? p->regret(believed) : INFINITY;
}

static void stopping(void) {
    static const problem problems[] = {{"Branin", branin, 2, .total = 60},
                                       {"Branin, noise 1", branin, 2, .total = 60, .noise = 1},
                                       {"Hartmann-6", hartmann6, 6, .total = 90}};
    printf("\nWhen more runs are first said to be unlikely to gain, simulated, %zu seeds\n", seeds);
    for (const problem *p = problems; p < problems + COUNT(problems); p++) {
        double regret[MOST_SEEDS], runs[MOST_SEEDS];
        for (size_t s = 0, seed = first_seed; s < seeds; s++, seed++) {
            const char *text =
                text_format("response: {name: y, goal: minimize}\nseed: %zu\ndesign:\n", seed);
            for (size_t f = 0; f < p->factors; f++)
                text = text_format("%s- {name: x%zu, from: 0, to: 1}\n", text, f);
            lab *l = lab_open(NULL, text);
            lse_random random = lse_random_new(seed, 0);
            regret[s] = run_until_spent(l, p, &random);
            runs[s] = l->optimum->spent ? (double)l->count : INFINITY;
            lab_close(l);
        }
        printf("  %-16s runs: median %-4g most %-4g regret: median %-8.2g worst %.2g\n", p->name,
               quantile(runs, 0.5), quantile(runs, 1), quantile(regret, 0.5), quantile(regret, 1));
        fflush(stdout);
    }
}

int main(int argc, char **argv) {
    seeds = argc > 2 ? strtoul(argv[2], NULL, 10) : seeds;
    first_seed = argc > 3 ? strtoul(argv[3], NULL, 10) : first_seed;
    if (seeds < 1 || seeds > MOST_SEEDS) {
        fputs("give from 1 to 1000 seeds\n", stderr);
        return 2;
    }
    bool met = (argc > 1 && strcmp(argv[1], "limits") != 0) || limits();
    if (argc < 2 || !strcmp(argv[1], "mixtures"))
        mixtures();
    if (argc < 2 || !strcmp(argv[1], "stopping"))
        stopping();
    return !met;
}
