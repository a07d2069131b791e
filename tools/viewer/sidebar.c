#include "sidebar.h"

#include <math.h>

#include "core/base/context.h"
#include "hash.h"
#include "present/figure/text.h"

static const double text_size = 0.95, padding = 0.7, group_gap = 0.55, row_gap = 0.04; /* em */

void add_row(sidebar_text *text, sidebar_row row)
{
    row.text = row.text ? row.text : "";
    row.lead = row.lead ? row.lead : "";
    row.value = row.value ? row.value : "";
    if (text->count < MAX_SIDEBAR_ROWS)
        text->rows[text->count++] = row;
}

uint64_t hash_sidebar(const sidebar_text *text)
{
    uint64_t hash = HASH_START;
    for (const sidebar_row *row = text->rows; row < &text->rows[text->count]; row++)
        hash = hash_text(hash_text(hash_text(hash_number(hash, row->color), row->lead), row->text),
                         row->value);
    return hash;
}

/* Returns its height, and draws nothing if it `measures`. */
static double lay_out_row(cairo_t *cr, const sidebar_row *row, zp_area at, double lead_width,
                          double size, bool measures)
{
    const zp_text_style lead = {size, *row->value ? 0 : row->color, .bold = true, .shrink = true};
    const zp_text_style value = {size, row->color ? row->color : ZP_THEME_MUTED,
                                 .bold = row->color != 0, .align = ZP_ALIGN_RIGHT};
    const zp_text_style text = {size, row->muted ? ZP_THEME_MUTED : 0, .max_lines = row->lines,
                                .shrink = row->lines == 0};
    const double indent = (*row->value ? lead_width / 3 : lead_width) * size;
    const double width = at.width - indent - zp_measure_text(cr, row->value, 0, &value).x;
    if (!measures) {
        zp_draw_text(cr, row->lead, at.x, at.y, *row->text ? indent : at.width, &lead);
        zp_draw_text(cr, row->text, at.x + indent, at.y, width, &text);
        zp_draw_text(cr, row->value, at.x, at.y, at.width, &value);
    }
    return fmax(row->lines ? zp_measure_text(cr, row->text, width, &text).y : 0,
                ZP_LINE_HEIGHT * size);
}

static double lay_out_rows(cairo_t *cr, const sidebar_text *text, zp_area area, double size,
                           bool measures)
{
    zp_area at = area;
    for (size_t i = 0; i < text->count; i++) {
        at.y += size * (text->rows[i].starts_group ? group_gap : row_gap);
        at.y += lay_out_row(cr, &text->rows[i], at, text->lead_width, size, measures);
    }
    return at.y - area.y;
}

double sidebar_height(cairo_t *cr, const sidebar_text *text, double width, double em)
{
    const double insets = 2 * round(padding * em);
    const zp_area inside = {.width = width - insets};
    return ceil(lay_out_rows(cr, text, inside, text_size * em, true)) + insets;
}

void draw_sidebar_text(cairo_t *cr, const sidebar_text *text, zp_area area, double em)
{
    const double inset = round(padding * em);
    const zp_area inside = {area.x + inset, area.y + inset, area.width - 2 * inset,
                            area.height - 2 * inset};
    const double needed = sidebar_height(cr, text, area.width, em) - 2 * inset;
    zp_fill_area(cr, area, ZP_THEME_SHADE);
    lay_out_rows(cr, text, inside, text_size * em * fmin(inside.height / needed, 1), false);
}
