/* zpaint exercise, as a teacher and a student type it. */
#include <string.h>

#include "support/shell.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A's line cuts B at (1, 4). C is behind A, and behind B too. */
#define PLAN "A 3 4 7 4\nB 1 1 1 7\nC 0 6 -2 6\neye 5 1\n"

static void check_answers(const char *exercise, const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        folder_write("answer.txt", cases[i][0]);
        assert_contains(shell_ok("zpaint exercise %s --check answer.txt", exercise), cases[i][1]);
    }
}

static void a_bsp_answer_gets_its_first_mistake_named(void **state)
{
    (void)state;
    folder_write("plan.txt", PLAN);
    static const char *const cases[][2] = {
        {"tree: A(Bf, Bb(-, C))\norder: C, Bb, A, Bf", "Right.\n"},
        {"\xef\xbb\xbf# Ada\r\nTree = a[bf, bb(∅, c)]\r\nORDER: c → bb → a → bf.\r\n", "Right.\n"},
        {"A(Bf,Bb(,C)) C Bb Bf A", "Right.\n"},
        {"C B A", "Right so far. Still to answer: tree."},
        {"tree: B(A, C) order: C B A", "does not take the splitters in the order given"},
        {"tree: A(Bb(-, C), Bf)",
         "Wrong. In the tree, Bb is behind A, but you put it in front of it."},
        {"tree: A(B, C)", "wall B is cut, and its piece in front of A is Bf, not B"},
        {"tree: A(Bf, Bb(-, Cf))", "no splitter above it cuts C"},
        {"tree: A(Bf, Bb)", "nothing behind Bb, but C is there"},
        {"tree: A(Bf(C, -), Bb)", "C does not belong in front of Bf"},
        {"tree: A(Bf, Q)", "there is no wall 'Q'"},
        {"tree: A(Bf Bb(-, C))", "cannot be read at 'Bb(-, C))'"},
        {"order: Bb C A Bf", "C comes after Bb, but from the eye Bb hides"},
        {"order: C Bb A", "Bf is missing"},
        {"order: C Bb B A", "Bb comes again as B"},
        {"", "There is no answer"},
    };
    check_answers("bsp plan.txt", cases, COUNT_OF(cases));
}

static void so_do_answers_for_the_painter_and_the_z_buffer(void **state)
{
    (void)state;
    /* A has z = x and the key 2. B has z = 2.5, and crosses it. C is far behind both. */
    folder_write("faces.obj", "v 0 0 0\nv 4 0 4\nv 4 2 4\nv 0 2 0\nf 1 2 3 4\n"
                              "v 1 1 2.5\nv 4 1 2.5\nv 4 3 2.5\nv 1 3 2.5\nf 5 6 7 8\n"
                              "v 0 0 -1\nv 1 0 -1\nv 1 3 -1\nv 0 3 -1\nf 9 10 11 12\n");
    static const char *const painter[][2] = {
        {"keys: A2, B = 5/2, C −1\norder: CAB\nwrong: A and B at 3.5,1.5, an intersection",
         "Right.\n"},
        {"keys: 2 2.5 -1", "Right so far. Still to answer: order, wrong."},
        {"keys: A 2 B 3 C -1", "The key of B is not 3"},
        {"keys: A 2 C -1", "The key of B is missing"},
        {"order: B A C", "A comes after B, but its key is smaller"},
        {"wrong: none", "Compare the z of B and A"},
        {"wrong: A C cycle", "A and C are not a wrong pair"},
        {"wrong: B over A at (2, 1.5), intersection", "but not at (2, 1.5)"},
        {"wrong: B over A at (3, 0), intersection", "is not in both"},
        {"wrong: B over A, sort key", "the cause is not 'sort key'"},
    };
    check_answers("painter faces.obj", painter, COUNT_OF(painter));
    static const char *const zbuffer[][2] = {
        {"depths:\n-1 2.5 2.5 2.5 -inf\n.5 2.5 2.5 3.5 −∞\n0.5,1.5,2.5,3.5,-\ncolors: CBBB. abba. "
         "AAAA.",
         "Right.\n"},
        {"colours: CBBB. ABAA. AAAA.",
         "at x = 2, y = 1, you kept A, whose z is 2.5 there. But B has 2.5"},
        {"colours: CBBBB ABBA. AAAA.", "at x = 4, y = 2, no face covers"},
        {"depths: 7 2.5 2.5 2.5 . . . . . . . . . . .",
         "the nearest face that covers the pixel is C"},
        {"depths: 1 2 3", "has 3 entries, but it needs 3 rows of 5"},
        {"colours: CBBX", "cannot be read at 'X'"},
    };
    check_answers("zbuffer faces.obj --size 5x3", zbuffer, COUNT_OF(zbuffer));
}

static void a_plan_is_read_as_people_type_it(void **state)
{
    (void)state;
    static const char *const plans[] = {
        "3 4 7 4\n1 1 1 7\n0 6 -2 6\nEye: 5, 1",
        "\xef\xbb\xbfMy plan\r\n\r\nA: (3, 4) -> (7, 4)\r\nB: (1,1)-(1,7) # long\r\nC (0,6) "
        "(-2,6)\r\neye (5,1)",
        "x1;x2;y1;y2;Name;colour\n3,0;7;4;4;\"A\";red\n;;;;;\n1;1;1;7;B;red\n0;-2;6;6;C;red\n5;1;;;"
        "eye;\n",
    };
    folder_write("plan.txt", PLAN);
    shell_ok("zpaint exercise bsp plan.txt --json >plain.json");
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        folder_write("plan.csv", plans[i]);
        shell_ok("zpaint exercise bsp plan.csv --json | cmp - plain.json");
    }
    folder_write("walls.json", "{\"version\": 1, \"camera\": {\"up\": [0, 0, 1]}, \"objects\": ["
                               "{\"polygon\": [[3, 4, 0], [7, 4, 0], [7, 4, 2], [3, 4, 2]]},"
                               "{\"polygon\": [[-9, -9, 0], [9, -9, 0], [0, 9, 0]]},"
                               "{\"polygon\": [[1, 1, 0], [1, 7, 0], [1, 7, 2], [1, 1, 2]]},"
                               "{\"polygon\": [[0, 6, 0], [-2, 6, 0], [-2, 6, 2], [0, 6, 2]]}]}");
    shell_ok("zpaint exercise bsp walls.json --eye 5,1,1 --json | cmp - plain.json");

    static const char *const bad[][2] = {{"1 2 3 4\n1 2 3\n", "bad.txt:2: a line of a plan"},
                                         {"1 2 3\n1 2 3 4\n", "bad.txt:1: a line of a plan"},
                                         {"A 1 2 3 4\nAf 2 3 4 5\n", "could be taken for A"},
                                         {"1 1 1 1\n", "no length"},
                                         {"0 0 1 0.125\n", "two decimals"},
                                         {"walls\n", "no walls"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        folder_write("bad.txt", bad[i][0]);
        shell_fails(1, bad[i][1], "zpaint exercise bsp bad.txt");
    }
    shell_fails(2, "would replace", "zpaint exercise bsp plan.txt --key plan.txt");
    shell_fails(1, "at most 12 faces", "zpaint exercise painter demo:soup");
}

static void sheets_are_grey_and_keys_add_to_them(void **state)
{
    (void)state;
    static const char *const kinds[] = {"bsp", "painter", "zbuffer"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        shell_ok("zpaint exercise %s --seed 8 --dpi 50 -o sheet.png --key key.png && ! cmp "
                 "sheet.png key.png",
                 kinds[i]);
        zp_image *key = folder_read_png("key.png");
        for (int at = 0; at < key->width * key->height; at++) {
            const int red = (uint8_t)(key->pixels[at] >> 16), blue = (uint8_t)key->pixels[at];
            assert_true(abs(red - blue) < 12);
            assert_true(red == 0xff || at / key->width < 11 * 50 - 10); /* it fits US Letter */
        }
        zp_image_destroy(key);
        assert_string_equal(
            shell_ok("zpaint exercise %s --seed 8 --key - | zpaint exercise %s --seed 8 --check -",
                     kinds[i], kinds[i]),
            "Right.\n");
    }
}

static void a_class_set_is_the_seeds_that_follow(void **state)
{
    (void)state;
    shell_ok(
        "zpaint exercise bsp --seed 9 --count 2 -o s%%d.svg --key all.pdf && "
        "zpaint exercise bsp --seed 10 -o one.svg && cmp one.svg s10.svg && ! cmp s9.svg s10.svg");
    json_t *set = shell_json("zpaint exercise painter --count 3 --json");
    json_t *third = shell_json("zpaint exercise painter --seed 3 --json");
    assert_true(json_equal(json_array_get(json_object_get(set, "exercises"), 2), third));
    json_decref(set);
    json_decref(third);
    shell_fails(2, "holds one sheet", "zpaint exercise bsp --count 2 -o a.pdf --key a.png");
    shell_fails(2, "share a file", "zpaint exercise bsp -o a.pdf --key a.pdf");
    shell_fails(2, "from 3 to 16", "zpaint exercise zbuffer --size 640x480");
    shell_ok("test ! -e a.pdf");
    assert_contains(shell_run("zpaint exercise painter --walls 4")->err, "--walls has no effect");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_bsp_answer_gets_its_first_mistake_named),
        test_in_folder(so_do_answers_for_the_painter_and_the_z_buffer),
        test_in_folder(a_plan_is_read_as_people_type_it),
        test_in_folder(sheets_are_grey_and_keys_add_to_them),
        test_in_folder(a_class_set_is_the_seeds_that_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
