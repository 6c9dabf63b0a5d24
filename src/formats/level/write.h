/* The writer of Tilehop's own files, in three parts: any record, by the tables; the choice of a
 * layer's symbols; and its rows. */
#pragma once

#include "formats/format.h"
#include "formats/level/kinds.h"
#include "formats/level/origin.h"

typedef struct {
    HopOutput *output;
    GString *text;
    const char *newline;
    int depth;
    const HopTileset *tileset; /* that the record is in */

    /* Within a map. */
    const HopMap *map;
    const HopLevelOrigin *origin; /* may be NULL */
    GPtrArray *labels;            /* of its tilesets, no two alike */
    GHashTable *saved_keys;       /* from hop_level_scan_keys(); may be NULL */
    int last_layer_id;
} HopLevelWriter;

void hop_level_write_start(HopLevelWriter *writer, const char *keyword);
void hop_level_write_end(HopLevelWriter *writer);
void hop_level_write_comment(HopLevelWriter *writer, const char *text);

/* The comments that a file's root has before the first line, or after the last. */
void hop_level_write_top_comments(HopLevelWriter *writer, gconstpointer record);
void hop_level_write_end_comments(HopLevelWriter *writer, gconstpointer record);

void hop_level_write_map(HopLevelWriter *writer, const HopMap *map, gboolean is_root);
void hop_level_write_root_tileset(HopLevelWriter *writer, const HopTileset *tileset);
void hop_level_write_root_project(HopLevelWriter *writer, const HopProject *project);
void hop_level_write_cells(HopLevelWriter *writer, const HopLayer *layer);

/* A key line to write. */
typedef struct {
    char symbol[16];
    guint length; /* in bytes */
    HopCell cell;
    const GPtrArray *comments;
} HopKeyLine;

/* Gives each of `cells` a symbol, as HopKeyLine in the order of the key lines. */
GArray *hop_choose_symbols(const HopLevelWriter *writer, const HopLayer *layer,
                           const GArray *cells);
