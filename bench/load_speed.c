/* Times zpaint's readers against Assimp's on the same files, and at ten times the size.
 *
 *     load_speed [TRIANGLES [THREADS]]     100000 and one a core by default
 *
 * Every load is the first in a process of its own. Assimp is timed bare, and then with the two
 * steps that make an indexed mesh, as zpaint does. Memory is the growth of the peak resident size.
 */
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <zpaint/load.h>

#include "core/base/system.h"
#include "load_speed_files.h"

enum { RUNS = 5 };

typedef struct cost {
    double ms, megabytes;
    size_t triangles;
} cost;

/* Returns the number of triangles, or 0 on failure. What it loads lasts until the process ends. */
typedef size_t loader(const char *path, int threads);

static size_t load_with_zpaint(const char *path, int threads)
{
    zp_scene *scene = zp_scene_create(NULL);
    const bool loaded =
        scene && zp_scene_load(scene, path, &(zp_load_desc){.threads = threads}, NULL);
    return loaded ? zp_scene_get_info(scene).triangles : 0;
}

static size_t import(const char *path, unsigned steps)
{
    const struct aiScene *scene = aiImportFile(path, steps);
    return scene && scene->mNumMeshes == 1 ? scene->mMeshes[0]->mNumFaces : 0;
}

static size_t load_with_assimp(const char *path, int threads)
{
    (void)threads;
    return import(path, 0);
}

static size_t load_and_index_with_assimp(const char *path, int threads)
{
    (void)threads;
    return import(path, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices);
}

static cost so_far(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (cost){zp_now_ms(), (double)usage.ru_maxrss * 1024 / 1e6, 0};
}

static cost measure_once(loader *load, const char *path, int threads)
{
    cost taken = {0};
    int ends[2];
    if (pipe(ends) != 0)
        return taken;
    if (fork() == 0) {
        const cost before = so_far();
        const size_t triangles = load(path, threads);
        const cost after = so_far();
        taken = (cost){after.ms - before.ms, after.megabytes - before.megabytes, triangles};
        _exit(write(ends[1], &taken, sizeof taken) != sizeof taken);
    }
    close(ends[1]);
    if (read(ends[0], &taken, sizeof taken) != sizeof taken)
        taken.triangles = 0;
    close(ends[0]);
    wait(NULL);
    return taken;
}

/* The quickest run. Its time is NaN unless every triangle was read. */
static cost measure(loader *load, const char *path, int threads, size_t triangles)
{
    cost best = {INFINITY, 0, 0};
    for (int run = 0; run < RUNS; run++) {
        const cost taken = measure_once(load, path, threads);
        if (taken.triangles != triangles)
            return (cost){NAN, NAN, 0};
        if (taken.ms < best.ms)
            best = taken;
    }
    return best;
}

static bool run_one(const file_kind *kind, double wanted, int threads, cost *ours)
{
    const uint32_t side = (uint32_t)lround(sqrt(wanted / 2));
    const size_t triangles = (size_t)2 * side * side;
    char path[64];
    snprintf(path, sizeof path, P_tmpdir "/zpaint-XXXXXX.%s", kind->extension);
    FILE *file = fdopen(mkstemps(path, 4), "wb");
    if (!file)
        return false;
    kind->write(file, side);
    const bool written = fclose(file) == 0;

    *ours = measure(load_with_zpaint, path, threads, triangles);
    printf("%-14s %9zu %9.1f %7.1f", kind->name, triangles, ours->ms, ours->megabytes);
    if (kind->assimp_reads_it) {
        const cost theirs = measure(load_with_assimp, path, threads, triangles);
        printf(" %10.1f %7.1f %8.1fx", theirs.ms, theirs.megabytes, theirs.ms / ours->ms);
        const cost indexed = measure(load_and_index_with_assimp, path, threads, triangles);
        printf(" %10.1f %8.1fx", indexed.ms, indexed.ms / ours->ms);
    } else {
        printf("%50s", "");
    }
    unlink(path);
    return written && ours->triangles > 0;
}

int main(int argc, char **argv)
{
    const double triangles = argc > 1 ? strtod(argv[1], NULL) : 1e5;
    const long threads = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    if (argc > 3 || !(triangles >= 100 && triangles <= 1e7) || threads < 0 || threads > 256) {
        fputs("usage: load_speed [TRIANGLES (100 to 10000000) [THREADS]]\n", stderr);
        return 2;
    }
    printf("%-14s %9s %9s %7s %10s %7s %9s %10s %9s   %s\n", "format", "triangles", "zpaint ms",
           "MB", "Assimp ms", "MB", "speed-up", "indexed ms", "speed-up", "growth of time, memory");
    const file_kind *kind;
    for (size_t i = 0; (kind = file_kind_at(i)); i++) {
        cost small, large;
        if (!run_one(kind, triangles, (int)threads, &small) || puts("") < 0 ||
            !run_one(kind, 10 * triangles, (int)threads, &large)) {
            fprintf(stderr, "\nload_speed: could not write or read the %s file\n", kind->name);
            return 1;
        }
        printf("   %.1fx, %.1fx\n", large.ms / small.ms, large.megabytes / small.megabytes);
        fflush(stdout);
    }
    return 0;
}
