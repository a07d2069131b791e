/* A binary file, a few bytes at a time. */
#ifndef ZP_CORE_LOAD_BYTES_H
#define ZP_CORE_LOAD_BYTES_H

#include <string.h>

#include "core/load/loader.h"

enum { ZP_BYTES_BUFFER = 1 << 16 };

/* Reads on from where the loader's file stands, which is `offset`. Free it. */
typedef struct zp_bytes {
    zp_loader *loader;
    uint64_t offset; /* of the buffer's start */
    size_t at, end;
    unsigned char buffer[ZP_BYTES_BUFFER];
} zp_bytes;

zp_bytes *zp_bytes_create(zp_loader *loader, uint64_t offset);
bool zp_bytes_refill(zp_bytes *bytes, size_t wanted);

/* Valid until the next call. NULL, with an error, if the file ends first. */
static inline const unsigned char *zp_take_bytes(zp_bytes *bytes, size_t count)
{
    if (bytes->end - bytes->at < count && !zp_bytes_refill(bytes, count))
        return NULL;
    bytes->at += count;
    return bytes->buffer + bytes->at - count;
}

static inline uint64_t zp_bytes_position(const zp_bytes *bytes)
{
    return bytes->offset + bytes->at;
}

/* Where `text`, without its NUL, first lies between `from` and `end`; NULL if nowhere. */
static inline const unsigned char *zp_find_bytes(const unsigned char *from,
                                                 const unsigned char *end, const char *text)
{
    for (const size_t length = strlen(text); (size_t)(end - from) >= length; from++) {
        from = memchr(from, *text, (size_t)(end - from) - length + 1);
        if (!from || memcmp(from, text, length) == 0)
            return from;
    }
    return NULL;
}

static inline bool zp_needs_swap(bool big_endian)
{
    return big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static inline uint16_t zp_u16_at(const unsigned char *at, bool big_endian)
{
    uint16_t bits;
    memcpy(&bits, at, sizeof bits);
    return zp_needs_swap(big_endian) ? __builtin_bswap16(bits) : bits;
}

static inline uint32_t zp_u32_at(const unsigned char *at, bool big_endian)
{
    uint32_t bits;
    memcpy(&bits, at, sizeof bits);
    return zp_needs_swap(big_endian) ? __builtin_bswap32(bits) : bits;
}

static inline uint64_t zp_u64_at(const unsigned char *at, bool big_endian)
{
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    return zp_needs_swap(big_endian) ? __builtin_bswap64(bits) : bits;
}

static inline float zp_float_at(const unsigned char *at, bool big_endian)
{
    const uint32_t bits = zp_u32_at(at, big_endian);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double zp_double_at(const unsigned char *at, bool big_endian)
{
    const uint64_t bits = zp_u64_at(at, big_endian);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
