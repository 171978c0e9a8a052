/* A made-up coupling reaction: the product forms at one rate and decays at another, which rises
 * faster with heat. Too much catalyst or base feeds a side reaction. */
#include "../simulator.h"

#include <string.h>

typedef struct {
    const char *name;
    double speed, selectivity, boils_dry;
} solvent;

static double arrhenius(double activation, double celsius) {
    return exp(activation * (1 / 353.15 - 1 / (celsius + 273.15)));
}

int main(int argc, char **argv) {
    static const solvent solvents[] = {
        {"THF", 1.3, 0.85, 110}, {"toluene", 0.8, 1, 200}, {"DMF", 1.8, 0.78, 200}};
    need_arguments(argc, argv, 6, "TEMPERATURE TIME CATALYST BASE SOLVENT STIRRING");
    double celsius = number_argument(argv[1]), minutes = number_argument(argv[2]);
    double catalyst = number_argument(argv[3]), base = number_argument(argv[4]);
    double stirring = number_argument(argv[6]);
    const solvent *in = solvents;
    while (in < solvents + 3 && strcmp(in->name, argv[5]) != 0)
        in++;
    if (in == solvents + 3 || celsius > in->boils_dry) {
        fputs(in == solvents + 3 ? "unknown solvent\n" : "the flask boiled dry\n", stderr);
        return 1;
    }
    double forms = 0.03 * in->speed * sqrt(catalyst) * base / (1 + base) *
                   arrhenius(5000, celsius) * (1 - 0.05 * exp(-stirring / 300));
    double decays = 0.0016 * arrhenius(8500, celsius);
    double product = forms / (forms - decays) * (exp(-decays * minutes) - exp(-forms * minutes));
    double kept = in->selectivity / (1 + pow(catalyst / 11, 2) + pow(base / 9, 2));
    double yield = 100 * product * kept + 0.6 * noise_for(argc, argv, 0);
    printf("%.1f\n", fmin(fmax(yield, 0), 100));
    return 0;
}
