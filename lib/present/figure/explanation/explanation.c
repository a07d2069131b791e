/* The figure of an explanation: four panels for each finding. */
#include "present/figure/error_map.h"
#include "present/figure/explanation/diagram.h"

enum { USUAL_FINDINGS = 3, MAX_NAMED = 4 };
enum { AS_DRAWN, AS_RIGHT, SIDE_VIEW, WORDS, PANELS };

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

static void paint_words(cairo_t *cr, const zp_diagram *diagram)
{
    double em = 1.2 * diagram->em;
    while (em > diagram->em / 2 && write_words(cr, diagram, em, false) > diagram->view.screen.y1)
        em *= 0.95;
    write_words(cr, diagram, em, true);
}

typedef struct subject {
    const zp_explanation *explanation;
    const zp_finding *finding;
    size_t panel;
} subject;

static bool paint_panel(cairo_t *cr, const void *user, zp_error *error)
{
    const subject *shown = user;
    zp_diagram diagram;
    zp_text_arena texts = {0};
    bool ok = zp_diagram_init(&diagram, shown->explanation, shown->finding, &texts, error);
    if (ok && shown->panel >= SIDE_VIEW)
        (shown->panel == WORDS ? paint_words : zp_paint_side_view)(cr, &diagram);
    else if (ok)
        ok = zp_paint_close_up(cr, &diagram, shown->panel == AS_DRAWN, error);
    zp_diagram_free(&diagram);
    return zp_text_release(&texts, error) && ok;
}

static zp_panel labelled_panel(zp_text_arena *texts, const zp_finding *finding, size_t number,
                               size_t panel)
{
    switch (panel) {
    case AS_DRAWN:
        return (zp_panel){zp_text_format(texts, "%zu. %s: %s", number,
                                         zp_counted(texts, finding->pixels, "pixel"),
                                         zp_cause_title(finding->cause)),
                          finding->cause <= ZP_CAUSE_SORT_KEY
                              ? "as drawn; the wrong part is hatched"
                              : "as drawn; the wrong pixels are black",
                          .title_color = ZP_THEME_WRONG};
    case AS_RIGHT:
        return (zp_panel){"As it should be", .note = finding->ring ? "the overlaps are numbered"
                                                     : finding->cause == ZP_CAUSE_INTERSECTION
                                                         ? "the faces meet along the dashed line"
                                                         : "these faces alone"};
    case SIDE_VIEW:
        return (zp_panel){
            "From the side",
            .note = finding->ring
                        ? "the ring unrolled: at each overlap, left is nearer"
                        : zp_text_format(texts, "cut along the ray through the dot, pixel %d,%d",
                                         finding->x, finding->y)};
    default:
        return (zp_panel){.title = "Why, and what would fix it"};
    }
}

static bool add_panels(zp_sheet *figure, const zp_explanation *explanation, size_t count,
                       zp_error *error)
{
    if (count == 0) {
        const zp_panel picture = {zp_backend_title(explanation->verdict->backend),
                                  "nothing to explain", .image = explanation->verdict->image};
        return zp_figure_add_panel(figure, &picture, error);
    }
    subject *subjects = figure->paint_data = zp_alloc(count * PANELS, sizeof *subjects, error);
    bool ok = subjects != NULL;
    for (size_t i = 0; ok && i < count * PANELS; i++) {
        subjects[i] = (subject){explanation, &explanation->findings[i / PANELS], i % PANELS};
        zp_panel panel =
            labelled_panel(&figure->texts, subjects[i].finding, i / PANELS + 1, i % PANELS);
        panel.paint = paint_panel;
        panel.user = &subjects[i];
        ok = zp_figure_add_panel(figure, &panel, error);
    }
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
        &texts, "%s is wrong on %s of %s covered pixels (%s).",
        zp_verdict_title(&texts, comparison, verdict), zp_count_text(verdict->wrong_pixels).text,
        zp_count_text(comparison->covered_pixels).text,
        zp_share_text(verdict->wrong_pixels, comparison->covered_pixels).text);
    const zp_figure_desc layout = {desc->title,
                                   caption,
                                   comparison->view.width,
                                   comparison->view.height,
                                   count > 1 ? PANELS : (int)count + 1,
                                   .font_size = desc->font_size};
    zp_sheet *figure = zp_figure_create(&layout, error);
    const bool ok =
        zp_text_release(&texts, error) && figure && add_panels(figure, explanation, count, error);
    return zp_figure_finish(figure, ok, error);
}
