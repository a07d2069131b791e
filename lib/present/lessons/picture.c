/* The scene in a pane. Where the slide can be enlarged, a small scene is drawn as paths, which
 * stay sharp. Any other is an image. */
#include <zpaint/vector.h>

#include "backends/renderer.h"
#include "core/base/image.h"
#include "core/view/line_styles.h"
#include "present/lessons/picture_cache.h"
#include "present/lessons/slide.h"

static zp_view_desc view_in_pixels(const zp_slide *slide, const zp_viewpoint *from)
{
    zp_view_desc view = from->view.desc;
    view.width = zp_pane_pixels(slide, ZP_PANE_WIDTH);
    view.height = zp_pane_pixels(slide, ZP_PANE_HEIGHT);
    zp_scale_line_widths(&view, slide->resolution);
    view.font_size *= slide->resolution;
    if (!zp_draws_pixels(slide) && slide->resolution >= 3) /* it is mostly seen reduced */
        view.samples = ZP_MIN(view.samples, 4);
    return view;
}

static zp_viewpoint_pictures *pictures_of(const zp_slide *slide, const zp_viewpoint *from)
{
    return &zp_cache_for(slide)->viewpoints[from - slide->lesson->viewpoints];
}

static const zp_renderer *cached_renderer(const zp_slide *slide, const char *name,
                                          zp_renderer **cached)
{
    const zp_renderer_desc desc = {zp_backend_named(name),
                                   .threads = slide->lesson->desc.renderer.threads};
    if (!*cached)
        *cached = zp_renderer_create(slide->lesson->scene, &desc, slide->error);
    return *cached;
}

/* Paths */

static bool wants_paths(const zp_slide *slide)
{
    return !zp_draws_pixels(slide) && zp_is_small_lesson(slide->lesson);
}

static void show_paths(const zp_slide *slide, const zp_renderer *renderer, const zp_view_desc *view)
{
    zp_drawing *drawing = renderer ? zp_drawing_create(renderer, view, NULL, slide->error) : NULL;
    if (drawing)
        zp_drawing_draw(drawing, slide->cr, slide->error);
    zp_drawing_destroy(drawing);
}

typedef struct partial_order {
    const zp_slide *slide;
    const zp_viewpoint *from;
    size_t shown;
} partial_order;

static bool is_shown(const partial_order *partial, const zp_piece *piece, size_t place)
{
    const zp_lesson *lesson = partial->slide->lesson;
    const zp_viewpoint *from = partial->from;
    if (partial->shown == ZP_EVERYTHING)
        return true;
    if (zp_defers_translucent(lesson) && zp_view_is_translucent(&from->view, piece->shape))
        return false;
    if (lesson->type->reads_backwards)
        return from->list.pieces.count - place <= partial->shown;
    return (lesson->type->fill ? from->places[piece->shape] : place) < partial->shown;
}

/* The order of a painter whose picture is the algorithm's so far. For one that compares depths,
 * that is a BSP tree's. */
static bool order_shown(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    const partial_order *partial = state;
    const zp_lesson *lesson = partial->slide->lesson;
    if (lesson->type->fill && !lesson->tree) {
        const zp_renderer *bsp = cached_renderer(partial->slide, "bsp", &lesson->pictures->bsp);
        if (!bsp || !bsp->desc.backend->order(bsp->state, view, list, error))
            return false;
    } else if (!zp_lesson_list(lesson, view, list, error)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->pieces.count; i++)
        if (is_shown(partial, &list->pieces.items[i], i))
            list->pieces.items[kept++] = list->pieces.items[i];
    list->pieces.count = kept;
    return true;
}

/* A drawing has all the scene's lines and edges, whatever is left out of its order. */
static bool can_draw_part(const zp_lesson *lesson, const zp_view_desc *view)
{
    return lesson->scene->marks.count == 0 && !view->edges &&
           zp_can_draw_paths(lesson->desc.renderer.backend, view);
}

static void show_partial_paths(const zp_slide *slide, const zp_viewpoint *from, size_t shown)
{
    const bool needs_ties = slide->lesson->desc.renderer.backend->cuts_polygons;
    const zp_backend painter = {"lesson", .compares_depths = needs_ties, .order = order_shown};
    partial_order partial = {slide, from, shown};
    zp_renderer *renderer = zp_renderer_create(
        slide->lesson->scene, &(zp_renderer_desc){&painter, .threads = 1}, slide->error);
    if (renderer)
        renderer->state = &partial;
    show_paths(slide, renderer, &from->view.desc);
    zp_renderer_destroy(renderer);
}

/* Images */

/* NULL after a failure. */
static const zp_partial_render *render_part(const zp_slide *slide, const zp_viewpoint *from,
                                            zp_view_desc view, size_t shown)
{
    zp_partial_render *render = &pictures_of(slide, from)->partial;
    const bool ok =
        (render->image || zp_partial_render_begin(render, slide->lesson, &view, slide->error)) &&
        zp_partial_render_advance(render, shown, slide->error);
    return ok ? render : NULL;
}

/* A partial render never gets to a second pass, and its samples are worth keeping only if a series
 * of steps has begun it. */
static bool needs_own_frame(const zp_slide *slide, const zp_viewpoint *from)
{
    const zp_lesson *lesson = slide->lesson;
    const bool has_sprites = lesson->scene->marks.count > 0 || from->view.desc.edges;
    return lesson->type->fill && (has_sprites || zp_defers_translucent(lesson) ||
                                  !pictures_of(slide, from)->partial.image);
}

/* By the algorithm's own code, with all its passes. */
static const zp_image *render_whole(const zp_slide *slide, const zp_viewpoint *from)
{
    const zp_lesson *lesson = slide->lesson;
    zp_viewpoint_pictures *pictures = pictures_of(slide, from);
    if (pictures->finished)
        return pictures->finished;
    const zp_view_desc desc = view_in_pixels(slide, from);
    const zp_target target = {.image = zp_create_pane_image(slide)};
    zp_view view = {0};
    zp_draw_list list = {0};
    if (target.image &&
        zp_view_init(&view, lesson->scene, &desc, ZP_VIEW_PLANES | ZP_VIEW_PICTURE, slide->error) &&
        zp_lesson_list(lesson, &view, &list, slide->error) &&
        zp_draw_in_bands(&view, &list, &target, lesson->type->fill, NULL, slide->error))
        pictures->finished = target.image;
    else
        zp_image_destroy(target.image);
    zp_draw_list_free(&list);
    zp_view_free(&view);
    return pictures->finished;
}

static void say_what_is_shown(const zp_slide *slide, const zp_viewpoint *from, size_t shown)
{
    const zp_lesson *lesson = slide->lesson;
    const size_t total = from->list.pieces.count;
    const char *all = zp_counted(slide->texts, total, lesson->tree ? "fragment" : "polygon");
    if (shown >= total)
        zp_say(slide, "The picture, with its %s drawn.", all);
    else
        zp_say(slide, "The picture, with %s of its %s drawn.", zp_count_text(shown).text, all);
}

void zp_show_picture(const zp_slide *slide, const zp_viewpoint *from, size_t shown)
{
    const zp_color background = from->view.desc.background;
    say_what_is_shown(slide, from, shown);
    if (wants_paths(slide) && can_draw_part(slide->lesson, &from->view.desc)) {
        show_partial_paths(slide, from, shown);
    } else if (shown == ZP_EVERYTHING && needs_own_frame(slide, from)) {
        zp_show_image(slide, render_whole(slide, from), background);
    } else {
        const zp_partial_render *render =
            render_part(slide, from, view_in_pixels(slide, from), shown);
        zp_show_changed_image(slide, render ? render->image : NULL, background,
                              &pictures_of(slide, from)->last_whole);
    }
}

void zp_show_pixels(const zp_slide *slide, const zp_viewpoint *from, size_t shown)
{
    const zp_partial_render *render = render_part(slide, from, from->view.desc, shown);
    if (!render)
        return;
    const zp_image *image = render->image;
    const zp_vec2 size = {(double)ZP_PANE_WIDTH / image->width,
                          (double)ZP_PANE_HEIGHT / image->height};
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            zp_fill_area(slide->cr, (zp_area){x * size.x, y * size.y, size.x, size.y},
                         zp_pixel_over(*zp_image_at(image, x, y), ZP_THEME_PAPER));
    say_what_is_shown(slide, from, shown);
}

void zp_show_depths(const zp_slide *slide, const zp_viewpoint *from, size_t shown, double nearest,
                    double farthest)
{
    enum { RAMP_SIZE = 256 };
    zp_color ramp[RAMP_SIZE];
    for (int i = 0; i < RAMP_SIZE; i++)
        ramp[i] = zp_ramp_color(1 - i / (RAMP_SIZE - 1.0));
    const zp_partial_render *render = render_part(slide, from, view_in_pixels(slide, from), shown);
    zp_image *image = render ? zp_create_pane_image(slide) : NULL;
    if (!image)
        return;
    zp_partial_render_depths(render, nearest, farthest, ramp, RAMP_SIZE, image);
    zp_show_image(slide, image, ZP_THEME_PAPER);
    zp_image_destroy(image);
    zp_add_key(slide, ramp[0], "near");
    zp_add_key(slide, ramp[RAMP_SIZE - 1], "far");
    if (nearest > farthest)
        zp_say(slide, "It is clear, since nothing is in view.");
    else
        zp_say(slide, "The depths so far as colours, from bright at %s to dark at %s.",
               zp_depth_text(&from->view, nearest).text, zp_depth_text(&from->view, farthest).text);
}

void zp_show_true_picture(const zp_slide *slide, const zp_viewpoint *from)
{
    const bool as_paths = wants_paths(slide);
    zp_view_desc view = as_paths ? from->view.desc : view_in_pixels(slide, from);
    view.depth_bits = ZP_FULL_DEPTH;
    view.naive_transparency = false;
    const zp_renderer *zbuffer =
        cached_renderer(slide, "zbuffer", &slide->lesson->pictures->zbuffer);
    zp_say(slide, "The scene's %s, with the nearest in front at every pixel.",
           zp_counted(slide->texts, slide->lesson->scene->polygons.count, "polygon"));
    if (as_paths) {
        show_paths(slide, zbuffer, &view);
        return;
    }
    zp_viewpoint_pictures *pictures = pictures_of(slide, from);
    if (zbuffer && !pictures->right)
        pictures->right = zp_render(zbuffer, &view, slide->error);
    zp_show_image(slide, pictures->right, view.background);
}

void zp_fade_picture(const zp_slide *slide, double share)
{
    const zp_color background = zp_lesson_view(slide->lesson)->background;
    zp_fill_area(slide->cr, ZP_PANE_AREA, zp_with_alpha(background, share));
}

void zp_draw_right_picture(const zp_slide *slide)
{
    zp_set_heading(slide, "The right picture");
    zp_show_true_picture(slide, &slide->lesson->viewpoints[0]);
}

void zp_draw_finished_picture(const zp_slide *slide)
{
    zp_set_heading(slide, "The finished picture");
    zp_show_picture(slide, &slide->lesson->viewpoints[0], ZP_EVERYTHING);
}
