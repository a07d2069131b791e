/* Scenes whose x and y are already pixels, and whose larger z is nearer. */
#ifndef ZP_CORE_VIEW_SCREEN_SPACE_H
#define ZP_CORE_VIEW_SCREEN_SPACE_H

#include <zpaint/scene.h>

/* Call it before loading a scene whose y runs down from the top of a picture `height` pixels high.
 * No camera can mirror a picture, so the scene is mirrored as it comes in. */
void zp_scene_set_y_down(zp_scene *scene, int height);

/* Call it after loading. The scene then asks to be unlit, and to be seen by the parallel camera
 * that puts (0, 0) at the bottom left corner of a picture of this size and cuts away no z. */
void zp_scene_set_screen_space(zp_scene *scene, int width, int height);

#endif
