#include "vector/drawing/visible_set.h"

#include "backends/backends.h"
#include "backends/bsp_build.h"
#include "backends/renderer.h"
#include "core/base/color.h"
#include "core/base/parallel.h"
#include "core/base/sort.h"

typedef enum ordering { TRUE_ORDER, ROUGH, ROUGH_IF_QUICK } ordering;

/* The most light that a piece lets through anywhere. */
static float transmittance_of(const zp_visible_set *visible, const zp_piece *piece)
{
    if (!zp_view_is_translucent(&visible->view, piece->shape) || visible->desc.line_art)
        return 0;
    zp_paint paint;
    zp_paint_triangle(&visible->view, piece->shape, piece->fragment, &paint);
    float alpha = paint.texture ? 0 : 255;
    for (int i = 0; i < 3; i++)
        alpha = fminf(alpha, paint.colors[i].channel[ZP_ALPHA]);
    return 1 - alpha / 255;
}

typedef struct piece_traits {
    const zp_visible_set *visible;
    const zp_draw_list *list;
    float *transmittance;
    zp_depth_plane *depths; /* or NULL */
} piece_traits;

static bool find_traits(void *context, zp_share *share)
{
    const piece_traits *traits = context;
    for (size_t i; zp_next_item(share, &i);) {
        const zp_piece *piece = &traits->list->pieces.items[i];
        traits->transmittance[i] = transmittance_of(traits->visible, piece);
        if (traits->depths)
            traits->depths[i] = zp_view_depth_plane(&traits->visible->view, piece->shape);
    }
    return true;
}

static bool build_map(zp_visible_set *visible, const zp_draw_list *list, ordering kind,
                      zp_error *error)
{
    const zp_view *view = &visible->view;
    const size_t count = list->pieces.count;
    piece_traits traits = {visible, list, zp_alloc(count, sizeof(float), error),
                           kind != TRUE_ORDER ? zp_alloc(count, sizeof(zp_depth_plane), error)
                                              : NULL};
    const zp_map_desc desc = {
        list,          traits.transmittance,  traits.depths, view->desc.width, view->desc.height,
        view->threads, kind == ROUGH_IF_QUICK};
    const bool ok =
        traits.transmittance && (traits.depths || kind == TRUE_ORDER) &&
        zp_parallel_for(view->threads, count, ZP_ITEMS_A_CHUNK, find_traits, &traits, error) &&
        zp_map_build(&visible->map, &desc, error);
    free(traits.depths);
    free(traits.transmittance);
    return ok;
}

static bool add_surface(zp_visible_set *visible, uint32_t shape, uint32_t triangle, zp_error *error)
{
    const zp_view *view = &visible->view;
    zp_surface surface = {.shape = shape, .paint = ZP_NONE, .color = ZP_WHITE};
    surface.depth = visible->ranks ? (zp_depth_plane){.c = visible->ranks[shape], .limit = INFINITY}
                                   : zp_view_depth_plane(view, shape);
    if (!visible->desc.line_art && !zp_shape_color(view, shape, &surface.color)) {
        zp_paint paint;
        zp_paint_triangle(view, shape, triangle, &paint);
        surface.paint = (uint32_t)visible->paints.count;
        if (!ZP_PUSH(visible->paints, paint, error))
            return false;
    }
    return ZP_PUSH(visible->surfaces, surface, error);
}

/* A polygon's triangles go by its corners' numbers, and sprites follow those. */
static size_t slot_of(const zp_view *view, uint32_t shape, uint32_t triangle)
{
    return shape < view->polygon_count ? view->scene->polygons.items[shape].first_corner + triangle
                                       : view->scene->corners.count + (shape - view->polygon_count);
}

/* Turns the map's layers from pieces into surfaces, which a face's fragments have in common. */
static bool find_surfaces(zp_visible_set *visible, const zp_draw_list *list, zp_error *error)
{
    const zp_view *view = &visible->view;
    uint32_t *known =
        zp_alloc_zeroed(slot_of(view, zp_view_shape_count(view), 0), sizeof *known, error);
    bool ok = known != NULL;
    for (size_t i = 0; ok && i < visible->map.layers.count; i++) {
        const zp_piece *piece = &list->pieces.items[visible->map.layers.items[i]];
        uint32_t *number = &known[slot_of(view, piece->shape, piece->fragment)];
        if (*number == 0) {
            ok = add_surface(visible, piece->shape, piece->fragment, error);
            *number = (uint32_t)visible->surfaces.count;
        }
        visible->map.layers.items[i] = *number - 1;
    }
    free(known);
    return ok;
}

static bool count_faces(zp_visible_set *visible, zp_error *error)
{
    const zp_scene *scene = visible->view.scene;
    bool *seen = zp_alloc_zeroed(scene->face_count, sizeof *seen, error);
    for (size_t i = 0; seen && i < visible->surfaces.count; i++) {
        const uint32_t shape = visible->surfaces.items[i].shape;
        if (shape < visible->view.polygon_count) {
            visible->visible_faces += !seen[scene->polygons.items[shape].face];
            seen[scene->polygons.items[shape].face] = true;
        }
    }
    const bool ok = seen != NULL;
    free(seen);
    return ok;
}

static bool rank_shapes(zp_visible_set *visible, const zp_draw_list *order, zp_error *error)
{
    visible->ranks =
        zp_alloc_zeroed(zp_view_shape_count(&visible->view), sizeof *visible->ranks, error);
    for (uint32_t i = 0; visible->ranks && i < order->pieces.count; i++)
        visible->ranks[order->pieces.items[i].shape] = i;
    return visible->ranks != NULL;
}

typedef struct rough_order {
    const zp_view *view;
    zp_keyed *shapes;
} rough_order;

static bool find_keys(void *context, zp_share *share)
{
    const rough_order *work = context;
    for (size_t i; zp_next_item(share, &i);) {
        const double limit = zp_view_depth_plane(work->view, (uint32_t)i).limit;
        work->shapes[i] = (zp_keyed){zp_float_key((float)limit), (uint32_t)i};
    }
    return true;
}

static bool list_sorted(const void *context, size_t first, size_t end, zp_draw_list *list,
                        zp_error *error)
{
    const rough_order *work = context;
    for (size_t i = first; i < end; i++)
        if (!zp_draw_list_add(list, work->view, work->shapes[i].item, error))
            return false;
    return true;
}

/* For a back end with no order of its own: by how near each shape comes at most. */
static bool order_roughly(const zp_view *view, zp_draw_list *order, zp_error *error)
{
    const size_t count = zp_view_shape_count(view);
    rough_order work = {view, zp_alloc(2 * count, sizeof *work.shapes, error)};
    bool ok = work.shapes &&
              zp_parallel_for(view->threads, count, ZP_ITEMS_A_CHUNK, find_keys, &work, error);
    if (ok)
        zp_sort_keyed(work.shapes, work.shapes + count, count);
    ok = ok && zp_draw_list_build(order, view, count, list_sorted, &work, error);
    free(work.shapes);
    return ok;
}

bool zp_can_draw_paths(const zp_backend *backend, const zp_view_desc *view)
{
    const bool shows_a_fault =
        backend->has_zbuffer && (view->depth_bits > 0 || view->naive_transparency);
    return backend->order ||
           (zp_is_built_in(backend) && backend->compares_depths && !shows_a_fault);
}

static bool begin_view(zp_visible_set *visible, const zp_renderer *renderer,
                       const zp_view_desc *given, zp_error *error)
{
    zp_view_desc desc = given ? *given : (zp_view_desc){0};
    if (!zp_view_resolve(renderer->scene, &desc, error))
        return false;
    if (!renderer->desc.backend->order && !zp_is_built_in(renderer->desc.backend))
        return ZP_FAIL(
            error, ZP_ERROR_ARGUMENT,
            "%s gives only `draw`, so it has pixels and no paths; a vector drawing needs `order`",
            renderer->desc.backend->name);
    if (!zp_can_draw_paths(renderer->desc.backend, &desc))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "what %s does at each pixel of this view has no paths; use bsp",
                       renderer->desc.backend->name);
    visible->edges = desc.edges;
    visible->dash_hidden = desc.dash_hidden;
    desc.edges = desc.dash_hidden = false;
    desc.samples = 1;
    if (visible->desc.line_art)
        desc.shading = ZP_SHADING_FLAT; /* it needs no normals */
    return zp_renderer_begin_view(renderer, &desc, ZP_VIEW_PICTURE, &visible->view, error);
}

/* Takes over `order`. */
static bool find_visible(zp_visible_set *visible, zp_draw_list *order, ordering kind,
                         zp_error *error)
{
    zp_draw_list pieces = {0};
    bool ok = zp_make_fill_pieces(&visible->view, !visible->desc.line_art, order, &pieces, error);
    zp_draw_list_free(order);
    zp_map_free(&visible->map);
    ok = ok && build_map(visible, &pieces, kind, error) && find_surfaces(visible, &pieces, error);
    zp_draw_list_free(&pieces);
    return ok;
}

/* `found` is false if the tree grows too large. */
static bool order_by_tree(const zp_view *view, zp_draw_list *order, bool *found, zp_error *error)
{
    const zp_renderer_desc desc = {.threads = view->threads,
                                   .fragment_budget = zp_modest_fragment_budget(view->scene)};
    zp_error cause;
    zp_bsp *tree = zp_bsp_build(view->scene, &desc, NULL, &cause);
    *found = tree != NULL;
    if (!tree)
        return cause.status == ZP_ERROR_LIMIT || ZP_FAIL(error, cause.status, "%s", cause.message);
    const bool ok = zp_bsp_order(tree, view, order, error);
    zp_bsp_destroy(tree);
    return ok;
}

/* Depths alone are quickest for most scenes, and a BSP tree for slivers. Both show the same. */
static bool find_nearest(zp_visible_set *visible, zp_draw_list *order, zp_error *error)
{
    const zp_view *view = &visible->view;
    if (!order_roughly(view, order, error) || !find_visible(visible, order, ROUGH_IF_QUICK, error))
        return false;
    bool found;
    return !visible->map.gave_up ||
           (order_by_tree(view, order, &found, error) &&
            (found || order_roughly(view, order, error)) &&
            find_visible(visible, order, found ? TRUE_ORDER : ROUGH, error));
}

bool zp_visible_set_init(zp_visible_set *visible, const zp_renderer *renderer,
                         const zp_view_desc *view, const zp_drawing_desc *desc, zp_error *error)
{
    const zp_backend *backend = renderer->desc.backend;
    *visible = (zp_visible_set){.desc = *desc, .hides_nothing = backend->hides_nothing};
    zp_draw_list order = {0};
    bool ok = begin_view(visible, renderer, view, error);
    if (backend->order)
        ok = ok && backend->order(renderer->state, &visible->view, &order, error) &&
             (backend->compares_depths || rank_shapes(visible, &order, error)) &&
             find_visible(visible, &order, TRUE_ORDER, error);
    else
        ok = ok && find_nearest(visible, &order, error);
    zp_draw_list_free(&order);
    return ok && count_faces(visible, error);
}

size_t zp_modest_fragment_budget(const zp_scene *scene)
{
    const size_t spare_fragments = 300000, fragments_a_polygon = 7;
    return spare_fragments + fragments_a_polygon * scene->polygons.count;
}

void zp_visible_set_free(zp_visible_set *visible)
{
    zp_view_free(&visible->view);
    zp_map_free(&visible->map);
    free(visible->surfaces.items);
    free(visible->paints.items);
    free(visible->ranks);
}
