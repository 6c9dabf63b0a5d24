#include "edit/links.h"

#include <stdlib.h>

static int get_link(const HopProperty *property)
{
    return property->type == HOP_PROPERTY_OBJECT ? (int)strtol(property->value, NULL, 10) : 0;
}

void hop_properties_list_links(const HopList *properties, GArray *ids)
{
    HOP_FOREACH (HopProperty, property, properties) {
        int id = get_link(property);
        if (id)
            g_array_append_val(ids, id);
        hop_properties_list_links(property->properties, ids);
    }
}

HopRenumbering hop_map_reserve_ids(HopMap *map, const HopIds *old)
{
    HopRenumbering renumbering = {old, map->next_object_id};
    map->next_object_id += (int)hop_ids_length(old);
    return renumbering;
}

static int renumber(const HopRenumbering *renumbering, int id)
{
    int place = hop_ids_find(renumbering->old, id);
    return place >= 0 ? renumbering->first + place : renumbering->drops_others ? 0 : id;
}

void hop_properties_relink(HopList **properties, const HopRenumbering *renumbering)
{
    HOP_FOREACH (HopProperty, property, *properties) {
        int old = get_link(property), new = old ? renumber(renumbering, old) : 0;
        if (new == old && !property->properties)
            continue;
        HopProperty *changed = hop_list_edit(properties, property_index);
        g_autofree char *value = g_strdup_printf("%d", new);
        if (new != old)
            HOP_SET_STRING(changed, value, value);
        hop_properties_relink(&changed->properties, renumbering);
    }
}

HopObject *hop_object_copy_as_new(const HopObject *object, const HopRenumbering *renumbering)
{
    HopObject *copy = hop_node_copy(object);
    HOP_SET(copy, id, renumber(renumbering, object->id));
    hop_properties_relink(&copy->properties, renumbering);
    return copy;
}

static void list_below(const HopList *layers, GArray *ids)
{
    HOP_FOREACH (HopLayer, layer, layers) {
        HOP_FOREACH (HopObject, object, layer->objects)
            g_array_append_val(ids, object->id);
        list_below(layer->layers, ids);
    }
}

HopIds *hop_layers_list_objects(const HopList *layers)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int));
    list_below(layers, ids);
    return hop_ids_of_array(ids);
}
