#include "support/mixtures.h"

#include "numeric/random.h"

const char *mixture_study(const char *keys, const char *more) {
    const char *text = "design:\n";
    for (int i = 0; i < PARTS; i++)
        text = text_format("%s- {name: %c, from: 0, to: 100%s}\n", text, 'a' + i, keys);
    return text_format("%sresponse: {name: y, goal: maximize}\n"
                       "constraints: [a + b + c + d + e + f = 100]\n%s\n",
                       text, more);
}

double mixture_regret(uint64_t seed, const double *recipe) {
    lse_random random = lse_random_new(seed, LSE_NONE);
    size_t part[PARTS] = {0, 1, 2, 3, 4, 5}, used = PARTS - seed % 3;
    double best[PARTS] = {0}, loss = 0;
    lse_shuffle(part, PARTS, &random);
    for (int share = 0; share < 100; share += 5) {
        double u = lse_random_uniform(&random);
        best[part[(size_t)(u * u * (double)used)]] += 5;
    }
    for (size_t i = 0; i < PARTS; i++) {
        double along = 0;
        for (size_t j = 0; j < PARTS; j++)
            along += ((i == j) + 0.6 * lse_random_normal(&random)) * (recipe[j] - best[j]) / 70;
        loss += along * along + (i < used ? 0 : recipe[part[i]] / 100);
    }
    return 100 * -expm1(-loss);
}

double mixture_run(lab *l, uint64_t seed, size_t total, size_t batch) {
    double least = INFINITY;
    while (l->count < total) {
        const lse_plan *plan = lab_ask(l, (lse_request){.count = batch});
        assert_int_equal(plan->count, batch);
        for (size_t i = 0; i < batch; i++) {
            double recipe[PARTS], sum = 0;
            for (size_t f = 0; f < PARTS; f++) {
                char text[LSE_NUMBER_SIZE];
                lse_value_format(l->study, f, plan->suggestion[i].setting[f], text);
                assert_true(strlen(text) <= 7);
                assert_true(lse_value_parse(l->study, f, text, &recipe[f], NULL));
                assert_true(recipe[f] >= 0);
                sum += recipe[f];
            }
            assert_near(sum, 100, 1e-11);
            lab_tell(l, recipe, 100 - mixture_regret(seed, recipe));
            least = fmin(least, mixture_regret(seed, recipe));
        }
    }
    return least;
}
