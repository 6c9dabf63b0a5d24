#include "model/roles.h"

HopRole hop_role_from_name(const char *name)
{
    for (HopRole role = 0; name && *name && role < HOP_N_ROLES; role++)
        if (g_ascii_strcasecmp(name, hop_role_names[role]) == 0)
            return role;
    return HOP_ROLE_UNSET;
}

HopRole hop_properties_get_role(const HopList *properties)
{
    return hop_role_from_name(hop_properties_get(properties, HOP_ROLE_PROPERTY));
}

void hop_properties_set_role(HopList **properties, HopRole role)
{
    if (role == HOP_ROLE_UNSET)
        hop_properties_remove(properties, HOP_ROLE_PROPERTY);
    else
        hop_properties_set(properties, HOP_ROLE_PROPERTY, HOP_PROPERTY_STRING,
                           hop_role_names[role]);
}

static HopRole either(HopRole first, HopRole second)
{
    return first != HOP_ROLE_UNSET ? first : second;
}

static HopRole if_so(gboolean condition, HopRole role)
{
    return condition ? role : HOP_ROLE_UNSET;
}

static HopRole ruled(const HopMap *map, HopRuleKind kind, const char *name)
{
    const HopRule *rule = *name ? hop_project_find_rule(map->project, kind, name) : NULL;
    return rule ? rule->role : HOP_ROLE_UNSET;
}

static HopRole marked_solid(const HopList *properties)
{
    HOP_FOREACH (HopProperty, property, properties)
        if (g_strv_contains(HOP_CHOICES("collides", "collidable", "solid"), property->name) &&
            g_strv_contains(HOP_CHOICES("true", "1"), property->value))
            return HOP_ROLE_SOLID;
    return HOP_ROLE_UNSET;
}

HopRole hop_tile_role(const HopMap *map, const HopTile *tile)
{
    if (!tile)
        return HOP_ROLE_UNSET;
    HopRole role = either(hop_properties_get_role(tile->properties),
                          ruled(map, HOP_RULE_SYMBOL, tile->symbol));
    role = either(role, hop_role_from_name(tile->type));
    role = either(role, if_so(tile->collision && tile->collision->objects, HOP_ROLE_SOLID));
    return either(role, marked_solid(tile->properties));
}

HopRole hop_layer_role(const HopMap *map, const HopLayer *layer)
{
    HopRole role =
        either(hop_properties_get_role(layer->properties), ruled(map, HOP_RULE_LAYER, layer->name));
    role = either(role, marked_solid(layer->properties));
    gboolean is_collision = g_ascii_strcasecmp(layer->name, "collision") == 0 ||
                            g_ascii_strcasecmp(layer->name, "collisions") == 0;
    role = either(role, if_so(is_collision, HOP_ROLE_SOLID));
    guint index;
    int group = role == HOP_ROLE_UNSET ? hop_map_find_parent(map, layer->id, &index) : 0;
    return group > 0 ? hop_layer_role(map, hop_map_find_layer(map, group)) : role;
}

HopRole hop_placed_layer_role(const HopMap *map, const HopPlacedLayer *placed)
{
    gboolean is_distant = placed->parallax.x != 1 || placed->parallax.y != 1;
    return either(hop_layer_role(map, placed->layer), if_so(is_distant, HOP_ROLE_NONE));
}

HopRole hop_object_role(const HopMap *map, const HopObject *object)
{
    const char *type = hop_object_get_type(map, object);
    HopRole role = hop_properties_get_role(object->properties);
    if (object->base)
        role = either(role, hop_properties_get_role(object->base->object->properties));
    role = either(role, ruled(map, HOP_RULE_OBJECT, object->name));
    role = either(role, ruled(map, HOP_RULE_OBJECT, type));
    role = either(role, hop_role_from_name(object->type));
    role = either(role, if_so(g_ascii_strcasecmp(object->name, "player") == 0, HOP_ROLE_START));
    role = either(role, marked_solid(object->properties));
    return either(role, hop_tile_role(map, hop_map_find_tile(map, object->cell)));
}

HopRole hop_role_on_layer(HopRole layer, HopRole own)
{
    if (layer == HOP_ROLE_UNSET)
        return either(own, HOP_ROLE_NONE);
    return layer == HOP_ROLE_NONE || own == HOP_ROLE_UNSET || own == HOP_ROLE_SOLID ? layer : own;
}
