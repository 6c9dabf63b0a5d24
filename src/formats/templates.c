#include "formats/templates.h"

#include "formats/tiled/tiled.h"
#include "model/error.h"
#include "model/gids.h"
#include "model/instance.h"
#include "model/path.h"

HopTemplate *hop_load_template(const char *path, GPtrArray *notes, GError **error)
{
    g_autoptr(HopLinks) links = hop_links_new(notes);
    return hop_load_linked_template(path, links, notes, error);
}

static gboolean take_tileset(HopTemplate *base, const HopMap *map, GError **error)
{
    HopTileRef ref;
    if (!hop_map_resolve(map, base->object->cell, &ref))
        return TRUE;
    if (hop_tileset_is_embedded(ref.tileset))
        return hop_fail(
            error, HOP_ERROR_LOSSY,
            _("a template needs its tileset in a file; save “%s” as a file to share first"),
            ref.tileset->name);
    base->tileset = hop_ref(ref.tileset);
    base->object->cell = (base->object->cell & HOP_CELL_FLAGS) | (ref.id + 1);
    return TRUE;
}

HopTemplate *hop_save_template(const HopMap *map, const HopObject *object, const char *path,
                               GError **error)
{
    g_autoptr(HopTemplate) base = hop_template_new();
    HOP_SET_STRING(base, source, path);
    base->object = hop_node_copy(object);
    hop_object_detach(base->object);
    HOP_SET_STRING(base->object, template_path, "");
    base->object->id = 0;
    base->object->x = base->object->y = 0;
    if (!take_tileset(base, map, error))
        return NULL;
    gboolean is_json = hop_path_has_extension(path, HOP_CHOICES("tj", "json"));
    g_autoptr(HopOutput) output = hop_output_open(path, error);
    return output && hop_tiled_write_template(base, output, is_json, error) &&
                   hop_output_commit(output, error)
               ? g_steal_pointer(&base)
               : NULL;
}

HopObject *hop_template_new_instance(const HopTemplate *base, HopMap *map, HopPoint position)
{
    HopObject *object = hop_object_new();
    HOP_SET(object, id, map->next_object_id++);
    HOP_SET_STRING(object, template_path, base->source);
    HOP_SET(object, x, position.x);
    HOP_SET(object, y, position.y);
    hop_object_inherit(object, base, map);
    return object;
}

void hop_object_detach(HopObject *object)
{
    if (!object->base)
        return;
    hop_properties_inherit(&object->properties, object->base->object->properties);
    HOP_SET_STRING(object, template_path, "");
    hop_replace(&object->base, NULL);
}

void hop_map_detach_some_templates(HopMap *map, gboolean (*is_kept)(const HopTemplate *base))
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    HOP_FOREACH_LAYER (placed, before) {
        HopLayer *layer = NULL;
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            if (!object->base || (is_kept && is_kept(object->base)))
                continue;
            layer = layer ? layer : hop_map_edit_layer(map, placed->layer->id);
            hop_object_detach(hop_list_edit(&layer->objects, object_index));
        }
    }
}

void hop_map_detach_templates(HopMap *map)
{
    hop_map_detach_some_templates(map, NULL);
}
