#include "edit/terrain-layout.h"

#include "model/error.h"

#include <stdlib.h>

#define PATCH 4 /* a part of a tile is compared as this many spots a side */
#define MAX_BLOCK 96

const char *const hop_terrain_layout_labels[] = {N_("3 × 3 block"), N_("16 tiles, by sides"),
                                                 N_("16 tiles, by corners"), N_("47-tile blob")};

typedef struct {
    HopTerrainLayout layout;
    int columns, rows;
    int masks[49];
} Arrangement;

/* The first of each layout is taken when there are no pixels to go by. */
/* clang-format off */
static const Arrangement arrangements[] = {
    {HOP_LAYOUT_3X3, 3, 3, {28, 124, 112,  31, 255, 241,  7, 199, 193}},
    /* Set apart by clear tiles, or with variants in their place. */
    {HOP_LAYOUT_3X3, 5, 5,
     {28, 124, 124, 124, 112,  31, 255, 255, 255, 241,  31, 255, 255, 255, 241,
      31, 255, 255, 255, 241,  7, 199, 199, 199, 193}},
    {HOP_LAYOUT_SIDES, 4, 4, {20, 84, 80, 16,  21, 85, 81, 17,  5, 69, 65, 1,  4, 68, 64, 0}},
    {HOP_LAYOUT_SIDES, 4, 4, {16, 20, 84, 80,  17, 21, 85, 81,  1, 5, 69, 65,  0, 4, 68, 64}},
    {HOP_LAYOUT_SIDES, 4, 4, {0, 4, 68, 64,  16, 20, 84, 80,  17, 21, 85, 81,  1, 5, 69, 65}},
    {HOP_LAYOUT_SIDES, 4, 4, {4, 68, 64, 0,  20, 84, 80, 16,  21, 85, 81, 17,  5, 69, 65, 1}},
    {HOP_LAYOUT_CORNERS, 4, 4,
     {32, 10, 168, 40,  136, 42, 170, 162,  2, 130, 138, 160,  0, 8, 34, 128}},
    {HOP_LAYOUT_CORNERS, 5, 3, {8, 40, 32, 162, 138,  10, 170, 160, 168, 42,  2, 130, 128, 34, 136}},
    {HOP_LAYOUT_BLOB, 12, 4,
     {16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
      17, 21, 85, 81, 29, 127, 253, 113, 31, 119, -1, 245,
      1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
      0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193}},
};
/* clang-format on */

static gboolean fits(const Arrangement *arrangement, HopTerrainLayout layout, int columns, int rows)
{
    return arrangement->layout == layout && arrangement->columns == columns &&
           arrangement->rows == rows;
}

gboolean hop_terrain_layout_fits(HopTerrainLayout layout, int columns, int rows)
{
    for (gsize i = 0; i < G_N_ELEMENTS(arrangements); i++)
        if (fits(&arrangements[i], layout, columns, rows))
            return TRUE;
    return layout == HOP_LAYOUT_BLOB && columns * rows >= 47 && columns * rows <= MAX_BLOCK;
}

/* The part of a tile at one place, or at its middle, as premultiplied colours. */
typedef struct {
    float values[PATCH * PATCH * 4];
} Patch;

typedef struct {
    Patch at[9];
    gboolean is_clear;
} Look;

#define MIDDLE 8

/* Spots keep to the very rim and the very middle, clear of what the other sides draw. */
static int find_spot(int third, int index, int size)
{
    int in = index * size / (PATCH * 8);
    return third == 0 ? in : third == 2 ? size - 1 - in : size * 7 / 16 + in;
}

static Look look_at(const GdkPixbuf *pixels, HopRect area)
{
    static const int thirds[9][2] = {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2},
                                     {0, 2}, {0, 1}, {0, 0}, {1, 1}};
    Look look = {.is_clear = TRUE};
    if (area.x + area.width > gdk_pixbuf_get_width(pixels) ||
        area.y + area.height > gdk_pixbuf_get_height(pixels))
        return look;
    for (int place = 0; place <= MIDDLE; place++) {
        for (int i = 0; i < PATCH * PATCH; i++) {
            int x = area.x + find_spot(thirds[place][0], i % PATCH, area.width);
            int y = area.y + find_spot(thirds[place][1], i / PATCH, area.height);
            const guint8 *pixel = gdk_pixbuf_read_pixels(pixels) +
                                  (gsize)y * gdk_pixbuf_get_rowstride(pixels) + 4 * x;
            for (int channel = 0; channel < 4; channel++)
                look.at[place].values[4 * i + channel] =
                    (channel < 3 ? pixel[channel] : 255) * pixel[3] / 65025.0f;
            look.is_clear &= !pixel[3];
        }
    }
    return look;
}

static double distance(const Patch *a, const Patch *b)
{
    double sum = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(a->values); i++)
        sum += (a->values[i] - b->values[i]) * (a->values[i] - b->values[i]);
    return sum;
}

/* The mean of a place over the tiles whose group is `group`. Returns how many those are. */
static int average(const Look *looks, const int *groups, int count, int place, int group,
                   Patch *mean)
{
    int members = 0;
    *mean = (Patch){0};
    for (int i = 0; i < count; i++) {
        members += groups[i] == group;
        for (gsize n = 0; groups[i] == group && n < G_N_ELEMENTS(mean->values); n++)
            mean->values[n] += (looks[i].at[place].values[n] - mean->values[n]) / members;
    }
    return members;
}

/* How unlike each other the tiles are that an arrangement says look the same at a place. */
static double measure_misfit(const Arrangement *arrangement, const Look *looks)
{
    int count = arrangement->columns * arrangement->rows, groups[MAX_BLOCK];
    double misfit = 0;
    for (int place = 0; place < 8; place++) {
        for (int i = 0; i < count; i++)
            groups[i] = arrangement->masks[i] >> place & 1;
        Patch means[2];
        average(looks, groups, count, place, 0, &means[0]);
        average(looks, groups, count, place, 1, &means[1]);
        for (int i = 0; i < count; i++)
            misfit += distance(&looks[i].at[place], &means[groups[i]]);
    }
    return misfit;
}

static int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Moves the tiles of group 0 that show the terrain at a place to group 1. Those all look much the
 * same there, while rims vary. They are 34 of a blob's 47 on a side, and half at a corner. */
static void find_joined(const Look *looks, int *groups, int count, int place)
{
    Patch usual;
    int members = average(looks, groups, count, place % 2 ? MIDDLE : place, 0, &usual),
        plainest = -1;
    for (int i = 0; i < count; i++)
        if (!groups[i] && (plainest < 0 || distance(&looks[i].at[place], &usual) <
                                               distance(&looks[plainest].at[place], &usual)))
            plainest = i;
    double distances[MAX_BLOCK], sorted[MAX_BLOCK], limit = 0, widest = 0;
    for (int i = 0; i < count; i++)
        sorted[i] = distances[i] =
            groups[i] ? G_MAXDOUBLE
                      : 0.01 + distance(&looks[i].at[place], &looks[plainest].at[place]);
    qsort(sorted, count, sizeof(double), compare_reals);
    for (int i = MAX(members * (place % 2 ? 4 : 6) / 10, 1); i < members * 9 / 10; i++)
        if (sorted[i] / sorted[i - 1] > widest)
            widest = sorted[i] / sorted[i - 1], limit = sorted[i];
    for (int i = 0; i < count; i++)
        groups[i] += distances[i] < limit;
}

/* Works in any arrangement. It is believed if it finds nearly all 47 different tiles. */
static int *read_blob(const Look *looks, int count)
{
    g_autofree int *masks = g_new(int, count);
    int groups[MAX_BLOCK] = {0};
    for (int i = 0; i < count; i++)
        masks[i] = looks[i].is_clear ? -1 : 0;
    for (int n = 0; n < 8; n++) {
        int place = n < 4 ? 2 * n : 2 * n - 7,
            edges = n < 4 ? 0 : 1 << (place - 1) | 1 << (place + 1) % 8;
        for (int i = 0; i < count; i++)
            groups[i] = masks[i] >= 0 && (masks[i] & edges) == edges ? 0 : -1;
        find_joined(looks, groups, count, place);
        for (int i = 0; i < count; i++)
            masks[i] |= (groups[i] == 1) << place;
    }
    gboolean seen[256] = {0};
    int different = 0;
    for (int i = 0; i < count; i++)
        if (masks[i] >= 0 && !seen[masks[i]])
            different += seen[masks[i]] = TRUE;
    return different >= 46 ? g_steal_pointer(&masks) : NULL;
}

int *hop_terrain_layout_find(HopTerrainLayout layout, const HopTileset *sheet, HopRect block,
                             const GdkPixbuf *pixels)
{
    int count = block.width * block.height;
    g_autofree Look *looks = g_new0(Look, count);
    HopTileArt art;
    for (int i = 0; pixels && i < count; i++)
        if (hop_tileset_get_art(
                sheet, (block.y + i / block.width) * sheet->columns + block.x + i % block.width,
                &art))
            looks[i] = look_at(pixels, art.area);
    int *masks = layout == HOP_LAYOUT_BLOB ? read_blob(looks, count) : NULL;
    if (masks)
        return masks;

    const Arrangement *best = NULL;
    for (const Arrangement *it = arrangements; it < arrangements + G_N_ELEMENTS(arrangements); it++)
        if (fits(it, layout, block.width, block.height) &&
            (!best || measure_misfit(it, looks) < measure_misfit(best, looks)))
            best = it;
    masks = best ? g_memdup2(best->masks, sizeof(int) * count) : NULL;
    for (int i = 0; masks && i < count; i++)
        masks[i] = looks[i].is_clear || (!pixels && layout == HOP_LAYOUT_CORNERS && !masks[i])
                       ? -1
                       : masks[i];
    return masks;
}
