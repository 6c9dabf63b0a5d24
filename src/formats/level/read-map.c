#include "formats/level/read.h"

#include "model/gids.h"
#include "model/path.h"

#define SCANNER (&reader->scanner)
#define ERROR (reader->scanner.error)

gboolean hop_level_read_tile_id(HopLevelReader *reader, HopLevelSheet *sheet, HopTileName name,
                                const char *at, int *id)
{
    const HopTileset *tileset = *sheet->tileset;
    if (name.column >= 0 && !tileset->image && !tileset->is_missing)
        return hop_scanner_fail(SCANNER, at,
                                _("“%.40s” has no image, so its tiles go by id, not by place"),
                                tileset->name);
    *id = hop_tile_name_find(name, tileset, &sheet->strays);
    if (*id < 0)
        *id = hop_tileset_add_stray(hop_edit(sheet->tileset), name, sheet->strays);
    return TRUE;
}

gboolean hop_level_read_cell(HopLevelReader *reader, HopKey *key, const char *at, HopCell *cell)
{
    HopLevelSheet *sheet =
        key->label && reader->sheets ? g_hash_table_lookup(reader->sheets, key->label) : NULL;
    if (key->label && !sheet)
        return hop_scanner_fail(SCANNER, at, _("there is no tileset “%.40s” above this line"),
                                key->label);
    if (!sheet) {
        *cell = key->tile.id | key->flags;
        return key->tile.column < 0 || hop_scanner_fail(SCANNER, at, _("a gid is one number"));
    }
    int id;
    if (!hop_level_read_tile_id(reader, sheet, key->tile, at, &id))
        return FALSE;
    if ((HopCell)(sheet->first_gid + id) & HOP_CELL_FLAGS)
        return hop_scanner_fail(SCANNER, at, _("this tile's number is too high"));
    sheet->span = MAX(sheet->span, id + 1);
    key->index = sheet->index;
    *cell = (sheet->first_gid + id) | key->flags;
    return TRUE;
}

/* The file states what measuring would not give, which holds for as long as the image is as it was.
 */
static void measure_tileset(HopTileset *tileset, gboolean is_as_stated)
{
    HopTileset stated = *tileset;
    hop_tileset_measure(tileset);
    if (is_as_stated && HOP_IS_GIVEN(tileset, tile_count))
        tileset->tile_count = stated.tile_count;
    if (is_as_stated && HOP_IS_GIVEN(tileset, columns))
        tileset->columns = stated.columns;
    if (HOP_IS_GIVEN(tileset, tile_width))
        tileset->tile_width = stated.tile_width, tileset->tile_height = stated.tile_height;
}

static void default_tile_size(const HopLevelReader *reader, HopTileset *tileset)
{
    const HopMap *map =
        reader->map ? reader->map : (const HopMap *)hop_schema_get_initial(&hop_map_schema);
    if (!HOP_IS_GIVEN(tileset, tile_width) && !tileset->tile_width)
        tileset->tile_width = map->tile_width, tileset->tile_height = map->tile_height;
}

gboolean hop_level_read_tileset_image(HopLevelReader *reader, HopTileset *tileset, const char *at)
{
    if (tileset->tiles || tileset->wang_sets)
        return hop_scanner_fail(SCANNER, at, _("a tileset's image comes before its tiles"));
    HopImage *image = tileset->image;
    int width = image->width, height = image->height;
    hop_links_measure_image(reader->links, image);
    default_tile_size(reader, tileset);
    measure_tileset(tileset, width == image->width && height == image->height);
    return TRUE;
}

static gboolean read_use(HopLevelReader *reader, HopTilesetUse *use)
{
    int indent = SCANNER->indent;
    return hop_scanner_split(SCANNER) &&
           hop_level_read_line(reader, &hop_level_kinds[HOP_KIND_USE], use) &&
           hop_level_read_children(reader, use, indent);
}

static gboolean read_embedded(HopLevelReader *reader, HopTileset **slot, HopTilesetUse *use,
                              int indent)
{
    const char *at = SCANNER->start;
    HopTileset *tileset = *slot;
    HopLevelSheet sheet = {slot};
    reader->sheet = &sheet;
    gboolean is_read = hop_level_read_line(reader, &hop_level_kinds[HOP_KIND_TILESET], tileset);
    while (is_read && SCANNER->indent > indent)
        is_read = use && hop_scanner_is_at(SCANNER, "use") ? read_use(reader, use)
                                                           : hop_level_read_child(reader, tileset);
    reader->sheet = NULL;
    g_clear_pointer(&sheet.strays, g_hash_table_unref);
    if (is_read && !tileset->image) {
        measure_tileset(tileset, TRUE);
        default_tile_size(reader, tileset);
    }
    return is_read && hop_level_read_check_properties(reader, tileset, at);
}

static gboolean read_external(HopLevelReader *reader, HopTileset **tileset, HopTilesetUse *use,
                              const HopWord *source, int indent)
{
    g_autofree char *path =
        reader->folder ? hop_path_resolve(reader->folder, source->text) : g_strdup(source->text);
    if (!*path)
        return hop_scanner_fail(SCANNER, source->at, _("the source names no file"));
    *tileset = hop_links_dup_tileset(reader->links, path);
    hop_scanner_take(SCANNER, NULL);

    return hop_level_read_line(reader, &hop_level_kinds[HOP_KIND_USE], use) &&
           hop_level_read_children(reader, use, indent);
}

gboolean hop_level_read_tileset(HopLevelReader *reader, HopTileset **tileset, HopTilesetUse *use,
                                char **label)
{
    int indent = SCANNER->indent;
    if (!hop_scanner_split(SCANNER))
        return FALSE;
    HopWord *name = hop_scanner_take(SCANNER, NULL);
    if (label)
        *label = g_utf8_make_valid(name ? name->text : "", -1);
    if (name)
        name->is_taken = FALSE;
    const HopWord *source = use ? hop_scanner_take(SCANNER, "source") : NULL;
    if (source)
        return read_external(reader, tileset, use, source, indent);

    const HopWord *first = use ? hop_scanner_take(SCANNER, "firstgid") : NULL;
    if (first && !hop_field_parse(hop_tileset_use_schema.fields, use, first->text, NULL, ERROR))
        return hop_scanner_blame(SCANNER, first->at);
    *tileset = hop_tileset_new();
    return read_embedded(reader, tileset, use, indent);
}

static void free_sheet(gpointer data)
{
    HopLevelSheet *sheet = data;
    g_clear_pointer(&sheet->strays, g_hash_table_unref);
    g_free(sheet);
}

/* `spans` has the room that each tileset turned out to need, when the map is read again. */
static gboolean read_map_tileset(HopLevelReader *reader, const GArray *spans)
{
    const char *at = SCANNER->start;
    guint index = hop_list_length(reader->map->tilesets);
    const HopTilesetUse *last = hop_list_get(reader->map->tilesets, index - 1);
    gint64 lowest = hop_map_gid_limit(reader->map);
    if (last && index <= spans->len)
        lowest = MAX(lowest, last->first_gid + g_array_index(spans, int, index - 1));

    g_autoptr(HopTilesetUse) use = hop_tileset_use_new();
    g_autofree char *label = NULL;
    if (!hop_level_read_tileset(reader, &use->tileset, use, &label))
        return FALSE;
    if (g_hash_table_contains(reader->sheets, label))
        return hop_scanner_fail(SCANNER, at, _("there is already a tileset called “%.40s”"), label);
    if (MAX(lowest, use->first_gid) + hop_tileset_span(use->tileset) - 1 > HOP_MAX_GID) {
        hop_fail(ERROR, HOP_ERROR_LIMIT, _("the map is past the limit of %d tiles"), HOP_MAX_GID);
        return hop_scanner_blame(SCANNER, at);
    }
    HOP_SET(use, first_gid, (int)MAX(lowest, use->first_gid));
    if (*use->tileset->source)
        g_hash_table_insert(reader->origin->labels, g_strdup(use->tileset->source),
                            g_strdup(label));
    HopLevelSheet sheet = {&use->tileset, NULL, (int)index, use->first_gid};
    g_hash_table_insert(reader->sheets, g_steal_pointer(&label), g_memdup2(&sheet, sizeof sheet));
    hop_list_append(&reader->map->tilesets, g_steal_pointer(&use));
    return TRUE;
}

gboolean hop_level_read_layer(HopLevelReader *reader, HopList **layers, gboolean *is_layer)
{
    int kind = 0, indent = SCANNER->indent;
    while (kind < HOP_N_LAYER_KINDS && !hop_scanner_is_at(SCANNER, hop_level_kinds[kind].keyword))
        kind++;
    *is_layer = kind < HOP_N_LAYER_KINDS;
    if (!*is_layer)
        return FALSE;
    if (reader->group_depth > HOP_MAX_NESTING) {
        hop_fail_on_nesting(ERROR);
        return hop_scanner_blame(SCANNER, SCANNER->start);
    }
    HopLayer *layer = hop_list_append(layers, hop_layer_new(kind));
    HOP_SET(layer, id, MIN(reader->last_layer_id + 1, (int)HOP_MAX_REAL));
    if (!hop_scanner_split(SCANNER) || !hop_level_read_line(reader, &hop_level_kinds[kind], layer))
        return FALSE;
    reader->last_layer_id = layer->id;
    reader->group_depth++;
    gboolean is_read = kind == HOP_LAYER_TILES ? hop_level_read_tile_layer(reader, layer, indent)
                                               : hop_level_read_children(reader, layer, indent);
    reader->group_depth--;
    return is_read;
}

static gboolean read_map_lines(HopLevelReader *reader, int indent, const GArray *spans)
{
    HopMap *map = reader->map;
    const char *at = SCANNER->start;
    if (SCANNER->indent <= indent || !hop_scanner_is_at(SCANNER, "map"))
        return hop_scanner_fail(SCANNER, at, _("a line that starts with “map” belongs here"));
    if (!hop_scanner_split(SCANNER) ||
        !hop_level_read_line(reader, &hop_level_kinds[HOP_KIND_MAP], map))
        return FALSE;
    reader->origin->counts_layers = HOP_IS_GIVEN(map, next_layer_id);
    reader->origin->counts_objects = HOP_IS_GIVEN(map, next_object_id);
    while (SCANNER->indent > indent)
        if (!(hop_scanner_is_at(SCANNER, "tileset") ? read_map_tileset(reader, spans)
                                                    : hop_level_read_child(reader, map)))
            return FALSE;
    return hop_level_read_check_properties(reader, map, at);
}

/* Notes the room that each tileset needs, and returns whether each had it. */
static gboolean check_spans(const HopLevelReader *reader, GArray *spans)
{
    gboolean all_fit = TRUE;
    g_array_set_size(spans, hop_list_length(reader->map->tilesets));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, reader->sheets);
    for (HopLevelSheet *sheet; g_hash_table_iter_next(&iter, NULL, (gpointer *)&sheet);) {
        const HopTilesetUse *next = hop_list_get(reader->map->tilesets, sheet->index + 1);
        g_array_index(spans, int, sheet->index) = sheet->span;
        all_fit &= !next || sheet->first_gid + sheet->span <= next->first_gid;
    }
    return all_fit;
}

static HopMap *try_map(HopLevelReader *reader, int indent, GArray *spans, gboolean *all_fit)
{
    g_autoptr(HopMap) map = reader->map = hop_map_new();
    g_autoptr(GHashTable) sheets = reader->sheets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_sheet);
    reader->origin = hop_level_origin_new();
    reader->last_layer_id = 0;
    map->origin = &reader->origin->node;
    gboolean is_read = read_map_lines(reader, indent, spans);
    *all_fit = is_read && check_spans(reader, spans);
    reader->map = NULL, reader->sheets = NULL, reader->origin = NULL;
    return is_read ? g_steal_pointer(&map) : NULL;
}

HopMap *hop_level_read_map(HopLevelReader *reader, int indent)
{
    HopScanner start = reader->scanner;
    g_autoptr(GPtrArray) comments = hop_scanner_dup_comments(SCANNER);
    g_autoptr(GArray) spans = g_array_new(FALSE, TRUE, sizeof(int));
    gboolean all_fit;
    HopMap *map = try_map(reader, indent, spans, &all_fit);
    if (map && !all_fit) { /* cells went past a tileset's end, as when its file is missing */
        hop_unref(map);
        reader->scanner = start;
        g_ptr_array_set_size(start.comments, 0);
        if (comments)
            g_ptr_array_extend_and_steal(start.comments, g_steal_pointer(&comments));
        reader->is_recounting = TRUE;
        map = try_map(reader, indent, spans, &all_fit);
        reader->is_recounting = FALSE;
    }
    if (map && indent >= 0) { /* a stamp, which no load finishes */
        hop_links_apply_templates(reader->links, map);
        hop_map_assign_ids(map);
    }
    return map;
}
