/* An LDtk project's tilesets and images, as tilesets of the map. */
#include "formats/ldtk/import.h"

#include "model/path.h"
#include "model/property.h"

const json_t *hop_ldtk_find_definition(const HopImport *import, const char *kind, int uid)
{
    HOP_JSON_EACH (definition, json_object_get(json_object_get(import->project, "defs"), kind))
        if (uid >= 0 && hop_json_int(definition, "uid", -1) == uid)
            return definition;
    return NULL;
}

static int pixels_at(const json_t *object, const char *key, int least)
{
    int pixels = hop_json_int(object, key, least);
    return CLAMP(pixels, least, HOP_MAX_IMAGE_SIDE);
}

HopImage *hop_ldtk_new_image(const HopImport *import, const char *path, const json_t *definition)
{
    g_autofree char *source = hop_path_resolve(import->input->folder, path);
    HopImage *image = hop_image_new();
    HOP_SET_STRING(image, source, source);
    HOP_SET(image, width, pixels_at(definition, "pxWid", 0));
    HOP_SET(image, height, pixels_at(definition, "pxHei", 0));
    hop_links_measure_image(import->input->links, image);
    return image;
}

/* LDtk counts a column that the image's edge cuts, and Tiled's model does not. */
static void set_on_tile(HopTileset *sheet, const json_t *definition, const json_t *id,
                        const char *name, HopPropertyType type, const char *value)
{
    int step = sheet->tile_width + sheet->spacing, number = (int)hop_json_number(id, -1);
    int columns = hop_json_int(definition, "__cWid",
                               (sheet->image->width - 2 * sheet->margin + step - 1) / step);
    if (number < 0 || columns <= 0 || number % columns >= sheet->columns ||
        number / columns >= sheet->tile_count / sheet->columns || !*name)
        return;
    HopTile *tile =
        hop_tileset_edit_tile(sheet, number / columns * sheet->columns + number % columns);
    hop_properties_set(&tile->properties, name, type, value);
}

int hop_ldtk_add_sheet(HopImport *import, int uid)
{
    int known = GPOINTER_TO_INT(g_hash_table_lookup(import->sheets, GINT_TO_POINTER(uid)));
    const json_t *definition = hop_ldtk_find_definition(import, "tilesets", uid);
    if (known || !*hop_json_text(definition, "relPath"))
        return known - 1;
    g_autoptr(HopTileset) sheet = hop_tileset_new();
    HOP_SET_STRING(sheet, name, hop_json_text(definition, "identifier"));
    HOP_SET(sheet, tile_width, pixels_at(definition, "tileGridSize", 1));
    HOP_SET(sheet, tile_height, sheet->tile_width);
    HOP_SET(sheet, spacing, pixels_at(definition, "spacing", 0));
    HOP_SET(sheet, margin, pixels_at(definition, "padding", 0));
    sheet->image = hop_ldtk_new_image(import, hop_json_text(definition, "relPath"), definition);
    hop_tileset_measure(sheet);
    if (hop_map_gid_limit(import->map) + sheet->tile_count > HOP_MAX_GID / 2)
        return -1;
    HOP_JSON_EACH (data, json_object_get(definition, "customData"))
        set_on_tile(sheet, definition, json_object_get(data, "tileId"), "data", HOP_PROPERTY_STRING,
                    hop_json_text(data, "data"));
    HOP_JSON_EACH (tag, json_object_get(definition, "enumTags"))
        HOP_JSON_EACH (id, json_object_get(tag, "tileIds"))
            set_on_tile(sheet, definition, id, hop_json_text(tag, "enumValueId"), HOP_PROPERTY_BOOL,
                        "true");
    int index = hop_map_add_tileset(import->map, g_steal_pointer(&sheet));
    g_hash_table_insert(import->sheets, GINT_TO_POINTER(uid), GINT_TO_POINTER(index + 1));
    return index;
}

HopCell hop_ldtk_add_piece(HopImport *import, const HopImage *image, HopRect area)
{
    g_autofree char *key =
        g_strdup_printf("%d,%d,%d,%d,%s", area.x, area.y, area.width, area.height, image->source);
    HopCell cell = GPOINTER_TO_UINT(g_hash_table_lookup(import->pieces, key));
    if (cell)
        return cell;
    int id = (int)g_hash_table_size(import->pieces);
    if (!id) {
        HopTileset *tileset = hop_tileset_new();
        HOP_SET_STRING(tileset, name, "Pieces");
        hop_map_add_tileset(import->map, tileset);
    }
    int index = (int)hop_list_length(import->map->tilesets) - 1;
    HopTileset *pieces = hop_map_edit_tileset(import->map, index);
    hop_tile_set_art(hop_tileset_edit_tile(pieces, id), image, area);
    pieces->tile_count = id + 1;
    pieces->tile_width = MAX(pieces->tile_width, area.width);
    pieces->tile_height = MAX(pieces->tile_height, area.height);
    cell = hop_map_cell_of(import->map, index, id);
    g_hash_table_insert(import->pieces, g_steal_pointer(&key), GUINT_TO_POINTER(cell));
    return cell;
}
