/* PLY's data. Text or binary, each record is first made a row of numbers, with each list's length
 * before its items. */
#include <inttypes.h>

#include "core/load/bytes.h"
#include "core/load/mesh.h"
#include "core/load/ply/ply_header.h"
#include "core/load/text/rows.h"

typedef struct ply_reader {
    zp_loader *loader;
    zp_ply_header header;
    zp_mesh_builder mesh;
    zp_rows *rows;   /* of a text file */
    zp_bytes *bytes; /* of a binary file */
    zp_numbers decoded;
    bool warned_of_mismatch;
} ply_reader;

/* Where each role's number, or its list's length, is in a row; NULL if there is none. */
typedef struct record {
    const double *of[ZP_PLY_ROLES];
} record;

static inline double decode(const unsigned char *at, zp_ply_type type, bool big_endian)
{
    switch (type) {
    case ZP_PLY_INT8:
        return (int8_t)*at;
    case ZP_PLY_UINT8:
        return *at;
    case ZP_PLY_INT16:
        return (int16_t)zp_u16_at(at, big_endian);
    case ZP_PLY_UINT16:
        return zp_u16_at(at, big_endian);
    case ZP_PLY_INT32:
        return (int32_t)zp_u32_at(at, big_endian);
    case ZP_PLY_UINT32:
        return zp_u32_at(at, big_endian);
    case ZP_PLY_INT64:
        return (double)(int64_t)zp_u64_at(at, big_endian);
    case ZP_PLY_UINT64:
        return (double)zp_u64_at(at, big_endian);
    case ZP_PLY_FLOAT:
        return zp_float_at(at, big_endian);
    default:
        return zp_double_at(at, big_endian);
    }
}

static inline bool decode_next(ply_reader *reader, zp_ply_type type)
{
    const unsigned char *at = zp_take_bytes(reader->bytes, zp_ply_type_size(type));
    return at &&
           ZP_PUSH(reader->decoded, decode(at, type, reader->header.format == ZP_PLY_BIG_ENDIAN),
                   reader->loader->error);
}

static bool decode_list(ply_reader *reader, const zp_ply_property *property)
{
    if (!decode_next(reader, property->length_type))
        return false;
    const double length = reader->decoded.items[reader->decoded.count - 1];
    const uint64_t left = reader->loader->size - zp_bytes_position(reader->bytes);
    if (!zp_is_index(length, left + 1) ||
        (uint64_t)length * zp_ply_type_size(property->type) > left)
        return ZP_BAD_INPUT(reader->loader,
                            "a list of %.15g does not fit in the file; it is cut short or damaged",
                            length);
    for (size_t i = (size_t)length; i > 0; i--)
        if (!decode_next(reader, property->type))
            return false;
    return true;
}

static bool next_binary(ply_reader *reader, const zp_ply_element *element, zp_row *row)
{
    reader->loader->byte = zp_bytes_position(reader->bytes);
    reader->decoded.count = 0;
    for (size_t i = 0; i < element->properties.count; i++) {
        const zp_ply_property *property = &element->properties.items[i];
        if (!(property->length_type ? decode_list(reader, property)
                                    : decode_next(reader, property->type)))
            return false;
    }
    if (reader->decoded.count > UINT32_MAX)
        return ZP_FAIL(reader->loader->error, ZP_ERROR_LIMIT, "a list is too long");
    *row = (zp_row){.numbers = reader->decoded.items, .count = (uint32_t)reader->decoded.count};
    return true;
}

static const zp_row *next_row(ply_reader *reader)
{
    const zp_row *row;
    do
        row = zp_next_row(reader->rows);
    while (row && row->count == 0 &&
           (*row->text == '#' || zp_word_among(zp_word_at(row->text), "comment \x1a")));
    return row;
}

static bool next_text(ply_reader *reader, const zp_ply_element *element, uint64_t done, zp_row *row)
{
    const zp_row *next = next_row(reader);
    if (!next)
        return ZP_BAD_INPUT(reader->loader,
                            "the file is cut short, after %" PRIu64 " of %" PRIu64 " of \"%s\"",
                            done, element->count, element->name);
    *row = *next;
    return element->kind == ZP_PLY_OTHER || zp_check_row_spent(reader->loader, row);
}

/* One exporter writes more on a face's line than its header says. The lists are then sound, but
 * nothing else on the line can be trusted. */
static bool allow_longer_row(ply_reader *reader, const zp_ply_element *element, record *found)
{
    if (element->kind != ZP_PLY_FACES)
        return ZP_BAD_INPUT(reader->loader, "more numbers than the header gives a \"%s\"",
                            element->name);
    if (!reader->warned_of_mismatch)
        zp_loader_warn(reader->loader, "more numbers than the header gives a face; "
                                       "drawing such faces without their own colours");
    reader->warned_of_mismatch = true;
    for (int role = 0; role < ZP_PLY_INDICES; role++)
        found->of[role] = NULL;
    return true;
}

static bool find_roles(ply_reader *reader, const zp_ply_element *element, const zp_row *row,
                       record *found)
{
    size_t at = 0;
    for (size_t i = 0; i < element->properties.count; i++) {
        const zp_ply_property *property = &element->properties.items[i];
        if (at == row->count ||
            (property->length_type && !zp_is_index(row->numbers[at], row->count - at)))
            return ZP_BAD_INPUT(reader->loader, "fewer numbers than the header gives a \"%s\"",
                                element->name);
        found->of[property->role] = &row->numbers[at];
        at += 1 + (property->length_type ? (size_t)(int64_t)row->numbers[at] : 0);
    }
    return at == row->count || allow_longer_row(reader, element, found);
}

static float channel(const zp_ply_element *element, const record *found, zp_ply_role role)
{
    const zp_ply_type type = element->types[role];
    const double unit = type >= ZP_PLY_FLOAT ? 1 : type == ZP_PLY_UINT16 ? 1 / 65535.0 : 1 / 255.0;
    return zp_to_float(*found->of[role] * unit);
}

static bool take_color(const zp_ply_element *element, const record *found, zp_raw_color *color)
{
    if (!found->of[ZP_PLY_RED] || !found->of[ZP_PLY_GREEN] || !found->of[ZP_PLY_BLUE])
        return false;
    *color =
        (zp_raw_color){{channel(element, found, ZP_PLY_RED), channel(element, found, ZP_PLY_GREEN),
                        channel(element, found, ZP_PLY_BLUE)},
                       found->of[ZP_PLY_ALPHA] ? channel(element, found, ZP_PLY_ALPHA) : 1};
    return true;
}

static bool take_vector(const record *found, zp_ply_role x, zp_vec3 *vector)
{
    const double *const *of = &found->of[x];
    if (!of[0] || !of[1] || !of[2])
        return false;
    *vector = (zp_vec3){*of[0], *of[1], *of[2]};
    return true;
}

static bool add_vertex(ply_reader *reader, const zp_ply_element *element, const record *found,
                       const char *line)
{
    zp_mesh_vertex vertex = {.line = line};
    zp_raw_color color;
    zp_vec3 normal;
    zp_vec2 uv;
    take_vector(found, ZP_PLY_X, &vertex.position);
    vertex.color = take_color(element, found, &color) ? &color : NULL;
    vertex.normal = take_vector(found, ZP_PLY_NX, &normal) ? &normal : NULL;
    if (reader->header.textures.count > 0 && found->of[ZP_PLY_U] && found->of[ZP_PLY_V]) {
        uv = (zp_vec2){*found->of[ZP_PLY_U], *found->of[ZP_PLY_V]};
        vertex.uv = &uv;
    }
    return zp_mesh_add_vertex(&reader->mesh, &vertex);
}

/* -1 starts a new strip. A repeated index only joins two strips, or turns a corner. */
static bool add_strips(ply_reader *reader, zp_mesh_face face)
{
    const double *strip = face.indices;
    const size_t count = face.count;
    for (size_t i = 0, start = 0; i < count; i++) {
        if (strip[i] == -1)
            start = i + 1;
        if (i < start + 2)
            continue;
        const size_t odd = (i - start) % 2;
        const double corners[3] = {strip[i - 2 + odd], strip[i - 1 - odd], strip[i]};
        face.indices = corners;
        face.count = 3;
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0] &&
            !zp_mesh_add_face(&reader->mesh, &face))
            return false;
    }
    return true;
}

static bool add_face(ply_reader *reader, const zp_ply_element *element, const record *found)
{
    const double *const *of = found->of;
    zp_mesh_face face = {.count = 0};
    face.has_raw_color = take_color(element, found, &face.raw_color);
    if (element->kind == ZP_PLY_EDGES && of[ZP_PLY_FROM] && of[ZP_PLY_TO]) {
        const double ends[2] = {*of[ZP_PLY_FROM], *of[ZP_PLY_TO]};
        face.indices = ends;
        face.count = 2;
        return zp_mesh_add_face(&reader->mesh, &face);
    }
    if (!of[ZP_PLY_INDICES])
        return true;
    face.indices = of[ZP_PLY_INDICES] + 1;
    face.count = (size_t)(int64_t)*of[ZP_PLY_INDICES];
    const double texture = of[ZP_PLY_TEXTURE] ? *of[ZP_PLY_TEXTURE] : 0;
    if (zp_is_index(texture, reader->header.textures.count))
        face.texture = reader->header.textures.items[(size_t)texture];
    if (element->kind == ZP_PLY_STRIPS)
        return add_strips(reader, face);
    if (face.texture && of[ZP_PLY_UVS] && *of[ZP_PLY_UVS] == 2 * *of[ZP_PLY_INDICES])
        face.uvs = of[ZP_PLY_UVS] + 1;
    return zp_mesh_add_face(&reader->mesh, &face);
}

/* Most large files have faces that are just a byte of 3 and three 32-bit indices. */
static bool has_bare_faces(const ply_reader *reader, const zp_ply_element *element)
{
    const zp_ply_property *list = element->properties.items;
    return element->kind == ZP_PLY_FACES && element->properties.count == 1 &&
           zp_mesh_is_bare(&reader->mesh) && zp_ply_type_size(list->length_type) == 1 &&
           (list->type == ZP_PLY_INT32 || list->type == ZP_PLY_UINT32);
}

/* Takes sound triangles from the buffer for as long as there are any, up to `most`. */
static bool add_binary_triangles(ply_reader *reader, uint64_t most, uint64_t *done)
{
    enum { RECORD_BYTES = 13 };
    zp_bytes *bytes = reader->bytes;
    const bool big_endian = reader->header.format == ZP_PLY_BIG_ENDIAN;
    for (; *done < most && bytes->end - bytes->at >= RECORD_BYTES; ++*done) {
        const unsigned char *at = bytes->buffer + bytes->at;
        const uint32_t a = zp_u32_at(at + 1, big_endian), b = zp_u32_at(at + 5, big_endian),
                       c = zp_u32_at(at + 9, big_endian);
        if (*at != 3 || ZP_MAX(a, ZP_MAX(b, c)) >= reader->mesh.vertex_count)
            break;
        if (!zp_mesh_add_bare_triangle(&reader->mesh, a, b, c))
            return false;
        bytes->at += RECORD_BYTES;
    }
    return true;
}

static bool is_sound_triangle(const zp_row *row, size_t vertex_count)
{
    const double *n = row->numbers;
    return row->count == 4 && n[0] == 3 && zp_is_index(n[1], vertex_count) &&
           zp_is_index(n[2], vertex_count) && zp_is_index(n[3], vertex_count);
}

static bool add_record(ply_reader *reader, const zp_ply_element *element, const zp_row *row,
                       record *found)
{
    return element->kind == ZP_PLY_OTHER ||
           (find_roles(reader, element, row, found) &&
            (element->kind == ZP_PLY_VERTICES ? add_vertex(reader, element, found, row->text)
                                              : add_face(reader, element, found)));
}

static bool end_vertices(ply_reader *reader, const zp_ply_element *element)
{
    const zp_ply_type *types = element->types;
    const bool floats = reader->bytes && reader->mesh.vertex_count > 0 &&
                        (types[ZP_PLY_X] == ZP_PLY_FLOAT || types[ZP_PLY_Y] == ZP_PLY_FLOAT ||
                         types[ZP_PLY_Z] == ZP_PLY_FLOAT);
    return (!floats || zp_scene_set_rounding(reader->loader->scene, reader->mesh.first_vertex,
                                             (zp_rounding){.single_precision = true},
                                             reader->loader->error)) &&
           zp_mesh_end_vertices(&reader->mesh);
}

static bool read_element(ply_reader *reader, const zp_ply_element *element)
{
    const bool bare = has_bare_faces(reader, element);
    record found = {{NULL}};
    for (uint64_t i = 0; i < element->count && element->properties.count > 0; i++) {
        zp_row row;
        if (bare && reader->bytes && !add_binary_triangles(reader, element->count - 1, &i))
            return false;
        if (!(reader->bytes ? next_binary(reader, element, &row)
                            : next_text(reader, element, i, &row)))
            return false;
        const double *n = row.numbers;
        if (!(bare && is_sound_triangle(&row, reader->mesh.vertex_count)
                  ? zp_mesh_add_bare_triangle(&reader->mesh, (uint32_t)n[1], (uint32_t)n[2],
                                              (uint32_t)n[3])
                  : add_record(reader, element, &row, &found)))
            return false;
    }
    return element->kind != ZP_PLY_VERTICES || end_vertices(reader, element);
}

/* Data left over means that a count is too small, and part of the model would go missing. */
static bool check_end(ply_reader *reader)
{
    enum { PADDING = 4 };
    zp_loader *loader = reader->loader;
    if (reader->bytes)
        loader->byte = zp_bytes_position(reader->bytes);
    return (reader->bytes ? loader->size - loader->byte <= PADDING : !next_row(reader)) ||
           ZP_BAD_INPUT(loader, "there is more data than the header counts");
}

static bool read_data(void *state, zp_rows *rows)
{
    ply_reader *reader = state;
    reader->rows = rows;
    for (size_t i = 0; i < reader->header.elements.count; i++)
        if (!read_element(reader, &reader->header.elements.items[i]))
            return false;
    return check_end(reader) && zp_mesh_finish(&reader->mesh);
}

bool zp_read_ply(zp_loader *loader)
{
    ply_reader reader = {.loader = loader, .mesh = {.loader = loader}};
    bool succeeded = zp_read_ply_header(loader, &reader.header);
    if (succeeded && reader.header.format == ZP_PLY_ASCII) {
        succeeded = zp_read_rows(loader, zp_scan_numbers, read_data, &reader);
    } else if (succeeded) {
        loader->line = 0;
        reader.bytes = zp_bytes_create(loader, reader.header.size);
        succeeded = reader.bytes && read_data(&reader, NULL);
    }
    free(reader.bytes);
    free(reader.decoded.items);
    zp_mesh_free(&reader.mesh);
    zp_ply_header_free(&reader.header);
    return succeeded;
}
