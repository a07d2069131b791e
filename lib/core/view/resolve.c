/* Every default of a view, in one place. */
#include "core/base/color.h"
#include "core/base/simd.h"
#include "core/view/camera.h"
#include "core/view/zoom.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, MAX_PIXELS_AT_16_SAMPLES = 4 << 20 };

#define DEFAULT_AMBIENT 0.35
#define DEFAULT_LIGHT ((zp_vec3){-0.3, 0.5, 0.8})
#define DARK_INK 0xff1a1a1au
#define LIGHT_INK 0xfff0f0f0u
#define THICKEST_LINE 1000.0

static bool check(const zp_view_desc *desc, zp_error *error)
{
    if (desc->width < 1 || desc->height < 1)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a picture cannot be %dx%d pixels", desc->width,
                       desc->height);
    if (desc->width > ZP_MAX_IMAGE_SIDE || desc->height > ZP_MAX_IMAGE_SIDE)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "%dx%d is past the limit of %d pixels a side",
                       desc->width, desc->height, ZP_MAX_IMAGE_SIDE);
    if (desc->samples != 0 && desc->samples != 1 && desc->samples != 4 && desc->samples != 16)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "samples must be 1, 4 or 16");
    if (desc->depth_bits < ZP_FULL_DEPTH || desc->depth_bits > 32)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "depth bits must be from 1 to 32");
    if (!(desc->light.ambient >= 0 && desc->light.ambient <= 1))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "ambient light must be from 0 to 1");
    if (!zp_in_range(desc->rotate) || !zp_in_range(desc->light.direction))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the rotation or the light is not a number");
    const double sizes[] = {desc->line_width, desc->outline.width, desc->hidden.width,
                            desc->font_size};
    for (size_t i = 0; i < ZP_COUNT_OF(sizes); i++)
        if (!(sizes[i] >= 0 && sizes[i] <= THICKEST_LINE))
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "line width and font size must be at most %.0f pixels", THICKEST_LINE);
    if ((unsigned)desc->camera.projection > ZP_PARALLEL || (unsigned)desc->light.mode > ZP_UNLIT ||
        (unsigned)desc->shading > ZP_SHADING_GOURAUD ||
        (unsigned)desc->coloring > ZP_COLOR_OBJECT || (unsigned)desc->sort_key > ZP_SORT_NONE)
        return ZP_FAIL(
            error, ZP_ERROR_ARGUMENT,
            "the projection, lighting, shading, coloring or sort key is none of its enum's values");
    if (!zp_simd_available(desc->simd))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "this processor lacks the instruction set %s",
                       zp_simd_name(desc->simd));
    return true;
}

static void resolve_light(zp_light *light, const zp_light *hint, bool shading_given)
{
    light->has_ambient |= light->ambient != 0;
    /* Whoever says how to light a scene wants it lit. */
    if (light->mode == ZP_LIGHTING_DEFAULT) {
        const bool described = !zp_is_zero(light->direction) || light->has_ambient ||
                               light->one_sided || shading_given;
        light->mode = hint->mode == ZP_UNLIT && !described ? ZP_UNLIT : ZP_LIT;
    }
    if (zp_is_zero(light->direction))
        light->direction = zp_is_zero(hint->direction) ? DEFAULT_LIGHT : hint->direction;
    if (!light->has_ambient)
        light->ambient = hint->has_ambient || hint->ambient != 0 ? hint->ambient : DEFAULT_AMBIENT;
    light->has_ambient = true;
    light->one_sided |= hint->one_sided;
}

static zp_color ink_on(zp_color background)
{
    const uint32_t seen = zp_pixel_over(zp_premultiply(background), ZP_WHITE);
    const uint32_t brightness = 3 * zp_channel(seen, ZP_RED_SHIFT) +
                                6 * zp_channel(seen, ZP_GREEN_SHIFT) +
                                zp_channel(seen, ZP_BLUE_SHIFT);
    return brightness < 10 * 96 ? LIGHT_INK : DARK_INK;
}

static void resolve_style(zp_view_desc *desc, const zp_scene_hints *hints)
{
    const double side = ZP_MIN(desc->width, desc->height);
    if (desc->samples == 0)
        desc->samples = desc->width * desc->height > MAX_PIXELS_AT_16_SAMPLES ? 4 : 16;
    if (desc->shading == ZP_SHADING_DEFAULT)
        desc->shading = hints->shading;
    if (desc->background == 0)
        desc->background = hints->background ? hints->background : ZP_WHITE;
    if (desc->edge_color == 0)
        desc->edge_color = ink_on(desc->background);
    if (desc->line_width == 0)
        desc->line_width = ZP_MAX(1, round(side / 360) / 2);
    if (desc->font_size == 0)
        desc->font_size = ZP_MAX(12, round(side / 30));
    if (desc->zoom.factor == 0)
        desc->zoom.factor = 1;
    if (desc->depth_bits == 0)
        desc->depth_bits = hints->depth_bits;
}

bool zp_view_resolve(const zp_scene *scene, zp_view_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(desc, error))
        return false;
    zp_view_desc full = *desc;
    if (full.width == 0 && full.height == 0) {
        full.width = DEFAULT_WIDTH;
        full.height = DEFAULT_HEIGHT;
    }
    if (!check(&full, error))
        return false;
    resolve_light(&full.light, &scene->hints.light, full.shading == ZP_SHADING_GOURAUD);
    resolve_style(&full, &scene->hints);
    if (!check(&full, error) || /* again, for what the scene suggested */
        !zp_camera_resolve(scene, &full, error) || !zp_check_zoom(&full, error))
        return false;
    full.rotate = (zp_vec3){0, 0, 0};
    *desc = full;
    return true;
}
