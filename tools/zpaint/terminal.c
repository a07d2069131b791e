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

const char *style_code(FILE *stream, text_style style)
{
    static const char *const codes[] = {"\033[0m", "\033[1m", "\033[1;31m", "\033[1;33m"};
    const char *no_color = getenv("NO_COLOR");
    return takes_escapes(stream) && !(no_color && *no_color) ? codes[style] : "";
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
    const char *line = format_text("%3.0f%% %s", 100 * done, task);
    progress_visible = true;
    fputs(erase_line, stderr);
    print_plain(stderr, line);
}

const char *plain_text(const char *text)
{
    scratch_text plain = EMPTY_TEXT;
    append_text(&plain, "%s", text);
    zp_make_printable(plain.storage.chars);
    return plain.text;
}

void print_plain(FILE *stream, const char *text)
{
    fputs(plain_text(text), stream);
}

static void print_message(text_style style, const char *label, const char *format,
                          va_list arguments)
{
    clear_progress();
    fprintf(stderr, "%szpaint:%s%s ", style_code(stderr, style), label,
            style_code(stderr, STYLE_PLAIN));
    print_plain(stderr, format_text_list(format, arguments));
    fputc('\n', stderr);
}

void print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(STYLE_ERROR, "", format, arguments);
    va_end(arguments);
}

int report_failure(const zp_error *error)
{
    print_error("%s", error->message);
    return error->status == ZP_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}

void print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(STYLE_WARNING, " warning:", format, arguments);
    va_end(arguments);
}

void print_hint(const char *format, ...)
{
    if (!isatty(STDERR_FILENO))
        return;
    va_list arguments;
    va_start(arguments, format);
    print_message(STYLE_BOLD, "", format, arguments);
    va_end(arguments);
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
