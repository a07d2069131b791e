/* What the lecture says, and when. docs/lecture-guide.md has the same parts and timings. */
#include "present/lessons/lecture.h"

const zp_lecture_part zp_lecture_parts[ZP_MAX_LECTURE_PARTS + 1] = {
    {"Paint from the back", "cards", "painter", .minutes = {6, 5},
     .point = "Sort by depth and paint the farthest first: nearer paint covers farther, with no "
              "test at any pixel.",
     .question = "Each polygon has a range of depths. When is the order of two polygons certain?",
     .answer = "When their ranges do not overlap."},
    {"Leave out what faces away", "wrong-key", "culling", .minutes = {7, 6},
     .point = "One dot product for each face removes about half of a closed body, but the faces "
              "that are "
              "left can still hide each other.",
     .question = "What would culling do to a box with no lid, seen from above?",
     .answer = "Its inside would vanish. Those faces are turned away from the eye, and only the "
               "lid made it safe to leave them out."},
    {"One number is not enough", "wrong-key", "painter", .minutes = {6, 5}, .cull_back = true,
     .picture = zp_draw_right_picture,
     .point = "The wall is in front of the box, but its middle is farther away: a right order "
              "exists, and the key misses it.",
     .question = "Would sorting by the nearest corner always work?",
     .answer = "No. Seen from behind, the wall's near end would put it over the box, which is "
               "then in front."},
    {"Sometimes no order is right", "cycle", "painter", .minutes = {5, 4},
     .picture = zp_draw_right_picture,
     .point = "Each strip covers the next, so whichever is painted last is wrong, and no cleverer "
              "key can help.",
     .question = "How few cuts would make the strips sortable?",
     .answer = "One: across any strip, between its two overlaps."},
    {"Faces that cross", "cross", "painter", .minutes = {4, 3}, .picture = zp_draw_right_picture,
     .point = "Two faces are enough to defeat any order, and there are two ways out: cut the "
              "polygons, or decide at each pixel.",
     .question = "Where would you cut, to make these two sortable?",
     .answer = "Along the line where their planes meet. Cutting one of them is enough: one piece "
               "goes before the other triangle, and one after it."},
    {"Test, swap and cut", "cycle", "newell", .minutes = {10, 0},
     .point = "Five tests prove the order of most pairs, and a polygon is cut only where no swap "
              "can help.",
     .question = "Why are the five tests made in this order?",
     .answer = "The cheapest come first. Ranges of x and y are quick to compare, and in a large "
               "scene settle most pairs. The last test must intersect two outlines."},
    {"Cut once, for every eye", "floor-plan", "bsp", .minutes = {17, 13}, .max_steps = {0, 42},
     .point = "Nothing beyond a plane can hide anything on the eye's side of it, so one tree "
              "gives the right order from anywhere.",
     .question = "What must be done again if the eye moves? And if a wall moves?",
     .answer = "For the eye, only the walk. For a wall, the build: its plane and its cuts are "
               "part of the tree."},
    {"Decide at each pixel", "cross", "zbuffer", .minutes = {7, 7},
     .point = "Nothing is sorted or cut, and the line where the triangles cross appears without "
              "ever being computed.",
     .question = "If the triangles came in the other order, what would change?",
     .answer = "The number of writes, but not the picture."},
    {"Turn the loops round", "planes", "raycast", .minutes = {6, 0},
     .point = "A ray caster makes the z-buffer's comparisons in another order: pixel by pixel, "
              "and not polygon by polygon.",
     .question = "What can a ray find out that one z-buffer cannot?",
     .answer = "What is seen from any point, in any direction. A ray from the hit to the light "
               "finds a shadow, and a mirrored ray finds a reflection."},
    {"Depth has only so many bits", "z-fight", "precision", .minutes = {8, 7},
     .point = "A z-buffer stores 1/z, so most of its levels lie just behind the near plane.",
     .question = "With the near plane at 0.004, the wall gets 19 levels. How many would it get ten "
                 "times as far away?",
     .answer = "Just one or two. Levels there are a hundred times as far apart."},
    {"Glass needs an order", "glass", "zbuffer", .minutes = {5, 0}, .max_steps = {26},
     .naive_transparency = true,
     .point = "Blending depends on order, and one depth for each pixel cannot hold several layers.",
     .question = "Is it enough to draw the opaque faces first, and then the glass, sorted?",
     .answer = "Not here. The panes cross, so they must be cut, or sorted at each pixel."},
    {"Keep runs, not depths", "planes", "sbuffer", .minutes = {5, 0},
     .point = "Neighbouring pixels mostly show the same face, so a scan line can keep a few runs "
              "in place of a depth for each pixel.",
     .question = "Why did hardware choose the z-buffer all the same?",
     .answer = "Once polygons are a few pixels wide, so are runs. And each pixel's test is "
               "independent of the others, so thousands can be made at once."},
    {"Write each pixel once", "planes", "cbuffer", .minutes = {4, 0},
     .point = "If spans come from the front to the back, the first to reach a pixel is the right "
              "one, and no depth is needed at all.",
     .question = "The C-buffer compares no depths. Where has that work gone?",
     .answer = "Into the BSP tree, which cut the polygons beforehand and gives their order."},
    {0},
};
