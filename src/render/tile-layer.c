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
    const HopMap *map = renderer->shown;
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

/* The cells under a row of pixels. On square cells that is the same columns in every row, and only
 * the first has the right y. On others they are kept for the next layer, as they take longer. */
static const HopCoord *find_cells(const Pass *pass, int y)
{
    HopDrawing *drawing = pass->drawing;
    gboolean is_square = pass->map->orientation == HOP_ORTHOGONAL;
    const HopRaster *raster = &drawing->raster;
    int width = raster->width, height = is_square ? 1 : raster->height;
    if (!drawing->cells || drawing->cells_offset.x != pass->offset.x ||
        drawing->cells_offset.y != pass->offset.y) {
        drawing->cells = g_renew(HopCoord, drawing->cells, (gsize)width * height);
        drawing->cells_offset = pass->offset;
        double *places = g_new(double, width);
        for (int x = 0; x < width; x++)
            places[x] = centre_of(pass, raster->x + x, pass->offset.x);
        for (int row = 0; row < height; row++)
            hop_grid_cells_at(pass->map, places, centre_of(pass, raster->y + row, pass->offset.y),
                              width, drawing->cells + (gsize)row * width);
        g_free(places);
    }
    if (is_square)
        drawing->cells[0].y =
            hop_grid_cell_at(pass->map,
                             (HopPoint){0, centre_of(pass, raster->y + y, pass->offset.y)})
                .y;
    return drawing->cells + (is_square ? 0 : (gsize)y * width);
}

/* The average colours of `count` cells, which are all in row `y` unless that is NULL. FALSE if all
 * are clear. Inlined, so that each of the two cases gets a loop of its own. */
G_ALWAYS_INLINE static inline gboolean read_colors(const Pass *pass, const HopCoord *at,
                                                   const int *y, int count, guint32 *colors)
{
    HopSprites *sprites = pass->drawing->renderer->sprites;
    const HopRect drawn = pass->cells;
    Reader reader = start_reading(pass->map, pass->layer);
    guint32 any = 0;
    for (int i = 0; i < count; i++) {
        int row = y ? *y : at[i].y;
        HopCell cell =
            hop_rect_contains(drawn, at[i].x, row) ? read_cell(&reader, at[i].x, row) : 0;
        any |= colors[i] = hop_sprites_get_average(sprites, cell);
    }
    return any != 0;
}

static void draw_far(const Pass *pass)
{
    HopRaster *raster = &pass->drawing->raster;
    guint32 *colors = g_new(guint32, raster->width);
    gboolean any = FALSE;
    for (int y = 0, row = G_MAXINT; y < raster->height; y++) {
        const HopCoord *cells = find_cells(pass, y);
        if (pass->map->orientation != HOP_ORTHOGONAL) {
            any = read_colors(pass, cells, NULL, raster->width, colors);
        } else if (cells[0].y != row) {
            row = cells[0].y;
            any = read_colors(pass, cells, &row, raster->width, colors);
        }
        if (any)
            hop_raster_draw_row(raster, 0, y, colors, raster->width);
    }
    g_free(colors);
}

void hop_draw_tile_layer(HopDrawing *drawing, const HopSheet *sheet)
{
    const HopRenderer *renderer = drawing->renderer;
    const HopMap *map = renderer->shown;
    HopArea area = hop_raster_get_area(&drawing->raster);
    if (!hop_digest_tile_layer(renderer, sheet, area))
        return;
    Pass pass = {drawing, map, sheet->layer, sheet->offset, get_cells(map, sheet->layer)};
    double scale = renderer->scale;
    if (scale < 1 && scale * map->tile_width * scale * map->tile_height <= FAR_CELL_PIXELS) {
        draw_far(&pass);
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
    const HopMap *map = renderer->shown;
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
    const HopMap *map = renderer->shown;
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
