/* The junction temperature in °C of a transistor on a finned aluminium heat sink in an air stream:
 * thermal resistances in series. The formulas are the usual rough ones, and the part is made up. */
#include "../simulator.h"

static const double SIDE = 0.08, FIN_THICKNESS = 1.2e-3, PAD_AREA = 2.5e-4; /* m, m, m² */
static const double ALUMINIUM = 200, PASTE = 1.5;                           /* W / (m K) */
static const double JUNCTION_TO_CASE = 0.35;                                /* K / W */

/* In W / K, by laminar flow along the fins and by radiation from the outline. */
static double conductance_to_air(double air_speed, double height, double fins, double emissivity) {
    double film = 3.9 * sqrt(air_speed / SIDE);
    double slenderness = height * sqrt(2 * film / (ALUMINIUM * FIN_THICKNESS));
    double fin_area = 2 * fins * height * SIDE * tanh(slenderness) / slenderness;
    double bare_area = SIDE * (SIDE - fins * FIN_THICKNESS), outline = SIDE * (SIDE + 4 * height);
    return film * (fin_area + bare_area) + 7 * emissivity * outline;
}

int main(int argc, char **argv) {
    need_arguments(argc, argv, 8, "POWER AMBIENT AIR_SPEED FIN_HEIGHT FINS BASE PASTE EMISSIVITY");
    double power = number_argument(argv[1]), ambient = number_argument(argv[2]);
    double air_speed = number_argument(argv[3]), height = number_argument(argv[4]) * 1e-3;
    double fins = number_argument(argv[5]), base = number_argument(argv[6]) * 1e-3;
    double paste = number_argument(argv[7]) * 1e-6, emissivity = number_argument(argv[8]);

    /* A thick base spreads the heat better, but is further to cross. */
    double spreading = 0.12 / (ALUMINIUM * base) + base / (ALUMINIUM * 4 * PAD_AREA);
    double resistance = JUNCTION_TO_CASE + paste / (PASTE * PAD_AREA) + spreading +
                        1 / conductance_to_air(air_speed, height, fins, emissivity);
    printf("%.1f\n", ambient + power * resistance + 0.5 * noise_for(argc, argv, 0));
    return 0;
}
