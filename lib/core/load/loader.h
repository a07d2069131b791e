/* What every reader shares: the open file, the place in it, and the way into the scene. */
#ifndef ZP_CORE_LOAD_LOADER_H
#define ZP_CORE_LOAD_LOADER_H

#include <jansson.h>
#include <stdio.h>
#include <sys/types.h>

#include <zpaint/load.h>

#include "core/base/memory.h"
#include "core/base/vec.h"
#include "core/load/text/notation.h"
#include "core/scene/scene.h"
#include "core/scene/triangles.h"

typedef struct zp_loader zp_loader;
typedef bool zp_reader(zp_loader *loader);

/* What a scene file asks of a model that it names. */
typedef struct zp_recoloring {
    zp_color color; /* replaces the model's colours; 0: none */
    double alpha;   /* multiplies its opacity */
} zp_recoloring;

typedef struct zp_text_vertices {
    zp_notation_tally *tally; /* NULL until there is one */
    uint32_t first;
    ZP_ARRAY(zp_number_length) lengths; /* for each of the scene's vertices from `first` on */
    size_t stated;                      /* how many of them the scene has been told about, */
    zp_notations notations;             /* and from these */
} zp_text_vertices;

/* A face's corners while they are gathered. */
typedef struct zp_corners {
    uint32_t *vertices;
    zp_color *colors;
    zp_vec3 *normals;
    zp_vec2 *uvs;
    size_t capacity;
} zp_corners;

enum { ZP_TRIANGLE_BATCH = 128, ZP_MAX_FILES = 100000 };

struct zp_loader {
    zp_scene *scene;
    zp_load_desc desc;
    zp_error *error; /* never NULL */
    zp_recoloring recoloring;
    const char *name;     /* that a scene file gives the model, or NULL */
    zp_scene_hints hints; /* what the reader suggests */
    bool view_is_guessed; /* from where the model came to lie */

    const char *path;
    FILE *file;
    size_t size; /* bytes; 0 for a stream */
    dev_t device;
    ino_t inode;

    /* A reader keeps one of these up to date, and any error is reported there. 0: no place. */
    uint64_t line, byte;

    /* Opens `path` and reads it in the format that its extension names, for a file that names
     * others. */
    zp_reader *load_model;
    zp_loader *parent;                 /* of the file that names this one */
    const struct zp_named_file *known; /* what is known of this file already, or NULL */

    /* These are kept in the outermost loader. */
    size_t files_opened;
    struct zp_named_files *named_files; /* see json/scene_models.h */
    json_t *shared_textures;            /* see texture.c */
    bool keeps_own_textures;            /* as an outermost loader does, having a scene apart */

    /* Missing samples, and the faces that were left out with them. Counted for one warning. */
    size_t missing_vertices, missing_faces;

    zp_text_vertices text_vertices;
    zp_corners corners;
    json_t *textures; /* from each image that was asked for to its texture */

    size_t batched;
    zp_plain_triangle batch[ZP_TRIANGLE_BATCH]; /* not yet in the scene */
};

#define ZP_BAD_INPUT(loader, ...) ZP_FAIL((loader)->error, ZP_ERROR_INPUT, __VA_ARGS__)

#define ZP_Y_UP ((zp_vec3){0, 1, 0})
#define ZP_Z_UP ((zp_vec3){0, 0, 1})

/* One for each format. */
zp_reader zp_read_triangle_list, zp_read_obj, zp_read_ply, zp_read_stl, zp_read_off, zp_read_json,
    zp_read_gltf, zp_read_dxf, zp_read_3mf, zp_read_with_assimp;

/* Adds a file to `scene`; its extension names the format, and "-" is a triangle list on standard
 * input. The first file in a scene sets its hints. `desc` may be NULL. After a failure the scene
 * may hold part of the file. */
bool zp_scene_load_file(zp_scene *scene, const char *path, const zp_load_desc *desc,
                        zp_error *error);
/* The same for a file in memory; `name` stands for its path. */
bool zp_load_bytes(zp_scene *scene, const char *name, const void *bytes, size_t size,
                   zp_reader *read, const zp_load_desc *desc, zp_error *error);
bool zp_needs_assimp(const char *path);
/* The extensions of one format, with spaces between; NULL past the last. */
const char *zp_format_extensions(size_t index);

/* ---- Files: files.c ---- */

/* A loader for a file that `parent`'s file names. */
zp_loader zp_loader_within(zp_loader *parent, const char *path);
static inline zp_loader *zp_outermost(zp_loader *loader)
{
    while (loader->parent)
        loader = loader->parent;
    return loader;
}

/* Tells the listener of a file that is read. */
void zp_loader_announce(const zp_loader *loader, const char *path);
bool zp_loader_open(zp_loader *loader);
/* Frees what it holds and, unless `succeeded`, puts the place before the error. Returns that. */
bool zp_loader_close(zp_loader *loader, bool succeeded);

/* `got` falls short of `size` only at the end of the file. */
bool zp_loader_read(zp_loader *loader, void *into, size_t size, size_t *got);
/* The whole file and a zero byte. The caller frees it. */
char *zp_loader_read_all(zp_loader *loader, size_t *size);
bool zp_loader_progress(const zp_loader *loader, uint64_t bytes_done);
void zp_loader_warn(const zp_loader *loader, const char *format, ...) ZP_PRINTF(2);

/* Notes what a name in the file stands for, in a JSON object that starts as NULL. */
bool zp_remember(const zp_loader *loader, json_t **table, const char *key, size_t length,
                 size_t value);

/* Where a file named in this one would be. The caller frees it. */
char *zp_loader_resolve(const zp_loader *loader, const char *name);
/* The same, but allowing for names written on another machine. `path` is NULL if there is none. */
bool zp_loader_find(const zp_loader *loader, const char *name, char **path);

/* ---- Vertices from text: text/text_vertices.c ---- */

/* `line` is the text that it was read from, and all of a file's must have one placement. For a
 * binary file it is NULL, and the reader tells the scene of any rounding. */
bool zp_load_vertex(zp_loader *loader, const zp_vec3 *position, const char *line, uint32_t *vertex);
/* The same where NaN marks a missing sample, as in scans: that is counted, and gives ZP_NONE. */
static inline bool zp_load_sample(zp_loader *loader, const zp_vec3 *position, const char *line,
                                  uint32_t *vertex)
{
    if (isfinite(position->x) && isfinite(position->y) && isfinite(position->z))
        return zp_load_vertex(loader, position, line, vertex);
    loader->missing_vertices++;
    *vertex = ZP_NONE;
    return true;
}

/* Tells the scene how they were rounded, as far as is known. Readers need not call it. */
bool zp_load_state_rounding(zp_loader *loader, bool complete);

/* ---- Into the scene: build.c ---- */

/* The name is any bytes. */
bool zp_load_object(zp_loader *loader, const char *name, size_t length);
double zp_linear_to_srgb(double light);
zp_color zp_color_faded(zp_color color, double opacity);
/* `color` under the loader's recoloring. */
zp_color zp_load_recolor(const zp_loader *loader, zp_color color);
/* The loader's `corners`, with room for `count` and nothing of what they held; or NULL. */
zp_corners *zp_load_corners(zp_loader *loader, size_t count);
/* Gives the face the loader's recoloring and line. Any `colors` must be those of its `corners`. */
bool zp_load_face(zp_loader *loader, const zp_face_desc *face);
/* Adds what zp_load_triangle has held back. */
bool zp_load_flush(zp_loader *loader);

/* The quick way for a plain triangle. It may be held back until another face or object is added,
 * or the file ends; so the placement must not change. */
static inline bool zp_load_triangle(zp_loader *loader, const zp_plain_triangle *triangle)
{
    loader->batch[loader->batched++] = *triangle;
    return loader->batched < ZP_TRIANGLE_BATCH || zp_load_flush(loader);
}

/* Takes the quick way if it can. The face has its line already. */
static inline bool zp_load_any_face(zp_loader *loader, const zp_face_desc *face)
{
    if (!zp_is_plain_triangle(face))
        return zp_load_face(loader, face);
    const zp_plain_triangle triangle = zp_plain_triangle_of(face);
    return zp_load_triangle(loader, &triangle);
}

/* Whether the face has a missing sample, and so is counted as left out. */
bool zp_load_skips_face(zp_loader *loader, const zp_face_desc *face);

/* Through the vertices of `path`, in the colour of the first. One vertex is a point. A missing
 * sample leaves a gap in a line, and is no point. */
bool zp_load_line(zp_loader *loader, const zp_face_desc *path);
bool zp_load_point(zp_loader *loader, uint32_t vertex, zp_color color);

/* What a scene holds, or would. In doubles, as copies of copies soon outgrow any integer. */
typedef struct zp_load_size {
    double vertices, triangles, marks, files;
} zp_load_size;

zp_load_size zp_load_size_of(const zp_scene *scene);
void zp_load_size_add(zp_load_size *sum, const zp_load_size *size, double copies);
/* Refuses a size that is past a limit. */
bool zp_load_check_size(const zp_loader *loader, const zp_load_size *size);

/* For a header's counts, once the file is known to be large enough for them: makes room, or
 * refuses at once what no scene can hold. */
bool zp_load_expect(zp_loader *loader, uint64_t vertices, uint64_t faces);

/* Hints for a city or a landscape, with z up. */
void zp_load_suggest_map_view(zp_loader *loader);
/* Hints for a format that names no up axis, from where the model lies. */
bool zp_load_guess_view(zp_loader *loader);

#endif
