/* Assimp reads through these functions, so that the parent learns which files a model names. */
#include "core/load/assimp/child/child.h"

#include <string.h>
#include <sys/stat.h>

typedef struct child_file {
    struct aiFile file;
    zp_child *child;
} child_file;

static FILE *stream_of(const struct aiFile *file)
{
    return (FILE *)(void *)file->UserData;
}

static size_t read_file(struct aiFile *file, char *into, size_t size, size_t count)
{
    const size_t got = fread(into, size, count, stream_of(file));
    zp_prepare_bytes(((child_file *)file)->child, (unsigned char *)into, got * size);
    return got;
}

static size_t tell_file(struct aiFile *file)
{
    return (size_t)ftello(stream_of(file));
}

static size_t measure_file(struct aiFile *file)
{
    struct stat status;
    return fstat(fileno(stream_of(file)), &status) == 0 ? (size_t)status.st_size : 0;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const int from = origin == aiOrigin_SET   ? SEEK_SET
                     : origin == aiOrigin_CUR ? SEEK_CUR
                                              : SEEK_END;
    return fseeko(stream_of(file), (off_t)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode)
{
    zp_child *child = (zp_child *)(void *)files->UserData;
    struct stat status;
    const bool readable = mode[0] == 'r' && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    FILE *stream = readable ? fopen(path, "rb") : NULL;
    if (!stream)
        return NULL;
    zp_send(child, ZP_MESSAGE_OPENED, path, strlen(path), 0);
    child_file *own = zp_child_alloc(child, 1, sizeof *own);
    own->child = child;
    struct aiFile *file = &own->file;
    *file = (struct aiFile){.ReadProc = read_file,
                            .TellProc = tell_file,
                            .FileSizeProc = measure_file,
                            .SeekProc = seek_file,
                            .UserData = (char *)stream};
    return file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    fclose(stream_of(file));
    free(file);
}

struct aiFileIO zp_child_files(zp_child *child)
{
    return (struct aiFileIO){open_file, close_file, (char *)child};
}
