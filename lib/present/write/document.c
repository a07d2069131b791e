#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <cairo-svg.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include <zpaint/document.h>

#include "core/base/context.h"
#include "core/base/memory.h"
#include "present/write/format.h"
#include "present/write/output.h"
#include "present/write/svg_fills.h"
#include "present/write/svg_tidy.h"

static const double points_per_inch = 72, largest_side = 1e6;

struct zp_document {
    zp_output *output;
    char *path;
    zp_format format;
    zp_vec2 page;
    cairo_t *cr;
    ZP_ARRAY(char) line; /* as far as it has come, in the formats that are text */
    zp_svg_tidier tidier;
    const zp_drawing *fills; /* to follow an SVG's opening tag, or NULL */
    cairo_matrix_t fills_placement;
    bool discarded, page_ended;
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The output remembers a failure, and names it with its cause on commit. Cairo would not. */
static cairo_status_t pass_on(zp_document *document, const void *bytes, size_t count)
{
    zp_output_write(document->output, bytes, (unsigned)count);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_status_t pass_line(zp_document *document)
{
    char *line = document->line.items;
    size_t length = document->line.count;
    line[length] = '\0';
    document->line.count = 0;
    if (document->format == ZP_FORMAT_SVG) {
        if (!zp_tidy_svg_line(&document->tidier, line))
            return CAIRO_STATUS_NO_MEMORY;
        line = document->tidier.line.items;
        length = document->tidier.line.count;
    } else if (starts_with(line, "%%CreationDate:")) {
        return CAIRO_STATUS_SUCCESS;
    } else if (starts_with(line, "%%BoundingBox:") || starts_with(line, "%%PageBoundingBox:")) {
        /* Cairo's is the box round the ink, but the page has a size of its own. */
        fprintf(zp_output_stream(document->output), "%.*s: 0 0 %.0f %.0f\n",
                (int)strcspn(line, ":"), line, ceil(document->page.x), ceil(document->page.y));
        return CAIRO_STATUS_SUCCESS;
    }
    document->page_ended |= starts_with(line, "showpage");
    pass_on(document, line, length);
    if (document->fills && starts_with(document->line.items, "<svg "))
        zp_write_svg_fills(document->fills, &document->fills_placement,
                           zp_output_stream(document->output));
    return CAIRO_STATUS_SUCCESS;
}

/* Cairo 1.16 makes each page a transparency group, and pdfTeX warns if two figures on one of its
 * pages have that. Spaces take its place, so that every object stays where the index says. */
static cairo_status_t pass_pdf(zp_document *document, const unsigned char *bytes, size_t count)
{
    static const char group[] = "R\n   /Group <<\n      /Type /Group\n      /S /Transparency\n"
                                "      /I true\n      /CS /DeviceRGB\n   >>";
    const size_t length = strlen(group);
    const unsigned char *found = memchr(bytes, 'R', count); /* of the page's "/Contents 4 0 R" */
    const size_t start = found ? (size_t)(found - bytes) : count;
    if (count - start < length || memcmp(&bytes[start], group, length) != 0)
        return pass_on(document, bytes, count);
    pass_on(document, bytes, start);
    fprintf(zp_output_stream(document->output), "%-*s", (int)length, "R\n");
    return pass_on(document, &bytes[start + length], count - start - length);
}

static cairo_status_t receive(void *closure, const unsigned char *bytes, unsigned count)
{
    zp_document *document = closure;
    if (document->discarded)
        return CAIRO_STATUS_WRITE_ERROR;
    if (document->format == ZP_FORMAT_PDF)
        return pass_pdf(document, bytes, count);

    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    for (size_t left = count, length; left > 0 && !status; left -= length, bytes += length) {
        const unsigned char *end = memchr(bytes, '\n', left);
        length = end ? (size_t)(end - bytes) + 1 : left;
        if (!ZP_RESERVE(document->line, document->line.count + length + 1, NULL))
            return CAIRO_STATUS_NO_MEMORY;
        memcpy(&document->line.items[document->line.count], bytes, length);
        document->line.count += length;
        if (end)
            status = pass_line(document);
    }
    return status;
}

static cairo_surface_t *create_surface(zp_document *document, bool in_points)
{
    const zp_vec2 page = document->page;
    cairo_surface_t *surface;
    if (document->format == ZP_FORMAT_SVG) {
        surface = cairo_svg_surface_create_for_stream(receive, document, page.x, page.y);
        cairo_svg_surface_set_document_unit(surface,
                                            in_points ? CAIRO_SVG_UNIT_PT : CAIRO_SVG_UNIT_PX);
    } else if (document->format == ZP_FORMAT_PDF) {
        surface = cairo_pdf_surface_create_for_stream(receive, document, page.x, page.y);
        cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_5); /* as pdfTeX's */
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    } else {
        surface = cairo_ps_surface_create_for_stream(receive, document, page.x, page.y);
        cairo_ps_surface_set_eps(surface, true);
    }
    return surface;
}

/* Cairo gathers an EPS in a temporary file, whose troubles show only in errno. */
static bool cannot_write(const char *path, cairo_status_t status, int cause, zp_error *error)
{
    if (cause && (status == CAIRO_STATUS_WRITE_ERROR || status == CAIRO_STATUS_TEMP_FILE_ERROR))
        return ZP_FAIL(error, ZP_ERROR_IO, "%s: cannot write: %s, in Cairo's temporary file", path,
                       strerror(cause));
    return ZP_FAIL(error, zp_status_of_failure(status, ZP_ERROR_IO), "%s: cannot write: %s", path,
                   cairo_status_to_string(status));
}

zp_document *zp_document_open(const char *path, const zp_document_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(path, error) || !ZP_GIVEN(desc, error))
        return NULL;
    const zp_format format = desc->format ? desc->format : zp_format_of(path);
    const double scale = desc->dpi != 0 ? points_per_inch / desc->dpi : 1;
    const zp_vec2 page = {desc->size.x * scale, desc->size.y * scale};
    if (!zp_format_is_vector(format)) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "%s: the format must be svg, pdf or eps", path);
        return NULL;
    }
    if (!(scale > 0 && page.x > 0 && page.y > 0 && fmax(page.x, page.y) <= largest_side)) {
        zp_error_set(error, ZP_ERROR_ARGUMENT,
                     "%s: each side of a page must be over 0 and at most %.0f points", path,
                     largest_side);
        return NULL;
    }
    zp_document *document = zp_alloc_zeroed(1, sizeof *document, error);
    if (!document)
        return NULL;
    document->path = zp_copy_text(path, error);
    document->output = document->path ? zp_output_open(path, error) : NULL;
    if (!document->output) {
        free(document->path);
        free(document);
        return NULL;
    }
    document->format = format;
    document->page = page;
    cairo_surface_t *surface = create_surface(document, desc->dpi != 0);
    const int cause = errno;
    document->cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(document->cr, scale, scale);
    if (cairo_status(document->cr) == CAIRO_STATUS_SUCCESS)
        return document;
    cannot_write(path, cairo_status(document->cr), cause, error);
    zp_document_discard(document);
    return NULL;
}

cairo_t *zp_document_context(zp_document *document)
{
    return document ? document->cr : NULL;
}

void zp_document_begin_with_fills(zp_document *document, const zp_drawing *drawing)
{
    document->fills = drawing;
    cairo_get_matrix(document->cr, &document->fills_placement);
}

static bool finish(zp_document *document, zp_error *error)
{
    cairo_surface_t *surface = cairo_get_target(document->cr);
    cairo_status_t status = cairo_status(document->cr);
    document->discarded |= status != CAIRO_STATUS_SUCCESS;
    errno = 0;
    cairo_surface_finish(surface);
    const int cause = errno;
    if (!status)
        status = cairo_surface_status(surface);
    if (!status && document->line.count > 0)
        status = pass_line(document);
    /* Cairo does not notice if the end of its temporary file is lost. */
    if (!status && document->format == ZP_FORMAT_EPS && !document->page_ended)
        status = CAIRO_STATUS_TEMP_FILE_ERROR;
    return !status || cannot_write(document->path, status, cause, error);
}

static void release(zp_document *document)
{
    zp_output_discard(document->output);
    cairo_destroy(document->cr);
    free(document->line.items);
    zp_svg_tidier_free(&document->tidier);
    free(document->path);
    free(document);
}

bool zp_document_commit(zp_document *document, zp_error *error)
{
    if (!ZP_GIVEN(document, error))
        return false;
    bool ok = finish(document, error);
    if (ok) {
        ok = zp_output_commit(document->output, error);
        document->output = NULL;
    }
    release(document);
    return ok;
}

void zp_document_discard(zp_document *document)
{
    if (!document)
        return;
    document->discarded = true;
    finish(document, NULL);
    release(document);
}
