#include "fast/clusters.h"

#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/base/system.h"

enum { CELLS = 1024 };

/* Above the 30 bits of place, a key keeps apart polygons that would spoil each other's cluster. */
#define LARGE_BIT (1u << 30)
#define TRANSLUCENT_BIT (1u << 31)

/* A cluster starts at triangle `triangle` of the fan of entry `entry`. */
typedef struct start {
    uint32_t entry, triangle;
} start;

typedef struct packer {
    const zp_mesh *mesh;
    zp_keyed *entries; /* the polygons, in Morton order */
    zp_vec3 origin;    /* and the side of the cube that Morton order runs through */
    double side;
    ZP_ARRAY(start) starts;
    zp_clusters *clusters;
} packer;

static double longest_side(const zp_box *box)
{
    const zp_vec3 size = zp_sub(box->max, box->min);
    return ZP_MAX(size.x, ZP_MAX(size.y, size.z));
}

/* Puts two zeros between the bits of a cell's number. */
static uint32_t spread_bits(double cell)
{
    uint32_t bits = (uint32_t)ZP_CLAMP(cell, 0, CELLS - 1);
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

static void fit_cube(packer *pack)
{
    const zp_mesh *mesh = pack->mesh;
    zp_box whole = zp_box_empty();
    for (size_t i = 0; i < mesh->polygon_count; i++)
        zp_box_include(&whole, mesh->positions[mesh->corners[mesh->polygons[i].first_corner]]);
    whole = zp_mesh_bulk(mesh, whole, 4);
    pack->origin = whole.min;
    pack->side = longest_side(&whole);
}

static bool make_keys(void *context, zp_share *share)
{
    const packer *pack = context;
    const zp_mesh *mesh = pack->mesh;
    const double side = pack->side, cells_per_unit = side > 0 ? CELLS / side : 0;
    for (size_t i; zp_next_item(share, &i);) {
        const zp_box box = zp_mesh_polygon_bounds(mesh, i);
        const zp_vec3 cell = zp_scale(zp_sub(zp_box_center(&box), pack->origin), cells_per_unit);
        uint32_t key = spread_bits(cell.x) | spread_bits(cell.y) << 1 | spread_bits(cell.z) << 2;
        if (longest_side(&box) > side / 4)
            key |= LARGE_BIT;
        if (mesh->polygons[i].flags & ZP_POLYGON_TRANSLUCENT)
            key |= TRANSLUCENT_BIT;
        pack->entries[i] = (zp_keyed){key, (uint32_t)i};
    }
    return true;
}

static uint32_t fan_size(const packer *pack, uint32_t entry)
{
    return pack->mesh->polygons[pack->entries[entry].item].corner_count - 2u;
}

static bool fits_one_cluster(const packer *pack, uint32_t first, uint32_t end)
{
    if (end - first > ZP_CLUSTER_SIZE)
        return false;
    uint32_t triangles = 0;
    for (uint32_t entry = first; entry < end; entry++)
        triangles += fan_size(pack, entry);
    return triangles <= ZP_CLUSTER_SIZE;
}

static bool pack_in_order(packer *pack, uint32_t first, uint32_t end, zp_error *error)
{
    uint32_t next = 0; /* the triangle of this entry at which a cluster starts */
    for (uint32_t entry = first; entry < end; entry++) {
        const uint32_t size = fan_size(pack, entry);
        for (; next < size; next += ZP_CLUSTER_SIZE)
            if (!ZP_PUSH(pack->starts, ((start){entry, next}), error))
                return false;
        next -= size;
    }
    return true;
}

/* Halves space, a bit of the key at a time, until what is left fits one cluster. */
static bool pack_range(packer *pack, uint32_t first, uint32_t end, zp_error *error)
{
    const uint32_t differing = pack->entries[first].key ^ pack->entries[end - 1].key;
    if (differing == 0 || (differing < TRANSLUCENT_BIT && fits_one_cluster(pack, first, end)))
        return pack_in_order(pack, first, end, error);

    const uint32_t bit = 1u << (31 - __builtin_clz(differing));
    uint32_t low = first, high = end - 1;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(pack->entries[middle].key & bit ? &high : &low) = middle;
    }
    return pack_range(pack, first, high, error) && pack_range(pack, high, end, error);
}

static void fill_cluster(const packer *pack, size_t index, zp_clusters *clusters)
{
    const zp_mesh *mesh = pack->mesh;
    const start end = pack->starts.items[index + 1];
    zp_cluster *cluster = &clusters->items[index];
    zp_cluster_info *info = &clusters->infos[index];
    start at = pack->starts.items[index];
    *info = (zp_cluster_info){.translucent = pack->entries[at.entry].key & TRANSLUCENT_BIT};

    zp_box box = zp_box_empty();
    for (int slot = 0; slot < ZP_CLUSTER_SIZE; slot++) {
        const uint32_t polygon = pack->entries[at.entry].item;
        const uint32_t *ring = &mesh->corners[mesh->polygons[polygon].first_corner];
        info->many_corners |= mesh->polygons[polygon].corner_count > ZP_CLUSTER_SIZE;
        cluster->polygons[slot] = polygon;
        cluster->colors[slot] = mesh->polygons[polygon].color;
        for (uint32_t k = 0; k < 3; k++) {
            cluster->vertices[k][slot] = ring[k ? at.triangle + k : 0];
            zp_box_include(&box, mesh->positions[cluster->vertices[k][slot]]);
        }
        const start next = at.triangle + 1 < fan_size(pack, at.entry)
                               ? (start){at.entry, at.triangle + 1}
                               : (start){at.entry + 1, 0};
        if (next.entry != end.entry || next.triangle != end.triangle)
            at = next;
        else if (info->count == 0)
            info->count = (uint16_t)(slot + 1);
    }
    zp_cluster_set_box(info, &box);
}

static bool fill_share(void *context, zp_share *share)
{
    const packer *pack = context;
    for (size_t i; zp_next_item(share, &i);)
        fill_cluster(pack, i, pack->clusters);
    return true;
}

static zp_clusters *fill_clusters(packer *pack, int threads, zp_error *error)
{
    zp_clusters *clusters = zp_alloc_zeroed(1, sizeof *clusters, error);
    if (!clusters)
        return NULL;
    clusters->count = pack->starts.count - 1;
    clusters->items = zp_alloc_aligned(clusters->count, sizeof *clusters->items, error);
    clusters->infos = zp_alloc(clusters->count, sizeof *clusters->infos, error);
    if (!clusters->items || !clusters->infos) {
        zp_clusters_destroy(clusters);
        return NULL;
    }
    pack->clusters = clusters;
    zp_parallel_for(threads, clusters->count, ZP_ITEMS_A_CHUNK / ZP_CLUSTER_SIZE, fill_share, pack,
                    NULL);
    clusters->cost.bytes = clusters->count * (sizeof(zp_cluster) + sizeof(zp_cluster_info));
    return clusters;
}

zp_clusters *zp_clusters_create(const zp_mesh *mesh, int threads, zp_error *error)
{
    const uint32_t count = (uint32_t)mesh->polygon_count;
    threads = zp_thread_count(threads);

    packer pack = {.mesh = mesh, .entries = zp_alloc(count, sizeof(zp_keyed), error)};
    zp_keyed *spare = zp_alloc(count, sizeof *spare, error);
    bool ok = pack.entries && spare;
    if (ok) {
        fit_cube(&pack);
        zp_parallel_for(threads, count, ZP_ITEMS_A_CHUNK, make_keys, &pack, NULL);
        zp_sort_keyed(pack.entries, spare, count);
    }
    free(spare);

    ok = ok && (count == 0 || pack_range(&pack, 0, count, error)) &&
         ZP_PUSH(pack.starts, ((start){count, 0}), error);
    zp_clusters *clusters = ok ? fill_clusters(&pack, threads, error) : NULL;
    free(pack.entries);
    free(pack.starts.items);
    return clusters;
}

void zp_cluster_set_box(zp_cluster_info *info, const zp_box *box)
{
    info->center = zp_box_center(box);
    const zp_vec3 above = zp_sub(box->max, info->center), below = zp_sub(info->center, box->min);
    for (int axis = 0; axis < 3; axis++) {
        const double reach = ZP_MAX(zp_component(above, axis), zp_component(below, axis));
        info->reach[axis] = nextafterf((float)reach, INFINITY);
    }
}

void zp_clusters_destroy(zp_clusters *clusters)
{
    if (!clusters)
        return;
    free(clusters->items);
    free(clusters->infos);
    free(clusters);
}
