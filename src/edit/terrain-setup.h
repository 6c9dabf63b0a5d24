/* Telling a tileset which of its tiles make a terrain. Each command is one step. */
#pragma once

#include "edit/editor.h"

typedef enum {
    HOP_LAYOUT_3X3,     /* corners, edges and a middle */
    HOP_LAYOUT_SIDES,   /* 16 tiles: a 3x3 block, a column, a row and a lone tile */
    HOP_LAYOUT_CORNERS, /* 16 tiles: each mix of four corners */
    HOP_LAYOUT_BLOB,    /* 47 tiles */
    HOP_N_LAYOUTS
} HopTerrainLayout;

extern const char *const hop_terrain_layout_labels[HOP_N_LAYOUTS]; /* to be translated */

/* Whether a block of this many columns and rows can have the layout. */
gboolean hop_terrain_layout_fits(HopTerrainLayout layout, int columns, int rows);

/* Makes a terrain of a block of a sheet, in columns and rows, and takes it as the brush. Where a
 * layout has several usual arrangements, the sheet's `pixels` (or NULL) tell which this is. */
gboolean hop_editor_add_terrain(HopEditor *editor, int tileset, HopRect block,
                                HopTerrainLayout layout, const GdkPixbuf *pixels, const char *name);

/* For marking by hand: a new colour in the set `set`, or for -1 in a new set of this type. It
 * becomes the brush. */
void hop_editor_add_terrain_color(HopEditor *editor, int tileset, int set, HopWangType type,
                                  const char *name);
/* Gives the edge or corner nearest to a point in a tile (x and y from 0 to 1) the terrain's colour,
 * which may be 0. Marks are one step until hop_editor_end_run(). */
void hop_editor_mark_terrain(HopEditor *editor, HopTerrain terrain, int tile, HopPoint at);
/* A set of one terrain takes the name too. */
void hop_editor_rename_terrain(HopEditor *editor, HopTerrain terrain, const char *name);
void hop_editor_recolor_terrain(HopEditor *editor, HopTerrain terrain, HopColor color);
/* The set goes with its last colour. */
void hop_editor_remove_terrain(HopEditor *editor, HopTerrain terrain);

/* NULL if the map has no such set, or colour. */
const HopWangSet *hop_map_get_wang_set(const HopMap *map, HopTerrain terrain);
const HopWangColor *hop_map_get_wang_color(const HopMap *map, HopTerrain terrain);
