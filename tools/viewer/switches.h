/* The settings that one key each steps through. */
#ifndef ZPAINT_VIEWER_SWITCHES_H
#define ZPAINT_VIEWER_SWITCHES_H

#include <zpaint/render.h>

typedef struct view_switch {
    char key;
    const char *name, *choices;
    const char *option; /* whose values the choices are; if NULL, the next two read and set them */
    size_t (*current)(const zp_view_desc *view);
    void (*choose)(zp_view_desc *style, size_t choice);
} view_switch;

/* It ends in one with no key. */
extern const view_switch switches[];

/* `view` is `style`, resolved. */
void step_switch(const view_switch *which, const zp_view_desc *view, bool backwards,
                 zp_view_desc *style);
/* `choice` is a place among its choices. */
void set_switch(const view_switch *which, size_t choice, zp_view_desc *style);
const char *switch_value(const view_switch *which, const zp_view_desc *view);
/* Whether its value in a resolved view differs from what the scene has with no options. */
bool switch_is_changed(const view_switch *which, const zp_scene *scene, const zp_view_desc *view);

/* What the keys 1 to 9 show: the wireframe, then the others as the library lists them; or NULL. */
const zp_backend *numbered_backend(int number);

#endif
