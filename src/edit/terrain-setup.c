#include "edit/terrain-setup.h"

#include "edit/brush.h"
#include "edit/gesture.h"
#include "edit/terrain-layout.h"

#include <math.h>

const HopWangSet *hop_map_get_wang_set(const HopMap *map, HopTerrain terrain)
{
    const HopTileset *tileset = hop_map_get_tileset(map, terrain.tileset);
    return tileset ? hop_list_get(tileset->wang_sets, terrain.set) : NULL;
}

const HopWangColor *hop_map_get_wang_color(const HopMap *map, HopTerrain terrain)
{
    const HopWangSet *set = hop_map_get_wang_set(map, terrain);
    return set ? hop_list_get(set->colors, terrain.color - 1) : NULL;
}

static HopWangSet *edit_set(HopMap *map, HopTerrain terrain)
{
    return hop_list_edit(&hop_map_edit_tileset(map, terrain.tileset)->wang_sets, terrain.set);
}

static HopTerrain add_color(HopMap *map, int index, int set_index, HopWangType type,
                            const char *name)
{
    static const HopColor colors[] = {0xffe01b24, 0xff3584e4, 0xfff6d32d,
                                      0xff9141ac, 0xff33d17a, 0xffff7800};
    HopTileset *tileset = hop_map_edit_tileset(map, index);
    if (set_index < 0) {
        set_index = (int)hop_list_length(tileset->wang_sets);
        HopWangSet *set = hop_list_append(&tileset->wang_sets, hop_wang_set_new());
        HOP_SET_STRING(set, name, name);
        HOP_SET(set, type, type);
    }
    HopWangSet *set = hop_list_edit(&tileset->wang_sets, set_index);
    HopWangColor *color = hop_list_append(&set->colors, hop_wang_color_new());
    int number = (int)hop_list_length(set->colors);
    HOP_SET_STRING(color, name, name);
    HOP_SET(color, color, colors[(set_index + number - 1) % G_N_ELEMENTS(colors)]);
    HOP_SET(color, probability, 1);
    return (HopTerrain){index, set_index, number};
}

void hop_editor_add_terrain_color(HopEditor *editor, int tileset, int set, HopWangType type,
                                  const char *name)
{
    const HopWangSet *old = hop_map_get_wang_set(editor->map, (HopTerrain){tileset, set});
    if (old && hop_list_length(old->colors) >= HOP_MAX_WANG_COLORS - 1) {
        hop_editor_refuse(editor, _("A terrain set holds at most %d terrains"),
                          HOP_MAX_WANG_COLORS - 1);
        return;
    }
    HopTerrain terrain = add_color(hop_editor_begin(editor), tileset, old ? set : -1, type, name);
    hop_editor_commit(editor, _("Add Terrain"), NULL);
    hop_editor_set_terrain(editor, terrain);
}

/* A mask has a bit for each place that shows the set's last colour; the first, if that is another,
 * is at the other places. */
static void mark_tile(HopWangSet *set, int tile, int mask)
{
    int last = (int)hop_list_length(set->colors);
    int places = set->type == HOP_WANG_CORNER ? 0xaa : set->type == HOP_WANG_EDGE ? 0x55 : 0xff;
    HopWangId id = 0;
    for (int place = 0; place < 8; place++)
        id = hop_wang_id_with(id, place, places >> place & 1 ? last - !(mask >> place & 1) : 0);
    hop_wang_set_put(set, tile, id);
    HopWangColor *color = hop_list_edit(&set->colors, mask ? last - 1 : 0);
    if ((!mask || mask == places) && (!mask || color->tile < 0))
        HOP_SET(color, tile, tile);
}

gboolean hop_editor_add_terrain(HopEditor *editor, int tileset, HopRect block,
                                HopTerrainLayout layout, const GdkPixbuf *pixels, const char *name)
{
    hop_editor_settle(editor);
    const HopTileset *sheet = hop_map_get_tileset(editor->map, tileset);
    HopRect all = {0, 0, sheet->columns,
                   sheet->image && sheet->columns ? sheet->tile_count / sheet->columns : 0};
    block = hop_rect_intersect(block, all);
    if (!hop_terrain_layout_fits(layout, block.width, block.height))
        return hop_editor_refuse(editor, _("A block of %d by %d tiles cannot have that layout"),
                                 block.width, block.height);
    g_autofree int *masks = hop_terrain_layout_find(layout, sheet, block, pixels);
    if (!masks)
        return hop_editor_refuse(editor,
                                 _("The layout of these tiles is not clear: mark them by hand"));
    HopWangType type = layout == HOP_LAYOUT_CORNERS ? HOP_WANG_CORNER
                       : layout == HOP_LAYOUT_SIDES ? HOP_WANG_EDGE
                                                    : HOP_WANG_MIXED;
    HopMap *map = hop_editor_begin(editor);
    HopTerrain terrain = {.set = -1};
    /* A tile with none of the corners shows what the terrain lies in, which is a terrain too. */
    for (int i = 0; type == HOP_WANG_CORNER && i < block.width * block.height; i++) {
        if (!masks[i]) {
            g_autofree char *around = g_strdup_printf(_("Around %s"), name);
            terrain = add_color(map, tileset, -1, type, around);
        }
    }
    terrain = add_color(map, tileset, terrain.set, type, name);
    HopWangSet *set = edit_set(map, terrain);
    HOP_SET_STRING(set, name, name);
    for (int i = 0; i < block.width * block.height; i++)
        if (masks[i] >= 0)
            mark_tile(set, (block.y + i / block.width) * all.width + block.x + i % block.width,
                      masks[i]);
    hop_editor_commit(editor, _("Add Terrain"), NULL);
    hop_editor_set_terrain(editor, terrain);
    return TRUE;
}

static int find_place(HopWangType type, HopPoint at)
{
    double eighths = atan2(at.x - 0.5, 0.5 - at.y) / G_PI_4;
    if (type == HOP_WANG_MIXED)
        return (int)lround(eighths) & 7;
    int odd = type == HOP_WANG_CORNER;
    return (2 * (int)lround((eighths - odd) / 2) + odd) & 7;
}

void hop_editor_mark_terrain(HopEditor *editor, HopTerrain terrain, int tile, HopPoint at)
{
    const HopWangSet *old = hop_map_get_wang_set(editor->map, terrain);
    if (!old || terrain.color > (int)hop_list_length(old->colors))
        return;
    HopWangSet *set = edit_set(hop_editor_begin(editor), terrain);
    hop_wang_set_put(
        set, tile,
        hop_wang_id_with(hop_wang_set_get(set, tile), find_place(set->type, at), terrain.color));
    hop_editor_commit(editor, _("Mark Terrain"), "mark terrain");
}

void hop_editor_rename_terrain(HopEditor *editor, HopTerrain terrain, const char *name)
{
    if (!hop_map_get_wang_color(editor->map, terrain))
        return;
    HopWangSet *set = edit_set(hop_editor_begin(editor), terrain);
    HopWangColor *color = hop_list_edit(&set->colors, terrain.color - 1);
    HOP_SET_STRING(color, name, name);
    if (hop_list_length(set->colors) == 1)
        HOP_SET_STRING(set, name, name);
    hop_editor_commit(editor, _("Rename Terrain"), NULL);
}

void hop_editor_recolor_terrain(HopEditor *editor, HopTerrain terrain, HopColor color)
{
    if (!hop_map_get_wang_color(editor->map, terrain))
        return;
    HopWangSet *set = edit_set(hop_editor_begin(editor), terrain);
    HopWangColor *changed = hop_list_edit(&set->colors, terrain.color - 1);
    HOP_SET(changed, color, color | 0xff000000);
    hop_editor_commit(editor, _("Change the Terrain’s Colour"), NULL);
}

void hop_editor_remove_terrain(HopEditor *editor, HopTerrain terrain)
{
    if (!hop_map_get_wang_color(editor->map, terrain))
        return;
    HopMap *map = hop_editor_begin(editor);
    HopWangSet *set = edit_set(map, terrain);
    hop_list_remove(&set->colors, terrain.color - 1);
    g_autoptr(HopList) tiles = g_steal_pointer(&set->tiles);
    HOP_FOREACH (HopWangTile, tile, tiles) {
        HopWangId id = hop_wang_tile_get_id(tile);
        for (int place = 0; place < 8; place++) {
            int color = hop_wang_id_get(id, place);
            id = hop_wang_id_with(id, place,
                                  color == terrain.color ? 0 : color - (color > terrain.color));
        }
        hop_wang_set_put(set, tile->tile, id);
    }
    if (!set->colors)
        hop_list_remove(&hop_map_edit_tileset(map, terrain.tileset)->wang_sets, terrain.set);
    hop_editor_commit(editor, _("Remove Terrain"), NULL);
}
