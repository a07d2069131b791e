/* Going forward and back through the drawing, a polygon at a time. */
#include "viewer.h"

#include <math.h>

static const double leaps = 20;
/* Milliseconds: playing takes this long in all, but no longer than this for one polygon. */
static const double playing_time = 8000, slowest_step = 800, quickest_frame = 16;

/* The position after the last polygon is the finished picture, with no polygon marked. */
static double end_of(viewer *self)
{
    if (self->scrub.drawn == ALL_POLYGONS) {
        const picture_request request = viewer_request(self);
        if (live_prepare(&self->live, &request.backends, false))
            viewer_change(self, STALE_VIEW);
        self->scrub.total = count_polygons(&self->live, &request);
    }
    return (double)self->scrub.total + 1;
}

static void go_to(viewer *self, double position)
{
    scrubber *scrub = &self->scrub;
    scrub->drawn = position > (double)scrub->total ? ALL_POLYGONS : (size_t)fmax(position, 0);
    scrub->playing &= scrub->drawn != ALL_POLYGONS;
    viewer_move(self, STALE_DETAILS);
}

void scrub_step(viewer *self, bool backwards, bool leap)
{
    const double end = end_of(self), stride = leap ? ceil(end / leaps) : 1;
    double from = fmin((double)self->scrub.drawn, end);
    if (self->scrub.drawn == ALL_POLYGONS && !backwards)
        from = 0;
    self->scrub.playing = false;
    go_to(self, backwards ? from - stride : from + stride);
}

void scrub_to(viewer *self, double share)
{
    self->scrub.playing = false;
    go_to(self, share >= 1 ? INFINITY : round(share * end_of(self)));
}

void scrub_play_or_pause(viewer *self)
{
    const bool playing = !self->scrub.playing;
    if (self->scrub.drawn == ALL_POLYGONS)
        scrub_to(self, 0);
    self->scrub.playing = playing;
    self->scrub.stepped_at = zp_now_ms();
}

double update_scrubbing(viewer *self)
{
    scrubber *scrub = &self->scrub;
    if (!scrub->playing)
        return INFINITY;
    const double step_ms = fmin(playing_time / end_of(self), slowest_step);
    const double steps = floor((zp_now_ms() - scrub->stepped_at) / step_ms);
    if (steps > 0) {
        scrub->stepped_at += steps * step_ms;
        go_to(self, (double)scrub->drawn + steps);
    }
    return fmax(scrub->stepped_at + step_ms - zp_now_ms(), quickest_frame);
}
