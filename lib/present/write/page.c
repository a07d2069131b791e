#include "present/write/page.h"

#include <string.h>

#include "core/base/memory.h"
#include "present/write/raster.h"

/* RFC 4648: four digits for each three bytes, and '=' for a digit that holds none. */
static void encode_base64(const unsigned char *bytes, size_t size, char *text)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < size ? bytes[i] : 0);
        for (size_t i = 0; i < 4; i++)
            *text++ = digits[at + i <= size ? group >> (18 - 6 * i) & 63 : 64];
    }
    *text = '\0';
}

json_t *zp_base64_json(const char *prefix, const void *bytes, size_t size)
{
    const size_t start = strlen(prefix), room = (size + 2) / 3 * 4 + 1;
    char *text = zp_alloc(start + room, 1, NULL);
    if (!text)
        return NULL;
    memcpy(text, prefix, start + 1);
    encode_base64(bytes, size, &text[start]);
    json_t *value = json_string_nocheck(text);
    free(text);
    return value;
}

char *zp_png_bytes(const zp_image *image, size_t *size)
{
    char *png = NULL;
    FILE *stream = open_memstream(&png, size);
    const bool ok = stream && zp_image_encode(image, stream, NULL, NULL) && !ferror(stream);
    if (stream && fclose(stream) == 0 && ok)
        return png;
    free(png);
    return NULL;
}

json_t *zp_image_url(const zp_image *image, zp_error *error)
{
    size_t size = 0;
    char *png = zp_png_bytes(image, &size);
    json_t *url = png ? zp_base64_json("data:image/png;base64,", png, size) : NULL;
    free(png);
    if (!url)
        zp_error_set(error, ZP_ERROR_MEMORY, "out of memory");
    return url;
}

static int write_escaped(const char *text, size_t length, void *stream)
{
    for (const char *bracket; (bracket = memchr(text, '<', length)); text = bracket + 1) {
        fwrite(text, 1, (size_t)(bracket - text), stream);
        fputs("\\u003c", stream);
        length -= (size_t)(bracket + 1 - text);
    }
    fwrite(text, 1, length, stream);
    return 0;
}

bool zp_write_page_json(const json_t *value, FILE *stream, zp_error *error)
{
    return json_dump_callback(value, write_escaped, stream, JSON_COMPACT) == 0 ||
           ZP_OUT_OF_MEMORY(error);
}
