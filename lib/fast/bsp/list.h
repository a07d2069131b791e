/* The fragments in one region of space, while a BSP tree is built. */
#ifndef ZP_FAST_BSP_LIST_H
#define ZP_FAST_BSP_LIST_H

#include "fast/bsp/fragment.h"

/* In the order of their polygons. */
typedef struct zp_bsp_list {
    zp_bsp_fragment **items;
    uint32_t count, capacity;
    double smallest, largest; /* of their sizes */
} zp_bsp_list;

/* Every polygon of the scene, whole. A failure is in the job's `error`. */
bool zp_bsp_list_polygons(zp_bsp_job *job, zp_bsp_list *list);

static inline size_t zp_bsp_list_bytes(size_t capacity)
{
    return ZP_MAX(capacity, 1) * sizeof(zp_bsp_fragment *);
}

static inline bool zp_bsp_list_begin(zp_bsp_worker *worker, uint32_t capacity, zp_bsp_list *list)
{
    *list =
        (zp_bsp_list){zp_pool_take(&worker->scratch, zp_bsp_list_bytes(capacity), &worker->error),
                      0, capacity, INFINITY, 0};
    return list->items;
}

/* An empty list that takes over the memory of `list`. */
static inline zp_bsp_list zp_bsp_list_reuse(const zp_bsp_list *list)
{
    return (zp_bsp_list){list->items, 0, list->capacity, INFINITY, 0};
}

static inline void zp_bsp_list_append(zp_bsp_list *list, zp_bsp_fragment *fragment)
{
    list->items[list->count++] = fragment;
    list->smallest = ZP_MIN(list->smallest, fragment->size);
    list->largest = ZP_MAX(list->largest, fragment->size);
}

static inline void zp_bsp_list_release(zp_bsp_worker *worker, const zp_bsp_list *list)
{
    zp_pool_return(&worker->scratch, list->items, zp_bsp_list_bytes(list->capacity));
}

#endif
