/* Three-way merging of records, by field, property and list item. It knows nothing of cells or ids:
 * it is what saving a shared file needs, and what merging maps builds on.
 *
 * Where both sides changed one thing, ours wins and `has_conflict` is set; it is never cleared.
 * So the other version is the same call with the sides swapped. */
#pragma once

#include "model/record.h"

/* Any of the three may be NULL, for what is absent. Returns a reference, or NULL. */
gpointer hop_merge(gconstpointer base, gconstpointer ours, gconstpointer theirs,
                   gboolean *has_conflict);

/* The fields, properties and extras of records of one kind; the rest is as in ours. */
gpointer hop_merge_head(gconstpointer base, gconstpointer ours, gconstpointer theirs,
                        gboolean *has_conflict);

/* Gives a reference to the merged item, or NULL to leave it out. */
typedef gpointer (*HopMergeItem)(gconstpointer base, gconstpointer ours, gconstpointer theirs,
                                 gpointer data);

/* Pairs the items by id or name, and keeps what each side did to their order. */
HopList *hop_merge_lists(const HopList *base, const HopList *ours, const HopList *theirs,
                         HopMergeItem merge_item, gpointer data);

/* A list's items by what pairs them, and that for each item in order. */
typedef struct {
    GHashTable *items;
    GPtrArray *keys;
} HopKeyed;

HopKeyed hop_keyed_new(const HopList *list);
void hop_keyed_clear(HopKeyed *keyed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopKeyed, hop_keyed_clear)

/* Whether the items that both have come in different orders. */
gboolean hop_keyed_is_reordered(const HopKeyed *before, const HopKeyed *after);
