/* A scene's faces as a triangle list or an OBJ file, for a student's program to draw. */
#ifndef ZP_PRESENT_WRITE_EXPORT_H
#define ZP_PRESENT_WRITE_EXPORT_H

#include <zpaint/scene.h>
#include <zpaint/write.h>

typedef struct zp_export_desc {
    zp_format format; /* OBJ, CSV, or else a list with blanks between the numbers */
    bool project;     /* clipped to the picture, in pixels; larger z is nearer */
    bool y_down;      /* with `project`: y runs from the top */
} zp_export_desc;

/* The colours are those that the view gives the vertices, with its light and without textures.
 * `triangles` gets how many were written. */
bool zp_export_scene(const zp_scene *scene, const zp_view_desc *view, const zp_export_desc *desc,
                     FILE *stream, size_t *triangles, zp_error *error);

#endif
