#include "edit/terrain.h"

#include "edit/plane.h"
#include "edit/terrain-rules.h"
#include "edit/terrain-setup.h"

#define SAMPLED_CHUNKS 16

enum { TOP, TOP_RIGHT, RIGHT, BOTTOM_RIGHT, BOTTOM, BOTTOM_LEFT, LEFT, TOP_LEFT };

typedef struct {
    const HopMap *map;
    HopTerrainRules *rules;
    const HopCells *cells, *mask;
    int color;
    HopCell blank;
    gboolean erases;
    HopCompass compass;
} Job;

static Job make_job(const HopMap *map, HopTerrainRules *rules, const HopCells *cells)
{
    return (Job){map, rules, cells, .compass = hop_compass_of(map)};
}

/* What the tiles in and around a chunk show. */
typedef struct {
    HopCell marks[HOP_PLANE_CELLS];
    HopPlane colors; /* of each cell, or of its top left corner */
} Shown;

static void take_marks(HopPlane *plane, const Shown *shown, int number)
{
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        plane->at[i] = hop_terrain_mark(shown->marks[i], number);
}

static gboolean could_show(const HopTerrainRules *rules, HopCell marks, int color)
{
    for (int number = 0; number < 4; number++)
        if (!rules->meets[color][hop_terrain_mark(marks, number)])
            return FALSE;
    return TRUE;
}

/* The three other cells at a cell's top left corner, and which of its marks each of the four has
 * there. */
static const int cells_at_corner[] = {TOP, TOP_LEFT, LEFT};
static const int marks_at_corner[] = {BOTTOM_LEFT / 2, BOTTOM_RIGHT / 2, TOP_RIGHT / 2,
                                      TOP_LEFT / 2};

/* The four tiles at a corner differ only where the set lacked a tile. The true colour is then the
 * one that is denied by the fewest of those that could have shown it. */
static int judge_corner(const Job *job, const Shown *shown, int at)
{
    const int *steps = hop_compass_steps(&job->compass, at);
    HopCell around[4];
    for (int i = 0; i < 4; i++)
        around[i] = shown->marks[i < 3 ? at + steps[cells_at_corner[i]] : at];
    int best = 0, least = G_MAXINT;
    for (int i = 0; i < 4 && least; i++) {
        if (!around[i])
            continue;
        int color = hop_terrain_mark(around[i], marks_at_corner[i]), doubt = 0;
        for (int j = 0; j < 4; j++)
            if (around[j] && hop_terrain_mark(around[j], marks_at_corner[j]) != color)
                doubt += could_show(job->rules, around[j], color) ? 5 : 1;
        if (doubt < least)
            least = doubt, best = color;
    }
    return best;
}

/* Takes the colour on which the tiles at a corner agree, and judges the few where they do not. */
static void read_corners(const Job *job, Shown *shown)
{
    HopPlane has_tile[4], says[4], differs = {0};
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        has_tile[3].at[i] = shown->marks[i] != 0;
    for (int n = 0; n < 3; n++) {
        take_marks(&says[3], shown, marks_at_corner[n]);
        hop_plane_look(&says[n], &says[3], &job->compass, cells_at_corner[n]);
        hop_plane_look(&has_tile[n], &has_tile[3], &job->compass, cells_at_corner[n]);
    }
    take_marks(&says[3], shown, marks_at_corner[3]);
    for (int i = 0; i < HOP_PLANE_CELLS; i++) {
        guint8 color = says[0].at[i] | says[1].at[i] | says[2].at[i] | says[3].at[i];
        for (int n = 0; n < 4; n++)
            differs.at[i] |= has_tile[n].at[i] & (says[n].at[i] != color);
        shown->colors.at[i] = color;
    }
    for (int y = HOP_PLANE_REACH; y < HOP_PLANE_SIDE - HOP_PLANE_REACH; y++) {
        const guint8 *at = differs.at + y * HOP_PLANE_SIDE + HOP_PLANE_REACH,
                     *end = at + HOP_PLANE_SIDE - 2 * HOP_PLANE_REACH;
        for (; (at = memchr(at, 1, end - at)); at++)
            shown->colors.at[at - differs.at] = judge_corner(job, shown, (int)(at - differs.at));
    }
}

static void read_shown(const Job *job, int column, int row, Shown *shown)
{
    hop_cells_read_area(job->cells, hop_plane_area(column, row), shown->marks);
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        shown->marks[i] = hop_memo_get(&job->rules->marks, shown->marks[i]);
    if (job->rules->on_corners)
        read_corners(job, shown);
    else
        take_marks(&shown->colors, shown, HOP_TERRAIN_COLOR);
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

static void plan_in_cells(const Job *job, const HopPlane *painted, const Shown *shown, Plan *plan)
{
    HopPlane near = *painted, is_choosable;
    hop_plane_spread(&near, &job->compass, 0xff);
    take_marks(&is_choosable, shown, HOP_TERRAIN_IS_CHOOSABLE);
    for (int i = 0; i < HOP_PLANE_CELLS; i++) {
        guint8 otherwise = near.at[i] & is_choosable.at[i] ? MAKE_FIT : LEAVE;
        guint8 task = painted->at[i] ? CHOOSE_ANEW : otherwise;
        plan->tasks.at[i] = shown->colors.at[i] ? task : MIN(task, EMPTY);
    }
    plan->own = shown->colors;
    for (int place = 0; place < 8; place++)
        hop_plane_look(&plan->around[place], &shown->colors, &job->compass, place);
}

static void plan_on_corners(const Job *job, const HopPlane *painted, const Shown *shown, Plan *plan)
{
    HopPlane near = *painted;
    hop_plane_spread(&near, &job->compass, 1 << RIGHT | 1 << BOTTOM_RIGHT | 1 << BOTTOM);
    HopPlane *around = plan->around;
    plan->own = around[TOP] = around[RIGHT] = around[BOTTOM] = around[LEFT] = (HopPlane){0};
    guint8 base = job->rules->base, needs_no_tile = !job->erases;
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        around[TOP_LEFT].at[i] = shown->colors.at[i] ? shown->colors.at[i] : base;
    hop_plane_look(&around[TOP_RIGHT], &around[TOP_LEFT], &job->compass, RIGHT);
    hop_plane_look(&around[BOTTOM_RIGHT], &around[TOP_LEFT], &job->compass, BOTTOM_RIGHT);
    hop_plane_look(&around[BOTTOM_LEFT], &around[TOP_LEFT], &job->compass, BOTTOM);
    for (int i = 0; i < HOP_PLANE_CELLS; i++) {
        guint8 any = around[TOP_LEFT].at[i] | around[TOP_RIGHT].at[i] | around[BOTTOM_RIGHT].at[i] |
                     around[BOTTOM_LEFT].at[i];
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

static void carry_out(const Job *job, const Plan *plan, int column, int row, HopCell *buffer)
{
    const HopCell *old = hop_source_of_cells(column, row, buffer, job->cells);
    HopRect chunk = hop_chunk_area(column, row);
    HopTerrainRules *rules = job->rules;
    for (int y = 0; y < HOP_CHUNK_SIDE; y++) {
        const guint8 *tasks = plan->tasks.at + hop_plane_row(y),
                     *own = plan->own.at + hop_plane_row(y);
        HopWangId around[HOP_CHUNK_SIDE];
        gather_row(plan, y, (gpointer)around);
        guint8 chosen[HOP_CHUNK_SIDE];
        int count = 0;
        for (int x = 0; x < HOP_CHUNK_SIDE;
             x++) { /* with no branch, which a ragged mask would defeat */
            buffer[y * HOP_CHUNK_SIDE + x] = tasks[x] == EMPTY ? job->blank : HOP_KEEP;
            chosen[count] = x;
            count += tasks[x] > EMPTY;
        }
        for (int n = 0; n < count; n++) {
            int x = chosen[n], i = y * HOP_CHUNK_SIDE + x;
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
    Shown shown;
    if (count < HOP_PLANE_CELLS || job->erases)
        read_shown(job, column, row, &shown);
    else
        shown = (Shown){0};
    guint8 color = job->color;
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        shown.colors.at[i] ^= (shown.colors.at[i] ^ color) & -painted.at[i];

    Plan plan;
    if (job->rules->on_corners) {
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
    g_autoptr(HopCells) old = hop_ref(*cells);
    g_autoptr(HopCells) cover = cover_around(mask);
    hop_replace(&cover, hop_mask_crop(cover, hop_map_paintable_area(job.map)));
    if (clip)
        hop_replace(&cover, hop_cells_under_mask(clip, cover));
    job.cells = old;
    job.mask = mask;
    hop_cells_paint(cells, cover, source_of_terrain, &job);
}

static const HopCell *source_of_corners(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Job *job = data;
    HopPlane corners;
    hop_plane_read_mask(&corners, job->cells, column, row);
    hop_plane_spread(&corners, &job->compass, 1 << TOP | 1 << LEFT | 1 << TOP_LEFT);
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

static HopCell is_above_base(HopCell cell, gpointer data)
{
    HopTerrainRules *rules = data;
    const HopTerrainTile *tile = hop_terrain_rules_find(rules, cell);
    return tile && tile->color != rules->base;
}

static gboolean has_any_above_base(HopTerrainRules *rules, GHashTable *gids)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, gids);
    for (gpointer gid; g_hash_table_iter_next(&iter, &gid, NULL);)
        if (is_above_base(GPOINTER_TO_UINT(gid), rules))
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

typedef struct {
    const HopCells *cells;
    HopMemo *memo;
} Lookup;

static const HopCell *source_through_memo(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Lookup *lookup = data;
    const HopCell *cells = hop_source_of_cells(column, row, buffer, lookup->cells);
    for (int i = 0; i < HOP_CHUNK_CELLS; i++)
        buffer[i] = hop_memo_get(lookup->memo, cells[i]);
    return buffer;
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
    g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, set);
    if (!has_any_above_base(rules, doomed->gids))
        return NULL;
    HopCells *found = NULL;
    hop_cells_paint(&found, doomed->mask, source_through_memo,
                    &(Lookup){doomed->before, &(HopMemo){is_above_base, rules}});
    g_autoptr(HopCells) places =
        rules->on_corners ? hop_terrain_corners_of(map, found) : hop_ref(found);
    Job job = make_job(map, rules, NULL);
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
    g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, terrain);
    /* Another set's terrain that is painted over needs a rim, just as if it had been erased. */
    g_auto(Doomed) covered = doom(*cells, rules->on_corners ? NULL : mask);
    for (HopTerrain set = FIRST_SET; covered.before && next_set(map, &set);)
        if ((set.tileset != terrain.tileset || set.set != terrain.set) &&
            !hop_terrain_is_on_corners(map, set))
            hop_unref(erase_set(map, cells, set, &covered, clip, blank));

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
    const HopCell *cells = hop_source_of_cells(column, row, buffer, job->cells);
    Shown shown;
    read_shown(job, column, row, &shown);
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
    g_autoptr(HopTerrainRules) rules = hop_terrain_rules_new(map, terrain);
    Job job = make_job(map, rules, cells);
    return everywhere ? hop_mask_of_same(within, start, source_of_colors, &job)
                      : hop_mask_flood(map, within, start, source_of_colors, &job);
}
