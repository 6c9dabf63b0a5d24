#include "model/record.h"

#include "model/field.h"

static void hold_node(gconstpointer node)
{
    hop_ref(node);
}

static void hold_string(char *text)
{
    g_ref_string_acquire(text);
}

static void visit(HopRecord *record, void (*on_node)(gconstpointer), void (*on_string)(char *))
{
    const HopSchema *schema = hop_schema_of(record);
    on_node(record->properties);
    on_node(record->extras);
    for (const gsize *at = schema->children; at && *at; at++)
        on_node(G_STRUCT_MEMBER(gpointer, record, *at));
    for (const gsize *at = schema->attached; at && *at; at++)
        on_node(G_STRUCT_MEMBER(gpointer, record, *at));
    HOP_FOREACH_FIELD (field, schema)
        if (hop_field_is_text(field))
            on_string(G_STRUCT_MEMBER(char *, record, field->offset));
}

void hop_record_hold(HopNode *node)
{
    visit((HopRecord *)node, hold_node, hold_string);
}

void hop_record_release(HopNode *node)
{
    visit((HopRecord *)node, hop_unref, g_ref_string_release);
}

gboolean hop_record_equal(const void *a, const void *b)
{
    const HopRecord *one = a, *other = b;
    if (!one || !other)
        return FALSE;
    const HopSchema *schema = hop_schema_of(one);
    HOP_FOREACH_FIELD (field, schema)
        if (!(field->flags & HOP_FIELD_OF_FILE) && hop_field_differs(field, a, b))
            return FALSE;
    for (const gsize *at = schema->children; at && *at; at++)
        if (!hop_equal(G_STRUCT_MEMBER(gpointer, a, *at), G_STRUCT_MEMBER(gpointer, b, *at)))
            return FALSE;
    return hop_equal(one->properties, other->properties) && hop_equal(one->extras, other->extras);
}

const HopRecord *hop_schema_get_initial(const HopSchema *schema)
{
    HopRecord **initial = (HopRecord **)&schema->initial;
    if (g_once_init_enter(initial)) {
        HopRecord *record = hop_node_new(&schema->node_type, schema->size);
        HOP_FOREACH_FIELD (field, schema) {
            if (hop_field_is_text(field))
                G_STRUCT_MEMBER(char *, record, field->offset) = g_ref_string_new("");
            if (field->initial && !hop_field_parse(field, record, field->initial, NULL, NULL))
                g_error("the default of %s.%s is not valid", schema->name, field->name);
        }
        record->given = 0;
        g_once_init_leave(initial, record);
    }
    return *initial;
}

gpointer hop_record_new(HopSchema *schema)
{
    return hop_node_copy(hop_schema_get_initial(schema));
}

void hop_record_set_string(gpointer record, const char **member, const char *text)
{
    char *old = (char *)*member;
    *member = g_ref_string_new(text);
    g_ref_string_release(old);
    ((HopRecord *)record)->given |= hop_member_bit(record, member);
}
