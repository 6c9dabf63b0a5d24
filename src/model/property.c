#include "model/property.h"

const char *const hop_property_type_names[] = {"string", "int",    "float", "bool", "color",
                                               "file",   "object", "class", "list", NULL};

#define AT(member) offsetof(HopProperty, member)
static const HopField property_fields[] = {
    {"name", HOP_TYPE_STRING, AT(name), .flags = HOP_FIELD_ALWAYS},
    {"type", HOP_TYPE_ENUM, AT(type), .choices = hop_property_type_names},
    {"propertytype", HOP_TYPE_STRING, AT(custom_type)},
    {"value", HOP_TYPE_STRING, AT(value), .flags = HOP_FIELD_STRUCTURE},
    {0},
};
HopSchema hop_property_schema = {HOP_SCHEMA(HopProperty, "property", property_fields)};
#undef AT

#define AT(member) offsetof(HopExtra, member)
static const HopField extra_fields[] = {
    {"kind", HOP_TYPE_ENUM, AT(kind),
     .choices = HOP_CHOICES("comment", "attribute", "xml", "json")},
    {"place", HOP_TYPE_STRING, AT(place)},
    {"name", HOP_TYPE_STRING, AT(name)},
    {"text", HOP_TYPE_STRING, AT(text)},
    {0},
};
HopSchema hop_extra_schema = {HOP_SCHEMA(HopExtra, "extra", extra_fields)};
#undef AT

static int index_of(const HopList *properties, const char *name)
{
    HOP_FOREACH (HopProperty, property, properties)
        if (g_str_equal(property->name, name))
            return (int)property_index;
    return -1;
}

const HopProperty *hop_properties_find(const HopList *properties, const char *name)
{
    return hop_list_get(properties, index_of(properties, name));
}

const char *hop_properties_get(const HopList *properties, const char *name)
{
    const HopProperty *property = hop_properties_find(properties, name);
    return property ? property->value : NULL;
}

void hop_properties_put(HopList **properties, const HopProperty *property)
{
    int index = index_of(*properties, property->name);
    if (index >= 0) {
        hop_list_set(properties, index, property);
        return;
    }
    guint place = hop_list_length(*properties);
    while (place && strcmp(((const HopProperty *)hop_list_get(*properties, place - 1))->name,
                           property->name) > 0)
        place--;
    hop_list_insert(properties, place, property);
}

void hop_properties_set(HopList **properties, const char *name, HopPropertyType type,
                        const char *value)
{
    const HopProperty *old = hop_properties_find(*properties, name);
    HopProperty *property = old && old->type == type ? hop_node_copy(old) : hop_property_new();
    HOP_SET_STRING(property, name, name);
    HOP_SET(property, type, type);
    HOP_SET_STRING(property, value, value);
    hop_properties_put(properties, property);
}

void hop_properties_remove(HopList **properties, const char *name)
{
    int index = index_of(*properties, name);
    if (index >= 0)
        hop_list_remove(properties, index);
}

void hop_properties_inherit(HopList **properties, const HopList *others)
{
    HOP_FOREACH (HopProperty, property, others)
        if (!hop_properties_find(*properties, property->name))
            hop_properties_put(properties, hop_ref(property));
}

void hop_extras_add(HopList **extras, HopExtraKind kind, const char *place, const char *name,
                    const char *text)
{
    HopExtra *extra = hop_list_append(extras, hop_extra_new());
    HOP_SET(extra, kind, kind);
    HOP_SET_STRING(extra, place, place);
    HOP_SET_STRING(extra, name, name);
    HOP_SET_STRING(extra, text, text);
}
