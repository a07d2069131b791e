#include "present/write/depths.h"

#include "present/write/output.h"

/* The sign of the scale gives the byte order, and the bottom row comes first. */
static void write_pfm(const float *depths, size_t width, size_t height, FILE *stream)
{
    const bool little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    fprintf(stream, "Pf\n%zu %zu\n%s1.0\n", width, height, little_endian ? "-" : "");
    for (size_t y = height; y-- > 0;)
        fwrite(&depths[y * width], sizeof *depths, width, stream);
}

bool zp_save_depths(const float *depths, int width, int height, const char *path, zp_format format,
                    zp_error *error)
{
    zp_output *output = zp_output_open(path, error);
    if (!output)
        return false;
    FILE *stream = zp_output_stream(output);
    const size_t columns = (size_t)width, rows = (size_t)height;
    if (format == ZP_FORMAT_PFM)
        write_pfm(depths, columns, rows, stream);
    for (size_t i = 0; format == ZP_FORMAT_CSV && i < columns * rows; i++)
        fprintf(stream, "%.7g%c", depths[i], (i + 1) % columns == 0 ? '\n' : ',');
    return zp_output_commit(output, error);
}
