/* An atlas with its cut drawn over it. Emits "clicked" (int x, int y) in the image's pixels. */
#pragma once

#include "model/tileset.h"

#include <gtk/gtk.h>

#define HOP_TYPE_ATLAS_VIEW hop_atlas_view_get_type()
G_DECLARE_FINAL_TYPE(HopAtlasView, hop_atlas_view, HOP, ATLAS_VIEW, GtkDrawingArea)

void hop_atlas_view_set_sheet(HopAtlasView *self, const HopTileset *sheet);
void hop_atlas_view_fit(HopAtlasView *self, int width, int height);
void hop_atlas_view_zoom(HopAtlasView *self, int steps);
