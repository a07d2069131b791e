/* Finds the vertices that stand at the same place, so that a triangle list becomes a mesh. */
#include <string.h>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/scene/moves.h"
#include "core/scene/tables/cache.h"

enum { LOOK_AHEAD = 16 }; /* vertices whose slots are fetched from memory early */

static uint32_t hash_of(zp_vec3 place)
{
    const double parts[3] = {place.x + 0.0, place.y + 0.0, place.z + 0.0}; /* -0 becomes 0 */
    uint64_t bits[3];
    memcpy(bits, parts, sizeof bits);
    return (uint32_t)zp_mix_bits(bits[0] ^ zp_mix_bits(bits[1] ^ zp_mix_bits(bits[2])));
}

static size_t slots_for(zp_range vertices)
{
    return 2 * (size_t)(vertices.end - vertices.begin) + 1;
}

typedef struct hashing {
    const zp_vec3 *positions;
    uint32_t *homes;
    uint64_t slot_count;
} hashing;

static bool hash_share(void *context, zp_share *share)
{
    const hashing *job = context;
    for (size_t i; zp_next_item(share, &i);)
        job->homes[i] = (uint32_t)(hash_of(job->positions[i]) * job->slot_count >> 32);
    return true;
}

/* Puts each vertex's home slot in `first_at`, where it stays until the vertex's turn comes. */
static void find_homes(const zp_vec3 *positions, zp_range vertices, uint32_t *first_at, int threads)
{
    if (vertices.begin == vertices.end)
        return;
    uint32_t *homes = &first_at[vertices.begin];
    hashing job = {&positions[vertices.begin], homes, slots_for(vertices)};
    zp_parallel_for(threads, vertices.end - vertices.begin, ZP_ITEMS_A_CHUNK, hash_share, &job,
                    NULL);
}

/* Open addressing. A vertex whose home is ZP_NONE is left out. */
static void weld(const zp_vec3 *positions, zp_range vertices, uint32_t *slots, uint32_t *first_at)
{
    const size_t slot_count = slots_for(vertices);
    memset(slots, 0xff, slot_count * sizeof *slots);
    for (uint32_t vertex = vertices.begin; vertex < vertices.end; vertex++) {
        if (vertex + LOOK_AHEAD < vertices.end && first_at[vertex + LOOK_AHEAD] != ZP_NONE)
            __builtin_prefetch(&slots[first_at[vertex + LOOK_AHEAD]]);
        size_t at = first_at[vertex];
        if (at == ZP_NONE)
            continue;
        while (slots[at] != ZP_NONE && !zp_equal(positions[slots[at]], positions[vertex]))
            at = at + 1 < slot_count ? at + 1 : 0;
        if (slots[at] == ZP_NONE)
            slots[at] = vertex;
        first_at[vertex] = slots[at];
    }
}

static zp_range copies_of(const zp_scene *scene, size_t object)
{
    const zp_rest_pose *rest = scene->objects.items[object].rest;
    return rest ? rest->copies : (zp_range){0, 0};
}

/* Each moved object is welded apart from the rest, so that its next move changes nothing here. */
static void weld_scene(const zp_scene *scene, zp_range all, uint32_t *slots, uint32_t *first_at,
                       int threads)
{
    const zp_vec3 *positions = scene->positions.items;
    find_homes(positions, all, first_at, threads);
    for (size_t i = 0; i < scene->objects.count; i++)
        for (uint32_t copy = copies_of(scene, i).begin; copy < copies_of(scene, i).end; copy++)
            first_at[copy] = ZP_NONE;
    weld(positions, all, slots, first_at);
    for (size_t i = 0; i < scene->objects.count; i++) {
        if (scene->objects.items[i].rest) {
            find_homes(positions, copies_of(scene, i), first_at, threads);
            weld(positions, copies_of(scene, i), slots, first_at);
        }
    }
}

static void *build(const zp_scene *scene, int threads, zp_error *error)
{
    const zp_range all = {0, (uint32_t)scene->positions.count};
    const size_t bytes = sizeof(zp_welds) + all.end * sizeof(uint32_t);
    uint32_t *slots = zp_alloc(slots_for(all), sizeof *slots, error);
    zp_welds *welds = slots ? zp_alloc(bytes, 1, error) : NULL;
    if (welds) {
        *welds = (zp_welds){.cost.bytes = bytes, .first_at = (uint32_t *)(welds + 1)};
        weld_scene(scene, all, slots, welds->first_at, threads);
    }
    free(slots);
    return welds;
}

const zp_welds *zp_scene_welds(const zp_scene *scene, int threads, zp_error *error)
{
    static const zp_table_kind kind = {ZP_TABLE_WELDS, build, zp_keep_if_same_mesh, free};
    return zp_scene_table(scene, &kind, threads, error);
}
