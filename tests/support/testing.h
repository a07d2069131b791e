/* cmocka, after the headers that it expects, and the checks that every test uses. */
#ifndef ZP_TESTS_TESTING_H
#define ZP_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#include <zpaint/zpaint.h>

/* cmocka's own count a skipped test as passed. With these, a program that has skipped one and
 * failed none ends in a status that CTest shows as "Skipped". */
#undef skip
#undef cmocka_run_group_tests
#define skip() (note_skip(), _skip(__FILE__, __LINE__))
#define cmocka_run_group_tests(tests, setup, teardown) \
    exit_status(cmocka_run_group_tests_name(#tests, tests, setup, teardown))
void note_skip(void);
int exit_status(int failures);

/* Fails the test with the library's message. abort() tells analysers that it does not return. */
#define assert_ok(succeeded, error)          \
    do {                                     \
        if (!(succeeded)) {                  \
            fail_msg("%s", (error).message); \
            abort();                         \
        }                                    \
    } while (0)

/* Zeroed, and never NULL. */
void *must_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

void check_near(double actual, double expected, double tolerance, const char *file, int line);
#define assert_near(actual, expected, tolerance) \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)

#endif
