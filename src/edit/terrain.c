#include "edit/terrain.h"

#include "edit/terrain-rules.h"
#include "edit/terrain-setup.h"

/* A chunk with the cells around it that bear on it. */
#define MARGIN 4
#define SIDE (HOP_CHUNK_SIDE + 2 * MARGIN)
#define WINDOW (SIDE * SIDE)

#define SAMPLED_CHUNKS 16

enum { TOP, TOP_RIGHT, RIGHT, BOTTOM_RIGHT, BOTTOM, BOTTOM_LEFT, LEFT, TOP_LEFT };

typedef struct {
    const HopMap *map;
    HopTerrainRules *rules;
    const HopCells *cells, *mask;
    int color;
    HopCell blank;
    gboolean erases;
    int steps[4][8]; /* to each neighbour in a window, by a cell's odd column and odd row */
} Job;

static Job make_job(const HopMap *map, HopTerrainRules *rules, const HopCells *cells)
{
    Job job = {map, rules, cells};
    for (int odd = 0; odd < 4; odd++) {
        for (int place = 0; place < 8; place++) {
            HopCoord step = hop_map_step(map, (HopCoord){odd & 1, odd >> 1}, place);
            job.steps[odd][place] = step.y * SIDE + step.x;
        }
    }
    return job;
}

static const int *steps_from(const Job *job, int index)
{
    return job->steps[(index & 1) | (index / SIDE & 1) << 1];
}

static int in_window(int index)
{
    return (index / HOP_CHUNK_SIDE + MARGIN) * SIDE + index % HOP_CHUNK_SIDE + MARGIN;
}

static HopCoord spot_of(int column, int row, int index)
{
    return (HopCoord){column * HOP_CHUNK_SIDE + index % HOP_CHUNK_SIDE,
                      row * HOP_CHUNK_SIDE + index / HOP_CHUNK_SIDE};
}

/* Returns whether there is anything. */
static gboolean read_window(const HopCells *cells, int column, int row, HopCell *window)
{
    HopRect area = hop_rect_grow(hop_chunk_area(column, row), MARGIN);
    for (int y = 0; y < SIDE; y++)
        hop_cells_read_row(cells, area.x, area.y + y, SIDE, window + y * SIDE);
    HopCell any = 0;
    for (int i = 0; i < WINDOW; i++)
        any |= window[i];
    return any != 0;
}

static void read_tiles(const Job *job, int column, int row, const HopTerrainTile **tiles)
{
    HopCell cells[WINDOW];
    read_window(job->cells, column, row, cells);
    for (int i = 0; i < WINDOW; i++)
        tiles[i] = cells[i] ? hop_terrain_rules_find(job->rules, cells[i]) : NULL;
}

static const HopCell *keep_all(HopCell *buffer)
{
    return memset(buffer, 0xff, HOP_CHUNK_CELLS * sizeof(HopCell));
}

/* A neighbour that already fits keeps its tile, which may be one that the designer preferred. */
static HopCell settle(const HopTerrainTile *old, const HopTerrainTile *new)
{
    return !new || (old && old->id == new->id && old->color == new->color) ? HOP_KEEP : new->cell;
}

/* Past the map's edge the terrain goes on as it is at the edge. */
static void continue_past_edges(const HopMap *map, int column, int row, guint8 *colors)
{
    HopRect window = hop_rect_grow(hop_chunk_area(column, row), MARGIN);
    HopRect inside = hop_rect_intersect(window, hop_map_paintable_area(map));
    int left = inside.x - window.x, top = inside.y - window.y;
    for (int i = 0; inside.width && inside.width * inside.height < WINDOW && i < WINDOW; i++)
        colors[i] = colors[CLAMP(i / SIDE, top, top + inside.height - 1) * SIDE +
                           CLAMP(i % SIDE, left, left + inside.width - 1)];
}

static HopWangId want_in_cell(const HopTerrainRules *rules, const guint8 *color, const int *steps)
{
    int own = *color, around[8];
    for (int place = 0; place < 8; place++) {
        int other = color[steps[place]];
        around[place] = hop_terrain_rules_join(rules, own, other) ? own
                        : rules->meets[own][other]                ? other
                                                                  : rules->base;
    }
    HopWangId id = 0;
    for (int edge = 0; edge < 8; edge += 2) {
        int before = around[edge], after = around[(edge + 2) % 8];
        int corner = before != own ? before : after != own ? after : around[edge + 1];
        id |= (HopWangId)(before | corner << 8) << 8 * edge;
    }
    return id;
}

static const HopCell *source_in_cells(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    HopCell mask[WINDOW];
    const HopTerrainTile *tiles[WINDOW];
    guint8 colors[WINDOW];
    keep_all(buffer);
    if (!read_window(job->mask, column, row, mask))
        return buffer;
    read_tiles(job, column, row, tiles);
    for (int i = 0; i < WINDOW; i++)
        colors[i] = mask[i] ? job->color : tiles[i] ? tiles[i]->color : 0;
    continue_past_edges(job->map, column, row, colors);

    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        int at = in_window(i);
        const int *steps = steps_from(job, at);
        HopCell touched = mask[at];
        for (int place = 0; place < 8 && !touched && tiles[at] && tiles[at]->weight > 0; place++)
            touched = mask[at + steps[place]];
        if (touched && !colors[at]) {
            buffer[i] = job->blank;
        } else if (touched) {
            HopWangId id = want_in_cell(job->rules, colors + at, steps);
            buffer[i] = settle(
                mask[at] ? NULL : tiles[at],
                hop_terrain_rules_choose(job->rules, id, colors[at], spot_of(column, row, i)));
        }
    }
    return buffer;
}

static gboolean could_show(const HopTerrainRules *rules, const HopTerrainTile *tile, int color)
{
    for (int place = 1; place < 8; place += 2)
        if (!rules->meets[color][hop_wang_id_get(tile->id, place)])
            return FALSE;
    return TRUE;
}

/* The four tiles at a corner differ only where the set lacked a tile. The true colour is then the
 * one that is denied by the fewest of those that could have shown it. -1 if there is no tile. */
static int read_corner(const Job *job, const HopTerrainTile **tiles, int at)
{
    const int *steps = steps_from(job, at);
    const HopTerrainTile *around[] = {tiles[at + steps[TOP]], tiles[at + steps[TOP_LEFT]],
                                      tiles[at + steps[LEFT]], tiles[at]};
    static const int places[] = {BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT, TOP_LEFT};
    int best = -1, least = G_MAXINT;
    for (int i = 0; i < 4 && least; i++) {
        if (!around[i])
            continue;
        int color = hop_wang_id_get(around[i]->id, places[i]), doubt = 0;
        for (int j = 0; j < 4; j++)
            if (around[j] && hop_wang_id_get(around[j]->id, places[j]) != color)
                doubt += could_show(job->rules, around[j], color) ? 5 : 1;
        if (doubt < least)
            least = doubt, best = color;
    }
    return best;
}

static const HopCell *source_on_corners(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    HopCell mask[WINDOW];
    const HopTerrainTile *tiles[WINDOW];
    keep_all(buffer);
    if (!read_window(job->mask, column, row, mask))
        return buffer;
    read_tiles(job, column, row, tiles);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        int at = in_window(i), painted = 0;
        const int *steps = steps_from(job, at);
        int corners[] = {at + steps[RIGHT], at + steps[BOTTOM_RIGHT], at + steps[BOTTOM], at};
        for (int n = 0; n < 4; n++)
            painted += mask[corners[n]] != 0;
        if (!painted || (job->erases && !tiles[at]))
            continue;
        HopWangId id = 0;
        for (int n = 0; n < 4; n++) {
            int color = mask[corners[n]] ? job->color : read_corner(job, tiles, corners[n]);
            id = hop_wang_id_with(id, 2 * n + 1, color > 0 ? color : job->rules->base);
        }
        buffer[i] =
            id ? settle(NULL, hop_terrain_rules_choose(job->rules, id, 0, spot_of(column, row, i)))
               : job->blank;
    }
    return buffer;
}

static HopCells *cover_around(const HopCells *mask)
{
    HopCells *cover = NULL;
    for (HopChunkIter at = {mask}; hop_chunk_iter_next(&at);)
        hop_mask_cover(&cover, hop_rect_grow(hop_chunk_area(at.column, at.row), 1));
    return cover;
}

static void run(Job job, HopCells **cells, const HopCells *mask, const HopCells *clip)
{
    g_autoptr(HopCells) old = hop_ref(*cells);
    g_autoptr(HopCells) cover = cover_around(mask);
    hop_replace(&cover, hop_mask_crop(cover, hop_map_paintable_area(job.map)));
    if (clip)
        hop_replace(&cover, hop_cells_under_mask(clip, cover));
    job.cells = old;
    job.mask = mask;
    hop_cells_paint(cells, cover, job.rules->on_corners ? source_on_corners : source_in_cells,
                    &job);
}

static const HopCell *source_of_corners(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    HopCell mask[WINDOW];
    read_window(job->cells, column, row, mask);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        int at = in_window(i);
        const int *steps = steps_from(job, at);
        buffer[i] = mask[at] || mask[at + steps[TOP]] || mask[at + steps[LEFT]] ||
                    mask[at + steps[TOP_LEFT]];
    }
    return buffer;
}

HopCells *hop_terrain_corners_of(const HopMap *map, const HopCells *mask)
{
    Job job = make_job(map, NULL, mask);
    g_autoptr(HopCells) cover = cover_around(mask);
    HopCells *corners = NULL;
    hop_cells_paint(&corners, cover, source_of_corners, &job);
    return corners;
}

static const HopCell *source_above_base(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    const HopCell *cells = hop_source_of_cells(column, row, buffer, job->cells);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        const HopTerrainTile *tile = hop_terrain_rules_find(job->rules, cells[i]);
        buffer[i] = tile && tile->color != job->rules->base;
    }
    return buffer;
}

/* for (HopTerrain set = FIRST_SET; next_set(map, &set);) visits every Wang set of a map. */
#define FIRST_SET ((HopTerrain){0, -1})

static gboolean next_set(const HopMap *map, HopTerrain *set)
{
    for (set->set++; hop_map_get_tileset(map, set->tileset); set->tileset++, set->set = 0)
        if (hop_map_get_wang_set(map, *set))
            return TRUE;
    return FALSE;
}

/* Returns the cells under `mask` that `before` had of the set, above its base. */
static HopCells *erase_set(const HopMap *map, HopCells **cells, HopTerrain set,
                           const HopCells *before, const HopCells *mask, const HopCells *clip,
                           HopCell blank)
{
    g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, set);
    Job job = make_job(map, rules, before);
    HopCells *found = NULL;
    hop_cells_paint(&found, mask, source_above_base, &job);
    g_autoptr(HopCells) places =
        rules->on_corners ? hop_terrain_corners_of(map, found) : hop_ref(found);
    job.color = rules->base;
    job.blank = blank;
    job.erases = TRUE;
    run(job, cells, places, clip);
    return found;
}

void hop_terrain_erase(const HopMap *map, HopCells **cells, const HopCells *before,
                       const HopCells *mask, const HopCells *clip, HopCell blank)
{
    g_autoptr(HopCells) rest = hop_cells_under_mask(before, mask);
    for (HopTerrain set = FIRST_SET; rest && next_set(map, &set);) {
        g_autoptr(HopCells) found = erase_set(map, cells, set, before, rest, clip, blank);
        hop_cells_paint_one(&rest, found, 0);
    }
    hop_cells_paint_one(cells, rest, blank);
}

void hop_terrain_paint(const HopMap *map, HopCells **cells, HopTerrain terrain,
                       const HopCells *mask, const HopCells *clip, HopCell blank)
{
    g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, terrain);
    /* Another set's terrain that is painted over needs a rim, just as if it had been erased. */
    g_autoptr(HopCells) covered = rules->on_corners ? NULL : hop_cells_under_mask(*cells, mask);
    for (HopTerrain set = FIRST_SET; covered && next_set(map, &set);)
        if ((set.tileset != terrain.tileset || set.set != terrain.set) &&
            !hop_terrain_is_on_corners(map, set))
            hop_unref(erase_set(map, cells, set, covered, covered, clip, blank));

    Job job = make_job(map, rules, NULL);
    job.color = terrain.color;
    job.blank = blank;
    run(job, cells, mask, clip);
}

gboolean hop_terrain_is_on_corners(const HopMap *map, HopTerrain terrain)
{
    return hop_wang_set_is_on_corners(hop_map_get_wang_set(map, terrain));
}

gboolean hop_terrain_of_cell(const HopMap *map, HopCell cell, HopTerrain *terrain)
{
    for (HopTerrain set = FIRST_SET; next_set(map, &set);) {
        g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, set);
        const HopTerrainTile *tile = hop_terrain_rules_find(rules, cell);
        if (tile && tile->weight > 0) {
            *terrain = (HopTerrain){set.tileset, set.set, tile->color};
            return TRUE;
        }
    }
    return FALSE;
}

gboolean hop_terrain_find_usual(const HopMap *map, const HopCells *cells, HopTerrain *terrain)
{
    int most = -1;
    *terrain = (HopTerrain){0};
    for (HopTerrain set = FIRST_SET; next_set(map, &set);) {
        g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, set);
        int counts[256] = {0}, chunks = 0;
        for (HopChunkIter at = {cells}; chunks++ < SAMPLED_CHUNKS && hop_chunk_iter_next(&at);) {
            for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
                const HopTerrainTile *tile = hop_terrain_rules_find(rules, at.chunk->cells[i]);
                counts[tile ? tile->color : 0]++;
            }
        }
        /* Painting the base onto itself would show nothing, so it speaks for the others. */
        for (set.color = 1; set.color < 256; set.color++) {
            int count = counts[set.color] + (rules->base && counts[rules->base]);
            if (rules->meets[set.color][set.color] && set.color != rules->base && count > most)
                most = count, *terrain = set;
        }
    }
    return most > 0 || (most == 0 && !cells);
}

/* Colours count down from the top, where no tile's number is. */
static const HopCell *source_of_colors(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    HopCell window[WINDOW];
    const HopTerrainTile *tiles[WINDOW];
    if (!read_window(job->cells, column, row, window))
        return hop_source_of_cells(column, row, buffer, NULL);
    read_tiles(job, column, row, tiles);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++) {
        int at = in_window(i);
        int color = job->rules->on_corners ? read_corner(job, tiles, at)
                    : tiles[at]            ? tiles[at]->color
                                           : 0;
        buffer[i] = color > 0 ? HOP_KEEP - color : window[at] * (color < 0 || !tiles[at]);
    }
    return buffer;
}

HopCells *hop_terrain_flood(const HopMap *map, const HopCells *cells, HopTerrain terrain,
                            const HopCells *within, HopCoord start, gboolean everywhere)
{
    /* A click on another set's cells means that terrain, not the one tile of it. */
    HopTerrain clicked;
    if (!hop_terrain_is_on_corners(map, terrain) &&
        hop_terrain_of_cell(map, hop_cells_get(cells, start.x, start.y), &clicked) &&
        !hop_terrain_is_on_corners(map, clicked))
        terrain = clicked;
    g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, terrain);
    Job job = make_job(map, rules, cells);
    return everywhere ? hop_mask_of_same(within, start, source_of_colors, &job)
                      : hop_mask_flood(map, within, start, source_of_colors, &job);
}
