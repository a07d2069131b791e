/* grade, export, screen space, seeds and raw depths, as a teacher types them. */
#include <math.h>
#include <stb_image_write.h>
#include <string.h>

#include "support/shell.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define SCREEN "--screen-space --size 80x60"

/* A red and a blue triangle that cross at x = 40, before a green one. */
static void write_scene(void)
{
    folder_write("scene.tri", "5 5 -35 200 30 30\n75 5 35 200 30 30\n40 55 0 200 30 30\n"
                              "5 10 35 30 30 200\n75 10 -35 30 30 200\n30 50 10 30 30 200\n"
                              "10 2 -50 30 200 30\n70 2 -50 30 200 30\n70 30 -50 30 200 30\n");
}

static const char *text_in(const json_t *result, size_t row, const char *key)
{
    const json_t *picture = json_array_get(json_object_get(result, "pictures"), row);
    const char *text = json_string_value(json_object_get(picture, key));
    return text ? text : "null";
}

static void screen_space_puts_each_coordinate_on_its_pixel(void **state)
{
    (void)state;
    folder_write("box.obj", "v 1 1 -9\nv 3 1 -9\nv 3 2 -9\nv 1 2 -9\nf 1 2 3 4\n"
                            "v 2 1 500\nv 4 1 520\nv 4 2 520\nv 2 2 500\nf 5 6 7 8\n");
    shell_ok("zpaint render box.obj --screen-space --size 5x4 -o up.png --depth-map up.csv && "
             "zpaint render box.obj --y-down --size 5x4 -o down.png --depth-map down.csv");
#define EMPTY "-inf,-inf,-inf,-inf,-inf\n"
    assert_file_holds("up.csv", EMPTY EMPTY "-inf,-9,505,515,-inf\n" EMPTY);
    assert_file_holds("down.csv", EMPTY "-inf,-9,505,515,-inf\n" EMPTY EMPTY);

    write_scene();
    shell_ok("zpaint render scene.tri " SCREEN " -o a.png && zpaint render scene.tri --size 80x60 "
             "--eye 40,30,99 --target 40,30,0 --ortho 60 --samples 1 -o b.png && cmp a.png b.png");
    json_t *result = shell_json("zpaint render scene.tri --y-down --size 80x60 -o a.png --json");
    shell_ok("zpaint render scene.tri %s -o b.png && cmp a.png b.png",
             json_string_value(json_object_get(json_object_get(result, "view"), "options")));
    json_decref(result);
    shell_fails(2, "--eye", "zpaint render scene.tri --screen-space --eye 1,2,3 -o a.png");
    shell_fails(2, "pixels", "zpaint render scene.tri --screen-space --size 3x2in -o a.png");
}

static void a_pfm_holds_distances_with_the_bottom_row_first(void **state)
{
    (void)state;
    folder_write("low.tri", "-9 0 2\n9 0 2\n0 -9 2\n");
    shell_ok("zpaint render low.tri --eye 0,0,5 --target 0,0,0 --fov 40 --size 1x2 -o a.png "
             "--depth-map a.pfm");
    size_t size;
    char *bytes = folder_read("a.pfm", &size);
    static const char header[] = "Pf\n1 2\n-1.0\n";
    float depths[2];
    assert_int_equal(size, strlen(header) + sizeof depths);
    assert_memory_equal(bytes, header, strlen(header));
    memcpy(depths, bytes + strlen(header), sizeof depths);
    assert_near(depths[0], 3, 1e-5);
    assert_true(isinf(depths[1]) && depths[1] > 0);
    free(bytes);
    shell_fails(2, "format", "zpaint render low.tri -o a.png --overdraw-map a.pfm");
}

static void a_seed_picks_one_scene_of_many(void **state)
{
    (void)state;
    static const char *const demos[] = {"soup:9", "layers", "city:100", "spheres:100"};
    for (size_t i = 0; i < COUNT_OF(demos); i++)
        shell_ok(
            "e() { zpaint export demo:%s \"$@\"; }; e -o usual.tri && e --seed 0 -o 0.tri && "
            "e --seed 1 -o 1.tri && e --seed 1 -o again.tri && e --seed 2 -o 2.tri && "
            "cmp usual.tri 0.tri && cmp 1.tri again.tri && ! cmp 0.tri 1.tri && ! cmp 1.tri 2.tri",
            demos[i]);
    assert_contains(shell_run("zpaint info demo:cycle --seed 3")->err, "--seed has no effect");
}

static size_t pixels_that_differ(const char *path, const char *other_path)
{
    zp_image *a = folder_read_png(path), *b = folder_read_png(other_path);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)a->width * (size_t)a->height; i++)
        for (int shift = 0; shift < 24; shift += 8)
            if (abs((int)(a->pixels[i] >> shift & 0xff) - (int)(b->pixels[i] >> shift & 0xff)) >
                1) {
                count++;
                break;
            }
    zp_image_destroy(a);
    zp_image_destroy(b);
    return count;
}

static void an_exported_scene_draws_the_same_picture(void **state)
{
    (void)state;
    write_scene();
    shell_ok("zpaint export scene.tri -o again.tri && cmp scene.tri again.tri");
    static const char *const formats[] = {"tri", "txt", "csv", "obj"};
#define CAMERA "--eye 1,2,3 --target 0,0,0 --fov 40 --size 80x60 --samples 1 --light none"
    shell_ok("zpaint render demo:soup:20 --seed 5 " CAMERA " -o a.png");
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        shell_ok("f=soup.%s; zpaint export demo:soup:20 --seed 5 -o $f && "
                 "zpaint render $f " CAMERA " -o b.png && cmp a.png b.png",
                 formats[i]);

    static const char *const views[] = {"demo:city:200",
                                        "demo:decal",
                                        "demo:glass",
                                        "demo:soup --ortho 1 --cull back",
                                        "demo:soup --eye 0,0,0.3 --fov 100",
                                        "demo:cross --eye 1,1,4 --near 3.9 --far 4.6"};
    for (size_t i = 0; i < COUNT_OF(views); i++)
        for (int down = 0; down < 2; down++) {
            const char *way = down ? "--y-down" : "";
            shell_ok("zpaint render %s --size 80x60 --samples 1 -o a.png && "
                     "zpaint export %s --size 80x60 --project %s -o flat.tri && "
                     "zpaint render flat.tri " SCREEN " %s -o b.png",
                     views[i], views[i], way, way);
            if (pixels_that_differ("a.png", "b.png") > 4)
                fail_msg("%s %s", views[i], way);
            shell_ok("awk '$1 != \"x\" && ($1 < 0 || $1 > 80 || $2 < 0 || $2 > 60) { exit 1 }' "
                     "flat.tri");
        }
    shell_fails(
        1, "no faces in view",
        "zpaint export scene.tri --project --eye 0,0,99 --target 0,0,100 --fov 9 -o none.tri");
    shell_fails(2, "would replace", "zpaint export scene.tri -o scene.tri");
}

/* The right picture, in each format that a student might hand in. */
static void write_in_every_format(const char *png)
{
    zp_image *image = folder_read_png(png);
    uint8_t bytes[3 * 80 * 60];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(image->pixels[i / 3] >> (16 - i % 3 * 8));
    zp_image_destroy(image);
    assert_true(stbi_write_bmp("good/a.BMP", 80, 60, 3, bytes));
    assert_true(stbi_write_jpg("good/a.jpg", 80, 60, 3, bytes, 70));
    FILE *plain = fopen("good/plain.ppm", "wb"), *deep = fopen("good/deep.ppm", "wb");
    FILE *windows = fopen("good/windows.ppm", "wb");
    fputs("\xef\xbb\xbfP3\r\n# mine\r\n80 60\r\n1000\r\n", plain);
    fputs("P6 80 60 65535\n", deep);
    fputs("P6\r\n80 60\r\n255\r\n", windows);
    for (size_t i = 0; i < sizeof bytes; i++) {
        fprintf(plain, "%d%s", bytes[i] * 1000 / 255, i % 3 == 2 ? "\r\n" : " ");
        fwrite((uint8_t[]){bytes[i], 7}, 1, 2, deep);
        fputc(bytes[i], windows);
    }
    fclose(plain);
    fclose(deep);
    fclose(windows);
}

static void every_format_is_read_and_a_broken_file_stops_nothing(void **state)
{
    (void)state;
    write_scene();
    shell_ok("mkdir good bad && zpaint render scene.tri " SCREEN " -o good/a.png && "
             "zpaint render scene.tri " SCREEN " -o good/a.ppm && "
             "zpaint render scene.tri " SCREEN " --background none --samples 16 -o good/clear.png");
    write_in_every_format("good/a.png");
    shell_ok("for f in good/*; do head -c $(($(wc -c <$f) * 3 / 4)) $f >bad/${f#good/}; done; "
             ": >bad/empty.png; echo words >bad/words.png; echo code >good/main.py; "
             "zpaint render scene.tri --size 40x30 -o bad/z.png");
    json_t *result =
        shell_json("zpaint grade scene.tri good bad missing.png --screen-space --json");
    enum { GOOD = 8, ALL = 2 * GOOD + 4 };
    assert_int_equal(json_array_size(json_object_get(result, "pictures")), ALL);
    for (size_t i = 0; i < ALL; i++) {
        if (strcmp(text_in(result, i, "verdict"), i < GOOD ? "right" : "unreadable") != 0)
            fail_msg("%s is %s", text_in(result, i, "file"), text_in(result, i, "verdict"));
        assert_string_equal(text_in(result, i, "diagnosis"), "null");
    }
    assert_contains(text_in(result, ALL - 2, "problem"), "40x30 pixels, and should be 80x60");
    json_decref(result);
}

static void a_class_gets_a_table_and_each_student_a_page(void **state)
{
    (void)state;
    write_scene();
    shell_ok(
        "mkdir -p class/ada 'class/<b>' && r() { zpaint render scene.tri --size 80x60 \"$@\"; }; "
        "r --screen-space -b painter --sort-key none -o 'class/<b>/out.png' && "
        "r --screen-space -o class/ada/out.png && r --y-down -o class/=cy.png");
    json_t *result =
        shell_json("zpaint grade scene.tri class " SCREEN " --json --feedback pages -o all.html");
    assert_string_equal(text_in(result, 0, "diagnosis"), "no_depth_test");
    assert_string_equal(text_in(result, 1, "diagnosis"), "flipped_y");
    assert_string_equal(text_in(result, 2, "verdict"), "right");
    assert_int_equal(json_number_at(result, "pictures.2.wrong_pixels"), 0);
    /* compare counts the same pixels exactly, since it is told which face was drawn. */
    json_t *exact =
        shell_json("zpaint compare scene.tri " SCREEN " -b painter --sort-key none --json");
    const double wrong = json_number_at(exact, "backends.painter.wrong_pixels");
    assert_near(json_number_at(result, "pictures.0.wrong_pixels"), wrong, 0.1 * wrong);
    json_decref(exact);
    json_decref(result);

    const char *page = shell_ok("cat 'pages/<b>-out.png.html'");
    assert_contains(page, "class/&lt;b>/out.png");
    assert_contains(page, "What to check");
    assert_contains(page, "(line 7)");
    assert_contains(shell_ok("cat pages/ada-out.png.html"), "Right.");
    assert_string_equal(shell_ok("grep -c '<section' all.html"), "3\n");
    assert_contains(shell_ok("zpaint grade scene.tri class " SCREEN), "1 right, 2 wrong");
    assert_contains(
        shell_ok("cd class && zpaint grade ../scene.tri =cy.png " SCREEN " -o - --format csv"),
        "\n\"'=cy.png\",wrong,");
    shell_fails(2, "would replace", "zpaint grade scene.tri class -o class/=cy.png --format csv");
    shell_fails(2, "pictures", "zpaint grade scene.tri");
    shell_fails(1, "translucent", "zpaint grade demo:glass class");
}

static void any_camera_will_do_with_light_or_without(void **state)
{
    (void)state;
    static const char *const views[] = {"demo:spheres:600",
                                        "demo:city:300 --eye 0.2,0.1,0.9 --fov 80",
                                        "demo:soup:30 --seed 4 --ortho 1.5 --near 2.5 --eye 1,1,2"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        json_t *result = shell_json(
            "r() { zpaint render %s --size 160x120 \"$@\"; }; r -o 1.png && r -b bsp --light none "
            "-o 2.png && "
            "r -b painter --sort-key none -o 3.png && zpaint grade %s 1.png 2.png 3.png --json",
            views[i], views[i]);
        assert_string_equal(text_in(result, 0, "verdict"), "right");
        assert_string_equal(text_in(result, 1, "verdict"), "right");
        assert_string_equal(text_in(result, 2, "diagnosis"), "no_depth_test");
        json_decref(result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(screen_space_puts_each_coordinate_on_its_pixel),
        test_in_folder(a_pfm_holds_distances_with_the_bottom_row_first),
        test_in_folder(a_seed_picks_one_scene_of_many),
        test_in_folder(an_exported_scene_draws_the_same_picture),
        test_in_folder(every_format_is_read_and_a_broken_file_stops_nothing),
        test_in_folder(a_class_gets_a_table_and_each_student_a_page),
        test_in_folder(any_camera_will_do_with_light_or_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
