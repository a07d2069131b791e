/*     peer llvmpipe|gl2ps|cairo|memory SCENE.tri [OPTION...]
 *
 * It prints one JSON object. The camera's options, --size, --samples, --frames and --output are as
 * in zpaint. `memory` only reads the triangles and writes the pixels, which no renderer can beat by
 * much. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "peer.h"

enum { WARM_UP_FRAMES = 2 }; /* as zpaint gets */

void fail(const char *reason)
{
    fprintf(stderr, "peer: %s\n", reason);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void time_frames(const job *work, void (*draw)(const job *work, void *state), void *state)
{
    const int count = ZP_MAX(work->frames, 1);
    double *times = allocate((size_t)count, sizeof *times);
    for (int frame = work->frames > 0 ? -WARM_UP_FRAMES : 0; frame < count; frame++) {
        const double start = zp_now_ms();
        draw(work, state);
        times[ZP_MAX(frame, 0)] = zp_now_ms() - start;
    }
    qsort(times, (size_t)count, sizeof *times, ascending);
    printf("\"frame_ms\": %f, ", (times[(count - 1) / 2] + times[count / 2]) / 2);
    free(times);
}

void save_picture(const job *work, const uint32_t *top_row, ptrdiff_t stride)
{
    if (!work->output)
        return;
    FILE *file = fopen(work->output, "wb");
    if (!file)
        fail("cannot open the output");
    fprintf(file, "P6\n%d %d\n255\n", work->width, work->height);
    uint8_t *bytes = allocate((size_t)work->width, 3);
    for (int y = 0; y < work->height; y++) {
        for (int x = 0; x < work->width; x++)
            for (int channel = 0; channel < 3; channel++)
                bytes[3 * x + channel] = (uint8_t)(top_row[y * stride + x] >> (16 - 8 * channel));
        fwrite(bytes, 3, (size_t)work->width, file);
    }
    free(bytes);
    if (fclose(file) != 0)
        fail("cannot write the output");
}

/* Three positions and a colour for each triangle, and then the pixels. */
enum { WORDS_A_TRIANGLE = 10 };

typedef struct memory_pass {
    uint32_t *words;
    atomic_uint sum;
} memory_pass;

static bool read_words(void *context, zp_share *share)
{
    memory_pass *pass = context;
    uint32_t sum = 0;
    do
        for (size_t i = share->next; i < share->end; i++)
            sum += pass->words[i];
    while (zp_take_chunk(share));
    pass->sum += sum;
    return true;
}

static bool write_words(void *context, zp_share *share)
{
    memory_pass *pass = context;
    do
        memset(&pass->words[share->next], (int)(pass->sum & 0xff),
               (share->end - share->next) * sizeof *pass->words);
    while (zp_take_chunk(share));
    return true;
}

static void touch_memory(const job *work, void *state)
{
    enum { CHUNK = 1 << 14 };
    const size_t count = WORDS_A_TRIANGLE * work->scene.triangle_count;
    const size_t pixels = (size_t)work->width * (size_t)work->height;
    memory_pass pass = {.words = state};
    zp_parallel_for(zp_thread_count(0), count, CHUNK, read_words, &pass, NULL);
    pass.words += count;
    zp_parallel_for(zp_thread_count(0), pixels, CHUNK, write_words, &pass, NULL);
}

static void run_memory(const job *work)
{
    const size_t count = WORDS_A_TRIANGLE * work->scene.triangle_count;
    uint32_t *words = allocate(count + (size_t)work->width * (size_t)work->height, sizeof *words);
    memcpy(words, work->scene.vertices, count * sizeof *words);
    time_frames(work, touch_memory, words);
    free(words);
}

/* Up to three numbers, with one character between them. */
static zp_vec3 read_numbers(const char *text)
{
    double numbers[3] = {0, 0, 0};
    for (int i = 0; text && i < 3; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        text = *end ? end + 1 : NULL;
    }
    return (zp_vec3){numbers[0], numbers[1], numbers[2]};
}

static void take_option(int code, job *work, camera *view)
{
    const zp_vec3 value = read_numbers(optarg);
    switch (code) {
    case 'e':
        view->eye = value;
        break;
    case 't':
        view->target = value;
        break;
    case 'u':
        view->up = value;
        break;
    case 'v':
        view->fov = value.x;
        break;
    case 'n':
        view->near = value.x;
        break;
    case 'f':
        view->far = value.x;
        break;
    case 's':
        work->width = (int)value.x;
        work->height = (int)value.y;
        break;
    case 'm':
        work->samples = (int)value.x;
        break;
    case 'r':
        work->frames = (int)value.x;
        break;
    case 'g':
        work->smooth = true;
        break;
    case 'o':
        work->output = optarg;
        break;
    default:
        fail("wrong usage");
    }
}

static job read_job(int argc, char **argv)
{
    static const struct option options[] = {
        {"eye", required_argument, NULL, 'e'},    {"target", required_argument, NULL, 't'},
        {"up", required_argument, NULL, 'u'},     {"fov", required_argument, NULL, 'v'},
        {"near", required_argument, NULL, 'n'},   {"far", required_argument, NULL, 'f'},
        {"size", required_argument, NULL, 's'},   {"samples", required_argument, NULL, 'm'},
        {"frames", required_argument, NULL, 'r'}, {"smooth", no_argument, NULL, 'g'},
        {"output", required_argument, NULL, 'o'}, {0},
    };
    job work = {0};
    camera view = {0};
    for (int code; (code = getopt_long(argc, argv, "", options, NULL)) != -1;)
        take_option(code, &work, &view);
    if (argc - optind != 2 || work.width < 1 || work.height < 1)
        fail("give a mode, a scene, a --size and a camera; run.py shows how");
    aim_camera(&work, &view);
    work.scene = read_triangle_list(argv[optind + 1]);
    return work;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(const job *work);
    } modes[] = {{"llvmpipe", run_llvmpipe},
                 {"gl2ps", run_gl2ps},
                 {"cairo", run_plain_cairo},
                 {"memory", run_memory}};
    const job work = read_job(argc, argv);
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        if (strcmp(modes[i].name, argv[optind]) == 0) {
            putchar('{');
            modes[i].run(&work);
            printf("\"triangles\": %zu}\n", work.scene.triangle_count);
            return EXIT_SUCCESS;
        }
    }
    fail("there is no such mode");
}
