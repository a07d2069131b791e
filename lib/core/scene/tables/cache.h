/* Where a scene keeps its derived tables. */
#ifndef ZP_CORE_SCENE_TABLES_CACHE_H
#define ZP_CORE_SCENE_TABLES_CACHE_H

#include "core/scene/tables.h"

enum { ZP_WORTH_THREADS = 1024 }; /* fewer items are done before a thread has woken */

typedef enum zp_table_id {
    ZP_TABLE_SHARED_PLANES,
    ZP_TABLE_WELDS,
    ZP_TABLE_SMOOTH_NORMALS,
    ZP_TABLE_EDGES,
    ZP_TABLE_HOST_POLYGONS,
    ZP_TABLE_CLUSTERS,
    ZP_TABLE_BVH,
    ZP_TABLE_COUNT,
} zp_table_id;

/* Every table starts with a zp_table_cost. `build` fills in its bytes, and the cache its time. */
typedef struct zp_table_kind {
    zp_table_id id;
    void *(*build)(const zp_scene *scene, int threads, zp_error *error);
    /* Brings a table from revision `since` up to date, when objects have only moved. If this is
     * false, for whatever reason, the table is destroyed and built afresh. */
    bool (*follow)(void *table, const zp_scene *scene, uint64_t since, int threads);
    void (*destroy)(void *table);
} zp_table_kind;

struct zp_tables *zp_tables_create(zp_error *error);
void zp_tables_destroy(struct zp_tables *tables);

/* Builds the table unless the scene has it. `build` may ask for other tables. */
const void *zp_scene_table(const zp_scene *scene, const zp_table_kind *kind, int threads,
                           zp_error *error);

/* Starts a new revision of the scene, which has no tables yet. */
void zp_tables_forget(zp_scene *scene);

/* Starts a new revision of the scene, which its tables will follow, and returns it. */
uint64_t zp_tables_note_move(zp_scene *scene);

#endif
