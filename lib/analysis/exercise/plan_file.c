/* A plan as a teacher types it: "A 1 2 5 2" for a wall, whose name is optional, and "eye 3 4". */
#include "analysis/exercise/plan.h"
#include "core/load/text/rows.h"
#include "core/load/triangle_list/fields.h"

enum { MAX_LINE = 256, MAX_FIELDS = 16, COORDINATES = 4 };

typedef struct plan_line {
    char text[MAX_LINE];
    zp_word fields[MAX_FIELDS];
    size_t count;
    double numbers[MAX_FIELDS]; /* NaN for a field that is none */
    size_t number_count;
} plan_line;

typedef struct plan_reader {
    zp_loader *loader;
    zp_plan *plan;
    bool has_header;
    size_t columns[COORDINATES], name_column; /* by the header; MAX_FIELDS if there is no name */
} plan_reader;

/* "A: (1, 2) -> (5, 2)" becomes words and numbers with blanks between. */
static void drop_punctuation(char *text)
{
    const char *bracket = text + strcspn(text, "([#");
    const bool has_points = *bracket != '#' && bracket[strcspn(bracket, ",)]")] == ',';
    for (char *at = text; *at; at++) {
        const bool joins = *at == '-' && (at[1] == '>' || *zp_skip_blanks(at + 1) == '(');
        if (joins || strchr(has_points ? "()[]:=>," : ":=>", *at))
            *at = ' ';
    }
}

static void split_line(const char *text, plan_line *line)
{
    snprintf(line->text, sizeof line->text, "%.*s", (int)strcspn(text, "\r\n"), text);
    drop_punctuation(line->text);
    line->count = line->number_count = 0;
    /* A blank may follow the name, whatever separates the numbers. */
    const char *start = zp_skip_blanks(line->text), *rest = start;
    while (zp_is_name_byte(*rest))
        rest++;
    double first;
    if (zp_is_blank(*rest) && !zp_is_digit(*start) &&
        zp_parse_number(zp_skip_blanks(rest), &first)) {
        line->fields[line->count] = (zp_word){start, (size_t)(rest - start)};
        line->numbers[line->count++] = NAN;
        start = zp_skip_blanks(rest);
    }
    zp_fields fields = zp_fields_of(start);
    for (; line->count < MAX_FIELDS && zp_take_field(&fields, &line->fields[line->count]);
         line->count++) {
        double *number = &line->numbers[line->count];
        if (line->fields[line->count].length > 0 &&
            zp_parse_field(line->fields[line->count], number))
            line->number_count++;
        else
            *number = NAN;
    }
}

static size_t find_field(const plan_line *line, const char *names)
{
    for (size_t i = 0; i < line->count; i++)
        if (zp_word_among(line->fields[i], names))
            return i;
    return MAX_FIELDS;
}

static bool read_header(plan_reader *reader, const plan_line *line)
{
    static const char *const from_one[] = {"x1", "y1", "x2", "y2"}, *const from_zero[] = {
                                                                        "x0", "y0", "x1", "y1"};
    const char *const *names = find_field(line, "x0") < MAX_FIELDS ? from_zero : from_one;
    for (size_t i = 0; i < COORDINATES; i++)
        if (find_field(line, names[i]) == MAX_FIELDS)
            return false;
    for (size_t i = 0; i < COORDINATES; i++)
        reader->columns[i] = find_field(line, names[i]);
    reader->name_column = find_field(line, "name wall label id");
    reader->has_header = true;
    return true;
}

/* Gives how many coordinates the line has. */
static size_t take_values(const plan_reader *reader, const plan_line *line, zp_word *name,
                          double values[MAX_FIELDS])
{
    size_t count = 0, words = 0;
    if (reader->has_header && line->number_count >= COORDINATES) {
        for (size_t i = 0; i < COORDINATES; i++)
            if (reader->columns[i] < line->count && !isnan(line->numbers[reader->columns[i]]))
                values[count++] = line->numbers[reader->columns[i]];
        if (reader->name_column < line->count)
            *name = line->fields[reader->name_column];
        return count;
    }
    for (size_t i = 0; i < line->count; i++) {
        if (!isnan(line->numbers[i])) {
            values[count++] = line->numbers[i];
        } else if (line->fields[i].length > 0) {
            *name = line->fields[i];
            words++;
        }
    }
    return words <= 1 ? count : 0;
}

static bool read_line(plan_reader *reader, const plan_line *line)
{
    zp_plan *plan = reader->plan;
    zp_error *error = reader->loader->error;
    zp_word name = {"", 0};
    double values[MAX_FIELDS];
    const size_t count = take_values(reader, line, &name, values);
    if (count == 2 && zp_word_is(name, "eye"))
        return (!plan->has_eye || ZP_BAD_INPUT(reader->loader, "this is a second eye")) &&
               zp_plan_set_eye(plan, (zp_vec2){values[0], values[1]}, error);
    if (count == COORDINATES)
        return zp_plan_add_wall(plan, name.text, name.length, (zp_vec2){values[0], values[1]},
                                (zp_vec2){values[2], values[3]}, error);
    const bool is_empty = line->number_count == 0 && name.length == 0;
    const bool is_title = plan->count == 0 && !reader->has_header && line->number_count < 2;
    if (read_header(reader, line) || is_empty || is_title)
        return true;
    for (size_t i = 0; reader->has_header && i < COORDINATES; i++)
        if (reader->columns[i] >= line->count || isnan(line->numbers[reader->columns[i]]))
            return ZP_BAD_INPUT(reader->loader, "column %zu is not a number",
                                reader->columns[i] + 1);
    return ZP_BAD_INPUT(reader->loader,
                        "a line of a plan is \"x1 y1 x2 y2\", perhaps after a name, "
                        "or \"eye x y\"; other columns need a header");
}

static bool read_lines(void *state, zp_rows *rows)
{
    plan_reader *reader = state;
    for (const zp_row *row; (row = zp_next_row(rows));) {
        plan_line line;
        split_line(row->text, &line);
        if (!read_line(reader, &line))
            return false;
    }
    reader->loader->line = 0;
    return reader->plan->count > 0 ||
           ZP_BAD_INPUT(reader->loader, "there are no walls: no line is \"x1 y1 x2 y2\"");
}

bool zp_read_plan(const char *path, const zp_load_desc *desc, zp_plan *plan, zp_error *error)
{
    const bool is_standard_input = strcmp(path, "-") == 0;
    zp_loader loader = {.desc = *desc,
                        .error = error,
                        .path = is_standard_input ? "standard input" : path,
                        .file = is_standard_input ? stdin : NULL};
    *plan = (zp_plan){0};
    plan_reader reader = {.loader = &loader, .plan = plan};
    return zp_loader_close(&loader,
                           (is_standard_input || zp_loader_open(&loader)) &&
                               zp_read_rows(&loader, zp_scan_numbers, read_lines, &reader));
}
