/* Labels with copies of their texts, as a scene and a drawing keep them. */
#ifndef ZP_CORE_SCENE_LABELS_H
#define ZP_CORE_SCENE_LABELS_H

#include <zpaint/scene.h>

#include "core/base/memory.h"

/* Start from {0}. Each item's text and font are one block of memory, which the list owns. */
typedef ZP_ARRAY(zp_label_desc) zp_label_list;

bool zp_label_list_add(zp_label_list *list, const zp_label_desc *label, zp_error *error);
void zp_label_list_free(zp_label_list *list);

#endif
