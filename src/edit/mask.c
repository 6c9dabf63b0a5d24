#include "edit/mask.h"

#include "model/memo.h"
#include "model/parallel.h"

#include <math.h>

#define BATCH 128 /* chunks that one thread paints in a row */

static const HopCell nothing[HOP_CHUNK_CELLS];

const HopCell *hop_source_of_cells(int column, int row, HopCell *buffer, gconstpointer cells)
{
    const HopChunk *chunk = hop_cells_get_chunk(cells, column, row);
    return chunk ? chunk->cells : nothing;
}

void hop_cells_read_area(const HopCells *cells, HopRect area, HopCell *buffer)
{
    int last_column = (area.x + area.width - 1) >> HOP_CHUNK_BITS;
    int last_row = (area.y + area.height - 1) >> HOP_CHUNK_BITS;
    for (int row = area.y >> HOP_CHUNK_BITS; row <= last_row; row++) {
        for (int column = area.x >> HOP_CHUNK_BITS; column <= last_column; column++) {
            HopRect part = hop_rect_intersect(area, hop_chunk_area(column, row));
            const HopCell *from =
                hop_source_of_cells(column, row, NULL, cells) + hop_chunk_index(part.x, part.y);
            HopCell *to = buffer + (part.y - area.y) * area.width + part.x - area.x;
            for (int y = 0; y < part.height; y++)
                memmove(to + y * area.width, from + y * HOP_CHUNK_SIDE,
                        part.width * sizeof(HopCell));
        }
    }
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

typedef struct {
    GArray *places;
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
    const HopCell *last = NULL;
    FOREACH_IN_BATCH (at, listing->places, batch) {
        for (int i = 0; at->inside != last && i < HOP_CHUNK_CELLS; i++)
            hop_memo_get(&memo, HOP_CELL_GID(at->inside[i]));
        last = at->inside;
    }
}

void hop_cells_list_tiles(const HopCells *cells, GHashTable *gids)
{
    g_autoptr(GArray) places = list_places(cells);
    Listing listing = {places, {gids}};
    hop_run_in_parallel(count_batches(places), list_batch, &listing);
    for (int lane = 1; lane < HOP_MAX_LANES; lane++) {
        g_autoptr(GHashTable) more = listing.gids[lane];
        g_autoptr(GList) keys = more ? g_hash_table_get_keys(more) : NULL;
        for (GList *key = keys; key; key = key->next)
            g_hash_table_add(gids, key->data);
    }
}

static const HopCell *source_of_chunk(int column, int row, HopCell *buffer, gconstpointer chunk)
{
    return chunk ? ((const HopChunk *)chunk)->cells : nothing;
}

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

void hop_cells_paint_one(HopCells **cells, const HopCells *mask, HopCell cell)
{
    g_autoptr(HopChunk) chunk = cell ? hop_chunk_new(cell) : NULL;
    hop_cells_paint(cells, mask, source_of_chunk, chunk);
}

HopCells *hop_cells_under_mask(const HopCells *cells, const HopCells *mask)
{
    HopCells *part = NULL;
    hop_cells_paint(&part, cells ? mask : NULL, hop_source_of_cells, cells);
    return part;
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

HopCells *hop_cells_look_up(const HopCells *cells, const HopCells *mask, HopRemap find,
                            gpointer data)
{
    Lookup lookup = {cells};
    for (int lane = 0; lane < HOP_MAX_LANES; lane++)
        lookup.memos[lane].find = find, lookup.memos[lane].data = data;
    HopCells *found = NULL;
    hop_cells_paint(&found, mask, source_of_lookup, &lookup);
    return found;
}

void hop_cells_overlay(HopCells **cells, const HopCells *over)
{
    hop_cells_paint(cells, over, hop_source_of_cells, over);
}

HopCells *hop_mask_of_rect(HopRect area)
{
    HopCells *mask = NULL;
    hop_cells_fill(&mask, area, 1);
    return mask;
}

/* How many cells a row of the shape leaves out at each end; half the width past its last row. */
static int inset_of_row(HopRect box, gboolean ellipse, int y)
{
    if (y < box.y || y >= box.y + box.height)
        return box.width;
    double height = (2.0 * (y - box.y) + 1) / box.height - 1;
    int inset = ellipse ? (int)lround(box.width * (1 - sqrt(1 - height * height)) / 2 + 0.05) : 0;
    return MIN(inset, (box.width - 1) / 2);
}

typedef struct {
    HopRect box;
    gboolean ellipse, outline;
} Shape;

static const HopCell *source_of_shape(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Shape *shape = data;
    HopRect box = shape->box, chunk = hop_chunk_area(column, row);
    for (int y = 0; y < HOP_CHUNK_SIDE; y++) {
        int outer = inset_of_row(box, shape->ellipse, chunk.y + y), inner = box.width;
        if (shape->outline) {
            int above = inset_of_row(box, shape->ellipse, chunk.y + y - 1);
            int below = inset_of_row(box, shape->ellipse, chunk.y + y + 1);
            inner = MAX(outer + 1, MAX(above, below));
        }
        for (int x = 0; x < HOP_CHUNK_SIDE; x++) {
            int depth = MIN(chunk.x + x - box.x, box.x + box.width - 1 - chunk.x - x);
            buffer[y * HOP_CHUNK_SIDE + x] = (depth >= outer) & (depth < inner);
        }
    }
    return buffer;
}

HopCells *hop_mask_of_shape(HopRect box, gboolean ellipse, gboolean outline, HopRect area)
{
    g_autoptr(HopCells) part = hop_mask_of_rect(hop_rect_intersect(box, area));
    HopCells *mask = NULL;
    hop_cells_paint(&mask, part, source_of_shape, &(Shape){box, ellipse, outline});
    return mask;
}

HopCells *hop_mask_combine(const HopCells *old, const HopCells *new, HopCombine how)
{
    if (how == HOP_REPLACE)
        return hop_ref(new);
    if (how == HOP_INTERSECT)
        return hop_cells_under_mask(new, old);
    HopCells *mask = hop_ref(old);
    hop_cells_paint_one(&mask, new, how == HOP_ADD);
    return mask;
}

typedef struct {
    const HopCells *cells;
    HopRect area;
} Crop;

static const HopCell *source_of_crop(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Crop *crop = data;
    const HopCell *cells = hop_source_of_cells(column, row, buffer, crop->cells);
    HopRect part = hop_rect_intersect(crop->area, hop_chunk_area(column, row));
    if (part.width * part.height == HOP_CHUNK_CELLS)
        return cells;
    memset(buffer, 0, sizeof nothing);
    for (int y = part.y; y < part.y + part.height; y++) {
        int index = hop_chunk_index(part.x, y);
        memcpy(buffer + index, cells + index, part.width * sizeof(HopCell));
    }
    return buffer;
}

HopCells *hop_mask_crop(const HopCells *mask, HopRect area)
{
    HopCells *part = NULL;
    hop_cells_paint(&part, mask, source_of_crop, &(Crop){mask, area});
    return part;
}

void hop_mask_cover(HopCells **mask, HopRect area)
{
    static HopChunk *full;
    if (g_once_init_enter(&full))
        g_once_init_leave(&full, hop_chunk_new(1));
    int last_column = (area.x + area.width - 1) >> HOP_CHUNK_BITS;
    int last_row = (area.y + area.height - 1) >> HOP_CHUNK_BITS;
    for (int row = area.y >> HOP_CHUNK_BITS; row <= last_row; row++)
        for (int column = area.x >> HOP_CHUNK_BITS; column <= last_column; column++)
            hop_cells_put_chunk(mask, column, row, full);
}

gint64 hop_cells_count_room(const HopCells *cells)
{
    gint64 room = 0;
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);)
        room += HOP_CHUNK_CELLS;
    return room;
}
