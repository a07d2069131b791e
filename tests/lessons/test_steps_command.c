#include "support/lessons.h"

static size_t step_count(const char *arguments)
{
    json_t *trace = shell_json("zpaint steps %s -o - --format json", arguments);
    const size_t count = json_array_size(json_object_get(trace, "steps"));
    json_decref(trace);
    return count;
}

static void each_step_gets_a_numbered_file(void **state)
{
    (void)state;
    const size_t count = step_count("demo:cross");
    shell_ok("zpaint steps demo:cross --size 320x180 -o 50%%s.png");
    assert_int_equal(folder_entry_count(), count);
    zp_image *slide = folder_read_png(describe("50%%s-%02zu.png", count));
    assert_int_equal(slide->width, 320);
    zp_image_destroy(slide);

    shell_ok("zpaint steps demo:cross --size 320x180 --threads 1 -o again%%03d.png");
    shell_ok("zpaint steps demo:cross --size 320x180 --step 3 -o one.png");
    assert_int_equal(folder_entry_count(), 2 * count + 1);
    assert_true(folder_files_match("50%s-03.png", "again003.png"));
    assert_true(folder_files_match("50%s-03.png", "one.png"));
    assert_false(folder_files_match("50%s-02.png", "one.png"));
}

static void the_traces_options_render_the_last_picture(void **state)
{
    (void)state;
    json_t *trace =
        shell_json("zpaint steps demo:planes -b bsp --rotate 0,20,0 -o - --format json");
    shell_ok("zpaint steps demo:planes -b bsp --rotate 0,20,0 --step %zu -o last.png",
             json_array_size(json_object_get(trace, "steps")));
    shell_ok("zpaint render demo:planes -b bsp %s -o render.png",
             json_string_value(json_object_get(json_object_get(trace, "view"), "options")));
    zp_image *slide = folder_read_png("last.png"), *rendered = folder_read_png("render.png");
    const zp_image shown = picture_in_slide(slide);
    assert_int_equal(count_pixels_apart(&shown, rendered, 0), 0);
    zp_image_destroy(slide);
    zp_image_destroy(rendered);
    json_decref(trace);
}

static void a_pdf_has_a_page_of_real_text_for_each_step(void **state)
{
    (void)state;
    shell_ok("zpaint steps demo:cycle -o slides.pdf && zpaint steps demo:cycle --threads 1 -o "
             "again.pdf");
    assert_true(folder_files_match("slides.pdf", "again.pdf"));
    const size_t count = step_count("demo:cycle");
    assert_int_equal(strtoul(shell_ok("pdfinfo slides.pdf | sed -n 's/^Pages: *//p'"), NULL, 10),
                     count);
    assert_contains(shell_ok("pdfinfo slides.pdf"), "1280 x 720 pts");
    assert_contains(shell_ok("pdftotext -f %zu slides.pdf -", count - 1), "Here it goes wrong");
    shell_ok("zpaint steps demo:cycle --size 160x90mm --step 2 -o one.pdf");
    assert_contains(shell_ok("pdfinfo one.pdf | tr -s ' '"), "Pages: 1\n");
    assert_contains(shell_ok("pdfinfo one.pdf"), "453.5");
}

static void a_slide_in_svg_is_paths_that_look_like_its_png(void **state)
{
    (void)state;
    static const char *const slides[] = {"demo:cycle --step 9", "demo:floor-plan -b bsp --step 32",
                                         "demo:planes -b cbuffer --step 6",
                                         "demo:planes -b sbuffer --step 4"};
    for (size_t i = 0; i < sizeof slides / sizeof *slides; i++) {
        shell_ok(
            "zpaint steps %s -o a.svg && zpaint steps %s -o a.png && ! grep -q '<image' a.svg && "
            "rsvg-convert a.svg -o b.png",
            slides[i], slides[i]);
        zp_image *direct = folder_read_png("a.png"), *viewed = folder_read_png("b.png");
        const zp_image left = picture_in_slide(direct), right = picture_in_slide(viewed);
        assert_int_equal(viewed->width, 1280);
        assert_in_range(count_pixels_apart(&left, &right, 100), 0, 500);
        zp_image_destroy(direct);
        zp_image_destroy(viewed);
    }
    shell_ok("zpaint steps demo:cross -o s.svg && test -s s-01.svg && test -s s-%02zu.svg",
             step_count("demo:cross"));
}

/* In a deck, a page may be a patch on an earlier page's image. Alone, it is an image of its own. */
static void a_page_of_a_large_scene_looks_the_same_alone(void **state)
{
    (void)state;
#define SPHERES "zpaint steps demo:spheres:600 -b sbuffer --max-steps 20 --samples 1"
    shell_ok(SPHERES " -o all.pdf && " SPHERES " --step 4 -o one.pdf");
    assert_string_equal(shell_ok("pdfimages -list -f 4 -l 4 all.pdf | grep -c ' image '"), "2\n");
    shell_ok("pdftoppm -png -r 108 -H 800 -W 960 -singlefile -f 4 all.pdf a && "
             "pdftoppm -png -r 108 -H 800 -W 960 -singlefile one.pdf b");
    zp_image *patched = folder_read_png("a.png"), *whole = folder_read_png("b.png");
    assert_in_range(count_pixels_apart(patched, whole, 60), 0, 100);
    zp_image_destroy(patched);
    zp_image_destroy(whole);
}

static void wrong_usage_names_its_cause_and_writes_nothing(void **state)
{
    (void)state;
    shell_fails(2, "no lesson on wireframe", "zpaint steps demo:cross -b wireframe -o a.pdf");
    shell_fails(2, "are only", "zpaint steps demo:cross --step 99 -o a.png");
    shell_fails(2, "--step picks one slide", "zpaint steps demo:cross --step 1 -o a.html");
    shell_fails(2, "a file of its own", "zpaint steps demo:cross -o - --format png");
    shell_fails(2, "follow a scan line", "zpaint steps demo:cross --scan-line 9 -o a.pdf");
    shell_fails(2, "only the bsp lesson", "zpaint steps demo:cross --second-eye 1,2,3 -o a.pdf");
    shell_fails(2, "the second eye",
                "zpaint steps demo:cross -b bsp --target 1,2,3 --second-eye 1,2,3 -o a.pdf");
    shell_fails(2, "painter, culling", "zpaint steps demo:cross --lesson cull -o a.pdf");
    shell_fails(2, "back end zbuffer",
                "zpaint steps demo:cross --lesson precision -b bsp -o a.pdf");
    shell_fails(2, "--max-steps", "zpaint steps demo:cross --max-steps 3 -o a.pdf");
    shell_fails(1, "budget", "zpaint steps demo:planes -b bsp --fragment-budget 4 -o a.html");
    assert_int_equal(folder_entry_count(), 0);

    folder_write("line.obj", "v 0 0 0\nv 1 1 1\nl 1 2\n");
    shell_fails(1, "the scene has none", "zpaint steps line.obj -o a.pdf");
}

static void no_slide_is_written_unless_all_can_be(void **state)
{
    (void)state;
    shell_ok("mkfifo pipe.png");
    shell_fails(2, "a file of its own", "zpaint steps demo:cross -o pipe.png");
    shell_ok("rm pipe.png && mkdir slide-04.png");
    shell_fails(1, "slide-04.png", "zpaint steps demo:cross -o slide.png");
    assert_int_equal(folder_entry_count(), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(each_step_gets_a_numbered_file),
        test_in_folder(the_traces_options_render_the_last_picture),
        test_in_folder(a_pdf_has_a_page_of_real_text_for_each_step),
        test_in_folder(a_slide_in_svg_is_paths_that_look_like_its_png),
        test_in_folder(a_page_of_a_large_scene_looks_the_same_alone),
        test_in_folder(wrong_usage_names_its_cause_and_writes_nothing),
        test_in_folder(no_slide_is_written_unless_all_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
