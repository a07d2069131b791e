/* How edges, outlines and hidden lines look, in pixels and in paths alike. */
#ifndef ZP_CORE_VIEW_LINE_STYLES_H
#define ZP_CORE_VIEW_LINE_STYLES_H

#include "core/scene/tables.h"

/* In units of zp_dash_unit. */
#define ZP_DASH_LENGTH 10.0
#define ZP_DASH_PERIOD 16.0

static inline double zp_dash_unit(double width)
{
    return fmax(width, 0.25);
}

/* Of the two ways along a line, is this the one that a pattern takes? Few lines lie across it. */
static inline bool zp_dashes_run_forwards(zp_vec2 run)
{
    return run.x + 0.37 * run.y >= 0;
}

/* Do the two polygons of an edge lie on the same side of it in the picture? */
static inline bool zp_edge_folds_back(const zp_edge *edge, bool first_front, bool second_front)
{
    return (first_front != second_front) != edge->same_direction;
}

static inline zp_line_style zp_style_or(zp_line_style given, zp_line_style usual)
{
    return (zp_line_style){given.color ? given.color : usual.color,
                           given.width > 0 ? given.width : usual.width};
}

/* `desc` is resolved. */
static inline zp_line_style zp_edge_style(const zp_view_desc *desc, bool outline)
{
    const zp_line_style usual = {desc->edge_color, desc->line_width};
    return outline ? zp_style_or(desc->outline, usual) : usual;
}

static inline zp_line_style zp_hidden_line_style(zp_line_style visible)
{
    return (zp_line_style){visible.color, visible.width / 2};
}

static inline zp_line_style zp_hidden_edge_style(const zp_view_desc *desc)
{
    return zp_style_or(desc->hidden, zp_hidden_line_style(zp_edge_style(desc, false)));
}

static inline void zp_scale_line_widths(zp_view_desc *desc, double factor)
{
    desc->line_width *= factor;
    desc->outline.width *= factor;
    desc->hidden.width *= factor;
}

#endif
