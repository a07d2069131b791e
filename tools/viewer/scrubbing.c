#include "scrubbing.h"

#include <math.h>

static const double leaps = 20;
/* Milliseconds: playing takes this long in all, but no longer than this for one polygon. */
static const double playing_time = 8000, slowest_step = 800, quickest_frame = 16;

/* The position after the last polygon is the finished picture, with no polygon marked. */
static double end_of(viewer *own)
{
    if (own->scrub.drawn == ALL_POLYGONS) {
        const picture_request request = viewer_request(own);
        if (stage_prepare(&own->stage, &request.backends, false))
            viewer_change(own, STALE_VIEW);
        own->scrub.total = count_polygons(&own->stage, &request);
    }
    return (double)own->scrub.total + 1;
}

static void go_to(viewer *own, double position)
{
    scrubber *scrub = &own->scrub;
    scrub->drawn = position > (double)scrub->total ? ALL_POLYGONS : (size_t)fmax(position, 0);
    scrub->playing &= scrub->drawn != ALL_POLYGONS;
    viewer_move(own, STALE_DETAILS);
}

void scrub_step(viewer *own, bool backwards, bool leap)
{
    const double end = end_of(own), stride = leap ? ceil(end / leaps) : 1;
    double from = fmin((double)own->scrub.drawn, end);
    if (own->scrub.drawn == ALL_POLYGONS && !backwards)
        from = 0;
    own->scrub.playing = false;
    go_to(own, backwards ? from - stride : from + stride);
}

void scrub_to(viewer *own, double share)
{
    own->scrub.playing = false;
    go_to(own, share >= 1 ? INFINITY : round(share * end_of(own)));
}

double scrub_share(const scrubber *scrub)
{
    return fmin((double)scrub->drawn / ((double)scrub->total + 1), 1);
}

void scrub_play_or_pause(viewer *own)
{
    const bool playing = !own->scrub.playing;
    if (own->scrub.drawn == ALL_POLYGONS)
        scrub_to(own, 0);
    own->scrub.playing = playing;
    own->scrub.stepped_at = zp_now_ms();
}

void scrub_follow_pictures(viewer *own)
{
    own->scrub.total = 0;
    for (size_t i = 0; i < own->pictures.request.backends.count; i++)
        if (own->pictures.pairs[i].stop.total > own->scrub.total)
            own->scrub.total = own->pictures.pairs[i].stop.total;
}

double update_scrubbing(viewer *own)
{
    scrubber *scrub = &own->scrub;
    if (!scrub->playing)
        return INFINITY;
    const double step_ms = fmin(playing_time / end_of(own), slowest_step);
    const double steps = floor((zp_now_ms() - scrub->stepped_at) / step_ms);
    if (steps > 0) {
        scrub->stepped_at += steps * step_ms;
        go_to(own, (double)scrub->drawn + steps);
    }
    return fmax(scrub->stepped_at + step_ms - zp_now_ms(), quickest_frame);
}
