/* Ray casting: a few telling pixels, one test at a time, and then the whole picture. A step's
 * `first` and `end` count the recorded tests. Its `shown` is the ray, or later the rows done. */
#include <string.h>

#include "algorithms/algorithms.h"
#include "algorithms/raycast.h"
#include "core/base/vec2.h"
#include "present/lessons/slide.h"

enum { START, RAY, MISS, HIT_NEARER, HIT_FARTHER, GROUP, SHADE, ROWS, RESULT };
enum { MAX_RAYS = 3, MAX_TEST_STEPS = 4, TABLE_TOP = 268 };

typedef struct ray_test {
    uint32_t polygon;
    double depth;     /* INFINITY for a miss, which only a scene of few polygons records */
    size_t nearest;   /* the test that is the nearest opaque hit after this one, or ZP_NONE */
    bool is_in_front; /* of the nearest before it */
} ray_test;

typedef struct cast_ray {
    int x, y;
    size_t first_test, end_test;
} cast_ray;

typedef struct pixel_summary {
    uint32_t nearest, hits, writes;
    float nearness[3]; /* of the first hits */
} pixel_summary;

typedef struct raycast_record {
    pixel_summary pixels[ZP_PANE_HEIGHT][ZP_PANE_WIDTH];
    cast_ray rays[MAX_RAYS];
    size_t ray_count;
    ZP_ARRAY(ray_test) tests;
} raycast_record;

static const cast_ray *ray_of(const zp_lesson *lesson, const zp_step *step)
{
    return &((const raycast_record *)lesson->state)->rays[step->shown];
}

/* The nearest opaque hit once the tests before `end` are done, or NULL. */
static const ray_test *nearest_hit(const zp_lesson *lesson, const cast_ray *ray, size_t end)
{
    const ray_test *tests = ((const raycast_record *)lesson->state)->tests.items;
    return end > ray->first_test && tests[end - 1].nearest != ZP_NONE
               ? &tests[tests[end - 1].nearest]
               : NULL;
}

/* The slides */

static void draw_pixel(const zp_slide *slide)
{
    const zp_lesson *lesson = slide->lesson;
    const zp_viewpoint *from = &lesson->viewpoints[0];
    const zp_step *step = slide->step;
    const cast_ray *ray = ray_of(lesson, step);
    const ray_test *tests = ((const raycast_record *)lesson->state)->tests.items;
    const ray_test *nearest = nearest_hit(lesson, ray, step->end);
    const zp_vec2 at = {ray->x + 0.5, ray->y + 0.5};
    zp_label_placer placer = {slide, &from->list, {{at.x - 16, at.y - 16, 32, 32}}, 1};
    zp_set_heading(slide, "One pixel, in a faint copy of the picture");
    zp_show_true_picture(slide, from);
    zp_fade_picture(slide, 0.6);
    zp_stroke_line(slide->cr, (zp_vec2){0, at.y}, (zp_vec2){ZP_PANE_WIDTH, at.y}, 1, 5,
                   ZP_THEME_MUTED);
    if (step->end - step->first == 1 && from->places[tests[step->first].polygon] != ZP_NONE)
        zp_mark_subject(&placer, from->places[tests[step->first].polygon]);
    cairo_rectangle(slide->cr, at.x - 9, at.y - 9, 18, 18);
    zp_fill_and_stroke(slide->cr,
                       step->action != SHADE ? ZP_TRANSPARENT
                       : nearest             ? zp_polygon_swatch(&from->view, nearest->polygon)
                                             : from->view.desc.background,
                       3, ZP_THEME_INK);
    zp_say(slide, "A square marks pixel (%d, %d).", ray->x, ray->y);
}

/* A point of the row's plane: its depth, and how far it is to the right. */
static zp_vec2 in_slice(const zp_view *view, double x, double depth)
{
    const zp_view_projection *projection = &view->projection;
    return (zp_vec2){depth, (x - projection->center.x) * (projection->perspective ? depth : 1)};
}

/* Where a piece of the list meets row `y`. False if it does not. */
static bool slice_piece(const zp_viewpoint *from, size_t place, int y, zp_vec2 ends[2])
{
    const zp_span span = zp_piece_span(from, place, y);
    const zp_view *view = &from->view;
    const uint32_t polygon = from->list.pieces.items[place].shape;
    for (int i = 0; i < 2 && span.x0 < span.x1; i++) {
        const zp_depth_plane plane = zp_view_depth_plane(view, polygon);
        const double x = i == 0 ? span.x0 : span.x1;
        /* A span ends up to half a pixel past its polygon, which matters if that is nearly edge-on.
         */
        const double least =
            zp_nearness(&view->projection, zp_view_sort_key(view, polygon, ZP_SORT_FARTHEST));
        ends[i] = in_slice(view, x,
                           zp_view_eye_depth(view, fmax(zp_depth_at(&plane, x, y + 0.5), least)));
    }
    return span.x0 < span.x1;
}

/* An eye that is very far off is left out. */
static zp_plot fit_slice(const zp_slide *slide, const cast_ray *ray)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    const zp_view *view = &from->view;
    const double range =
        fmax(view->farthest_depth - view->nearest_depth, 1e-3 * fabs(view->farthest_depth));
    const bool shows_eye = view->projection.perspective && view->nearest_depth < 4 * range;
    zp_extent all = ZP_NO_EXTENT;
    zp_extent_include(&all,
                      in_slice(view, ray->x + 0.5, shows_eye ? 0 : view->nearest_depth - range));
    zp_extent_include(&all, in_slice(view, ray->x + 0.5, view->farthest_depth));
    zp_vec2 ends[2];
    for (size_t place = 0; place < from->list.pieces.count; place++)
        for (int i = slice_piece(from, place, ray->y, ends) ? 0 : 2; i < 2; i++)
            zp_extent_include(&all, ends[i]);
    return (zp_plot){slide,
                     {28, 20, ZP_PANE_WIDTH - 48, TABLE_TOP - 40},
                     {all.low.x, all.high.y},
                     .to = {all.high.x, all.low.y}};
}

static zp_vec2 on_ray(const zp_plot *plot, const cast_ray *ray, double depth)
{
    const zp_vec2 at = in_slice(&plot->slide->lesson->viewpoints[0].view, ray->x + 0.5, depth);
    return zp_plot_point(plot, at.x, at.y);
}

static void draw_ray(const zp_slide *slide)
{
    static const zp_column columns[] = {{"polygon", 10, 290, ZP_ALIGN_LEFT},
                                        {"hit at depth", 300, 130, ZP_ALIGN_RIGHT},
                                        {"result", 455, 110, ZP_ALIGN_LEFT},
                                        {0}};
    const zp_lesson *lesson = slide->lesson;
    const zp_viewpoint *from = &lesson->viewpoints[0];
    const zp_step *step = slide->step;
    const cast_ray *ray = ray_of(lesson, step);
    const ray_test *tests = ((const raycast_record *)lesson->state)->tests.items;
    const ray_test *nearest = nearest_hit(lesson, ray, step->end);
    const zp_plot plot = fit_slice(slide, ray);
    zp_set_heading(slide, "The pixel's row and its ray, from above");
    zp_say(slide,
           "The ray runs from the eye, on the left, through the polygons that its row meets.");
    zp_vec2 ends[2];
    for (size_t place = 0; place < from->list.pieces.count; place++)
        if (slice_piece(from, place, ray->y, ends))
            zp_draw_edge_on(slide->cr, zp_plot_point(&plot, ends[0].x, ends[0].y),
                            zp_plot_point(&plot, ends[1].x, ends[1].y),
                            zp_polygon_swatch(&from->view, from->list.pieces.items[place].shape));
    const zp_vec2 start = on_ray(&plot, ray, plot.from.x), end = on_ray(&plot, ray, plot.to.x);
    zp_stroke_line(slide->cr, start, end, 1.5, 5, ZP_THEME_MUTED);
    zp_draw_arrow(slide->cr, start, nearest ? on_ray(&plot, ray, nearest->depth) : end,
                  ZP_THEME_INK);
    zp_draw_eye(slide->cr, start);

    const size_t done = step->end - ray->first_test;
    const zp_range rows = zp_rows_around(TABLE_TOP, done, done);
    zp_table table = zp_begin_table(slide, columns, TABLE_TOP, zp_table_room(TABLE_TOP));
    for (size_t i = ray->first_test + rows.begin; i < step->end; i++) {
        const ray_test *test = &tests[i];
        const bool hits = isfinite(test->depth),
                   is_kept = hits && (!nearest || test->depth <= nearest->depth);
        const zp_number_text label = zp_polygon_label(lesson, test->polygon),
                             depth = zp_depth_text(&from->view, hits ? test->depth : 0);
        const char *result = !hits             ? "missed"
                             : test == nearest ? "nearest"
                             : is_kept         ? "in front"
                                               : "hidden";
        zp_add_row(&table, &(zp_row){label.text,
                                     {zp_polygon_object(lesson, test->polygon),
                                      hits ? depth.text : NULL, result},
                                     .is_current = i >= step->first,
                                     .mark = !hits     ? ZP_NO_MARK
                                             : is_kept ? ZP_PASSES
                                                       : ZP_FAILS});
        if (hits) {
            zp_trace_circle(slide->cr, on_ray(&plot, ray, test->depth), 6);
            zp_fill_and_stroke(slide->cr, zp_verdict_color(slide, is_kept), 1.5, ZP_THEME_INK);
        }
    }
}

static void draw_rows(const zp_slide *slide)
{
    const int done = (int)ZP_MIN(slide->step->shown, ZP_PANE_HEIGHT);
    zp_set_heading(slide, done < ZP_PANE_HEIGHT ? "The picture so far" : "The finished picture");
    cairo_save(slide->cr);
    cairo_rectangle(slide->cr, 0, 0, ZP_PANE_WIDTH, done);
    cairo_clip(slide->cr);
    zp_show_true_picture(slide, &slide->lesson->viewpoints[0]);
    cairo_restore(slide->cr);
    zp_fill_area(slide->cr, (zp_area){0, done, ZP_PANE_WIDTH, ZP_PANE_HEIGHT - done},
                 ZP_THEME_SHADE);
    zp_say(slide, "The top %d rows of %d are done.", done, ZP_PANE_HEIGHT);
}

static void draw_hit_depths(const zp_slide *slide)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    zp_set_heading(slide, "The depth of each ray's nearest hit");
    zp_show_depths(slide, from, ZP_EVERYTHING, from->view.nearest_depth, from->view.farthest_depth);
    const int done = (int)ZP_MIN(slide->step->shown, ZP_PANE_HEIGHT);
    zp_fill_area(slide->cr, (zp_area){0, done, ZP_PANE_WIDTH, ZP_PANE_HEIGHT - done},
                 ZP_THEME_SHADE);
}

static const char *const code[] = {
    "for each pixel:",
    "    ray = from the eye through the pixel",
    "    for each polygon:",
    "        if the ray misses it: go on",
    "        if the hit is nearest so far: keep it",
    "    give the pixel the kept hit's colour",
    "show the picture",
    NULL,
};

static const zp_part one_pixel = {"one pixel", code, draw_pixel, draw_ray};
static const zp_part every_pixel = {"every pixel", code, draw_rows, draw_hit_depths};

static const zp_action actions[] = {
    [START] = {"start", &one_pixel, .line = 1},
    [RAY] = {"ray", &one_pixel, .line = 2},
    [MISS] = {"miss", &one_pixel, .line = 4},
    [HIT_NEARER] = {"nearer", &one_pixel, .line = 5},
    [HIT_FARTHER] = {"farther", &one_pixel, .line = 5},
    [GROUP] = {"group", &one_pixel, .line = 3},
    [SHADE] = {"shade", &one_pixel, .line = 6},
    [ROWS] = {"rows", &every_pixel, .line = 1},
    [RESULT] = {"result", &every_pixel, .line = 7},
};

/* The steps. A z-buffer makes the same tests in another order, so one run of it finds the pixels
 * that have most to teach. */

static void on_test(void *user, uint32_t shape, int x, int y, double nearness, double stored,
                    bool passed)
{
    (void)stored;
    pixel_summary *pixel = &((raycast_record *)user)->pixels[y][x];
    if (pixel->hits < ZP_COUNT_OF(pixel->nearness))
        pixel->nearness[pixel->hits] = (float)nearness;
    pixel->nearest = passed ? shape : pixel->nearest;
    pixel->hits++;
    pixel->writes += passed;
}

/* Hits that are nearer and hits that are not, well apart in depth and well inside the polygons. */
static double interest(const raycast_record *record, int x, int y, int reach)
{
    const pixel_summary *own = &record->pixels[y][x];
    double score =
        ZP_MIN(own->hits, 3u) + 0.5 * (own->writes > 1) + 0.5 * (own->writes < own->hits);
    const uint32_t known = ZP_MIN(own->hits, 3u);
    double gap = known > 1 ? 1 : 0;
    for (uint32_t i = 0; i < known; i++)
        gap = fmin(gap, fabsf(own->nearness[i] - own->nearness[(i + 1) % known]));
    score += fmin(10 * gap, 0.5);
    for (int i = 0; i < 8; i++) {
        const int far = i < 4 ? reach : reach / 2;
        const pixel_summary *other =
            &record->pixels[y + (i & 1 ? far : -far)][x + (i & 2 ? far : -far)];
        score += 0.2 * (other->hits == own->hits && other->nearest == own->nearest);
    }
    return score - 1e-4 * hypot(x - ZP_PANE_WIDTH / 2.0, y - ZP_PANE_HEIGHT / 2.0);
}

/* Each ray finds another polygon, and the last finds none. False if there is no such pixel. */
static bool choose_pixel(const raycast_record *record, bool misses, cast_ray *ray)
{
    enum { REACH = 16, PITCH = 3 };
    const pixel_summary *first = &record->pixels[record->rays[0].y][record->rays[0].x];
    double best = -INFINITY;
    for (int y = REACH; y < ZP_PANE_HEIGHT - REACH; y += PITCH) {
        for (int x = REACH; x < ZP_PANE_WIDTH - REACH; x += PITCH) {
            const pixel_summary *own = &record->pixels[y][x];
            const bool is_new = misses || record->ray_count == 0 || own->nearest != first->nearest;
            if ((own->hits == 0) == misses && is_new && interest(record, x, y, REACH) > best) {
                best = interest(record, x, y, REACH);
                *ray = (cast_ray){x, y, .first_test = record->tests.count};
            }
        }
    }
    return isfinite(best);
}

static void cast(zp_lesson *lesson, const zp_bvh *bvh, cast_ray *own)
{
    raycast_record *record = lesson->state;
    const zp_view *view = &lesson->viewpoints[0].view;
    const zp_ray ray = zp_ray_through(view, own->x, own->y);
    for (uint32_t polygon = 0; polygon < view->polygon_count; polygon++) {
        const ray_test *nearest = nearest_hit(lesson, own, record->tests.count);
        ray_test test = {polygon, .nearest = nearest ? nearest->nearest : ZP_NONE};
        const bool hits = zp_ray_hits_polygon(view, bvh, &ray, polygon, &test.depth);
        test.depth = hits ? test.depth : INFINITY;
        test.is_in_front = hits && (!nearest || test.depth <= nearest->depth);
        if (test.is_in_front && !zp_view_is_translucent(view, polygon))
            test.nearest = record->tests.count;
        if (hits || view->polygon_count <= MAX_TEST_STEPS)
            ZP_RECORD(lesson, record->tests, test);
    }
    own->end_test = record->tests.count;
}

static void add_test_step(zp_lesson *lesson, zp_step step)
{
    const zp_view *view = &lesson->viewpoints[0].view;
    const ray_test *test = &((const raycast_record *)lesson->state)->tests.items[step.first];
    const ray_test *before = nearest_hit(lesson, ray_of(lesson, &step), step.first);
    const zp_number_text label = zp_polygon_label(lesson, test->polygon);
    step.action = !isfinite(test->depth) ? MISS : test->is_in_front ? HIT_NEARER : HIT_FARTHER;
    if (step.action == MISS) {
        zp_lesson_add(lesson, step, "The ray misses polygon %s, so nothing changes.", label.text);
        return;
    }
    zp_number_text depth = zp_depth_text(view, test->depth),
                   old = zp_depth_text(view, before ? before->depth : 0);
    if (before && strcmp(depth.text, old.text) == 0) {
        depth = zp_distinct_text(test->depth, before->depth);
        old = zp_distinct_text(before->depth, test->depth);
    }
    const char *outcome = "its first hit, so that is kept";
    if (before)
        outcome = zp_text_format(&lesson->texts,
                                 !test->is_in_front ? "behind the hit at %s, so it is hidden"
                                 : test->depth == before->depth
                                     ? "a tie with the hit at %s, which the later polygon wins"
                                     : "nearer than the hit at %s, so it takes that one's place",
                                 old.text);
    if (test->is_in_front && zp_view_is_translucent(view, test->polygon))
        outcome = "it is translucent, so it hides nothing and is noted, to be blended at the end";
    zp_lesson_add(lesson, step, "The ray hits polygon %s at depth %s: %s.", label.text, depth.text,
                  outcome);
}

static void add_ray_steps(zp_lesson *lesson, size_t index)
{
    const cast_ray *ray = &((const raycast_record *)lesson->state)->rays[index];
    const size_t first = ray->first_test, end = ray->end_test, all = lesson->scene->polygons.count;
    const ray_test *nearest = nearest_hit(lesson, ray, end);
    const size_t singly = !nearest                        ? 0
                          : end - first <= MAX_TEST_STEPS ? end - first
                                                          : MAX_TEST_STEPS - 1;
    zp_text_arena *texts = &lesson->texts;
    zp_lesson_add(lesson, (zp_step){RAY, first, first, .shown = index},
                  "A ray goes from the eye through pixel (%d, %d), to be tested against %s%s.",
                  ray->x, ray->y, all > 1 ? "all " : "", zp_counted(texts, all, "polygon"));
    for (size_t i = first; i < first + singly; i++)
        add_test_step(lesson, (zp_step){.first = i, .end = i + 1, .shown = index});
    if (nearest && first + singly < end)
        zp_lesson_add(lesson, (zp_step){GROUP, first + singly, end, .shown = index},
                      "The ray hits %s more, and each is compared with the nearest so far.",
                      zp_count_text(end - first - singly).text);
    const zp_step shade = {SHADE, end, end, .shown = index};
    const char *blended = lesson->scene->translucent_count ? ", under any translucent hits" : "";
    if (nearest)
        zp_lesson_add(lesson, shade,
                      "No polygon is left to test, so the pixel gets the colour of the nearest "
                      "hit, on polygon %s%s.",
                      zp_polygon_label(lesson, nearest->polygon).text, blended);
    else
        zp_lesson_add(lesson, shade,
                      "This ray hits nothing%s, so its pixel gets the background's colour%s.",
                      *blended ? " opaque" : "", blended);
}

static void record_raycast(zp_lesson *lesson)
{
    raycast_record *record = lesson->state;
    zp_view_desc view = zp_lesson_picture_view(lesson);
    view.depth_bits = ZP_FULL_DEPTH;
    const zp_bvh *bvh = zp_scene_bvh(lesson->scene, lesson->desc.renderer.threads, &lesson->error);
    if (!bvh || !zp_lesson_init_view(lesson, &lesson->viewpoints[0], view, NULL) ||
        !zp_lesson_trace_fill(lesson, &lesson->viewpoints[0],
                              &(zp_tracer){record, .tested = on_test}))
        return;
    for (int i = 0; i < MAX_RAYS; i++)
        if (choose_pixel(record, i == MAX_RAYS - 1, &record->rays[record->ray_count]))
            cast(lesson, bvh, &record->rays[record->ray_count++]);

    zp_lesson_add(
        lesson, (zp_step){.action = START},
        "Ray casting turns the z-buffer's loops inside out: it takes one pixel at a time, "
        "and asks which polygon is nearest there.");
    for (size_t i = 0; i < record->ray_count; i++)
        add_ray_steps(lesson, i);
    zp_lesson_add(lesson, (zp_step){ROWS, .shown = ZP_PANE_HEIGHT / 2},
                  "Every pixel gets its ray in the same way, and each is finished before the next "
                  "begins, so no depth buffer is needed.");
    const size_t rays = (size_t)ZP_PANE_WIDTH * ZP_PANE_HEIGHT,
                 polygons = lesson->scene->polygons.count;
    zp_lesson_add(lesson, (zp_step){RESULT, .shown = ZP_EVERYTHING},
                  "The picture is right, at the price of %s rays times %s; a real ray caster "
                  "puts the polygons in nested boxes, and skips each box that a ray misses.",
                  zp_count_text(rays).text, zp_counted(&lesson->texts, polygons, "polygon"));
}

static json_t *describe(const zp_lesson *lesson, const zp_step *step)
{
    if (step->action == START || step->action >= ROWS)
        return json_object();
    const cast_ray *ray = ray_of(lesson, step);
    const ray_test *tests = ((const raycast_record *)lesson->state)->tests.items;
    const ray_test *nearest = nearest_hit(lesson, ray, step->end);
    json_t *hits = json_array();
    for (size_t i = ray->first_test; i < step->end && i - ray->first_test < ZP_MAX_LISTED; i++)
        if (isfinite(tests[i].depth))
            hits = zp_json_append(hits, json_pack("{sI sf}", "polygon", tests[i].polygon + 1LL,
                                                  "depth", tests[i].depth));
    return json_pack("{s[ii] so so}", "pixel", ray->x, ray->y, "hits", hits, "nearest",
                     nearest ? json_integer(nearest->polygon + 1LL) : json_null());
}

const zp_lesson_type zp_raycast_lesson = {
    .name = "raycast",
    .title = "Ray casting",
    .demo = "planes",
    .backend = "raycast",
    .actions = actions,
    .state_size = sizeof(raycast_record),
    .fill = zp_zbuffer_draw_band,
    .record = record_raycast,
    .describe = describe,
};
