/* Image files as textures. */
#ifndef ZP_CORE_LOAD_TEXTURE_H
#define ZP_CORE_LOAD_TEXTURE_H

#include "core/load/loader.h"

typedef enum zp_alpha_mode { ZP_ALPHA_BLEND, ZP_ALPHA_OPAQUE, ZP_ALPHA_MASK } zp_alpha_mode;

/* What to make of an image's alpha channel, and how to look the image up. */
typedef struct zp_texture_rule {
    zp_alpha_mode mode;
    double cutoff; /* of a mask: less is clear, and the rest opaque */
    zp_sampler sampler;
} zp_texture_rule;

/* Files that are loaded together share their textures. A key says what one is made from; the keys
 * that begin with a letter are taken by texture.c. */
bool zp_recall_texture(zp_loader *loader, const char *key, uint32_t *texture);
bool zp_share_texture(zp_loader *loader, const char *key, uint32_t texture);

/* Copies the image, unless the scene has been given an equal one. */
bool zp_load_texture_image(zp_loader *loader, const zp_image *image, zp_sampler sampler,
                           uint32_t *texture);

/* In both of these, an image that is missing or broken is a warning, and gives texture 0. */

bool zp_load_texture_bytes(zp_loader *loader, const char *name, const void *bytes, size_t size,
                           zp_texture_rule rule, uint32_t *texture);

/* Each is read once, however often and by whichever name it is asked for. */
bool zp_load_texture_file(zp_loader *loader, const char *name, zp_texture_rule rule,
                          uint32_t *texture);

#endif
