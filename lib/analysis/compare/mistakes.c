/* Finding the wrong pixels of one frame. */
#include <string.h>

#include "analysis/compare/judge.h"
#include "backends/backends.h"
#include "core/base/parallel.h"

enum { BLOCK_WIDTH = 32 }; /* pixels that are passed over at once if they all agree */

typedef struct mistake {
    uint32_t shown, expected;
} mistake;

typedef struct checker {
    const zp_truth *truth;
    const zp_layers *layers;
    zp_verdict *verdict;
    bool by_runs; /* see judge_run */
    zp_judge judge;
    zp_pixel_fragments drawn, right;
    size_t wrong_pixels;
} checker;

/* `upper`, which the ray hits, should have been drawn over `lower`. */
static bool is_missing(checker *self, uint32_t upper, uint32_t lower,
                       const zp_pixel_fragments *drawn, int x, int y)
{
    zp_judge *judge = &self->judge;
    if (!zp_is_in_front(judge, upper, lower, x, y) || zp_is_on_cut(judge, lower, x, y))
        return false;
    if (!self->truth->draft)
        return zp_is_certainly_covered(judge, upper, lower, drawn, x, y);
    /* A draft's edges were rounded as the back end's were, unless that cuts them. */
    return !self->verdict->backend->cuts_polygons ||
           (zp_polygon_cover(judge, upper, x, y) == ZP_COVER_CERTAIN &&
            !zp_is_on_cut(judge, upper, x, y));
}

static bool is_misplaced(checker *self, uint32_t shown, int x, int y)
{
    return shown != ZP_NONE && zp_polygon_cover(&self->judge, shown, x, y) == ZP_COVER_NONE;
}

/* The pieces of a back end that cuts are in order only where they truly overlap. */
static bool may_overlap_by_rounding(checker *self, uint32_t polygon, int x, int y)
{
    return self->verdict->backend->cuts_polygons &&
           (zp_polygon_cover(&self->judge, polygon, x, y) == ZP_COVER_AMBIGUOUS ||
            zp_is_on_cut(&self->judge, polygon, x, y));
}

static bool is_out_of_order(checker *self, uint32_t first, uint32_t second, int x, int y)
{
    return first != second && zp_is_in_front(&self->judge, first, second, x, y) &&
           !may_overlap_by_rounding(self, first, x, y) &&
           !may_overlap_by_rounding(self, second, x, y);
}

/* A layer is blended over a nearer one, or where it is not, or is missing though it is in front of
 * the opaque face. */
static mistake judge_blend(checker *self, int x, int y)
{
    const zp_pixel_fragments *drawn = &self->drawn, *right = &self->right;
    const uint32_t opaque = drawn->items[drawn->count - 1];
    size_t same = 0;
    while (same < drawn->count && same < right->count && drawn->items[same] == right->items[same])
        same++;
    for (size_t i = same; i + 1 < drawn->count; i++)
        if (is_out_of_order(self, drawn->items[i + 1], drawn->items[i], x, y))
            return (mistake){drawn->items[i], drawn->items[i + 1]};
    for (size_t i = same; i + 1 < drawn->count; i++)
        if (!zp_pixel_fragments_holds(right, drawn->items[i]) &&
            is_misplaced(self, drawn->items[i], x, y))
            return (mistake){drawn->items[i], drawn->items[i]};
    for (size_t i = same; i + 1 < right->count; i++)
        if (!zp_pixel_fragments_holds(drawn, right->items[i]) &&
            is_missing(self, right->items[i], opaque, drawn, x, y))
            return (mistake){opaque, right->items[i]};
    return (mistake){opaque, ZP_NONE};
}

static bool judge_pixel(checker *self, int x, int y, zp_error *error)
{
    const size_t at = zp_pixel_index(&self->truth->view.desc, x, y);
    const uint32_t nearest = self->truth->nearest[at];
    mistake found = {self->verdict->shown[at], ZP_NONE};
    if (found.shown != nearest && is_misplaced(self, found.shown, x, y)) {
        found.expected = found.shown;
    } else if (found.shown != nearest &&
               is_missing(self, nearest, found.shown, &(zp_pixel_fragments){0}, x, y)) {
        found.expected = nearest;
    } else if (self->layers) {
        if (!zp_pixel_fragments_read(&self->drawn, self->layers, found.shown, x, y, error) ||
            !zp_pixel_fragments_read(&self->right, self->truth->layers, nearest, x, y, error))
            return false;
        found = judge_blend(self, x, y);
    }
    self->verdict->shown[at] = found.shown;
    if (self->verdict->expected)
        self->verdict->expected[at] = found.expected;
    self->wrong_pixels += found.expected != ZP_NONE;
    return true;
}

/* For a draft of opaque faces, drawn whole by a back end of ours, whose edges are the z-buffer's.
 * Two planes cross along one line, so a run of pixels with the same pair is judged by its ends.
 * Returns where the run ends; or `x`, if its pixels must be judged one by one. */
static int judge_run(checker *self, int x, int end, int y)
{
    const size_t start = zp_pixel_index(&self->truth->view.desc, 0, y);
    const uint32_t *nearest = &self->truth->nearest[start], *shown = &self->verdict->shown[start];
    int last = x;
    while (last + 1 < end && nearest[last + 1] == nearest[x] && shown[last + 1] == shown[x])
        last++;
    if (!zp_is_in_front(&self->judge, nearest[x], shown[x], x, y) ||
        (last > x && !zp_is_in_front(&self->judge, nearest[x], shown[x], last, y)))
        return x;
    self->wrong_pixels += (size_t)(last + 1 - x);
    return last + 1;
}

static bool judge_row(checker *self, int y, zp_error *error)
{
    const int width = self->truth->view.desc.width;
    const size_t start = zp_pixel_index(&self->truth->view.desc, 0, y);
    const uint32_t *nearest = &self->truth->nearest[start], *shown = &self->verdict->shown[start];
    if (self->verdict->expected)
        memset(&self->verdict->expected[start], 0xff, (size_t)width * sizeof *shown);
    for (int from = 0; from < width; from += BLOCK_WIDTH) {
        const int to = ZP_MIN(from + BLOCK_WIDTH, width);
        if (!self->layers &&
            memcmp(&nearest[from], &shown[from], (size_t)(to - from) * sizeof *shown) == 0)
            continue;
        for (int x = from, next; x < to; x = ZP_MAX(next, x + 1)) {
            const bool differs = nearest[x] != shown[x];
            next = differs && self->by_runs ? judge_run(self, x, to, y) : x;
            if (next == x && (self->layers || differs) && !judge_pixel(self, x, y, error))
                return false;
        }
    }
    return true;
}

typedef struct checking {
    checker blank; /* which each thread copies */
    atomic_size_t wrong_pixels;
} checking;

static bool judge_share(void *context, zp_share *share)
{
    checking *job = context;
    checker self = job->blank;
    bool ok = true;
    for (size_t y; ok && zp_next_item(share, &y);)
        ok = judge_row(&self, (int)y, share->error);
    if (ok && self.judge.error.status != ZP_OK) {
        *share->error = self.judge.error;
        ok = false;
    }
    job->wrong_pixels += self.wrong_pixels;
    zp_judge_free(&self.judge);
    free(self.drawn.items);
    free(self.right.items);
    return ok;
}

bool zp_find_mistakes(const zp_truth *truth, const zp_layers *layers, zp_verdict *verdict,
                      zp_error *error)
{
    const zp_bvh *bvh =
        truth->draft ? NULL : zp_scene_bvh(truth->view.scene, truth->view.threads, error);
    if (!bvh && !truth->draft)
        return false;
    checking job = {.blank = {
                        .truth = truth,
                        .layers = layers,
                        .verdict = verdict,
                        .by_runs = truth->draft && !layers && !verdict->expected &&
                                   zp_is_built_in(verdict->backend) &&
                                   !verdict->backend->cuts_polygons,
                        .judge = {.view = &truth->view, .judged = verdict->renderer, .bvh = bvh},
                    }};
    const bool ok = zp_parallel_for(truth->view.threads, zp_rect_height(truth->view.screen),
                                    ZP_ROWS_A_CHUNK, judge_share, &job, error);
    verdict->wrong_pixels = job.wrong_pixels;
    return ok;
}
