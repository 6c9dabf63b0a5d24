/* The properties that mark what a map keeps of a conflict. */
#pragma once

#include "model/field.h"

#define HOP_MERGE_PREFIX "merge-"
#define HOP_MERGE_KEEPS HOP_MERGE_PREFIX "keeps"     /* one of the words below */
#define HOP_MERGE_TARGET HOP_MERGE_PREFIX "target"   /* an id, or a tileset's name */
#define HOP_MERGE_SIDE HOP_MERGE_PREFIX "side"       /* that removed or cropped: ours or theirs */
#define HOP_MERGE_MARGINS HOP_MERGE_PREFIX "margins" /* to crop: left, top, right, bottom */
#define HOP_MERGE_ORDER HOP_MERGE_PREFIX "order"     /* their ids in the target, bottom first */

#define HOP_KEEPS_CONFLICTS "conflicts" /* a layer that only holds others, or objects */
#define HOP_KEEPS_THEIRS "theirs"
#define HOP_KEEPS_REMOVAL "removal"
#define HOP_KEEPS_CELLS "cells" /* a group of two tile layers: ours, then theirs */
#define HOP_KEEPS_MAP "map"
#define HOP_KEEPS_ORDER "order"
#define HOP_KEEPS_SIZE "size"

/* The property that holds their value of one of the map's fields. */
static inline char *hop_merge_dup_field_name(const HopField *field)
{
    return g_strconcat(HOP_MERGE_PREFIX "field-", field->place ? field->place : "", field->name,
                       NULL);
}
