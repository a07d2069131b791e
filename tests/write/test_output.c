/* An output file appears whole or not at all. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/color.h"
#include "core/base/context.h"
#include "present/write/format.h"
#include "present/write/output.h"
#include "support/shell.h"

static bool proc_is_hidden;

/* Replaces the C library's. Without /proc a file with no name cannot be linked, so the bytes take
 * the route that they take on a file system that has no such files. */
int access(const char *name, int type)
{
    return proc_is_hidden && strncmp(name, "/proc", 5) == 0 ? -1
                                                            : faccessat(AT_FDCWD, name, type, 0);
}

static int close_failure, sync_failure; /* an errno, or 0 */

static int unless_failing(int result, int failure)
{
    if (failure)
        errno = failure;
    return failure ? -1 : result;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
int __real_fclose(FILE *file), __wrap_fclose(FILE *file);
int __real_fsync(int descriptor), __wrap_fsync(int descriptor);

int __wrap_fclose(FILE *file)
{
    return unless_failing(__real_fclose(file), close_failure);
}

int __wrap_fsync(int descriptor)
{
    return unless_failing(__real_fsync(descriptor), sync_failure);
}
// NOLINTEND(bugprone-reserved-identifier)

static zp_output *start_writing(const char *path, const char *text)
{
    zp_error error;
    zp_output *output = zp_output_open(path, &error);
    assert_ok(output, error);
    fputs(text, zp_output_stream(output));
    fflush(zp_output_stream(output));
    return output;
}

static void replace(const char *path, const char *text)
{
    zp_error error;
    assert_ok(zp_output_commit(start_writing(path, text), &error), error);
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void nothing_shows_before_the_commit(void **state)
{
    (void)state;
    folder_write("a.txt", "old");
    zp_output *output = start_writing("a.txt", "new");
    assert_file_holds("a.txt", "old");
    assert_int_equal(folder_entry_count(), 1);
    assert_true(zp_output_commit(output, NULL));
    assert_file_holds("a.txt", "new");
    assert_int_equal(folder_entry_count(), 1);
}

static void discarding_and_checking_change_nothing(void **state)
{
    (void)state;
    folder_write("a.txt", "old");
    zp_output_discard(start_writing("a.txt", "new"));
    zp_output_discard(start_writing("b.txt", "new"));
    assert_true(zp_output_check("a.txt", NULL) && zp_output_check("b.txt", NULL));
    assert_file_holds("a.txt", "old");
    assert_int_equal(folder_entry_count(), 1);
}

static void a_killed_writer_leaves_nothing(void **state)
{
    (void)state;
    folder_write("a.txt", "old");
    const pid_t child = fork();
    if (child == 0) {
        start_writing("a.txt", "half of the");
        raise(SIGKILL);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_file_holds("a.txt", "old");
    assert_int_equal(folder_entry_count(), 1);
}

static void running_out_of_room_keeps_the_old_file(void **state)
{
    (void)state;
    folder_write("a.txt", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    zp_error error;
    const bool saved = zp_output_commit(start_writing("a.txt", "too long"), &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(saved);
    assert_string_equal(error.message, "a.txt: cannot write: File too large");
    assert_file_holds("a.txt", "old");
    assert_int_equal(folder_entry_count(), 1);
}

static void failures_at_the_very_end_keep_the_old_file(void **state)
{
    (void)state;
    folder_write("a.txt", "old");
    int *const failures[] = {&close_failure, &sync_failure};
    for (size_t i = 0; i < 2; i++) {
        zp_error error;
        *failures[i] = ENOSPC;
        const bool saved = zp_output_commit(start_writing("a.txt", "new"), &error);
        *failures[i] = 0;
        assert_false(saved);
        assert_string_equal(error.message, "a.txt: cannot write: No space left on device");
        assert_file_holds("a.txt", "old");
        assert_int_equal(folder_entry_count(), 1);
    }
    sync_failure = EINVAL; /* the file system cannot sync */
    replace("a.txt", "new");
    sync_failure = 0;
    assert_file_holds("a.txt", "new");
}

static bool write_squares(const char *path, int count, zp_error *error)
{
    zp_document *document = zp_document_open(path, &(zp_document_desc){.size = {99, 99}}, error);
    assert_ok(document, *error);
    cairo_t *cr = zp_document_context(document);
    for (int i = 0; i < count; i++) {
        zp_fill_area(cr, (zp_area){i % 89, i % 97, 2, 2}, zp_palette_color((size_t)i));
        if (i % 500 == 499 && zp_format_of(path) == ZP_FORMAT_PDF)
            cairo_show_page(cr);
    }
    if (zp_cairo_check(cr, error))
        return zp_document_commit(document, error);
    zp_document_discard(document);
    return false;
}

static void a_failed_document_is_named_with_the_cause(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.eps", "a.pdf", "a.svg"};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < 6; i++) {
        const char *path = paths[i % 3];
        folder_write(path, "old");
        zp_error error;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
        const bool saved = write_squares(path, i < 3 ? 9 : 3000, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(saved);
        assert_contains(error.message, path);
        assert_contains(error.message, "cannot write: File too large");
        assert_file_holds(path, "old");
    }
    assert_int_equal(folder_entry_count(), 3);

    /* A device has no such limit, so only Cairo's own temporary file is cut short. */
    assert_int_equal(symlink("/dev/null", "b.eps"), 0);
    zp_error error;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const bool saved = write_squares("b.eps", 9, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error.message, "b.eps: cannot write: File too large");
}

static void permissions_are_kept_or_follow_the_umask(void **state)
{
    (void)state;
    umask(027);
    replace("a.txt", "first");
    assert_int_equal(mode_of("a.txt") & 0777, 0640);
    chmod("a.txt", 0604);
    replace("a.txt", "second");
    assert_int_equal(mode_of("a.txt") & 0777, 0604);
}

static void links_are_followed_and_stay_links(void **state)
{
    (void)state;
    shell_ok("mkdir here there && ln -s ../there/a.txt here/link && ln -s here/link outer");
    replace("outer", "made");
    assert_file_holds("there/a.txt", "made");
    replace("outer", "replaced");
    assert_file_holds("there/a.txt", "replaced");
    assert_true(S_ISLNK(mode_of("outer")) && S_ISLNK(mode_of("here/link")));
}

static void a_pipe_is_written_in_place(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_true(zp_output_check("pipe", NULL)); /* with no reader, opening it would block */
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    replace("pipe", "through");
    char text[16] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 7);
    close(reader);
    assert_string_equal(text, "through");
    assert_true(S_ISFIFO(mode_of("pipe")));
}

static void impossible_paths_are_named_with_the_cause(void **state)
{
    (void)state;
    shell_ok("mkdir folder && touch file && ln -s loop loop");
    static const char *const cases[][2] = {
        {"folder", "folder: cannot write: Is a directory"},
        {"gone/a.png", "gone/a.png: cannot write: No such file or directory"},
        {"file/a.png", "file/a.png: cannot write: Not a directory"},
        {"loop", "loop: cannot write: Too many levels"},
        {"", "No such file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        zp_error error;
        assert_false(zp_output_check(cases[i][0], &error));
        assert_int_equal(error.status, ZP_ERROR_IO);
        assert_contains(error.message, cases[i][1]);
        assert_null(zp_output_open(cases[i][0], NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(nothing_shows_before_the_commit),
        test_in_folder(discarding_and_checking_change_nothing),
        test_in_folder(a_killed_writer_leaves_nothing),
        test_in_folder(running_out_of_room_keeps_the_old_file),
        test_in_folder(failures_at_the_very_end_keep_the_old_file),
        test_in_folder(a_failed_document_is_named_with_the_cause),
        test_in_folder(permissions_are_kept_or_follow_the_umask),
        test_in_folder(links_are_followed_and_stay_links),
        test_in_folder(a_pipe_is_written_in_place),
        test_in_folder(impossible_paths_are_named_with_the_cause),
    };
    const int failures = cmocka_run_group_tests_name("unnamed file", tests, NULL, NULL);
    proc_is_hidden = true;
    return failures + cmocka_run_group_tests_name("held in memory", tests, NULL, NULL);
}
