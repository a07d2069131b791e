/* An accessor is an array in a buffer: of floats or whole numbers, interleaved or sparse. */
#include <limits.h>

#include "core/load/bytes.h"
#include "core/load/gltf/gltf.h"
#include "core/load/text/text.h"

typedef enum component_type {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    INT,
    UNSIGNED_INT,
    FLOAT
} component_type;

/* Items that take no room in the file, where no other accessor says how many there are. */
enum { MOST_ITEMS_WITHOUT_DATA = 1 << 20 };

typedef struct stored_items {
    component_type type;
    const unsigned char *first;
    size_t stride;
} stored_items;

static size_t size_of(component_type type)
{
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

static double component_at(const stored_items *items, size_t item, size_t component)
{
    const unsigned char *at =
        items->first + item * items->stride + component * size_of(items->type);
    switch (items->type) {
    case BYTE:
        return (int8_t)*at;
    case UNSIGNED_BYTE:
        return *at;
    case SHORT:
        return (int16_t)zp_u16_at(at, false);
    case UNSIGNED_SHORT:
        return zp_u16_at(at, false);
    case INT:
        return (int32_t)zp_u32_at(at, false);
    case UNSIGNED_INT:
        return zp_u32_at(at, false);
    default:
        return zp_float_at(at, false);
    }
}

static bool read_type(const zp_json *object, component_type *type)
{
    int number = 0;
    if (!zp_json_get_whole(object, "componentType", BYTE, FLOAT, &number))
        return false;
    *type = (component_type)number;
    return number || ZP_JSON_FAIL(object, "\"componentType\" is missing");
}

static size_t width_of(const zp_json *accessor)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    const zp_json type = zp_json_member(accessor, "type");
    for (size_t i = 0; i < ZP_COUNT_OF(types); i++)
        if (zp_json_is(&type, types[i]))
            return i + 1;
    return zp_json_is(&type, "MAT4") ? 16 : 0;
}

/* `items` has its type already. */
static bool locate(zp_gltf *gltf, const zp_json *object, size_t count, size_t width,
                   stored_items *items)
{
    zp_json view;
    zp_gltf_bytes bytes;
    double offset = 0;
    int stride = 0;
    if (!zp_gltf_need(&gltf->views, object, "bufferView", &view) ||
        !zp_json_get_number(object, "byteOffset", 0, 1e15, &offset) ||
        !zp_json_get_whole(&view, "byteStride", 0, INT_MAX, &stride) ||
        !zp_gltf_view_bytes(gltf, &view, &bytes))
        return false;
    const size_t item_size = width * size_of(items->type);
    items->stride = stride ? (size_t)stride : item_size;
    const double span = count ? (double)(count - 1) * (double)items->stride + (double)item_size : 0;
    if (items->stride < item_size || offset + span > (double)bytes.size)
        return ZP_JSON_FAIL(object, "%zu bytes cannot hold %zu items", bytes.size, count);
    items->first = bytes.at + (size_t)offset;
    return true;
}

/* A sparse accessor lists the items that differ from its buffer view's, or from zero. */
static bool apply_sparse(zp_gltf *gltf, const zp_json *accessor, component_type type,
                         zp_gltf_array *array)
{
    const zp_json sparse = zp_json_member(accessor, "sparse");
    if (!sparse.value)
        return true;
    const zp_json index_list = zp_json_member(&sparse, "indices"),
                  value_list = zp_json_member(&sparse, "values");
    stored_items indices, values = {.type = type};
    int count = 0;
    if (!zp_json_get_whole(&sparse, "count", 0, INT_MAX, &count) ||
        !read_type(&index_list, &indices.type) ||
        !locate(gltf, &index_list, (size_t)count, 1, &indices) ||
        !locate(gltf, &value_list, (size_t)count, array->width, &values))
        return false;
    for (size_t i = 0; i < (size_t)count; i++) {
        const double index = component_at(&indices, i, 0);
        if (!zp_is_index(index, array->count))
            return ZP_JSON_FAIL(&index_list, "index %.15g is out of range", index);
        for (size_t j = 0; j < array->width; j++)
            array->values[(size_t)index * array->width + j] = component_at(&values, i, j);
    }
    return true;
}

/* Whole numbers stand for 0 to 1, or for -1 to 1 if they have a sign. */
static void normalize(component_type type, zp_gltf_array *array)
{
    const bool has_sign = type == BYTE || type == SHORT || type == INT;
    const double largest = ldexp(1, 8 * (int)size_of(type) - has_sign) - 1;
    for (size_t i = 0; i < array->count * array->width; i++)
        array->values[i] = ZP_MAX(array->values[i] / largest, -1);
    array->step = 1 / largest;
}

bool zp_gltf_read_array(zp_gltf *gltf, const zp_json *object, const char *key, size_t least_width,
                        size_t count, zp_gltf_array *array)
{
    *array = (zp_gltf_array){0};
    zp_json accessor;
    if (!zp_gltf_find(&gltf->accessors, object, key, &accessor))
        return false;
    if (!accessor.value)
        return true;

    const bool stored = json_object_get(accessor.value, "bufferView") != NULL;
    stored_items items = {0};
    bool normalized = false;
    int own_count = 0;
    if (!read_type(&accessor, &items.type) ||
        !zp_json_get_flag(&accessor, "normalized", &normalized) ||
        !zp_json_get_whole(&accessor, "count", 0,
                           stored || count ? INT_MAX : MOST_ITEMS_WITHOUT_DATA, &own_count))
        return false;
    array->count = (size_t)own_count;
    array->width = width_of(&accessor);
    array->step = items.type != FLOAT;
    if (array->width < least_width)
        return ZP_JSON_FAIL(&accessor, "its \"type\" is wrong for %s", key);
    if (count && array->count != count)
        return ZP_JSON_FAIL(&accessor, "it has %zu items, but %s needs %zu", array->count, key,
                            count);
    if (stored && !locate(gltf, &accessor, array->count, array->width, &items))
        return false;

    array->values =
        zp_alloc_zeroed(array->count, array->width * sizeof(double), gltf->loader->error);
    if (!array->values)
        return false;
    for (size_t i = 0; stored && i < array->count; i++)
        for (size_t j = 0; j < array->width; j++)
            array->values[i * array->width + j] = component_at(&items, i, j);
    if (!apply_sparse(gltf, &accessor, items.type, array))
        return false;
    if (normalized && items.type != FLOAT)
        normalize(items.type, array);
    return true;
}
