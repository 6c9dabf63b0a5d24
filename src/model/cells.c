#include "model/cells.h"

#include "model/error.h"
#include "model/progress.h"

#define REGION_CHUNKS (HOP_REGION_SIDE * HOP_REGION_SIDE)

static gboolean is_covered_by(const HopCells *some, const HopCells *others)
{
    for (HopChunkIter at = {some}; hop_chunk_iter_next(&at);)
        if (!hop_equal(at.chunk, hop_cells_get_chunk(others, at.column, at.row)))
            return FALSE;
    return TRUE;
}

static gboolean stores_equal(const void *a, const void *b)
{
    return is_covered_by(a, b) && is_covered_by(b, a);
}

static const HopNodeType store_type = {hop_branch_hold, hop_branch_release, stores_equal,
                                       offsetof(HopCells, regions)};
static const HopNodeType region_type = {hop_branch_hold, hop_branch_release, NULL,
                                        offsetof(HopRegion, chunks)};

static gboolean all_empty(const HopCell *cells, int count)
{
    static const HopCell nothing[HOP_CHUNK_CELLS];
    return memcmp(cells, nothing, count * sizeof(HopCell)) == 0;
}

static HopRegion **region_slot(HopCells *cells, int x, int y)
{
    return &cells->regions[(y - cells->area.y) * cells->area.width + x - cells->area.x];
}

static void reach_region(HopCells **cells, int x, int y)
{
    HopRect old = *cells ? (*cells)->area : (HopRect){0};
    if (hop_rect_contains(old, x, y))
        return;
    HopRect area = hop_rect_union(old, (HopRect){x, y, 1, 1});
    HopCells *wider =
        hop_node_new(&store_type, sizeof(HopCells) + sizeof(gpointer) * area.width * area.height);
    wider->area = area;
    for (int row = old.y; row < old.y + old.height; row++)
        for (int column = old.x; column < old.x + old.width; column++)
            *region_slot(wider, column, row) = hop_ref(*region_slot(*cells, column, row));
    hop_replace(cells, wider);
}

static HopChunk **edit_chunk_slot(HopCells **cells, int column, int row)
{
    int x = column >> HOP_REGION_BITS, y = row >> HOP_REGION_BITS;
    reach_region(cells, x, y);
    HopRegion **region = region_slot(hop_edit(cells), x, y);
    if (*region)
        hop_edit(region);
    else
        *region = hop_node_new(&region_type, sizeof(HopRegion));
    return &(*region)->chunks[hop_region_index(column, row)];
}

/* How many of `count` cells from x on lie in the chunk of x. */
static int run_in_chunk(int x, int count)
{
    return MIN(count, HOP_CHUNK_SIDE - (x & (HOP_CHUNK_SIDE - 1)));
}

static void write_run(HopCells **cells, int x, int y, int count, const HopCell *run)
{
    int column = x >> HOP_CHUNK_BITS, row = y >> HOP_CHUNK_BITS, index = hop_chunk_index(x, y);
    gsize size = count * sizeof(HopCell);
    const HopChunk *old = hop_cells_get_chunk(*cells, column, row);
    if (old ? memcmp(old->cells + index, run, size) == 0 : all_empty(run, count))
        return;
    if (!hop_rect_contains(HOP_ALL_CELLS, x, y))
        return;

    HopChunk **slot = edit_chunk_slot(cells, column, row);
    HopChunk *chunk = old ? hop_edit(slot) : (*slot = hop_chunk_new(0));
    memcpy(chunk->cells + index, run, size);
    if (all_empty(run, count) && all_empty(chunk->cells, HOP_CHUNK_CELLS))
        hop_replace(slot, NULL);
}

void hop_cells_set(HopCells **cells, int x, int y, HopCell cell)
{
    write_run(cells, x, y, 1, &cell);
}

void hop_cells_write_row(HopCells **cells, int x, int y, int count, const HopCell *row)
{
    for (int done = 0, run; done < count; done += run) {
        run = run_in_chunk(x + done, count - done);
        write_run(cells, x + done, y, run, row + done);
    }
}

void hop_cells_read_row(const HopCells *cells, int x, int y, int count, HopCell *row)
{
    hop_progress_add(count);
    for (int done = 0, run; done < count; done += run) {
        run = run_in_chunk(x + done, count - done);
        const HopChunk *chunk =
            hop_cells_get_chunk(cells, (x + done) >> HOP_CHUNK_BITS, y >> HOP_CHUNK_BITS);
        if (chunk && run == HOP_CHUNK_SIDE) /* a fixed size is copied in a few instructions */
            memcpy(row + done, chunk->cells + hop_chunk_index(0, y),
                   HOP_CHUNK_SIDE * sizeof(HopCell));
        else if (chunk) /* GCC makes a slow `rep movs` of a memcpy() that it knows is short */
            memmove(row + done, chunk->cells + hop_chunk_index(x + done, y), run * sizeof(HopCell));
        else
            memset(row + done, 0, run * sizeof(HopCell));
    }
}

HopChunk *hop_chunk_new(HopCell every_cell)
{
    HopChunk *chunk = hop_node_new(&hop_leaf_type, sizeof(HopChunk));
    for (int i = 0; every_cell && i < HOP_CHUNK_CELLS; i++)
        chunk->cells[i] = every_cell;
    return chunk;
}

void hop_cells_put_chunk(HopCells **cells, int column, int row, const HopChunk *chunk)
{
    HopRect area = hop_chunk_area(column, row);
    if (chunk && all_empty(chunk->cells, HOP_CHUNK_CELLS))
        chunk = NULL;
    if (hop_rect_contains(HOP_ALL_CELLS, area.x, area.y) &&
        !hop_equal(chunk, hop_cells_get_chunk(*cells, column, row)))
        hop_replace(edit_chunk_slot(cells, column, row), hop_ref(chunk));
}

void hop_cells_fill(HopCells **cells, HopRect area, HopCell cell)
{
    area = hop_rect_intersect(area, HOP_ALL_CELLS);
    if (hop_rect_is_empty(area))
        return;
    g_autoptr(HopChunk) full = hop_chunk_new(cell);
    int last_column = (area.x + area.width - 1) >> HOP_CHUNK_BITS;
    int last_row = (area.y + area.height - 1) >> HOP_CHUNK_BITS;
    for (int row = area.y >> HOP_CHUNK_BITS; row <= last_row; row++) {
        for (int column = area.x >> HOP_CHUNK_BITS; column <= last_column; column++) {
            HopRect part = hop_rect_intersect(area, hop_chunk_area(column, row));
            if (part.width * part.height == HOP_CHUNK_CELLS) {
                hop_cells_put_chunk(cells, column, row, cell ? full : NULL);
                continue;
            }
            for (int y = part.y; y < part.y + part.height; y++)
                write_run(cells, part.x, y, part.width, full->cells);
        }
    }
}

HopRect hop_cells_bounds(const HopCells *cells)
{
    HopRect bounds = {0};
    for (HopChunkIter at = {cells}; hop_chunk_iter_next(&at);) {
        HopRect area = hop_chunk_area(at.column, at.row), known = hop_rect_intersect(area, bounds);
        if (known.width * known.height == HOP_CHUNK_CELLS)
            continue;
        for (int y = 0; y < HOP_CHUNK_SIDE; y++) {
            const HopCell *row = at.chunk->cells + y * HOP_CHUNK_SIDE;
            int left = 0, right = HOP_CHUNK_SIDE;
            while (left < right && !row[left])
                left++;
            while (left < right && !row[right - 1])
                right--;
            if (left < right)
                bounds =
                    hop_rect_union(bounds, (HopRect){area.x + left, area.y + y, right - left, 1});
        }
    }
    return bounds;
}

gboolean hop_chunk_iter_next(HopChunkIter *iter)
{
    if (!iter->cells)
        return FALSE;
    HopRect area = iter->cells->area;
    while (iter->next < area.width * area.height * REGION_CHUNKS) {
        int number = iter->next / REGION_CHUNKS, place = iter->next % REGION_CHUNKS;
        const HopRegion *region = iter->cells->regions[number];
        iter->next += region ? 1 : REGION_CHUNKS;
        if (region && region->chunks[place]) {
            iter->chunk = region->chunks[place];
            iter->column =
                (area.x + number % area.width) * HOP_REGION_SIDE + place % HOP_REGION_SIDE;
            iter->row = (area.y + number / area.width) * HOP_REGION_SIDE + place / HOP_REGION_SIDE;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean hop_check_area(gint64 x, gint64 y, gint64 width, gint64 height, GError **error)
{
    HopRect all = HOP_ALL_CELLS;
    if (width < 0 || height < 0)
        return hop_fail(error, HOP_ERROR_INVALID, _("a size cannot be negative"));
    if (width > HOP_MAX_SIDE || height > HOP_MAX_SIDE || x < all.x || y < all.y ||
        x > all.x + all.width - width || y > all.y + all.height - height)
        return hop_fail(error, HOP_ERROR_LIMIT, _("the map is past the limit of %d cells a side"),
                        HOP_MAX_SIDE);
    return TRUE;
}
