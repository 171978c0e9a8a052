#include "reliability/room.h"

#include "numeric/random.h"
#include "study/space.h"

#include <math.h>

static const double EQUAL = 1 - 1e-6;

typedef struct {
    const lse_study *study;
    const lse_verdicts *verdicts;
    float *place;   /* designs x design factors: from 0 to 1, or a category's index */
    size_t blocker; /* the design that last ruled one out, and will likely rule out the next */
} map;

/* Squared. Designs of another category are no neighbours. */
static double apart(const map *m, size_t a, size_t b) {
    size_t factors = m->study->design_factors;
    double sum = 0;
    for (size_t f = 0; f < factors; f++) {
        double gap = m->place[a * factors + f] - m->place[b * factors + f];
        sum += m->study->factor[f].kind == LSE_CATEGORY && gap != 0 ? INFINITY : gap * gap;
    }
    return sum;
}

/* Squared. It gives up once the room is under `enough`. */
static double room_round(map *m, size_t design, double enough) {
    const lse_study *study = m->study;
    double room = m->blocker == LSE_NONE ? INFINITY : apart(m, design, m->blocker);
    for (size_t f = 0; f < study->design_factors; f++) {
        double place = m->place[design * study->design_factors + f],
               steps = (double)study->factor[f].levels - 1;
        if (study->factor[f].kind != LSE_CATEGORY && steps > 0)
            room = fmin(room, pow(fmin(place, 1 - place) + 1 / steps, 2));
    }
    for (size_t other = 0; other < study->designs && room >= enough; other++)
        if (m->verdicts->design[other].verdict != LSE_RELIABLE && apart(m, design, other) < room)
            room = apart(m, design, m->blocker = other);
    return room;
}

bool lse_keep_roomiest(const lse_study *study, const lse_verdicts *verdicts, size_t *designs,
                       size_t *count) {
    if (*count < 2)
        return true;
    size_t factors = study->design_factors, kept = 0;
    LSE_SCRATCH(scratch);
    map m = {study, verdicts, LSE_TAKE(&scratch, float, (study->designs * factors)), LSE_NONE};
    if (!m.place)
        return false;
    for (size_t i = 0; i < study->designs; i++)
        for (size_t f = 0; f < factors; f++) {
            const lse_factor *factor = &study->factor[f];
            m.place[i * factors + f] =
                (float)lse_design_place(study, i, f) /
                (factor->kind == LSE_CATEGORY || factor->levels < 2 ? 1
                                                                    : (float)factor->levels - 1);
        }
    /* In no order, few designs beat all those before them, and the rest are soon given up. */
    lse_random random = lse_random_new(0, 0);
    lse_shuffle(designs, *count, &random);
    double most = 0;
    for (size_t i = 0; i < *count; i++) {
        double room = room_round(&m, designs[i], EQUAL * most);
        kept = EQUAL * room > most ? 0 : kept;
        most = fmax(most, room);
        if (room >= EQUAL * most)
            designs[kept++] = designs[i];
    }
    *count = kept;
    return true;
}
