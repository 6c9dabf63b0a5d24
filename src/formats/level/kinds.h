/* Which records Tilehop's own files have, and where each goes. The reader and the writer both walk
 * this table and the model's tables of fields, so a new record is one line here. */
#pragma once

#include "model/field.h"
#include "model/map.h"

#define HOP_LEVEL_VERSION 1

typedef struct {
    const char *keyword; /* NULL ends the table */
    HopSchema *schema;
    const char *leads[2];    /* the fields that follow the keyword without their names */
    const HopSchema *parent; /* NULL for those that code puts in their place */
    gsize offset;            /* of the parent's member */
    gboolean is_list;
    gsize piece; /* the offset of a map that the record holds, if it does */
} HopLevelKind;

/* The first few; layers are in the order of HopLayerKind. */
enum {
    HOP_KIND_MAP = HOP_N_LAYER_KINDS,
    HOP_KIND_USE,
    HOP_KIND_TILESET,
    HOP_KIND_PROJECT,
    HOP_KIND_PROPERTY,
    HOP_KIND_ITEM,
    HOP_KIND_EXTRA,
};
extern const HopLevelKind hop_level_kinds[];

static inline const char *hop_field_get_key(const HopField *field)
{
    return field->key ? field->key : field->name;
}

/* Whether this field and the next are written as one, like 16x16. */
static inline gboolean hop_field_starts_pair(const HopField *field)
{
    return field->key && field[1].key && g_str_equal(field->key, field[1].key);
}

/* Whether it holds the id of a tile of the tileset that the record is in. */
gboolean hop_field_names_tile(const HopField *field, const HopSchema *schema);

/* The type that a property has when its line does not say. */
HopPropertyType hop_level_guess_type(const char *value, gboolean is_quoted);
