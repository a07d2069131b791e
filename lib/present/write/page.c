#include "present/write/page.h"

#include <resolv.h>
#include <string.h>

#include "core/base/memory.h"
#include "present/write/raster.h"

static json_t *url_of(const char *png, size_t size)
{
    static const char scheme[] = "data:image/png;base64,";
    const size_t start = sizeof scheme - 1, room = (size + 2) / 3 * 4 + 1;
    char *text = zp_alloc(start + room, 1, NULL);
    if (!text)
        return NULL;
    memcpy(text, scheme, start);
    b64_ntop((const unsigned char *)png, size, &text[start], room);
    json_t *url = json_string_nocheck(text);
    free(text);
    return url;
}

json_t *zp_image_url(const zp_image *image, zp_error *error)
{
    char *png = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&png, &size);
    bool ok = stream && zp_image_encode(image, stream, NULL, NULL) && !ferror(stream);
    ok = stream && fclose(stream) == 0 && ok;
    json_t *url = ok ? url_of(png, size) : NULL;
    free(png);
    if (!url)
        zp_error_set(error, ZP_ERROR_MEMORY, "out of memory");
    return url;
}

bool zp_write_page_json(const json_t *value, FILE *stream, zp_error *error)
{
    char *text = value ? json_dumps(value, JSON_COMPACT) : NULL;
    if (!text)
        return ZP_OUT_OF_MEMORY(error);
    for (const char *rest = text; *rest;) {
        const size_t plain = strcspn(rest, "<");
        fwrite(rest, 1, plain, stream);
        rest += plain;
        for (; *rest == '<'; rest++)
            fputs("\\u003c", stream);
    }
    free(text);
    return true;
}
