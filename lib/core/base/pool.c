#include "core/base/pool.h"

#include "core/base/vec.h"

enum { SMALLEST_BLOCK = 1 << 15, LARGEST_BLOCK = 1 << 25 };

bool zp_pool_grow(zp_pool *pool, size_t size, zp_error *error)
{
    const size_t usual = ZP_CLAMP(pool->total_size, SMALLEST_BLOCK, LARGEST_BLOCK);
    const size_t room = ZP_MAX(size, usual);
    zp_pool_link *block = zp_alloc(1, sizeof *block + room, error);
    if (!block)
        return false;
    block->next = pool->blocks;
    pool->blocks = block;
    pool->unused = (char *)(block + 1);
    pool->unused_size = room;
    pool->total_size += room;
    return true;
}

void zp_pool_free(zp_pool *pool)
{
    while (pool->blocks) {
        zp_pool_link *block = pool->blocks;
        pool->blocks = block->next;
        free(block);
    }
    *pool = (zp_pool){0};
}
