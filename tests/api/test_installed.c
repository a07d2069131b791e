/* What `cmake --install` gives, after it has been moved somewhere else. */

#include <stdlib.h>

#include "support/shell.h"

#define BUILD_DIR ZP_BIN_DIR "/.."
#define EXAMPLES "'" ZP_SOURCE_DIR "/docs/examples'"
#define PKG_CONFIG "PKG_CONFIG_PATH=moved/lib/pkgconfig:moved/lib64/pkgconfig pkg-config"

/* Naming the component keeps the manifest of a real installation as it is. */
static void install_and_move(void)
{
    shell_ok("cmake --install '" BUILD_DIR "' --component Unspecified --prefix \"$PWD/first\" && "
             "mv first moved && ln -s $(dirname $(find moved -name libzpaint.a)) libs");
}

static void the_libraries_show_only_our_names(void **state)
{
    (void)state;
    install_and_move();
    shell_ok(
        "cat moved/include/zpaint/*.h | grep -v '^static\\|^typedef' | grep -o 'zp_\\w*(' | "
        "tr -d '(' | sort -u >declared && nm -Dj --defined-only libs/libzpaint.so | sort >shown");
    assert_string_equal(shell_ok("diff declared shown; grep -x zp_render shown"), "zp_render\n");
    assert_string_equal(shell_ok("nm -gj --defined-only libs/libzpaint.a | sed '/^zp_/d'"), "");
}

/* Inline functions count too. */
static void the_api_is_small_and_the_manual_names_all_of_it(void **state)
{
    (void)state;
    install_and_move();
    const char *count = shell_ok(
        "{ cat moved/include/zpaint/*.h | grep '^static' | grep -o 'zp_\\w*(' | tr -d '('; "
        "nm -Dj --defined-only libs/libzpaint.so; } | tee functions | wc -l");
    assert_in_range(strtol(count, NULL, 10), 1, 120);
    assert_string_equal(
        shell_ok("cat $(find moved -name '*.md' ! -name changelog.md) >manual && "
                 "for name in $(cat functions); do grep -qw $name manual || echo $name; done"),
        "");
}

static void the_installed_command_needs_nothing_from_the_build(void **state)
{
    (void)state;
    install_and_move();
    shell_ok("moved/bin/zpaint compare demo:cycle --no-times -o installed.png && "
             "zpaint compare demo:cycle --no-times -o built.png && cmp installed.png built.png");
}

static void pkg_config_links_either_library(void **state)
{
    (void)state;
    install_and_move();
    shell_ok("cc " EXAMPLES "/first_picture.c $(" PKG_CONFIG " --cflags --libs zpaint) && "
             "LD_LIBRARY_PATH=libs ./a.out && mv first.png shared.png");
    shell_ok("rm libs/libzpaint.so* && cc " EXAMPLES "/first_picture.c $(" PKG_CONFIG
             " --cflags --libs --static zpaint) && ./a.out");
    assert_true(folder_files_match("first.png", "shared.png"));
}

static void a_cpp_project_finds_and_links_either_library(void **state)
{
    (void)state;
    install_and_move();
    folder_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\n"
                                   "project(user CXX)\n"
                                   "find_package(zpaint 0.1 REQUIRED COMPONENTS static)\n"
                                   "add_compile_options(-Wall -Wextra -Wpedantic -Werror)\n"
                                   "set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)\n"
                                   "foreach(kind zpaint static)\n"
                                   "  add_executable(${kind} main.cpp)\n"
                                   "  target_link_libraries(${kind} zpaint::${kind})\n"
                                   "endforeach()\n");
    folder_write("main.cpp", "#include <zpaint/zpaint.h>\n"
                             "int main() {\n"
                             "    zp_scene *scene = zp_scene_open(\"demo:cycle\", nullptr);\n"
                             "    return zp_scene_get_info(scene).faces == 3 ? 0 : 1;\n"
                             "}\n");
    shell_ok("cmake -B user -DCMAKE_PREFIX_PATH=\"$PWD/moved\" && cmake --build user && "
             "user/zpaint && user/static");
}

static void each_header_stands_alone(void **state)
{
    (void)state;
    install_and_move();
    shell_ok("cc -std=c11 -Wpedantic -Werror -fsyntax-only $(" PKG_CONFIG " --cflags zpaint) "
             "moved/include/zpaint/*.h");
}

static void the_man_page_has_every_option_of_the_help(void **state)
{
    (void)state;
    install_and_move();
    shell_ok("for name in $(moved/bin/zpaint --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'); do "
             "zpaint $name --help; done | grep -o -- '--[a-z-]*' | sort -u >options");
    assert_string_equal(shell_ok("sed 's/\\\\-/-/g' moved/share/man/man1/zpaint.1 | "
                                 "grep -o -- '--[a-z-]*' | sort -u | diff options -; "
                                 "grep -x -- --sort-key options"),
                        "--sort-key\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_libraries_show_only_our_names),
        test_in_folder(the_api_is_small_and_the_manual_names_all_of_it),
        test_in_folder(the_installed_command_needs_nothing_from_the_build),
        test_in_folder(pkg_config_links_either_library),
        test_in_folder(a_cpp_project_finds_and_links_either_library),
        test_in_folder(each_header_stands_alone),
        test_in_folder(the_man_page_has_every_option_of_the_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
