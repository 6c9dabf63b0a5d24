#include "model/custom-type.h"

#define AT(member) offsetof(HopCustomType, member)
static const HopField fields[] = {
    {"name", HOP_TYPE_STRING, AT(name)},
    {"type", HOP_TYPE_ENUM, AT(kind), .choices = HOP_CHOICES("enum", "class")},
    {"storageType", HOP_TYPE_ENUM, AT(storage), .choices = HOP_CHOICES("string", "int")},
    {"valuesAsFlags", HOP_TYPE_BOOL, AT(is_flags)},
    {"color", HOP_TYPE_COLOR, AT(color)},
    {"useAs", HOP_TYPE_STRING, AT(uses), .flags = HOP_FIELD_STRUCTURE},
    {0},
};
HopSchema hop_custom_type_schema = {HOP_SCHEMA(HopCustomType, "propertytype", fields)};

const HopCustomType *hop_custom_types_find(const HopList *types, const char *name)
{
    HOP_FOREACH (HopCustomType, type, types)
        if (g_str_equal(type->name, name))
            return type;
    return NULL;
}

const HopList *hop_custom_types_get_members(const HopList *types, const char *class_name)
{
    const HopCustomType *type = hop_custom_types_find(types, class_name);
    return type && type->kind == HOP_CUSTOM_CLASS ? type->properties : NULL;
}
