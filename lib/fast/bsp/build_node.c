#include "fast/bsp/build_node.h"

#include "core/bsp_tree/t_junctions.h"

zp_bsp_draft *zp_bsp_draft_create(zp_bsp_worker *worker, const zp_plane *plane)
{
    zp_bsp_draft *node = zp_pool_take(&worker->lasting, sizeof *node, &worker->error);
    if (node)
        *node = (zp_bsp_draft){.plane = *plane};
    worker->node_count++;
    return node;
}

bool zp_bsp_draft_keep(zp_bsp_worker *worker, zp_bsp_draft *node, zp_bsp_fragment *fragment)
{
    const uint32_t count = fragment->corner_count;
    zp_bsp_outline *outline = zp_pool_take(
        &worker->lasting, sizeof *outline + count * sizeof *outline->joints, &worker->error);
    if (!outline)
        return false;
    *outline = (zp_bsp_outline){.polygon = fragment->polygon, .corner_count = count};
    for (size_t i = 0; i < count; i++)
        outline->joints[i] = fragment->corners[i].joint;
    zp_bsp_fragment_release(worker, fragment);

    *(node->last ? &node->last->next : &node->first) = outline;
    node->last = outline;
    return true;
}

typedef struct layout {
    zp_bsp_job *job;
    zp_bsp *tree;
    zp_bsp_mender *mender;
    zp_error *error;
} layout;

static bool report_now_and_then(const layout *out)
{
    enum { FRAGMENTS_BETWEEN_REPORTS = 1 << 16 };
    const size_t count = out->tree->fragments.count;
    return count % FRAGMENTS_BETWEEN_REPORTS != 0 ||
           zp_bsp_job_report(out->job, 1, (double)count / (double)out->job->fragment_count,
                             out->error);
}

/* Makes a fragment of the tree's corners from `first_corner` on. */
static bool close_fragment(const layout *out, uint32_t polygon, size_t first_corner)
{
    zp_bsp *tree = out->tree;
    if (tree->corners.count >= ZP_NONE)
        return ZP_FAIL(out->error, ZP_ERROR_LIMIT,
                       "the BSP tree's fragments have too many corners; use zbuffer");
    zp_polygon fragment = out->job->scene->polygons.items[polygon];
    fragment.first_corner = (uint32_t)first_corner;
    fragment.corner_count = (uint16_t)(tree->corners.count - first_corner);
    return ZP_PUSH(tree->fragments, fragment, out->error) &&
           ZP_PUSH(tree->polygon_of, polygon, out->error) && report_now_and_then(out);
}

static bool add_wedge(const layout *out, uint32_t polygon, uint32_t hub, const uint32_t *rim,
                      size_t count)
{
    zp_index_array *corners = &out->tree->corners;
    const size_t first = corners->count;
    if (!ZP_RESERVE(*corners, first + count + 1, out->error))
        return false;
    corners->items[corners->count++] = hub;
    for (size_t i = 0; i < count; i++)
        corners->items[corners->count++] = rim[i];
    return close_fragment(out, polygon, first);
}

static zp_vec3 middle_of(const zp_bsp_mender *mender, const zp_bsp_outline *outline)
{
    const zp_vec3 first = zp_bsp_mender_position(mender, outline->joints[0].vertex);
    zp_vec3 sum = {0, 0, 0};
    for (size_t i = 1; i < outline->corner_count; i++)
        sum = zp_add(sum, zp_sub(zp_bsp_mender_position(mender, outline->joints[i].vertex), first));
    return zp_add_scaled(first, sum, 1.0 / outline->corner_count);
}

/* Mending can give a fragment more corners than a polygon may have. Then each of its sides becomes
 * one or more wedges around a new vertex in the middle. */
static bool add_as_wedges(const layout *out, const zp_bsp_outline *outline)
{
    enum { LONGEST_RIM = ZP_MAX_POLYGON_CORNERS - 1 };
    const uint32_t hub = (uint32_t)out->tree->positions.count;
    bool ok = ZP_PUSH(out->tree->positions, middle_of(out->mender, outline), out->error);
    zp_index_array rim = {0};
    for (size_t i = 0; ok && i < outline->corner_count; i++) {
        const zp_bsp_joint *end = &outline->joints[(i + 1) % outline->corner_count];
        rim.count = 0;
        ok = zp_bsp_mend_side(out->mender, &outline->joints[i], end->vertex, &rim, out->error) &&
             ZP_PUSH(rim, zp_bsp_mender_number(out->mender, end->vertex), out->error);
        for (size_t at = 0; ok && at + 1 < rim.count; at += LONGEST_RIM - 1)
            ok = add_wedge(out, outline->polygon, hub, &rim.items[at],
                           ZP_MIN(rim.count - at, LONGEST_RIM));
    }
    free(rim.items);
    return ok;
}

static bool add_fragment(const layout *out, const zp_bsp_outline *outline)
{
    zp_index_array *corners = &out->tree->corners;
    const size_t first = corners->count, count = outline->corner_count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t end = outline->joints[i + 1 < count ? i + 1 : 0].vertex;
        if (!zp_bsp_mend_side(out->mender, &outline->joints[i], end, corners, out->error))
            return false;
    }
    if (corners->count - first <= ZP_MAX_POLYGON_CORNERS)
        return close_fragment(out, outline->polygon, first);
    corners->count = first;
    return add_as_wedges(out, outline);
}

/* `tree->nodes` has room for all, so `node` stays where it is. */
static bool add_subtree(const layout *out, const zp_bsp_draft *draft, size_t depth, uint32_t *link)
{
    zp_bsp *tree = out->tree;
    *link = draft ? (uint32_t)tree->nodes.count : ZP_NONE;
    if (!draft)
        return true;

    zp_bsp_node *node = &tree->nodes.items[tree->nodes.count++];
    node->plane = draft->plane;
    node->first_fragment = (uint32_t)tree->fragments.count;
    for (const zp_bsp_outline *outline = draft->first; outline; outline = outline->next)
        if (!add_fragment(out, outline))
            return false;
    node->fragment_count = (uint32_t)tree->fragments.count - node->first_fragment;
    tree->depth = ZP_MAX(tree->depth, depth);
    return add_subtree(out, draft->front, depth + 1, &node->front) &&
           add_subtree(out, draft->back, depth + 1, &node->back);
}

static bool reserve(const layout *out)
{
    const zp_bsp_job *job = out->job;
    const size_t fragments = job->fragment_count;
    const size_t cuts = fragments - job->scene->polygons.count;
    size_t nodes = 0;
    for (int i = 0; i < job->worker_count; i++)
        nodes += job->workers[i].node_count;

    /* A cut adds up to four corners, and mending its two ends about two more. */
    zp_bsp *tree = out->tree;
    return ZP_RESERVE(tree->nodes, nodes, out->error) &&
           ZP_RESERVE(tree->fragments, fragments, out->error) &&
           ZP_RESERVE(tree->polygon_of, fragments, out->error) &&
           ZP_RESERVE(tree->corners, job->scene->corners.count + 6 * cuts, out->error);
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

zp_bsp *zp_bsp_lay_out(zp_bsp_job *job, const zp_bsp_draft *root)
{
    zp_error *error = &job->error;
    zp_bsp *tree = zp_alloc_zeroed(1, sizeof *tree, error);
    const layout out = {job, tree, tree ? zp_bsp_mender_create(job, tree, error) : NULL, error};
    uint32_t first;
    const bool ok = out.mender && reserve(&out) && add_subtree(&out, root, 1, &first) &&
                    count_subtrees(tree, error) &&
                    zp_bsp_job_allows(job, tree->fragments.count, error) &&
                    zp_bsp_job_report(job, 1, 1, error);
    zp_bsp_mender_destroy(out.mender);
    if (ok)
        return tree;
    zp_bsp_destroy(tree);
    return NULL;
}

void zp_bsp_destroy(zp_bsp *tree)
{
    if (!tree)
        return;
    free(tree->nodes.items);
    free(tree->positions.items);
    free(tree->corners.items);
    free(tree->fragments.items);
    free(tree->polygon_of.items);
    free(tree->sizes.items);
    free(tree);
}
