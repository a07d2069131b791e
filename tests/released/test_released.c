/* What the manual of version 0.1.0 shows still works: its commands, functions, examples and scene
 * files, of which this folder has frozen copies. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/pictures.h"
#include "support/shell.h"

#define FROZEN ZP_SOURCE_DIR "/tests/released"
#define EXAMPLE(name) "'" ZP_BIN_DIR "/../tests/released_" name "'"

/* The file after -o must start as its format does. */
static void check_output_format(const char *command)
{
    static const char *const signatures[][2] = {
        {".png", "\x89PNG"}, {".pdf", "%PDF"}, {".svg", "<?xml"},   {".eps", "%!PS"},
        {".gif", "GIF89a"},  {".json", "{"},   {".csv", "azimuth"}, {".html", "<!"}};
    const char *option = strstr(command, " -o ");
    char path[64];
    if (!option || sscanf(option, " -o %63s", path) != 1 || strchr(path, '%'))
        return;
    char *bytes = folder_read(path, NULL);
    bool matches = false;
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
        matches |= strstr(path, signatures[i][0]) &&
                   strncmp(bytes, signatures[i][1], strlen(signatures[i][1])) == 0;
    free(bytes);
    if (!matches)
        fail_msg("%s: %s is not in its format", command, path);
}

/* With no display, `view` gets past its options and stops at the window, with one line. */
static void run_command(const char *command)
{
    if (strstr(command, "zpaint view ")) {
        shell_fails(1, "writes the same panels", "SDL_VIDEODRIVER=none %s", command);
        return;
    }
    const shell_result *result = shell_run("%s >out", command);
    if (result->status != 0 || *result->err)
        fail_msg("%s: status %d: %s", command, result->status, result->err);
    check_output_format(command);
}

static bool holds(const char *check)
{
    char name[64], relation, value[16];
    if (sscanf(check, "size %63s %15s", name, value) == 2) {
        zp_image *image = folder_read_png(name);
        snprintf(name, sizeof name, "%dx%d", image->width, image->height);
        zp_image_destroy(image);
        return strcmp(name, value) == 0;
    }
    if (sscanf(check, "json %63s %c %15s", name, &relation, value) == 3) {
        json_t *result = shell_json("cat out");
        const double excess = json_number_at(result, name) - strtod(value, NULL);
        json_decref(result);
        return relation == (excess < 0 ? '<' : excess > 0 ? '>' : '=');
    }
    if (strncmp(check, "prints ", strlen("prints ")) == 0)
        return strstr(shell_ok("cat out"), check + strlen("prints ")) != NULL;
    return shell_run("%s", check)->status == 0;
}

static void every_command_does_what_the_manual_said(void **state)
{
    (void)state;
    shell_ok("mkdir build && ln -s '" ZP_BIN_DIR "' build/bin");
    char *lines = folder_read(FROZEN "/commands.txt", NULL), *rest = NULL;
    const char *command = NULL;
    size_t failures = 0;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (*line == ' ' && !holds(line + strspn(line, " "))) {
            print_error("%s\nfails%s\n", command, line);
            failures++;
        } else if (*line != ' ' && *line != '#') {
            command = line;
            shell_ok("rm -f *.*");
            run_command(command);
        }
    }
    assert_non_null(command);
    assert_int_equal(failures, 0);
    free(lines);
}

/* The counts are those that 0.1.0 gave. Rays have since taken over the judging, which moves a few
 * pixels along edges. */
static void every_scene_file_gives_the_counts_that_it_gave(void **state)
{
    (void)state;
    static const struct {
        const char *file;
        double faces, covered, painter, zbuffer;
    } scenes[] = {
        {"cards.json", 4, 114365, 0, 0},        {"cross.json", 2, 76829, 9195, 0},
        {"cycle.json", 3, 48003, 3857, 0},      {"decal.json", 6, 105391, 5357, 0},
        {"floor-plan.json", 5, 76431, 1359, 0}, {"glass.json", 14, 112963, 23984, 0},
        {"labels.json", 13, 80245, 4879, 0},    {"orbit.json", 1440, 52251, 0, 0},
        {"planes.json", 3, 67624, 21026, 0},    {"wrong-key.json", 12, 105895, 32135, 0},
        {"z-fight.json", 2, 101958, 0, 28576},  {"case.json", 519, 72413, 786, 0},
        {"pattern.json", 1, 69602, 0, 0},       {"triangle.tri", 1, 56784, 0, 0},
    };
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        json_t *info = shell_json("zpaint info '" FROZEN "/scenes/%s' --json", scenes[i].file);
        json_t *result = shell_json("zpaint compare '" FROZEN "/scenes/%s' --json", scenes[i].file);
        const double moved =
            fabs(json_number_at(result, "covered_pixels") - scenes[i].covered) +
            fabs(json_number_at(result, "backends.painter.wrong_pixels") - scenes[i].painter) +
            fabs(json_number_at(result, "backends.zbuffer.wrong_pixels") - scenes[i].zbuffer);
        if (json_number_at(info, "faces") != scenes[i].faces || moved > 10 ||
            json_number_at(result, "backends.bsp.wrong_pixels") != 0)
            fail_msg("%s: %s", scenes[i].file, json_dumps(result, 0));
        json_decref(result);
        json_decref(info);
    }
}

static void every_function_that_the_manual_named_is_public(void **state)
{
    (void)state;
    assert_string_equal(
        shell_ok("for name in $(cat '" FROZEN
                 "/functions.txt'); do grep -rq \"^[a-z].*\\b$name(\" '" ZP_SOURCE_DIR
                 "/lib/include' || echo $name; done"),
        "");
}

static void the_four_examples_build_and_draw(void **state)
{
    (void)state;
    shell_ok(EXAMPLE("first_picture") " && zpaint render demo:cycle --size 800x600 --edges -o "
                                      "a.png && cmp first.png a.png");
    shell_ok(EXAMPLE("cairo_context") " && ! grep -a /Subtype./Image page.pdf && pdftoppm -r 72 "
                                      "-png -singlefile page.pdf page");
    zp_image *page = folder_read_png("page.png");
    assert_in_range(count_color(page, 0xffffffff), 20000, 70000);
    zp_image_destroy(page);

    const char *report = shell_ok(EXAMPLE("own_backend") " && test -s own.png");
    assert_contains(report, "in a ring\nmy-zbuffer: 0 wrong pixels\nbsp: 0 wrong pixels\n");

    shell_ok(EXAMPLE("city_map") " map.png");
    zp_image *map = folder_read_png("map.png");
    assert_true(count_color(map, 0xff000000) > 200); /* the name on the wall */
    zp_image_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(every_command_does_what_the_manual_said),
        test_in_folder(every_scene_file_gives_the_counts_that_it_gave),
        test_in_folder(every_function_that_the_manual_named_is_public),
        test_in_folder(the_four_examples_build_and_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
