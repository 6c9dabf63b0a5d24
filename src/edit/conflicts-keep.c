#include "edit/conflicts-keep.h"

#include "edit/conflicts.h"
#include "model/error.h"
#include "model/roles.h"

static void set_text(gpointer record, const char *name, const char *value)
{
    hop_properties_set(&((HopRecord *)record)->properties, name, HOP_PROPERTY_STRING, value);
}

static HopLayer *new_keeper(HopLayerKind kind, const char *name, const char *keeps)
{
    HopLayer *layer = hop_layer_new(kind);
    HOP_SET_STRING(layer, name, name);
    set_text(layer, HOP_MERGE_KEEPS, keeps);
    return layer;
}

static void set_target(gpointer record, int id)
{
    g_autofree char *text = g_strdup_printf("%d", id);
    gboolean is_object = hop_schema_of(record) == &hop_object_schema;
    hop_properties_set(&((HopRecord *)record)->properties, HOP_MERGE_TARGET,
                       is_object ? HOP_PROPERTY_OBJECT : HOP_PROPERTY_INT, text);
}

static void set_side(gpointer record, HopVersion side)
{
    set_text(record, HOP_MERGE_SIDE, side == HOP_OURS ? "ours" : "theirs");
}

static gpointer keep_copy(HopDisputes *disputes, gconstpointer record, const char *keeps)
{
    gpointer copy = hop_node_copy(record);
    set_text(copy, HOP_MERGE_KEEPS, keeps);
    if (hop_schema_of(record) == &hop_object_schema) {
        HopObject *object = hop_list_append(&disputes->objects, copy);
        set_target(object, object->id);
        object->id = 0;
    } else {
        HopLayer *layer = hop_list_append(&disputes->layers, copy);
        set_target(layer, layer->id);
        layer->id = 0;
        hop_replace(&layer->cells, NULL);
        hop_replace(&layer->objects, NULL);
        hop_replace(&layer->layers, NULL);
    }
    return copy;
}

void hop_dispute(HopDisputes *disputes, gconstpointer theirs)
{
    keep_copy(disputes, theirs, HOP_KEEPS_THEIRS);
}

void hop_dispute_removal(HopDisputes *disputes, gconstpointer kept, HopVersion remover)
{
    set_side(keep_copy(disputes, kept, HOP_KEEPS_REMOVAL), remover);
}

void hop_dispute_cells(HopDisputes *disputes, const HopLayer *layer, const HopCells *ours,
                       const HopCells *theirs)
{
    g_autofree char *name = g_strdup_printf(_("Cells of %s"), layer->name);
    HopLayer *group =
        hop_list_append(&disputes->layers, new_keeper(HOP_LAYER_GROUP, name, HOP_KEEPS_CELLS));
    set_target(group, layer->id);
    for (int i = 0; i < 2; i++) {
        HopLayer *side = hop_list_append(&group->layers, hop_layer_new(HOP_LAYER_TILES));
        HOP_SET_STRING(side, name, i ? _("Theirs") : _("Ours"));
        side->encoding = layer->encoding, side->compression = layer->compression;
        side->offset_x = layer->offset_x, side->offset_y = layer->offset_y;
        side->cells = hop_ref(i ? theirs : ours);
    }
}

void hop_dispute_map(HopDisputes *disputes, const HopMap *ours, const HopMap *theirs)
{
    HopLayer *group =
        hop_list_append(&disputes->layers, new_keeper(HOP_LAYER_GROUP, _("Map"), HOP_KEEPS_MAP));
    HOP_FOREACH (HopProperty, property, theirs->properties)
        hop_properties_put(&group->properties, hop_ref(property));
    HOP_FOREACH_FIELD (field, &hop_map_schema) {
        if (hop_field_equal(field, ours, theirs))
            continue;
        g_autofree char *name = hop_merge_dup_field_name(field);
        g_autoptr(GString) value = g_string_new(NULL);
        hop_field_append(field, theirs, NULL, value);
        hop_properties_set(&group->properties, name,
                           field->type == HOP_TYPE_PATH ? HOP_PROPERTY_FILE : HOP_PROPERTY_STRING,
                           value->str);
    }
}

void hop_dispute_order(HopDisputes *disputes, int home, const char *ids)
{
    HopLayer *group = hop_list_append(
        &disputes->layers, new_keeper(HOP_LAYER_GROUP, _("Stacking order"), HOP_KEEPS_ORDER));
    set_target(group, home);
    set_text(group, HOP_MERGE_ORDER, ids);
}

void hop_dispute_size(HopDisputes *disputes, HopRect frame, HopRect wanted, HopVersion cropper)
{
    HopLayer *group =
        hop_list_append(&disputes->layers, new_keeper(HOP_LAYER_GROUP, _("Size"), HOP_KEEPS_SIZE));
    int left = wanted.x - frame.x, top = wanted.y - frame.y;
    g_autofree char *margins =
        g_strdup_printf("%d %d %d %d", left, top, frame.width - wanted.width - left,
                        frame.height - wanted.height - top);
    set_text(group, HOP_MERGE_MARGINS, margins);
    set_side(group, cropper);
}

void hop_dispute_tileset(HopMap *map, const HopTileset *ours, const HopTileset *theirs)
{
    HopTileset *copy = hop_node_copy(theirs);
    HOP_SET_STRING(copy, source, "");
    set_text(copy, HOP_MERGE_KEEPS, HOP_KEEPS_THEIRS);
    set_text(copy, HOP_MERGE_TARGET, ours->name);
    hop_map_add_tileset(map, copy);
}

void hop_disputes_finish(HopDisputes *disputes, HopMap *map)
{
    if (disputes->objects) {
        HopLayer *layer = new_keeper(HOP_LAYER_OBJECTS, _("Objects"), HOP_KEEPS_CONFLICTS);
        layer->objects = g_steal_pointer(&disputes->objects);
        hop_list_append(&disputes->layers, layer);
    }
    if (!disputes->layers)
        return;
    HopLayer *group = new_keeper(HOP_LAYER_GROUP, _("Merge conflicts"), HOP_KEEPS_CONFLICTS);
    hop_properties_set_role(&group->properties, HOP_ROLE_NONE);
    HOP_SET(group, visible, FALSE);
    HOP_SET(group, locked, TRUE);
    group->layers = g_steal_pointer(&disputes->layers);
    hop_list_append(&map->layers, group);
    hop_map_assign_ids(map);
}
