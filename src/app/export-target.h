/* Where a level was last exported to. That is kept in the user's settings, so exporting never
 * changes a level, and no file from someone else can have Tilehop write somewhere unasked. */
#pragma once

#include "app/document.h"

typedef struct {
    const HopFormat *format;
    char *path;
    gboolean is_game; /* all levels of the project, into a folder */
    gboolean embeds_tilesets, detaches_templates, repeats_edges, on_save;
    double scale;
} HopExportTarget;

HopExportTarget *hop_export_target_copy(const HopExportTarget *target);
void hop_export_target_free(HopExportTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopExportTarget, hop_export_target_free)

/* The folder of the level's project, or else its own. NULL if it has no file. */
char *hop_document_dup_game_folder(HopDocument *document);

/* The one that this user chose, for the level or for its game; or NULL. */
HopExportTarget *hop_export_target_recall(HopDocument *document, gboolean is_game);
void hop_export_target_remember(HopDocument *document, const HopExportTarget *target);

/* The one that the map's file names, as Tiled's do; or NULL. Ask before writing to it. */
HopExportTarget *hop_export_target_of_map(const HopMap *map);
