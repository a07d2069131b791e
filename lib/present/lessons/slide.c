/* What every slide has round its panes: heading, caption and pseudocode. */
#include "present/lessons/slide.h"

#include <string.h>

enum { MARGIN = ZP_SLIDE_PICTURE_X, RIGHT_X = ZP_SLIDE_WIDTH - MARGIN - ZP_PANE_WIDTH };
enum { FOOT_Y = 538, FOOT_HEIGHT = 168, CODE_SIZE = 18, CODE_STEP = 22, CAPTION_SIZE = 23 };

/* Returns where they start. */
static double draw_keys(cairo_t *cr, const zp_legend_key *keys, double right, double y)
{
    size_t count = 0;
    while (keys && keys[count].color)
        count++;
    const zp_text_style style = {.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED};
    while (count-- > 0) {
        right -= zp_measure_text(cr, keys[count].label, 0, &style).x;
        zp_write(cr, keys[count].label, right, y, style);
        zp_fill_area(cr, (zp_area){round(right) - 20, y - 7, 14, 14}, keys[count].color);
        right -= 34;
    }
    return right;
}

void zp_enter_pane(const zp_slide *slide, zp_pane_side side, const char *heading,
                   const zp_legend_key *keys)
{
    cairo_t *cr = slide->cr;
    const zp_area area = {side == ZP_LEFT ? MARGIN : RIGHT_X, ZP_SLIDE_PICTURE_Y, ZP_PANE_WIDTH,
                          ZP_PANE_HEIGHT};
    cairo_restore(cr); /* leaves the last pane; see zp_draw_panes */
    cairo_save(cr);
    const double keys_x = draw_keys(cr, keys, area.x + area.width, area.y - 16);
    zp_draw_text(cr, heading, area.x, area.y - 29, keys_x - area.x,
                 &(zp_text_style){.size = 19, .bold = true, .shrink = true});
    zp_draw_frame(cr, area, 1, ZP_THEME_RULE);
    cairo_translate(cr, area.x, area.y);
    cairo_rectangle(cr, 0, 0, area.width, area.height);
    cairo_clip(cr);
}

bool zp_draw_panes(const zp_lesson *lesson, size_t step, cairo_t *cr, double resolution,
                   zp_error *error)
{
    zp_text_arena texts = {0};
    zp_error cause = {0};
    cairo_save(cr);
    lesson->type->draw(
        &(zp_slide){lesson, &lesson->steps.items[step], cr, resolution, &texts, &cause});
    cairo_restore(cr);
    return zp_text_release(&texts, error) &&
           (cause.status == ZP_OK || ZP_FAIL(error, cause.status, "%s", cause.message)) &&
           zp_cairo_check(cr, error);
}

static void draw_heading(cairo_t *cr, zp_text_arena *texts, const zp_lesson *lesson, size_t step,
                         const zp_part *part)
{
    enum { TOP = 14, COUNTER_WIDTH = 110 };
    const char *heading = zp_text_format(texts, "%s: %s", lesson->type->title, part->title);
    const char *counter = zp_text_format(texts, "%zu / %zu", step + 1, lesson->steps.count);
    const zp_text_style large = {.size = 27, .bold = true};
    const zp_text_style small = {.size = 19, .color = ZP_THEME_MUTED, .align = ZP_ALIGN_RIGHT};
    const double used = MARGIN + zp_measure_text(cr, heading, 0, &large).x + 30;
    const double right = ZP_SLIDE_WIDTH - MARGIN;
    zp_draw_text(cr, heading, MARGIN, TOP, 0, &large);
    zp_draw_text(cr, lesson->desc.title, used, TOP + 8, right - COUNTER_WIDTH - used, &small);
    zp_draw_text(cr, counter, right, TOP + 8, 0, &small);
}

static void draw_code(cairo_t *cr, const zp_action *action)
{
    zp_fill_area(cr, (zp_area){RIGHT_X, FOOT_Y, ZP_PANE_WIDTH, FOOT_HEIGHT}, ZP_THEME_SHADE);
    for (int i = 0; action->part->code[i]; i++) {
        const bool current = i + 1 == action->line;
        const double top = FOOT_Y + 7 + i * CODE_STEP;
        if (current)
            zp_fill_area(cr, (zp_area){RIGHT_X, top, ZP_PANE_WIDTH, CODE_STEP}, ZP_HIGHLIGHT);
        zp_write(cr, action->part->code[i], RIGHT_X + 14, top + CODE_STEP / 2.0,
                 (zp_text_style){.size = CODE_SIZE,
                                 .color = current ? ZP_THEME_INK : ZP_THEME_MUTED,
                                 .bold = current,
                                 .monospace = true});
    }
}

/* Long names from the scene make the text smaller. Past what fits, its middle is left out. */
static void draw_caption(cairo_t *cr, zp_text_arena *texts, const char *caption, bool is_mistake)
{
    enum { INDENT = 18, SMALLEST = 14, KEPT_BYTES = 200 };
    const size_t length = strlen(caption);
    if (length > 2 * (size_t)KEPT_BYTES)
        caption =
            zp_text_format(texts, "%.*s…%s", (int)zp_character_start(caption, KEPT_BYTES), caption,
                           &caption[zp_character_start(caption, length - KEPT_BYTES)]);
    zp_text_style style = {.size = CAPTION_SIZE, .max_lines = 99};
    while (style.size > SMALLEST &&
           zp_measure_text(cr, caption, ZP_PANE_WIDTH - INDENT, &style).y > FOOT_HEIGHT)
        style.size--;
    style.max_lines = (int)(FOOT_HEIGHT / (ZP_LINE_HEIGHT * style.size));
    const double height =
        zp_draw_text(cr, caption, MARGIN + INDENT, FOOT_Y, ZP_PANE_WIDTH - INDENT, &style);
    zp_fill_area(cr, (zp_area){MARGIN, FOOT_Y + 2, 6, round(height)},
                 is_mistake ? ZP_THEME_WRONG : ZP_THEME_RULE);
}

static bool draw_slide(const zp_lesson *lesson, size_t step, cairo_t *cr, double resolution,
                       zp_error *error)
{
    if (step >= lesson->steps.count)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no step %zu; the lesson has %zu",
                       step + 1, lesson->steps.count);
    const zp_step *own = &lesson->steps.items[step];
    const zp_action *action = zp_step_action(lesson, own);
    const zp_vec2 page_size = {lesson->desc.view.width, lesson->desc.view.height};
    const double scale = zp_slide_scale(lesson);
    cairo_save(cr);
    zp_fill_area(cr, (zp_area){0, 0, page_size.x, page_size.y}, ZP_THEME_PAPER);
    cairo_translate(cr, floor((page_size.x - scale * ZP_SLIDE_WIDTH) / 2),
                    floor((page_size.y - scale * ZP_SLIDE_HEIGHT) / 2));
    cairo_scale(cr, scale, scale);
    zp_text_arena texts = {0};
    draw_heading(cr, &texts, lesson, step, action->part);
    draw_caption(cr, &texts, own->caption, action->is_mistake);
    draw_code(cr, action);
    const bool ok = zp_draw_panes(lesson, step, cr, resolution, error);
    cairo_restore(cr);
    return zp_text_release(&texts, error) && ok;
}

bool zp_lesson_draw(const zp_lesson *lesson, size_t step, cairo_t *cr, zp_error *error)
{
    return ZP_GIVEN(lesson, error) && ZP_GIVEN(cr, error) &&
           draw_slide(lesson, step, cr, zp_projector_resolution(lesson), error);
}

zp_image *zp_lesson_slide(const zp_lesson *lesson, size_t step, zp_error *error)
{
    if (!ZP_GIVEN(lesson, error))
        return NULL;
    zp_image *image = zp_image_create(lesson->desc.view.width, lesson->desc.view.height, error);
    if (!image)
        return NULL;
    cairo_t *cr = zp_image_context(image);
    const bool ok = draw_slide(lesson, step, cr, zp_slide_scale(lesson), error);
    cairo_destroy(cr);
    if (ok)
        return image;
    zp_image_destroy(image);
    return NULL;
}
