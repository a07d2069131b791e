/* The offsets are those of PKWARE's APPNOTE, section 4.3. */
#include "core/load/3mf/zip.h"

#include <libdeflate.h>

#include "core/load/bytes.h"

enum { LOCAL_BYTES = 30, ENTRY_BYTES = 46, END_BYTES = 22, LOCATOR_BYTES = 20, END64_BYTES = 56 };

static bool fail_as_damaged(const zp_zip *zip)
{
    return ZP_BAD_INPUT(zip->loader, "this is no zip archive, or it is cut short or damaged");
}

/* NULL unless the file has that many bytes there, and they start with the signature. */
static const unsigned char *record_at(const zp_zip *zip, uint64_t offset, size_t size,
                                      const char *signature)
{
    return offset <= zip->size && size <= zip->size - offset &&
                   memcmp(zip->bytes + offset, signature, strlen(signature)) == 0
               ? zip->bytes + offset
               : NULL;
}

/* Zip64 puts each number that has all its bits set in an extra field. */
static void widen(zp_zip_member *member, const unsigned char *extra, size_t size)
{
    enum { ZIP64 = 1 };
    size_t at = 0;
    while (at + 4 <= size && zp_u16_at(extra + at, false) != ZIP64)
        at += 4 + (size_t)zp_u16_at(extra + at + 2, false);
    at += 4;
    size_t *const numbers[] = {&member->size, &member->packed_size, &member->offset};
    for (size_t i = 0; i < ZP_COUNT_OF(numbers); i++)
        if (*numbers[i] == UINT32_MAX && at + 8 <= size) {
            *numbers[i] = (size_t)ZP_MIN(zp_u64_at(extra + at, false), SIZE_MAX);
            at += 8;
        }
}

static bool read_directory(zp_zip *zip, uint64_t offset, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        const unsigned char *entry = record_at(zip, offset, ENTRY_BYTES, "PK\1\2");
        if (!entry)
            return fail_as_damaged(zip);
        const size_t name = zp_u16_at(entry + 28, false), extra = zp_u16_at(entry + 30, false);
        if (!record_at(zip, offset, ENTRY_BYTES + name + extra, ""))
            return fail_as_damaged(zip);
        zp_zip_member member = {.name = {(const char *)entry + ENTRY_BYTES, name},
                                .method = zp_u16_at(entry + 10, false),
                                .checksum = zp_u32_at(entry + 16, false),
                                .packed_size = zp_u32_at(entry + 20, false),
                                .size = zp_u32_at(entry + 24, false),
                                .offset = zp_u32_at(entry + 42, false)};
        widen(&member, entry + ENTRY_BYTES + name, extra);
        if (!ZP_PUSH(zip->members, member, zip->loader->error))
            return false;
        offset += ENTRY_BYTES + name + extra + zp_u16_at(entry + 32, false);
    }
    return true;
}

bool zp_zip_open(zp_zip *zip)
{
    zip->bytes = (unsigned char *)zp_loader_read_all(zip->loader, &zip->size);
    if (!zip->bytes)
        return false;
    for (size_t at = zip->size; at-- > 0;) {
        const unsigned char *end = record_at(zip, at, END_BYTES, "PK\5\6");
        if (!end)
            continue;
        const unsigned char *locator = record_at(zip, at - LOCATOR_BYTES, LOCATOR_BYTES, "PK\6\7");
        const unsigned char *end64 =
            locator ? record_at(zip, zp_u64_at(locator + 8, false), END64_BYTES, "PK\6\6") : NULL;
        return end64
                   ? read_directory(zip, zp_u64_at(end64 + 48, false), zp_u64_at(end64 + 32, false))
                   : read_directory(zip, zp_u32_at(end + 16, false), zp_u16_at(end + 10, false));
    }
    return fail_as_damaged(zip);
}

static bool inflate_member(const zp_zip *zip, const zp_zip_member *member, const void *packed,
                           char *into)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return ZP_OUT_OF_MEMORY(zip->loader->error);
    const enum libdeflate_result result = libdeflate_deflate_decompress(
        decompressor, packed, member->packed_size, into, member->size, NULL);
    libdeflate_free_decompressor(decompressor);
    return result == LIBDEFLATE_SUCCESS || fail_as_damaged(zip);
}

char *zp_zip_unpack(const zp_zip *zip, const zp_zip_member *member)
{
    enum { STORED = 0, DEFLATED = 8, BEST_RATIO = 1032 }; /* that deflate can reach */
    const unsigned char *head = record_at(zip, member->offset, LOCAL_BYTES, "PK\3\4");
    const unsigned char *packed =
        head ? record_at(zip,
                         (uint64_t)member->offset + LOCAL_BYTES + zp_u16_at(head + 26, false) +
                             zp_u16_at(head + 28, false),
                         member->packed_size, "")
             : NULL;
    const bool stored = member->method == STORED && member->size == member->packed_size;
    if (!packed || !(stored || member->method == DEFLATED) ||
        member->size / BEST_RATIO > member->packed_size) {
        fail_as_damaged(zip);
        return NULL;
    }
    char *bytes = zp_alloc(member->size, 1, zip->loader->error);
    if (bytes && stored)
        memcpy(bytes, packed, member->size);
    if (bytes && (stored || inflate_member(zip, member, packed, bytes)) &&
        (libdeflate_crc32(0, bytes, member->size) == member->checksum || fail_as_damaged(zip)))
        return bytes;
    free(bytes);
    return NULL;
}

void zp_zip_free(zp_zip *zip)
{
    free(zip->bytes);
    free(zip->members.items);
}
