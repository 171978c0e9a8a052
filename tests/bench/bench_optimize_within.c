/* The search within constraints and under limits. Usage: [SEEDS [FIRST_SEED]]. */
#include "support/mixtures.h"

#include "base/sort.h"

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

int main(int argc, char **argv) {
    seeds = argc > 1 ? strtoul(argv[1], NULL, 10) : seeds;
    first_seed = argc > 2 ? strtoul(argv[2], NULL, 10) : first_seed;
    if (seeds < 1 || seeds > MOST_SEEDS) {
        fputs("give from 1 to 1000 seeds\n", stderr);
        return 2;
    }
    mixtures();
    return 0;
}
