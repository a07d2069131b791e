#include "support/pictures.h"

#include <stdio.h>
#include <string.h>

#include "core/base/color.h"
#include "core/base/vec.h"
#include "support/folder.h"

static bool is_chosen(const version *current)
{
    const zp_backend *backend = current->backend;
    if (current->only)
        return strcmp(backend->name, current->only) == 0;
    if (backend->hides_nothing)
        return current->choice == ALL_BACKENDS;
    return current->choice != EXACT_BACKENDS || strcmp(backend->name, "painter") != 0;
}

bool next_version(version *current)
{
    const bool first = current->next == 0;
    zp_renderer_destroy(current->renderer);
    current->renderer = NULL;
    while ((current->backend = zp_backend_at(current->next / 2))) {
        current->textbook = current->next++ % 2;
        if (!is_chosen(current))
            continue;
        current->renderer = renderer_for(current->scene, current->backend->name, current->textbook);
        (void)snprintf(current->name, sizeof current->name, "%s %s",
                       current->textbook ? "textbook" : "tuned", current->backend->name);
        return true;
    }
    assert_false(first); /* a loop over nothing would test nothing */
    return false;
}

zp_renderer *renderer_for(const zp_scene *scene, const char *backend, bool textbook)
{
    const zp_renderer_desc desc = {.backend = zp_backend_named(backend), .textbook = textbook};
    assert_non_null(desc.backend);
    zp_error error;
    zp_renderer *renderer = zp_renderer_create(scene, &desc, &error);
    assert_ok(renderer, error);
    return renderer;
}

zp_image *picture_of(const zp_renderer *renderer, const zp_view_desc *view)
{
    zp_error error;
    zp_image *image = zp_render(renderer, view, &error);
    assert_ok(image, error);
    return image;
}

uint32_t *polygons_shown(const zp_renderer *renderer, const zp_view_desc *view)
{
    const zp_target wanted = {.polygons = must_allocate(pixels_in(view), sizeof(uint32_t))};
    zp_error error;
    assert_ok(zp_renderer_draw(renderer, view, &wanted, &error), error);
    return wanted.polygons;
}

zp_frame_stats frame_stats_of(const zp_renderer *renderer, const zp_view_desc *view)
{
    uint32_t *polygons = must_allocate(pixels_in(view), sizeof *polygons);
    zp_frame_stats stats;
    const zp_target target = {.polygons = polygons, .stats = &stats};
    zp_error error;
    assert_ok(zp_renderer_draw(renderer, view, &target, &error), error);
    free(polygons);
    return stats;
}

size_t wrong_pixels_of(const zp_renderer *renderer, const zp_view_desc *view)
{
    zp_error error;
    zp_comparison *comparison = zp_compare(
        &(zp_compare_desc){&renderer, 1, *view, .counts_only = true, .skip_causes = true}, &error);
    assert_ok(comparison, error);
    const size_t wrong = comparison->verdicts[0].wrong_pixels;
    zp_comparison_destroy(comparison);
    return wrong;
}

size_t pixels_in(const zp_view_desc *view)
{
    return (size_t)view->width * (size_t)view->height;
}

size_t count_equal(const uint32_t *values, size_t count, uint32_t value)
{
    size_t equal = 0;
    for (size_t i = 0; i < count; i++)
        equal += values[i] == value;
    return equal;
}

size_t count_unequal(const uint32_t *a, const uint32_t *b, size_t count)
{
    size_t unequal = 0;
    for (size_t i = 0; i < count; i++)
        unequal += a[i] != b[i];
    return unequal;
}

uint32_t pixel_at(const zp_image *image, double x, double y)
{
    assert_true(x >= 0 && x < image->width && y >= 0 && y < image->height);
    return image->pixels[(size_t)y * image->stride + (size_t)x];
}

size_t count_color(const zp_image *image, uint32_t color)
{
    size_t count = 0;
    for (size_t y = 0; y < (size_t)image->height; y++)
        count += count_equal(&image->pixels[y * image->stride], (size_t)image->width, color);
    return count;
}

size_t count_color_in_png(const char *path, uint32_t color)
{
    zp_image *image = folder_read_png(path);
    const size_t count = count_color(image, color);
    zp_image_destroy(image);
    return count;
}

int color_distance(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int apart = abs((int)zp_channel(a, shift) - (int)zp_channel(b, shift));
        most = ZP_MAX(most, apart);
    }
    return most;
}

size_t count_pixels_apart(const zp_image *a, const zp_image *b, int tolerance)
{
    size_t count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += color_distance(pixel_at(a, x, y), pixel_at(b, x, y)) > tolerance;
    return count;
}

void expect_color(const zp_image *image, double x, double y, uint32_t color, int tolerance,
                  const char *who)
{
    const uint32_t actual = pixel_at(image, x, y);
    if (color_distance(actual, color) > tolerance)
        fail_msg("%s: pixel %d,%d is %08x, not %08x", who, (int)x, (int)y, actual, color);
}

void expect_polygons_as_cast(version versions, const zp_view_desc *view, const ray_caster *caster,
                             const char *what)
{
    uint32_t *expected = ray_caster_polygons(caster);
    while (next_version(&versions)) {
        uint32_t *shown = polygons_shown(versions.renderer, view);
        for (int i = 0; i < view->width * view->height; i++) {
            const int x = i % view->width, y = i / view->width;
            if (shown[i] != expected[i] && !ray_caster_allows(caster, x, y, shown[i]))
                fail_msg("%s, %s: pixel %d,%d shows polygon %d, not %d (%zu differ)", what,
                         versions.name, x, y, (int)shown[i], (int)expected[i],
                         count_unequal(shown, expected, pixels_in(view)));
        }
        free(shown);
    }
    free(expected);
}

void expect_nearest_polygons(const zp_scene *scene, const zp_view_desc *view, const char *what)
{
    ray_caster *caster = ray_caster_create(scene, view);
    expect_polygons_as_cast((version){.scene = scene}, view, caster, what);
    ray_caster_destroy(caster);
}

uint32_t cast_color(const zp_scene *scene, const ray_caster *caster, double x, double y)
{
    ray_hit *hits = must_allocate(zp_scene_get_info(scene).polygons, sizeof *hits);
    zp_vec3 blend = {1, 1, 1};
    for (size_t i = ray_caster_all_hits(caster, x, y, hits); i-- > 0;) {
        const zp_color color = zp_scene_get_polygon(scene, hits[i].polygon).color;
        const zp_vec3 layer = {color >> 16 & 255, color >> 8 & 255, color & 255};
        blend = zp_lerp(blend, zp_scale(layer, 1 / 255.0), (color >> 24) / 255.0);
    }
    free(hits);
    return zp_color_rgba(blend.x, blend.y, blend.z, 1);
}

const char *describe(const char *format, ...)
{
    static char text[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}
