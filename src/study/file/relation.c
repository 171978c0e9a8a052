#include "study/file/relation.h"

#include "base/words.h"
#include "numeric/linalg.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 10000 };

#define MINUS LSE_WORDS("-", "−", "–")
#define TIMES LSE_WORDS("*", "×", "·")
#define POWER LSE_WORDS("^", "**", "²", "³")
#define AT_MOST LSE_WORDS("<=", "=<", "≤", "≦", "⩽")
#define AT_LEAST LSE_WORDS(">=", "=>", "≥", "≧", "⩾")

typedef struct {
    const lse_study *study;
    const char *at;
    size_t depth;
    lse_error *error;
} parser;

typedef struct {
    double constant;
    double weight[LSE_MAX_FACTORS];
} linear;

static const char *after_spaces(const char *text) {
    size_t length = strlen(text);
    const char *start = lse_trim(text, &length);
    return length ? start : text + strlen(text);
}

/* Leaves the parser past any spaces, whether or not one of the signs comes next. */
static bool take(parser *p, const char *const *signs) {
    p->at = after_spaces(p->at);
    size_t length = lse_sign_length(p->at, signs);
    p->at = after_spaces(p->at + length);
    return length > 0;
}

static bool is_letter(const char *text) {
    if ((unsigned char)*text < 0x80)
        return isalnum((unsigned char)*text) || *text == '_';
    return after_spaces(text) == text && !lse_sign_length(text, MINUS) &&
           !lse_sign_length(text, TIMES) && !lse_sign_length(text, POWER) &&
           !lse_sign_length(text, AT_MOST) && !lse_sign_length(text, AT_LEAST);
}

/* The factor with the longest name that the text goes on with, or LSE_NONE. */
static size_t factor_ahead(const parser *p, const char **after) {
    size_t found = LSE_NONE;
    for (size_t f = 0; f < p->study->factors; f++) {
        const char *rest = lse_name_skip(p->at, p->study->factor[f].name);
        if (rest && !is_letter(rest) && (found == LSE_NONE || rest > *after)) {
            found = f;
            *after = rest;
        }
    }
    return found;
}

static bool varies(const parser *p, const linear *form) {
    for (size_t f = 0; f < p->study->design_factors; f++)
        if (form->weight[f] != 0)
            return true;
    return false;
}

static void add(const parser *p, linear *sum, double times, const linear *term) {
    sum->constant += times * term->constant;
    lse_add_scaled(sum->weight, times, term->weight, p->study->design_factors);
}

static void multiply(const parser *p, linear *form, double times) {
    form->constant *= times;
    lse_multiply(form->weight, times, p->study->design_factors);
}

static bool not_linear(const parser *p) {
    return LSE_FAIL(p->error, LSE_BAD_INPUT,
                    "it is not linear: factors may only be added, and multiplied or divided by "
                    "numbers. Write a ratio a/b <= 2 as a <= 2*b, or list the designs in a table");
}

static bool unknown_word(const parser *p) {
    const lse_study *study = p->study;
    size_t length = 0;
    while (is_letter(p->at + length))
        length++;
    if (p->at[length] == '(')
        return not_linear(p);
    char word[LSE_MESSAGE_SIZE / 8], hint[LSE_MESSAGE_SIZE / 2];
    const char *names[LSE_MAX_FACTORS];
    size_t count = 0;
    snprintf(word, sizeof word, "%.*s", (int)length, p->at);
    if (lse_response_find(study, word) != LSE_NONE)
        return LSE_FAIL(p->error, LSE_BAD_INPUT,
                        "%s is a response, and constraints are on design factors; give its entry "
                        "above or below",
                        word);
    for (size_t f = 0; f < study->design_factors; f++) {
        if (lse_word_same(word, study->factor[f].unit))
            return LSE_FAIL(p->error, LSE_BAD_INPUT, "leave out the unit %s", word);
        if (study->factor[f].kind != LSE_CATEGORY)
            names[count++] = study->factor[f].name;
    }
    return LSE_FAIL(p->error, LSE_BAD_INPUT, "there is no factor '%s'; %s", word,
                    count ? lse_word_hint(word, names, count, hint, sizeof hint)
                          : "constraints need numeric design factors");
}

static bool unexpected(parser *p, const char *wanted) {
    if (take(p, POWER))
        return not_linear(p);
    if (!lse_sign_length(p->at, LSE_WORDS("<=", ">=")) && take(p, LSE_WORDS("<", ">", "!=", "≠")))
        return LSE_FAIL(p->error, LSE_BAD_INPUT,
                        "only <=, >= and = can be kept to; write one of those");
    if (*p->at == '%')
        return LSE_FAIL(p->error, LSE_BAD_INPUT,
                        "leave out the %%: numbers are in the factors' own units");
    if (*p->at == ',' || *p->at == ';')
        return LSE_FAIL(p->error, LSE_BAD_INPUT,
                        "write decimals with a point, and each constraint as an item of its own");
    return *p->at ? LSE_FAIL(p->error, LSE_BAD_INPUT, "%s is missing before '%.40s'", wanted, p->at)
                  : LSE_FAIL(p->error, LSE_BAD_INPUT, "%s is missing at the end", wanted);
}

static bool read_factor(const parser *p, size_t f, linear *form) {
    const lse_factor *factor = &p->study->factor[f];
    form->weight[f] = 1;
    if (f >= p->study->design_factors)
        return LSE_FAIL(p->error, LSE_BAD_INPUT,
                        "%s is an environment, which is not yours to choose; use design factors "
                        "only",
                        factor->name);
    return factor->kind != LSE_CATEGORY ||
           LSE_FAIL(p->error, LSE_BAD_INPUT,
                    "%s is a category and has no number to add; list the combinations that you "
                    "allow in a table",
                    factor->name);
}

static bool read_sum(parser *p, linear *sum);

static bool read_atom(parser *p, linear *form) {
    const char *after = NULL;
    *form = (linear){0};
    size_t f = factor_ahead(p, &after);
    if (f != LSE_NONE) {
        p->at = after;
        return read_factor(p, f, form);
    }
    if (isdigit((unsigned char)p->at[*p->at == '.'])) {
        char digits[LSE_MESSAGE_SIZE / 8], *end = NULL; /* a copy, or 0x would be hexadecimal */
        snprintf(digits, sizeof digits, "%.*s", (int)strspn(p->at, "0123456789.eE+-"), p->at);
        form->constant = strtod(digits, &end);
        p->at += end - digits;
        return true;
    }
    if (!take(p, LSE_WORDS("(", "[")))
        return is_letter(p->at) ? unknown_word(p) : unexpected(p, "a factor or a number");
    if (++p->depth > LSE_MAX_NESTING)
        return LSE_FAIL(p->error, LSE_BAD_INPUT, "brackets may be nested at most %d deep",
                        LSE_MAX_NESTING);
    bool ok =
        read_sum(p, form) && (take(p, LSE_WORDS(")", "]")) || unexpected(p, "a closing bracket"));
    p->depth--;
    return ok;
}

static bool read_signed(parser *p, linear *form) {
    bool minus = !take(p, LSE_WORDS("+")) && take(p, MINUS);
    if (!read_atom(p, form))
        return false;
    multiply(p, form, minus ? -1 : 1);
    return true;
}

/* Whether the next atom multiplies without a sign, as in "2 a" and "2(a + b)". */
static bool runs_on(const parser *p) {
    const char *after = NULL;
    return factor_ahead(p, &after) != LSE_NONE || *p->at == '(' ||
           (is_letter(p->at) && !isdigit((unsigned char)*p->at));
}

static bool read_product(parser *p, linear *product) {
    linear next;
    if (!read_signed(p, product))
        return false;
    for (;;) {
        if (take(p, POWER))
            return not_linear(p);
        bool divides = take(p, LSE_WORDS("/", "÷"));
        if (!divides && !take(p, TIMES) && !runs_on(p))
            return true;
        if (!read_signed(p, &next))
            return false;
        if (varies(p, &next) && (divides || varies(p, product)))
            return not_linear(p);
        if (divides && next.constant == 0)
            return LSE_FAIL(p->error, LSE_BAD_INPUT, "it divides by 0; correct that number");
        double times = divides ? 1 / next.constant : next.constant;
        if (varies(p, &next)) {
            times = product->constant;
            *product = next;
        }
        multiply(p, product, times);
    }
}

static bool read_sum(parser *p, linear *sum) {
    linear term;
    if (!read_product(p, sum))
        return false;
    for (bool minus; (minus = take(p, MINUS)) || take(p, LSE_WORDS("+"));) {
        if (!read_product(p, &term))
            return false;
        add(p, sum, minus ? -1 : 1, &term);
    }
    return true;
}

/* Fills in a constraint whose ends so far bound `difference` by 0. */
static bool finish(const parser *p, const linear *difference, lse_constraint *constraint,
                   lse_arena *arena) {
    const lse_study *study = p->study;
    double size = 0;
    for (size_t f = 0; f < study->design_factors; f++)
        size += fabs(difference->weight[f]) *
                fmax(fabs(study->factor[f].low), fabs(study->factor[f].high));
    if (!isfinite(size * size + difference->constant))
        return LSE_FAIL(p->error, LSE_BAD_INPUT, "its numbers are too large to compute with");
    if (!varies(p, difference))
        return LSE_FAIL(p->error, LSE_BAD_INPUT,
                        "it names no factor, or only ones that cancel; write one like a + b <= 40");
    constraint->low -= difference->constant;
    constraint->high -= difference->constant;
    constraint->rounding = 1e-10 * size;
    constraint->weight =
        lse_arena_copy(arena, difference->weight, study->design_factors, sizeof(double));
    return constraint->weight || LSE_NO_MEMORY(p->error);
}

bool lse_relation_parse(const lse_study *study, const char *text, lse_constraint *constraints,
                        size_t *count, lse_arena *arena, lse_error *error) {
    parser *p = &(parser){study, text, .error = error};
    linear left, right;
    if (strlen(text) > LONGEST)
        return LSE_FAIL(error, LSE_BAD_INPUT, "it is too long: the limit is %d bytes", LONGEST);
    if (!read_sum(p, &left))
        return false;
    for (size_t first = *count; *count == first || *p->at; left = right) {
        bool at_most = take(p, AT_MOST), at_least = !at_most && take(p, AT_LEAST);
        if (!at_most && !at_least && !take(p, LSE_WORDS("==", "=")))
            return unexpected(p, *p->at ? "a sign" : "<=, >= or = with a number");
        if (*count == LSE_MAX_CONSTRAINTS)
            return LSE_FAIL(error, LSE_BAD_INPUT, "too many constraints: the limit is %d",
                            LSE_MAX_CONSTRAINTS);
        if (!read_sum(p, &right))
            return false;
        add(p, &left, -1, &right);
        constraints[*count] = (lse_constraint){
            .text = text, .low = at_most ? -INFINITY : 0, .high = at_least ? INFINITY : 0};
        if (!finish(p, &left, &constraints[(*count)++], arena))
            return false;
    }
    return true;
}
