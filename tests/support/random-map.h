/* Seeded random maps that are valid and, over a few dozen seeds, use every field of every record.
 * The fields come from the model's tables, so a new one is covered without a change here. */
#pragma once

#include "model/map.h"

/* With none of these, a map has only what all of Tiled's formats can hold. */
typedef enum {
    HOP_RANDOM_LINKS = 1 << 0,      /* an external tileset, a missing one, and templates */
    HOP_RANDOM_IMAGE_DATA = 1 << 1, /* embedded images */
    HOP_RANDOM_MEMBERS = 1 << 2,    /* class members of the types that JSON does not tell apart */
    HOP_RANDOM_OWN = 1 << 3, /* colour tiles, symbols, extras, control characters, stray cells */
    HOP_RANDOM_ALL = (1 << 4) - 1,
} HopRandomFlags;

/* Writes the images and other files that the map names into `folder`, unless they are there. */
HopMap *hop_random_map(guint32 seed, const char *folder, HopRandomFlags flags);

/* A new temporary folder, removed with all that is in it when the variable goes out of scope. */
typedef char HopScratch;
HopScratch *hop_scratch_new(void);
void hop_scratch_free(HopScratch *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopScratch, hop_scratch_free)
