/* All that needs more than POSIX. Each function has a branch for Linux and one for macOS. Those
 * that fail leave the cause in errno. */
#ifndef ZP_CORE_BASE_PLATFORM_H
#define ZP_CORE_BASE_PLATFORM_H

#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>
#include <time.h>

/* The high-water mark of resident memory. The system sees every allocator, so Cairo's memory and
 * that of a back end from outside the library count too. */
size_t zp_peak_bytes(void);
/* Hands freed memory back, and lowers the peak to what is still resident. Returns that, or 0 if the
 * system cannot. */
size_t zp_reset_peak_bytes(void);
/* The address space in use; 0 if the system does not say. */
size_t zp_mapped_bytes(void);
/* For a block from malloc(). Large arrays are read in no order, and in huge pages that costs far
 * fewer faults and TLB misses. */
void zp_prefer_huge_pages(void *memory);

/* Those that this process may run on. */
int zp_core_count(void);
/* Leaves `name` alone if the system does not say. */
void zp_cpu_name(char *name, size_t size);
bool zp_executable_path(char path[PATH_MAX]);

/* When a file or its status last changed, to less than a second. */
struct timespec zp_change_time(const struct stat *status);

/* Both ends close on exec. */
bool zp_open_pipe(int ends[2]);

/* A file with no name, which the system removes however the process ends. Returns its descriptor,
 * or -1; errno is then EOPNOTSUPP if `folder` cannot hold such files. */
int zp_open_unnamed_file(const char *folder);
bool zp_link_unnamed_file(int descriptor, const char *path);

/* pthread_cond_wait for at most `wait_ms`, which may be infinite, however the date is set
 * meanwhile. False if the time ran out. */
bool zp_timed_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double wait_ms);

#endif
