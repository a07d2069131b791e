/* Checking and writing the files that the options name. */
#ifndef ZPAINT_OUTPUTS_H
#define ZPAINT_OUTPUTS_H

#include "command.h"
#include "text.h"

#define RASTER_FORMATS (FORMAT(PNG) | FORMAT(PPM))
#define ANIMATED_FORMATS (FORMAT(GIF) | FORMAT(WEBP))
#define RAW_DEPTH_FORMATS (FORMAT(PFM) | FORMAT(CSV))
#define SLIDE_FORMATS (RASTER_FORMATS | FORMAT(SVG)) /* a file for each slide */
#define VECTOR_FORMATS (FORMAT(SVG) | FORMAT(PDF) | FORMAT(EPS))

/* "png|ppm|svg|", and "png, ppm or svg". */
const char *format_choices(unsigned formats);
const char *format_names(unsigned formats);
bool check_format(const char *path, zp_format format, unsigned formats, zp_error *error);

/* Then a command must print nothing else there. `path` may be NULL. */
bool is_standard_output(const char *path);

/* Whether the path holds %d, or %0Nd with one digit N. Any other % is part of the name. */
bool is_numbered(const char *path);
/* With `number` in the place of the last of those. */
const char *numbered_path(const char *path, size_t number);

/* Each can be written, and is neither a scene nor another output. load_sources checks the files
 * that the scenes name. */
bool check_outputs(const command_options *options, zp_error *error);

/* For a path that only the command knows: the same, once the scenes are loaded. */
bool check_output(const char *path, zp_error *error);

/* Otherwise an SVG's size is in CSS pixels. */
bool is_in_points(const command_options *options, zp_format format);
/* A page of so many pixels, at the options' resolution. */
zp_document *open_document(const command_options *options, const char *path, zp_format format,
                           zp_vec2 size, zp_error *error);

/* Both write any raster or vector format. */
bool save_image(const command_options *options, const zp_image *image, const char *path,
                zp_format format, zp_error *error);
/* Destroys `sheet`. If that is NULL, it fails and leaves `error` as it is. */
bool save_sheet(const command_options *options, zp_sheet *sheet, const char *path, zp_format format,
                zp_error *error);

#endif
