/* Each entry in turn is the colour that the palette so far serves worst, counting its pixels. So
 * the large flat areas of a drawing keep their own colours in every frame, and do not flicker. For
 * the same reason there is no dithering. */
#include "present/write/palette.h"

#include "core/base/color.h"
#include "core/base/memory.h"
#include "core/base/vec.h"

enum { BITS = 6, CELLS = 1 << 3 * BITS };

/* The pixels whose colours agree in their high bits. */
typedef struct bin {
    zp_vec3 color;           /* their sum, and then their mean */
    double pixels, distance; /* the squared distance to its entry */
    uint8_t entry;
} bin;

typedef struct histogram {
    uint32_t *bin_of; /* for each cell, from 1; 0: it has no pixels */
    ZP_ARRAY(bin) bins;
} histogram;

static uint32_t color_at(const zp_image *image, size_t x, size_t y)
{
    return zp_pixel_over(image->pixels[y * image->stride + x], ZP_WHITE);
}

static uint32_t cell_of(uint32_t color)
{
    return zp_channel(color, ZP_RED_SHIFT) >> (8 - BITS) << 2 * BITS |
           zp_channel(color, ZP_GREEN_SHIFT) >> (8 - BITS) << BITS |
           zp_channel(color, ZP_BLUE_SHIFT) >> (8 - BITS);
}

static size_t run_end(const zp_image *image, size_t x, size_t y)
{
    const uint32_t *row = &image->pixels[y * image->stride];
    size_t end = x + 1;
    while (end < (size_t)image->width && row[end] == row[x])
        end++;
    return end;
}

static bool count_run(histogram *seen, uint32_t color, double length, zp_error *error)
{
    uint32_t *number = &seen->bin_of[cell_of(color)];
    if (*number == 0) {
        if (!ZP_PUSH(seen->bins, (bin){.distance = INFINITY}, error))
            return false;
        *number = (uint32_t)seen->bins.count;
    }
    bin *at = &seen->bins.items[*number - 1];
    const zp_vec3 channels = {zp_channel(color, ZP_RED_SHIFT), zp_channel(color, ZP_GREEN_SHIFT),
                              zp_channel(color, ZP_BLUE_SHIFT)};
    at->color = zp_add_scaled(at->color, channels, length);
    at->pixels += length;
    return true;
}

/* Returns the bin that is now served worst, or NULL if all are exact. */
static const bin *add_entry(zp_palette *palette, zp_vec3 color, bin *bins, size_t count)
{
    const bin *worst = NULL;
    double worst_loss = 0;
    for (bin *at = bins; at < bins + count; at++) {
        const zp_vec3 offset = zp_sub(at->color, color);
        if (zp_dot(offset, offset) < at->distance) {
            at->distance = zp_dot(offset, offset);
            at->entry = (uint8_t)palette->count;
        }
        if (at->distance * at->pixels > worst_loss) {
            worst_loss = at->distance * at->pixels;
            worst = at;
        }
    }
    for (int axis = 0; axis < 3; axis++)
        palette->colors[palette->count][axis] = (uint8_t)lround(zp_component(color, axis));
    palette->count++;
    return worst;
}

static void choose_entries(bin *bins, size_t count, zp_palette *palette)
{
    const bin *next = bins;
    for (bin *at = bins; at < bins + count; at++) {
        at->color = zp_scale(at->color, 1 / at->pixels);
        next = at->pixels > next->pixels ? at : next;
    }
    for (palette->count = 0; next && palette->count < ZP_PALETTE_SIZE;)
        next = add_entry(palette, next->color, bins, count);
}

bool zp_make_palette(const zp_image *image, zp_palette *palette, uint8_t *indices, zp_error *error)
{
    const size_t width = (size_t)image->width, height = (size_t)image->height;
    histogram seen = {.bin_of = zp_alloc_zeroed(CELLS, sizeof *seen.bin_of, error)};
    bool ok = seen.bin_of && ZP_RESERVE(seen.bins, 1, error);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0, end = 0; ok && x < width; x = end) {
            end = run_end(image, x, y);
            ok = count_run(&seen, color_at(image, x, y), (double)(end - x), error);
        }
    if (ok)
        choose_entries(seen.bins.items, seen.bins.count, palette);
    for (size_t y = 0; ok && y < height; y++)
        for (size_t x = 0; x < width; x++)
            *indices++ = seen.bins.items[seen.bin_of[cell_of(color_at(image, x, y))] - 1].entry;
    free(seen.bin_of);
    free(seen.bins.items);
    return ok;
}
