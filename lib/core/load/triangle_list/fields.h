/* The fields of a line in a table that was typed by hand or saved by a spreadsheet. */
#ifndef ZP_CORE_LOAD_TRIANGLE_LIST_FIELDS_H
#define ZP_CORE_LOAD_TRIANGLE_LIST_FIELDS_H

#include "core/load/text/text.h"

typedef struct zp_fields {
    const char *at;
    char separator; /* ';', '|', ',', or ' ' for blanks alone */
} zp_fields;

bool zp_starts_comment(const char *at);

/* Each line shows its own separator, so that lines can be split in any order. */
zp_fields zp_fields_of(const char *line);

/* Without quotes or blanks around it; it may be empty. False at a comment or the line's end. */
bool zp_take_field(zp_fields *fields, zp_word *field);

/* Any comma in the field is a decimal comma. */
bool zp_parse_field(zp_word field, double *value);
/* As #rrggbb. */
bool zp_parse_color_field(zp_word field, zp_color *color);

#endif
