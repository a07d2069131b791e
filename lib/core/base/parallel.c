/* Loops, and the helper threads that all loops in the process draw on. */
#include "core/base/parallel.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#include "core/base/system.h"
#include "core/base/vec.h"

enum { STACK_BYTES = 8 << 20 }; /* as much as a main thread has, for the BSP's recursion */

/* About what it costs to sleep and be woken. Any longer would take time from other programs. */
static const double SPIN_MS = 0.1;

typedef struct zp_loop {
    /* Each thread has a run of chunks, and steals from the others' when it is through. So a part
     * of a picture goes to the same core, and its cache, in frame after frame. */
    struct {
        _Alignas(64) atomic_size_t next;
        size_t end;
    } runs[ZP_MAX_THREADS];
    size_t count, chunk;
    zp_loop_body *body;
    void *context;
    zp_error *error;
    atomic_bool failed;
    int threads, joined;
    atomic_uint helping;
    struct zp_loop *older;
} zp_loop;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, left;
    zp_loop *newest;
    atomic_uint posts;
    int helpers;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .posted = PTHREAD_COND_INITIALIZER,
          .left = PTHREAD_COND_INITIALIZER};

bool zp_take_chunk(zp_share *share)
{
    zp_loop *loop = share->loop;
    if (atomic_load_explicit(&loop->failed, memory_order_relaxed))
        return false;
    for (int i = 0; i < loop->threads; i++) {
        const int run = (share->thread + i) % loop->threads;
        atomic_size_t *next = &loop->runs[run].next;
        if (atomic_load_explicit(next, memory_order_relaxed) >= loop->runs[run].end)
            continue;
        const size_t taken = atomic_fetch_add_explicit(next, 1, memory_order_relaxed);
        if (taken < loop->runs[run].end) {
            share->next = taken * loop->chunk;
            share->end = ZP_MIN(share->next + loop->chunk, loop->count);
            return true;
        }
    }
    return false;
}

static void work_on(zp_loop *loop, int thread)
{
    zp_error cause = {0};
    zp_share share = {.thread = thread, .error = &cause, .loop = loop};
    if (zp_take_chunk(&share) && !loop->body(loop->context, &share) &&
        !atomic_exchange(&loop->failed, true) && loop->error)
        *loop->error = cause;
}

static void spin_until_changed(const atomic_uint *value, unsigned from)
{
    const double give_up = zp_now_ms() + SPIN_MS;
    while (atomic_load(value) == from && zp_now_ms() < give_up)
        continue;
}

static zp_loop *loop_with_room(void)
{
    zp_loop *loop = pool.newest;
    while (loop && loop->joined == loop->threads)
        loop = loop->older;
    return loop;
}

static void *help(void *unused)
{
    pthread_mutex_lock(&pool.lock);
    for (bool may_spin = true;;) {
        zp_loop *loop = loop_with_room();
        if (loop) {
            const int thread = loop->joined++;
            loop->helping++;
            pthread_mutex_unlock(&pool.lock);
            work_on(loop, thread);
            pthread_mutex_lock(&pool.lock);
            loop->joined = loop->threads; /* nothing is left to take */
            loop->helping--;              /* after which the loop may be gone */
            pthread_cond_broadcast(&pool.left);
            may_spin = true;
        } else if (may_spin) {
            const unsigned seen = pool.posts;
            pthread_mutex_unlock(&pool.lock);
            spin_until_changed(&pool.posts, seen);
            pthread_mutex_lock(&pool.lock);
            may_spin = false;
        } else {
            pthread_cond_wait(&pool.posted, &pool.lock);
        }
    }
    return unused;
}

/* A child process has none of its parent's threads. */
static void forget_helpers(void)
{
    pthread_mutex_init(&pool.lock, NULL);
    pthread_cond_init(&pool.posted, NULL);
    pthread_cond_init(&pool.left, NULL);
    pool.newest = NULL;
    pool.helpers = 0;
}

static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, forget_helpers);
}

/* Helpers block the signals that come from outside, which are the host program's business. */
static void start_helpers(int wanted)
{
    pthread_attr_t attributes;
    if (pool.helpers >= wanted || pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    for (pthread_t thread; pool.helpers < wanted; pool.helpers++)
        if (pthread_create(&thread, &attributes, help, NULL) != 0)
            break;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

static void post(zp_loop *loop)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    pthread_mutex_lock(&pool.lock);
    start_helpers(loop->threads - 1);
    loop->older = pool.newest;
    pool.newest = loop;
    pthread_mutex_unlock(&pool.lock);
    pool.posts++;
    for (int i = 1; i < loop->threads; i++)
        pthread_cond_signal(&pool.posted);
}

static void withdraw(zp_loop *loop)
{
    const unsigned helping = loop->helping;
    if (helping > 0)
        spin_until_changed(&loop->helping, helping);
    pthread_mutex_lock(&pool.lock);
    zp_loop **link = &pool.newest;
    while (*link != loop)
        link = &(*link)->older;
    *link = loop->older;
    while (loop->helping > 0)
        pthread_cond_wait(&pool.left, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

bool zp_parallel_for(int threads, size_t count, size_t chunk, zp_loop_body *body, void *context,
                     zp_error *error)
{
    const uint64_t chunks = (count + chunk - 1) / chunk;
    const uint64_t runs = ZP_CLAMP(ZP_MIN((uint64_t)threads, chunks), 1, ZP_MAX_THREADS);
    zp_loop loop; /* too large to clear as a whole */
    for (uint64_t run = 0; run < runs; run++) {
        atomic_init(&loop.runs[run].next, (size_t)(chunks * run / runs));
        loop.runs[run].end = (size_t)(chunks * (run + 1) / runs);
    }
    loop.count = count;
    loop.chunk = chunk;
    loop.body = body;
    loop.context = context;
    loop.error = error;
    loop.threads = (int)runs;
    loop.joined = 1;
    atomic_init(&loop.failed, false);
    atomic_init(&loop.helping, 0);

    if (runs > 1)
        post(&loop);
    work_on(&loop, 0);
    if (runs > 1)
        withdraw(&loop);
    return !loop.failed;
}
