/* Whether a level's file is still the one that was read, so that a save never replaces work that
 * its user has not seen. A tag tells one version of a file from another without reading it. */
#pragma once

#include "formats/format.h"

char *hop_file_dup_tag(const char *path); /* "" if there is no such file */

/* A look at a level's file. */
typedef struct {
    char *tag;
    HopMap *map;   /* if it has another tag than the known one, and is there: this, */
    char *problem; /* or why it cannot be read */
} HopOnDisk;

/* The map shares with `known` the cells and objects that are alike in both, so that it takes no
 * time to compare the two, and what has been drawn of one holds for the other. */
HopOnDisk hop_look_on_disk(const char *path, int part, const char *known_tag, const HopMap *known);
void hop_on_disk_clear(HopOnDisk *disk);

/* Whether a save over it would lose something that `known` does not have. */
gboolean hop_on_disk_is_newer(const HopOnDisk *disk, const HopMap *known);

/* The project of a folder, as a map that was read there would have it. NULL if it is damaged. */
HopProject *hop_look_at_project(const char *folder);

/* Has the map written in the manner of a later version of its file: with that one's comments and
 * symbols, and among the levels that it has now. */
void hop_map_adopt_origin(HopMap **map, const HopNode *origin);

/* Gives a map from a draft, and its tilesets, the origins that they have in `file`. */
void hop_map_restore_origins(HopMap **slot, const HopMap *file);
