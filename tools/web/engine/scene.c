/* The scene that is open. It has the native window's viewer, and the page stands for the window. */
#include <stdlib.h>

#include "calls.h"
#include "present/write/format.h"
#include "text.h"

static command_line *shown_line;
static viewer *shown;

viewer *open_viewer(zp_error *error)
{
    if (!shown)
        zp_error_set(error, ZP_ERROR_ARGUMENT, "no scene is open");
    return shown;
}

/* After a failure the last good scene stays. */
json_t *open_scene(json_t *arguments, zp_error *error)
{
    command_line *line = read_command_line(json_object_get(arguments, "words"), error);
    viewer *opened = line ? viewer_create(&line->options, error) : NULL;
    if (!opened) {
        command_line_destroy(line);
        return NULL;
    }
    close_lesson();
    viewer_destroy(shown);
    command_line_destroy(shown_line);
    shown = opened;
    shown_line = line;
    shown->is_one_panel = true;
    /* The files last only as long as this call, so they are not watched. */
    zp_text_release(&shown->watch.paths, NULL);
    shown->watch = (file_watch){0};
    return json_null();
}

json_t *next_frame(json_t *arguments, zp_error *error)
{
    if (!open_viewer(error))
        return NULL;
    const json_t *actions = json_object_get(arguments, "actions");
    if (json_array_size(actions) > 0)
        close_lesson();
    for (size_t i = 0; i < json_array_size(actions); i++)
        apply_action(shown, json_array_get(actions, i));

    const double wait_ms = viewer_update(shown);
    json_t *frame = shown->stale == FRESH ? json_null() : frame_json(shown);
    shown->stale = FRESH;
    zp_string_clear(&shown->problem);
    zp_string_clear(&shown->notice);
    return json_pack("{so so sb}", "frame", frame, "waitMs", zp_json_number(wait_ms), "needsBuild",
                     shown->live.builder.running);
}

json_t *save_view(json_t *arguments, zp_error *error)
{
    if (!open_viewer(error))
        return NULL;
    const char *extension = json_string_value(json_object_get(arguments, "format"));
    live_await(&shown->live, &shown->settings.backends);
    viewer_change(shown, STALE_VIEW);
    return write_view(shown, format_text("view.%s", extension), error) ? json_null() : NULL;
}

json_t *view_command_line(json_t *arguments, zp_error *error)
{
    (void)arguments;
    return open_viewer(error) ? zp_json_string(view_command_text(shown)) : NULL;
}
