/* What the study is to find: the key `find`, and a `goal` on a response or a design factor. */
#include "study/file/sections.h"

#include "base/words.h"

bool lse_load_goal(lse_loader *load, const lse_node *node, size_t response, size_t factor) {
    lse_study *study = load->study;
    int choice = lse_word_same(node->text, "minimise");
    if (!lse_word_among(node->text, LSE_WORDS("maximise", "minimise")) &&
        !lse_node_choice(node, LSE_WORDS("maximize", "minimize"), &choice, load->error))
        return false;
    if (study->goal.sign)
        return LSE_REFUSE(node, load->error,
                          "%s has a goal already, and a study can have only one; give the other a "
                          "limit instead",
                          lse_goal_name(study));
    if (factor != LSE_NONE && study->factor[factor].kind == LSE_CATEGORY)
        return LSE_REFUSE(node, load->error,
                          "%s is a category, and a goal needs numbers; remove it",
                          study->factor[factor].name);
    study->goal = (lse_study_goal){choice ? -1 : 1, response, factor};
    return true;
}

bool lse_load_factor_goal(lse_loader *load, const lse_node *entry) {
    const lse_node *node = lse_node_get(entry, "goal");
    const lse_study *study = load->study;
    const lse_entry *last = &study->entry[study->entries - 1];
    if (!node || last->factors == 1)
        return !node || lse_load_goal(load, node, LSE_NONE, last->first_factor);
    size_t factor = node->kind == LSE_MAP && node->children == 1
                        ? lse_factor_find(study, node->child->key)
                        : LSE_NONE;
    if (factor == LSE_NONE || factor < last->first_factor)
        return LSE_REFUSE(node, load->error,
                          "name the column that has the goal, as in goal: {%s: minimize}",
                          study->factor[last->first_factor].name);
    return lse_load_goal(load, node->child, LSE_NONE, factor);
}

static bool factor_has_goal(const lse_node *design) {
    for (size_t i = 0; design && design->kind == LSE_LIST && i < design->children; i++)
        if (lse_node_get(&design->child[i], "goal"))
            return true;
    return false;
}

bool lse_load_purpose(lse_loader *load, const lse_node *responses) {
    const char *const *of_verdicts = LSE_WORDS("environment", "alpha", "eps");
    lse_study *study = load->study;
    size_t deciding = 0;
    while (deciding < study->responses && !lse_decides(&study->response[deciding]))
        deciding++;
    bool limited = deciding < study->responses;
    bool goal = study->goal.sign || factor_has_goal(lse_node_get(load->root, "design"));
    if (!limited && !study->goal.sign)
        return LSE_REFUSE(
            responses, load->error, "%s above, below, between or goal, as in above: 22",
            study->responses > 1 ? "one of the responses needs" : "the response needs");
    if (!limited &&
        !lse_node_without(load->root, of_verdicts,
                          "does not go with a goal alone; remove it, or give a response above, "
                          "below or between",
                          load->error))
        return false;
    study->search = goal && lse_node_without(load->root, of_verdicts, "", NULL);
    study->lead = study->search && study->goal.sign ? study->goal.response : deciding;

    const lse_node *node = lse_node_get(load->root, "find");
    int find = goal ? LSE_FIND_BEST : LSE_FIND_ALL;
    if (!lse_node_choice(node, LSE_WORDS("all", "one", "best"), &find, load->error))
        return false;
    study->find = (lse_find)find;
    if (study->search && find != LSE_FIND_BEST)
        return LSE_REFUSE(node, load->error,
                          "find: %s needs a response with a limit, alpha and eps; remove it",
                          node->text);
    return goal || find != LSE_FIND_BEST ||
           LSE_REFUSE(node, load->error,
                      "find: best needs goal: minimize or maximize on a response or a design "
                      "factor; add one, or write find: one");
}
