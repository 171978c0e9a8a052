/* Lap-shear strength in MPa of an epoxy joint, cured for an hour and then aged in damp air. The
 * model is made up for this example: its shapes are plausible, and its constants fit no material.
 */
#include "../simulator.h"

#include <string.h>

/* How many times faster a reaction runs than at the reference temperature. */
static double arrhenius(double joules_per_mole, double celsius, double reference) {
    const double gas_constant = 8.314, zero = 273.15;
    return exp(joules_per_mole / gas_constant * (1 / (reference + zero) - 1 / (celsius + zero)));
}

int main(int argc, char **argv) {
    need_arguments(argc, argv, 3, "CURE_TEMP none|silane HUMIDITY");
    double cure_temp = number_argument(argv[1]), humidity = number_argument(argv[3]) / 100;
    int primed = strcmp(argv[2], "silane") == 0;

    /* Too cool leaves the resin uncured, and too hot starts to break it down. */
    double cured = 1 - exp(-1.6 * arrhenius(55e3, cure_temp, 130));
    double intact = exp(-0.16 * arrhenius(95e3, cure_temp, 175));
    /* Water weakens the interface, less so with a primer or a full cure. */
    double wet_loss = (primed ? 0.22 : 0.42) * humidity * humidity * (2 - cured);
    double strength = (primed ? 28.5 : 27.5) * cured * intact * (1 - wet_loss);
    printf("%.2f\n", strength + 0.12 * noise_for(argc, argv, 0));
    return 0;
}
