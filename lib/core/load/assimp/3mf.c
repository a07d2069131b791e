/* A look at a 3MF file before Assimp gets it. Some slicers put each object in a model part of its
 * own, and Assimp would leave those out. */
#include "core/load/bytes.h"
#include "core/load/text/text.h"

enum { TAIL_BYTES = 1 << 20, ENTRY_BYTES = 46, NAME_LENGTH_AT = 28 };

/* The file is a zip archive, whose directory is at its end, uncompressed. */
static size_t count_model_parts(const unsigned char *tail, size_t size)
{
    static const char signature[] = "PK\1\2", ending[] = ".model";
    const unsigned char *const end = tail + size;
    size_t count = 0;
    for (const unsigned char *at = tail;
         (at = zp_find_bytes(at, end, signature)) && end - at >= ENTRY_BYTES; at += ENTRY_BYTES) {
        const size_t length = zp_u16_at(at + NAME_LENGTH_AT, false);
        if (length >= strlen(ending) && length <= (size_t)(end - at) - ENTRY_BYTES) {
            const char *name_end = (const char *)at + ENTRY_BYTES + length;
            count += zp_word_is((zp_word){name_end - strlen(ending), strlen(ending)}, ending);
        }
    }
    return count;
}

bool zp_read_3mf(zp_loader *loader)
{
    size_t size = ZP_MIN(loader->size, TAIL_BYTES);
    unsigned char *tail = zp_alloc(size, 1, loader->error);
    fseeko(loader->file, (off_t)(loader->size - size), SEEK_SET);
    const bool read = tail && zp_loader_read(loader, tail, size, &size);
    const size_t parts = read ? count_model_parts(tail, size) : 0;
    free(tail);
    if (parts > 1)
        return ZP_BAD_INPUT(loader, "3MF's production extension, which keeps objects in several "
                                    "model parts, is not supported; export STL or plain 3MF");
    return read && zp_read_with_assimp(loader);
}
