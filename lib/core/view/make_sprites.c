/* From a scene's marks and edges to one view's sprites. */
#include "core/view/sprites.h"

#include <string.h>

#include "core/base/color.h"
#include "core/base/parallel.h"
#include "core/base/vec2.h"
#include "core/scene/tables/coplanar.h"
#include "core/view/clip.h"
#include "core/view/label.h"
#include "core/view/lift.h"
#include "core/view/line_styles.h"

enum { WORTH_THREADS = 5000 }; /* edges */

#define POINT_LINE_WIDTHS 4.0 /* a point's size, unless it has its own */
#define WIDEST_PIXELS 1000.0
/* An edge clears any surface that it stands on up to this slope: depth over distance on screen. */
#define CONTACT_SLOPE 2.5

/* Clips and projects the ends. False if none of it is in view. */
static bool place(const zp_view *view, uint32_t from_vertex, uint32_t to_vertex, zp_sprite *sprite)
{
    zp_projected_segment ends;
    if (!zp_project_segment(view, from_vertex, to_vertex, &ends))
        return false;
    sprite->from = ends.from;
    sprite->to = ends.to;
    sprite->from_nearness = zp_nearness(&view->projection, ends.from_depth);
    sprite->to_nearness = zp_nearness(&view->projection, ends.to_depth);
    return true;
}

/* What each end of a sprite gains in nearness. */
typedef struct end_lifts {
    double at[2];
} end_lifts;

/* A wide line on a slanted face is half sunk in it, and rounding may have sunk it further. Raises
 * `lifts` to what brings it out. One that is truly under the face stays there. `shift` leads from
 * a label's vertex to its middle. */
static void lift_over(const zp_view *view, const zp_sprite *sprite, zp_vec2 shift,
                      const zp_contact *contact, end_lifts *lifts)
{
    const zp_view_projection *projection = &view->projection;
    const double ends[] = {sprite->from_nearness, sprite->to_nearness};
    const double farther = ZP_MIN(ends[0], ends[1]);
    const zp_plane plane = zp_own_plane(view->scene, contact->polygon);
    double sunk = zp_eye_is_in_front(projection, &plane) ? -contact->lowest : contact->highest;
    if (sunk > 0 && !contact->within_rounding) {
        const double radius = fmax(sprite->half_height > 0 ? 0 : sprite->half_width, view->scale);
        if (sunk * zp_nearness_rate(projection, farther) >
            radius * zp_nearness_per_sample(view, farther))
            return;
        sunk = 0;
    }
    if (view->planes && view->planes->plane_of[contact->polygon] != ZP_NONE)
        sunk += 2 * zp_view_misfit(view, contact->polygon);

    const zp_depth_plane face = zp_view_depth_plane(view, contact->polygon);
    const double for_width =
        sprite->half_height > 0
            ? fabs(face.a) * sprite->half_width + fabs(face.b) * sprite->half_height +
                  face.a * shift.x + face.b * shift.y
            : M_SQRT2 * sprite->half_width * sqrt(face.a * face.a + face.b * face.b);
    for (int i = 0; i < 2; i++) {
        const double needed = for_width + zp_lift_across(projection, &plane, sunk, ends[i]);
        lifts->at[i] = fmax(lifts->at[i], fmin(needed, face.limit - farther));
    }
}

/* By `lifts`, but at least by `samples` of depth. */
static void lift(const zp_view *view, zp_sprite *sprite, end_lifts lifts, double samples)
{
    if (zp_sprite_is_on_top(sprite))
        return;
    double *const ends[] = {&sprite->from_nearness, &sprite->to_nearness};
    for (int i = 0; i < 2; i++)
        *ends[i] += fmax(lifts.at[i], samples * zp_nearness_per_sample(view, *ends[i])) +
                    zp_least_lift(view, *ends[i]);
}

static bool too_many(zp_error *error)
{
    return ZP_FAIL(error, ZP_ERROR_LIMIT, "too many lines and points for one picture");
}

/* Whether or not it covers a sample: a vector file has no samples. */
static bool is_in_picture(const zp_view *view, const zp_sprite *sprite)
{
    zp_extent box = {sprite->from, sprite->from};
    zp_extent_include(&box, sprite->to);
    box = zp_extent_grown(box, M_SQRT2 * ZP_MAX(sprite->half_width, sprite->half_height));
    return box.high.x > 0 && box.high.y > 0 && box.low.x < view->screen.x1 &&
           box.low.y < view->screen.y1;
}

static bool keep(zp_view *view, const zp_sprite *sprite, zp_error *error)
{
    if (!is_in_picture(view, sprite))
        return true;
    if (zp_view_shape_count(view) >= INT32_MAX)
        return too_many(error);
    return ZP_PUSH(view->sprites, *sprite, error);
}

/* `travelled` carries the pattern on from one segment to the next. */
static bool add_dashes(zp_view *view, const zp_sprite *line, double *travelled, zp_error *error)
{
    const zp_line_style style = line->kind == ZP_SPRITE_EDGE
                                    ? zp_hidden_edge_style(&view->desc)
                                    : zp_hidden_line_style((zp_line_style){
                                          line->color, 2.0 * line->half_width / view->scale});
    const double unit = zp_dash_unit(style.width) * view->scale;
    const zp_vec2 step = zp_sub_2d(line->to, line->from);
    const double length = hypot(step.x, step.y), period = ZP_DASH_PERIOD * unit;
    const double phase = *travelled - period * floor(*travelled / period);
    *travelled += length;

    zp_sprite dash = *line;
    dash.kind = ZP_SPRITE_DASH;
    dash.color = style.color;
    dash.translucent = !zp_color_is_opaque(style.color);
    dash.from_nearness = dash.to_nearness = ZP_DASH_NEARNESS;
    dash.half_width = (float)(fmax(style.width * view->scale, 1) / 2);
    for (int i = 0; i * period - phase < length; i++) {
        const double start = ZP_MAX(i * period - phase, 0) / length;
        const double end = ZP_MIN(i * period - phase + ZP_DASH_LENGTH * unit, length) / length;
        dash.from = zp_between(line->from, line->to, start);
        dash.to = zp_between(line->from, line->to, end);
        if (end > start && !keep(view, &dash, error))
            return false;
    }
    return true;
}

static float half_of(const zp_view *view, double pixels)
{
    return (float)(ZP_MIN(pixels, WIDEST_PIXELS) * view->scale / 2);
}

/* In pixels: a label's font size, or the width of a line or point. */
static double size_of(const zp_view_desc *desc, const zp_mark *mark)
{
    if (mark->kind == ZP_MARK_LABEL)
        return mark->height > 0 ? mark->height : desc->font_size;
    const double usual = desc->line_width * (mark->kind == ZP_MARK_POINT ? POINT_LINE_WIDTHS : 1);
    return mark->width > 0 ? mark->width : usual;
}

zp_label_desc zp_label_of(const zp_scene *scene, const zp_view_desc *desc, const zp_mark *mark)
{
    zp_label_desc label = scene->labels.items[mark->content];
    label.font_size = ZP_MIN(size_of(desc, mark), WIDEST_PIXELS);
    return label;
}

zp_vec2 zp_measure_mark(const zp_scene *scene, const zp_view_desc *desc, const zp_mark *mark)
{
    if (mark->kind == ZP_MARK_LABEL) {
        const zp_label_desc label = zp_label_of(scene, desc, mark);
        const zp_extent ink = zp_label_ink(&label);
        return (zp_vec2){fmax(-ink.low.x, ink.high.x), fmax(-ink.low.y, ink.high.y)};
    }
    const double radius = ZP_MIN(size_of(desc, mark), WIDEST_PIXELS) / 2;
    return (zp_vec2){radius, radius};
}

static bool style_label(zp_view *view, const zp_mark *mark, zp_sprite *sprite, zp_error *error)
{
    const zp_label_desc label = zp_label_of(view->scene, &view->desc, mark);
    if (label.on_top)
        sprite->from_nearness = sprite->to_nearness = ZP_TOP_LABEL_NEARNESS;
    return zp_view_draw_label(view, &label, sprite, error);
}

static void style_billboard(const zp_view *view, const zp_mark *mark, zp_sprite *sprite)
{
    const zp_vec3 anchor =
        zp_to_eye_space(&view->projection, view->scene->positions.items[mark->from]);
    const double half = view->focal / zp_eye_w(&view->projection, anchor) / 2;
    const double widest = view->projection.guard.high.x - view->projection.guard.low.x;
    sprite->half_width = (float)ZP_CLAMP(mark->width * half, 1e-6, widest);
    sprite->half_height = (float)ZP_CLAMP(mark->height * half, 1e-6, widest);
    if (mark->content) {
        const zp_texture *texture = &view->scene->textures.items[mark->content - 1];
        sprite->texture = texture->image;
        sprite->translucent |= texture->translucent;
        sprite->color = mark->color ? mark->color : ZP_WHITE;
    }
}

static bool style_mark(zp_view *view, const zp_mark *mark, zp_sprite *sprite, zp_error *error)
{
    sprite->color = mark->color ? mark->color : view->desc.edge_color;
    sprite->translucent = !zp_color_is_opaque(sprite->color);
    if (mark->kind == ZP_MARK_LABEL)
        return style_label(view, mark, sprite, error);
    if (mark->kind == ZP_MARK_BILLBOARD)
        style_billboard(view, mark, sprite);
    else
        sprite->half_width = half_of(view, size_of(&view->desc, mark));
    return true;
}

static bool leads_into(const zp_view *view, const zp_sprite *before, const zp_sprite *after)
{
    const zp_mark *marks = view->scene->marks.items;
    const zp_vec3 *positions = view->scene->positions.items;
    return before->color == after->color && before->half_width == after->half_width &&
           before->to.x == after->from.x && before->to.y == after->from.y &&
           zp_equal(positions[marks[before->mark].to], positions[marks[after->mark].from]);
}

/* Round ends overlap, which shows only in a translucent line. A closed one ends at its `first`. */
static void join_translucent_segments(zp_view *view)
{
    zp_sprite *first = NULL, *last = NULL;
    for (size_t i = 0; i < view->sprites.count; i++) {
        zp_sprite *sprite = &view->sprites.items[i];
        if (sprite->kind != ZP_SPRITE_MARK || !sprite->translucent ||
            view->scene->marks.items[sprite->mark].kind != ZP_MARK_SEGMENT)
            continue;
        if (last && leads_into(view, last, sprite))
            zp_sprite_join(last, sprite);
        else
            first = sprite;
        last = sprite;
        if (leads_into(view, last, first))
            zp_sprite_join(last, first);
    }
}

static bool add_marks(zp_view *view, bool dashes, zp_error *error)
{
    const zp_scene *scene = view->scene;
    const zp_host_polygons *hosts = zp_scene_host_polygons(scene, view->desc.threads, error);
    if (!hosts)
        return false;

    double travelled = 0;
    for (uint32_t i = 0; i < scene->marks.count; i++) {
        const zp_mark *mark = &scene->marks.items[i];
        zp_sprite sprite = {.kind = ZP_SPRITE_MARK, .mark = i, .polygon = ZP_NONE};
        if (!place(view, mark->from, mark->to, &sprite))
            continue;
        const zp_vec2 vertex = sprite.from;
        if (!style_mark(view, mark, &sprite, error))
            return false;
        if (mark->kind == ZP_MARK_LABEL && !sprite.texture)
            continue;

        end_lifts lifts = {0};
        for (uint32_t at = hosts->starts[i]; at < hosts->starts[i + 1]; at++)
            lift_over(view, &sprite, zp_sub_2d(sprite.from, vertex), &hosts->contacts[at], &lifts);
        lift(view, &sprite, lifts, mark->kind <= ZP_MARK_POINT ? sprite.half_width : 0);
        if (!keep(view, &sprite, error) || (dashes && mark->kind == ZP_MARK_SEGMENT &&
                                            !add_dashes(view, &sprite, &travelled, error)))
            return false;
    }
    join_translucent_segments(view);
    return true;
}

/* The polygon for which an edge needs a sprite, or ZP_NONE if a face goes on beyond it. */
static uint32_t outlined_polygon(const zp_view *view, const zp_edge *edge, const bool *fronts)
{
    const uint32_t first = edge->polygons[0], second = edge->polygons[1];
    const bool first_drawn = fronts[first] || !view->desc.cull_back;
    if (second == ZP_NONE)
        return first_drawn ? first : ZP_NONE;
    const bool second_drawn = fronts[second] || !view->desc.cull_back;
    if (first_drawn != second_drawn)
        return first_drawn ? first : second;
    const bool folds_back = zp_edge_folds_back(edge, fronts[first], fronts[second]);
    if (!first_drawn || !folds_back)
        return ZP_NONE;
    return zp_view_sort_key(view, first, ZP_SORT_AVERAGE) <
                   zp_view_sort_key(view, second, ZP_SORT_AVERAGE)
               ? first
               : second;
}

/* As in fast/dashed_edges.c, the pattern is fixed to the picture. */
static bool add_edge_dashes(zp_view *view, zp_sprite line, zp_error *error)
{
    const zp_vec2 from = line.from;
    if (!zp_dashes_run_forwards(zp_sub_2d(line.to, from))) {
        line.from = line.to;
        line.to = from;
    }
    double travelled = zp_dot_2d(line.from, zp_direction_2d(zp_sub_2d(line.to, line.from)));
    return add_dashes(view, &line, &travelled, error);
}

static bool add_edge(zp_view *view, const zp_edge *edge, const bool *fronts, unsigned needs,
                     zp_error *error)
{
    const bool wireframe = needs & ZP_VIEW_WIREFRAME;
    const bool any_drawn = !view->desc.cull_back || fronts[edge->polygons[0]] ||
                           (edge->polygons[1] != ZP_NONE && fronts[edge->polygons[1]]);
    const bool dashed = view->desc.dash_hidden && !wireframe && !(needs & ZP_VIEW_NO_EDGE_DASHES);
    const uint32_t polygon =
        wireframe && any_drawn ? edge->polygons[0] : outlined_polygon(view, edge, fronts);
    if (polygon == ZP_NONE && !dashed)
        return true;
    const bool outline = !wireframe || outlined_polygon(view, edge, fronts) != ZP_NONE;
    const zp_line_style style = zp_edge_style(&view->desc, outline);
    zp_sprite sprite = {
        .kind = ZP_SPRITE_EDGE,
        .half_width = half_of(view, style.width),
        .color = style.color,
        .translucent = !zp_color_is_opaque(style.color),
        .mark = ZP_NONE,
        .polygon = polygon,
    };
    if (!place(view, edge->from, edge->to, &sprite))
        return true;
    if (dashed && !add_edge_dashes(view, sprite, error))
        return false;
    if (sprite.polygon == ZP_NONE)
        return true;

    /* A rim may lie on another face in its own plane, as a decal's does. */
    end_lifts lifts = {0};
    if (view->planes && view->planes->plane_of[polygon] != ZP_NONE)
        lift_over(view, &sprite, (zp_vec2){0, 0}, &(zp_contact){.polygon = polygon}, &lifts);
    lift(view, &sprite, lifts, CONTACT_SLOPE * sprite.half_width);
    return keep(view, &sprite, error);
}

static bool take_sprites(zp_view *view, const zp_view *from, zp_error *error)
{
    const size_t count = from->sprites.count, total = view->sprites.count + count;
    if (count == 0)
        return true;
    if (view->polygon_count + total >= INT32_MAX)
        return too_many(error);
    if (!ZP_RESERVE(view->sprites, total, error))
        return false;
    memcpy(&view->sprites.items[view->sprites.count], from->sprites.items,
           count * sizeof(zp_sprite));
    view->sprites.count = total;
    return true;
}

typedef struct edge_job {
    const zp_view *view;
    const zp_edges *edges;
    bool *fronts;
    unsigned needs;
    zp_view *parts; /* copies of the view, each of which gathers the sprites of some edges */
    uint64_t part_count;
} edge_job;

static bool find_fronts(void *context, zp_share *share)
{
    const edge_job *job = context;
    for (size_t i; zp_next_item(share, &i);)
        job->fronts[i] = zp_view_sees_front(job->view, (uint32_t)i);
    return true;
}

static bool add_share_of_edges(void *context, zp_share *share)
{
    const edge_job *job = context;
    const uint64_t count = job->edges->count;
    for (size_t part; zp_next_item(share, &part);) {
        job->parts[part] = *job->view; /* edges come first, so it has no sprites yet */
        for (uint64_t i = count * part / job->part_count; i < count * (part + 1) / job->part_count;
             i++)
            if (!add_edge(&job->parts[part], &job->edges->items[i], job->fronts, job->needs,
                          share->error))
                return false;
    }
    return true;
}

static bool add_edges(zp_view *view, unsigned needs, zp_error *error)
{
    const zp_edges *edges = zp_scene_edges(view->scene, view->desc.threads, error);
    if (!edges)
        return false;
    const size_t part_count = edges->count > WORTH_THREADS ? (size_t)view->threads : 1;
    edge_job job = {view,
                    edges,
                    zp_alloc(view->polygon_count, sizeof *job.fronts, error),
                    needs,
                    zp_alloc_zeroed(part_count, sizeof *job.parts, error),
                    part_count};
    bool ok = job.fronts && job.parts &&
              zp_parallel_for(view->threads, view->polygon_count, ZP_ITEMS_A_CHUNK, find_fronts,
                              &job, error) &&
              zp_parallel_for(view->threads, part_count, 1, add_share_of_edges, &job, error);
    for (size_t part = 0; job.parts && part < part_count; part++) {
        ok = ok && take_sprites(view, &job.parts[part], error);
        free(job.parts[part].sprites.items);
    }
    free(job.parts);
    free(job.fronts);
    return ok;
}

bool zp_view_make_sprites(zp_view *view, unsigned needs, zp_error *error)
{
    const bool wireframe = needs & ZP_VIEW_WIREFRAME;
    if ((view->desc.edges || wireframe) && !add_edges(view, needs, error))
        return false;
    return view->scene->marks.count == 0 ||
           add_marks(view, view->desc.dash_hidden && !wireframe, error);
}
