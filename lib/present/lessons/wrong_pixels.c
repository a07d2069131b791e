#include "present/lessons/wrong_pixels.h"

#include <string.h>

#include "analysis/compare/judge.h"
#include "core/raster/scan.h"

enum { PIXELS = ZP_PANE_WIDTH * ZP_PANE_HEIGHT };

struct zp_order_checker {
    zp_lesson *lesson;
    const zp_viewpoint *from;
    const uint32_t *rightly_shown;
    zp_judge judge;
    size_t painted;
    uint32_t nearest[PIXELS]; /* of the polygons painted so far */
    uint8_t wrong[PIXELS];
};

/* Returns how many spans the pixels that are not 0 make. `spans` may be NULL. */
static size_t find_spans(const uint8_t *wrong, zp_span *spans)
{
    size_t count = 0;
    for (int y = 0; y < ZP_PANE_HEIGHT; y++, wrong += ZP_PANE_WIDTH) {
        for (int x = 0; x < ZP_PANE_WIDTH; x++) {
            const int start = x;
            while (x < ZP_PANE_WIDTH && wrong[x])
                x++;
            if (x > start && spans)
                spans[count] = (zp_span){y, start, x};
            count += x > start;
        }
    }
    return count;
}

static zp_wrong_region record_region(zp_lesson *lesson, const uint8_t *wrong)
{
    zp_span *spans = zp_lesson_alloc(lesson, find_spans(wrong, NULL), sizeof *spans);
    zp_wrong_region region = {spans, spans ? find_spans(wrong, spans) : 0, 0};
    for (size_t i = 0; i < region.span_count; i++)
        region.pixels += (size_t)(spans[i].x1 - spans[i].x0);
    return region;
}

zp_order_checker *zp_order_checker_create(zp_lesson *lesson, const zp_viewpoint *from,
                                          const zp_judgement *finished)
{
    zp_order_checker *checker =
        zp_lesson_failed(lesson) ? NULL : zp_alloc_zeroed(1, sizeof *checker, &lesson->error);
    if (!checker)
        return NULL;
    checker->lesson = lesson;
    checker->from = from;
    checker->rightly_shown = finished->rightly_shown;
    checker->judge.view = &from->view;
    memset(checker->nearest, 0xff, sizeof checker->nearest);
    return checker;
}

void zp_order_checker_destroy(zp_order_checker *checker)
{
    zp_judge_free(&checker->judge);
    free(checker);
}

bool zp_check_next_piece(zp_order_checker *checker)
{
    const zp_viewpoint *from = checker->from;
    const zp_piece *piece = &from->list.pieces.items[checker->painted++];
    const bool shows_through = zp_view_is_translucent(&from->view, piece->shape);
    zp_span spans[ZP_PANE_HEIGHT];
    const size_t rows = zp_scan_outline(zp_piece_points(&from->list, piece), piece->point_count,
                                        ZP_RULE_TOP_LEFT, from->view.screen, spans);
    bool goes_wrong = false;
    for (const zp_span *span = spans; span < &spans[rows]; span++) {
        for (int x = span->x0; x < span->x1; x++) {
            const int at = span->y * ZP_PANE_WIDTH + x;
            const uint32_t under = checker->nearest[at];
            const bool is_behind = checker->rightly_shown[at] != piece->shape &&
                                   zp_is_in_front(&checker->judge, under, piece->shape, x, span->y);
            checker->wrong[at] = is_behind || (shows_through && checker->wrong[at]);
            goes_wrong |= is_behind;
            if (!is_behind)
                checker->nearest[at] = piece->shape;
        }
    }
    return goes_wrong;
}

zp_hidden_polygons zp_hidden_so_far(const zp_order_checker *checker)
{
    zp_lesson *lesson = checker->lesson;
    const size_t total = lesson->scene->polygons.count;
    uint32_t *pixels = zp_lesson_alloc(lesson, total, sizeof *pixels);
    uint32_t *polygons = zp_lesson_alloc(lesson, total, sizeof *polygons);
    zp_hidden_polygons hidden = {polygons, 0, 0};
    if (!pixels || !polygons)
        return hidden;
    for (size_t i = 0; i < PIXELS; i++)
        if (checker->wrong[i])
            pixels[checker->nearest[i]]++;
    for (uint32_t polygon = 0; polygon < total; polygon++) {
        if (pixels[polygon] > 0)
            polygons[hidden.count++] = polygon;
        if (pixels[polygon] > pixels[hidden.most])
            hidden.most = polygon;
    }
    return hidden;
}

zp_wrong_region zp_wrong_so_far(const zp_order_checker *checker)
{
    return record_region(checker->lesson, checker->wrong);
}

static zp_judgement read_verdict(zp_lesson *lesson, const zp_comparison *comparison)
{
    const zp_verdict *verdict = comparison->verdicts;
    uint32_t *rightly_shown = zp_lesson_alloc(lesson, PIXELS, sizeof *rightly_shown);
    uint8_t *wrong = zp_alloc(PIXELS, 1, &lesson->error);
    zp_judgement judgement = {.rightly_shown = rightly_shown,
                              .covered_pixels = comparison->covered_pixels};
    if (rightly_shown && wrong) {
        for (size_t i = 0; i < PIXELS; i++) {
            wrong[i] = verdict->expected[i] != ZP_NONE;
            rightly_shown[i] = wrong[i] ? ZP_NONE : verdict->shown[i];
        }
        judgement.wrong = record_region(lesson, wrong);
    }
    free(wrong);
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++)
        if (verdict->cause_pixels[cause] > verdict->cause_pixels[judgement.main_cause])
            judgement.main_cause = cause;
    judgement.has_one_cause = verdict->cause_pixels[judgement.main_cause] == verdict->wrong_pixels;
    return judgement;
}

zp_judgement zp_judge_picture(zp_lesson *lesson, const zp_viewpoint *from, bool find_causes)
{
    zp_renderer_desc desc = lesson->desc.renderer;
    desc.textbook = false;
    zp_renderer *renderer = zp_renderer_create(lesson->scene, &desc, &lesson->error);
    const zp_compare_desc question = {&(const zp_renderer *){renderer}, 1, from->view.desc,
                                      .counts_only = true, .skip_causes = !find_causes};
    zp_comparison *comparison = renderer ? zp_compare(&question, &lesson->error) : NULL;
    const zp_judgement judgement =
        comparison ? read_verdict(lesson, comparison) : (zp_judgement){.covered_pixels = 0};
    zp_comparison_destroy(comparison);
    zp_renderer_destroy(renderer);
    return judgement;
}

/* Rows overlap a little, or a viewer that enlarges them would show the seams. */
static void fill_region(cairo_t *cr, const zp_wrong_region *region, zp_color color)
{
    enum { PIXELS_FOR_STRIPES = 12 }; /* in the average span; shorter ones would fall between */
    for (const zp_span *span = region->spans; span < &region->spans[region->span_count]; span++)
        cairo_rectangle(cr, span->x0, span->y, span->x1 - span->x0, 1.25);
    zp_set_color(cr, color);
    if (region->pixels > PIXELS_FOR_STRIPES * region->span_count)
        zp_hatch(cr, ZP_PANE_SIZE, color);
    else
        cairo_fill(cr);
}

static void fill_region_in_image(const zp_slide *slide, const zp_wrong_region *region,
                                 zp_color color)
{
    zp_image *image = zp_create_pane_image(slide);
    if (!image)
        return;
    cairo_t *cr = zp_image_context(image);
    cairo_scale(cr, (double)image->width / ZP_PANE_WIDTH, (double)image->height / ZP_PANE_HEIGHT);
    fill_region(cr, region, color);
    zp_cairo_check(cr, slide->error);
    cairo_destroy(cr);
    zp_show_image(slide, image, ZP_TRANSPARENT);
    zp_image_destroy(image);
}

/* A few pixels are easily missed. */
static void circle_region(zp_label_placer *placer, const zp_wrong_region *region, zp_color color)
{
    enum { RADIUS = 22 };
    const zp_span span = region->spans[region->span_count / 2];
    const zp_vec2 center = {(span.x0 + span.x1) / 2.0, span.y};
    placer->taken[placer->count++] =
        (zp_area){center.x - RADIUS, center.y - RADIUS, 2 * RADIUS, 2 * RADIUS};
    zp_trace_circle(placer->slide->cr, center, RADIUS);
    zp_stroke_with_halo(placer->slide->cr, 6, 3, color);
}

void zp_mark_wrong_region(zp_label_placer *placer, const zp_wrong_region *region)
{
    enum { FEW_PIXELS = 150, MAX_SPANS_IN_A_PATH = 3000 };
    const zp_slide *slide = placer->slide;
    const zp_color color = slide->lesson->marks.dark;
    if (region->pixels == 0)
        return;
    if (region->span_count <= MAX_SPANS_IN_A_PATH || zp_draws_pixels(slide))
        fill_region(slide->cr, region, color);
    else
        fill_region_in_image(slide, region, color);
    if (region->pixels <= FEW_PIXELS)
        circle_region(placer, region, color);
    zp_add_key(slide, color, "wrong");
    zp_say(slide, "Marked as wrong: %s.", zp_counted(slide->texts, region->pixels, "pixel"));
}
