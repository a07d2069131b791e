/* No output replaces a file that was read, and no text is cut or steers a terminal. */
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1\n"
/* Sets $far to a folder with a path of 1,506 bytes. */
#define FAR "n=$(printf %%0250d 0); far=$n/$n/$n/$n/$n/$n; mkdir -p $far; "

static void write_textured_model(void)
{
    folder_write("wood.obj", "mtllib wood.csv\n" TRIANGLE);
    folder_write("wood.csv", "newmtl wood\nmap_Kd wood1.png\n");
    folder_write("part.json", "{\"version\": 1, \"objects\": [{\"model\": \"wood.obj\"}]}");
    folder_write("top.json", "{\"version\": 1, \"objects\": [{\"model\": \"part.json\"}]}");
    shell_ok("zpaint render demo:cards --size 8x8 -o wood1.png");
}

static void expect_refusal(const char *phrase, const char *command)
{
    char *before = strdup(shell_ok("ls; cat * 2>&1 | cksum"));
    shell_fails(2, phrase, "zpaint %s", command);
    assert_string_equal(shell_ok("ls; cat * 2>&1 | cksum"), before);
    free(before);
}

static void no_output_replaces_a_file_that_a_scene_names(void **state)
{
    (void)state;
    write_textured_model();
    shell_ok("ln -s wood1.png soft.png && ln wood1.png hard.png && ln -s . here");
    static const char *const commands[] = {
        "render wood.obj -o wood1.png",
        "render top.json -o soft.png",
        "render top.json -o hard.png",
        "render top.json -o here/./wood1.png",
        "render top.json -o new.png --depth-map wood1.png",
        "render top.json -o new.png --overdraw-map soft.png",
        "render top.json --frames 3 -o wood%d.png",
        "render top.json -o - --format png >>wood1.png",
        "render - -o wood.csv --format png <wood.csv",
        "compare top.json -o part.json",
        "compare top.json -o wood.csv",
        "compare top.json --frames 2 -o wood%d.png",
        "explain top.json -o part.json",
        "sweep top.json -o wood.csv",
        "steps top.json -o part.json",
        "steps top.json -o wood%d.png",
        "steps top.json --step 1 -o wood1.png",
        "bench demo:cards top.json --frames 1 --size 16x16 -o wood.csv",
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        expect_refusal("would replace", commands[i]);
    /* Slides are numbered, so this name itself is never written. */
    shell_ok("zpaint steps top.json --size 320x180 -o wood1.png && test -s wood1-01.png");
}

static void no_output_replaces_a_buffer_that_a_model_names(void **state)
{
    (void)state;
    folder_write("model.gltf",
                 "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
                 "\"nodes\": [{\"mesh\": 0}],"
                 "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                 "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
                 "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
                 "\"buffers\": [{\"uri\": \"model.bin\", \"byteLength\": 36}]}");
    shell_ok("printf 'AAAAAAAAAAAAAABBAAAAAAAAAAAAAABBAAAA' >model.bin");
    expect_refusal("would replace", "render model.gltf --format png -o model.bin");
}

static void two_outputs_never_share_a_file(void **state)
{
    (void)state;
    shell_ok("ln -s a.png link.png && ln -s f0.png f1.png");
    expect_refusal("share", "render demo:cards -o a.png --depth-map ./a.png");
    expect_refusal("share", "render demo:cards -o a.png --depth-map link.png");
    expect_refusal("share", "render demo:cards -o b.png --depth-map link.png --overdraw-map a.png");
    expect_refusal("share", "render demo:cards --frames 2 -o f%d.png");
}

static void long_paths_and_commands_stay_whole(void **state)
{
    (void)state;
    assert_string_equal(
        shell_ok(FAR "zpaint render demo:cards --size 8x8 --frames 3 -o $far/f%%d.png && "
                     "zpaint steps demo:cards --size 320x180 --step 1 -o $far/s%%d.png && ls $far"),
        "f0.png\nf1.png\nf2.png\ns1.png\n");

    json_t *report = shell_json(FAR "zpaint bench demo:cards --size 8x8 --frames 1 -o $far/b.json "
                                    "--json && rm $far/b.json");
    shell_ok(FAR "%s && test -s $far/b.json",
             json_string_value(json_object_get(report, "command")));
    json_decref(report);

    shell_fails(1, "/gone.obj: No such file", FAR "zpaint info $far/gone.obj");
    shell_fails(1, "/bad.obj:1: \"x\" is not a number",
                FAR "echo v x 0 0 >$far/bad.obj; zpaint info $far/bad.obj");
    shell_fails(2, "/a.txt: the format must be", FAR "zpaint render demo:cards -o $far/a.txt");
    shell_ok(FAR "rm -r $n");
}

static void long_names_and_titles_stay_whole(void **state)
{
    (void)state;
    shell_ok("printf 'o %%03000dend\\nv 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3\\n' 0 >a.obj");
    assert_contains(shell_ok("zpaint info a.obj"), "0end (1 face)");
    assert_contains(shell_ok("zpaint compare a.obj --title $(printf %%03000dend 0)"), "0end: ");
    assert_contains(
        shell_ok("zpaint steps a.obj --title $(printf %%03000dend 0) --format json -o -"),
        "0end\"");
}

static void assert_printable(const char *text)
{
    for (; *text; text++)
        if (*text != '\n' && (*text < ' ' || *text > '~') && !strchr("\xef\xbf\xbd", *text))
            fail_msg("byte %#x before: %s", (unsigned char)*text, text + 1);
}

/* U+009B, an escape, DEL, a byte that is not UTF-8, and what a shell or printf would act on. */
#define ODD "a\xc2\x9b\x1b\x7f\xff%s\\$x"

static void names_reach_the_terminal_as_text(void **state)
{
    (void)state;
    folder_write(ODD ".obj", "o " ODD "\nmtllib " ODD ".mtl\n" TRIANGLE);
    static const char *const commands[] = {
        "info *.obj",
        "info *.obj --json",
        "info *.obj/missing.obj",
        "info demo:'" ODD "'",
        "info --'" ODD "'",
        "compare *.obj --size 16x16",
        "explain *.obj --size 16x16 --pixel 6,9",
        "sweep *.obj --size 16x16 --views 10",
        "bench *.obj --size 16x16 --frames 1",
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const shell_result *result = shell_run("zpaint %s", commands[i]);
        assert_true(*result->out || *result->err);
        assert_printable(result->out);
        assert_printable(result->err);
    }
    json_t *report = shell_json("zpaint bench *.obj --size 8x8 --frames 1 --json");
    shell_ok("%s", json_string_value(json_object_get(report, "command")));
    json_decref(report);

    assert_contains(shell_ok("cp *.obj é中.obj && zpaint info é中.obj"), "é中.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(no_output_replaces_a_file_that_a_scene_names),
        test_in_folder(no_output_replaces_a_buffer_that_a_model_names),
        test_in_folder(two_outputs_never_share_a_file),
        test_in_folder(long_paths_and_commands_stay_whole),
        test_in_folder(long_names_and_titles_stay_whole),
        test_in_folder(names_reach_the_terminal_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
