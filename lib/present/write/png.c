/* PNG (ISO/IEC 15948) around libdeflate, which compresses and gives the checksums. */
#include <math.h>

#include <libdeflate.h>

#include "core/base/color.h"
#include "core/base/memory.h"
#include "core/base/vec.h"
#include "present/write/raster.h"

enum { COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6, FILTER_NONE = 0, UNIT_METRE = 1 };
/* On drawings, with their long runs, level 2 without filters is both faster and smaller than level
 * 1 or a filter. */
enum { COMPRESSION_LEVEL = 2, MAX_CHUNK_BYTES = 1 << 22 };

static void write_chunk(FILE *stream, const char type[4], const void *data, size_t size)
{
    uint8_t length[4], checksum[4];
    zp_store_big_endian((uint32_t)size, length);
    zp_store_big_endian(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size), checksum);
    fwrite(length, 1, sizeof length, stream);
    fwrite(type, 1, 4, stream);
    fwrite(data, 1, size, stream);
    fwrite(checksum, 1, sizeof checksum, stream);
}

static void write_header(FILE *stream, const zp_image *image, bool opaque, double dpi)
{
    fputs("\x89PNG\r\n\x1a\n", stream);
    uint8_t header[13] = {[8] = 8, [9] = opaque ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA};
    zp_store_big_endian((uint32_t)image->width, &header[0]);
    zp_store_big_endian((uint32_t)image->height, &header[4]);
    write_chunk(stream, "IHDR", header, sizeof header);

    if (dpi > 0) {
        const uint32_t per_metre = (uint32_t)fmin(round(dpi / 0.0254), INT32_MAX);
        uint8_t density[9] = {[8] = UNIT_METRE};
        zp_store_big_endian(per_metre, &density[0]);
        zp_store_big_endian(per_metre, &density[4]);
        write_chunk(stream, "pHYs", density, sizeof density);
    }
}

static bool is_opaque(const zp_image *image)
{
    uint32_t common = ZP_WHITE;
    for (size_t y = 0; y < (size_t)image->height; y++)
        for (size_t x = 0; x < (size_t)image->width; x++)
            common &= image->pixels[y * image->stride + x];
    return zp_channel(common, ZP_ALPHA_SHIFT) == 0xff;
}

static void pack_rows(const zp_image *image, bool opaque, size_t row_size, uint8_t *rows)
{
    for (size_t y = 0; y < (size_t)image->height; y++) {
        uint8_t *row = &rows[y * row_size];
        row[0] = FILTER_NONE;
        (opaque ? zp_pack_rgb : zp_pack_rgba)(&image->pixels[y * image->stride],
                                              (size_t)image->width, row + 1);
    }
}

bool zp_encode_png(const zp_image *image, double dpi, FILE *stream, zp_error *error)
{
    const bool opaque = is_opaque(image);
    const size_t row_size = 1 + (size_t)image->width * (opaque ? 3 : 4);
    const size_t size = row_size * (size_t)image->height;
    const size_t room = libdeflate_zlib_compress_bound(NULL, size);

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    uint8_t *rows = zp_alloc(size + 1, 1, error), *packed = zp_alloc(room, 1, error);
    const bool ok = (compressor && rows && packed) || ZP_OUT_OF_MEMORY(error);
    if (ok) {
        pack_rows(image, opaque, row_size, rows);
        const size_t packed_size = libdeflate_zlib_compress(compressor, rows, size, packed, room);
        write_header(stream, image, opaque, dpi);
        for (size_t at = 0; at < packed_size; at += MAX_CHUNK_BYTES)
            write_chunk(stream, "IDAT", &packed[at], ZP_MIN(packed_size - at, MAX_CHUNK_BYTES));
        write_chunk(stream, "IEND", "", 0);
    }
    free(packed);
    free(rows);
    libdeflate_free_compressor(compressor);
    return ok;
}
