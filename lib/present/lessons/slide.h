/* What lessons draw their panes with. */
#ifndef ZP_PRESENT_LESSONS_SLIDE_H
#define ZP_PRESENT_LESSONS_SLIDE_H

#include "present/figure/annotate.h"
#include "present/figure/legend.h"
#include "present/lessons/lesson.h"

#define ZP_PANE_SIZE ((zp_vec2){ZP_PANE_WIDTH, ZP_PANE_HEIGHT})
#define ZP_PANE_AREA ((zp_area){0, 0, ZP_PANE_WIDTH, ZP_PANE_HEIGHT})
#define ZP_HIGHLIGHT 0xffffeeb3u /* behind the current line or row */

enum { ZP_MAX_KEYS = 3 };

/* What goes with a pane's drawing. */
typedef struct zp_pane {
    const char *heading;
    zp_legend_key keys[ZP_MAX_KEYS];
    size_t key_count;
    bool wants_text;
    zp_string text; /* a line for each sentence */
} zp_pane;

struct zp_slide {
    const zp_lesson *lesson;
    const zp_step *step;
    const void *context; /* of a pane that the lecture adds */
    cairo_t *cr;
    double resolution; /* pixels of a picture for each unit of the slide */
    zp_pane *pane;
    zp_text_arena *texts;
    zp_error *error; /* as in Cairo, drawing goes on after a failure, and is checked at the end */
};

/* pane.c: every pane has a heading, and says in words what it shows, for those who cannot see
 * it. Pictures and tables do that by themselves. */

void zp_set_heading(const zp_slide *slide, const char *format, ...) ZP_PRINTF(2);
void zp_add_key(const zp_slide *slide, zp_color color, const char *label);
void zp_say(const zp_slide *slide, const char *format, ...) ZP_PRINTF(2);

/* picture.c: pictures that fill a pane */

/* Such a scene's pictures are quick to draw, as paths or at a high resolution. */
static inline bool zp_is_small_lesson(const zp_lesson *lesson)
{
    return lesson->scene->polygons.count <= 64;
}

/* The first `shown` of the viewpoint's list, as the algorithm draws them. */
void zp_show_picture(const zp_slide *slide, const zp_viewpoint *from, size_t shown);
/* The same for a viewpoint of a few pixels: as squares, which no PDF viewer will blur. */
void zp_show_pixels(const zp_slide *slide, const zp_viewpoint *from, size_t shown);
/* What a z-buffer then holds: bright at the distance `nearest`, and dark at `farthest`. */
void zp_show_depths(const zp_slide *slide, const zp_viewpoint *from, size_t shown, double nearest,
                    double farthest);
/* What the viewpoint should show, whatever the algorithm. */
void zp_show_true_picture(const zp_slide *slide, const zp_viewpoint *from);
/* Towards the background, for a picture that has not been painted yet. */
void zp_fade_picture(const zp_slide *slide, double share);

/* Whole panes, from the first viewpoint: the right picture, and the algorithm's finished one. */
zp_pane_drawer zp_draw_right_picture, zp_draw_finished_picture;

/* image.c: pixels of your own */

static inline int zp_pane_pixels(const zp_slide *slide, int length)
{
    return (int)fmax(round(length * slide->resolution), 1);
}

/* A clear image of the pane, at the slide's resolution; NULL after a failure. */
zp_image *zp_create_pane_image(const zp_slide *slide);
/* `background` is the colour round what it shows. It accepts NULL. */
void zp_show_image(const zp_slide *slide, const zp_image *image, zp_color background);
/* The same, for one of a series. In a PDF, one that differs little from `*last_whole` is a patch on
 * that, and any other takes its place. The caller destroys it, and it starts as NULL. */
void zp_show_changed_image(const zp_slide *slide, const zp_image *image, zp_color background,
                           zp_image **last_whole);
/* False on a page or in an SVG, where what is drawn can be enlarged. */
bool zp_draws_pixels(const zp_slide *slide);

/* An image that the lesson holds from slide to slide. `key` is for the caller to say what it shows.
 * It is NULL at first, and again when the slides change their resolution. */
typedef struct zp_kept_image {
    zp_image *image;
    uint64_t key;
} zp_kept_image;

enum { ZP_KEPT_IMAGES = 2 };

zp_kept_image *zp_kept_image_of(const zp_slide *slide, size_t index);

/* marks.c */

zp_mark_colors zp_choose_mark_colors(const zp_view *view);
/* One opaque colour that stands for a polygon. */
zp_color zp_polygon_swatch(const zp_view *view, uint32_t polygon);

static inline zp_color zp_verdict_color(const zp_slide *slide, bool passed)
{
    return passed ? slide->lesson->marks.light : slide->lesson->marks.dark;
}

/* A light disc with a tick, or a dark one with a cross. */
void zp_draw_verdict(const zp_slide *slide, zp_vec2 center, bool passed);
/* An arrow that shows on any colour. */
void zp_draw_vector(cairo_t *cr, zp_vec2 from, zp_vec2 to, const char *name);
/* Strokes the current path inside a dark rim, so that a light colour shows on paper too. */
void zp_stroke_with_rim(cairo_t *cr, double width, zp_color color);
/* A heavy line in a polygon's colour, as where it is seen edge-on. */
void zp_draw_edge_on(cairo_t *cr, zp_vec2 from, zp_vec2 to, zp_color color);
void zp_mark_scan_line(const zp_slide *slide, int y);

/* labels.c: marking the pieces of a list */

void zp_trace_piece(cairo_t *cr, const zp_draw_list *list, size_t piece);
/* So that it stands out on any colour. */
void zp_outline_piece(cairo_t *cr, const zp_draw_list *list, size_t piece);
/* Faint outlines of the viewpoint's pieces from `first` on, which are still to come. */
void zp_outline_rest(const zp_slide *slide, const zp_viewpoint *from, size_t first, bool dashed);

enum { ZP_MAX_LABELS = 48, ZP_FEW_PIECES = 40 }; /* more get no outlines or labels */

/* Puts labels on the pieces of a list, clear of each other. Start from {slide, list}. */
typedef struct zp_label_placer {
    const zp_slide *slide;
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
/* The same, with the label of the piece's polygon. */
void zp_number_piece(zp_label_placer *placer, size_t piece, zp_color fill, size_t first_cover,
                     size_t end_cover, bool needed);
/* The piece that a step is about: outlined, with a dark label. */
void zp_mark_subject(zp_label_placer *placer, size_t piece);

/* table.c: a row for each polygon, or each test */

enum { ZP_MAX_COLUMNS = 4 };

/* The first column starts with a row's label. */
typedef struct zp_column {
    const char *title;
    double x, width;
    zp_align align;
} zp_column;

typedef struct zp_table {
    const zp_slide *slide;
    const zp_column *columns; /* they end in one with no title */
    double top, row_height;
} zp_table;

typedef enum zp_row_mark { ZP_NO_MARK, ZP_PASSES, ZP_FAILS, ZP_DONE } zp_row_mark;

typedef struct zp_row {
    const char *label;                 /* in a box; may be NULL */
    const char *cells[ZP_MAX_COLUMNS]; /* each may be NULL */
    bool is_current;
    zp_row_mark mark;  /* in the last 36 units of the row */
    const char *aside; /* said, but not written: for what the caller draws in the row */
} zp_row;

/* How many rows there is room for, from `top` to the pane's foot. */
size_t zp_table_room(double top);
/* As many of `total` rows as that, round row `current`. */
zp_range zp_rows_around(double top, size_t total, size_t current);
/* Draws the titles, and shares the room out among `rows`. */
zp_table zp_begin_table(const zp_slide *slide, const zp_column *columns, double top, size_t rows);
/* Returns the height of its middle. */
double zp_add_row(zp_table *table, const zp_row *row);

/* plot.c: charts and diagrams */

typedef struct zp_plot {
    const zp_slide *slide;
    zp_area area;
    zp_vec2 from, to; /* the values at its bottom left corner, and at its top right one */
    bool log_x;
} zp_plot;

zp_vec2 zp_plot_point(const zp_plot *plot, double x, double y);
/* To the left of the area and under it, with ticks at round values. */
void zp_draw_axes(const zp_plot *plot, const char *x_title, const char *y_title);
/* Adds the graph of `function` between two values of x to the current path. */
void zp_trace_graph(const zp_plot *plot, double (*function)(const void *context, double x),
                    const void *context, double from, double to);
/* A bar from one value of x to another, whose middle is at the pane's height `y`. */
void zp_draw_range(const zp_plot *plot, double from, double to, double y, zp_color color);

#endif
