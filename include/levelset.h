/* levelset: which designs are reliable, which is best, and which factors matter.
 *
 * A measurement travels one way: log -> rows -> model -> verdicts and suggestions.
 *
 *     lse_study *study = lse_study_load("cure.yaml", NULL, 0, &error);
 *     lse_log *log = lse_log_open(study, NULL, &error);
 *     lse_model *model = lse_model_fit(study, lse_log_rows(log), NULL, NULL, &error);
 *     lse_verdicts *verdicts = lse_judge(model, NULL, &error);
 *
 * A call that can fail returns false or NULL and fills its lse_error. Every *_free takes NULL.
 * Studies, rows, models and their results never change once made, so threads may share them; a
 * log, a stream or an evaluator belongs to one thread at a time. The library keeps no global
 * state, prints nothing and installs no signal handlers. It needs the "C" LC_NUMERIC locale. */
#ifndef LEVELSET_H
#define LEVELSET_H

#ifdef __cplusplus
extern "C" {
#endif

#include "levelset/answer.h"
#include "levelset/base.h"
#include "levelset/cost.h"
#include "levelset/disk.h"
#include "levelset/evaluator.h"
#include "levelset/log.h"
#include "levelset/loop.h"
#include "levelset/model.h"
#include "levelset/optimum.h"
#include "levelset/plan.h"
#include "levelset/structure.h"
#include "levelset/study.h"
#include "levelset/table.h"
#include "levelset/text.h"
#include "levelset/verdicts.h"

#ifdef __cplusplus
}
#endif

#endif
