/* The keys that say how to get there: knobs, acquisition and model. */
#include "study/file/sections.h"

#include "base/words.h"

#include <math.h>

static const char needs_goal[] = "applies only to a search for a goal, without verdicts; remove it";

static bool load_knob(lse_loader *load, const lse_node *node) {
    lse_study *study = load->study;
    size_t knob = lse_knob_find(study, node->key, load->error);
    const char *text = "";
    double value = 0;
    if (knob == LSE_NONE)
        return LSE_BLAME(node, load->error);
    if (!lse_node_text(node, &text, load->error))
        return false;
    bool automatic = study->knob[knob].kind == LSE_KNOB_EPS && lse_word_same(text, "auto");
    study->eps_auto |= automatic;
    return ((automatic || lse_knob_parse(study, &study->knob[knob], text, &value, load->error)) &&
            lse_knob_set(study, &study->knobs, node->key, value, load->error)) ||
           LSE_BLAME(node, load->error);
}

/* The top-level eta stands for that of the one response with a limit. */
static bool load_eta(lse_loader *load, const lse_node *node) {
    const lse_study *study = load->study;
    size_t first = LSE_NONE, limited = lse_limited_responses(study, &first);
    if (limited == 0 && lse_study_has_goal(study))
        return true;
    if (limited == 0)
        return load_knob(load, node);
    const lse_response *response = &study->response[first];
    const lse_node *own =
        lse_node_get(lse_node_named(lse_node_get(load->root, "response"), response->name), "eta");
    if (limited > 1)
        return LSE_REFUSE(node, load->error,
                          "several responses have limits, and eta is in the unit of one; %s%s%s",
                          node->overridden ? "write --set response."
                                           : "move it into its entry, as in {name: ",
                          response->name, node->overridden ? ".eta=..." : ", eta: ...}");
    if (own && !own->overridden && !node->overridden)
        return LSE_REFUSE(node, load->error, "eta is also given in the entry of %s; keep one",
                          response->name);
    return (own && !node->overridden) || load_knob(load, node);
}

static bool load_knobs(lse_loader *load) {
    lse_study *study = load->study;
    for (lse_knob_kind kind = 0; kind < LSE_KNOB_H; kind++) {
        const lse_node *node = lse_node_get(load->root, lse_knob_kinds[kind].name);
        if (node && !(kind == LSE_KNOB_ETA ? load_eta : load_knob)(load, node))
            return false;
    }
    if (lse_study_has_goal(study)) {
        study->knobs.alpha = study->knobs.eps = 0;
        return true;
    }
    if (isnan(study->knobs.alpha))
        return LSE_REFUSE(
            load->root, load->error,
            "alpha is missing; add a line like alpha: 0.8, the chance of passing that "
            "a reliable design must exceed");
    if (isnan(study->knobs.eps))
        return LSE_REFUSE(load->root, load->error,
                          "eps is missing; add a line like eps: 0.1, how far the environment's "
                          "weights may be off (0 if they are exact)");
    return true;
}

static bool load_above(const lse_node *node, double bound, double *value, lse_error *error) {
    return lse_node_number(node, value, error) &&
           (!node || *value > bound ||
            LSE_REFUSE(node, error, "%s must be above %g, not %g", node->key, bound, *value));
}

static bool load_goal_model(lse_loader *load, const lse_node *map) {
    lse_model_options *model = &load->study->model;
    const char *const *keys =
        LSE_WORDS("lengthscales", "cooldown", "cooldown_on", "cooldown_ratio", "winsorize", "warp");
    int likelihood = 0, cooldown = LSE_COOLDOWN_NONE, fitted = 0;
    bool warp = true;
    lse_error *error = load->error;
    if ((!lse_study_has_goal(load->study) && !lse_node_without(map, keys, needs_goal, error)) ||
        !lse_node_choice(lse_node_get(map, "lengthscales"), LSE_WORDS("prior", "likelihood"),
                         &likelihood, error) ||
        !lse_node_choice(lse_node_get(map, "cooldown"),
                         LSE_WORDS("none", "fixed", "ratio", "growing"), &cooldown, error) ||
        !lse_node_choice(lse_node_get(map, "cooldown_on"), LSE_WORDS("prior", "fitted"), &fitted,
                         error) ||
        !load_above(lse_node_get(map, "cooldown_ratio"), 1, &model->cooldown_ratio, error) ||
        !lse_node_flag(lse_node_get(map, "winsorize"), &model->winsorize, error) ||
        !lse_node_flag(lse_node_get(map, "warp"), &warp, error))
        return false;
    model->unwarped = !warp;
    model->likelihood_only = likelihood;
    model->cooldown = (lse_cooldown)cooldown;
    model->cooldown_on_fitted = fitted;
    return true;
}

static bool load_model(lse_loader *load) {
    const lse_node *map = lse_node_get(load->root, "model"), *noise = lse_node_get(map, "noise");
    lse_model_options *model = &load->study->model;
    lse_error *error = load->error;
    *model = (lse_model_options){.fit = true, .sigma_f = 1, .scale = 1, .cooldown_ratio = 1.5};
    if (map && !lse_node_keys(map, "model",
                              LSE_WORDS("fit", "kernel", "noise", "sigma_f", "scale", "mean",
                                        "lengthscales", "cooldown", "cooldown_on", "cooldown_ratio",
                                        "winsorize", "warp"),
                              error))
        return false;
    if (!lse_node_flag(lse_node_get(map, "fit"), &model->fit, error) ||
        (model->fit &&
         !lse_node_without(
             map, LSE_WORDS("sigma_f", "scale", "mean"),
             "is learned from the measurements; remove it, or add fit: false to the model", error)))
        return false;
    int kernel = model->fit ? LSE_ANY_KERNEL : LSE_GAUSSIAN;
    model->noise = model->fit ? NAN : 1e-4;
    if (!lse_node_choice(lse_node_get(map, "kernel"),
                         LSE_WORDS("gaussian", "matern52", "matern32", "exponential"), &kernel,
                         error) ||
        !lse_node_number(noise, &model->noise, error) ||
        !load_above(lse_node_get(map, "sigma_f"), 0, &model->sigma_f, error) ||
        !load_above(lse_node_get(map, "scale"), 0, &model->scale, error) ||
        !lse_node_number(lse_node_get(map, "mean"), &model->mean, error))
        return false;
    if (model->noise < 0)
        return LSE_REFUSE(noise, error, "noise is a variance and must be at least 0, not %g",
                          model->noise);
    model->kernel = (lse_kernel_shape)kernel;
    return load_goal_model(load, map);
}

static bool load_acquisition(lse_loader *load) {
    static const lse_acquisition with_goal[] = {LSE_EI, LSE_UCB, LSE_RANDOM};
    const char *const *goal_words = LSE_WORDS("ei", "ucb", "random");
    const char *const *verdict_words = LSE_WORDS("settle", "paper", "uncertainty", "random");
    const lse_node *node = lse_node_get(load->root, "acquisition");
    bool goal = lse_study_has_goal(load->study);
    int choice = 0;
    if (!lse_node_choice(node, goal ? goal_words : verdict_words, &choice, load->error)) {
        if (lse_word_among(node->text, goal ? verdict_words : goal_words))
            return LSE_REFUSE(node, load->error, "acquisition %s is for a study %s", node->text,
                              goal ? "without a goal; use ei, ucb or random"
                                   : "with a goal; use settle, paper, uncertainty or random");
        return false;
    }
    load->study->acquisition = goal ? with_goal[choice] : (lse_acquisition)choice;
    return true;
}

/* The published model and acquisitions know one number, built exactly. */
static bool suits_published_method(lse_loader *load) {
    const lse_study *study = load->study;
    bool plain = study->responses == 1 && !study->response->pass_fail;
    for (size_t f = 0; f < study->design_factors; f++)
        plain = plain && study->factor[f].tolerance.width == 0;
    const lse_node *node =
        !study->model.fit ? lse_node_get(lse_node_get(load->root, "model"), "fit")
        : study->acquisition == LSE_PAPER || study->acquisition == LSE_UNCERTAINTY
            ? lse_node_get(load->root, "acquisition")
            : NULL;
    if (!plain && node)
        return LSE_REFUSE(node, load->error,
                          "%s: %s is the published method, which takes one numeric response and no "
                          "tolerance; remove this key to use the default method",
                          node->key, node->text);
    node = lse_node_get(lse_node_get(load->root, "model"), "noise");
    return !node || (study->responses == 1 && !study->response->pass_fail) ||
           LSE_REFUSE(node, load->error,
                      "noise is in the unit of one numeric response; remove it, and it is learned");
}

bool lse_load_method(lse_loader *load) {
    enum { PAPER_STARTUP = 5, MOST_DRAWS = 1 << 20 };
    lse_study *study = load->study;
    const lse_node *root = load->root;
    lse_error *error = load->error;
    if (!load_knobs(load) || !load_model(load) || !load_acquisition(load))
        return false;
    if (!suits_published_method(load))
        return false;
    uint64_t startup = study->model.fit ? LSE_NONE : PAPER_STARTUP, draws = 0;
    int sampler = LSE_SOBOL;
    if ((!lse_study_has_goal(study) &&
         !lse_node_without(root, LSE_WORDS("sampler", "draws"), needs_goal, error)) ||
        !lse_node_whole(lse_node_get(root, "startup"), 0, LSE_MAX_ROWS, &startup, error) ||
        !lse_node_whole(lse_node_get(root, "seed"), 0, UINT64_MAX, &study->seed, error) ||
        !lse_node_whole(lse_node_get(root, "draws"), 1, MOST_DRAWS, &draws, error) ||
        !lse_node_choice(lse_node_get(root, "sampler"), LSE_WORDS("sobol", "lattice", "iid"),
                         &sampler, error))
        return false;
    study->startup = startup;
    study->draws = draws;
    study->sampler = (lse_sampler)sampler;
    return true;
}
