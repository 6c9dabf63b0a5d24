#include "edit/terrain-shown.h"

void hop_shown_take_marks(HopPlane *plane, const HopShown *shown, int number)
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
static const int cells_at_corner[] = {HOP_AT_TOP, HOP_AT_TOP_LEFT, HOP_AT_LEFT};
static const int marks_at_corner[] = {HOP_AT_BOTTOM_LEFT / 2, HOP_AT_BOTTOM_RIGHT / 2,
                                      HOP_AT_TOP_RIGHT / 2, HOP_AT_TOP_LEFT / 2};

/* The four tiles at a corner differ only where the set lacked a tile. The true colour is then the
 * one that is denied by the fewest of those that could have shown it. */
static int judge_corner(const HopTerrainRules *rules, const HopCompass *compass,
                        const HopShown *shown, int at)
{
    const int *steps = hop_compass_steps(compass, at);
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
                doubt += could_show(rules, around[j], color) ? 5 : 1;
        if (doubt < least)
            least = doubt, best = color;
    }
    return best;
}

/* Takes the colour on which the tiles at a corner agree, and judges the few where they do not. */
static void read_corners(const HopTerrainRules *rules, const HopCompass *compass, HopShown *shown)
{
    HopPlane has_tile[4], says[4], differs = {0};
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        has_tile[3].at[i] = shown->marks[i] != 0;
    for (int n = 0; n < 3; n++) {
        hop_shown_take_marks(&says[3], shown, marks_at_corner[n]);
        hop_plane_look(&says[n], &says[3], compass, cells_at_corner[n]);
        hop_plane_look(&has_tile[n], &has_tile[3], compass, cells_at_corner[n]);
    }
    hop_shown_take_marks(&says[3], shown, marks_at_corner[3]);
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
            shown->colors.at[at - differs.at] =
                judge_corner(rules, compass, shown, (int)(at - differs.at));
    }
}

void hop_shown_read(HopShown *shown, HopTerrainRules *rules, const HopCompass *compass,
                    const HopCells *cells, int column, int row)
{
    hop_cells_read_area(cells, hop_plane_area(column, row), shown->marks);
    for (int i = 0; i < HOP_PLANE_CELLS; i++)
        shown->marks[i] = hop_memo_get(&rules->marks, shown->marks[i]);
    if (rules->on_corners)
        read_corners(rules, compass, shown);
    else
        hop_shown_take_marks(&shown->colors, shown, HOP_TERRAIN_COLOR);
}
