/* What the exports for engines share. Each writes a level from a map that has been made plain and
 * packed, so it has few cases to think of. Not for use outside this folder. */
#pragma once

#include "export/bundle.h"
#include "export/export.h"

typedef struct {
    const HopExport *export;
    HopBundle *bundle;
    const HopMap *original;
    HopMap *map; /* plain and packed, and the engine's to change */
    const char *name;
    HopOutput *output;
} HopLevelJob;

typedef struct {
    HopFormat format;
    const char *folder, *extension; /* of its levels; the folder is "" or ends in a slash */
    gboolean (*write_level)(const HopLevelJob *job, GError **error);
    const char *const *starters; /* the example's files, in data/exports/NAME; or NULL */
} HopEngine;

extern const HopEngine hop_love_engine, hop_phaser_engine, hop_godot_engine, hop_c_engine;

const HopEngine *hop_engine_of(const HopFormat *format); /* NULL for the other formats */

/* Writes one of those others, whatever is at `path`. With a bundle, the CSV files of layers are
 * claimed from it. */
gboolean hop_export_write_file(const HopExport *export, const HopMap *map, const char *path,
                               HopBundle *bundle, GError **error);
/* Writes one level for an engine. `path` is as in hop_export_map(). */
gboolean hop_export_for_engine(HopExport *export, const HopMap *map, const char *source,
                               const char *path, GError **error);

/* Takes away what engines differ on. Afterwards there are no groups, templates or tileset files;
 * layers have names of their own; objects are in drawing order, and those with a tile stand on
 * their bottom left corner; and each tile, layer and object that has a role says so in a property.
 */
gboolean hop_map_make_plain(HopMap *map, GPtrArray *notes, GError **error);

/* The play settings in pixels and seconds, as a class property called "movement". */
HopProperty *hop_map_dup_movement(const HopMap *map, GError **error);

/* Makes each tileset one or more sheets of equal tiles, whose images are PNG files in the bundle,
 * and numbers the tiles without gaps. Image layers get files there too. */
gboolean hop_map_pack(HopMap *map, HopBundle *bundle, const HopExport *export, GError **error);

/* Notes the ways of drawing that the map uses and no engine's export has. */
void hop_note_undrawn(const HopMap *map, GPtrArray *notes);
