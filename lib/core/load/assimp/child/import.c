/* Confines the child process, and has Assimp read the file. */
#include "core/load/assimp/child/child.h"

#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/platform.h"
#include "core/load/text/text.h"

/* Never above the hard limit. Returns what the soft limit was. */
static rlim_t set_limit(int resource, rlim_t value, bool may_raise)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return RLIM_INFINITY;
    const rlim_t before = limit.rlim_cur;
    limit.rlim_cur = ZP_MIN(value, may_raise ? limit.rlim_max : before);
    setrlimit(resource, &limit);
    return before;
}

/* The parent's signal handlers and terminal are none of the child's business. */
static void detach(int *pipe_end)
{
    enum { LAST_SIGNAL = 64 };
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number <= LAST_SIGNAL; number++)
        signal(number, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    set_limit(RLIMIT_CORE, 0, false);

    *pipe_end = fcntl(*pipe_end, F_DUPFD, STDERR_FILENO + 1);
    const int nowhere = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);
}

/* Assimp leaves out what it cannot make sense of, and says so only in its log. */
static void hear_log(const char *line, char *user)
{
    zp_child *child = (zp_child *)(void *)user;
    const char *text = strstr(line, ": ");
    if (text && strstr(line, "out-of-range indices"))
        zp_child_fail(child, "a face has an index that is out of range");
    if (text && strstr(line, "number of vertices was not compatible"))
        zp_child_fail(child, "the number of vertices does not make whole triangles or lines");
}

static _Noreturn void fail_with_cause(zp_child *child, const char *what, const char *cause)
{
    zp_error error;
    zp_error_set(&error, ZP_ERROR_INPUT, "%s: %.*s", what, (int)strcspn(cause, "\r\n"), cause);
    zp_child_fail(child, error.message);
}

static void *find_symbol(zp_child *child, void *library, const char *name)
{
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol)
        fail_with_cause(child, "this format needs Assimp, which did not load", dlerror());
    return symbol;
}

#define FIND(name) ((__typeof__(name) *)find_symbol(child, library, #name))

static bool has_skin(const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mNumBones > 0)
            return true;
    return false;
}

static void import_file(zp_child *child)
{
    void *library = dlopen(ZP_ASSIMP_LIBRARY, RTLD_LAZY);
    child->material_floats = FIND(aiGetMaterialFloatArray);
    child->material_integers = FIND(aiGetMaterialIntegerArray);
    child->material_string = FIND(aiGetMaterialString);
    if (!child->rereading)
        FIND(aiAttachLogStream)(&(struct aiLogStream){hear_log, (char *)child});

    /* Left to itself, Assimp invents a mesh for a file that has only a skeleton. */
    struct aiPropertyStore *settings = FIND(aiCreatePropertyStore)();
    FIND(aiSetImportPropertyInteger)(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiFileIO files = zp_child_files(child);
    FIND(aiSetImportPropertyInteger)
    (settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, !child->rereading);
    child->scene = FIND(aiImportFileExWithProperties)(
        child->import->path, aiProcess_TransformUVCoords, &files, settings);
    if (!child->scene)
        fail_with_cause(child, "Assimp cannot read it", FIND(aiGetErrorString)());
}

void zp_import_in_child(const zp_import *import, int pipe_end)
{
    enum { PATIENCE = 12 }; /* times the processor limit, for a wait that uses no processor */
    detach(&pipe_end);
    zp_child child = {.import = import, .pipe = fdopen(pipe_end, "wb")};
    if (!child.pipe)
        _exit(EXIT_FAILURE);

    const double mapped = (double)zp_mapped_bytes(), memory = mapped + import->bytes;
    set_limit(RLIMIT_AS, mapped > 0 && memory < 1e18 ? (rlim_t)memory : RLIM_INFINITY, false);
    const rlim_t usual_seconds = set_limit(RLIMIT_CPU, (rlim_t)import->seconds, false);
    alarm((unsigned)import->seconds * PATIENCE);
    import_file(&child);
    /* A skin finds its joints by name, and in Collada only ids are sure to differ. */
    child.rereading =
        zp_word_among(zp_extension_of(import->path), "dae zae") && has_skin(child.scene);
    if (child.rereading)
        import_file(&child);
    alarm(0);
    set_limit(RLIMIT_CPU, usual_seconds, true);

    const zp_vec3 up = zp_send_meshes(&child);
    zp_send(&child, ZP_MESSAGE_END, &up, sizeof up, 0);
    zp_child_finish(&child);
}
