#include "window.h"

#include <math.h>

#include "events.h"
#include "terminal.h"
#include "worker.h"

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720, LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };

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

static bool fail_as_sdl_says(zp_error *error)
{
    return ZP_FAIL(error, ZP_ERROR_IO, "cannot show a window: %s", SDL_GetError());
}

bool open_display(zp_error *error)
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
        return (SDL_Point){USUAL_WIDTH, USUAL_HEIGHT};
    const double fit = fmin((double)desktop.w / USUAL_WIDTH, (double)desktop.h / USUAL_HEIGHT);
    const double scale = fmax(fmin(fit, 1), fit / 1.5);
    return (SDL_Point){(int)lround(scale * USUAL_WIDTH), (int)lround(scale * USUAL_HEIGHT)};
}

static bool create_window(window *own, const command_options *options, zp_error *error)
{
    const SDL_Point size = first_size(options);
    if (options->view.width > 0 && (size.x < LEAST_WIDTH || size.y < LEAST_HEIGHT))
        print_warning("--size: the window is at least %dx%d", LEAST_WIDTH, LEAST_HEIGHT);
    own->handle = SDL_CreateWindow("zpaint", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                   SDL_max(size.x, LEAST_WIDTH), SDL_max(size.y, LEAST_HEIGHT),
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    own->renderer =
        own->handle ? SDL_CreateRenderer(own->handle, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!own->renderer)
        return fail_as_sdl_says(error);
    SDL_SetWindowMinimumSize(own->handle, LEAST_WIDTH, LEAST_HEIGHT);
    return true;
}

/* SDL gives the window and the pointer in the desktop's units, and the viewer works in pixels. */
static void follow_size(window *own)
{
    int units;
    window_size now = {0};
    SDL_GetWindowSize(own->handle, &units, NULL);
    if (SDL_GetRendererOutputSize(own->renderer, &now.width, &now.height) != 0 || now.width < 1 ||
        now.height < 1)
        return;
    now.density = own->reader.density = (double)now.width / units;
    if (now.width != own->size.width || now.height != own->size.height ||
        now.density != own->size.density)
        worker_send(own->worker, (input){INPUT_RESIZE, .size = now});
    own->size = now;
}

static bool upload(window *own, const zp_image *image)
{
    if (own->texture_area.w != image->width || own->texture_area.h != image->height) {
        SDL_DestroyTexture(own->texture);
        own->texture = SDL_CreateTexture(own->renderer, SDL_PIXELFORMAT_XRGB8888,
                                         SDL_TEXTUREACCESS_STREAMING, image->width, image->height);
        own->texture_area = (SDL_Rect){0, 0, image->width, image->height};
    }
    return own->texture && SDL_UpdateTexture(own->texture, NULL, image->pixels,
                                             (int)(image->stride * sizeof *image->pixels)) == 0;
}

static void set_title(const window *own, const char *scene)
{
    const char *title = format_text("%s - zpaint", plain_text(scene));
    if (strcmp(SDL_GetWindowTitle(own->handle), title) != 0)
        SDL_SetWindowTitle(own->handle, title);
    release_scratch_texts();
}

static bool take_frame(window *own)
{
    const finished_frame *frame = worker_borrow_frame(own->worker);
    const bool ok = !frame->image || upload(own, frame->image);
    set_title(own, zp_string_text(&frame->title));
    if (frame->copied)
        SDL_SetClipboardText(frame->copied);
    worker_return_frame(own->worker);
    return ok;
}

/* Until a frame of a new size comes, the last one stays in the corner. */
static bool show(window *own, zp_error *error)
{
    if (own->has_new_frame && !take_frame(own))
        return fail_as_sdl_says(error);
    if (own->has_new_frame || own->needs_showing) {
        SDL_SetRenderDrawColor(own->renderer, 0xff, 0xff, 0xff, 0xff);
        SDL_RenderClear(own->renderer);
        if (own->texture)
            SDL_RenderCopy(own->renderer, own->texture, NULL, &own->texture_area);
        SDL_RenderPresent(own->renderer);
    }
    own->has_new_frame = own->needs_showing = false;
    return true;
}

static void toggle_full_screen(const window *own)
{
    const bool full = SDL_GetWindowFlags(own->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(own->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void handle_event(window *own, const SDL_Event *event)
{
    input made;
    const bool is_input = read_event(&own->reader, event, &made);
    if (event->type == SDL_QUIT || (is_input && made.key == 'q')) {
        own->closed = true;
    } else if (is_input) {
        worker_send(own->worker, made);
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F11) {
        if (!event->key.repeat)
            toggle_full_screen(own);
    } else if (event->type == SDL_WINDOWEVENT) {
        follow_size(own);
        own->needs_showing = true;
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        own->has_new_frame |= own->texture != NULL;
        own->texture_area = (SDL_Rect){0}; /* so that the texture is made again */
    } else if (event->type == SDL_USEREVENT) {
        own->has_new_frame = true;
    }
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
}

static void announce_frame(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static bool run_events(window *own, zp_error *error)
{
    follow_size(own);
    while (!own->closed) {
        SDL_Event event;
        if (!SDL_WaitEvent(&event))
            return fail_as_sdl_says(error);
        do
            handle_event(own, &event);
        while (SDL_PollEvent(&event));
        if (!show(own, error))
            return false;
    }
    return true;
}

bool run_window(viewer *state, zp_error *error)
{
    window own = {0};
    if (create_window(&own, state->options, error))
        own.worker = worker_start(state, announce_frame, error);
    const bool ok = own.worker && run_events(&own, error);
    /* The window goes at once, even if a slow frame is being drawn. It is left for the process's
     * end to destroy: SDL wakes it through a second connection to the X server, and a wake-up that
     * arrives after the window has been destroyed is a fatal error. */
    SDL_HideWindow(own.handle);
    if (own.worker)
        worker_stop(own.worker);
    return ok;
}
