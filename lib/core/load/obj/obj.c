/* Wavefront OBJ: polygons, lines and points. */
#include "core/base/color.h"
#include "core/load/obj/mtl.h"
#include "core/load/text/scan_number.h"

/* A row's kind. From FACE on, each corner gives three numbers: its vertex, texture and
 * normal index. Those that the file leaves out are 0. */
typedef enum statement {
    OTHER,
    VERTEX,
    UV,
    NORMAL,
    FACE,
    LINE,
    POINTS,
} statement;

/* NULL if there is no whole number. */
static inline const char *take_index(const char *at, double *index)
{
    enum { MAX_DIGITS = 18 };
    const bool negative = *at == '-';
    at += negative || *at == '+';
    uint64_t digits = 0;
    const char *end = zp_take_digits(at, &digits);
    if (end == at || end - at > MAX_DIGITS)
        return NULL;
    *index = (double)(negative ? -(int64_t)digits : (int64_t)digits);
    return end;
}

/* v, v/vt, v//vn or v/vt/vn */
static bool scan_corners(const char *at, zp_row *row, zp_numbers *numbers)
{
    for (;;) {
        row->rest = zp_skip_blanks(at);
        if (zp_ends_line(*row->rest))
            return true;
        if (!ZP_RESERVE(*numbers, numbers->count + 3, NULL))
            return false;
        double *corner = &numbers->items[numbers->count];
        corner[1] = corner[2] = 0;
        at = take_index(row->rest, &corner[0]);
        for (int i = 1; at && i < 3 && *at == '/'; i++) {
            const char *end = take_index(at + 1, &corner[i]);
            at = end ? end : at + 1;
        }
        if (!at || !(zp_ends_word(*at) || *at == '#'))
            return true;
        numbers->count += 3;
    }
}

static statement statement_of(zp_word keyword)
{
    const char first = zp_lower(keyword.text[0]);
    if (keyword.length == 1)
        return first == 'v'   ? VERTEX
               : first == 'f' ? FACE
               : first == 'l' ? LINE
               : first == 'p' ? POINTS
                              : OTHER;
    return zp_word_is(keyword, "vt")   ? UV
           : zp_word_is(keyword, "vn") ? NORMAL
           : zp_word_is(keyword, "fo") ? FACE
                                       : OTHER;
}

static bool scan_statement(zp_row *row, zp_numbers *numbers)
{
    const char *at = row->text;
    row->kind = statement_of(zp_take_word(&at));
    if (row->kind == OTHER)
        return true;
    return row->kind >= FACE ? scan_corners(at, row, numbers)
                             : zp_scan_numbers_from(at, row, numbers);
}

typedef struct obj_reader {
    zp_loader *loader;
    zp_index_array in_scene; /* not consecutive: a face that crosses itself adds vertices too */
    ZP_ARRAY(zp_vec2) uvs;
    ZP_ARRAY(zp_vec3) normals;

    /* Both are empty until a vertex has a colour: as read from 0 to 1, and from 0 to 255. */
    ZP_ARRAY(zp_color) unit_colors, byte_colors;
    bool colors_are_bytes;

    zp_materials materials;
    char *material_name; /* asked for, but not yet looked up */
    zp_coat coat;
    bool smooth, drawn, last_line_ended, warned_of_curves, warned_of_unknown;

    ZP_ARRAY(char) joined; /* lines that end in a backslash */
    zp_numbers joined_numbers;
} obj_reader;

static bool add_vertex_color(obj_reader *reader, const double *rgb, double alpha)
{
    zp_error *error = reader->loader->error;
    while (reader->unit_colors.count < reader->in_scene.count)
        if (!ZP_PUSH(reader->unit_colors, 0, error) || !ZP_PUSH(reader->byte_colors, 0, error))
            return false;
    /* Rounding, or light baked in, takes some colours a little past 1. */
    reader->colors_are_bytes |= rgb[0] >= 2 || rgb[1] >= 2 || rgb[2] >= 2;
    alpha /= alpha >= 2 ? 255 : 1;
    const size_t last = reader->in_scene.count - 1;
    reader->unit_colors.items[last] = zp_color_rgba(rgb[0], rgb[1], rgb[2], alpha);
    reader->byte_colors.items[last] =
        zp_color_rgba(rgb[0] / 255, rgb[1] / 255, rgb[2] / 255, alpha);
    return true;
}

/* x y z, and then nothing, a weight that only curves use, or r g b and perhaps alpha. */
static bool read_vertex(obj_reader *reader, const zp_row *row)
{
    zp_loader *loader = reader->loader;
    const double *n = row->numbers;
    if (!zp_check_row_spent(loader, row))
        return false;
    if (row->count < 3)
        return ZP_BAD_INPUT(loader, "a vertex needs three coordinates, not %u", row->count);
    uint32_t vertex;
    if (!zp_load_sample(loader, &(zp_vec3){n[0], n[1], n[2]}, row->text, &vertex) ||
        !ZP_PUSH(reader->in_scene, vertex, loader->error))
        return false;
    return row->count < 6 || add_vertex_color(reader, n + 3, row->count == 7 ? n[6] : 1);
}

/* Exporters write NaN for the normals and texture coordinates of faces with no area. The shape is
 * still sound, so these become zero. */
static bool take_attribute(obj_reader *reader, const zp_row *row, uint32_t least, zp_vec3 *value)
{
    const double *n = row->numbers;
    *value = (zp_vec3){0, 0, 0};
    if (!zp_check_row_spent(reader->loader, row))
        return false;
    if (row->count < least)
        return ZP_BAD_INPUT(reader->loader, "too few numbers");
    const zp_vec3 given = {n[0], row->count > 1 ? n[1] : 0, row->count > 2 ? n[2] : 0};
    if (zp_in_range(given))
        *value = given;
    return true;
}

/* Indices count from 1, or back from the latest with -1. */
static bool resolve(obj_reader *reader, double given, size_t count, const char *what, size_t *index)
{
    const double from_zero = given < 0 ? (double)count + given : given - 1;
    if (from_zero < 0 || from_zero >= (double)count)
        return ZP_BAD_INPUT(reader->loader,
                            "there is no %s %.0f: %zu come before this line, numbered from 1", what,
                            given, count);
    *index = (size_t)(int64_t)from_zero;
    return true;
}

static zp_color vertex_color(const obj_reader *reader, size_t vertex)
{
    if (vertex >= reader->unit_colors.count)
        return 0;
    const zp_color color =
        (reader->colors_are_bytes ? reader->byte_colors.items : reader->unit_colors.items)[vertex];
    if (!color || reader->coat.opacity == 1)
        return color;
    return zp_color_faded(color, reader->coat.opacity);
}

/* The face has an attribute only if all its corners do. Texture and normal indices are ignored if
 * the file has no such list, as in files whose lists were stripped. */
static bool gather_corners(obj_reader *reader, const zp_row *row, zp_face_desc *face)
{
    const zp_coat *coat = &reader->coat;
    const size_t count = row->count / 3;
    const zp_corners *corners = zp_load_corners(reader->loader, count);
    if (!corners)
        return false;
    *face = (zp_face_desc){
        .vertices = corners->vertices,
        .count = count,
        .color = coat->color,
        .line = (uint32_t)reader->loader->line,
        .colors = corners->colors,
        .normals = reader->normals.count ? corners->normals : NULL,
        .uvs = coat->texture && reader->uvs.count ? corners->uvs : NULL,
    };
    for (size_t i = 0; i < count; i++) {
        const double *given = &row->numbers[3 * i];
        size_t vertex, uv = 0, normal = 0;
        if (!resolve(reader, given[0], reader->in_scene.count, "vertex", &vertex) ||
            (given[1] != 0 && reader->uvs.count &&
             !resolve(reader, given[1], reader->uvs.count, "texture vertex", &uv)) ||
            (given[2] != 0 && reader->normals.count &&
             !resolve(reader, given[2], reader->normals.count, "normal", &normal)))
            return false;
        corners->vertices[i] = reader->in_scene.items[vertex];
        if (!(corners->colors[i] = vertex_color(reader, vertex)))
            face->colors = NULL;
        if (face->normals && given[2] != 0 && !zp_is_zero(reader->normals.items[normal]))
            corners->normals[i] = reader->normals.items[normal];
        else
            face->normals = NULL;
        if (face->uvs && given[1] != 0)
            corners->uvs[i] =
                (zp_vec2){reader->uvs.items[uv].x * coat->uv_scale.x + coat->uv_offset.x,
                          reader->uvs.items[uv].y * coat->uv_scale.y + coat->uv_offset.y};
        else
            face->uvs = NULL;
    }
    face->texture = face->uvs ? coat->texture : 0;
    if (face->texture && coat->texture_has_colors)
        face->colors = NULL; /* scans give the same colours in both */
    face->smooth = reader->smooth && !face->normals;
    return true;
}

/* Looked up when first drawn with, as some files name their library after the material. */
static bool put_on_coat(obj_reader *reader)
{
    const bool succeeded =
        zp_use_material(reader->loader, &reader->materials, reader->material_name, &reader->coat);
    free(reader->material_name);
    reader->material_name = NULL;
    return succeeded;
}

static bool read_element(obj_reader *reader, const zp_row *row)
{
    zp_loader *loader = reader->loader;
    zp_face_desc face;
    if (!zp_is_spent(row->rest)) {
        const zp_word word = zp_word_at(row->rest);
        return ZP_BAD_INPUT(loader, "\"%.*s\" is not an index", ZP_QUOTE(word));
    }
    const uint32_t least = row->kind == FACE ? 3 : row->kind == LINE ? 2 : 1;
    if (row->count / 3 < least)
        return ZP_BAD_INPUT(loader, "a %s needs at least %u vertices, not %u",
                            least == 3   ? "face"
                            : least == 2 ? "line"
                                         : "list of points",
                            least, row->count / 3);
    if ((reader->material_name && !put_on_coat(reader)) || !gather_corners(reader, row, &face))
        return false;

    reader->drawn = true;
    if (row->kind == FACE)
        return (loader->missing_vertices > 0 && zp_load_skips_face(loader, &face)) ||
               zp_load_any_face(loader, &face);
    if (row->kind == LINE)
        return zp_load_line(loader, &face);
    for (size_t i = 0; i < face.count; i++)
        if (!zp_load_point(loader, face.vertices[i], face.colors ? face.colors[i] : face.color))
            return false;
    return true;
}

static bool ask_for_material(obj_reader *reader, zp_word name)
{
    free(reader->material_name);
    reader->material_name = zp_alloc_zeroed(name.length + 1, 1, reader->loader->error);
    if (reader->material_name)
        memcpy(reader->material_name, name.text, name.length);
    return reader->material_name != NULL;
}

static bool skip_statement(obj_reader *reader, zp_word keyword)
{
    static const char known[] =
        "vp cstype deg bmat step parm trim hole scrv sp end con mg bevel "
        "c_interp d_interp lod maplib usemap shadow_obj trace_obj ctech stech";
    zp_loader *loader = reader->loader;
    if (zp_word_among(keyword, "curv curv2 surf")) {
        if (!reader->warned_of_curves)
            zp_loader_warn(loader, "free-form curves and surfaces are not drawn; export polygons");
        reader->warned_of_curves = true;
    } else if (strchr("vf", keyword.text[0]) && keyword.length > 1 &&
               strchr("0123456789-.,;", keyword.text[1])) {
        return ZP_BAD_INPUT(loader, "\"%.*s\" needs a blank after its first letter",
                            ZP_QUOTE(keyword));
    } else if (!reader->warned_of_unknown && !zp_word_among(keyword, known)) {
        zp_loader_warn(loader, "skipping \"%.*s\" and any other unknown statements",
                       ZP_QUOTE(keyword));
        reader->warned_of_unknown = true;
    }
    return true;
}

static bool read_other(obj_reader *reader, const char *at)
{
    if (zp_is_spent(at))
        return true;
    const zp_word keyword = zp_take_word(&at), rest = zp_rest_of_line(at);
    if (zp_word_among(keyword, "o g"))
        return rest.length == 0 || zp_load_object(reader->loader, rest.text, rest.length);
    if (zp_word_is(keyword, "usemtl"))
        return ask_for_material(reader, rest);
    if (zp_word_is(keyword, "mtllib"))
        return zp_read_libraries(reader->loader, &reader->materials, rest);
    if (!zp_word_is(keyword, "s"))
        return keyword.length == 0 || skip_statement(reader, keyword);
    reader->smooth = rest.length > 0 && !zp_word_among(zp_word_at(at), "off 0");
    return true;
}

static bool read_statement(obj_reader *reader, const zp_row *row)
{
    zp_error *error = reader->loader->error;
    zp_vec3 value;
    switch (row->kind) {
    case OTHER:
        return read_other(reader, row->text);
    case VERTEX:
        return read_vertex(reader, row);
    case UV:
        return take_attribute(reader, row, 1, &value) &&
               ZP_PUSH(reader->uvs, ((zp_vec2){value.x, value.y}), error);
    case NORMAL:
        return take_attribute(reader, row, 3, &value) && ZP_PUSH(reader->normals, value, error);
    default:
        return read_element(reader, row);
    }
}

static bool goes_on(const char *at)
{
    const zp_word rest = zp_is_spent(at) ? (zp_word){at, 0} : zp_rest_of_line(at);
    return rest.length > 0 && rest.text[rest.length - 1] == '\\';
}

static bool read_continued(obj_reader *reader, zp_rows *rows, const zp_row *row)
{
    zp_error *error = reader->loader->error;
    reader->joined.count = reader->joined_numbers.count = 0;
    for (bool more = true; more; row = more ? zp_next_row(rows) : NULL) {
        if (!row)
            return ZP_BAD_INPUT(reader->loader, "the file ends after a backslash");
        const zp_word line = zp_rest_of_line(row->text);
        more = goes_on(row->text);
        if (!ZP_RESERVE(reader->joined, reader->joined.count + line.length + ZP_SCAN_PADDING,
                        error))
            return false;
        memcpy(reader->joined.items + reader->joined.count, line.text, line.length);
        reader->joined.count += line.length;
        char *end = reader->joined.items + reader->joined.count;
        memset(end, 0, ZP_SCAN_PADDING);
        *(end - more) = more ? ' ' : '\0';
    }
    zp_row whole = {.text = reader->joined.items};
    if (!scan_statement(&whole, &reader->joined_numbers))
        return ZP_OUT_OF_MEMORY(error);
    whole.numbers = reader->joined_numbers.items;
    whole.count = (uint32_t)reader->joined_numbers.count;
    return read_statement(reader, &whole);
}

static bool read_statements(void *state, zp_rows *rows)
{
    obj_reader *reader = state;
    for (const zp_row *row; (row = zp_next_row(rows));) {
        if (row->kind != OTHER)
            reader->last_line_ended = *row->rest != '\0';
        const bool continued = row->kind != OTHER && goes_on(row->rest);
        if (!(continued ? read_continued(reader, rows, row) : read_statement(reader, row)))
            return false;
    }
    return true;
}

/* Vertices alone are a point cloud, or else the start of a mesh that was cut short. */
static bool add_point_cloud(obj_reader *reader)
{
    if (reader->in_scene.count == 0)
        return true;
    if (reader->uvs.count > 0 || !reader->last_line_ended)
        return ZP_BAD_INPUT(reader->loader, "the file seems cut short: it has no faces, and %s",
                            reader->uvs.count ? "a point cloud has no texture coordinates"
                                              : "its last line has no line end");
    reader->loader->line = 0;
    zp_loader_warn(reader->loader, "there are no faces; drawing the vertices as points");
    for (size_t i = 0; i < reader->in_scene.count; i++)
        if (!zp_load_point(reader->loader, reader->in_scene.items[i], vertex_color(reader, i)))
            return false;
    return true;
}

bool zp_read_obj(zp_loader *loader)
{
    obj_reader reader = {.loader = loader, .coat = {.opacity = 1}};
    const bool succeeded = zp_read_rows(loader, scan_statement, read_statements, &reader) &&
                           (reader.drawn || add_point_cloud(&reader)) && zp_load_guess_view(loader);

    zp_materials_free(&reader.materials);
    void *const memory[] = {reader.in_scene.items,    reader.uvs.items,
                            reader.normals.items,     reader.unit_colors.items,
                            reader.byte_colors.items, reader.material_name,
                            reader.joined.items,      reader.joined_numbers.items};
    for (size_t i = 0; i < ZP_COUNT_OF(memory); i++)
        free(memory[i]);
    return succeeded;
}
