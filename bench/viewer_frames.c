/* Times the viewer's own frames with no display, from a mouse event to the window's finished image:
 * three back ends, their error maps, the counts and the keys.
 *
 *     viewer_frames bench SCENE... [OPTION...]
 *
 * The command line is that of `zpaint bench`, but --size is the window's. It prints JSON. */
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "analysis/measure/measure.h"
#include "command.h"
#include "screen.h"
#include "terminal.h"

enum { WARM_UP_FRAMES = 3, DEFAULT_FRAMES = 31 };

typedef struct frame_cost {
    double wall_ms, cpu_ms;
} frame_cost;

static double cpu_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* The scene is dragged to and fro, so that the camera stays the one that was asked for. */
static bool draw_frame(viewer *state, screen screens[2], int number, bool moving, zp_error *error)
{
    handle_input(state, &(input){INPUT_MOVE, .at = {number % 2, 0}});
    if (moving)
        viewer_update(state);
    else
        viewer_draw_pictures(state, false);
    return draw_screen(&screens[number % 2], state, error) &&
           (!*zp_string_text(&state->problem) ||
            ZP_FAIL(error, ZP_ERROR_INPUT, "%s", zp_string_text(&state->problem)));
}

static bool time_frames(viewer *state, int count, bool moving, frame_cost *cost, zp_error *error)
{
    screen screens[2] = {{0}};
    double *times = zp_alloc(2 * (size_t)count, sizeof *times, error);
    bool ok = times != NULL;
    for (int i = 0; ok && i < WARM_UP_FRAMES + count; i++) {
        const frame_cost start = {zp_now_ms(), cpu_ms()};
        ok = draw_frame(state, screens, i, moving, error);
        if (i >= WARM_UP_FRAMES) {
            times[i - WARM_UP_FRAMES] = zp_now_ms() - start.wall_ms;
            times[i - WARM_UP_FRAMES + count] = cpu_ms() - start.cpu_ms;
        }
    }
    if (ok)
        *cost = (frame_cost){zp_spread_of(times, (size_t)count).median,
                             zp_spread_of(times + count, (size_t)count).median};
    free(times);
    zp_image_destroy(screens[0].image);
    zp_image_destroy(screens[1].image);
    return ok;
}

static bool prepare(viewer *state, zp_error *error)
{
    const zp_view_desc *view = &state->options->view;
    const backend_list *backends = &state->settings.backends;
    if (view->width > 0)
        handle_input(state, &(input){INPUT_RESIZE, .size = {view->width, view->height, 1}});
    live_await(&state->live, backends);
    viewer_change(state, STALE_VIEW);
    for (size_t i = 0; i < backends->count; i++) {
        const renderer_slot *slot = live_slot_of(&state->live, backends->items[i]);
        if (!slot->renderer)
            return ZP_FAIL(error, slot->refusal.status, "%s", slot->refusal.message);
    }
    state->pointer.drag = DRAG_TURN;
    return true;
}

static bool measure(const command_options *options, zp_error *error)
{
    const int frames = options->frames > 0 ? options->frames : DEFAULT_FRAMES;
    viewer *state = viewer_create(options, error);
    frame_cost resting, moving;
    const bool ok = state && prepare(state, error) &&
                    time_frames(state, frames, false, &resting, error) &&
                    time_frames(state, frames, true, &moving, error);
    const zp_view_desc *view = ok ? &state->pictures.request.view : NULL;
    if (ok)
        printf("{\"frame_ms\": %.3f, \"cpu_ms\": %.3f, \"samples\": %d, \"resting_ms\": %.3f, "
               "\"resting_cpu_ms\": %.3f, \"panel_pixels\": %d}\n",
               moving.wall_ms, moving.cpu_ms, view->samples, resting.wall_ms, resting.cpu_ms,
               view->width * view->height);
    viewer_destroy(state);
    return ok;
}

int main(int argc, char **argv)
{
    terminal_start();
    command_options options;
    zp_error error = {0};
    const bool ok = parse_options(argc, argv, &options, &error) &&
                    ((options.command == &bench_command && options.scene_count > 0) ||
                     USAGE_ERROR(&error, "usage: viewer_frames bench SCENE... [OPTION...]")) &&
                    resolve_options(&options, &error) && measure(&options, &error);
    free(options.scenes);
    return ok ? EXIT_SUCCESS : report_failure(&error);
}
