#include "terminal.h"

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/system.h"

static const char erase_line[] = "\r\033[K";
static const double quiet_ms = 1000, ms_between_updates = 100;

static pthread_t main_thread;
static bool shows_progress;
static double next_update;
static atomic_bool progress_visible;

static bool takes_escapes(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

const char *styled(FILE *stream, text_style style, const char *text)
{
    static const char *const codes[] = {"1", "1;31", "1;33"};
    const char *no_color = getenv("NO_COLOR");
    const bool wanted = takes_escapes(stream) && !(no_color && *no_color);
    return wanted ? format_text("\033[%sm%s\033[0m", codes[style], text) : text;
}

void clear_progress(void)
{
    if (atomic_exchange(&progress_visible, false) &&
        write(STDERR_FILENO, erase_line, sizeof erase_line - 1) < 0)
        shows_progress = false;
}

/* The main thread holds signals back while it renames a file, so they must all end there. */
static void stop_on_signal(int number)
{
    if (!pthread_equal(pthread_self(), main_thread)) {
        pthread_kill(main_thread, number);
        return;
    }
    clear_progress();
    signal(number, SIG_DFL);
    raise(number);
}

void terminal_start(void)
{
    main_thread = pthread_self();
    shows_progress = takes_escapes(stderr);
    next_update = zp_now_ms() + quiet_ms;

    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < ZP_COUNT_OF(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action = (struct sigaction){.sa_handler = stop_on_signal, .sa_flags = SA_RESTART};
        sigaction(endings[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error like a full disk */
}

void show_progress(const char *task, double done)
{
    if (!shows_progress || zp_now_ms() < next_update)
        return;
    next_update = zp_now_ms() + ms_between_updates;
    progress_visible = true;
    fprintf(stderr, "%s%3.0f%% %s", erase_line, 100 * done, plain_text(task));
}

const char *plain_text(const char *text)
{
    scratch_text plain = EMPTY_TEXT;
    append_text(&plain, "%s", text);
    zp_make_printable(plain.storage.chars);
    return plain.text;
}

void print_message(text_style style, const char *format, ...)
{
    if (style == STYLE_BOLD && !isatty(STDERR_FILENO))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = plain_text(format_text_list(format, arguments));
    va_end(arguments);
    clear_progress();
    const char *label = style == STYLE_WARNING ? "zpaint: warning:" : "zpaint:";
    fprintf(stderr, "%s %s\n", styled(stderr, style, label), message);
}

int report_failure(const zp_error *error)
{
    print_message(STYLE_ERROR, "%s", error->message);
    return error->status == ZP_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}

static bool on_progress(void *user, const char *task, double done)
{
    (void)user;
    show_progress(task, done);
    return true;
}

static void on_warning(void *user, const char *message)
{
    (void)user;
    print_warning("%s", message);
}

zp_listener terminal_listener(void)
{
    return (zp_listener){.progress = on_progress, .warning = on_warning};
}
