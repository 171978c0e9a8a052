/* A study's settings as a space to choose from. */
#ifndef LSE_SPACE_DOMAIN_H
#define LSE_SPACE_DOMAIN_H

#include "base/arena.h"
#include "space/space.h"

/* The settings that a request leaves open, as a space. It must stay where it is made. */
typedef struct {
    const lse_study *study;
    const double *fixed;
    const bool *barred;
    lse_space space;
    double *setting, *point; /* scratch */
} lse_domain;

/* Whether a setting has the values of `fixed`, which is as in lse_request. */
bool lse_setting_agrees(const lse_study *study, const double *setting, const double *fixed);
/* With room to take that many settings. `fixed` and `barred` are as in lse_request. */
bool lse_domain_make(lse_domain *domain, const lse_study *study, const double *fixed,
                     const bool *barred, size_t room, lse_arena *arena, lse_error *error);
/* Closes the open setting nearest to this one, and those within the radius. */
void lse_domain_close(lse_domain *domain, const double *setting, double radius);
void lse_domain_setting(const lse_domain *domain, const double *point, double *setting);

#endif
