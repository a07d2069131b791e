#include "support/testing.h"

#include <math.h>

static bool skipped;

void note_skip(void)
{
    skipped = true;
}

int exit_status(int failures)
{
    return failures ? EXIT_FAILURE : skipped ? ZP_EXIT_SKIPPED : EXIT_SUCCESS;
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%s:%d: %.12g is not within %g of %.12g", file, line, actual, tolerance, expected);
}

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}
