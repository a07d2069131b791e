/* Fails the library's allocations, one at a time. The linker sends them here in the programs named
 * test_failed_allocations*. Under the sanitizers this also finds what an error path leaks. */
#ifndef ZP_TESTS_ALLOCATIONS_H
#define ZP_TESTS_ALLOCATIONS_H

#include "support/testing.h"

/* Returns a digest of its result, or 0 on failure. */
typedef uint64_t job_function(const void *job, zp_error *error);

/* The job must report a want of memory, or else do without it and give the same result. */
void fail_each_allocation(const char *name, job_function *run, const void *job);
/* For a long job on one thread: only the first allocation with each call stack, and Jansson's too.
 */
void fail_each_call_stack(const char *name, job_function *run, const void *job);

/* For a job that needs a new scene each time, with nothing cached. */
zp_scene *open_unfailing(const char *source);

/* Never 0. */
uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size);
/* Destroys the image. 0 for NULL. */
uint64_t digest_image(zp_image *image);

#endif
