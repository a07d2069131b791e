#include "present/lessons/publish.h"

#include <cairo-svg.h>
#include <string.h>

#include "page_files.h"
#include "player_files.h"
#include "present/write/page.h"
#include "present/write/svg_tidy.h"

json_t *zp_describe_code(const char *const *code)
{
    json_t *lines = json_array();
    for (; code && *code; code++)
        lines = zp_json_append(lines, json_string(*code));
    return lines;
}

typedef ZP_ARRAY(char) byte_array;

static bool append_bytes(byte_array *to, const void *bytes, size_t count)
{
    if (!ZP_RESERVE(*to, to->count + count + 1, NULL))
        return false;
    memcpy(&to->items[to->count], bytes, count);
    to->items[to->count += count] = '\0';
    return true;
}

static cairo_status_t receive_svg(void *svg, const unsigned char *bytes, unsigned count)
{
    return append_bytes(svg, bytes, count) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

/* It uses up the text. */
static json_t *tidied(char *svg)
{
    zp_svg_tidier tidier = {0};
    byte_array all = {0};
    bool ok = svg != NULL;
    for (char *rest, *line = ok ? strtok_r(svg, "\n", &rest) : NULL; ok && line;
         line = strtok_r(NULL, "\n", &rest))
        ok = zp_tidy_svg_line(&tidier, line) &&
             append_bytes(&all, tidier.line.items, tidier.line.count);
    json_t *text = ok ? json_stringn_nocheck(all.items, all.count) : NULL;
    zp_svg_tidier_free(&tidier);
    free(all.items);
    return text;
}

static json_t *describe_keys(const zp_pane *pane, zp_text_arena *texts)
{
    json_t *keys = json_array();
    for (size_t i = 0; i < pane->key_count; i++) {
        const zp_color color = pane->keys[i].color;
        const char *css =
            zp_text_format(texts, "#%06x%02x", color & 0xffffff, zp_channel(color, ZP_ALPHA_SHIFT));
        keys =
            zp_json_append(keys, json_pack("{ss ss}", "label", pane->keys[i].label, "color", css));
    }
    return keys;
}

/* It uses up the text. */
static json_t *describe_sentences(char *text)
{
    json_t *sentences = json_array();
    for (char *rest, *line = text ? strtok_r(text, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest))
        sentences = zp_json_append(sentences, zp_json_string(line));
    return sentences;
}

static json_t *describe_pane(const zp_slide_content *content, int side, zp_error *error)
{
    byte_array svg = {0};
    zp_text_arena texts = {0};
    zp_pane pane = {.wants_text = true};
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(receive_svg, &svg, ZP_PANE_WIDTH, ZP_PANE_HEIGHT);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    cairo_t *cr = cairo_create(surface);
    zp_fill_area(cr, ZP_PANE_AREA, ZP_THEME_PAPER);
    const bool drawn = zp_draw_pane(content, side, cr, zp_projector_resolution(content->lesson),
                                    &pane, &texts, error);
    cairo_destroy(cr);
    cairo_surface_finish(surface);

    json_t *data = NULL;
    if (drawn && cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS)
        data = json_pack("{so so so so}", "heading", zp_json_string(pane.heading), "keys",
                         describe_keys(&pane, &texts), "svg", tidied(svg.items), "text",
                         describe_sentences(pane.text.chars));
    if (!zp_text_release(&texts, NULL) || !data) {
        json_decref(data);
        data = NULL;
        (void)(drawn && ZP_OUT_OF_MEMORY(error));
    }
    cairo_surface_destroy(surface);
    zp_string_clear(&pane.text);
    free(svg.items);
    return data;
}

static json_t *describe_content(const zp_slide_content *content, zp_error *error)
{
    json_t *left = describe_pane(content, 0, error);
    json_t *right = left ? describe_pane(content, 1, error) : NULL;
    if (!right) {
        json_decref(left);
        return NULL;
    }
    json_t *data = json_pack(
        "{so ss ss so ss ss sb so si s[oo]}", "step", zp_json_count(content->number), "title",
        content->title, "part", content->part, "subtitle", zp_json_string(content->subtitle),
        "section", content->section, "caption", content->caption, "mistake", content->is_mistake,
        "code", zp_describe_code(content->code), "line", content->line, "panels", left, right);
    (void)(data || ZP_OUT_OF_MEMORY(error));
    return data;
}

json_t *zp_describe_slide(const zp_lesson *lesson, size_t step, zp_error *error)
{
    zp_slide_content content;
    return zp_get_slide_content(lesson, step, &content, error) ? describe_content(&content, error)
                                                               : NULL;
}

bool zp_write_player(const zp_deck *deck, const zp_listener *listener, FILE *stream,
                     zp_error *error)
{
    fprintf(stream,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>%s</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n%s%s%s</style>\n%s"
            "<script id=\"slides\" type=\"application/json\">[",
            deck->title, PAGE_CSS, SLIDE_CSS, PLAYER_CSS, PLAYER_HTML);
    bool ok = true;
    for (size_t i = 0; ok && i < deck->slides.count; i++) {
        const double done = (double)i / (double)deck->slides.count;
        json_t *slide = zp_report_progress(listener, "drawing the steps", done, error)
                            ? describe_content(&deck->slides.items[i], error)
                            : NULL;
        fputs(i > 0 ? ",\n" : "", stream);
        ok = slide && zp_write_page_json(slide, stream, error);
        json_decref(slide);
    }
    fprintf(stream, "]</script>\n<script>\n%s%s</script>\n</html>\n", SLIDE_JS, PLAYER_JS);
    return ok;
}

bool zp_lesson_write_player(const zp_lesson *lesson, FILE *stream, zp_error *error)
{
    zp_deck deck = {0};
    const bool ok = ZP_GIVEN(lesson, error) && ZP_GIVEN(stream, error) &&
                    zp_deck_of_lesson(lesson, &deck, error) &&
                    zp_write_player(&deck, &lesson->desc.renderer.listener, stream, error);
    free(deck.slides.items);
    return ok;
}
