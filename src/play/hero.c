#include "play/hero.h"

#include "model/gids.h"
#include "play/settings.h"

#define ROW_FRAME_MILLISECONDS 100

static const char *const action_names[] = {"idle", "walk", "jump", "fall", "climb", "swim"};
static const char *const facing_names[] = {"right", "left", "up", "down"};
/* What to show for an action that has no tile. */
static const HopHeroAction stand_ins[] = {HOP_ACTION_WALK, HOP_ACTION_IDLE, HOP_ACTION_IDLE,
                                          HOP_ACTION_JUMP, HOP_ACTION_WALK, HOP_ACTION_WALK};

const HopTileset *hop_hero_find_tileset(const HopMap *map)
{
    const char *name = hop_map_get_setting(map, "hero");
    HOP_FOREACH (HopTilesetUse, use, map->tilesets)
        if (name && *name && g_str_equal(use->tileset->name, name))
            return use->tileset;
    return NULL;
}

static const HopTile *find_named(const HopTileset *tileset, HopHeroAction action,
                                 const char *facing)
{
    char type[16];
    g_snprintf(type, sizeof type, "%s%s%s", action_names[action], *facing ? "-" : "", facing);
    HOP_FOREACH (HopTile, tile, tileset->tiles)
        if (g_str_equal(tile->type, type))
            return tile;
    return NULL;
}

static const HopTile *find_action(const HopTileset *tileset, HopHeroAction action, HopFacing facing,
                                  gboolean *mirrored)
{
    const HopTile *tile = find_named(tileset, action, facing_names[facing]);
    *mirrored = !tile && facing == HOP_FACING_LEFT;
    tile = tile ? tile : find_named(tileset, action, "");
    return tile ? tile : find_named(tileset, action, "right");
}

static int frame_by_row(const HopTileset *tileset, HopHeroPose pose, gint64 time,
                        gboolean *mirrored)
{
    if (!tileset->image || tileset->columns < 1) {
        const HopTile *first = hop_list_get(tileset->tiles, 0);
        return first ? first->id : 0;
    }
    const int rows[] = {0, 1, 3, 2};
    int row = rows[pose.facing] < tileset->tile_count / tileset->columns ? rows[pose.facing] : 0;
    *mirrored &= row == 0;
    gboolean moves = pose.action == HOP_ACTION_WALK || pose.action >= HOP_ACTION_CLIMB;
    return row * tileset->columns +
           (moves ? (int)(time / ROW_FRAME_MILLISECONDS % tileset->columns) : 0);
}

int hop_hero_frame(const HopTileset *tileset, HopHeroPose pose, gboolean *mirrored)
{
    gint64 time = (gint64)pose.ticks * 1000 / HOP_TICKS_PER_SECOND;
    HopHeroAction action = pose.action;
    /* At rest, the first step of a walk the right way is better than idling the wrong way. */
    gboolean sideways = pose.facing == HOP_FACING_LEFT || pose.facing == HOP_FACING_RIGHT;
    if (action == HOP_ACTION_IDLE && !sideways &&
        !find_named(tileset, action, facing_names[pose.facing]))
        action = HOP_ACTION_WALK;
    for (int tries = 0; tries < HOP_N_ACTIONS; tries++, action = stand_ins[action]) {
        const HopTile *tile = find_action(tileset, action, pose.facing, mirrored);
        gboolean resting = pose.action == HOP_ACTION_IDLE && action != HOP_ACTION_IDLE;
        if (tile) /* a tick shows what its first millisecond does */
            return hop_tile_frame_at(tile, resting ? 0 : time + 1, NULL);
    }
    return frame_by_row(tileset, pose, time, mirrored);
}
