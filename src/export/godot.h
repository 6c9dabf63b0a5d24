/* What the two halves of the export for Godot 4.3 share: the scene, and the TileSet resources. */
#pragma once

#include "export/engines.h"

/* Where a tile is in a TileSet. */
typedef struct {
    guint16 source, column, row;
    /* Godot's versions differ on how a cell's flags move a tile that is off centre, so such a tile
     * has an alternative for each flip, numbered by those flags. */
    gboolean has_alternatives;
} HopGodotTile;

typedef struct {
    const HopLevelJob *job;
    const char *root;    /* the folder that res:// stands for */
    HopGodotTile *tiles; /* by gid */
} HopGodot;

/* Flags as Godot orders them: 1 flips across, 2 flips down, 4 transposes. */
static inline int hop_godot_flips(HopCell cell)
{
    return (cell & HOP_CELL_FLIP_H ? 1 : 0) | (cell & HOP_CELL_FLIP_V ? 2 : 0) |
           (cell & HOP_CELL_FLIP_D ? 4 : 0);
}

void hop_godot_append_string(GString *text, const char *string);
void hop_godot_append_path(GString *text, const HopGodot *godot, const char *path);
void hop_godot_append_numbers(GString *text, const char *type, const double *numbers, gsize count);
void hop_godot_append_properties(GString *text, const HopGodot *godot, const HopList *properties);

HopPoint hop_godot_cell_size(const HopMap *map);

/* Writes the TileSet for layers of this role, fills in `tiles`, and returns the file's path. */
char *hop_godot_write_tileset(const HopGodot *godot, HopRole layer_role, GError **error);
