/* A page of the palette that offers whole brushes, each with a picture and a name. */
#pragma once

#include "app/panel.h"

typedef enum { HOP_SHELF_TERRAIN, HOP_SHELF_THINGS, HOP_SHELF_STAMPS } HopShelfKind;

#define HOP_TYPE_SHELF hop_shelf_get_type()
G_DECLARE_FINAL_TYPE(HopShelf, hop_shelf, HOP, SHELF, HopPanel)

GtkWidget *hop_shelf_new(HopShelfKind kind);
