/* Writing slides, for `steps` and `lecture`. */
#ifndef ZPAINT_SLIDES_H
#define ZPAINT_SLIDES_H

#include "options.h"
#include "present/lessons/deck.h"

/* Whether --step suits the output. */
bool check_slide_options(const command_options *options, zp_error *error);
/* All the slides, or the one after --step. */
bool save_deck(const command_options *options, const zp_deck *deck, zp_error *error);

#endif
