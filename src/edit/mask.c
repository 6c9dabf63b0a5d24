#include "edit/mask.h"

#include <math.h>

#define FOUR_BITS(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
const guint32 hop_bit_of_column[] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                     FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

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

static const HopCell *source_of_chunk(int column, int row, HopCell *buffer, gconstpointer chunk)
{
    return chunk ? ((const HopChunk *)chunk)->cells
                 : hop_source_of_cells(column, row, buffer, NULL);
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
    memset(buffer, 0, HOP_CHUNK_CELLS * sizeof(HopCell));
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
