/* The writer of Tilehop's own files: any record, by the tables; the roots of files; the choice of a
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

/* Which fields of one record differ from the rule that those not at their default are written. */
typedef struct {
    guint64 always, never;
    gboolean is_root; /* of a file, whose first and last comments stand apart */
} HopLevelChoice;

void hop_level_write_start(HopLevelWriter *writer, const char *keyword);
void hop_level_write_end(HopLevelWriter *writer);
void hop_level_write_comment(HopLevelWriter *writer, const char *text);

/* The comments that a file's root has before the first line, or after the last. */
void hop_level_write_top_comments(HopLevelWriter *writer, gconstpointer record);
void hop_level_write_end_comments(HopLevelWriter *writer, gconstpointer record);

/* A record's line, from the comments above it. Leads are the values that stand without a name. */
void hop_level_start_record(HopLevelWriter *writer, const char *keyword, gconstpointer record,
                            HopLevelChoice choice);
void hop_level_append_leads(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record,
                            HopLevelChoice *choice);
void hop_level_append_fields(HopLevelWriter *writer, gconstpointer record, HopLevelChoice choice);
void hop_level_append_name(HopLevelWriter *writer, const char *name);
void hop_level_append_path(HopLevelWriter *writer, const char *path);

/* A whole record, and the parts of one that come under its line. */
void hop_level_write_record(HopLevelWriter *writer, const HopLevelKind *kind, gconstpointer record);
void hop_level_write_common(HopLevelWriter *writer, gconstpointer record, HopLevelChoice choice);
void hop_level_write_members(HopLevelWriter *writer, gconstpointer record);
void hop_level_write_layers(HopLevelWriter *writer, const HopList *layers);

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
