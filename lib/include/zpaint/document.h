/* SVG, PDF and EPS files to draw in with Cairo. */
#ifndef ZPAINT_DOCUMENT_H
#define ZPAINT_DOCUMENT_H

#include <zpaint/write.h>

ZP_BEGIN_API

/* It is written whole or not at all. The same drawing gives the same bytes. */
typedef struct zp_document zp_document;

typedef struct zp_document_desc {
    zp_format format; /* SVG, PDF or EPS; 0: from the path */
    zp_vec2 size;     /* of the page, in the units that are drawn in */
    double dpi;       /* of those units; 0: they are CSS pixels in an SVG, and else points */
} zp_document_desc;

zp_document *zp_document_open(const char *path, const zp_document_desc *desc, zp_error *error);
/* The document owns it. In a PDF, cairo_show_page starts the next page. */
cairo_t *zp_document_context(zp_document *document);

/* Both free `document`, also on failure. */
bool zp_document_commit(zp_document *document, zp_error *error);
void zp_document_discard(zp_document *document); /* accepts NULL */

ZP_END_API

#endif
