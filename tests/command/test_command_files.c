/* The files that the real command writes, and those that it must not. */
#include <string.h>

#include "present/figure/legend.h"
#include "support/pictures.h"
#include "support/shell.h"

/* Seen from above at --ortho 4, it is half as high as the picture. */
static const char square[] = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";
static const char from_above[] = "--eye 0,0,5 --target 0,0,0 --up 0,1,0 --ortho 4";

static void expect_size(const char *path, int width, int height)
{
    zp_image *image = folder_read_png(path);
    assert_int_equal(image->width, width);
    assert_int_equal(image->height, height);
    zp_image_destroy(image);
}

static void sizes_come_in_pixels_or_on_paper(void **state)
{
    (void)state;
    shell_ok("zpaint render demo:cards -o a.PNG --size 64X48");
    expect_size("a.PNG", 64, 48);
    shell_ok("zpaint render demo:cards -o a.png --size 25.4x12.7mm");
    expect_size("a.png", 300, 150);
    shell_ok("zpaint render demo:cards -o a.png --size 3x2in --dpi 20");
    expect_size("a.png", 60, 40);
    shell_ok("zpaint compare demo:cards -o a.png --samples 1");
    expect_size("a.png", 1920, 1080);
}

static void widths_on_paper_are_points(void **state)
{
    (void)state;
    shell_ok("zpaint render demo:cards --edges -o a.ppm --size 1x1in --dpi 144 --line-width 2 && "
             "zpaint render demo:cards --edges -o b.ppm --size 144x144 --line-width 4");
    assert_true(folder_files_match("a.ppm", "b.ppm"));
}

static void cropping_leaves_the_drawing_alone(void **state)
{
    (void)state;
    folder_write("square.obj", square);
    shell_ok("zpaint render square.obj %s --size 80x40 --crop --background 102030 -o a.png",
             from_above);
    expect_size("a.png", 20, 20);
    shell_ok("zpaint render square.obj %s --size 80x40 --background none -o a.png", from_above);
    assert_int_equal(count_color_in_png("a.png", 0), 80 * 40 - 20 * 20);
}

static void heat_maps_show_depth_and_overdraw(void **state)
{
    (void)state;
    folder_write("square.obj", square);
    folder_write("nearer.obj", "v 0 0 1\nv 2 0 1\nv 2 2 1\nv 0 2 1\nf 1 2 3 4\n");
    shell_ok("zpaint render square.obj nearer.obj %s --size 40x40 -b painter -o a.png "
             "--depth-map depth.png --overdraw-map overdraw.png",
             from_above);
    /* The bar's own ends add pixels of each colour. */
    assert_true(count_color_in_png("depth.png", zp_ramp_color(1)) >= 400);
    assert_in_range(count_color_in_png("depth.png", zp_ramp_color(0)), 300, 399);
    const size_t once = count_color_in_png("overdraw.png", zp_ramp_color(0));
    assert_in_range(once - count_color_in_png("overdraw.png", zp_ramp_color(1)), 600 - 100 - 20,
                    600 - 100 + 20);
}

static void the_bytes_depend_on_neither_threads_nor_simd(void **state)
{
    (void)state;
    static const char *const jobs[] = {"render -b zbuffer", "render -b painter", "render -b bsp",
                                       "compare --no-times"};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        shell_ok("draw() { zpaint %s demo:spheres:1500 --size 150x140 \"$@\"; }; "
                 "draw -o a.png --threads 1 --simd off && draw -o b.png --threads 3",
                 jobs[i]);
        assert_true(folder_files_match("a.png", "b.png"));
    }
}

static void standard_output_gets_the_file_and_nothing_else(void **state)
{
    (void)state;
    shell_ok(
        "draw() { zpaint compare demo:cards --size 30x20 --no-times \"$@\"; }; draw -o a.png && "
        "draw --format png -o - | cat >b.png && draw --format png -o /dev/stdout >c.png");
    assert_true(folder_files_match("a.png", "b.png") && folder_files_match("a.png", "c.png"));
}

static void a_failure_keeps_the_old_file(void **state)
{
    (void)state;
    folder_write("a.ppm", "old");
    shell_fails(1, "missing.obj", "zpaint render missing.obj -o a.ppm");
    shell_fails(1, "a.ppm: cannot write: File too large",
                "ulimit -f 4; zpaint render demo:cards --size 99x99 -o a.ppm");
    assert_file_holds("a.ppm", "old");
    assert_int_equal(folder_entry_count(), 1);
}

static void a_signal_keeps_the_old_file(void **state)
{
    (void)state;
    folder_write("a.png", "old");
    /* More than a pipe holds is written only once the command is reading its scene. */
    const shell_result *result = shell_run("mkfifo in; zpaint render - -o a.png <in & exec 3>in; "
                                           "yes '0 0 0' | head -n 99999 >&3; kill $!; wait $!");
    assert_int_equal(result->status, 128 + 15);
    assert_file_holds("a.png", "old");
    assert_int_equal(folder_entry_count(), 2);
}

static void outputs_are_checked_before_any_work(void **state)
{
    (void)state;
    shell_fails(1, "gone/a.png: cannot write", "zpaint render missing.obj -o gone/a.png");
    shell_fails(1, "gone/d.png: cannot write",
                "zpaint render demo:cards -o a.png --depth-map gone/d.png");
    shell_fails(1, "the limit is 32767", "zpaint compare missing.obj --size 16000x9000 -o a.png");
    assert_int_equal(folder_entry_count(), 0);

    folder_write("scene.json", "my work");
    shell_fails(2, "would replace a scene", "zpaint compare scene.json -o ./scene.json");
    assert_file_holds("scene.json", "my work");
}

static void a_full_standard_output_is_a_failure(void **state)
{
    (void)state;
    shell_fails(1, "standard output: cannot write: No space", "zpaint demos >/dev/full");
    shell_fails(1, "standard output: cannot write: No space", "zpaint demos --json >/dev/full");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(sizes_come_in_pixels_or_on_paper),
        test_in_folder(widths_on_paper_are_points),
        test_in_folder(cropping_leaves_the_drawing_alone),
        test_in_folder(heat_maps_show_depth_and_overdraw),
        test_in_folder(the_bytes_depend_on_neither_threads_nor_simd),
        test_in_folder(standard_output_gets_the_file_and_nothing_else),
        test_in_folder(a_failure_keeps_the_old_file),
        test_in_folder(a_signal_keeps_the_old_file),
        test_in_folder(outputs_are_checked_before_any_work),
        test_in_folder(a_full_standard_output_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
