/* A DXF drawing's structure: layers, blocks, and the INSERTs that place copies of those. */
#include "core/load/dxf/dxf.h"

#include "core/base/text.h"

enum { MAX_NESTING = 32, MAX_NAME = 1024 };
enum { SCALE = 41, SPACING = 44, ROTATION = 50, COLUMNS = 70, ROWS = 71 }; /* of an INSERT */

#define LIST_ENDS "ENDBLK ENDSEC EOF"

/* A block, or the drawing's own entities. */
typedef struct block {
    const zp_dxf_group *head;
    double vertices; /* roughly, with all that it inserts; 0 until it is measured */
    int height;      /* of the nesting within it */
} block;

typedef struct drawing {
    zp_dxf dxf;
    ZP_ARRAY(block) blocks;
    ZP_ARRAY(block) sections;
    zp_word object; /* the layer that names the scene's latest object */
} drawing;

/* What an INSERT hands down to the entities of its block. */
typedef struct inherited {
    const zp_dxf_group *layer;
    zp_color color;
} inherited;

/* Names match in any letter case. */
static size_t make_key(zp_word name, char key[MAX_NAME])
{
    const size_t length = ZP_MIN(name.length, MAX_NAME);
    for (size_t i = 0; i < length; i++)
        key[i] = zp_lower(name.text[i]);
    return length;
}

static bool define(const zp_dxf *dxf, json_t **table, const zp_dxf_group *record, size_t index)
{
    char key[MAX_NAME] = "";
    const size_t length = make_key(zp_dxf_text(record, ZP_DXF_NAME), key);
    return zp_remember(dxf->loader, table, key, length, index);
}

static const json_t *look_up(const json_t *table, zp_word name)
{
    char key[MAX_NAME] = "";
    const size_t length = make_key(name, key);
    return json_object_getn(table, key, length);
}

static void tally_coordinates(zp_notation_tally *tally, const zp_dxf_group *record)
{
    for (const zp_dxf_group *group = record + 1; group->code != ZP_DXF_TYPE; group++)
        if (group->code >= ZP_DXF_POINT && group->code < ZP_DXF_POINT + 29)
            zp_tally_position(tally, (zp_vec3){group->number, 0, 0}, group->text);
}

/* Finds the layers, the blocks and the entities, and how their coordinates were rounded. */
static bool index_records(drawing *own)
{
    zp_dxf *dxf = &own->dxf;
    zp_error *error = dxf->loader->error;
    zp_notation_tally *tally = zp_notation_tally_create(error);
    const zp_dxf_group *record = dxf->groups.items;
    if (record->code != ZP_DXF_TYPE)
        record = zp_dxf_next(record);
    bool ok = tally != NULL;
    for (; ok && !zp_dxf_is(record, "EOF"); record = zp_dxf_next(record)) {
        const block found = {.head = record};
        if (zp_dxf_is(record, "3DFACE VERTEX LINE LWPOLYLINE MESH SOLID TRACE POINT"))
            tally_coordinates(tally, record);
        else if (zp_dxf_is(record, "LAYER"))
            ok = define(dxf, &dxf->layers, record, (size_t)(record - dxf->groups.items));
        else if (zp_dxf_is(record, "SPATIAL_FILTER"))
            ok = zp_dxf_leave_out(dxf, zp_rest_of_line("clipping boundary"));
        else if (zp_dxf_is(record, "BLOCK"))
            ok = define(dxf, &dxf->blocks, record, own->blocks.count) &&
                 ZP_PUSH(own->blocks, found, error);
        else if (zp_dxf_is(record, "SECTION") &&
                 zp_word_is(zp_dxf_text(record, ZP_DXF_NAME), "ENTITIES"))
            ok = ZP_PUSH(own->sections, found, error);
    }
    if (ok)
        dxf->rounding = zp_usual_rounding(tally);
    free(tally);
    return ok;
}

static block *block_of(const drawing *own, const zp_dxf_group *insert)
{
    const json_t *index = look_up(own->dxf.blocks, zp_dxf_text(insert, ZP_DXF_NAME));
    return index ? &own->blocks.items[json_integer_value(index)] : NULL;
}

static int32_t copies_along(const zp_dxf_group *insert, int code)
{
    const int32_t count = zp_dxf_integer(insert, code, 1);
    return ZP_MAX(count, 1);
}

static double estimate_vertices(const zp_dxf_group *entity)
{
    enum { BULGE = 42 };
    double vertices = zp_dxf_is(entity, "CIRCLE ARC") ? ZP_DXF_CIRCLE_SEGMENTS : 1;
    const bool may_bulge = zp_dxf_is(entity, "LWPOLYLINE VERTEX");
    for (const zp_dxf_group *group = entity + 1; group->code != ZP_DXF_TYPE; group++)
        vertices += may_bulge && group->code == BULGE && group->number != 0 ? ZP_DXF_CIRCLE_SEGMENTS
                                                                            : 1.0 / 3;
    return vertices;
}

/* A few lines can ask for billions of copies, so the limits are checked before anything is built.
 */
static bool measure(drawing *own, block *list, int depth)
{
    zp_loader *loader = own->dxf.loader;
    if (depth + list->height > MAX_NESTING)
        return ZP_FAIL(loader->error, ZP_ERROR_LIMIT,
                       "a block holds itself, or blocks are nested past the limit of %d",
                       MAX_NESTING);
    if (list->vertices > 0)
        return true;
    double vertices = estimate_vertices(list->head);
    for (const zp_dxf_group *entity = zp_dxf_next(list->head); !zp_dxf_is(entity, LIST_ENDS);
         entity = zp_dxf_next(entity)) {
        zp_dxf_locate(&own->dxf, entity);
        vertices += estimate_vertices(entity);
        block *inner = zp_dxf_is(entity, "INSERT") ? block_of(own, entity) : NULL;
        if (!inner)
            continue;
        if (!measure(own, inner, depth + 1))
            return false;
        list->height = ZP_MAX(list->height, inner->height + 1);
        vertices += inner->vertices * copies_along(entity, COLUMNS) * copies_along(entity, ROWS);
        zp_dxf_locate(&own->dxf, entity);
        if (vertices > ZP_MAX_TRIANGLES)
            return ZP_FAIL(loader->error, ZP_ERROR_LIMIT,
                           "the copies of blocks are past the limit of %d vertices",
                           ZP_MAX_TRIANGLES);
    }
    list->vertices = vertices;
    return true;
}

static bool add_entities(drawing *own, const block *list, const inherited *from);

static bool add_insert(drawing *own, const zp_dxf_group *insert, inherited style)
{
    enum { EXTERNAL = 4 };
    const block *inner = block_of(own, insert);
    if (!inner || zp_dxf_integer(inner->head, ZP_DXF_FLAGS, 0) & EXTERNAL)
        return zp_dxf_leave_out(&own->dxf,
                                zp_rest_of_line("INSERT of a block that is not in the file"));
    zp_scene *scene = own->dxf.loader->scene;
    const zp_transform outer = scene->placement;
    const zp_transform scaled = zp_transform_then(
        zp_transform_translation(zp_scale(zp_dxf_point(inner->head, ZP_DXF_POINT), -1)),
        zp_transform_scaling((zp_vec3){zp_dxf_number(insert, SCALE, 1),
                                       zp_dxf_number(insert, SCALE + 1, 1),
                                       zp_dxf_number(insert, SCALE + 2, 1)}));
    const zp_transform turned =
        zp_transform_then(zp_transform_rotation(ZP_Z_UP, zp_dxf_number(insert, ROTATION, 0)),
                          zp_transform_translation(zp_dxf_point(insert, ZP_DXF_POINT)));
    const zp_transform placed =
        zp_transform_then(turned, zp_transform_then(zp_dxf_object_to_world(insert), outer));

    /* An array's spacing is turned with the block, but not scaled. */
    const int32_t rows = copies_along(insert, ROWS), columns = copies_along(insert, COLUMNS);
    const double across = zp_dxf_number(insert, SPACING, 0),
                 up = zp_dxf_number(insert, SPACING + 1, 0);
    bool ok = true;
    for (int32_t row = 0; ok && row < rows; row++)
        for (int32_t column = 0; ok && column < columns; column++) {
            const zp_transform cell =
                zp_transform_translation((zp_vec3){column * across, row * up, 0});
            zp_scene_set_placement(scene,
                                   zp_transform_then(zp_transform_then(scaled, cell), placed));
            ok = add_entities(own, inner, &style) && zp_loader_progress(own->dxf.loader, 0);
        }
    zp_scene_set_placement(scene, outer);
    return ok;
}

/* Each INSERT is an object, and so is each run of other entities on one layer. */
static bool name_object(drawing *own, const zp_dxf_group *entity, bool is_insert)
{
    const zp_word name = zp_dxf_text(entity, is_insert ? ZP_DXF_NAME : ZP_DXF_LAYER);
    if (!is_insert && own->object.text && zp_same_word(name, own->object))
        return true;
    own->object = is_insert ? (zp_word){NULL, 0} : name;
    return zp_load_object(own->dxf.loader, name.text, name.length);
}

/* Within a block, layer 0 stands for the INSERT's layer. */
static const zp_dxf_group *layer_of(const zp_dxf *dxf, const zp_dxf_group *entity,
                                    const inherited *from)
{
    const zp_word name = zp_dxf_text(entity, ZP_DXF_LAYER);
    if (from && (name.length == 0 || zp_word_is(name, "0")))
        return from->layer;
    const json_t *index = look_up(dxf->layers, name);
    return index ? &dxf->groups.items[json_integer_value(index)] : NULL;
}

/* Freezing a layer hides all of an INSERT; turning it off hides only what takes that layer. */
static bool is_hidden(const zp_dxf_group *entity, const zp_dxf_group *layer, bool is_insert)
{
    enum { FROZEN = 1, INVISIBLE = 60 };
    return zp_dxf_number(entity, INVISIBLE, 0) != 0 ||
           (layer && (zp_dxf_integer(layer, ZP_DXF_FLAGS, 0) & FROZEN ||
                      (!is_insert && zp_dxf_number(layer, ZP_DXF_COLOR_INDEX, 0) < 0)));
}

static bool add_entity(drawing *own, const zp_dxf_group *entity, const inherited *from)
{
    enum { PAPER_SPACE = 67 };
    zp_dxf *dxf = &own->dxf;
    zp_dxf_locate(dxf, entity);
    const bool is_insert = zp_dxf_is(entity, "INSERT");
    const zp_dxf_group *layer = layer_of(dxf, entity, from);
    if (zp_dxf_number(entity, PAPER_SPACE, 0) != 0)
        return zp_dxf_leave_out(dxf, zp_rest_of_line("in paper space"));
    if (is_hidden(entity, layer, is_insert))
        return zp_dxf_leave_out(dxf, zp_rest_of_line("hidden"));
    if (!from && !name_object(own, entity, is_insert))
        return false;
    const zp_color by_block = from ? from->color : 0;
    const zp_color color = zp_dxf_color(entity, layer ? zp_dxf_color(layer, 0, 0) : 0, by_block);
    return is_insert ? add_insert(own, entity, (inherited){layer, color})
                     : zp_dxf_add_entity(dxf, entity, color, by_block);
}

/* `from` is NULL outside any block. */
static bool add_entities(drawing *own, const block *list, const inherited *from)
{
    for (const zp_dxf_group *entity = zp_dxf_next(list->head); !zp_dxf_is(entity, LIST_ENDS);
         entity = zp_dxf_next(entity))
        if (!zp_dxf_is(entity, "VERTEX SEQEND") && !add_entity(own, entity, from))
            return false;
    return true;
}

static bool warn_of_left_out(const zp_dxf *dxf)
{
    zp_string list = {0};
    for (void *it = json_object_iter(dxf->left_out); it;
         it = json_object_iter_next(dxf->left_out, it))
        zp_string_append(&list, "%s%lld %.60s", list.length ? ", " : "",
                         (long long)json_integer_value(json_object_iter_value(it)),
                         json_object_iter_key(it));
    const bool ok = !list.failed || ZP_OUT_OF_MEMORY(dxf->loader->error);
    dxf->loader->line = 0;
    if (ok && list.chars)
        zp_loader_warn(dxf->loader, "left out: %s", list.chars);
    zp_string_clear(&list);
    return ok;
}

bool zp_read_dxf(zp_loader *loader)
{
    drawing own = {.dxf = {.loader = loader}};
    size_t size;
    char *text = zp_loader_read_all(loader, &size);
    bool ok = text && zp_dxf_split(&own.dxf, text, size) && index_records(&own);
    for (size_t i = 0; ok && i < own.sections.count; i++)
        ok = measure(&own, &own.sections.items[i], 0) &&
             add_entities(&own, &own.sections.items[i], NULL);
    ok = ok && warn_of_left_out(&own.dxf);
    loader->hints.camera.up = ZP_Z_UP;

    free(own.blocks.items);
    free(own.sections.items);
    free(own.dxf.groups.items);
    free(own.dxf.points.items);
    json_decref(own.dxf.layers);
    json_decref(own.dxf.blocks);
    json_decref(own.dxf.left_out);
    free(text);
    return ok;
}
