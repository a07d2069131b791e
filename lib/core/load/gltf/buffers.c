/* Where the bytes are: in the binary chunk, in a data URI or in another file. */
#include <string.h>

#include "core/load/gltf/gltf.h"

bool zp_gltf_is_data_uri(const char *uri)
{
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

void zp_gltf_decode_uri(char *uri)
{
    char *out = uri;
    for (const char *in = uri; *in; in++) {
        if (*in == '%' && strspn(in + 1, "0123456789abcdefABCDEF") >= 2) {
            *out++ = (char)strtoul((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

char *zp_gltf_uri_to_path(const char *uri, zp_error *error)
{
    char *path = zp_copy_text(uri, error);
    if (path)
        zp_gltf_decode_uri(path);
    return path;
}

static bool decode_data_uri(const zp_json *object, const char *uri, zp_gltf_bytes *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char values[256] = {0}; /* one more than each digit's */
    for (unsigned char i = 0; digits[i]; i++)
        values[(unsigned char)digits[i]] = i + 1;

    const char *text = strstr(uri, ";base64,");
    if (!text)
        return ZP_JSON_FAIL(object, "a data URI must be in base64");
    bytes->at = zp_alloc(strlen(text) / 4 + 1, 3, object->loader->error);
    if (!bytes->at)
        return false;
    unsigned bits = 0, held = 0;
    for (text += strlen(";base64,"); *text && *text != '='; text++) {
        const unsigned value = values[(unsigned char)*text];
        if (!value)
            return ZP_JSON_FAIL(object, "its data URI is not valid base64");
        bits = bits << 6 | (value - 1);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes->at[bytes->size++] = (unsigned char)(bits >> held);
        }
    }
    return true;
}

bool zp_gltf_read_uri(const zp_json *object, const char *uri, zp_gltf_bytes *bytes)
{
    if (zp_gltf_is_data_uri(uri))
        return decode_data_uri(object, uri, bytes);
    zp_loader *loader = object->loader;
    char *name = zp_gltf_uri_to_path(uri, loader->error), *path = NULL;
    bool succeeded = name && zp_loader_find(loader, name, &path) &&
                     (path || ZP_JSON_FAIL(object, "the file \"%.200s\" is missing", name));
    if (succeeded) {
        zp_loader file = zp_loader_within(loader, path);
        if (zp_loader_open(&file))
            bytes->at = (unsigned char *)zp_loader_read_all(&file, &bytes->size);
        succeeded = zp_loader_close(&file, bytes->at != NULL);
    }
    free(path);
    free(name);
    return succeeded;
}

static bool buffer_bytes(zp_gltf *gltf, const zp_json *buffer, zp_gltf_bytes *bytes)
{
    const char *uri = NULL;
    if (!zp_json_get_text(buffer, "uri", &uri))
        return false;
    zp_gltf_bytes *known = uri ? &gltf->buffer_bytes[buffer->index] : &gltf->binary_chunk;
    if (!uri && (buffer->index > 0 || !known->at))
        return ZP_JSON_FAIL(buffer, "it has no \"uri\", and the file has no whole binary chunk");
    if (!known->at && !zp_gltf_read_uri(buffer, uri, known))
        return false;
    *bytes = *known;
    return true;
}

bool zp_gltf_view_bytes(zp_gltf *gltf, const zp_json *view, zp_gltf_bytes *bytes)
{
    zp_json buffer;
    double offset = 0, length = 0;
    if (!zp_gltf_need(&gltf->buffers, view, "buffer", &buffer) ||
        !zp_json_get_number(view, "byteOffset", 0, 1e15, &offset) ||
        !zp_json_get_number(view, "byteLength", 0, 1e15, &length) ||
        !buffer_bytes(gltf, &buffer, bytes))
        return false;
    if (offset + length > (double)bytes->size)
        return ZP_JSON_FAIL(view, "it ends at byte %.15g, but its buffer is cut short at %zu",
                            offset + length, bytes->size);
    *bytes = (zp_gltf_bytes){bytes->at + (size_t)offset, (size_t)length};
    return true;
}
