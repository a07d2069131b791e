/* Going round a scene: turntables, and the search for a back end's worst view. */
#ifndef ZPAINT_SWEEP_H
#define ZPAINT_SWEEP_H

#include <zpaint/render.h>

ZP_BEGIN_API

/* In degrees. Azimuth runs counter-clockwise about the camera's up, from the scene's front: -y if z
 * is up, else +z. */
typedef struct zp_bearing {
    double azimuth, elevation;
} zp_bearing;

/* Views with one target, one distance and one projection. */
typedef struct zp_orbit {
    zp_view_desc view; /* resolved; zp_orbit_view moves its eye */
    double distance;
    zp_bearing start; /* of the view that the orbit was made from */
} zp_orbit;

/* Takes a view that is not resolved, and keeps what it gives. Unless that includes an eye, it fits
 * the scene in each of `frames` views, evenly spaced in azimuth from the start. The projection is
 * the one that a given eye would get, so an eye, a target and an up are enough to repeat a view. */
bool zp_orbit_turntable(const zp_scene *scene, const zp_view_desc *view, int frames,
                        zp_orbit *orbit, zp_error *error);

zp_view_desc zp_orbit_view(const zp_orbit *orbit, zp_bearing bearing);
zp_view_desc zp_turntable_view(const zp_orbit *orbit, int frame, int frames);

typedef struct zp_sweep_desc {
    const zp_renderer *renderer;
    zp_view_desc view; /* as for zp_orbit_turntable */
    size_t views;      /* about this many; 0: from 600 to 6000, fewer for larger scenes */
    zp_listener listener;
} zp_sweep_desc;

typedef struct zp_sweep_view {
    zp_bearing bearing;
    size_t wrong_pixels, covered_pixels;
} zp_sweep_view;

typedef struct zp_sweep {
    zp_orbit orbit;
    /* First come `grid_count` views that stand for equal areas, in `row_count` rows of elevation.
     * The rest refine the peaks. All but the worst may be judged by the z-buffer. */
    zp_sweep_view *views;
    size_t view_count, grid_count, row_count;
    size_t *row_starts; /* one more than there are rows */
    size_t worst;       /* the first view with most wrong pixels */
} zp_sweep;

zp_sweep *zp_sweep_run(const zp_sweep_desc *desc, zp_error *error);
void zp_sweep_destroy(zp_sweep *sweep); /* accepts NULL */

ZP_END_API

#endif
