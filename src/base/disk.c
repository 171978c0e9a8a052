#include "base/disk.h"

#include "base/access.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SOLE_SUFFIX ".levelset.tmp"

bool lse_disk_within_limit(const char *name, const char *kind, size_t limit, size_t length,
                           lse_error *error) {
    return length <= limit ||
           LSE_FAIL(error, LSE_BAD_INPUT, "%s is too large: the limit for %s is %zu MiB", name,
                    kind, limit >> 20);
}

static bool blame_reading(const char *name, lse_error *error) {
    bool machine = errno == EIO || errno == ENOMEM || errno == EMFILE || errno == ENFILE;
    return LSE_FAIL(error, machine ? LSE_FAILED : LSE_BAD_INPUT, "cannot read %s: %s", name,
                    strerror(errno));
}

int lse_disk_open(const char *path, lse_error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        blame_reading(path, error);
    return file;
}

/* At first for all of a plain file, and then twice as much. */
static bool make_room(lse_disk_input *input, lse_error *error) {
    struct stat info;
    bool plain = !input->bytes && fstat(input->file, &info) == 0 && S_ISREG(info.st_mode);
    size_t size = plain ? (size_t)info.st_size : input->length;
    if (!lse_disk_within_limit(input->name, input->kind, input->limit, size, error))
        return false;
    size_t room = size + input->length + 4096;
    room = room > input->limit ? input->limit + 1 : room;
    char *bytes = realloc(input->bytes, room + 1);
    if (!bytes)
        return LSE_NO_MEMORY(error);
    input->bytes = bytes;
    input->room = room;
    return true;
}

bool lse_disk_read_on(lse_disk_input *input, size_t wanted, lse_error *error) {
    while (!input->ended && input->length < wanted) {
        if (input->length == input->room && !make_room(input, error))
            return false;
        size_t end = wanted < input->room ? wanted : input->room;
        ssize_t got = read(input->file, input->bytes + input->length, end - input->length);
        if (got < 0 && errno != EINTR)
            return blame_reading(input->name, error);
        input->length += got > 0 ? (size_t)got : 0;
        input->bytes[input->length] = '\0';
        input->ended = got == 0;
    }
    return true;
}

char *lse_disk_read(const char *path, const char *kind, size_t limit, size_t *length,
                    lse_error *error) {
    lse_disk_input input = {lse_disk_open(path, error), path, kind, .limit = limit};
    if (input.file < 0)
        return NULL;
    bool ok = lse_disk_read_on(&input, SIZE_MAX, error);
    close(input.file);
    *length = input.length;
    if (!ok)
        free(input.bytes);
    return ok ? input.bytes : NULL;
}

bool lse_disk_write_all(int file, const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(file, bytes, length);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
    }
    return true;
}

static bool close_after(int file, bool ok) {
    int cause = errno;
    if (close(file) != 0 && ok)
        return false;
    errno = cause;
    return ok;
}

bool lse_disk_sync_folder(const char *path) {
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* Some network file systems cannot sync a folder, and say so with EINVAL. */
    return folder >= 0 && close_after(folder, fsync(folder) == 0 || errno == EINVAL);
}

/* Not mkstemp, whose mode would ignore the umask. */
static int create_beside(const char *target, bool sole_writer, mode_t mode, char *name,
                         size_t size) {
    for (unsigned attempt = 0;; attempt++) {
        if (sole_writer && !attempt)
            snprintf(name, size, "%s" SOLE_SUFFIX, target);
        else
            snprintf(name, size, "%s.%ld-%u.tmp", target, (long)getpid(), attempt);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

/* Claims the room first, so that a full disk leaves the file as it was. */
static bool overwrite(const char *target, const char *bytes, size_t length, bool *spoilt) {
    int file = open(target, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    off_t size = lseek(file, 0, SEEK_END);
    size_t within = size >= 0 && (size_t)size < length ? (size_t)size : length;
    if (size < 0 || !lse_disk_write_all(file, bytes + within, length - within) ||
        fsync(file) != 0) {
        int cause = errno;
        *spoilt = size >= 0 && ftruncate(file, size) != 0;
        errno = cause;
        return close_after(file, false);
    }
    *spoilt = !close_after(file, lseek(file, 0, SEEK_SET) == 0 &&
                                     lse_disk_write_all(file, bytes, within) &&
                                     ftruncate(file, (off_t)length) == 0 && fsync(file) == 0);
    return !*spoilt;
}

/* For a file that may be written but not replaced. Its finished copy outlives a crash meanwhile,
 * under a name that no later write clears. */
static bool replace_in_place(const char *target, const char *copy, const char *bytes,
                             size_t length) {
    char rescue[PATH_MAX + 64];
    snprintf(rescue, sizeof rescue, "%s.%ld.rescue", target, (long)getpid());
    bool spoilt = false,
         ok = rename(copy, rescue) == 0 && overwrite(target, bytes, length, &spoilt);
    int cause = errno;
    if (!spoilt)
        unlink(rescue);
    errno = cause;
    return ok;
}

static bool replace(const char *target, bool sole_writer, const char *bytes, size_t length,
                    bool *synced) {
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
        return false;
    }
    if (exists && access(target, W_OK) != 0)
        return false;
    char temporary[PATH_MAX + 64];
    int file =
        create_beside(target, sole_writer, exists ? 0600 : 0666, temporary, sizeof temporary);
    if (file < 0)
        return false;
    bool alike = lse_copy_access(target, file);
    bool ok = close_after(file, lse_disk_write_all(file, bytes, length) && fsync(file) == 0);
    if (ok && alike && rename(temporary, target) == 0) {
        /* The new file is in place whatever the sync says: a caller who tried again would act
         * twice. */
        *synced = lse_disk_sync_folder(target);
        return true;
    }
    /* A sticky folder lets only a file's owner replace it, and a mounted file is busy. */
    bool barred = !alike || errno == EPERM || errno == EACCES || errno == EBUSY;
    if (ok && exists && barred && replace_in_place(target, temporary, bytes, length))
        return *synced = true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool lse_disk_refuse_write(const char *path, lse_error *error) {
    return LSE_FAIL(error, LSE_FAILED, "cannot write %s: %s", path, strerror(errno));
}

bool lse_disk_replace(const char *path, const char *bytes, size_t length, lse_error *error) {
    char target[PATH_MAX];
    return replace(realpath(path, target) ? target : path, false, bytes, length, &(bool){0}) ||
           lse_disk_refuse_write(path, error);
}

bool lse_disk_replace_locked(const char *path, const char *bytes, size_t length, bool *synced,
                             lse_error *error) {
    return replace(path, true, bytes, length, synced) || lse_disk_refuse_write(path, error);
}

void lse_disk_clear_leftover(const char *path) {
    char name[PATH_MAX + sizeof SOLE_SUFFIX];
    snprintf(name, sizeof name, "%s" SOLE_SUFFIX, path);
    unlink(name);
}
