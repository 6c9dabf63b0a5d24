/* Atlas packing. A sheet keeps its columns. Separate images and colours become one sheet for each
 * size, because every engine can cut a grid and few can do more. */
#include "export/engines.h"

#include "model/error.h"
#include "model/gids.h"
#include "model/path.h"
#include "model/value.h"

#include <math.h>

typedef struct {
    HopMap *map;
    HopBundle *bundle;
    const HopExport *export;
    GError **error;
    HopCell *gids; /* the new one for each old one; 0 for none */
    guint n_gids;
    HopCell next;
    GHashTable *names; /* of the sheets so far */
    gboolean has_lost_tiles;
} Packer;

/* Tiles of one size from one tileset. */
typedef struct {
    const HopTilesetUse *use;
    int width, height, columns;
    GArray *ids;
} Sheet;

/* A tile without art, such as a plain grid's symbol, is clear: it may still have a role. */
static HopTileArt art_of(const HopTileset *tileset, int id)
{
    HopTileArt art;
    if (!hop_tileset_get_art(tileset, id, &art))
        art = (HopTileArt){.area = {0, 0, tileset->tile_width, tileset->tile_height}};
    art.area.width = MAX(art.area.width, 1);
    art.area.height = MAX(art.area.height, 1);
    return art;
}

static void describe_image(GString *key, const HopBundle *bundle, const HopImage *image)
{
    g_autofree char *name =
        image->data
            ? g_compute_checksum_for_data(G_CHECKSUM_SHA256, image->data->data, image->data->length)
            : hop_path_relative(bundle->folder, image->source);
    g_string_append_printf(key, "%s %x\n", name, image->color_key);
}

/* Says what is where in the sheet, but not how it looks: a file keeps its name when its art is
 * redrawn, and gets another when levels that were exported before would not fit it. */
static char *dup_key(const Packer *packer, const Sheet *sheet)
{
    GString *key = g_string_new(NULL);
    const HopImage *last = NULL;
    g_string_printf(key, "%d %d\n", sheet->columns, packer->export->repeats_edges);
    for (guint i = 0; i < sheet->ids->len; i++) {
        HopTileArt art = art_of(sheet->use->tileset, g_array_index(sheet->ids, int, i));
        if (art.image && art.image != last)
            describe_image(key, packer->bundle, last = art.image);
        const gint64 numbers[] = {art.area.x, art.area.y, art.area.width, art.area.height,
                                  art.color};
        for (gsize j = 0; j < G_N_ELEMENTS(numbers); j++)
            hop_append_int(g_string_append_c(key, ' '), numbers[j]);
        g_string_append_c(key, '\n');
    }
    return g_string_free(key, FALSE);
}

static void repeat_edges(GdkPixbuf *atlas, HopRect at)
{
    int right = at.x + at.width - 1, bottom = at.y + at.height - 1;
    gdk_pixbuf_copy_area(atlas, at.x, at.y, at.width, 1, atlas, at.x, at.y - 1);
    gdk_pixbuf_copy_area(atlas, at.x, bottom, at.width, 1, atlas, at.x, bottom + 1);
    gdk_pixbuf_copy_area(atlas, at.x, at.y - 1, 1, at.height + 2, atlas, at.x - 1, at.y - 1);
    gdk_pixbuf_copy_area(atlas, right, at.y - 1, 1, at.height + 2, atlas, right + 1, at.y - 1);
}

static void draw_tile(GdkPixbuf *atlas, HopRect at, const HopTileArt *art, GdkPixbuf *pixels)
{
    if (!art->image) {
        hop_pixels_fill(atlas, at, art->color);
        return;
    }
    HopRect from = hop_rect_intersect(
        art->area, (HopRect){0, 0, gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels)});
    if (!hop_rect_is_empty(from))
        gdk_pixbuf_copy_area(pixels, from.x, from.y, from.width, from.height, atlas,
                             at.x + from.x - art->area.x, at.y + from.y - art->area.y);
}

/* A PNG file that needs no change is copied, which is quick and keeps it small. */
static GBytes *dup_png(const HopImage *image, GError **error)
{
    g_autoptr(GBytes) bytes =
        image->data || image->color_key ? NULL : hop_file_read(image->source, NULL);
    if (bytes && g_str_has_prefix(g_bytes_get_data(bytes, NULL), "\x89PNG"))
        return g_steal_pointer(&bytes);
    g_autoptr(GdkPixbuf) pixels = hop_image_load(image, error);
    return pixels ? hop_pixels_to_png(pixels, error) : NULL;
}

/* Tiles that are parts of one file each have a record of it. */
static gboolean is_same_image(const HopImage *one, const HopImage *other)
{
    return one == other ||
           (one && other && one->data == other->data && one->color_key == other->color_key &&
            g_str_equal(one->source, other->source));
}

/* By file, so that each is decoded once however its parts are mixed with those of others. */
static int compare_by_image(gconstpointer a, gconstpointer b, gpointer data)
{
    const Sheet *sheet = data;
    const int *ids = (int *)sheet->ids->data;
    const HopImage *one = art_of(sheet->use->tileset, ids[*(int *)a]).image;
    const HopImage *other = art_of(sheet->use->tileset, ids[*(int *)b]).image;
    return strcmp(one ? one->source : "", other ? other->source : "");
}

static GBytes *draw_sheet(const Packer *packer, const Sheet *sheet, const HopTileset *packed)
{
    const HopTileset *old = sheet->use->tileset;
    const HopImage *size = packed->image, *loaded = NULL;
    if (old->image && old->image->width == size->width && old->image->height == size->height &&
        old->margin == packed->margin && old->spacing == packed->spacing && !packed->margin)
        return dup_png(old->image, packer->error);
    g_autoptr(GdkPixbuf) atlas = hop_pixels_new(size->width, size->height);
    g_autoptr(GdkPixbuf) pixels = NULL;
    g_autofree int *order = g_new(int, sheet->ids->len);
    for (guint i = 0; i < sheet->ids->len; i++)
        order[i] = (int)i;
    g_qsort_with_data(order, (int)sheet->ids->len, sizeof *order, compare_by_image,
                      (gpointer)sheet);
    for (guint done = 0; done < sheet->ids->len; done++) {
        int i = order[done];
        HopTileArt art = art_of(old, g_array_index(sheet->ids, int, i));
        if (art.image && !is_same_image(art.image, loaded)) {
            g_clear_object(&pixels);
            if (!(pixels = hop_image_load(loaded = art.image, packer->error)))
                return NULL;
        }
        HopRect place = art_of(packed, i).area;
        draw_tile(atlas, place, &art, pixels);
        if (packer->export->repeats_edges)
            repeat_edges(atlas, place);
    }
    return hop_pixels_to_png(atlas, packer->error);
}

static gboolean write_sheet(const Packer *packer, const Sheet *sheet, HopTileset *packed)
{
    int border = packer->export->repeats_edges;
    gint64 rows = (sheet->ids->len + sheet->columns - 1) / sheet->columns;
    gint64 width = (gint64)sheet->columns * (sheet->width + 2 * border);
    gint64 height = rows * (sheet->height + 2 * border);
    if (MAX(width, height) > HOP_MAX_IMAGE_SIDE)
        return hop_fail(packer->error, HOP_ERROR_LIMIT,
                        _("the atlas for “%s” would be past the limit of %d pixels a side"),
                        packed->name, HOP_MAX_IMAGE_SIDE);
    g_autofree char *key = dup_key(packer, sheet);
    g_autofree char *name = hop_bundle_name_art(packer->bundle, packed->name, "png", key);
    g_autofree char *path = hop_bundle_dup_path(packer->bundle, name);
    hop_replace(&packed->image, hop_image_new());
    HOP_SET_STRING(packed->image, source, path);
    HOP_SET(packed->image, width, (int)width);
    HOP_SET(packed->image, height, (int)height);
    HOP_SET(packed, tile_width, sheet->width);
    HOP_SET(packed, tile_height, sheet->height);
    HOP_SET(packed, margin, border);
    HOP_SET(packed, spacing, 2 * border);
    hop_tileset_measure(packed);
    if (g_hash_table_contains(packer->bundle->written, name))
        return TRUE;
    g_autoptr(GBytes) png = draw_sheet(packer, sheet, packed);
    return png && hop_bundle_put(packer->bundle, name, png, packer->error);
}

static HopCell new_gid(const Packer *packer, gint64 old)
{
    return old >= 0 && old < packer->n_gids ? packer->gids[old] : 0;
}

static void move_frames(const Packer *packer, const Sheet *sheet, HopTile *tile)
{
    for (guint i = 0; i < hop_list_length(tile->frames); i++) {
        HopFrame *frame = hop_list_edit(&tile->frames, i);
        HopCell gid = new_gid(packer, (gint64)sheet->use->first_gid + frame->tile);
        frame->tile = (int)(gid - packer->next);
        if (gid < packer->next) {
            hop_note(packer->export->notes,
                     _("in “%s”, animations with missing frames or frames of several sizes are "
                       "left out"),
                     sheet->use->tileset->name);
            hop_replace(&tile->frames, NULL);
        }
    }
}

static void move_tiles(Packer *packer, const Sheet *sheet, HopTileset *packed)
{
    const int *ids = (int *)sheet->ids->data;
    for (guint i = 0; i < sheet->ids->len; i++)
        if ((guint)sheet->use->first_gid + ids[i] < packer->n_gids)
            packer->gids[sheet->use->first_gid + ids[i]] = packer->next + i;
    for (guint i = 0; i < sheet->ids->len; i++) {
        const HopTile *old = hop_tileset_find_tile(sheet->use->tileset, ids[i]);
        if (!old)
            continue;
        HopTile *tile = hop_tileset_edit_tile(packed, (int)i);
        HOP_SET_STRING(tile, type, old->type);
        hop_replace(&tile->properties, hop_ref(old->properties));
        hop_replace(&tile->collision, hop_ref(old->collision));
        hop_replace(&tile->frames, hop_ref(old->frames));
        move_frames(packer, sheet, tile);
    }
}

static gboolean add_sheet(Packer *packer, const Sheet *sheet)
{
    const HopTileset *old = sheet->use->tileset;
    g_autoptr(HopTileset) packed = hop_tileset_new();
    HOP_SET_STRING(packed, name, *old->name ? old->name : "tiles");
    for (int number = 2; !g_hash_table_add(packer->names, g_strdup(packed->name)); number++) {
        g_autofree char *name = g_strdup_printf("%s-%d", old->name, number);
        HOP_SET_STRING(packed, name, name);
    }
    HOP_SET_STRING(packed, class_name, old->class_name);
    HOP_SET(packed, object_alignment, old->object_alignment);
    HOP_SET(packed, offset_x, old->offset_x);
    HOP_SET(packed, offset_y, old->offset_y);
    packed->properties = hop_ref(old->properties);
    if (old->render_size == HOP_RENDER_SIZE_GRID &&
        (sheet->width != packer->map->tile_width || sheet->height != packer->map->tile_height))
        hop_note(packer->export->notes,
                 _("the tiles of “%s” are drawn at their own size, not at the grid’s"), old->name);
    if (g_cancellable_set_error_if_cancelled(packer->export->cancellable, packer->error) ||
        !write_sheet(packer, sheet, packed))
        return FALSE;
    move_tiles(packer, sheet, packed);
    HopTilesetUse *use = hop_list_append(&packer->map->tilesets, hop_tileset_use_new());
    HOP_SET(use, first_gid, (int)packer->next);
    packer->next += packed->tile_count;
    use->tileset = g_steal_pointer(&packed);
    return TRUE;
}

static void clear_sheet(gpointer sheet)
{
    g_array_unref(((Sheet *)sheet)->ids);
}

static void file_by_size(GArray *sheets, const HopTilesetUse *use, int id)
{
    HopRect size = art_of(use->tileset, id).area;
    guint i = 0;
    while (i < sheets->len && (g_array_index(sheets, Sheet, i).width != size.width ||
                               g_array_index(sheets, Sheet, i).height != size.height))
        i++;
    if (i == sheets->len)
        g_array_append_vals(
            sheets, &(Sheet){use, size.width, size.height, 0, g_array_new(FALSE, FALSE, sizeof id)},
            1);
    g_array_append_val(g_array_index(sheets, Sheet, i).ids, id);
}

static gboolean pack_tileset(Packer *packer, const HopTilesetUse *use)
{
    const HopTileset *tileset = use->tileset;
    g_autoptr(GArray) sheets = g_array_new(FALSE, FALSE, sizeof(Sheet));
    g_array_set_clear_func(sheets, clear_sheet);
    if (tileset->image && !hop_image_measure(tileset->image, &(int){0}, &(int){0}, packer->error))
        return FALSE;
    for (int id = 0; tileset->image && tileset->columns && id < tileset->tile_count; id++)
        file_by_size(sheets, use, id);
    HOP_FOREACH (HopTile, tile, tileset->image ? NULL : tileset->tiles)
        file_by_size(sheets, use, tile->id);
    for (guint i = 0; i < sheets->len; i++) {
        Sheet *sheet = &g_array_index(sheets, Sheet, i);
        sheet->columns = tileset->image ? tileset->columns : (int)ceil(sqrt(sheet->ids->len));
        if (!add_sheet(packer, sheet))
            return FALSE;
    }
    return TRUE;
}

static gboolean place_picture(const Packer *packer, HopLayer *layer)
{
    const HopImage *old = layer->image;
    g_autoptr(HopImage) image = hop_image_new();
    if (!hop_image_measure(old, &image->width, &image->height, packer->error))
        return FALSE;
    g_autoptr(GString) key = g_string_new(NULL);
    describe_image(key, packer->bundle, old);
    g_autofree char *stem = hop_path_dup_stem(old->data ? "picture" : old->source);
    g_autofree char *name = hop_bundle_name_art(packer->bundle, stem, "png", key->str);
    g_autofree char *path = hop_bundle_dup_path(packer->bundle, name);
    if (!g_hash_table_contains(packer->bundle->written, name)) {
        g_autoptr(GBytes) png = dup_png(old, packer->error);
        if (!png || !hop_bundle_put(packer->bundle, name, png, packer->error))
            return FALSE;
    }
    HOP_SET_STRING(image, source, path);
    hop_replace(&layer->image, g_steal_pointer(&image));
    return TRUE;
}

static HopCell renumber(HopCell cell, gpointer data)
{
    Packer *packer = data;
    HopCell gid = new_gid(packer, HOP_CELL_GID(cell));
    packer->has_lost_tiles |= !gid;
    return gid ? gid | (cell & HOP_CELL_FLAGS) : 0;
}

gboolean hop_map_pack(HopMap *map, HopBundle *bundle, const HopExport *export, GError **error)
{
    g_autoptr(HopMap) before = hop_node_copy(map);
    guint n_gids = hop_map_gid_limit(map);
    g_autofree HopCell *gids = g_new0(HopCell, n_gids);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Packer packer = {map, bundle, export, error, gids, n_gids, 1, names};
    hop_replace(&map->tilesets, NULL);
    HOP_FOREACH (HopTilesetUse, use, before->tilesets)
        if (!pack_tileset(&packer, use))
            return FALSE;
    HOP_FOREACH (HopLayer, layer, before->layers) {
        if (!layer->image)
            continue;
        HopLayer *own = hop_list_edit(&map->layers, layer_index);
        if (!layer->image->data && !*layer->image->source)
            hop_replace(&own->image, NULL);
        else if (!place_picture(&packer, own))
            return FALSE;
    }
    hop_map_remap(map, renumber, &packer);
    if (packer.has_lost_tiles)
        hop_note(export->notes, _("tiles that their tileset does not have are left out"));
    return TRUE;
}
