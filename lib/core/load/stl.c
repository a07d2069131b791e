/* STL, as text or binary. */
#include <inttypes.h>

#include "core/load/bytes.h"
#include "core/load/text/rows.h"
#include "core/load/weld.h"
#include "core/scene/scene.h"

enum { TITLE_BYTES = 80, HEADER_BYTES = 84, FACET_BYTES = 50, SNIFFED_BYTES = 512 };

/* ---- Text ---- */

typedef enum keyword { UNKNOWN, VERTEX, FACET, END_FACET, LOOP, SOLID, END_SOLID } keyword;

typedef struct text_reader {
    zp_loader *loader;
    zp_welder *welder;
    zp_index_array corners;
    uint64_t facet_line; /* 0 between facets */
    bool in_solid;
} text_reader;

/* Some exporters leave out the blank after a keyword, as in "endsolidname". */
static bool starts_with(zp_word word, const char *start)
{
    return zp_word_is((zp_word){word.text, ZP_MIN(word.length, strlen(start))}, start);
}

static keyword keyword_of(zp_word word)
{
    return zp_word_is(word, "vertex")                                  ? VERTEX
           : starts_with(word, "facet")                                ? FACET
           : zp_word_is(word, "endfacet")                              ? END_FACET
           : starts_with(word, "outer") || zp_word_is(word, "endloop") ? LOOP
           : starts_with(word, "solid")                                ? SOLID
           : starts_with(word, "endsolid")                             ? END_SOLID
                                                                       : UNKNOWN;
}

static bool scan_statement(zp_row *row, zp_numbers *numbers)
{
    static const char usual[] = "vertex ";
    if (memcmp(row->text, usual, strlen(usual)) == 0) {
        row->kind = VERTEX;
        return zp_scan_numbers_from(row->text + strlen(usual), row, numbers);
    }
    const char *at = row->text;
    const zp_word first = zp_take_word(&at);
    row->kind = keyword_of(first);
    row->rest = row->kind == SOLID ? first.text + strlen("solid") : at;
    if (row->kind == UNKNOWN && zp_word_is(first, "end")) {
        const keyword ended = keyword_of(zp_take_word(&at));
        row->kind = ended == FACET ? END_FACET : ended == SOLID ? END_SOLID : LOOP;
    }
    return row->kind != VERTEX || zp_scan_numbers_from(at, row, numbers);
}

static bool read_vertex(text_reader *reader, const zp_row *row)
{
    zp_loader *loader = reader->loader;
    const double *n = row->numbers;
    uint32_t vertex;
    if (!reader->facet_line)
        return ZP_BAD_INPUT(loader, "a vertex stands outside any facet");
    if (!zp_check_row_spent(loader, row))
        return false;
    if (row->count != 3)
        return ZP_BAD_INPUT(loader, "a vertex needs three coordinates, not %u", row->count);
    return zp_weld(reader->welder, loader, (zp_vec3){n[0], n[1], n[2]}, row->text, &vertex) &&
           ZP_PUSH(reader->corners, vertex, loader->error);
}

static bool end_facet(text_reader *reader)
{
    const zp_face_desc face = {.vertices = reader->corners.items,
                               .count = reader->corners.count,
                               .line = (uint32_t)reader->facet_line};
    reader->corners.count = reader->facet_line = 0;
    if (face.count < 3)
        return ZP_BAD_INPUT(reader->loader, "a facet needs three vertices, each on its own line");
    return zp_load_any_face(reader->loader, &face);
}

static bool read_statement(text_reader *reader, const zp_row *row)
{
    zp_loader *loader = reader->loader;
    if (row->kind == VERTEX)
        return read_vertex(reader, row);
    if (row->kind == END_FACET)
        return end_facet(reader);
    if (row->kind == LOOP || zp_is_spent(row->text))
        return true;

    if (row->kind == UNKNOWN) {
        const zp_word word = zp_word_at(row->text);
        return zp_word_among(word, "color \x1a") ||
               ZP_BAD_INPUT(loader, "\"%.*s\" is not an STL keyword", ZP_QUOTE(word));
    }
    if (reader->facet_line)
        return ZP_BAD_INPUT(loader, "the facet on line %" PRIu64 " has no \"endfacet\"",
                            reader->facet_line);
    reader->in_solid = row->kind != END_SOLID;
    if (row->kind == FACET)
        reader->facet_line = loader->line;
    const zp_word name = row->kind == SOLID ? zp_rest_of_line(row->rest) : (zp_word){"", 0};
    return name.length == 0 || zp_load_object(loader, name.text, name.length);
}

static bool read_text(void *state, zp_rows *rows)
{
    text_reader *reader = state;
    for (const zp_row *row; (row = zp_next_row(rows));)
        if (!read_statement(reader, row))
            return false;
    return !reader->in_solid ||
           ZP_BAD_INPUT(reader->loader, "the file is cut short: there is no \"endsolid\"");
}

/* ---- Binary ---- */

/* Two makers put 15-bit colour in a facet's spare bytes. Materialise names a default colour in the
 * title, puts red lowest and clears the top bit; VisCAM puts blue lowest and sets it. */
static zp_color facet_color(uint16_t spare, zp_color title_color)
{
    const bool top_bit = spare >> 15;
    if (title_color ? top_bit || spare == 0 : !top_bit)
        return title_color;
    const double low = (spare & 31) / 31.0, middle = (spare >> 5 & 31) / 31.0;
    const double high = (spare >> 10 & 31) / 31.0;
    return title_color ? zp_color_rgba(low, middle, high, 1) : zp_color_rgba(high, middle, low, 1);
}

static zp_color color_in_title(const unsigned char *title)
{
    static const char key[] = "COLOR=";
    const unsigned char *found = zp_find_bytes(title, title + TITLE_BYTES - 3, key);
    if (!found)
        return 0;
    const unsigned char *rgb = found + strlen(key);
    return zp_color_rgba(rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0, 1);
}

/* A program that streams its output may leave the count at 0. */
static bool count_facets(zp_loader *loader, const unsigned char *header, uint64_t *count)
{
    const uint64_t room = (loader->size - HEADER_BYTES) / FACET_BYTES;
    *count = zp_u32_at(header + TITLE_BYTES, false);
    if (*count == 0 && (loader->size - HEADER_BYTES) % FACET_BYTES == 0)
        *count = room;
    loader->byte = TITLE_BYTES;
    if (*count > room || (*count < room && (loader->size - HEADER_BYTES) % FACET_BYTES == 0))
        return ZP_BAD_INPUT(loader,
                            "the header counts %" PRIu64 " triangles, but the file holds %" PRIu64
                            "; it is cut short or damaged",
                            *count, room);
    if (*count < room)
        zp_loader_warn(loader, "ignoring %" PRIu64 " bytes after the last triangle",
                       loader->size - HEADER_BYTES - *count * FACET_BYTES);
    return zp_load_expect(loader, *count * 3 / 4, *count);
}

static bool read_binary(zp_loader *loader, zp_welder *welder, zp_bytes *bytes)
{
    const unsigned char *header = zp_take_bytes(bytes, HEADER_BYTES);
    uint64_t count;
    if (!header || !count_facets(loader, header, &count))
        return false;
    const zp_color title_color = color_in_title(header);
    const uint32_t first_vertex = (uint32_t)loader->scene->positions.count;

    for (uint64_t i = 0; i < count; i++) {
        loader->byte = zp_bytes_position(bytes);
        const unsigned char *facet = zp_take_bytes(bytes, FACET_BYTES);
        if (!facet)
            return false;
        const zp_color color = facet_color(zp_u16_at(facet + 48, false), title_color);
        zp_plain_triangle triangle = {.colors = {color, color, color}};
        for (size_t corner = 0; corner < 3; corner++) {
            const unsigned char *at = facet + 12 * (corner + 1); /* after the normal */
            const zp_vec3 position = {zp_float_at(at, false), zp_float_at(at + 4, false),
                                      zp_float_at(at + 8, false)};
            if (!zp_weld(welder, loader, position, NULL, &triangle.vertices[corner]))
                return false;
        }
        if (!zp_load_triangle(loader, &triangle))
            return false;
    }
    return zp_scene_set_rounding(loader->scene, first_vertex,
                                 (zp_rounding){.single_precision = true}, loader->error);
}

/* Many binary files start with "solid" too, so the bytes decide: the top byte of any count within
 * our limit is a control character, and text has none. */
static bool is_binary(const unsigned char *start, size_t length, uint64_t size)
{
    if (length >= HEADER_BYTES &&
        size == HEADER_BYTES + (uint64_t)zp_u32_at(start + TITLE_BYTES, false) * FACET_BYTES)
        return true;
    const bool utf16 = length >= 2 && (start[0] == 0xff || start[0] == 0xfe) && start[1] >= 0xfe;
    for (size_t i = 0; i < length && !utf16; i++)
        if (start[i] < '\t')
            return true;
    return false;
}

bool zp_read_stl(zp_loader *loader)
{
    loader->hints.camera.up = ZP_Z_UP;
    unsigned char start[SNIFFED_BYTES];
    size_t length;
    if (!zp_loader_read(loader, start, sizeof start, &length))
        return false;
    rewind(loader->file);

    zp_welder *welder = zp_alloc_zeroed(1, sizeof *welder, loader->error);
    bool succeeded = false;
    if (welder && is_binary(start, length, loader->size)) {
        zp_bytes *bytes = zp_bytes_create(loader, 0);
        succeeded = bytes && read_binary(loader, welder, bytes);
        free(bytes);
    } else if (welder) {
        text_reader reader = {.loader = loader, .welder = welder};
        succeeded = zp_read_rows(loader, scan_statement, read_text, &reader);
        free(reader.corners.items);
    }
    free(welder);
    return succeeded;
}
