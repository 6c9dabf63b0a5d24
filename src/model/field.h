/* Reading and writing a record's members through its table of fields. */
#pragma once

#include "model/record.h"

#define HOP_FOREACH_FIELD(field, schema)                                                           \
    for (const HopField *field = (schema)->fields; field->name; field++)

/* By Tiled's name, within `place` (NULL for the record's own element). */
const HopField *hop_schema_find_field(const HopSchema *schema, const char *place, const char *name);

static inline gboolean hop_field_is_text(const HopField *field)
{
    return field->type == HOP_TYPE_STRING || field->type == HOP_TYPE_PATH;
}

/* As HOP_BIT() gives it for the member. */
static inline guint64 hop_field_bit(const HopField *field)
{
    return hop_offset_bit(field->offset);
}

/* Whether a file has to say it: an override in a template's instance, else not the default. */
gboolean hop_field_is_stated(const HopField *field, gconstpointer record);
gboolean hop_field_is_given(const HopField *field, gconstpointer record);
gboolean hop_field_equal(const HopField *field, gconstpointer a, gconstpointer b);

/* In its value, or in whether it is stated. */
gboolean hop_field_differs(const HopField *field, gconstpointer a, gconstpointer b);

/* The value, and whether it is given. */
void hop_field_copy(const HopField *field, gpointer to, gconstpointer from);

static inline const char *hop_field_get_text(const HopField *field, gconstpointer record)
{
    return G_STRUCT_MEMBER(const char *, record, field->offset);
}

/* For all types but the two of text. A refused value leaves the record as it was. */
double hop_field_get_number(const HopField *field, gconstpointer record);
gboolean hop_field_set_number(const HopField *field, gpointer record, double value, GError **error);

/* Paths are relative to `folder`, or as they are in memory when that is NULL. */
gboolean hop_field_parse(const HopField *field, gpointer record, const char *text,
                         const char *folder, GError **error);
void hop_field_append(const HopField *field, gconstpointer record, const char *folder,
                      GString *text);
