/* The entries that come from custom properties. Setting an inherited one, or a member of a class,
 * makes the record's own only what lies on the way to it. */
#include "edit/entry.h"

#include "model/custom-type.h"
#include "model/error.h"
#include "model/value.h"

#include <math.h>

#define N_PLAIN_TYPES (HOP_PROPERTY_LIST + 1)

static const HopPropertyStep *step_at(const GArray *path, guint depth)
{
    return &g_array_index(path, HopPropertyStep, depth);
}

static const HopProperty *leaf_of(const HopEntry *entry)
{
    return step_at(entry->path, entry->path->len - 1)->property;
}

static const HopProperty *follow(const HopList *list, const GArray *path)
{
    const HopProperty *found = NULL;
    for (guint depth = 0; depth < path->len; depth++, list = found->properties) {
        const HopPropertyStep *step = step_at(path, depth);
        found = step->index < 0 ? hop_properties_find(list, step->property->name)
                                : hop_list_get(list, step->index);
        if (!found)
            break;
    }
    return found;
}

static const HopCustomType *enum_of(const HopMap *map, const HopProperty *property)
{
    const HopCustomType *type = hop_custom_types_find(map->project->types, property->custom_type);
    return type && type->kind == HOP_CUSTOM_ENUM ? type : NULL;
}

static char *dup_enum_names(const HopCustomType *type, const char *value)
{
    if (type->storage == HOP_STORED_AS_NAME)
        return g_strdup(value);
    guint64 number = g_ascii_strtoull(value, NULL, 10);
    GString *names = g_string_new(NULL);
    HOP_FOREACH (HopProperty, choice, type->properties)
        if (type->is_flags ? choice_index < 64 && number >> choice_index & 1
                           : number == choice_index)
            g_string_append_printf(names, "%s%s", names->len ? "," : "", choice->name);
    return g_string_free(names, FALSE);
}

static gboolean parse_enum(const HopCustomType *type, const char *text, GString *value,
                           GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", type->is_flags ? -1 : 1);
    gint64 number = 0;
    for (char **name = names; *name; name++) {
        int found = -1;
        HOP_FOREACH (HopProperty, choice, type->properties)
            if (g_str_equal(choice->name, type->is_flags ? g_strstrip(*name) : *name))
                found = (int)choice_index;
        if (found < 0)
            return hop_fail(error, HOP_ERROR_INVALID, _("“%s” is not a value of %s"), *name,
                            type->name);
        number |= type->is_flags ? (gint64)1 << MIN(found, 62) : found;
        g_string_append_printf(value, "%s%s", value->len ? "," : "", *name);
    }
    if (type->storage == HOP_STORED_AS_INDEX)
        g_string_printf(value, "%" G_GINT64_FORMAT, number);
    return TRUE;
}

static void clear_step(gpointer step)
{
    hop_unref(((HopPropertyStep *)step)->property);
}

static GArray *extend_path(const GArray *above, const HopProperty *property, int index)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(HopPropertyStep));
    g_array_set_clear_func(path, clear_step);
    for (guint i = 0; above && i < above->len; i++)
        g_array_append_val(path, ((HopPropertyStep){hop_ref(step_at(above, i)->property),
                                                    step_at(above, i)->index}));
    return g_array_append_val(path, ((HopPropertyStep){hop_ref(property), index}));
}

static HopEntry *new_entry(const HopMap *map, HopSubject subject, GPtrArray *records, GArray *path)
{
    static const HopEntryKind kinds[N_PLAIN_TYPES] = {
        HOP_ENTRY_TEXT, HOP_ENTRY_NUMBER, HOP_ENTRY_NUMBER, HOP_ENTRY_SWITCH, HOP_ENTRY_COLOR,
        HOP_ENTRY_FILE, HOP_ENTRY_OBJECT, HOP_ENTRY_CLASS,  HOP_ENTRY_LIST};
    const HopPropertyStep *last = step_at(path, path->len - 1);
    const HopProperty *property = last->property;
    const HopCustomType *choices = enum_of(map, property);
    HopEntry *entry = g_new(HopEntry, 1);
    *entry = (HopEntry){
        .subject = subject,
        .kind = choices ? (choices->is_flags ? HOP_ENTRY_TEXT : HOP_ENTRY_CHOICE)
                : strchr(property->value, '\n') ? HOP_ENTRY_LINES
                                                : kinds[property->type],
        .label =
            last->index < 0 ? g_strdup(property->name) : g_strdup_printf("%d", last->index + 1),
        .value = choices ? dup_enum_names(choices, property->value) : g_strdup(property->value),
        .path = path,
    };
    if (choices) {
        entry->choices = g_new0(char *, hop_list_length(choices->properties) + 1);
        HOP_FOREACH (HopProperty, choice, choices->properties)
            entry->choices[choice_index] = g_strdup(choice->name);
    }
    const HopProperty *first = follow(((HopRecord *)records->pdata[0])->properties, path);
    for (guint i = 0; i < records->len && !entry->is_mixed; i++) {
        const HopProperty *own = follow(((HopRecord *)records->pdata[i])->properties, path);
        entry->can_remove |= own != NULL;
        entry->is_mixed = !hop_equal(own, first);
    }
    entry->is_inherited = !entry->can_remove;
    return entry;
}

static void add_list(GPtrArray *entries, const HopMap *map, HopSubject subject, GPtrArray *records,
                     const HopList *list, const HopEntry *parent)
{
    HOP_FOREACH (HopProperty, property, list) {
        int index = parent && parent->kind == HOP_ENTRY_LIST ? (int)property_index : -1;
        HopEntry *entry = new_entry(map, subject, records,
                                    extend_path(parent ? parent->path : NULL, property, index));
        g_ptr_array_add(entries, entry);
        add_list(entries, map, subject, records, property->properties, entry);
    }
}

/* The first record's, and the own ones of the others. */
static HopList *dup_all(const HopMap *map, GPtrArray *records)
{
    HopList *all = hop_record_dup_properties(map, records->pdata[0]);
    for (guint i = 1; i < records->len; i++)
        hop_properties_inherit(&all, ((HopRecord *)records->pdata[i])->properties);
    return all;
}

void hop_entries_add_properties(GPtrArray *entries, const HopMap *map, HopSubject subject,
                                GPtrArray *records)
{
    g_autoptr(HopList) all = dup_all(map, records);
    add_list(entries, map, subject, records, all, NULL);
}

HopEntry *hop_entry_of_property(const HopMap *map, HopSubject subject, GPtrArray *records,
                                const HopProperty *absent)
{
    g_autoptr(HopList) all = hop_record_dup_properties(map, records->pdata[0]);
    const HopProperty *present = hop_properties_find(all, absent->name);
    return new_entry(map, subject, records, extend_path(NULL, present ? present : absent, -1));
}

/* The record's own property at the first `length` steps of a path; NULL if its list is shorter. */
static HopProperty *edit_own(HopRecord *record, const GArray *path, guint length)
{
    HopProperty *own = NULL;
    HopList **list = &record->properties;
    for (guint depth = 0; depth < length; depth++, list = &own->properties) {
        const HopPropertyStep *step = step_at(path, depth);
        if (step->index >= 0) {
            if ((guint)step->index >= hop_list_length(*list))
                return NULL;
            own = hop_list_edit(list, step->index);
            continue;
        }
        const HopProperty *old = hop_properties_find(*list, step->property->name);
        gboolean keeps = old && old->type == step->property->type;
        own = hop_node_copy(keeps ? old : step->property);
        if (!keeps && own->type == HOP_PROPERTY_CLASS)
            hop_replace(&own->properties, NULL);
        hop_properties_put(list, own);
    }
    return own;
}

static HopList **edit_members(HopRecord *record, const GArray *path, guint length)
{
    HopProperty *parent = length ? edit_own(record, path, length) : NULL;
    return parent ? &parent->properties : length ? NULL : &record->properties;
}

static gboolean parse_value(const HopMap *map, const HopProperty *property, const char *text,
                            GString *value, GError **error)
{
    double number;
    gboolean truth;
    HopColor color;
    if (enum_of(map, property))
        return parse_enum(enum_of(map, property), text, value, error);
    switch (property->type) {
    case HOP_PROPERTY_INT:
    case HOP_PROPERTY_FLOAT:
    case HOP_PROPERTY_OBJECT:
        if (!hop_parse_real(text, &number, error))
            return FALSE;
        if (property->type != HOP_PROPERTY_FLOAT &&
            (number != floor(number) || fabs(number) > G_MAXINT))
            return hop_fail(error, HOP_ERROR_INVALID,
                            _("“%.40s” is not a whole number that fits 32 bits"), text);
        if (property->type == HOP_PROPERTY_OBJECT && number != 0 &&
            !hop_map_find_object(map, (int)number, NULL))
            return hop_fail(error, HOP_ERROR_INVALID, _("there is no object %d"), (int)number);
        hop_append_real(value, number);
        return TRUE;
    case HOP_PROPERTY_BOOL:
        return hop_parse_bool(text, &truth, error) &&
               g_string_append(value, truth ? "true" : "false");
    case HOP_PROPERTY_COLOR:
        if (!hop_parse_color(text, &color, error))
            return FALSE;
        if (*text)
            g_string_printf(value, "#%08x", color);
        return TRUE;
    default:
        return g_string_append(value, text) != NULL;
    }
}

typedef struct {
    const HopEntry *entry;
    const char *text;
    const HopProperty *added;
} Change;

static void set_value(HopRecord *record, gpointer data)
{
    const Change *change = data;
    HopProperty *own = edit_own(record, change->entry->path, change->entry->path->len);
    if (own && own->type == leaf_of(change->entry)->type)
        HOP_SET_STRING(own, value, change->text);
}

gboolean hop_property_entry_set(const HopEntry *entry, HopEditor *editor, const char *text,
                                GError **error)
{
    g_autoptr(GString) value = g_string_new(NULL);
    if (!parse_value(editor->map, leaf_of(entry), text, value, error))
        return FALSE;
    hop_subject_change(editor, entry->subject, set_value, &(Change){entry, value->str});
    return TRUE;
}

void hop_property_entry_remove(HopRecord *record, gpointer data)
{
    const GArray *path = ((const HopEntry *)data)->path;
    if (!follow(record->properties, path))
        return;
    const HopPropertyStep *last = step_at(path, path->len - 1);
    HopList **list = edit_members(record, path, path->len - 1);
    if (last->index < 0)
        hop_properties_remove(list, last->property->name);
    else
        hop_list_remove(list, last->index);
}

static gboolean check_name(HopEditor *editor, HopSubject subject, const GArray *path, guint length,
                           const char *name, GError **error)
{
    g_autoptr(GPtrArray) records = hop_subject_list(editor, subject);
    g_autoptr(HopList) all = !length && records->len ? dup_all(editor->map, records) : NULL;
    if (!*name)
        return hop_fail(error, HOP_ERROR_INVALID, _("A property needs a name"));
    if (hop_properties_find(length ? step_at(path, length - 1)->property->properties : all, name))
        return hop_fail(error, HOP_ERROR_INVALID, _("There is a property “%s” already"), name);
    return TRUE;
}

static void rename_own(HopRecord *record, gpointer data)
{
    const Change *change = data;
    const GArray *path = change->entry->path;
    const HopProperty *own = follow(record->properties, path);
    if (!own)
        return;
    HopProperty *renamed = hop_node_copy(own);
    HOP_SET_STRING(renamed, name, change->text);
    hop_property_entry_remove(record, (gpointer)change->entry);
    hop_properties_put(edit_members(record, path, path->len - 1), renamed);
}

gboolean hop_entry_rename(const HopEntry *entry, HopEditor *editor, const char *name,
                          GError **error)
{
    if (g_str_equal(name, leaf_of(entry)->name))
        return TRUE;
    if (!check_name(editor, entry->subject, entry->path, entry->path->len - 1, name, error))
        return FALSE;
    hop_editor_begin(editor);
    hop_subject_change(editor, entry->subject, rename_own, &(Change){entry, name});
    hop_editor_commit(editor, _("Rename Property"), NULL);
    return TRUE;
}

GStrv hop_list_property_types(const HopMap *map)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add_many(names, _("Text"), _("Whole number"), _("Number"), _("Switch"),
                            _("Colour"), _("File"), _("Object"), _("Class"), _("List"), NULL);
    HOP_FOREACH (HopCustomType, type, map->project->types)
        g_strv_builder_add(names, type->name);
    return g_strv_builder_end(names);
}

static HopProperty *new_property(const HopMap *map, const char *name, guint place)
{
    static const char *const initials[N_PLAIN_TYPES] = {"", "0", "0", "false", "", "", "0", "", ""};
    const HopCustomType *custom =
        place < N_PLAIN_TYPES ? NULL : hop_list_get(map->project->types, place - N_PLAIN_TYPES);
    HopPropertyType type = !custom                                  ? place
                           : custom->kind == HOP_CUSTOM_CLASS       ? HOP_PROPERTY_CLASS
                           : custom->storage == HOP_STORED_AS_INDEX ? HOP_PROPERTY_INT
                                                                    : HOP_PROPERTY_STRING;
    const HopProperty *first = custom && type == HOP_PROPERTY_STRING && !custom->is_flags
                                   ? hop_list_get(custom->properties, 0)
                                   : NULL;
    HopProperty *property = hop_property_new();
    HOP_SET_STRING(property, name, name);
    HOP_SET(property, type, type);
    HOP_SET_STRING(property, custom_type, custom ? custom->name : "");
    HOP_SET_STRING(property, value, first ? first->name : initials[type]);
    return property;
}

static void add_own(HopRecord *record, gpointer data)
{
    const Change *change = data;
    const GArray *path = change->entry ? change->entry->path : NULL;
    HopList **list = edit_members(record, path, path ? path->len : 0);
    if (list && *change->added->name)
        hop_properties_put(list, hop_ref(change->added));
    else if (list)
        hop_list_append(list, hop_ref(change->added));
}

gboolean hop_editor_add_property(HopEditor *editor, HopSubject subject, const HopEntry *parent,
                                 const char *name, guint type, GError **error)
{
    gboolean is_item = parent && parent->kind == HOP_ENTRY_LIST;
    if (!is_item && !check_name(editor, subject, parent ? parent->path : NULL,
                                parent ? parent->path->len : 0, name, error))
        return FALSE;
    g_autoptr(HopProperty) added = new_property(editor->map, is_item ? "" : name, type);
    hop_editor_begin(editor);
    hop_subject_change(editor, subject, add_own, &(Change){parent, .added = added});
    hop_editor_commit(editor, _("Add Property"), NULL);
    return TRUE;
}
