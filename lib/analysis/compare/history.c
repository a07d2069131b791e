/* One pixel's history: every polygon over it, and when each back end came to it. */
#include <zpaint/explain.h>

#include "analysis/compare/causes.h"
#include "analysis/compare/judge.h"
#include "backends/backends.h"
#include "core/raster/scan.h"

typedef struct candidate {
    zp_pixel_face face;
    size_t plain_turn; /* in the plain z-buffer */
} candidate;

typedef struct pixel_query {
    const zp_comparison *comparison;
    zp_view view;
    const zp_bvh *bvh;
    int x, y;
    ZP_ARRAY(candidate) found; /* in file order */
    size_t plain_turn_count;
} pixel_query;

static bool covers(const pixel_query *work, const zp_draw_list *list, const zp_piece *piece)
{
    zp_span span;
    const zp_rect pixel = {work->x, work->y, work->x + 1, work->y + 1};
    return piece->shape < work->view.polygon_count &&
           zp_scan_outline(zp_piece_points(list, piece), piece->point_count, ZP_RULE_TOP_LEFT,
                           pixel, &span) > 0;
}

/* A polygon that the ray just misses is listed too, if rounding has made a back end show it. */
static bool meets_pixel(const pixel_query *work, uint32_t polygon, double *depth)
{
    const zp_view *view = &work->view;
    const zp_ray ray = zp_ray_through(view, work->x, work->y);
    if (zp_ray_hits_polygon(view, work->bvh, &ray, polygon, depth))
        return true;
    for (size_t i = 0; i < work->comparison->verdict_count; i++) {
        const zp_verdict *verdict = &work->comparison->verdicts[i];
        const size_t at = zp_pixel_index(&view->desc, work->x, work->y);
        if (verdict->shown && verdict->shown[at] == polygon && verdict->expected[at] != polygon) {
            *depth = zp_depth_at_pixel(view, polygon, work->x, work->y);
            return isfinite(*depth);
        }
    }
    return false;
}

/* Of the polygons that are translucent, or of the others. */
static bool find_candidates(pixel_query *work, const zp_draw_list *list, bool translucent,
                            zp_error *error)
{
    for (size_t i = 0; i < list->pieces.count; i++) {
        const zp_piece *piece = &list->pieces.items[i];
        const bool deferred = !work->view.desc.naive_transparency &&
                              zp_view_is_translucent(&work->view, piece->shape);
        if (deferred != translucent)
            continue;
        work->plain_turn_count++;
        candidate met = {.face.polygon = piece->shape, .plain_turn = work->plain_turn_count};
        if (!meets_pixel(work, piece->shape, &met.face.depth))
            continue;
        met.face.sort_key = zp_view_sort_key(&work->view, piece->shape, work->view.desc.sort_key);
        if (!ZP_PUSH(work->found, met, error))
            return false;
    }
    return true;
}

/* Of two in one plane, the later is in front. */
static int front_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    if (a->face.depth != b->face.depth)
        return a->face.depth < b->face.depth ? -1 : 1;
    return a->face.polygon > b->face.polygon ? -1 : 1;
}

static bool find_faces(pixel_query *work, zp_pixel_history *history, zp_error *error)
{
    zp_draw_list list = {0};
    const bool ok = zp_draw_list_add_all(&list, &work->view, error) &&
                    find_candidates(work, &list, false, error) &&
                    find_candidates(work, &list, true, error);
    zp_draw_list_free(&list);
    history->faces = ok ? zp_alloc(work->found.count, sizeof *history->faces, error) : NULL;
    if (!history->faces)
        return false;
    history->face_count = work->found.count;
    if (work->found.count > 0)
        qsort(work->found.items, work->found.count, sizeof *work->found.items, front_first);
    for (size_t i = 0; i < work->found.count; i++)
        history->faces[i] = work->found.items[i].face;
    return true;
}

static bool number_by_order(const pixel_query *work, const zp_renderer *renderer,
                            zp_pixel_report *report, zp_error *error)
{
    zp_draw_list list = {0};
    const bool ok = zp_renderer_order(renderer, &work->comparison->view, &list, error);
    report->turn_count = list.pieces.count;
    for (size_t rank = 0; ok && rank < list.pieces.count; rank++) {
        const zp_piece *piece = &list.pieces.items[rank];
        if (!covers(work, &list, piece))
            continue;
        for (size_t i = 0; i < work->found.count; i++)
            if (work->found.items[i].face.polygon == piece->shape)
                report->turns[i].number = rank + 1;
    }
    zp_draw_list_free(&list);
    return ok;
}

static bool number_turns(const pixel_query *work, const zp_verdict *verdict,
                         zp_pixel_report *report, zp_error *error)
{
    if (verdict->backend->order)
        return number_by_order(work, verdict->renderer, report, error);
    if (zp_decides_by_depth(verdict->backend) && !verdict->backend->cuts_polygons &&
        verdict->backend != &zp_raycast_backend) {
        report->turn_count = work->plain_turn_count;
        for (size_t i = 0; i < work->found.count; i++)
            report->turns[i].number = work->found.items[i].plain_turn;
    }
    return true;
}

/* A verdict keeps no layers, so where there may be some the frame is drawn again. */
static bool read_drawn_fragments(const pixel_query *work, const zp_verdict *verdict,
                                 zp_pixel_fragments *fragments, zp_error *error)
{
    const zp_view_desc *view = &work->comparison->view;
    const size_t at = zp_pixel_index(view, work->x, work->y);
    if (work->view.scene->translucent_count == 0)
        return zp_pixel_fragments_read(fragments, NULL, verdict->shown[at], work->x, work->y,
                                       error);
    const zp_target target = {
        .polygons = zp_alloc(zp_pixel_count(view), sizeof *target.polygons, error),
        .layers = zp_layers_create(view->width, view->height, error),
    };
    const bool ok = target.polygons && target.layers &&
                    zp_renderer_draw(verdict->renderer, view, &target, error) &&
                    zp_pixel_fragments_read(fragments, target.layers, target.polygons[at], work->x,
                                            work->y, error);
    free(target.polygons);
    zp_layers_destroy(target.layers);
    return ok;
}

static bool find_fates(const pixel_query *work, const zp_verdict *verdict, zp_pixel_turn *turns,
                       zp_error *error)
{
    zp_pixel_fragments fragments = {0};
    const bool ok = read_drawn_fragments(work, verdict, &fragments, error);
    for (size_t i = 0; ok && i < work->found.count; i++) {
        const uint32_t polygon = work->found.items[i].face.polygon;
        if (zp_pixel_fragments_holds(&fragments, polygon))
            turns[i].fate =
                polygon == fragments.items[fragments.count - 1] ? ZP_FATE_SHOWN : ZP_FATE_BLENDED;
    }
    free(fragments.items);
    return ok;
}

static bool fill_report(const pixel_query *work, const zp_verdict *verdict, zp_pixel_report *report,
                        zp_error *error)
{
    *report = (zp_pixel_report){.backend = verdict->backend, .shown = ZP_NONE, .expected = ZP_NONE};
    if (!verdict->expected)
        return true;
    const size_t at = zp_pixel_index(&work->comparison->view, work->x, work->y);
    report->shown = verdict->shown[at];
    report->expected = verdict->expected[at];
    report->cause = verdict->causes ? verdict->causes[at] : ZP_CAUSE_NONE;
    report->turns = zp_alloc_zeroed(work->found.count, sizeof *report->turns, error);
    return report->turns && number_turns(work, verdict, report, error) &&
           find_fates(work, verdict, report->turns, error);
}

static bool trace(pixel_query *work, zp_pixel_history *history, zp_error *error)
{
    const zp_comparison *comparison = work->comparison;
    zp_view_desc centers = comparison->view;
    centers.samples = 1;
    history->reports = zp_alloc_zeroed(comparison->verdict_count, sizeof *history->reports, error);
    work->bvh = zp_scene_bvh(comparison->scene, centers.threads, error);
    if (!history->reports || !work->bvh ||
        !zp_view_init(&work->view, comparison->scene, &centers, ZP_VIEW_PLANES, error) ||
        !find_faces(work, history, error))
        return false;
    history->report_count = comparison->verdict_count;
    for (size_t i = 0; i < comparison->verdict_count; i++)
        if (!fill_report(work, &comparison->verdicts[i], &history->reports[i], error))
            return false;
    return true;
}

zp_pixel_history *zp_explain_pixel(const zp_comparison *comparison, int x, int y, zp_error *error)
{
    if (!ZP_GIVEN(comparison, error) || !zp_check_pixel(&comparison->view, x, y, error))
        return NULL;
    zp_pixel_history *history = zp_alloc_zeroed(1, sizeof *history, error);
    if (!history)
        return NULL;
    history->x = x;
    history->y = y;
    pixel_query work = {.comparison = comparison, .x = x, .y = y};
    const bool ok = trace(&work, history, error);
    zp_view_free(&work.view);
    free(work.found.items);
    if (ok)
        return history;
    zp_pixel_history_destroy(history);
    return NULL;
}

void zp_pixel_history_destroy(zp_pixel_history *history)
{
    if (!history)
        return;
    for (size_t i = 0; i < history->report_count; i++)
        free(history->reports[i].turns);
    free(history->reports);
    free(history->faces);
    free(history);
}
