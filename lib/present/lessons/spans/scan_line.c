/* Recording a span buffer: once over the whole picture, to find the line that has most to teach,
 * and once more for that line. */
#include "present/lessons/spans/scan_line.h"

#include <string.h>

#include "core/raster/scan_line.h"

typedef struct row_summary {
    zp_owners owners;
    size_t run_count, arrivals, opaque_arrivals;
    unsigned outcomes;
    int narrowest;
} row_summary;

typedef struct listener {
    zp_lesson *lesson;
    int wanted_row; /* or -1 */
    zp_span parts[ZP_WIDE];
    size_t part_count;
    row_summary rows[ZP_HIGH];
} listener;

int zp_run_end(const zp_owners *owners, int x, bool coverage_only)
{
    const uint32_t first = owners->at[x];
    while (x < ZP_WIDE && (coverage_only ? (owners->at[x] == ZP_NONE) == (first == ZP_NONE)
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

static void take_parts(zp_owners *owners, const zp_arrival *arrival, const zp_span *parts)
{
    for (size_t i = 0; arrival->opaque && i < arrival->part_count; i++)
        for (int x = parts[i].x0; x < parts[i].x1; x++)
            owners->at[x] = arrival->polygon;
}

zp_owners zp_line_owners(const zp_scan_line *line, size_t arrivals)
{
    zp_owners owners;
    memset(&owners, 0xff, sizeof owners);
    for (const zp_arrival *one = line->arrivals.items; arrivals-- > 0; one++)
        if (one->part_count > 0)
            take_parts(&owners, one, &line->parts.items[one->first_part]);
    return owners;
}

static void note_stretch(zp_arrival *arrival, int width)
{
    if (width > 0)
        arrival->narrowest = ZP_MIN(arrival->narrowest, width);
}

/* What one part of a span does to the runs that were there. */
static void judge_part(zp_arrival *arrival, const zp_owners *before, zp_span part)
{
    for (int x = part.x0, end; x < part.x1; x = end) {
        const uint32_t old = before->at[x];
        end = zp_run_end(before, x, false);
        if (x > part.x0)
            arrival->outcomes |= ZP_SPAN_MERGED;
        if (old == ZP_NONE)
            continue;
        const bool left = x > 0 && before->at[x - 1] == old, right = end > part.x1;
        const zp_outcome fate = left && right   ? ZP_RUN_SPLIT
                                : left || right ? ZP_RUN_CLIPPED
                                                : ZP_RUN_DROPPED;
        arrival->outcomes |= fate;
        arrival->loser = old;
        if (left)
            note_stretch(arrival, x - run_start(before, x - 1));
        if (right)
            note_stretch(arrival, end - part.x1);
        if ((left && part.x0 > arrival->span.x0) || (right && part.x1 < arrival->span.x1)) {
            arrival->outcomes |= ZP_SPAN_CROSSED;
            arrival->crossed = old;
            arrival->crossing = left && part.x0 > arrival->span.x0 ? part.x0 : part.x1;
        }
    }
}

static void judge(zp_arrival *arrival, const zp_owners *before, const zp_span *parts)
{
    const size_t count = arrival->part_count;
    const zp_span span = arrival->span;
    const int first_lost = count > 0 && parts[0].x0 == span.x0 ? parts[0].x1 : span.x0;
    if (first_lost < span.x1) {
        arrival->winner = before->at[first_lost];
        arrival->outcomes |= count == 0   ? ZP_SPAN_REJECTED
                             : count == 1 ? ZP_SPAN_CLIPPED
                                          : ZP_SPAN_SPLIT;
    }
    int x = span.x0;
    for (size_t i = 0; i < count; x = parts[i++].x1) {
        note_stretch(arrival, parts[i].x0 - x);
        note_stretch(arrival, parts[i].x1 - parts[i].x0);
        judge_part(arrival, before, parts[i]);
    }
    note_stretch(arrival, span.x1 - x);
}

static void hear_part(void *user, zp_span part)
{
    listener *ear = user;
    ear->parts[ear->part_count++] = part;
}

static void keep_arrival(listener *ear, zp_arrival arrival)
{
    zp_scan_line *record = ear->lesson->state;
    arrival.first_part = record->parts.count;
    for (size_t i = 0; i < arrival.part_count; i++)
        ZP_NOTE(ear->lesson, record->parts, ear->parts[i]);
    ZP_NOTE(ear->lesson, record->arrivals, arrival);
}

static void hear_span(void *user, const zp_band *band, uint32_t piece, zp_span span,
                      const zp_run_line *line)
{
    listener *ear = user;
    row_summary *row = &ear->rows[span.y];
    /* In the S-buffer, what is left of a span is in the line under its name. */
    for (size_t i = zp_line_find(line, span.x0);
         i < line->runs.count && line->runs.items[i].x0 < span.x1; i++)
        if (line->runs.items[i].owner == piece)
            hear_part(ear, (zp_span){span.y, line->runs.items[i].x0, line->runs.items[i].x1});

    const uint32_t polygon = zp_band_piece(band, piece)->shape;
    zp_arrival arrival = {polygon,
                          band->pieces[piece],
                          span,
                          !zp_view_is_translucent(band->view, polygon),
                          .part_count = ear->part_count,
                          .run_count = line->runs.count,
                          .winner = ZP_NONE,
                          .loser = ZP_NONE,
                          .crossed = ZP_NONE,
                          .narrowest = ZP_WIDE};
    judge(&arrival, &row->owners, ear->parts);
    if (ear->lesson->course == &zp_cbuffer_course && arrival.opaque && arrival.part_count > 0 &&
        arrival.run_count <= row->run_count)
        arrival.outcomes |= ZP_SPAN_MERGED;
    if (span.y == ear->wanted_row)
        keep_arrival(ear, arrival);

    take_parts(&row->owners, &arrival, ear->parts);
    row->narrowest = ZP_MIN(row->narrowest, arrival.narrowest);
    row->outcomes |= arrival.outcomes;
    row->run_count = arrival.run_count;
    row->arrivals++;
    row->opaque_arrivals += arrival.opaque;
    ear->part_count = 0;
}

static bool listen(listener *ear, int wanted_row)
{
    ear->wanted_row = wanted_row;
    ear->part_count = 0;
    for (int y = 0; y < ZP_HIGH; y++) {
        ear->rows[y] = (row_summary){.narrowest = ZP_WIDE};
        memset(&ear->rows[y].owners, 0xff, sizeof(zp_owners));
    }
    return zp_lesson_listen(ear->lesson, &ear->lesson->viewpoints[0],
                            &(zp_tracer){ear, .kept = hear_part, .inserted = hear_span});
}

/* Many different things should happen, to spans that are wide enough to see. */
static double interest(const row_summary *row, int y)
{
    enum { ENOUGH_SPANS = 8, WIDE_ENOUGH = 30 };
    if (row->arrivals == 0)
        return 0;
    const double centrality = 1 - fabs(2.0 * y / ZP_HIGH - 1);
    return __builtin_popcount(row->outcomes) +
           0.5 * (double)ZP_MIN(row->opaque_arrivals, (size_t)ENOUGH_SPANS) +
           4.0 * ZP_MIN(row->narrowest, WIDE_ENOUGH) / WIDE_ENOUGH + 0.1 * centrality;
}

static int most_telling_row(listener *ear)
{
    int best = ZP_HIGH / 2;
    listen(ear, -1);
    for (int y = 0; y < ZP_HIGH; y++)
        if (interest(&ear->rows[y], y) > interest(&ear->rows[best], best))
            best = y;
    return best;
}

void zp_record_scan_line(zp_lesson *lesson)
{
    zp_scan_line *record = lesson->state;
    listener *ear = zp_alloc(1, sizeof *ear, &lesson->error);
    if (!ear) {
        lesson->failed = true;
        return;
    }
    ear->lesson = lesson;
    record->y = lesson->desc.scan_line > 0 ? lesson->desc.scan_line - 1 : most_telling_row(ear);
    listen(ear, record->y);
    free(ear);
}
