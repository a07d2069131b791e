/* The painter's algorithm: sort the polygons by depth, and paint the farthest first, so that nearer
 * ones cover it (the first step of Newell, Newell and Sancha, 1972).
 *
 * One number stands for a whole polygon, and that is the flaw. A large polygon can be in front of a
 * small one although its centre is behind; three can overlap in a ring; two can pass through each
 * other. These mistakes are what zpaint is there to show, so nothing here mends them. */
#include "algorithms/algorithms.h"

#include "core/base/sort.h"

typedef struct entry {
    float key;
    uint32_t shape;
} entry;

static bool is_farther(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    return a->key > b->key;
}

bool zp_painter_order(const zp_view *view, zp_draw_list *list, zp_error *error)
{
    const uint32_t count = zp_view_shape_count(view);
    entry *entries = zp_alloc(count, sizeof *entries, error);
    if (!entries)
        return false;

    for (uint32_t shape = 0; shape < count; shape++) {
        const double key = zp_view_sort_key(view, shape, view->desc.sort_key);
        entries[shape] = (entry){zp_round_sort_key(view, key), shape};
        ZP_TRACE(view, keyed, shape, key);
    }
    /* Merge sort is stable, so equal keys stay in scene order. */
    uint64_t comparisons = 0;
    bool ok = zp_merge_sort(entries, count, sizeof *entries, is_farther, &comparisons, error);
    ZP_TRACE(view, sorted, comparisons);

    for (uint32_t i = 0; ok && i < count; i++)
        ok = zp_draw_list_add(list, view, entries[i].shape, error);
    free(entries);
    return ok;
}
