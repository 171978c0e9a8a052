#include "base/lines.h"
#include "base/words.h"
#include "table/parts.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

char *lse_text_to_utf8(const char *bytes, size_t *length, const char *name, const char *encoding,
                       lse_error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return LSE_NULL(LSE_FAIL(
            error, LSE_BAD_INPUT,
            "unknown encoding '%s'; try UTF-16 or WINDOWS-1252, or see iconv --list", encoding));
    size_t room = 3 * *length < LSE_MAX_TABLE_BYTES ? 3 * *length + 16 : LSE_MAX_TABLE_BYTES;
    size_t unused = room;
    char *text = lse_allocate(room + 1, 1, error), *out = text, *in = (char *)bytes;
    bool ok = text && iconv(converter, &in, length, &out, &unused) != (size_t)-1;
    int cause = errno;
    iconv_close(converter);
    *length = room - unused;
    if (ok || !text)
        return text;
    if (cause == E2BIG)
        lse_error_set(error, LSE_BAD_INPUT, "%s is too large as UTF-8: the limit is %d MiB", name,
                      LSE_MAX_TABLE_BYTES >> 20);
    else
        lse_error_set(error, LSE_BAD_INPUT, "%s:%zu: this is not %s text; name another encoding",
                      name, lse_count_lines(text, *length) + 1, encoding);
    free(text);
    return NULL;
}

static bool eight_are_ascii(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    /* Taking one from a NUL sets its high bit. */
    return !((word | (word - 0x0101010101010101u)) & 0x8080808080808080u);
}

bool lse_table_check_text(const char *bytes, size_t begin, size_t end, const char *name,
                          const char *option, lse_error *error) {
    for (size_t at = begin, step; at < end; at += step) {
        uint32_t c = ' ';
        step = end - at >= 8 && eight_are_ascii(bytes + at)
                   ? 8
                   : lse_utf8_decode(bytes + at, end - at, &c);
        if (step && c)
            continue;
        char other_fix[LSE_MESSAGE_SIZE / 2] = "";
        if (!option || *option)
            snprintf(other_fix, sizeof other_fix,
                     ", or name its encoding with %s, such as UTF-16 or WINDOWS-1252",
                     option ? option : "--encoding");
        lse_error_set(error, LSE_BAD_INPUT,
                      "this is not UTF-8 text (byte 0x%02X); save it as CSV in UTF-8%s",
                      (unsigned char)bytes[at], other_fix);
        if (name)
            lse_error_prefix(error, "%s:%zu: ", name, lse_count_lines(bytes, at) + 1);
        return false;
    }
    return true;
}
