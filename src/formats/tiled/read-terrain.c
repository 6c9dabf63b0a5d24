/* Wang sets, with the two older ways of saying terrain, which become Wang sets as in Tiled. */
#include "formats/numbers.h"
#include "formats/tiled/reader.h"

/* How a file numbers colours: each of its numbers, for edges and for corners, as the set's. */
typedef struct {
    int count[2];
    guint8 colors[2][HOP_MAX_WANG_COLORS + 1];
} Numbering;

enum { EDGES, CORNERS };

static HopWangColor *add_color(HopReader *reader, HopElement *element, HopWangSet *set)
{
    if (hop_list_length(set->colors) == HOP_MAX_WANG_COLORS) {
        hop_fail(reader->error, HOP_ERROR_LIMIT,
                 _("this is past the limit of %d terrains in a set"), HOP_MAX_WANG_COLORS);
        hop_reader_locate(reader, element);
        return NULL;
    }
    HopWangColor *color = hop_list_append(&set->colors, hop_wang_color_new());
    return hop_read_plain_record(reader, element, color) ? color : NULL;
}

static gboolean read_colors(HopReader *reader, HopElement *element, HopWangSet *set,
                            const char *name, Numbering *numbering)
{
    HOP_FOREACH_CHILD (child, element) {
        gboolean is_edge = hop_element_is(child, "wangedgecolor");
        gboolean is_corner = hop_element_is(child, "wangcornercolor");
        if (child->is_read || !(is_edge || is_corner || hop_element_is(child, "wangcolor")) ||
            (name && !hop_element_is(child, name)))
            continue;
        if (!add_color(reader, child, set))
            return FALSE;
        if (!is_corner)
            numbering->colors[EDGES][++numbering->count[EDGES]] = hop_list_length(set->colors);
        if (!is_edge)
            numbering->colors[CORNERS][++numbering->count[CORNERS]] = hop_list_length(set->colors);
    }
    return TRUE;
}

/* Eight numbers, or before 1.5 one with four bits to each. */
static gboolean parse_wang_id(const char *text, HopCell numbers[8])
{
    if (strchr(text, ','))
        return hop_numbers_scan_cells(&text, numbers, 8) == 8 && !*text;
    char *end;
    guint64 bits = g_ascii_strtoull(text, &end, 16);
    for (int place = 0; place < 8; place++)
        numbers[place] = bits >> 4 * place & 0xf;
    return end != text && !*end;
}

static gboolean read_wang_tile(HopReader *reader, HopElement *element, HopWangSet *set,
                               const Numbering *numbering)
{
    const char *text = hop_element_take(element, "wangid");
    HopCell numbers[8];
    if (!text || !parse_wang_id(text, numbers))
        return hop_reader_fail(reader, element, _("the wangid is not eight numbers"));
    HopWangId id = 0;
    for (int place = 0; place < 8; place++) {
        if (numbers[place] > (HopCell)numbering->count[place % 2])
            return hop_reader_fail(reader, element,
                                   _("the wangid names terrain %u, which its set does not have"),
                                   numbers[place]);
        id = hop_wang_id_with(id, place, numbering->colors[place % 2][numbers[place]]);
    }
    hop_element_take(element, "hflip"); /* Tiled has ignored these since 1.5 */
    hop_element_take(element, "vflip");
    hop_element_take(element, "dflip");
    g_autoptr(HopWangTile) read = hop_wang_tile_new();
    if (!hop_read_plain_record(reader, element, read))
        return FALSE;
    hop_wang_set_put(set, read->tile, id);
    if (id && read->extras) {
        HopWangTile *entry = hop_list_edit(&set->tiles, hop_list_length(set->tiles) - 1);
        hop_replace(&entry->extras, hop_ref(read->extras));
    }
    return TRUE;
}

static gboolean read_wang_set(HopReader *reader, HopElement *element, HopWangSet *set)
{
    Numbering numbering = {0};
    if (!hop_read_fields(reader, element, NULL, set) ||
        (reader->style->is_json &&
         !read_colors(reader, element, set, "wangedgecolor", &numbering)) ||
        !read_colors(reader, element, set, NULL, &numbering))
        return FALSE;
    if (!numbering.count[EDGES] != !numbering.count[CORNERS])
        HOP_SET(set, type, numbering.count[EDGES] ? HOP_WANG_EDGE : HOP_WANG_CORNER);
    g_autoptr(GArray) sorted = hop_element_sort_children(element, "wangtile", "tileid");
    for (const HopNumbered *at = (void *)sorted->data; at->element; at++)
        if (!read_wang_tile(reader, at->element, set, &numbering))
            return FALSE;
    return hop_read_rest(reader, element, set);
}

static gboolean read_corners(HopReader *reader, const HopNumbered *tile, HopWangSet *set)
{
    const char *at = hop_element_take(tile->element, "terrain");
    HopWangId id = 0;
    for (int i = 0; at && i < 4; i++) {
        gint64 terrain = -1;
        hop_number_scan(&at, &terrain);
        if (terrain < -1 || terrain >= (gint64)hop_list_length(set->colors) ||
            *at != (i < 3 ? ',' : '\0'))
            return hop_reader_fail(reader, tile->element,
                                   _("the tile's terrain is not four of its tileset's terrains"));
        id = hop_wang_id_with(id, hop_terrain_corners[i], (int)terrain + 1);
        at++;
    }
    if (id)
        hop_wang_set_put(set, tile->number, id);
    return TRUE;
}

static gboolean read_old_terrain(HopReader *reader, HopElement *element, HopElement *types,
                                 HopWangSet *set)
{
    reader->style->has_terrain = TRUE;
    HOP_SET_STRING(set, name, HOP_TERRAIN_SET);
    HOP_SET(set, type, HOP_WANG_CORNER);
    HOP_FOREACH_CHILD (child, types) {
        if (!hop_element_is(child, "terrain"))
            continue;

        HopWangColor *color = add_color(reader, child, set);
        if (!color)
            return FALSE;
        HOP_SET(color, color, hop_terrain_color(hop_list_length(set->colors) - 1));
    }
    g_autoptr(GArray) sorted = hop_element_sort_children(element, "tile", "id");
    for (const HopNumbered *at = (void *)sorted->data; at->element; at++)
        if (!read_corners(reader, at, set))
            return FALSE;
    return TRUE;
}

gboolean hop_read_terrain(HopReader *reader, HopElement *element, HopTileset *tileset)
{
    HopElement *types = hop_element_take_child(element, "terraintypes");
    if (hop_element_find(types, "terrain") &&
        !read_old_terrain(reader, element, types,
                          hop_list_append(&tileset->wang_sets, hop_wang_set_new())))
        return FALSE;
    HopElement *sets = hop_element_take_child(element, "wangsets");
    HOP_FOREACH_CHILD (child, sets)
        if (hop_element_is(child, "wangset") &&
            !read_wang_set(reader, child, hop_list_append(&tileset->wang_sets, hop_wang_set_new())))
            return FALSE;
    return TRUE;
}
