/* Tilesets, their tiles, and images. */
#include "formats/tiled/packing.h"
#include "formats/tiled/portable.h"
#include "formats/tiled/reader.h"
#include "formats/tiled/tiled.h"

#define OLD_DELAY_UNIT 10 /* milliseconds */

gboolean hop_read_image(HopReader *reader, HopElement *parent, HopImage **image)
{
    HopElement *element = hop_element_take_child(parent, "image");
    if (!element)
        return TRUE;
    g_autoptr(HopImage) found = hop_image_new();
    if (!hop_read_fields(reader, element, NULL, found))
        return FALSE;
    HopElement *data = *found->source ? NULL : hop_element_take_child(element, "data");
    if (data) {
        g_autoptr(GBytes) bytes = hop_base64_decode(data->text);
        gsize length = g_bytes_get_size(bytes);
        hop_element_take(data, "encoding");
        found->data = length ? hop_blob_new(g_bytes_get_data(bytes, NULL), length) : NULL;
    }
    found->is_unsized = !found->width;
    if (hop_element_is(parent, "tile") && element->attributes && !reader->style->is_json)
        reader->style->has_size_first = g_str_equal(element->attributes->name, "width");
    if (!hop_read_rest(reader, element, found))
        return FALSE;
    if (*found->source || found->data || found->color_key || found->extras)
        hop_replace(image, g_steal_pointer(&found));
    return TRUE;
}

gboolean hop_reader_measure_image(HopReader *reader, HopImage *image)
{
    return image && hop_links_measure_image(reader->input->links, image);
}

static int get_numbered(const HopTile *tile, const char *stem, int number)
{
    g_autofree char *name = g_strdup_printf("%s%d", stem, number);
    const char *text = hop_properties_get(tile->properties, name);
    return text ? (int)MIN(g_ascii_strtoull(text, NULL, 10), HOP_MAX_GID) : -1;
}

/* As some games had animations before Tiled did. */
static void read_old_frames(HopTile *tile)
{
    for (int i = 0, id, delay; (id = get_numbered(tile, "animation-frame", i)) >= 0 &&
                               (delay = get_numbered(tile, "animation-delay", i)) >= 0;
         i++) {
        HopFrame *frame = hop_list_append(&tile->frames, hop_frame_new());
        HOP_SET(frame, tile, id);
        HOP_SET(frame, duration, delay * OLD_DELAY_UNIT);
    }
}

static gboolean read_tile(HopReader *reader, HopElement *element, HopTile *tile)
{
    if (!hop_read_fields(reader, element, NULL, tile) ||
        !hop_read_image(reader, element, &tile->image))
        return FALSE;
    hop_read_class_as_type(element, tile);
    HopElement *shapes = hop_element_find(element, "objectgroup");
    if (shapes) {
        hop_replace(&tile->collision, hop_layer_new(HOP_LAYER_OBJECTS));
        if (!hop_read_layer(reader, shapes, tile->collision))
            return FALSE;
    }
    HopElement *animation = hop_element_take_child(element, "animation");
    HOP_FOREACH_CHILD (child, animation)
        if (hop_element_is(child, "frame") &&
            !hop_read_plain_record(reader, child, hop_list_append(&tile->frames, hop_frame_new())))
            return FALSE;
    if (!hop_read_rest(reader, element, tile))
        return FALSE;
    if (!tile->frames && tile->properties && !reader->style->is_json)
        read_old_frames(tile);
    hop_tile_restore(tile);
    hop_reader_measure_image(reader, tile->image);
    return TRUE;
}

/* What a tile has that its record need not exist for, as terrain has moved to a Wang set. */
static gboolean had_only_terrain(const HopElement *element, const HopTile *tile)
{
    g_autoptr(HopTile) bare = hop_tile_new();
    bare->id = tile->id;
    return hop_element_get(element, "terrain") && hop_equal(tile, bare);
}

static gboolean read_tiles(HopReader *reader, HopElement *element, HopTileset *tileset)
{
    g_autoptr(GArray) sorted = hop_element_sort_children(element, "tile", "id");
    gboolean is_reordered = FALSE;
    for (guint i = 0; i < sorted->len && !reader->style->has_keyed_lists; i++)
        is_reordered |= g_array_index(sorted, HopNumbered, i).place != (int)i + 1;
    for (const HopNumbered *at = (void *)sorted->data; at->element; at++) {
        HopTile *tile = hop_tileset_edit_tile(tileset, at->number);
        if (is_reordered)
            HOP_SET(tile, order, MIN(at->place, HOP_MAX_GID));
        if (!read_tile(reader, at->element, tile))
            return FALSE;
        if (tileset->image && had_only_terrain(at->element, tile))
            hop_list_remove(&tileset->tiles, hop_list_length(tileset->tiles) - 1);
    }
    return TRUE;
}

/* Tiled cuts the image that is there, whatever the file says of it. While it is missing, the
 * file's numbers are all there is. */
static void measure(HopReader *reader, HopTileset *tileset)
{
    if (!tileset->image) {
        hop_tileset_measure(tileset);
        return;
    }
    int columns = tileset->columns, count = tileset->tile_count;
    hop_tileset_measure(tileset);
    int stored_columns = tileset->columns, stored_count = tileset->tile_count;
    if (!hop_reader_measure_image(reader, tileset->image)) {
        tileset->columns = columns ? columns : stored_columns;
        tileset->tile_count = count ? count : stored_count;
        return;
    }
    hop_tileset_measure(tileset);
    if (stored_columns && tileset->columns && stored_columns != tileset->columns &&
        stored_count > stored_columns && tileset->tile_count > tileset->columns) {
        tileset->former_columns = stored_columns;
        hop_note(reader->input->notes,
                 _("%s has %d columns of tiles, but had %d when the tileset was saved"),
                 tileset->image->source, tileset->columns, stored_columns);
    }
}

gboolean hop_read_tileset(HopReader *reader, HopElement *element, HopTileset *tileset)
{
    static const char *const places[] = {"tileoffset", "grid", "transformations"};
    tileset->origin = hop_ref(reader->style);
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
        if (!hop_read_fields(reader, hop_element_take_child(element, places[i]), places[i],
                             tileset))
            return FALSE;
    if (!hop_read_head(reader, element, tileset) ||
        !hop_read_image(reader, element, &tileset->image) ||
        !hop_read_terrain(reader, element, tileset) || !read_tiles(reader, element, tileset) ||
        !hop_read_rest(reader, element, tileset))
        return FALSE;
    hop_tileset_restore(tileset);
    measure(reader, tileset);
    return TRUE;
}

HopTileset *hop_tiled_read_tileset(const HopInput *input, GError **error)
{
    g_auto(HopReader) reader = {0};
    g_autoptr(HopTileset) tileset = hop_tileset_new();
    if (!hop_reader_open(&reader, input, "tileset", error))
        return NULL;
    if (hop_element_get(reader.root, "source")) {
        hop_reader_fail(&reader, reader.root, _("a tileset's file cannot stand for another file"));
        return NULL;
    }
    hop_element_take(reader.root, "firstgid"); /* means nothing here, and the map has its own */
    return hop_read_tileset(&reader, reader.root, tileset) ? g_steal_pointer(&tileset) : NULL;
}
