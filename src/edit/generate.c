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

static void fill(Plot *plot, HopRect area, int value)
{
    area = hop_rect_intersect(area, plot->area);
    for (int y = area.y; y < area.y + area.height; y++)
        memset(cell_at(plot, area.x, y), value, area.width);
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
        fill(plot, (HopRect){from.x, from.y - 1, 2, 2}, OPEN);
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
        fill(plot, hop_rect_grow(hop_rect_of_cells(end, end), START_ROOM), OPEN);
        HopCoord middle = {plot->area.x + plot->area.width / 2,
                           plot->area.y + plot->area.height / 2};
        if (generator.kind == HOP_GENERATE_CAVES)
            dig(plot, end, middle, generator.seed);
    }
}

static void wall_in(Plot *plot)
{
    HopRect area = plot->area;
    fill(plot, (HopRect){area.x, area.y, area.width, 1}, WALL);
    fill(plot, (HopRect){area.x, area.y + area.height - 1, area.width, 1}, WALL);
    fill(plot, (HopRect){area.x, area.y, 1, area.height}, WALL);
    fill(plot, (HopRect){area.x + area.width - 1, area.y, 1, area.height}, WALL);
}

static const HopCell *source_of_plot(int column, int row, HopCell *buffer, gconstpointer data)
{
    const Plot *plot = data;
    HopRect part = hop_rect_intersect(hop_chunk_area(column, row), plot->area);
    memset(buffer, 0, HOP_CHUNK_CELLS * sizeof *buffer);
    for (int y = part.y; y < part.y + part.height; y++) {
        const guint8 *from = cell_at(plot, part.x, y);
        HopCell *to = buffer + hop_chunk_index(part.x, y);
        for (int x = 0; x < part.width; x++)
            to[x] = from[x];
    }
    return buffer;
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
    if (generator.border)
        wall_in(&plot);

    g_autoptr(HopCells) all = hop_mask_of_rect(area);
    HopCells *walls = NULL;
    hop_cells_paint(&walls, all, source_of_plot, &plot);
    return walls;
}

static HopRect find_area(HopEditor *editor)
{
    return editor->selection ? hop_cells_bounds(editor->selection) : hop_editor_get_whole(editor);
}

gboolean hop_editor_check_generator(HopEditor *editor)
{
    hop_editor_settle(editor);
    HopRect area = find_area(editor);
    return !hop_rect_is_empty(area) && hop_paint_check(editor) &&
           hop_editor_check_room(editor, (gint64)area.width * area.height);
}

gboolean hop_editor_preview_generator(HopEditor *editor, HopGenerator generator)
{
    if (!hop_editor_check_generator(editor))
        return FALSE;
    HopRect area = find_area(editor);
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
