/* The parts of zp_painter_exercise_type. */
#ifndef ZP_PRESENT_EXERCISE_PAINTER_PAINTER_H
#define ZP_PRESENT_EXERCISE_PAINTER_PAINTER_H

#include "present/exercise/kind.h"

enum { ZP_KEYS_QUESTION, ZP_FACE_ORDER_QUESTION, ZP_MISTAKES_QUESTION };

bool zp_check_painter(const zp_exercise *exercise, const char *const *parts,
                      zp_answer_verdict *verdict);

/* Why a mistake has its cause, as a clause. */
const char *zp_painter_reason(zp_cause cause);

#endif
