/* Guesses what a grid's symbols mean: from what they mean by custom, and failing that from where
 * they lie among the others. */
#pragma once

#include "play/survey.h"

/* Fills in the guess of each symbol's entry that has none. */
void hop_guess_symbols(const HopMap *map, GArray *entries);
