/* Every option does what it says, is repeated where options are printed, or gets a warning. */
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const char *options_in(const json_t *result, const char *key)
{
    return json_string_value(json_object_get(json_object_get(result, key), "options"));
}

static void printed_options_redraw_the_same_bytes(void **state)
{
    (void)state;
    static const struct {
        const char *scene, *options, *format;
    } cases[] = {
        {"cross", "-b painter --sort-key none --rotate 10,20,30 --cull back --crop", "png"},
        {"cards", "--edges --edge-color '#f00' --hidden-lines dashed --line-width 3", "png"},
        {"knot:200", "--light '1, 2, 3' --ambient .1 --one-sided --shading flat", "png"},
        {"cards", "--color face --background none --samples 1 --light none", "png"},
        {"glass", "--naive-transparency --depth-bits 4 --near 1 --far 50 --textbook", "png"},
        {"cards", "--size 20x15mm --dpi 100 --edges --line-width 2 --font-size 5", "png"},
        {"cards", "--size 20x15mm --edges", "svg"},
        {"knot:200", "--line-art --crease-angle 5 --background white", "svg"},
        {"cycle", "-b wireframe --worst-view --views 10", "png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *result = shell_json("zpaint render demo:%s --size 64x48 %s --format %s -o a --json",
                                    cases[i].scene, cases[i].options, cases[i].format);
        shell_ok("zpaint render demo:%s %s --format %s -o b && cmp a b", cases[i].scene,
                 options_in(result, "view"), cases[i].format);
        json_decref(result);
    }
}

static void other_commands_print_their_back_end_and_style(void **state)
{
    (void)state;
#define STYLE \
    "demo:cross --size 64x48 -b zbuffer --depth-bits 2 --near 1 --far 99 --cull back --color face"
    json_t *sweep = shell_json("zpaint sweep " STYLE " --views 10 --json");
    json_t *again = shell_json("zpaint explain demo:cross %s --json", options_in(sweep, "worst"));
    assert_string_equal(json_string_value(json_object_get(again, "backend")), "zbuffer");
    assert_true(json_number_at(again, "wrong_pixels") > 0);
    assert_true(json_number_at(again, "wrong_pixels") ==
                json_number_at(sweep, "worst.wrong_pixels"));
    assert_contains(shell_ok("zpaint sweep " STYLE " --views 10"), options_in(sweep, "worst"));
    json_decref(again);
    json_decref(sweep);

    static const char *const commands[] = {"compare", "explain"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        json_t *result = shell_json("zpaint %s " STYLE " --json", commands[i]);
        shell_ok("zpaint render " STYLE " -o a.png && "
                 "zpaint render demo:cross -b zbuffer %s -o b.png && cmp a.png b.png",
                 options_in(result, "view"));
        json_decref(result);
    }
}

static void a_size_on_paper_has_the_same_pixels_in_every_format(void **state)
{
    (void)state;
    static const char *const commands[][2] = {{"compare", "view"},
                                              {"explain", "view"},
                                              {"sweep --views 10", "worst"},
                                              {"render -b zbuffer --depth-bits 8", "view"}};
    static const char *const formats[] = {"png", "pdf", "svg", "eps"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        for (size_t j = 0; j < COUNT_OF(formats); j++) {
            json_t *result = shell_json("zpaint %s demo:cross --size 1x0.5in --json -o a.%s",
                                        commands[i][0], formats[j]);
            const json_t *view = json_object_get(result, commands[i][1]);
            assert_int_equal(json_number_at(view, "width"), 300);
            assert_int_equal(json_number_at(view, "height"), 150);
            json_decref(result);
        }
}

static void a_sweep_of_triangles_reads_its_size_as_a_demo_does(void **state)
{
    (void)state;
    json_t *report = shell_json("zpaint bench demo:soup:100k --sweep triangles -b zbuffer "
                                "--size 16x16 --frames 1 --times-only --json");
    assert_int_equal(json_number_at(report, "results.0.triangles"), 100);
    assert_int_equal(json_number_at(report, "results.6.triangles"), 100000);
    json_decref(report);
    shell_fails(2, "100x", "zpaint bench demo:soup:100x --sweep triangles");
}

static void an_option_with_no_effect_gets_a_warning(void **state)
{
    (void)state;
    /* The option, a command that has no use for it, and one that has. */
    static const char *const cases[][3] = {
        {"--depth-bits 8", "render -b bsp -o a.png", "render -o a.png"},
        {"--depth-bits 8", "sweep --views 10", "sweep --views 10 -b zbuffer"},
        {"--naive-transparency", "render -o a.svg", "compare"},
        {"--sort-key none", "render -o a.png", "render -o a.png --worst-view --views 10"},
        {"--sort-key none", "compare --sort-keys", "explain"},
        {"--fragment-budget 999", "explain", "render -b cbuffer -o a.png"},
        {"--insets 2", "compare -o a.html", "compare -o a.png"},
        {"--maps none", "compare -o a.html", "compare -o a.png"},
        {"--title T", "compare --bare --json -o a.png", "compare --json -o a.png"},
        {"--title T", "compare -o a.csv --json", "compare"},
        {"--dpi 50", "render -o a.ppm", "render -o a.png"},
        {"--background none", "render -o a.ppm", "render -o a.png"},
        {"--edges", "compare", "compare -o a.html"},
        {"--ambient 1", "render --light none -o a.png", "render -o a.png"},
        {"--outline-width 3", "render -o a.png", "render --edges -o a.png"},
        {"--hidden-color c00", "render --edges -o a.png",
         "render --edges --hidden-lines dashed -o a.png"},
        {"--shading flat", "render --line-art -o a.svg", "render -o a.svg"},
        {"--shading flat", "render --line-art -o a.svg", "render -o a.svg"},
        {"--color face", "render -b wireframe -o a.png", "compare -b wireframe,bsp -o a.png"},
        {"--samples 4", "render -o a.svg", "render -b zbuffer -o a.png"},
        {"--samples 4", "render --frames 2 -o a%d.pdf", "compare -o a.png"},
        {"--sort-key none", "sweep --views 10 -b zbuffer", "sweep --views 10 -b zbuffer -o a.png"},
        {"--sort-key none", "compare -b bsp", "compare -b bsp --best-order"},
        {"--together", "bench --frames 1", "bench --frames 1 demo:cards"},
        {"--textbook", "bench --frames 1 --with-textbook", "bench --frames 1"},
        {"--fov 20", "bench --frames 1 --sweep depth --at 1,2", "bench --frames 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t used = 0; used < 2; used++) {
            const char *option = cases[i][0], *command = cases[i][1 + used];
            const shell_result *result =
                shell_run("zpaint %s demo:cross --size 160x90 %s", command, option);
            const char *named = strstr(result->err, "--");
            const bool warned = named && strncmp(named, option, strcspn(option, " ")) == 0 &&
                                strstr(named, "has no effect");
            if (result->status != 0 || (used ? *result->err != '\0' : !warned))
                fail_msg("%s %s: status %d: %s", command, option, result->status, result->err);
        }
}

/* The pictures say whether an option acted, and the warning must agree with them. */
static void a_style_option_either_changes_the_picture_or_gets_one_warning(void **state)
{
    (void)state;
    folder_write("plain.json", "{\"version\": 1, \"objects\": [{\"box\": [[0, 0, 0], [1, 1, 1]]},"
                               "{\"line\": [[-1, 0.5, 0.5], [2, 0.5, 0.5]]},"
                               "{\"label\": \"A\", \"at\": [0, 0, 2]}]}");
    folder_write("styled.json",
                 "{\"version\": 1, \"objects\": [{\"box\": [[0, 0, 0], [1, 1, 1]]},"
                 "{\"line\": [[-1, 0.5, 0.5], [2, 0.5, 0.5]], \"color\": \"#00f\", \"width\": 2},"
                 "{\"label\": \"A\", \"at\": [0, 0, 2], \"color\": \"#00f\", \"font_size\": 9}]}");
    static const char *const options[] = {"--edge-color f00", "--hidden-lines dashed",
                                          "--line-width 5", "--font-size 20"};
    static const char *const commands[] = {"render demo:cross",
                                           "render demo:cross --edges",
                                           "render demo:cross -b wireframe",
                                           "render demo:cross --line-art",
                                           "render plain.json",
                                           "render styled.json",
                                           "compare demo:cross --no-times"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        shell_ok("zpaint %s --size 96x64 -o without.png", commands[i]);
        for (size_t j = 0; j < COUNT_OF(options); j++) {
            const long warnings =
                strtol(shell_ok("zpaint %s --size 96x64 %s -o with.png 2>log >table && "
                                "grep 'has no effect' log | wc -l",
                                commands[i], options[j]),
                       NULL, 10);
            if (warnings != folder_files_match("without.png", "with.png"))
                fail_msg("%s %s: %ld warnings", commands[i], options[j], warnings);
        }
    }
}

static void the_window_warns_of_options_that_its_first_panels_ignore(void **state)
{
    (void)state;
#define VIEW "SDL_VIDEODRIVER=none zpaint view demo:cross --depth-bits 8"
    assert_contains(shell_run(VIEW " -b painter")->err, "--depth-bits has no effect at first");
    assert_null(strstr(shell_run(VIEW)->err, "has no effect"));
}

/* Only `steps` needs more than a row in the library's table: a lesson. */
static void the_commands_take_every_back_end_in_the_table(void **state)
{
    (void)state;
    static const char *const commands[] = {"render -o a.png", "compare", "bench --frames 1",
                                           "explain", "sweep --views 10"};
    const zp_backend *backend;
    for (size_t i = 0; (backend = zp_backend_at(i)); i++) {
        assert_non_null(backend->title);
        assert_contains(shell_ok("zpaint render --help | grep '^Back ends'"), backend->name);
        /* The last two are about mistakes, which a wireframe cannot make. */
        for (size_t j = 0; j < COUNT_OF(commands) - (backend->hides_nothing ? 2 : 0); j++)
            assert_contains(shell_ok("zpaint %s demo:cross --size 32x24 --json -b %s", commands[j],
                                     backend->name),
                            backend->name);
    }
}

static void ties_are_counted(void **state)
{
    (void)state;
    folder_write("a.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 1 1 0\nv 2 1 0\nv 1 2 0\n"
                          "v 0 0 -1\nv 4 0 -1\nv 0 4 -1\nf 1 2 3\nf 4 5 6\nf 7 8 9\n");
    static const char *const commands[] = {"info", "compare", "info --ties exact"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        json_t *result = shell_json("zpaint %s a.obj --json", commands[i]);
        assert_int_equal(json_number_at(result, "ties.faces"), 2);
        assert_true(json_number_at(result, "ties.largest_gap") == 0);
        json_decref(result);
        assert_contains(shell_ok("zpaint %s a.obj", commands[i]), "2 faces, with no gap");
    }
    /* Both faces are in the plane 3z = x + y, to six decimals. */
    folder_write("b.obj", "v 0.000000 0.000000 0.000000\nv 3.000000 0.000000 1.000000\n"
                          "v 0.000000 3.000000 1.000000\nv 0.500000 0.500000 0.333333\n"
                          "v 1.500000 0.500000 0.666667\nv 0.500000 1.500000 0.666667\n"
                          "f 1 2 3\nf 4 5 6\n");
    json_t *result = shell_json("zpaint info b.obj --json");
    const double gap = json_number_at(result, "ties.largest_gap");
    assert_true(gap > 1e-7 && gap < 1e-6);
    json_decref(result);
    assert_contains(shell_ok("zpaint compare b.obj"), "2 faces, across gaps of up to");
    result = shell_json("zpaint info b.obj --ties exact --json");
    assert_int_equal(json_number_at(result, "ties.faces"), 0);
    json_decref(result);

    result = shell_json("zpaint render a.obj --ties exact --size 8x8 -o a.png --json");
    assert_contains(options_in(result, "view"), "--ties exact");
    json_decref(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(printed_options_redraw_the_same_bytes),
        test_in_folder(other_commands_print_their_back_end_and_style),
        test_in_folder(a_size_on_paper_has_the_same_pixels_in_every_format),
        test_in_folder(a_sweep_of_triangles_reads_its_size_as_a_demo_does),
        test_in_folder(an_option_with_no_effect_gets_a_warning),
        test_in_folder(a_style_option_either_changes_the_picture_or_gets_one_warning),
        test_in_folder(the_window_warns_of_options_that_its_first_panels_ignore),
        test_in_folder(the_commands_take_every_back_end_in_the_table),
        test_in_folder(ties_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
