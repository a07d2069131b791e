/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */
#include "core/base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct timespec time_after(struct timespec start, double wait_ms)
{
    enum { NANOSECONDS = 1000000000 };
    const long long sum = start.tv_nsec + llround(fmax(wait_ms, 0) * 1e6);
    return (struct timespec){start.tv_sec + (time_t)(sum / NANOSECONDS), (long)(sum % NANOSECONDS)};
}

/* Emscripten has Linux's C library. It has no /proc, so what reads that finds nothing. */
#if defined __linux__ || defined __EMSCRIPTEN__

#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>

/* From a file whose lines are "key: value". Leaves `value` alone if there is no such key. */
static void read_field(const char *path, const char *key, char *value, size_t size)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *text = line + strlen(key);
        text += strspn(text, ": \t");
        snprintf(value, size, "%.*s", (int)strcspn(text, "\n"), text);
        break;
    }
    fclose(file);
}

static size_t status_bytes(const char *key)
{
    char kibibytes[32] = "0";
    read_field("/proc/self/status", key, kibibytes, sizeof kibibytes);
    return (size_t)strtoull(kibibytes, NULL, 10) * 1024;
}

size_t zp_peak_bytes(void)
{
    return status_bytes("VmHWM");
}

size_t zp_reset_peak_bytes(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    FILE *file = fopen("/proc/self/clear_refs", "w");
    if (!file)
        return 0;
    fputs("5", file); /* see proc(5) */
    return fclose(file) == 0 ? zp_peak_bytes() : 0;
}

size_t zp_mapped_bytes(void)
{
    return status_bytes("VmSize");
}

void zp_prefer_huge_pages(void *memory)
{
    /* Whole pages, so that the mapping is not split and realloc() can still move it. */
    const size_t into_page = (uintptr_t)memory % (size_t)getpagesize();
    madvise((char *)memory - into_page, into_page + malloc_usable_size(memory), MADV_HUGEPAGE);
}

int zp_core_count(void)
{
#ifdef __EMSCRIPTEN__
    return 1;
#else
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#endif
}

void zp_cpu_name(char *name, size_t size)
{
    read_field("/proc/cpuinfo", "model name", name, size);
}

bool zp_executable_path(char path[PATH_MAX])
{
    return realpath("/proc/self/exe", path) != NULL;
}

struct timespec zp_change_time(const struct stat *status)
{
    return status->st_ctim;
}

bool zp_open_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

int zp_open_unnamed_file(const char *folder)
{
    enum { NEW_FILE_MODE = 0666 };
    if (access("/proc/self/fd", X_OK) == 0) { /* or else it could never be linked */
        const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor >= 0 || errno != EISDIR) /* an old kernel's answer */
            return descriptor;
    }
    errno = EOPNOTSUPP;
    return -1;
}

bool zp_link_unnamed_file(int descriptor, const char *path)
{
    char source[64];
    snprintf(source, sizeof source, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static int wait_for_ms(pthread_cond_t *condition, pthread_mutex_t *lock, double wait_ms)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const struct timespec limit = time_after(now, wait_ms);
#ifdef __EMSCRIPTEN__
    return pthread_cond_timedwait(condition, lock, &limit); /* with one thread, nothing waits */
#else
    return pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &limit);
#endif
}

#elif defined __APPLE__

#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <sys/sysctl.h>

static mach_task_basic_info_data_t memory_use(void)
{
    mach_task_basic_info_data_t info = {0};
    mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
    task_info(mach_task_self(), MACH_TASK_BASIC_INFO, (task_info_t)&info, &count);
    return info;
}

size_t zp_peak_bytes(void)
{
    return memory_use().resident_size_max;
}

size_t zp_reset_peak_bytes(void)
{
    return 0; /* the peak is kept for the life of the process */
}

size_t zp_mapped_bytes(void)
{
    return memory_use().virtual_size;
}

void zp_prefer_huge_pages(void *memory)
{
    (void)memory; /* malloc()'s pages have one size */
}

int zp_core_count(void)
{
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

void zp_cpu_name(char *name, size_t size)
{
    char brand[256];
    size_t length = sizeof brand;
    if (sysctlbyname("machdep.cpu.brand_string", brand, &length, NULL, 0) == 0)
        snprintf(name, size, "%s", brand);
}

bool zp_executable_path(char path[PATH_MAX])
{
    char started_as[PATH_MAX];
    uint32_t size = sizeof started_as;
    errno = ENAMETOOLONG;
    return _NSGetExecutablePath(started_as, &size) == 0 && realpath(started_as, path) != NULL;
}

struct timespec zp_change_time(const struct stat *status)
{
    return status->st_ctimespec;
}

bool zp_open_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

int zp_open_unnamed_file(const char *folder)
{
    (void)folder;
    errno = EOPNOTSUPP;
    return -1;
}

bool zp_link_unnamed_file(int descriptor, const char *path)
{
    (void)descriptor;
    (void)path;
    errno = EOPNOTSUPP;
    return false;
}

static int wait_for_ms(pthread_cond_t *condition, pthread_mutex_t *lock, double wait_ms)
{
    const struct timespec limit = time_after((struct timespec){0}, wait_ms);
    return pthread_cond_timedwait_relative_np(condition, lock, &limit);
}

#else
#error "zpaint knows Linux and macOS; another system needs a branch in this file"
#endif

bool zp_timed_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double wait_ms)
{
    return (isinf(wait_ms) ? pthread_cond_wait(condition, lock)
                           : wait_for_ms(condition, lock, wait_ms)) == 0;
}
