/* Geomview's OFF, with the prefixes [ST][C][N][4][n]. */
#include <inttypes.h>

#include "core/base/color.h"
#include "core/load/mesh.h"
#include "core/load/text/rows.h"

typedef struct off_reader {
    zp_loader *loader;
    zp_rows *rows;
    zp_mesh_builder mesh;
    bool has_uvs, has_normals, has_weight, has_dimension;
    bool color_first; /* before the normal */
    uint64_t vertex_count, face_count;
} off_reader;

static const zp_row *next_row(off_reader *reader)
{
    const zp_row *row;
    do
        row = zp_next_row(reader->rows);
    while (row && zp_is_spent(row->text));
    return row;
}

static bool take_prefix(const char **at, const char *prefix)
{
    const bool found = strncmp(*at, prefix, strlen(prefix)) == 0;
    *at += found ? strlen(prefix) : 0;
    return found;
}

/* The keyword is optional, and some files run the counts straight on from it. */
static const char *read_keyword(off_reader *reader, const char *start)
{
    const char *at = start;
    bool uvs = take_prefix(&at, "ST");
    take_prefix(&at, "C"); /* colours are known by their number, as many files lack the C */
    const bool normals = take_prefix(&at, "N");
    take_prefix(&at, "C");
    uvs |= take_prefix(&at, "ST");
    const bool weight = take_prefix(&at, "4"), dimension = take_prefix(&at, "n");
    if (!take_prefix(&at, "OFF") && !take_prefix(&at, "off"))
        return start;
    reader->has_uvs = uvs;
    reader->has_normals = normals;
    reader->has_weight = weight;
    reader->has_dimension = dimension;
    return zp_skip_blanks(at);
}

static bool check_counts(off_reader *reader, const double *counts)
{
    enum { LEAST_VERTEX_BYTES = 6, LEAST_FACE_BYTES = 4 };
    zp_loader *loader = reader->loader;
    if (reader->has_dimension && *counts++ != 3)
        return ZP_BAD_INPUT(loader, "only three dimensions can be drawn");
    if (!zp_is_index(counts[0], INT64_MAX / 16) || !zp_is_index(counts[1], INT64_MAX / 16))
        return ZP_BAD_INPUT(loader, "expected the numbers of vertices and faces");
    reader->vertex_count = (uint64_t)counts[0];
    reader->face_count = (uint64_t)counts[1];
    if (reader->vertex_count * LEAST_VERTEX_BYTES + reader->face_count * LEAST_FACE_BYTES >
        loader->size)
        return ZP_BAD_INPUT(loader,
                            "a file of %zu bytes cannot hold %" PRIu64 " vertices and %" PRIu64
                            " faces; it is cut short or damaged",
                            loader->size, reader->vertex_count, reader->face_count);
    return zp_load_expect(loader, reader->vertex_count, reader->face_count);
}

static bool read_header(off_reader *reader)
{
    zp_loader *loader = reader->loader;
    const zp_row *row = next_row(reader);
    const char *at = row ? read_keyword(reader, row->text) : "";
    if (zp_word_is(zp_word_at(at), "BINARY"))
        return ZP_BAD_INPUT(loader, "binary OFF is not read; save it as text OFF, or as PLY");

    /* The count of edges, which comes last, is of no use and may be missing. */
    double counts[3] = {0};
    const size_t wanted = reader->has_dimension ? 3 : 2;
    for (size_t found = 0; found < wanted;) {
        if (zp_is_spent(at) && (row = next_row(reader)))
            at = row->text;
        const zp_word word = zp_take_word(&at);
        if (!row || zp_parse_number(word.text, &counts[found++]) != word.text + word.length)
            return ZP_BAD_INPUT(loader, "expected \"OFF\" and the numbers of vertices and faces");
    }
    return check_counts(reader, counts);
}

static zp_raw_color raw_color(const double *numbers, size_t count)
{
    return (zp_raw_color){
        {zp_to_float(numbers[0]), zp_to_float(numbers[1]), zp_to_float(numbers[2])},
        count > 3 ? zp_to_float(numbers[3]) : 1};
}

static bool are_bytes(const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!zp_is_index(numbers[i], 256))
            return false;
    return true;
}

/* Geomview has the normal before the colour, but MeshLab writes the colour first, as bytes. It
 * shows where the first numbers are too large for a normal, and the last are no such colour. */
static bool starts_with_color(const double *numbers, size_t channels)
{
    enum { LONGEST_NORMAL = 16 };
    double largest = 0;
    for (size_t i = 0; i < channels; i++)
        largest = fmax(largest, numbers[i]);
    const double *last = numbers + channels;
    const double length = zp_length((zp_vec3){last[0], last[1], last[2]});
    const bool starts_with_unit =
        fabs(zp_length((zp_vec3){numbers[0], numbers[1], numbers[2]}) - 1) < 0.01;
    return are_bytes(numbers, channels) && largest > LONGEST_NORMAL && !starts_with_unit &&
           (length < 1.01 || !are_bytes(last, 3));
}

/* The position, then any normal, colour and texture coordinates. */
static bool read_vertex(off_reader *reader, const zp_row *row)
{
    const uint32_t coordinates = reader->has_weight ? 4 : 3, normals = reader->has_normals ? 3 : 0;
    const uint32_t fixed = coordinates + normals + (reader->has_uvs ? 2 : 0);
    const uint32_t channels = row->count - fixed;
    if (row->count < fixed || (channels != 0 && channels != 3 && channels != 4))
        return ZP_BAD_INPUT(reader->loader,
                            "a vertex needs %u numbers and perhaps a colour, not %u", fixed,
                            row->count);
    if (reader->mesh.vertex_count > 0 && (channels > 0) != (reader->mesh.raw_colors.count > 0))
        return ZP_BAD_INPUT(reader->loader, "some vertices have a colour and some have none");

    const double *n = row->numbers, weight = reader->has_weight ? n[3] : 1;
    if (reader->mesh.vertex_count == 0 && normals && channels)
        reader->color_first = starts_with_color(n + coordinates, channels);
    const uint32_t normal_at = coordinates + (reader->color_first ? channels : 0);
    const uint32_t color_at = coordinates + (reader->color_first ? 0 : normals);
    const zp_vec3 normal = reader->has_normals
                               ? (zp_vec3){n[normal_at], n[normal_at + 1], n[normal_at + 2]}
                               : (zp_vec3){0, 0, 0};
    const zp_raw_color color =
        channels ? raw_color(n + color_at, channels) : (zp_raw_color){{0}, 0};
    return zp_mesh_add_vertex(&reader->mesh,
                              &(zp_mesh_vertex){{n[0] / weight, n[1] / weight, n[2] / weight},
                                                .color = channels ? &color : NULL,
                                                .normal = reader->has_normals ? &normal : NULL,
                                                .line = row->text});
}

/* After the indices comes nothing, a number in a colour map, or three or four channels. */
static bool read_face(off_reader *reader, const zp_row *row)
{
    if (row->count == 0 || !zp_is_index(row->numbers[0], row->count))
        return ZP_BAD_INPUT(
            reader->loader,
            "expected a face: how many vertices it has, and then that many indices");
    zp_mesh_face face = {.indices = row->numbers + 1, .count = (size_t)row->numbers[0]};
    const double *color = face.indices + face.count;
    const size_t channels = row->count - 1 - face.count;
    if (channels == 1 && zp_is_index(*color, UINT32_MAX)) {
        face.color = zp_palette_color((size_t)*color);
    } else if (channels == 3 || channels == 4) {
        face.has_raw_color = true;
        face.raw_color = raw_color(color, channels);
    } else if (channels != 0) {
        return ZP_BAD_INPUT(reader->loader, "what follows the face's %zu indices is not a colour",
                            face.count);
    }
    return zp_mesh_add_face(&reader->mesh, &face);
}

static bool read_list(off_reader *reader, uint64_t count, const char *what,
                      bool (*read)(off_reader *reader, const zp_row *row))
{
    for (uint64_t i = 0; i < count; i++) {
        const zp_row *row = next_row(reader);
        if (!row)
            return ZP_BAD_INPUT(reader->loader,
                                "the file is cut short, after %" PRIu64 " of %" PRIu64 " %s", i,
                                count, what);
        if (!zp_check_row_spent(reader->loader, row) || !read(reader, row))
            return false;
    }
    return true;
}

static bool read_file(void *state, zp_rows *rows)
{
    off_reader *reader = state;
    reader->rows = rows;
    if (!read_header(reader) || !read_list(reader, reader->vertex_count, "vertices", read_vertex) ||
        !zp_mesh_end_vertices(&reader->mesh) ||
        !read_list(reader, reader->face_count, "faces", read_face))
        return false;

    /* Some files go on to list their edges, two numbers to a line. */
    const zp_row *row = next_row(reader);
    if (row && row->count > 0 && row->numbers[0] >= 3 && row->numbers[0] < row->count)
        return ZP_BAD_INPUT(reader->loader, "there are more faces than the header's %" PRIu64,
                            reader->face_count);
    return zp_mesh_finish(&reader->mesh);
}

bool zp_read_off(zp_loader *loader)
{
    off_reader reader = {.loader = loader, .mesh = {.loader = loader}};
    const bool succeeded = zp_read_rows(loader, zp_scan_numbers, read_file, &reader);
    zp_mesh_free(&reader.mesh);
    return succeeded;
}
