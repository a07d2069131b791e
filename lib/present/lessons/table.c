/* Tables that fill the lower part of a pane, or all of it. */
#include "present/lessons/slide.h"

enum { HEAD_HEIGHT = 36, LOWEST_ROW = 30, TALLEST_ROW = 46, CELL_TEXT = 17, MARK_X = 20 };

size_t zp_table_room(double top)
{
    return (size_t)((ZP_PANE_HEIGHT - HEAD_HEIGHT - top) / LOWEST_ROW);
}

zp_range zp_rows_around(double top, size_t total, size_t current)
{
    const size_t count = ZP_MIN(total, zp_table_room(top));
    const size_t first = ZP_MIN(current - ZP_MIN(current, count / 2), total - count);
    return (zp_range){(uint32_t)first, (uint32_t)(first + count)};
}

static void write_cell(cairo_t *cr, const zp_column *column, const char *text, double indent,
                       double y, zp_text_style style)
{
    style.align = column->align;
    style.shrink = true;
    zp_draw_text(cr, text, column->x + indent, y - style.size * ZP_LINE_HEIGHT / 2,
                 column->width - indent, &style);
}

zp_table zp_begin_table(const zp_slide *slide, const zp_column *columns, double top, size_t rows)
{
    zp_fill_area(slide->cr, (zp_area){0, top, ZP_PANE_WIDTH, HEAD_HEIGHT}, ZP_THEME_SHADE);
    for (const zp_column *column = columns; column->title; column++)
        write_cell(slide->cr, column, column->title, 0, top + HEAD_HEIGHT / 2.0,
                   (zp_text_style){.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED});
    const double room = ZP_PANE_HEIGHT - HEAD_HEIGHT - top;
    return (zp_table){slide, columns, top + HEAD_HEIGHT,
                      floor(fmin(TALLEST_ROW, room / fmax((double)rows, 1)))};
}

static void say_row(const zp_table *table, const zp_row *row)
{
    static const char *const marks[] = {"", "; passes", "; fails", "; done"};
    zp_text_arena *texts = table->slide->texts;
    const char *words =
        zp_text_format(texts, "%s%s%s%s", table->columns[0].title, row->label ? " " : "",
                       row->label ? row->label : "", row->is_current ? " (this step)" : "");
    for (size_t i = 0; table->columns[i].title; i++)
        if (row->cells[i] && i == 0)
            zp_text_append(texts, &words, ": %s", row->cells[i]);
        else if (row->cells[i])
            zp_text_append(texts, &words, "; %s: %s", table->columns[i].title, row->cells[i]);
    zp_say(table->slide, "%s%s%s%s.", words, row->aside ? "; " : "", row->aside ? row->aside : "",
           marks[row->mark]);
}

double zp_add_row(zp_table *table, const zp_row *row)
{
    cairo_t *cr = table->slide->cr;
    const double y = table->top + table->row_height / 2;
    if (row->is_current)
        zp_fill_area(cr, (zp_area){0, table->top, ZP_PANE_WIDTH, table->row_height}, ZP_HIGHLIGHT);
    table->top += table->row_height;

    double indent = 0;
    if (row->label) {
        const double width = zp_label_box(cr, row->label, (zp_vec2){0, 0}).width;
        zp_draw_label(cr, (zp_boxed_label){row->label, row->is_current ? ZP_THEME_INK : 0, false},
                      (zp_vec2){table->columns[0].x + width / 2, y});
        indent = width + 10;
    }
    for (size_t i = 0; table->columns[i].title; i++)
        if (row->cells[i])
            write_cell(cr, &table->columns[i], row->cells[i], i == 0 ? indent : 0, y,
                       (zp_text_style){.size = CELL_TEXT});
    if (row->mark == ZP_DONE)
        zp_write(cr, "✓", ZP_PANE_WIDTH - MARK_X, y,
                 (zp_text_style){.size = 18, .color = ZP_THEME_MUTED, .align = ZP_ALIGN_CENTER});
    else if (row->mark != ZP_NO_MARK)
        zp_draw_verdict(table->slide, (zp_vec2){ZP_PANE_WIDTH - MARK_X, y}, row->mark == ZP_PASSES);
    say_row(table, row);
    return y;
}
