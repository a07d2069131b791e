#include "present/grade/feedback.h"

#include "core/base/color.h"
#include "core/base/image.h"
#include "feedback_files.h"
#include "page_files.h"
#include "present/figure/text.h"
#include "present/grade/words.h"
#include "present/text/words.h"
#include "present/write/html.h"
#include "present/write/json.h"
#include "present/write/page.h"

static const char *shown_name(zp_text_arena *texts, const zp_graded_picture *graded,
                              uint32_t polygon)
{
    return polygon == ZP_FOREIGN_COLOR
               ? "a colour that no face has there"
               : zp_polygon_name(texts, zp_grader_scene(graded->grader), polygon, ZP_WHOLE_NAME);
}

/* ---- JSON ---- */

static json_t *mixups_json(const zp_graded_picture *graded)
{
    zp_text_arena texts = {0};
    json_t *list = json_array();
    for (size_t i = 0; i < graded->grade.mixup_count; i++) {
        const zp_mixup *mixup = &graded->grade.mixups[i];
        list = zp_json_append(
            list, json_pack("{so so sf s[ii]}", "shown",
                            zp_json_string(shown_name(&texts, graded, mixup->shown)), "expected",
                            zp_json_string(shown_name(&texts, graded, mixup->expected)), "share",
                            round(mixup->share * 256) / 256, "pixel", mixup->x, mixup->y));
    }
    if (zp_text_release(&texts, NULL))
        return list;
    json_decref(list);
    return NULL;
}

json_t *zp_graded_picture_json(const zp_graded_picture *graded)
{
    if (!graded->picture)
        return json_pack("{so ss sn sn s[] s[] so}", "file", zp_json_string(graded->name),
                         "verdict", "unreadable", "wrong_pixels", "diagnosis", "also_fits", "faces",
                         "problem", zp_json_string(graded->problem));
    const zp_grade *grade = &graded->grade;
    const bool right = grade->bug == ZP_BUG_NONE;
    json_t *others = json_array();
    for (zp_bug bug = ZP_BUG_NONE; bug < ZP_BUG_COUNT; bug++)
        if (grade->also_fits >> bug & 1)
            others = zp_json_append(others, json_string(zp_words_for_bug(bug)->name));
    return json_pack("{so ss so so so so sn}", "file", zp_json_string(graded->name), "verdict",
                     right ? "right" : "wrong", "wrong_pixels", zp_json_count(grade->wrong_pixels),
                     "diagnosis",
                     right ? json_null() : json_string(zp_words_for_bug(grade->bug)->name),
                     "also_fits", others, "faces", mixups_json(graded), "problem");
}

/* ---- HTML ---- */

void zp_write_feedback_head(const char *title, FILE *stream)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" "
          "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n<style>\n" PAGE_CSS FEEDBACK_CSS
          "body { max-width: 75rem; margin: auto; padding: 1rem; }\n</style>\n",
          stream);
    zp_write_element(stream, "title", title);
    zp_write_element(stream, "h1", title);
}

typedef enum figure_kind { AS_DRAWN, RIGHT_PICTURE, MARKED } figure_kind;

static uint32_t figure_pixel(const zp_graded_picture *graded, figure_kind kind, int x, int y)
{
    const uint32_t drawn = *zp_image_at(graded->picture, x, y) | 0xff000000;
    const uint32_t right = *zp_image_at(zp_grader_reference(graded->grader), x, y);
    if (kind != MARKED)
        return kind == AS_DRAWN ? drawn : right ? right : graded->grade.background;
    if (zp_grader_marks(graded->grader, x, y))
        return ZP_THEME_WRONG;
    /* A pale grey copy, on which the marks stand out. */
    const uint32_t gray =
        0xbf + (zp_channel(drawn, ZP_RED_SHIFT) + zp_channel(drawn, ZP_BLUE_SHIFT) +
                2 * zp_channel(drawn, ZP_GREEN_SHIFT)) /
                   16;
    return 0xff000000 | gray * 0x010101;
}

static bool write_figure(const zp_graded_picture *graded, figure_kind kind, FILE *stream,
                         zp_error *error)
{
    static const char *const captions[] = {"Your picture", "The right picture",
                                           "The wrong pixels, in orange"};
    zp_image *image = zp_image_create(graded->picture->width, graded->picture->height, error);
    for (int y = 0; image && y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            *zp_image_at(image, x, y) = figure_pixel(graded, kind, x, y);
    json_t *url = image ? zp_image_url(image, error) : NULL;
    const bool ok = url != NULL;
    if (ok)
        fprintf(stream, "<figure><img src=\"%s\" alt=\"%s\"><figcaption>%s</figcaption></figure>\n",
                json_string_value(url), captions[kind], captions[kind]);
    json_decref(url);
    zp_image_destroy(image);
    return ok;
}

static void write_face_cell(const char *name, zp_color color, FILE *stream)
{
    fprintf(stream, "<td><span class=\"swatch\" style=\"background: #%06x\"></span>",
            color & 0xffffff);
    zp_write_element(stream, "span", name);
}

static void write_mixups(const zp_graded_picture *graded, zp_text_arena *texts, FILE *stream)
{
    fputs("<h3>Which faces</h3>\n<div class=\"scrolls\"><table>\n<tr><th>Your picture shows"
          "<th>What belongs there<th>Share of the wrong pixels<th>One of them (column, row)\n",
          stream);
    for (size_t i = 0; i < graded->grade.mixup_count; i++) {
        const zp_mixup *mixup = &graded->grade.mixups[i];
        fputs("<tr>", stream);
        write_face_cell(shown_name(texts, graded, mixup->shown), mixup->shown_color, stream);
        write_face_cell(shown_name(texts, graded, mixup->expected), mixup->expected_color, stream);
        fprintf(stream, "<td>about %d%%<td>%d, %d\n", (int)ceil(100 * mixup->share - 1e-6),
                mixup->x, mixup->y);
    }
    fputs("</table></div>\n<p class=\"muted\">Rows count from 0 at the top of the picture.</p>\n",
          stream);
}

static void write_advice(const zp_grade *grade, FILE *stream)
{
    fputs("<h3>What to check</h3>\n", stream);
    if (grade->blank)
        fputs(
            "<p>The picture is blank. Check that you draw before you save, and that a first pixel "
            "can pass the depth test against the value that the buffer starts with.</p>\n",
            stream);
    if (!grade->blank || grade->bug != ZP_BUG_UNKNOWN)
        fprintf(stream, "<p>%s</p>\n", zp_words_for_bug(grade->bug)->advice);
    for (zp_bug bug = ZP_BUG_NONE; bug < ZP_BUG_COUNT; bug++)
        if (grade->also_fits >> bug & 1)
            fprintf(
                stream,
                "<p>This scene cannot tell that bug from another: <strong>%s</strong>. %s</p>\n",
                zp_words_for_bug(bug)->title, zp_words_for_bug(bug)->advice);
}

static bool write_verdict(const zp_graded_picture *graded, zp_text_arena *texts, FILE *stream,
                          zp_error *error)
{
    const zp_grade *grade = &graded->grade;
    const zp_bug_words *words = zp_words_for_bug(grade->bug);
    const bool right = grade->bug == ZP_BUG_NONE;
    if (right)
        fputs("<p class=\"verdict\">Right.</p>\n", stream);
    else
        fprintf(stream, "<p class=\"verdict wrong\">%s: %s.</p>\n",
                zp_counted(texts, grade->wrong_pixels, "wrong pixel"), words->title);
    fprintf(stream, "<p>%s</p>\n<div class=\"pictures\">\n", words->symptom);
    for (figure_kind kind = AS_DRAWN; kind <= (right ? RIGHT_PICTURE : MARKED); kind++)
        if (!write_figure(graded, kind, stream, error))
            return false;
    fputs("</div>\n", stream);
    if (!right) {
        write_advice(grade, stream);
        write_mixups(graded, texts, stream);
    }
    return true;
}

bool zp_write_feedback(const zp_graded_picture *graded, FILE *stream, zp_error *error)
{
    zp_text_arena texts = {0};
    fputs("<section class=\"feedback\">\n", stream);
    zp_write_element(stream, "h2", graded->name);
    if (!graded->picture)
        zp_write_element(stream, "p",
                         zp_text_format(&texts, "This was not graded: %s.", graded->problem));
    const bool ok = !graded->picture || write_verdict(graded, &texts, stream, error);
    fputs("</section>\n", stream);
    return zp_text_release(&texts, ok ? error : NULL) && ok;
}
