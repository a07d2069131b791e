/* Exercises against solvers that are written here, in whole numbers, from the JSON alone. */
#include <string.h>

#include "present/exercise/exercise.h"
#include "support/shell.h"

enum { SEEDS = 1000, MAX_ITEMS = 64 };

static zp_exercise *create(zp_exercise_desc desc)
{
    zp_error error;
    zp_exercise *exercise = zp_exercise_create(&desc, &error);
    assert_ok(exercise, error);
    return exercise;
}

static bool accepts(const zp_exercise *exercise, const char *answer)
{
    zp_answer_verdict verdict;
    assert_true(zp_check_answer(exercise, answer, &verdict, NULL));
    return verdict.right;
}

/* Its own key must pass the checker. */
static json_t *json_of(const zp_exercise *exercise)
{
    json_t *json = zp_exercise_json(exercise);
    const char *key = json_string_value(json_object_get(json, "answer"));
    if (!accepts(exercise, key))
        fail_msg("seed %u: the key is refused: %s", exercise->seed, key);
    return json;
}

static long whole(const json_t *array, size_t index, int scale)
{
    const double value = scale * json_number_value(json_array_get(array, index));
    assert_true(value == (double)(long)value);
    return (long)value;
}

/* ---- BSP trees, in homogeneous coordinates ---- */

typedef struct triple {
    long x, y, w;
} triple;

static triple cross(triple a, triple b)
{
    return (triple){a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x};
}

static triple point_in(const json_t *object, const char *key)
{
    const json_t *pair = json_object_get(object, key);
    return (triple){whole(pair, 0, 1), whole(pair, 1, 1), 1};
}

/* 1 on the right of a line, which is its front. */
static int side_of(triple line, triple point)
{
    const long left = (line.x * point.x + line.y * point.y + line.w * point.w) * point.w;
    return (left < 0) - (left > 0);
}

typedef struct segment {
    char name[24];
    triple from, to, line;
} segment;

typedef struct solution {
    triple eye;
    segment order[MAX_ITEMS];
    size_t count, cuts;
    bool needs_ruler, branches;
    zp_random *random; /* picks the splitters, or NULL for the first */
} solution;

static void append(segment *list, size_t *count, segment item, const char *suffix)
{
    strncat(item.name, suffix, sizeof item.name - strlen(item.name) - 1);
    list[(*count)++] = item;
}

/* Gives the tree as a student would type it, and adds to the order. */
static zp_string solve(const segment *list, size_t count, solution *out)
{
    zp_string tree = {0};
    if (count == 0)
        return tree;
    const size_t chosen = out->random ? zp_random_below(out->random, (uint32_t)count) : 0;
    const triple line = list[chosen].line;
    segment parts[3][MAX_ITEMS]; /* behind, on, in front */
    size_t counts[3] = {0};
    zp_string_append(&tree, "%s", list[chosen].name);
    for (size_t i = 0; i < count; i++) {
        const int from = side_of(line, list[i].from), to = side_of(line, list[i].to);
        out->needs_ruler |= i != chosen && from * to == 0;
        if (from * to >= 0) {
            const int side = 1 + (from ? from : to);
            append(parts[side], &counts[side], list[i], "");
            if (side == 1 && i != chosen)
                zp_string_append(&tree, "+%s", list[i].name);
            continue;
        }
        segment first = list[i], second = list[i];
        first.to = second.from = cross(line, list[i].line);
        out->needs_ruler |= first.to.x % first.to.w != 0 || first.to.y % first.to.w != 0;
        out->cuts++;
        append(parts[1 + from], &counts[1 + from], first, from > 0 ? "f" : "b");
        append(parts[1 + to], &counts[1 + to], second, to > 0 ? "f" : "b");
    }
    out->branches |= counts[0] > 0 && counts[2] > 0;
    const int far = side_of(line, out->eye) > 0 ? 0 : 2;
    zp_string subtrees[3];
    subtrees[far] = solve(parts[far], counts[far], out);
    for (size_t i = 0; i < counts[1]; i++)
        append(out->order, &out->count, parts[1][i], "");
    subtrees[2 - far] = solve(parts[2 - far], counts[2 - far], out);
    zp_string_append(&tree, "(%s,%s)", zp_string_text(&subtrees[2]), zp_string_text(&subtrees[0]));
    zp_string_clear(&subtrees[0]);
    zp_string_clear(&subtrees[2]);
    return tree;
}

static zp_string solve_json(const json_t *json, solution *out)
{
    segment walls[MAX_ITEMS];
    const json_t *list = json_object_get(json, "walls");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *wall = json_array_get(list, i);
        walls[i] = (segment){.from = point_in(wall, "from"), .to = point_in(wall, "to")};
        walls[i].line = cross(walls[i].from, walls[i].to);
        snprintf(walls[i].name, sizeof walls[i].name, "%s",
                 json_string_value(json_object_get(wall, "name")));
    }
    out->eye = point_in(json, "eye");
    return solve(walls, json_array_size(list), out);
}

static bool accepts_solution(const zp_exercise *exercise, const zp_string *tree,
                             const solution *solved)
{
    zp_string answer = {0};
    zp_string_append(&answer, "tree: %s\norder:", zp_string_text(tree));
    for (size_t i = 0; i < solved->count; i++)
        zp_string_append(&answer, " %s", solved->order[i].name);
    const bool accepted = accepts(exercise, zp_string_text(&answer));
    zp_string_clear(&answer);
    return accepted;
}

/* Does the ray from the eye to one of many points on `far` meet `near` first? */
static bool hides(triple eye, const segment *near, const segment *far)
{
    enum { STEPS = 400 };
    const triple a = far->from, b = far->to;
    for (long i = 1; i < STEPS; i++) {
        const triple point = {a.x * b.w * i + b.x * a.w * (STEPS - i),
                              a.y * b.w * i + b.y * a.w * (STEPS - i), a.w * b.w * STEPS};
        const triple ray = cross(eye, point);
        if (side_of(ray, near->from) * side_of(ray, near->to) < 0 &&
            side_of(near->line, eye) * side_of(near->line, point) < 0)
            return true;
    }
    return false;
}

static solution check_bsp(const zp_exercise *exercise, bool with_swap)
{
    json_t *json = json_of(exercise);
    solution solved = {0};
    zp_string tree = solve_json(json, &solved);
    const json_t *order = json_object_get(json, "order");
    assert_int_equal(json_number_at(json, "cuts"), solved.cuts);
    assert_int_equal(json_array_size(order), solved.count);
    for (size_t i = 0; i < solved.count; i++)
        assert_string_equal(json_string_value(json_array_get(order, i)), solved.order[i].name);
    assert_true(accepts_solution(exercise, &tree, &solved));

    if (with_swap &&
        solved.count > 1) { /* Two neighbours may change places, unless one hides the other. */
        solution swapped = solved;
        const size_t at = exercise->seed % (solved.count - 1);
        swapped.order[at] = solved.order[at + 1];
        swapped.order[at + 1] = solved.order[at];
        assert_int_equal(accepts_solution(exercise, &tree, &swapped),
                         !hides(solved.eye, &solved.order[at + 1], &solved.order[at]));
    }
    zp_string_clear(&tree);

    solution other = {.random = &(zp_random){exercise->seed}};
    tree = solve_json(json, &other);
    assert_true(accepts_solution(exercise, &tree, &other));
    zp_string_clear(&tree);
    json_decref(json);
    return solved;
}

static void bsp_exercises_agree_with_an_exact_solver(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const int walls = seed % 5 ? 0 : 3 + (int)seed / 5 % 8;
        zp_exercise *exercise = create((zp_exercise_desc){ZP_EXERCISE_BSP, seed, .walls = walls});
        const solution solved = check_bsp(exercise, true);
        assert_true(solved.cuts > 0 && solved.branches && !solved.needs_ruler);
        for (size_t i = 0; i < solved.count; i++)
            assert_int_not_equal(side_of(solved.order[i].line, solved.eye), 0);
        free(exercise);
    }
}

/* On so small a grid, walls cross, touch, overlap and point at the eye. */
static void so_do_plans_of_any_kind(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        zp_random random = {seed};
        zp_plan plan = {0};
        double numbers[4];
        while (plan.count < 7) {
            for (size_t i = 0; i < 4; i++)
                numbers[i] = zp_random_below(&random, 6);
            zp_plan_add_wall(&plan, "", 0, (zp_vec2){numbers[0], numbers[1]},
                             (zp_vec2){numbers[2], numbers[3]}, NULL);
        }
        if (seed % 2)
            zp_plan_set_eye(&plan, (zp_vec2){numbers[1], numbers[2]}, NULL);
        zp_exercise *exercise = create((zp_exercise_desc){ZP_EXERCISE_BSP, seed, .plan = &plan});
        check_bsp(exercise, false);
        free(exercise);
    }
}

/* ---- Faces, whose coordinates are scaled until they are whole ---- */

typedef struct face {
    triple corners[4]; /* w is z */
    size_t count;
} face;

static size_t read_faces(const json_t *json, int scale, face *faces)
{
    const json_t *list = json_object_get(json, "faces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *vertices = json_object_get(json_array_get(list, i), "vertices");
        faces[i].count = json_array_size(vertices);
        for (size_t j = 0; j < faces[i].count; j++) {
            const json_t *own = json_array_get(vertices, j);
            faces[i].corners[j] =
                (triple){whole(own, 0, 1) * scale, whole(own, 1, 1) * scale, whole(own, 2, scale)};
        }
    }
    return json_array_size(list);
}

static long area(triple a, triple b, triple c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* False unless the point is strictly inside. The depth must come out whole. */
static bool depth_at(const face *own, long x, long y, long *depth)
{
    const triple p = {x, y, 0}, *c = own->corners;
    for (size_t i = 0; i < own->count; i++)
        if (area(c[i], c[(i + 1) % own->count], p) <= 0)
            return false;
    const long sum =
        c[0].w * area(c[1], c[2], p) + c[1].w * area(c[2], c[0], p) + c[2].w * area(c[0], c[1], p);
    const long total = area(c[0], c[1], c[2]);
    *depth = total > 0 ? sum / total : 0;
    assert_true(*depth * total == sum);
    return true;
}

static void zbuffer_exercises_agree_with_an_exact_solver(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const int width = seed % 5 ? 8 : 3 + (int)seed / 5 % 14,
                  height = seed % 5 ? 6 : 3 + (int)seed / 70 % 14;
        zp_exercise *exercise =
            create((zp_exercise_desc){ZP_EXERCISE_ZBUFFER, seed, .width = width, .height = height});
        json_t *json = json_of(exercise);
        face faces[MAX_ITEMS];
        const size_t count = read_faces(json, 2, faces);
        size_t refused = 0, replaced = 0;
        for (int i = 0; i < width * height; i++) {
            const int x = i % width, row = i / width;
            long stored = 0, depth;
            char shown[2] = "";
            for (size_t f = 0; f < count; f++) {
                if (!depth_at(&faces[f], 2 * x + 1, 2 * (height - row) - 1, &depth))
                    continue;
                assert_true(depth > 0 && depth % 2 == 0 && depth != stored);
                refused += depth < stored;
                replaced += stored > 0 && depth > stored;
                if (depth > stored) {
                    stored = depth;
                    shown[0] = (char)('A' + f);
                }
            }
            const char *letter = json_string_value(json_array_get(
                json_array_get(json_object_get(json, "colour_buffer"), (size_t)row), (size_t)x));
            assert_string_equal(letter ? letter : "", shown);
            assert_int_equal(
                whole(json_array_get(json_object_get(json, "depth_buffer"), (size_t)row), (size_t)x,
                      2),
                stored);
        }
        assert_true(refused > 0 && replaced > 0);
        json_decref(json);
        free(exercise);
    }
}

static size_t face_in(const json_t *name)
{
    return (size_t)(json_string_value(name)[0] - 'A');
}

enum {
    FACES = 4,
    FINE = 4
}; /* a quarter of a unit falls inside every region that whole slopes make */

static void find_who_hides_whom(const face *faces, bool hidden[FACES][FACES])
{
    for (long point = 0; point < 12L * FINE * 12 * FINE; point++) {
        long depths[FACES];
        bool covers[FACES];
        for (size_t i = 0; i < FACES; i++)
            covers[i] = depth_at(&faces[i], point % (12L * FINE), point / (12L * FINE), &depths[i]);
        for (size_t i = 0; i < FACES; i++)
            for (size_t j = 0; covers[i] && j < FACES; j++)
                hidden[i][j] |= covers[j] && depths[i] < depths[j];
    }
}

/* Can the faces be painted in some order, if those that cross are let be? */
static bool has_good_order(bool hidden[FACES][FACES], unsigned left)
{
    for (size_t i = 0; i < FACES; i++) {
        bool is_next = left >> i & 1;
        for (size_t j = 0; j < FACES; j++)
            is_next &= !(left >> j & 1 && hidden[j][i] && !hidden[i][j]);
        if (is_next)
            return has_good_order(hidden, left & ~(1u << i));
    }
    return left == 0;
}

static void painter_exercises_agree_with_an_exact_solver(void **state)
{
    (void)state;
    size_t causes[3] = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        zp_exercise *exercise = create((zp_exercise_desc){ZP_EXERCISE_PAINTER, .seed = seed});
        json_t *json = json_of(exercise);
        face faces[MAX_ITEMS] = {0};
        assert_int_equal(read_faces(json, FINE, faces), FACES);
        bool hidden[FACES][FACES] = {{false}};
        find_who_hides_whom(faces, hidden);

        const json_t *order = json_object_get(json, "order"), *keys = json_object_get(json, "keys");
        const json_t *mistake = json_array_get(json_object_get(json, "mistakes"), 0);
        const size_t covering = face_in(json_object_get(mistake, "covering"));
        const size_t covered = face_in(json_object_get(mistake, "covered"));
        assert_int_equal(json_array_size(json_object_get(json, "mistakes")), 1);
        for (size_t i = 0; i < FACES; i++) {
            const size_t later = face_in(json_array_get(order, i));
            long sum = 0;
            for (size_t j = 0; j < faces[later].count; j++)
                sum += faces[later].corners[j].w;
            assert_int_equal(whole(keys, later, 1) * FINE * (long)faces[later].count, sum);
            for (size_t j = 0; j < i; j++) {
                const size_t earlier = face_in(json_array_get(order, j));
                assert_true(whole(keys, earlier, 1) < whole(keys, later, 1));
                assert_int_equal(hidden[later][earlier], later == covering && earlier == covered);
            }
        }
        static const char *const names[] = {"intersection", "sort_key", "cycle"};
        const size_t cause = hidden[covered][covering] ? 0 : has_good_order(hidden, 15) ? 1 : 2;
        assert_string_equal(json_string_value(json_object_get(mistake, "cause")), names[cause]);
        causes[cause]++;

        const triple point = point_in(mistake, "point");
        long near = 0, far = 0;
        assert_true(depth_at(&faces[covered], FINE * point.x, FINE * point.y, &near) &&
                    depth_at(&faces[covering], FINE * point.x, FINE * point.y, &far) && near > far);
        json_decref(json);
        free(exercise);
    }
    assert_true(causes[0] > 100 && causes[1] > 100 && causes[2] > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bsp_exercises_agree_with_an_exact_solver),
        cmocka_unit_test(so_do_plans_of_any_kind),
        cmocka_unit_test(zbuffer_exercises_agree_with_an_exact_solver),
        cmocka_unit_test(painter_exercises_agree_with_an_exact_solver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
