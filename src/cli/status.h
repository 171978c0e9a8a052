/* The forms of `status`, parts of which `run` prints too. */
#ifndef CLI_STATUS_H
#define CLI_STATUS_H

#include "cli/cli.h"

typedef enum { CLI_TEXT, CLI_JSON, CLI_CSV } cli_format;

/* status_text.c */
present_subject cli_subject(const cli_session *session, lse_arena *scratch);
/* Fits the session's log, and assesses the subject by that model. */
bool cli_assess(cli_session *session, present_subject *of, lse_error *error);
void cli_status_text(const present_subject *of, const lse_advice *advice, bool all);
/* The title, what is asked, and the counts. verdicts is NULL with a goal. */
void cli_print_heading(const lse_study *study, const lse_rows *rows, const lse_verdicts *verdicts);
/* The answer in words, and an empty line. */
void cli_print_answer(const present_subject *of);
/* Why designs have their class, where that needs saying. */
void cli_print_notes(const present_subject *of, bool numbered);
/* Each response's check, with the suspect rows. */
void cli_print_check(const present_subject *of);
/* The runs that await a result. */
void cli_print_awaited(const present_subject *of);

/* status_json.c and status_csv.c: acquisition has one value a cell if the cells are wanted, and
 * else is NULL. */
bool cli_status_json(const present_subject *of, const lse_advice *advice, const double *acquisition,
                     lse_error *error);
void cli_csv_cells(const present_subject *of, const double *acquisition);
/* {"measurements": 12, "pending": 0, ...} */
json_t *cli_json_tally(const lse_study *study, const lse_rows *rows, bool done);
json_t *cli_json_check(const present_subject *of);
json_t *cli_json_design(const present_subject *of, const present_doubts *doubts, size_t design);
void cli_csv_designs(const present_subject *of);

/* answer_json.c */
json_t *cli_json_worst(const present_subject *of, size_t design);
/* Adds `recommendation`, `nearest_miss` and any `forecast` to an object. */
json_t *cli_put_answer(json_t *object, const present_subject *of);

/* status_goal.c: the session is not fitted yet. */
bool cli_status_goal(cli_session *session, present_subject *of, cli_format format,
                     lse_error *error);
/* The best reading, in a line; and as {"x": {...}, "value": 1.5}, or null if there is none. */
void cli_print_best(const lse_study *study, const lse_rows *rows);
json_t *cli_json_best(const lse_study *study, const lse_rows *rows);

#endif
