#include "core/load/bytes.h"

zp_bytes *zp_bytes_create(zp_loader *loader, uint64_t offset)
{
    zp_bytes *bytes = zp_alloc(1, sizeof *bytes, loader->error);
    if (bytes) {
        bytes->loader = loader;
        bytes->offset = offset;
        bytes->at = bytes->end = 0;
    }
    return bytes;
}

bool zp_bytes_refill(zp_bytes *bytes, size_t wanted)
{
    const size_t left = bytes->end - bytes->at;
    memmove(bytes->buffer, bytes->buffer + bytes->at, left);
    bytes->offset += bytes->at;
    bytes->at = 0;
    size_t got;
    if (!zp_loader_progress(bytes->loader, bytes->offset) ||
        !zp_loader_read(bytes->loader, bytes->buffer + left, ZP_BYTES_BUFFER - left, &got))
        return false;
    bytes->end = left + got;
    if (bytes->end >= wanted)
        return true;
    bytes->loader->byte = bytes->offset + bytes->end;
    return ZP_BAD_INPUT(bytes->loader, "the file is cut short");
}
