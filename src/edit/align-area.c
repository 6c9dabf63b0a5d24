/* Finds how a map was resized. Small patterns of cells, and objects, vote for the distance that
 * they moved; the favourites and the usual anchors are then tried on the whole map. */
#include "edit/align.h"

#include "model/geometry.h"

#define MAX_SAMPLES 512
#define MAX_VOTES_PER_SAMPLE 64
#define N_FAVOURITES 6
#define OBJECT_WEIGHT 4 /* cells */

static gpointer pack(int x, int y)
{
    return GUINT_TO_POINTER((guint)(guint16)y << 16 | (guint16)x);
}

static HopCoord unpack(gconstpointer packed)
{
    return (HopCoord){(gint16)GPOINTER_TO_UINT(packed), (gint16)(GPOINTER_TO_UINT(packed) >> 16)};
}

static guint count_up(GHashTable *counts, gpointer key, guint by)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + by;
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    return count;
}

/* Of the cell and those around it; 0 where there is nothing to recognise. */
static guint pattern_at(const HopCells *cells, int x, int y)
{
    HopCell cell = hop_cells_get(cells, x, y);
    if (!cell || (cell == hop_cells_get(cells, x - 1, y) && cell == hop_cells_get(cells, x, y - 1)))
        return 0;
    guint hash = 1;
    for (int i = 0; i < 9; i++)
        hash =
            (hash ^ hop_cells_get(cells, x + i % 3 - 1, y + i / 3 - 1)) * 0x01000193 + (hash >> 15);
    return hash | 1;
}

/* Calls `visit` for the patterns of every `step`th chunk. */
static void scan(const HopCells *cells, int step, void (*visit)(guint, int, int, GHashTable **),
                 GHashTable **tables)
{
    int count = 0;
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        for (int i = count++ % step ? HOP_CHUNK_CELLS : 0; i < HOP_CHUNK_CELLS; i++) {
            int x = at.column * HOP_CHUNK_SIDE + i % HOP_CHUNK_SIDE;
            int y = at.row * HOP_CHUNK_SIDE + i / HOP_CHUNK_SIDE;
            guint pattern = at.chunk->cells[i] ? pattern_at(cells, x, y) : 0;
            if (pattern)
                visit(pattern, x, y, tables);
        }
    }
}

enum { PLACES, SEEN, VOTES }; /* by pattern, by pattern, and by distance */

static void note_pattern(guint pattern, int x, int y, GHashTable **tables)
{
    g_hash_table_insert(tables[PLACES], GUINT_TO_POINTER(pattern), pack(x, y));
}

static void vote_for_pattern(guint pattern, int x, int y, GHashTable **tables)
{
    gpointer place;
    if (g_hash_table_lookup_extended(tables[PLACES], GUINT_TO_POINTER(pattern), NULL, &place) &&
        count_up(tables[SEEN], GUINT_TO_POINTER(pattern), 1) <= MAX_VOTES_PER_SAMPLE)
        count_up(tables[VOTES], pack(x - unpack(place).x, y - unpack(place).y), 1);
}

static void vote_by_cells(const HopCells *old, const HopCells *new, GHashTable *votes)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL),
                          seen = g_hash_table_new(NULL, NULL);
    GHashTable *tables[] = {places, seen, votes};
    int chunks = 0;
    for (HopChunkIter at = {new}; hop_chunk_iter_next(&at);)
        chunks++;
    scan(new, chunks / (MAX_SAMPLES / 16) | 1, note_pattern, tables);
    scan(old, 1, vote_for_pattern, tables);
}

/* How many objects moved by each distance. */
static GHashTable *count_moves(const HopMap *base, const HopMap *side, const HopMapIndex *index)
{
    GHashTable *moves = g_hash_table_new(NULL, NULL);
    HOP_FOREACH_LAYER (placed, base) {
        HOP_FOREACH (HopObject, old, placed->layer->objects) {
            const HopObject *new = hop_by_id(index->objects, old->id);
            if (!new)
                continue;
            HopCoord from =
                hop_grid_cell_at(base, hop_grid_project(base, (HopPoint){old->x, old->y}));
            HopCoord to =
                hop_grid_cell_at(side, hop_grid_project(side, (HopPoint){new->x, new->y}));
            count_up(moves, pack(from.x - to.x, from.y - to.y), OBJECT_WEIGHT);
        }
    }
    return moves;
}

/* Cells that stayed, less those that the side would have had to change, were this its area. */
static gint64 score_cells(const HopCells *old, const HopCells *new, HopRect area)
{
    gint64 score = 0;
    HopCell row[HOP_CHUNK_SIDE];
    for (HopChunkIter at = {old}; hop_chunk_iter_next(&at);) {
        int x = at.column * HOP_CHUNK_SIDE;
        for (int line = 0, y = at.row * HOP_CHUNK_SIDE; line < HOP_CHUNK_SIDE; line++, y++) {
            const HopCell *cells = at.chunk->cells + line * HOP_CHUNK_SIDE;
            hop_cells_read_row(new, x - area.x, y - area.y, HOP_CHUNK_SIDE, row);
            for (int i = 0; i < HOP_CHUNK_SIDE; i++)
                if (cells[i] && hop_rect_contains(area, x + i, y))
                    score += cells[i] == row[i] ? 1 : -1;
        }
    }
    return score;
}

static void add_candidate(GPtrArray *candidates, gpointer corner)
{
    if (!g_ptr_array_find(candidates, corner, NULL))
        g_ptr_array_add(candidates, corner);
}

static void add_favourites(GPtrArray *candidates, GHashTable *votes)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < N_FAVOURITES; i++) {
        gpointer corner, count, best = NULL, most = NULL;
        GHashTableIter iter;
        for (g_hash_table_iter_init(&iter, votes); g_hash_table_iter_next(&iter, &corner, &count);)
            if (count > most && !g_hash_table_contains(chosen, corner))
                best = corner, most = count;
        g_hash_table_add(chosen, best);
        add_candidate(candidates, best);
    }
}

/* The plainest come first, and so win a tie. */
static GPtrArray *list_candidates(const HopMap *base, const HopMap *side, const HopMapIndex *index,
                                  GHashTable *moves)
{
    GPtrArray *candidates = g_ptr_array_new();
    HopRect used = hop_map_used_area(base);
    add_candidate(candidates, pack(0, 0));
    static const int anchors[] = {0, 2, 1};
    for (int i = 0; i < 9; i++)
        add_candidate(candidates, pack(used.x + (used.width - side->width) * anchors[i % 3] / 2,
                                       used.y + (used.height - side->height) * anchors[i / 3] / 2));
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    HOP_FOREACH_LAYER (placed, base) {
        const HopLayer *new = hop_by_id(index->layers, placed->layer->id);
        if (new)
            vote_by_cells(placed->layer->cells, new->cells, votes);
    }
    add_favourites(candidates, moves);
    add_favourites(candidates, votes);
    return candidates;
}

HopRect hop_align_find_area(const HopMap *base, const HopMap *side)
{
    HopRect best = hop_map_paintable_area(side);
    if (side->infinite ||
        (!base->infinite && base->width == side->width && base->height == side->height))
        return best;
    g_auto(HopMapIndex) index = hop_map_index_new(side);
    g_autoptr(GHashTable) moves = count_moves(base, side, &index);
    g_autoptr(GPtrArray) candidates = list_candidates(base, side, &index, moves);
    gint64 best_score = G_MININT64;
    for (guint i = 0; i < candidates->len; i++) {
        HopCoord corner = unpack(candidates->pdata[i]);
        HopRect area = {corner.x, corner.y, side->width, side->height};
        gint64 score = GPOINTER_TO_UINT(g_hash_table_lookup(moves, candidates->pdata[i]));
        HOP_FOREACH_LAYER (placed, base) {
            const HopLayer *new = hop_by_id(index.layers, placed->layer->id);
            score += new ? score_cells(placed->layer->cells, new->cells, area) : 0;
        }
        HopRect both = hop_rect_union(area, hop_map_used_area(base));
        if (score > best_score &&
            (!i || (score > 0 && MAX(both.width, both.height) <= HOP_MAX_SIDE)))
            best = area, best_score = score;
    }
    return best;
}
