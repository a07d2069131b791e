#include "core/scene/tables/cache.h"

#include <pthread.h>

#include "core/base/system.h"

typedef struct slot {
    zp_table_cost *table; /* NULL until it is built */
    const zp_table_kind *kind;
    uint64_t revision; /* of the scene that it describes */
} slot;

struct zp_tables {
    pthread_mutex_t lock; /* recursive, since one table may need another */
    uint64_t revision;    /* the latest that the tables can reach by following moves */
    double reused_ms;     /* what all the tables that were found ready had once cost */
    slot slots[ZP_TABLE_COUNT];
};

struct zp_tables *zp_tables_create(zp_error *error)
{
    struct zp_tables *tables = zp_alloc_zeroed(1, sizeof *tables, error);
    if (!tables)
        return NULL;
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&tables->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    return tables;
}

static void drop(slot *kept)
{
    if (kept->table)
        kept->kind->destroy(kept->table);
    kept->table = NULL;
}

static void drop_all(struct zp_tables *tables)
{
    for (int id = 0; id < ZP_TABLE_COUNT; id++)
        drop(&tables->slots[id]);
}

void zp_tables_destroy(struct zp_tables *tables)
{
    drop_all(tables);
    pthread_mutex_destroy(&tables->lock);
    free(tables);
}

static void drop_if_stale(const zp_scene *scene)
{
    if (scene->tables->revision != scene->revision)
        drop_all(scene->tables);
    scene->tables->revision = scene->revision;
}

void zp_tables_forget(zp_scene *scene)
{
    scene->revision++;
    drop_if_stale(scene);
}

uint64_t zp_tables_note_move(zp_scene *scene)
{
    drop_if_stale(scene);
    return scene->tables->revision = ++scene->revision;
}

/* A table costs the same whether or not those that it needs were ready. */
static void refresh(slot *kept, const zp_scene *scene, const zp_table_kind *kind, int threads,
                    zp_error *error)
{
    const double start = zp_now_ms(), reused_before = scene->tables->reused_ms;
    if (kept->table && !kind->follow(kept->table, scene, kept->revision, threads))
        drop(kept);
    if (!kept->table)
        kept->table = kind->build(scene, threads, error);
    if (kept->table)
        kept->table->ms = zp_now_ms() - start + (scene->tables->reused_ms - reused_before);
    kept->kind = kind;
    kept->revision = scene->revision;
}

const void *zp_scene_table(const zp_scene *scene, const zp_table_kind *kind, int threads,
                           zp_error *error)
{
    struct zp_tables *tables = scene->tables;
    pthread_mutex_lock(&tables->lock);
    drop_if_stale(scene);
    slot *kept = &tables->slots[kind->id];
    if (kept->table && kept->revision == scene->revision)
        tables->reused_ms += kept->table->ms;
    else
        refresh(kept, scene, kind, zp_thread_count(threads), error);
    const void *table = kept->table;
    pthread_mutex_unlock(&tables->lock);
    return table;
}
