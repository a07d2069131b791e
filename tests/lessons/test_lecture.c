/* The whole lecture, and the guide to it. */
#include <string.h>

#include "core/demos/demos.h"
#include "present/lessons/lecture.h"
#include "support/lessons.h"

static void the_guide_has_each_part_with_its_timings(void **state)
{
    (void)state;
    static const int totals[] = {[ZP_LECTURE_90] = 90, [ZP_LECTURE_50] = 50};
    const char *guide = shell_ok("cat '" ZP_SOURCE_DIR "/docs/lecture-guide.md'");
    int elapsed[ZP_LECTURE_LENGTHS] = {0};
    for (size_t i = 0; zp_lecture_parts[i].title; i++) {
        const zp_lecture_part *part = &zp_lecture_parts[i];
        char cells[ZP_LECTURE_LENGTHS][32] = {"left out", "left out"};
        for (int length = 0; length < ZP_LECTURE_LENGTHS; length++) {
            const int start = elapsed[length], end = elapsed[length] += part->minutes[length];
            if (end > start)
                snprintf(cells[length], sizeof cells[length], "%d–%d", start, end);
        }
        assert_contains(guide, describe("| %zu. %s | `demo:%s` | %s | %s |", i + 1, part->title,
                                        part->demo, cells[ZP_LECTURE_50], cells[ZP_LECTURE_90]));
        assert_contains(guide, describe("\n## %zu. %s\n", i + 1, part->title));
    }
    assert_memory_equal(elapsed, totals, sizeof totals);
}

static void the_demos_are_listed_in_the_order_that_it_meets_them(void **state)
{
    (void)state;
    size_t met = 0;
    for (const zp_lecture_part *part = zp_lecture_parts; part->title; part++) {
        size_t index = 0;
        while (strcmp(zp_demo_at(index)->name, part->demo) != 0)
            index++;
        assert_true(index <= met);
        met += index == met;
    }
}

static void it_has_every_lesson(void **state)
{
    (void)state;
    for (size_t i = 0; i < lesson_count(); i++) {
        const zp_lecture_part *part = zp_lecture_parts;
        while (part->title && strcmp(part->topic, lesson_name(i)) != 0)
            part++;
        assert_non_null(part->title);
    }
}

static void the_deck_and_the_page_have_the_same_slides(void **state)
{
    (void)state;
    shell_ok("zpaint lecture -o a.pdf && zpaint lecture -o a.html && pdftotext a.pdf");
    shell_ok("sed -n '/id=\"slides\"/,/<.script>/p' a.html | "
             "sed 's/.*application.json\">//; s/<.script>//' >slides.json");
    json_t *slides = json_load_file("slides.json", 0, NULL);
    const size_t count = json_array_size(slides);
    assert_in_range(count, 150, 270); /* no more than three a minute */
    assert_int_equal(strtoul(shell_ok("pdfinfo a.pdf | sed -n 's/^Pages: *//p'"), NULL, 10), count);
    for (size_t i = 0; i < count; i++) {
        const json_t *slide = json_array_get(slides, i);
        assert_int_equal(json_number_at(slide, "step"), i + 1);
        assert_true(*panel_text(slide, 0) && *panel_text(slide, 1));
    }
    json_decref(slides);

    const char *text = shell_ok("tr '\\n' ' ' <a.txt");
    for (const zp_lecture_part *part = zp_lecture_parts; part->title; part++)
        assert_contains(text, part->title);
    assert_null(strstr(text, "…")); /* nothing was cut short to fit */
    /* A question quotes the lesson before it. */
    assert_contains(text, "the whole scene gets 19.");
    assert_contains(text, "the wall gets 19 levels");
}

static void the_short_lecture_leaves_parts_out(void **state)
{
    (void)state;
    const char *contents =
        shell_ok("zpaint lecture --minutes 50 --step 1 -o a.pdf && pdftotext a.pdf -");
    assert_contains(contents, "8 parts, in 50 minutes");
    assert_null(strstr(contents, "Glass"));
    shell_fails(2, "50", "zpaint lecture --minutes 60 -o b.pdf");
    shell_fails(2, "takes no scene", "zpaint lecture demo:cycle -o b.pdf");
    shell_fails(2, "are only", "zpaint lecture --step 999 -o b.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_guide_has_each_part_with_its_timings),
        cmocka_unit_test(the_demos_are_listed_in_the_order_that_it_meets_them),
        cmocka_unit_test(it_has_every_lesson),
        test_in_folder(the_deck_and_the_page_have_the_same_slides),
        test_in_folder(the_short_lecture_leaves_parts_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
