#include "formats/tiled/reader.h"
#include "formats/tiled/tiled.h"
#include "model/custom-type.h"
#include "model/path.h"

static void set_value(const HopReader *reader, HopProperty *property, const char *value)
{
    g_autofree char *path =
        property->type == HOP_PROPERTY_FILE ? hop_path_resolve(reader->input->folder, value) : NULL;
    HOP_SET_STRING(property, value, path ? path : value);
}

static const HopList *find_members(HopReader *reader, const char *class_name)
{
    if (!*class_name)
        return NULL;
    if (!reader->has_types)
        reader->types = hop_tiled_load_types(reader->input->folder, reader->input->notes);
    reader->has_types = TRUE;
    return hop_custom_types_get_members(reader->types, class_name);
}

/* JSON has only the values of a class's members. Their types are in `hints`, or in the project. */
static void restore_types(HopReader *reader, HopProperty *property, const HopList *hints)
{
    if (!property->properties)
        return;
    const HopList *declared = hints ? hints : find_members(reader, property->custom_type);
    for (guint i = 0; i < hop_list_length(property->properties); i++) {
        HopProperty *member = hop_list_edit(&property->properties, i);
        const HopProperty *model = hop_list_get(hints, i);
        if (!model || !g_str_equal(model->name, member->name))
            model = hop_properties_find(declared, member->name);
        if (!model || hop_json_type_of(model->type) != hop_json_type_of(member->type))
            continue;
        HOP_SET(member, type, model->type);
        HOP_SET_STRING(member, custom_type, model->custom_type);
        set_value(reader, member, member->value);
        if (member->type == HOP_PROPERTY_CLASS)
            restore_types(reader, member, hints ? model->properties : NULL);
    }
}

/* Scripts and other tools name types of their own, such as "qlonglong". The value is then text. */
static void keep_unknown_type(HopElement *element, HopProperty *property)
{
    const char *type = hop_element_get(element, "type");
    if (type && *type && !g_strv_contains(hop_property_type_names, type) && !element->first)
        hop_extras_add(&property->extras, HOP_EXTRA_ATTRIBUTE, "", "type",
                       hop_element_take(element, "type"));
}

static gboolean read_property(HopReader *reader, HopElement *element, HopProperty *property)
{
    keep_unknown_type(element, property);
    if (!hop_reader_check_depth(reader, element, ++reader->property_depth) ||
        !hop_read_fields(reader, element, NULL, property))
        return FALSE;
    const char *value = hop_element_take(element, "value");
    reader->style->has_valueless_classes |= value && property->type == HOP_PROPERTY_CLASS;
    if (!hop_property_is_compound(property))
        set_value(reader, property, value ? value : element->text.start);
    HOP_FOREACH_CHILD (child, element)
        if (property->type == HOP_PROPERTY_LIST && hop_element_is(child, "item") &&
            !read_property(reader, child,
                           hop_list_append(&property->properties, hop_property_new())))
            return FALSE;

    g_autoptr(HopList) hints = NULL;
    if (!hop_read_properties(reader, hop_element_take_child(element, HOP_MEMBER_TYPES), &hints) ||
        !hop_read_rest(reader, element, property))
        return FALSE;
    if (reader->style->is_json && property->type == HOP_PROPERTY_CLASS)
        restore_types(reader, property, hints);
    reader->property_depth--;
    return TRUE;
}

/* They keep the file's order, and of two with one name the later counts. */
gboolean hop_read_properties(HopReader *reader, HopElement *wrapper, HopList **properties)
{
    if (!wrapper)
        return TRUE;
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    HOP_FOREACH (HopProperty, earlier, *properties)
        g_hash_table_insert(places, g_strdup(earlier->name), GUINT_TO_POINTER(earlier_index));
    HOP_FOREACH_CHILD (child, wrapper) {
        if (!hop_element_is(child, "property"))
            continue;
        g_autoptr(HopProperty) property = hop_property_new();
        if (!read_property(reader, child, property))
            return FALSE;
        gpointer place = GUINT_TO_POINTER(hop_list_length(*properties));
        if (g_hash_table_lookup_extended(places, property->name, NULL, &place)) {
            hop_list_set(properties, GPOINTER_TO_UINT(place), g_steal_pointer(&property));
        } else {
            g_hash_table_insert(places, g_strdup(property->name), place);
            hop_list_append(properties, g_steal_pointer(&property));
        }
    }
    return TRUE;
}
