/* A curved surface as a grid of triangles that share their vertices. */
#ifndef ZP_CORE_DEMOS_GRID_H
#define ZP_CORE_DEMOS_GRID_H

#include <zpaint/scene.h>

typedef enum zp_grid_form {
    ZP_GRID_SHEET,
    ZP_GRID_RING, /* opposite sides are joined, both ways */
    ZP_GRID_BALL, /* the sides are joined, and the top and the bottom shrink to poles */
} zp_grid_form;

/* Both functions take a place from (0, 0) to (1, 1): x runs across the columns and y down the rows,
 * as seen from the front. */
typedef struct zp_grid {
    const char *name;
    zp_grid_form form;
    uint32_t rows, columns; /* of cells, each of two triangles, or of one at a pole */
    zp_vec3 (*point)(const void *shape, zp_vec2 at);
    zp_color (*color_at)(zp_vec2 at); /* of a cell, by its middle; or NULL, */
    zp_color color;                   /* and all have this */
    const void *shape;
    bool smooth;
} zp_grid;

/* Sets the rows and columns for about `triangles`, with about `aspect` columns to a row. */
void zp_grid_fit(zp_grid *grid, double triangles, double aspect);

/* Adds the grid as a new object. */
bool zp_grid_add(zp_scene *scene, const zp_grid *grid, zp_error *error);

#endif
