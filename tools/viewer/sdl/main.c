/* The window, as the program that `zpaint view` becomes. It gets the same command line. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "events.h"
#include "terminal.h"
#include "unused_options.h"
#include "worker.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, MIN_WIDTH = 640, MIN_HEIGHT = 400 };

typedef struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture; /* the last frame */
    SDL_Rect texture_area;
    window_size size;
    event_reader reader;
    worker *worker;
    bool closed, has_new_frame, needs_showing;
} window;

static bool sdl_error(zp_error *error)
{
    return ZP_FAIL(error, ZP_ERROR_IO, "cannot show a window: %s", SDL_GetError());
}

static bool open_display(zp_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* Left to itself, SDL falls back on drivers whose windows nobody can see. */
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
    return SDL_Init(SDL_INIT_VIDEO) == 0 ||
           ZP_FAIL(error, ZP_ERROR_IO,
                   "there is no display to open a window on; 'zpaint compare SCENE -o FILE.png' "
                   "writes the same panels to a file");
}

/* Where a desktop does not scale windows, a dense screen needs a larger one. */
static SDL_Point first_size(const command_options *options)
{
    SDL_Rect desktop;
    if (options->view.width > 0)
        return (SDL_Point){options->view.width, options->view.height};
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0)
        return (SDL_Point){DEFAULT_WIDTH, DEFAULT_HEIGHT};
    const double fit = fmin((double)desktop.w / DEFAULT_WIDTH, (double)desktop.h / DEFAULT_HEIGHT);
    const double scale = fmax(fmin(fit, 1), fit / 1.5);
    return (SDL_Point){(int)lround(scale * DEFAULT_WIDTH), (int)lround(scale * DEFAULT_HEIGHT)};
}

static bool create_window(window *self, const command_options *options, zp_error *error)
{
    const SDL_Point size = first_size(options);
    if (options->view.width > 0 && (size.x < MIN_WIDTH || size.y < MIN_HEIGHT))
        print_warning("--size: the window is at least %dx%d", MIN_WIDTH, MIN_HEIGHT);
    self->handle = SDL_CreateWindow("zpaint", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                    SDL_max(size.x, MIN_WIDTH), SDL_max(size.y, MIN_HEIGHT),
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    self->renderer =
        self->handle ? SDL_CreateRenderer(self->handle, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!self->renderer)
        return sdl_error(error);
    SDL_SetWindowMinimumSize(self->handle, MIN_WIDTH, MIN_HEIGHT);
    return true;
}

/* SDL gives the window and the pointer in the desktop's units, and the viewer works in pixels. */
static void follow_size(window *self)
{
    int units;
    window_size now = {0};
    SDL_GetWindowSize(self->handle, &units, NULL);
    if (SDL_GetRendererOutputSize(self->renderer, &now.width, &now.height) != 0 || now.width < 1 ||
        now.height < 1)
        return;
    now.density = self->reader.density = (double)now.width / units;
    if (now.width != self->size.width || now.height != self->size.height ||
        now.density != self->size.density)
        worker_send(self->worker, (input){INPUT_RESIZE, .size = now});
    self->size = now;
}

static bool upload(window *self, const zp_image *image)
{
    if (self->texture_area.w != image->width || self->texture_area.h != image->height) {
        SDL_DestroyTexture(self->texture);
        self->texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_XRGB8888,
                                          SDL_TEXTUREACCESS_STREAMING, image->width, image->height);
        self->texture_area = (SDL_Rect){0, 0, image->width, image->height};
    }
    return self->texture && SDL_UpdateTexture(self->texture, NULL, image->pixels,
                                              (int)(image->stride * sizeof *image->pixels)) == 0;
}

static bool take_frame(window *self)
{
    const finished_frame *frame = worker_borrow_frame(self->worker);
    const bool ok = !frame->image || upload(self, frame->image);
    const char *title = format_text("%s - zpaint", plain_text(zp_string_text(&frame->title)));
    if (strcmp(SDL_GetWindowTitle(self->handle), title) != 0)
        SDL_SetWindowTitle(self->handle, title);
    release_scratch_texts();
    if (frame->copied)
        SDL_SetClipboardText(frame->copied);
    worker_return_frame(self->worker);
    return ok;
}

/* Until a frame of a new size comes, the last one stays in the corner. */
static bool show(window *self, zp_error *error)
{
    if (self->has_new_frame && !take_frame(self))
        return sdl_error(error);
    if (self->has_new_frame || self->needs_showing) {
        SDL_SetRenderDrawColor(self->renderer, 0xff, 0xff, 0xff, 0xff);
        SDL_RenderClear(self->renderer);
        if (self->texture)
            SDL_RenderCopy(self->renderer, self->texture, NULL, &self->texture_area);
        SDL_RenderPresent(self->renderer);
    }
    self->has_new_frame = self->needs_showing = false;
    return true;
}

static void handle_event(window *self, const SDL_Event *event)
{
    input made;
    const bool is_input = read_event(&self->reader, event, &made);
    if (event->type == SDL_QUIT || (is_input && made.key == 'q')) {
        self->closed = true;
    } else if (is_input) {
        worker_send(self->worker, made);
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F11) {
        const bool full = SDL_GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
        if (!event->key.repeat)
            SDL_SetWindowFullscreen(self->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (event->type == SDL_WINDOWEVENT) {
        follow_size(self);
        self->needs_showing = true;
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        self->has_new_frame |= self->texture != NULL;
        self->texture_area = (SDL_Rect){0}; /* so that the texture is made again */
    } else if (event->type == SDL_USEREVENT) {
        self->has_new_frame = true;
    }
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
}

static void announce_frame(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static bool run_events(window *self, zp_error *error)
{
    follow_size(self);
    while (!self->closed) {
        SDL_Event event;
        if (!SDL_WaitEvent(&event))
            return sdl_error(error);
        do
            handle_event(self, &event);
        while (SDL_PollEvent(&event));
        if (!show(self, error))
            return false;
    }
    return true;
}

static bool view(const command_options *options, zp_error *error)
{
    viewer *state = open_display(error) ? viewer_create(options, error) : NULL;
    if (!state)
        return false;
    warn_of_options_unused_in(options, state->live.scene);
    window self = {0};
    if (create_window(&self, options, error))
        self.worker = worker_start(state, announce_frame, error);
    const bool ok = self.worker && run_events(&self, error);
    /* The window goes at once, even if a slow frame is being drawn. It is left for the process's
     * end to destroy: SDL wakes it through a second connection to the X server, and a wake-up that
     * arrives after the window has been destroyed is a fatal error. */
    SDL_HideWindow(self.handle);
    if (self.worker)
        worker_stop(self.worker);
    viewer_destroy(state);
    return ok;
}

int main(int argc, char **argv)
{
    terminal_start();
    command_options options;
    zp_error error = {0};
    const bool ok =
        parse_options(argc, argv, &options, &error) &&
        (options.command == &view_command || USAGE_ERROR(&error, "run this as 'zpaint view'")) &&
        resolve_options(&options, &error) && view(&options, &error);
    free(options.scenes);
    return ok ? EXIT_SUCCESS : report_failure(&error);
}
