#include "core/load/obj/mtl.h"

#include "core/load/obj/opacity_map.h"
#include "core/load/texture.h"

typedef struct mtl_reader {
    zp_loader *loader;
    zp_materials *materials;
    zp_word folder;
    zp_material *current;
    bool warned_of_skipping;
} mtl_reader;

static bool scan_after_keyword(zp_row *row, zp_numbers *numbers)
{
    const char *at = row->text;
    zp_take_word(&at);
    return zp_scan_numbers_from(at, row, numbers);
}

static bool begin_material(mtl_reader *reader, zp_word name)
{
    zp_materials *materials = reader->materials;
    const zp_material fresh = {.opacity = 1};
    if (!ZP_PUSH(materials->list, fresh, reader->loader->error))
        return false;
    reader->current = &materials->list.items[materials->list.count - 1];
    return zp_remember(reader->loader, &materials->by_name, name.text, name.length,
                       materials->list.count - 1);
}

/* Reads up to `most` numbers, and keeps the first two. */
static void take_option_numbers(const char **at, int most, zp_vec2 *kept)
{
    for (int i = 0; i < most; i++) {
        double value;
        const char *end = zp_parse_number(*at, &value);
        if (!end || !zp_is_blank(*end) || !(fabs(value) <= ZP_MAX_COORDINATE))
            return;
        if (i < 2)
            *(i == 0 ? &kept->x : &kept->y) = value;
        *at = zp_skip_blanks(end);
    }
}

static zp_word unquoted(zp_word name)
{
    const bool quoted = name.length > 2 && name.text[0] == '"' && name.text[name.length - 1] == '"';
    return quoted ? (zp_word){name.text + 1, name.length - 2} : name;
}

static void warn_of_skipping(mtl_reader *reader, zp_word what)
{
    if (!reader->warned_of_skipping)
        zp_loader_warn(reader->loader, "\"%.*s\" is not read; drawing without it", ZP_QUOTE(what));
    reader->warned_of_skipping = true;
}

/* -t and -mm, which stir a texture and change its range. */
static void skip_effect(mtl_reader *reader, zp_word option, const char **at)
{
    const zp_vec2 neutral = {0, zp_word_is(option, "-mm") ? 1 : 0};
    zp_vec2 given = neutral;
    take_option_numbers(at, 3, &given);
    if (given.x != neutral.x || given.y != neutral.y)
        warn_of_skipping(reader, option);
}

/* Returns what follows them. */
static const char *read_map_options(mtl_reader *reader, const char *at, zp_map *map)
{
    for (;;) {
        const char *const start = at;
        const zp_word option = zp_take_word(&at);
        if (zp_word_among(option, "-o -s"))
            take_option_numbers(&at, 3, zp_word_is(option, "-o") ? &map->offset : &map->scale);
        else if (zp_word_among(option, "-t -mm"))
            skip_effect(reader, option, &at);
        else if (zp_word_is(option, "-clamp"))
            map->clamped = zp_word_is(zp_take_word(&at), "on");
        else if (zp_word_is(option, "-imfchan"))
            map->channel = zp_lower(*zp_take_word(&at).text);
        else if (zp_word_among(option, "-blendu -blendv -bm -boost -cc -texres -type -colorspace"))
            zp_take_word(&at);
        else
            return start;
    }
}

/* The options come first, and the rest of the line is the file's name, spaces and all. */
static bool read_map(mtl_reader *reader, const char *at, zp_map *into)
{
    zp_map map = {.scale = {1, 1}};
    const zp_word name = unquoted(zp_rest_of_line(read_map_options(reader, at, &map)));
    const size_t folder = name.text[0] == '/' ? 0 : reader->folder.length;
    if (name.length == 0)
        return true;
    map.path = zp_alloc_zeroed(folder + name.length + 1, 1, reader->loader->error);
    if (!map.path)
        return false;
    memcpy(map.path, reader->folder.text, folder);
    memcpy(map.path + folder, name.text, name.length);
    free(into->path);
    *into = map;
    return true;
}

static bool read_diffuse(mtl_reader *reader, const zp_row *row)
{
    if (row->count == 0 && zp_word_among(zp_word_at(row->rest), "spectral xyz")) {
        zp_loader_warn(reader->loader, "only RGB colours are read; drawing without this one");
        return true;
    }
    if (!zp_check_row_spent(reader->loader, row))
        return false;
    if (row->count != 1 && row->count < 3)
        return ZP_BAD_INPUT(reader->loader, "Kd needs one number or three, not %u", row->count);

    /* The format asks for 0 to 1 and allows a little more. Far more is someone's 0 to 255. */
    double *rgb = reader->current->diffuse;
    for (int i = 0; i < 3; i++)
        rgb[i] = row->numbers[row->count == 1 ? 0 : i];
    const double scale = fmax(rgb[0], fmax(rgb[1], rgb[2])) > 10 ? 255 : 1;
    for (int i = 0; i < 3; i++)
        rgb[i] /= scale;
    reader->current->has_diffuse = true;
    return true;
}

/* "d" is opacity. "Tr" is its complement, which some exporters get the wrong way round, so where
 * both are given "d" counts. */
static bool read_opacity(mtl_reader *reader, const char *at, bool dissolve)
{
    if (zp_word_is(zp_word_at(at), "-halo"))
        zp_take_word(&at);
    const zp_word word = zp_word_at(at);
    double value;
    const char *end = zp_parse_number(at, &value);
    if (!end || !(zp_ends_word(*end) || *end == '#'))
        return ZP_BAD_INPUT(reader->loader, "\"%.*s\" is not a number", ZP_QUOTE(word));
    value = ZP_CLAMP(value, 0, 1);
    if (dissolve || !reader->current->has_dissolve)
        reader->current->opacity = dissolve ? value : 1 - value;
    reader->current->has_dissolve |= dissolve;
    return true;
}

static bool read_statement(mtl_reader *reader, const zp_row *row)
{
    const char *at = row->text;
    const zp_word keyword = zp_take_word(&at);
    if (zp_word_is(keyword, "newmtl"))
        return begin_material(reader, zp_rest_of_line(at));
    if (!reader->current)
        return true;
    if (zp_word_is(keyword, "Kd"))
        return read_diffuse(reader, row);
    if (zp_word_among(keyword, "d Tr"))
        return read_opacity(reader, at, zp_word_is(keyword, "d"));
    if (zp_word_is(keyword, "map_Kd"))
        return read_map(reader, at, &reader->current->diffuse_map);
    if (zp_word_is(keyword, "map_d"))
        return read_map(reader, at, &reader->current->opacity_map);
    if (zp_word_among(keyword, "disp decal map_Tr"))
        warn_of_skipping(reader, keyword);
    return true;
}

/* Nobody exports a model to have none of it seen. */
static void reveal_if_all_clear(const mtl_reader *reader, size_t first)
{
    zp_material *list = reader->materials->list.items;
    const size_t count = reader->materials->list.count;
    for (size_t i = first; i < count; i++)
        if (list[i].opacity > 0)
            return;
    for (size_t i = first; i < count; i++)
        list[i].opacity = 1;
    reader->loader->line = 0;
    if (count > first)
        zp_loader_warn(reader->loader,
                       "every material is wholly transparent (d 0 or Tr 1); drawing them opaque");
}

static bool read_library(void *state, zp_rows *rows)
{
    mtl_reader *reader = state;
    const size_t first = reader->materials->list.count;
    for (const zp_row *row; (row = zp_next_row(rows));)
        if (!read_statement(reader, row))
            return false;
    reveal_if_all_clear(reader, first);
    return true;
}

bool zp_read_mtl(zp_loader *loader, zp_materials *materials, zp_word folder)
{
    mtl_reader reader = {.loader = loader, .materials = materials, .folder = folder};
    return zp_read_rows(loader, scan_after_keyword, read_library, &reader);
}

static bool read_library_file(zp_loader *loader, zp_materials *materials, const char *path,
                              const char *name)
{
    if (json_object_get(materials->libraries, path))
        return true;
    zp_word folder = {name, strlen(name)};
    while (folder.length > 0 && !strchr("/\\", name[folder.length - 1]))
        folder.length--;

    zp_loader library = zp_loader_within(loader, path);
    library.desc.listener.progress = NULL;
    if (!zp_remember(loader, &materials->libraries, path, strlen(path), 0))
        return false;
    if (zp_loader_close(&library,
                        zp_loader_open(&library) && zp_read_mtl(&library, materials, folder)))
        return true;
    if (loader->error->status != ZP_ERROR_IO)
        return false;
    zp_loader_warn(loader, "%s; drawing without its materials", loader->error->message);
    materials->warned = true;
    return true;
}

static bool try_library(zp_loader *loader, zp_materials *materials, zp_word spelling, bool *found)
{
    char *name = zp_alloc(spelling.length + 1, 1, loader->error), *path = NULL;
    if (!name)
        return false;
    size_t length = 0;
    for (size_t i = 0; i < spelling.length; i++)
        if (spelling.text[i] != '\\' || spelling.text[i + 1] != ' ')
            name[length++] = spelling.text[i];
    name[length] = '\0';

    const bool succeeded = zp_loader_find(loader, name, &path) &&
                           (!path || read_library_file(loader, materials, path, name));
    free(name);
    *found |= path != NULL;
    free(path);
    return succeeded;
}

/* The format has blanks between several names, but exporters also write one name with spaces. */
bool zp_read_libraries(zp_loader *loader, zp_materials *materials, zp_word names)
{
    bool found = false;
    if (!try_library(loader, materials, unquoted(names), &found))
        return false;
    for (const char *at = names.text, *end = found ? at : at + names.length; at < end;) {
        zp_word name = zp_take_word(&at);
        while (name.text[name.length - 1] == '\\' && at < end) {
            const zp_word more = zp_take_word(&at);
            name.length = (size_t)(more.text + more.length - name.text);
        }
        if (!try_library(loader, materials, unquoted(name), &found))
            return false;
    }
    if (!found && names.length > 0) {
        zp_loader_warn(loader, "material library \"%.*s\" is missing; drawing without it",
                       (int)names.length, names.text);
        materials->warned = true;
    }
    return true;
}

static bool same_placement(const zp_map *a, const zp_map *b)
{
    return a->offset.x == b->offset.x && a->offset.y == b->offset.y && a->scale.x == b->scale.x &&
           a->scale.y == b->scale.y && a->clamped == b->clamped;
}

static bool load_maps(zp_loader *loader, const zp_material *material, zp_coat *coat)
{
    const zp_map *diffuse = &material->diffuse_map, *opacity = &material->opacity_map;
    const zp_map *map = diffuse->path ? diffuse : opacity;
    const uint8_t wrap = map->clamped ? ZP_WRAP_CLAMP : ZP_WRAP_REPEAT;
    const zp_sampler sampler = {.wrap_u = wrap, .wrap_v = wrap};
    coat->uv_offset = map->offset;
    coat->uv_scale = map->scale;

    /* Exporters name the diffuse image twice to say that its alpha counts, as here it always does.
     */
    const bool own_alpha = diffuse->path && opacity->path && !opacity->channel &&
                           strcmp(diffuse->path, opacity->path) == 0;
    if (opacity->path && !own_alpha) {
        if (!material->used && !same_placement(map, opacity))
            zp_loader_warn(loader, "mask \"%s\" is placed as map_Kd is, not by its own options",
                           opacity->path);
        return zp_load_masked_texture(loader, material, sampler, &coat->texture,
                                      &coat->texture_has_colors);
    }
    if (diffuse->path &&
        !zp_load_texture_file(loader, diffuse->path, (zp_texture_rule){.sampler = sampler},
                              &coat->texture))
        return false;
    coat->texture_has_colors = coat->texture != 0;
    return true;
}

bool zp_use_material(zp_loader *loader, zp_materials *materials, const char *name, zp_coat *coat)
{
    const json_t *index = json_object_get(materials->by_name, name);
    *coat = (zp_coat){.opacity = 1};
    if (!index) {
        /* These are how exporters say that there is none. */
        const bool none = !*name || zp_word_among((zp_word){name, strlen(name)}, "(null) none");
        if (!none && !materials->warned)
            zp_loader_warn(loader, "material \"%s\" is not defined; drawing without it", name);
        materials->warned |= !none;
        return true;
    }
    zp_material *material = &materials->list.items[json_integer_value(index)];
    if (material->opacity == 0 && !material->used)
        zp_loader_warn(loader, "material \"%s\" is wholly transparent, so will not show", name);
    if (!load_maps(loader, material, coat))
        return false;
    material->used = true;

    /* A texture is multiplied by Kd, but exporters write black beside one that is to stand alone.
     */
    const double *rgb = material->diffuse, plain = coat->texture_has_colors ? 1 : 0.8;
    const bool black = rgb[0] <= 0 && rgb[1] <= 0 && rgb[2] <= 0;
    coat->color = material->has_diffuse && !(black && material->diffuse_map.path)
                      ? zp_color_rgba(rgb[0], rgb[1], rgb[2], material->opacity)
                      : zp_color_rgba(plain, plain, plain, material->opacity);
    coat->opacity = material->opacity;
    return true;
}

void zp_materials_free(zp_materials *materials)
{
    for (size_t i = 0; i < materials->list.count; i++) {
        free(materials->list.items[i].diffuse_map.path);
        free(materials->list.items[i].opacity_map.path);
    }
    free(materials->list.items);
    json_decref(materials->by_name);
    json_decref(materials->libraries);
}
