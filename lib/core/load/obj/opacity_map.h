/* MTL keeps a texture's opacity in an image of its own. A scene wants both in one. */
#ifndef ZP_CORE_LOAD_OBJ_OPACITY_MAP_H
#define ZP_CORE_LOAD_OBJ_OPACITY_MAP_H

#include "core/load/obj/mtl.h"

/* The texture of a material that has an opacity map: its diffuse map, or white, under that mask.
 * 0 if neither image can be read. `colored` says whether the diffuse map could. */
bool zp_load_masked_texture(zp_loader *loader, const zp_material *material, zp_sampler sampler,
                            uint32_t *texture, bool *colored);

#endif
