/* Tile layers: tile by tile, or, once cells are about a pixel large, pixel by pixel. */
#include "render/scene.h"

#include <math.h>

/* Cells of up to this many pixels show as their average colour. */
#define FAR_CELL_PIXELS 9
/* An oversized tile on them is still drawn if it is more pixels across than this. */
#define LARGEST_DOT 3
/* Up to this many cells are digested themselves, so that a stroke does not spoil all the squares
 * that their chunk reaches. */
#define FEW_CELLS 640
#define ROWS_AHEAD 3 /* of pixels, whose cells are asked for before they are needed */

typedef struct {
    HopDrawing *drawing;
    const HopMap *map;
    const HopLayer *layer;
    HopPoint offset;
    HopRect cells;           /* those that are drawn, where the layer has put them */
    gboolean overhangs_only; /* the others were drawn as pixels */
} Pass;

static HopRect get_cells(const HopMap *map, const HopLayer *layer)
{
    if (map->infinite)
        return HOP_ALL_CELLS;
    return (HopRect){
        CLAMP(layer->x, -HOP_MAX_SIDE, HOP_MAX_SIDE), CLAMP(layer->y, -HOP_MAX_SIDE, HOP_MAX_SIDE),
        layer->width ? layer->width : map->width, layer->height ? layer->height : map->height};
}

static HopCoord get_shift(const HopMap *map, const HopLayer *layer)
{
    HopRect cells = get_cells(map, layer);
    return map->infinite ? (HopCoord){0} : (HopCoord){cells.x, cells.y};
}

/* Where the cells lie whose tiles may reach into an area. */
static HopArea widen(const HopRenderer *renderer, const HopSheet *sheet, HopArea area)
{
    const HopMap *map = renderer->map;
    HopArea reach = sheet->reach;
    HopPoint offset = sheet->offset;
    double left = reach.x + reach.width - map->tile_width, right = -reach.x;
    double above = reach.y + reach.height, below = -reach.y - map->tile_height;
    area = (HopArea){area.x - offset.x - left, area.y - offset.y - above, area.width + left + right,
                     area.height + above + below};
    /* An oblique cell's image is not skewed with it, and a hexagon's may be a pixel larger. */
    if (map->orientation == HOP_OBLIQUE)
        return hop_area_grow(area, MAX(fabs((double)map->skew_x), fabs((double)map->skew_y)));
    return map->orientation == HOP_ORTHOGONAL ? area : hop_area_grow(area, 2);
}

/* Reads cells that lie near each other without looking up their chunk each time. */
typedef struct {
    const HopCells *cells;
    HopCoord shift, chunk_at;
    const HopChunk *chunk;
} Reader;

static Reader start_reading(const HopMap *map, const HopLayer *layer)
{
    return (Reader){layer->cells, get_shift(map, layer), {G_MAXINT}};
}

static inline HopCell read_cell(Reader *reader, int x, int y)
{
    x -= reader->shift.x;
    y -= reader->shift.y;
    if (x >> HOP_CHUNK_BITS != reader->chunk_at.x || y >> HOP_CHUNK_BITS != reader->chunk_at.y) {
        reader->chunk_at = (HopCoord){x >> HOP_CHUNK_BITS, y >> HOP_CHUNK_BITS};
        reader->chunk = hop_cells_get_chunk(reader->cells, reader->chunk_at.x, reader->chunk_at.y);
    }
    return reader->chunk ? reader->chunk->cells[hop_chunk_index(x, y)] : 0;
}

static gboolean stands_out(const HopSprite *sprite, double scale)
{
    return sprite->overhangs &&
           MAX(sprite->shape.size.x, sprite->shape.size.y) * scale > LARGEST_DOT;
}

static void draw_run(HopCoord at, HopCoord step, int count, gpointer data)
{
    const Pass *pass = data;
    HopSprites *sprites = pass->drawing->renderer->sprites;
    Reader reader = start_reading(pass->map, pass->layer);
    for (int i = 0; i < count; i++, at.x += step.x, at.y += step.y) {
        HopCell cell = read_cell(&reader, at.x, at.y);
        if (!HOP_CELL_GID(cell))
            continue;
        HopSprite *sprite = hop_sprites_get(sprites, cell);
        if (pass->overhangs_only && !stands_out(sprite, pass->drawing->raster.scale))
            continue;
        HopPoint anchor = hop_grid_anchor(pass->map, at.x, at.y);
        anchor = (HopPoint){anchor.x + pass->offset.x, anchor.y + pass->offset.y};
        HopPose place = hop_tile_place(pass->map, &sprite->shape, anchor, &cell);
        hop_drawing_put_sprite(pass->drawing, sprite, &place, cell);
    }
}

/* Where in the layer the centre of a pixel of the scaled map is. */
static double centre_of(const Pass *pass, gint64 pixel, double offset)
{
    return ((double)pixel + 0.5) / pass->drawing->raster.scale - offset;
}

/* The cells under the first `height` rows of pixels. They are kept for the next layer. */
static const HopCoord *find_cells(const Pass *pass, int height)
{
    HopDrawing *drawing = pass->drawing;
    const HopRaster *raster = &drawing->raster;
    int width = raster->width;
    if (drawing->cells && drawing->cells_offset.x == pass->offset.x &&
        drawing->cells_offset.y == pass->offset.y)
        return drawing->cells;
    drawing->cells = g_renew(HopCoord, drawing->cells, (gsize)width * height);
    drawing->cells_offset = pass->offset;
    g_autofree double *places = g_new(double, width);
    for (int x = 0; x < width; x++)
        places[x] = centre_of(pass, raster->x + x, pass->offset.x);
    for (int row = 0; row < height; row++)
        hop_grid_cells_at(pass->map, places, centre_of(pass, raster->y + row, pass->offset.y),
                          width, drawing->cells + (gsize)row * width);
    return drawing->cells;
}

static void draw_far_sloping(const Pass *pass)
{
    HopRaster *raster = &pass->drawing->raster;
    HopSprites *sprites = pass->drawing->renderer->sprites;
    const HopRect drawn = pass->cells;
    const HopCoord *at = find_cells(pass, raster->height);
    Reader reader = start_reading(pass->map, pass->layer);
    g_autofree guint32 *colors = g_new(guint32, raster->width);
    for (int y = 0; y < raster->height; y++) {
        guint32 any = 0;
        for (int x = 0; x < raster->width; x++, at++) {
            HopCell cell =
                hop_rect_contains(drawn, at->x, at->y) ? read_cell(&reader, at->x, at->y) : 0;
            any |= colors[x] = hop_sprites_get_average(sprites, cell);
        }
        if (any)
            hop_raster_draw_row(raster, 0, y, colors, raster->width);
    }
}

/* Columns of pixels that lie over one column of chunks. */
typedef struct {
    int from, to, column;
} Strip;

/* Also sets `within` to where in its chunk's row the cell under each column of pixels is. */
static int find_strips(const Pass *pass, Strip *strips, guint8 *within)
{
    const HopCoord *cells = find_cells(pass, 1);
    int count = 0, shift = get_shift(pass->map, pass->layer).x;
    for (int x = 0; x < pass->drawing->raster.width; x++) {
        if (!hop_rect_contains(pass->cells, cells[x].x, pass->cells.y))
            continue;
        int column = (cells[x].x - shift) >> HOP_CHUNK_BITS;
        if (!count || strips[count - 1].column != column)
            strips[count++] = (Strip){x, x, column};
        strips[count - 1].to++;
        within[x] = (guint8)hop_chunk_index(cells[x].x - shift, 0);
    }
    return count;
}

/* One row of a chunk; NULL if it is empty, as most are in the upper layers of a map. */
static inline const HopCell *find_row(const HopCells *cells, int column, int y, int next_y)
{
    const HopChunk *chunk = hop_cells_get_chunk(cells, column, y >> HOP_CHUNK_BITS);
    if (!chunk)
        return NULL;
    /* A large map is far from the processor, which cannot guess which rows come next. */
    const HopChunk *next = hop_cells_get_chunk(cells, column, next_y >> HOP_CHUNK_BITS);
    for (int x = 0; next && x < HOP_CHUNK_SIDE; x += HOP_CHUNK_SIDE / 2 - 1)
        __builtin_prefetch(next->cells + hop_chunk_index(x, next_y));
    const HopCell *row = chunk->cells + hop_chunk_index(0, y);
    HopCell any = 0;
    for (int x = 0; x < HOP_CHUNK_SIDE; x++)
        any |= row[x];
    return any ? row : NULL;
}

/* On a square grid, every row of pixels lies over the same columns. */
static void draw_far_square(const Pass *pass)
{
    HopRaster *raster = &pass->drawing->raster;
    HopSprites *sprites = pass->drawing->renderer->sprites;
    g_autofree Strip *strips = g_new(Strip, raster->width);
    g_autofree guint8 *within = g_new(guint8, raster->width);
    g_autofree guint32 *colors = g_new(guint32, raster->width);
    g_autofree int *rows = g_new(int, raster->height);
    int count = find_strips(pass, strips, within), shift = get_shift(pass->map, pass->layer).y;
    for (int y = 0; y < raster->height; y++)
        rows[y] = hop_grid_cell_at(pass->map,
                                   (HopPoint){0, centre_of(pass, raster->y + y, pass->offset.y)})
                      .y;
    for (int top = 0, bottom = 0; top < raster->height; top = bottom) {
        while (bottom < raster->height && rows[bottom] == rows[top])
            bottom++;
        if (!hop_rect_contains(pass->cells, pass->cells.x, rows[top]))
            continue;
        int soon = rows[MIN(bottom + ROWS_AHEAD, raster->height - 1)] - shift;
        for (int i = 0; i < count; i++) {
            Strip strip = strips[i];
            const HopCell *row =
                find_row(pass->layer->cells, strip.column, rows[top] - shift, soon);
            if (!row)
                continue;
            for (int x = strip.from; x < strip.to; x++)
                colors[x] = hop_sprites_get_average(sprites, row[within[x]]);
            for (int y = top; y < bottom; y++)
                hop_raster_draw_row(raster, strip.from, y, colors + strip.from,
                                    strip.to - strip.from);
        }
    }
}

void hop_draw_tile_layer(HopDrawing *drawing, const HopSheet *sheet)
{
    const HopRenderer *renderer = drawing->renderer;
    const HopMap *map = renderer->map;
    HopArea area = hop_raster_get_area(&drawing->raster);
    if (!hop_digest_tile_layer(renderer, sheet, area))
        return;
    Pass pass = {drawing, map, sheet->layer, sheet->offset, get_cells(map, sheet->layer)};
    double scale = renderer->scale;
    if (scale < 1 && scale * map->tile_width * scale * map->tile_height <= FAR_CELL_PIXELS) {
        (map->orientation == HOP_ORTHOGONAL ? draw_far_square : draw_far_sloping)(&pass);
        if (!hop_reach_overhangs(map, sheet->reach) ||
            MAX(sheet->reach.width, sheet->reach.height) * scale <= LARGEST_DOT)
            return;
        pass.overhangs_only = TRUE;
    }
    hop_grid_walk(map, widen(renderer, sheet, area), pass.cells, draw_run, &pass);
}

static guint64 digest_cells(const HopCells *cells, HopRect range)
{
    HopCell all[FEW_CELLS + 1];
    int count = range.width * range.height;
    for (int y = 0; y < range.height; y++)
        hop_cells_read_row(cells, range.x, range.y + y, range.width, all + y * range.width);
    all[count] = 0;
    guint64 sum = 0, any = 0, salt = HOP_DIGEST(0, range.x, range.y, range.width);
    for (int i = 0; i < count; i += 2) {
        guint64 pair = (guint64)all[i] << 32 | all[i + 1];
        sum += hop_digest(salt * (i + 1), pair);
        any |= pair;
    }
    return any ? sum : 0;
}

static guint64 digest_serials(const HopCells *cells, HopRect range)
{
    gboolean by_region = MAX(range.width, range.height) > 1 << (HOP_CHUNK_BITS + HOP_REGION_BITS);
    int bits = HOP_CHUNK_BITS + (by_region ? HOP_REGION_BITS : 0);
    guint64 digest = 0;
    for (int y = range.y >> bits; y <= (range.y + range.height - 1) >> bits; y++)
        for (int x = range.x >> bits; x <= (range.x + range.width - 1) >> bits; x++) {
            guint64 serial = by_region ? hop_serial(hop_cells_get_region(cells, x, y))
                                       : hop_serial(hop_cells_get_chunk(cells, x, y));
            if (serial)
                digest = hop_digest(hop_digest(digest, serial), (guint64)(guint)x << 32 | (guint)y);
        }
    return digest;
}

guint64 hop_digest_tile_layer(const HopRenderer *renderer, const HopSheet *sheet, HopArea area)
{
    const HopMap *map = renderer->map;
    const HopCells *cells = sheet->layer->cells;
    HopRect drawn = get_cells(map, sheet->layer);
    HopRect range = hop_rect_intersect(drawn, hop_grid_cells_in(map, widen(renderer, sheet, area)));
    if (!cells || hop_rect_is_empty(range))
        return 0;
    HopCoord shift = get_shift(map, sheet->layer);
    range.x -= shift.x;
    range.y -= shift.y;
    guint64 digest = (gint64)range.width * range.height <= FEW_CELLS ? digest_cells(cells, range)
                                                                     : digest_serials(cells, range);
    return digest ? HOP_DIGEST(digest, drawn.x, drawn.y, drawn.width, drawn.height) : 0;
}

static gboolean fills_cell(const HopMap *map, const HopSprite *sprite, HopCell cell)
{
    const HopTileShape *shape = &sprite->shape;
    return sprite->pixels.is_opaque && !sprite->animation && shape->offset.x == 0 &&
           shape->offset.y == 0 && shape->size.x == map->tile_width &&
           shape->size.y == map->tile_height &&
           (!(cell & HOP_CELL_FLIP_D) || map->tile_width == map->tile_height);
}

gboolean hop_tile_layer_covers(const HopRenderer *renderer, const HopSheet *sheet, HopArea area)
{
    const HopMap *map = renderer->map;
    const HopLayer *layer = sheet->layer;
    if (!layer->cells || map->orientation != HOP_ORTHOGONAL || sheet->opacity < 1 ||
        sheet->tint >> 24 < 255 || layer->blend != HOP_BLEND_NORMAL)
        return FALSE;
    area = hop_area_move(area, -sheet->offset.x, -sheet->offset.y);
    HopArea whole = hop_grid_bounds(map, get_cells(map, layer));
    if (area.x < whole.x || area.y < whole.y || area.x + area.width > whole.x + whole.width ||
        area.y + area.height > whole.y + whole.height)
        return FALSE;
    HopRect cells = hop_grid_cells_in(map, area);
    Reader reader = start_reading(map, layer);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            HopCell cell = read_cell(&reader, x, y);
            if (!HOP_CELL_GID(cell) ||
                !fills_cell(map, hop_sprites_get(renderer->sprites, cell), cell))
                return FALSE;
        }
    return TRUE;
}
