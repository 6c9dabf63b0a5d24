/* The entries that come from the tables of fields. */
#include "edit/entry.h"

#include "model/error.h"
#include "model/field.h"

static const HopRecord *part_of(gconstpointer record, gsize part)
{
    return part ? G_STRUCT_MEMBER(HopRecord *, record, part) : record;
}

static gboolean applies(const HopField *field, gconstpointer record)
{
    if (hop_schema_of(record) == &hop_tile_schema && field->offset == offsetof(HopTile, color))
        return ((const HopTile *)record)->color && !((const HopTile *)record)->image;
    if (hop_schema_of(record) != &hop_map_schema)
        return TRUE;
    HopOrientation grid = ((const HopMap *)record)->orientation;
    if (g_str_has_prefix(field->name, "stagger"))
        return grid == HOP_STAGGERED || grid == HOP_HEXAGONAL;
    if (g_str_has_prefix(field->name, "skew"))
        return grid == HOP_OBLIQUE;
    return !g_str_has_prefix(field->name, "hex") || grid == HOP_HEXAGONAL;
}

static HopEntryKind kind_of(const HopField *field)
{
    switch (field->type) {
    case HOP_TYPE_BOOL:
        return HOP_ENTRY_SWITCH;
    case HOP_TYPE_ENUM:
        return HOP_ENTRY_CHOICE;
    case HOP_TYPE_COLOR:
        return HOP_ENTRY_COLOR;
    case HOP_TYPE_PATH:
        return HOP_ENTRY_FILE;
    case HOP_TYPE_STRING:
        return g_str_equal(field->name, "text") ? HOP_ENTRY_LINES : HOP_ENTRY_TEXT;
    default:
        return field->max == 1 ? HOP_ENTRY_SHARE : HOP_ENTRY_NUMBER;
    }
}

/* The field of the object itself that says whether this one overrides a template. */
static const HopField *get_override(const HopEntry *entry)
{
    return entry->part ? hop_schema_find_field(&hop_object_schema, NULL, "shape") : entry->field;
}

static void add_fields_of(GPtrArray *entries, HopSubject subject, GPtrArray *records, gsize part)
{
    for (guint i = 0; i < records->len; i++)
        if (!part_of(records->pdata[i], part))
            return;
    const HopRecord *first = part_of(records->pdata[0], part);
    HOP_FOREACH_FIELD (field, hop_schema_of(first)) {
        if (!field->label || !applies(field, first))
            continue;
        GString *value = g_string_new(NULL);
        if (field->type != HOP_TYPE_COLOR || hop_field_get_number(field, first) != 0)
            hop_field_append(field, first, NULL, value);
        HopEntry *entry = g_new(HopEntry, 1);
        *entry = (HopEntry){subject,
                            kind_of(field),
                            g_strdup(_(field->label)),
                            g_string_free(value, FALSE),
                            g_strdupv((char **)field->choices),
                            .field = field,
                            .part = part};
        for (guint i = 1; i < records->len && !entry->is_mixed; i++)
            entry->is_mixed = !hop_field_equal(field, first, part_of(records->pdata[i], part));
        if (subject == HOP_SUBJECT_OBJECTS && ((HopObject *)records->pdata[0])->base &&
            !(field->flags & HOP_FIELD_ALWAYS)) {
            entry->can_remove = hop_field_is_given(get_override(entry), records->pdata[0]);
            entry->is_inherited = !entry->can_remove;
        }
        g_ptr_array_add(entries, entry);
    }
}

void hop_entries_add_fields(GPtrArray *entries, HopSubject subject, GPtrArray *records)
{
    add_fields_of(entries, subject, records, 0);
    if (subject == HOP_SUBJECT_OBJECTS)
        add_fields_of(entries, subject, records, offsetof(HopObject, text));
    if (subject == HOP_SUBJECT_LAYER)
        add_fields_of(entries, subject, records, offsetof(HopLayer, image));
}

typedef struct {
    const HopEntry *entry;
    const HopRecord *source; /* has the new value */
} Change;

static void copy_value(HopRecord *record, gpointer data)
{
    const Change *change = data;
    const HopEntry *entry = change->entry;
    if (!part_of(record, entry->part))
        return;
    gpointer owner = entry->part ? hop_edit(G_STRUCT_MEMBER_P(record, entry->part)) : record;
    hop_field_copy(entry->field, owner, change->source);
    if (hop_schema_of(owner) == &hop_image_schema) {
        HopImage *image = owner;
        if (entry->field->type == HOP_TYPE_PATH)
            hop_replace(&image->data, NULL);
        hop_image_measure(image, &image->width, &image->height, NULL);
    }
    /* An instance overrides its text with its shape, and its width with its height. */
    HopObject *object = entry->subject == HOP_SUBJECT_OBJECTS ? (HopObject *)record : NULL;
    if (object && entry->part)
        HOP_SET(object, shape, object->shape);
    if (object && (HOP_IS_GIVEN(object, width) || HOP_IS_GIVEN(object, height))) {
        HOP_SET(object, width, object->width);
        HOP_SET(object, height, object->height);
    }
}

gboolean hop_field_entry_set(const HopEntry *entry, HopEditor *editor, const char *text,
                             GError **error)
{
    g_autoptr(GPtrArray) records = hop_subject_list(editor, entry->subject);
    const HopRecord *first = records->len ? part_of(records->pdata[0], entry->part) : NULL;
    const HopField *field = entry->field;
    if (!first || hop_schema_find_field(hop_schema_of(first), field->place, field->name) != field)
        return hop_fail(error, HOP_ERROR_INVALID, _("What this belonged to is no longer chosen"));

    g_autoptr(HopRecord) source = hop_node_copy(first);
    if (!hop_field_parse(field, source,
                         !*text && field->type == HOP_TYPE_COLOR && field->initial ? field->initial
                                                                                   : text,
                         NULL, error))
        return FALSE;
    if (field->flags & HOP_FIELD_SIZE ||
        (field > hop_schema_of(first)->fields && field[-1].flags & HOP_FIELD_SIZE))
        if (hop_field_get_number(field, source) < 0)
            return hop_fail(error, HOP_ERROR_INVALID, _("a size cannot be negative"));
    g_autoptr(HopImage) image = field->type == HOP_TYPE_PATH ? hop_image_open(text, error) : NULL;
    if (field->type == HOP_TYPE_PATH && !image)
        return FALSE;
    hop_subject_change(editor, entry->subject, copy_value, &(Change){entry, source});
    return TRUE;
}

void hop_field_entry_reset(HopRecord *record, gpointer data)
{
    const HopEntry *entry = data;
    HopObject *object = (HopObject *)record;
    if (!object->base)
        return;
    const HopField *reset = get_override(entry);
    HOP_FOREACH_FIELD (field, &hop_object_schema) {
        if (field == reset || (reset->key && g_strcmp0(field->key, reset->key) == 0)) {
            hop_field_copy(field, object, object->base->object);
            object->given &= ~hop_member_bit(object, G_STRUCT_MEMBER_P(object, field->offset));
        }
    }
    if (entry->part) {
        hop_replace(&object->text, hop_ref(object->base->object->text));
        hop_replace(&object->points, hop_ref(object->base->object->points));
    }
}
