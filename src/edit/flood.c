/* Finding the cells that are alike. A flood keeps each row of a chunk as the bits of one word, and
 * so spreads over 32 cells at a step. */
#include "edit/transform.h"

typedef struct {
    HopRowSource source;
    gconstpointer data;
    HopCell wanted;
} Match;

static Match match_at(HopCoord start, HopRowSource source, gconstpointer data)
{
    HopCell buffer[HOP_CHUNK_CELLS];
    const HopCell *cells =
        source(start.x >> HOP_CHUNK_BITS, start.y >> HOP_CHUNK_BITS, buffer, data);
    return (Match){source, data, cells[hop_chunk_index(start.x, start.y)]};
}

static const HopCell *source_of_match(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Match *match = data;
    HopCell own[HOP_CHUNK_CELLS], wanted = match->wanted;
    const HopCell *cells = match->source(column, row, own, match->data);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        buffer[i] = cells[i] == wanted;
    return buffer;
}

HopCells *hop_mask_of_same(const HopCells *within, HopCoord start, HopRowSource source,
                           gconstpointer data)
{
    Match match = match_at(start, source, data);
    HopCells *mask = NULL;
    if (hop_cells_get(within, start.x, start.y))
        hop_cells_paint(&mask, within, source_of_match, &match);
    return mask;
}

typedef struct {
    guint32 open[HOP_CHUNK_SIDE], reached[HOP_CHUNK_SIDE];
    gboolean is_reached;
    gpointer key;
} Patch;

/* Cells of one row of a chunk that the flood has come next to. */
typedef struct {
    int column, y;
    guint32 bits;
} Front;

/* A way from a cell to a neighbour, which holds for the columns in `columns` of every other row. */
typedef struct {
    HopCoord step;
    guint32 columns;
} Way;

typedef struct {
    const HopCells *within;
    Match match;
    GHashTable *patches;
    Patch *recent[4][4]; /* most steps stay among a few chunks */
    HopCells *cover;     /* the chunks reached */
    gint64 room;
    Front *fronts; /* a stack */
    gsize n_fronts, capacity;
    Way ways[2][2 * HOP_MAX_CORNERS];
    int n_ways;
    gboolean rows_join; /* cells side by side in a row are neighbours */
} Flood;

static gpointer key_of(int column, int row)
{
    return GUINT_TO_POINTER((guint)(row + 0x4000) << 16 | (guint)(column + 0x4000));
}

static Patch *make_patch(Flood *flood, int column, int row)
{
    Patch *patch = g_new0(Patch, 1);
    const HopChunk *inside = hop_cells_get_chunk(flood->within, column, row);
    if (!inside)
        return patch;
    HopCell buffer[HOP_CHUNK_CELLS], wanted = flood->match.wanted;
    const HopCell *cells = flood->match.source(column, row, buffer, flood->match.data);
    for (int y = 0; y < HOP_CHUNK_SIDE; y++) {
        const HopCell *line = cells + y * HOP_CHUNK_SIDE,
                      *mask = inside->cells + y * HOP_CHUNK_SIDE;
        guint32 open = 0;
        for (int x = 0; x < HOP_CHUNK_SIDE; x++)
            open |= hop_bit_of_column[x] & -(guint32)((line[x] == wanted) & (mask[x] != 0));
        patch->open[y] = open;
    }
    return patch;
}

static Patch *get_patch(Flood *flood, int column, int row)
{
    gpointer key = key_of(column, row);
    Patch **patch = &flood->recent[row & 3][column & 3];
    if (!*patch || (*patch)->key != key)
        *patch = g_hash_table_lookup(flood->patches, key);
    if (!*patch) {
        *patch = make_patch(flood, column, row);
        g_hash_table_insert(flood->patches, (*patch)->key = key, *patch);
    }
    return *patch;
}

static inline void reach(Flood *flood, int column, int y, guint32 bits)
{
    if (!bits)
        return;
    Patch *patch = get_patch(flood, column, y >> HOP_CHUNK_BITS);
    int line = y & (HOP_CHUNK_SIDE - 1);
    guint32 open = patch->open[line];
    bits &= open;
    if (!bits)
        return;
    if (flood->rows_join && open == G_MAXUINT32)
        bits = open;
    for (guint32 before = 0; flood->rows_join && bits != before;) {
        before = bits;
        bits |= (bits << 1 | bits >> 1) & open;
    }
    if (!patch->is_reached) {
        patch->is_reached = TRUE;
        flood->room += HOP_CHUNK_CELLS;
        hop_mask_cover(&flood->cover, hop_chunk_area(column, y >> HOP_CHUNK_BITS));
    }
    patch->open[line] &= ~bits;
    patch->reached[line] |= bits;
    if (flood->n_fronts == flood->capacity)
        flood->fronts = g_renew(Front, flood->fronts, flood->capacity = 2 * flood->capacity + 64);
    flood->fronts[flood->n_fronts++] = (Front){column, y, bits};
}

static void spread(Flood *flood, Front front)
{
    for (int i = 0; i < flood->n_ways; i++) {
        Way way = flood->ways[front.y & 1][i];
        int dx = way.step.x, y = front.y + way.step.y, left = front.column - (dx < 0);
        guint64 bits = (guint64)(front.bits & way.columns) << (dx < 0 ? 32 + dx : dx);
        reach(flood, left, y, (guint32)bits);
        reach(flood, left + 1, y, (guint32)(bits >> 32));
    }
}

static void find_ways(Flood *flood, const HopMap *map)
{
    gboolean by_column = hop_map_is_staggered(map) && map->stagger_axis == HOP_STAGGER_X;
    flood->rows_join = !hop_map_is_staggered(map);
    for (int x = 0; x <= by_column; x++) {
        int count = 0;
        for (int y = 0; y < 2; y++) {
            HopCoord next[HOP_MAX_CORNERS];
            count = hop_grid_neighbours(map, x, y, next);
            for (int i = 0; i < count; i++)
                flood->ways[y][flood->n_ways + i] =
                    (Way){{next[i].x - x, next[i].y - y}, by_column ? 0x55555555u << x : ~0u};
        }
        flood->n_ways += count;
    }
}

static const HopCell *source_of_reached(int column, int row, HopCell *buffer, gconstpointer patches)
{
    const Patch *patch = g_hash_table_lookup((GHashTable *)patches, key_of(column, row));
    for (int y = 0; y < HOP_CHUNK_SIDE; y++) {
        guint32 reached = patch->reached[y];
        for (int x = 0; x < HOP_CHUNK_SIDE; x++)
            buffer[y * HOP_CHUNK_SIDE + x] = (reached & hop_bit_of_column[x]) != 0;
    }
    return buffer;
}

HopCells *hop_mask_flood(const HopMap *map, const HopCells *within, HopCoord start,
                         HopRowSource source, gconstpointer data)
{
    g_autoptr(GHashTable) patches = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Flood flood = {within, match_at(start, source, data), patches};
    find_ways(&flood, map);
    reach(&flood, start.x >> HOP_CHUNK_BITS, start.y, 1u << (start.x & (HOP_CHUNK_SIDE - 1)));
    while (flood.n_fronts && flood.room <= HOP_MAX_CELLS)
        spread(&flood, flood.fronts[--flood.n_fronts]);
    g_free(flood.fronts);
    HopCells *mask = NULL;
    hop_cells_paint(&mask, flood.cover, source_of_reached, patches);
    hop_unref(flood.cover);
    return mask;
}
