/* The bytes go to a file with no name, which the system removes however the process
 * ends. Where the file system has no such files they wait in memory. Either way a temporary name
 * exists only during the commit, with signals held back. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <zpaint/write.h>

#include "core/base/memory.h"
#include "core/base/platform.h"
#include "present/write/output.h"

enum { MAX_LINKS = 40, PERMISSION_BITS = 0777 };

typedef enum output_route { ROUTE_DIRECT, ROUTE_UNNAMED_FILE, ROUTE_MEMORY } output_route;

struct zp_output {
    char *path;            /* as given, for messages */
    char target[PATH_MAX]; /* with links followed */
    output_route route;
    bool exists;
    struct stat old;
    FILE *stream;
    int write_errno;
    char *held;
    size_t held_size;
};

static bool cannot_write(const char *path, int cause, zp_error *error)
{
    return ZP_FAIL(error, ZP_ERROR_IO, "%s: cannot write: %s",
                   strcmp(path, "-") == 0 ? "standard output" : path, strerror(cause));
}

/* The path of `name` in the folder that holds `path`. */
static bool path_beside(const char *path, const char *name, char result[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    const int folder_length = slash && name[0] != '/' ? (int)(slash - path) + 1 : 0;
    if (snprintf(result, PATH_MAX, "%.*s%s", folder_length, path, name) < PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    if (!path_beside("", path, target))
        return false;
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_MAX] = "", next[PATH_MAX];
        if (readlink(target, link, sizeof link - 1) < 0)
            return true;
        if (!path_beside(target, link, next))
            return false;
        memcpy(target, next, sizeof next);
    }
    errno = ELOOP;
    return false;
}

/* Also for /dev/stdout when that is a regular file, which the shell may be appending to. */
static bool is_standard_output(const zp_output *output)
{
    struct stat out;
    return strcmp(output->path, "-") == 0 ||
           (output->exists && fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == output->old.st_dev &&
            out.st_ino == output->old.st_ino);
}

/* Finds the route and checks the permissions. Like the rest, it leaves the cause in errno. */
static bool plan_route(zp_output *output)
{
    output->exists = stat(output->path, &output->old) == 0;
    if (!output->exists && (errno != ENOENT || output->path[0] == '\0'))
        return false;
    if (is_standard_output(output))
        return true;
    if (output->exists && S_ISDIR(output->old.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (output->exists && access(output->path, W_OK) != 0)
        return false;
    if (output->exists && !S_ISREG(output->old.st_mode))
        return true;

    char folder[PATH_MAX];
    output->route = ROUTE_UNNAMED_FILE;
    return follow_links(output->path, output->target) && path_beside(output->target, ".", folder) &&
           access(folder, W_OK | X_OK) == 0;
}

static FILE *stream_on(int descriptor)
{
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

static FILE *open_stream(zp_output *output)
{
    if (is_standard_output(output))
        return stream_on(dup(STDOUT_FILENO));
    if (output->route == ROUTE_DIRECT)
        return stream_on(open(output->path, O_WRONLY | O_CLOEXEC));
    char folder[PATH_MAX];
    const int descriptor =
        path_beside(output->target, ".", folder) ? zp_open_unnamed_file(folder) : -1;
    if (descriptor >= 0 || errno != EOPNOTSUPP)
        return stream_on(descriptor);
    output->route = ROUTE_MEMORY;
    return open_memstream(&output->held, &output->held_size);
}

static zp_output *plan_output(const char *path, zp_error *error)
{
    zp_output *output = zp_alloc_zeroed(1, sizeof *output, error);
    if (!output)
        return NULL;
    output->path = zp_copy_text(path, error);
    if (output->path && (plan_route(output) || cannot_write(path, errno, error)))
        return output;
    zp_output_discard(output);
    return NULL;
}

zp_output *zp_output_open(const char *path, zp_error *error)
{
    if (!ZP_GIVEN(path, error))
        return NULL;
    zp_output *output = plan_output(path, error);
    if (!output)
        return NULL;
    output->stream = open_stream(output);
    if (output->stream)
        return output;
    cannot_write(path, errno, error);
    zp_output_discard(output);
    return NULL;
}

bool zp_output_check(const char *path, zp_error *error)
{
    if (!ZP_GIVEN(path, error))
        return false;
    zp_output *output = plan_output(path, error);
    if (!output)
        return false;
    /* A pipe's reader would take a trial for an empty file. */
    if (output->route != ROUTE_DIRECT)
        output->stream = open_stream(output);
    const bool ok =
        output->route == ROUTE_DIRECT || output->stream || cannot_write(path, errno, error);
    zp_output_discard(output);
    return ok;
}

FILE *zp_output_stream(zp_output *output)
{
    return output->stream;
}

cairo_status_t zp_output_write(void *closure, const unsigned char *bytes, unsigned count)
{
    zp_output *output = closure;
    if (fwrite(bytes, 1, count, output->stream) == count)
        return CAIRO_STATUS_SUCCESS;
    if (!output->write_errno)
        output->write_errno = errno;
    return CAIRO_STATUS_WRITE_ERROR;
}

static bool inherit_permissions(const zp_output *output, int descriptor)
{
    if (!output->exists)
        return true;
    /* Only root may give a file away, and some file systems have neither owners nor modes. */
    const bool owned = fchown(descriptor, output->old.st_uid, output->old.st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, output->old.st_gid) == 0;
    const mode_t kept = owned ? PERMISSION_BITS : PERMISSION_BITS & ~S_IWGRP;
    return fchmod(descriptor, output->old.st_mode & kept) == 0 || errno == EPERM ||
           errno == EOPNOTSUPP;
}

static bool link_unnamed_file(const zp_output *output, const char *name)
{
    const int descriptor = fileno(output->stream);
    return inherit_permissions(output, descriptor) && zp_link_unnamed_file(descriptor, name);
}

static bool remove_and_fail(const char *name)
{
    const int cause = errno;
    unlink(name);
    errno = cause;
    return false;
}

/* Some file systems report a full disk only now, and without this a power cut after the rename
 * could leave an empty file. Others cannot sync at all. */
static bool sync_to_disk(FILE *file)
{
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOSYS);
}

static bool close_stream(zp_output *output)
{
    FILE *stream = output->stream;
    output->stream = NULL;
    return fclose(stream) == 0;
}

static bool write_held_bytes(const zp_output *output, const char *name)
{
    FILE *file = fopen(name, "wbx");
    if (!file)
        return false;
    const bool written = inherit_permissions(output, fileno(file)) &&
                         fwrite(output->held, 1, output->held_size, file) == output->held_size &&
                         sync_to_disk(file);
    return (fclose(file) == 0 && written) || remove_and_fail(name);
}

static bool replace_target(zp_output *output)
{
    for (unsigned attempt = 0;; attempt++) {
        char name[64], temporary[PATH_MAX];
        snprintf(name, sizeof name, ".zpaint-%ld-%u", (long)getpid(), attempt);
        if (!path_beside(output->target, name, temporary))
            return false;
        if (output->route == ROUTE_MEMORY ? write_held_bytes(output, temporary)
                                          : link_unnamed_file(output, temporary))
            return (close_stream(output) && rename(temporary, output->target) == 0) ||
                   remove_and_fail(temporary);
        if (errno != EEXIST)
            return false;
    }
}

/* Returns the cause of a failure, or 0. */
static int finish_writing(zp_output *output)
{
    if (output->write_errno)
        return output->write_errno;
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return errno ? errno : EIO;
    if (output->route == ROUTE_DIRECT)
        return close_stream(output) ? 0 : errno;
    if (output->route == ROUTE_UNNAMED_FILE && !sync_to_disk(output->stream))
        return errno;

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const int cause = replace_target(output) ? 0 : errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

bool zp_output_commit(zp_output *output, zp_error *error)
{
    if (!ZP_GIVEN(output, error))
        return false;
    const int cause = finish_writing(output);
    const bool ok = cause == 0 || cannot_write(output->path, cause, error);
    zp_output_discard(output);
    return ok;
}

void zp_output_discard(zp_output *output)
{
    if (!output)
        return;
    if (output->stream)
        fclose(output->stream);
    free(output->held);
    free(output->path);
    free(output);
}
