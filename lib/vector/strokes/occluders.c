/* Hierarchical z for lines. Each node of the cell index gets a plane that is behind all its cells,
 * so an edge that passes under thousands of slivers is found hidden in a few steps. */
#include "core/view/lift.h"
#include "vector/strokes/stroker.h"

typedef struct zp_occluder {
    zp_depth_plane plane; /* `c` is -INFINITY if some cell is not opaque */
    double slope;         /* the steepest of its cells' */
    double lift;          /* the most that zp_lift_across gives for one unit in any of them */
} zp_occluder;

static const zp_occluder NO_OCCLUDER = {.plane = {.c = -INFINITY, .limit = INFINITY}};

static zp_occluder occluder_of_cell(const zp_stroker *stroker, const zp_cell *cell)
{
    const zp_visible_set *visible = stroker->visible;
    const zp_surface *surface = cell->layer_count > 0 ? zp_cell_layer(visible, cell, 0) : NULL;
    if (!surface || zp_is_mere_line(stroker, surface) ||
        (!visible->desc.line_art && zp_view_is_translucent(&visible->view, surface->shape)))
        return NO_OCCLUDER;
    const zp_depth_plane *depth = &surface->depth;
    zp_occluder own = {
        {depth->a, depth->b, depth->c, INFINITY}, fabs(depth->a) + fabs(depth->b), 0};
    if (!stroker->planes)
        return own;
    double nearest = -INFINITY;
    const zp_corner *corners = zp_cell_corners(&visible->map, cell);
    for (uint32_t i = 0; i < cell->outline.count; i++)
        nearest = ZP_MAX(nearest, zp_depth_at(depth, corners[i].at.x, corners[i].at.y));
    const zp_surface_plane *plane = zp_plane_of_surface(stroker, surface);
    own.lift = zp_lift_across(&visible->view.projection, &plane->plane, 1, nearest);
    own.plane.c -= own.lift * plane->error;
    return own;
}

/* The first part's plane, pushed back behind the others. */
static zp_occluder unite(const zp_occluder *parts, const zp_cell_bounds *bounds, size_t count)
{
    zp_occluder all = parts[0];
    for (size_t i = 1; i < count; i++) {
        if (!isfinite(all.plane.c) || !isfinite(parts[i].plane.c))
            return NO_OCCLUDER;
        zp_corner corners[4];
        zp_cell_bounds_corners(&bounds[i], corners);
        for (int k = 0; k < 4; k++) {
            const zp_vec2 at = corners[k].at;
            const double lead =
                zp_depth_at(&all.plane, at.x, at.y) - zp_depth_at(&parts[i].plane, at.x, at.y);
            all.plane.c -= ZP_MAX(lead, 0);
        }
        all.slope = ZP_MAX(all.slope, parts[i].slope);
        all.lift = ZP_MAX(all.lift, parts[i].lift);
    }
    return all;
}

static bool build_occluders(zp_stroker *stroker, zp_error *error)
{
    const zp_cell_index *index = &stroker->index;
    zp_occluder *nodes = stroker->occluders =
        zp_alloc(index->starts[index->levels], sizeof *nodes, error);
    if (!nodes)
        return false;
    size_t next = 0;
    for (; next < index->starts[1]; next++)
        nodes[next] =
            occluder_of_cell(stroker, &stroker->visible->map.cells.items[index->cells[next]]);
    for (int level = 0; level + 1 < index->levels; level++) {
        const size_t end = index->starts[level + 1];
        for (size_t first = index->starts[level]; first < end; first += ZP_CELL_FAN_OUT)
            nodes[next++] = unite(&nodes[first], &index->boxes[first],
                                  ZP_MIN(end - first, (size_t)ZP_CELL_FAN_OUT));
    }
    return true;
}

typedef struct search {
    zp_stroker *stroker;
    const zp_screen_line *line;
    double reach;
    double error; /* how far the line may be from a face that it lies on */
} search;

/* Beside its cells, both their planes and its own run on, at up to its slope. */
static bool hides(const search *query, const zp_occluder *occluder, zp_interval part)
{
    const zp_screen_line *line = query->line;
    const double doubt = 6 * query->reach * occluder->slope + query->error * occluder->lift;
    const zp_vec2 from = zp_between(line->from, line->to, part.start);
    const zp_vec2 to = zp_between(line->from, line->to, part.end);
    return zp_depth_at(&occluder->plane, from.x, from.y) - doubt >
               zp_line_nearness(line, part.start) &&
           zp_depth_at(&occluder->plane, to.x, to.y) - doubt > zp_line_nearness(line, part.end);
}

static bool is_known_exposed(const zp_stroker *stroker, zp_interval part)
{
    if (stroker->exposed.count == 0)
        return false;
    const zp_interval *last = &stroker->exposed.items[stroker->exposed.count - 1];
    return last->start <= part.start && part.end <= last->end;
}

static bool add_exposed(zp_stroker *stroker, zp_interval part, zp_error *error)
{
    for (; stroker->exposed.count > 0; stroker->exposed.count--) {
        const zp_interval *last = &stroker->exposed.items[stroker->exposed.count - 1];
        if (last->start > part.end || part.start > last->end)
            break;
        part = (zp_interval){ZP_MIN(part.start, last->start), ZP_MAX(part.end, last->end)};
    }
    return ZP_PUSH(stroker->exposed, part, error);
}

static bool expose_in_cell(const search *query, uint32_t number, zp_interval part, zp_error *error)
{
    const zp_map *map = &query->stroker->visible->map;
    const zp_cell *cell = &map->cells.items[number];
    return !zp_convex_trim(zp_cell_corners(map, cell), cell->outline.count, query->reach,
                           query->line->from, query->line->to, &part) ||
           add_exposed(query->stroker, part, error);
}

static bool descend(const search *query, int level, size_t first, zp_interval within,
                    zp_error *error)
{
    zp_stroker *stroker = query->stroker;
    const zp_cell_index *index = &stroker->index;
    const size_t start = index->starts[level], count = index->starts[level + 1] - start;
    for (size_t i = first; i < ZP_MIN(first + ZP_CELL_FAN_OUT, count); i++) {
        zp_interval part = within;
        if (zp_cell_bounds_trim(&index->boxes[start + i], query->reach, query->line->from,
                                query->line->to, &part) &&
            !is_known_exposed(stroker, part) &&
            !hides(query, &stroker->occluders[start + i], part) &&
            !(level > 0 ? descend(query, level - 1, i * ZP_CELL_FAN_OUT, part, error)
                        : expose_in_cell(query, index->cells[i], part, error)))
            return false;
    }
    return true;
}

bool zp_find_exposed_parts(zp_stroker *stroker, const zp_screen_line *line, zp_interval searched,
                           double reach, zp_error *error)
{
    const zp_shared_planes *shared = stroker->visible->view.planes;
    stroker->exposed.count = 0;
    const search query = {stroker, line, reach,
                          line->error + (shared ? shared->largest_misfit : 0)};
    if ((!stroker->occluders && !build_occluders(stroker, error)) ||
        !descend(&query, stroker->index.levels - 1, 0, searched, error))
        return false;

    const size_t count = stroker->exposed.count;
    zp_sort_intervals(stroker->exposed.items, count);
    stroker->exposed.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!add_exposed(stroker, stroker->exposed.items[i], error))
            return false;
    return true;
}
