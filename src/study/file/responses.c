/* The key `response`: what is measured, and what is wanted of it. */
#include "study/file/sections.h"

#include "base/words.h"

#include <math.h>

static bool load_limit(lse_loader *load, const lse_node *node, const lse_response *response,
                       lse_limit *limit) {
    double ends[2] = {NAN, NAN};
    if (!(response->aim == LSE_BETWEEN
              ? lse_node_pair(node, false, ends, load->error)
              : (response->pass_fail ? lse_node_share : lse_node_number)(node, ends, load->error)))
        return false;
    limit->h = ends[0];
    limit->h_upper = ends[1];
    return lse_thresholds_check(response, limit, load->error) || LSE_BLAME(node, load->error);
}

static bool load_aim(lse_loader *load, const lse_node *map, lse_response *response,
                     lse_limit *limit) {
    static const char *const aims[] = {"above", "below", "between"}; /* as in lse_aim */
    const lse_node *node = NULL, *eta = lse_node_get(map, "eta"), *goal = lse_node_get(map, "goal");
    response->aim = response->pass_fail ? LSE_PASS : LSE_RECORDED;
    for (size_t i = 0; i < sizeof aims / sizeof *aims; i++) {
        const lse_node *next = lse_node_get(map, aims[i]);
        if (node && next)
            return LSE_REFUSE(next, load->error, "the response has both %s and %s; keep one%s",
                              node->key, next->key,
                              i == LSE_BELOW ? ", or write between: [a, b]" : "");
        if (next) {
            node = next;
            response->aim = (lse_aim)i;
        }
    }
    if (goal && !lse_load_goal(load, goal, load->study->responses - 1, LSE_NONE))
        return false;
    if (goal && !node)
        response->aim = load->study->goal.sign > 0 ? LSE_MAXIMIZE : LSE_MINIMIZE;
    if (!node)
        return lse_node_without(map, LSE_WORDS("eta"), "needs above, below or between; remove it",
                                load->error);
    return load_limit(load, node, response, limit) &&
           (response->pass_fail ? lse_node_share : lse_node_number)(eta, &limit->eta,
                                                                    load->error) &&
           (limit->eta >= 0 ||
            LSE_REFUSE(eta, load->error, "eta must be at least 0, not %g", limit->eta));
}

static bool load_kind(lse_loader *load, const lse_node *map, lse_response *response) {
    const lse_node *range = lse_node_get(map, "range");
    lse_error *error = load->error;
    int scatter = 0, type = 0;
    if (!lse_node_choice(lse_node_get(map, "type"), LSE_WORDS("number", "pass_fail"), &type, error))
        return false;
    if (type) {
        response->pass_fail = true;
        response->range[0] = 0;
        response->range[1] = 1;
        return lse_node_without(map, LSE_WORDS("range", "log", "scatter", "unit"),
                                "does not go with type: pass_fail; remove it", error);
    }
    if (!lse_node_text(lse_node_get(map, "unit"), &response->unit, error) ||
        !lse_node_pair(range, true, response->range, error) ||
        !lse_node_flag(lse_node_get(map, "log"), &response->log, error) ||
        !lse_node_choice(lse_node_get(map, "scatter"), LSE_WORDS("measurement", "product"),
                         &scatter, error))
        return false;
    response->unit = lse_load_keep(load, response->unit);
    response->product_scatter = scatter;
    return !response->log || response->range[1] > 0 ||
           LSE_REFUSE(range, error, "with log: true, range must reach above 0");
}

static bool load_response(lse_loader *load, const lse_node *map, lse_response *response) {
    lse_study *study = load->study;
    const lse_node *name = lse_node_get(map, "name");
    if (!lse_node_keys(map, "response",
                       LSE_WORDS("name", "unit", "type", "above", "below", "between", "goal", "eta",
                                 "range", "log", "scatter"),
                       load->error))
        return false;
    if (!name)
        return LSE_REFUSE(map, load->error, "the response needs a name, as in name: strength");
    *response = (lse_response){.unit = "", .range = {-INFINITY, INFINITY}};
    if (!lse_load_name(load, name, &response->name))
        return false;
    if (lse_response_find(study, response->name) != LSE_NONE)
        return LSE_REFUSE(name, load->error,
                          "the name '%s' is already used by another response (letter case does "
                          "not count); rename one",
                          response->name);
    return load_kind(load, map, response) &&
           load_aim(load, map, response, &study->knobs.limit[study->responses++]);
}

bool lse_load_responses(lse_loader *load) {
    lse_study *study = load->study;
    const lse_node *node = lse_node_get(load->root, "response");
    if (!node || (node->kind == LSE_LIST && !node->children))
        return LSE_REFUSE(
            load->root, load->error,
            "response is missing; add a line like response: {name: strength, above: 22}");
    size_t count = 0;
    const lse_node *maps = lse_node_items(node, &count);
    if (count > LSE_MAX_RESPONSES)
        return LSE_REFUSE(&maps[LSE_MAX_RESPONSES], load->error,
                          "too many responses: the limit is %d", LSE_MAX_RESPONSES);
    lse_response *response = LSE_TAKE(&load->whole->arena, lse_response, count);
    if (!response)
        return LSE_NO_MEMORY(load->error);
    study->response = response;
    study->goal = (lse_study_goal){0, LSE_NONE, LSE_NONE};
    for (size_t i = 0; i < LSE_KNOB_KINDS; i++)
        lse_knob_put(&study->knobs, &lse_knob_kinds[i], lse_knob_kinds[i].preset);
    for (size_t r = 1; r < LSE_MAX_RESPONSES; r++)
        study->knobs.limit[r] = study->knobs.limit[0];
    for (size_t r = 0; r < count; r++)
        if (!load_response(load, &maps[r], &response[r]))
            return false;
    return lse_load_purpose(load, maps) && lse_load_knob_list(load);
}
