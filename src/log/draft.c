#include "log/draft.h"

#include "log/fields.h"
#include "log/reading.h"
#include "log/times.h"

#include <math.h>
#include <string.h>

static void put(lse_draft *draft, const char *bytes, size_t length) {
    draft->failed |= !lse_extend(&draft->text, bytes, length, 1);
}

/* Control characters are spelled out, so that a record is one line and safe to `cat`. */
static void put_field(lse_draft *draft, const char *text) {
    for (; text && *text; text++) {
        unsigned char byte = (unsigned char)*text;
        char escape[8];
        if (byte < ' ' || byte == 0x7F || byte == '\\')
            put(draft, escape, (size_t)snprintf(escape, sizeof escape, "\\x%02x", byte));
        else
            put(draft, text, 1);
    }
    put(draft, "\t", 1);
}

static void put_count(lse_draft *draft, size_t count) {
    char text[LSE_NUMBER_SIZE];
    put(draft, text, (size_t)snprintf(text, sizeof text, "%zu\t", count));
}

static void put_number(lse_draft *draft, double number) {
    char text[LSE_NUMBER_SIZE];
    put_field(draft, isnan(number) ? "" : lse_number_format(number, text));
}

static void end_record(lse_draft *draft) {
    if (draft->failed)
        return;
    char text[LSE_NUMBER_SIZE];
    const char *line = (const char *)draft->text.items + draft->line;
    uint32_t crc = lse_crc32(line, draft->text.count - draft->line);
    put(draft, text, (size_t)snprintf(text, sizeof text, "%08x\n", (unsigned)crc));
    draft->line = draft->text.count;
}

static void begin_record(lse_draft *draft, const char *word) {
    if (draft->end.open_line)
        put(draft, "\n", 1);
    draft->line = draft->text.count;
    if (!draft->end.versioned) {
        put_field(draft, "levelset-journal");
        put_count(draft, LSE_JOURNAL_VERSION);
        end_record(draft);
    }
    draft->end.open_line = false;
    draft->end.versioned = true;
    put_field(draft, word);
}

void lse_draft_fields(lse_draft *draft) {
    const lse_study *study = draft->study;
    begin_record(draft, "fields");
    for (size_t axis = 0; axis < lse_axes(study); axis++) {
        put_field(draft, axis < study->factors ? "factor" : "response");
        put_field(draft, lse_axis_name(study, axis));
        put_field(draft, lse_field_unit(study, axis));
    }
    for (size_t b = 0; b < study->blocks; b++) {
        put_field(draft, "block");
        put_field(draft, study->block[b]);
        put_field(draft, "");
    }
    end_record(draft);
    draft->end.fields_known = true;
}

static void put_reading(lse_draft *draft, lse_reading reading) {
    size_t factors = draft->study->factors;
    char text[LSE_NUMBER_SIZE];
    put_field(draft, lse_reading_text(reading, text));
    put_number(draft, reading.sd > 0 ? reading.sd : NAN);
    for (size_t i = 0; reading.gradient && i < factors; i++) {
        const char *slope =
            isnan(reading.gradient[i]) ? "" : lse_number_format(reading.gradient[i], text);
        put(draft, slope, strlen(slope));
        put(draft, ",", i + 1 < factors);
    }
    put_field(draft, "");
}

static void put_row(lse_draft *draft, const lse_row *row, lse_origin origin) {
    const lse_study *study = draft->study;
    put_count(draft, row->run);
    put_field(draft, lse_status_word(row->status));
    put_field(draft, row->time);
    put_field(draft, row->note);
    put_count(draft, origin.sheet);
    put_count(draft, origin.run);
    put_count(draft, origin.line);
    for (size_t i = 0; i < study->factors; i++) {
        if (study->factor[i].kind == LSE_CATEGORY && !isnan(row->setting[i]))
            put_field(draft, study->factor[i].labels[(size_t)row->setting[i]]);
        else
            put_number(draft, row->setting[i]);
    }
    for (size_t r = 0; r < study->responses; r++)
        put_reading(draft, lse_row_stored(row, r));
    for (size_t b = 0; b < study->blocks; b++)
        put_field(draft, row->label[b]);
    if (row->run > draft->end.last_run)
        draft->end.last_run = row->run;
}

void lse_draft_row(lse_draft *draft, lse_record_kind kind, size_t replaces, const lse_row *row,
                   lse_origin origin) {
    if (!draft->end.fields_known)
        lse_draft_fields(draft);
    begin_record(draft, lse_record_word(kind));
    put_count(draft, ++draft->end.last_id);
    put_count(draft, replaces);
    if (row)
        put_row(draft, row, origin);
    end_record(draft);
    if (!draft->first_id)
        draft->first_id = draft->end.last_id;
}

void lse_draft_source(lse_draft *draft, lse_sheet_source source) {
    begin_record(draft, "source");
    put_count(draft, source.sheet);
    put_count(draft, source.file);
    end_record(draft);
}

void lse_draft_done(lse_draft *draft) {
    if (!draft->first_id)
        return;
    char now[LSE_NUMBER_SIZE];
    begin_record(draft, "done");
    put_count(draft, draft->first_id);
    put_count(draft, draft->end.last_id);
    put_field(draft, lse_time_now(now));
    end_record(draft);
    draft->first_id = 0;
}

void lse_draft_rejected(lse_draft *draft, const char *text, const char *reason) {
    char now[LSE_NUMBER_SIZE];
    begin_record(draft, "rejected");
    put_field(draft, lse_time_now(now));
    put_field(draft, text);
    put_field(draft, reason);
    end_record(draft);
}
