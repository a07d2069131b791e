/* Creating and destroying a scene, with its cache of tables. */
#include "core/scene/scene.h"
#include "core/scene/tables/cache.h"

zp_scene *zp_scene_create(zp_error *error)
{
    zp_scene *scene = zp_alloc_zeroed(1, sizeof *scene, error);
    if (!scene)
        return NULL;
    scene->bounds = zp_box_empty();
    scene->placement = zp_transform_identity();
    scene->tables = zp_tables_create(error);
    if (scene->tables)
        return scene;
    free(scene);
    return NULL;
}

void zp_scene_destroy(zp_scene *scene)
{
    if (!scene)
        return;
    for (size_t i = 0; i < scene->objects.count; i++) {
        free(scene->objects.items[i].name);
        free(scene->objects.items[i].rest);
    }
    for (size_t i = 0; i < scene->textures.count; i++)
        zp_image_destroy(scene->textures.items[i].image);
    zp_label_list_free(&scene->labels);
    zp_tables_destroy(scene->tables);
    void *const arrays[] = {
        scene->positions.items,  scene->corners.items,          scene->polygons.items,
        scene->marks.items,      scene->objects.items,          scene->textures.items,
        scene->line_runs.items,  scene->corner_colors.items,    scene->corner_normals.items,
        scene->corner_uvs.items, scene->corner_diagonals.items, scene->polygon_textures.items,
        scene->caption,          scene->vertex_runs.items,
    };
    for (size_t i = 0; i < ZP_COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(scene);
}
