/* The pictures that the operands of `grade` name. */
#ifndef ZPAINT_GRADE_PICTURES_H
#define ZPAINT_GRADE_PICTURES_H

#include "options.h"
#include "text.h"

typedef ZP_ARRAY(const char *) path_list;

/* A folder stands for the pictures in it and below it, in the order of their names. Each is noted
 * as an input. */
bool list_pictures(const char *const *operands, size_t count, path_list *paths, zp_error *error);

/* The caller frees it. A file that cannot be read is a ZP_ERROR_INPUT that does not name it. */
char *read_picture_file(const char *path, size_t *size, zp_error *error);

/* The size that most of them have. False if none can be read. */
bool commonest_size(const path_list *paths, int *width, int *height);

#endif
