/* Our PNGs are read back by Cairo's libpng. */
#include <string.h>

#include "core/base/color.h"
#include "core/base/random.h"
#include "present/write/format.h"
#include "present/write/raster.h"
#include "support/shell.h"

enum { COLOR_TYPE_AT = 25, COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6 };

static void save(const zp_image *image, const char *path, const zp_encode_desc *desc)
{
    zp_error error;
    assert_ok(zp_image_save(image, path, desc, &error), error);
}

/* Noise does not compress, so a large image also spans several chunks. */
static void check_round_trip(int width, int height, bool opaque)
{
    zp_error error;
    zp_image *whole = zp_image_create(width + 3, height, &error);
    assert_ok(whole, error);
    zp_random random = {(uint64_t)width};
    for (size_t i = 0; i < whole->stride * (size_t)height; i++)
        whole->pixels[i] =
            zp_premultiply((uint32_t)zp_random_bits(&random) | (opaque ? 0xff000000 : 0));
    const zp_image part = {width, height, whole->stride, whole->pixels + 1};
    save(&part, "a.PNG", NULL);

    zp_image *read = folder_read_png("a.PNG");
    assert_true(read->width == width && read->height == height);
    for (size_t y = 0; y < (size_t)height; y++)
        assert_int_equal(memcmp(&read->pixels[y * read->stride], &part.pixels[y * part.stride],
                                sizeof(uint32_t) * (size_t)width),
                         0);
    char *bytes = folder_read("a.PNG", NULL);
    assert_int_equal(bytes[COLOR_TYPE_AT], opaque ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA);
    free(bytes);
    zp_image_destroy(read);
    zp_image_destroy(whole);
}

static void a_png_gives_back_every_pixel(void **state)
{
    (void)state;
    check_round_trip(1, 1, true);
    check_round_trip(37, 11, true);
    check_round_trip(37, 11, false);
    check_round_trip(1300, 1100, true);
}

static void a_png_records_its_density(void **state)
{
    (void)state;
    save(&(zp_image){1, 1, 1, (uint32_t[]){ZP_WHITE}}, "a.png", &(zp_encode_desc){.dpi = 254});
    size_t size;
    char *bytes = folder_read("a.png", &size);
    assert_non_null(memmem(bytes, size, "pHYs\0\0\x27\x10\0\0\x27\x10\1", 13)); /* 10000 a metre */
    free(bytes);
}

static void a_ppm_lies_over_white(void **state)
{
    (void)state;
    save(&(zp_image){3, 1, 3, (uint32_t[]){0xff102030, 0, 0x80800000}}, "a.ppm", NULL);
    assert_file_holds("a.ppm", "P6\n3 1\n255\n\x10\x20\x30\xff\xff\xff\xff\x7f\x7f");
}

static void the_extension_names_the_format(void **state)
{
    (void)state;
    assert_int_equal(zp_format_of("a.b.Svg"), ZP_FORMAT_SVG);
    assert_int_equal(zp_format_of("a.png/b"), ZP_FORMAT_UNKNOWN);
    assert_int_equal(zp_format_of("png"), ZP_FORMAT_UNKNOWN);
    const zp_image image = {1, 1, 1, (uint32_t[]){ZP_WHITE}};
    assert_false(zp_image_save(&image, "a.jpg", NULL, NULL));
    assert_false(zp_image_save(&image, "a.csv", NULL, NULL));
    assert_int_equal(folder_entry_count(), 0);
}

static void cropping_keeps_just_what_is_drawn(void **state)
{
    (void)state;
    uint32_t pixels[5][6] = {{0}};
    const zp_image image = {6, 5, 6, &pixels[0][0]};
    assert_int_equal(zp_image_crop(&image, ZP_TRANSPARENT).width, 6);
    pixels[1][4] = pixels[3][2] = ZP_WHITE;
    const zp_image cropped = zp_image_crop(&image, ZP_TRANSPARENT);
    assert_true(cropped.width == 3 && cropped.height == 3 && cropped.stride == 6);
    assert_ptr_equal(cropped.pixels, &pixels[1][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_png_gives_back_every_pixel),
        test_in_folder(a_png_records_its_density),
        test_in_folder(a_ppm_lies_over_white),
        test_in_folder(the_extension_names_the_format),
        cmocka_unit_test(cropping_keeps_just_what_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
