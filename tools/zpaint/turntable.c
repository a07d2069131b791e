#include "turntable.h"

#include "outputs.h"
#include "present/write/format.h"
#include "terminal.h"

enum { DEFAULT_FRAMES = 72 };

bool resolve_turntable(command_options *options, zp_error *error)
{
    if (!(options->command->formats & ANIMATED_FORMATS))
        return true;
    const bool animated = zp_format_is_animated(options->format);
    if (options->frames_per_second > 0 && !animated)
        return USAGE_ERROR(error, "--fps needs a GIF or a WebP after -o");
    if (options->frames == 0 && animated)
        options->frames = DEFAULT_FRAMES;
    if (options->frames == 0)
        return true;
    if (options->crop || options->depth_map || options->overdraw_map)
        return USAGE_ERROR(error, "--%s is for one picture, not a turntable",
                           options->crop        ? "crop"
                           : options->depth_map ? "depth-map"
                                                : "overdraw-map");
    if (!options->output || animated != is_numbered(options->output))
        return true;
    if (animated)
        return USAGE_ERROR(error, "%s: an animation is one file, so it takes no frame number",
                           options->output);
    return USAGE_ERROR(
        error,
        "--frames needs %%d or %%03d in -o, as in frame%%03d.png, or a GIF or WebP to write");
}

static bool draw_frames(const command_options *options, const zp_orbit *orbit, frame_function *draw,
                        void *user, zp_error *error)
{
    const bool numbered = options->output && !options->animation;
    for (int frame = 0; numbered && frame < options->frames; frame++)
        if (!check_output(numbered_path(options->output, (size_t)frame), error))
            return false;

    for (int frame = 0; frame < options->frames; frame++) {
        show_progress("drawing the frames", (double)frame / options->frames);
        const zp_view_desc view = zp_turntable_view(orbit, frame, options->frames);
        command_options own = *options;
        own.output = numbered ? numbered_path(options->output, (size_t)frame) : options->output;
        own.json = false;
        if (!draw(&own, &view, user, error))
            return false;
    }
    return true;
}

bool run_turntable(const command_options *options, const zp_scene *scene, const zp_view_desc *view,
                   frame_function *draw, void *user, zp_error *error)
{
    zp_orbit orbit;
    if (!zp_orbit_turntable(scene, view, options->frames, &orbit, error))
        return false;
    if (!zp_format_is_animated(options->format))
        return draw_frames(options, &orbit, draw, user, error);

    command_options own = *options;
    own.animation = zp_animation_open(
        options->output, &(zp_animation_desc){options->format, options->frames_per_second}, error);
    if (own.animation && draw_frames(&own, &orbit, draw, user, error))
        return zp_animation_commit(own.animation, error);
    zp_animation_discard(own.animation);
    return false;
}
