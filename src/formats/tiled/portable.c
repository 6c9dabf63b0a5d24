#include "formats/tiled/portable.h"

#include "formats/templates.h"
#include "formats/tiled/writer.h"
#include "model/path.h"

#include <glib/gstdio.h>

#define OWN "tilehop:"
#define GENERATED OWN "generated" /* holds the checksum of the image that was made */
#define COLUMNS OWN "columns"
#define CHECKSUM_LENGTH 16

#define SHEET_COLUMNS 16
#define MAX_SHEET_PIXELS (4096 * 4096)

typedef struct {
    const char *folder;
    gboolean may_embed_images;
    GError **error;
    gboolean is_from_tiled; /* which then has a plug-in for any Aseprite file that it names */
} Export;

static char *dup_checksum(GBytes *bytes)
{
    char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    checksum[CHECKSUM_LENGTH] = '\0';
    return checksum;
}

/* Under the first name that is free, or whose file has these bytes already. */
static gboolean place_file(const Export *export, HopImage *image, GBytes *bytes, const char *stem,
                           const char *extension)
{
    for (int number = 1;; number++) {
        g_autofree char *suffix = number > 1 ? g_strdup_printf("-%d", number) : g_strdup("");
        g_autofree char *name = g_strconcat(stem, suffix, ".", extension, NULL);
        g_autofree char *path = g_build_filename(export->folder, name, NULL);
        GStatBuf status;
        gboolean exists = g_lstat(path, &status) == 0;
        g_autoptr(GBytes) there = exists ? hop_file_read(path, NULL) : NULL;
        if (exists && !(there && g_bytes_equal(there, bytes)))
            continue;
        HOP_SET_STRING(image, source, path);
        return exists || hop_file_write(path, g_bytes_get_data(bytes, NULL),
                                        g_bytes_get_size(bytes), export->error);
    }
}

/* The bytes for a file, if Tiled cannot read the image where it is. Missing art keeps its name. */
static GBytes *dup_if_unreadable(const Export *export, const HopImage *image)
{
    if (image->data)
        return export->may_embed_images ? NULL
                                        : g_bytes_new(image->data->data, image->data->length);
    if (hop_path_is_builtin(image->source))
        return hop_file_read(image->source, NULL);
    if (export->is_from_tiled ||
        !hop_path_has_extension(image->source, HOP_CHOICES("ase", "aseprite")))
        return NULL;
    g_autoptr(GdkPixbuf) pixels = hop_image_load(image, NULL);
    return pixels ? hop_pixels_to_png(pixels, NULL) : NULL;
}

static gboolean place_image(const Export *export, HopImage **slot)
{
    const HopImage *old = *slot;
    g_autoptr(GBytes) bytes = old ? dup_if_unreadable(export, old) : NULL;
    if (!bytes)
        return TRUE;
    g_autofree char *stem = old->data ? dup_checksum(bytes) : hop_path_dup_stem(old->source);
    g_autofree char *extension = g_strdup(old->data && *old->format ? old->format : "png");
    HopImage *image = hop_edit(slot);
    hop_replace(&image->data, NULL);
    HOP_SET_STRING(image, format, "");
    return place_file(export, image, bytes, stem,
                      g_strcanon(extension, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'));
}

static gboolean place_colors(const Export *export, GdkPixbuf *pixels, const char *stem,
                             HopImage **image, HopList **properties)
{
    g_autoptr(GBytes) bytes = hop_pixels_to_png(pixels, export->error);
    if (!bytes)
        return FALSE;
    g_autofree char *checksum = dup_checksum(bytes);
    hop_properties_set(properties, GENERATED, HOP_PROPERTY_STRING, checksum);
    *image = hop_image_new();
    HOP_SET(*image, width, gdk_pixbuf_get_width(pixels));
    HOP_SET(*image, height, gdk_pixbuf_get_height(pixels));
    return place_file(export, *image, bytes, stem, "png");
}

/* The size of the one sheet that can stand for a tileset of colours; empty if none can. */
static HopRect measure_color_sheet(const HopTileset *tileset)
{
    gboolean has_color = FALSE;
    HOP_FOREACH (HopTile, tile, tileset->image ? NULL : tileset->tiles) {
        if (tile->image || tile->width || tile->height)
            return (HopRect){0};
        has_color |= tile->color != 0;
    }
    gint64 span = hop_tileset_span(tileset), rows = (span + SHEET_COLUMNS - 1) / SHEET_COLUMNS;
    gint64 width = MIN(span, SHEET_COLUMNS) * tileset->tile_width;
    gint64 height = rows * tileset->tile_height;
    gboolean fits = MAX(width, height) <= HOP_MAX_IMAGE_SIDE && width * height <= MAX_SHEET_PIXELS;
    return has_color && fits && !tileset->margin && !tileset->spacing
               ? (HopRect){0, 0, width, height}
               : (HopRect){0};
}

static gboolean make_color_sheet(const Export *export, HopTileset *tileset, HopRect size)
{
    g_autoptr(GdkPixbuf) pixels = hop_pixels_new(size.width, size.height);
    int width = tileset->tile_width, height = tileset->tile_height;
    HOP_FOREACH (HopTile, tile, tileset->tiles)
        hop_pixels_fill(pixels,
                        (HopRect){tile->id % SHEET_COLUMNS * width,
                                  tile->id / SHEET_COLUMNS * height, width, height},
                        tile->color);
    if (tileset->columns) {
        g_autofree char *columns = g_strdup_printf("%d", tileset->columns);
        hop_properties_set(&tileset->properties, COLUMNS, HOP_PROPERTY_INT, columns);
    }
    if (!place_colors(export, pixels, "colours", &tileset->image, &tileset->properties))
        return FALSE;
    hop_tileset_measure(tileset);
    return TRUE;
}

static gboolean make_color_image(const Export *export, const HopTileset *tileset, HopTile *tile)
{
    HopTileArt art;
    if (!hop_tileset_get_art(tileset, tile->id, &art) || art.image || hop_rect_is_empty(art.area))
        return TRUE;
    if (!tile->width || !tile->height)
        art.area.x = art.area.y = 0;
    g_autoptr(GdkPixbuf) pixels =
        hop_pixels_new(art.area.x + art.area.width, art.area.y + art.area.height);
    hop_pixels_fill(pixels, art.area, art.color);
    g_autofree char *stem = g_strdup_printf("colour-%08x", art.color);
    return place_colors(export, pixels, stem, &tile->image, &tile->properties);
}

/* Whether the order in which the tiles are written is enough to get their `order` back. */
static gboolean is_order_implied(const HopTileset *tileset)
{
    g_autoptr(GPtrArray) tiles = hop_tileset_sort_tiles(tileset);
    gboolean is_by_id = TRUE, is_by_place = TRUE, is_unset = TRUE;
    for (guint i = 0; i < tiles->len; i++) {
        const HopTile *tile = tiles->pdata[i];
        is_by_id &= tile == hop_list_get(tileset->tiles, i);
        is_by_place &= tile->order == (int)i + 1;
        is_unset &= !tile->order;
    }
    return is_by_id ? is_unset : is_by_place;
}

static void store_own_fields(HopTile *tile, gboolean with_order)
{
    HOP_FOREACH_FIELD (field, &hop_tile_schema) {
        if (!(field->flags & HOP_FIELD_OWN) ||
            !(field->offset == offsetof(HopTile, order) ? with_order
                                                        : hop_field_is_stated(field, tile)))
            continue;
        g_autofree char *name = g_strconcat(OWN, field->name, NULL);
        g_autoptr(GString) value = g_string_new(NULL);
        hop_field_append(field, tile, NULL, value);
        hop_properties_set(&tile->properties, name, HOP_PROPERTY_STRING, value->str);
    }
}

static gboolean export_tileset(const Export *export, HopTileset *tileset)
{
    HopRect sheet = measure_color_sheet(tileset);
    if (!(hop_rect_is_empty(sheet) ? place_image(export, &tileset->image)
                                   : make_color_sheet(export, tileset, sheet)))
        return FALSE;
    gboolean with_order = !is_order_implied(tileset);
    for (guint i = 0; i < hop_list_length(tileset->tiles); i++) {
        HopTile *tile = hop_list_edit(&tileset->tiles, i);
        store_own_fields(tile, with_order);
        if (!place_image(export, &tile->image) || !make_color_image(export, tileset, tile))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_from_tiled(const HopNode *origin)
{
    return hop_style_of(origin, FALSE) || hop_style_of(origin, TRUE);
}

HopTileset *hop_tileset_dup_portable(const HopTileset *tileset, const HopOutput *output,
                                     gboolean may_embed_images, GError **error)
{
    g_autoptr(HopTileset) copy = hop_node_copy(tileset);
    HOP_SET_STRING(copy, source, "");
    return !output->path || export_tileset(&(Export){output->folder, may_embed_images, error,
                                                     is_from_tiled(tileset->origin)},
                                           copy)
               ? g_steal_pointer(&copy)
               : NULL;
}

static gboolean has_tiled_file(const HopTileset *tileset)
{
    return *tileset->source && !hop_path_is_builtin(tileset->source) &&
           !hop_path_has_extension(tileset->source, HOP_CHOICES("tileset"));
}

static gboolean is_portable(const HopTemplate *base)
{
    return !base->tileset || has_tiled_file(base->tileset);
}

HopMap *hop_map_dup_portable(const HopMap *map, const HopOutput *output, gboolean may_embed_images,
                             GError **error)
{
    g_autoptr(HopMap) copy = hop_node_copy(map);
    hop_map_detach_some_templates(copy, is_portable);
    HOP_FOREACH (HopTilesetUse, use, map->tilesets) {
        if (use->tileset->is_missing || has_tiled_file(use->tileset))
            continue;
        HopTileset *tileset =
            hop_tileset_dup_portable(use->tileset, output, may_embed_images, error);
        if (!tileset)
            return NULL;
        hop_replace(&((HopTilesetUse *)hop_list_edit(&copy->tilesets, use_index))->tileset,
                    tileset);
    }
    const Export export = {output->folder, may_embed_images, error, is_from_tiled(map->origin)};
    HOP_FOREACH_LAYER (placed, map)
        if (output->path && placed->layer->image &&
            !place_image(&export, &hop_map_edit_layer(copy, placed->layer->id)->image))
            return NULL;
    return g_steal_pointer(&copy);
}

static gboolean drop_generated(HopImage **image, HopList **properties)
{
    const char *made = *image ? hop_properties_get(*properties, GENERATED) : NULL;
    if (!made)
        return FALSE;
    g_autoptr(GBytes) bytes = hop_file_read((*image)->source, NULL);
    g_autofree char *checksum = bytes ? dup_checksum(bytes) : NULL;
    if (!checksum || g_str_equal(checksum, made))
        hop_replace(image, NULL);
    hop_properties_remove(properties, GENERATED);
    return !*image;
}

void hop_tile_restore(HopTile *tile)
{
    HOP_FOREACH_FIELD (field, &hop_tile_schema) {
        if (!tile->properties || !(field->flags & HOP_FIELD_OWN))
            continue;
        g_autofree char *name = g_strconcat(OWN, field->name, NULL);
        const char *value = hop_properties_get(tile->properties, name);
        if (value && hop_field_parse(field, tile, value, NULL, NULL))
            hop_properties_remove(&tile->properties, name);
    }
    drop_generated(&tile->image, &tile->properties);
}

void hop_tileset_restore(HopTileset *tileset)
{
    const char *columns = hop_properties_get(tileset->properties, COLUMNS);
    if (drop_generated(&tileset->image, &tileset->properties))
        hop_field_parse(hop_schema_find_field(&hop_tileset_schema, NULL, "columns"), tileset,
                        columns ? columns : "0", NULL, NULL);
    hop_properties_remove(&tileset->properties, COLUMNS);
}
