#include "core/bsp_tree/t_junctions.h"

#include "core/base/parallel.h"

/* A split's vertex, filed under the lower-numbered end of its edge. */
typedef struct edge_point {
    uint32_t far_end, vertex;
    double along; /* grows towards the far end */
} edge_point;

typedef struct vertex_entry {
    uint32_t first_point; /* its points run up to the next vertex's first */
    uint32_t point;       /* for a split's vertex: the first point at its place */
    uint32_t number;      /* in the tree, plus one; 0: none yet */
} vertex_entry;

struct zp_edge_index {
    const zp_scene *scene;
    zp_bsp *tree;
    zp_split_vertex *splits;
    size_t original_count, vertex_count;
    vertex_entry *vertices;
    edge_point *points;
};

/* An edge as it was first made, by the scene or by a split, however often it has been split since.
 */
typedef struct whole_edge {
    uint32_t near_end, far_end; /* the lower number first */
} whole_edge;

zp_vec3 zp_edge_index_position(const zp_edge_index *index, uint32_t vertex)
{
    return vertex < index->original_count ? index->scene->positions.items[vertex]
                                          : index->splits[vertex - index->original_count].position;
}

/* The whole edge that a vertex was put on; for the scene's own, none. */
static whole_edge edge_under(const zp_edge_index *index, uint32_t vertex)
{
    if (vertex < index->original_count)
        return (whole_edge){ZP_NONE, ZP_NONE};
    const zp_split_vertex *split = &index->splits[vertex - index->original_count];
    return (whole_edge){split->from, split->to};
}

/* The side of a fragment from `a` to `b` is part of the edge that one of them was put on, if the
 * other is on that too. Otherwise it is a whole edge itself. */
static whole_edge edge_through(const zp_edge_index *index, uint32_t a, uint32_t b)
{
    const whole_edge under_a = edge_under(index, a), under_b = edge_under(index, b);
    if (b == under_a.near_end || b == under_a.far_end)
        return under_a;
    if (a == under_b.near_end || a == under_b.far_end ||
        (under_a.near_end == under_b.near_end && under_a.far_end == under_b.far_end &&
         under_b.near_end != ZP_NONE))
        return under_b;
    return (whole_edge){ZP_MIN(a, b), ZP_MAX(a, b)};
}

/* Replaces the two vertices that a split's was put between by the ends of their whole edge. The
 * recursion is no deeper than the tree. `point` marks those that are done. */
static void find_whole_edge(zp_edge_index *index, uint32_t vertex)
{
    if (vertex < index->original_count || vertex == ZP_NONE || index->vertices[vertex].point)
        return;
    index->vertices[vertex].point = 1;
    zp_split_vertex *split = &index->splits[vertex - index->original_count];
    if (split->from == ZP_NONE)
        return;
    find_whole_edge(index, split->from);
    find_whole_edge(index, split->to);
    const whole_edge edge = edge_through(index, split->from, split->to);
    split->from = edge.near_end;
    split->to = edge.far_end;
    index->vertices[edge.near_end].first_point++;
}

/* One coordinate, where the edge is longest, so that the order is the same from either end. */
static double place_along(const zp_edge_index *index, zp_vec3 position, whole_edge edge)
{
    const zp_vec3 run = zp_sub(zp_edge_index_position(index, edge.far_end),
                               zp_edge_index_position(index, edge.near_end));
    const double x = fabs(run.x), y = fabs(run.y), z = fabs(run.z);
    const int axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    return zp_component(position, axis) * copysign(1, zp_component(run, axis));
}

/* A counting sort. */
static void file_points(zp_edge_index *index)
{
    vertex_entry *vertices = index->vertices;
    for (size_t v = index->original_count; v < index->vertex_count; v++)
        find_whole_edge(index, (uint32_t)v);
    for (size_t v = 1; v <= index->vertex_count; v++)
        vertices[v].first_point += vertices[v - 1].first_point;
    for (uint32_t v = (uint32_t)index->original_count; v < index->vertex_count; v++) {
        const whole_edge edge = edge_under(index, v);
        if (edge.near_end != ZP_NONE)
            index->points[--vertices[edge.near_end].first_point] = (edge_point){
                edge.far_end, v, place_along(index, zp_edge_index_position(index, v), edge)};
    }
}

static int compare_points(const void *first, const void *second)
{
    const edge_point *a = first, *b = second;
    if (a->far_end != b->far_end)
        return a->far_end < b->far_end ? -1 : 1;
    return ZP_COMPARE(a->along, b->along);
}

static void sort_points(edge_point *points, size_t count)
{
    enum { FEW_POINTS = 24 };
    if (count > FEW_POINTS) {
        qsort(points, count, sizeof *points, compare_points);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const edge_point moved = points[i];
        size_t at = i;
        for (; at > 0 && compare_points(&points[at - 1], &moved) > 0; at--)
            points[at] = points[at - 1];
        points[at] = moved;
    }
}

static bool comes_before(zp_vec3 a, zp_vec3 b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* Neighbours that are cut by one plane each make the point. The first point at a place stands for
 * all, and takes a vertex that is chosen by position, since numbers depend on timing. */
static void merge_points(zp_edge_index *index, uint32_t first, uint32_t end)
{
    edge_point *points = index->points;
    for (uint32_t at = first, kept = first; at < end; at++) {
        const uint32_t vertex = points[at].vertex;
        if (compare_points(&points[kept], &points[at]) != 0)
            kept = at;
        index->vertices[vertex].point = kept;
        if (at == kept)
            continue;
        if (comes_before(zp_edge_index_position(index, vertex),
                         zp_edge_index_position(index, points[kept].vertex)))
            points[kept].vertex = vertex;
        points[at].vertex = ZP_NONE;
    }
}

static bool order_points(void *context, zp_share *share)
{
    zp_edge_index *index = context;
    for (size_t v; zp_next_item(share, &v);) {
        const uint32_t first = index->vertices[v].first_point;
        const uint32_t end = index->vertices[v + 1].first_point;
        sort_points(&index->points[first], end - first);
        merge_points(index, first, end);
    }
    return true;
}

zp_edge_index *zp_edge_index_create(const zp_scene *scene, zp_split_vertex *splits, size_t count,
                                    zp_bsp *tree, int threads, zp_error *error)
{
    zp_edge_index *index = zp_alloc(1, sizeof *index, error);
    if (!index)
        return NULL;
    const size_t total = scene->positions.count + count;
    *index = (zp_edge_index){
        scene,
        tree,
        splits,
        scene->positions.count,
        total,
        .vertices = zp_alloc_zeroed(total + 1, sizeof *index->vertices, error),
        .points = zp_alloc(count, sizeof *index->points, error),
    };
    if (!index->vertices || !index->points || !ZP_RESERVE(tree->positions, total, error)) {
        zp_edge_index_destroy(index);
        return NULL;
    }
    file_points(index);
    zp_parallel_for(threads, total, ZP_ITEMS_A_CHUNK, order_points, index, NULL);
    return index;
}

void zp_edge_index_destroy(zp_edge_index *index)
{
    if (!index)
        return;
    free(index->vertices);
    free(index->points);
    free(index);
}

uint32_t zp_edge_index_number(zp_edge_index *index, uint32_t vertex)
{
    if (vertex >= index->original_count)
        vertex = index->points[index->vertices[vertex].point].vertex;
    vertex_entry *entry = &index->vertices[vertex];
    if (entry->number == 0) {
        zp_bsp *tree = index->tree;
        tree->positions.items[tree->positions.count++] = zp_edge_index_position(index, vertex);
        entry->number = (uint32_t)tree->positions.count;
    }
    return entry->number - 1;
}

/* The first point from `low` up to `high` whose edge ends at or after `far_end`. */
static uint32_t search_points(const edge_point *points, uint32_t low, uint32_t high,
                              uint32_t far_end)
{
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (points[middle].far_end < far_end)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct point_range {
    uint32_t first, end;
} point_range;

/* Those strictly between two vertices on `edge`, of which `low` is nearer to its near end. */
static point_range points_between(const zp_edge_index *index, whole_edge edge, uint32_t low,
                                  uint32_t high)
{
    const uint32_t near_end = edge.near_end, far_end = edge.far_end;
    const vertex_entry *vertices = index->vertices;
    const uint32_t first = vertices[near_end].first_point, end = vertices[near_end + 1].first_point;
    return (point_range){
        low == near_end ? search_points(index->points, first, end, far_end)
                        : vertices[low].point + 1,
        high == far_end ? search_points(index->points, first, end, far_end + 1)
                        : vertices[high].point,
    };
}

/* Where a vertex of a whole edge comes along it. */
static int64_t place_on(const zp_edge_index *index, whole_edge edge, uint32_t vertex)
{
    return vertex == edge.near_end  ? -1
           : vertex == edge.far_end ? INT64_MAX
                                    : (int64_t)index->vertices[vertex].point;
}

bool zp_edge_index_follow(zp_edge_index *index, uint32_t start, uint32_t end,
                          zp_index_array *corners, zp_error *error)
{
    const whole_edge edge = edge_through(index, start, end);
    const bool outwards = place_on(index, edge, start) < place_on(index, edge, end);
    const point_range range = outwards ? points_between(index, edge, start, end)
                                       : points_between(index, edge, end, start);
    const uint32_t count = range.end > range.first ? range.end - range.first : 0;
    if (!ZP_RESERVE(*corners, corners->count + count + 1, error))
        return false;

    corners->items[corners->count++] = zp_edge_index_number(index, start);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t vertex =
            index->points[outwards ? range.first + i : range.end - 1 - i].vertex;
        if (vertex != ZP_NONE)
            corners->items[corners->count++] = zp_edge_index_number(index, vertex);
    }
    return true;
}
