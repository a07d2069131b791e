/* A finding's polygons, set up to be drawn. */
#ifndef ZP_PRESENT_FIGURE_EXPLANATION_DIAGRAM_H
#define ZP_PRESENT_FIGURE_EXPLANATION_DIAGRAM_H

#include <zpaint/figure.h>

#include "core/view/draw_list.h"
#include "present/figure/annotate.h"
#include "present/text/words.h"

enum { ZP_MAX_DIAGRAM_FACES = 26 }; /* a letter each; of a longer ring, the rest are left out */

typedef struct zp_diagram_face {
    zp_finding_face found;
    zp_color color;
    char letter[2];
    zp_piece piece; /* with no points if it is out of view */
    zp_depth_plane depth;
} zp_diagram_face;

typedef struct zp_diagram {
    const zp_explanation *explanation;
    const zp_finding *finding;
    zp_view view;
    double em; /* the size of its text */
    zp_text_arena *texts;
    zp_draw_list outlines;
    /* The one shown is first, and the one expected last. In a ring, each covers the next. */
    zp_diagram_face faces[ZP_MAX_DIAGRAM_FACES];
    size_t count;
} zp_diagram;

/* Free it even after a failure. */
bool zp_diagram_init(zp_diagram *diagram, const zp_explanation *explanation,
                     const zp_finding *finding, zp_text_arena *texts, zp_error *error);
void zp_diagram_free(zp_diagram *diagram);

/* The step of the ring that face `index` is. */
const zp_ring_step *zp_diagram_step(const zp_diagram *diagram, size_t index);

/* The panels, each of the view's size. */
bool zp_paint_close_up(cairo_t *cr, const zp_diagram *diagram, bool as_drawn, zp_error *error);
void zp_paint_side_view(cairo_t *cr, const zp_diagram *diagram);

#endif
