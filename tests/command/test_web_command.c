/* zpaint web, with a stand-in for the page. tests/web opens the real one. */
#include <string.h>

#include "support/shell.h"

#define SAMPLES "'" ZP_SOURCE_DIR "'/tests/load/samples"

/* A copy of the command, so that it looks for the page in the test's folder. */
static void install_with_page(const char *path)
{
    shell_ok("mkdir -p bin share/zpaint && cp \"$(command -v zpaint)\" bin");
    if (path)
        folder_write(path, "before\n{\"scenes\":[]}\nafter\n");
}

static void without_the_page_it_says_how_to_build_it(void **state)
{
    (void)state;
    install_with_page(NULL);
    shell_fails(1, "tools/quickstart web", "bin/zpaint web demo:cycle -o a.html");
    shell_ok("test ! -e a.html");
}

static void each_scene_brings_its_files_and_the_options(void **state)
{
    (void)state;
    install_with_page("share/zpaint/zpaint.html");
    shell_ok("bin/zpaint web " SAMPLES "/hut.obj demo:city:100 --edges -b bsp --title '</script>' "
             "-o a.html");
    assert_string_equal(shell_ok("sed 2d a.html"), "before\nafter\n");
    assert_null(strchr(shell_ok("cat a.html"), '<'));

    json_t *data = shell_json("sed -n 2p a.html"), *files, *no_files;
    const char *title, *name, *demo, *words[4];
    assert_int_equal(json_unpack(data, "{ss s[{ss s[ssss!] so} {ss so}!]}", "title", &title,
                                 "scenes", "name", &name, "words", &words[0], &words[1], &words[2],
                                 &words[3], "files", &files, "name", &demo, "files", &no_files),
                     0);
    assert_string_equal(title, "</script>");
    assert_string_equal(name, "hut.obj");
    assert_string_equal(words[0], "--backend=bsp");
    assert_string_equal(words[1], "--edges");
    assert_string_equal(words[3], "hut.obj");
    assert_string_equal(demo, "demo:city:100");
    assert_int_equal(json_object_size(no_files), 0);
    assert_int_equal(json_object_size(files), 3);
    json_t *encoded;
    json_object_foreach(files, name, encoded)
        shell_ok("echo %s | base64 -d | cmp - " SAMPLES "/%s", json_string_value(encoded), name);
    json_decref(data);
}

static void what_the_page_could_not_show_is_refused(void **state)
{
    (void)state;
    install_with_page("bin/zpaint.html");
    folder_write("bad.obj", "f 1 2 3\n");
    shell_fails(1, "bad.obj:1", "bin/zpaint web bad.obj -o a.html");
    shell_fails(1, "Assimp",
                "bin/zpaint web '" ZP_SOURCE_DIR "/tests/cases/formats/named.dae' -o a.html");
    shell_fails(2, "standard input", "bin/zpaint web - -o a.html");
    shell_fails(2, "needs a scene", "bin/zpaint web -b bsp -o a.html");
    shell_fails(2, "would replace", "bin/zpaint web demo:cycle -o bin/zpaint.html");
    shell_ok("test ! -e a.html && bin/zpaint web -o a.html");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(without_the_page_it_says_how_to_build_it),
        test_in_folder(each_scene_brings_its_files_and_the_options),
        test_in_folder(what_the_page_could_not_show_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
