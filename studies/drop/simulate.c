/* How many of eight packed instruments survive a drop. The model is made up for this example: its
 * shapes are plausible, and its constants fit no foam. */
#include "../simulator.h"

#include <unistd.h>

enum { BOXES = 8 };

int main(int argc, char **argv) {
    need_arguments(argc, argv, 3, "THICKNESS DENSITY HEIGHT");
    double thickness = number_argument(argv[1]) / 1000, density = number_argument(argv[2]);
    double height = number_argument(argv[3]);

    /* A soft foam bottoms out, and a hard one passes the shock on. */
    double stiffness = density / (8 * sqrt(height / thickness));
    double peak_g = 1.5 * (stiffness + 1 / stiffness) * height / thickness;
    /* Every run drops new boxes: to repeat the same count would mislead the study. */
    int first = BOXES * (int)getpid(), survived = 0;
    for (int box = 0; box < BOXES; box++)
        survived += peak_g < 85 * exp(0.15 * noise_for(argc, argv, first + box));
    printf("%d of %d\n", survived, BOXES);
    return 0;
}
