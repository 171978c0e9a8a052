#include "log/recode.h"

#include "base/words.h"
#include "table/dialect.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

bool lse_recode_from_log(const lse_study *study, char **text, size_t *length, const char *name,
                         lse_error *error) {
    if (!study->log_encoding)
        return true;
    char *converted = lse_text_to_utf8(*text, length, name, study->log_encoding, error);
    free(*text);
    *text = converted;
    return converted != NULL;
}

static bool convert(iconv_t converter, char *in, size_t left, char **out, size_t *unused) {
    while (iconv(converter, &in, &left, out, unused) == (size_t)-1) {
        if (errno != EILSEQ || *in == '?')
            return false;
        size_t size = lse_utf8_decode(in, left, &(uint32_t){0});
        for (; size > 1; size--, left--)
            in++;
        *in = '?';
    }
    return iconv(converter, NULL, NULL, out, unused) != (size_t)-1;
}

bool lse_recode_to_log(const lse_study *study, char **text, size_t *length, lse_error *error) {
    if (!study->log_encoding)
        return true;
    iconv_t converter = iconv_open(study->log_encoding, "UTF-8");
    bool opened = (intptr_t)converter != -1;
    size_t room = 4 * *length + 16, unused = room;
    char *bytes = malloc(room), *out = bytes;
    bool ok = opened && bytes && convert(converter, *text, *length, &out, &unused);
    if (!ok)
        lse_error_set(error, LSE_FAILED, "cannot write %s text: %s", study->log_encoding,
                      strerror(errno));
    if (opened)
        iconv_close(converter);
    free(*text);
    *text = bytes;
    *length = room - unused;
    return ok;
}
