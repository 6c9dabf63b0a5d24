/* One layer in the list. Dragging it onto another row moves the layer there. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_LAYER_ROW hop_layer_row_get_type()
G_DECLARE_FINAL_TYPE(HopLayerRow, hop_layer_row, HOP, LAYER_ROW, GtkListBoxRow)

/* Emits "fold" when a group's arrow is clicked. */
void hop_layer_row_show(HopLayerRow *self, const HopMap *map, const HopPlacedLayer *placed,
                        gboolean folded);
int hop_layer_row_get_id(HopLayerRow *self);
