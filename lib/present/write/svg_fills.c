#include "present/write/svg_fills.h"

#include <string.h>

#include "core/base/color.h"
#include "present/write/svg_tidy.h"
#include "vector/drawing/drawing.h"

enum { BUFFER_BYTES = 1 << 14, LONGEST_WORD = 128 };

typedef struct writer {
    const zp_drawing *drawing;
    FILE *stream;
    size_t gradients; /* numbered so far */
    size_t used;
    char buffer[BUFFER_BYTES];
} writer;

static void flush(writer *out)
{
    fwrite(out->buffer, 1, out->used, out->stream);
    out->used = 0;
}

static char *room(writer *out)
{
    if (out->used > BUFFER_BYTES - LONGEST_WORD)
        flush(out);
    return &out->buffer[out->used];
}

static inline void put(writer *out, const char *word)
{
    const size_t length = strlen(word);
    memcpy(room(out), word, length);
    out->used += length;
}

static void put_thousandths(writer *out, int64_t thousandths)
{
    out->used = (size_t)(zp_print_thousandths(room(out), thousandths) - out->buffer);
}

static void put_number(writer *out, const char *before, double number)
{
    put(out, before);
    put_thousandths(out, llround(number * 1000));
}

static void put_color(writer *out, const char *property, const char *opacity, zp_color color)
{
    put(out, property);
    out->used = (size_t)(zp_print_hex_color(room(out), color) - out->buffer);
    put(out, ";");
    if (zp_channel(color, ZP_ALPHA_SHIFT) < 255) {
        put_number(out, opacity, zp_normalized_channel(color, ZP_ALPHA_SHIFT));
        put(out, ";");
    }
}

static void put_coordinate(writer *out, int32_t subsamples)
{
    const int64_t half = subsamples < 0 ? -ZP_SUBSAMPLES / 2 : ZP_SUBSAMPLES / 2;
    put_thousandths(out, ((int64_t)subsamples * 1000 + half) / ZP_SUBSAMPLES);
}

static void put_path(writer *out, zp_path path)
{
    const zp_path_store *store = &out->drawing->paths;
    for (uint32_t i = 0; i < path.run_count; i++) {
        const zp_subpath *run = &store->runs.items[path.first_run + i];
        for (uint32_t k = 0; k < run->count; k++) {
            const zp_point point = store->points.items[run->first + k];
            put(out, k == 0 ? "M" : " ");
            put_coordinate(out, point.x);
            put(out, " ");
            put_coordinate(out, point.y);
        }
        if (run->closed)
            put(out, "Z");
    }
}

static void define_gradient(writer *out, const zp_item *item)
{
    if (item->kind != ZP_ITEM_GRADIENT)
        return;
    const zp_linear_gradient *gradient = &out->drawing->gradients.items[item->content];
    put_number(out, "<linearGradient id=\"shade", (double)out->gradients++);
    put_number(out, "\" gradientUnits=\"userSpaceOnUse\" x1=\"", gradient->ends[0].x);
    put_number(out, "\" y1=\"", gradient->ends[0].y);
    put_number(out, "\" x2=\"", gradient->ends[1].x);
    put_number(out, "\" y2=\"", gradient->ends[1].y);
    for (int end = 0; end < 2; end++) {
        put(out, end ? "\"/><stop offset=\"1\" style=\"" : "\"><stop offset=\"0\" style=\"");
        put_color(out, "stop-color:", "stop-opacity:", gradient->colors[end]);
    }
    put(out, "\"/></linearGradient>\n");
}

static void put_item(writer *out, const zp_item *item)
{
    put(out, "<path style=\"");
    if (item->kind == ZP_ITEM_GRADIENT) {
        put_number(out, "fill:url(#shade", (double)out->gradients++);
        put(out, ");");
    } else if (item->kind == ZP_ITEM_STROKE) {
        put_number(out, "fill:none;stroke-width:", item->size);
        put_color(out, ";stroke-linecap:round;stroke-linejoin:round;stroke:", "stroke-opacity:",
                  item->color);
    } else {
        put_color(out, "fill:", "fill-opacity:", item->color);
    }
    put(out, "\" d=\"");
    put_path(out, item->path);
    put(out, "\"/>\n");
}

static void put_each(writer *out, const zp_transparency_group *group,
                     void (*put_one)(writer *out, const zp_item *item))
{
    for (int pass = 0; pass < ZP_PASS_COUNT; pass++)
        for (size_t i = 0; i < group->passes[pass].count; i++)
            put_one(out, &group->passes[pass].items[i]);
}

/* To nine places, and not by "%f", which heeds the locale. */
static void print_finely(FILE *stream, const char *before, double number)
{
    const long long billionths = llround(fabs(number) * 1e9);
    fprintf(stream, "%s%s%lld.%09lld", before, number < 0 ? "-" : "", billionths / 1000000000,
            billionths % 1000000000);
}

static void open_placement(const cairo_matrix_t *placement, FILE *stream)
{
    fputs("<g", stream);
    if (placement->xx != 1 || placement->x0 != 0 || placement->y0 != 0) {
        print_finely(stream, " transform=\"translate(", placement->x0);
        print_finely(stream, ",", placement->y0);
        print_finely(stream, ") scale(", placement->xx);
        fputs(")\"", stream);
    }
    fputs(">\n", stream);
}

bool zp_can_write_svg_fills(const zp_drawing *drawing)
{
    for (size_t i = 0; i < drawing->group_count; i++)
        for (int pass = 0; pass < ZP_PASS_COUNT; pass++)
            for (size_t k = 0; k < drawing->groups[i].passes[pass].count; k++) {
                const zp_item *item = &drawing->groups[i].passes[pass].items[k];
                if (item->clip.run_count > 0 ||
                    (item->kind != ZP_ITEM_FILL && item->kind != ZP_ITEM_GRADIENT &&
                     item->kind != ZP_ITEM_STROKE))
                    return false;
            }
    return drawing->group_count > 0;
}

void zp_write_svg_fills(const zp_drawing *drawing, const cairo_matrix_t *placement, FILE *stream)
{
    writer out = {.drawing = drawing, .stream = stream};
    open_placement(placement, stream);
    if (drawing->info.gradients > 0) {
        put(&out, "<defs>\n");
        for (size_t i = 0; i < drawing->group_count; i++)
            put_each(&out, &drawing->groups[i], define_gradient);
        put(&out, "</defs>\n");
        out.gradients = 0;
    }
    if (zp_channel(drawing->background, ZP_ALPHA_SHIFT) > 0) {
        put_number(&out, "<rect x=\"0\" y=\"0\" width=\"", drawing->info.width);
        put_number(&out, "\" height=\"", drawing->info.height);
        put_color(&out, "\" style=\"fill:", "fill-opacity:", drawing->background);
        put(&out, "\"/>\n");
    }
    for (size_t i = 0; i < drawing->group_count; i++) {
        const zp_transparency_group *group = &drawing->groups[i];
        if (group->alpha != ZP_OPAQUE_ALPHA) {
            put_number(&out, "<g opacity=\"", group->alpha / 255.0);
            put(&out, "\">\n");
        }
        put_each(&out, group, put_item);
        if (group->alpha != ZP_OPAQUE_ALPHA)
            put(&out, "</g>\n");
    }
    put(&out, "</g>\n");
    flush(&out);
}
