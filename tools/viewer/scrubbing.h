/* Going forward and back through the drawing, a polygon at a time. */
#ifndef ZPAINT_VIEWER_SCRUBBING_H
#define ZPAINT_VIEWER_SCRUBBING_H

#include "viewer.h"

/* From the finished picture, a step back shows the last polygon and a step on the first. A `leap`
 * is a twentieth of the way. */
void scrub_step(viewer *self, bool backwards, bool leap);
/* From 0, before the first polygon, to 1, the finished picture. */
void scrub_to(viewer *self, double share);
double scrub_share(const scrubber *scrub);
void scrub_play_or_pause(viewer *self);

/* Learns how many polygons the pictures that were just drawn had. */
void scrub_follow_pictures(viewer *self);
/* Plays on. Returns a wait as viewer_update does. */
double update_scrubbing(viewer *self);

#endif
