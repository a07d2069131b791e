/* What every slide has round its panes: heading, caption and pseudocode. */
#include <string.h>

#include "present/lessons/deck.h"

enum { MARGIN = ZP_SLIDE_PICTURE_X, RIGHT_X = ZP_SLIDE_WIDTH - MARGIN - ZP_PANE_WIDTH };
enum { FOOT_Y = 538, FOOT_HEIGHT = 168, CAPTION_SIZE = 23 };

bool zp_get_slide_content(const zp_lesson *lesson, size_t step, zp_slide_content *content,
                          zp_error *error)
{
    if (!ZP_GIVEN(lesson, error))
        return false;
    if (step >= lesson->steps.count)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no step %zu; the lesson has %zu",
                       step + 1, lesson->steps.count);
    const zp_step *own = &lesson->steps.items[step];
    const zp_action *action = zp_step_action(lesson, own);
    const zp_part *part = action->part;
    *content = (zp_slide_content){
        .lesson = lesson,
        .step = own,
        .title = lesson->type->title,
        .part = part->title,
        .subtitle = lesson->desc.title,
        .section = part->title,
        .number = step + 1,
        .count = lesson->steps.count,
        .caption = own->caption,
        .is_mistake = action->is_mistake,
        .code = zp_step_code(lesson, own),
        .line = action->line,
        .panes = {action->left ? action->left : part->left,
                  action->right ? action->right : part->right},
    };
    return true;
}

bool zp_deck_of_lesson(const zp_lesson *lesson, zp_deck *deck, zp_error *error)
{
    *deck = (zp_deck){.title = lesson->type->title};
    zp_slide_content content;
    for (size_t step = 0; step < lesson->steps.count; step++)
        if (!zp_get_slide_content(lesson, step, &content, error) ||
            !ZP_PUSH(deck->slides, content, error))
            return false;
    return true;
}

/* Returns where they start. */
static double draw_keys(cairo_t *cr, const zp_pane *pane, double right, double y)
{
    const zp_text_style style = {.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED};
    for (size_t i = pane->key_count; i-- > 0;) {
        right -= zp_measure_text(cr, pane->keys[i].label, 0, &style).x;
        const zp_area swatch = {round(right) - 20, y - 6, 13, 13};
        zp_write(cr, pane->keys[i].label, right, y, style);
        zp_fill_area(cr, swatch, pane->keys[i].color);
        zp_draw_frame(cr, swatch, 1, ZP_THEME_MUTED);
        right -= 34;
    }
    return right;
}

static bool draw_framed_pane(const zp_slide_content *content, int side, cairo_t *cr,
                             double resolution, zp_text_arena *texts, zp_error *error)
{
    zp_pane pane = {0};
    cairo_save(cr);
    cairo_translate(cr, side == 0 ? MARGIN : RIGHT_X, ZP_SLIDE_PICTURE_Y);
    const bool ok = zp_draw_pane(content, side, cr, resolution, &pane, texts, error);
    zp_draw_text(cr, pane.heading, 0, -29, draw_keys(cr, &pane, ZP_PANE_WIDTH, -16),
                 &(zp_text_style){.size = 19, .bold = true, .shrink = true});
    zp_draw_frame(cr, ZP_PANE_AREA, 1, ZP_THEME_RULE);
    cairo_restore(cr);
    return ok;
}

static void draw_heading(cairo_t *cr, zp_text_arena *texts, const zp_slide_content *content)
{
    enum { TOP = 14, COUNTER_WIDTH = 110 };
    const char *heading = zp_text_format(texts, "%s: %s", content->title, content->part);
    const char *counter = zp_text_format(texts, "%zu / %zu", content->number, content->count);
    const zp_text_style large = {.size = 27, .bold = true};
    const zp_text_style small = {
        .size = 19, .color = ZP_THEME_MUTED, .align = ZP_ALIGN_RIGHT, .shrink = true};
    const double used = MARGIN + zp_measure_text(cr, heading, 0, &large).x + 30;
    const double right = ZP_SLIDE_WIDTH - MARGIN;
    zp_draw_text(cr, heading, MARGIN, TOP, 0, &large);
    zp_draw_text(cr, content->subtitle, used, TOP + 8, right - COUNTER_WIDTH - used, &small);
    zp_draw_text(cr, counter, right, TOP + 8, 0, &small);
}

static void draw_code(cairo_t *cr, const zp_slide_content *content)
{
    int count = 0;
    while (content->code[count])
        count++;
    const int pitch = count < ZP_MAX_CODE_LINES ? 22 : 20,
              size = count < ZP_MAX_CODE_LINES ? 18 : 17;
    zp_fill_area(cr, (zp_area){RIGHT_X, FOOT_Y, ZP_PANE_WIDTH, FOOT_HEIGHT}, ZP_THEME_SHADE);
    for (int i = 0; i < count; i++) {
        const bool current = i + 1 == content->line;
        const double top = FOOT_Y + 5 + i * pitch;
        if (current)
            zp_fill_area(cr, (zp_area){RIGHT_X, top, ZP_PANE_WIDTH, pitch}, ZP_HIGHLIGHT);
        zp_write(cr, content->code[i], RIGHT_X + 14, top + pitch / 2.0,
                 (zp_text_style){.size = size,
                                 .color = current ? ZP_THEME_INK : ZP_THEME_MUTED,
                                 .bold = current,
                                 .monospace = true});
    }
}

/* Long names from the scene make the text smaller. Past what fits, its middle is left out. */
static void draw_caption(cairo_t *cr, zp_text_arena *texts, const zp_slide_content *content)
{
    enum { INDENT = 18, SMALLEST = 14, KEPT_BYTES = 200 };
    const char *caption = content->caption;
    const size_t length = strlen(caption);
    const double width = (content->code ? ZP_PANE_WIDTH : ZP_SLIDE_WIDTH - 2 * MARGIN) - INDENT;
    if (length > 2 * (size_t)KEPT_BYTES)
        caption =
            zp_text_format(texts, "%.*s…%s", (int)zp_character_start(caption, KEPT_BYTES), caption,
                           &caption[zp_character_start(caption, length - KEPT_BYTES)]);
    zp_text_style style = {.size = CAPTION_SIZE, .max_lines = 99};
    while (style.size > SMALLEST && zp_measure_text(cr, caption, width, &style).y > FOOT_HEIGHT)
        style.size--;
    style.max_lines = (int)(FOOT_HEIGHT / (ZP_LINE_HEIGHT * style.size));
    const double height = zp_draw_text(cr, caption, MARGIN + INDENT, FOOT_Y, width, &style);
    zp_fill_area(cr, (zp_area){MARGIN, FOOT_Y + 2, 6, round(height)},
                 content->is_mistake ? ZP_THEME_WRONG : ZP_THEME_RULE);
}

static bool draw_slide(const zp_slide_content *content, cairo_t *cr, double resolution,
                       zp_error *error)
{
    const zp_lesson *lesson = content->lesson;
    const zp_vec2 page_size = {lesson->desc.view.width, lesson->desc.view.height};
    const double scale = zp_slide_scale(lesson);
    cairo_save(cr);
    zp_fill_area(cr, (zp_area){0, 0, page_size.x, page_size.y}, ZP_THEME_PAPER);
    cairo_translate(cr, floor((page_size.x - scale * ZP_SLIDE_WIDTH) / 2),
                    floor((page_size.y - scale * ZP_SLIDE_HEIGHT) / 2));
    cairo_scale(cr, scale, scale);
    zp_text_arena texts = {0};
    draw_heading(cr, &texts, content);
    const bool ok = draw_framed_pane(content, 0, cr, resolution, &texts, error) &&
                    draw_framed_pane(content, 1, cr, resolution, &texts, error);
    draw_caption(cr, &texts, content);
    if (content->code)
        draw_code(cr, content);
    cairo_restore(cr);
    return zp_text_release(&texts, error) && ok && zp_cairo_check(cr, error);
}

bool zp_draw_slide(const zp_slide_content *content, cairo_t *cr, zp_error *error)
{
    return draw_slide(content, cr, zp_projector_resolution(content->lesson), error);
}

zp_image *zp_slide_image(const zp_slide_content *content, zp_error *error)
{
    const zp_lesson *lesson = content->lesson;
    zp_image *image = zp_image_create(lesson->desc.view.width, lesson->desc.view.height, error);
    if (!image)
        return NULL;
    cairo_t *cr = zp_image_context(image);
    const bool ok = draw_slide(content, cr, zp_slide_scale(lesson), error);
    cairo_destroy(cr);
    if (ok)
        return image;
    zp_image_destroy(image);
    return NULL;
}

bool zp_lesson_draw(const zp_lesson *lesson, size_t step, cairo_t *cr, zp_error *error)
{
    zp_slide_content content;
    return zp_get_slide_content(lesson, step, &content, error) && ZP_GIVEN(cr, error) &&
           zp_draw_slide(&content, cr, error);
}

zp_image *zp_lesson_slide(const zp_lesson *lesson, size_t step, zp_error *error)
{
    zp_slide_content content;
    return zp_get_slide_content(lesson, step, &content, error) ? zp_slide_image(&content, error)
                                                               : NULL;
}
