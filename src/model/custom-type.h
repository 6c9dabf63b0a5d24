/* The classes and enums that a Tiled project defines. A property names one in its `custom_type`,
 * and any other record in its class or type. */
#pragma once

#include "model/property.h"

typedef enum { HOP_CUSTOM_ENUM, HOP_CUSTOM_CLASS } HopCustomKind;
typedef enum { HOP_STORED_AS_NAME, HOP_STORED_AS_INDEX } HopEnumStorage;

/* Its `properties` are a class's members with their defaults, or by name an enum's values. */
typedef struct {
    HOP_RECORD;
    const char *name;
    HopCustomKind kind;
    HopEnumStorage storage;
    gboolean is_flags; /* several at once: names joined by commas, or a bit for each index */
    HopColor color;    /* of objects of this class */
    const char *uses;  /* what may be of this class, each between spaces: " object ", " tile " */
} HopCustomType;
HOP_DECLARE_RECORD(HopCustomType, custom_type)

const HopCustomType *hop_custom_types_find(const HopList *types, const char *name);
const HopList *hop_custom_types_get_members(const HopList *types, const char *class_name);
