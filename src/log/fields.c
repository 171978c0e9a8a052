#include "log/fields.h"
#include "study/space.h"

#include <string.h>

static size_t count_of(const lse_study *study, lse_field_kind kind) {
    switch (kind) {
    case LSE_FIELD_FACTOR:
        return study->factors;
    case LSE_FIELD_RESPONSE:
    case LSE_FIELD_SD:
        return study->responses;
    case LSE_FIELD_LABEL:
        return study->blocks;
    case LSE_FIELD_GRADIENT:
        return study->responses * study->factors;
    default:
        return 1;
    }
}

size_t lse_field(const lse_study *study, lse_field_kind kind) {
    size_t field = 0;
    for (lse_field_kind before = LSE_FIELD_FACTOR; before < kind; before++)
        field += count_of(study, before);
    return field;
}

lse_field_role lse_field_role_of(const lse_study *study, size_t field) {
    lse_field_role role = {LSE_FIELD_FACTOR, LSE_NONE, LSE_NONE, LSE_NONE};
    while (role.kind < LSE_FIELD_END && field >= count_of(study, role.kind))
        field -= count_of(study, role.kind++);
    if (role.kind == LSE_FIELD_FACTOR)
        role.factor = field;
    if (role.kind == LSE_FIELD_RESPONSE || role.kind == LSE_FIELD_SD)
        role.response = field;
    if (role.kind == LSE_FIELD_LABEL)
        role.block = field;
    if (role.kind == LSE_FIELD_GRADIENT) {
        role.response = field / study->factors;
        role.factor = field % study->factors;
    }
    return role;
}

/* The parts joined by underscores, with one more at the end if the study has taken that name. */
static const char *join(const lse_study *study, const char *prefix, const char *response,
                        const char *factor, lse_arena *arena) {
    size_t size = strlen(prefix) + strlen(response) + strlen(factor) + sizeof "___";
    char *name = LSE_TAKE(arena, char, size);
    if (!name)
        return NULL;
    int length = snprintf(name, size, "%s%s%s%s%s", prefix, *response ? "_" : "", response,
                          *factor ? "_" : "", factor);
    if (lse_name_is_taken(study, name))
        name[length] = '_';
    return name;
}

const char *lse_field_name(const lse_study *study, size_t field, bool qualified, lse_arena *arena) {
    lse_field_role role = lse_field_role_of(study, field);
    switch (role.kind) {
    case LSE_FIELD_STATUS:
        return study->log_columns.status;
    case LSE_FIELD_SD:
        return qualified ? join(study, "sd", study->response[role.response].name, "", arena)
                         : study->log_columns.sd;
    case LSE_FIELD_LABEL:
        return study->block[role.block];
    case LSE_FIELD_TIME:
        return study->log_columns.time;
    case LSE_FIELD_NOTE:
        return study->log_columns.note;
    case LSE_FIELD_RUN:
        return study->log_columns.run;
    case LSE_FIELD_GRADIENT:
        return join(study, "d", qualified ? study->response[role.response].name : "",
                    study->factor[role.factor].name, arena);
    default:
        return lse_axis_name(study, field);
    }
}

const char *lse_field_unit(const lse_study *study, size_t field) {
    lse_field_role role = lse_field_role_of(study, field);
    if (role.kind == LSE_FIELD_FACTOR)
        return study->factor[field].unit;
    return role.kind == LSE_FIELD_RESPONSE || role.kind == LSE_FIELD_SD
               ? study->response[role.response].unit
               : "";
}

bool lse_field_is_numeric(const lse_study *study, size_t field) {
    lse_field_role role = lse_field_role_of(study, field);
    if (role.kind == LSE_FIELD_FACTOR)
        return study->factor[field].kind != LSE_CATEGORY;
    if (role.kind == LSE_FIELD_RESPONSE)
        return !study->response[role.response].pass_fail;
    return role.response != LSE_NONE;
}
