/* The figure of an explanation: four panels for each finding. */
#include "present/figure/error_map.h"
#include "present/figure/explanation/diagram.h"
#include "present/figure/text.h"
#include "present/text/numbers.h"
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
            zp_draw_text(cr,
                         zp_polygon_name(diagram->texts, diagram->view.scene, face->found.polygon,
                                         ZP_WHOLE_NAME),
                         margin + 1.8 * em, y, width - 1.8 * em,
                         &(zp_text_style){em, .bold = true});
        }
        y += 1.5 * em;
    }
    const zp_sentences words =
        zp_finding_sentences(diagram->texts, diagram->explanation, diagram->finding, ZP_SHORT_NAME);
    const char *const paragraphs[] = {words.what, words.why, words.fix};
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
    zp_text_arena texts = {0};
    const bool ok = zp_diagram_init(&diagram, shown->explanation, shown->finding, &texts, error) &&
                    shown->paint(cr, &diagram, error);
    zp_diagram_free(&diagram);
    return zp_text_release(&texts, error) && ok;
}

static void write_labels(zp_text_arena *texts, const zp_finding *finding, size_t number,
                         zp_panel *panels)
{
    panels[0].title =
        zp_text_format(texts, "%zu. %s: %s", number, zp_counted(texts, finding->pixels, "pixel"),
                       zp_cause_title(finding->cause));
    panels[0].note = finding->cause <= ZP_CAUSE_SORT_KEY ? "as drawn; the wrong part is hatched"
                                                         : "as drawn; the wrong pixels are black";
    panels[1].note = finding->ring ? "the overlaps are numbered"
                     : finding->cause == ZP_CAUSE_INTERSECTION
                         ? "the faces meet along the dashed line"
                         : "these faces alone";
    panels[2].note = finding->ring
                         ? "the ring unrolled: at each overlap, left is nearer"
                         : zp_text_format(texts, "cut along the ray through the dot, pixel %d,%d",
                                          finding->x, finding->y);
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
    write_labels(&figure->texts, &explanation->findings[index], index + 1, panels);
    for (size_t i = 0; i < PANELS; i++) {
        subject *shown = zp_alloc(1, sizeof *shown, error);
        if (!shown)
            return false;
        *shown = (subject){explanation, &explanation->findings[index], painters[i]};
        panels[i].paint = paint_panel;
        panels[i].user = shown;
        panels[i].owns_user = true;
        if (!zp_figure_add_panel(figure, &panels[i], error))
            return false;
    }
    return true;
}

static bool add_panels(zp_sheet *figure, const zp_explanation *explanation, size_t count,
                       zp_error *error)
{
    if (count == 0) {
        const zp_panel picture = {zp_backend_title(explanation->verdict->backend),
                                  "nothing to explain", .image = explanation->verdict->image};
        return zp_figure_add_panel(figure, &picture, error);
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
    zp_text_arena texts = {0};
    const char *caption = zp_text_format(
        &texts, "%s is wrong on %s of %s covered pixels (%s).", zp_backend_title(verdict->backend),
        zp_count_text(verdict->wrong_pixels).text, zp_count_text(comparison->covered_pixels).text,
        zp_share_text(verdict->wrong_pixels, comparison->covered_pixels).text);
    const zp_figure_desc layout = {desc->title,
                                   caption,
                                   comparison->view.width,
                                   comparison->view.height,
                                   count > 1 ? PANELS : (int)count + 1,
                                   desc->font_size};
    zp_sheet *figure = zp_figure_create(&layout, error);
    const bool ok =
        zp_text_release(&texts, error) && figure && add_panels(figure, explanation, count, error);
    return zp_figure_finish(figure, ok, error);
}
