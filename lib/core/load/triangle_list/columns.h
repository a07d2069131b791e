/* Which column of a triangle list holds what. */
#ifndef ZP_CORE_LOAD_TRIANGLE_LIST_COLUMNS_H
#define ZP_CORE_LOAD_TRIANGLE_LIST_COLUMNS_H

#include "core/load/text/rows.h"

typedef enum zp_quantity {
    ZP_X,
    ZP_Y,
    ZP_Z,
    ZP_RED,
    ZP_GREEN,
    ZP_BLUE,
    ZP_ALPHA,
    ZP_QUANTITIES,
} zp_quantity;

typedef struct zp_columns {
    uint32_t of[ZP_QUANTITIES]; /* ZP_NONE where there is none */
    uint32_t count;             /* 0: not known yet */
    bool named;                 /* by a header; other columns may then hold anything */
    bool repeated;              /* the header names one quantity twice */
} zp_columns;

/* Gives a number for each field, which is NaN for text, and three for a #rrggbb colour. Empty
 * fields at the end are left out. */
zp_scanner zp_scan_fields;

enum { ZP_ROW_HAS_DECIMAL_COMMA = 1 }; /* a row's kind */

/* The field behind one of the row's numbers. */
zp_word zp_row_field(const zp_row *row, uint32_t column);

/* Whether the row is meant as numbers, even if some are mistyped, rather than as a title. */
bool zp_looks_like_data(const zp_row *row);

/* If the row names x, y and z, fills in `columns` and is true. */
bool zp_read_header(const zp_row *row, zp_columns *columns);

/* Checks a header against the first row of data, or does without one. */
bool zp_choose_columns(zp_loader *loader, const zp_row *row, zp_columns *columns);

#endif
