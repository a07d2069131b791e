#include "grade/pictures.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/sort.h"
#include "core/load/picture.h"
#include "core/load/text/text.h"
#include "terminal.h"
#include "used_files.h"

/* The last few cannot be read, but a student who hands one in should get a row that says so. */
static const char picture_extensions[] = "png ppm pnm bmp jpg jpeg gif webp tif tiff tga heic";

static bool add_picture(const char *path, path_list *paths, zp_error *error)
{
    note_input(NULL, path);
    return ZP_PUSH(*paths, path, error);
}

static bool add_folder(const char *folder, path_list *paths, zp_error *error)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) /* its row will say why */
        return add_picture(folder, paths, error);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *path = format_text("%s%s%s", folder, slash, name);
        struct stat status; /* a link to a folder is not followed, since it may lead in a circle */
        if (ok && name[0] != '.' && lstat(path, &status) == 0) {
            if (S_ISDIR(status.st_mode))
                ok = add_folder(path, paths, error);
            else if (zp_word_among(zp_extension_of(name), picture_extensions))
                ok = add_picture(path, paths, error);
        }
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool list_pictures(const char *const *operands, size_t count, path_list *paths, zp_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const size_t before = paths->count;
        struct stat status;
        const bool is_folder = stat(operands[i], &status) == 0 && S_ISDIR(status.st_mode);
        if (!(is_folder ? add_folder : add_picture)(operands[i], paths, error))
            return false;
        if (paths->count == before)
            print_warning("%s holds no PNG, JPEG, BMP or PPM file", operands[i]);
    }
    return check_inputs(error);
}

char *read_picture_file(const char *path, size_t *size, zp_error *error)
{
    struct stat status;
    const bool found = stat(path, &status) == 0;
    if (found && (!S_ISREG(status.st_mode) || status.st_size > INT_MAX)) {
        zp_error_set(error, ZP_ERROR_INPUT, "it is %s",
                     S_ISREG(status.st_mode) ? "past the limit of 2 GB"
                                             : "not a file that can be read");
        return NULL;
    }
    FILE *file = found ? fopen(path, "rb") : NULL;
    if (!file) {
        zp_error_set(error, ZP_ERROR_INPUT, "it cannot be opened: %s", strerror(errno));
        return NULL;
    }
    char *bytes = zp_alloc((size_t)status.st_size, 1, error);
    if (bytes)
        *size = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    return bytes;
}

bool commonest_size(const path_list *paths, int *width, int *height)
{
    enum { MAX_ASKED = 64, SIDE_BITS = 16 };
    zp_keyed sizes[MAX_ASKED], spare[MAX_ASKED];
    size_t count = 0, most = 0;
    for (size_t i = 0; i < paths->count && count < MAX_ASKED; i++) {
        size_t size;
        char *bytes = read_picture_file(paths->items[i], &size, NULL);
        int w, h;
        if (bytes && zp_picture_size(bytes, size, &w, &h) && w > 0 && h > 0 &&
            w <= ZP_MAX_IMAGE_SIDE && h <= ZP_MAX_IMAGE_SIDE)
            sizes[count++] = (zp_keyed){(uint32_t)(w << SIDE_BITS | h), 0};
        free(bytes);
    }
    zp_sort_keyed(sizes, spare, count);
    for (size_t first = 0, end; first < count; first = end) {
        end = zp_keyed_run_end(sizes, first, count);
        if (end - first >= most) {
            most = end - first;
            *width = (int)(sizes[first].key >> SIDE_BITS);
            *height = (int)(sizes[first].key & ((1u << SIDE_BITS) - 1));
        }
    }
    return count > 0;
}
