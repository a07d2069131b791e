/* The two panes in the middle of a slide, and what lessons draw them with. */
#ifndef ZP_PRESENT_LESSONS_SLIDE_H
#define ZP_PRESENT_LESSONS_SLIDE_H

#include "present/figure/annotate.h"
#include "present/figure/legend.h"
#include "present/lessons/lesson.h"

enum { ZP_PANE_WIDTH = ZP_SLIDE_PICTURE_WIDTH, ZP_PANE_HEIGHT = ZP_SLIDE_PICTURE_HEIGHT };
enum { ZP_PANES_TOP = 58, ZP_PANES_HEIGHT = 470 }; /* the panes and their headings */

#define ZP_PANE_SIZE ((zp_vec2){ZP_PANE_WIDTH, ZP_PANE_HEIGHT})
#define ZP_HIGHLIGHT 0xffffeeb3u /* behind the current line or row */

typedef struct zp_slide {
    const zp_lesson *lesson;
    const zp_step *step;
    cairo_t *cr;
    double resolution; /* pixels of a picture for each unit of the slide */
    zp_text_arena *texts;
    zp_error *error; /* as in Cairo, drawing goes on after a failure, and is checked at the end */
} zp_slide;

/* In a slide's coordinates. */
bool zp_draw_panes(const zp_lesson *lesson, size_t step, cairo_t *cr, double resolution,
                   zp_error *error);

/* For a page or a screen, whose size is not known: sharp on a projector of 1920x1080 at least. */
static inline double zp_projector_resolution(const zp_lesson *lesson)
{
    return fmax(zp_slide_scale(lesson), 1.5);
}

typedef enum zp_pane_side { ZP_LEFT, ZP_RIGHT } zp_pane_side;

/* From here on, drawing is in that pane's coordinates and clipped to it. `keys` go at the right
 * end of the heading; they end in one with no colour, or are NULL. */
void zp_enter_pane(const zp_slide *slide, zp_pane_side side, const char *heading,
                   const zp_legend_key *keys);

/* Pictures that fill a pane */

/* The viewpoint's view, at the slide's resolution. */
zp_view_desc zp_slide_view(const zp_slide *slide, const zp_viewpoint *from);

/* A clear image, and a context that draws on it in the pane's coordinates. */
typedef struct zp_slide_overlay {
    zp_image *image; /* NULL after a failure */
    cairo_t *cr;
} zp_slide_overlay;

zp_slide_overlay zp_begin_overlay(const zp_slide *slide);
/* Shows it, and destroys it. */
void zp_end_overlay(const zp_slide *slide, zp_slide_overlay overlay);

/* Has the algorithm draw its first `shown` polygons. The image and the tracer may each be NULL. */
typedef struct zp_partial_render {
    size_t shown;
    zp_view_desc view;
    bool faces_only, opaque_only;
    zp_image *image;
    const zp_tracer *tracer;
} zp_partial_render;

bool zp_render_partial(const zp_slide *slide, const zp_partial_render *partial);
/* The usual partial render, at the slide's resolution. */
void zp_show_picture(const zp_slide *slide, const zp_viewpoint *from, size_t shown);
/* What the first viewpoint should show, whatever the algorithm. */
void zp_show_true_picture(const zp_slide *slide);
/* Towards the background, for a picture that has not been painted yet. */
void zp_fade_picture(const zp_slide *slide, double share);

/* One opaque colour that stands for a polygon. */
zp_color zp_polygon_swatch(const zp_view *view, uint32_t polygon);

/* Marking the pieces of a list */

void zp_trace_piece(cairo_t *cr, const zp_draw_list *list, size_t piece);
/* So that it stands out on any colour. */
void zp_outline_piece(cairo_t *cr, const zp_draw_list *list, size_t piece);

enum { ZP_MAX_LABELS = 48 };

/* Puts labels on the pieces of a list, clear of each other. Start from {cr, list}. */
typedef struct zp_label_placer {
    cairo_t *cr;
    const zp_draw_list *list;
    zp_area taken[ZP_MAX_LABELS];
    size_t count;
} zp_label_placer;

/* False if the spot is taken. */
bool zp_place_label(zp_label_placer *placer, zp_boxed_label label, zp_vec2 spot);
/* At the end of a line from `anchor`. */
void zp_place_callout(zp_label_placer *placer, zp_boxed_label label, zp_vec2 anchor);
/* Looks for a spot that the other pieces from `first_cover` up to `end_cover` leave free. With no
 * such spot, the piece goes without, unless `needed`. */
void zp_label_piece(zp_label_placer *placer, size_t piece, zp_boxed_label label, size_t first_cover,
                    size_t end_cover, bool needed);
/* The same, with the number of the piece's polygon. */
void zp_number_piece(zp_label_placer *placer, size_t piece, zp_color fill, size_t first_cover,
                     size_t end_cover, bool needed);

#endif
