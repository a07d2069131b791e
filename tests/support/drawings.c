#include "support/drawings.h"

#include <string.h>

#include "core/base/context.h"

const char *viewer_file(viewer which)
{
    static const char *const names[] = {"figure.svg", "figure.pdf", "figure.eps"};
    return names[which];
}

zp_drawing *drawing_of(const zp_scene *scene, const char *backend, const zp_view_desc *view,
                       zp_drawing_desc desc)
{
    zp_renderer *renderer = renderer_for(scene, backend, false);
    zp_error error;
    zp_drawing *drawing = zp_drawing_create(renderer, view, &desc, &error);
    assert_ok(drawing, error);
    zp_renderer_destroy(renderer);
    return drawing;
}

zp_drawing_info info_of(const zp_scene *scene, const zp_view_desc *view, zp_drawing_desc desc)
{
    zp_drawing *drawing = drawing_of(scene, "bsp", view, desc);
    const zp_drawing_info info = zp_drawing_get_info(drawing);
    zp_drawing_destroy(drawing);
    return info;
}

zp_image *drawn_by_cairo(const zp_drawing *drawing, int zoom, cairo_antialias_t antialias)
{
    const zp_drawing_info info = zp_drawing_get_info(drawing);
    zp_error error;
    zp_image *image = zp_image_create(info.width * zoom, info.height * zoom, &error);
    assert_ok(image, error);
    memset(image->pixels, 0, image->stride * (size_t)image->height * sizeof *image->pixels);
    cairo_t *cr = zp_image_context(image);
    cairo_scale(cr, zoom, zoom);
    cairo_set_antialias(cr, antialias);
    assert_ok(zp_drawing_draw(drawing, cr, &error), error);
    cairo_destroy(cr);
    return image;
}

void save_for_viewer(const zp_scene *scene, const zp_view_desc *view, viewer which)
{
    zp_drawing *drawing =
        drawing_of(scene, "bsp", view, (zp_drawing_desc){.flatten = which == EPS_VIEWER});
    zp_error error;
    assert_ok(zp_drawing_save(drawing, viewer_file(which), NULL, &error), error);
    zp_drawing_destroy(drawing);
}

zp_image *seen_in_viewer(viewer which, int zoom)
{
    if (which == SVG_VIEWER)
        shell_ok("rsvg-convert -b white -z %d figure.svg -o seen.png", zoom);
    else if (which == PDF_VIEWER)
        shell_ok("pdftoppm -png -singlefile -r %d figure.pdf seen", 72 * zoom);
    else
        shell_ok("gs -q -dSAFER -dEPSCrop -sDEVICE=png16m -dGraphicsAlphaBits=4 -r%d "
                 "-o seen.png figure.eps",
                 72 * zoom);
    return folder_read_png("seen.png");
}

size_t count_in_file(const char *path, const char *phrase)
{
    size_t size, count = 0;
    const size_t length = strlen(phrase);
    char *bytes = folder_read(path, &size);
    for (size_t i = 0; i + length <= size; i++)
        count += bytes[i] == *phrase && memcmp(&bytes[i], phrase, length) == 0;
    free(bytes);
    return count;
}

enum { GRID = 2 };

static bool shows_one_face(const zp_scene *scene, const uint32_t *polygons, size_t stride, int x,
                           int y)
{
    const uint32_t own = polygons[(size_t)(GRID * y) * stride + (size_t)(GRID * x)];
    for (int j = -1; j <= GRID; j++)
        for (int i = -1; i <= GRID; i++) {
            const uint32_t other =
                polygons[(size_t)(GRID * y + j) * stride + (size_t)(GRID * x + i)];
            if (other == ZP_NONE || own == ZP_NONE ||
                (other != own &&
                 zp_scene_get_polygon(scene, other).face != zp_scene_get_polygon(scene, own).face))
                return false;
        }
    return true;
}

reference reference_for(const zp_scene *scene, zp_view_desc view, int zoom)
{
    zp_error error;
    assert_ok(zp_view_resolve(scene, &view, &error), error);
    view.width *= zoom;
    view.height *= zoom;
    view.samples = 1;
    zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
    reference expected = {picture_of(renderer, &view), must_allocate(pixels_in(&view), 1), 0};

    zp_view_desc finer = view;
    finer.width *= GRID;
    finer.height *= GRID;
    uint32_t *polygons = polygons_shown(renderer, &finer);
    for (int y = 1; y < view.height - 1; y++)
        for (int x = 1; x < view.width - 1; x++) {
            const bool inside = shows_one_face(scene, polygons, (size_t)finer.width, x, y);
            expected.inside[y * view.width + x] = inside;
            expected.inside_count += inside;
        }
    free(polygons);
    zp_renderer_destroy(renderer);
    return expected;
}

void reference_free(const reference *expected)
{
    zp_image_destroy(expected->image);
    free(expected->inside);
}

double share_wrong(const reference *expected, const zp_image *image)
{
    assert_int_equal(image->width, expected->image->width);
    assert_int_equal(image->height, expected->image->height);
    assert_true(expected->inside_count > 1000);
    size_t wrong = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            wrong += expected->inside[y * image->width + x] &&
                     color_distance(pixel_at(image, x, y), pixel_at(expected->image, x, y)) > 8;
    return (double)wrong / (double)expected->inside_count;
}

/* LeakSanitizer's own; NULL in other builds. */
void ignore_leaks(void) __asm__("__lsan_disable") __attribute__((weak));
void heed_leaks(void) __asm__("__lsan_enable") __attribute__((weak));

void allow_svg_group_leaks(bool allowed)
{
    if (ignore_leaks && heed_leaks)
        (allowed ? ignore_leaks : heed_leaks)();
}
