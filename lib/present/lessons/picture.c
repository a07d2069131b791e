/* The picture part of the way through: the algorithm's own code draws the start of its own list. */
#include "core/base/image.h"
#include "core/view/paint.h"
#include "fast/batched_fill.h"
#include "present/lessons/slide.h"

static int scaled(const zp_slide *slide, int length)
{
    return (int)fmax(round(length * slide->resolution), 1);
}

zp_view_desc zp_slide_view(const zp_slide *slide, const zp_viewpoint *from)
{
    zp_view_desc view = from->view.desc;
    view.width = scaled(slide, ZP_PANE_WIDTH);
    view.height = scaled(slide, ZP_PANE_HEIGHT);
    view.line_width *= slide->resolution;
    view.font_size *= slide->resolution;
    return view;
}

static zp_image *create_picture(const zp_slide *slide)
{
    return zp_image_create(scaled(slide, ZP_PANE_WIDTH), scaled(slide, ZP_PANE_HEIGHT),
                           slide->error);
}

/* Destroys `image`, which is NULL after a failure. */
static void show_image(const zp_slide *slide, zp_image *image)
{
    if (image)
        zp_draw_image(slide->cr, image, (zp_area){0, 0, ZP_PANE_WIDTH, ZP_PANE_HEIGHT});
    zp_image_destroy(image);
}

zp_slide_overlay zp_begin_overlay(const zp_slide *slide)
{
    zp_image *image = create_picture(slide);
    cairo_t *cr = zp_image_context(image);
    if (image) {
        zp_image_clear(image);
        cairo_scale(cr, (double)image->width / ZP_PANE_WIDTH,
                    (double)image->height / ZP_PANE_HEIGHT);
    }
    return (zp_slide_overlay){image, cr};
}

void zp_end_overlay(const zp_slide *slide, zp_slide_overlay overlay)
{
    if (overlay.image)
        zp_cairo_check(overlay.cr, slide->error);
    cairo_destroy(overlay.cr);
    show_image(slide, overlay.image);
}

/* It shares the list's memory, and reorders it. */
static zp_draw_list wanted_part(const zp_lesson_type *type, const zp_partial_render *partial,
                                const zp_view *view, const zp_draw_list *list)
{
    zp_draw_limit limit = {.after = partial->shown};
    zp_draw_list part = zp_draw_list_until(list, view, &limit, type->reads_backwards);
    size_t kept = 0;
    for (size_t i = 0; i < part.pieces.count; i++) {
        const zp_piece piece = part.pieces.items[i];
        if (!(partial->faces_only && piece.shape >= view->polygon_count) &&
            !(partial->opaque_only && zp_view_is_translucent(view, piece.shape)))
            part.pieces.items[kept++] = piece;
    }
    part.pieces.count = kept;
    return part;
}

bool zp_render_partial(const zp_slide *slide, const zp_partial_render *partial)
{
    const zp_lesson *lesson = slide->lesson;
    const zp_target target = {.image = partial->image};
    const unsigned needs = (lesson->desc.renderer.backend->compares_depths ? ZP_VIEW_PLANES : 0u) |
                           (partial->image ? ZP_VIEW_PICTURE : 0u);
    zp_view view;
    zp_draw_list list = {0};
    bool ok = zp_view_init(&view, lesson->scene, &partial->view, needs, slide->error) &&
              (partial->shown == 0 || zp_lesson_list(lesson, &view, &list, slide->error));
    if (ok) {
        const zp_draw_list part = wanted_part(lesson->type, partial, &view, &list);
        view.tracer = partial->tracer;
        zp_band_drawer *fill = lesson->type->fill;
        ok = fill ? zp_draw_in_bands(&view, &part, &target, fill, NULL, slide->error)
                  : zp_canvas_paint(&view, &part, &target, zp_fill_in_batches, NULL, slide->error);
    }
    zp_draw_list_free(&list);
    zp_view_free(&view);
    return ok;
}

void zp_show_picture(const zp_slide *slide, const zp_viewpoint *from, size_t shown)
{
    const bool unfinished = shown != ZP_EVERYTHING;
    const zp_partial_render partial = {
        shown, zp_slide_view(slide, from), .faces_only = unfinished && slide->lesson->type->fill,
        .opaque_only = unfinished && zp_defers_translucent(slide->lesson),
        .image = create_picture(slide)};
    if (partial.image && zp_render_partial(slide, &partial))
        show_image(slide, partial.image);
    else
        zp_image_destroy(partial.image);
}

void zp_show_true_picture(const zp_slide *slide)
{
    const zp_lesson *lesson = slide->lesson;
    zp_view_desc view = zp_slide_view(slide, &lesson->viewpoints[0]);
    view.depth_bits = ZP_FULL_DEPTH;
    view.naive_transparency = false;
    zp_renderer *zbuffer = zp_renderer_create(
        lesson->scene, &(zp_renderer_desc){.threads = view.threads}, slide->error);
    show_image(slide, zbuffer ? zp_render(zbuffer, &view, slide->error) : NULL);
    zp_renderer_destroy(zbuffer);
}

void zp_fade_picture(const zp_slide *slide, double share)
{
    const zp_color background = zp_lesson_view(slide->lesson)->background;
    zp_fill_area(slide->cr, (zp_area){0, 0, ZP_PANE_WIDTH, ZP_PANE_HEIGHT},
                 zp_with_alpha(background, share));
}

/* From 0 to 1, over a few texels. */
static double mean_channel(const zp_image *texture, int shift)
{
    enum { SIDE = 7 };
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum += zp_channel(
                *zp_image_at(texture, x * texture->width / SIDE, y * texture->height / SIDE),
                shift);
    return sum / (SIDE * SIDE * 255);
}

zp_color zp_polygon_swatch(const zp_view *view, uint32_t polygon)
{
    zp_color color;
    if (zp_shape_color(view, polygon, &color))
        return zp_with_alpha(color, 1);
    zp_paint paint;
    zp_paint_triangle(view, polygon, 0, &paint);

    double channels[3];
    for (int i = 0; i < 3; i++) {
        const double sum =
            paint.colors[0].channel[i] + paint.colors[1].channel[i] + paint.colors[2].channel[i];
        channels[i] = sum / (3 * 255) * (paint.texture ? mean_channel(paint.texture, 8 * i) : 1);
    }
    return zp_color_rgba(channels[2], channels[1], channels[0], 1);
}
