/* Recording a span buffer: once over the whole picture, to find the line that has most to teach,
 * and once more for that line. */
#include "present/lessons/spans/scan_line.h"

#include <string.h>

#include "core/raster/scan_line.h"

typedef struct row_summary {
    zp_owners owners;
    size_t run_count, insertions, opaque_insertions;
    unsigned outcomes;
    int narrowest;
} row_summary;

typedef struct recorder {
    zp_lesson *lesson;
    int wanted_row; /* or -1 */
    zp_span parts[ZP_PANE_WIDTH];
    size_t part_count;
    row_summary rows[ZP_PANE_HEIGHT];
} recorder;

int zp_run_end(const zp_owners *owners, int x, bool coverage_only)
{
    const uint32_t first = owners->at[x];
    while (x < ZP_PANE_WIDTH && (coverage_only ? (owners->at[x] == ZP_NONE) == (first == ZP_NONE)
                                               : owners->at[x] == first))
        x++;
    return x;
}

static int run_start(const zp_owners *owners, int x)
{
    while (x > 0 && owners->at[x - 1] == owners->at[x])
        x--;
    return x;
}

static void take_parts(zp_owners *owners, const zp_insertion *insertion, const zp_span *parts)
{
    for (size_t i = 0; insertion->opaque && i < insertion->part_count; i++)
        for (int x = parts[i].x0; x < parts[i].x1; x++)
            owners->at[x] = insertion->polygon;
}

zp_owners zp_line_owners(const zp_scan_line *line, size_t insertions)
{
    zp_owners owners;
    memset(&owners, 0xff, sizeof owners);
    for (const zp_insertion *one = line->insertions.items; insertions-- > 0; one++)
        if (one->part_count > 0)
            take_parts(&owners, one, &line->parts.items[one->first_part]);
    return owners;
}

zp_crossings zp_find_crossings(const zp_scan_line *line, size_t insertion)
{
    const zp_insertion *own = &line->insertions.items[insertion];
    const zp_owners owners = zp_line_owners(line, insertion);
    zp_crossings found = {.count = 0};
    for (size_t end = 0; end < 2 * own->part_count; end++) {
        const zp_span part = line->parts.items[own->first_part + end / 2];
        const int x = end % 2 ? part.x1 : part.x0;
        if (x == own->span.x0 || x == own->span.x1 || owners.at[x - 1] != owners.at[x])
            continue;
        if (found.count < ZP_MAX_CROSSINGS) {
            found.x[found.count] = x;
            found.polygons[found.count] = owners.at[x];
        }
        found.count++;
    }
    return found;
}

static void record_width(zp_insertion *insertion, int width)
{
    if (width > 0)
        insertion->narrowest = ZP_MIN(insertion->narrowest, width);
}

/* What one part of a span does to the runs that were there. */
static void classify_part(zp_insertion *insertion, const zp_owners *before, zp_span part)
{
    for (int x = part.x0, end; x < part.x1; x = end) {
        const uint32_t old = before->at[x];
        end = zp_run_end(before, x, false);
        if (x > part.x0)
            insertion->outcomes |= ZP_SPAN_MERGED;
        if (old == ZP_NONE)
            continue;
        const bool left = x > 0 && before->at[x - 1] == old, right = end > part.x1;
        const zp_outcome fate = left && right   ? ZP_RUN_SPLIT
                                : left || right ? ZP_RUN_CLIPPED
                                                : ZP_RUN_DROPPED;
        insertion->outcomes |= fate;
        if (left)
            record_width(insertion, x - run_start(before, x - 1));
        if (right)
            record_width(insertion, end - part.x1);
        if ((left && part.x0 > insertion->span.x0) || (right && part.x1 < insertion->span.x1))
            insertion->outcomes |= ZP_SPAN_CROSSED;
    }
}

static void classify(zp_insertion *insertion, const zp_owners *before, const zp_span *parts)
{
    const size_t count = insertion->part_count;
    const zp_span span = insertion->span;
    const int first_lost = count > 0 && parts[0].x0 == span.x0 ? parts[0].x1 : span.x0;
    if (first_lost < span.x1)
        insertion->outcomes |= count == 0   ? ZP_SPAN_REJECTED
                               : count == 1 ? ZP_SPAN_CLIPPED
                                            : ZP_SPAN_SPLIT;
    int x = span.x0;
    for (size_t i = 0; i < count; x = parts[i++].x1) {
        record_width(insertion, parts[i].x0 - x);
        record_width(insertion, parts[i].x1 - parts[i].x0);
        classify_part(insertion, before, parts[i]);
    }
    record_width(insertion, span.x1 - x);
}

static void on_part(void *user, zp_span part)
{
    recorder *self = user;
    self->parts[self->part_count++] = part;
}

static void keep_insertion(recorder *self, zp_insertion insertion)
{
    zp_scan_line *record = self->lesson->state;
    insertion.first_part = record->parts.count;
    for (size_t i = 0; i < insertion.part_count; i++)
        ZP_RECORD(self->lesson, record->parts, self->parts[i]);
    ZP_RECORD(self->lesson, record->insertions, insertion);
}

static void on_span(void *user, const zp_band *band, uint32_t piece, zp_span span,
                    const zp_run_line *line)
{
    recorder *self = user;
    row_summary *row = &self->rows[span.y];
    /* In the S-buffer, what is left of a span is in the line under its name. */
    for (size_t i = zp_line_find(line, span.x0);
         i < line->runs.count && line->runs.items[i].x0 < span.x1; i++)
        if (line->runs.items[i].owner == piece)
            on_part(self, (zp_span){span.y, line->runs.items[i].x0, line->runs.items[i].x1});

    const uint32_t polygon = zp_band_piece(band, piece)->shape;
    zp_insertion insertion = {polygon,
                              band->pieces[piece],
                              span,
                              !zp_view_is_translucent(band->view, polygon),
                              .part_count = self->part_count,
                              .run_count = line->runs.count,
                              .narrowest = ZP_PANE_WIDTH};
    classify(&insertion, &row->owners, self->parts);
    if (zp_is_cbuffer(self->lesson) && insertion.opaque && insertion.part_count > 0 &&
        insertion.run_count <= row->run_count)
        insertion.outcomes |= ZP_SPAN_MERGED;
    if (span.y == self->wanted_row)
        keep_insertion(self, insertion);

    take_parts(&row->owners, &insertion, self->parts);
    row->narrowest = ZP_MIN(row->narrowest, insertion.narrowest);
    row->outcomes |= insertion.outcomes;
    row->run_count = insertion.run_count;
    row->insertions++;
    row->opaque_insertions += insertion.opaque;
    self->part_count = 0;
}

static bool record_rows(recorder *self, int wanted_row)
{
    self->wanted_row = wanted_row;
    self->part_count = 0;
    for (int y = 0; y < ZP_PANE_HEIGHT; y++) {
        self->rows[y] = (row_summary){.narrowest = ZP_PANE_WIDTH};
        memset(&self->rows[y].owners, 0xff, sizeof(zp_owners));
    }
    return zp_lesson_trace_fill(self->lesson, &self->lesson->viewpoints[0],
                                &(zp_tracer){self, .kept = on_part, .inserted = on_span});
}

/* Many different things should happen, to spans that are wide enough to see. */
static double interest(const row_summary *row, int y)
{
    enum { ENOUGH_SPANS = 8, WIDE_ENOUGH = 30 };
    if (row->insertions == 0)
        return 0;
    const double centrality = 1 - fabs(2.0 * y / ZP_PANE_HEIGHT - 1);
    return __builtin_popcount(row->outcomes) +
           0.5 * (double)ZP_MIN(row->opaque_insertions, (size_t)ENOUGH_SPANS) +
           4.0 * ZP_MIN(row->narrowest, WIDE_ENOUGH) / WIDE_ENOUGH + 0.1 * centrality;
}

static int most_instructive_row(recorder *self)
{
    int best = ZP_PANE_HEIGHT / 2;
    record_rows(self, -1);
    for (int y = 0; y < ZP_PANE_HEIGHT; y++)
        if (interest(&self->rows[y], y) > interest(&self->rows[best], best))
            best = y;
    return best;
}

void zp_record_scan_line(zp_lesson *lesson)
{
    zp_scan_line *record = lesson->state;
    recorder *self = zp_alloc(1, sizeof *self, &lesson->error);
    if (!self)
        return;
    self->lesson = lesson;
    record->y =
        lesson->desc.scan_line > 0 ? lesson->desc.scan_line - 1 : most_instructive_row(self);
    record_rows(self, record->y);
    free(self);
}
