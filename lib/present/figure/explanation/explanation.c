/* The figure of an explanation: four panels for each finding. */
#include "present/figure/error_map.h"
#include "present/figure/explanation/diagram.h"
#include "present/figure/numbers.h"
#include "present/figure/text.h"
#include "present/text/words.h"

enum { USUAL_FINDINGS = 3, PANELS = 4, MAX_NAMED = 4 };

/* Returns the height. With no `draw` it only measures. */
static double write_words(cairo_t *cr, const zp_diagram *diagram, double em, bool draw)
{
    const double margin = 0.8 * diagram->em, width = diagram->view.screen.x1 - 2 * margin;
    double y = margin;
    for (size_t i = 0; i < ZP_MIN(diagram->count, MAX_NAMED); i++) {
        const zp_diagram_face *face = &diagram->faces[i + 1 == MAX_NAMED ? diagram->count - 1 : i];
        if (draw) {
            zp_draw_disc(cr, (zp_vec2){margin + 0.65 * em, y + 0.65 * em}, 0.9 * em, face->letter,
                         face->color);
            zp_draw_text(cr, zp_polygon_words(diagram->view.scene, face->found.polygon).text,
                         margin + 1.8 * em, y, width - 1.8 * em,
                         &(zp_text_style){em, .bold = true});
        }
        y += 1.5 * em;
    }
    const zp_finding_words words = zp_describe_finding(diagram->explanation, diagram->finding);
    const char *const paragraphs[] = {words.what.text, words.why.text, words.fix.text};
    for (size_t i = 0; i < ZP_COUNT_OF(paragraphs); i++) {
        const zp_text_style style = {em, i == 2 ? ZP_THEME_RIGHT : 0, .max_lines = 20};
        y += 0.45 * em;
        y += draw ? zp_draw_text(cr, paragraphs[i], margin, y, width, &style)
                  : zp_measure_text(cr, paragraphs[i], width, &style).y;
    }
    return y + margin;
}

static bool paint_words(cairo_t *cr, const zp_diagram *diagram, zp_error *error)
{
    double em = 1.2 * diagram->em;
    while (em > diagram->em / 2 && write_words(cr, diagram, em, false) > diagram->view.screen.y1)
        em *= 0.95;
    write_words(cr, diagram, em, true);
    return zp_cairo_check(cr, error);
}

typedef struct subject {
    const zp_explanation *explanation;
    const zp_finding *finding;
    zp_diagram_painter *paint;
} subject;

static bool paint_panel(cairo_t *cr, const void *user, zp_error *error)
{
    const subject *shown = user;
    zp_diagram diagram;
    const bool ok = zp_diagram_init(&diagram, shown->explanation, shown->finding, error) &&
                    shown->paint(cr, &diagram, error);
    zp_diagram_free(&diagram);
    return ok;
}

static void write_labels(const zp_finding *finding, size_t number, zp_panel *panels)
{
    snprintf(panels[0].title, sizeof panels[0].title, "%zu. %s pixel%s: %s", number,
             zp_count_text(finding->pixels).text, finding->pixels == 1 ? "" : "s",
             zp_cause_title(finding->cause));
    snprintf(panels[0].note, sizeof panels[0].note, "as drawn; %s",
             finding->cause <= ZP_CAUSE_SORT_KEY ? "the wrong part is hatched"
                                                 : "the wrong pixels are black");
    snprintf(panels[1].note, sizeof panels[1].note, "%s",
             finding->ring                             ? "the overlaps are numbered"
             : finding->cause == ZP_CAUSE_INTERSECTION ? "the faces meet along the dashed line"
                                                       : "these faces alone");
    if (finding->ring)
        snprintf(panels[2].note, sizeof panels[2].note,
                 "the ring unrolled: at each overlap, left is nearer");
    else
        snprintf(panels[2].note, sizeof panels[2].note,
                 "cut along the ray through the dot, pixel %d,%d", finding->x, finding->y);
}

static bool add_finding(zp_sheet *figure, const zp_explanation *explanation, size_t index,
                        zp_error *error)
{
    zp_diagram_painter *const painters[PANELS] = {zp_paint_as_drawn, zp_paint_as_right,
                                                  zp_paint_side_view, paint_words};
    zp_panel panels[PANELS] = {{.title_color = ZP_THEME_WRONG},
                               {.title = "As it should be"},
                               {.title = "From the side"},
                               {.title = "Why, and what would fix it"}};
    write_labels(&explanation->findings[index], index + 1, panels);
    for (size_t i = 0; i < PANELS; i++) {
        subject *shown = zp_alloc(1, sizeof *shown, error);
        if (!shown)
            return false;
        *shown = (subject){explanation, &explanation->findings[index], painters[i]};
        panels[i].paint = paint_panel;
        panels[i].user = shown;
        panels[i].owns_user = true;
        if (!zp_sheet_add_panel(figure, &panels[i], error))
            return false;
    }
    return true;
}

static bool add_panels(zp_sheet *figure, const zp_explanation *explanation, size_t count,
                       zp_error *error)
{
    if (count == 0) {
        zp_panel picture = {.image = explanation->verdict->image, .note = "nothing to explain"};
        zp_title_panel(&picture, explanation->verdict->backend);
        return zp_sheet_add_panel(figure, &picture, error);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_finding(figure, explanation, i, error);
    return ok;
}

zp_sheet *zp_explanation_sheet(const zp_explanation_sheet_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error) || !ZP_GIVEN(desc->explanation, error))
        return NULL;
    const zp_explanation *explanation = desc->explanation;
    const zp_comparison *comparison = explanation->comparison;
    const zp_verdict *verdict = explanation->verdict;
    if (!verdict->image) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "this figure needs a comparison with images");
        return NULL;
    }
    const size_t most = desc->most ? desc->most : USUAL_FINDINGS;
    const size_t count = ZP_MIN(explanation->finding_count, most);
    zp_words caption = {0};
    zp_words_add(&caption, "%s is wrong on %s of %s covered pixels (%s).",
                 verdict->backend->title ? verdict->backend->title : verdict->backend->name,
                 zp_count_text(verdict->wrong_pixels).text,
                 zp_count_text(comparison->covered_pixels).text,
                 zp_share_text(verdict->wrong_pixels, comparison->covered_pixels).text);
    const zp_sheet_desc layout = {desc->title,
                                  caption.text,
                                  comparison->view.width,
                                  comparison->view.height,
                                  count > 1 ? PANELS : (int)count + 1,
                                  desc->font_size};
    zp_sheet *figure = zp_sheet_create(&layout, error);
    if (figure && add_panels(figure, explanation, count, error))
        return figure;
    zp_sheet_destroy(figure);
    return NULL;
}
