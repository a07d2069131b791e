/* AutoCAD's DXF. A file is a list of groups, each a code and a value on two lines. A group of code
 * 0 begins a record, such as a layer or an entity, which is known by the address of that group. */
#ifndef ZP_CORE_LOAD_DXF_DXF_H
#define ZP_CORE_LOAD_DXF_DXF_H

#include "core/load/loader.h"
#include "core/load/text/text.h"

/* The codes that mean the same in most records. A point's y and z are 10 and 20 past its x. */
enum {
    ZP_DXF_TYPE = 0,
    ZP_DXF_NAME = 2,
    ZP_DXF_LAYER = 8,
    ZP_DXF_POINT = 10,
    ZP_DXF_COLOR_INDEX = 62,
    ZP_DXF_FLAGS = 70,
    ZP_DXF_EXTRUSION = 210,
    ZP_DXF_TRUE_COLOR = 420,
};

enum { ZP_DXF_CIRCLE_SEGMENTS = 64 };

typedef struct zp_dxf_group {
    const char *text;
    double number; /* 0 if the code is one for text */
    int code;
} zp_dxf_group;

typedef struct zp_dxf {
    zp_loader *loader;
    ZP_ARRAY(zp_dxf_group) groups; /* the last two are of code 0: EOF, and a copy */
    json_t *layers, *blocks;       /* from a name in lower case to an index */
    json_t *left_out;              /* from what was left out to how often */
    zp_rounding rounding;
    ZP_ARRAY(zp_vec3) points; /* of the entity in hand */
} zp_dxf;

/* ---- groups.c ---- */

/* The groups point into `text`. */
bool zp_dxf_split(zp_dxf *dxf, const char *text, size_t size);
/* Makes `group` the place of any error. */
void zp_dxf_locate(const zp_dxf *dxf, const zp_dxf_group *group);
const zp_dxf_group *zp_dxf_next(const zp_dxf_group *record);
/* `types` is words with spaces between them. */
bool zp_dxf_is(const zp_dxf_group *record, const char *types);
/* The first with that code after `from` in its record, or NULL. */
const zp_dxf_group *zp_dxf_find(const zp_dxf_group *from, int code);
double zp_dxf_number(const zp_dxf_group *record, int code, double otherwise);
int32_t zp_dxf_integer(const zp_dxf_group *record, int code, int32_t otherwise);
zp_word zp_dxf_text(const zp_dxf_group *record, int code);
zp_vec3 zp_dxf_point(const zp_dxf_group *record, int code);
/* Counts something for the warning. */
bool zp_dxf_leave_out(zp_dxf *dxf, zp_word what);

/* ---- colors.c ---- */

/* Of an entity or a layer, which may leave it to its layer or to the INSERT that places it. */
zp_color zp_dxf_color(const zp_dxf_group *record, zp_color by_layer, zp_color by_block);

/* ---- entities.c ---- */

/* From the object coordinate system, in which flat entities and INSERT are given. */
zp_transform zp_dxf_object_to_world(const zp_dxf_group *entity);
/* Any entity but an INSERT. */
bool zp_dxf_add_entity(zp_dxf *dxf, const zp_dxf_group *entity, zp_color color, zp_color by_block);

#endif
