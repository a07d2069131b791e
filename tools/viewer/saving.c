/* Taking the view away: as a file, or as a command. */
#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/scene/scene.h"
#include "core/view/line_styles.h"
#include "outputs.h"
#include "present/write/format.h"
#include "terminal.h"
#include "vector_output.h"
#include "view_options.h"

static const char *free_name(zp_format format)
{
    for (unsigned number = 1;; number++) {
        struct stat status;
        const char *name = format_text("zpaint-%u.%s", number, zp_format_name(format));
        if (lstat(name, &status) != 0)
            return name;
    }
}

/* The window's panels are small for a slide, so theirs are drawn again, at least this wide. */
static picture_request request_for_file(const viewer *self)
{
    picture_request request = viewer_request(self);
    zp_view_desc *view = &request.view;
    const int scale = (int)ceil((double)ZP_PANEL_WIDTH / view->width);
    view->width *= scale;
    view->height *= scale;
    zp_scale_line_widths(view, scale);
    view->font_size *= scale;
    request.pick.is_set = false;
    return request;
}

static bool add_panels(zp_sheet *sheet, const pictures *drawn, bool stacked, zp_error *error)
{
    const size_t count = drawn->request.backends.count;
    const size_t panels = drawn->request.map == MAP_NONE ? count : 2 * count;
    for (size_t i = 0; i < panels; i++) {
        const panel_pair *pair = &drawn->pairs[stacked ? i % count : i / 2];
        zp_panel panel = (stacked ? i < count : i % 2 == 0) ? pair->picture : pair->map;
        panel.owns_image = false;
        if (!zp_figure_add_panel(sheet, &panel, error))
            return false;
    }
    return true;
}

static zp_sheet *make_sheet(const viewer *self, const pictures *drawn, zp_error *error)
{
    const picture_request *request = &drawn->request;
    const bool stacked = request->backends.count > 1 || request->map == MAP_NONE;
    const zp_figure_desc desc = {.title = zp_string_text(&self->title),
                                 .caption = zp_scene_caption(self->live.scene),
                                 .panel_width = request->view.width,
                                 .panel_height = request->view.height,
                                 .columns = stacked ? (int)request->backends.count : 2};
    zp_sheet *sheet = zp_figure_create(&desc, error);
    zp_legend_key keys[ZP_MAX_ERROR_KEYS];
    const bool ok = sheet && add_panels(sheet, drawn, stacked, error) &&
                    zp_figure_add_keys(sheet, keys, pictures_keys(drawn, keys), error);
    if (ok && drawn->heat)
        sheet->bar = drawn->bar;
    return zp_figure_finish(sheet, ok, error);
}

/* A finished picture can be paths, unless it shows a fault that only pixels have. */
static void paint_with_paths(const command_options *options, pictures *drawn, vector_panel *panels)
{
    for (size_t i = 0; i < drawn->request.backends.count; i++) {
        panel_pair *pair = &drawn->pairs[i];
        if (!pair->verdict || !zp_can_draw_paths(pair->verdict->backend, &drawn->request.view) ||
            pair->picture.owns_image)
            continue;
        panels[i] = (vector_panel){options, pair->verdict->renderer, &drawn->request.view};
        pair->picture.paint = paint_vector_panel;
        pair->picture.user = &panels[i];
    }
}

static bool write_pictures(const viewer *self, const pictures *rastered, const char *path,
                           zp_format format, zp_error *error)
{
    const command_options options = {
        .output = path, .format = format, .dpi = format == ZP_FORMAT_SVG ? CSS_DPI : 0};
    vector_panel panels[MAX_BACKENDS];
    pictures drawn = *rastered;
    if (zp_format_is_vector(format))
        paint_with_paths(&options, &drawn, panels);

    const picture_request *request = &drawn.request;
    const panel_pair *first = &drawn.pairs[0];
    if (request->backends.count > 1 || request->map != MAP_NONE || !first->verdict)
        return save_sheet(&options, make_sheet(self, &drawn, error), path, format, error);
    if (!first->picture.paint)
        return save_image(&options, first->picture.image, path, format, error);
    zp_drawing_info unused;
    return render_paths(&options, first->verdict->renderer, &request->view, &unused, error);
}

bool write_view(viewer *self, const char *path, zp_error *error)
{
    const picture_request request = request_for_file(self);
    pictures drawn = {0};
    const bool ok = pictures_draw(&drawn, &self->live, &request, false, error) &&
                    write_pictures(self, &drawn, path, zp_format_of(path), error);
    pictures_free(&drawn);
    return ok;
}

void save_picture(viewer *self, zp_format format)
{
    const backend_list *backends = &self->settings.backends;
    if (live_prepare(&self->live, backends, false))
        viewer_change(self, STALE_VIEW);
    self->waiting_save = live_is_busy(&self->live, backends) ? format : ZP_FORMAT_UNKNOWN;
    if (self->waiting_save) {
        viewer_notify(self, "Saving once the tree is built");
        return;
    }
    const char *name = free_name(format);
    zp_error error;
    if (write_view(self, name, &error)) {
        viewer_notify(self, "Saved %s", name);
        print_hint("saved %s", name);
    } else {
        viewer_show_error(self, &error);
    }
}

const char *view_command_text(const viewer *self)
{
    const viewer_settings *settings = &self->settings;
    const backend_list *backends = &settings->backends;
    const bool compares = backends->count > 1 || settings->map == MAP_ERRORS;
    const zp_view_desc view = viewer_view(self);
    const char *name = free_name(ZP_FORMAT_PNG);

    scratch_text line = EMPTY_TEXT;
    append_text(&line, "zpaint %s", compares ? "compare" : "render");
    for (size_t i = 0; i < self->sources.texts.count; i++) {
        const char *source = self->sources.texts.items[i];
        append_shell_word(&line,
                          source[0] == '-' && source[1] ? format_text("./%s", source) : source);
    }
    for (size_t i = 0; i < backends->count; i++)
        append_text(&line, "%s%s", i == 0 ? " -b " : ",", backends->items[i]->name);
    append_text(&line, " %s", view_options_text(self->options, self->live.scene, &view));
    if (!compares && settings->map != MAP_NONE)
        append_text(&line, " --%s-map map-%s", settings->map == MAP_DEPTH ? "depth" : "overdraw",
                    name);
    append_text(&line, " -o %s", name);
    return line.text;
}

void print_view_command(viewer *self)
{
    const char *text = view_command_text(self);
    puts(text);
    fflush(stdout);
    free(self->copied);
    self->copied = zp_copy_text(text, NULL);

    const bool has_moved = self->live.has_moved || self->live.move_waits;
    if (has_moved)
        print_warning("the command shows the objects where the scene has them; S saves this view");
    viewer_notify(self, "Printed and copied the command%s",
                  has_moved ? ", which does not move objects" : "");
}
