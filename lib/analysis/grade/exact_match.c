#include "analysis/grade/exact_match.h"

enum {
    LEAST_EVIDENCE = 16,   /* pixels at crossings that every right z-buffer misses */
    LEAST_IMPROVEMENT = 8, /* the buggy one misses so many times fewer */
    EDGE_MISSES = 200      /* one in so many pixels near edges may differ */
};

/* Where a pixel may be sampled, from its centre, once the picture has been shifted. */
static const zp_vec2 offsets[] = {{0, 0}, {-0.5, -0.5}, {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}};

typedef struct sampler {
    const zp_marking *marking;
    zp_buggy_zbuffer zbuffer;
    zp_vec2 offset;
} sampler;

/* A sample that is exactly on an edge or a crossing may go either way, so a miss is tried again
 * just beside it. */
static bool misses(const sampler *by, zp_pixel pixel)
{
    static const zp_vec2 nudges[] = {
        {0, 0}, {0.01, 0.003}, {-0.01, -0.003}, {0.003, -0.01}, {-0.003, 0.01}};
    const zp_triangle_grid *grid = &by->marking->reference->grid;
    const zp_grid_cell cell = zp_grid_cell_at(grid, pixel.x, pixel.y);
    const zp_vec2 center = zp_pixel_center(pixel.x, pixel.y);
    for (size_t i = 0; i < ZP_COUNT_OF(nudges); i++) {
        const zp_vec2 point = {center.x + by->offset.x + nudges[i].x,
                               center.y + by->offset.y + nudges[i].y};
        if (zp_shows(by->marking, pixel, zp_draw_buggy_point(&by->zbuffer, grid, cell, point)))
            return false;
    }
    return zp_is_judged(by->marking, pixel.x, pixel.y);
}

/* It stops counting at `limit`. */
static size_t count_misses(const sampler *by, const zp_pixel_list *pixels, size_t limit)
{
    size_t count = 0;
    for (size_t i = 0; i < pixels->count && count < limit; i++)
        count += misses(by, pixels->items[i]);
    return count;
}

/* Only these can be so nearly right. */
static bool can_be_subtle(zp_bug bug)
{
    return bug == ZP_BUG_DEPTH_NOT_STEPPED || bug == ZP_BUG_LINEAR_DEPTH_IN_PERSPECTIVE ||
           bug == ZP_BUG_DEPTH_TRUNCATED;
}

bool zp_match_exactly(const zp_buggy_zbuffers *zbuffers, zp_marking *marking, zp_bug *bug,
                      zp_error *error)
{
    const zp_pixel_list *crossings = &marking->reference->crossings;
    const zp_pixel_list *edges = &marking->reference->near_edges;
    size_t evidence = marking->noise > 0 ? 0 : SIZE_MAX;
    for (size_t i = 0; i < ZP_COUNT_OF(offsets) && evidence >= LEAST_EVIDENCE; i++)
        evidence = count_misses(&(sampler){marking, .offset = offsets[i]}, crossings, evidence);
    if (evidence < LEAST_EVIDENCE)
        return true;

    /* Exact edges show that the program does not round its vertices, which also moves crossings. */
    const size_t edge_limit = edges->count / EDGE_MISSES + 1;
    size_t fewest = evidence / LEAST_IMPROVEMENT;
    sampler right = {.marking = NULL};
    for (size_t i = 0; i < zbuffers->count * ZP_COUNT_OF(offsets); i++) {
        const sampler buggy = {marking, zbuffers->items[i / ZP_COUNT_OF(offsets)],
                               offsets[i % ZP_COUNT_OF(offsets)]};
        const size_t count =
            can_be_subtle(buggy.zbuffer.bug) ? count_misses(&buggy, crossings, fewest) : fewest;
        if (count < fewest && count_misses(&buggy, edges, edge_limit) < edge_limit) {
            fewest = count;
            *bug = buggy.zbuffer.bug;
            right = (sampler){marking, .offset = buggy.offset};
        }
    }
    for (size_t i = 0; right.marking && i < crossings->count; i++) {
        const zp_pixel pixel = crossings->items[i];
        if (misses(&right, pixel) && !zp_is_marked(marking, pixel.x, pixel.y) &&
            !zp_mark_pixel(marking, pixel.x, pixel.y, error))
            return false;
    }
    return true;
}
