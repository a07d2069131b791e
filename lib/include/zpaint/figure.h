/* Figures of a comparison, an explanation and a sweep, and a comparison as an HTML page. */
#ifndef ZPAINT_FIGURE_H
#define ZPAINT_FIGURE_H

#include <stdio.h>

#include <zpaint/context.h>
#include <zpaint/explain.h>
#include <zpaint/sweep.h>
#include <zpaint/vector.h>

ZP_BEGIN_API

/* A sheet is one figure: a title, a grid of labelled panels, and a legend. */
typedef struct zp_sheet zp_sheet;

void zp_sheet_destroy(zp_sheet *figure); /* accepts NULL */

/* In pixels, and whole. */
zp_vec2 zp_sheet_size(const zp_sheet *figure);

bool zp_sheet_draw(const zp_sheet *figure, cairo_t *cr, zp_error *error);
zp_image *zp_sheet_render(const zp_sheet *figure, zp_error *error);

/* The comparison */

/* With three back ends, these panels make a 1920x1080 figure. */
enum { ZP_PANEL_WIDTH = 600, ZP_PANEL_HEIGHT = 375 };

enum { ZP_MAX_INSETS = 4, ZP_MAX_INSET_ZOOM = 1000 };

/* Which back ends have their error map shown. */
typedef enum zp_maps { ZP_MAPS_ALL, ZP_MAPS_WRONG, ZP_MAPS_NONE } zp_maps;

/* A back end that could not draw the scene. */
typedef struct zp_refusal {
    const zp_backend *backend;
    size_t position; /* among all the back ends shown; refusals are listed in this order */
    zp_error reason;
} zp_refusal;

typedef struct zp_comparison_sheet_desc {
    const zp_comparison *comparison; /* with images; it and its renderers must outlive the sheet */
    const char *title;
    const zp_refusal *refusals;
    size_t refusal_count;
    double font_size;
    bool hide_times; /* so that the same input gives the same bytes */

    int insets;                  /* how many of the worst regions to magnify, up to ZP_MAX_INSETS */
    double inset_zoom;           /* 0: 4 */
    const zp_vec2 *inset_center; /* NULL, or where in the picture the first is, in pixels */

    zp_maps maps;
    bool bare;      /* names only: no title, caption, counts or legend */
    bool for_print; /* no margins, and text wraps in place of shrinking */
    int width;      /* 0, or the least width in pixels; it sets how many panels go in a row */
    const zp_drawing_desc *paths; /* NULL for images; else paths, where a back end has them */
} zp_comparison_sheet_desc;

/* Each back end's picture and error map, with its counts and times. */
zp_sheet *zp_comparison_sheet(const zp_comparison_sheet_desc *desc, zp_error *error);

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

ZP_END_API

#endif
