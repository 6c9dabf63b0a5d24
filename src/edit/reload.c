#include "edit/reload.h"

#include "edit/history.h"
#include "model/error.h"
#include "model/instance.h"
#include "model/merge.h"
#include "model/path.h"
#include "model/sheet.h"

/* What takes the place of the file at `path`: an image or a tileset. */
typedef struct {
    const char *path;
    HopImage *image;
    HopTileset *tileset, *base; /* as its file is, and as it was or NULL */
    gboolean by_place;
} Arrival;

static void put_tileset(HopMap *map, int index, const HopTileset *tileset)
{
    hop_replace(&((HopTilesetUse *)hop_list_edit(&map->tilesets, index))->tileset,
                hop_ref(tileset));
    hop_map_make_room(map, index, hop_tileset_span(tileset));
}

/* Puts in a tileset that knows nothing of the strays that the map's cells still name. */
static void put_with_strays(HopMap *map, int index, const HopTileset *tileset)
{
    const HopTileset *old = hop_map_get_tileset(map, index);
    g_autoptr(HopTileset) new = hop_node_copy(tileset);
    guint place;
    HOP_FOREACH (HopTile, tile, old->tiles)
        if (hop_tile_is_stray(old, tile) && hop_tile_is_stray(new, tile) &&
            !hop_list_search(new->tiles, offsetof(HopTile, id), tile->id, &place))
            hop_list_insert(&new->tiles, place, hop_ref(tile));
    put_tileset(map, index, new);
}

/* Gives a tileset the image's size and the columns of `sheet`. Tiles keep their column and row, as
 * strays where it has none, so that a sheet that shrinks and grows again loses nothing. */
static void refit(HopMap *map, int index, const HopTileset *sheet)
{
    HopTileset *tileset = hop_map_edit_tileset(map, index);
    int columns = tileset->image ? tileset->columns : 0;
    for (int id = 0; columns && id < tileset->tile_count; id++)
        if (id % columns >= sheet->columns || id / columns * sheet->columns >= sheet->tile_count)
            hop_tile_make_stray(hop_tileset_edit_tile(tileset, id), id % columns, id / columns);
    if (!tileset->image)
        tileset->image = hop_ref(sheet->image);
    HopImage *image = hop_edit(&tileset->image);
    HOP_SET(image, width, sheet->image->width);
    HOP_SET(image, height, sheet->image->height);
    tileset->columns = sheet->columns;
    tileset->tile_count = sheet->tile_count;
    hop_map_keep_art_in_place(map, index, columns);
    hop_map_make_room(map, index, hop_tileset_span(hop_map_get_tileset(map, index)));
}

static HopMap *new_holder(const HopTileset *tileset)
{
    HopMap *holder = hop_map_new();
    hop_map_add_tileset(holder, hop_ref(tileset));
    return holder;
}

/* Whether the tileset's own terrain, animations and so on name their tiles by column and row. */
static gboolean is_by_place(const HopTileset *tileset, gboolean map_is_by_place)
{
    return map_is_by_place &&
           (!*tileset->source || hop_path_has_extension(tileset->source, HOP_CHOICES("tileset")));
}

static void take_tileset(HopMap *map, int index, const Arrival *arrival)
{
    const HopTileset *theirs = arrival->tileset;
    g_autoptr(HopTileset) ours = hop_ref(hop_map_get_tileset(map, index));
    g_autoptr(HopTileset) base = ours->is_missing ? NULL : hop_ref(arrival->base);
    gboolean is_refitted = arrival->by_place && theirs->image && (ours->image || ours->is_missing);
    if (is_refitted)
        refit(map, index, theirs);
    if (is_refitted && base && is_by_place(theirs, TRUE)) {
        g_autoptr(HopMap) holder = new_holder(base);
        refit(holder, 0, theirs);
        hop_replace(&base, hop_ref(hop_map_get_tileset(holder, 0)));
        hop_replace(&ours, hop_ref(hop_map_get_tileset(map, index)));
    }
    g_autoptr(HopTileset) merged =
        base ? hop_merge(base, ours, theirs, &(gboolean){FALSE}) : hop_ref(theirs);
    put_with_strays(map, index, merged);
}

void hop_map_restore_tileset(HopMap *map, int index, const HopTileset *tileset)
{
    take_tileset(map, index, &(Arrival){.tileset = (HopTileset *)tileset, .by_place = TRUE});
}

static gboolean is_outdated(const HopImage *image, const Arrival *arrival)
{
    const HopImage *real = arrival->image;
    return image && real && g_str_equal(image->source, arrival->path) &&
           (image->width != real->width || image->height != real->height ||
            !g_str_equal(image->source, real->source));
}

static void update_image(HopImage **slot, const HopImage *real)
{
    HopImage *image = hop_edit(slot);
    HOP_SET_STRING(image, source, real->source);
    HOP_SET(image, width, real->width);
    HOP_SET(image, height, real->height);
}

static void take_sheet_image(HopMap *map, int index, const Arrival *arrival)
{
    g_autoptr(HopTileset) sheet = hop_node_copy(hop_map_get_tileset(map, index));
    int former = sheet->former_columns ? sheet->former_columns : sheet->columns;
    update_image(&sheet->image, arrival->image);
    hop_tileset_measure(sheet);
    sheet->former_columns = former == sheet->columns ? 0 : former;
    sheet->is_edited = TRUE;
    if (arrival->by_place)
        refit(map, index, sheet);
    if (is_by_place(sheet, arrival->by_place))
        update_image(&hop_map_edit_tileset(map, index)->image, arrival->image);
    else
        put_with_strays(map, index, sheet);
}

static void take_tile_images(HopMap **map, int index, const Arrival *arrival)
{
    g_autoptr(HopList) tiles = hop_ref(hop_map_get_tileset(*map, index)->tiles);
    HOP_FOREACH (HopTile, tile, tiles) {
        if (is_outdated(tile->image, arrival)) {
            HopTileset *tileset = hop_map_edit_tileset(hop_edit(map), index);
            update_image(&hop_tileset_edit_tile(tileset, tile->id)->image, arrival->image);
            hop_tileset_measure(tileset);
        }
    }
}

static void apply(HopMap **map, gconstpointer data)
{
    const Arrival *arrival = data;
    g_autoptr(HopMap) before = hop_ref(*map);
    HOP_FOREACH (HopTilesetUse, use, before->tilesets) {
        if (arrival->tileset && g_str_equal(use->tileset->source, arrival->path))
            take_tileset(hop_edit(map), (int)use_index, arrival);
        if (is_outdated(use->tileset->image, arrival))
            take_sheet_image(hop_edit(map), (int)use_index, arrival);
        take_tile_images(map, (int)use_index, arrival);
    }
    HOP_FOREACH_LAYER (placed, before)
        if (is_outdated(placed->layer->image, arrival))
            update_image(&hop_map_edit_layer(hop_edit(map), placed->layer->id)->image,
                         arrival->image);
}

static void free_arrival(gpointer data)
{
    Arrival *arrival = data;
    hop_unref(arrival->image);
    hop_unref(arrival->tileset);
    hop_unref(arrival->base);
    g_free(arrival);
}

static void amend(HopEditor *editor, Arrival arrival)
{
    hop_editor_amend(editor,
                     (HopAmendment){apply, g_memdup2(&arrival, sizeof arrival), free_arrival});
}

void hop_editor_reload_image(HopEditor *editor, const HopImage *image, gboolean by_place)
{
    amend(editor, (Arrival){image->source, hop_ref(image), .by_place = by_place});
}

/* One that was added since the last save is as its file was, until it is edited. */
static const HopTileset *find_base(const HopEditor *editor, const HopTileset *tileset)
{
    const HopTileset *saved = hop_map_find_tileset_file(editor->saved, tileset->source),
                     *ours = hop_map_find_tileset_file(editor->map, tileset->source);
    return saved ? saved : ours && ours->is_edited ? tileset : ours;
}

void hop_editor_reload_tileset(HopEditor *editor, const HopTileset *tileset, gboolean by_place)
{
    const HopTileset *base = find_base(editor, tileset);
    if (!hop_equal(base, tileset))
        amend(editor, (Arrival){tileset->source, NULL, hop_ref(tileset), hop_ref(base), by_place});
}

static void apply_template(HopMap **map, gconstpointer data)
{
    const HopTemplate *base = data;
    g_autoptr(HopMap) before = hop_ref(*map);
    HOP_FOREACH_LAYER (placed, before) {
        HopLayer *layer = NULL;
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            if (!g_str_equal(object->template_path, base->source))
                continue;
            layer = layer ? layer : hop_map_edit_layer(hop_edit(map), placed->layer->id);
            hop_object_inherit(hop_list_edit(&layer->objects, object_index), base, *map);
        }
    }
}

void hop_editor_reload_template(HopEditor *editor, const HopTemplate *base)
{
    if (editor->stamp)
        apply_template(&editor->stamp, base);
    for (int i = 0; i < HOP_STAMP_SLOTS; i++)
        if (editor->slots[i])
            apply_template(&editor->slots[i], base);
    hop_editor_amend(editor,
                     (HopAmendment){apply_template, hop_ref(base), (GDestroyNotify)hop_unref});
}

void hop_editor_locate_art(HopEditor *editor, GHashTable *found, gboolean by_place)
{
    hop_editor_begin(editor);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, found);
    for (gpointer path, art; g_hash_table_iter_next(&iter, &path, &art);) {
        gboolean is_image = hop_schema_of(art) == &hop_image_schema;
        Arrival arrival = {path, is_image ? art : NULL, is_image ? NULL : art, NULL, by_place};
        apply(&editor->map, &arrival);
        /* A stamp that named the old file would bring it back. */
        arrival.by_place = TRUE;
        for (int i = -1; i < HOP_STAMP_SLOTS; i++) {
            HopMap **stamp = i < 0 ? &editor->stamp : &editor->slots[i];
            if (*stamp)
                apply(stamp, &arrival);
        }
    }
    hop_editor_commit(editor, _("Locate Art"), NULL);
}

gboolean hop_editor_keep_art_in_place(HopEditor *editor, int index, gboolean by_place)
{
    HopMap *map = hop_editor_begin(editor);
    const HopTileset *tileset = hop_map_get_tileset(map, index);
    int former = tileset->former_columns;
    if (by_place) { /* the cells have followed already, but not the tileset's own records */
        g_autoptr(HopMap) holder = new_holder(tileset);
        hop_map_keep_art_in_place(holder, 0, former);
        put_with_strays(map, index, hop_map_get_tileset(holder, 0));
    } else {
        hop_map_keep_art_in_place(map, index, former);
    }
    return hop_editor_commit(editor, _("Keep Art in Place"), NULL);
}
