/* Sorting: by radix for items that carry a 32-bit key, and plain numbers. */
#ifndef ZP_CORE_BASE_SORT_H
#define ZP_CORE_BASE_SORT_H

#include <string.h>

#include <zpaint/base.h>

typedef struct zp_keyed {
    uint32_t key, item;
} zp_keyed;

/* Stable, smallest key first. `spare` has room for `count` more. */
void zp_sort_keyed(zp_keyed *entries, zp_keyed *spare, size_t count);

/* Merge sort, which is stable. Unlike qsort's, its `comparisons` are the same on every machine. */
bool zp_merge_sort(void *items, size_t count, size_t size,
                   bool (*comes_before)(const void *a, const void *b), uint64_t *comparisons,
                   zp_error *error);

/* Smallest first; none may be NaN. */
void zp_sort_numbers(double *numbers, size_t count);

typedef struct zp_ranked {
    double value;
    uint32_t item;
} zp_ranked;

/* Smallest value first, and of equals the smallest item. */
void zp_sort_ranked(zp_ranked *entries, size_t count);

/* Where the entries with the key of entry `first` end. */
static inline size_t zp_keyed_run_end(const zp_keyed *entries, size_t first, size_t count)
{
    size_t end = first + 1;
    while (end < count && entries[end].key == entries[first].key)
        end++;
    return end;
}

/* In `count` records whose `starts` field ascends, the last that starts at or before `value`. */
static inline size_t zp_last_start(const uint32_t *starts, size_t record_size, size_t count,
                                   uint32_t value)
{
    size_t low = 0, high = count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (starts[middle * (record_size / sizeof *starts)] <= value)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* A key that sorts as `value` does. */
static inline uint32_t zp_float_key(float value)
{
    uint32_t bits;
    value += 0.0f; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

#endif
