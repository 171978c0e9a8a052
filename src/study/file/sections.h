/* The sections of a study file, in the order in which they are loaded. */
#ifndef LSE_STUDY_FILE_SECTIONS_H
#define LSE_STUDY_FILE_SECTIONS_H

#include "study/file/loader.h"

/* responses.c */
bool lse_load_responses(lse_loader *load);
/* knobs.c: whether the thresholds suit the response. */
bool lse_thresholds_check(const lse_response *response, const lse_limit *limit, lse_error *error);
/* How many responses have a limit. *first is the first of them, and is left alone if none has. */
size_t lse_limited_responses(const lse_study *study, size_t *first);
/* "above", "below" or "between". */
const char *lse_limit_key(lse_aim aim);
/* Lists the knobs that the responses give the study. */
bool lse_load_knob_list(lse_loader *load);
/* goal.c: a goal on a response or a factor; that of the last entry; and, once the responses are
 * loaded, whether the study is a search and what it is to find. */
bool lse_load_goal(lse_loader *load, const lse_node *node, size_t response, size_t factor);
bool lse_load_factor_goal(lse_loader *load, const lse_node *entry);
bool lse_load_purpose(lse_loader *load, const lse_node *responses);
/* entries.c: the lists `design` and `environment`. */
bool lse_load_entries(lse_loader *load);
/* named_entry.c: an entry of one factor, evenly spaced, listed or continuous. */
bool lse_load_named_entry(lse_loader *load, const lse_node *node);
/* table_entry.c: an entry whose levels are the distinct rows of some columns of a table. */
bool lse_load_table_entry(lse_loader *load, const lse_node *node);
/* tolerance.c: `tolerance` and `distribution` of the last entry's factors. */
bool lse_load_tolerances(lse_loader *load, const lse_node *node);
/* costs.c: `cost` and `change_cost` of the last entry; and, after the constraints, the study's. */
bool lse_load_entry_costs(lse_loader *load, const lse_node *node);
bool lse_load_costs(lse_loader *load);
/* The caller adds the place. */
bool lse_cost_check(double cost, lse_error *error);
/* constraints.c: the constraints, and the size of the grid. Needs the factors' index. */
bool lse_load_constraints(lse_loader *load);
/* method.c: the knobs, the acquisition and the model. Leaves eps 0 if it is auto. */
bool lse_load_method(lse_loader *load);
/* blocks.c: `blocks`. Needs the names of the log's other columns. */
bool lse_load_blocks(lse_loader *load);
/* weights.c: the environments' reference weights, and eps if it is auto. */
bool lse_load_weights(lse_loader *load);

#endif
