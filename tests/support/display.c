#include "support/display.h"

#include <arpa/inet.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/pictures.h"

enum { POLL_MICROSECONDS = 20000, MAX_POLLS = 3000 };

static struct {
    pid_t server, viewer;
    long window;
    char *dump;
    zp_image image;
} display;

void display_pause(int polls, const char *condition, int line)
{
    if (polls == MAX_POLLS)
        fail_msg("line %d: waited in vain for %s\n%s", line, condition, shell_run("cat err")->out);
    usleep(POLL_MICROSECONDS);
}

/* The process ends with the test, however that ends. */
static pid_t start_process(const char *line)
{
    const pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execlp("sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    return process;
}

static void end_process(pid_t process, int signal_number)
{
    if (process > 0 && kill(process, signal_number) == 0)
        waitpid(process, NULL, 0);
}

static void start_server(void)
{
    folder_write("number", "");
    display.server =
        start_process(describe("exec Xvfb -displayfd 3 -nolisten tcp -noreset -nocursor -fbdir . "
                               "-screen 0 %dx%dx24 3>number 2>err",
                               DISPLAY_WIDTH, DISPLAY_HEIGHT));
    wait_until(strchr(shell_ok("cat number"), '\n'));
    setenv("DISPLAY", describe(":%ld", strtol(shell_ok("cat number"), NULL, 10)), true);
}

void display_open_viewer(const char *arguments)
{
    if (shell_run("command -v Xvfb && command -v xdotool && test -x '%s/zpaint-view'", ZP_BIN_DIR)
            ->status != 0)
        skip();
    start_server();
    /* Nothing of the desktop's is touched: neither its compositor nor its buses. */
    display.viewer = start_process(
        describe("exec env -u WAYLAND_DISPLAY -u XMODIFIERS SDL_VIDEODRIVER=x11 "
                 "SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 "
                 "DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: "
                 "'%s/zpaint' view %s >out 2>err",
                 ZP_BIN_DIR, arguments));
    const shell_result *found;
    wait_until((found = shell_run("xdotool search --onlyvisible --name ' - zpaint$'"))->status ==
               0);
    display.window = strtol(found->out, NULL, 10);
    shell_ok("xdotool windowmove %ld 0 0 windowfocus --sync %ld", display.window, display.window);
}

int display_leave(void **state)
{
    end_process(display.viewer, SIGKILL);
    end_process(display.server, SIGTERM);
    free(display.dump);
    memset(&display, 0, sizeof display);
    unsetenv("DISPLAY");
    return folder_leave(state);
}

long display_window(void)
{
    return display.window;
}

/* Xvfb keeps its screen in an XWD file: big-endian header fields, a palette, and the pixels. */
const zp_image *display_image(void)
{
    enum { HEADER_SIZE = 0, COLOR_COUNT = 19, BYTES_A_COLOR = 12 };
    free(display.dump);
    display.dump = folder_read("Xvfb_screen0", NULL);
    uint32_t header[COLOR_COUNT + 1];
    memcpy(header, display.dump, sizeof header);
    const size_t count = (size_t)DISPLAY_WIDTH * DISPLAY_HEIGHT;
    const size_t start = ntohl(header[HEADER_SIZE]) + ntohl(header[COLOR_COUNT]) * BYTES_A_COLOR;
    uint32_t *pixels = memmove(display.dump, display.dump + start, count * sizeof *pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] |= 0xff000000;
    display.image = (zp_image){DISPLAY_WIDTH, DISPLAY_HEIGHT, DISPLAY_WIDTH, pixels};
    return &display.image;
}

long display_viewer_ticks(void)
{
    return strtol(shell_ok("set -- $(cat /proc/%d/stat); echo $((${14} + ${15}))", display.viewer),
                  NULL, 10);
}

int display_viewer_status(void)
{
    int status = 0;
    wait_until(waitpid(display.viewer, &status, WNOHANG) == display.viewer);
    display.viewer = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
