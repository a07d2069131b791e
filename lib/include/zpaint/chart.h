/* Charts on logarithmic axes, for a sheet's panel or any cairo_t. */
#ifndef ZPAINT_CHART_H
#define ZPAINT_CHART_H

#include <zpaint/figure.h>

ZP_BEGIN_API

enum { ZP_MAX_CHART_SERIES = 32 };

/* A point with a coordinate that is not positive is left out, and breaks the line. */
typedef struct zp_chart_point {
    double x, y;
    double low, high; /* a bar through the point, unless they are equal */
} zp_chart_point;

typedef struct zp_chart_series {
    const char *label; /* at the end of its line; may be NULL */
    zp_color color;
    int marker;  /* any number; neighbours differ in shape, so that grey print reads too */
    bool dashed; /* and with hollow markers */
    const zp_chart_point *points;
    size_t count;
} zp_chart_series;

typedef struct zp_chart {
    double width, height, font_size;
    const char *x_label, *y_label;
    /* Unless NULL, x counts these names from 1, and no lines join the points. */
    const char *const *categories;
    size_t category_count;
    size_t series_count;
    zp_chart_series series[ZP_MAX_CHART_SERIES];
    bool guides; /* the lines y = n, n log2 n and n squared, where n is x; not with categories */
} zp_chart;

/* A zp_paint_function whose `user` is a zp_chart. */
bool zp_paint_chart(cairo_t *cr, const void *user, zp_error *error);

ZP_END_API

#endif
