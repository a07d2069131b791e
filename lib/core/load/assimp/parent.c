/* Starts the process that runs Assimp, and listens to it. */
#include "core/load/assimp/wire.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/platform.h"
#include "core/load/text/text.h"

#ifdef ZP_ASSIMP_LIBRARY

typedef struct receiver {
    zp_loader *loader;
    int pipe_end;
    bool hung_up, ended;
    ZP_ARRAY(char) payload;
    zp_index_array textures;
} receiver;

static bool fail_to_start(zp_loader *loader)
{
    return ZP_FAIL(loader->error, errno == ENOMEM ? ZP_ERROR_MEMORY : ZP_ERROR_IO,
                   "cannot start a process for Assimp: %s", strerror(errno));
}

static bool receive(receiver *from, void *into, size_t size)
{
    enum { REPORT_MS = 100 };
    for (char *at = into; size > 0;) {
        if (poll(&(struct pollfd){from->pipe_end, POLLIN, 0}, 1, REPORT_MS) <= 0) {
            if (!zp_loader_progress(from->loader, 0))
                return false;
            continue;
        }
        const ssize_t got = read(from->pipe_end, at, size);
        if (got < 0 && errno == EINTR)
            continue;
        from->hung_up = got <= 0;
        if (from->hung_up)
            return false;
        at += got;
        size -= (size_t)got;
    }
    return true;
}

static bool add_texture(receiver *from, const zp_message *message)
{
    zp_loader *loader = from->loader;
    zp_texture_rule rule;
    memcpy(&rule, from->payload.items, sizeof rule);
    const char *rest = from->payload.items + sizeof rule;
    uint32_t texture;
    return (message->kind == ZP_MESSAGE_TEXTURE_NAME
                ? zp_load_texture_file(loader, rest, rule, &texture)
                : zp_load_texture_bytes(loader, "(embedded)", rest, message->size - sizeof rule,
                                        rule, &texture)) &&
           ZP_PUSH(from->textures, texture, loader->error);
}

static bool act_on(receiver *from, const zp_message *message)
{
    zp_loader *loader = from->loader;
    const char *payload = from->payload.items;
    if (message->kind == ZP_MESSAGE_WARNING) {
        zp_loader_warn(loader, "%s", payload);
        return true;
    }
    if (message->kind == ZP_MESSAGE_OPENED) {
        zp_loader_announce(loader, payload);
        return true;
    }
    if (message->kind == ZP_MESSAGE_MESH)
        return zp_receive_mesh(loader, payload, message->size, &from->textures);
    if (message->kind == ZP_MESSAGE_END && message->size == sizeof(zp_vec3)) {
        memcpy(&loader->hints.camera.up, payload, sizeof(zp_vec3));
        return from->ended = true;
    }
    if (message->kind != ZP_MESSAGE_FAILURE && message->size >= sizeof(zp_texture_rule))
        return add_texture(from, message);
    if (strstr(payload, "bad_alloc"))
        return ZP_FAIL(loader->error, ZP_ERROR_MEMORY,
                       "Assimp ran out of memory; the file is probably damaged");
    return ZP_BAD_INPUT(loader, "%s", payload);
}

static bool receive_all(receiver *from)
{
    while (!from->ended) {
        zp_message message;
        if (!receive(from, &message, sizeof message) ||
            !ZP_RESERVE(from->payload, ZP_MIN(message.size, SIZE_MAX - 1) + 1,
                        from->loader->error) ||
            !receive(from, from->payload.items, message.size))
            return false;
        from->payload.items[message.size] = '\0';
        if (!act_on(from, &message))
            return false;
    }
    return true;
}

static bool explain_death(zp_loader *loader, const zp_import *import, int status)
{
    const int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal_number == SIGXCPU || signal_number == SIGALRM)
        return ZP_FAIL(loader->error, ZP_ERROR_LIMIT,
                       "Assimp was stopped at the limit of %.0f s for a file of this size; the "
                       "file is probably damaged",
                       import->seconds);
    return ZP_BAD_INPUT(loader, "Assimp crashed; the file is probably damaged");
}

static bool import_apart(zp_loader *loader, const zp_import *import)
{
    int ends[2];
    if (!zp_open_pipe(ends))
        return fail_to_start(loader);
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        zp_import_in_child(import, ends[1]);
    }
    const bool started = child > 0 || fail_to_start(loader);
    close(ends[1]);

    receiver from = {.loader = loader, .pipe_end = ends[0]};
    const bool succeeded = started && receive_all(&from);
    if (started && !from.hung_up)
        kill(child, SIGKILL); /* it waits for this, so that its id cannot have been reused */
    close(ends[0]);
    int status = 0;
    while (started && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;

    free(from.payload.items);
    free(from.textures.items);
    return from.hung_up ? explain_death(loader, import, status) : succeeded;
}

#else

static bool import_apart(zp_loader *loader, const zp_import *import)
{
    (void)import;
#ifdef __EMSCRIPTEN__
    return ZP_BAD_INPUT(loader, "this format needs Assimp, which the page does not have; save the "
                                "model as OBJ, or as glTF with no compression");
#else
    return ZP_BAD_INPUT(loader, "this format needs Assimp, and zpaint was built without it; "
                                "install libassimp-dev and build again");
#endif
}

#endif

/* The limits leave room for compressed formats, which unpack to a hundred times their size. */
static bool import_within_limits(zp_loader *loader, zp_gltf_info gltf)
{
    const double megabytes = fmin((double)loader->size + gltf.buffer_bytes, 1e11) / 1e6;
    const zp_import import = {loader->path, gltf, 5 + 5 * megabytes, 1e9 + 3e8 * megabytes};
    return import_apart(loader, &import);
}

bool zp_read_with_assimp(zp_loader *loader)
{
    static const struct {
        const char *extensions, *doubts;
    } partly_read[] = {
        {"zae", "polygons with holes, splines and morphs"},
        {"amf", "curved triangles, constellations, colour formulas and textures"},
        {"3ds ase", "hidden flags, pivots, masks and layered textures"},
        {"x3d", "prototypes, text, NURBS and inlined files"},
        {"ifc", "openings, curved or clipped solids and whole elements"},
        {"lwo ac", "subdivision, curves and layered textures"},
        {"ms3d x", "hidden flags, poses and texture settings"},
    };
    if (!import_within_limits(loader, (zp_gltf_info){0}))
        return false;
    for (size_t i = 0; i < ZP_COUNT_OF(partly_read); i++)
        if (zp_word_among(zp_extension_of(loader->path), partly_read[i].extensions))
            zp_loader_warn(loader, "this format is read only in part: %s may be missing or wrong",
                           partly_read[i].doubts);
    return true;
}

bool zp_read_gltf_with_assimp(zp_loader *loader, const json_t *root)
{
    zp_gltf_info info = {0};
    return zp_inspect_gltf(loader, root, &info) && import_within_limits(loader, info);
}
