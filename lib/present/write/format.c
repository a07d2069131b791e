#include <string.h>
#include <strings.h>

#include <zpaint/write.h>

#include "present/write/format.h"

static const char *const names[ZP_FORMAT_COUNT] = {
    [ZP_FORMAT_UNKNOWN] = "", [ZP_FORMAT_PNG] = "png",   [ZP_FORMAT_PPM] = "ppm",
    [ZP_FORMAT_SVG] = "svg",  [ZP_FORMAT_PDF] = "pdf",   [ZP_FORMAT_EPS] = "eps",
    [ZP_FORMAT_GIF] = "gif",  [ZP_FORMAT_HTML] = "html", [ZP_FORMAT_JSON] = "json",
    [ZP_FORMAT_CSV] = "csv",  [ZP_FORMAT_WEBP] = "webp", [ZP_FORMAT_TRI] = "tri",
    [ZP_FORMAT_TXT] = "txt",  [ZP_FORMAT_OBJ] = "obj",   [ZP_FORMAT_PFM] = "pfm",
};

zp_format zp_format_named(const char *name)
{
    for (zp_format format = 0; name && format < ZP_FORMAT_COUNT; format++)
        if (strcasecmp(name, names[format]) == 0)
            return format;
    return ZP_FORMAT_UNKNOWN;
}

zp_format zp_format_of(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot ? zp_format_named(dot + 1) : ZP_FORMAT_UNKNOWN;
}

const char *zp_format_name(zp_format format)
{
    return format < ZP_FORMAT_COUNT ? names[format] : "";
}

bool zp_format_is_vector(zp_format format)
{
    return format == ZP_FORMAT_SVG || format == ZP_FORMAT_PDF || format == ZP_FORMAT_EPS;
}

bool zp_format_is_animated(zp_format format)
{
    return format == ZP_FORMAT_GIF || format == ZP_FORMAT_WEBP;
}
