#include "core/base/sort.h"

#include <stdlib.h>

#include "core/base/memory.h"
#include "core/base/vec.h"

enum { DIGITS = 4, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, FEW_ENTRIES = 48 };

static void insertion_sort(zp_keyed *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const zp_keyed entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > entry.key; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static uint32_t digit_of(zp_keyed entry, int digit)
{
    return entry.key >> (digit * DIGIT_BITS) & (DIGIT_VALUES - 1);
}

void zp_sort_keyed(zp_keyed *entries, zp_keyed *spare, size_t count)
{
    if (count <= FEW_ENTRIES) {
        insertion_sort(entries, count);
        return;
    }
    uint32_t counts[DIGITS][DIGIT_VALUES] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int digit = 0; digit < DIGITS; digit++)
            counts[digit][digit_of(entries[i], digit)]++;

    zp_keyed *from = entries, *to = spare;
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *next = counts[digit];
        if (next[digit_of(from[0], digit)] == count)
            continue; /* all keys agree on this digit */
        for (uint32_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
            const uint32_t size = next[value];
            next[value] = start;
            start += size;
        }
        for (size_t i = 0; i < count; i++)
            to[next[digit_of(from[i], digit)]++] = from[i];
        zp_keyed *const sorted = to;
        to = from;
        from = sorted;
    }
    if (from != entries)
        memcpy(entries, from, count * sizeof *entries);
}

typedef struct merging {
    size_t size;
    bool (*comes_before)(const void *a, const void *b);
    char *spare; /* for the first half of the items */
    uint64_t comparisons;
} merging;

static void merge_sort(merging *work, char *items, size_t count)
{
    if (count < 2)
        return;
    const size_t size = work->size, half = count / 2;
    char *right = items + half * size, *right_end = items + count * size;
    merge_sort(work, items, half);
    merge_sort(work, right, count - half);

    char *left = memcpy(work->spare, items, half * size), *left_end = left + half * size;
    for (; left < left_end && right < right_end; items += size) {
        char **next = work->comes_before(right, left) ? &right : &left;
        work->comparisons++;
        memcpy(items, *next, size);
        *next += size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

bool zp_merge_sort(void *items, size_t count, size_t size,
                   bool (*comes_before)(const void *a, const void *b), uint64_t *comparisons,
                   zp_error *error)
{
    merging work = {size, comes_before, zp_alloc(count / 2, size, error), 0};
    if (!work.spare)
        return false;
    merge_sort(&work, items, count);
    free(work.spare);
    *comparisons = work.comparisons;
    return true;
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return ZP_COMPARE(a, b);
}

void zp_sort_numbers(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, ascending);
}

static int by_value(const void *left, const void *right)
{
    const zp_ranked *a = left, *b = right;
    return a->value != b->value ? ZP_COMPARE(a->value, b->value) : ZP_COMPARE(a->item, b->item);
}

void zp_sort_ranked(zp_ranked *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, by_value);
}
