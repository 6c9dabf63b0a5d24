#include "cli/cli.h"

#include "edit/diff.h"
#include "edit/mask.h"
#include "model/object-geometry.h"
#include "model/path.h"
#include "render/png-writer.h"

#include <stdio.h>

#define MAX_PICTURE_SIDE 4096
#define OBJECT_MARGIN 2 /* pixels, so that a point shows too */

static char *image_name, *real_name;

/* Green, red and yellow. Each mark also has a sign, for eyes that cannot tell those apart. */
static const double colors[HOP_N_CHANGE_KINDS][3] = {
    {0.2, 0.85, 0.4}, {0.9, 0.1, 0.15}, {1, 0.9, 0.1}};

/* A plus for what was added, a minus for what was removed, a slash for what was changed. */
static void trace_sign(cairo_t *cr, HopChangeKind kind, HopPoint centre, double size)
{
    double arm = size / 4, rise = kind == HOP_CHANGED ? arm : 0;
    cairo_move_to(cr, centre.x - arm, centre.y + rise);
    cairo_line_to(cr, centre.x + arm, centre.y - rise);
    if (kind == HOP_ADDED) {
        cairo_move_to(cr, centre.x, centre.y - arm);
        cairo_line_to(cr, centre.x, centre.y + arm);
    }
}

static void trace_cell(cairo_t *cr, const HopMap *map, HopChangeKind kind, int x, int y)
{
    HopPoint corners[HOP_MAX_CORNERS];
    int count = hop_grid_outline(map, x, y, corners);
    cairo_new_sub_path(cr);
    for (int i = 0; i < count; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
    trace_sign(cr, kind, hop_grid_centre(map, x, y), MIN(map->tile_width, map->tile_height));
}

static void trace_mark(cairo_t *cr, const HopMap *map, const HopDiffMark *mark)
{
    double left, top, right, bottom;
    cairo_clip_extents(cr, &left, &top, &right, &bottom);
    if (mark->object) {
        HopArea area = hop_area_grow(hop_object_bounds(map, mark->object), OBJECT_MARGIN);
        double reach = cairo_get_line_width(cr) + map->tile_height / 4.0; /* of its line and sign */
        if (area.y - reach > bottom || area.y + area.height + reach < top)
            return; /* it is in another band of the picture */
        cairo_rectangle(cr, area.x, area.y, area.width, area.height);
        trace_sign(cr, mark->kind, (HopPoint){area.x + area.width / 2, area.y + area.height / 2},
                   map->tile_height);
        return;
    }
    HopRect seen = hop_grid_cells_in(map, (HopArea){left, top, right - left, bottom - top});
    for (HopChunkIter at = {mark->cells}; hop_chunk_iter_next(&at);) {
        HopRect part = hop_rect_intersect(seen, hop_chunk_area(at.column, at.row));
        for (int y = part.y; y < part.y + part.height; y++)
            for (int x = part.x; x < part.x + part.width; x++)
                if (at.chunk->cells[hop_chunk_index(x, y)])
                    trace_cell(cr, map, mark->kind, x, y);
    }
}

static void draw_marks(cairo_t *cr, double scale, gpointer data)
{
    const HopDiff *diff = data;
    cairo_set_source_rgba(cr, 0, 0, 0, 0.35);
    cairo_paint(cr);
    cairo_set_line_width(cr, 1.5 / scale);
    g_autoptr(GArray) all = hop_map_flatten(diff->map);
    g_autoptr(GHashTable) layers = g_hash_table_new(NULL, NULL);
    for (HopPlacedLayer *placed = (void *)all->data; placed->layer; placed++)
        g_hash_table_insert(layers, GINT_TO_POINTER(placed->layer->id), placed);
    for (guint i = 0; i < diff->marks->len; i++) {
        const HopDiffMark *mark = &g_array_index(diff->marks, HopDiffMark, i);
        const double *color = colors[mark->kind];
        cairo_save(cr);
        const HopPlacedLayer *placed = g_hash_table_lookup(layers, GINT_TO_POINTER(mark->layer));
        if (placed)
            cairo_translate(cr, placed->offset.x, placed->offset.y);
        trace_mark(cr, diff->map, mark);
        if (cairo_has_current_point(cr)) {
            cairo_set_source_rgba(cr, color[0], color[1], color[2], 0.35);
            cairo_fill_preserve(cr);
            cairo_set_source_rgb(cr, color[0], color[1], color[2]);
            cairo_stroke(cr);
        }
        cairo_restore(cr);
    }
}

static HopExit run(const HopArguments *arguments, GError **error)
{
    if (image_name && !hop_cli_check_png_name(image_name, error))
        return HOP_EXIT_ERROR;
    g_autoptr(HopMap) before =
        hop_cli_load_or_empty(arguments, arguments->files[0], real_name, error);
    g_autoptr(HopMap) after =
        before ? hop_cli_load_or_empty(arguments, arguments->files[1], real_name, error) : NULL;
    if (!after)
        return HOP_EXIT_ERROR;
    g_autoptr(HopDiff) diff = hop_diff_new(before, after);
    for (guint i = 0; i < diff->lines->len; i++)
        puts(diff->lines->pdata[i]);

    HopPngOptions picture = {.size = MAX_PICTURE_SIDE, .overlay = draw_marks, .overlay_data = diff};
    g_autofree char *path = image_name ? hop_path_absolute(image_name) : NULL;
    if (path && !hop_png_save(diff->map, &picture, path, error))
        return HOP_EXIT_ERROR;
    return diff->lines->len ? HOP_EXIT_NO : HOP_EXIT_FINE;
}

static const GOptionEntry options[] = {
    {"image", 0, 0, G_OPTION_ARG_FILENAME, &image_name, N_("Draw B with the changes marked"),
     N_("OUT.png")},
    {"path", 0, 0, G_OPTION_ARG_FILENAME, &real_name,
     N_("Read both as if they were this file, as git's copies are"), N_("PATH")},
    {0},
};

const HopCommand hop_diff_command = {
    "diff", N_("A B"), N_("Say what changed between two maps"), 2, 2, options, run};
