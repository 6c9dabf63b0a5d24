/* What a draft calls each kind of record, and the members that its table of fields leaves out.
 * Stored drafts have these names, so none of them may change. */
#pragma once

#include "formats/node-log.h"

typedef struct {
    const char *name; /* NULL ends a table */
    gsize offset;
    HopLogKind kind;
    const HopSchema *schema; /* of the record or the list's items; NULL there takes any layer */
    gboolean is_required;
} HopNamedChild;

typedef struct {
    const char *name;
    HopSchema *schema;
    const HopNamedChild *children; /* or NULL */
    const HopField *state;         /* what no file says; or NULL */
} HopNamedKind;

extern const HopNamedChild hop_common_children[]; /* of every record */

const HopNamedKind *hop_named_kind_of(const HopSchema *schema);
const HopNamedKind *hop_named_kind_find(const char *name); /* or NULL */
