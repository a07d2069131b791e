/* Lists the edges of the faces as they were given, each once. */
#include "core/scene/moves.h"
#include "core/scene/tables/cache.h"
#include "core/scene/tables/stars.h"

/* What each corner notes about the edge that leaves it: one of these, or else the other polygon on
 * that edge, doubled, plus 1 if both run the same way. */
static const uint32_t NOT_LISTED = ZP_NONE, UNPAIRED = ZP_NONE - 1;

static bool is_diagonal(const zp_scene *scene, zp_star_corner start)
{
    return scene->polygons.items[start.polygon].flags & ZP_POLYGON_PART &&
           scene->corner_diagonals.items[start.corner];
}

/* The spokes from `first` up to `end` are one edge. Its first polygon lists it. */
static void note_edge(const zp_star *star, uint32_t first, uint32_t end, uint32_t *notes)
{
    uint32_t sides[2] = {0, 0}, count = 0;
    for (uint32_t i = first; i < end && count <= 2; i++)
        if (!is_diagonal(star->scene, zp_spoke_start(star, star->spokes[i].item)) && count++ < 2)
            sides[count - 1] = star->spokes[i].item;
    if (count > 0)
        notes[zp_spoke_start(star, sides[0]).corner] =
            count == 2 ? 2 * star->corners[sides[1] / 2].polygon + (sides[0] % 2 == sides[1] % 2)
                       : UNPAIRED;
}

static void note_edges(void *notes, const zp_star *star)
{
    for (uint32_t first = 0, end; first < 2 * star->count; first = end) {
        end = (uint32_t)zp_keyed_run_end(star->spokes, first, 2 * (size_t)star->count);
        if (star->spokes[first].key > star->vertex) /* else its other end has seen to it */
            note_edge(star, first, end, notes);
    }
}

static zp_edge edge_from(const zp_scene *scene, zp_star_corner start, uint32_t note)
{
    return (zp_edge){
        .from = scene->corners.items[start.corner],
        .to = scene->corners.items[zp_corner_after(scene, start)],
        .polygons = {start.polygon, note == UNPAIRED ? ZP_NONE : note / 2},
        .same_direction = note != UNPAIRED && note % 2,
    };
}

static zp_edges *list_edges(const zp_scene *scene, const uint32_t *notes, zp_error *error)
{
    size_t count = 0;
    for (size_t corner = 0; corner < scene->corners.count; corner++)
        count += notes[corner] != NOT_LISTED;
    const size_t bytes = sizeof(zp_edges) + count * sizeof(zp_edge);
    zp_edges *edges = zp_alloc(bytes, 1, error);
    if (!edges)
        return NULL;
    *edges = (zp_edges){.cost.bytes = bytes, .items = (zp_edge *)(edges + 1)};
    for (uint32_t polygon = 0; polygon < scene->polygons.count; polygon++) {
        const zp_range corners = zp_corners_of(scene, (zp_range){polygon, polygon + 1});
        for (uint32_t corner = corners.begin; corner < corners.end; corner++)
            if (notes[corner] != NOT_LISTED)
                edges->items[edges->count++] =
                    edge_from(scene, (zp_star_corner){polygon, corner}, notes[corner]);
    }
    return edges;
}

static void *build(const zp_scene *scene, int threads, zp_error *error)
{
    uint32_t *notes = zp_alloc(scene->corners.count, sizeof *notes, error);
    if (!notes)
        return NULL;
    for (size_t corner = 0; corner < scene->corners.count; corner++)
        notes[corner] = NOT_LISTED;
    const zp_range polygons = {0, (uint32_t)scene->polygons.count};
    const zp_range vertices = {0, (uint32_t)scene->positions.count};
    const zp_star_visitor visitor = {.visit = note_edges, .user = notes};
    zp_edges *edges = zp_visit_stars(scene, polygons, vertices, &visitor, threads, error)
                          ? list_edges(scene, notes, error)
                          : NULL;
    free(notes);
    return edges;
}

const zp_edges *zp_scene_edges(const zp_scene *scene, int threads, zp_error *error)
{
    static const zp_table_kind kind = {ZP_TABLE_EDGES, build, zp_keep_if_same_mesh, free};
    return zp_scene_table(scene, &kind, threads, error);
}
