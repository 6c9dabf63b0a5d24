/* The lines of an inspector, without a window: each is a field or a custom property of a subject,
 * with its value as text. A change is checked first, reaches all the subject's records and is one
 * step. */
#pragma once

#include "edit/subject.h"

typedef enum {
    HOP_ENTRY_TEXT,
    HOP_ENTRY_LINES,
    HOP_ENTRY_NUMBER,
    HOP_ENTRY_SHARE, /* from 0 to 1 */
    HOP_ENTRY_SWITCH,
    HOP_ENTRY_CHOICE,
    HOP_ENTRY_COLOR,
    HOP_ENTRY_FILE,
    HOP_ENTRY_OBJECT,
    HOP_ENTRY_CLASS, /* these two have no value, and their members follow them */
    HOP_ENTRY_LIST,
} HopEntryKind;

/* One step down to a property. */
typedef struct {
    HopProperty *property; /* as it is in force */
    int index;             /* in a list; else -1 */
} HopPropertyStep;

typedef struct {
    HopSubject subject;
    HopEntryKind kind;
    char *label, *value;
    GStrv choices;
    gboolean is_mixed;   /* the records differ, and the value is the first one's */
    gboolean can_remove; /* an own property, or an override of a template */
    gboolean is_inherited;

    const HopField *field; /* NULL for a property */
    gsize part;            /* the offset of the member that has the field, such as a text; or 0 */
    GArray *path;          /* of HopPropertyStep */
} HopEntry;

void hop_entry_free(HopEntry *entry);

/* These add to an array of HopEntry. `records` are hop_subject_list()'s, and not empty. */
void hop_entries_add_fields(GPtrArray *entries, HopSubject subject, GPtrArray *records);
void hop_entries_add_properties(GPtrArray *entries, const HopMap *map, HopSubject subject,
                                GPtrArray *records);
/* A property that is offered whether or not it is there; `absent` has its name, type and default.
 */
HopEntry *hop_entry_of_property(const HopMap *map, HopSubject subject, GPtrArray *records,
                                const HopProperty *absent);

/* With a point for the decimal comma that much of the world types. */
char *hop_dup_typed_number(const char *text);

/* `run` is as for hop_editor_commit(). */
gboolean hop_entry_set(const HopEntry *entry, HopEditor *editor, const char *text, const char *run,
                       GError **error);
void hop_entry_remove(const HopEntry *entry, HopEditor *editor);
gboolean hop_entry_rename(const HopEntry *entry, HopEditor *editor, const char *name,
                          GError **error);

/* The names of the types that a new property can have: the plain ones, then the project's. */
GStrv hop_list_property_types(const HopMap *map);
/* To the class or list `parent`, or for NULL to the subject. `type` is a place among those names.
 */
gboolean hop_editor_add_property(HopEditor *editor, HopSubject subject, const HopEntry *parent,
                                 const char *name, guint type, GError **error);

/* For entry-*.c. `data` is the entry. */
gboolean hop_field_entry_set(const HopEntry *entry, HopEditor *editor, const char *text,
                             GError **error);
gboolean hop_property_entry_set(const HopEntry *entry, HopEditor *editor, const char *text,
                                GError **error);
void hop_field_entry_reset(HopRecord *record, gpointer data);
void hop_property_entry_remove(HopRecord *record, gpointer data);
