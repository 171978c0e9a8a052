/* A glass-filled housing: the strength of its weld line in MPa, then its warp and its flash in mm.
 * The model is made up for this example: its shapes are plausible, and its constants fit no part.
 */
#include "../simulator.h"

int main(int argc, char **argv) {
    need_arguments(argc, argv, 3, "MELT PACK CHAMBER");
    double melt = number_argument(argv[1]), pack = number_argument(argv[2]);
    double warmth = (number_argument(argv[3]) - 25) / 100;

    /* The flow fronts knit when hot and pressed together, until the resin starts to break down. */
    double knit = 1 - exp(-(melt - 195) / 17 * sqrt(pack / 65));
    double intact = 1 - 0.1 * exp((melt - 270) / 9);
    double strength = 80 * knit * intact * (1 - 0.15 * warmth);
    /* Packing makes up for the shrinkage of a hot melt. Warmth lets the rest bend the part. */
    double shrinkage = 0.3 + 0.0022 * (melt - 245) - 0.0052 * (pack - 65);
    double warp = hypot(shrinkage, 0.1) * (0.75 + 0.35 * warmth);
    /* A thin melt under pressure opens the parting line. */
    double flash = 0.045 * exp((melt - 245) / 45 + (pack - 65) / 28);
    printf("%.1f %.3f %.3f\n", strength + 0.3 * noise_for(argc, argv, 0),
           warp + 0.004 * noise_for(argc, argv, 1), flash + 0.002 * noise_for(argc, argv, 2));
    return 0;
}
