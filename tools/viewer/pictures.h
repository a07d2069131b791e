/* What the panels hold: for each back end a picture and a map, with their labels. */
#ifndef ZPAINT_VIEWER_PICTURES_H
#define ZPAINT_VIEWER_PICTURES_H

#include "live_scene.h"
#include "present/figure/error_map.h"

typedef enum map_kind { MAP_NONE, MAP_ERRORS, MAP_DEPTH, MAP_OVERDRAW } map_kind;

#define ALL_POLYGONS SIZE_MAX

typedef struct picked_pixel {
    bool is_set;
    int x, y;
} picked_pixel;

typedef struct picture_request {
    zp_view_desc view; /* resolved */
    backend_list backends;
    map_kind map;
    size_t drawn; /* how many polygons each back end has got through, or ALL_POLYGONS */
    picked_pixel pick;
    bool draft; /* judge by the z-buffer, and find no causes and no history */
    bool warm_times;
} picture_request;

typedef struct panel_pair {
    const char *name; /* the back end's title, and the settings in force */
    zp_panel picture, map;
    const zp_verdict *verdict; /* NULL while it is being built, or if it refused */
    zp_draw_limit limit;
    zp_image heat; /* its part of the heat map */
} panel_pair;

/* Start from {0}. */
typedef struct pictures {
    picture_request request;
    panel_pair pairs[MAX_BACKENDS];
    zp_comparison *comparison;
    zp_error refusals[MAX_BACKENDS]; /* of the back ends that it lacks */
    zp_pixel_history *history;
    zp_image *heat; /* all the back ends' maps, one under another, so that they share a scale */
    zp_color_bar bar;
    zp_text_arena texts; /* of the panels */
} pictures;

/* With `same_view`, only the request's `drawn` and `pick` have changed since the last call, and
 * nothing in the scene, so the comparison is kept. After a failure they are empty. */
bool pictures_draw(pictures *self, live_scene *live, const picture_request *request, bool same_view,
                   zp_error *error);
void pictures_free(pictures *self);

/* Brings the messages of back ends that are being built up to date. */
void pictures_show_progress(pictures *self, live_scene *live);

/* The legend of the colours in the error maps, if those are shown. Returns how many keys it has. */
size_t pictures_keys(const pictures *self, zp_legend_key keys[ZP_MAX_ERROR_KEYS]);

/* The most polygons that any of the back ends takes. */
size_t count_polygons(live_scene *live, const picture_request *request);

#endif
