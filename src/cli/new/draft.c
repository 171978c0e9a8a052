#include "cli/new/new.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_plain(const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789 -/";
    static const char *const special[] = {"null", "true", "false", "nan", "inf"};
    for (size_t i = 0; i < sizeof special / sizeof *special; i++)
        if (!strcasecmp(word, special[i]))
            return false;
    return *word >= 'A' && !word[strspn(word, plain)];
}

void new_append_word(char text[NEW_TEXT_SIZE], const char *word) {
    const char *quote = is_plain(word) ? "" : "\"";
    new_append(text, "%s", quote);
    for (; *word; word++)
        if ((unsigned char)*word < ' ' || *word == 0x7f)
            new_append(text, "\\x%02x", (unsigned)*word);
        else
            new_append(text, strchr("\"\\", *word) ? "\\%c" : "%c", *word);
    new_append(text, "%s", quote);
}

void new_append_numbers(char text[NEW_TEXT_SIZE], const double *numbers, size_t count) {
    char number[LSE_NUMBER_SIZE];
    for (size_t i = 0; i < count; i++)
        new_append(text, "%s%s", i ? ", " : "[", lse_number_format(numbers[i], number));
    new_append(text, "]");
}

void new_set_values(new_factor *factor, const double *values, size_t count, bool logarithmic) {
    snprintf(factor->levels, NEW_TEXT_SIZE, "values: ");
    new_append_numbers(factor->levels, values, count);
    new_append(factor->levels, "%s", logarithmic ? ", log: true" : "");
    factor->count = count;
}

void new_set_range(new_factor *factor, double from, double to, size_t count, bool logarithmic) {
    char first[LSE_NUMBER_SIZE], last[LSE_NUMBER_SIZE];
    snprintf(factor->levels, NEW_TEXT_SIZE, "from: %s, to: %s", lse_number_format(from, first),
             lse_number_format(to, last));
    if (count)
        new_append(factor->levels, ", steps: %zu", count);
    new_append(factor->levels, "%s", logarithmic ? ", log: true" : "");
    factor->count = count;
}

bool new_draft_add(new_draft *draft, const new_factor *factor, lse_error *error) {
    new_factor *grown = reallocarray(draft->factor, draft->factors + 1, sizeof *grown);
    if (!grown)
        return LSE_NO_MEMORY(error);
    draft->factor = grown;
    grown[draft->factors++] = *factor;
    draft->environment_factors += factor->environment;
    return true;
}

bool new_is_search(const new_draft *draft) {
    for (size_t r = 0; r < draft->responses; r++)
        if (draft->response[r].has_goal)
            return !draft->judged;
    return false;
}

void new_draft_drop(new_draft *draft) {
    draft->environment_factors -= draft->factor[--draft->factors].environment;
}

static void write_word(FILE *out, const char *before, const char *word) {
    char text[NEW_TEXT_SIZE] = "";
    new_append_word(text, word);
    fprintf(out, "%s%s", before, text);
}

static void end_entry(FILE *out, const new_factor *factor) {
    if (factor->change_cost > 0)
        fprintf(out, ", change_cost: %.4g", factor->change_cost);
    fputs("}\n", out);
}

static void write_factors(FILE *out, const new_draft *draft, bool environment) {
    for (size_t f = 0; f < draft->factors; f++) {
        const new_factor *factor = &draft->factor[f];
        if (factor->environment != environment)
            continue;
        if (!*factor->quantity.name) {
            fprintf(out,
                    "  # The distinct rows of these columns. Keep the file: it is read each "
                    "time.\n  - {%s",
                    factor->levels);
            if (*factor->tolerance)
                fprintf(out, ", tolerance: {%s}", factor->tolerance);
            end_entry(out, factor);
            continue;
        }
        write_word(out, "  - {name: ", factor->quantity.name);
        fprintf(out, ", %s", *factor->levels ? factor->levels : "values: [0]");
        if (*factor->weights)
            fprintf(out, ", weights: %s", factor->weights);
        if (*factor->quantity.unit)
            write_word(out, ", unit: ", factor->quantity.unit);
        if (*factor->tolerance)
            fprintf(out, ", tolerance: %s", factor->tolerance);
        end_entry(out, factor);
    }
}

/* One response has a line for each key, and each of several has one line. */
static void write_response(FILE *out, const new_draft *draft, const new_response *response) {
    bool several = draft->responses > 1;
    const char *joint = several ? ", " : "\n  ";
    write_word(out, several ? "  - {name: " : "  name: ",
               *response->quantity.name ? response->quantity.name : "response to come");
    if (response->pass_fail) {
        fprintf(out, "%stype: pass_fail", joint);
    } else if (*response->quantity.unit) {
        fputs(joint, out);
        write_word(out, "unit: ", response->quantity.unit);
    }
    if (*response->aim || (!response->asked && !new_is_search(draft)))
        fprintf(out, "%s%s", joint, *response->aim ? response->aim : "above: 0");
    if (response->has_limit && !response->pass_fail && !new_is_search(draft) &&
        (!several || draft->product_scatter))
        fprintf(out, "%s%sscatter: %s", joint,
                several ? ""
                        : "# measurement: readings differ because of the instrument; the true "
                          "value counts.\n"
                          "  # product: the parts themselves differ, and each part must pass.\n  ",
                draft->product_scatter ? "product" : "measurement");
    fputs(several ? "}\n" : "\n", out);
}

static void write_reliability(FILE *out, const new_draft *draft) {
    char alpha[LSE_NUMBER_SIZE], eps[LSE_NUMBER_SIZE];
    fprintf(out,
            "\n# A design is reliable if it passes in more than this share of conditions.\n"
            "alpha: %s\n"
            "# Doubt about the weights: verdicts hold even if eps / 2 of the weight moves\n"
            "# to the worst conditions. 0 trusts the weights; 2 demands a pass everywhere.\n"
            "eps: %s\n",
            lse_number_format(draft->alpha, alpha), lse_number_format(draft->eps, eps));
    if (draft->responses > 1)
        fputs("# If designs on a limit never get decided, accept a small shortfall: add eta: 0.1,\n"
              "# in that response's unit, to its entry.\n",
              out);
    else if (draft->response->has_limit)
        fputs("# If designs on the limit never get decided, accept a shortfall this large:\n"
              "# eta: 0.1\n",
              out);
}

/* What has not been asked yet has a stand-in, so that every stage of the draft loads. */
static void write_study(FILE *out, const new_draft *draft) {
    fputs(
        "# A levelset study. Edit it at any time: the measurements are kept in a log beside it.\n",
        out);
    if (*draft->title) {
        write_word(out, "title: ", draft->title);
        fputc('\n', out);
    }
    fputs("\n# What you control.\ndesign:\n", out);
    write_factors(out, draft, false);
    if (draft->factors == draft->environment_factors)
        fputs("  - {name: design to come, values: [0]}\n", out);
    if (draft->environment_factors) {
        fputs("\n# What you can set in the lab but not in use. weights say how common each level "
              "is.\n"
              "environment:\n",
              out);
        write_factors(out, draft, true);
    }
    fputs("\n# What you measure.\nresponse:\n", out);
    for (size_t r = 0; r == 0 || r < draft->responses; r++)
        write_response(out, draft, &draft->response[r]);
    if (!new_is_search(draft))
        write_reliability(out, draft);
    if (draft->cost > 0)
        fprintf(out,
                "\n# What one run takes. A factor's change_cost is added when it changes.\ncost: "
                "%.4g\ncost_unit: %s\n",
                draft->cost, draft->cost_unit);
    if (*draft->blocks)
        fprintf(out,
                "\n# Columns of the log whose labels may each shift the readings.\nblocks: [%s]\n",
                draft->blocks);
}

/* The message names a line of a file that the user has not seen: keep only the cause. */
static void drop_place(lse_error *error, const char *path) {
    if (strncmp(error->message, path, strlen(path)) != 0)
        return;
    const char *cause = strstr(error->message + strlen(path), ": ");
    if (cause)
        memmove(error->message, cause + 2, strlen(cause + 2) + 1);
}

lse_study *new_draft_load(const new_draft *draft, lse_error *error) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return LSE_NULL(LSE_NO_MEMORY(error));
    write_study(out, draft);
    fclose(out);
    lse_study *study = lse_study_parse(text, length, draft->path, NULL, 0, error);
    free(text);
    return study;
}

bool new_draft_check(const new_draft *draft, lse_error *error) {
    lse_study *study = new_draft_load(draft, error);
    bool ok = study != NULL;
    if (!ok)
        drop_place(error, draft->path);
    lse_study_free(study);
    return ok;
}

bool new_draft_try(new_draft *draft, const new_quantity *factor, lse_error *error) {
    if (!new_draft_add(draft, &(new_factor){.quantity = *factor}, error))
        return false;
    bool ok = new_draft_check(draft, error);
    new_draft_drop(draft);
    return ok;
}

bool new_draft_save(const new_draft *draft, lse_error *error) {
    FILE *out = fopen(draft->path, "wx");
    if (!out)
        return LSE_FAIL(error, LSE_FAILED, "cannot create %s: %s", draft->path, strerror(errno));
    write_study(out, draft);
    bool written = fflush(out) == 0 && !ferror(out) && fsync(fileno(out)) == 0;
    if (fclose(out) == 0 && written)
        return true;
    lse_error_set(error, LSE_FAILED, "cannot write %s: %s", draft->path, strerror(errno));
    unlink(draft->path);
    return false;
}
