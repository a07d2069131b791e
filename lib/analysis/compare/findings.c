/* The pairs and rings of polygons that lose most pixels, and the details of each. */
#include <zpaint/explain.h>

#include "algorithms/algorithms.h"
#include "analysis/compare/causes.h"
#include "analysis/compare/judge.h"
#include "analysis/compare/precedence.h"
#include "analysis/compare/tally.h"
#include "core/raster/scan.h"

enum { USUAL_FINDINGS = 5 };

typedef struct explainer {
    const zp_explain_desc *desc;
    zp_truth truth;
    zp_precedence graph; /* built for the first ring */
    uint32_t *turns;     /* for each polygon */
    zp_tallies pairs, faces, objects;
} explainer;

static zp_finding_face finding_face(const explainer *work, uint32_t polygon)
{
    const zp_view *view = &work->truth.view;
    if (polygon == ZP_NONE)
        return (zp_finding_face){ZP_NONE, INFINITY, 0};
    return (zp_finding_face){polygon, zp_view_sort_key(view, polygon, view->desc.sort_key),
                             work->turns[polygon]};
}

static void try_keys(const zp_view *view, zp_finding *finding)
{
    const uint32_t shown = finding->shown.polygon, expected = finding->expected.polygon;
    for (zp_sort_key key = ZP_SORT_AVERAGE; key <= ZP_SORT_NONE; key++) {
        const float under = -zp_round_sort_key(view, zp_view_sort_key(view, shown, key));
        const float over = -zp_round_sort_key(view, zp_view_sort_key(view, expected, key));
        if (over > under || (over == under && expected > shown))
            finding->better_keys |= 1u << key;
        if (key == view->desc.sort_key)
            finding->keys_tie = over == under;
    }
}

static zp_span span_on_row(const zp_draw_list *list, size_t index, zp_rect row)
{
    const zp_piece *piece = &list->pieces.items[index];
    zp_span span;
    return zp_scan_outline(zp_piece_points(list, piece), piece->point_count, ZP_RULE_TOP_LEFT, row,
                           &span)
               ? span
               : (zp_span){0, 0, 0};
}

/* The middle of the middle row of those where the list's two pieces overlap. */
static void locate_overlap(const zp_draw_list *both, zp_rect screen, zp_ring_step *step)
{
    size_t rows = 0, passed = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int y = 0; y < screen.y1; y++) {
            const zp_rect row = {0, y, screen.x1, y + 1};
            const zp_span a = span_on_row(both, 0, row), b = span_on_row(both, 1, row);
            const int from = ZP_MAX(a.x0, b.x0), to = ZP_MIN(a.x1, b.x1);
            if (from < to && pass == 0) {
                rows++;
            } else if (from < to && passed++ == rows / 2) {
                step->x = (from + to) / 2;
                step->y = y;
            }
        }
}

static bool fill_ring_step(const explainer *work, uint32_t polygon, uint32_t covered,
                           zp_ring_step *step, zp_error *error)
{
    const zp_view *view = &work->truth.view;
    zp_draw_list both = {0};
    const bool ok = zp_draw_list_add(&both, view, polygon, error) &&
                    zp_draw_list_add(&both, view, covered, error);
    if (both.pieces.count == 2)
        locate_overlap(&both, view->screen, step);
    zp_draw_list_free(&both);
    step->face = finding_face(work, polygon);
    step->depth = zp_depth_at_pixel(view, polygon, step->x, step->y);
    step->covered_depth = zp_depth_at_pixel(view, covered, step->x, step->y);
    return ok;
}

static bool find_ring(explainer *work, zp_finding *finding, zp_error *error)
{
    if (!work->graph.components &&
        !zp_precedence_build(&work->graph, &work->truth, ZP_LINK_VISIBLE, error))
        return false;
    size_t length = 0;
    uint32_t *path = zp_find_path(&work->graph, finding->expected.polygon, finding->shown.polygon,
                                  &length, error);
    finding->ring = path ? zp_alloc_zeroed(length, sizeof *finding->ring, error) : NULL;
    bool ok = finding->ring != NULL;
    for (size_t i = length; ok && i-- > 0;)
        ok = fill_ring_step(work, path[i], path[(i + 1) % length],
                            &finding->ring[finding->ring_length++], error);
    free(path);
    return ok;
}

static bool fill_finding(explainer *work, const zp_tally *lost, zp_finding *finding,
                         zp_error *error)
{
    const zp_view *view = &work->truth.view;
    *finding = (zp_finding){
        .cause = lost->cause,
        .pixels = lost->pixels,
        .polygon_pairs = lost->polygon_pairs,
        .shown = finding_face(work, lost->shown),
        .expected = finding_face(work, lost->expected),
        .x = lost->x,
        .y = lost->y,
        .shown_depth = zp_depth_at_pixel(view, lost->shown, lost->x, lost->y),
        .expected_depth = zp_depth_at_pixel(view, lost->expected, lost->x, lost->y),
    };
    if (lost->shown == ZP_NONE || lost->shown == lost->expected)
        return true;
    finding->coplanar = zp_share_plane(view, lost->shown, lost->expected);
    try_keys(view, finding);
    if (lost->cause == ZP_CAUSE_INTERSECTION)
        zp_polygons_cross(view, lost->shown, lost->expected, finding->crossing);
    return lost->cause != ZP_CAUSE_CYCLE || find_ring(work, finding, error);
}

/* Other pairs on the same ring have the same cause, so their pixels move to this finding. */
static void absorb_ring(zp_finding *finding, zp_tally *others, size_t count)
{
    for (zp_tally *other = others; other < others + count; other++)
        for (size_t i = 1; other->cause == ZP_CAUSE_CYCLE && i < finding->ring_length; i++)
            if (other->pixels > 0 && other->shown == finding->ring[i - 1].face.polygon &&
                other->expected == finding->ring[i].face.polygon) {
                finding->pixels += other->pixels;
                finding->polygon_pairs += other->polygon_pairs;
                other->pixels = 0;
            }
}

static void keep_worst_first(zp_finding *findings, size_t last)
{
    for (; last > 0 && findings[last].pixels > findings[last - 1].pixels; last--) {
        const zp_finding worse = findings[last];
        findings[last] = findings[last - 1];
        findings[last - 1] = worse;
    }
}

static bool list_faces(explainer *work, size_t most, zp_explanation *result, zp_error *error)
{
    zp_tally *faces = work->faces.items;
    const size_t count = work->faces.count;
    result->findings = zp_alloc_zeroed(ZP_MIN(most, count), sizeof *result->findings, error);
    for (size_t i = 0; result->findings && i < count && result->finding_count < most; i++) {
        if (faces[i].pixels == 0)
            continue;
        zp_finding *finding = &result->findings[result->finding_count++];
        if (!fill_finding(work, &faces[i], finding, error))
            return false;
        if (finding->ring)
            absorb_ring(finding, &faces[i + 1], count - i - 1);
        keep_worst_first(result->findings, result->finding_count - 1);
    }
    return result->findings != NULL;
}

static bool list_objects(const explainer *work, size_t most, zp_explanation *result,
                         zp_error *error)
{
    const zp_scene *scene = result->comparison->scene;
    const size_t count = ZP_MIN(most, work->objects.count);
    result->object_findings = zp_alloc(count, sizeof *result->object_findings, error);
    for (size_t i = 0; result->object_findings && i < count; i++) {
        const zp_tally *lost = &work->objects.items[i];
        result->object_findings[result->object_finding_count++] = (zp_object_finding){
            zp_group_of(scene, lost->shown, ZP_BY_OBJECT),
            zp_group_of(scene, lost->expected, ZP_BY_OBJECT), lost->cause, lost->pixels};
    }
    return result->object_findings != NULL;
}

static void keep_only_pixel(zp_tallies *pairs, const zp_explanation *result, int x, int y)
{
    const zp_verdict *verdict = result->verdict;
    const size_t at = zp_pixel_index(&result->comparison->view, x, y);
    zp_tally here = {verdict->shown[at], verdict->expected[at], verdict->causes[at], 0, 1, x, y};
    const zp_tally *found = bsearch(&here, pairs->items, pairs->count, sizeof here, zp_tally_order);
    pairs->count = 0;
    if (found) {
        here.pixels = found->pixels;
        pairs->items[pairs->count++] = here;
    }
}

static bool explain(explainer *work, zp_explanation *result, zp_error *error)
{
    const zp_explain_desc *desc = work->desc;
    const zp_comparison *comparison = result->comparison = desc->comparison;
    if (desc->verdict >= comparison->verdict_count || !comparison->verdicts[desc->verdict].causes)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "only a verdict with causes can be explained");
    result->verdict = &comparison->verdicts[desc->verdict];
    if ((desc->one_pixel && !zp_check_pixel(&comparison->view, desc->x, desc->y, error)) ||
        !zp_tally_polygons(comparison, result->verdict, &work->pairs, error))
        return false;
    if (desc->one_pixel)
        keep_only_pixel(&work->pairs, result, desc->x, desc->y);
    if (work->pairs.count == 0)
        return true;

    const size_t most = desc->most ? desc->most : USUAL_FINDINGS;
    if (!zp_tally_groups(comparison->scene, &work->pairs, ZP_BY_FACE, &work->faces, error) ||
        !zp_tally_groups(comparison->scene, &work->pairs, ZP_BY_OBJECT, &work->objects, error) ||
        !zp_truth_find(&work->truth, comparison->scene, &comparison->view, error))
        return false;
    work->turns =
        zp_find_turns(result->verdict, &comparison->view, work->truth.view.polygon_count, error);
    result->pair_count = work->faces.count;
    return work->turns && list_faces(work, most, result, error) &&
           list_objects(work, most, result, error);
}

zp_explanation *zp_explain(const zp_explain_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error) || !ZP_GIVEN(desc->comparison, error))
        return NULL;
    zp_explanation *result = zp_alloc_zeroed(1, sizeof *result, error);
    explainer work = {.desc = desc};
    const bool ok = result && explain(&work, result, error);
    zp_truth_free(&work.truth);
    zp_precedence_free(&work.graph);
    free(work.turns);
    free(work.pairs.items);
    free(work.faces.items);
    free(work.objects.items);
    if (ok)
        return result;
    zp_explanation_destroy(result);
    return NULL;
}

void zp_explanation_destroy(zp_explanation *explanation)
{
    if (!explanation)
        return;
    for (size_t i = 0; i < explanation->finding_count; i++)
        free(explanation->findings[i].ring);
    free(explanation->findings);
    free(explanation->object_findings);
    free(explanation);
}
