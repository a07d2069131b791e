/* Finding the links: each polygon is scanned over the right picture. */
#include "analysis/compare/precedence.h"

#include <string.h>

#include "analysis/compare/judge.h"
#include "core/base/parallel.h"
#include "core/raster/scan.h"
#include "core/scene/rounding.h"

enum {
    POLYGONS_A_BATCH = 512,
    ROWS_A_BATCH = 16,
    /* Links to remember, which should be those of a row or two; layers make many more. */
    RECENT_LINKS = 1 << 14,
    RECENT_LAYER_LINKS = 1 << 18,
    /* A translucent layer is always linked to this many under it, so that the pixels at stake are
     * known, and to a deeper one only if no chain of edges leads from there already. */
    LAYER_REACH = 8,
    WORD_BITS = 64,
};

/* The work is cut into batches in a way that does not depend on threads, so nor does the result. */
typedef ZP_ARRAY(zp_link) batch;

typedef struct depth_range {
    double nearest, farthest;
} depth_range;

typedef struct linker {
    const zp_truth *truth;
    const depth_range *ranges; /* of the polygons that are wanted */
    zp_judge judge;
    batch *found;
    zp_draw_list outline;
    zp_span *spans;
    zp_pixel_fragments fragments, previous;
    ZP_ARRAY(uint64_t) chained; /* for each fragment, a bit for each that edges lead up from */
    uint32_t *recent;           /* by a hash of its ends, where a link may be in `found` */
    uint32_t recent_count;
    zp_error error;
} linker;

/* Most pairs lie apart in depth, which settles everything. */
static zp_link new_link(const linker *self, uint32_t from, uint32_t to)
{
    if (self->ranges[to].farthest < self->ranges[from].nearest)
        return (zp_link){from, to, .certain = true};
    return (zp_link){from, to, .crosses = zp_polygons_cross(self->judge.view, from, to, NULL)};
}

/* `to` is the right polygon along `run`, which `from` covers. */
static const zp_link *note_link(linker *self, uint32_t from, uint32_t to, zp_span run)
{
    uint32_t *slot = &self->recent[(from * 0x9e3779b1u + to) & (self->recent_count - 1)];
    batch *found = self->found;
    if (*slot >= found->count || found->items[*slot].from != from || found->items[*slot].to != to) {
        *slot = (uint32_t)found->count;
        const zp_link fresh = new_link(self, from, to);
        if (!ZP_PUSH(*found, fresh, &self->error))
            return NULL;
    }
    zp_link *link = &found->items[*slot];
    link->pixels = (link->pixels + (uint32_t)(run.x1 - run.x0)) & 0x3fffffff;
    /* The lead changes evenly along a run, so it is greatest at an end. */
    if (!link->certain)
        link->certain =
            zp_is_in_front(&self->judge, to, from, run.x0, run.y) ||
            (run.x1 - run.x0 > 1 && zp_is_in_front(&self->judge, to, from, run.x1 - 1, run.y));
    return link;
}

static bool link_span(linker *self, uint32_t polygon, zp_span span)
{
    const zp_truth *truth = self->truth;
    const uint32_t *nearest = &truth->nearest[zp_pixel_index(&truth->view.desc, 0, span.y)];
    for (int start = span.x0, end; start < span.x1; start = end) {
        const uint32_t right = nearest[start];
        for (end = start + 1; end < span.x1 && nearest[end] == right;)
            end++;
        if (right != polygon && right != ZP_NONE &&
            !note_link(self, polygon, right, (zp_span){span.y, start, end}))
            return false;
    }
    return true;
}

static bool link_polygon(linker *self, uint32_t polygon)
{
    const zp_view *view = &self->truth->view;
    zp_draw_list *outline = &self->outline;
    zp_draw_list_clear(outline);
    if (!zp_draw_list_add(outline, view, polygon, &self->error))
        return false;
    if (outline->pieces.count == 0)
        return true;
    const size_t count = zp_scan_outline(outline->points.items, outline->points.count,
                                         ZP_RULE_TOP_LEFT, view->screen, self->spans);
    for (size_t i = 0; i < count; i++)
        if (!link_span(self, polygon, self->spans[i]))
            return false;
    return true;
}

/* The layers under this one have been linked. */
static bool link_layer(linker *self, const zp_pixel_fragments *fragments, size_t upper,
                       size_t words, zp_span run)
{
    uint64_t *chained = &self->chained.items[upper * words];
    for (size_t lower = upper + 1; lower < fragments->count && fragments->items[lower] != ZP_NONE;
         lower++) {
        const uint64_t word = chained[lower / WORD_BITS], bit = (uint64_t)1 << lower % WORD_BITS;
        if (word & bit && lower > upper + LAYER_REACH) {
            lower += (size_t)__builtin_ctzll(~(word >> lower % WORD_BITS) | 1ull << 63) - 1;
            continue;
        }
        const zp_link *link =
            note_link(self, fragments->items[lower], fragments->items[upper], run);
        if (!link)
            return false;
        if (word & bit || link->crosses || !link->certain)
            continue;
        chained[lower / WORD_BITS] |= bit;
        for (size_t i = lower / WORD_BITS; i < words; i++)
            chained[i] |= self->chained.items[lower * words + i];
    }
    return true;
}

static bool link_fragments(linker *self, const zp_pixel_fragments *fragments, zp_span run)
{
    const size_t words = fragments->count / WORD_BITS + 1;
    if (!ZP_RESERVE(self->chained, fragments->count * words + 1, &self->error))
        return false;
    memset(self->chained.items, 0, fragments->count * words * sizeof *self->chained.items);
    for (size_t upper = fragments->count; upper-- > 0;)
        if (!link_layer(self, fragments, upper, words, run))
            return false;
    return true;
}

static bool same_fragments(const zp_pixel_fragments *a, const zp_pixel_fragments *b)
{
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

/* Every translucent layer that shows is right where it is, over those behind it. */
static bool link_layers_of_row(linker *self, int y)
{
    const zp_truth *truth = self->truth;
    const uint32_t *nearest = &truth->nearest[zp_pixel_index(&truth->view.desc, 0, y)];
    zp_span run = {y, 0, 0};
    for (self->previous.count = 0; run.x1 < truth->view.screen.x1; run.x1++) {
        if (!zp_pixel_fragments_read(&self->fragments, truth->layers, nearest[run.x1], run.x1, y,
                                     &self->error))
            return false;
        if (same_fragments(&self->fragments, &self->previous))
            continue;
        if (!link_fragments(self, &self->previous, run))
            return false;
        const zp_pixel_fragments spare = self->previous;
        self->previous = self->fragments;
        self->fragments = spare;
        run.x0 = run.x1;
    }
    return link_fragments(self, &self->previous, run);
}

typedef struct job {
    const zp_truth *truth;
    const bool *wanted; /* for each polygon; NULL: all */
    depth_range *ranges;
    batch *batches; /* of polygons, then of rows */
    size_t polygon_batches, batch_count;
} job;

/* Widened, so that polygons in one plane or touching do not lie apart. */
static depth_range depth_range_of(const zp_view *view, uint32_t polygon)
{
    const zp_scene *scene = view->scene;
    const zp_polygon *shape = &scene->polygons.items[polygon];
    const double margin =
        ZP_GRAZING_FACTOR *
        (zp_polygon_misfit(scene, view->planes, polygon) +
         zp_arithmetic_error(scene, zp_polygon_vertices(scene, shape), shape->corner_count));
    return (depth_range){zp_view_sort_key(view, polygon, ZP_SORT_NEAREST) - margin,
                         zp_view_sort_key(view, polygon, ZP_SORT_FARTHEST) + margin};
}

static bool link_batch(linker *self, const job *work, size_t index)
{
    const zp_view *view = &self->truth->view;
    bool ok = true;
    if (index < work->polygon_batches) {
        const size_t first = index * POLYGONS_A_BATCH;
        for (size_t i = first; ok && i < ZP_MIN(first + POLYGONS_A_BATCH, view->polygon_count); i++)
            ok = (work->wanted && !work->wanted[i]) || link_polygon(self, (uint32_t)i);
        return ok;
    }
    const int first = (int)(index - work->polygon_batches) * ROWS_A_BATCH;
    for (int y = first; ok && y < ZP_MIN(first + ROWS_A_BATCH, view->screen.y1); y++)
        ok = link_layers_of_row(self, y);
    return ok;
}

static bool find_depth_ranges(void *context, zp_share *share)
{
    const job *work = context;
    for (size_t polygon; zp_next_item(share, &polygon);)
        if (!work->wanted || work->wanted[polygon])
            work->ranges[polygon] = depth_range_of(&work->truth->view, (uint32_t)polygon);
    return true;
}

static bool link_share(void *context, zp_share *share)
{
    const job *work = context;
    const zp_view *view = &work->truth->view;
    linker self = {.truth = work->truth, .ranges = work->ranges, .judge = {.view = view}};
    self.spans = zp_alloc(zp_rect_height(view->screen), sizeof *self.spans, &self.error);
    self.recent_count = work->truth->layers ? RECENT_LAYER_LINKS : RECENT_LINKS;
    self.recent = zp_alloc_zeroed(self.recent_count, sizeof *self.recent, &self.error);
    bool ok = self.spans && self.recent;
    for (size_t i; ok && zp_next_item(share, &i);) {
        batch found = {0};
        self.found = &found;
        ok = link_batch(&self, work, i);
        work->batches[i] = found;
    }
    *share->error = self.error;
    zp_draw_list_free(&self.outline);
    free(self.spans);
    free(self.fragments.items);
    free(self.previous.items);
    free(self.chained.items);
    free(self.recent);
    return ok;
}

/* A counting sort of the certain links by where they start. */
static bool gather_links(zp_precedence *graph, const job *work, zp_error *error)
{
    size_t *starts = graph->starts =
        zp_alloc_zeroed((size_t)graph->polygon_count + 1, sizeof *starts, error);
    if (!starts)
        return false;
    for (const batch *part = work->batches; part < work->batches + work->batch_count; part++)
        for (size_t i = 0; i < part->count; i++)
            starts[part->items[i].from] += part->items[i].certain;
    for (uint32_t polygon = 0; polygon < graph->polygon_count; polygon++)
        starts[polygon + 1] += starts[polygon];
    graph->links = zp_alloc(starts[graph->polygon_count], sizeof *graph->links, error);
    if (!graph->links)
        return false;
    for (const batch *part = work->batches; part < work->batches + work->batch_count; part++)
        for (size_t i = 0; i < part->count; i++)
            if (part->items[i].certain)
                graph->links[--starts[part->items[i].from]] = part->items[i];
    return true;
}

static bool find_links(zp_precedence *graph, const zp_truth *truth, zp_link_scope scope,
                       zp_error *error)
{
    const size_t row_batches = zp_rect_height(truth->view.screen) / ROWS_A_BATCH + 1;
    job work = {.truth = truth,
                .wanted = scope == ZP_LINK_VISIBLE ? graph->visible : NULL,
                .polygon_batches = graph->polygon_count / POLYGONS_A_BATCH + 1};
    work.batch_count = work.polygon_batches + (truth->layers ? row_batches : 0);
    work.batches = zp_alloc_zeroed(work.batch_count, sizeof *work.batches, error);
    work.ranges = zp_alloc(graph->polygon_count, sizeof *work.ranges, error);
    const int threads = truth->view.threads;
    const bool ok = work.batches && work.ranges &&
                    zp_parallel_for(threads, graph->polygon_count, ZP_ITEMS_A_CHUNK,
                                    find_depth_ranges, &work, error) &&
                    zp_parallel_for(threads, work.batch_count, 1, link_share, &work, error) &&
                    gather_links(graph, &work, error);
    for (size_t i = 0; work.batches && i < work.batch_count; i++)
        free(work.batches[i].items);
    free(work.batches);
    free(work.ranges);
    return ok;
}

static bool find_visible(zp_precedence *graph, const zp_truth *truth, zp_error *error)
{
    const zp_view_desc *desc = &truth->view.desc;
    graph->visible = zp_alloc_zeroed(graph->polygon_count, sizeof *graph->visible, error);
    if (!graph->visible)
        return false;
    for (size_t at = 0; at < zp_pixel_count(desc); at++)
        if (truth->nearest[at] != ZP_NONE)
            graph->visible[truth->nearest[at]] = true;
    for (uint32_t polygon = 0; truth->layers && polygon < graph->polygon_count; polygon++)
        graph->visible[polygon] |= zp_view_is_translucent(&truth->view, polygon);
    return true;
}

static bool snap_truth(const zp_truth *truth, zp_truth *snapped, zp_error *error)
{
    const zp_view *view = &truth->view;
    *snapped = (zp_truth){.draft = true};
    if (!zp_truth_find(snapped, view->scene, &view->desc, error))
        return false;
    zp_verdict verdict = {.backend = zp_renderer_backend(snapped->renderer),
                          .shown = snapped->nearest};
    if (!zp_find_mistakes(truth, snapped->layers, &verdict, error))
        return false;
    if (verdict.wrong_pixels == 0)
        return true;
    zp_truth_free(snapped);
    *snapped = (zp_truth){0};
    return zp_truth_find(snapped, view->scene, &view->desc, error);
}

bool zp_precedence_build(zp_precedence *graph, const zp_truth *truth, zp_link_scope scope,
                         zp_error *error)
{
    *graph = (zp_precedence){.polygon_count = truth->view.polygon_count};
    return snap_truth(truth, &graph->snapped, error) &&
           find_visible(graph, &graph->snapped, error) &&
           find_links(graph, &graph->snapped, scope, error) && zp_find_components(graph, error);
}

void zp_precedence_free(zp_precedence *graph)
{
    zp_truth_free(&graph->snapped);
    free(graph->visible);
    free(graph->links);
    free(graph->starts);
    free(graph->components);
}
