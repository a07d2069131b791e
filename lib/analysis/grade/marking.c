#include "analysis/grade/marking.h"

#include <limits.h>
#include <string.h>

#include "core/base/image.h"

enum {
    MAX_SHIFT = 2,    /* one pixel, and a half each for sampling corners and truncating */
    ROUNDING = 4,     /* of a channel that is interpolated and truncated */
    MAX_RINGING = 40, /* a rougher pixel is on an edge */
    NOISE_REACH = 3,  /* pixels */
    RUN_LENGTH = 16,
    EXTENSION_STEPS = 4 /* about as far as the reference's tolerances reach */
};

#define PLAIN_BACKGROUND_SHARE 0.6
#define NOISY_SHARE 0.04
#define SEAM_LEAK 0.35 /* Anti-aliasing each face by itself lets a quarter through between two. */

static zp_color_box allowed_at(const zp_marking *marking, int x, int y)
{
    const zp_reference *reference = marking->reference;
    return zp_color_box_over(reference->allowed[zp_pixel_index(reference, x, y)],
                             &marking->background_box);
}

static bool is_exact(const zp_marking *marking, zp_pixel pixel)
{
    const uint32_t exact = *zp_image_at(marking->reference->exact, pixel.x, pixel.y);
    return zp_shows(marking, pixel, exact ? zp_color_box_of(exact) : ZP_BACKGROUND_BOX);
}

/* ---- The picture's conventions ---- */

zp_color zp_commonest_color(const zp_marking *marking, const zp_pixel_list *pixels, double *share)
{
    enum { CANDIDATES = 16 };
    zp_color commonest = ZP_WHITE;
    size_t best_score = 0;
    *share = 0;
    for (size_t i = 0; i < pixels->count; i += pixels->count / CANDIDATES + 1) {
        const zp_color color = zp_marked_color(marking, pixels->items[i].x, pixels->items[i].y);
        size_t alike = 0, equal = 0;
        for (size_t j = 0; j < pixels->count; j++) {
            const zp_color other = zp_marked_color(marking, pixels->items[j].x, pixels->items[j].y);
            equal += other == color;
            alike += other == color || zp_color_distance(other, color) <= marking->tolerance;
        }
        if (alike + equal > best_score) {
            best_score = alike + equal;
            commonest = color;
            *share = (double)alike / (double)pixels->count;
        }
        if (2 * equal > pixels->count)
            break;
    }
    return commonest;
}

static void find_background(zp_marking *marking)
{
    double share;
    marking->background = zp_commonest_color(marking, &marking->reference->background, &share);
    marking->background_box = share >= PLAIN_BACKGROUND_SHARE
                                  ? zp_color_box_of(marking->background)
                                  : (zp_color_box){.high = {255, 255, 255}};
}

/* It is read from the pixels and not from the file's format, since a JPEG may have been saved again
 * as a PNG. The edges that a bug adds are too sharp or too few to count. */
static void find_noise(zp_marking *marking)
{
    const zp_pixel_list *smooth = &marking->reference->smooth;
    size_t rough = 0, sum = 0;
    for (size_t i = 0; i < smooth->count; i++) {
        const int x = smooth->items[i].x, y = smooth->items[i].y;
        const uint32_t own = zp_marked_color(marking, x, y);
        const int roughness = ZP_MAX(zp_roughness(zp_marked_color(marking, x - 1, y), own,
                                                  zp_marked_color(marking, x + 1, y)),
                                     zp_roughness(zp_marked_color(marking, x, y - 1), own,
                                                  zp_marked_color(marking, x, y + 1)));
        if (roughness > ZP_SMOOTH_ROUGHNESS && roughness <= MAX_RINGING) {
            rough++;
            sum += (size_t)roughness;
        }
    }
    const bool noisy = smooth->count > 0 && (double)rough > NOISY_SHARE * (double)smooth->count;
    marking->noise = noisy ? (int)(sum / smooth->count) + 1 : 0;
    marking->tolerance = noisy ? 2 * ROUNDING + 3 * marking->noise : ROUNDING;
}

/* A face in place of the background counts for more than one in place of another, so that a picture
 * whose colours are all wrong is still placed by its outline. */
static size_t misfit_at(const zp_marking *marking, zp_pixel pixel)
{
    if (is_exact(marking, pixel))
        return 0;
    const bool allowed = zp_shows(marking, pixel, allowed_at(marking, pixel.x, pixel.y));
    const bool covered = *zp_image_at(marking->reference->exact, pixel.x, pixel.y) != 0;
    if (covered && !zp_shows(marking, pixel, ZP_BACKGROUND_BOX))
        return allowed ? 1 : 2;
    return allowed ? 3 : 12;
}

static size_t misfit_of_shift(const zp_marking *marking, size_t limit)
{
    const zp_pixel_list *samples = &marking->reference->near_edges;
    size_t misfit = 0;
    for (size_t i = 0; i < samples->count && misfit < limit; i++)
        misfit += misfit_at(marking, samples->items[i]);
    return misfit;
}

static void find_shift(zp_marking *marking)
{
    static const int steps[2 * MAX_SHIFT + 1] = {0, -1, 1, -2, 2};
    zp_marking trial = *marking;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < ZP_COUNT_OF(steps) * ZP_COUNT_OF(steps); i++) {
        trial.shift_x = steps[i % ZP_COUNT_OF(steps)];
        trial.shift_y = steps[i / ZP_COUNT_OF(steps)];
        const size_t misfit = misfit_of_shift(&trial, least);
        if (misfit < least) {
            least = trial.misfit = misfit;
            *marking = trial;
        }
    }
    const zp_rect whole = {0, 0, marking->picture->width, marking->picture->height};
    const zp_rect both =
        zp_rect_intersect(whole, zp_rect_moved(whole, -marking->shift_x, -marking->shift_y));
    const int rim = ZP_MIN(whole.x1, whole.y1) > 8 * MAX_SHIFT;
    marking->judged = (zp_rect){both.x0 + rim, both.y0 + rim, both.x1 - rim, both.y1 - rim};
}

/* ---- Wrong pixels ---- */

/* How much brighter than the box a colour is; negative if it is darker. */
static int brightness_excess(const zp_color_box *box, uint32_t color)
{
    static const int percents[3] = {11, 59, 30};
    int above = 0, below = 0;
    for (int c = 0; c < 3; c++) {
        above += percents[c] * ((int)zp_channel(color, 8 * c) - box->high[c]);
        below += percents[c] * (box->low[c] - (int)zp_channel(color, 8 * c));
    }
    return (ZP_MAX(above, 0) - ZP_MAX(below, 0)) / 100;
}

typedef struct mean_excess {
    int brightness, channel; /* the latter in the channel where it is largest */
} mean_excess;

static mean_excess mean_excess_around(const zp_marking *marking, int x, int y)
{
    const zp_rect square = {x - NOISE_REACH, y - NOISE_REACH, x + NOISE_REACH + 1,
                            y + NOISE_REACH + 1};
    const zp_rect area = zp_rect_intersect(square, marking->judged);
    int sums[3] = {0}, brightness = 0;
    for (y = area.y0; y < area.y1; y++)
        for (x = area.x0; x < area.x1; x++) {
            const zp_color_box box = allowed_at(marking, x, y);
            const uint32_t color = zp_marked_color(marking, x, y);
            brightness += brightness_excess(&box, color);
            for (int c = 0; c < 3; c++)
                sums[c] += zp_channel_excess(&box, color, c);
        }
    const int count = (2 * NOISE_REACH + 1) * (2 * NOISE_REACH + 1);
    return (mean_excess){abs(brightness) / count,
                         ZP_MAX(abs(sums[0]), ZP_MAX(abs(sums[1]), abs(sums[2]))) / count};
}

/* To the most similar of the faces near a pixel, hidden or not. */
static int distance_to_faces(const zp_marking *marking, int x, int y, uint32_t color)
{
    const zp_triangle_grid *grid = &marking->reference->grid;
    const zp_grid_cell cell = zp_grid_cell_at(grid, x, y);
    int least = INT_MAX;
    for (size_t i = 0; i < cell.count; i++) {
        const zp_color_box colors =
            zp_triangle_colors_near(grid, cell.items[i], zp_pixel_center(x, y));
        if (colors.low[0] <= colors.high[0])
            least = ZP_MIN(least, zp_color_excess(&colors, color));
    }
    return least;
}

/* JPEG keeps a pixel's brightness fairly well, and smears its colour. Over a square its ringing
 * cancels out, and a wrong face does not. The limits are above what libjpeg comes to
 * on saturated colours, at qualities from 20 to 100. */
static bool exceeds_noise(const zp_marking *marking, const zp_color_box *box, int x, int y)
{
    const int noise = marking->noise, channel_limit = 36 + 2 * noise;
    const uint32_t color = zp_marked_color(marking, x, y);
    const int excess = zp_color_excess(box, color);
    if (abs(brightness_excess(box, color)) > 16 + 5 * noise)
        return true;
    /* Smearing does not arrive at the very colour of a hidden face. */
    if (excess > channel_limit && (zp_is_marked(marking, x - 1, y) ||
                                   3 * zp_color_distance(color, marking->background) < excess ||
                                   distance_to_faces(marking, x, y, color) < excess / 3))
        return true;
    const mean_excess mean = mean_excess_around(marking, x, y);
    return mean.brightness > 6 + noise || mean.channel > channel_limit;
}

static bool is_outside(const zp_marking *marking, int x, int y)
{
    return zp_is_judged(marking, x, y) &&
           !zp_shows(marking, (zp_pixel){(uint16_t)x, (uint16_t)y}, allowed_at(marking, x, y));
}

/* A faint, thin line between two faces of one surface. */
static bool is_seam(const zp_marking *marking, zp_color_box box, int x, int y)
{
    if (!(box.features & ZP_NEAR_SEAM))
        return false;
    for (int c = 0; c < 3; c++) {
        box.low[c] = (uint8_t)(box.low[c] * (1 - SEAM_LEAK));
        box.high[c] = (uint8_t)(box.high[c] + (255 - box.high[c]) * SEAM_LEAK);
    }
    if (zp_color_excess(&box, zp_marked_color(marking, x, y)) > marking->tolerance)
        return false;
    for (int i = 0; i < 25; i++)
        if (!is_outside(marking, x + i % 5 - 2, y + i / 5 - 2))
            return true;
    return false;
}

static zp_vec3 as_vector(uint32_t color)
{
    return (zp_vec3){zp_channel(color, 0), zp_channel(color, 8), zp_channel(color, 16)};
}

/* The background where it should not be. A box is wider than the blends that it stands for, so this
 * asks whether any face near the pixel, or its blend with the right one, could be mistaken for it.
 */
static bool is_hole(const zp_marking *marking, int x, int y)
{
    const int margin = 2 * marking->tolerance;
    if (zp_color_distance(zp_marked_color(marking, x, y), marking->background) >
            2 * marking->noise ||
        distance_to_faces(marking, x, y, marking->background) <= margin)
        return false;
    const zp_triangle_grid *grid = &marking->reference->grid;
    const zp_grid_cell cell = zp_grid_cell_at(grid, x, y);
    const zp_vec2 center = zp_pixel_center(x, y);
    const zp_vec3 right = as_vector(*zp_image_at(marking->reference->exact, x, y));
    const zp_vec3 to_background = zp_sub(as_vector(marking->background), right);
    for (size_t i = 0; i < cell.count; i++) {
        const zp_grid_triangle *triangle = &grid->triangles.items[cell.items[i]];
        const zp_vec3 run = zp_sub(as_vector(zp_triangle_color(grid, triangle, center)), right);
        if (zp_inset_of(triangle, center) >= -ZP_MAX_REACH && zp_dot(run, to_background) > 0 &&
            zp_length(zp_cross(zp_unit(run), to_background)) <= 2 * margin)
            return false;
    }
    return true;
}

/* A sharp filter, such as Lanczos's, takes an edge beyond the colours on either side of it. */
static int overshoot(const zp_color_box *box)
{
    int contrast = 0;
    for (int c = 0; c < 3; c++)
        contrast = ZP_MAX(contrast, box->high[c] - box->low[c]);
    return contrast / 8;
}

static bool is_wrong(const zp_marking *marking, int x, int y)
{
    const uint32_t color = zp_marked_color(marking, x, y);
    const uint32_t exact = *zp_image_at(marking->reference->exact, x, y);
    if (color == (exact ? exact : marking->background))
        return false;
    const zp_color_box box = allowed_at(marking, x, y);
    const int excess = zp_color_excess(&box, color);
    if (excess <= marking->tolerance + overshoot(&box) || is_seam(marking, box, x, y))
        return !box.background && is_hole(marking, x, y);
    return marking->noise == 0 || exceeds_noise(marking, &box, x, y);
}

bool zp_mark_pixel(zp_marking *marking, int x, int y, zp_error *error)
{
    marking->is_wrong.items[zp_pixel_index(marking->reference, x, y)] = true;
    return ZP_PUSH(marking->wrong, ((zp_pixel){(uint16_t)x, (uint16_t)y}), error);
}

void zp_align_picture(zp_marking *marking, const zp_reference *reference, const zp_image *picture,
                      bool flipped)
{
    *marking = (zp_marking){reference, picture, flipped, .wrong = marking->wrong,
                            .is_wrong = marking->is_wrong};
    find_noise(marking);
    find_background(marking);
    find_shift(marking);
    if (marking->shift_x != 0 || marking->shift_y != 0)
        find_noise(marking); /* the first time, the shift put edges among its samples */
}

/* Most of a picture is close to the exact one. This finds that out for a run of pixels at once, in
 * a form that the compiler makes vector code of. */
static bool run_is_exact(const zp_marking *marking, int x, int y)
{
    const uint32_t *drawn = zp_marked_pixel(marking, x, y);
    const uint32_t *exact = zp_image_at(marking->reference->exact, x, y);
    uint32_t expected[RUN_LENGTH];
    for (int i = 0; i < RUN_LENGTH; i++)
        expected[i] = (exact[i] ? exact[i] & 0xffffff : marking->background & 0xffffff) |
                      (drawn[i] & 0xff000000);
    const uint8_t *a = (const uint8_t *)drawn, *b = (const uint8_t *)expected;
    uint8_t most = 0;
    for (size_t i = 0; i < sizeof expected; i++) {
        const uint8_t difference = (uint8_t)(ZP_MAX(a[i], b[i]) - ZP_MIN(a[i], b[i]));
        most = ZP_MAX(most, difference);
    }
    return most <= marking->tolerance;
}

bool zp_mark_picture(zp_marking *marking, size_t limit, zp_error *error)
{
    const size_t pixels = zp_pixel_index(marking->reference, 0, marking->picture->height);
    if (!ZP_RESERVE(marking->is_wrong, pixels, error))
        return false;
    memset(marking->is_wrong.items, false, pixels);
    marking->wrong.count = 0;

    const zp_rect judged = marking->judged;
    for (int y = judged.y0; y < judged.y1 && marking->wrong.count <= limit; y++)
        for (int start = judged.x0; start < judged.x1; start += RUN_LENGTH) {
            const int end = ZP_MIN(start + RUN_LENGTH, judged.x1);
            if (end - start == RUN_LENGTH && run_is_exact(marking, start, y))
                continue;
            for (int x = start; x < end; x++)
                if (is_wrong(marking, x, y) && !zp_mark_pixel(marking, x, y, error))
                    return false;
        }
    return true;
}

/* A shaded face that has moved a little is not exact, but it is still the right face. */
static bool shows_other_face(const zp_marking *marking, zp_pixel pixel)
{
    if (is_exact(marking, pixel))
        return false;
    const zp_triangle_grid *grid = &marking->reference->grid;
    const zp_grid_triangle *nearest = zp_nearest_triangle(grid, pixel.x, pixel.y);
    return !nearest ||
           !zp_shows(marking, pixel,
                     zp_triangle_colors(grid, nearest, zp_pixel_center(pixel.x, pixel.y), 1.5));
}

bool zp_extend_marks(zp_marking *marking, zp_error *error)
{
    static const int neighbors[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    size_t next = 0;
    for (int step = 0; step < EXTENSION_STEPS; step++)
        for (const size_t end = marking->wrong.count; next < end; next++)
            for (int i = 0; i < 4; i++) {
                const int x = marking->wrong.items[next].x + neighbors[i][0];
                const int y = marking->wrong.items[next].y + neighbors[i][1];
                if (zp_is_judged(marking, x, y) && !zp_is_marked(marking, x, y) &&
                    shows_other_face(marking, (zp_pixel){(uint16_t)x, (uint16_t)y}) &&
                    !zp_mark_pixel(marking, x, y, error))
                    return false;
            }
    return true;
}

void zp_marking_free(zp_marking *marking)
{
    free(marking->wrong.items);
    free(marking->is_wrong.items);
}
