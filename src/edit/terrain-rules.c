#include "edit/terrain-rules.h"

#include "edit/terrain-setup.h"

#define EDGES G_GUINT64_CONSTANT(0x00ff00ff00ff00ff)
#define EVERY_PLACE G_GUINT64_CONSTANT(0x0101010101010101)

/* A mixed set may have marks on edges or on corners alone. */
static HopWangId places_in_use(const HopWangSet *set)
{
    HopWangId any = 0;
    HOP_FOREACH (HopWangTile, tile, set->tiles)
        any |= hop_wang_tile_get_id(tile);
    if (set->type == HOP_WANG_CORNER || (set->type == HOP_WANG_MIXED && any && !(any & EDGES)))
        return ~EDGES;
    return set->type == HOP_WANG_EDGE || !(any & ~EDGES) ? EDGES : G_MAXUINT64;
}

gboolean hop_wang_set_is_on_corners(const HopWangSet *set)
{
    return places_in_use(set) == ~EDGES;
}

static void rank_colors(HopTerrainRules *rules, const HopWangSet *set, HopWangId places)
{
    int lone_corners[256] = {0}, colors = (int)hop_list_length(set->colors);
    HOP_FOREACH (HopWangTile, tile, set->tiles) {
        HopWangId id = hop_wang_tile_get_id(tile);
        for (int place = 0; place < 8; place++) {
            int color = hop_wang_id_get(id, place);
            for (int other = 0; other < 8 && hop_wang_id_get(places, place); other++)
                if (hop_wang_id_get(places, other))
                    rules->meets[color][hop_wang_id_get(id, other)] = TRUE;
            /* In a blob only what lies underneath shows in a corner without both its edges. */
            if (place % 2 && places == G_MAXUINT64)
                lone_corners[color] += hop_wang_id_get(id, place - 1) != color ||
                                       hop_wang_id_get(id, (place + 1) % 8) != color;
        }
    }
    int lowest = 0, most_partners = 0;
    for (int color = 1; color <= colors; color++) {
        int partners = 0;
        for (int other = 1; other <= colors; other++)
            partners += other != color && rules->meets[color][other];
        rules->rank[color] = color - (MIN(lone_corners[color], 1023) << 8) - (partners << 18);
        if (!lowest || rules->rank[color] < rules->rank[lowest])
            lowest = color;
        most_partners = MAX(most_partners, partners);
    }
    rules->rank[0] = G_MININT;
    rules->base = rules->meets[0][0] || !most_partners ? 0 : lowest;
}

static HopWangId flip_id(HopWangId id, HopCell flags)
{
    HopWangId flipped = 0;
    for (int place = 0; place < 8; place++) {
        int to = flags & HOP_CELL_FLIP_D ? 6 - place : place;
        to = flags & HOP_CELL_FLIP_H ? -to : to;
        to = flags & HOP_CELL_FLIP_V ? 4 - to : to;
        flipped = hop_wang_id_with(flipped, to & 7, hop_wang_id_get(id, place));
    }
    return flipped;
}

static gboolean may_flip(const HopMap *map, const HopTileset *tileset, HopCell flags)
{
    gboolean h = !!(flags & HOP_CELL_FLIP_H), v = !!(flags & HOP_CELL_FLIP_V);
    gboolean d = !!(flags & HOP_CELL_FLIP_D);
    if (tileset->may_rotate && map->orientation != HOP_HEXAGONAL)
        return !(h ^ v ^ d) || tileset->may_flip_h || tileset->may_flip_v;
    return !d && (!h || tileset->may_flip_h) && (!v || tileset->may_flip_v);
}

static void add_tile(HopTerrainRules *rules, const HopMap *map, int index, int number, HopWangId id,
                     int color)
{
    const HopTileset *tileset = hop_map_get_tileset(map, index);
    const HopTile *record = hop_tileset_find_tile(tileset, number);
    for (int place = 0; place < 8; place++)
        if (rules->rank[hop_wang_id_get(id, place)] > rules->rank[color])
            color = hop_wang_id_get(id, place);
    for (HopCell flips = 0; flips < 8; flips++) {
        HopCell flags = flips * HOP_CELL_FLIP_D;
        HopTerrainTile tile = {hop_map_cell_of(map, index, number) | flags, flip_id(id, flags),
                               record ? record->probability : 1, color};
        g_array_append_val(rules->tiles, tile);
        g_hash_table_insert(rules->by_cell, GUINT_TO_POINTER(tile.cell),
                            GUINT_TO_POINTER(rules->tiles->len));
        if (tile.weight > 0 && number < hop_tileset_span(tileset) && may_flip(map, tileset, flags))
            g_array_append_val(rules->choosable, tile);
    }
}

/* Alike ones together, and among those the ones that are not flipped first. */
static int compare_tiles(gconstpointer a, gconstpointer b)
{
    const HopTerrainTile *one = a, *other = b;
    if (one->color != other->color)
        return one->color - other->color;
    if (one->id != other->id)
        return one->id < other->id ? -1 : 1;
    return one->cell < other->cell ? -1 : 1;
}

static void drop_needless_flips(GArray *tiles)
{
    HopTerrainTile *all = (HopTerrainTile *)(gpointer)tiles->data, drawn = {0};
    guint kept = 0;
    for (guint i = 0; i < tiles->len; i++) {
        if (!(all[i].cell & HOP_CELL_FLAGS))
            drawn = all[i];
        if (all[i].cell == drawn.cell || !hop_terrain_tiles_are_alike(&all[i], &drawn))
            all[kept++] = all[i];
    }
    g_array_set_size(tiles, kept);
}

static void share_out(GArray *tiles)
{
    HopTerrainTile *all = (HopTerrainTile *)(gpointer)tiles->data;
    for (guint first = 0, end = 0; first < tiles->len; first = end) {
        double total = 0;
        for (; end < tiles->len && hop_terrain_tiles_are_alike(&all[first], &all[end]); end++)
            all[end].up_to = total += all[end].weight;
        for (guint i = first; i < end; i++)
            all[i].up_to /= total;
    }
}

static HopCell find_marks(HopCell cell, gpointer data)
{
    HopTerrainRules *rules = data;
    const HopTerrainTile *tile = hop_terrain_rules_find(rules, cell);
    if (!tile)
        return 0;
    if (!rules->on_corners)
        return tile->color << 8 * HOP_TERRAIN_COLOR | (tile->weight > 0)
                                                          << 8 * HOP_TERRAIN_IS_CHOOSABLE;
    HopCell marks = 0;
    for (int number = 0; number < 4; number++)
        marks |= (HopCell)hop_wang_id_get(tile->id, 2 * number + 1) << 8 * number;
    return marks;
}

static HopCell look_up(HopCell cell, gpointer by_cell)
{
    gpointer key = GUINT_TO_POINTER(cell & ~HOP_CELL_TURN_120);
    return GPOINTER_TO_UINT(g_hash_table_lookup(by_cell, key));
}

HopTerrainRules *hop_terrain_rules_new(const HopMap *map, HopTerrain terrain)
{
    const HopWangSet *set = hop_map_get_wang_set(map, terrain);
    HopWangId places = places_in_use(set);
    HopTerrainRules *rules = g_new0(HopTerrainRules, 1);
    rules->on_corners = places == ~EDGES;
    rules->tiles = g_array_new(FALSE, FALSE, sizeof(HopTerrainTile));
    rules->choosable = g_array_new(FALSE, FALSE, sizeof(HopTerrainTile));
    rules->by_cell = g_hash_table_new(NULL, NULL);
    rules->numbers.find = look_up, rules->numbers.data = rules->by_cell;
    rules->marks.find = find_marks, rules->marks.data = rules;
    rank_colors(rules, set, places);

    HOP_FOREACH (HopWangTile, tile, set->tiles)
        if (hop_wang_tile_get_id(tile) & places)
            add_tile(rules, map, terrain.tileset, tile->tile, hop_wang_tile_get_id(tile) & places,
                     0);
    /* A tile that joins nothing has no marks, so it is known as its colour's icon. */
    HOP_FOREACH (HopWangColor, color, set->colors)
        if (!rules->on_corners && color->tile >= 0 && !hop_wang_set_get(set, color->tile))
            add_tile(rules, map, terrain.tileset, color->tile, rules->base * EVERY_PLACE & places,
                     (int)color_index + 1);

    g_array_sort(rules->choosable, compare_tiles);
    if (hop_map_get_tileset(map, terrain.tileset)->prefers_untransformed)
        drop_needless_flips(rules->choosable);
    share_out(rules->choosable);
    return rules;
}

void hop_terrain_rules_free(HopTerrainRules *rules)
{
    g_array_unref(rules->tiles);
    g_array_unref(rules->choosable);
    g_hash_table_unref(rules->by_cell);
    g_free(rules);
}

static gboolean has_color(HopWangId id, int color)
{
    for (int place = 1; place < 8; place += 2)
        if (hop_wang_id_get(id, place) == color)
            return TRUE;
    return FALSE;
}

/* Where no tile shows two colours together, the lower gives way to one that meets both. */
static HopWangId keep_apart(const HopTerrainRules *rules, HopWangId wanted)
{
    HopWangId id = wanted;
    for (int place = 1; place < 8; place += 2) {
        for (int other = 1; other < 8; other += 2) {
            int low = hop_wang_id_get(wanted, place), high = hop_wang_id_get(wanted, other);
            if (rules->meets[low][high] || rules->rank[low] >= rules->rank[high])
                continue;
            for (int between = 255; between >= 0; between--)
                if (rules->meets[between][low] && rules->meets[between][high])
                    id = hop_wang_id_with(id, place, between);
        }
    }
    return id;
}

static int cost_on_corners(const HopTerrainRules *rules, HopWangId wanted, HopWangId id)
{
    int cost = 0;
    for (int place = 1; place < 8; place += 2) {
        int want = hop_wang_id_get(wanted, place), has = hop_wang_id_get(id, place);
        if (want != has)
            cost += !has_color(wanted, has) ? 8 : rules->rank[has] > rules->rank[want] ? 2 : 3;
    }
    return cost;
}

/* Edges count most, and of those the top, on which things stand. */
static int cost_in_cell(HopWangId wanted, HopWangId id, int color)
{
    static const int weights[] = {120, 10, 100, 10, 90, 10, 101, 10};
    int cost = 0;
    for (int place = 0; place < 8; place++) {
        int want = hop_wang_id_get(wanted, place), has = hop_wang_id_get(id, place);
        if (want != has)
            cost += want == color || has == color ? weights[place] : 1;
    }
    return cost;
}

/* Whether a cell of `color` goes on under a neighbour, and so needs no rim on that side. */
static gboolean joins(const HopTerrainRules *rules, int color, int other)
{
    return color == other ||
           (rules->meets[color][other] && rules->rank[other] > rules->rank[color]);
}

static HopWangId want_in_cell(const HopTerrainRules *rules, HopWangId neighbours, int own)
{
    int around[8];
    for (int place = 0; place < 8; place++) {
        int other = hop_wang_id_get(neighbours, place);
        around[place] = joins(rules, own, other)   ? own
                        : rules->meets[own][other] ? other
                                                   : rules->base;
    }
    HopWangId id = 0;
    for (int edge = 0; edge < 8; edge += 2) {
        int before = around[edge], after = around[(edge + 2) % 8];
        int corner = before != own ? before : after != own ? after : around[edge + 1];
        id |= (HopWangId)(before | corner << 8) << 8 * edge;
    }
    return id;
}

static HopTerrainChoice find_choice(const HopTerrainRules *rules, HopWangId around, int color)
{
    HopTerrainChoice choice = {around, color};
    HopWangId wanted =
        rules->on_corners ? keep_apart(rules, around) : want_in_cell(rules, around, color);
    int least = G_MAXINT;
    for (guint i = 0; i < rules->choosable->len; i++) {
        const HopTerrainTile *tile = &g_array_index(rules->choosable, HopTerrainTile, i);
        if (!rules->on_corners && tile->color != color)
            continue;
        int cost = rules->on_corners ? cost_on_corners(rules, wanted, tile->id)
                                     : cost_in_cell(wanted, tile->id, color);
        if (cost < least) {
            least = cost;
            choice = (HopTerrainChoice){around, color, 0, tile};
        }
        choice.count += choice.first && hop_terrain_tiles_are_alike(tile, choice.first);
    }
    return choice;
}

/* A choice whose slot is taken goes in the next free one. A table half full starts afresh. */
const HopTerrainChoice *hop_terrain_rules_learn(HopTerrainRules *rules, HopWangId around, int color)
{
    if (rules->n_choices == G_N_ELEMENTS(rules->choices) / 2) {
        memset(rules->choices, 0, sizeof rules->choices);
        rules->n_choices = 0;
    }
    for (guint slot = hop_terrain_choice_slot(around, color);; slot++) {
        HopTerrainChoice *choice = &rules->choices[slot % G_N_ELEMENTS(rules->choices)];
        if (!choice->around && !choice->color) {
            *choice = find_choice(rules, around, color);
            rules->n_choices++;
        }
        if (choice->around == around && choice->color == color)
            return choice;
    }
}
