/* One of the two panes of a slide, with its heading, its keys and its words. */
#include "present/lessons/deck.h"
#include "present/lessons/picture_cache.h"

void zp_set_heading(const zp_slide *slide, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    slide->pane->heading = zp_text_format_list(slide->texts, format, arguments);
    va_end(arguments);
}

void zp_add_key(const zp_slide *slide, zp_color color, const char *label)
{
    zp_pane *pane = slide->pane;
    if (pane->key_count < ZP_MAX_KEYS)
        pane->keys[pane->key_count++] = (zp_legend_key){color, .label = label};
}

void zp_say(const zp_slide *slide, const char *format, ...)
{
    if (!slide->pane->wants_text)
        return;
    va_list arguments;
    va_start(arguments, format);
    zp_string_append_list(&slide->pane->text, format, arguments);
    va_end(arguments);
    zp_string_append(&slide->pane->text, "\n");
}

bool zp_draw_pane(const zp_slide_content *content, int side, cairo_t *cr, double resolution,
                  zp_pane *pane, zp_text_arena *texts, zp_error *error)
{
    pthread_mutex_t *lock = &content->lesson->pictures->lock;
    zp_error cause = {0};
    pane->heading = "";
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, ZP_PANE_WIDTH, ZP_PANE_HEIGHT);
    cairo_clip(cr);
    pthread_mutex_lock(lock);
    content->panes[side](&(zp_slide){content->lesson, content->step, content->context, cr,
                                     resolution, pane, texts, &cause});
    if (content->ends_lesson && side == 1)
        zp_picture_cache_clear(content->lesson->pictures);
    pthread_mutex_unlock(lock);
    cairo_restore(cr);
    return (cause.status == ZP_OK || ZP_FAIL(error, cause.status, "%s", cause.message)) &&
           (!pane->text.failed || ZP_OUT_OF_MEMORY(error)) && zp_cairo_check(cr, error);
}
