#include "core/load/picture.h"

#include <ctype.h>
#include <limits.h>
#include <stb_image.h>
#include <string.h>

#include "core/base/color.h"
#include "core/base/error.h"
#include "core/base/vec.h"

#define BAD_PICTURE(error, ...) ZP_FAIL(error, ZP_ERROR_INPUT, __VA_ARGS__)

/* ---- PPM. stb_image reads neither the plain kind, which labs favour, nor any scale but 255. */

enum { LARGEST_PPM_SCALE = 65535 };

typedef struct ppm_reader {
    const unsigned char *at, *end;
    bool plain;
    int width, height, scale;
} ppm_reader;

static bool take_number(ppm_reader *reader, int *number)
{
    for (bool in_comment = false; reader->at < reader->end; reader->at++) {
        in_comment = *reader->at == '#' || (in_comment && !strchr("\r\n", *reader->at));
        if (!in_comment && !isspace(*reader->at))
            break;
    }
    const unsigned char *start = reader->at;
    for (*number = 0; reader->at < reader->end && isdigit(*reader->at); reader->at++)
        *number = ZP_MIN(*number, INT_MAX / 100) * 10 + (*reader->at - '0');
    return reader->at > start;
}

static bool read_ppm_header(const unsigned char *bytes, size_t size, ppm_reader *reader)
{
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0)
        return read_ppm_header(bytes + 3, size - 3, reader);
    if (size < 2 || bytes[0] != 'P' || (bytes[1] != '3' && bytes[1] != '6'))
        return false;
    *reader = (ppm_reader){bytes + 2, bytes + size, .plain = bytes[1] == '3'};
    return take_number(reader, &reader->width) && take_number(reader, &reader->height) &&
           take_number(reader, &reader->scale) && reader->scale >= 1 &&
           reader->scale <= LARGEST_PPM_SCALE && reader->at < reader->end;
}

static bool take_sample(ppm_reader *reader, int *sample)
{
    if (reader->plain)
        return take_number(reader, sample);
    if (reader->end - reader->at < (reader->scale > 255 ? 2 : 1))
        return false;
    *sample = *reader->at++;
    if (reader->scale > 255)
        *sample = *sample << 8 | *reader->at++;
    return true;
}

static bool read_ppm_pixels(ppm_reader *reader, const zp_image *image, zp_error *error)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    /* One blank ends the header, but println writes two on Windows. */
    const bool crlf = reader->at[0] == '\r' && (size_t)(reader->end - reader->at) > 3 * count + 1 &&
                      reader->at[1] == '\n';
    reader->at += crlf ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0xff;
        for (int channel = 0, sample; channel < 3; channel++) {
            if (!take_sample(reader, &sample))
                return reader->plain && reader->at < reader->end
                           ? BAD_PICTURE(error,
                                         "its pixel %zu is not three whole numbers from 0 to %d",
                                         i + 1, reader->scale)
                           : BAD_PICTURE(error, "it is cut short, after %zu of %zu pixels", i,
                                         count);
            sample = ZP_MIN(sample, reader->scale);
            if (reader->scale != 255)
                sample = (sample * 255 + reader->scale / 2) / reader->scale;
            pixel = pixel << 8 | (uint32_t)sample;
        }
        image->pixels[i] = pixel;
    }
    return true;
}

/* ---- The others ---- */

static bool starts_with(const unsigned char *bytes, size_t size, const char *signature)
{
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

static bool is_short_bmp(const unsigned char *bytes, size_t size, int width, int height)
{
    enum { PIXELS_OFFSET = 10, HEADER_SIZE = 14, BITS_A_PIXEL = 28, CORE_HEADER = 12 };
    if (!starts_with(bytes, size, "BM") || size <= BITS_A_PIXEL ||
        bytes[HEADER_SIZE] == CORE_HEADER)
        return false;
    const size_t start = bytes[PIXELS_OFFSET] | (size_t)bytes[PIXELS_OFFSET + 1] << 8;
    const size_t row = (size_t)width * bytes[BITS_A_PIXEL] / 8;
    return size < start + row * (size_t)abs(height);
}

/* Its end marker is sought only after the headers, since a thumbnail in those has one too. */
static bool is_short_jpeg(const unsigned char *bytes, size_t size)
{
    enum { MARKER = 0xff, START_OF_SCAN = 0xda, END_OF_IMAGE = 0xd9 };
    if (!starts_with(bytes, size, "\xff\xd8"))
        return false;
    size_t at = 2;
    while (at + 3 < size && bytes[at] == MARKER && bytes[at + 1] != START_OF_SCAN)
        at += bytes[at + 1] == MARKER ? 1 : 2 + ((size_t)bytes[at + 2] << 8 | bytes[at + 3]);
    for (size_t end = size; end > at + 1; end--)
        if (bytes[end - 2] == MARKER && bytes[end - 1] == END_OF_IMAGE)
            return false;
    return true;
}

bool zp_picture_is_cut_short(const void *bytes, size_t size, int width, int height)
{
    return is_short_bmp(bytes, size, width, height) || is_short_jpeg(bytes, size);
}

static bool read_with_stb(const unsigned char *bytes, size_t size, const zp_image *image,
                          zp_error *error)
{
    if (zp_picture_is_cut_short(bytes, size, image->width, image->height))
        return BAD_PICTURE(error, "it is cut short");
    int width, height;
    stbi_uc *rgba = stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    const char *reason = rgba ? NULL : stbi_failure_reason();
    if (reason && strcmp(reason, "outofmem") == 0)
        return ZP_OUT_OF_MEMORY(error);
    const bool ok = rgba && width == image->width && height == image->height;
    for (size_t i = 0; ok && i < (size_t)width * (size_t)height; i++) {
        const stbi_uc *own = &rgba[4 * i];
        const uint32_t color = (uint32_t)own[3] << ZP_ALPHA_SHIFT |
                               (uint32_t)own[0] << ZP_RED_SHIFT |
                               (uint32_t)own[1] << ZP_GREEN_SHIFT | own[2];
        image->pixels[i] = own[3] == 0xff ? color : zp_premultiply(color);
    }
    stbi_image_free(rgba);
    return ok || BAD_PICTURE(error, "it is damaged or cut short");
}

bool zp_picture_size(const void *bytes, size_t size, int *width, int *height)
{
    ppm_reader reader;
    if (read_ppm_header(bytes, size, &reader)) {
        *width = reader.width;
        *height = reader.height;
        return true;
    }
    const bool known = starts_with(bytes, size, "\x89PNG") || starts_with(bytes, size, "BM") ||
                       starts_with(bytes, size, "\xff\xd8");
    if (!known || size > INT_MAX || !stbi_info_from_memory(bytes, (int)size, width, height, NULL))
        return false;
    *height = *height == INT_MIN ? 0 : abs(*height); /* negative in a BMP whose top row is first */
    return true;
}

zp_image *zp_decode_picture(const void *bytes, size_t size, zp_error *error)
{
    int width, height;
    if (!zp_picture_size(bytes, size, &width, &height) || width < 1 || height < 1) {
        zp_error_set(error, ZP_ERROR_INPUT,
                     size == 0 ? "it is empty" : "it is not a PNG, JPEG, BMP or PPM picture");
        return NULL;
    }
    if (width > ZP_MAX_IMAGE_SIDE || height > ZP_MAX_IMAGE_SIDE) {
        zp_error_set(error, ZP_ERROR_INPUT, "it is %dx%d pixels, and the limit is %d a side", width,
                     height, ZP_MAX_IMAGE_SIDE);
        return NULL;
    }
    zp_image *image = zp_image_create(width, height, error);
    ppm_reader reader;
    if (image && (read_ppm_header(bytes, size, &reader) ? read_ppm_pixels(&reader, image, error)
                                                        : read_with_stb(bytes, size, image, error)))
        return image;
    zp_image_destroy(image);
    return NULL;
}
