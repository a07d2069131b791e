/* The two sides of a sheet of metal may be closer than rounding can explain, and yet each must show
 * from its own side. They are known by facing opposite ways, and being joined through the mesh. */
#ifndef ZP_CORE_SCENE_TIES_THIN_SOLIDS_H
#define ZP_CORE_SCENE_TIES_THIN_SOLIDS_H

#include "core/scene/tables/coplanar.h"

typedef struct zp_thin_solids {
    bool *is_side;           /* for each polygon; may be NULL if none is */
    zp_index_array involved; /* the polygons of the sets that hold such sides, ascending */
} zp_thin_solids;

/* Looks within each set that zp_find_ties made of `polygons`. Start from {0}, and free `found` even
 * after a failure. */
bool zp_find_thin_solids(const zp_scene *scene, zp_polygon_list polygons, const uint32_t *leaders,
                         zp_thin_solids *found, int threads, zp_error *error);
void zp_thin_solids_free(zp_thin_solids *found);

#endif
