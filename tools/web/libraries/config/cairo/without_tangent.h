/* Cairo 1.16 casts its line_to functions to a type with one more parameter, and WebAssembly traps
 * on such a call. `fetch` puts this macro in place of those casts. Each curve is finished before
 * the next begins, so one variable a file is enough. */
typedef int line_to_function(void *closure, const void *point);

static line_to_function *chosen_line_to;

static int drop_tangent(void *closure, const void *point, const void *tangent)
{
    return chosen_line_to(closure, point);
}

#define WITHOUT_TANGENT(line_to) \
    (chosen_line_to = (line_to_function *)(line_to), (cairo_spline_add_point_func_t)drop_tangent)
