/* Back-face culling: each face's normal against the way to the eye, and why that is not enough.
 * The first viewpoint culls and the second does not, and both paint in file order. A step's `first`
 * and `end` are places in the second's list. */
#include "core/base/vec2.h"
#include "present/lessons/wrong_pixels.h"

enum { START, NORMAL, KEEP, CULL, GROUP, HOLES, PAINT, MISTAKE, RESULT };
enum { TABLE_TOP = 172 };

typedef struct culling_record {
    size_t mistake; /* the first place in the culled list that covers something nearer */
    zp_hidden_polygons overpainted; /* by that; none if there is no mistake */
    zp_wrong_region first_wrong, all_wrong;
} culling_record;

typedef struct face {
    uint32_t polygon;
    zp_vec3 center, normal, to_eye; /* both directions have unit length */
    double cosine, area;            /* n . v; and a measure of its size */
    bool is_kept;
} face;

static face face_at(const zp_lesson *lesson, size_t place)
{
    const zp_scene *scene = lesson->scene;
    const zp_viewpoint *all = &lesson->viewpoints[1];
    face own = {.polygon = all->list.pieces.items[place].shape};
    const zp_polygon *polygon = &scene->polygons.items[own.polygon];
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        own.center = zp_add_scaled(own.center,
                                   scene->positions.items[zp_polygon_vertices(scene, polygon)[i]],
                                   1.0 / polygon->corner_count);
    own.area = zp_length(zp_polygon_normal(scene, polygon));
    own.normal = zp_unit(zp_polygon_normal(scene, polygon));
    own.to_eye = zp_unit(zp_towards_eye(&all->view.projection, own.center));
    own.cosine = zp_dot(own.normal, own.to_eye);
    own.is_kept = zp_view_sees_front(&all->view, own.polygon);
    return own;
}

/* A small one must still show its sign. */
static zp_number_text cosine_text(double cosine)
{
    return fabs(cosine) < 0.01 ? zp_distinct_text(cosine, 0) : zp_tick_text(cosine, 0.01);
}

/* The slides */

/* The ends of the normal's arrow, which is as long as the pane has room for. */
static void project_normal(const zp_view *view, const face *own, zp_vec2 ends[2])
{
    enum { MARGIN = 26 };
    const zp_view_projection *projection = &view->projection;
    const zp_vec3 foot = zp_to_eye_space(projection, own->center);
    ends[0] = zp_to_screen(projection, foot);
    for (int pixels = 90; pixels >= 30; pixels -= 15) {
        const double length = pixels * zp_eye_w(projection, foot) / view->focal;
        const zp_vec3 tip = zp_add_scaled(own->center, own->normal, length);
        ends[1] = zp_to_screen(projection, zp_to_eye_space(projection, tip));
        if (fabs(ends[1].x - ZP_PANE_WIDTH / 2.0) < ZP_PANE_WIDTH / 2.0 - MARGIN &&
            fabs(ends[1].y - ZP_PANE_HEIGHT / 2.0) < ZP_PANE_HEIGHT / 2.0 - MARGIN)
            break;
    }
}

/* At first, arrows show the order of the corners, which gives the normal its direction. */
static void draw_normal(const zp_slide *slide, zp_label_placer *placer, size_t place)
{
    const zp_view *view = &slide->lesson->viewpoints[1].view;
    const face own = face_at(slide->lesson, place);
    zp_vec2 ends[2];
    project_normal(view, &own, ends);
    const zp_piece *piece = &placer->list->pieces.items[place];
    zp_trace_piece(slide->cr, placer->list, place);
    zp_set_color(slide->cr, slide->step->action == NORMAL
                                ? ZP_HIGHLIGHT
                                : zp_with_alpha(zp_verdict_color(slide, own.is_kept), 0.6));
    cairo_fill(slide->cr);
    const zp_extent box = zp_extent_grown(zp_extent_of(ends, 2), 22);
    placer->taken[placer->count++] =
        (zp_area){box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y};
    zp_mark_subject(placer, place);
    for (uint32_t i = 0; slide->step->action == NORMAL && i < piece->point_count; i++) {
        const zp_vec2 *points = zp_piece_points(placer->list, piece);
        const zp_vec2 next = points[(i + 1) % piece->point_count];
        if (zp_distance_2d(points[i], next) > 30)
            zp_draw_arrow(slide->cr, points[i], zp_between(points[i], next, 0.55), ZP_THEME_INK);
    }
    if (zp_eye_w(&view->projection, zp_to_eye_space(&view->projection, own.center)) > 0)
        zp_draw_vector(slide->cr, ends[0], ends[1], "n");
}

static void draw_faces(const zp_slide *slide)
{
    const zp_viewpoint *all = &slide->lesson->viewpoints[1];
    zp_label_placer placer = {slide, &all->list, .count = 0};
    zp_set_heading(slide, all->list.pieces.count <= ZP_FEW_PIECES ? "The faces, seen through"
                                                                  : "The faces");
    zp_show_true_picture(slide, all);
    zp_fade_picture(slide, 0.6);
    zp_outline_rest(slide, all, 0, false);
    if (slide->step->end - slide->step->first == 1)
        draw_normal(slide, &placer, slide->step->first);
}

/* Seen along the face, in the plane of n and v, so that the angle between them is the true one. */
static void draw_angle(const zp_slide *slide, const face *own)
{
    cairo_t *cr = slide->cr;
    const zp_vec2 foot = {190, 108};
    const double angle = acos(ZP_CLAMP(own->cosine, -1, 1)), across = cos(angle), up = sin(angle);
    const zp_color color = zp_polygon_swatch(&slide->lesson->viewpoints[1].view, own->polygon);
    const char *degrees = zp_text_format(slide->texts, "%d°", (int)lround(angle * 180 / M_PI));
    zp_draw_edge_on(cr, (zp_vec2){foot.x - 56 * up, foot.y - 56 * across},
                    (zp_vec2){foot.x + 56 * up, foot.y + 56 * across}, color);
    cairo_arc_negative(cr, foot.x, foot.y, 26, 0, -angle);
    zp_stroke(cr, 1.5, ZP_THEME_MUTED, false);
    zp_draw_vector(cr, foot, (zp_vec2){foot.x + 76 * across, foot.y - 76 * up}, "n");
    zp_draw_vector(cr, foot, (zp_vec2){foot.x + 130, foot.y}, "v");
    zp_draw_eye(cr, (zp_vec2){foot.x + 190, foot.y});
    zp_write(
        cr,
        zp_text_format(slide->texts, "n · v = cos %s = %s", degrees, cosine_text(own->cosine).text),
        ZP_PANE_WIDTH - 16, 36, (zp_text_style){.size = 21, .align = ZP_ALIGN_RIGHT});
    zp_say(slide, "The angle between n and v is %s.", degrees);
}

static void draw_tests(const zp_slide *slide)
{
    static const zp_column columns[] = {{"face", 10, 330, ZP_ALIGN_LEFT},
                                        {"n · v", 345, 110, ZP_ALIGN_RIGHT},
                                        {"result", 480, 80, ZP_ALIGN_LEFT},
                                        {0}};
    const zp_lesson *lesson = slide->lesson;
    const zp_step *step = slide->step;
    const bool has_subject = step->end - step->first == 1;
    const double top = has_subject ? TABLE_TOP : 0;
    const zp_range rows = zp_rows_around(top, lesson->viewpoints[1].list.pieces.count, step->first);
    zp_set_heading(slide, has_subject ? "The face edge-on, and the tests" : "The tests");
    if (has_subject)
        draw_angle(slide, (face[]){face_at(lesson, step->first)});
    zp_table table = zp_begin_table(slide, columns, top, rows.end - rows.begin);
    for (size_t place = rows.begin; place < rows.end; place++) {
        const face own = face_at(lesson, place);
        const zp_number_text label = zp_polygon_label(lesson, own.polygon),
                             cosine = cosine_text(own.cosine);
        zp_row row = {label.text,
                      {zp_polygon_object(lesson, own.polygon)},
                      .is_current = place >= step->first && place < step->end};
        if (place < step->end && step->action != NORMAL) {
            row.cells[1] = cosine.text;
            row.cells[2] = own.is_kept ? "kept" : "culled";
            row.mark = own.is_kept ? ZP_PASSES : ZP_FAILS;
        }
        zp_add_row(&table, &row);
    }
}

static void draw_canvas(const zp_slide *slide)
{
    const culling_record *record = slide->lesson->state;
    const zp_viewpoint *kept = &slide->lesson->viewpoints[0];
    zp_label_placer placer = {slide, &kept->list, .count = 0};
    zp_set_heading(slide, "The front faces, in file order");
    zp_show_picture(slide, kept, slide->step->shown);
    zp_outline_rest(slide, kept, slide->step->shown, true);
    if (slide->step->action != MISTAKE)
        return;
    zp_mark_wrong_region(&placer, &record->first_wrong);
    zp_mark_subject(&placer, record->mistake);
    for (size_t i = 0; i < ZP_MIN(record->overpainted.count, ZP_MAX_SPELLED_OUT); i++)
        zp_number_piece(&placer, kept->places[record->overpainted.polygons[i]], 0, record->mistake,
                        record->mistake + 1, true);
}

static void draw_unculled(const zp_slide *slide)
{
    zp_set_heading(slide, "The right picture");
    zp_show_true_picture(slide, &slide->lesson->viewpoints[1]);
}

static void draw_culled(const zp_slide *slide)
{
    zp_set_heading(slide, "The front faces, in a right order");
    zp_show_true_picture(slide, &slide->lesson->viewpoints[0]);
}

static const char *const code[] = {
    "for each face:",
    "    n = its normal, from its corners' order",
    "    v = the direction from it to the eye",
    "    if n · v > 0: keep it",
    "    else: cull it",
    "paint the faces that are kept",
    NULL,
};

static const zp_part testing = {"which way it faces", code, draw_faces, draw_tests};
static const zp_part painting = {"is it enough?", code, draw_canvas, draw_unculled};

static const zp_action actions[] = {
    [START] = {"start", &testing, .line = 1},
    [NORMAL] = {"normal", &testing, .line = 2},
    [KEEP] = {"keep", &testing, .line = 4},
    [CULL] = {"cull", &testing, .line = 5},
    [GROUP] = {"group", &testing, .line = 1},
    [HOLES] = {"holes", &painting, .line = 5, .left = draw_culled},
    [PAINT] = {"paint", &painting, .line = 6},
    [MISTAKE] = {"mistake", &painting, .line = 6, .is_mistake = true},
    [RESULT] = {"result", &painting, .line = 6},
};

/* The steps */

static size_t count_kept(const zp_lesson *lesson, size_t first, size_t end)
{
    size_t kept = 0;
    for (size_t place = first; place < end; place++)
        kept +=
            lesson->viewpoints[0].places[lesson->viewpoints[1].list.pieces.items[place].shape] !=
            ZP_NONE;
    return kept;
}

static void add_test_step(zp_lesson *lesson, size_t first, size_t end)
{
    const face own = face_at(lesson, first);
    const size_t kept = count_kept(lesson, first, end);
    if (end - first > 1)
        zp_lesson_add(lesson, (zp_step){GROUP, first, end, .shown = 0},
                      "The same test on the next %s keeps %s of them.",
                      zp_counted(&lesson->texts, end - first, "face"),
                      kept > 0 ? zp_count_text(kept).text : "none");
    else
        zp_lesson_add(lesson, (zp_step){own.is_kept ? KEEP : CULL, first, end, .shown = 0},
                      own.is_kept ? "For face %s, n · v is %s, which is positive: the eye sees its "
                                    "front, so it is kept."
                                  : "For face %s, n · v is %s, which is not positive: it faces "
                                    "away from the eye, so it is culled.",
                      zp_polygon_label(lesson, own.polygon).text, cosine_text(own.cosine).text);
}

/* On the face that shows most of its front. */
static void add_normal_step(zp_lesson *lesson, size_t count)
{
    size_t best = 0;
    for (size_t place = 1; place < ZP_MIN(count, ZP_FEW_PIECES); place++) {
        const face own = face_at(lesson, place), other = face_at(lesson, best);
        best = own.cosine * own.area > other.cosine * other.area ? place : best;
    }
    zp_lesson_add(lesson, (zp_step){NORMAL, best, best + 1, .shown = 0},
                  "A face's front is the side from which its corners run counter-clockwise; its "
                  "normal n points out of that side, and v points to the eye.");
}

/* The first that is kept and the first that is culled get a step each; of few faces, so do six. */
static void add_test_steps(zp_lesson *lesson, size_t count)
{
    const size_t singly = count <= ZP_FEW_PIECES ? 6 : 0;
    bool seen[2] = {false, false};
    for (size_t place = 0, first = 0; place < count; place++) {
        const bool is_kept = count_kept(lesson, place, place + 1) > 0;
        const bool alone = place < singly || !seen[is_kept];
        if (alone && first < place)
            add_test_step(lesson, first, place);
        if (alone || place + 1 == count) {
            add_test_step(lesson, alone ? place : first, place + 1);
            first = place + 1;
        }
        seen[is_kept] = true;
    }
}

/* If the eye does see back faces, on more pixels than the rounding of edges explains. */
static void add_holes_step(zp_lesson *lesson)
{
    enum { PIXELS = ZP_PANE_WIDTH * ZP_PANE_HEIGHT, ROUNDING = 50 };
    const zp_target target = {.polygons = zp_lesson_alloc(lesson, PIXELS, sizeof(uint32_t))};
    const zp_renderer_desc desc = {.threads = lesson->desc.renderer.threads};
    zp_view_desc view = lesson->viewpoints[1].view.desc;
    view.depth_bits = ZP_FULL_DEPTH;
    zp_renderer *zbuffer =
        target.polygons ? zp_renderer_create(lesson->scene, &desc, &lesson->error) : NULL;
    size_t holes = 0;
    if (zbuffer && zp_renderer_draw(zbuffer, &view, &target, &lesson->error))
        for (const uint32_t *shown = target.polygons; shown < &target.polygons[PIXELS]; shown++)
            holes += *shown != ZP_NONE && lesson->viewpoints[0].places[*shown] == ZP_NONE;
    zp_renderer_destroy(zbuffer);
    if (holes > ROUNDING)
        zp_lesson_add(
            lesson, (zp_step){.action = HOLES},
            "This scene is not closed, or some faces are wound the wrong way: on %s the eye "
            "should see a back face, and culling leaves a hole.",
            zp_counted(&lesson->texts, holes, "pixel"));
}

static void find_mistakes(zp_lesson *lesson)
{
    culling_record *record = lesson->state;
    const zp_viewpoint *kept = &lesson->viewpoints[0];
    const zp_judgement judged = zp_judge_picture(lesson, kept, false);
    zp_order_checker *checker = zp_order_checker_create(lesson, kept, &judged);
    record->all_wrong = judged.wrong;
    if (!checker)
        return;
    while (record->mistake < kept->list.pieces.count && !zp_check_next_piece(checker))
        record->mistake++;
    record->overpainted = zp_hidden_so_far(checker);
    record->first_wrong = zp_wrong_so_far(checker);
    zp_order_checker_destroy(checker);
}

static void add_paint_steps(zp_lesson *lesson, size_t count)
{
    const culling_record *record = lesson->state;
    const zp_draw_list *kept = &lesson->viewpoints[0].list;
    zp_text_arena *texts = &lesson->texts;
    if (record->overpainted.count > 0) {
        zp_lesson_add(lesson, (zp_step){PAINT, .shown = record->mistake},
                      "The faces that are kept are painted with no sorting, and after %s all is "
                      "still well.",
                      zp_counted(texts, record->mistake, "face"));
        zp_lesson_add(lesson, (zp_step){MISTAKE, .shown = record->mistake + 1},
                      "Here it goes wrong: polygon %s covers %s but belongs behind; each faces "
                      "the eye, so culling cannot say which is nearer.",
                      zp_polygon_label(lesson, kept->pieces.items[record->mistake].shape).text,
                      zp_polygon_list(texts, lesson, record->overpainted.polygons,
                                      record->overpainted.count));
    }
    const char *verdict =
        "no kept face ends up over a nearer one, but only for a single convex body is that certain";
    if (record->all_wrong.pixels > 0)
        verdict = zp_text_format(
            texts, "it is sure to be enough only for a single convex body: here %s came out wrong",
            zp_counted(texts, record->all_wrong.pixels, "pixel"));
    zp_lesson_add(
        lesson, (zp_step){RESULT, .shown = ZP_EVERYTHING}, "Culling left out %s of %s, %s %s.",
        zp_count_text(count - count_kept(lesson, 0, count)).text, zp_counted(texts, count, "face"),
        record->all_wrong.pixels > 0 ? "but" : "and", verdict);
}

static void record_culling(zp_lesson *lesson)
{
    zp_view_desc view = zp_lesson_picture_view(lesson);
    view.sort_key = ZP_SORT_NONE;
    for (int i = 0; i < 2; i++) {
        view.cull_back = i == 0;
        if (!zp_lesson_init_view(lesson, &lesson->viewpoints[i], view, NULL))
            return;
    }
    const size_t count = lesson->viewpoints[1].list.pieces.count;
    zp_lesson_add(lesson, (zp_step){.action = START},
                  "If a body is closed, the eye never sees a face that is turned away from it, so "
                  "such faces can be culled: left out before any painting.");
    if (count > 0)
        add_normal_step(lesson, count);
    add_test_steps(lesson, count);
    add_holes_step(lesson);
    find_mistakes(lesson);
    add_paint_steps(lesson, count);
}

static json_t *describe(const zp_lesson *lesson, const zp_step *step)
{
    const culling_record *record = lesson->state;
    json_t *faces = json_array();
    for (size_t i = step->first; i < step->end && i - step->first < ZP_MAX_LISTED; i++) {
        const face own = face_at(lesson, i);
        faces = zp_json_append(faces, json_pack("{sI so so sb}", "polygon", own.polygon + 1LL,
                                                "normal", zp_json_vector(own.normal), "n_dot_v",
                                                zp_json_number(own.cosine), "kept", own.is_kept));
    }
    const size_t wrong = step->action == RESULT    ? record->all_wrong.pixels
                         : step->action == MISTAKE ? record->first_wrong.pixels
                                                   : 0;
    return json_pack("{so so so}", "count", zp_json_count(step->end - step->first), "polygons",
                     faces, "wrong_pixels", zp_json_count(wrong));
}

const zp_lesson_type zp_culling_lesson = {
    .name = "culling",
    .title = "Back-face culling",
    .demo = "wrong-key",
    .backend = "painter",
    .actions = actions,
    .state_size = sizeof(culling_record),
    .record = record_culling,
    .describe = describe,
};
