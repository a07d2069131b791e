#include "support/folder.h"

#include <dirent.h>
#include <ftw.h>
#include <string.h>
#include <unistd.h>

#include "core/base/context.h"

int folder_enter(void **state)
{
    const char *parent = getenv("TMPDIR");
    char *path;
    if (asprintf(&path, "%s/zpaint-test-XXXXXX", parent ? parent : P_tmpdir) < 0)
        return -1;
    *state = path;
    return mkdtemp(path) ? chdir(path) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int folder_leave(void **state)
{
    const int failed = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed ? -1 : 0;
}

size_t folder_entry_count(void)
{
    DIR *folder = opendir(".");
    assert_ok(folder, (zp_error){.message = "cannot list the folder"});
    size_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2; /* . and .. */
}

static FILE *open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    zp_error error;
    snprintf(error.message, sizeof error.message, "cannot open %s", path);
    assert_ok(file, error);
    return file;
}

void folder_write(const char *path, const char *text)
{
    FILE *file = open_file(path, "wb");
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

char *folder_read_stream(FILE *stream, size_t *size)
{
    char *bytes = NULL, block[4096];
    size_t total = 0;
    FILE *copy = open_memstream(&bytes, &total);
    for (size_t count; (count = fread(block, 1, sizeof block, stream)) > 0;)
        fwrite(block, 1, count, copy);
    assert_ok(fclose(copy) == 0 && bytes, (zp_error){.message = "out of memory"});
    if (size)
        *size = total;
    return bytes;
}

char *folder_read(const char *path, size_t *size)
{
    FILE *file = open_file(path, "rb");
    char *bytes = folder_read_stream(file, size);
    fclose(file);
    return bytes;
}

zp_image *folder_read_png(const char *path)
{
    cairo_surface_t *png = cairo_image_surface_create_from_png(path);
    if (cairo_surface_status(png) != CAIRO_STATUS_SUCCESS)
        fail_msg("%s: %s", path, cairo_status_to_string(cairo_surface_status(png)));
    zp_error error;
    zp_image *image = zp_image_create(cairo_image_surface_get_width(png),
                                      cairo_image_surface_get_height(png), &error);
    assert_ok(image, error);
    cairo_t *cr = zp_image_context(image);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(cr, png, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(png);
    return image;
}

void assert_file_holds(const char *path, const char *text)
{
    char *held = folder_read(path, NULL);
    assert_string_equal(held, text);
    free(held);
}

bool folder_files_match(const char *path, const char *other_path)
{
    size_t size, other_size;
    char *bytes = folder_read(path, &size), *other = folder_read(other_path, &other_size);
    const bool same = size == other_size && memcmp(bytes, other, size) == 0;
    free(bytes);
    free(other);
    return same;
}
