#include "grade/class_results.h"

#include <string.h>

#include "core/base/vec.h"
#include "csv.h"
#include "present/write/html.h"
#include "terminal.h"

enum { FILE_CELL, VERDICT_CELL, PIXELS_CELL, DIAGNOSIS_CELL, CELL_COUNT };

typedef struct table_row {
    const char *cells[CELL_COUNT];
} table_row;

static const table_row headings = {{"picture", "verdict", "wrong pixels", "diagnosis"}};

static const char *text_in(const json_t *row, const char *key)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

static const char *other_bugs(const json_t *row, const char *separator)
{
    const json_t *bugs = json_object_get(row, "also_fits");
    scratch_text text = EMPTY_TEXT;
    for (size_t i = 0; i < json_array_size(bugs); i++)
        append_text(&text, "%s%s", i > 0 ? separator : "",
                    json_string_value(json_array_get(bugs, i)));
    return text.text;
}

static table_row cells_of(const json_t *row)
{
    const json_t *pixels = json_object_get(row, "wrong_pixels");
    const char *others = other_bugs(row, " or ");
    return (table_row){{
        plain_text(text_in(row, "file")),
        text_in(row, "verdict"),
        json_is_null(pixels)
            ? "-"
            : format_text("%s", zp_count_text((size_t)json_integer_value(pixels)).text),
        *others ? format_text("%s, or %s: this scene cannot tell them apart",
                              text_in(row, "diagnosis"), others)
                : format_text("%s%s", text_in(row, "diagnosis"), text_in(row, "problem")),
    }};
}

static const char *summary_of(const json_t *rows)
{
    static const char *const verdicts[] = {"right", "wrong", "unreadable"};
    scratch_text text = EMPTY_TEXT;
    for (size_t v = 0; v < ZP_COUNT_OF(verdicts); v++) {
        size_t count = 0;
        for (size_t i = 0; i < json_array_size(rows); i++)
            count += strcmp(text_in(json_array_get(rows, i), "verdict"), verdicts[v]) == 0;
        if (count > 0)
            append_text(&text, "%s%s %s", *text.text ? ", " : "", zp_count_text(count).text,
                        verdicts[v]);
    }
    return text.text;
}

static int character_count(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static const char *line_of(table_row row, int file_width)
{
    const char *const *cells = row.cells;
    return format_text("%s%*s  %-10s %12s%s%s\n", cells[FILE_CELL],
                       file_width - character_count(cells[FILE_CELL]), "", cells[VERDICT_CELL],
                       cells[PIXELS_CELL], *cells[DIAGNOSIS_CELL] ? "  " : "",
                       cells[DIAGNOSIS_CELL]);
}

void print_class_table(const char *title, const json_t *rows)
{
    int file_width = character_count(headings.cells[FILE_CELL]);
    for (size_t i = 0; i < json_array_size(rows); i++)
        file_width = ZP_MAX(file_width,
                            character_count(plain_text(text_in(json_array_get(rows, i), "file"))));
    clear_progress();
    printf("%s: %s\n", plain_text(title), summary_of(rows));
    fputs(styled(stdout, STYLE_BOLD, line_of(headings, file_width)), stdout);
    for (size_t i = 0; i < json_array_size(rows); i++)
        fputs(line_of(cells_of(json_array_get(rows, i)), file_width), stdout);
}

void write_class_csv(const json_t *rows, FILE *stream)
{
    fputs("file,verdict,wrong_pixels,diagnosis,also_fits,problem\n", stream);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *pixels = json_object_get(row, "wrong_pixels");
        write_csv_text(stream, text_in(row, "file"));
        fprintf(stream, ",%s,", text_in(row, "verdict"));
        if (!json_is_null(pixels))
            json_dumpf(pixels, stream, JSON_ENCODE_ANY);
        fprintf(stream, ",%s,%s,", text_in(row, "diagnosis"), other_bugs(row, " "));
        if (*text_in(row, "problem"))
            write_csv_text(stream, text_in(row, "problem"));
        fputc('\n', stream);
    }
}

static void write_html_row(table_row row, const char *tag, FILE *stream)
{
    fputs("<tr>", stream);
    for (size_t i = 0; i < CELL_COUNT; i++)
        zp_write_element(stream, tag, row.cells[i]);
}

void write_class_html(const json_t *rows, FILE *stream)
{
    zp_write_element(stream, "p", summary_of(rows));
    fputs("<div class=\"scrolls\"><table>\n", stream);
    write_html_row(headings, "th", stream);
    for (size_t i = 0; i < json_array_size(rows); i++)
        write_html_row(cells_of(json_array_get(rows, i)), "td", stream);
    fputs("</table></div>\n", stream);
}
