/* The edges of faces: all of them, or for line art those that give a body its shape. */
#include "core/scene/tables/lies_on.h"
#include "core/view/clip.h"
#include "core/view/lift.h"
#include "vector/strokes/stroker.h"

#define USUAL_CREASE 42.0     /* degrees, as for smooth shading: a ten-sided prism is round */
#define ONE_PLANE 0.9998      /* the cosine of about a degree */
#define ON_EDGE 0.02          /* pixels */
#define SAME_DEPTH (1.0 / 64) /* pixels, measured along the view direction */

/* An edge that has been stroked, in the list of one of its polygons. */
typedef struct stroked_edge {
    zp_line line;
    uint32_t next; /* plus one; 0 ends the list */
} stroked_edge;

typedef ZP_ARRAY(zp_edge) edge_array;

typedef struct edge_pass {
    zp_stroker *stroker;
    const zp_view *view;
    double crease_cosine;
    uint32_t *lists; /* where each polygon's starts; NULL unless crossings are drawn */
    ZP_ARRAY(stroked_edge) stroked;
} edge_pass;

static bool is_drawn(const zp_view *view, uint32_t polygon)
{
    return polygon != ZP_NONE && (!view->desc.cull_back || zp_view_sees_front(view, polygon));
}

/* Between the sides of two polygons that the eye sees. */
static double cosine_between(const zp_view *view, uint32_t first, uint32_t second)
{
    const zp_polygon *polygons = view->scene->polygons.items;
    const double cosine = zp_dot(zp_unit(zp_polygon_normal(view->scene, &polygons[first])),
                                 zp_unit(zp_polygon_normal(view->scene, &polygons[second])));
    return zp_view_sees_front(view, first) == zp_view_sees_front(view, second) ? cosine : -cosine;
}

static bool is_silhouette(const zp_view *view, const zp_edge *edge)
{
    return (zp_view_sees_front(view, edge->polygons[0]) !=
            zp_view_sees_front(view, edge->polygons[1])) != edge->same_direction;
}

/* A rim, a silhouette or a crease. */
static bool gives_shape(const edge_pass *work, const zp_edge *edge)
{
    return edge->polygons[1] == ZP_NONE || is_silhouette(work->view, edge) ||
           cosine_between(work->view, edge->polygons[0], edge->polygons[1]) < work->crease_cosine;
}

static bool remember(edge_pass *work, const zp_screen_line *line, zp_error *error)
{
    for (int i = 0; work->lists && i < 2 && line->edge->polygons[i] != ZP_NONE; i++) {
        uint32_t *list = &work->lists[line->edge->polygons[i]];
        const stroked_edge entry = {zp_line_through(line->from, line->to, 0), *list};
        if (!ZP_PUSH(work->stroked, entry, error))
            return false;
        *list = (uint32_t)work->stroked.count;
    }
    return true;
}

static zp_screen_line edge_line(const zp_view *view, zp_vec2 from, zp_vec2 to)
{
    return (zp_screen_line){.from = from,
                            .to = to,
                            .color = view->desc.edge_color,
                            .width = (float)view->desc.line_width};
}

static bool stroke_edge(edge_pass *work, const zp_edge *edge, zp_error *error)
{
    const zp_view *view = work->view;
    zp_projected_segment ends;
    if (!zp_project_segment(view, edge->from, edge->to, &ends))
        return true;

    zp_screen_line line = edge_line(view, ends.from, ends.to);
    line.edge = edge;
    const uint32_t *ranks = work->stroker->visible->ranks;
    if (ranks) { /* it is painted with the later of its faces */
        const uint32_t other = edge->polygons[edge->polygons[1] != ZP_NONE];
        line.from_nearness = line.to_nearness =
            ZP_MAX(ranks[edge->polygons[0]], ranks[other]) + 0.5;
    } else {
        line.from_nearness = zp_nearness(&view->projection, ends.from_depth);
        line.to_nearness = zp_nearness(&view->projection, ends.to_depth);
        line.from_nearness += SAME_DEPTH * zp_nearness_per_sample(view, line.from_nearness);
        line.to_nearness += SAME_DEPTH * zp_nearness_per_sample(view, line.to_nearness);
        line.error = zp_position_error(view->scene, (uint32_t[]){edge->from, edge->to}, 2);
    }
    const bool drawn = is_drawn(view, edge->polygons[0]) || is_drawn(view, edge->polygons[1]);
    return zp_stroke_thin(work->stroker, &line, drawn, error) && remember(work, &line, error);
}

static bool list_diagonals(const zp_scene *scene, uint32_t polygon, edge_array *diagonals,
                           zp_error *error)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(scene, own);
    for (uint32_t i = 0; i < own->corner_count; i++) {
        const uint32_t from = ring[i], to = ring[(i + 1) % own->corner_count];
        const zp_edge edge = {ZP_MIN(from, to), ZP_MAX(from, to), {polygon, ZP_NONE}, false};
        if (scene->corner_diagonals.items[own->first_corner + i] &&
            !ZP_PUSH(*diagonals, edge, error))
            return false;
    }
    return true;
}

static int by_ends(const void *left, const void *right)
{
    const zp_edge *a = left, *b = right;
    return a->from != b->from ? ZP_COMPARE(a->from, b->from)
           : a->to != b->to   ? ZP_COMPARE(a->to, b->to)
                              : ZP_COMPARE(a->polygons[0], b->polygons[0]);
}

/* A bent face can turn away from the eye along a diagonal, which is then part of a silhouette. */
static bool stroke_folds(edge_pass *work, zp_error *error)
{
    const zp_view *view = work->view;
    const zp_polygon *polygons = view->scene->polygons.items;
    edge_array diagonals = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < view->polygon_count; i++) {
        if (polygons[i].flags & ZP_POLYGON_PART)
            ok = list_diagonals(view->scene, i, &diagonals, error);
        if (diagonals.count == 0 ||
            (i + 1 < view->polygon_count && polygons[i + 1].face == polygons[i].face))
            continue;
        qsort(diagonals.items, diagonals.count, sizeof *diagonals.items, by_ends);
        for (size_t k = 1; ok && k < diagonals.count; k++) {
            zp_edge fold = diagonals.items[k - 1];
            fold.polygons[1] = diagonals.items[k].polygons[0];
            if (fold.from == diagonals.items[k].from && fold.to == diagonals.items[k].to &&
                is_silhouette(view, &fold))
                ok = stroke_edge(work, &fold, error);
        }
        diagonals.count = 0;
    }
    free(diagonals.items);
    return ok;
}

static bool is_stroked(const edge_pass *work, uint32_t polygon, const zp_border *border)
{
    for (uint32_t at = work->lists[polygon]; at != 0; at = work->stroked.items[at - 1].next) {
        const zp_line *line = &work->stroked.items[at - 1].line;
        if (fabs(zp_line_distance(line, border->from)) < ON_EDGE &&
            fabs(zp_line_distance(line, border->to)) < ON_EDGE)
            return true;
    }
    return false;
}

static bool meet_at(const zp_stroker *stroker, const zp_surface *a, const zp_surface *b,
                    zp_vec2 point)
{
    const double nearness = zp_depth_at(&a->depth, point.x, point.y);
    const double slope = fabs(a->depth.a - b->depth.a) + fabs(a->depth.b - b->depth.b);
    return fabs(nearness - zp_depth_at(&b->depth, point.x, point.y)) <=
           SAME_DEPTH * zp_nearness_per_sample(&stroker->visible->view, nearness) +
               slope / ZP_SUBSAMPLES + zp_surface_depth_error(stroker, a, nearness) +
               zp_surface_depth_error(stroker, b, nearness);
}

/* Where one body runs into another there is a crease, although the file has no edge there. */
static bool stroke_crossing(void *user, const zp_border *border, zp_error *error)
{
    edge_pass *work = user;
    const zp_view *view = work->view;
    const zp_surface *a = zp_cell_layer(work->stroker->visible, border->cells[0], 0);
    const zp_surface *b = zp_cell_layer(work->stroker->visible, border->cells[1], 0);
    if (a->shape == b->shape || ZP_MAX(a->shape, b->shape) >= view->polygon_count ||
        !meet_at(work->stroker, a, b, border->from) || !meet_at(work->stroker, a, b, border->to))
        return true;
    const bool one_body =
        zp_scene_object_of(view->scene, a->shape) == zp_scene_object_of(view->scene, b->shape);
    if (cosine_between(view, a->shape, b->shape) >= (one_body ? work->crease_cosine : ONE_PLANE) ||
        is_stroked(work, a->shape, border) || is_stroked(work, b->shape, border))
        return true;
    zp_screen_line line = edge_line(view, border->from, border->to);
    line.from_nearness = zp_depth_at(&a->depth, line.from.x, line.from.y);
    line.to_nearness = zp_depth_at(&a->depth, line.to.x, line.to.y);
    const zp_color color =
        zp_stroke_color(work->stroker, border->cells[0], 0, line.color, line.from);
    return ZP_PUSH(work->stroker->segments, zp_visible_part(&line, 0, 1, color), error);
}

bool zp_stroke_edges(zp_stroker *stroker, zp_error *error)
{
    const zp_visible_set *visible = stroker->visible;
    const double angle = visible->desc.crease_angle > 0 ? visible->desc.crease_angle : USUAL_CREASE;
    /* A prism whose faces turn by just that angle has no creases, however they round. */
    edge_pass work = {
        .stroker = stroker, .view = &visible->view, .crease_cosine = cos(zp_radians(angle)) - 1e-5};
    const zp_edges *edges = zp_scene_edges(visible->view.scene, visible->view.desc.threads, error);
    if (edges && visible->desc.line_art && !visible->ranks &&
        !(work.lists = zp_alloc_zeroed(visible->view.polygon_count, sizeof *work.lists, error)))
        return false;

    const bool all = visible->edges || !visible->desc.line_art;
    bool ok = edges && (visible->ranks || zp_find_surface_planes(stroker, error));
    for (size_t i = 0; ok && i < edges->count; i++)
        if (all || gives_shape(&work, &edges->items[i]))
            ok = stroke_edge(&work, &edges->items[i], error);
    ok = ok && (!visible->desc.line_art || stroke_folds(&work, error)) &&
         (!work.lists || zp_visit_borders(&visible->map, stroke_crossing, &work, error));
    free(work.lists);
    free(work.stroked.items);
    return ok;
}
