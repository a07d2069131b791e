#include "analysis/grade/evidence.h"

#include "core/base/image.h"
#include "core/base/sort.h"

static zp_vec2 center_of(const zp_clue *clue)
{
    return zp_pixel_center(clue->pixel.x, clue->pixel.y);
}

/* Of the faces near a pixel and the background, the one whose colour is most like the picture's. */
static zp_clue read_clue(const zp_marking *marking, zp_pixel pixel)
{
    const zp_triangle_grid *grid = &marking->reference->grid;
    const zp_grid_cell cell = zp_grid_cell_at(grid, pixel.x, pixel.y);
    const uint32_t color = zp_marked_color(marking, pixel.x, pixel.y);
    zp_clue clue = {pixel, .expected = zp_nearest_triangle(grid, pixel.x, pixel.y)};
    double least = zp_color_distance(marking->background, color) + 0.5;
    for (size_t i = 0; i < cell.count; i++) {
        const zp_grid_triangle *triangle = &grid->triangles.items[cell.items[i]];
        const double inset = zp_inset_of(triangle, center_of(&clue));
        if (inset < -ZP_MAX_REACH / 2)
            continue;
        const zp_color_box colors = zp_triangle_colors(grid, triangle, center_of(&clue), 1);
        const double misfit = zp_color_excess(&colors, color) + (inset < 0 ? 0.75 : 0);
        if (misfit < least) {
            least = misfit;
            clue.shown = triangle;
        }
    }
    clue.foreign = least > 2 * marking->tolerance + 1;
    return clue;
}

static void read_clues(const zp_marking *marking, const zp_pixel_list *sample,
                       zp_evidence *evidence)
{
    evidence->count = sample->count;
    for (size_t i = 0; i < sample->count; i++)
        evidence->clues[i] = read_clue(marking, sample->items[i]);
}

void zp_gather_evidence(zp_marking *marking, zp_evidence *evidence)
{
    zp_pixel pixels[ZP_MAX_CLUES];
    zp_pixel_list sample = {pixels, zp_sample_pixels(&marking->wrong, ZP_MAX_CLUES, pixels), 0};
    read_clues(marking, &sample, evidence);
    if (marking->reference->background.count > 0)
        return;

    zp_pixel foreign_pixels[ZP_MAX_CLUES];
    zp_pixel_list foreign = {.items = foreign_pixels};
    for (size_t i = 0; i < evidence->count; i++)
        if (evidence->clues[i].foreign)
            foreign.items[foreign.count++] = evidence->clues[i].pixel;
    double share;
    marking->background = zp_commonest_color(marking, &foreign, &share);
    marking->background_box = zp_color_box_of(marking->background);
    read_clues(marking, &sample, evidence);
}

/* ---- Which face in place of which ---- */

static uint32_t polygon_of(const zp_grid_triangle *triangle)
{
    return triangle ? triangle->polygon : ZP_NONE;
}

static zp_mixup mixup_of(const zp_marking *marking, const zp_clue *clue)
{
    const zp_pixel pixel = clue->pixel;
    const uint32_t exact = *zp_image_at(marking->reference->exact, pixel.x, pixel.y);
    return (zp_mixup){.shown = clue->foreign ? ZP_FOREIGN_COLOR : polygon_of(clue->shown),
                      .expected = polygon_of(clue->expected),
                      .x = pixel.x + marking->shift_x,
                      .y = pixel.y + marking->shift_y,
                      .shown_color = zp_marked_color(marking, pixel.x, pixel.y),
                      .expected_color = exact ? exact : marking->background};
}

void zp_list_mixups(const zp_marking *marking, const zp_evidence *evidence, zp_grade *grade)
{
    zp_mixup mixups[ZP_MAX_CLUES];
    zp_ranked ranks[ZP_MAX_CLUES];
    size_t count = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        const zp_mixup own = mixup_of(marking, &evidence->clues[i]);
        size_t at = 0;
        while (at < count && (mixups[at].shown != own.shown || mixups[at].expected != own.expected))
            at++;
        if (at == count)
            mixups[count++] = own;
        mixups[at].share += 1 / (double)evidence->count;
        ranks[at] = (zp_ranked){-mixups[at].share, (uint32_t)at};
    }
    zp_sort_ranked(ranks, count);
    grade->mixup_count = ZP_MIN(count, ZP_MAX_MIXUPS);
    for (size_t i = 0; i < grade->mixup_count; i++)
        grade->mixups[i] = mixups[ranks[i].item];
}

/* ---- Cracks ---- */

/* Right pixels lie close by on two opposite sides. */
static bool is_thin(const zp_marking *marking, zp_pixel pixel)
{
    enum { MAX_WIDTH = 4 };
    static const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    for (int i = 0; i < 4; i++) {
        int width = 1;
        for (int sign = -1; sign <= 1; sign += 2)
            for (int step = sign;
                 width <= MAX_WIDTH && zp_is_marked(marking, pixel.x + step * directions[i][0],
                                                    pixel.y + step * directions[i][1]);
                 step += sign)
                width++;
        if (width <= MAX_WIDTH)
            return true;
    }
    return false;
}

/* Near an edge, or near the row of a vertex, where scan conversion splits a triangle in two. */
static bool is_on_seam(const zp_marking *marking, const zp_clue *clue)
{
    const zp_reference *reference = marking->reference;
    bool on_seam =
        reference->allowed[zp_pixel_index(reference, clue->pixel.x, clue->pixel.y)].features &
        ZP_NEAR_SEAM;
    for (int i = 0; i < 3; i++)
        on_seam |= fabs(clue->expected->vertices[i].position.y - center_of(clue).y) <= 2;
    return on_seam || zp_inset_of(clue->expected, center_of(clue)) <= ZP_MAX_REACH;
}

/* Anti-aliasing blends a crack with the faces beside it. */
static bool shows_through(const zp_marking *marking, const zp_clue *clue)
{
    const zp_triangle_grid *grid = &marking->reference->grid;
    const zp_grid_cell cell = zp_grid_cell_at(grid, clue->pixel.x, clue->pixel.y);
    zp_color_box all = ZP_BACKGROUND_BOX;
    for (size_t i = 0; i < cell.count; i++) {
        const zp_color_box colors = zp_triangle_colors_near(grid, cell.items[i], center_of(clue));
        zp_color_box_include(&all, &colors);
    }
    return marking->noise > 0 || zp_shows(marking, clue->pixel, all);
}

bool zp_shows_cracks(const zp_marking *marking, const zp_evidence *evidence)
{
    size_t cracks = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        const zp_clue *clue = &evidence->clues[i];
        cracks += clue->expected && is_on_seam(marking, clue) && is_thin(marking, clue->pixel) &&
                  shows_through(marking, clue);
    }
    return 10 * cracks >= 8 * evidence->count;
}

/* ---- Depth of an unknown origin and unit ---- */

static double nearness_at(const zp_grid_triangle *triangle, const zp_clue *clue)
{
    return zp_linear_at(&triangle->nearness, center_of(clue));
}

bool zp_fit_cleared_depth(const zp_triangle_grid *grid, const zp_evidence *evidence,
                          zp_buggy_zbuffer *fitted)
{
    double depths[ZP_MAX_CLUES];
    size_t count = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        const zp_clue *clue = &evidence->clues[i];
        if (clue->expected && !clue->shown && !clue->foreign)
            depths[count++] =
                zp_depth_of_nearness(&grid->projection, nearness_at(clue->expected, clue));
    }
    if (2 * count <= evidence->count)
        return false;
    /* Everything beyond the origin is missing, so that is just before the nearest missing point. */
    zp_sort_numbers(depths, count);
    const double nearest = depths[count / 100];
    *fitted =
        (zp_buggy_zbuffer){ZP_BUG_DEPTH_CLEARED_TO_ZERO, .origin = nearest - 1e-9 * fabs(nearest)};
    return true;
}

/* The face shown and the face expected got one whole number, so no step lies between the two. */
typedef struct tie_list {
    zp_interval items[ZP_MAX_CLUES];
    size_t count;
} tie_list;

/* Of the places at which steps of `unit` could fall, the one that splits the fewest ties. */
static size_t fewest_splits(const tie_list *ties, double unit, double *origin)
{
    enum { PHASES = 32 };
    int changes[2 * PHASES + 1] = {0};
    for (size_t i = 0; i < ties->count; i++) {
        const double start = ties->items[i].start / unit, phase = start - floor(start);
        const double length = (ties->items[i].end - ties->items[i].start) / unit;
        const int first = ZP_MIN((int)ceil(phase * PHASES), PHASES);
        changes[first]++;
        changes[ZP_CLAMP((int)ceil((phase + ZP_MIN(length, 1)) * PHASES), first, first + PHASES)]--;
    }
    int splits[PHASES] = {0}, best = 0;
    for (int i = 0, open = 0; i < 2 * PHASES; i++) {
        open += changes[i];
        splits[i % PHASES] += open;
    }
    for (int i = 1; i < PHASES; i++)
        best = splits[i] < splits[best] ? i : best;
    *origin = unit * best / PHASES;
    return (size_t)splits[best];
}

bool zp_fit_truncated_depth(const zp_triangle_grid *grid, const zp_evidence *evidence,
                            zp_bug_form form, int range, zp_buggy_zbuffer *fitted)
{
    enum { MAX_TRIALS = 400 };
    const bool of_nearness = form == ZP_FORM_NEARNESS_FLOORED;
    tie_list ties = {.count = 0};
    double gaps[ZP_MAX_CLUES], low = INFINITY, high = -INFINITY;
    size_t earlier_shown = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        const zp_clue *clue = &evidence->clues[i];
        if (!clue->shown || !clue->expected || clue->foreign)
            continue;
        zp_interval tie = {nearness_at(clue->shown, clue), nearness_at(clue->expected, clue)};
        if (!of_nearness)
            tie = (zp_interval){-zp_depth_of_nearness(&grid->projection, tie.start),
                                -zp_depth_of_nearness(&grid->projection, tie.end)};
        if (!(tie.start < tie.end && isfinite(tie.end - tie.start)))
            continue;
        earlier_shown += clue->shown < clue->expected;
        low = ZP_MIN(low, tie.start);
        high = ZP_MAX(high, tie.end);
        gaps[ties.count] = tie.end - tie.start;
        ties.items[ties.count++] = tie;
    }
    /* A tie always goes one way, so the face shown is always the earlier or always the later. */
    if (2 * ties.count <= evidence->count ||
        10 * ZP_MIN(earlier_shown, ties.count - earlier_shown) > ties.count)
        return false;

    /* The unit is tried so finely that the steps move by
     * a small part of one, from one end of the ties to the other. */
    zp_sort_numbers(gaps, ties.count);
    const double least = gaps[ties.count * 9 / 10] * pow(1.5, range), most = 1.5 * least;
    const double trials = ZP_MIN(MAX_TRIALS, 8 + 12 * (high - low) / least);
    for (size_t i = 0; i < ties.count; i++)
        ties.items[i] = (zp_interval){ties.items[i].start - low, ties.items[i].end - low};
    *fitted = (zp_buggy_zbuffer){ZP_BUG_DEPTH_TRUNCATED, form,
                                 .first_wins = 2 * earlier_shown > ties.count};
    size_t fewest = SIZE_MAX;
    for (int trial = 0; trial < trials; trial++) {
        const double unit = least + (most - least) * trial / trials;
        double origin;
        const size_t splits = fewest_splits(&ties, unit, &origin);
        if (splits < fewest) {
            fewest = splits;
            fitted->unit = unit;
            fitted->origin = of_nearness ? low + origin : -(low + origin);
        }
    }
    return fewest < ties.count / 2;
}
