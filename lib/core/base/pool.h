/* Memory for the millions of small, short-lived things in a BSP build. A pool has no lock. */
#ifndef ZP_CORE_BASE_POOL_H
#define ZP_CORE_BASE_POOL_H

#include "core/base/memory.h"

/* Sizes are rounded up to a multiple of the step or, past the small ones, to a power of two. */
enum { ZP_POOL_STEP = 8, ZP_POOL_SMALL_CLASSES = 64, ZP_POOL_CLASSES = 128 };

typedef struct zp_pool_link {
    struct zp_pool_link *next;
} zp_pool_link;

/* Start from {0}. */
typedef struct zp_pool {
    zp_pool_link *blocks;
    char *unused;
    size_t unused_size, total_size;
    zp_pool_link *returned[ZP_POOL_CLASSES];
} zp_pool;

bool zp_pool_grow(zp_pool *pool, size_t size, zp_error *error);
/* Releases all that was ever taken, so a failed build has nothing else to undo. */
void zp_pool_free(zp_pool *pool);

/* Also rounds `size` up to that of its class. */
static inline size_t zp_pool_class(size_t *size)
{
    const size_t steps = (*size + ZP_POOL_STEP - 1) / ZP_POOL_STEP;
    if (steps < ZP_POOL_SMALL_CLASSES) {
        *size = steps * ZP_POOL_STEP;
        return steps;
    }
    const size_t bits = 64 - (size_t)__builtin_clzll(*size - 1);
    *size = (size_t)1 << bits;
    return ZP_POOL_SMALL_CLASSES + bits;
}

/* `size` is not 0. */
static inline void *zp_pool_take(zp_pool *pool, size_t size, zp_error *error)
{
    zp_pool_link **returned = &pool->returned[zp_pool_class(&size)];
    zp_pool_link *reused = *returned;
    if (reused) {
        *returned = reused->next;
        return reused;
    }
    if (size > pool->unused_size && !zp_pool_grow(pool, size, error))
        return NULL;
    void *memory = pool->unused;
    pool->unused += size;
    pool->unused_size -= size;
    return memory;
}

/* `memory` may come from any pool that is freed along with this one. */
static inline void zp_pool_return(zp_pool *pool, void *memory, size_t size)
{
    zp_pool_link **returned = &pool->returned[zp_pool_class(&size)], *link = memory;
    link->next = *returned;
    *returned = link;
}

#endif
