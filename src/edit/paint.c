#include "edit/paint.h"

#include "edit/gesture.h"
#include "edit/piece.h"
#include "edit/terrain-setup.h"
#include "edit/terrain.h"

gboolean hop_paint_check(HopEditor *editor)
{
    if (!hop_editor_check_layer(editor, HOP_LAYER_TILES))
        return FALSE;
    if (editor->uses_terrain)
        return hop_map_get_wang_set(editor->map, editor->terrain)->tiles ||
               hop_editor_refuse(editor,
                                 _("This terrain has no tiles yet: mark some with Set Up Terrain"));
    if (!editor->stamp && !editor->map->tilesets)
        return hop_editor_refuse(editor, _("There is nothing to paint with: add a tileset"));
    return (editor->stamp && hop_piece_count_layers(editor->stamp, HOP_LAYER_TILES)) ||
           hop_editor_refuse(editor, _("Choose a tile in the palette first"));
}

gboolean hop_paint_is_on_corners(const HopEditor *editor)
{
    return editor->uses_terrain && editor->tool != HOP_TOOL_ERASER &&
           hop_terrain_is_on_corners(editor->map, editor->terrain);
}

HopCoord hop_paint_aim(const HopEditor *editor, HopPoint at)
{
    if (hop_paint_is_on_corners(editor)) {
        HopCoord step = hop_map_step(editor->map, (HopCoord){0, 0}, 3);
        HopPoint diagonal = hop_point_subtract(hop_grid_centre(editor->map, step.x, step.y),
                                               hop_grid_centre(editor->map, 0, 0));
        at = hop_point_add(at, (HopPoint){diagonal.x / 2, diagonal.y / 2});
    }
    return hop_editor_cell_at(editor, at);
}

HopRect hop_paint_widen(const HopEditor *editor, HopRect cells)
{
    if (!hop_paint_is_on_corners(editor))
        return cells;
    return hop_map_is_staggered(editor->map)
               ? hop_rect_grow(cells, 2)
               : (HopRect){cells.x, cells.y, cells.width + 1, cells.height + 1};
}

HopCells *hop_paint_dup_within(const HopEditor *editor, HopRect area)
{
    if (!editor->selection)
        return hop_mask_of_rect(hop_paint_widen(editor, area));
    return hop_paint_is_on_corners(editor) ? hop_terrain_corners_of(editor->map, editor->selection)
                                           : hop_ref(editor->selection);
}

gboolean hop_paint_is_by_cell(const HopEditor *editor)
{
    const HopMap *stamp = editor->stamp;
    return editor->uses_terrain || editor->options.random || !stamp ||
           (stamp->width == 1 && stamp->height == 1 &&
            !hop_piece_count_layers(stamp, HOP_LAYER_OBJECTS));
}

HopRect hop_paint_get_mirror(const HopEditor *editor)
{
    return editor->selection ? hop_cells_bounds(editor->selection)
                             : hop_map_paintable_area(editor->map);
}

/* One of the up to four places that a stroke goes to. */
typedef struct {
    int number;
    gboolean across, down;
    HopCoord sum; /* of a coordinate and its mirror image */
} Image;

static gboolean next_image(const HopEditor *editor, gboolean on_corners, Image *image)
{
    while (image->number < 4) {
        int number = image->number++;
        image->across = number & 1;
        image->down = number >> 1;
        if (image->across > !!editor->options.mirror_x || image->down > !!editor->options.mirror_y)
            continue;
        HopRect box = number ? hop_paint_get_mirror(editor) : (HopRect){0};
        image->sum =
            (HopCoord){2 * box.x + box.width - !on_corners, 2 * box.y + box.height - !on_corners};
        return TRUE;
    }
    return FALSE;
}

static HopCells *mirror_mask(const HopMap *map, const HopCells *mask, const Image *image)
{
    HopCells *cells = hop_ref(mask);
    if (image->across)
        hop_replace(&cells,
                    hop_cells_turned(map, cells, HOP_FLIP_ACROSS, (HopCoord){image->sum.x}));
    if (image->down)
        hop_replace(&cells,
                    hop_cells_turned(map, cells, HOP_FLIP_DOWN, (HopCoord){0, image->sum.y}));
    return cells;
}

/* Adopts the stamp, mirrors it, and moves `at` to the mirrored stamp's first cell. */
static HopMap *mirror_stamp(HopEditor *editor, const Image *image, HopCoord *at)
{
    HopMap *stamp = hop_piece_adopt(editor->stamp, hop_edit(&editor->map));
    if (image->across) {
        at->x = image->sum.x - (at->x + stamp->width - 1);
        hop_replace(&stamp, hop_piece_turned(stamp, HOP_FLIP_ACROSS));
    }
    if (image->down) {
        at->y = image->sum.y - (at->y + stamp->height - 1);
        hop_replace(&stamp, hop_piece_turned(stamp, HOP_FLIP_DOWN));
    }
    return stamp;
}

static HopCells *confine(const HopEditor *editor, const HopCells *mask)
{
    return editor->selection ? hop_cells_under_mask(editor->selection, mask)
                             : hop_mask_crop(mask, hop_map_paintable_area(editor->map));
}

typedef struct {
    const HopCells *cells;
    HopRect area; /* of one repeat */
} Pattern;

static const HopCell *source_of_pattern(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Pattern *pattern = data;
    HopRect chunk = hop_chunk_area(column, row), area = pattern->area;
    for (int line = 0; line < HOP_CHUNK_SIDE; line++) {
        int x = (int)hop_floor_mod(chunk.x - area.x, area.width);
        int y = (int)hop_floor_mod(chunk.y + line - area.y, area.height);
        HopCell *cells = buffer + line * HOP_CHUNK_SIDE;
        int once = MIN(area.width, HOP_CHUNK_SIDE), run = MIN(once, area.width - x);
        hop_cells_read_row(pattern->cells, x, y, run, cells);
        hop_cells_read_row(pattern->cells, 0, y, once - run, cells + run);
        for (int i = 0; i < once; i++)
            cells[i] = cells[i] ? cells[i] : HOP_KEEP;
        for (; once < HOP_CHUNK_SIDE; once *= 2)
            memmove(cells + once, cells, MIN(once, HOP_CHUNK_SIDE - once) * sizeof(HopCell));
    }
    return buffer;
}

typedef struct {
    HopCell cell;
    double up_to; /* its weight, and those of all before it */
} Lot;

typedef struct {
    GArray *lots;
    guint32 seed;
} Lottery;

static const HopCell *source_of_lottery(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Lottery *lottery = data;
    const Lot *lots = (const Lot *)(gpointer)lottery->lots->data;
    HopRect chunk = hop_chunk_area(column, row);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        double drawn =
            lots[lottery->lots->len - 1].up_to *
            hop_noise(chunk.x + i % HOP_CHUNK_SIDE, chunk.y + i / HOP_CHUNK_SIDE, lottery->seed);
        guint low = 0;
        for (guint length = lottery->lots->len; length > 1; length -= length / 2)
            low += (lots[low + length / 2 - 1].up_to <= drawn) * (length / 2);
        buffer[i] = lots[low].cell;
    }
    return buffer;
}

static void paint_at_random(const HopMap *stamp, const HopCells *tiles, HopCells **cells,
                            const HopCells *mask, guint32 seed)
{
    g_autoptr(GArray) lots = g_array_new(FALSE, FALSE, sizeof(Lot));
    double total = 0;
    for (HopChunkIter at = {tiles}; hop_chunk_iter_next(&at);) {
        for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
            HopCell cell = at.chunk->cells[i];
            const HopTile *tile = cell ? hop_map_find_tile(stamp, cell) : NULL;
            /* Not quite 0, so that a stamp of nothing but such tiles still paints. */
            total += !cell ? 0 : tile ? MAX(tile->probability, 1e-15) : 1;
            if (cell)
                g_array_append_vals(lots, &(Lot){cell, total}, 1);
        }
    }
    if (lots->len)
        hop_cells_paint(cells, mask, source_of_lottery, &(Lottery){lots, seed});
}

static void paint_pattern(HopEditor *editor, const HopMap *stamp, const HopCells *mask,
                          HopCoord anchor, guint32 seed)
{
    HopMap *map = hop_edit(&editor->map);
    HopRect area = {anchor.x, anchor.y, stamp->width, stamp->height};
    HOP_FOREACH (HopLayer, source, stamp->layers) {
        int id = source->cells ? hop_piece_find_target(stamp, source, map, editor->layer) : 0;
        if (!id)
            continue;
        HopCells **cells = &hop_map_edit_layer(map, id)->cells;
        if (area.width == 1 && area.height == 1)
            hop_cells_paint_one(cells, mask, hop_cells_get(source->cells, 0, 0));
        else if (editor->options.random)
            paint_at_random(stamp, source->cells, cells, mask, seed);
        else
            hop_cells_paint(cells, mask, source_of_pattern, &(Pattern){source->cells, area});
    }
}

void hop_paint_mask(HopEditor *editor, const HopCells *mask, HopCoord anchor, guint32 seed)
{
    if (!hop_editor_check_room(editor, hop_cells_count_room(mask)))
        return;
    gboolean on_corners = hop_paint_is_on_corners(editor);
    for (Image image = {0}; next_image(editor, on_corners, &image);) {
        g_autoptr(HopCells) where = mirror_mask(editor->map, mask, &image);
        if (!on_corners)
            hop_replace(&where, confine(editor, where));
        if (where && editor->uses_terrain) {
            HopLayer *layer = hop_map_edit_layer(hop_edit(&editor->map), editor->layer);
            hop_terrain_paint(editor->map, &layer->cells, editor->terrain, where, editor->selection,
                              editor->blank);
        } else if (where) {
            HopCoord at = anchor;
            g_autoptr(HopMap) stamp = mirror_stamp(editor, &image, &at);
            paint_pattern(editor, stamp, where, at, seed);
        }
    }
}

void hop_paint_stamp(HopEditor *editor, HopCoord at, gboolean with_objects)
{
    HopRect area = {at.x, at.y, editor->stamp->width, editor->stamp->height};
    if (hop_rect_is_empty(hop_rect_intersect(area, hop_map_paintable_area(editor->map))))
        return;
    for (Image image = {0}; next_image(editor, FALSE, &image);) {
        HopCoord corner = at;
        g_autoptr(HopMap) stamp = mirror_stamp(editor, &image, &corner);
        HopMap *map = hop_edit(&editor->map);
        hop_piece_put_tiles(stamp, map, editor->layer, corner, editor->selection);
        if (with_objects)
            hop_unref(hop_piece_put_objects(stamp, map, editor->layer,
                                            hop_cell_distance(map, (HopCoord){0, 0}, corner)));
    }
}

void hop_paint_erase(HopEditor *editor, const HopIds *layers, const HopCells *mask)
{
    for (Image image = {0}; next_image(editor, FALSE, &image);) {
        g_autoptr(HopCells) where = mirror_mask(editor->map, mask, &image);
        hop_replace(&where, confine(editor, where));
        for (guint i = 0; i < hop_ids_length(layers); i++) {
            const HopLayer *before =
                hop_map_find_layer(hop_editor_get_before(editor), layers->ids[i]);
            HopLayer *layer = hop_map_edit_layer(hop_edit(&editor->map), layers->ids[i]);
            if (editor->uses_terrain)
                hop_terrain_erase(editor->map, &layer->cells, before->cells, where,
                                  editor->selection, editor->blank);
            else
                hop_cells_paint_one(&layer->cells, where, editor->blank);
        }
    }
}
