/* Any map as rows of characters, with a legend that turns them back into its tiles. */
#include "formats/grid/source.h"

#include "model/error.h"
#include "model/roles.h"

#define ROLE_BITS 8

/* The letters of the Latin, Greek and Cyrillic blocks, then of the Chinese one, follow ASCII. */
static const gunichar ranges[][2] = {
    {'A', 'Z'}, {'a', 'z'},    {'0', '9'},     {'#', '&'},     {'(', '+'},
    {'<', '@'}, {0xc0, 0x24f}, {0x391, 0x3c9}, {0x400, 0x481}, {0x4e00, 0x9fa5},
};

typedef struct {
    const HopMap *map;
    HopMap *legend;
    GHashTable *symbols; /* of a cell and its role */
    GHashTable *taken;
    gsize range;
    gunichar next;
    const char *empty;
    GPtrArray *notes;
} Export;

typedef struct {
    const HopCells *cells;
    HopRole role;
} Layer;

static gboolean is_character(const char *symbol)
{
    const char *end = symbol + strlen(symbol);
    return *symbol && g_unichar_isprint(g_utf8_get_char(symbol)) &&
           hop_symbol_end(symbol, end) == end;
}

/* `wish`, if that is still free. NULL when there are none left. */
static const char *take_symbol(Export *export, const char *wish, gboolean is_reserved)
{
    char text[8] = {0};
    gboolean is_free = wish && (is_reserved || !g_hash_table_contains(export->taken, wish));
    while (!is_free && export->range < G_N_ELEMENTS(ranges)) {
        export->next = MAX(export->next + 1, ranges[export->range][0]);
        if (export->next > ranges[export->range][1]) {
            export->range++, export->next = 0;
            continue;
        }
        text[g_unichar_to_utf8(export->next, text)] = 0;
        wish = text;
        is_free = g_unichar_isdefined(export->next) && !g_hash_table_contains(export->taken, wish);
    }
    if (is_free && !g_hash_table_contains(export->taken, wish))
        g_hash_table_add(export->taken, g_strdup(wish));
    return is_free ? g_hash_table_lookup(export->taken, wish) : NULL;
}

static const char *usual_symbol(HopRole role)
{
    static const char *const usual[HOP_N_ROLES] = {
        [HOP_ROLE_SOLID] = "#", [HOP_ROLE_ONE_WAY] = "=", [HOP_ROLE_LADDER] = "H",
        [HOP_ROLE_WATER] = "~", [HOP_ROLE_HAZARD] = "^",  [HOP_ROLE_START] = "@",
        [HOP_ROLE_GOAL] = "!",  [HOP_ROLE_COIN] = "$",
    };
    return usual[role];
}

static void describe_tile(Export *export, HopTile *tile, HopCell cell, HopRole role)
{
    HopTileRef ref;
    HopTileArt art;
    const HopTile *own = hop_map_find_tile(export->map, cell);
    if (own) {
        tile->properties = hop_ref(own->properties);
        tile->collision = hop_ref(own->collision);
        HOP_SET_STRING(tile, type, own->type);
        if (own->frames)
            hop_note(export->notes, _("a plain grid does not hold the animations of tiles"));
    }
    HOP_FOREACH (HopProperty, property, own ? own->properties : NULL)
        if (g_str_has_prefix(property->name, HOP_FLIPPED_PREFIX))
            hop_properties_remove(&tile->properties, property->name);
    if (role != hop_role_on_layer(HOP_ROLE_UNSET, hop_tile_role(export->legend, tile)))
        hop_properties_set_role(&tile->properties, role);
    if (!hop_map_resolve(export->map, cell, &ref) ||
        !hop_tileset_get_art(ref.tileset, ref.id, &art))
        return;
    if (ref.tileset->offset_x || ref.tileset->offset_y)
        hop_note(export->notes, _("a plain grid does not hold the offset of the tileset “%s”"),
                 ref.tileset->name);
    if (art.color)
        HOP_SET(tile, color, art.color);
    if (art.image)
        hop_tile_set_art(tile, art.image, art.area);
}

static const char *symbol_of(Export *export, HopCell cell, HopRole role)
{
    guint64 key = (guint64)cell << ROLE_BITS | role;
    const char *symbol = g_hash_table_lookup(export->symbols, &key);
    if (symbol)
        return symbol;
    HopTileset *tileset = hop_map_edit_tileset(export->legend, 0);
    if (cell & HOP_CELL_FLAGS) {
        const char *upright = symbol_of(export, HOP_CELL_GID(cell), role);
        symbol = upright ? take_symbol(export, NULL, FALSE) : NULL;
        g_autofree char *name = hop_grid_dup_flipped_key(cell);
        if (symbol)
            hop_properties_set(
                &hop_tileset_edit_tile(tileset, hop_symbols_add(tileset, upright))->properties,
                name, HOP_PROPERTY_STRING, symbol);
    } else {
        const HopTile *own = hop_map_find_tile(export->map, cell);
        gboolean has_own =
            own && is_character(own->symbol) && !hop_symbols_find(tileset, own->symbol);
        symbol = take_symbol(export, has_own ? own->symbol : usual_symbol(role), has_own);
        if (symbol)
            describe_tile(export, hop_tileset_edit_tile(tileset, hop_symbols_add(tileset, symbol)),
                          cell, role);
    }
    if (symbol)
        g_hash_table_insert(export->symbols, g_memdup2(&key, sizeof key), (char *)symbol);
    return symbol;
}

/* The tile layers that show, topmost first; notes tell of the rest. */
static GArray *gather_layers(const HopMap *map, GPtrArray *notes)
{
    GArray *layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *layer = placed->layer;
        Layer found = {layer->cells, hop_layer_role(map, layer)};
        gboolean counts = placed->visible || hop_list_length(map->layers) == 1 ||
                          (found.role != HOP_ROLE_UNSET && found.role != HOP_ROLE_NONE);
        if (layer->objects)
            hop_note(notes, _("a plain grid does not hold the objects of “%s”"), layer->name);
        else if (layer->image)
            hop_note(notes, _("a plain grid does not hold the image layer “%s”"), layer->name);
        else if (layer->cells && !counts)
            hop_note(notes, _("a plain grid does not hold the hidden layer “%s”"), layer->name);
        if (!layer->cells || !counts)
            continue;
        g_array_prepend_val(layers, found);
        if (layers->len > 1)
            hop_note(notes,
                     _("the layer “%s” is merged with those below: a cell keeps its topmost tile "
                       "that has a role, or else its topmost"),
                     layer->name);
        if (placed->opacity != 1 || placed->tint != HOP_NO_TINT || placed->offset.x ||
            placed->offset.y || placed->parallax.x != 1 || placed->parallax.y != 1 ||
            layer->blend || layer->properties)
            hop_note(notes, _("a plain grid does not hold the settings of the layer “%s”"),
                     layer->name);
    }
    return layers;
}

static HopCell find_top(GArray *layers, const HopRole *roles, guint n_roles, int x, int y,
                        HopRole *role)
{
    HopCell top = 0;
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        HopCell cell = hop_cells_get(layer->cells, x, y), gid = HOP_CELL_GID(cell);
        *role = hop_role_on_layer(layer->role, gid < n_roles ? roles[gid] : HOP_ROLE_UNSET);
        if (cell && *role != HOP_ROLE_NONE)
            return cell;
        top = top ? top : cell;
    }
    *role = HOP_ROLE_NONE;
    return top;
}

static gboolean write_rows(Export *export, HopRect area, HopOutput *output, GError **error)
{
    const HopMap *map = export->map;
    g_autoptr(GArray) layers = gather_layers(map, export->notes);
    guint n_roles = hop_map_gid_limit(map);
    g_autofree HopRole *roles = g_new(HopRole, n_roles);
    for (guint gid = 0; gid < n_roles; gid++)
        roles[gid] = hop_tile_role(map, hop_map_find_tile(map, gid));
    for (int y = area.y; y < area.y + area.height && !output->failure; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            HopRole role;
            HopCell cell = find_top(layers, roles, n_roles, x, y, &role);
            const char *symbol = cell ? symbol_of(export, cell, role) : export->empty;
            if (!symbol)
                return hop_fail(error, HOP_ERROR_LIMIT,
                                _("the map has more different tiles than there are characters"));
            g_string_append(output->text, symbol);
        }
        g_string_append_c(output->text, '\n');
        hop_output_pump(output);
    }
    return hop_output_finish(output, error);
}

/* The map's own settings, with symbols in place of its tilesets and layers. */
static HopMap *start_legend(const HopMap *map)
{
    g_autoptr(HopMap) plain = hop_legend_new_plain(FALSE);
    HopMap *legend = hop_node_copy(map);
    hop_replace(&legend->tilesets, hop_ref(plain->tilesets));
    hop_replace(&legend->layers, hop_ref(plain->layers));
    hop_replace(&legend->project, hop_ref(plain->project));
    hop_replace(&legend->origin, NULL);
    legend->width = legend->height = legend->infinite = 0;
    HopTileset *tileset = hop_map_edit_tileset(legend, 0);
    HOP_SET(tileset, tile_width, map->tile_width);
    HOP_SET(tileset, tile_height, map->tile_height);
    return legend;
}

gboolean hop_grid_export(const HopMap *map, const char *path, GPtrArray *notes, GError **error)
{
    HopRect area = hop_map_used_area(map);
    if (hop_rect_is_empty(area))
        return hop_fail(error, HOP_ERROR_LOSSY, _("a plain grid needs at least one cell"));
    if (area.x || area.y)
        hop_note(notes, _("the grid starts at the map's cell %d, %d"), area.x, area.y);
    g_autoptr(HopMap) legend = start_legend(map);
    g_autoptr(GHashTable) symbols =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Export export = {map, legend, symbols, taken, .notes = notes};
    const char *empty = ".";
    for (int i = 0; hop_map_get_tileset(map, i); i++) {
        const HopTileset *tileset = hop_map_get_tileset(map, i);
        if (hop_symbols_are_characters(tileset) &&
            !hop_properties_find(tileset->properties, HOP_EMPTY_PROPERTY))
            empty = " ";
        HOP_FOREACH (HopTile, tile, tileset->tiles)
            if (is_character(tile->symbol))
                take_symbol(&export, tile->symbol, TRUE);
    }
    export.empty = take_symbol(&export, empty, FALSE);
    hop_properties_set(&hop_map_edit_tileset(legend, 0)->properties, HOP_EMPTY_PROPERTY,
                       HOP_PROPERTY_STRING, export.empty);
    g_autoptr(HopOutput) output = hop_output_open(path, error);
    return output && write_rows(&export, area, output, error) &&
           hop_legend_write_beside(legend, path, notes, error) && hop_output_commit(output, error);
}
