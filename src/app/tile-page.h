/* The base of the tileset editor's pages: panels that work on the tiles chosen in a view, which
 * shows the editor's current tileset. A page hears from the view only while it is on show, and a
 * new choice reaches its `update` as HOP_CHANGED_TILESET. */
#pragma once

#include "app/panel.h"
#include "app/tile-view.h"

#define HOP_TYPE_TILE_PAGE hop_tile_page_get_type()
G_DECLARE_DERIVABLE_TYPE(HopTilePage, hop_tile_page, HOP, TILE_PAGE, HopPanel)

/* As the view's signals; any may be NULL. `is_new` is FALSE while a drag stays on one tile. */
struct _HopTilePageClass {
    HopPanelClass parent;
    void (*draw_tile)(HopTilePage *self, HopEditor *editor, cairo_t *cr, int id, HopArea box);
    void (*point)(HopTilePage *self, HopEditor *editor, int id, HopPoint at, gboolean erases,
                  gboolean is_new);
};

GtkWidget *hop_tile_page_new(GType type, HopTileView *view);
HopTileView *hop_tile_page_get_view(gpointer page);

/* While this button is down, the pointer goes to `point` rather than choosing tiles. */
void hop_tile_page_set_pointing_button(gpointer page, GtkToggleButton *button);
