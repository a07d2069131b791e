#include "fast/bsp/flatten.h"

#include <string.h>

zp_build_node *zp_build_node_create(zp_bsp_worker *worker, const zp_plane *plane)
{
    zp_build_node *node = zp_pool_take(&worker->lasting, sizeof *node, &worker->error);
    if (node)
        *node = (zp_build_node){.plane = *plane};
    worker->node_count++;
    return node;
}

bool zp_build_node_store(zp_bsp_worker *worker, zp_build_node *node, zp_fragment *fragment)
{
    const size_t words = 2u + fragment->vertex_count;
    zp_build_outline *outline =
        zp_pool_take(&worker->lasting, sizeof *outline + words * sizeof(uint32_t), &worker->error);
    if (!outline)
        return false;
    outline->next = NULL;
    zp_write_outline(fragment, outline->words);
    zp_fragment_free(&worker->scratch, fragment);
    worker->outline_words += words;

    *(node->last ? &node->last->next : &node->first) = outline;
    node->last = outline;
    return true;
}

/* Both arrays have room for all, so `node` stays where it is. Returns its number. */
static uint32_t add_subtree(zp_bsp *tree, zp_index_array *stream, const zp_build_node *built,
                            size_t depth)
{
    if (!built)
        return ZP_NONE;
    const uint32_t id = (uint32_t)tree->nodes.count++;
    zp_bsp_node *node = &tree->nodes.items[id];
    *node = (zp_bsp_node){.plane = built->plane};
    for (const zp_build_outline *outline = built->first; outline; outline = outline->next) {
        for (size_t i = 0; i < 2 + outline->words[1]; i++)
            stream->items[stream->count++] = outline->words[i];
        node->fragment_count++;
    }
    tree->depth = ZP_MAX(tree->depth, depth);
    node->front = add_subtree(tree, stream, built->front, depth + 1);
    node->back = add_subtree(tree, stream, built->back, depth + 1);
    return id;
}

static bool gather(zp_bsp_job *job, const zp_build_node *root, zp_bsp *tree,
                   zp_bsp_outlines *outlines)
{
    const size_t originals = job->source.scene->positions.count;
    size_t nodes = 0, words = 0;
    for (int i = 0; i < job->worker_count; i++) {
        nodes += job->workers[i].node_count;
        words += job->workers[i].outline_words;
    }
    if (!ZP_RESERVE(tree->nodes, nodes, &job->error) ||
        !ZP_RESERVE(outlines->stream, words, &job->error) ||
        !ZP_RESERVE(outlines->splits, job->vertex_count - originals, &job->error))
        return false;
    tree->root = add_subtree(tree, &outlines->stream, root, 1);

    outlines->splits.count = job->vertex_count - originals;
    for (int i = 0; i < job->worker_count; i++) {
        for (const zp_bsp_batch *batch = job->workers[i].batch; batch; batch = batch->previous) {
            zp_split_vertex *into = &outlines->splits.items[batch->first_vertex - originals];
            memcpy(into, batch->vertices, batch->count * sizeof *into);
            for (size_t unused = batch->count; unused < ZP_BSP_BATCH_SIZE; unused++)
                into[unused] = (zp_split_vertex){.from = ZP_NONE, .to = ZP_NONE};
        }
    }
    return true;
}

zp_bsp *zp_bsp_flatten(zp_bsp_job *job, const zp_build_node *root)
{
    zp_bsp *tree = zp_alloc_zeroed(1, sizeof *tree, &job->error);
    zp_bsp_outlines outlines = {0};
    bool ok = tree && gather(job, root, tree, &outlines);
    for (int i = 0; i < job->worker_count; i++)
        zp_pool_free(&job->workers[i].lasting);
    ok = ok && zp_bsp_finish(tree, &job->source, &outlines, job->worker_count, &job->error);
    free(outlines.stream.items);
    free(outlines.splits.items);
    if (ok)
        return tree;
    zp_bsp_destroy(tree);
    return NULL;
}
