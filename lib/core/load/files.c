/* Opening and reading a loader's file, and finding the files that it names. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/text.h"
#include "core/load/json/scene_models.h"
#include "core/load/text/text.h"

enum { MAX_NESTED_FILES = 32 };

static bool fail_as_system_says(const zp_loader *loader)
{
    if (errno == ENOMEM)
        return ZP_OUT_OF_MEMORY(loader->error);
    return ZP_FAIL(loader->error, ZP_ERROR_IO, "%s", strerror(errno));
}

zp_loader zp_loader_within(zp_loader *parent, const char *path)
{
    return (zp_loader){.scene = parent->scene,
                       .desc = parent->desc,
                       .error = parent->error,
                       .recoloring = parent->recoloring,
                       .path = path,
                       .load_model = parent->load_model,
                       .parent = parent};
}

/* A few files that each name the next many times would otherwise keep us busy for ever. */
static bool check_nesting(zp_loader *loader)
{
    zp_loader *outer = loader;
    for (int depth = 1; outer->parent; depth++) {
        outer = outer->parent;
        if (outer->device == loader->device && outer->inode == loader->inode)
            return ZP_BAD_INPUT(loader, "the file includes itself");
        if (depth == MAX_NESTED_FILES)
            return ZP_FAIL(loader->error, ZP_ERROR_LIMIT, "files are nested more than %d deep",
                           MAX_NESTED_FILES);
    }
    return zp_load_check_size(loader, &(zp_load_size){.files = (double)++outer->files_opened});
}

void zp_loader_announce(const zp_loader *loader, const char *path)
{
    const zp_listener *listener = &loader->desc.listener;
    if (listener->opening)
        listener->opening(listener->user, path);
}

bool zp_loader_open(zp_loader *loader)
{
    zp_loader_announce(loader, loader->path);
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    const int descriptor = open(loader->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail_as_system_says(loader);
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !(loader->file = fdopen(descriptor, "rb"))) {
        fail_as_system_says(loader);
        close(descriptor);
        return false;
    }
    if (!S_ISREG(status.st_mode))
        return ZP_FAIL(loader->error, ZP_ERROR_IO, "is %s",
                       S_ISDIR(status.st_mode) ? "a directory" : "not a regular file");
    loader->size = (size_t)status.st_size;
    loader->device = status.st_dev;
    loader->inode = status.st_ino;
    return check_nesting(loader);
}

static void name_place(const zp_loader *loader, zp_error *message)
{
    if (loader->line)
        zp_error_prefix(message, "%s:%" PRIu64, loader->path, loader->line);
    else if (loader->byte)
        zp_error_prefix(message, "%s: byte %" PRIu64, loader->path, loader->byte);
    else
        zp_error_prefix(message, "%s", loader->path);
}

bool zp_loader_close(zp_loader *loader, bool succeeded)
{
    if (loader->file && loader->file != stdin)
        fclose(loader->file);
    free(loader->text_vertices.tally);
    free(loader->text_vertices.lengths.items);
    free(loader->corners.normals);
    json_decref(loader->textures);
    json_decref(loader->shared_textures);
    zp_named_files_destroy(loader->named_files);
    if (!succeeded)
        name_place(loader, loader->error);
    return succeeded;
}

bool zp_loader_read(zp_loader *loader, void *into, size_t size, size_t *got)
{
    *got = fread(into, 1, size, loader->file);
    return !ferror(loader->file) || fail_as_system_says(loader);
}

char *zp_loader_read_all(zp_loader *loader, size_t *size)
{
    char *bytes = zp_alloc(loader->size + 1, 1, loader->error);
    if (!bytes || !zp_loader_read(loader, bytes, loader->size, size)) {
        free(bytes);
        return NULL;
    }
    bytes[*size] = '\0';
    return bytes;
}

bool zp_loader_progress(const zp_loader *loader, uint64_t bytes_done)
{
    const double done = loader->size ? (double)bytes_done / (double)loader->size : 0;
    return zp_report_progress(&loader->desc.listener, "reading", ZP_MIN(done, 1.0), loader->error);
}

void zp_loader_warn(const zp_loader *loader, const char *format, ...)
{
    zp_error warning;
    zp_string cause = {0};
    va_list arguments;
    va_start(arguments, format);
    zp_string_append_list(&cause, format, arguments);
    va_end(arguments);
    zp_error_set(&warning, ZP_OK, "%s", cause.failed ? "out of memory" : cause.chars);
    zp_string_clear(&cause);
    name_place(loader, &warning);
    zp_warn(&loader->desc.listener, "%s", warning.message);
}

bool zp_remember(const zp_loader *loader, json_t **table, const char *key, size_t length,
                 size_t value)
{
    if (!*table)
        *table = json_object();
    return json_object_setn_new_nocheck(*table, key, length, json_integer((json_int_t)value)) ==
               0 ||
           ZP_OUT_OF_MEMORY(loader->error);
}

char *zp_loader_resolve(const zp_loader *loader, const char *name)
{
    const char *slash = strrchr(loader->path, '/');
    const size_t folder = slash && name[0] != '/' ? (size_t)(slash + 1 - loader->path) : 0;
    const size_t size = strlen(name) + 1;
    char *path = zp_alloc(folder + size, 1, loader->error);
    if (path)
        snprintf(path, folder + size, "%.*s%s", (int)folder, loader->path, name);
    return path;
}

/* Respells the last `part` of `path` as its folder does. Of several spellings, the first in ASCII
 * order is taken. False only if memory ran out. */
static bool respell_last_part(char *path, char *part)
{
    const zp_word wanted = {part, strlen(part)};
    const char first = *part;
    *part = '\0';
    DIR *folder = opendir(part == path ? "." : path);
    *part = first;
    if (!folder)
        return errno != ENOMEM;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (zp_word_is(wanted, entry->d_name) && (!found || strcmp(entry->d_name, part) < 0)) {
            memcpy(part, entry->d_name, wanted.length);
            found = true;
        }
    closedir(folder);
    return true;
}

/* On Windows and macOS a name's letter case does not matter, so files made there often have it
 * wrong. Mends each part of `path` from `part` on, up to one that is not there in any case. */
static bool mend_letter_case(const zp_loader *loader, char *path, char *part)
{
    for (bool there = true; there && *(part += strspn(part, "/"));) {
        char *end = part + strcspn(part, "/");
        const char separator = *end;
        *end = '\0';
        if (access(path, F_OK) != 0 && !respell_last_part(path, part))
            return ZP_OUT_OF_MEMORY(loader->error);
        there = access(path, F_OK) == 0;
        *end = separator;
        part = end;
    }
    return true;
}

/* Exporters write paths as they were on the author's disk, so shorter and shorter tails of the
 * name are tried beside the file: C:\art\maps\a.png, art/maps/a.png, maps/a.png, a.png. */
bool zp_loader_find(const zp_loader *loader, const char *name, char **path)
{
    enum { MAX_TRIES = 32 };
    for (int tries = 0; *name && tries < MAX_TRIES; tries++) {
        *path = zp_loader_resolve(loader, name);
        if (!*path)
            return false;
        char *const own = *path + strlen(*path) - strlen(name);
        for (char *c = own; *c; c++)
            if (*c == '\\')
                *c = '/';
        if (!mend_letter_case(loader, *path, own)) {
            free(*path);
            *path = NULL;
            return false;
        }
        struct stat status;
        if (stat(*path, &status) == 0 && S_ISREG(status.st_mode))
            return true;
        free(*path);
        name += strcspn(name, "/\\");
        name += strspn(name, "/\\");
    }
    *path = NULL;
    return true;
}
