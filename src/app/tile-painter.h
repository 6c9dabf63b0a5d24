/* Puts the tiles that a tile view shows into its snapshot. Their picture is drawn on an easel, as
 * their images may be yet to be read, and is kept while only the marks over it change. */
#pragma once

#include "app/easel.h"

#define HOP_TILE_GAP 1

/* Tiles in rows. */
typedef struct {
    HopTileset *tileset;
    GArray *ids; /* in the order shown; it never changes */
    int columns;
    HopPoint step; /* from one tile to the next */
} HopTileRows;

typedef void (*HopTileBoxFunc)(int id, HopCoord place, HopArea box, gpointer data);

/* Calls `func` for each tile in a part of the rows, with its box measured from that part. */
void hop_tile_rows_walk(const HopTileRows *rows, HopArea view, HopTileBoxFunc func, gpointer data);

HopEasel *hop_tile_painter_new(GtkWidget *widget);
void hop_tile_painter_snapshot(HopEasel *painter, GtkSnapshot *snapshot, const HopTileRows *rows,
                               HopArea view, int scale);
