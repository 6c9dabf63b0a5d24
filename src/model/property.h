/* What any record can carry beside its fields: custom properties, and extras. */
#pragma once

#include "model/record.h"

typedef enum {
    HOP_PROPERTY_STRING,
    HOP_PROPERTY_INT,
    HOP_PROPERTY_FLOAT,
    HOP_PROPERTY_BOOL,
    HOP_PROPERTY_COLOR,
    HOP_PROPERTY_FILE,
    HOP_PROPERTY_OBJECT,
    HOP_PROPERTY_CLASS,
    HOP_PROPERTY_LIST,
} HopPropertyType;

/* A class's members and a list's nameless items are the property's own `properties`. */
typedef struct {
    HOP_RECORD;
    const char *name;
    HopPropertyType type;
    const char *custom_type; /* the name of a class or an enum */
    const char *value;       /* as Tiled's XML spells it; a file's path is resolved */
} HopProperty;
HOP_DECLARE_RECORD(HopProperty, property)

extern const char *const hop_property_type_names[];

/* Whether it has members or items in the place of a value. */
static inline gboolean hop_property_is_compound(const HopProperty *property)
{
    return property->type == HOP_PROPERTY_CLASS || property->type == HOP_PROPERTY_LIST;
}

const HopProperty *hop_properties_find(const HopList *properties, const char *name);
const char *hop_properties_get(const HopList *properties, const char *name); /* NULL if absent */

/* Takes the property. It replaces its namesake, or goes in by the order of names. */
void hop_properties_put(HopList **properties, const HopProperty *property);
void hop_properties_set(HopList **properties, const char *name, HopPropertyType type,
                        const char *value);
void hop_properties_remove(HopList **properties, const char *name);

/* Adds those of `others` that have no namesake yet. */
void hop_properties_inherit(HopList **properties, const HopList *others);

/* What a file said that the model has no field for, kept so that it can be written back. */
typedef enum {
    HOP_EXTRA_COMMENT,   /* one line, which stands before its record */
    HOP_EXTRA_ATTRIBUTE, /* `name` and its `text` */
    HOP_EXTRA_XML,       /* a child element, whole */
    HOP_EXTRA_JSON,      /* `name` and its value in JSON */
} HopExtraKind;

typedef struct {
    HOP_RECORD;
    HopExtraKind kind;
    const char *place; /* the part of the record that held it; "" for the record itself */
    const char *name;
    const char *text;
} HopExtra;
HOP_DECLARE_RECORD(HopExtra, extra)

void hop_extras_add(HopList **extras, HopExtraKind kind, const char *place, const char *name,
                    const char *text);
