/* Putting an image in a pane. Compressing images is most of the work of writing a PDF or an SVG,
 * so each is cut down to what is not background, and a PDF holds equal ones once. */
#include <string.h>

#include "core/base/image.h"

#include "present/lessons/slide.h"
#include "present/write/page.h"
#include "present/write/raster.h"

static cairo_surface_type_t target_type(const zp_slide *slide)
{
    return cairo_surface_get_type(cairo_get_target(slide->cr));
}

bool zp_draws_pixels(const zp_slide *slide)
{
    return target_type(slide) == CAIRO_SURFACE_TYPE_IMAGE;
}

zp_image *zp_create_pane_image(const zp_slide *slide)
{
    zp_image *image = zp_image_create(zp_pane_pixels(slide, ZP_PANE_WIDTH),
                                      zp_pane_pixels(slide, ZP_PANE_HEIGHT), slide->error);
    if (image)
        zp_image_clear(image);
    return image;
}

/* Takes over `data`, which is NULL after a failure. */
static void attach(const zp_slide *slide, cairo_surface_t *surface, const char *type, char *data,
                   size_t size)
{
    if (data && cairo_surface_set_mime_data(surface, type, (unsigned char *)data, size, free,
                                            data) == CAIRO_STATUS_SUCCESS)
        return;
    free(data);
    (void)ZP_OUT_OF_MEMORY(slide->error);
}

/* FNV-1a, on whole pixels. */
static void attach_fingerprint(const zp_slide *slide, cairo_surface_t *surface,
                               const zp_image *image)
{
    uint64_t hash = 0xcbf29ce484222325u;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            hash = (hash ^ *zp_image_at(image, x, y)) * 0x100000001b3u;
    zp_string name = {0};
    zp_string_append(&name, "%dx%d %llx", image->width, image->height, (unsigned long long)hash);
    attach(slide, surface, CAIRO_MIME_TYPE_UNIQUE_ID, name.chars, name.length);
}

/* Cairo copies it into an SVG as it is. Its own encoder is several times slower. */
static void attach_png(const zp_slide *slide, cairo_surface_t *surface, const zp_image *image)
{
    size_t size = 0;
    char *png = zp_png_bytes(image, &size);
    attach(slide, surface, CAIRO_MIME_TYPE_PNG, png, size);
}

/* `part` shares the pixels of `image`, which fills the pane. */
static void show_part(const zp_slide *slide, const zp_image *image, const zp_image *part)
{
    const size_t offset = (size_t)(part->pixels - image->pixels);
    const size_t left = offset % image->stride, top = offset / image->stride;
    const zp_vec2 pixel = {(double)ZP_PANE_WIDTH / image->width,
                           (double)ZP_PANE_HEIGHT / image->height};
    cairo_surface_t *surface = zp_image_surface(part);
    if (target_type(slide) == CAIRO_SURFACE_TYPE_SVG)
        attach_png(slide, surface, part);
    else
        attach_fingerprint(slide, surface, part);
    zp_draw_surface(slide->cr, surface,
                    (zp_area){(double)left * pixel.x, (double)top * pixel.y, part->width * pixel.x,
                              part->height * pixel.y});
}

static bool is_opaque(zp_color color)
{
    return zp_channel(color, ZP_ALPHA_SHIFT) == 0xff;
}

void zp_show_image(const zp_slide *slide, const zp_image *image, zp_color background)
{
    if (!image)
        return;
    if (zp_draws_pixels(slide)) {
        zp_draw_image(slide->cr, image, ZP_PANE_AREA);
        return;
    }
    const zp_image part = zp_image_crop(image, is_opaque(background) ? background : ZP_TRANSPARENT);
    if (is_opaque(background))
        zp_fill_area(slide->cr, ZP_PANE_AREA, background);
    show_part(slide, image, &part);
}

/* The smallest part of `image` that holds all that differs from `old`. It may have no rows. */
static zp_image changed_part(const zp_image *image, const zp_image *old)
{
    zp_rect box = {image->width, image->height, 0, 0};
    for (int y = 0; y < image->height; y++) {
        const uint32_t *now = zp_image_at(image, 0, y), *before = zp_image_at(old, 0, y);
        if (memcmp(now, before, (size_t)image->width * sizeof *now) == 0)
            continue;
        int first = 0, end = image->width;
        while (now[first] == before[first])
            first++;
        while (now[end - 1] == before[end - 1])
            end--;
        box = (zp_rect){ZP_MIN(box.x0, first), ZP_MIN(box.y0, y), ZP_MAX(box.x1, end), y + 1};
    }
    if (box.y1 == 0)
        return (zp_image){0};
    return (zp_image){box.x1 - box.x0, box.y1 - box.y0, image->stride,
                      zp_image_at(image, box.x0, box.y0)};
}

void zp_show_changed_image(const zp_slide *slide, const zp_image *image, zp_color background,
                           zp_image **last_whole)
{
    enum { PATCHES_IN_AN_IMAGE = 8 }; /* a larger patch saves too little */
    const bool can_share = !zp_draws_pixels(slide) && target_type(slide) != CAIRO_SURFACE_TYPE_SVG;
    if (!image || !can_share || !is_opaque(background)) {
        zp_show_image(slide, image, background);
        return;
    }
    const zp_image patch = *last_whole ? changed_part(image, *last_whole) : *image;
    if (patch.width * patch.height < image->width * image->height / PATCHES_IN_AN_IMAGE) {
        zp_show_image(slide, *last_whole, background);
        if (patch.height > 0)
            show_part(slide, image, &patch);
        return;
    }
    zp_show_image(slide, image, background);
    if (!*last_whole)
        *last_whole = zp_create_pane_image(slide);
    if (*last_whole)
        memcpy((*last_whole)->pixels, image->pixels,
               image->stride * (size_t)image->height * sizeof *image->pixels);
}
