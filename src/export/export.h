/* All that a map can be written as: the formats that Tilehop also reads, those that it only exports
 * to, and the engines, which get art beside their levels. The command line and the window both go
 * through here. It may run on any thread, and never changes the map. */
#pragma once

#include "formats/format.h"

#include <gio/gio.h>

extern const HopFormat hop_lua_format, hop_pytmx_format;
extern const HopFormat hop_png_format;

GPtrArray *hop_export_list_formats(void); /* of HopFormat */

/* By its name or, if that is NULL, by the extension of `path`. NULL if there is none. */
const HopFormat *hop_export_find_format(const char *name, const char *path);

/* A format without `extensions` is written to a folder. */
gboolean hop_export_packs_art(const HopFormat *format);

typedef struct {
    const HopFormat *format;
    gboolean embeds_tilesets, detaches_templates;
    gboolean repeats_edges; /* of tiles, where the format packs art */
    double scale;           /* of a picture; 0 is 1 */
    GPtrArray *notes;
    GCancellable *cancellable; /* may be NULL */

    /* For a whole game. */
    GHashTable *open_maps; /* by hop_export_dup_level_key(): taken in the place of files; or NULL */
    gboolean (*adjust)(HopMap *map, gconstpointer data, GError **error); /* may be NULL */
    gconstpointer data;
    int n_done, n_levels; /* to be read atomically */
} HopExport;

/* `part` is as in HopLoad. */
char *hop_export_dup_level_key(const char *path, int part);

/* `source` is the map's file, or NULL if it has none. */
gboolean hop_export_map(HopExport *export, const HopMap *map, const char *source, const char *path,
                        GError **error);

/* Writes all levels in and below a folder, or those of a file that has several, into a folder, with
 * a list of them. */
gboolean hop_export_game(HopExport *export, const char *from, const char *folder, GError **error);
