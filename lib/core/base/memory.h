/* Checked allocation and growing arrays. Everything is released with free(). */
#ifndef ZP_CORE_BASE_MEMORY_H
#define ZP_CORE_BASE_MEMORY_H

#include <stdlib.h>

#include "core/base/error.h"

/* NULL only on failure, also for a count of 0. */
void *zp_alloc(size_t count, size_t size, zp_error *error);
void *zp_alloc_zeroed(size_t count, size_t size, zp_error *error);
/* Starts on a cache line, as vector loads like. */
void *zp_alloc_aligned(size_t count, size_t size, zp_error *error);
char *zp_copy_text(const char *text, zp_error *error);

/* Start from {0}, and free `items`. */
#define ZP_ARRAY(type)           \
    struct {                     \
        __typeof__(type) *items; \
        size_t count, capacity;  \
    }

typedef ZP_ARRAY(uint32_t) zp_index_array;

/* `items` points to the array's pointer. On failure the array is as it was. */
bool zp_grow(void *items, size_t *capacity, size_t needed, size_t size, zp_error *error);

/* Makes room for `total` items. Like ZP_PUSH, it evaluates its arguments more than once. */
#define ZP_RESERVE(array, total, error)                                                     \
    (((array).items && (total) <= (array).capacity) ||                                      \
     (zp_grow(&(array).items, &(array).capacity, total, sizeof(__typeof__(*(array).items)), \
              error) &&                                                                     \
      (array).items))

#define ZP_PUSH(array, item, error) \
    (ZP_RESERVE(array, (array).count + 1, error) && ((array).items[(array).count++] = (item), true))

#define ZP_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

#endif
