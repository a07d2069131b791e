/* A pixel's history, against a ray. */
#include "support/pictures.h"
#include "support/random_scenes.h"

enum { BACKEND_COUNT = 4, MAX_HITS = 400 };

static void expect_faces_as_cast(const zp_pixel_history *history, const ray_caster *caster)
{
    ray_hit hits[MAX_HITS];
    const size_t count = ray_caster_all_hits(caster, history->x + 0.5, history->y + 0.5, hits);
    assert_int_equal(history->face_count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(history->faces[i].polygon, hits[i].polygon);
        assert_near(history->faces[i].depth, hits[i].depth, 1e-6);
    }
}

/* The last opaque face that a painter comes to is shown, and later ones are blended over it. */
static void expect_fates_to_follow_turns(const zp_scene *scene, const zp_pixel_history *history,
                                         const zp_pixel_report *report)
{
    size_t last_opaque = 0;
    for (size_t i = 0; i < history->face_count; i++) {
        assert_in_range(report->turns[i].number, 1, report->turn_count);
        if (!zp_scene_get_polygon(scene, history->faces[i].polygon).translucent &&
            report->turns[i].number > last_opaque)
            last_opaque = report->turns[i].number;
    }
    for (size_t i = 0; i < history->face_count; i++) {
        const zp_pixel_turn turn = report->turns[i];
        assert_int_equal(turn.fate, turn.number < last_opaque   ? ZP_FATE_HIDDEN
                                    : turn.number > last_opaque ? ZP_FATE_BLENDED
                                                                : ZP_FATE_SHOWN);
    }
}

static size_t check_pixel(const zp_comparison *comparison, const ray_caster *caster, int x, int y)
{
    zp_error error;
    zp_pixel_history *history = zp_explain_pixel(comparison, x, y, &error);
    assert_ok(history, error);
    const zp_pixel_report *painter = &history->reports[0], *bsp = &history->reports[1];
    expect_faces_as_cast(history, caster);
    expect_fates_to_follow_turns(comparison->scene, history, painter);
    expect_fates_to_follow_turns(comparison->scene, history, bsp);
    for (size_t i = 0; i < history->face_count; i++) {
        assert_int_equal(history->reports[2].turns[i].fate, bsp->turns[i].fate);
        for (size_t j = 0; j < i; j++) {
            assert_true(bsp->turns[j].number > bsp->turns[i].number);
            const double later_by = history->faces[i].sort_key - history->faces[j].sort_key;
            assert_true((painter->turns[j].number > painter->turns[i].number) == (later_by > 0));
        }
    }
    assert_null(history->reports[3].turns);
    const size_t count = history->face_count;
    zp_pixel_history_destroy(history);
    return count;
}

static void a_history_holds_every_face_and_each_turn(void **state)
{
    (void)state;
    const char *const names[BACKEND_COUNT] = {"painter", "bsp", "zbuffer", "wireframe"};
    size_t faces_seen = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed, .translucent = seed > 6});
        zp_renderer *renderers[BACKEND_COUNT];
        for (size_t i = 0; i < BACKEND_COUNT; i++)
            renderers[i] = renderer_for(scene, names[i], false);
        const zp_compare_desc desc = {(const zp_renderer **)renderers, BACKEND_COUNT,
                                      random_view(seed), .counts_only = true};
        zp_error error;
        zp_comparison *comparison = zp_compare(&desc, &error);
        assert_ok(comparison, error);
        ray_caster *caster = ray_caster_create(scene, &desc.view);
        for (int i = 10; i < 30; i++) {
            const int x = desc.view.width * i / 40, y = desc.view.height * i / 40;
            if (ray_caster_is_clear_cut(caster, x + 0.5, y + 0.5, 0.1))
                faces_seen += check_pixel(comparison, caster, x, y);
        }
        assert_null(zp_explain_pixel(comparison, desc.view.width, 0, &error));
        assert_int_equal(error.status, ZP_ERROR_ARGUMENT);

        ray_caster_destroy(caster);
        zp_comparison_destroy(comparison);
        for (size_t i = 0; i < BACKEND_COUNT; i++)
            zp_renderer_destroy(renderers[i]);
        zp_scene_destroy(scene);
    }
    assert_true(faces_seen > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_history_holds_every_face_and_each_turn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
