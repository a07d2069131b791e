/* Disjoint sets, kept as a forest in which a parent comes before its child. Each item starts as its
 * own parent. Several threads may use one forest at once, without locks. */
#ifndef ZP_CORE_BASE_UNION_FIND_H
#define ZP_CORE_BASE_UNION_FIND_H

#include "core/base/vec.h"

static inline uint32_t zp_find_root(uint32_t *parents, uint32_t item)
{
    for (;;) {
        const uint32_t parent = __atomic_load_n(&parents[item], __ATOMIC_RELAXED);
        const uint32_t grandparent = __atomic_load_n(&parents[parent], __ATOMIC_RELAXED);
        if (parent == grandparent)
            return parent;
        __atomic_store_n(&parents[item], grandparent, __ATOMIC_RELAXED);
        item = grandparent;
    }
}

/* Whatever the order of the calls, a set ends up with its first item as root. */
static inline void zp_union_sets(uint32_t *parents, uint32_t a, uint32_t b)
{
    for (;;) {
        a = zp_find_root(parents, a);
        b = zp_find_root(parents, b);
        uint32_t later = ZP_MAX(a, b);
        if (a == b || __atomic_compare_exchange_n(&parents[later], &later, ZP_MIN(a, b), false,
                                                  __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return;
    }
}

#endif
