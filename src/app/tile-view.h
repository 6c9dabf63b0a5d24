/* A tileset's tiles to choose from: a sheet in its own columns, a collection in as many as fit. It
 * scrolls and zooms, and draws only what is in view.
 *
 *   "chosen"                                 a click or a drag has ended; see the block
 *   "draw-tile" (cairo_t *, int id, HopArea *)   after each tile, to mark it
 *   "pointed" (int id, HopPoint *, gboolean with_right_button)
 *       in place of choosing, while it is pointing; the point runs from 0 to 1 across the tile
 *   "released"                               such a click or drag has ended
 */
#pragma once

#include "model/geometry.h"

#include <gtk/gtk.h>

#define HOP_TYPE_TILE_VIEW hop_tile_view_get_type()
G_DECLARE_FINAL_TYPE(HopTileView, hop_tile_view, HOP, TILE_VIEW, GtkWidget)

void hop_tile_view_set_tileset(HopTileView *self, const HopTileset *tileset); /* or NULL */
HopRect hop_tile_view_get_block(HopTileView *self); /* the last one chosen, in columns and rows */
int hop_tile_view_get_id(HopTileView *self, int column, int row); /* -1 where there is no tile */
GArray *hop_tile_view_list_chosen(HopTileView *self);             /* the block's ids, row by row */
int hop_tile_view_get_first(HopTileView *self);                   /* of those, or -1 */
void hop_tile_view_mark_block(HopTileView *self);     /* from now on, and not only in a drag */
void hop_tile_view_choose(HopTileView *self, int id); /* silently */
void hop_tile_view_set_pointing(HopTileView *self, gboolean pointing);
void hop_tile_view_scroll_to(HopTileView *self, int id);
void hop_tile_view_zoom(HopTileView *self, int steps);

/* The usual mark of a chosen tile. */
void hop_draw_chosen_mark(cairo_t *cr, HopArea box);
