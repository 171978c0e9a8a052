/* Files, read within a limit and written durably. */
#ifndef LSE_BASE_DISK_H
#define LSE_BASE_DISK_H

#include "levelset/disk.h"

/* A file that is being read. More than `limit` bytes are refused in a message that speaks of
 * `kind`, such as "a table". */
typedef struct {
    int file;
    const char *name, *kind;
    size_t limit;
    char *bytes; /* so far, with a NUL after them; the caller frees, after a failure too */
    size_t length, room;
    bool ended;
} lse_disk_input;

/* A file to read, or -1. */
int lse_disk_open(const char *path, lse_error *error);
/* Reads from the file's position on, until it has that many bytes in all or the file ends. */
bool lse_disk_read_on(lse_disk_input *input, size_t wanted, lse_error *error);
/* The bytes of a whole file, or NULL. */
char *lse_disk_read(const char *path, const char *kind, size_t limit, size_t *length,
                    lse_error *error);
/* Refuses a length past the limit, in the same words. */
bool lse_disk_within_limit(const char *name, const char *kind, size_t limit, size_t length,
                           lse_error *error);

/* For the holder of a lock on a path that is no symbolic link: lse_disk_replace through a copy with
 * a fixed name, and the removal of such a copy that a killed writer left. *synced is false if the
 * new file is in place but a power cut might undo that. */
bool lse_disk_replace_locked(const char *path, const char *bytes, size_t length, bool *synced,
                             lse_error *error);
void lse_disk_clear_leftover(const char *path);
/* Fails with the cause in errno. */
bool lse_disk_refuse_write(const char *path, lse_error *error);

/* These two leave the cause of a failure in errno. */
bool lse_disk_write_all(int file, const char *bytes, size_t length);
/* Makes the creation or renaming of path survive a power cut. */
bool lse_disk_sync_folder(const char *path);

#endif
