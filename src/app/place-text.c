#include "app/place-text.h"

#include "app/role-look.h"
#include "edit/describe.h"
#include "edit/overlay.h"
#include "edit/tools.h"
#include "model/error.h"
#include "model/geometry.h"

static void add(GString *text, const char *part)
{
    if (part && *part)
        g_string_append_printf(text, "%s%s", text->len ? " · " : "", part);
}

char *hop_map_dup_tile_text(const HopMap *map, const HopLayer *layer, HopCell cell)
{
    GString *text = g_string_new(NULL);
    HopTileRef ref;
    if (!hop_map_resolve(map, cell, &ref))
        return g_string_free(text, FALSE);
    const HopTile *tile = hop_tileset_find_tile(ref.tileset, ref.id);
    if (tile && (*tile->symbol || *tile->type))
        add(text, *tile->symbol ? tile->symbol : tile->type);
    else
        g_string_printf(text, "%s %d", ref.tileset->name, ref.id);
    HopRole role = hop_role_on_layer(layer ? hop_layer_role(map, layer) : HOP_ROLE_UNSET,
                                     hop_tile_role(map, tile));
    if (role != HOP_ROLE_NONE)
        add(text, hop_role_get_label(role));
    return g_string_free(text, FALSE);
}

static void add_what_shows(GString *text, HopEditor *editor, const HopLayer *layer, HopCoord at)
{
    int id = hop_tool_get_object(editor);
    g_autofree char *object = id ? hop_describe(hop_map_find_object(editor->map, id, NULL)) : NULL;
    gboolean is_on_objects = layer->kind == HOP_LAYER_OBJECTS;
    if (is_on_objects ? !id : !hop_cells_get(layer->cells, at.x, at.y))
        add(text, C_("cell", "Empty"));
    add(text, object);
    if (is_on_objects ? hop_ids_contain(editor->objects, id)
                      : hop_cells_get(editor->selection, at.x, at.y) != 0)
        add(text, C_("cell", "Selected"));
    if (hop_tool_is_dragging(editor))
        add(text, _("Dragging"));
}

static char *dup_place(HopEditor *editor, gboolean is_spoken)
{
    const HopLayer *layer = hop_editor_get_layer(editor);
    HopCoord at;
    if (!layer || !hop_tool_get_cell(editor, &at.x, &at.y))
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d, %d", at.x, at.y);
    g_autofree char *tile =
        hop_map_dup_tile_text(editor->map, layer, hop_cells_get(layer->cells, at.x, at.y));
    add(text, tile);
    if (is_spoken)
        add_what_shows(text, editor, layer, at);
    g_autoptr(HopOverlay) overlay = hop_overlay_of_pointer(editor);
    if (!is_spoken || hop_tool_is_dragging(editor))
        add(text, overlay->status);
    return g_string_free(text, FALSE);
}

char *hop_editor_dup_place(HopEditor *editor)
{
    return dup_place(editor, FALSE);
}

char *hop_editor_dup_spoken_place(HopEditor *editor)
{
    return dup_place(editor, TRUE);
}
