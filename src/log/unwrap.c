#include "log/unwrap.h"

#include <string.h>

/* The quote that closes the cell opening at `cell`, if the cell ends there; or NULL. */
static const char *closing_quote(const char *cell) {
    if (*cell != '"')
        return NULL;
    const char *at = cell + 1 + strcspn(cell + 1, "\"\r\n");
    while (at[0] == '"' && at[1] == '"')
        at += 2 + strcspn(at + 2, "\"\r\n");
    return *at == '"' && strchr(";\r\n", at[1]) ? at : NULL;
}

static bool is_wrapped(const char *text) {
    size_t header = strcspn(text, ";\r\n"), padding = strspn(text + header, ";");
    if (!strchr(text, '"') || !memchr(text, ',', header) || !strchr("\r\n", text[header + padding]))
        return false;
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        const char *close = closing_quote(line);
        if (close && memmem(line, (size_t)(close - line), ",\"\"", 3))
            return true;
        line += strcspn(line, "\r\n");
    }
    return false;
}

bool lse_unwrap_lines(char *text, size_t *length) {
    if (strlen(text) != *length || !is_wrapped(text))
        return false;
    char *out = text;
    for (const char *in = text; *in;) {
        const char *close = closing_quote(in);
        if (close) {
            for (in++; in < close; in += 1 + (*in == '"'))
                *out++ = in[0];
            in++;
        }
        while (!strchr(";\r\n", *in))
            *out++ = *in++;
        size_t empty_cells = strspn(in, ";");
        if (strchr("\r\n", in[empty_cells]))
            in += empty_cells;
        if (*in)
            *out++ = *in++;
    }
    *out = '\0';
    *length = (size_t)(out - text);
    return true;
}
