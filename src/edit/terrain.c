#include "edit/terrain.h"

#include "edit/terrain-setup.h"
#include "edit/terrain-shown.h"
#include "model/parallel.h"

#define SAMPLED_CHUNKS 16

/* Rules learn as they are used, so each thread has its own. */
typedef struct {
    const HopMap *map;
    HopTerrain set;
    HopTerrainRules *by_lane[HOP_MAX_LANES];
} Rulebook;

static HopTerrainRules *get_rules(Rulebook *book)
{
    HopTerrainRules **rules = &book->by_lane[hop_get_lane()];
    if (!*rules)
        *rules = hop_terrain_rules_new(book->map, book->set);
    return *rules;
}

static void clear_rulebook(Rulebook *book)
{
    for (int lane = 0; lane < HOP_MAX_LANES; lane++)
        g_clear_pointer(&book->by_lane[lane], hop_terrain_rules_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rulebook, clear_rulebook)

typedef struct {
    const HopMap *map;
    Rulebook *book;
    const HopCells *cells, *mask;
    int color;
    HopCell blank;
    gboolean erases;
    HopCompass compass;
} Job;

static Job make_job(const HopMap *map, Rulebook *book, const HopCells *cells)
{
    return (Job){map, book, cells, .compass = hop_compass_of(map)};
}

/* A neighbour that already fits keeps its tile, which may be one that the designer preferred. */
enum { LEAVE, EMPTY, MAKE_FIT, CHOOSE_ANEW };

/* What to do with each cell, and the colours from which its tile follows. */
typedef struct {
    HopPlane tasks, own, around[8];
} Plan;

/* Past the map's edge the terrain goes on as it is at the edge. */
static void continue_past_edges(const HopMap *map, HopRect area, HopPlane *colors)
{
    HopRect inside = hop_rect_intersect(area, hop_map_paintable_area(map));
    if (!inside.width || inside.width * inside.height == HOP_PLANE_CELLS)
        return;
    int left = inside.x - area.x, top = inside.y - area.y;
    for (int y = 0; y < HOP_PLANE_SIDE; y++)
        for (int x = 0; x < HOP_PLANE_SIDE; x++)
            colors->at[y * HOP_PLANE_SIDE + x] =
                colors->at[CLAMP(y, top, top + inside.height - 1) * HOP_PLANE_SIDE +
                           CLAMP(x, left, left + inside.width - 1)];
}

static void plan_in_cells(const Job *job, const HopPlane *painted, const HopShown *shown,
                          Plan *plan)
{
    HopPlane near = *painted, is_choosable;
    hop_plane_spread(&near, &job->compass, 0xff);
    hop_shown_take_marks(&is_choosable, shown, HOP_TERRAIN_IS_CHOOSABLE);
    for (int i = 0; i < HOP_PLANE_CELLS; i++) {
        guint8 otherwise = near.at[i] & is_choosable.at[i] ? MAKE_FIT : LEAVE;
        guint8 task = painted->at[i] ? CHOOSE_ANEW : otherwise;
        plan->tasks.at[i] = shown->colors.at[i] ? task : MIN(task, EMPTY);
    }
    plan->own = shown->colors;
    for (int place = 0; place < 8; place++)
        hop_plane_look(&plan->around[place], &shown->colors, &job->compass, place);
}

static void plan_on_corners(const Job *job, const HopPlane *painted, const HopShown *shown,
                            Plan *plan)
{
    HopPlane near = *painted;
    hop_plane_spread(&near, &job->compass,
                     1 << HOP_AT_RIGHT | 1 << HOP_AT_BOTTOM_RIGHT | 1 << HOP_AT_BOTTOM);
    HopPlane *around = plan->around;
    plan->own = around[HOP_AT_TOP] = around[HOP_AT_RIGHT] = around[HOP_AT_BOTTOM] =
        around[HOP_AT_LEFT] = (HopPlane){0};
    guint8 base = get_rules(job->book)->base, needs_no_tile = !job->erases;
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        around[HOP_AT_TOP_LEFT].at[i] = shown->colors.at[i] ? shown->colors.at[i] : base;
    hop_plane_look(&around[HOP_AT_TOP_RIGHT], &around[HOP_AT_TOP_LEFT], &job->compass,
                   HOP_AT_RIGHT);
    hop_plane_look(&around[HOP_AT_BOTTOM_RIGHT], &around[HOP_AT_TOP_LEFT], &job->compass,
                   HOP_AT_BOTTOM_RIGHT);
    hop_plane_look(&around[HOP_AT_BOTTOM_LEFT], &around[HOP_AT_TOP_LEFT], &job->compass,
                   HOP_AT_BOTTOM);
    for (int i = 0; i < HOP_PLANE_CELLS; i++) {
        guint8 any = around[HOP_AT_TOP_LEFT].at[i] | around[HOP_AT_TOP_RIGHT].at[i] |
                     around[HOP_AT_BOTTOM_RIGHT].at[i] | around[HOP_AT_BOTTOM_LEFT].at[i];
        guint8 task = any ? CHOOSE_ANEW : EMPTY;
        plan->tasks.at[i] = near.at[i] & (needs_no_tile | (shown->marks[i] != 0)) ? task : LEAVE;
    }
}

/* The colours around each cell of a row, as the bytes of a little-endian HopWangId. */
static void gather_row(const Plan *plan, int y, guint8 (*restrict around)[8])
{
    for (int x = 0; x < HOP_CHUNK_SIDE; x++)
        for (int place = 0; place < 8; place++)
            around[x][place] = plan->around[place].at[hop_plane_row(y) + x];
}

static void carry_out(const Job *job, const Plan *plan, int column, int row,
                      HopCell *restrict buffer)
{
    const HopCell *old = hop_source_of_cells(column, row, buffer, job->cells);
    HopRect chunk = hop_chunk_area(column, row);
    HopTerrainRules *rules = get_rules(job->book);
    HopCell blank = job->blank;
    for (int y = 0; y < HOP_CHUNK_SIDE; y++) {
        const guint8 *tasks = plan->tasks.at + hop_plane_row(y),
                     *own = plan->own.at + hop_plane_row(y);
        for (int x = 0; x < HOP_CHUNK_SIDE; x++)
            buffer[y * HOP_CHUNK_SIDE + x] = tasks[x] == EMPTY ? blank : HOP_KEEP;
        guint32 chosen = 0; /* as bits, since a ragged mask would defeat a branch */
        for (int x = 0; x < HOP_CHUNK_SIDE; x++)
            chosen |= hop_bit_of_column[x] & -(guint32)(tasks[x] > EMPTY);
        HopWangId around[HOP_CHUNK_SIDE];
        if (chosen)
            gather_row(plan, y, (gpointer)around);
        for (; chosen; chosen &= chosen - 1) {
            int x = __builtin_ctz(chosen), i = y * HOP_CHUNK_SIDE + x;
            const HopTerrainTile *new = hop_terrain_rules_choose(
                rules, GUINT64_FROM_LE(around[x]), own[x], (HopCoord){chunk.x + x, chunk.y + y});
            if (new && (tasks[x] == CHOOSE_ANEW ||
                        !hop_terrain_tiles_are_alike(new, hop_terrain_rules_find(rules, old[i]))))
                buffer[i] = new->cell;
        }
    }
}

static const HopCell *source_of_terrain(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    HopPlane painted;
    int count = hop_plane_read_mask(&painted, job->mask, column, row);
    if (!count)
        return memset(buffer, 0xff, HOP_CHUNK_CELLS * sizeof(HopCell)); /* HOP_KEEP */
    HopShown shown;
    if (count < HOP_PLANE_CELLS || job->erases)
        hop_shown_read(&shown, get_rules(job->book), &job->compass, job->cells, column, row);
    else
        shown = (HopShown){0};
    guint8 color = job->color;
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        shown.colors.at[i] ^= (shown.colors.at[i] ^ color) & -painted.at[i];

    Plan plan;
    if (get_rules(job->book)->on_corners) {
        plan_on_corners(job, &painted, &shown, &plan);
    } else {
        continue_past_edges(job->map, hop_plane_area(column, row), &shown.colors);
        plan_in_cells(job, &painted, &shown, &plan);
    }
    carry_out(job, &plan, column, row, buffer);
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
    g_autoptr(HopCells) cover = cover_around(mask);
    hop_replace(&cover, hop_mask_crop(cover, hop_map_paintable_area(job.map)));
    if (clip)
        hop_replace(&cover, hop_cells_under_mask(clip, cover));
    job.cells = *cells;
    job.mask = mask;
    hop_cells_paint(cells, cover, source_of_terrain, &job);
}

static const HopCell *source_of_corners(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    HopPlane corners;
    hop_plane_read_mask(&corners, job->cells, column, row);
    hop_plane_spread(&corners, &job->compass,
                     1 << HOP_AT_TOP | 1 << HOP_AT_LEFT | 1 << HOP_AT_TOP_LEFT);
    hop_plane_write_chunk(&corners, buffer);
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

static HopCell is_above_base(HopCell cell, gpointer book)
{
    HopTerrainRules *rules = get_rules(book);
    const HopTerrainTile *tile = hop_terrain_rules_find(rules, cell);
    return tile && tile->color != rules->base;
}

static gboolean has_any_above_base(Rulebook *book, GHashTable *gids)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, gids);
    for (gpointer gid; g_hash_table_iter_next(&iter, &gid, NULL);)
        if (is_above_base(GPOINTER_TO_UINT(gid), book))
            return TRUE;
    return FALSE;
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

/* Cells to be erased. Knowing the tiles near them spares a pass for each set that is not there. */
typedef struct {
    HopCells *before, *mask;
    GHashTable *gids;
} Doomed;

static Doomed doom(const HopCells *cells, const HopCells *mask)
{
    g_autoptr(HopCells) cover = cover_around(mask);
    Doomed doomed = {hop_cells_under_mask(cells, cover), hop_ref(mask),
                     g_hash_table_new(NULL, NULL)};
    hop_cells_list_tiles(doomed.before, doomed.gids);
    return doomed;
}

static void clear_doomed(Doomed *doomed)
{
    hop_unref(doomed->before);
    hop_unref(doomed->mask);
    g_hash_table_unref(doomed->gids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Doomed, clear_doomed)

/* Returns those of the cells that were of the set, above its base. */
static HopCells *erase_set(const HopMap *map, HopCells **cells, HopTerrain set,
                           const Doomed *doomed, const HopCells *clip, HopCell blank)
{
    g_auto(Rulebook) book = {map, set};
    HopTerrainRules *rules = get_rules(&book);
    if (!has_any_above_base(&book, doomed->gids))
        return NULL;
    HopCells *found = NULL;
    hop_cells_look_up(&found, doomed->before, doomed->mask, is_above_base, &book);
    g_autoptr(HopCells) places =
        rules->on_corners ? hop_terrain_corners_of(map, found) : hop_ref(found);
    Job job = make_job(map, &book, NULL);
    job.color = rules->base;
    job.blank = blank;
    job.erases = TRUE;
    run(job, cells, places, clip);
    return found;
}

void hop_terrain_erase(const HopMap *map, HopCells **cells, const HopCells *before,
                       const HopCells *mask, const HopCells *clip, HopCell blank)
{
    g_autoptr(HopCells) filled = hop_cells_under_mask(before, mask);
    g_auto(Doomed) rest = doom(before, filled);
    for (HopTerrain set = FIRST_SET; rest.mask && next_set(map, &set);) {
        g_autoptr(HopCells) found = erase_set(map, cells, set, &rest, clip, blank);
        hop_cells_paint_one(&rest.mask, found, 0);
    }
    hop_cells_paint_one(cells, rest.mask, blank);
}

void hop_terrain_paint(const HopMap *map, HopCells **cells, HopTerrain terrain,
                       const HopCells *mask, const HopCells *clip, HopCell blank)
{
    g_auto(Rulebook) book = {map, terrain};
    /* Another set's terrain that is painted over needs a rim, just as if it had been erased. */
    g_auto(Doomed) covered = doom(*cells, get_rules(&book)->on_corners ? NULL : mask);
    for (HopTerrain set = FIRST_SET; covered.before && next_set(map, &set);)
        if ((set.tileset != terrain.tileset || set.set != terrain.set) &&
            !hop_terrain_is_on_corners(map, set))
            hop_unref(erase_set(map, cells, set, &covered, clip, blank));

    Job job = make_job(map, &book, NULL);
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
    const HopCell *cells = hop_source_of_cells(column, row, buffer, job->cells);
    HopShown shown;
    hop_shown_read(&shown, get_rules(job->book), &job->compass, job->cells, column, row);
    for (int y = 0; y < HOP_CHUNK_SIDE; y++) {
        for (int x = 0; x < HOP_CHUNK_SIDE; x++) {
            int at = hop_plane_row(y) + x, i = y * HOP_CHUNK_SIDE + x;
            HopCell color = shown.colors.at[at], other = cells[i] & -(HopCell)!shown.marks[at];
            buffer[i] = color ? HOP_KEEP - color : other;
        }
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
    g_auto(Rulebook) book = {map, terrain};
    Job job = make_job(map, &book, cells);
    return everywhere ? hop_mask_of_same(within, start, source_of_colors, &job)
                      : hop_mask_flood(map, within, start, source_of_colors, &job);
}
