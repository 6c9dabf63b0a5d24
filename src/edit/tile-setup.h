/* What a tileset says of its tiles beside their art: role, probability, collision shapes and
 * animation. Each command is one step, most of them on the tiles `ids` (of int) of the tileset at
 * `index`. */
#pragma once

#include "edit/editor.h"

/* HOP_ROLE_UNSET takes the role away. */
void hop_editor_set_tile_roles(HopEditor *editor, const HopCell *cells, guint count, HopRole role);

/* Changes in a row are one step, until hop_editor_end_run(). */
void hop_editor_set_tile_probability(HopEditor *editor, int index, const GArray *ids,
                                     double probability);

/* `frames` is of HopFrame; `run` is as for hop_editor_commit(). */
void hop_editor_set_tile_frames(HopEditor *editor, int index, int id, const HopList *frames,
                                const char *run);

#define HOP_SHAPE_COLOR 0xffff3d81 /* in which collision shapes are shown */

/* A usual collision shape, by its corners in a tile of one by one. */
typedef struct {
    const char *label; /* to be translated; NULL ends the table */
    int n_corners;
    HopPoint corners[4];
} HopShapePreset;

extern const HopShapePreset hop_shape_presets[];

void hop_editor_preset_tile_shapes(HopEditor *editor, int index, const GArray *ids,
                                   const HopShapePreset *preset);
void hop_editor_set_tile_shapes(HopEditor *editor, int index, const GArray *ids,
                                const HopList *shapes); /* of HopObject */

/* A map of one cell that shows the tile, with its collision shapes as the objects of the top layer,
 * so that the ordinary tools can edit them. */
HopMap *hop_map_of_tile(const HopTileset *tileset, int id);
const HopLayer *hop_map_get_tile_shapes(const HopMap *map);
