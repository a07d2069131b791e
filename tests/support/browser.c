/* With --remote-debugging-pipe, Chromium reads commands on descriptor 3 and answers on 4. Each
 * message is JSON with a NUL after it. */
#include "support/browser.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMANDS_FD = 3, ANSWERS_FD = 4, PATIENCE_SECONDS = 120, LONGEST_EXPRESSION = 4096 };

typedef struct browser_state {
    pid_t process; /* 0: not started */
    FILE *link;
    json_t *session, *message;
    int last_id;
    bool loaded;
} browser_state;

static browser_state browser;

static bool spawn(char *program, int link)
{
    char *const arguments[] = {program,
                               "--headless",
                               "--disable-gpu",
                               "--disable-quic",
                               "--no-first-run",
                               "--disable-background-networking",
                               "--disable-component-update",
                               "--disable-sync",
                               "--user-data-dir=browser-profile",
                               "--remote-debugging-pipe",
                               geteuid() == 0 ? "--no-sandbox" : NULL,
                               NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, link, COMMANDS_FD);
    posix_spawn_file_actions_adddup2(&actions, link, ANSWERS_FD);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process;
    if (posix_spawnp(&process, program, &actions, NULL, arguments, environ) == 0)
        browser.process = process;
    posix_spawn_file_actions_destroy(&actions);
    return browser.process != 0;
}

static void send_command(const char *method, json_t *parameters)
{
    json_t *command = json_pack("{si ss so* sO*}", "id", ++browser.last_id, "method", method,
                                "params", parameters, "sessionId", browser.session);
    char *text = json_dumps(command, JSON_COMPACT);
    json_decref(command);
    assert_ok(text, (zp_error){.message = "cannot make a browser command"});
    send(fileno(browser.link), text, strlen(text) + 1, MSG_NOSIGNAL);
    free(text);
}

static bool read_message(void)
{
    char *text = NULL;
    size_t room = 0;
    json_decref(browser.message);
    browser.message =
        getdelim(&text, &room, '\0', browser.link) > 0 ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return browser.message != NULL;
}

static void fail_with_message(const char *cause)
{
    json_dumpf(browser.message, stderr, JSON_INDENT(1));
    fail_msg("%s", cause);
}

static void receive(void)
{
    assert_ok(read_message(), (zp_error){.message = "the browser does not answer"});
    const char *event = "", *url = "data:";
    json_unpack(browser.message, "{s?s s?{s?{s?s}}}", "method", &event, "params", "request", "url",
                &url);
    browser.loaded |= strcmp(event, "Page.loadEventFired") == 0;
    if (strcmp(event, "Runtime.exceptionThrown") == 0)
        fail_with_message("the page threw an exception");
    if (strncmp(url, "data:", 5) != 0 && strncmp(url, "blob:", 5) != 0 &&
        !(strncmp(url, "file:", 5) == 0 && strstr(url, ".html")))
        fail_with_message("the page needs something outside itself");
}

const json_t *browser_command(const char *method, json_t *parameters)
{
    send_command(method, parameters);
    do
        receive();
    while (json_integer_value(json_object_get(browser.message, "id")) != browser.last_id);
    const json_t *result = json_object_get(browser.message, "result");
    if (!result || json_object_get(result, "exceptionDetails"))
        fail_with_message(method);
    return result;
}

static void start(void)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const bool started = spawn("chromium", ends[1]) || spawn("chromium-browser", ends[1]);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        skip();
    }
    browser.link = fdopen(ends[0], "r");

    const json_t *tab =
        browser_command("Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    const json_t *attached = browser_command(
        "Target.attachToTarget",
        json_pack("{sO sb}", "targetId", json_object_get(tab, "targetId"), "flatten", true));
    browser.session = json_incref(json_object_get(attached, "sessionId"));
    browser_command("Page.enable", NULL);
    browser_command("Runtime.enable", NULL);
    browser_command("Network.enable", NULL);
}

int browser_leave(void **state)
{
    if (browser.process) {
        json_decref(browser.session);
        browser.session = NULL;
        send_command("Browser.close", NULL);
        while (read_message())
            continue;
        if (!feof(browser.link))
            kill(browser.process, SIGKILL);
        waitpid(browser.process, NULL, 0);
        fclose(browser.link);
    }
    browser = (browser_state){0};
    return folder_leave(state);
}

void browser_resize(int width, int height)
{
    browser_command("Emulation.setDeviceMetricsOverride",
                    json_pack("{si si si sb}", "width", width, "height", height,
                              "deviceScaleFactor", 1, "mobile", false));
}

static void navigate(json_t *url)
{
    browser.loaded = false;
    browser_command("Page.navigate", json_pack("{so}", "url", url));
    while (!browser.loaded)
        receive();
}

void browser_leave_and_go_back(void)
{
    navigate(json_string("about:blank"));
    browser.loaded = false;
    browser_text("history.back()");
    while (!browser.loaded)
        receive();
}

void browser_open(const char *page)
{
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    if (!browser.process)
        start();
    browser_resize(1280, 720);
    navigate(json_string("about:blank")); /* or another # of the same page would not load it */
    navigate(json_sprintf("file://%s/%s", folder, page));
}

static const json_t *evaluate(const char *conversion, const char *format, va_list arguments)
{
    char expression[LONGEST_EXPRESSION];
    assert_in_range(vsnprintf(expression, sizeof expression, format, arguments), 1,
                    sizeof expression - 1);
    json_t *source = json_sprintf("Promise.resolve(%s).then(%s)", expression, conversion);
    const json_t *result = browser_command(
        "Runtime.evaluate", json_pack("{so sb}", "expression", source, "awaitPromise", true));
    return json_object_get(json_object_get(result, "result"), "value");
}

const char *browser_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const json_t *value = evaluate("String", format, arguments);
    va_end(arguments);
    return json_string_value(value);
}

double browser_number(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const json_t *value = evaluate("Number", format, arguments);
    va_end(arguments);
    if (!json_is_number(value))
        fail_with_message("expected a number");
    return json_number_value(value);
}

void browser_wait_for(const char *expression)
{
    browser_text("new Promise(done => { const look = () => (%s) ? done() : setTimeout(look, 20);"
                 " look(); })",
                 expression);
}

/* Chromium's own controls, such as a slider, go by Windows' key codes. */
static int key_code(const char *key)
{
    static const struct {
        const char *name;
        int code;
    } named[] = {{"Tab", 9},       {"Enter", 13},      {"Escape", 27},   {"PageUp", 33},
                 {"PageDown", 34}, {"End", 35},        {"Home", 36},     {"ArrowLeft", 37},
                 {"ArrowUp", 38},  {"ArrowRight", 39}, {"ArrowDown", 40}};
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (strcmp(named[i].name, key) == 0)
            return named[i].code;
    return toupper((unsigned char)key[0]);
}

void browser_press(const char *key)
{
    const char *text = strlen(key) == 1 ? key : strcmp(key, "Enter") == 0 ? "\r" : NULL;
    for (int up = 0; up < 2; up++)
        browser_command("Input.dispatchKeyEvent",
                        json_pack("{ss ss si ss*}", "type", up ? "keyUp" : "keyDown", "key", key,
                                  "windowsVirtualKeyCode", key_code(key), "text",
                                  up ? NULL : text));
}

void browser_click(const char *selector, double across, double down)
{
    static const char *const events[] = {"mouseMoved", "mousePressed", "mouseReleased"};
    browser_text("document.querySelector(`%s`).scrollIntoView({block: 'nearest'})", selector);
    const char *const place = "(box => box.%s + %f * box.%s)"
                              "(document.querySelector(`%s`).getBoundingClientRect())";
    const double x = browser_number(place, "left", across, "width", selector);
    const double y = browser_number(place, "top", down, "height", selector);
    for (int i = 0; i < 3; i++)
        browser_command("Input.dispatchMouseEvent",
                        json_pack("{ss sf sf ss si}", "type", events[i], "x", x, "y", y, "button",
                                  i == 0 ? "none" : "left", "clickCount", i > 0));
}
