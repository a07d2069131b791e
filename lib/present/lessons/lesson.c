#include "present/lessons/lesson.h"

#include <string.h>

#include "algorithms/algorithms.h"
#include "core/raster/scan.h"
#include "core/view/line_styles.h"
#include "present/lessons/picture_cache.h"
#include "present/lessons/slide.h"

static bool check(const zp_lesson *lesson, zp_error *error)
{
    const zp_lesson_desc *desc = &lesson->desc;
    const zp_lesson_type *type = lesson->type;
    if (desc->max_steps < ZP_MIN_STEPS || desc->max_steps > ZP_MAX_STEPS)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the limit on steps must be from %d to %d",
                       ZP_MIN_STEPS, ZP_MAX_STEPS);
    if (desc->scan_line < 0 || desc->scan_line > ZP_SLIDE_PICTURE_HEIGHT)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the scan line must be from 1 to %d",
                       ZP_SLIDE_PICTURE_HEIGHT);
    if (desc->scan_line && !type->follows_scan_line)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "only the cbuffer, sbuffer and precision lessons follow a scan line");
    if (desc->has_second_eye && !type->has_second_eye)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "only the bsp lesson has a second eye");
    if (desc->view.width < 1 || desc->view.height < 1 || desc->view.width > ZP_MAX_IMAGE_SIDE ||
        desc->view.height > ZP_MAX_IMAGE_SIDE)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a slide cannot be %dx%d pixels", desc->view.width,
                       desc->view.height);
    return lesson->scene->polygons.count > 0 ||
           ZP_FAIL(error, ZP_ERROR_INPUT, "a lesson follows faces, and the scene has none");
}

static void fill_in_defaults(zp_lesson *lesson)
{
    zp_lesson_desc *desc = &lesson->desc;
    desc->renderer.backend = zp_backend_named(lesson->type->backend);
    desc->topic = lesson->type->name;
    if (desc->max_steps == 0)
        desc->max_steps = ZP_DEFAULT_STEPS;
    if (desc->view.width == 0 && desc->view.height == 0) {
        desc->view.width = ZP_SLIDE_WIDTH;
        desc->view.height = ZP_SLIDE_HEIGHT;
    }
    desc->has_second_eye |= !zp_is_zero(desc->second_eye);
    desc->title = zp_text_format(&lesson->texts, "%s", desc->title ? desc->title : "");
}

static bool record(zp_lesson *lesson)
{
    fill_in_defaults(lesson);
    if (!check(lesson, &lesson->error))
        return false;
    lesson->uses_object_names = zp_names_suit_labels(lesson->scene);
    lesson->pictures = zp_picture_cache_create(&lesson->error);
    lesson->state = zp_lesson_alloc(lesson, 1, lesson->type->state_size);
    if (!zp_lesson_failed(lesson))
        lesson->type->record(lesson);
    if (!zp_lesson_failed(lesson))
        lesson->marks = zp_choose_mark_colors(&lesson->viewpoints[0].view);
    return !zp_lesson_failed(lesson) && (!lesson->texts.failed || ZP_OUT_OF_MEMORY(&lesson->error));
}

zp_lesson *zp_lesson_create(const zp_scene *scene, const zp_lesson_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(desc, error))
        return NULL;
    const zp_lesson_type *type = zp_find_lesson_type(desc, error);
    zp_lesson *lesson = type ? zp_alloc(1, sizeof *lesson, error) : NULL;
    if (!lesson)
        return NULL;
    *lesson = (zp_lesson){.type = type, .scene = scene, .desc = *desc};
    if (record(lesson))
        return lesson;
    if (error)
        *error = lesson->error;
    zp_lesson_destroy(lesson);
    return NULL;
}

void *zp_lesson_alloc(zp_lesson *lesson, size_t count, size_t size)
{
    void *block = zp_alloc_zeroed(count, size, &lesson->error);
    if (block && ZP_PUSH(lesson->blocks, block, &lesson->error))
        return block;
    free(block);
    return NULL;
}

/* `member` is the `items` of an array of any type. It is listed twice if its first item was lost.
 */
static void free_items(void *member)
{
    void *items;
    memcpy((void *)&items, member, sizeof items);
    memset(member, 0, sizeof items);
    free(items);
}

void zp_lesson_destroy(zp_lesson *lesson)
{
    if (!lesson)
        return;
    for (size_t i = 0; i < ZP_COUNT_OF(lesson->viewpoints); i++) {
        zp_view_free(&lesson->viewpoints[i].view);
        zp_draw_list_free(&lesson->viewpoints[i].list);
    }
    for (size_t i = 0; i < lesson->arrays.count; i++)
        free_items(lesson->arrays.items[i]);
    for (size_t i = 0; i < lesson->blocks.count; i++)
        free(lesson->blocks.items[i]);
    zp_picture_cache_destroy(lesson->pictures);
    zp_bsp_destroy(lesson->tree);
    zp_text_release(&lesson->texts, NULL);
    free(lesson->arrays.items);
    free(lesson->blocks.items);
    free(lesson);
}

size_t zp_lesson_step_count(const zp_lesson *lesson)
{
    return lesson ? lesson->steps.count : 0;
}

zp_step_info zp_lesson_step(const zp_lesson *lesson, size_t step)
{
    if (step >= zp_lesson_step_count(lesson))
        return (zp_step_info){"", "", ""};
    const zp_step *own = &lesson->steps.items[step];
    const zp_action *action = zp_step_action(lesson, own);
    return (zp_step_info){action->part->title, own->caption,
                          zp_step_code(lesson, own)[action->line - 1]};
}

const zp_view_desc *zp_lesson_view(const zp_lesson *lesson)
{
    return lesson ? &lesson->viewpoints[0].view.desc : NULL;
}

zp_view_desc zp_lesson_picture_view(const zp_lesson *lesson)
{
    zp_view_desc view = lesson->desc.view;
    const double scale = zp_slide_scale(lesson);
    view.width = ZP_SLIDE_PICTURE_WIDTH;
    view.height = ZP_SLIDE_PICTURE_HEIGHT;
    zp_scale_line_widths(&view, 1 / scale);
    view.font_size /= scale;
    return view;
}

bool zp_lesson_init_view(zp_lesson *lesson, zp_viewpoint *from, zp_view_desc desc,
                         const zp_tracer *tracer)
{
    zp_error *error = &lesson->error;
    const size_t count =
        lesson->tree ? lesson->tree->fragments.count : lesson->scene->polygons.count;
    if (!zp_view_resolve(lesson->scene, &desc, error))
        return false;
    zp_view_desc plain = desc;
    plain.samples = 1;
    from->places = zp_lesson_alloc(lesson, count, sizeof *from->places);
    if (!from->places || !zp_view_init(&from->view, lesson->scene, &plain, ZP_VIEW_PLANES, error))
        return false;
    memset(from->places, 0xff, count * sizeof *from->places);
    from->view.desc = desc; /* with the samples that its pictures are to have */
    from->view.threads = 1;

    zp_view traced = from->view;
    traced.tracer = tracer;
    if (!zp_lesson_list(lesson, &traced, &from->list, error))
        return false;
    for (uint32_t place = 0; place < from->list.pieces.count; place++) {
        const zp_piece *piece = &from->list.pieces.items[place];
        from->places[lesson->tree ? piece->fragment : piece->shape] = place;
    }
    return true;
}

bool zp_lesson_trace_fill(zp_lesson *lesson, const zp_viewpoint *from, const zp_tracer *tracer)
{
    zp_view traced = from->view;
    traced.tracer = tracer;
    return zp_draw_in_bands(&traced, &from->list, &(zp_target){0}, lesson->type->fill, NULL,
                            &lesson->error);
}

bool zp_lesson_list(const zp_lesson *lesson, const zp_view *view, zp_draw_list *list,
                    zp_error *error)
{
    if (lesson->tree)
        return zp_bsp_order(lesson->tree, view, list, error);
    return lesson->type->order ? lesson->type->order(view, list, error)
                               : zp_draw_list_add_all(list, view, error);
}

zp_span zp_piece_span(const zp_viewpoint *from, size_t place, int y)
{
    const zp_piece *piece = &from->list.pieces.items[place];
    zp_span span;
    const size_t count =
        zp_scan_outline(zp_piece_points(&from->list, piece), piece->point_count, ZP_RULE_TOP_LEFT,
                        (zp_rect){0, y, from->view.screen.x1, y + 1}, &span);
    return count > 0 ? span : (zp_span){y, 0, 0};
}

void zp_lesson_add(zp_lesson *lesson, zp_step step, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *caption =
        zp_repaired_copy(zp_text_format_list(&lesson->texts, format, arguments), &lesson->error);
    va_end(arguments);
    if (caption)
        step.caption = zp_text_format(&lesson->texts, "%s", caption);
    free(caption);
    ZP_RECORD(lesson, lesson->steps, step);
}
