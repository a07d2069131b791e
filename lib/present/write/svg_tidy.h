/* Shortens the SVG that Cairo writes, without changing the picture. */
#ifndef ZP_PRESENT_WRITE_SVG_TIDY_H
#define ZP_PRESENT_WRITE_SVG_TIDY_H

#include "core/base/memory.h"

/* Start from {0}. */
typedef struct zp_svg_tidier {
    ZP_ARRAY(char) line;     /* the last one, tidied; it has no NUL */
    ZP_ARRAY(long long) ids; /* Cairo's numbers for its surfaces, as they turned up */
} zp_svg_tidier;

/* False if memory runs out. */
bool zp_tidy_svg_line(zp_svg_tidier *tidier, const char *line);
void zp_svg_tidier_free(zp_svg_tidier *tidier);

/* These return where the text ends. A number may write up to 24 bytes, and leaves out zeros after
 * the point. Three decimals tell all 256ths apart. */
char *zp_print_thousandths(char *to, int64_t thousandths);
char *zp_print_hex_color(char *to, zp_color color); /* #rrggbb */

#endif
