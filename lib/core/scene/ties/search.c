/* Rounding tilts each polygon a little, and a small one a lot, so planes cannot be hashed. Instead
 * each polygon gets a box in space, and two tags that hold every plane it may have come from. Only
 * polygons whose boxes meet in all five dimensions are compared. */
#include "core/scene/ties/sets.h"

#include "core/base/parallel.h"
#include "core/base/union_find.h"
#include "core/scene/tables/box_tree.h"
#include "core/scene/tables/cache.h"

enum {
    MIN_CLUSTER = 32, /* polygons over one spot that make comparing all pairs too slow */
    NEEDLE_REACH = 16 /* neighbours on each side of a needle that are compared with it */
};

typedef struct search {
    const zp_tie_rule *rule;
    zp_search_grid grid;
    zp_vec3 center; /* of the bulk of the scene */
    double inverse_radius;
    zp_polygon_list polygons;
    zp_box_tree tree;
    atomic_bool any_cluster;
    uint32_t *parents; /* see union_find.h */
} search;

static int16_t to_tag(double value)
{
    return (int16_t)((ZP_CLAMP(value, -1, 1) + 1) * (ZP_MAX_TAG / 2.0));
}

/* Both tags are the same for a plane's two sides, and change no faster than it turns. The two
 * directions are at right angles, and unlikely to be special to any scene. */
static inline void set_tags(const search *job, const zp_plane *plane, double tilt, double tolerance,
                            zp_grid_box *box)
{
    const double a = zp_dot(plane->normal, (zp_vec3){0.4364, 0.5577, 0.7061});
    const double b = zp_dot(plane->normal, (zp_vec3){0.8419, -0.5300, -0.1017});
    const double offset = zp_plane_distance(plane, job->center) * job->inverse_radius;
    const double lever = 2 * zp_largest_magnitude(zp_sub(plane->point, job->center));
    const double values[2] = {a * b, a * offset};
    const double ranges[2] = {tilt, (tilt * lever + tolerance) * job->inverse_radius};
    for (int i = 0; i < 2; i++) {
        box->low.tags[i] = to_tag(values[i] - ranges[i]);
        box->high.tags[i] = to_tag(values[i] + ranges[i]);
    }
}

/* Thick enough to reach a parallel neighbour, but too narrow to reach one that only touches. */
static inline void set_place(const search *job, const zp_rounded_plane *own, zp_grid_box *box)
{
    enum { WIDE = 64 }; /* cells */
    const bool touching = job->rule->touching;
    const int main_axis = zp_main_axis(own->plane.normal);
    const zp_vec3 across =
        zp_scale(touching ? (zp_vec3){1, 1, 1} : zp_unit_axis(main_axis), 2 * own->tolerance);
    const zp_grid_point low = zp_grid_point_at(&job->grid, zp_sub(own->bounds.min, across));
    const zp_grid_point high = zp_grid_point_at(&job->grid, zp_add(own->bounds.max, across));
    const bool may_narrow = !touching && job->tree.count > MIN_CLUSTER;
    for (int axis = 0; axis < 3; axis++) {
        const bool narrowed = may_narrow & (axis != main_axis) &
                              (high.at[axis] - low.at[axis] > WIDE) & (high.at[axis] < ZP_MAX_GRID);
        box->low.at[axis] = low.at[axis];
        box->high.at[axis] = high.at[axis] - narrowed;
    }
}

/* Rounding could turn a needle any way at all, but then all those of a cone would be compared with
 * each other. Needles that matter come in clusters, whose plane is `known`; for others it is NULL.
 */
static inline void set_box(const search *job, const zp_rounded_plane *own, const zp_plane *known,
                           zp_grid_box *box)
{
    set_place(job, own, box);
    if (zp_is_zero(own->plane.normal)) { /* a move has squashed it */
        box->low.tags[0] = box->low.tags[1] = box->high.tags[0] = box->high.tags[1] = 0;
        return;
    }
    const double max_tilt = NEEDLE_REACH * own->width / own->diameter;
    const zp_plane plane =
        known && own->tilt > max_tilt
            ? (zp_plane){known->normal, zp_closest_on_plane(known, own->plane.point)}
            : own->plane;
    set_tags(job, &plane, ZP_MIN(own->tilt, max_tilt), own->tolerance, box);
}

/* For the tree's items in a range. Each step is a long chain of divisions and roots, so taking a
 * few polygons through one step at a time lets the processor overlap them. */
static void set_boxes(const search *job, size_t first, size_t end, const zp_plane *known)
{
    enum { BATCH = 32 };
    for (; first < end; first += BATCH) {
        zp_rounded_plane planes[BATCH];
        const size_t count = ZP_MIN(end - first, (size_t)BATCH);
        zp_find_rounded_planes(job->rule->scene, &job->tree.ids[first], count, planes);
        for (size_t i = 0; i < count; i++)
            set_box(job, &planes[i], known, &job->tree.boxes[first + i]);
    }
}

static double squared_size(const zp_grid_box *box)
{
    const zp_vec3 size = {box->high.at[0] - box->low.at[0], box->high.at[1] - box->low.at[1],
                          box->high.at[2] - box->low.at[2]};
    return zp_dot(size, size);
}

static zp_polygon_list polygons_of(const search *job, const zp_box_node *node)
{
    return (zp_polygon_list){&job->tree.ids[node->first], node->count};
}

static bool share_a_face(const search *job, uint32_t a, uint32_t b)
{
    const zp_polygon *polygons = job->rule->scene->polygons.items;
    return polygons[a].face == polygons[b].face;
}

static bool is_one_face(const search *job, const zp_polygon_list *polygons)
{
    for (size_t i = 1; i < polygons->count; i++)
        if (!share_a_face(job, polygons->items[0], polygons->items[i]))
            return false;
    return true;
}

/* A fan, a pile of copies, or the slivers of one large face. An even mesh is no cluster, however
 * flat: its pairs are few, and to join its gentle curves would link decals into sets that no plane
 * fits. */
static bool is_coplanar_cluster(const search *job, const zp_box_node *node, zp_plane *plane)
{
    const double dense_size = squared_size(&node->box) * MIN_CLUSTER / node->count;
    uint32_t samples[ZP_BOX_SAMPLES], large = 0;
    for (uint32_t i = 0; i < ZP_BOX_SAMPLES; i++) {
        const uint32_t item = zp_box_node_sample(node, i);
        samples[i] = job->tree.ids[item];
        large += squared_size(&job->tree.boxes[item]) >= dense_size;
    }
    const zp_polygon_list few = {samples, ZP_BOX_SAMPLES}, all = polygons_of(job, node);
    return (large > ZP_BOX_SAMPLES / 2 || is_one_face(job, &all)) &&
           zp_all_would_tie(job->rule, &few, 1, plane) &&
           zp_all_would_tie(job->rule, &all, 1, plane);
}

/* Makes one set of each flat cluster under the node with this number. */
static void join_clusters(const zp_task_thread *self, const void *number)
{
    search *job = self->context;
    zp_box_node *node = &job->tree.nodes[*(const uint32_t *)number];
    if (node->count < 2 * MIN_CLUSTER)
        return;
    zp_plane plane;
    if (is_coplanar_cluster(job, node, &plane)) {
        for (uint32_t item = node->first; item < node->first + node->count; item++)
            zp_union_sets(job->parents, job->tree.ids[node->first], job->tree.ids[item]);
        set_boxes(job, node->first, node->first + node->count, &plane);
        node->whole = true;
        job->any_cluster = true;
        return;
    }
    const uint32_t first = node->children, second = first + 1;
    if (node->count > ZP_WORTH_THREADS)
        zp_spawn_task(self, join_clusters, &first, sizeof first);
    else
        join_clusters(self, &first);
    join_clusters(self, &second);
}

static bool join_two_clusters(void *user, const zp_box_node *a, const zp_box_node *b)
{
    const search *job = user;
    const zp_polygon_list both[2] = {polygons_of(job, a), polygons_of(job, b)};
    zp_plane plane;
    if (zp_find_root(job->parents, both[0].items[0]) !=
            zp_find_root(job->parents, both[1].items[0]) &&
        !zp_all_would_tie(job->rule, both, 2, &plane))
        return false;
    zp_union_sets(job->parents, both[0].items[0], both[1].items[0]);
    return true;
}

static void compare(void *user, uint32_t a, uint32_t b)
{
    const search *job = user;
    if (!job->rule->touching && share_a_face(job, a, b))
        return; /* its parts do not overlap */
    if (zp_find_root(job->parents, a) != zp_find_root(job->parents, b) &&
        zp_polygons_tie(job->rule, a, b))
        zp_union_sets(job->parents, a, b);
}

static bool box_polygons(void *context, zp_share *share)
{
    const search *job = context;
    do {
        for (size_t i = share->next; i < share->end; i++) {
            const uint32_t polygon = zp_listed(job->polygons, i);
            job->parents[polygon] = job->tree.ids[i] = polygon;
        }
        set_boxes(job, share->next, share->end, NULL);
    } while (zp_take_chunk(share));
    return true;
}

static void link_ties(search *job, int threads)
{
    const uint32_t root = 0;
    threads = job->polygons.count > ZP_WORTH_THREADS ? threads : 1;
    zp_parallel_for(threads, job->polygons.count, ZP_ITEMS_A_CHUNK, box_polygons, job, NULL);
    zp_box_tree_build(&job->tree, threads);
    zp_run_tasks(threads, job, join_clusters, &root, sizeof root);
    if (job->any_cluster)
        zp_box_tree_refit(&job->tree);
    zp_box_tree_pairs(&job->tree, &(zp_pair_visitor){compare, join_two_clusters, job}, threads);
}

bool zp_find_ties(const zp_tie_rule *rule, zp_polygon_list polygons, uint32_t *leaders, int threads,
                  zp_error *error)
{
    if (polygons.count == 0)
        return true;
    const zp_box bulk = zp_scene_bulk(rule->scene, 4);
    search job = {
        .rule = rule,
        .grid = zp_search_grid_of(rule->scene),
        .center = zp_box_center(&bulk),
        .inverse_radius = 1 / zp_box_radius(&bulk),
        .polygons = polygons,
        .parents = leaders,
    };
    const bool reserved = zp_box_tree_reserve(&job.tree, polygons.count, error);
    if (reserved) {
        link_ties(&job, threads);
        for (size_t i = 0; i < polygons.count; i++) {
            const uint32_t polygon = zp_listed(polygons, i);
            leaders[polygon] = leaders[leaders[polygon]];
        }
    }
    zp_box_tree_free(&job.tree);
    return reserved;
}
