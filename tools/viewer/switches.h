/* The settings that one key each steps through. */
#ifndef ZPAINT_VIEWER_SWITCHES_H
#define ZPAINT_VIEWER_SWITCHES_H

#include <zpaint/render.h>

typedef struct view_switch {
    char key;
    const char *name;
    /* Which choice a resolved view has; one past the last if it is none of them. */
    size_t (*current)(const zp_view_desc *view);
    void (*choose)(zp_view_desc *style, size_t choice);
    const char *const *choices; /* ending in NULL */
} view_switch;

/* NULL past the last. */
const view_switch *switch_at(size_t index);

/* `view` is `style`, resolved. */
void step_switch(const view_switch *which, const zp_view_desc *view, bool backwards,
                 zp_view_desc *style);
const char *switch_value(const view_switch *which, const zp_view_desc *view);

/* What the keys 1 to 9 show: the wireframe, then the others as the library lists them; or NULL. */
const zp_backend *numbered_backend(int number);

#endif
