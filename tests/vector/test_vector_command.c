/* SVG, PDF and EPS files from render and compare. */
#include <cairo-svg.h>

#include "core/base/context.h"
#include "present/figure/text.h"
#include "present/write/raster.h"
#include "support/drawings.h"

static void the_same_input_gives_the_same_bytes(void **state)
{
    (void)state;
    static const char *const commands[] = {"render demo:soup:3000 --edges",
                                           "render demo:soup:3000 -b zbuffer", "render demo:labels",
                                           "compare demo:textured --no-times --size 120x80"};
    static const char *const formats[] = {"svg", "pdf", "eps"};
    for (size_t i = 0; i < ZP_COUNT_OF(commands); i++)
        for (size_t k = 0; k < (i < 2 ? 1 : ZP_COUNT_OF(formats)); k++) {
            shell_ok("zpaint %s --format %s --threads 1 -o one", commands[i], formats[k]);
            shell_ok("zpaint %s --format %s --threads 3 -o three", commands[i], formats[k]);
            assert_true(folder_files_match("one", "three"));
            assert_int_equal(count_in_file("one", "CreationDate"), 0);
        }
}

static void pages_have_the_size_that_was_asked_for(void **state)
{
    (void)state;
    assert_contains(shell_ok("zpaint render demo:cross --size 320x200 --format svg -o -"),
                    "width=\"320px\" height=\"200px\"");
    assert_contains(shell_ok("zpaint render demo:cross --size 3x2in --format svg -o -"),
                    "width=\"216pt\" height=\"144pt\"");
    assert_contains(shell_ok("zpaint render demo:cross --size 320x200 --format eps -o -"),
                    "%%BoundingBox: 0 0 320 200");
    assert_contains(shell_ok("zpaint render demo:cross --size 320x200 -o a.pdf && pdfinfo a.pdf"),
                    "320 x 200 pts");
    assert_contains(shell_ok("zpaint render demo:cross --size 85x60mm -o a.pdf && pdfinfo a.pdf"),
                    "240.945 x 170.079 pts");
}

static void line_widths_on_paper_are_in_points(void **state)
{
    (void)state;
    folder_write("line.obj", "v -9 0 0\nv 9 0 0\nl 1 2\n");
    static const char *const options[] = {"-o figure.svg", "-o figure.pdf",
                                          "--dpi 300 -o figure.eps"};
    for (viewer which = 0; which < VIEWER_COUNT; which++) {
        shell_ok("zpaint render line.obj --eye 0,0,5 --target 0,0,0 --up 0,1,0 --size 1x1in "
                 "--line-width 18 --edge-color black %s",
                 options[which]);
        zp_image *image = seen_in_viewer(which, 2);
        assert_near((double)count_color(image, BLACK) / image->width / image->height, 0.25, 0.02);
        zp_image_destroy(image);
    }
}

static void cropping_leaves_ink_at_every_side(void **state)
{
    (void)state;
    for (viewer which = 0; which <= PDF_VIEWER; which++) {
        shell_ok("zpaint render demo:orbit --size 300x300 --crop -o %s", viewer_file(which));
        zp_image *image = seen_in_viewer(which, 1);
        const zp_image inked = zp_image_crop(image, WHITE);
        assert_true(image->height < 250);
        assert_true(inked.width >= image->width - 2 && inked.height >= image->height - 2);
        zp_image_destroy(image);
    }
}

static void the_counts_are_those_of_the_file(void **state)
{
    (void)state;
    json_t *result = shell_json("zpaint render demo:spheres:500 -o a.svg --json");
    assert_string_equal(json_string_value(json_object_get(result, "backend")), "bsp");
    assert_near(json_number_at(result, "paths"),
                (double)(count_in_file("a.svg", "<path") + count_in_file("a.svg", "<rect")), 0);
    assert_near(json_number_at(result, "gradients"),
                (double)count_in_file("a.svg", "<linearGradient"), 0);
    assert_true(json_number_at(result, "visible_faces") > 50);
    assert_int_equal(count_in_file("a.svg", "<image"), 0);
    json_decref(result);
}

static void labels_are_text_in_a_pdf(void **state)
{
    (void)state;
    assert_contains(shell_ok("zpaint render demo:labels -o a.pdf && pdftotext a.pdf -"), "Tower");
}

static void a_comparison_has_images_only_for_faults_of_pixels(void **state)
{
    (void)state;
    shell_ok("zpaint compare demo:cycle --size 120x80 -o a.svg");
    assert_int_equal(count_in_file("a.svg", "<image"), 0);
    assert_contains(
        shell_run("zpaint compare demo:cycle --size 120x80 --depth-bits 4 -o a.svg")->err,
        "its panels are images");
    assert_int_equal(count_in_file("a.svg", "<image"), 2); /* with its error map */
    assert_contains(shell_ok("zpaint compare demo:cycle --size 120x80 -o a.pdf >/dev/null && "
                             "pdftotext a.pdf -"),
                    "BSP painter");
}

static void what_a_format_cannot_hold_is_reported(void **state)
{
    (void)state;
    assert_string_equal(shell_run("zpaint render demo:glass -o a.eps")->err, "");
    assert_contains(shell_run("zpaint render demo:glass --background none -o a.eps")->err,
                    "laid on white");
    assert_int_equal(count_in_file("a.eps", "/ImageType"), 0);
    assert_contains(shell_run("zpaint render demo:z-fight -b zbuffer --size 90x60 -o a.svg")->err,
                    "holds an image");
    assert_int_equal(count_in_file("a.svg", "<image"), 1);
    shell_ok("zpaint render demo:z-fight -b raycast --size 90x60 -o b.svg");
    assert_int_equal(count_in_file("b.svg", "<image"), 0);
    shell_fails(2, "needs --line-art", "zpaint render demo:cross --crease-angle 10 -o a.svg");
}

static void a_scene_too_tangled_for_a_tree_still_makes_paths(void **state)
{
    (void)state;
    json_t *result = shell_json("zpaint render demo:layers:1200 -o a.svg --json");
    assert_string_equal(json_string_value(json_object_get(result, "backend")), "zbuffer");
    assert_true(json_number_at(result, "paths") > 100);
    assert_int_equal(count_in_file("a.svg", "<image"), 0);
    json_decref(result);
}

/* In the spellings of Cairo 1.16 and 1.18. */
static size_t count_colored_fills(const char *path)
{
    return count_in_file(path, "fill:#") + count_in_file(path, "fill=\"#");
}

static void line_art_has_no_fills(void **state)
{
    (void)state;
    shell_ok("zpaint render demo:city:500 -o a.svg");
    assert_true(count_colored_fills("a.svg") > 10);
    shell_ok("zpaint render demo:city:500 --line-art -o a.svg");
    assert_int_equal(count_in_file("a.svg", "<path"), 1);
    assert_int_equal(count_colored_fills("a.svg"), 0);
    shell_ok("zpaint render demo:city:500 --line-art --size 300x200 -o a.png");
    zp_image *image = folder_read_png("a.png");
    assert_in_range(count_color(image, WHITE), 40000, 59000);
    zp_image_destroy(image);
}

static void a_failure_keeps_the_old_file(void **state)
{
    (void)state;
    folder_write("a.pdf", "old");
    shell_fails(1, "budget", "zpaint render demo:soup:500 --fragment-budget 510 -o a.pdf");
    shell_fails(1, "No space left", "zpaint render demo:soup:500 --format svg -o /dev/full");

    zp_error error;
    zp_document *document =
        zp_document_open("a.pdf", &(zp_document_desc){.size = {100, 100}}, &error);
    assert_ok(document, error);
    cairo_restore(zp_document_context(document)); /* with no save, so the context fails */
    assert_false(zp_document_commit(document, &error));
    assert_null(zp_document_open("a.pdf", &(zp_document_desc){.size = {0, 100}}, &error));
    assert_file_holds("a.pdf", "old");
    assert_int_equal(folder_entry_count(), 1);
}

static void draw_assorted_shapes(cairo_t *cr)
{
    zp_fill_area(cr, (zp_area){0, 0, 100, 100}, WHITE);
    zp_set_color(cr, 0x80123456);
    cairo_arc(cr, 50.123, 50.5, 30.987, 0, 5);
    cairo_line_to(cr, -20.25, 0.004);
    cairo_close_path(cr);
    cairo_line_to(cr, 10, 90);
    cairo_fill_preserve(cr);
    zp_set_color(cr, 0xfffe0180);
    cairo_set_dash(cr, (double[]){3, 1.5}, 2, 0);
    cairo_stroke(cr);
    zp_draw_text(cr, "<b> d=\"1\"", 5, 70, 0, &(zp_text_style){.size = 14});
}

/* zpaint prints the fills of a saved drawing, and Cairo those of one that is drawn on a page. */
static void a_saved_svg_shows_what_cairo_would_write(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:glass");
    stage_sphere(scene, 12, 6, 0xff204080);
    zp_view_desc view = {.width = 120, .height = 90, .shading = ZP_SHADING_GOURAUD, .edges = true};
    for (int i = 0; i < 3; i++) {
        view.background = (zp_color[]){WHITE, ZP_TRANSPARENT, 0x80ffcc00}[i];
        zp_drawing *drawing = drawing_of(scene, "bsp", &view, (zp_drawing_desc){0});
        const zp_page_desc page = {.size = {i ? 180 : 0, i ? 135 : 0}, .crop = i == 1};
        const zp_area area =
            page.crop ? zp_drawing_get_info(drawing).bounds : (zp_area){0, 0, 120, 90};
        zp_error error;
        assert_ok(zp_drawing_save(drawing, "figure.svg", &page, &error), error);
        assert_true(count_in_file("figure.svg", "url(#shade") > 0);
        zp_image *saved = seen_in_viewer(SVG_VIEWER, 2);

        const zp_document_desc desc = {.size = {area.width, area.height}, .dpi = i ? 48 : 0};
        zp_document *document = zp_document_open("figure.svg", &desc, &error);
        assert_ok(document, error);
        cairo_translate(zp_document_context(document), -area.x, -area.y);
        allow_svg_group_leaks(true);
        assert_ok(zp_drawing_draw(drawing, zp_document_context(document), &error), error);
        assert_ok(zp_document_commit(document, &error), error);
        allow_svg_group_leaks(false);
        zp_image *drawn = seen_in_viewer(SVG_VIEWER, 2);
        assert_int_equal(count_pixels_apart(saved, drawn, 6), 0);
        zp_image_destroy(saved);
        zp_image_destroy(drawn);
        zp_drawing_destroy(drawing);
    }
    zp_scene_destroy(scene);
}

static void a_shortened_svg_shows_what_was_drawn(void **state)
{
    (void)state;
    zp_error error;
    zp_document *document =
        zp_document_open("figure.svg", &(zp_document_desc){.size = {100, 100}}, &error);
    assert_ok(document, error);
    draw_assorted_shapes(zp_document_context(document));
    assert_ok(zp_document_commit(document, &error), error);
    zp_image *shortened = seen_in_viewer(SVG_VIEWER, 3);
    assert_int_equal(count_in_file("figure.svg", "rgb("), 0);
    assert_int_equal(count_in_file("figure.svg", "opacity"), 1); /* of the translucent fill */

    cairo_surface_t *surface = cairo_svg_surface_create("figure.svg", 100, 100);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    cairo_t *cr = cairo_create(surface);
    draw_assorted_shapes(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    zp_image *original = seen_in_viewer(SVG_VIEWER, 3);
    assert_true(count_pixels_apart(shortened, original, 20) == 0);
    assert_true(count_color(shortened, 0xfffe0180) > 1000);
    zp_image_destroy(shortened);
    zp_image_destroy(original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_same_input_gives_the_same_bytes),
        test_in_folder(pages_have_the_size_that_was_asked_for),
        test_in_folder(line_widths_on_paper_are_in_points),
        test_in_folder(cropping_leaves_ink_at_every_side),
        test_in_folder(the_counts_are_those_of_the_file),
        test_in_folder(labels_are_text_in_a_pdf),
        test_in_folder(a_comparison_has_images_only_for_faults_of_pixels),
        test_in_folder(what_a_format_cannot_hold_is_reported),
        test_in_folder(a_scene_too_tangled_for_a_tree_still_makes_paths),
        test_in_folder(line_art_has_no_fills),
        test_in_folder(a_failure_keeps_the_old_file),
        test_in_folder(a_saved_svg_shows_what_cairo_would_write),
        test_in_folder(a_shortened_svg_shows_what_was_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
