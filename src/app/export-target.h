/* Where a level or a game is exported to. A team shares that in the project file, and a Tiled map
 * may name a place too. But no file from someone else may have Tilehop write somewhere unasked, so
 * the last export that this user made is also kept in their settings, and only its place is
 * trusted. */
#pragma once

#include "app/document.h"

typedef struct {
    const HopFormat *format;
    char *path;
    gboolean is_game;   /* all levels of the project, into a folder */
    gboolean is_shared; /* it is the project's, and follows changes there */
    gboolean embeds_tilesets, detaches_templates, repeats_edges, on_save;
    double scale;
} HopExportTarget;

HopExportTarget *hop_export_target_copy(const HopExportTarget *target);
void hop_export_target_free(HopExportTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopExportTarget, hop_export_target_free)

/* Where its path leads. A link comes with a project as readily as a path does. */
char *hop_export_target_dup_place(const HopExportTarget *target);

/* The folder of the level's project, or else its own. NULL if it has no file. */
char *hop_document_dup_game_folder(HopDocument *document);

/* That of the level or of its game; or NULL. Ask before writing to one that is not trusted. */
HopExportTarget *hop_export_target_find(HopDocument *document, gboolean is_game,
                                        gboolean *is_trusted);

void hop_export_target_remember(HopDocument *document, const HopExportTarget *target);
/* Puts it into the level's project, as an edit. The level must have a file. */
void hop_export_target_share(HopDocument *document, const HopExportTarget *target);
