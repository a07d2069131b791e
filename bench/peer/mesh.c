#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "peer.h"

static vertex parse_vertex(char *line)
{
    vertex corner = {.color[3] = 255};
    for (int i = 0; i < 3; i++)
        corner.position[i] = strtof(line, &line);
    for (int i = 0; i < 3; i++)
        corner.color[i] = (uint8_t)strtol(line, &line, 10);
    return corner;
}

mesh read_triangle_list(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        fail("cannot open the scene");
    mesh list = {0};
    char line[256];
    for (size_t room = 0; fgets(line, sizeof line, file);) {
        if (list.vertex_count == room) {
            room = room ? 2 * room : 4096;
            list.vertices = reallocarray(list.vertices, room, sizeof(vertex));
        }
        if (!list.vertices)
            fail("out of memory");
        list.vertices[list.vertex_count++] = parse_vertex(line);
    }
    fclose(file);
    list.triangle_count = list.vertex_count / 3;
    if (list.triangle_count == 0)
        fail("the scene has no triangles");
    return list;
}

typedef struct welder {
    mesh result;
    bool *color_taken; /* for each vertex: some triangle gets its flat colour from it */
    uint32_t *slots;   /* a hash table of vertex numbers, plus one */
    int slot_bits;
    size_t key_words; /* how much of a vertex must be equal */
} welder;

static uint32_t append_vertex(welder *own, const vertex *corner)
{
    own->result.vertices[own->result.vertex_count] = *corner;
    return (uint32_t)own->result.vertex_count++;
}

static uint32_t find_or_append(welder *own, const vertex *corner)
{
    uint32_t words[4];
    memcpy(words, corner, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < own->key_words; i++)
        hash = (hash ^ words[i] ^ hash >> 29) * 0xff51afd7ed558ccdu;

    const size_t mask = ((size_t)1 << own->slot_bits) - 1;
    for (size_t at = hash >> (64 - own->slot_bits);; at = (at + 1) & mask) {
        if (own->slots[at] == 0)
            own->slots[at] = append_vertex(own, corner) + 1;
        if (memcmp(&own->result.vertices[own->slots[at] - 1], words, 4 * own->key_words) == 0)
            return own->slots[at] - 1;
    }
}

/* OpenGL takes a flat triangle's colour from its last corner. So the ring turns until that is a
 * vertex whose colour is still free, and only if none is does the triangle need a new vertex. */
static void give_flat_color(welder *own, uint32_t ring[3], const vertex *given)
{
    for (int turn = 0; turn < 3 && own->color_taken[ring[2]]; turn++) {
        const uint32_t last = ring[2];
        ring[2] = ring[1];
        ring[1] = ring[0];
        ring[0] = last;
    }
    if (own->color_taken[ring[2]])
        ring[2] = append_vertex(own, &own->result.vertices[ring[2]]);
    memcpy(own->result.vertices[ring[2]].color, given->color, sizeof given->color);
    own->color_taken[ring[2]] = true;
}

mesh share_vertices(const mesh *list, bool smooth)
{
    const size_t corners = 3 * list->triangle_count;
    const int slot_bits = ilogb((double)corners) + 2;
    welder own = {
        .result = {allocate(corners, sizeof(vertex)), allocate(corners, sizeof(uint32_t)), 0,
                   list->triangle_count},
        .color_taken = allocate(corners, sizeof(bool)),
        .slots = allocate((size_t)1 << slot_bits, sizeof(uint32_t)),
        .slot_bits = slot_bits,
        .key_words = smooth ? 4 : 3,
    };
    for (size_t first = 0; first < corners; first += 3) {
        for (size_t i = first; i < first + 3; i++)
            own.result.indices[i] = find_or_append(&own, &list->vertices[i]);
        if (!smooth)
            give_flat_color(&own, &own.result.indices[first], &list->vertices[first]);
    }
    free(own.color_taken);
    free(own.slots);
    return own.result;
}
