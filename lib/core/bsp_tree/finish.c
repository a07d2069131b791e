#include "core/bsp_tree/finish.h"

typedef struct finish_job {
    const zp_bsp_source *source;
    zp_bsp *tree;
    zp_edge_index *edges;
    size_t expected; /* fragments */
    zp_error *error;
} finish_job;

/* Makes a fragment of the tree's corners from `first_corner` on. */
static bool close_fragment(const finish_job *job, uint32_t polygon, size_t first_corner)
{
    enum { FRAGMENTS_BETWEEN_REPORTS = 1 << 16 };
    zp_bsp *tree = job->tree;
    zp_polygon fragment = job->source->scene->polygons.items[polygon];
    fragment.first_corner = (uint32_t)first_corner;
    fragment.corner_count = (uint16_t)(tree->corners.count - first_corner);
    return zp_bsp_check_vertex_count(tree->corners.count, job->error) &&
           ZP_PUSH(tree->fragments, fragment, job->error) &&
           ZP_PUSH(tree->polygon_of, polygon, job->error) &&
           (tree->fragments.count % FRAGMENTS_BETWEEN_REPORTS != 0 ||
            zp_bsp_report(job->source, 1, (double)tree->fragments.count / (double)job->expected,
                          job->error));
}

static bool add_wedge(const finish_job *job, uint32_t polygon, uint32_t hub, const uint32_t *rim,
                      size_t count)
{
    zp_index_array *corners = &job->tree->corners;
    const size_t first = corners->count;
    if (!ZP_RESERVE(*corners, first + count + 1, job->error))
        return false;
    corners->items[corners->count++] = hub;
    for (size_t i = 0; i < count; i++)
        corners->items[corners->count++] = rim[i];
    return close_fragment(job, polygon, first);
}

static zp_vec3 centroid_of(const zp_edge_index *edges, const uint32_t *ring, size_t count)
{
    const zp_vec3 first = zp_edge_index_position(edges, ring[0]);
    zp_vec3 sum = {0, 0, 0};
    for (size_t i = 1; i < count; i++)
        sum = zp_add(sum, zp_sub(zp_edge_index_position(edges, ring[i]), first));
    return zp_add_scaled(first, sum, 1.0 / (double)count);
}

/* The repair can give a fragment more corners than a polygon may have. Then each of its sides
 * becomes one or more wedges around a new vertex in the middle. */
static bool add_as_wedges(const finish_job *job, uint32_t polygon, const uint32_t *ring,
                          size_t count)
{
    enum { LONGEST_RIM = ZP_MAX_POLYGON_CORNERS - 1 };
    const uint32_t hub = (uint32_t)job->tree->positions.count;
    bool ok = ZP_PUSH(job->tree->positions, centroid_of(job->edges, ring, count), job->error);
    zp_index_array rim = {0};
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t end = ring[(i + 1) % count];
        rim.count = 0;
        ok = zp_edge_index_follow(job->edges, ring[i], end, &rim, job->error) &&
             ZP_PUSH(rim, zp_edge_index_number(job->edges, end), job->error);
        for (size_t at = 0; ok && at + 1 < rim.count; at += LONGEST_RIM - 1)
            ok = add_wedge(job, polygon, hub, &rim.items[at], ZP_MIN(rim.count - at, LONGEST_RIM));
    }
    free(rim.items);
    return ok;
}

static bool add_fragment(const finish_job *job, uint32_t polygon, const uint32_t *ring,
                         size_t count)
{
    zp_index_array *corners = &job->tree->corners;
    const size_t first = corners->count;
    for (size_t i = 0; i < count; i++)
        if (!zp_edge_index_follow(job->edges, ring[i], ring[i + 1 < count ? i + 1 : 0], corners,
                                  job->error))
            return false;
    if (corners->count - first <= ZP_MAX_POLYGON_CORNERS)
        return close_fragment(job, polygon, first);
    corners->count = first;
    return add_as_wedges(job, polygon, ring, count);
}

static bool add_fragments(const finish_job *job, const uint32_t *words)
{
    zp_bsp *tree = job->tree;
    for (size_t id = 0; id < tree->nodes.count; id++) {
        zp_bsp_node *node = &tree->nodes.items[id];
        node->first_fragment = (uint32_t)tree->fragments.count;
        for (uint32_t i = 0; i < node->fragment_count; i++, words += 2 + words[1])
            if (!add_fragment(job, words[0], words + 2, words[1]))
                return false;
        node->fragment_count = (uint32_t)tree->fragments.count - node->first_fragment;
    }
    return true;
}

static bool count_subtrees(zp_bsp *tree, zp_error *error)
{
    if (!ZP_RESERVE(tree->sizes, tree->nodes.count, error))
        return false;
    tree->sizes.count = tree->nodes.count;
    for (size_t id = tree->nodes.count; id-- > 0;) {
        const zp_bsp_node *node = &tree->nodes.items[id];
        tree->sizes.items[id] = zp_bsp_subtree_size(tree, node->front) +
                                zp_bsp_subtree_size(tree, node->back) + node->fragment_count;
    }
    return true;
}

bool zp_bsp_finish(zp_bsp *tree, const zp_bsp_source *source, zp_bsp_outlines *outlines,
                   int threads, zp_error *error)
{
    finish_job job = {source, tree, .error = error};
    for (size_t id = 0; id < tree->nodes.count; id++)
        job.expected += tree->nodes.items[id].fragment_count;
    job.edges = zp_edge_index_create(source->scene, outlines->splits.items, outlines->splits.count,
                                     tree, threads, error);
    /* The repair adds about one corner for each vertex that a split made. */
    const size_t corners = outlines->stream.count - 2 * job.expected + outlines->splits.count;
    const bool ok = job.edges && ZP_RESERVE(tree->fragments, job.expected, error) &&
                    ZP_RESERVE(tree->polygon_of, job.expected, error) &&
                    ZP_RESERVE(tree->corners, corners, error) &&
                    add_fragments(&job, outlines->stream.items) && count_subtrees(tree, error) &&
                    zp_bsp_check_budget(source, tree->fragments.count, error) &&
                    zp_bsp_report(source, 1, 1, error);
    zp_edge_index_destroy(job.edges);
    return ok;
}
