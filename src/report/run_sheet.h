/* A run sheet as a page to print and write on. */
#ifndef REPORT_RUN_SHEET_H
#define REPORT_RUN_SHEET_H

#include "levelset.h"

void report_run_sheet(const lse_form *form, FILE *out);

#endif
