#include "core/scene/tables/box_tree.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/scene/ranges.h"
#include "core/scene/tables/cache.h"

enum { DIMENSIONS = 5, SMALLEST_LEAF = 8, LARGEST_LEAF = 32, DEEPEST_CHOICE = 96 };

/* Boxes lie apart by this many half sizes, on average, where space is not dense. */
static const double ROOMY = 4;

zp_search_grid zp_search_grid_of(const zp_scene *scene)
{
    const zp_box bulk = zp_scene_bulk(scene, 256);
    const double reach = fmax(2 * zp_box_radius(&bulk), 1e-200); /* a lone point has none */
    const zp_vec3 corner = {reach, reach, reach};
    return (zp_search_grid){zp_sub(zp_box_center(&bulk), corner), 0x1p29 / reach};
}

bool zp_box_tree_reserve(zp_box_tree *tree, size_t count, zp_error *error)
{
    *tree = (zp_box_tree){.count = (uint32_t)count};
    tree->boxes = zp_alloc_aligned(count, sizeof *tree->boxes, error);
    tree->ids = zp_alloc(count, sizeof *tree->ids, error);
    tree->nodes = zp_alloc(2 * count / SMALLEST_LEAF + 1, sizeof *tree->nodes, error);
    return tree->boxes && tree->ids && tree->nodes;
}

void zp_box_tree_free(zp_box_tree *tree)
{
    free(tree->boxes);
    free(tree->ids);
    free(tree->nodes);
}

uint32_t zp_box_node_sample(const zp_box_node *node, uint32_t sample)
{
    /* Jittered, or the samples of a grid could all fall in one column. */
    const uint64_t jitter = zp_mix_bits(node->first + node->count) >> 8 * sample & 0xff;
    return node->first +
           (uint32_t)((sample * 256ull + jitter) * node->count / 256 / ZP_BOX_SAMPLES);
}

static inline int32_t coordinate(const zp_grid_point *point, int dimension)
{
    return dimension < 3 ? point->at[dimension] : point->tags[dimension - 3];
}

/* Twice the centre. */
static inline int32_t middle(const zp_grid_box *box, int dimension)
{
    return coordinate(&box->low, dimension) + coordinate(&box->high, dimension);
}

typedef struct cut {
    int dimension;
    int32_t last_below;
} cut;

/* How a node's samples lie along one dimension, in the units of `middle`. */
typedef struct scatter {
    int64_t mean, deviations, sizes; /* the last two are sums */
} scatter;

static inline scatter scatter_of(const zp_grid_box samples[ZP_BOX_SAMPLES], int dimension)
{
    scatter along = {0, 0, 0};
    for (int i = 0; i < ZP_BOX_SAMPLES; i++) {
        along.mean += middle(&samples[i], dimension);
        along.sizes +=
            coordinate(&samples[i].high, dimension) - coordinate(&samples[i].low, dimension) + 1;
    }
    along.mean /= ZP_BOX_SAMPLES;
    for (int i = 0; i < ZP_BOX_SAMPLES; i++)
        along.deviations += llabs(middle(&samples[i], dimension) - along.mean);
    return along;
}

/* If any item's tag is far from those of the samples, sets a cut between them. */
static void cut_off_outliers(const zp_box_tree *tree, const zp_box_node *node, scatter along,
                             int dimension, cut *where)
{
    const int64_t reach = along.deviations + 2; /* tags are rounded */
    for (uint32_t item = node->first; item < node->first + node->count; item++) {
        const int64_t offset = middle(&tree->boxes[item], dimension) - along.mean;
        if (llabs(offset) > reach) {
            *where = (cut){dimension, (int32_t)(along.mean + (offset > 0 ? reach : -reach - 1))};
            return;
        }
    }
}

/* Cuts where boxes lie farthest apart for their size, since the halves overlap least there. */
static cut choose_cut(const zp_box_tree *tree, const zp_box_node *node)
{
    zp_grid_box samples[ZP_BOX_SAMPLES];
    for (uint32_t i = 0; i < ZP_BOX_SAMPLES; i++)
        samples[i] = tree->boxes[zp_box_node_sample(node, i)];

    cut best = {0, 0};
    double best_score = -1;
#pragma GCC unroll 5
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        /* Cuts in space keep nodes compact, so tags only get a turn where space is dense. */
        if (dimension == 3 && best_score > fmin(ROOMY, node->count / 128.0))
            return best;
        const scatter along = scatter_of(samples, dimension);
        const double score = (double)along.deviations / (double)along.sizes;
        if (score > best_score) {
            best_score = score;
            best = (cut){dimension, (int32_t)along.mean};
        }
    }
    /* No cut parts this cluster. It can only be dealt with as a whole, once it is rid of outliers.
     */
    for (int tag = 3; best.dimension < 3 && tag < DIMENSIONS; tag++)
        cut_off_outliers(tree, node, scatter_of(samples, tag), tag, &best);
    return best;
}

static inline void swap_items(zp_grid_box *boxes, uint32_t *ids, uint32_t a, uint32_t b)
{
    const zp_grid_box box = boxes[a];
    const uint32_t id = ids[a];
    boxes[a] = boxes[b];
    ids[a] = ids[b];
    boxes[b] = box;
    ids[b] = id;
}

/* Returns how many items lie below the cut. It swaps every item, which costs less than guessing
 * wrong about half of them. */
static uint32_t partition(zp_grid_box *boxes, uint32_t *ids, uint32_t count, cut where)
{
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_below = middle(&boxes[i], where.dimension) <= where.last_below;
        swap_items(boxes, ids, below, i);
        below += is_below;
    }
    return below;
}

static inline void enclose(zp_grid_box *box, const zp_grid_box *other)
{
    for (int i = 0; i < 3; i++) {
        box->low.at[i] = ZP_MIN(box->low.at[i], other->low.at[i]);
        box->high.at[i] = ZP_MAX(box->high.at[i], other->high.at[i]);
    }
    for (int i = 0; i < 2; i++) {
        box->low.tags[i] = (int16_t)ZP_MIN(box->low.tags[i], other->low.tags[i]);
        box->high.tags[i] = (int16_t)ZP_MAX(box->high.tags[i], other->high.tags[i]);
    }
}

static void fit(const zp_box_tree *tree, zp_box_node *node)
{
    zp_grid_box box = node->children ? tree->nodes[node->children].box : tree->boxes[node->first];
    if (node->children)
        enclose(&box, &tree->nodes[node->children + 1].box);
    else
        for (uint32_t i = 1; i < node->count; i++)
            enclose(&box, &tree->boxes[node->first + i]);
    node->box = box;
}

static zp_box_node *split(zp_box_tree *tree, zp_box_node *node, int depth)
{
    const uint32_t first = node->first, count = node->count;
    uint32_t below =
        partition(&tree->boxes[first], &tree->ids[first], count, choose_cut(tree, node));
    if (below == count || depth > DEEPEST_CHOICE)
        below = count / 2;
    below = ZP_CLAMP(below, SMALLEST_LEAF, count - SMALLEST_LEAF);

    const uint32_t children = __atomic_fetch_add(&tree->node_count, 2, __ATOMIC_RELAXED);
    node->children = children & INT32_MAX;
    tree->nodes[children] = (zp_box_node){.first = first, .count = below};
    tree->nodes[children + 1] = (zp_box_node){.first = first + below, .count = count - below};
    return &tree->nodes[children];
}

typedef struct branch {
    zp_box_node *node;
    int depth;
} branch;

/* Large nodes are left unfitted, since their children may still be growing. */
static void grow(const zp_task_thread *self, const void *arguments)
{
    zp_box_tree *tree = self->context;
    const branch *at = arguments;
    const bool large = at->node->count > ZP_WORTH_THREADS;
    if (at->node->count > LARGEST_LEAF) {
        zp_box_node *children = split(tree, at->node, at->depth);
        const branch first = {&children[0], at->depth + 1}, second = {&children[1], at->depth + 1};
        if (large)
            zp_spawn_task(self, grow, &first, sizeof first);
        else
            grow(self, &first);
        grow(self, &second);
    }
    if (!large)
        fit(tree, at->node);
}

static void fit_large(const zp_box_tree *tree, zp_box_node *node)
{
    if (node->count <= ZP_WORTH_THREADS)
        return;
    fit_large(tree, &tree->nodes[node->children]);
    fit_large(tree, &tree->nodes[node->children + 1]);
    fit(tree, node);
}

void zp_box_tree_build(zp_box_tree *tree, int threads)
{
    tree->nodes[0] = (zp_box_node){.count = tree->count};
    tree->node_count = 1;
    const branch root = {tree->nodes, 0};
    zp_run_tasks(tree->count > ZP_WORTH_THREADS ? threads : 1, tree, grow, &root, sizeof root);
    fit_large(tree, tree->nodes);
}

void zp_box_tree_refit(zp_box_tree *tree)
{
    for (uint32_t i = tree->node_count; i-- > 0;) /* children come after their parent */
        fit(tree, &tree->nodes[i]);
}

typedef struct search {
    const zp_box_tree *tree;
    const zp_pair_visitor *visitor;
} search;

/* A bit for each of `count` boxes that meets `other`. There is no branch to guess wrong. */
static inline uint32_t meeting(const zp_grid_box *boxes, uint32_t count, const zp_grid_box *other)
{
    uint32_t bits = 0;
    for (uint32_t i = count; i-- > 0;)
        bits = 2 * bits + zp_grid_boxes_meet(&boxes[i], other);
    return bits;
}

/* `a` and `b` may be the same leaf. */
static void pair_leaves(const search *job, const zp_box_node *a, const zp_box_node *b)
{
    const zp_box_tree *tree = job->tree;
    const zp_grid_box *of_a = &tree->boxes[a->first], *of_b = &tree->boxes[b->first];
    const uint32_t all = UINT32_MAX >> (32 - a->count);
    const uint32_t from_a = a == b ? all : meeting(of_a, a->count, &b->box);
    uint32_t from_b = a == b || !from_a ? from_a : meeting(of_b, b->count, &a->box);

    zp_grid_box boxes[LARGEST_LEAF];
    uint32_t ids[LARGEST_LEAF], count = 0;
    for (; from_b; from_b &= from_b - 1, count++) {
        boxes[count] = of_b[__builtin_ctz(from_b)];
        ids[count] = tree->ids[b->first + (uint32_t)__builtin_ctz(from_b)];
    }
    for (uint32_t left = from_a; left; left &= left - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(left);
        for (uint32_t met = meeting(boxes, a == b ? i : count, &of_a[i]); met; met &= met - 1)
            job->visitor->visit(job->visitor->user, tree->ids[a->first + i],
                                ids[__builtin_ctz(met)]);
    }
}

/* Opens the larger node, but a whole one last, so that two whole nodes meet unopened. */
static bool opens_before(const zp_box_node *a, const zp_box_node *b)
{
    if (!a->children || !b->children)
        return a->children;
    return a->whole != b->whole ? b->whole : a->count >= b->count;
}

typedef struct node_pair {
    const zp_box_node *a, *b; /* the same, for the pairs within a node */
} node_pair;

static void pair_nodes(const zp_task_thread *self, const void *arguments);

static void pair_if_meeting(const zp_task_thread *self, const zp_box_node *a, const zp_box_node *b)
{
    const node_pair pair = {a, b};
    if (a != b && !zp_grid_boxes_meet(&a->box, &b->box))
        return;
    if (a->count > ZP_WORTH_THREADS && b->count > ZP_WORTH_THREADS)
        zp_spawn_task(self, pair_nodes, &pair, sizeof pair);
    else
        pair_nodes(self, &pair);
}

static void pair_nodes(const zp_task_thread *self, const void *arguments)
{
    const search *job = self->context;
    const node_pair *pair = arguments;
    const zp_box_node *a = pair->a, *b = pair->b;
    if (a->whole && b->whole && (a == b || job->visitor->visit_whole(job->visitor->user, a, b)))
        return;
    if (!a->children && !b->children) {
        pair_leaves(job, a, b);
        return;
    }
    const zp_box_node *opened = opens_before(a, b) ? a : b, *other = opened == a ? b : a;
    const zp_box_node *children = &job->tree->nodes[opened->children];
    for (int i = 0; i < 2; i++)
        pair_if_meeting(self, &children[i], a == b ? &children[i] : other);
    if (a == b)
        pair_if_meeting(self, &children[0], &children[1]);
}

void zp_box_tree_pairs(const zp_box_tree *tree, const zp_pair_visitor *visitor, int threads)
{
    const node_pair root = {tree->nodes, tree->nodes};
    zp_run_tasks(tree->count > ZP_WORTH_THREADS ? threads : 1, &(search){tree, visitor}, pair_nodes,
                 &root, sizeof root);
}
