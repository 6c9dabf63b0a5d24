/* What an inspector can be about: one or many records of the same kind, read and changed together.
 */
#pragma once

#include "edit/editor.h"

typedef enum {
    HOP_SUBJECT_MAP,
    HOP_SUBJECT_LAYER,   /* the current one */
    HOP_SUBJECT_OBJECTS, /* the selected ones */
    HOP_SUBJECT_TILES,   /* those in the stamp */
    HOP_SUBJECT_TILESET, /* the one that the palette shows */
} HopSubject;

/* Its records, good until the map changes; none if nothing of the kind is chosen. */
GPtrArray *hop_subject_list(const HopEditor *editor, HopSubject subject);

/* Between begin and commit: passes each record, writable, to `change`. */
typedef void (*HopRecordChange)(HopRecord *record, gpointer data);
void hop_subject_change(HopEditor *editor, HopSubject subject, HopRecordChange change,
                        gpointer data);

/* The properties in force, with those that come from a class, a tile or a template. */
HopList *hop_record_dup_properties(const HopMap *map, const HopRecord *record);

/* The names of the project's classes that its records may be of. */
GStrv hop_subject_list_classes(const HopMap *map, HopSubject subject);

HopRole hop_record_get_role(const HopMap *map, const HopRecord *record); /* may be unset */
gboolean hop_subject_has_role(HopSubject subject);
void hop_subject_set_role(HopEditor *editor, HopSubject subject, HopRole role); /* as one step */
