/* Finds how a map was resized. Small patterns of cells, and objects, vote for the distance that
 * they moved; the favourites and the usual anchors are then tried on the whole map. */
#include "edit/align.h"

#include "edit/mask.h"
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

/* Patterns of the side, and what has been found of them in the base. */
typedef struct {
    GHashTable *places, *seen; /* by pattern */
    GHashTable *votes;         /* by distance */
    guint8 *sieve; /* by their top bits, whether there are such places: it spares most look-ups */
    int sieve_shift;
    gboolean is_sampled; /* `places` is complete */
} Poll;

typedef void (*Visit)(Poll *poll, guint pattern, int x, int y);
typedef HopCell BorderedRow[HOP_CHUNK_SIDE + 2];

/* The patterns of a chunk's row, each of a cell and those around it. */
static void scan_row(BorderedRow rows[3], int x, int y, Visit visit, Poll *poll)
{
    guint hashes[HOP_CHUNK_SIDE];
    for (int i = 0; i < HOP_CHUNK_SIDE; i++)
        hashes[i] = 1;
    for (int near = 0; near < 9; near++)
        for (int i = 0; i < HOP_CHUNK_SIDE; i++)
            hashes[i] = (hashes[i] ^ rows[near / 3][i + near % 3]) * 0x01000193 + (hashes[i] >> 15);
    for (int i = 0; i < HOP_CHUNK_SIDE; i++) {
        HopCell cell = rows[1][i + 1];
        guint pattern = hashes[i] | 1;
        if ((!poll->is_sampled || poll->sieve[pattern >> poll->sieve_shift]) && cell &&
            (cell != rows[1][i] || cell != rows[0][i + 1])) /* else there is nothing to recognise */
            visit(poll, pattern, x + i, y);
    }
}

/* Visits the patterns of every `step`th chunk. */
static void scan(const HopCells *cells, int step, Visit visit, Poll *poll)
{
    int count = 0;
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        if (count++ % step)
            continue;
        int x = at.column * HOP_CHUNK_SIDE, y = at.row * HOP_CHUNK_SIDE;
        BorderedRow rows[HOP_CHUNK_SIDE + 2];
        for (int line = 0; line < HOP_CHUNK_SIDE + 2; line++)
            hop_cells_read_row(cells, x - 1, y - 1 + line, HOP_CHUNK_SIDE + 2, rows[line]);
        for (int line = 0; line < HOP_CHUNK_SIDE; line++)
            scan_row(rows + line, x, y + line, visit, poll);
    }
}

static void note_pattern(Poll *poll, guint pattern, int x, int y)
{
    g_hash_table_insert(poll->places, GUINT_TO_POINTER(pattern), pack(x, y));
    poll->sieve[pattern >> poll->sieve_shift] = TRUE;
}

static void vote_for_pattern(Poll *poll, guint pattern, int x, int y)
{
    gpointer place;
    if (g_hash_table_lookup_extended(poll->places, GUINT_TO_POINTER(pattern), NULL, &place) &&
        count_up(poll->seen, GUINT_TO_POINTER(pattern), 1) <= MAX_VOTES_PER_SAMPLE)
        count_up(poll->votes, pack(x - unpack(place).x, y - unpack(place).y), 1);
}

static void vote_by_cells(const HopCells *old, const HopCells *new, GHashTable *votes)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL),
                          seen = g_hash_table_new(NULL, NULL);
    int chunks = 0;
    for (HopChunkIter at = {new}; hop_chunk_iter_next(&at);)
        chunks++;
    int sieve_bits = (int)g_bit_storage(MIN(chunks + 1, MAX_SAMPLES / 16) * HOP_CHUNK_CELLS) + 3;
    g_autofree guint8 *sieve = g_new0(guint8, (gsize)1 << sieve_bits);
    Poll poll = {places, seen, votes, sieve, 32 - sieve_bits};
    scan(new, chunks / (MAX_SAMPLES / 16) | 1, note_pattern, &poll);
    poll.is_sampled = TRUE;
    scan(old, 1, vote_for_pattern, &poll);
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
        HopRect part = hop_rect_intersect(area, hop_chunk_area(at.column, at.row));
        for (int y = part.y; y < part.y + part.height; y++) {
            const HopCell *cells = at.chunk->cells + hop_chunk_index(part.x, y);
            hop_cells_read_row(new, part.x - area.x, y - area.y, part.width, row);
            int sum = 0;
            for (int i = 0; i < part.width; i++) /* without a branch, which could not be foreseen */
                sum += (cells[i] != 0) * (2 * (cells[i] == row[i]) - 1);
            score += sum;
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
