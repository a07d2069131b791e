#include "support/allocations.h"

#include <execinfo.h>
#include <stdatomic.h>
#include <unistd.h>

#include <jansson.h>

#include "support/staging.h"

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void *real_aligned_alloc(size_t alignment, size_t size) __asm__("__real_aligned_alloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void *failing_aligned_alloc(size_t alignment, size_t size) __asm__("__wrap_aligned_alloc");

enum { MAX_STACKS = 4096, STACK_DEPTH = 8 };

static atomic_long made; /* by the job so far */
static long failing;     /* which one fails, from 1; 0: none */
static bool paused;
static void *failed_stack[STACK_DEPTH];

static struct {
    bool recording;
    size_t count;
    uint64_t digests[MAX_STACKS];
    long first_allocations[MAX_STACKS];
} stacks;

static void record_stack(long allocation)
{
    void *callers[STACK_DEPTH] = {0};
    backtrace(callers, STACK_DEPTH);
    const uint64_t digest = digest_bytes(0, callers, sizeof callers);
    for (size_t i = 0; i < stacks.count; i++)
        if (stacks.digests[i] == digest)
            return;
    assert_true(stacks.count < MAX_STACKS);
    stacks.digests[stacks.count] = digest;
    stacks.first_allocations[stacks.count++] = allocation;
}

static bool fails(void)
{
    if (paused)
        return false;
    const long allocation = ++made;
    if (stacks.recording)
        record_stack(allocation);
    return allocation == failing && backtrace(failed_stack, STACK_DEPTH) > 0;
}

void *failing_malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return fails() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *memory, size_t size)
{
    return fails() ? NULL : real_realloc(memory, size);
}

void *failing_aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : real_aligned_alloc(alignment, size);
}

zp_scene *open_unfailing(const char *source)
{
    paused = true;
    zp_scene *scene = stage_source(source);
    paused = false;
    return scene;
}

static uint64_t run_in_full(job_function *run, const void *job)
{
    zp_error error = {0};
    made = 0;
    const uint64_t digest = run(job, &error);
    stacks.recording = false;
    assert_ok(digest, error);
    return digest;
}

/* Returns whether the job gave up. */
static bool run_failing(long allocation, const char *name, job_function *run, const void *job,
                        uint64_t expected)
{
    zp_error error = {0};
    made = 0;
    failing = allocation;
    const uint64_t digest = run(job, &error);
    failing = 0;
    if (digest ? digest != expected : error.status != ZP_ERROR_MEMORY) {
        backtrace_symbols_fd(failed_stack, STACK_DEPTH, STDERR_FILENO); /* for addr2line */
        fail_msg("%s, allocation %ld: %s", name, allocation,
                 digest ? "a different result" : error.message);
    }
    return digest == 0;
}

void fail_each_allocation(const char *name, job_function *run, const void *job)
{
    const uint64_t expected = run_in_full(run, job);
    long failures = 0;
    for (long allocation = 1; allocation <= made + 1; allocation++)
        failures += run_failing(allocation, name, run, job, expected);
    assert_true(failures > 0);
}

void fail_each_call_stack(const char *name, job_function *run, const void *job)
{
    json_set_alloc_funcs(failing_malloc, free);
    run_in_full(run, job); /* fills the scene's caches, so that all later runs are alike */
    stacks.count = 0;
    stacks.recording = true;
    const uint64_t expected = run_in_full(run, job);
    long failures = 0;
    for (size_t i = 0; i < stacks.count; i++)
        failures += run_failing(stacks.first_allocations[i], name, run, job, expected);
    assert_true(failures > 0);
}

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) /* FNV-1a */
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return digest ? digest : 1;
}

uint64_t digest_image(zp_image *image)
{
    uint64_t digest = 0;
    for (size_t y = 0; image && y < (size_t)image->height; y++)
        digest = digest_bytes(digest, &image->pixels[y * image->stride],
                              (size_t)image->width * sizeof *image->pixels);
    zp_image_destroy(image);
    return digest;
}
