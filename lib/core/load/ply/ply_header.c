#include "core/load/ply/ply_header.h"

#include <inttypes.h>

#include "core/load/text/text.h"
#include "core/load/texture.h"

enum { MAX_LINE = 4096, MAX_HEADER_BYTES = 1 << 24 };

typedef struct header_reader {
    zp_loader *loader;
    zp_ply_header *header;
    bool bare_returns; /* lines end in CR alone */
    char line[MAX_LINE];
} header_reader;

/* Binary data may start with an LF, so the first line shows whether one belongs after a CR. */
static bool read_line(header_reader *reader)
{
    zp_loader *loader = reader->loader;
    size_t length = 0;
    int c;
    loader->line++;
    while ((c = getc(loader->file)) != '\n' && c != '\r') {
        if (c == EOF || ++reader->header->size > MAX_HEADER_BYTES)
            break;
        if (length + 1 < MAX_LINE)
            reader->line[length++] = (char)c;
    }
    reader->line[length] = '\0';
    if ((c == EOF && length == 0) || reader->header->size > MAX_HEADER_BYTES)
        return ZP_BAD_INPUT(loader, "the header is cut short: there is no \"end_header\"");
    reader->header->size += c != EOF;
    if (c == '\r' && !reader->bare_returns) {
        c = getc(loader->file);
        if (c == '\n')
            reader->header->size++;
        else if (c != EOF)
            ungetc(c, loader->file);
        reader->bare_returns = c != '\n' && loader->line == 1;
    }
    return true;
}

/* The position of `word` in `choices`, each a list of spellings; 0 if it is in none. */
static int choose(zp_word word, const char *const *choices, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (zp_word_among(word, choices[i]))
            return (int)i;
    return 0;
}

static bool read_format(header_reader *reader, const char *at)
{
    static const char *const names[] = {"", "ascii", "binary_little_endian", "binary_big_endian"};
    const zp_word name = zp_take_word(&at);
    reader->header->format = (unsigned)choose(name, names, ZP_COUNT_OF(names));
    return reader->header->format != ZP_PLY_NO_FORMAT ||
           ZP_BAD_INPUT(reader->loader, "unknown format \"%.*s\"", ZP_QUOTE(name));
}

static bool read_element(header_reader *reader, const char *at)
{
    static const char *const names[] = {"", "vertex vertices", "face faces", "tristrips", "edge"};
    const zp_word name = zp_take_word(&at), number = zp_take_word(&at);
    double count;
    if (zp_parse_number(number.text, &count) != number.text + number.length ||
        !zp_is_index(count, INT64_MAX / 2))
        return ZP_BAD_INPUT(reader->loader, "\"%.*s\" is not a count", ZP_QUOTE(number));
    zp_ply_element element = {.kind = (unsigned)choose(name, names, ZP_COUNT_OF(names)),
                              .count = (uint64_t)count,
                              .line = reader->loader->line};
    snprintf(element.name, sizeof element.name, "%.*s", ZP_QUOTE(name));
    return ZP_PUSH(reader->header->elements, element, reader->loader->error);
}

static bool take_type(header_reader *reader, const char **at, zp_ply_type *type)
{
    static const char *const names[] = {"",
                                        "char int8",
                                        "uchar uint8",
                                        "short int16",
                                        "ushort uint16",
                                        "int int32",
                                        "uint uint32",
                                        "int64",
                                        "uint64",
                                        "float float32",
                                        "double float64"};
    const zp_word name = zp_take_word(at);
    *type = (zp_ply_type)choose(name, names, ZP_COUNT_OF(names));
    return *type != ZP_PLY_NO_TYPE ||
           ZP_BAD_INPUT(reader->loader, "unknown type \"%.*s\"", ZP_QUOTE(name));
}

static bool read_property(header_reader *reader, const char *at)
{
    static const char *const names[ZP_PLY_ROLES] = {
        [ZP_PLY_X] = "x",
        [ZP_PLY_Y] = "y",
        [ZP_PLY_Z] = "z",
        [ZP_PLY_NX] = "nx normal_x",
        [ZP_PLY_NY] = "ny normal_y",
        [ZP_PLY_NZ] = "nz normal_z",
        [ZP_PLY_RED] = "red r diffuse_red",
        [ZP_PLY_GREEN] = "green g diffuse_green",
        [ZP_PLY_BLUE] = "blue b diffuse_blue",
        [ZP_PLY_ALPHA] = "alpha diffuse_alpha",
        [ZP_PLY_U] = "s u texture_u texture_s",
        [ZP_PLY_V] = "t v texture_v texture_t",
        [ZP_PLY_FROM] = "vertex1",
        [ZP_PLY_TO] = "vertex2",
        [ZP_PLY_TEXTURE] = "texnumber",
        [ZP_PLY_INDICES] = "vertex_indices vertex_index",
        [ZP_PLY_UVS] = "texcoord",
    };
    if (reader->header->elements.count == 0)
        return ZP_BAD_INPUT(reader->loader, "a property comes before any element");
    zp_ply_element *element = &reader->header->elements.items[reader->header->elements.count - 1];
    zp_ply_property property = {ZP_PLY_NO_TYPE, ZP_PLY_NO_TYPE, ZP_PLY_UNUSED};
    const bool list = zp_word_is(zp_word_at(at), "list");
    if (list)
        zp_take_word(&at);
    if ((list && !take_type(reader, &at, &property.length_type)) ||
        !take_type(reader, &at, &property.type))
        return false;

    const zp_ply_role role = (zp_ply_role)choose(zp_word_at(at), names, ZP_PLY_ROLES);
    if (list == (role >= ZP_PLY_INDICES) && element->types[role] == ZP_PLY_NO_TYPE) {
        property.role = role;
        element->types[role] = property.type;
    }
    return ZP_PUSH(element->properties, property, reader->loader->error);
}

static bool read_comment(header_reader *reader, const char *at)
{
    if (!zp_word_is(zp_take_word(&at), "TextureFile"))
        return true;
    reader->line[(size_t)(at - reader->line) + zp_rest_of_line(at).length] = '\0';
    uint32_t texture;
    return zp_load_texture_file(reader->loader, at, (zp_texture_rule){0}, &texture) &&
           ZP_PUSH(reader->header->textures, texture, reader->loader->error);
}

/* Text that is copied from a web page has them: in UTF-8, or as the second byte alone. */
static void blank_no_break_spaces(char *line)
{
    for (char *at = line; (at = strchr(at, '\xa0')); at++) {
        if (at > line && at[-1] == '\xc2')
            at[-1] = ' ';
        if (at == line || (unsigned char)at[-1] < 0x80)
            *at = ' ';
    }
}

static bool read_lines(header_reader *reader)
{
    const char *at;
    do {
        if (!read_line(reader))
            return false;
        at = zp_skip_blanks(reader->line + zp_mark_length(reader->line, strlen(reader->line)));
    } while (!*at);
    if (!zp_word_is(zp_word_at(at), "ply"))
        return ZP_BAD_INPUT(reader->loader, "not a PLY file: it does not start with \"ply\"%s",
                            (unsigned char)*at >= 0xfe ? "; save it as UTF-8, not UTF-16" : "");

    /* Exporters leave notes of their own, so any other line counts as a comment. */
    for (bool fine = true; fine && read_line(reader);) {
        if (!zp_word_is(zp_word_at(reader->line), "comment")) /* which may name a file */
            blank_no_break_spaces(reader->line);
        at = reader->line;
        const zp_word keyword = zp_take_word(&at);
        if (zp_word_is(keyword, "end_header"))
            return true;
        fine = zp_word_is(keyword, "format")     ? read_format(reader, at)
               : zp_word_is(keyword, "element")  ? read_element(reader, at)
               : zp_word_is(keyword, "property") ? read_property(reader, at)
                                                 : read_comment(reader, at);
    }
    return false;
}

static bool check_roles(zp_loader *loader, const zp_ply_element *element)
{
    const zp_ply_type *types = element->types;
    if (element->kind == ZP_PLY_VERTICES &&
        !(types[ZP_PLY_X] && types[ZP_PLY_Y] && types[ZP_PLY_Z]))
        return ZP_BAD_INPUT(loader, "the vertices lack one of the properties x, y and z");
    if ((element->kind == ZP_PLY_FACES || element->kind == ZP_PLY_STRIPS) && !types[ZP_PLY_INDICES])
        return ZP_BAD_INPUT(loader, "the faces lack the list \"vertex_indices\"");
    return zp_load_expect(loader, element->kind == ZP_PLY_VERTICES ? element->count : 0,
                          element->kind == ZP_PLY_FACES ? element->count : 0);
}

/* Takes the least room that the element needs from `room`. */
static bool check_room(zp_loader *loader, const zp_ply_element *element, bool text, uint64_t *room)
{
    uint64_t least = 0;
    for (size_t i = 0; i < element->properties.count; i++) {
        const zp_ply_property *property = &element->properties.items[i];
        least +=
            text ? 2
                 : zp_ply_type_size(property->length_type ? property->length_type : property->type);
    }
    if (least > 0 && element->count > *room / least)
        return ZP_BAD_INPUT(loader,
                            "a file of %zu bytes cannot hold %" PRIu64
                            " of \"%s\"; it is cut short or damaged",
                            loader->size, element->count, element->name);
    *room -= least * element->count;
    return true;
}

static bool check_header(zp_loader *loader, const zp_ply_header *header)
{
    const bool text = header->format == ZP_PLY_ASCII;
    const uint64_t last_line = loader->line;
    uint64_t room = loader->size - ZP_MIN(header->size, loader->size) + text;
    int vertex_lists = 0;
    if (header->format == ZP_PLY_NO_FORMAT)
        return ZP_BAD_INPUT(loader, "the header has no \"format\" line");
    for (size_t i = 0; i < header->elements.count; i++) {
        const zp_ply_element *element = &header->elements.items[i];
        loader->line = element->line;
        if (element->kind == ZP_PLY_VERTICES && ++vertex_lists > 1)
            return ZP_BAD_INPUT(loader, "there is a second list of vertices");
        if (element->count > 0 && zp_word_is(zp_word_at(element->name), "material"))
            zp_loader_warn(loader, "materials are not read; drawing without them");
        if (!check_room(loader, element, text, &room) ||
            (element->count > 0 && !check_roles(loader, element)))
            return false;
    }
    loader->line = last_line;
    return true;
}

bool zp_read_ply_header(zp_loader *loader, zp_ply_header *header)
{
    header_reader reader = {.loader = loader, .header = header};
    return read_lines(&reader) && check_header(loader, header);
}

void zp_ply_header_free(zp_ply_header *header)
{
    for (size_t i = 0; i < header->elements.count; i++)
        free(header->elements.items[i].properties.items);
    free(header->elements.items);
    free(header->textures.items);
}
