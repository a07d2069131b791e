/* Depth precision: why a z-buffer stores 1/z, where that puts its levels, and what it costs. The
 * first viewpoint is the one that was asked for, the second has its far plane moved in, and the
 * third its near plane moved out. A step's `first` is one of them. */
#include "algorithms/algorithms.h"
#include "core/raster/depth_format.h"
#include "present/lessons/wrong_pixels.h"

enum { SPAN, CURVE, LINE, LEVELS, ROUND, FIGHT, MOVE_FAR, MOVE_NEAR, RESULT };
enum { AS_GIVEN, FAR_MOVED, NEAR_MOVED, USUAL_BITS = 16 };

#define CHART_AREA ((zp_area){92, 20, 480, 350})

/* What a polygon covers of the scan line. */
typedef struct polygon_span {
    const zp_view *view;
    size_t place;
    uint32_t polygon;
    zp_span span;
    double left, right; /* the centres of its first and last pixels */
    zp_depth_plane plane;
} polygon_span;

typedef struct precision_record {
    polygon_span spans[2]; /* the one whose depth changes most, and one that is near it in depth */
    size_t span_count;
    double nearest, farthest; /* of the scene's corners */
    zp_wrong_region wrong[ZP_MAX_VIEWPOINTS];
    size_t last_view;
} precision_record;

/* These four are graphs. A level counts from 0 at the near plane. */

static double depth_at(const void *span, double x)
{
    const polygon_span *own = span;
    return zp_view_eye_depth(own->view, zp_depth_at(&own->plane, x, own->span.y + 0.5));
}

static double inverse_depth_at(const void *span, double x)
{
    return 1 / depth_at(span, x);
}

static double level_of(const void *view, double depth)
{
    const zp_depth_format format = zp_depth_format_of(view);
    return format.levels -
           zp_quantize(format, zp_nearness(&((const zp_view *)view)->projection, depth));
}

static double level_at(const void *span, double x)
{
    return level_of(((const polygon_span *)span)->view, depth_at(span, x));
}

static size_t levels_in_scene(const zp_lesson *lesson, size_t viewpoint)
{
    const precision_record *record = lesson->state;
    const zp_view *view = &lesson->viewpoints[viewpoint].view;
    return (size_t)(level_of(view, record->farthest) - level_of(view, record->nearest)) + 1;
}

static zp_number_text distance_text(double distance)
{
    return zp_distinct_text(distance, 0);
}

/* The slides */

static void draw_span(const zp_slide *slide)
{
    const precision_record *record = slide->lesson->state;
    const zp_viewpoint *from = &slide->lesson->viewpoints[AS_GIVEN];
    const int y = record->spans[0].span.y;
    zp_label_placer placer = {slide, &from->list, {{0, y - 2, ZP_PANE_WIDTH, 5}}, 1};
    zp_draw_right_picture(slide);
    for (size_t i = slide->step->action == ROUND ? record->span_count : 1; i-- > 0;)
        zp_mark_subject(&placer, record->spans[i].place);
    zp_mark_scan_line(slide, y);
}

static void draw_picture(const zp_slide *slide)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[slide->step->first];
    zp_set_heading(slide, "%d bits, near plane %s, far plane %s", from->view.desc.depth_bits,
                   distance_text(from->view.projection.near).text,
                   distance_text(from->view.projection.far).text);
    zp_show_picture(slide, from, ZP_EVERYTHING);
}

static void draw_best_picture(const zp_slide *slide)
{
    zp_slide best = *slide;
    best.step =
        &(zp_step){RESULT, .first = ((const precision_record *)slide->lesson->state)->last_view};
    draw_picture(&best);
}

static void draw_across_span(const zp_slide *slide)
{
    const precision_record *record = slide->lesson->state;
    const int action = slide->step->action;
    const size_t count = action == ROUND ? record->span_count : 1;
    double (*graph)(const void *, double) = action == ROUND  ? level_at
                                            : action == LINE ? inverse_depth_at
                                                             : depth_at;
    const char *name = action == ROUND ? "level" : action == LINE ? "1/z" : "z";
    zp_plot plot = {slide, CHART_AREA, {INFINITY, INFINITY}, .to = {-INFINITY, -INFINITY}};
    for (size_t end = 0; end < 2 * count; end++) {
        const polygon_span *own = &record->spans[end / 2];
        const double x = end % 2 ? own->right : own->left, y = graph(own, x);
        plot.from = (zp_vec2){fmin(plot.from.x, x), fmin(plot.from.y, y)};
        plot.to = (zp_vec2){fmax(plot.to.x, x), fmax(plot.to.y, y)};
        zp_say(slide, "At x = %d, the %s of polygon %s is %s.", (int)x, name,
               zp_polygon_label(slide->lesson, own->polygon).text, distance_text(y).text);
    }
    zp_set_heading(slide, "Along the scan line: %s", name);
    zp_draw_axes(&plot, "x, in pixels", name);
    const polygon_span *first = &record->spans[0];
    const zp_vec2 from = zp_plot_point(&plot, first->left, graph(first, first->left)),
                  to = zp_plot_point(&plot, first->right, graph(first, first->right));
    for (size_t i = 0; action != SPAN && i < count; i++) {
        const polygon_span *own = &record->spans[i];
        const zp_color color = zp_polygon_swatch(own->view, own->polygon);
        zp_trace_graph(&plot, graph, own, own->left, own->right);
        zp_stroke(slide->cr, i == 0 ? 6 : 3, color, false);
        zp_add_key(slide, color, zp_polygon_list(slide->texts, slide->lesson, &own->polygon, 1));
    }
    if (action == ROUND)
        return;
    zp_stroke_line(slide->cr, from, to, 1.5, 6, ZP_THEME_INK);
    zp_draw_dot(slide->cr, from, 6, ZP_THEME_INK);
    zp_draw_dot(slide->cr, to, 6, ZP_THEME_INK);
}

/* The axes are the first viewpoint's, and its graph stays as a dashed line. */
static void draw_levels(const zp_slide *slide)
{
    const zp_lesson *lesson = slide->lesson;
    const precision_record *record = lesson->state;
    const zp_view *given = &lesson->viewpoints[AS_GIVEN].view,
                  *view = &lesson->viewpoints[slide->step->first].view;
    const zp_plot plot = {slide,
                          CHART_AREA,
                          {given->projection.near, 0},
                          {given->projection.far, zp_depth_format_of(given).levels},
                          given->projection.perspective};
    const zp_vec2 left = zp_plot_point(&plot, record->nearest, plot.to.y),
                  right = zp_plot_point(&plot, record->farthest, 0);
    const zp_color band = lesson->marks.light;
    zp_set_heading(slide, "Levels against distance");
    zp_add_key(slide, band, "the scene");
    zp_fill_area(slide->cr, (zp_area){left.x - 1, left.y, right.x - left.x + 2, right.y - left.y},
                 band);
    zp_draw_axes(&plot, plot.log_x ? "distance z, on a log scale" : "distance z", "level");
    zp_trace_graph(&plot, level_of, given, given->projection.near, given->projection.far);
    zp_stroke(slide->cr, 1.5, ZP_THEME_MUTED, true);
    zp_trace_graph(&plot, level_of, view, view->projection.near, view->projection.far);
    zp_stroke(slide->cr, 3.5, ZP_THEME_INK, false);
    const char *levels =
        zp_counted(slide->texts, levels_in_scene(lesson, slide->step->first), "level");
    const bool on_left = right.x > ZP_PANE_WIDTH - 160;
    zp_write_on_paper(slide->cr, levels, on_left ? left.x - 10 : right.x + 10, right.y - 24,
                      (zp_text_style){.size = 19,
                                      .bold = true,
                                      .align = on_left ? ZP_ALIGN_RIGHT : ZP_ALIGN_LEFT});
    zp_say(slide, "The level rises from 0 at distance %s to %s at %s.",
           distance_text(view->projection.near).text, zp_count_text((size_t)plot.to.y).text,
           distance_text(view->projection.far).text);
    zp_say(slide, "The scene lies from %s to %s, and gets %s.",
           zp_depth_text(view, record->nearest).text, zp_depth_text(view, record->farthest).text,
           levels);
}

static const char *const code[] = {
    "for each span of a polygon:",
    "    find z at its two ends",
    "    step w = 1/z evenly between them",
    "    t = (1/near - w) / (1/near - 1/far)",
    "    level = round(t * (2^bits - 1))",
    "    if level <= depth[pixel]: store it",
    NULL,
};

static const char *const parallel_code[] = {
    "for each span of a polygon:",
    "    find z at its two ends",
    "    step z evenly between them",
    "    t = (z - near) / (far - near)",
    "    level = round(t * (2^bits - 1))",
    "    if level <= depth[pixel]: store it",
    NULL,
};

static const zp_part interpolating = {"z against 1/z", code, draw_span, draw_across_span};
static const zp_part rounding = {"levels against distance", code, draw_picture, draw_levels};

static const zp_action actions[] = {
    [SPAN] = {"span", &interpolating, .line = 2},
    [CURVE] = {"z", &interpolating, .line = 3},
    [LINE] = {"inverse_z", &interpolating, .line = 3},
    [LEVELS] = {"levels", &rounding, .line = 4, .left = zp_draw_right_picture},
    [ROUND] = {"round", &rounding, .line = 5, .left = draw_span, .right = draw_across_span},
    [FIGHT] = {"fight", &rounding, .line = 6, .right = draw_picture, .left = zp_draw_right_picture},
    [MOVE_FAR] = {"far_plane", &rounding, .line = 4},
    [MOVE_NEAR] = {"near_plane", &rounding, .line = 4},
    [RESULT] = {"result", &rounding, .line = 6, .right = draw_best_picture},
};

/* The steps */

static polygon_span span_of(const zp_viewpoint *from, size_t place, int y)
{
    polygon_span own = {&from->view, place, from->list.pieces.items[place].shape,
                        .span = zp_piece_span(from, place, y)};
    own.left = own.span.x0 + 0.5;
    own.right = own.span.x1 - 0.5;
    if (own.span.x0 < own.span.x1)
        own.plane = zp_view_depth_plane(own.view, own.polygon);
    return own;
}

static double middle_of(zp_span span)
{
    return (span.x0 + span.x1) / 2.0;
}

static double interest(const polygon_span *own)
{
    const double change = fabs(depth_at(own, own->right) - depth_at(own, own->left));
    return (own->span.x1 - own->span.x0) * (change + 1e-9 * fabs(depth_at(own, own->left)));
}

static void choose_spans(zp_lesson *lesson, int y)
{
    precision_record *record = lesson->state;
    const zp_viewpoint *from = &lesson->viewpoints[AS_GIVEN];
    polygon_span *first = &record->spans[0];
    for (size_t place = 0; place < from->list.pieces.count; place++) {
        const polygon_span own = span_of(from, place, y);
        if (own.span.x0 < own.span.x1 &&
            (record->span_count == 0 || interest(&own) > interest(first))) {
            *first = own;
            record->span_count = 1;
        }
    }
    double least = INFINITY;
    for (size_t place = 0; record->span_count > 0 && place < from->list.pieces.count; place++) {
        const polygon_span own = span_of(from, place, y);
        const zp_span both = {y, ZP_MAX(own.span.x0, first->span.x0),
                              ZP_MIN(own.span.x1, first->span.x1)};
        if (place == first->place || both.x0 >= both.x1)
            continue;
        const double gap = fabs(depth_at(&own, middle_of(both)) - depth_at(first, middle_of(both)));
        if (gap < least) {
            least = gap;
            record->spans[1] = own;
            record->span_count = 2;
        }
    }
}

static void add_span_steps(zp_lesson *lesson)
{
    const polygon_span *own = &((const precision_record *)lesson->state)->spans[0];
    const double left = depth_at(own, own->left), right = depth_at(own, own->right);
    const double middle = depth_at(own, middle_of(own->span)), guess = (left + right) / 2;
    const bool bends = guess - middle > 1e-6 * guess;
    zp_lesson_add(lesson, (zp_step){.action = SPAN},
                  "This span of polygon %s has z = %s at one end and %s at the other, and it would "
                  "be quick to step z evenly between them.",
                  zp_polygon_label(lesson, own->polygon).text, zp_distinct_text(left, right).text,
                  zp_distinct_text(right, left).text);
    if (!own->view->projection.perspective)
        zp_lesson_add(lesson, (zp_step){.action = CURVE},
                      "In a parallel view that is exact, so z itself is stepped and stored.");
    else if (!bends)
        zp_lesson_add(lesson, (zp_step){.action = CURVE},
                      "That works only for a span like this one, whose depth hardly changes; on a "
                      "slanted one, perspective bends z into a curve.");
    else
        zp_lesson_add(lesson, (zp_step){.action = CURVE},
                      "But perspective squeezes the far part into fewer pixels, so the true z is a "
                      "curve: halfway across it is %s, and not %s.",
                      zp_distinct_text(middle, guess).text, zp_distinct_text(guess, middle).text);
    if (own->view->projection.perspective)
        zp_lesson_add(lesson, (zp_step){.action = LINE},
                      "The graph of 1/z is a straight line, so 1/z is what a z-buffer steps across "
                      "a span, and what it stores.");
}

static void add_level_steps(zp_lesson *lesson)
{
    const precision_record *record = lesson->state;
    const zp_view *view = &lesson->viewpoints[AS_GIVEN].view;
    const zp_depth_format format = zp_depth_format_of(view);
    zp_text_arena *texts = &lesson->texts;
    const double halfway = zp_view_eye_depth(view, zp_dequantize(format, format.levels / 2));
    const size_t wrong = record->wrong[AS_GIVEN].pixels;
    zp_lesson_add(lesson, (zp_step){.action = LEVELS},
                  "With %d bits there are %s levels, in equal steps of %s: half of them are used "
                  "up by distance %s, and the whole scene gets %s.",
                  view->desc.depth_bits,
                  view->desc.depth_bits < 32 ? zp_count_text((size_t)format.levels + 1).text
                                             : "4,294,967,296",
                  view->projection.perspective ? "1/z" : "z", distance_text(halfway).text,
                  zp_count_text(levels_in_scene(lesson, AS_GIVEN)).text);
    if (record->span_count > 0)
        zp_lesson_add(
            lesson, (zp_step){.action = ROUND},
            "Rounding turns each polygon's depth into a staircase, and wherever two are on "
            "the same stair the test cannot tell which is nearer.");
    if (wrong > 0)
        zp_lesson_add(lesson, (zp_step){.action = FIGHT},
                      "On a tie the later polygon wins, even if it is behind: this is z-fighting, "
                      "and here it makes %s wrong.",
                      zp_counted(texts, wrong, "pixel"));
}

/* A plane that is close to the scene already is not moved. */
static void move_plane(zp_lesson *lesson, size_t viewpoint)
{
    precision_record *record = lesson->state;
    zp_view_desc view = *zp_lesson_view(lesson);
    const bool is_near = viewpoint == NEAR_MOVED;
    const double room = view.camera.projection == ZP_PARALLEL
                            ? (record->farthest - record->nearest) / 2
                        : is_near ? record->nearest / 2
                                  : record->farthest;
    double *plane = is_near ? &view.camera.near : &view.camera.far;
    const double old = *plane, moved = is_near ? record->nearest - room : record->farthest + room;
    *plane = moved;
    if (!(room > 0 && (is_near ? moved > old : moved < old)) ||
        !zp_lesson_init_view(lesson, &lesson->viewpoints[viewpoint], view, NULL))
        return;
    record->wrong[viewpoint] =
        zp_judge_picture(lesson, &lesson->viewpoints[viewpoint], false).wrong;
    record->last_view = viewpoint;
    const size_t levels = levels_in_scene(lesson, viewpoint),
                 before = levels_in_scene(lesson, AS_GIVEN);
    const size_t wrong = record->wrong[viewpoint].pixels;
    zp_lesson_add(lesson, (zp_step){is_near ? MOVE_NEAR : MOVE_FAR, .first = viewpoint},
                  "Moving only the %s plane, from %s to %s, %s: the scene gets %s, and %s wrong.",
                  is_near ? "near" : "far", distance_text(old).text, distance_text(moved).text,
                  levels < before + before / 4 + 2 ? "hardly helps" : "helps",
                  zp_counted(&lesson->texts, levels, "level"),
                  wrong > 1
                      ? zp_text_format(&lesson->texts, "%s pixels are", zp_count_text(wrong).text)
                  : wrong ? "1 pixel is"
                          : "no pixel is");
}

/* Where the view leaves them open, it gets the bits and the planes of a careless program. */
static bool init_given_view(zp_lesson *lesson)
{
    precision_record *record = lesson->state;
    zp_viewpoint *from = &lesson->viewpoints[AS_GIVEN];
    zp_view_desc desc = zp_lesson_picture_view(lesson);
    zp_view open = {0};
    const bool ok = zp_view_resolve(lesson->scene, &desc, &lesson->error) &&
                    zp_view_init(&open, lesson->scene, &desc, 0, &lesson->error);
    const double size = fmax(fabs(open.farthest_depth), open.farthest_depth - open.nearest_depth);
    const double power = pow(10, ceil(log10(size > 0 ? size : 1)));
    desc.depth_bits = desc.depth_bits > 0 ? desc.depth_bits : USUAL_BITS;
    if (desc.camera.near == 0)
        desc.camera.near = open.projection.perspective
                               ? fmin(power, desc.camera.far > 0 ? desc.camera.far : power) / 1000
                               : -100 * power;
    if (desc.camera.far == 0)
        desc.camera.far = 100 * fmax(power, desc.camera.near);
    zp_view_free(&open);
    if (!ok || !zp_lesson_init_view(lesson, from, desc, NULL))
        return false;
    record->nearest = from->view.projection.far;
    record->farthest = from->view.projection.near;
    for (size_t i = 0; i < from->list.pieces.count; i++) {
        const uint32_t polygon = from->list.pieces.items[i].shape;
        record->nearest =
            fmin(record->nearest, zp_view_sort_key(&from->view, polygon, ZP_SORT_NEAREST));
        record->farthest =
            fmax(record->farthest, zp_view_sort_key(&from->view, polygon, ZP_SORT_FARTHEST));
    }
    record->nearest = fmax(record->nearest, from->view.projection.near);
    record->farthest = ZP_CLAMP(record->farthest, record->nearest, from->view.projection.far);
    return true;
}

static void record_precision(zp_lesson *lesson)
{
    precision_record *record = lesson->state;
    if (!init_given_view(lesson))
        return;
    const bool perspective = lesson->viewpoints[AS_GIVEN].view.projection.perspective;
    const zp_wrong_region wrong = record->wrong[AS_GIVEN] =
        zp_judge_picture(lesson, &lesson->viewpoints[AS_GIVEN], false).wrong;
    lesson->code = perspective ? code : parallel_code;
    choose_spans(lesson, lesson->desc.scan_line > 0 ? lesson->desc.scan_line - 1
                         : wrong.span_count > 0     ? wrong.spans[wrong.span_count / 2].y
                                                    : ZP_PANE_HEIGHT / 2);
    if (record->span_count > 0)
        add_span_steps(lesson);
    add_level_steps(lesson);
    move_plane(lesson, FAR_MOVED);
    move_plane(lesson, NEAR_MOVED);
    zp_lesson_add(
        lesson, (zp_step){.action = RESULT},
        perspective
            ? "The gap between levels grows with the square of the distance, and shrinks as "
              "the near plane moves out, so put that plane as far out as the scene allows."
            : "In a parallel view the levels are evenly spaced, so both planes "
              "should be as close to the scene as they can be.");
}

static json_t *describe(const zp_lesson *lesson, const zp_step *step)
{
    const precision_record *record = lesson->state;
    const polygon_span *own = &record->spans[0];
    const zp_view *view = &lesson->viewpoints[step->first].view;
    if (step->action <= LINE)
        return json_pack("{si sI s[ii] s[ooo]}", "scan_line", own->span.y + 1, "polygon",
                         own->polygon + 1LL, "x", own->span.x0, own->span.x1, "z",
                         zp_json_number(depth_at(own, own->left)),
                         zp_json_number(depth_at(own, middle_of(own->span))),
                         zp_json_number(depth_at(own, own->right)));
    return json_pack("{si sf sf so so}", "bits", view->desc.depth_bits, "near",
                     view->projection.near, "far", view->projection.far, "levels",
                     zp_json_count(levels_in_scene(lesson, step->first)), "wrong_pixels",
                     zp_json_count(record->wrong[step->first].pixels));
}

const zp_lesson_type zp_precision_lesson = {
    .name = "precision",
    .title = "Depth precision",
    .demo = "z-fight",
    .backend = "zbuffer",
    .actions = actions,
    .state_size = sizeof(precision_record),
    .follows_scan_line = true,
    .fill = zp_zbuffer_draw_band,
    .record = record_precision,
    .describe = describe,
};
