/* The span buffer, or S-buffer. Polygons come in any order. Each scan line keeps the runs that are
 * nearest so far, and a new span is compared with the runs that it overlaps: at their ends only,
 * because nearness is linear between them. The loser is clipped, split in two or dropped.
 *
 * Nothing is drawn until all polygons are in, so no sample is written twice. */
#include "algorithms/algorithms.h"

#include "core/raster/a_buffer.h"
#include "core/raster/scan_line.h"

typedef struct sbuffer {
    zp_band *band;
    zp_run_line *lines;
    zp_depth_plane *planes; /* for each of the band's pieces */
    zp_run_array patch;     /* what will replace the runs that a span overlaps */
} sbuffer;

/* A new span against an old run, on one scan line. */
typedef struct depth_pair {
    const zp_depth_plane *new, *old;
    double y;
} depth_pair;

enum { NEW_WINS = 1, NEW_AT_LIMIT = 2, OLD_AT_LIMIT = 4 };

/* A plane bends where it reaches its limit, so that is a part of the outcome at a sample. */
static inline unsigned outcome_at(const depth_pair *pair, int x)
{
    const double new = zp_depth_at(pair->new, x + 0.5, pair->y);
    const double old = zp_depth_at(pair->old, x + 0.5, pair->y);
    return (new >= old ? NEW_WINS : 0u) | /* on a tie, the later shape wins */
           (new == pair->new->limit ? NEW_AT_LIMIT : 0u) |
           (old == pair->old->limit ? OLD_AT_LIMIT : 0u);
}

/* How far the outcome stays as it is at x0. Two straight lines cross at most once, so if the ends
 * agree, all samples between do; if not, halving finds the very sample where they cross. */
static int end_of_outcome(const depth_pair *pair, unsigned outcome, int x0, int x1)
{
    int same = x0, changed = x1 - 1;
    if (changed == same || outcome_at(pair, changed) == outcome)
        return x1;
    while (changed - same > 1) {
        const int middle = (same + changed) / 2;
        *(outcome_at(pair, middle) == outcome ? &same : &changed) = middle;
    }
    return changed;
}

/* Neighbours with one owner merge. */
static inline bool add_to_patch(sbuffer *buffer, zp_run run, zp_error *error)
{
    zp_run_array *patch = &buffer->patch;
    if (run.x0 >= run.x1)
        return true;
    if (patch->count > 0 && patch->items[patch->count - 1].owner == run.owner) {
        patch->items[patch->count - 1].x1 = run.x1;
        return true;
    }
    return ZP_PUSH(*patch, run, error);
}

/* Shares out the samples of `old` between its owner and `piece`, whose span overlaps it. */
static bool divide_run(sbuffer *buffer, uint32_t piece, zp_span span, zp_run old, zp_error *error)
{
    const zp_depth_plane *plane = &buffer->planes[piece];
    const depth_pair pair = {plane, &buffer->planes[old.owner], span.y + 0.5};
    const int x0 = ZP_MAX(span.x0, old.x0), x1 = ZP_MIN(span.x1, old.x1);
    ZP_TRACE(buffer->band->view, depths_compared, 1);

    bool ok = add_to_patch(buffer, (zp_run){old.x0, x0, old.owner}, error);
    for (int x = x0, end; ok && x < x1; x = end) {
        const unsigned outcome = outcome_at(&pair, x);
        end = end_of_outcome(&pair, outcome, x, x1);
        ok = add_to_patch(buffer, (zp_run){x, end, outcome & NEW_WINS ? piece : old.owner}, error);
    }
    return ok && add_to_patch(buffer, (zp_run){x1, old.x1, old.owner}, error);
}

/* In a deep scene most spans are behind runs that are nearer, even at their far ends, than any part
 * of their polygon. Those are rejected without a closer look. */
static bool is_occluded(const sbuffer *buffer, const zp_run_line *line, size_t first,
                        uint32_t piece, zp_span span)
{
    const zp_depth_plane *plane = &buffer->planes[piece];
    const double nearest = plane->limit, y = span.y + 0.5;
    int x = span.x0;
    for (size_t i = first; x < span.x1 && i < line->runs.count; i++) {
        const zp_run old = line->runs.items[i];
        const zp_depth_plane *over = &buffer->planes[old.owner];
        if (old.x0 > x || !(zp_depth_at(over, (over->a > 0 ? x : ZP_MIN(old.x1, span.x1) - 1) + 0.5,
                                        y) > nearest))
            return false;
        x = old.x1;
        if (x >= span.x1)
            ZP_TRACE(buffer->band->view, depths_compared, (int)(i + 1 - first));
    }
    return x >= span.x1;
}

/* `first` is the first run that ends within the span or after it. */
static bool insert_span(sbuffer *buffer, zp_run_line *line, size_t first, uint32_t piece,
                        zp_span span, zp_error *error)
{
    size_t end = first;
    int x = span.x0;
    buffer->patch.count = 0;

    for (; end < line->runs.count && line->runs.items[end].x0 < span.x1; end++) {
        const zp_run old = line->runs.items[end];
        if (!add_to_patch(buffer, (zp_run){x, old.x0, piece}, error) || /* the gap before it */
            !divide_run(buffer, piece, span, old, error))
            return false;
        x = old.x1;
    }
    return add_to_patch(buffer, (zp_run){x, span.x1, piece}, error) &&
           zp_line_replace(line, first, end, buffer->patch.items, buffer->patch.count, error);
}

static bool insert_piece(sbuffer *buffer, uint32_t index, zp_error *error)
{
    zp_band *band = buffer->band;
    const zp_piece *piece = zp_band_piece(band, index);
    if (zp_view_is_translucent(band->view, piece->shape))
        return true;
    const size_t rows = zp_band_scan(band, piece, band->area);
    if (rows > 0)
        buffer->planes[index] = zp_view_depth_plane(band->view, piece->shape);
    for (size_t row = 0; row < rows; row++) {
        const zp_span span = band->spans[row];
        zp_run_line *line = &buffer->lines[span.y - band->area.y0];
        const size_t first = zp_line_find(line, span.x0);
        if (!is_occluded(buffer, line, first, index, span) &&
            !insert_span(buffer, line, first, index, span, error))
            return false;
        ZP_TRACE(band->view, inserted, band, index, span, line);
    }
    return true;
}

/* Setting up a shape's colours costs more than a short span, so the runs are gathered by owner. */
static bool draw_runs(const sbuffer *buffer, zp_error *error)
{
    zp_band *band = buffer->band;
    const size_t rows = zp_rect_height(band->area);
    size_t *starts = zp_alloc_zeroed(band->piece_count + 1, sizeof *starts, error);
    if (!starts)
        return false;
    for (size_t row = 0; row < rows; row++)
        for (size_t i = 0; i < buffer->lines[row].runs.count; i++)
            starts[buffer->lines[row].runs.items[i].owner]++;
    for (size_t piece = 0; piece < band->piece_count; piece++)
        starts[piece + 1] += starts[piece];

    zp_span *spans = zp_alloc(starts[band->piece_count], sizeof *spans, error);
    for (size_t row = rows; spans && row-- > 0;) {
        for (size_t i = buffer->lines[row].runs.count; i-- > 0;) {
            const zp_run run = buffer->lines[row].runs.items[i];
            spans[--starts[run.owner]] = (zp_span){band->area.y0 + (int)row, run.x0, run.x1};
        }
    }
    for (size_t piece = 0; spans && piece < band->piece_count; piece++)
        if (starts[piece] < starts[piece + 1])
            zp_write_spans(band, zp_band_piece(band, piece)->shape, &spans[starts[piece]],
                           starts[piece + 1] - starts[piece]);
    const bool ok = spans != NULL;
    free(spans);
    free(starts);
    return ok;
}

static void expand_line(const void *context, const zp_band *band, int y, zp_backdrop *row)
{
    const sbuffer *buffer = context;
    const zp_run_array *runs = &buffer->lines[y - band->area.y0].runs;
    for (size_t x = 0; x < zp_rect_width(band->area); x++)
        row[x] = (zp_backdrop){-INFINITY, ZP_NONE};
    for (size_t i = 0; i < runs->count; i++) {
        const zp_run run = runs->items[i];
        const uint32_t shape = zp_band_piece(band, run.owner)->shape;
        for (int x = run.x0; x < run.x1; x++)
            row[x - band->area.x0] =
                (zp_backdrop){zp_depth_at(&buffer->planes[run.owner], x + 0.5, y + 0.5), shape};
    }
}

/* A run has one owner, so translucent pieces stay out of the lines and are blended afterwards. */
bool zp_sbuffer_draw_band(zp_band *band, const void *context, zp_error *error)
{
    (void)context;
    sbuffer buffer = {band, zp_lines_create(band, error),
                      .planes = zp_alloc(band->piece_count, sizeof *buffer.planes, error)};
    bool ok = buffer.lines && buffer.planes;
    for (uint32_t i = 0; ok && i < band->piece_count; i++)
        ok = insert_piece(&buffer, i, error);
    ok = ok && draw_runs(&buffer, error) &&
         zp_blend_in_depth_order(band, expand_line, &buffer, (zp_depth_format){0}, error);
    zp_lines_destroy(buffer.lines, band);
    free(buffer.planes);
    free(buffer.patch.items);
    return ok;
}
