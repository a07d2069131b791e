/* Formats that spell out every corner repeat each vertex about six times, mostly close together.
 * A welder remembers recent vertices, and adds to the scene only those that it has not seen. */
#ifndef ZP_CORE_LOAD_WELD_H
#define ZP_CORE_LOAD_WELD_H

#include <string.h>

#include "core/load/loader.h"

enum { ZP_WELD_BITS = 13 }; /* small enough to stay in the processor's cache */

/* Start from zeroes. */
typedef struct zp_welder {
    struct zp_recent_vertex {
        uint64_t bits[3];
        uint32_t vertex;
        bool used;
    } recent[1 << ZP_WELD_BITS];
} zp_welder;

static inline uint64_t zp_bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* `line` is the text that the position was read from; NULL in a binary file. */
static inline bool zp_weld(zp_welder *welder, zp_loader *loader, zp_vec3 position, const char *line,
                           uint32_t *vertex)
{
    const uint64_t x = zp_bits_of(position.x), y = zp_bits_of(position.y),
                   z = zp_bits_of(position.z);
    const uint64_t folded = x ^ (y >> 21 | y << 43) ^ (z >> 42 | z << 22);
    const uint64_t hash = (folded ^ folded >> 32) * 0x9e3779b97f4a7c15;
    struct zp_recent_vertex *slot = &welder->recent[hash >> (64 - ZP_WELD_BITS)];
    if (!slot->used || ((slot->bits[0] ^ x) | (slot->bits[1] ^ y) | (slot->bits[2] ^ z))) {
        const zp_vec3 fresh = position;
        *slot = (struct zp_recent_vertex){{x, y, z}, 0, true};
        if (!zp_load_vertex(loader, &fresh, line, &slot->vertex))
            return false;
    }
    *vertex = slot->vertex;
    return true;
}

#endif
