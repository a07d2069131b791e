/* A bounding volume hierarchy of integer boxes, for finding the polygons that may touch.
 *
 * Beside x, y and z a box has two more dimensions, its tags. They are free for whatever else must
 * agree before two things are worth comparing. */
#ifndef ZP_CORE_SCENE_TABLES_BOX_TREE_H
#define ZP_CORE_SCENE_TABLES_BOX_TREE_H

#include "core/scene/scene.h"

enum { ZP_MAX_GRID = (1 << 30) - 1, ZP_MAX_TAG = INT16_MAX };

/* No field is negative. */
typedef union zp_grid_point {
    struct {
        int32_t at[3];
        int16_t tags[2];
    };
    uint64_t words[2];
} zp_grid_point;

typedef struct zp_grid_box {
    zp_grid_point low, high; /* both are inside */
} zp_grid_box;

/* Maps the bulk of a scene, and much room around it, to coordinates up to ZP_MAX_GRID. What lies
 * farther out is held to the border. */
typedef struct zp_search_grid {
    zp_vec3 origin;
    double scale;
} zp_search_grid;

zp_search_grid zp_search_grid_of(const zp_scene *scene);

static inline zp_vec3 zp_search_grid_map(const zp_search_grid *grid, zp_vec3 point)
{
    return zp_scale(zp_sub(point, grid->origin), grid->scale);
}

static inline zp_grid_point zp_grid_point_at(const zp_search_grid *grid, zp_vec3 point)
{
    const zp_vec3 at = zp_search_grid_map(grid, point);
    return (zp_grid_point){.at = {(int32_t)ZP_CLAMP(at.x, 0, ZP_MAX_GRID),
                                  (int32_t)ZP_CLAMP(at.y, 0, ZP_MAX_GRID),
                                  (int32_t)ZP_CLAMP(at.z, 0, ZP_MAX_GRID)}};
}

/* Subtracts all fields at once. A borrow only spoils a field when another is negative anyway. */
static inline bool zp_grid_boxes_meet(const zp_grid_box *a, const zp_grid_box *b)
{
    const zp_grid_point signs = {.at = {INT32_MIN, INT32_MIN, INT32_MIN},
                                 .tags = {INT16_MIN, INT16_MIN}};
    uint64_t apart = 0;
    for (int i = 0; i < 2; i++)
        apart |= ((a->high.words[i] - b->low.words[i]) | (b->high.words[i] - a->low.words[i])) &
                 signs.words[i];
    return !apart;
}

typedef struct zp_box_node {
    zp_grid_box box;
    uint32_t first, count;  /* its items */
    uint32_t children : 31; /* the first of two; 0 for a leaf */
    uint32_t whole : 1;     /* see zp_pair_visitor */
} zp_box_node;

/* Item i is `boxes[i]` with `ids[i]`. The root is node 0. */
typedef struct zp_box_tree {
    zp_grid_box *boxes;
    uint32_t *ids;
    zp_box_node *nodes;
    uint32_t count, node_count;
} zp_box_tree;

/* Makes room for `count` items. Fill them in and, if there are any, build. Free it in any case. */
bool zp_box_tree_reserve(zp_box_tree *tree, size_t count, zp_error *error);
void zp_box_tree_free(zp_box_tree *tree);
/* Reorders the items. The tree's shape does not depend on `threads`. */
void zp_box_tree_build(zp_box_tree *tree, int threads);
/* After items' boxes have changed. */
void zp_box_tree_refit(zp_box_tree *tree);

enum { ZP_BOX_SAMPLES = 8 };

/* One of ZP_BOX_SAMPLES items, spread over the node. */
uint32_t zp_box_node_sample(const zp_box_node *node, uint32_t sample);

/* Both functions are called from several threads at once. No pairs are sought within a node that
 * is marked `whole`, nor between two such nodes that `visit_whole` returns true for. */
typedef struct zp_pair_visitor {
    void (*visit)(void *user, uint32_t id, uint32_t other_id);
    bool (*visit_whole)(void *user, const zp_box_node *node, const zp_box_node *other);
    void *user;
} zp_pair_visitor;

/* Visits each two items whose boxes meet, once. */
void zp_box_tree_pairs(const zp_box_tree *tree, const zp_pair_visitor *visitor, int threads);

#endif
