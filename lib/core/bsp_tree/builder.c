#include "core/bsp_tree/builder.h"

bool zp_bsp_builder_begin(zp_bsp_builder *builder, const zp_scene *scene,
                          const zp_renderer_desc *desc, zp_error *error)
{
    *builder = (zp_bsp_builder){.tree = zp_alloc_zeroed(1, sizeof(zp_bsp), error), .error = error};
    bool ok = builder->tree && zp_bsp_source_init(&builder->source, scene, desc, error);
    for (uint32_t polygon = 0; ok && polygon < scene->polygons.count; polygon++) {
        zp_fragment *whole = zp_bsp_whole_polygon(&builder->source, polygon, &builder->pool, error);
        ok = whole && zp_bsp_append(builder, &builder->polygons, whole);
    }
    builder->fragment_count = builder->polygons.count;
    return ok;
}

zp_bsp *zp_bsp_builder_end(zp_bsp_builder *builder, bool ok)
{
    zp_bsp_free_list(&builder->polygons);
    zp_pool_free(&builder->pool);
    ok =
        ok && zp_bsp_finish(builder->tree, &builder->source, &builder->outlines, 1, builder->error);
    free(builder->outlines.stream.items);
    free(builder->outlines.splits.items);
    free(builder->source.planes);
    if (ok)
        return builder->tree;
    zp_bsp_destroy(builder->tree);
    return NULL;
}

/* The build ends when all is stored or the budget is spent, whichever is nearer. */
static bool report_progress(zp_bsp_builder *builder)
{
    const double count = (double)builder->fragment_count;
    const double done =
        fmax((double)builder->stored_count / count, count / (double)builder->source.budget);
    builder->reported = fmax(builder->reported, done);
    return zp_bsp_report(&builder->source, builder->reported, 0, builder->error);
}

bool zp_bsp_add_node(zp_bsp_builder *builder, zp_plane plane, size_t depth, uint32_t *id)
{
    enum { NODES_BETWEEN_REPORTS = 128 };
    zp_bsp *tree = builder->tree;
    *id = (uint32_t)tree->nodes.count;
    tree->depth = ZP_MAX(tree->depth, depth);
    return zp_bsp_check_depth(depth, builder->error) &&
           zp_bsp_check_budget(&builder->source, builder->fragment_count, builder->error) &&
           (*id % NODES_BETWEEN_REPORTS != 0 || report_progress(builder)) &&
           ZP_PUSH(tree->nodes, ((zp_bsp_node){plane, ZP_NONE, .back = ZP_NONE}), builder->error);
}

bool zp_bsp_store(zp_bsp_builder *builder, zp_fragment *fragment)
{
    zp_index_array *stream = &builder->outlines.stream;
    const size_t end = stream->count + 2 + fragment->vertex_count;
    if (!ZP_RESERVE(*stream, end, builder->error))
        return false;
    zp_write_outline(fragment, &stream->items[stream->count]);
    stream->count = end;
    builder->tree->nodes.items[builder->tree->nodes.count - 1].fragment_count++;
    builder->stored_count++;
    zp_fragment_free(&builder->pool, fragment);
    return true;
}

/* A convex outline crosses a plane twice, but one that rounding has dented may cross at every
 * vertex. */
zp_fragment *zp_bsp_new_part(zp_bsp_builder *builder, const zp_fragment *whole)
{
    const size_t capacity = whole->vertex_count + whole->vertex_count / 2u;
    builder->fragment_count++;
    if (capacity <= UINT16_MAX)
        return zp_fragment_like(&builder->pool, whole, capacity, builder->error);
    zp_bsp_check_vertex_count(SIZE_MAX, builder->error);
    return NULL;
}

void zp_bsp_free_fragment(zp_bsp_builder *builder, zp_fragment *fragment)
{
    builder->fragment_count--;
    zp_fragment_free(&builder->pool, fragment);
}

bool zp_bsp_new_vertex(zp_bsp_builder *builder, zp_vertex from, zp_vertex to, double t,
                       zp_vertex *vertex)
{
    const size_t id = builder->source.scene->positions.count + builder->outlines.splits.count;
    *vertex = (zp_vertex){zp_lerp(from.position, to.position, t), (uint32_t)id};
    const zp_split_vertex made = {vertex->position, from.id, to.id};
    return zp_bsp_check_vertex_count(id, builder->error) &&
           ZP_PUSH(builder->outlines.splits, made, builder->error);
}

bool zp_bsp_append(zp_bsp_builder *builder, zp_fragment_list *list, zp_fragment *fragment)
{
    if (!ZP_RESERVE(*list, list->count + 1, builder->error))
        return false;
    zp_fragment_list_append(list, fragment);
    return true;
}

void zp_bsp_free_list(zp_fragment_list *list)
{
    free(list->items);
    *list = (zp_fragment_list){0};
}
