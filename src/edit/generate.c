#include "edit/generate.h"

#include "edit/arrange.h"
#include "edit/gesture.h"
#include "edit/paint.h"
#include "model/parallel.h"
#include "model/roles.h"

#define SMOOTHING_ROUNDS 4
#define START_ROOM 2 /* free cells on each side */

/* A byte for each cell of an area, and a ring of them around it. */
typedef struct {
    HopRect area;
    gsize stride;
    guint8 *cells;
} Plot;

enum { OPEN, WALL };

static guint8 *cell_at(const Plot *plot, int x, int y)
{
    return plot->cells + (y - plot->area.y + 1) * plot->stride + (x - plot->area.x + 1);
}

static gsize size_of(const Plot *plot)
{
    return plot->stride * (plot->area.height + 2);
}

static void open_up(Plot *plot, HopRect area)
{
    area = hop_rect_intersect(area, plot->area);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(cell_at(plot, area.x, y), OPEN, area.width);
}

typedef struct {
    const Plot *plot;
    HopGenerator generator;
} Scatter;

static void scatter_row(int y, gpointer data)
{
    const Scatter scatter = *(Scatter *)data;
    HopRect area = scatter.plot->area;
    guint8 *row = cell_at(scatter.plot, area.x, area.y + y);
    for (int x = 0; x < area.width; x++)
        row[x] = hop_noise(x, y, scatter.generator.seed) < scatter.generator.density;
}

/* Each cell becomes what most of the nine around it are. */
static void smooth(Plot *plot)
{
    g_autofree guint8 *old = g_memdup2(plot->cells, size_of(plot));
    g_autofree guint8 *sums = g_malloc(plot->stride);
    gsize stride = plot->stride;
    for (int y = 1; y <= plot->area.height; y++) {
        const guint8 *above = old + (y - 1) * stride;
        guint8 *row = plot->cells + y * stride;
        for (gsize x = 0; x < stride; x++)
            sums[x] = above[x] + above[x + stride] + above[x + 2 * stride];
        for (gsize x = 1; x < stride - 1; x++)
            row[x] = sums[x - 1] + sums[x] + sums[x + 1] >= 5;
    }
}

/* Digs a winding passage, two cells wide. */
static void dig(Plot *plot, HopCoord from, HopCoord to, guint32 seed)
{
    while (from.x != to.x || from.y != to.y) {
        int dx = to.x - from.x, dy = to.y - from.y;
        if (hop_noise(from.x, from.y, seed) * (ABS(dx) + ABS(dy)) < ABS(dx))
            from.x += hop_sign(dx);
        else
            from.y += hop_sign(dy);
        open_up(plot, (HopRect){from.x, from.y - 1, 2, 2});
    }
}

static GArray *find_ends(const HopMap *map, HopRect area)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(HopCoord));
    HOP_FOREACH_LAYER (placed, map) {
        HOP_FOREACH (HopObject, object, placed->layer->objects) {
            HopRole role = hop_object_role(map, object);
            if (role != HOP_ROLE_START && role != HOP_ROLE_GOAL)
                continue;
            HopCoord cell = hop_object_get_cell(map, object);
            if (hop_rect_contains(area, cell.x, cell.y))
                g_array_append_val(ends, cell);
        }
    }
    if (!ends->len)
        g_array_append_vals(ends, &(HopCoord){area.x + 1, area.y + 1}, 1);
    return ends;
}

static void free_ends(Plot *plot, const HopMap *map, HopGenerator generator)
{
    g_autoptr(GArray) ends = find_ends(map, plot->area);
    for (guint i = 0; i < ends->len; i++) {
        HopCoord end = g_array_index(ends, HopCoord, i);
        open_up(plot, hop_rect_grow(hop_rect_of_cells(end, end), START_ROOM));
        HopCoord middle = {plot->area.x + plot->area.width / 2,
                           plot->area.y + plot->area.height / 2};
        if (generator.kind == HOP_GENERATE_CAVES)
            dig(plot, end, middle, generator.seed);
    }
}

static HopCells *make_walls(const HopMap *map, HopRect area, HopGenerator generator)
{
    Plot plot = {area, area.width + 2};
    g_autofree guint8 *cells = plot.cells = g_malloc(size_of(&plot));
    memset(plot.cells, WALL, size_of(&plot));
    hop_run_in_parallel(area.height, scatter_row, &(Scatter){&plot, generator});
    for (int i = 0; generator.kind == HOP_GENERATE_CAVES && i < SMOOTHING_ROUNDS; i++)
        smooth(&plot);
    if (generator.free_start)
        free_ends(&plot, map, generator);

    HopCells *walls = NULL;
    g_autofree HopCell *row = g_new(HopCell, area.width);
    for (int y = 0; y < area.height; y++) {
        const guint8 *line = cell_at(&plot, area.x, area.y + y);
        gboolean is_border = generator.border && (y == 0 || y == area.height - 1);
        for (int x = 0; x < area.width; x++)
            row[x] = line[x] | is_border | (generator.border && (x == 0 || x == area.width - 1));
        hop_cells_write_row(&walls, area.x, area.y + y, area.width, row);
    }
    return walls;
}

gboolean hop_editor_preview_generator(HopEditor *editor, HopGenerator generator)
{
    hop_editor_settle(editor);
    HopRect area =
        editor->selection ? hop_cells_bounds(editor->selection) : hop_editor_get_whole(editor);
    if (hop_rect_is_empty(area) || !hop_paint_check(editor) ||
        !hop_editor_check_room(editor, (gint64)area.width * area.height))
        return FALSE;
    HopMap *map = hop_editor_begin_preview(editor);
    g_autoptr(HopCells) all =
        editor->selection ? hop_ref(editor->selection) : hop_mask_of_rect(area);
    g_autoptr(HopCells) walls = make_walls(map, hop_paint_widen(editor, area), generator);
    if (generator.erases)
        hop_cells_paint_one(&hop_map_edit_layer(map, editor->layer)->cells, all, editor->blank);
    /* With the seed that placed the walls, a random brush would draw the same lot for them all. */
    hop_paint_mask(editor, walls, (HopCoord){area.x, area.y}, ~generator.seed);
    hop_editor_notify(editor, 0);
    return TRUE;
}
