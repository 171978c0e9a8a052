#include "present/effects.h"

#include <math.h>

const char present_effects_meaning[] =
    "A factor's effect is how far it moves the response, from lowest to highest, over its range in "
    "the log and averaged over the other factors. The ± is a 95% interval.";
const char present_directions_meaning[] =
    "A direction is a weighted sum of the factors, each scaled from -1 to 1, that the response "
    "follows. A factor that peaks or acts only with others can matter much and weigh little.";

/* Three digits of a large effect are enough, however well it is known. */
static double doubt_of(const present_subject *of, const lse_effect *effect) {
    const lse_structure *s = of->structure;
    return fmax(effect->margin, s->factor[s->by_effect[0]].effect.size / 300);
}

const char *present_effects_lead(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    enum { MOST_NAMED = 3 };
    const lse_structure *s = of->structure;
    const lse_response *response = present_response_of(of);
    const char *what = response->pass_fail ? "the chance of a pass in " : "";
    char size[LSE_NUMBER_SIZE];
    size_t count = 0;
    while (count < MOST_NAMED && count < of->study->factors &&
           s->factor[s->by_effect[count]].effect.shape != LSE_NO_EFFECT)
        count++;
    snprintf(buffer, LSE_MESSAGE_SIZE,
             count ? "What moves %s%s most: " : "No factor is shown to move %s%s by itself", what,
             response->name);
    for (size_t i = 0; i < count; i++) {
        const lse_effect *effect = &s->factor[s->by_effect[i]].effect;
        present_append(buffer, LSE_MESSAGE_SIZE, "%s%s by %s%s%s", present_joint(i, count),
                       of->study->factor[s->by_effect[i]].name,
                       present_estimate(effect->size, doubt_of(of, effect), size),
                       present_gap(response->unit), response->unit);
    }
    present_append(buffer, LSE_MESSAGE_SIZE, ".");
    return buffer;
}

static const char *point_text(const present_subject *of, size_t f, size_t point,
                              char buffer[PRESENT_LABEL_SIZE]) {
    const lse_factor *factor = &of->study->factor[f];
    const lse_effect *effect = &of->structure->factor[f].effect;
    double value = effect->value[point], span = effect->value[effect->points - 1] - *effect->value;
    char text[PRESENT_LABEL_SIZE];
    return present_with_unit(
        factor->levels ? present_label(of, f, lse_value_settable(of->study, f, value), text)
                       : present_number(value, (factor->log ? value : span) / 10, text),
        factor->unit, buffer);
}

static const char *shape_text(const present_subject *of, size_t f, char buffer[LSE_MESSAGE_SIZE]) {
    const lse_influence *influence = &of->structure->factor[f];
    const lse_effect *e = &influence->effect;
    char low[PRESENT_LABEL_SIZE], high[PRESENT_LABEL_SIZE];
    if (!e->points)
        return "constant in the log";
    if (e->shape == LSE_NO_EFFECT)
        return e->joint ? "only with other factors" : "none shown";
    point_text(of, f, e->lowest, low);
    point_text(of, f, e->highest, high);
    buffer[0] = '\0';
    if (e->shape == LSE_RISES || e->shape == LSE_FALLS)
        present_append(buffer, LSE_MESSAGE_SIZE, e->shape == LSE_RISES ? "rises" : "falls");
    else if (e->shape == LSE_PEAKS || e->shape == LSE_DIPS)
        present_append(buffer, LSE_MESSAGE_SIZE, "%s near %s",
                       e->shape == LSE_PEAKS ? "peaks" : "dips",
                       e->shape == LSE_PEAKS ? high : low);
    else
        present_append(buffer, LSE_MESSAGE_SIZE, "highest at %s, lowest at %s", high, low);
    if (influence->standing == LSE_FACTOR_TIED)
        present_append(buffer, LSE_MESSAGE_SIZE, ", as tied factors follow");
    else if (e->joint)
        present_append(buffer, LSE_MESSAGE_SIZE, ", but depends on others");
    return buffer;
}

void present_list_effects(present_table *table, size_t f) {
    const present_subject *of = table->of;
    const lse_structure *s = of->structure;
    const lse_effect *e = &s->factor[f].effect;
    double doubt = doubt_of(of, e), largest = s->factor[s->by_effect[0]].effect.size;
    char text[LSE_MESSAGE_SIZE];
    table->tone = e->shape == LSE_NO_EFFECT && !e->joint ? PRESENT_QUIET : PRESENT_USUAL;
    table->share = e->shape == LSE_NO_EFFECT ? 0 : e->size / largest;
    present_add(table, PRESENT_WORD, "factor", "", "%s%s", of->study->factor[f].name,
                f < of->study->design_factors ? "" : " (environment)");
    present_add(table, PRESENT_SHARE, "effect", present_empty_response(of).unit, "%s",
                present_estimate(e->size, doubt, text));
    present_add(table, PRESENT_FIGURE, "±", "", "%s",
                present_estimate(e->points ? doubt : NAN, doubt, text));
    present_add(table, PRESENT_WORD, "as it changes", "", "%s", shape_text(of, f, text));
}

present_chart present_effect_chart(const present_subject *of, size_t factor) {
    const lse_effect *own = &of->structure->factor[factor].effect;
    present_chart chart = {of->scratch, own->points, present_factor_axis(of, factor),
                           .y = present_empty_response(of)};
    for (size_t f = 0; f < of->study->factors; f++)
        present_include_all(&chart.y, of->structure->factor[f].effect.mean,
                            of->structure->factor[f].effect.points);
    for (size_t i = 0; i < own->points; i++)
        present_plot(&chart, chart.x.slots ? PRESENT_ESTIMATE : PRESENT_CURVE, own->value[i],
                     own->mean[i], NAN);
    return chart;
}
