#include "present/exercise/answer.h"

#include "core/base/memory.h"

static void make_plain(char *text)
{
    /* Each keeps its length. Any other mark of this block of Unicode, such as an arrow, is a blank.
     */
    static const char *const replacements[][2] = {{"−", "  -"},       {"–", "  -"},
                                                  {"—", "  -"},       {"∅", " - "},
                                                  {"∞", "inf"},       {"\xef\xbb\xbf", "   "},
                                                  {"\xc2\xa0", "  "}, {"->", "  "}};
    for (char *at = text; *at; at++) {
        for (size_t i = 0; i < ZP_COUNT_OF(replacements); i++)
            if (strncmp(at, replacements[i][0], strlen(replacements[i][0])) == 0)
                memcpy(at, replacements[i][1], strlen(replacements[i][1]));
        if (*at == '\xe2' && at[1] && at[2])
            memset(at, ' ', 3);
        if (*at == '#')
            memset(at, ' ', strcspn(at, "\r\n"));
    }
}

static size_t question_labelled(const zp_question *questions, zp_word label)
{
    size_t i = 0;
    while (questions[i].label && !zp_word_is(label, questions[i].label) &&
           !(questions[i].other_labels && zp_word_among(label, questions[i].other_labels)))
        i++;
    return i;
}

/* With no labels at all, brackets show a tree, and a list of names is an order. */
static void split_unlabelled(char *text, const zp_question *questions, const char **parts)
{
    const size_t tree = question_labelled(questions, (zp_word){"tree", 4});
    const size_t order = question_labelled(questions, (zp_word){"order", 5});
    char *rest = questions[tree].label ? strrchr(text, ')') : NULL;
    if (rest) {
        parts[tree] = text;
        text = rest[1] ? rest + 2 : rest + 1;
        rest[1] = '\0';
    }
    if (questions[order].label)
        parts[order] = text;
}

void zp_split_answer(char *text, const zp_question *questions, const char **parts)
{
    make_plain(text);
    bool labelled = false;
    for (char *at = text; *at;) {
        const char *after = at;
        const zp_word word = zp_answer_name(&after);
        const size_t question = question_labelled(questions, word);
        if (questions[question].label && zp_answer_has(&after, ":=")) {
            text[word.text - text] = '\0';
            parts[question] = after;
            labelled = true;
        }
        at += after > at ? after - at : 1;
    }
    if (!labelled)
        split_unlabelled(text, questions, parts);
    for (size_t i = 0; questions[i].label; i++)
        if (parts[i] && parts[i][strspn(parts[i], " \t\r\n;")] == '\0')
            parts[i] = NULL;
}

static void skip_space(const char **at)
{
    *at += strspn(*at, " \t\r\n");
}

bool zp_answer_has(const char **at, const char *any_of)
{
    skip_space(at);
    const bool has = **at && strchr(any_of, **at);
    *at += has;
    return has;
}

zp_word zp_answer_name(const char **at)
{
    skip_space(at);
    const char *start = *at;
    while (zp_is_name_byte(**at))
        ++*at;
    return (zp_word){start, (size_t)(*at - start)};
}

bool zp_answer_number(const char **at, double *number)
{
    skip_space(at);
    const char *end = zp_parse_number(*at, number);
    double divisor;
    const char *fraction_end = end && *end == '/' ? zp_parse_number(end + 1, &divisor) : NULL;
    if (fraction_end)
        *number /= divisor;
    *at = fraction_end ? fraction_end : end ? end : *at;
    return end != NULL;
}

bool zp_answer_continues(const char **at, bool numbers)
{
    double number;
    while (**at && !zp_is_name_byte(**at) && !(numbers && zp_parse_number(*at, &number)))
        ++*at;
    return **at != '\0';
}

size_t zp_face_named(zp_word word, size_t count)
{
    const size_t face = word.length == 1 ? (size_t)(zp_lower(word.text[0]) - 'a') : count;
    return ZP_MIN(face, count);
}
