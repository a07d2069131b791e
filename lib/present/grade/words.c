#include "present/grade/words.h"

static const zp_bug_words words[ZP_BUG_COUNT] = {
    [ZP_BUG_NONE] =
        {"", "right",
         "Every pixel shows the face that belongs there. Differences along edges and in "
         "the background are matters of convention, and do not count.",
         ""},
    [ZP_BUG_NO_DEPTH_TEST] =
        {"no_depth_test", "no depth test",
         "Wherever faces overlap, the one that comes last in the file shows, however far it is.",
         "Check that you compare each pixel's depth with the buffer before you colour it, that you "
         "then store the new depth, and that you clear the buffer once and not for each triangle."},
    [ZP_BUG_REVERSED_DEPTH_TEST] =
        {"reversed_depth_test", "the depth test is reversed",
         "Wherever faces overlap, the farthest one shows.",
         "Check whether a larger or a smaller depth is nearer in your program. The comparison and "
         "the value that you clear the buffer to must both agree with that."},
    [ZP_BUG_ONE_DEPTH_PER_TRIANGLE] =
        {"one_depth_per_triangle", "one depth for a whole triangle",
         "Each triangle is wholly in front of another or wholly behind it, as under the painter's "
         "algorithm, so none passes through another.",
         "Check that you work out a depth at every pixel from all three vertices, and do not take "
         "their average or the depth of one of them."},
    [ZP_BUG_DEPTH_NOT_STEPPED] =
        {"depth_not_stepped", "depth is constant along each span",
         "Each row of a triangle keeps one depth, so where faces cross, they change places along "
         "level lines.",
         "Check that the loop over x adds dz/dx to the depth at every pixel, and that you do not "
         "work out dz/dx by dividing whole numbers."},
    [ZP_BUG_DEPTH_CLEARED_TO_ZERO] =
        {"depth_cleared_to_zero", "the depth buffer starts at zero",
         "Everything beyond one depth is missing, since it loses to the empty buffer.",
         "Check that you fill the buffer with the farthest value that there is, such as an "
         "infinity. A new array holds zeros, and in Java and JavaScript MIN_VALUE is just above "
         "0."},
    [ZP_BUG_LINEAR_DEPTH_IN_PERSPECTIVE] =
        {"linear_depth_in_perspective", "depth is interpolated linearly in perspective",
         "Faces cross in the wrong place, most of all those that reach far into the scene.",
         "After the perspective division, z is not linear on the screen, but 1/z is. Check that "
         "you "
         "interpolate and compare 1/z, or the z that the projection matrix gives."},
    [ZP_BUG_DEPTH_TRUNCATED] =
        {"depth_truncated", "depth is cut to whole steps",
         "Faces that are close in depth tie, so the lines where they cross are jagged or moved.",
         "Check that the buffer holds floating-point numbers, and that no cast or integer division "
         "touches a depth on its way there."},
    [ZP_BUG_COLOR_NOT_INTERPOLATED] =
        {"colour_not_interpolated", "colour is not interpolated",
         "The right faces show, but each has one colour although its vertices differ.",
         "Check that you blend the three vertices' colours at every pixel, with the weights that "
         "you "
         "use for depth."},
    [ZP_BUG_CHANNELS_SWAPPED] =
        {"channels_swapped", "colour channels are swapped",
         "The right faces show, but red, green and blue have changed places.",
         "Check the order in which you read and write them. BMP files and OpenCV want blue first."},
    [ZP_BUG_FLIPPED_Y] =
        {"flipped_y", "the picture is upside down", "Mirrored from top to bottom, it is right.",
         "Check whether y runs up or down in the assignment. Picture files and most libraries put "
         "row 0 at the top, so a y that runs up belongs in row height - 1 - y."},
    [ZP_BUG_CRACKS] =
        {"cracks", "cracks between triangles",
         "Where two triangles meet, some pixels belong to neither, and what is behind shows "
         "through.",
         "Check that a pixel exactly on an edge goes to one of the two triangles, that both ends "
         "of "
         "a span are rounded by one rule, and that no loop stops a pixel or a row early."},
    [ZP_BUG_UNKNOWN] =
        {"unknown", "no single classic bug explains it",
         "There may be two bugs at once, or the picture may be of another scene, camera or light.",
         "Take one of the pixels that are listed. For each triangle over it, print the depth and "
         "the "
         "colour that you work out there, and see where they go wrong."},
};

const zp_bug_words *zp_words_for_bug(zp_bug bug)
{
    return &words[bug];
}
