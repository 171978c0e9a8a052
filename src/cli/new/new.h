/* `levelset new`: an interview that fills in a draft of a study. */
#ifndef LSE_CLI_NEW_NEW_H
#define LSE_CLI_NEW_NEW_H

#include "cli/cli.h"

enum { NEW_TEXT_SIZE = 4096 };

typedef struct {
    char name[NEW_TEXT_SIZE], unit[NEW_TEXT_SIZE];
} new_quantity;

typedef struct {
    new_quantity quantity; /* nameless for the columns of a table, which `levels` then names */
    bool environment;
    /* As YAML: "values: [1, 2]" or "from: 0, to: 1, steps: 5", and "[1, 3]" or "". */
    char levels[NEW_TEXT_SIZE], weights[NEW_TEXT_SIZE];
    size_t count;                  /* of levels; 0 if continuous */
    char tolerance[NEW_TEXT_SIZE]; /* as YAML: "3", for a table's columns "a: 3, b: 5%", or "" */
    char slow[NEW_TEXT_SIZE];      /* the name by which it was said to be slow to change, or "" */
    double change_cost;
} new_factor;

typedef struct {
    new_quantity quantity;
    size_t column;           /* of the table */
    char aim[NEW_TEXT_SIZE]; /* as YAML: "above: 22", "type: pass_fail", "goal: maximize" or "" */
    bool asked;              /* until then it has a stand-in for an aim */
    bool has_goal, has_limit, pass_fail;
} new_response;

typedef struct {
    const char *path;
    lse_table *table; /* of --from, or NULL */
    const char *table_path, *encoding;
    new_quantity wide;  /* the factor whose levels head the table's columns; nameless if none do */
    new_quantity named; /* the factor being asked about */
    char title[NEW_TEXT_SIZE];
    new_response response[LSE_MAX_RESPONSES];
    size_t responses;
    size_t turn; /* the response being asked about, or the factor whose tolerance is */
    bool judged; /* it has verdicts although it has a goal */
    bool product_scatter;
    double alpha, eps;
    double cost; /* of a run; 0 until it is given */
    const char *cost_unit;
    char blocks[NEW_TEXT_SIZE]; /* as YAML: "lot, operator", or "" */
    new_factor *factor;
    size_t factors, environment_factors;
} new_draft;

/* draft.c */
/* Appends a word to the text, quoted if YAML needs that. */
void new_append_word(char text[NEW_TEXT_SIZE], const char *word);
#define new_append(text, ...) present_append(text, NEW_TEXT_SIZE, __VA_ARGS__)
void new_append_numbers(char text[NEW_TEXT_SIZE], const double *numbers, size_t count);
void new_set_values(new_factor *factor, const double *values, size_t count, bool logarithmic);
/* With a count of 0 it is continuous. */
void new_set_range(new_factor *factor, double from, double to, size_t count, bool logarithmic);
bool new_draft_add(new_draft *draft, const new_factor *factor, lse_error *error);
/* Whether it is a search for the best setting, and so has no verdicts. */
bool new_is_search(const new_draft *draft);
/* Takes back the last factor. */
void new_draft_drop(new_draft *draft);
/* The study as far as it is filled in. */
lse_study *new_draft_load(const new_draft *draft, lse_error *error);
/* Whether it loads. The library is the judge of every answer. */
bool new_draft_check(const new_draft *draft, lse_error *error);
/* Whether it would with one more factor, of that name. */
bool new_draft_try(new_draft *draft, const new_quantity *factor, lse_error *error);
/* Creates the study file, which must not exist. */
bool new_draft_save(const new_draft *draft, lse_error *error);

/* answers.c: what people type, read into the draft. Each is a new_reader. */
typedef bool new_reader(new_draft *draft, char *answer, lse_error *error);
new_reader new_read_aim;
/* These two fill in the draft's last factor. */
new_reader new_read_levels, new_read_weights;
/* "strength (MPa)" */
bool new_read_quantity(char *answer, new_quantity *quantity, lse_error *error);

/* interview.c */
/* Prints text as it stands, so not the user's. */
#define new_say(...) (cli_progress_clear(), (void)fprintf(stderr, __VA_ARGS__))
/* Asks until `read` and the library accept the answer. An empty answer, or the end of piped ones,
 * stands for the proposal, unless that is NULL. */
bool new_ask(new_draft *draft, const char *question, const char *proposal, new_reader *read,
             lse_error *error);
/* The same for a choice by its first letters. choices is like "yes|no". */
bool new_choose(const char *question, const char *choices, size_t *choice, lse_error *error);
/* Asks for the levels of a factor, proposing any that it has, and adds it. */
bool new_ask_levels(new_draft *draft, const new_factor *factor, lse_error *error);
void new_explain_levels(const new_draft *draft);

/* responses.c. Reads one response into `quantity` and `column`. */
typedef bool new_response_reader(const new_draft *draft, char *answer, new_response *response,
                                 lse_error *error);
/* Reads a list of them into the draft. */
bool new_read_responses(new_draft *draft, char *answer, new_response_reader *read,
                        lse_error *error);
void new_explain_aims(const new_draft *draft);
bool new_ask_aim(new_draft *draft, size_t response, const char *proposal, lse_error *error);
/* Where a goal stands beside limits, asks whether the study is a search or has verdicts. */
bool new_ask_purpose(new_draft *draft, lse_error *error);

/* tolerances.c: asks whether there are any, and for each numeric design factor's. */
bool new_ask_tolerances(new_draft *draft, lse_error *error);
bool new_has_tolerances(const new_draft *draft);

/* slow.c: asks which factors are slow to change, and how long changes and runs take. */
bool new_ask_slow(new_draft *draft, lse_error *error);

/* blocks.c: asks what the runs are to be labelled by. */
bool new_ask_blocks(new_draft *draft, lse_error *error);

/* matrix.c: if the table looks like a matrix, asks what it holds and reads it again as one. */
bool new_ask_matrix(new_draft *draft, lse_table_options options, lse_error *error);

/* from_table.c: asks about the response and the factors, proposing what the table shows. */
bool new_ask_from_table(new_draft *draft, lse_error *error);

/* combinations.c: offers one `table` entry for columns that the table holds in few of their
 * combinations. *taken says whether it was added. */
bool new_ask_combinations(new_draft *draft, const new_factor *columns, size_t count, bool *taken,
                          lse_error *error);

#endif
