/* A lesson as data: the trace, and the page that plays it. */
#include "player_files.h"
#include "present/lessons/slide.h"
#include "present/write/page.h"

enum { TRACE_VERSION = 1 };

static json_t *describe_code(const zp_lesson *lesson)
{
    json_t *parts = json_object();
    for (size_t i = 0; i < lesson->steps.count; i++) {
        const zp_part *part = zp_step_action(lesson, &lesson->steps.items[i])->part;
        if (json_object_get(parts, part->title))
            continue;
        json_t *lines = json_array();
        for (const char *const *line = part->code; *line; line++)
            lines = zp_json_append(lines, json_string(*line));
        parts = zp_json_set(parts, part->title, lines);
    }
    return parts;
}

static json_t *describe_lesson(const zp_lesson *lesson)
{
    return json_pack("{si ss ss so so}", "version", TRACE_VERSION, "lesson", lesson->type->name,
                     "title", lesson->type->title, "scene", zp_json_string(lesson->desc.title),
                     "pseudocode", describe_code(lesson));
}

static json_t *describe_step(const zp_lesson *lesson, size_t index)
{
    const zp_step *step = &lesson->steps.items[index];
    const zp_action *action = zp_step_action(lesson, step);
    return json_pack("{sI ss ss ss si sb}", "step", (json_int_t)index + 1, "part",
                     action->part->title, "action", action->name, "caption", step->caption, "line",
                     action->line, "mistake", action->is_mistake);
}

static json_t *describe_polygons(const zp_lesson *lesson)
{
    json_t *names = json_array();
    for (uint32_t i = 0; i < lesson->scene->polygons.count && i < ZP_MAX_LISTED; i++) {
        zp_text_arena texts = {0};
        const char *name = zp_polygon_name(&texts, lesson->scene, i, ZP_WHOLE_NAME);
        names = zp_json_append(names, json_pack("{sI so}", "polygon", i + 1LL, "name",
                                                texts.failed ? NULL : zp_json_string(name)));
        zp_text_release(&texts, NULL);
    }
    return names;
}

char *zp_lesson_trace(const zp_lesson *lesson, zp_error *error)
{
    if (!ZP_GIVEN(lesson, error))
        return NULL;
    json_t *steps = json_array();
    for (size_t i = 0; i < lesson->steps.count; i++)
        steps = zp_json_append(
            steps, zp_json_join(describe_step(lesson, i),
                                lesson->type->describe(lesson, &lesson->steps.items[i])));
    json_t *trace = zp_json_join(describe_lesson(lesson),
                                 json_pack("{sI so so}", "polygon_count",
                                           (json_int_t)lesson->scene->polygons.count, "polygons",
                                           describe_polygons(lesson), "steps", steps));
    char *text = zp_json_text(trace, JSON_COMPACT, error);
    json_decref(trace);
    return text;
}

/* The page writes the words itself, so its picture is only the middle of the slide. */
static json_t *panes_url(const zp_lesson *lesson, size_t index, zp_error *error)
{
    const double scale = zp_projector_resolution(lesson);
    zp_image *image =
        zp_image_create((int)(scale * ZP_SLIDE_WIDTH), (int)(scale * ZP_PANES_HEIGHT), error);
    if (!image)
        return NULL;
    cairo_t *cr = zp_image_context(image);
    zp_fill_area(cr, (zp_area){0, 0, image->width, image->height}, ZP_THEME_PAPER);
    cairo_scale(cr, scale, scale);
    cairo_translate(cr, 0, -ZP_PANES_TOP);
    json_t *url =
        zp_draw_panes(lesson, index, cr, scale, error) ? zp_image_url(image, error) : NULL;
    cairo_destroy(cr);
    zp_image_destroy(image);
    return url;
}

bool zp_lesson_write_player(const zp_lesson *lesson, FILE *stream, zp_error *error)
{
    if (!ZP_GIVEN(lesson, error) || !ZP_GIVEN(stream, error))
        return false;
    json_t *steps = json_array();
    for (size_t i = 0; i < lesson->steps.count; i++) {
        const double done = (double)i / (double)lesson->steps.count;
        json_t *url =
            zp_report_progress(&lesson->desc.renderer.listener, "drawing the steps", done, error)
                ? panes_url(lesson, i, error)
                : NULL;
        if (!url) {
            json_decref(steps);
            return false;
        }
        steps = zp_json_append(steps, zp_json_set(describe_step(lesson, i), "picture", url));
    }
    json_t *data = zp_json_set(describe_lesson(lesson), "steps", steps);

    fprintf(stream,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n%s</style>\n%s"
            "<script id=\"lesson\" type=\"application/json\">",
            lesson->type->title, PLAYER_CSS, PLAYER_HTML);
    const bool ok = zp_write_page_json(data, stream, error);
    fprintf(stream, "</script>\n<script>\n%s</script>\n</html>\n", PLAYER_JS);
    json_decref(data);
    return ok;
}
