/* The statements of an OBJ file, and their numbers. */
#ifndef ZP_CORE_LOAD_OBJ_OBJ_SCAN_H
#define ZP_CORE_LOAD_OBJ_OBJ_SCAN_H

#include "core/load/text/rows.h"

/* A row's kind. From ZP_OBJ_FACE on, each corner gives three numbers: its vertex, texture and
 * normal index. Those that the file leaves out are 0. */
typedef enum zp_obj_statement {
    ZP_OBJ_OTHER,
    ZP_OBJ_VERTEX,
    ZP_OBJ_UV,
    ZP_OBJ_NORMAL,
    ZP_OBJ_FACE,
    ZP_OBJ_LINE,
    ZP_OBJ_POINTS,
} zp_obj_statement;

zp_scanner zp_scan_obj;

#endif
