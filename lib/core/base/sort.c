#include "core/base/sort.h"

#include <stdlib.h>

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
