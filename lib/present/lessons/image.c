/* Putting an image in a pane. Compressing images is most of the work of writing a PDF or an SVG,
 * so each is cut down to what is not background, and a PDF holds equal ones once. */
#include "core/base/image.h"

#include "present/lessons/slide.h"
#include "present/write/page.h"
#include "present/write/raster.h"

bool zp_draws_pixels(const zp_slide *slide)
{
    return cairo_surface_get_type(cairo_get_target(slide->cr)) == CAIRO_SURFACE_TYPE_IMAGE;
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

void zp_show_image(const zp_slide *slide, const zp_image *image, zp_color background)
{
    if (!image)
        return;
    if (zp_draws_pixels(slide)) {
        zp_draw_image(slide->cr, image, ZP_PANE_AREA);
        return;
    }
    const bool is_opaque = zp_channel(background, ZP_ALPHA_SHIFT) == 0xff;
    const zp_image part = zp_image_crop(image, is_opaque ? background : 0);
    const size_t offset = (size_t)(part.pixels - image->pixels);
    const size_t left = offset % image->stride, top = offset / image->stride;
    const zp_vec2 pixel = {(double)ZP_PANE_WIDTH / image->width,
                           (double)ZP_PANE_HEIGHT / image->height};
    if (is_opaque)
        zp_fill_area(slide->cr, ZP_PANE_AREA, background);

    cairo_surface_t *surface = zp_image_surface(&part);
    if (cairo_surface_get_type(cairo_get_target(slide->cr)) == CAIRO_SURFACE_TYPE_SVG)
        attach_png(slide, surface, &part);
    else
        attach_fingerprint(slide, surface, &part);
    zp_draw_surface(slide->cr, surface,
                    (zp_area){(double)left * pixel.x, (double)top * pixel.y, part.width * pixel.x,
                              part.height * pixel.y});
}
