/* The two back ends that walk a BSP tree: its painter, and the C-buffer. The tuned painter fills
 * only what will show. */
#include <string.h>

#include "backends/backends.h"
#include "backends/bsp_build.h"
#include "core/base/system.h"
#include "fast/bsp/build.h"
#include "fast/occlusion_culling.h"

typedef struct bsp_state {
    zp_bsp *tree;
    zp_clusters *clusters; /* of its fragments; only the tuned painter has them */
} bsp_state;

static void release(void *state)
{
    bsp_state *own = state;
    zp_bsp_destroy(own->tree);
    zp_clusters_destroy(own->clusters);
    free(own);
}

static size_t bytes_of(const zp_bsp *tree)
{
    return tree->nodes.count * sizeof(zp_bsp_node) + tree->positions.count * sizeof(zp_vec3) +
           tree->corners.count * sizeof(uint32_t) +
           tree->fragments.count * (sizeof(zp_polygon) + sizeof(uint32_t));
}

static bool prepare(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                    zp_build_stats *stats, zp_error *error)
{
    bsp_state *own = zp_alloc_zeroed(1, sizeof *own, error);
    if (!own)
        return false;
    own->tree = zp_bsp_build(scene, desc, NULL, error);
    const bool tuned = !desc->textbook && !desc->order_only;
    if (own->tree && tuned) {
        const zp_mesh mesh = zp_bsp_mesh(own->tree);
        own->clusters = zp_clusters_create(&mesh, desc->threads, error);
    }
    if (!own->tree || (tuned && !own->clusters)) {
        release(own);
        return false;
    }
    stats->fragments = own->tree->fragments.count;
    stats->nodes = own->tree->nodes.count;
    stats->tree_depth = own->tree->depth;
    stats->bytes += bytes_of(own->tree) + (own->clusters ? own->clusters->cost.bytes : 0);
    *state = own;
    return true;
}

/* A search of the whole tree, since it is asked only about the odd disputed pixel. */
static bool pieces_of(const void *state, const zp_view *view, uint32_t polygon, zp_draw_list *list,
                      zp_error *error)
{
    const zp_bsp *tree = ((const bsp_state *)state)->tree;
    const zp_mesh mesh = zp_bsp_mesh(tree);
    for (uint32_t fragment = 0; fragment < mesh.polygon_count; fragment++)
        if (tree->polygon_of.items[fragment] == polygon &&
            !zp_draw_list_add_fragment(list, view, &mesh, fragment, polygon, error))
            return false;
    return true;
}

static bool order(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    return zp_bsp_order(((const bsp_state *)state)->tree, view, list, error);
}

static float *priorities_of(const zp_placed_sprites *sprites, zp_error *error)
{
    float *priorities = zp_alloc(sprites->ranks.count, sizeof *priorities, error);
    for (size_t i = 0; priorities && i < sprites->ranks.count; i++)
        priorities[i] = zp_priority_of_rank(sprites->ranks.items[i]);
    return priorities;
}

static bool draw(const void *state, const zp_view *view, const zp_target *target, zp_error *error)
{
    const bsp_state *own = state;
    const double start = zp_now_ms();
    zp_placed_sprites sprites = {0};
    float *priorities = zp_alloc(own->tree->fragments.count, sizeof *priorities, error);
    float *sprite_priorities = NULL;
    if (priorities && zp_bsp_place_sprites(own->tree, view, &sprites, error)) {
        zp_bsp_rank(own->tree, view, priorities);
        sprite_priorities = priorities_of(&sprites, error);
    }
    if (target->stats)
        target->stats->order_ms += zp_now_ms() - start;

    const zp_ranking ranking = {
        .mesh = zp_bsp_mesh(own->tree),
        .clusters = own->clusters,
        .polygon_of = own->tree->polygon_of.items,
        .priorities = priorities,
        .extras = &sprites.list,
        .extra_priorities = sprite_priorities,
    };
    const bool ok = sprite_priorities && zp_paint_ranked(view, &ranking, target, error);
    zp_placed_sprites_free(&sprites);
    free(priorities);
    free(sprite_priorities);
    return ok;
}

const zp_backend zp_bsp_backend = {
    .name = "bsp",
    .title = "BSP painter",
    .cuts_polygons = true,
    .compares_depths = true,
    .prepare = prepare,
    .release = release,
    .pieces_of = pieces_of,
    .order = order,
    .draw = draw,
};

static bool draw_front_to_back(const void *state, const zp_view *view, const zp_target *target,
                               zp_error *error)
{
    zp_draw_list list = {0};
    const double start = zp_now_ms();
    bool ok = zp_bsp_order(((const bsp_state *)state)->tree, view, &list, error);
    const double ordered = zp_now_ms();
    const zp_draw_list part = zp_draw_list_until(&list, view, target->limit, true);
    ok = ok && zp_draw_in_bands(view, &part, target, zp_cbuffer_draw_band, NULL, error);
    if (target->stats) {
        target->stats->order_ms += ordered - start;
        target->stats->fill_ms += zp_now_ms() - ordered;
        target->stats->pieces_filled += list.pieces.count;
    }
    zp_draw_list_free(&list);
    return ok;
}

/* The tree alone: clusters serve only the tuned painter. */
static bool prepare_tree(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                         zp_build_stats *stats, zp_error *error)
{
    zp_renderer_desc tree_only = *desc;
    tree_only.order_only = true;
    return prepare(scene, &tree_only, state, stats, error);
}

const zp_backend zp_cbuffer_backend = {
    .name = "cbuffer",
    .title = "C-buffer",
    .cuts_polygons = true,
    .compares_depths = true,
    .prepare = prepare_tree,
    .release = release,
    .pieces_of = pieces_of,
    .draw = draw_front_to_back,
};
