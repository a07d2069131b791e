#include "core/load/text/rows.h"

#include <pthread.h>

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/load/text/scan_number.h"

enum {
    BLOCK_BYTES = 1 << 17,
    MAX_BLOCKS = 8,
    MAX_THREADS = 4, /* beyond this, the reader itself sets the pace */
    MAX_LINE_MIB = 64,
    PADDING = ZP_SCAN_PADDING + 1,
};

typedef struct scanned {
    ZP_ARRAY(zp_row) rows;
    zp_numbers numbers;
    enum { SOUND, NO_MEMORY, ZERO_BYTE } outcome; /* what follows the rows */
} scanned;

typedef struct block {
    ZP_ARRAY(char) text;
    size_t whole_lines; /* their length; the rest of `text` starts the next block */
    uint64_t bytes_done;
    scanned found;
    bool ready;
} block;

struct zp_rows {
    zp_loader *loader;
    zp_scanner *scan;
    block ring[MAX_BLOCKS];
    size_t ring_size;

    /* Blocks are numbered through the file. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t blocks_read, blocks_claimed;
    bool closing;

    /* Only the reader's thread uses the rest. */
    size_t blocks_begun, row;
    const scanned *current;
    uint64_t line;
    bool file_ended, line_too_long, failed;
    zp_error failure;
};

/* Stops at a zero byte, which also follows each block. */
static const char *after_line(const char *at)
{
    if (!zp_ends_line(*at))
        at += strcspn(at, "\r\n");
    return at[0] == '\r' && at[1] == '\n' ? at + 2 : at + (*at != '\0');
}

static scanned scan_block(const block *own, zp_scanner *scan)
{
    scanned found = own->found;
    found.rows.count = found.numbers.count = 0;
    found.outcome = SOUND;
    const char *at = own->text.items, *const end = at + own->whole_lines;
    while (at < end && found.outcome == SOUND) {
        /* Files that were joined together have a byte order mark at each join. */
        if (*at == '\xef')
            at += zp_mark_length(at, (size_t)(end - at));
        const size_t before = found.numbers.count;
        if (!ZP_RESERVE(found.rows, found.rows.count + 1, NULL)) {
            found.outcome = NO_MEMORY;
            break;
        }
        zp_row *row = &found.rows.items[found.rows.count];
        row->text = row->rest = zp_skip_blanks(at);
        row->kind = 0;
        if (!zp_ends_line(*row->text) && !scan(row, &found.numbers))
            found.outcome = NO_MEMORY;
        row->count = (uint32_t)(found.numbers.count - before);
        const char *next = after_line(row->rest);
        if (next < end && (next == at || !zp_ends_line(next[-1])))
            found.outcome = ZERO_BYTE;
        found.rows.count += found.outcome == SOUND;
        at = next;
    }
    /* The numbers have stopped moving. */
    zp_row *rows = found.rows.items;
    for (size_t i = 0, first = 0; rows && i < found.rows.count; first += rows[i++].count)
        rows[i].numbers = found.numbers.items ? found.numbers.items + first : NULL;
    return found;
}

static block *block_numbered(zp_rows *rows, size_t number)
{
    return &rows->ring[number % rows->ring_size];
}

/* Scans whatever blocks there are, until `goal` comes true. */
static void help_until(zp_rows *rows, const bool *goal)
{
    pthread_mutex_lock(&rows->lock);
    while (!*goal) {
        if (rows->blocks_claimed == rows->blocks_read) {
            pthread_cond_wait(&rows->changed, &rows->lock);
            continue;
        }
        block *own = block_numbered(rows, rows->blocks_claimed++);
        pthread_mutex_unlock(&rows->lock);
        own->found = scan_block(own, rows->scan);
        pthread_mutex_lock(&rows->lock);
        own->ready = true;
        pthread_cond_broadcast(&rows->changed);
    }
    pthread_mutex_unlock(&rows->lock);
}

/* A CR at the very end does not count, as its LF may be still to come. */
static size_t length_of_whole_lines(const char *text, size_t length)
{
    length -= length > 0 && text[length - 1] == '\r';
    while (length > 0 && text[length - 1] != '\n' && text[length - 1] != '\r')
        length--;
    return length;
}

/* Reads on from the end of `before` until there is at least one whole line. */
static bool read_block(zp_rows *rows, const block *before, block *next)
{
    zp_loader *loader = rows->loader;
    const size_t carried = before->text.count - before->whole_lines;
    size_t wanted = loader->size ? ZP_MIN(loader->size + 1, BLOCK_BYTES) : BLOCK_BYTES;
    next->text.count = next->whole_lines = 0;
    next->bytes_done = before->bytes_done;
    if (!ZP_RESERVE(next->text, carried + PADDING, loader->error))
        return false;
    if (carried > 0)
        memcpy(next->text.items, before->text.items + before->whole_lines, carried);
    next->text.count = carried;

    for (; next->whole_lines == 0 && !rows->file_ended; wanted = next->text.count) {
        size_t got;
        if (next->text.count > (size_t)MAX_LINE_MIB << 20) {
            rows->line_too_long = rows->file_ended = true;
            next->text.count = 0;
            break;
        }
        if (!ZP_RESERVE(next->text, next->text.count + wanted + PADDING, loader->error) ||
            !zp_loader_read(loader, next->text.items + next->text.count, wanted, &got))
            return false;
        next->text.count += got;
        next->bytes_done += got;
        rows->file_ended = got < wanted;
        next->whole_lines = rows->file_ended
                                ? next->text.count
                                : length_of_whole_lines(next->text.items, next->text.count);
    }
    memset(next->text.items + next->text.count, 0, PADDING);
    return true;
}

static bool read_ahead(zp_rows *rows)
{
    while (!rows->file_ended && rows->blocks_read < rows->blocks_begun + rows->ring_size) {
        block *next = block_numbered(rows, rows->blocks_read);
        if (!read_block(rows, block_numbered(rows, rows->blocks_read + rows->ring_size - 1), next))
            return false;
        pthread_mutex_lock(&rows->lock);
        next->ready = false;
        rows->blocks_read++;
        pthread_cond_broadcast(&rows->changed);
        pthread_mutex_unlock(&rows->lock);
    }
    return true;
}

/* Whether anything stopped the rows, right after the latest. */
static bool check_outcome(zp_rows *rows)
{
    zp_loader *loader = rows->loader;
    const bool at_long_line = rows->line_too_long && rows->blocks_begun == rows->blocks_read;
    if (rows->current->outcome == SOUND && !at_long_line)
        return true;
    loader->line = rows->line + 1;
    if (rows->current->outcome == NO_MEMORY)
        return ZP_OUT_OF_MEMORY(loader->error);
    if (rows->current->outcome == ZERO_BYTE)
        return ZP_BAD_INPUT(loader, "a zero byte, so this is damaged or is not UTF-8 text; if it "
                                    "is UTF-16 (\"Unicode\"), save it as UTF-8");
    return ZP_FAIL(loader->error, ZP_ERROR_LIMIT, "the line is longer than the limit of %d MiB",
                   MAX_LINE_MIB);
}

/* False at the end of the file too. */
static bool turn_to_next_block(zp_rows *rows)
{
    static const scanned nothing = {.outcome = SOUND};
    if (rows->failed)
        return false;
    const bool sound = !rows->current || check_outcome(rows);
    rows->current = &nothing;
    rows->row = 0;
    rows->failed = !sound || !read_ahead(rows);
    if (!rows->failed && rows->blocks_begun < rows->blocks_read) {
        block *next = block_numbered(rows, rows->blocks_begun++);
        help_until(rows, &next->ready);
        rows->failed = !zp_loader_progress(rows->loader, next->bytes_done - next->text.count);
        if (!rows->failed)
            rows->current = &next->found;
    }
    if (rows->failed)
        rows->failure = *rows->loader->error;
    return rows->current != &nothing;
}

const zp_row *zp_next_row(zp_rows *rows)
{
    do {
        while (rows->row < rows->current->rows.count) {
            const zp_row *row = &rows->current->rows.items[rows->row++];
            rows->line++;
            if (!zp_ends_line(*row->text)) {
                rows->loader->line = rows->line;
                return row;
            }
        }
    } while (turn_to_next_block(rows));
    return NULL;
}

static void dismiss_helpers(zp_rows *rows)
{
    pthread_mutex_lock(&rows->lock);
    rows->closing = true;
    pthread_cond_broadcast(&rows->changed);
    pthread_mutex_unlock(&rows->lock);
}

typedef struct reading {
    zp_rows *rows;
    bool (*read)(void *reader, zp_rows *rows);
    void *reader;
} reading;

/* The caller's thread reads, so that its listener hears from no other. */
static bool read_or_help(void *context, zp_share *share)
{
    const reading *job = context;
    if (share->thread > 0) {
        help_until(job->rows, &job->rows->closing);
        return true;
    }
    const bool succeeded = turn_to_next_block(job->rows) && job->read(job->reader, job->rows);
    dismiss_helpers(job->rows);
    return succeeded;
}

bool zp_read_rows(zp_loader *loader, zp_scanner *scan, bool (*read)(void *reader, zp_rows *rows),
                  void *reader)
{
    const bool small = loader->size > 0 && loader->size < (uint64_t)MAX_BLOCKS * BLOCK_BYTES;
    const int threads = small ? 1 : ZP_MIN(zp_thread_count(loader->desc.threads), MAX_THREADS);
    zp_rows rows = {.loader = loader,
                    .scan = scan,
                    .ring_size = threads > 1 ? MAX_BLOCKS : 2,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .changed = PTHREAD_COND_INITIALIZER,
                    .line = loader->line};
    const bool succeeded = zp_parallel_for(threads, (size_t)threads, 1, read_or_help,
                                           &(reading){&rows, read, reader}, NULL);

    for (size_t i = 0; i < rows.ring_size; i++) {
        free(rows.ring[i].text.items);
        free(rows.ring[i].found.rows.items);
        free(rows.ring[i].found.numbers.items);
    }
    pthread_cond_destroy(&rows.changed);
    pthread_mutex_destroy(&rows.lock);
    if (rows.failed)
        *loader->error = rows.failure;
    return succeeded && !rows.failed;
}
