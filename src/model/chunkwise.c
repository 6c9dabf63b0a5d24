#include "model/chunkwise.h"

#include "model/memo.h"
#include "model/parallel.h"

#define BATCH 128 /* chunks that one thread paints in a row */

static const HopCell nothing[HOP_CHUNK_CELLS];

const HopCell *hop_source_of_cells(int column, int row, HopCell *buffer, gconstpointer cells)
{
    const HopChunk *chunk = hop_cells_get_chunk(cells, column, row);
    return chunk ? chunk->cells : nothing;
}

typedef struct {
    int column, row;
    const HopCell *inside;
    HopChunk *made;
} Place;

static GArray *list_places(const HopCells *cells)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);)
        g_array_append_vals(places, &(Place){at.column, at.row, at.chunk->cells}, 1);
    return places;
}

static int count_batches(const GArray *places)
{
    return (int)(places->len + BATCH - 1) / BATCH;
}

#define FOREACH_IN_BATCH(at, places, batch)                                                        \
    for (Place *at = &g_array_index(places, Place, (batch)*BATCH),                                 \
               *end =                                                                              \
                   &g_array_index(places, Place, MIN(((batch) + 1) * BATCH, (int)(places)->len));  \
         at < end; at++)

static void merge(HopCell *restrict result, const HopCell *old, const HopCell *new,
                  const HopCell *mask)
{
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        HopCell takes = -(HopCell)((mask[i] != 0) & (new[i] != HOP_KEEP));
        result[i] = (new[i] & takes) | (old[i] & ~takes);
    }
}

static HopChunk *share(const HopCell *stored)
{
    return stored == nothing ? NULL : hop_ref((const char *)stored - offsetof(HopChunk, cells));
}

static gboolean is_full(const HopCell *mask)
{
    return *mask && memcmp(mask, mask + 1, sizeof nothing - sizeof *mask) == 0;
}

/* Whether painting is known, without a look at any cell, to give just `new`. */
static gboolean replaces_all(const HopCell *old, const HopCell *new, const HopCell *mask)
{
    return (old == nothing || old == mask) && (new == nothing || new == mask);
}

/* The chunk for a place: where it can be, the old one, the source's own or `last`. */
static HopChunk *make_chunk(const HopCell *old, const HopCell *new, const HopCell *mask,
                            gboolean is_stored, const HopChunk *last)
{
    HopCell result[HOP_CHUNK_CELLS];
    merge(result, old, new, mask);
    if (memcmp(nothing, result, sizeof result) == 0)
        return NULL;
    if (memcmp(old, result, sizeof result) == 0)
        return share(old);
    if (is_stored && memcmp(new, result, sizeof result) == 0)
        return share(new);
    if (last && memcmp(last->cells, result, sizeof result) == 0)
        return hop_ref(last);
    HopChunk *chunk = hop_chunk_new(0);
    memcpy(chunk->cells, result, sizeof result);
    return chunk;
}

typedef struct {
    const HopCells *cells;
    HopRowSource source;
    gconstpointer data;
    GArray *places;
} Painting;

static void paint_batch(int batch, gpointer data)
{
    const Painting *painting = data;
    const HopChunk *last = NULL;
    HopCell buffer[HOP_CHUNK_CELLS];
    const HopCell *last_inputs[3] = {0}, *full = NULL;
    FOREACH_IN_BATCH (at, painting->places, batch) {
        const HopCell *old = hop_source_of_cells(at->column, at->row, NULL, painting->cells);
        const HopCell *new = painting->source(at->column, at->row, buffer, painting->data);
        const HopCell *inputs[] = {old, new, at->inside};
        /* Most chunks of a large change are taken whole, and need not be fetched from memory. */
        if (new != buffer && replaces_all(old, new, at->inside)) {
            at->made = share(new);
        } else if (new != buffer && (at->inside == full || is_full(at->inside))) {
            full = at->inside;
            at->made = share(new);
        } else if (new == buffer || memcmp(inputs, last_inputs, sizeof inputs) != 0) {
            at->made = make_chunk(old, new, at->inside, new != buffer, last);
        } else {
            at->made = hop_ref(last);
        }
        memcpy(last_inputs, inputs, sizeof inputs);
        last = at->made;
    }
}

void hop_cells_paint(HopCells **cells, const HopCells *mask, HopRowSource source,
                     gconstpointer data)
{
    g_autoptr(GArray) places = list_places(mask);
    hop_run_in_parallel(count_batches(places), paint_batch,
                        &(Painting){*cells, source, data, places});
    for (guint i = 0; i < places->len; i++) {
        const Place *at = &g_array_index(places, Place, i);
        hop_cells_put_chunk(cells, at->column, at->row, at->made);
        hop_unref(at->made);
    }
    if (!hop_chunk_iter_next(&(HopChunkIter){*cells}))
        hop_replace(cells, NULL);
}

typedef struct {
    const HopCells *cells;
    HopMemo memos[HOP_MAX_LANES];
} Lookup;

static const HopCell *source_of_lookup(int column, int row, HopCell *buffer, gconstpointer data)
{
    Lookup *lookup = (Lookup *)data;
    HopMemo *memo = &lookup->memos[hop_get_lane()];
    const HopCell *cells = hop_source_of_cells(column, row, buffer, lookup->cells);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        buffer[i] = hop_memo_get(memo, cells[i]);
    return buffer;
}

void hop_cells_look_up(HopCells **found, const HopCells *cells, const HopCells *mask, HopRemap find,
                       gpointer data)
{
    Lookup lookup = {cells};
    for (int lane = 0; lane < HOP_MAX_LANES; lane++)
        lookup.memos[lane].find = find, lookup.memos[lane].data = data;
    hop_cells_paint(found, mask, source_of_lookup, &lookup);
}

typedef struct {
    GArray *places;
    HopCell bits;
    GHashTable *gids[HOP_MAX_LANES];
} Listing;

static HopCell list_tile(HopCell gid, gpointer gids)
{
    g_hash_table_add(gids, GUINT_TO_POINTER(gid));
    return gid;
}

static void list_batch(int batch, gpointer data)
{
    Listing *listing = data;
    GHashTable **gids = &listing->gids[hop_get_lane()];
    *gids = *gids ? *gids : g_hash_table_new(NULL, NULL);
    HopMemo memo = {list_tile, *gids};
    const HopCell *last = NULL, bits = listing->bits;
    FOREACH_IN_BATCH (at, listing->places, batch) {
        for (int i = 0; at->inside != last && i < HOP_CHUNK_CELLS; i++)
            hop_memo_get(&memo, at->inside[i] & bits);
        last = at->inside;
    }
}

static void list_cells(const HopCells *cells, HopCell bits, GHashTable *gids)
{
    g_autoptr(GArray) places = list_places(cells);
    Listing listing = {places, bits, {gids}};
    hop_run_in_parallel(count_batches(places), list_batch, &listing);
    for (int lane = 1; lane < HOP_MAX_LANES; lane++) {
        g_autoptr(GHashTable) more = listing.gids[lane];
        g_autoptr(GList) keys = more ? g_hash_table_get_keys(more) : NULL;
        for (GList *key = keys; key; key = key->next)
            g_hash_table_add(gids, key->data);
    }
}

void hop_cells_list_tiles(const HopCells *cells, GHashTable *gids)
{
    list_cells(cells, ~HOP_CELL_FLAGS, gids);
}

static int compare_cells(gconstpointer a, gconstpointer b)
{
    return (a > b) - (a < b);
}

static HopCell find_in_table(HopCell cell, gpointer table)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, GUINT_TO_POINTER(cell)));
}

void hop_cells_remap(HopCells **cells, HopRemap remap, gpointer data)
{
    g_autoptr(GHashTable) table = g_hash_table_new(NULL, NULL);
    list_cells(*cells, ~0u, table);
    g_autoptr(GList) olds = g_list_sort(g_hash_table_get_keys(table), compare_cells);
    gboolean differs = FALSE;
    for (GList *old = olds; old; old = old->next) {
        gpointer new = GUINT_TO_POINTER(remap(GPOINTER_TO_UINT(old->data), data));
        g_hash_table_insert(table, old->data, new);
        differs |= new != old->data;
    }
    if (differs)
        hop_cells_look_up(cells, *cells, *cells, find_in_table, table);
}
