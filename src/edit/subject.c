#include "edit/subject.h"

#include "edit/brush.h"
#include "edit/objects.h"
#include "model/custom-type.h"
#include "model/error.h"
#include "model/field.h"
#include "model/roles.h"

static GArray *list_stamp_tiles(const HopEditor *editor)
{
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(HopTileRef));
    HOP_FOREACH (HopTilesetUse, use, editor->map->tilesets) {
        g_autoptr(GArray) ids = hop_editor_list_stamp_tiles(editor, (int)use_index);
        for (guint i = 0; i < ids->len && !use->tileset->is_missing; i++)
            g_array_append_val(tiles,
                               ((HopTileRef){(int)use_index, NULL, g_array_index(ids, int, i)}));
    }
    return tiles;
}

GPtrArray *hop_subject_list(const HopEditor *editor, HopSubject subject)
{
    if (subject == HOP_SUBJECT_OBJECTS)
        return hop_editor_list_objects(editor);
    GPtrArray *records = g_ptr_array_new();
    g_autoptr(GArray) tiles = subject == HOP_SUBJECT_TILES ? list_stamp_tiles(editor) : NULL;
    for (guint i = 0; tiles && i < tiles->len; i++) {
        HopTileRef ref = g_array_index(tiles, HopTileRef, i);
        gconstpointer tile =
            hop_tileset_find_tile(hop_map_get_tileset(editor->map, ref.index), ref.id);
        g_ptr_array_add(records,
                        (gpointer)(tile ? tile : hop_schema_get_initial(&hop_tile_schema)));
    }
    const HopTileset *tileset = hop_editor_get_shown_tileset(editor);
    if (subject == HOP_SUBJECT_MAP)
        g_ptr_array_add(records, editor->map);
    else if (subject == HOP_SUBJECT_LAYER && hop_editor_get_layer(editor))
        g_ptr_array_add(records, (gpointer)hop_editor_get_layer(editor));
    else if (subject == HOP_SUBJECT_TILESET && tileset && !tileset->is_missing)
        g_ptr_array_add(records, (gpointer)tileset);
    return records;
}

void hop_subject_change(HopEditor *editor, HopSubject subject, HopRecordChange change,
                        gpointer data)
{
    HopMap *map = editor->map;
    g_autoptr(GPtrArray) records = hop_subject_list(editor, subject);
    g_autoptr(GArray) tiles = subject == HOP_SUBJECT_TILES ? list_stamp_tiles(editor) : NULL;
    if (!records->len)
        return;
    switch (subject) {
    case HOP_SUBJECT_MAP:
        change((HopRecord *)map, data);
        break;
    case HOP_SUBJECT_LAYER:
        change((HopRecord *)hop_map_edit_layer(map, editor->layer), data);
        break;
    case HOP_SUBJECT_OBJECTS:
        hop_editor_change_objects(editor, (HopObjectChange)change, data);
        break;
    case HOP_SUBJECT_TILES:
        for (guint i = 0; i < tiles->len; i++) {
            HopTileRef ref = g_array_index(tiles, HopTileRef, i);
            change((HopRecord *)hop_tileset_edit_tile(hop_map_edit_tileset(map, ref.index), ref.id),
                   data);
        }
        break;
    case HOP_SUBJECT_TILESET:
        change((HopRecord *)hop_map_edit_tileset(map, editor->tileset), data);
        break;
    }
}

static void lay_over(HopList **all, const HopList *stronger, const HopList *types, int depth);

static void fill_items(HopProperty *list, const HopList *types, int depth)
{
    HOP_FOREACH (HopProperty, item, list->properties) {
        g_autoptr(HopList) alone = NULL, filled = NULL;
        hop_list_append(&alone, hop_ref(item));
        lay_over(&filled, alone, types, depth + 1);
        hop_list_set(&list->properties, item_index, hop_ref(hop_list_get(filled, 0)));
    }
}

static void lay_over(HopList **all, const HopList *stronger, const HopList *types, int depth)
{
    HOP_FOREACH (HopProperty, property, stronger) {
        HopProperty *merged = hop_node_copy(property);
        if (property->type == HOP_PROPERTY_CLASS &&
            depth < HOP_MAX_NESTING / 8) { /* a class may hold itself */
            const HopProperty *weaker = hop_properties_find(*all, property->name);
            hop_replace(&merged->properties, NULL);
            lay_over(&merged->properties,
                     weaker ? weaker->properties
                            : hop_custom_types_get_members(types, property->custom_type),
                     types, depth + 1);
            lay_over(&merged->properties, property->properties, types, depth + 1);
        }
        if (property->type == HOP_PROPERTY_LIST)
            fill_items(merged, types, depth);
        hop_properties_put(all, merged);
    }
}

HopList *hop_record_dup_properties(const HopMap *map, const HopRecord *record)
{
    const HopSchema *schema = hop_schema_of(record);
    const HopObject *object = schema == &hop_object_schema ? (const HopObject *)record : NULL;
    const HopTile *tile = object ? hop_map_find_tile(map, object->cell) : NULL;
    const HopField *class =
        hop_schema_find_field(schema, NULL, schema == &hop_tile_schema ? "type" : "class");
    const char *class_name =
        object ? hop_object_get_type(map, object) : G_STRUCT_MEMBER(char *, record, class->offset);
    const HopList *types = map->project->types;
    HopList *all = NULL;
    lay_over(&all, hop_custom_types_get_members(types, class_name), types, 0);
    lay_over(&all, tile ? tile->properties : NULL, types, 0);
    lay_over(&all, object && object->base ? object->base->object->properties : NULL, types, 0);
    lay_over(&all, record->properties, types, 0);
    return all;
}

GStrv hop_subject_list_classes(const HopMap *map, HopSubject subject)
{
    static const char *const uses[] = {" map ", " layer ", " object ", " tile ", " tileset "};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    HOP_FOREACH (HopCustomType, type, map->project->types)
        if (type->kind == HOP_CUSTOM_CLASS && (!*type->uses || strstr(type->uses, uses[subject])))
            g_strv_builder_add(names, type->name);
    return g_strv_builder_end(names);
}

gboolean hop_subject_has_role(HopSubject subject)
{
    return subject != HOP_SUBJECT_MAP && subject != HOP_SUBJECT_TILESET;
}

HopRole hop_record_get_role(const HopMap *map, const HopRecord *record)
{
    if (hop_schema_of(record) == &hop_object_schema)
        return hop_object_role(map, (const HopObject *)record);
    if (hop_schema_of(record) == &hop_tile_schema)
        return hop_tile_role(map, (const HopTile *)record);
    return hop_layer_role(map, (const HopLayer *)record);
}

static void give_role(HopRecord *record, gpointer role)
{
    hop_properties_set_role(&record->properties, GPOINTER_TO_INT(role));
}

void hop_subject_set_role(HopEditor *editor, HopSubject subject, HopRole role)
{
    hop_editor_begin(editor);
    hop_subject_change(editor, subject, give_role, GINT_TO_POINTER(role));
    hop_editor_commit(editor, _("Change Role"), NULL);
}
