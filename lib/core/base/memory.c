#include "core/base/memory.h"

#include <string.h>

#include "core/base/platform.h"

enum { CACHE_LINE = 64, FIRST_CAPACITY = 16, TWO_HUGE_PAGES = 4 << 20 };

static void *checked(void *memory, size_t bytes, zp_error *error)
{
    if (!memory)
        zp_error_set(error, ZP_ERROR_MEMORY, "out of memory");
    else if (bytes >= TWO_HUGE_PAGES)
        zp_prefer_huge_pages(memory);
    return memory;
}

static bool fits(size_t count, size_t size)
{
    size_t bytes;
    return !__builtin_mul_overflow(count, size, &bytes) && bytes < PTRDIFF_MAX - CACHE_LINE;
}

void *zp_alloc(size_t count, size_t size, zp_error *error)
{
    return checked(fits(count, size) ? malloc(count ? count * size : 1) : NULL, count * size,
                   error);
}

void *zp_alloc_zeroed(size_t count, size_t size, zp_error *error)
{
    return checked(fits(count, size) ? calloc(count ? count : 1, size) : NULL, count * size, error);
}

void *zp_alloc_aligned(size_t count, size_t size, zp_error *error)
{
    const size_t whole_lines = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    return checked(fits(count, size) ? aligned_alloc(CACHE_LINE, whole_lines) : NULL, count * size,
                   error);
}

char *zp_copy_text(const char *text, zp_error *error)
{
    const size_t size = strlen(text) + 1;
    char *copy = zp_alloc(size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool zp_grow(void *items, size_t *capacity, size_t needed, size_t size, zp_error *error)
{
    size_t wanted = *capacity + *capacity / 2 + FIRST_CAPACITY;
    if (wanted < needed)
        wanted = needed;

    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory =
        checked(fits(wanted, size) ? realloc(memory, wanted * size) : NULL, wanted * size, error);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = wanted;
    return true;
}
