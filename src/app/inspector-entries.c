#include "app/inspector-entries.h"

#include "model/roles.h"
#include "model/value.h"

gboolean hop_inspector_check_setting(const HopEditor *editor, const char *text, gconstpointer data,
                                     GError **error)
{
    const HopSetting *setting = data;
    g_autofree char *plain = hop_dup_typed_number(text);
    int64_t value;
    return setting->type == HOP_SETTING_TEXT ||
           hop_setting_parse(setting, plain, hop_map_cell_size(editor->map), &value, error);
}

static HopProperty *new_default(const HopRoleSetting *row)
{
    const HopSetting *setting = &row->setting;
    g_autoptr(GString) value = g_string_new(NULL);
    HopProperty *property = hop_property_new();
    property->type = setting->type == HOP_SETTING_TEXT     ? row->type
                     : setting->type == HOP_SETTING_SWITCH ? HOP_PROPERTY_BOOL
                                                           : HOP_PROPERTY_FLOAT;
    if (setting->type != HOP_SETTING_TEXT)
        hop_append_real(value, (double)setting->initial / 1000);
    HOP_SET_STRING(property, name, setting->name);
    HOP_SET_STRING(property, value, value->str);
    return property;
}

GPtrArray *hop_inspector_list_entries(const HopMap *map, HopSubject subject, GPtrArray *records,
                                      GPtrArray *settings)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)hop_entry_free);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    if (!records->len)
        return entries;
    hop_entries_add_fields(entries, subject, records);
    g_ptr_array_set_size(settings, (int)entries->len);
    if (hop_subject_has_role(subject))
        g_hash_table_add(listed, HOP_ROLE_PROPERTY);
    HopRole role = subject == HOP_SUBJECT_OBJECTS || subject == HOP_SUBJECT_TILES
                       ? hop_record_get_role(map, records->pdata[0])
                       : HOP_ROLE_NONE;
    for (const HopRoleSetting *row = hop_role_settings; row->roles; row++) {
        if (!(row->roles >> role & 1))
            continue;
        g_autoptr(HopProperty) absent = new_default(row);
        g_ptr_array_add(entries, hop_entry_of_property(map, subject, records, absent));
        g_ptr_array_add(settings, (gpointer)&row->setting);
        g_hash_table_add(listed, (char *)row->setting.name);
    }
    guint first = entries->len;
    hop_entries_add_properties(entries, map, subject, records);
    for (guint i = entries->len; i-- > first;) {
        const HopEntry *entry = entries->pdata[i];
        if (entry->path->len == 1 && g_hash_table_contains(listed, entry->label))
            g_ptr_array_remove_index(entries, i);
    }
    g_ptr_array_set_size(settings, (int)entries->len);
    return entries;
}
