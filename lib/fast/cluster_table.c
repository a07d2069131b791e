/* A scene's own clusters, kept with its other tables. */
#include "core/base/parallel.h"
#include "core/scene/moves.h"
#include "core/scene/tables/cache.h"
#include "fast/clusters.h"

static void *build_clusters(const zp_scene *scene, int threads, zp_error *error)
{
    const zp_mesh mesh = zp_scene_mesh(scene);
    return zp_clusters_create(&mesh, threads, error);
}

static bool holds_any(const zp_cluster *cluster, zp_range polygons)
{
    unsigned found = 0;
    for (int slot = 0; slot < ZP_CLUSTER_SIZE; slot++)
        found |= zp_range_holds(polygons, cluster->polygons[slot]);
    return found;
}

static void refit(const zp_scene *scene, zp_cluster *cluster, zp_cluster_info *info)
{
    zp_box box = zp_box_empty();
    zp_range polygons = {0, 0};
    const zp_rest_pose *rest = NULL;
    for (int slot = 0; slot < ZP_CLUSTER_SIZE; slot++) {
        if (!zp_range_holds(polygons, cluster->polygons[slot])) {
            const uint32_t object = zp_scene_object_of(scene, cluster->polygons[slot]);
            polygons = zp_object_polygons(scene, object);
            rest = scene->objects.items[object].rest;
        }
        for (int k = 0; k < 3; k++) {
            uint32_t *vertex = &cluster->vertices[k][slot];
            *vertex = rest ? zp_rest_copy_of(rest, *vertex) : *vertex;
            zp_box_include(&box, scene->positions.items[*vertex]);
        }
    }
    zp_cluster_set_box(info, &box);
}

typedef struct refitting {
    const zp_scene *scene;
    zp_clusters *clusters;
    zp_range moved;
} refitting;

static bool refit_share(void *context, zp_share *share)
{
    const refitting *job = context;
    for (size_t i; zp_next_item(share, &i);)
        if (holds_any(&job->clusters->items[i], job->moved))
            refit(job->scene, &job->clusters->items[i], &job->clusters->infos[i]);
    return true;
}

/* Triangles stay in their clusters. A mirror has rewound them, which is rare enough to rebuild. */
static bool follow_clusters(void *table, const zp_scene *scene, uint64_t since, int threads)
{
    zp_clusters *clusters = table;
    zp_range moved = {0, 0};
    for (size_t i = 0; i < scene->objects.count; i++) {
        if (!zp_moved_since(scene, i, since))
            continue;
        if (scene->objects.items[i].rest->mirrored_at > since)
            return false;
        const zp_range own = zp_object_polygons(scene, i);
        moved = (zp_range){moved.end > 0 ? moved.begin : own.begin, own.end};
    }
    return zp_parallel_for(threads, clusters->count, ZP_ITEMS_A_CHUNK, refit_share,
                           &(refitting){scene, clusters, moved}, NULL);
}

static void destroy_clusters(void *table)
{
    zp_clusters_destroy(table);
}

const zp_clusters *zp_scene_clusters(const zp_scene *scene, int threads, zp_error *error)
{
    static const zp_table_kind kind = {ZP_TABLE_CLUSTERS, build_clusters, follow_clusters,
                                       destroy_clusters};
    return zp_scene_table(scene, &kind, threads, error);
}
