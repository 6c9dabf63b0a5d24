/* Every format behind one table, and the only way in and out for a map, a tileset or a project.
 * Paths are absolute. All of it may run on any thread. */
#pragma once

#include "formats/links.h"
#include "model/file.h"
#include "model/map.h"

/* What a load or a save has to tell the user without failing: a missing image, a field that the
 * format dropped. `notes` is an array of strings, or NULL; a note that is there is not repeated. */
void hop_note(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A file being read. */
typedef struct {
    const char *path, *folder;
    GBytes *bytes;
    const char *text; /* valid UTF-8 with a NUL after it, past any byte order mark */
    gsize length;
    const HopProject *project;
    int part; /* which level of a file that has several, from 1; 0 if none was chosen */
    GPtrArray *notes;
    HopLinks *links;
    HopNode **memo; /* as in HopLoad */
} HopInput;

/* Fails unless `part` is one of the `count` levels of a file, or there is no choice to make. */
gboolean hop_check_part(int part, int count, GError **error);

typedef struct HopSave HopSave;

/* Any of the functions may be NULL. */
typedef struct {
    const char *name;              /* for --to */
    const char *label;             /* to be translated */
    const char *const *extensions; /* of maps, the usual one first */
    const char *const *tileset_extensions;
    gboolean (*recognises)(const HopInput *input); /* by content, which counts before the name */
    GStrv (*list_parts)(const HopInput *input, GError **error);
    HopMap *(*read)(const HopInput *input, GError **error);
    HopTileset *(*read_tileset)(const HopInput *input, GError **error);
    /* Fails with HOP_ERROR_LOSSY rather than drop what the user made. */
    gboolean (*write)(const HopMap *map, HopOutput *output, GPtrArray *notes, GError **error);
    gboolean (*write_tileset)(const HopTileset *tileset, HopOutput *output, GPtrArray *notes,
                              GError **error);
    HopTemplate *(*read_template)(const HopInput *input, GError **error); /* with its object */
    /* Just before the file takes its place: stores elsewhere what the file itself cannot hold. */
    gboolean (*write_beside)(const HopMap *map, const char *path, const HopSave *save,
                             GError **error);
} HopFormat;

extern const HopFormat *const hop_formats[]; /* ended by NULL */

const HopFormat *hop_format_by_name(const char *name);
const HopFormat *hop_format_by_extension(const char *path);
const HopFormat *hop_tileset_format_of(const char *path); /* by its extension too */

typedef struct {
    int part; /* as in HopInput */
    GPtrArray *notes;
    const HopFormat *format; /* set to the one that the file was in */
    /* To read many parts of a file: a slot, empty at first, where its format may keep it parsed. */
    HopNode **memo;
    const char *copy; /* a file to read in the place of `path`, such as git makes; or NULL */
} HopLoad;

/* Reads a map with its tilesets, templates and project; `load` may be NULL. A file of several
 * levels fails with HOP_ERROR_AMBIGUOUS until one is chosen. Missing art is a note, and no error.
 */
HopMap *hop_load_map(const char *path, HopLoad *load, GError **error);
GStrv hop_list_parts(const char *path, GError **error); /* their names; part 1 comes first */
HopTileset *hop_load_tileset(const char *path, GPtrArray *notes, GError **error);

/* For links.c: files that are read as a part of another. */
HopTileset *hop_load_linked_tileset(const char *path, HopLinks *links, GPtrArray *notes,
                                    GError **error);
HopTemplate *hop_load_linked_template(const char *path, HopLinks *links, GPtrArray *notes,
                                      GError **error);

struct HopSave {
    const HopFormat *format; /* NULL goes by the extension */
    /* The map as it was last loaded or saved. With it, the tilesets and the project that have
     * changed since are written too; without it, no file that the map came from is touched. */
    const HopMap *before;
    GPtrArray *notes;
    const char *copy; /* as in HopLoad: it gets what `path` would have */
};

gboolean hop_save_map(const HopMap *map, const char *path, const HopSave *save, GError **error);
gboolean hop_save_tileset(const HopTileset *tileset, const char *path, GPtrArray *notes,
                          GError **error);
