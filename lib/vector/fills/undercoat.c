/* A viewer blends each path's edge pixels with what is under them, so where two paths meet, up to a
 * quarter of the background shows through. Growing the paths would hide that, but moves every edge.
 *
 * The paths stay exact here, and lie on an undercoat: the same picture in a few rough tones, so
 * that what shows through is nearly the right colour. Where two tones meet there is a stroke under
 * both, which stops short of the silhouette. Nothing reaches outside the faces, so no zoom can show
 * it. */
#include "core/base/color.h"
#include "vector/drawing/cell_color.h"
#include "vector/fills/filler.h"

enum {
    FINEST_SHIFT = 5, /* a tone spans 32 steps of each channel, or more */
    TONE_COUNT = 1 << 3 * (8 - FINEST_SHIFT),
    BLOCK = 64,       /* pixels */
    BUSY_TONES = 40,  /* in a block; more are noise, and their mean will do for all */
    FACES_A_TONE = 5, /* at least, so that the undercoat adds few paths */
    FEW_FACES = 16,   /* so few may each have a tone */
};

/* A mean colour, weighted by area. */
typedef struct blend {
    double sums[3], weight;
} blend;

typedef struct block {
    blend mean;
    uint16_t tones[BUSY_TONES];
    int tone_count; /* one past the array's size if it is busy */
} block;

typedef struct undercoat {
    zp_filler *filler;
    zp_keyed *cells; /* the opaque ones, by colour and later by tone */
    size_t count;
    int width, height;
} undercoat;

static void blend_in(blend *mean, zp_color color, double area)
{
    const double weight = fmax(area, 1e-12);
    for (int i = 0; i < 3; i++)
        mean->sums[i] += zp_channel(color, 8 * i) * weight;
    mean->weight += weight;
}

static zp_color blend_color(const blend *mean)
{
    zp_rgba rgba = {{0, 0, 0, 255}};
    for (int i = 0; i < 3; i++)
        rgba.channel[i] = (float)(mean->sums[i] / mean->weight);
    return zp_rgba_color(rgba);
}

static uint16_t tone_of(zp_color color, int shift)
{
    uint32_t tone = 0;
    for (int i = 0; i < 3; i++)
        tone = tone << (8 - FINEST_SHIFT) | zp_channel(color, 8 * i) >> shift;
    return (uint16_t)tone;
}

static double area_of(const undercoat *work, uint32_t index)
{
    const zp_map *map = &work->filler->visible->map;
    const zp_cell *cell = &map->cells.items[index];
    return zp_convex_area(zp_cell_corners(map, cell), cell->outline.count);
}

static size_t block_of(const undercoat *work, uint32_t index)
{
    const zp_map *map = &work->filler->visible->map;
    const zp_vec2 middle = zp_cell_middle(map, &map->cells.items[index]);
    return (size_t)(middle.y / BLOCK) * (size_t)(work->width / BLOCK + 1) +
           (size_t)(middle.x / BLOCK);
}

static void note_tone(block *own, uint16_t tone)
{
    if (own->tone_count > BUSY_TONES)
        return;
    for (int i = 0; i < own->tone_count; i++)
        if (own->tones[i] == tone)
            return;
    if (own->tone_count < BUSY_TONES)
        own->tones[own->tone_count] = tone;
    own->tone_count++;
}

/* Following noise face by face would double the file. */
static bool calm_busy_blocks(undercoat *work, zp_error *error)
{
    const size_t count = (size_t)(work->width / BLOCK + 1) * (size_t)(work->height / BLOCK + 1);
    block *blocks = zp_alloc_zeroed(count, sizeof *blocks, error);
    if (!blocks)
        return false;
    for (size_t i = 0; i < work->count; i++) {
        const zp_keyed cell = work->cells[i];
        block *own = &blocks[block_of(work, cell.item)];
        blend_in(&own->mean, cell.key, area_of(work, cell.item));
        note_tone(own, tone_of(cell.key, FINEST_SHIFT));
    }
    for (size_t i = 0; i < work->count; i++) {
        const block *own = &blocks[block_of(work, work->cells[i].item)];
        if (own->tone_count > BUSY_TONES)
            work->cells[i].key = blend_color(&own->mean);
    }
    free(blocks);
    return true;
}

static int choose_shift(const undercoat *work)
{
    const size_t faces = work->filler->visible->visible_faces;
    const size_t most = faces <= FEW_FACES ? FEW_FACES : faces / FACES_A_TONE;
    int shift = FINEST_SHIFT;
    for (; shift < 8; shift++) {
        bool used[TONE_COUNT] = {false};
        size_t count = 0;
        for (size_t i = 0; i < work->count; i++) {
            count += !used[tone_of(work->cells[i].key, shift)];
            used[tone_of(work->cells[i].key, shift)] = true;
        }
        if (count <= most)
            break;
    }
    return shift;
}

/* Gives each cell its tone's mean colour as its key, and sorts them. */
static void choose_tones(undercoat *work)
{
    const int shift = choose_shift(work);
    blend means[TONE_COUNT] = {0};
    zp_color colors[TONE_COUNT];
    for (size_t i = 0; i < work->count; i++)
        blend_in(&means[tone_of(work->cells[i].key, shift)], work->cells[i].key,
                 area_of(work, work->cells[i].item));
    for (int tone = 0; tone < TONE_COUNT; tone++)
        colors[tone] = means[tone].weight > 0 ? blend_color(&means[tone]) : 0;
    for (size_t i = 0; i < work->count; i++)
        work->cells[i].key = colors[tone_of(work->cells[i].key, shift)];
    zp_sort_keyed(work->cells, work->cells + work->count, work->count);
}

/* False if the cells of a tone are all in one of the picture's paths anyway. */
static bool has_seams_within(const zp_filler *filler, zp_region tone)
{
    const zp_cell *first = zp_region_cell(filler, tone, 0);
    for (size_t i = 1; i < tone.count; i++)
        if (!zp_cells_look_alike(filler->visible, first, zp_region_cell(filler, tone, i)))
            return true;
    return tone.count > ZP_MAX_EDGES_A_PATH / 8 || zp_suits_bands(filler->visible, first);
}

static bool add_tones(undercoat *work, const zp_silhouette_mask *mask, zp_error *error)
{
    zp_filler *filler = work->filler;
    zp_item_array *pass = &filler->group->passes[ZP_UNDERCOAT];
    for (size_t first = 0, end; first < work->count; first = end) {
        end = zp_keyed_run_end(work->cells, first, work->count);
        const zp_region tone = {&work->cells[first], end - first};
        const size_t before = pass->count;
        if (!zp_add_flat(filler, tone, pass, error))
            return false;
        for (size_t i = before; i < pass->count; i++)
            if (!zp_add_seams(filler, mask, &pass->items[i], error))
                return false;
        if (!has_seams_within(filler, tone))
            pass->count = before;
    }
    return true;
}

bool zp_add_undercoat(zp_filler *filler, zp_error *error)
{
    const zp_visible_set *visible = filler->visible;
    const size_t count = visible->map.cells.count;
    undercoat work = {.filler = filler,
                      .cells = zp_alloc(2 * count, sizeof *work.cells, error),
                      .width = visible->view.desc.width,
                      .height = visible->view.desc.height};
    if (!work.cells)
        return false;
    zp_region bare = {&work.cells[count], 0};
    for (uint32_t i = 0; i < count; i++)
        if (zp_channel(filler->colors[i], ZP_ALPHA_SHIFT) == 255)
            work.cells[work.count++] = (zp_keyed){filler->colors[i], i};
        else
            work.cells[count + bare.count++].item = i;

    zp_silhouette_mask mask = {0};
    bool ok = zp_silhouette_mask_init(&mask, filler, bare, error) && calm_busy_blocks(&work, error);
    if (ok) {
        choose_tones(&work);
        ok = add_tones(&work, &mask, error);
    }
    free(mask.bits);
    free(work.cells);
    return ok;
}
