/* GIF, through cgif, with a palette for each frame. */
#include <math.h>

#include <cgif.h>

#include "core/base/memory.h"
#include "present/write/animation.h"
#include "present/write/palette.h"

typedef struct gif_file {
    CGIF *encoder;
    uint8_t *indices;
} gif_file;

/* A failed write is reported, with its cause, when the output is committed. */
static int write_bytes(void *stream, const uint8_t *bytes, const size_t count)
{
    fwrite(bytes, 1, count, stream);
    return 0;
}

static bool end(void *state, bool keep, zp_error *error)
{
    gif_file *file = state;
    const bool closed = !file->encoder || cgif_close(file->encoder) == CGIF_OK;
    free(file->indices);
    free(file);
    return closed || !keep || ZP_OUT_OF_MEMORY(error);
}

static void *begin(int width, int height, FILE *stream, zp_error *error)
{
    gif_file *file = zp_alloc_zeroed(1, sizeof *file, error);
    if (!file)
        return NULL;
    CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                          .width = (uint16_t)width,
                          .height = (uint16_t)height,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = write_bytes,
                          .pContext = stream};
    file->indices = zp_alloc((size_t)width * (size_t)height, sizeof *file->indices, error);
    file->encoder = cgif_newgif(&config);
    if ((file->indices && file->encoder) || ZP_OUT_OF_MEMORY(error))
        return file;
    end(file, false, NULL);
    return NULL;
}

static bool add(void *state, const zp_image *frame, double start, double finish, zp_error *error)
{
    gif_file *file = state;
    zp_palette palette;
    if (!zp_make_palette(frame, &palette, file->indices, error))
        return false;
    CGIF_FrameConfig config = {.pLocalPalette = palette.colors[0],
                               .numLocalPaletteEntries = (uint16_t)palette.count,
                               .pImageData = file->indices,
                               .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                               .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                               .delay = (uint16_t)(round(finish * 100) - round(start * 100))};
    return cgif_addframe(file->encoder, &config) == CGIF_OK || ZP_OUT_OF_MEMORY(error);
}

const zp_animation_codec zp_gif_codec = {UINT16_MAX, begin, add, end};
