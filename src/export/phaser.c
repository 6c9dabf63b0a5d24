/* A folder with Tiled's JSON as Phaser 3 takes it, and an example scene. */
#include "export/engines.h"

#include "export/prepare.h"
#include "formats/tiled/tiled.h"
#include "model/error.h"
#include "model/gids.h"

static gboolean write_level(const HopLevelJob *job, GError **error)
{
    HopMap *map = job->map;
    GPtrArray *notes = job->export->notes;
    hop_note_undrawn(map, notes);
    gboolean has_turns = hop_map_get_highest(map, HOP_CELL_FLIP_D) != 0;
    /* Phaser hangs a tile from the top of its cell, and subtracts the offset. */
    for (int i = 0; hop_map_get_tileset(map, i); i++) {
        HopTileset *tileset = hop_map_edit_tileset(map, i);
        HOP_FOREACH (HopTile, tile, tileset->tiles)
            if (tile->frames)
                hop_note(notes, _("animations are there as data, which Phaser does not play"));
        if (tileset->tile_width != tileset->tile_height && has_turns)
            hop_note(notes, _("Phaser turns tiles about their middle, which moves those that are "
                              "not square"));
        HOP_SET(tileset, offset_x, -tileset->offset_x);
        HOP_SET(tileset, offset_y, tileset->tile_height - map->tile_height - tileset->offset_y);
    }
    hop_map_mark_solid(map, "collides");
    return hop_tmj_format.write(map, job->output, notes, error);
}

const HopEngine hop_phaser_engine = {
    {.name = "phaser", .label = N_("Phaser 3 game")},      "levels/", "json", write_level,
    HOP_CHOICES("index.html", "scene.js", "package.json"),
};
