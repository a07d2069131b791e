/* Putting data and pictures inside an HTML page. */
#ifndef ZP_PRESENT_WRITE_PAGE_H
#define ZP_PRESENT_WRITE_PAGE_H

#include <jansson.h>
#include <zpaint/write.h>

/* The image as a PNG file, which the caller frees; NULL for want of memory. */
char *zp_png_bytes(const zp_image *image, size_t *size);
/* A JSON string: `prefix`, and then the bytes in base 64. */
json_t *zp_base64_json(const char *prefix, const void *bytes, size_t size);
/* A JSON string with the image as a PNG in a data: URL. */
json_t *zp_image_url(const zp_image *image, zp_error *error);

/* As the content of a <script type="application/json">, which no text in it can end. */
bool zp_write_page_json(const json_t *value, FILE *stream, zp_error *error);

#endif
