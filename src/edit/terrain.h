/* Painting terrain. What the designer paints is a colour for each cell (or, in a corner set, for
 * each corner between cells), and every tile follows from the colours around it and its place
 * alone. The colours are not stored: they are read back from the tiles, and a tile is always chosen
 * so that they can be. So the order of strokes cannot show in the picture.
 *
 * In a mask of corners, (x, y) is the top left corner of that cell. */
#pragma once

#include "edit/editor.h"
#include "edit/mask.h"

gboolean hop_terrain_is_on_corners(const HopMap *map, HopTerrain terrain);
HopCells *hop_terrain_corners_of(const HopMap *map, const HopCells *mask);

/* FALSE if the tile belongs to no terrain. */
gboolean hop_terrain_of_cell(const HopMap *map, HopCell cell, HopTerrain *terrain);
/* The terrain that a layer seems to be painted with, or else the map's first, or colour 0. Returns
 * whether it suits the layer: one that shows it, or an empty one. */
gboolean hop_terrain_find_usual(const HopMap *map, const HopCells *cells, HopTerrain *terrain);

/* These write only where `clip` has cells; NULL is anywhere in the map. */
void hop_terrain_paint(const HopMap *map, HopCells **cells, HopTerrain terrain,
                       const HopCells *mask, const HopCells *clip, HopCell blank);
/* Takes away whatever terrain the cells of `mask` showed in `before`, down to what lies under it,
 * and empties the rest of them. */
void hop_terrain_erase(const HopMap *map, HopCells **cells, const HopCells *before,
                       const HopCells *mask, const HopCells *clip, HopCell blank);

/* What a fill from `start` covers: the same terrain, or else the same tile. */
HopCells *hop_terrain_flood(const HopMap *map, const HopCells *cells, HopTerrain terrain,
                            const HopCells *within, HopCoord start, gboolean everywhere);
