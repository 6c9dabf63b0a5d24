/* What a grid's map keeps of its file, as its `origin`, and the parts of the grid formats that
 * work on that. */
#pragma once

#include "formats/grid/grid.h"
#include "formats/grid/layout.h"

typedef struct {
    HopNode node;
    GBytes *bytes;
    const char *text; /* within the bytes, past any byte order mark */
    HopGridLayout *layout;
    const HopGridLevel *level;
    int part; /* 0 if the file has one level */

    /* How the file spells things. */
    const char *blank; /* an empty cell: " ", "" or "-1"; NULL if it has none */
    int digits;        /* if numbers have zeros in front */
    gboolean is_ragged, has_unsigned_flips;
    int background; /* the id of the tile that most likely means "nothing here" */
} HopGridSource;

static inline const HopGridSource *hop_grid_get_source(const HopMap *map)
{
    return (const HopGridSource *)map->origin;
}

/* The property of a tile that holds its character under these flags. */
char *hop_grid_dup_flipped_key(HopCell flags);

gboolean hop_grid_write(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error);

/* A map with no cells, one tileset and one layer: a grid before its rows are read into it. */
HopMap *hop_legend_new_plain(gboolean numbers);

/* That map as the legend file beside `path` has it, or else the project. */
HopMap *hop_legend_load(const char *path, int part, gboolean numbers, const HopProject *project,
                        GPtrArray *notes, GError **error);

/* Stores what the user has changed in the legend of a grid that was just saved. */
gboolean hop_legend_store(const HopMap *map, const char *path, const HopSave *save, GError **error);
gboolean hop_legend_write_beside(const HopMap *legend, const char *path, GPtrArray *notes,
                                 GError **error);
