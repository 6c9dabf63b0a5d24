/* What every reader needs while one file loads: the other files that it names, each read once, and
 * the totals that count against the limits.
 *
 * A file that cannot be read is a note and a placeholder, never an error, so that a map opens and
 * saves with nothing lost while its art is away. A file that names itself, however indirectly,
 * meets its own placeholder. */
#pragma once

#include "model/map.h"

typedef struct HopLinks HopLinks;

HopLinks *hop_links_new(GPtrArray *notes);
void hop_links_free(HopLinks *links);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopLinks, hop_links_free)

HopTileset *hop_links_dup_tileset(HopLinks *links, const char *path); /* in any format */

/* Gives the image its real size. If it cannot be read it keeps the size that it has: FALSE. */
gboolean hop_links_measure_image(HopLinks *links, HopImage *image);

/* Gives each instance its `base`, and from that all that it does not override; a template's
 * tileset joins the map. hop_load_map() does this, so a reader sets only `template_path`. */
void hop_links_apply_templates(HopLinks *links, HopMap *map);

/* Each adds to its total, and fails past the limit. Count before allocating. */
gboolean hop_links_count_cells(HopLinks *links, gint64 count, GError **error);
gboolean hop_links_count_objects(HopLinks *links, gint64 count, GError **error);

/* For writers: whether the map's file holds the whole tileset, rather than naming its source.
 * Built-in art cannot be written, so once it is edited it goes into the map. */
gboolean hop_tileset_is_embedded(const HopTileset *tileset);
