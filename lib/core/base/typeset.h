/* Text in any language: shaping, direction, fallback fonts and line breaking.
 *
 * typeset_pango.c is the only file that knows of Pango and GLib. A build without them replaces it,
 * and so also defines zp_repaired_copy and zp_printable_length of text.h. */
#ifndef ZP_CORE_BASE_TYPESET_H
#define ZP_CORE_BASE_TYPESET_H

#include <cairo.h>

#include "core/base/vec2.h"

#define ZP_DEFAULT_FONT "DejaVu Sans"

enum { ZP_MAX_TYPESET_BYTES = 20000 }; /* an ellipsis stands for any more */

typedef enum zp_align { ZP_ALIGN_LEFT, ZP_ALIGN_CENTER, ZP_ALIGN_RIGHT } zp_align;

/* Lengths are in the context's units. The first baseline is y = 0, and each line starts at, is
 * centred on or ends at x = 0. */
typedef struct zp_text_block {
    const char *text; /* any bytes; a line feed starts a new line, and other controls are spaces */
    const char *family; /* NULL, or one that is not installed: the default */
    bool bold, italic;
    double size;       /* above 0 */
    double line_pitch; /* from one baseline to the next */
    zp_align align;
    double width;     /* at which lines wrap; 0: none */
    int max_lines;    /* the last ends in an ellipsis if the rest does not fit; 0: no limit */
    bool as_outlines; /* slower, but Cairo 1.16 moves each glyph of an image to a whole pixel */
} zp_text_block;

typedef struct zp_text_metrics {
    int line_count;
    double width;  /* the advance of the widest line */
    zp_extent ink; /* all zero if there is none */
} zp_text_metrics;

/* Measures the block and, unless `cr` is NULL, draws it with (0, 0) at `origin`, in the context's
 * source. Nothing is hinted, so the metrics hold on every surface and at every scale. */
zp_text_metrics zp_typeset(cairo_t *cr, const zp_text_block *block, zp_vec2 origin);

#endif
