/* Figures: text and legends on any cairo_t, sheets of labelled panels, and the sheets we make. */
#ifndef ZPAINT_FIGURE_H
#define ZPAINT_FIGURE_H

#include <stdio.h>

#include <zpaint/context.h>
#include <zpaint/explain.h>
#include <zpaint/sweep.h>

ZP_BEGIN_API

/* The theme. The accents are from Okabe and Ito's set, which colour-blind readers tell apart. */
#define ZP_THEME_PAPER 0xffffffffu
#define ZP_THEME_INK 0xff1b1f24u
#define ZP_THEME_MUTED 0xff57606au
#define ZP_THEME_RULE 0xffc9cfd6u
#define ZP_THEME_SHADE 0xfff3f5f7u
#define ZP_THEME_WRONG 0xffd55e00u
#define ZP_THEME_RIGHT 0xff0072b2u

/* Text */

#define ZP_LINE_HEIGHT 1.3 /* font sizes from one line to the next */

typedef enum zp_align { ZP_ALIGN_LEFT, ZP_ALIGN_CENTER, ZP_ALIGN_RIGHT } zp_align;

typedef struct zp_text_style {
    double size;
    zp_color color; /* 0: ink */
    bool bold, monospace;
    zp_align align;
    int max_lines; /* 0: one */
    bool shrink;   /* by up to a quarter, sooner than cut the text */
} zp_text_style;

/* Draws any bytes in the column that starts at (x, y), wrapped to `width`; what does not fit ends
 * in an ellipsis. A `width` of 0 has no limit, and aligns the text on x. Returns the height. */
double zp_draw_text(cairo_t *cr, const char *text, double x, double y, double width,
                    const zp_text_style *style);
/* The width and height that zp_draw_text would fill. */
zp_vec2 zp_measure_text(cairo_t *cr, const char *text, double width, const zp_text_style *style);

/* Finding fonts is slow the first time. Call this on another thread to have it done early. */
void zp_preload_fonts(void);

/* Copies `text` with U+FFFD for whatever is not UTF-8, cut at a character if it must be. Three
 * times its length, and one more, is always room enough. */
void zp_repair_text(const char *text, char *repaired, size_t size);

/* A number as people read it. Use it in place: printf("%s", zp_count_text(n).text). */
typedef struct zp_number_text {
    char text[32];
} zp_number_text;

zp_number_text zp_count_text(size_t count);              /* 12,345 */
zp_number_text zp_share_text(size_t part, size_t whole); /* 4.2%; 0% and 100% only if exact */
zp_number_text zp_time_text(double milliseconds);        /* 0.42 ms, 1.3 s */

/* Legends and colour bars */

typedef struct zp_legend_key {
    zp_color color;
    char label[96];
} zp_legend_key;

/* Keys in rows that wrap at `width`. Returns the height. */
double zp_draw_legend(cairo_t *cr, const zp_legend_key *keys, size_t count, double x, double y,
                      double width, double font_size);

/* From dark at 0 to bright at 1, rising evenly in lightness, so that it also reads in grey. */
zp_color zp_ramp_color(double position);

typedef struct zp_color_bar {
    char label[96];
    double from, to; /* the values at the ramp's dark and bright ends */
    int steps;       /* whole values from `from` to `to`, a block each; 0: continuous */
} zp_color_bar;

/* The label, the ramp and its values. Returns the height. */
double zp_draw_color_bar(cairo_t *cr, const zp_color_bar *bar, double x, double y, double width,
                         double font_size);

/* Sheets: a title, a grid of labelled panels of one size, and a legend */

typedef struct zp_sheet zp_sheet;

typedef struct zp_sheet_desc {
    const char *title, *caption; /* copied; may be NULL */
    int panel_width, panel_height;
    int columns;      /* 0: as many as make the sheet most like a 16:9 slide */
    double font_size; /* 0: suits the sheet's size */
} zp_sheet_desc;

/* It shows the first that it has of `paint`, `image` and `message`. With nothing at all, it is a
 * gap in the grid. */
typedef struct zp_panel {
    char title[128], note[256];
    zp_paint_function *paint;
    const void *user;
    zp_image *image;
    zp_color title_color;       /* 0: ink */
    bool owns_image, owns_user; /* the sheet releases them, even if adding the panel fails */
    char message[1024];
} zp_panel;

/* For a layout of your own: a panel's title and note, which are ZP_LABEL_HEIGHT high, and what it
 * shows, with a frame round that. `em` is the size of plain text. */
#define ZP_LABEL_HEIGHT 2.85 /* em */
void zp_draw_panel_label(cairo_t *cr, const zp_panel *panel, double x, double y, double width,
                         double em);
bool zp_draw_panel_content(cairo_t *cr, const zp_panel *panel, zp_area area, double em,
                           zp_error *error);

zp_sheet *zp_sheet_create(const zp_sheet_desc *desc, zp_error *error);
void zp_sheet_destroy(zp_sheet *sheet); /* accepts NULL */

/* Panels fill the grid row by row. */
bool zp_sheet_add_panel(zp_sheet *sheet, const zp_panel *panel, zp_error *error);
bool zp_sheet_add_key(zp_sheet *sheet, zp_color color, const char *label, zp_error *error);
void zp_sheet_set_color_bar(zp_sheet *sheet, const zp_color_bar *bar);

/* In pixels, and whole. */
zp_vec2 zp_sheet_size(const zp_sheet *sheet);

bool zp_sheet_draw(const zp_sheet *sheet, cairo_t *cr, zp_error *error);
zp_image *zp_sheet_render(const zp_sheet *sheet, zp_error *error);

/* The comparison */

/* With three back ends, these panels make a 1920x1080 figure. */
enum { ZP_PANEL_WIDTH = 600, ZP_PANEL_HEIGHT = 375 };

enum { ZP_MAX_INSETS = 4 };

/* A back end that could not draw the scene. */
typedef struct zp_refusal {
    const zp_backend *backend;
    size_t position; /* among all the back ends shown; refusals are listed in this order */
    zp_error reason;
} zp_refusal;

typedef struct zp_comparison_sheet_desc {
    const zp_comparison *comparison; /* with images; it must outlive the sheet */
    const char *title;
    const zp_refusal *refusals;
    size_t refusal_count;
    double font_size;
    bool hide_times; /* so that the same input gives the same bytes */
    int insets;      /* how many of the worst regions to magnify, up to ZP_MAX_INSETS */

    /* NULL, or one for each verdict. Where it is not NULL, `paint` is called with it to draw that
     * picture in place of the verdict's image, as vectors for instance. */
    const void *const *paint_users;
    zp_paint_function *paint;
} zp_comparison_sheet_desc;

/* Each back end's picture and error map, with its counts and times. */
zp_sheet *zp_comparison_sheet(const zp_comparison_sheet_desc *desc, zp_error *error);
/* False if its panels alone are too large for zp_sheet_render; ask before long work. */
bool zp_comparison_sheet_fits(const zp_view_desc *view, size_t backend_count, zp_error *error);

zp_color zp_cause_color(zp_cause cause);

/* The wrong pixels, in their causes' colours, over a faded copy of the verdict's image. Lone ones
 * get a pale halo. */
zp_image *zp_error_map(const zp_comparison *comparison, const zp_verdict *verdict, zp_error *error);
/* That map, which the panel owns, under its counts; or a message if the verdict has none. */
bool zp_error_panel(const zp_comparison *comparison, const zp_verdict *verdict, zp_panel *panel,
                    zp_error *error);
/* The legend of all of a comparison's maps. Returns how many keys it has. */
enum { ZP_MAX_ERROR_KEYS = ZP_CAUSE_COUNT + 1 };
size_t zp_error_map_keys(const zp_comparison *comparison, zp_legend_key keys[ZP_MAX_ERROR_KEYS]);

typedef struct zp_report_desc {
    const zp_comparison *comparison; /* with images and causes; its renderers must still exist */
    const char *title, *command;     /* may be NULL */
    const char *view_options;        /* how to repeat the view; may be NULL */
    const zp_refusal *refusals;
    size_t refusal_count;
    bool hide_times;
} zp_report_desc;

/* The comparison as one HTML page that needs nothing else. The caller checks the stream. */
bool zp_write_report(const zp_report_desc *desc, FILE *stream, zp_error *error);

/* Explanations and sweeps. What a sheet shows must outlive it, and `title` may be NULL. */

typedef struct zp_explanation_sheet_desc {
    const zp_explanation *explanation; /* of a comparison with images */
    const char *title;
    size_t most; /* findings; 0: three */
    double font_size;
} zp_explanation_sheet_desc;

/* For each finding: its faces as drawn, as they should be, from the side, and in words. */
zp_sheet *zp_explanation_sheet(const zp_explanation_sheet_desc *desc, zp_error *error);

typedef struct zp_sweep_sheet_desc {
    const zp_sweep *sweep;
    const zp_comparison *worst; /* of its worst view, with images; the swept back end is first */
    const char *title, *caption;
    double font_size;
} zp_sweep_sheet_desc;

/* A heat map of the wrong pixels by azimuth and elevation, beside the worst view. */
zp_sheet *zp_sweep_sheet(const zp_sweep_sheet_desc *desc, zp_error *error);

/* Heat maps of a zp_target's arrays. `bar` gets the scale. */

zp_image *zp_depth_map(const float *depths, int width, int height, zp_color_bar *bar,
                       zp_error *error);
zp_image *zp_overdraw_map(const uint16_t *overdraw, int width, int height, zp_color_bar *bar,
                          zp_error *error);

ZP_END_API

#endif
