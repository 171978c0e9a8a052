/* What the examples' simulators share: settings from arguments, and noise that can be repeated. */
#ifndef STUDIES_SIMULATOR_H
#define STUDIES_SIMULATOR_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline void need_arguments(int argc, char **argv, int count, const char *names) {
    if (argc == count + 1)
        return;
    fprintf(stderr, "usage: %s %s\n", argv[0], names);
    exit(2);
}

static inline double number_argument(const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (end != text && !*end)
        return value;
    fprintf(stderr, "'%s' is not a number\n", text);
    exit(2);
}

static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 31) ^ 0x5bd1e995) * 0x9e3779b97f4a7c15;
    return (bits ^ (bits >> 29)) * 0xd6e8feb86659fd93;
}

/* Standard normal draws that the arguments fix, so an example runs the same way every time. */
static inline double noise_for(int argc, char **argv, int draw) {
    uint64_t bits = (uint64_t)draw << 32;
    for (int i = 1; i < argc; i++)
        for (const char *at = argv[i]; *at; at++)
            bits = scramble(bits + (unsigned char)*at + ((uint64_t)i << 8));
    double radius = ((double)(bits >> 11) + 1) * 0x1p-53;
    double angle = (double)(scramble(bits) >> 11) * 0x1p-53;
    return sqrt(-2 * log(radius)) * cos(2 * M_PI * angle);
}

#endif
