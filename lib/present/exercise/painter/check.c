#include "present/exercise/painter/painter.h"
#include "present/text/words.h"

/* "A 5, B 7", or the numbers alone in the order of the faces. */
static bool check_keys(const zp_painter_exercise *painter, const char *at,
                       zp_answer_verdict *verdict)
{
    const size_t count = painter->faces.count;
    bool given[ZP_MAX_PAPER_FACES] = {false};
    for (size_t face = 0; zp_answer_continues(&at, true);) {
        double key;
        if (!zp_answer_number(&at, &key)) {
            zp_word name = zp_answer_name(&at);
            if (zp_is_digit(name.text[1])) /* as in A10 */
                at = name.text + (name.length = 1);
            face = zp_face_named(name, count);
            if (face == count)
                return ZP_MISTAKE(verdict, "In the keys, there is no face '%.*s'.", ZP_QUOTE(name));
        } else if (face == count) {
            return ZP_MISTAKE(verdict, "There are more keys than the %zu faces.", count);
        } else if (fabs(key - painter->keys[face]) <= ZP_ANSWER_TOLERANCE) {
            given[face++] = true;
        } else {
            return ZP_MISTAKE(
                verdict,
                "The key of %c is not %s. Add the z of its %zu corners, and divide by %zu.",
                zp_face_letter(face), zp_paper_number(key).text, painter->faces.items[face].count,
                painter->faces.items[face].count);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!given[i])
            return ZP_MISTAKE(verdict, "The key of %c is missing.", zp_face_letter(i));
    return true;
}

/* Faces with equal keys may come in any order. The letters need no blanks between them. */
static bool check_order(const zp_painter_exercise *painter, const char *at, size_t *order,
                        zp_answer_verdict *verdict)
{
    const size_t count = painter->faces.count;
    bool given[ZP_MAX_PAPER_FACES] = {false};
    for (size_t place = 0; zp_answer_continues(&at, false); at++) {
        const size_t face = zp_face_named((zp_word){at, 1}, count);
        if (face == count)
            return ZP_MISTAKE(verdict, "In the order, there is no face '%.*s'.",
                              ZP_QUOTE(zp_word_at(at)));
        if (given[face])
            return ZP_MISTAKE(verdict, "In the order, %c comes twice.", zp_face_letter(face));
        if (place > 0 && painter->keys[face] < painter->keys[order[place - 1]] - ZP_PAPER_EPSILON)
            return ZP_MISTAKE(
                verdict,
                "In the order, %c comes after %c, but its key is smaller. The farthest "
                "is painted first.",
                zp_face_letter(face), zp_face_letter(order[place - 1]));
        given[face] = true;
        order[place++] = face;
    }
    for (size_t i = 0; i < count; i++)
        if (!given[i])
            return ZP_MISTAKE(verdict, "In the order, %c is missing.", zp_face_letter(i));
    return true;
}

/* ---- Where and why ---- */

/* As in "B over A at (4, 5): sort key". The two faces may come in either order. */
typedef struct claim {
    size_t faces[2], face_count;
    double point[2];
    size_t coordinate_count;
    zp_cause cause;
} claim;

static zp_cause cause_named(zp_word word)
{
    return zp_word_among(word, "intersection intersect intersects intersecting cross crossing")
               ? ZP_CAUSE_INTERSECTION
           : zp_word_among(word, "cycle cyclic ring") ? ZP_CAUSE_CYCLE
           : zp_word_among(word, "sort key sort_key") ? ZP_CAUSE_SORT_KEY
                                                      : ZP_CAUSE_NONE;
}

/* It ends before the face that would be its third. Words that it does not know are skipped. */
static claim take_claim(const char **at, size_t face_count)
{
    claim taken = {.cause = ZP_CAUSE_NONE};
    while (zp_answer_continues(at, true)) {
        const char *start = *at;
        double number;
        if (zp_answer_number(at, &number)) {
            if (taken.coordinate_count < 2)
                taken.point[taken.coordinate_count++] = number;
            continue;
        }
        const zp_word word = zp_answer_name(at);
        const size_t face = zp_face_named(word, face_count);
        const char *next = *at;
        const bool is_article =
            zp_word_is(word, "a") && taken.face_count == 2 && cause_named(zp_answer_name(&next));
        if (face < face_count && taken.face_count == 2 && !is_article) {
            *at = start;
            break;
        }
        if (face < face_count && !is_article)
            taken.faces[taken.face_count++] = face;
        taken.cause = taken.cause ? taken.cause : cause_named(word);
    }
    return taken;
}

static bool check_claim(const zp_paper_faces *faces, const claim *said,
                        const zp_painter_mistake *mistake, zp_answer_verdict *verdict)
{
    const char covering = zp_face_letter(mistake->covering),
               covered = zp_face_letter(mistake->covered);
    if (said->coordinate_count == 2) {
        const zp_vec2 point = {said->point[0], said->point[1]};
        const zp_paper_face *near = &faces->items[mistake->covered],
                            *far = &faces->items[mistake->covering];
        const double rounding = 1e-3; /* of the key's own point */
        if (!(fmin(zp_face_inset(near, point), zp_face_inset(far, point)) >= -rounding))
            return ZP_MISTAKE(verdict, "%c and %c are a wrong pair, but (%s, %s) is not in both.",
                              covering, covered, zp_paper_number(point.x).text,
                              zp_paper_number(point.y).text);
        if (zp_face_depth(near, point) <= zp_face_depth(far, point) &&
            zp_distance_2d(point, mistake->point) > rounding)
            return ZP_MISTAKE(verdict,
                              "%c and %c are a wrong pair, but not at (%s, %s): %c is painted "
                              "later, and is no farther there.",
                              covering, covered, zp_paper_number(point.x).text,
                              zp_paper_number(point.y).text, covering);
    }
    if (said->cause == ZP_CAUSE_NONE)
        return ZP_MISTAKE(verdict,
                          "%c and %c are a wrong pair. Say why: intersection, cycle or sort key.",
                          covering, covered);
    return said->cause == mistake->cause ||
           ZP_MISTAKE(verdict, "%c and %c are a wrong pair, but the cause is not '%s': %s.",
                      covering, covered, zp_cause_title(said->cause),
                      zp_painter_reason(mistake->cause));
}

static bool is_about(const claim *said, const zp_painter_mistake *mistake)
{
    return (said->faces[0] == mistake->covering && said->faces[1] == mistake->covered) ||
           (said->faces[1] == mistake->covering && said->faces[0] == mistake->covered);
}

static bool check_mistakes(const zp_paper_faces *faces, const size_t *order, const char *at,
                           zp_answer_verdict *verdict)
{
    zp_painter_mistakes mistakes;
    zp_find_painter_mistakes(faces, order, &mistakes);
    bool found[ZP_COUNT_OF(mistakes.items)] = {false};
    for (claim said; (said = take_claim(&at, faces->count)).face_count > 0;) {
        if (said.face_count < 2)
            return ZP_MISTAKE(verdict, "A mistake is between two faces; %c is only one.",
                              zp_face_letter(said.faces[0]));
        size_t i = 0;
        while (i < mistakes.count && !is_about(&said, &mistakes.items[i]))
            i++;
        if (i == mistakes.count)
            return ZP_MISTAKE(
                verdict,
                "%c and %c are not a wrong pair: the later one covers no nearer part of the other.",
                zp_face_letter(said.faces[0]), zp_face_letter(said.faces[1]));
        if (!check_claim(faces, &said, &mistakes.items[i], verdict))
            return false;
        found[i] = true;
    }
    for (size_t i = 0; i < mistakes.count; i++)
        if (!found[i])
            return ZP_MISTAKE(
                verdict, "A wrong pair is missing. Compare the z of %c and %c where they overlap.",
                zp_face_letter(mistakes.items[i].covering),
                zp_face_letter(mistakes.items[i].covered));
    return true;
}

bool zp_check_painter(const zp_exercise *exercise, const char *const *parts,
                      zp_answer_verdict *verdict)
{
    const zp_painter_exercise *painter = &exercise->painter;
    size_t order[ZP_MAX_PAPER_FACES];
    memcpy(order, painter->order, sizeof order);
    return (!parts[ZP_KEYS_QUESTION] || check_keys(painter, parts[ZP_KEYS_QUESTION], verdict)) &&
           (!parts[ZP_FACE_ORDER_QUESTION] ||
            check_order(painter, parts[ZP_FACE_ORDER_QUESTION], order, verdict)) &&
           (!parts[ZP_MISTAKES_QUESTION] ||
            check_mistakes(&painter->faces, order, parts[ZP_MISTAKES_QUESTION], verdict));
}
