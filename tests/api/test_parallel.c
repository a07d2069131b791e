/* The loop and the tasks that all threading goes through. `.ci/run races` runs this under
 * ThreadSanitizer. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "support/pictures.h"

enum { MAX_ITEMS = 5000, MAX_THREADS = 5 };

typedef struct tally {
    atomic_int visits[MAX_ITEMS], entries[MAX_THREADS];
    size_t failing_item;
} tally;

static bool count_visits(void *context, zp_share *share)
{
    tally *counts = context;
    counts->entries[share->thread]++;
    for (size_t i; zp_next_item(share, &i);) {
        if (i == counts->failing_item)
            return ZP_FAIL(share->error, ZP_ERROR_LIMIT, "item %zu", i);
        counts->visits[i]++;
    }
    return true;
}

static bool visits_each_item_once(int threads, size_t count, size_t chunk)
{
    tally counts = {.failing_item = SIZE_MAX};
    bool right = zp_parallel_for(threads, count, chunk, count_visits, &counts, NULL);
    for (size_t i = 0; i < MAX_ITEMS; i++)
        right &= counts.visits[i] == (i < count);
    for (int thread = 0; thread < MAX_THREADS; thread++)
        right &= counts.entries[thread] <= (thread < threads);
    return right;
}

static void each_item_is_visited_once(void **state)
{
    (void)state;
    static const size_t counts[] = {0, 1, 2, 7, 64, 1001, MAX_ITEMS}, chunks[] = {1, 3, 64, 9999};
    for (int threads = 1; threads <= MAX_THREADS; threads++)
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
            for (size_t k = 0; k < sizeof chunks / sizeof *chunks; k++)
                if (!visits_each_item_once(threads, counts[i], chunks[k]))
                    fail_msg("%d threads, %zu items, %zu at a time", threads, counts[i], chunks[k]);
}

static void a_failure_comes_back_with_its_cause(void **state)
{
    (void)state;
    tally counts = {.failing_item = 4321};
    zp_error error = {0};
    assert_false(zp_parallel_for(3, MAX_ITEMS, 10, count_visits, &counts, &error));
    assert_string_equal(error.message, "item 4321");
}

static bool run_inner_loops(void *unused, zp_share *share)
{
    (void)unused;
    bool right = true;
    for (size_t i; zp_next_item(share, &i);)
        right &= visits_each_item_once(3, 100 + i, 7);
    return right;
}

static void loops_may_be_nested(void **state)
{
    (void)state;
    assert_true(zp_parallel_for(3, 40, 1, run_inner_loops, NULL, NULL));
}

static bool meet(void *barrier, zp_share *share)
{
    (void)share;
    pthread_barrier_wait(barrier);
    return true;
}

/* It would hang if they took turns. */
static void helpers_work_beside_the_caller(void **state)
{
    (void)state;
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 3);
    assert_true(zp_parallel_for(3, 3, 1, meet, &barrier, NULL));
    pthread_barrier_destroy(&barrier);
}

typedef struct occupation {
    pthread_barrier_t barrier;
    bool done_alone;
} occupation;

static bool hold_helpers(void *context, zp_share *share)
{
    occupation *held = context;
    pthread_barrier_wait(&held->barrier);
    if (share->thread == 0)
        held->done_alone = visits_each_item_once(MAX_THREADS, MAX_ITEMS, 1);
    pthread_barrier_wait(&held->barrier);
    return true;
}

static void a_loop_does_not_wait_for_helpers_that_never_come(void **state)
{
    (void)state;
    occupation held = {0};
    pthread_barrier_init(&held.barrier, NULL, MAX_THREADS);
    assert_true(zp_parallel_for(MAX_THREADS, MAX_THREADS, 1, hold_helpers, &held, NULL));
    assert_true(held.done_alone);
    pthread_barrier_destroy(&held.barrier);
}

static void a_forked_child_can_run_loops(void **state)
{
    (void)state;
    assert_true(visits_each_item_once(2, MAX_ITEMS, 1));
    const pid_t child = fork();
    if (child == 0)
        _exit(!visits_each_item_once(2, MAX_ITEMS, 1));
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void count_leaves(const zp_task_thread *self, const void *depth)
{
    const int below = *(const int *)depth - 1;
    if (below < 0)
        ++*(atomic_int *)self->context;
    for (int i = 0; below >= 0 && i < 3; i++)
        zp_spawn_task(self, count_leaves, &below, sizeof below);
}

static void every_task_runs_though_the_queue_fills(void **state)
{
    (void)state;
    for (int threads = 1; threads <= 3; threads++) {
        atomic_int leaves = 0;
        const int depth = 8;
        zp_run_tasks(threads, &leaves, count_leaves, &depth, sizeof depth);
        assert_int_equal(leaves, 6561);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_is_visited_once),
        cmocka_unit_test(a_failure_comes_back_with_its_cause),
        cmocka_unit_test(loops_may_be_nested),
        cmocka_unit_test(helpers_work_beside_the_caller),
        cmocka_unit_test(a_loop_does_not_wait_for_helpers_that_never_come),
        cmocka_unit_test(a_forked_child_can_run_loops),
        cmocka_unit_test(every_task_runs_though_the_queue_fills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
