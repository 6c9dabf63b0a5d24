/* Tiles show in an atlas in two ways: as gutters, which are lines with nothing of their own on
 * them, or as seams, where the picture breaks off at even distances. */
#include "edit/atlas.h"

#include <math.h>

#define MAX_GUTTER 16
#define LONG_RUN 24
#define MIN_SIDE 6
#define MAX_SIDE 512
#define MAX_SAMPLES 512 /* looked at along each line */

static const int usual_sides[] = {8, 12, 16, 24, 32, 48, 64, 96, 128, 256};
static const HopColor usual_keys[] = {0xffff00ff, 0xff00ffff, 0xff00ff00, 0xffff0080};

/* The columns of an atlas, or its rows. */
typedef struct {
    int length;
    double *seam; /* how much the picture breaks off before each line, and how little crosses */
    gboolean *is_bare; /* all of one colour */
    gboolean *repeats; /* the line before it */
} Lines;

static void clear_lines(Lines *lines)
{
    g_free(lines->seam);
    g_free(lines->is_bare);
    g_free(lines->repeats);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, clear_lines)

static HopColor color_at(const guint8 *pixel)
{
    return pixel[3] ? (HopColor)pixel[3] << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2] : 0;
}

static HopColor find_key(const GdkPixbuf *pixels)
{
    int width = gdk_pixbuf_get_width(pixels), height = gdk_pixbuf_get_height(pixels);
    gint64 counts[G_N_ELEMENTS(usual_keys)] = {0}, seen = 0;
    for (int y = 0; y < height; y += height / MAX_SAMPLES + 1) {
        const guint8 *row =
            gdk_pixbuf_read_pixels(pixels) + (gsize)y * gdk_pixbuf_get_rowstride(pixels);
        for (int x = 0; x < width; x++, seen++) {
            if (row[4 * x + 3] < 255)
                return 0;
            for (gsize i = 0; i < G_N_ELEMENTS(usual_keys); i++)
                counts[i] += color_at(row + 4 * x) == usual_keys[i];
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(usual_keys); i++)
        if (counts[i] * (i ? 8 : 200) >= seen) /* the others may well be art */
            return usual_keys[i];
    return 0;
}

static int difference(HopColor a, HopColor b)
{
    int sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum += ABS((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
    return sum;
}

/* What is seen between a line and the one before it. */
typedef struct {
    int change, run; /* at the sample in hand */
    int changes, strays, crossings;
    double breaks;
} Tally;

/* Takes one sample of each line. `first` holds their first samples. */
static void take_samples(Tally *tallies, int length, const guint8 *first, const guint8 *pixel,
                         gsize step)
{
    for (int i = 0; i < length; i++, pixel += step) {
        tallies[i].change = i ? difference(color_at(pixel), color_at(pixel - step)) : 0;
        tallies[i].changes += tallies[i].change > 0;
        tallies[i].strays += color_at(pixel) != color_at(first + i * step);
        tallies[i].crossings += i && pixel[3] && (pixel - step)[3];
    }
    /* A seam is a straight break, so the further one has run the more it counts. */
    for (Tally *it = tallies + 1; it < tallies + length; it++) {
        it->run = it->change > MAX(it[-1].change, it[1].change) ? MIN(it->run + 1, LONG_RUN) : 0;
        it->breaks += it->run * it->run * it->change;
    }
}

static Lines measure(const GdkPixbuf *pixels, gboolean rows)
{
    int sizes[] = {gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels)};
    gsize steps[] = {4, gdk_pixbuf_get_rowstride(pixels)};
    int length = sizes[rows], across = sizes[!rows];
    g_autofree Tally *tallies = g_new0(Tally, length + 1);
    const guint8 *first = gdk_pixbuf_read_pixels(pixels);
    for (int at = 0; at < across; at += (across / MAX_SAMPLES) | 1)
        take_samples(tallies, length, first, first + at * steps[!rows], steps[rows]);

    double breaks = 1e-9, crossings = 1e-9; /* of an average line */
    for (int i = 0; i < length; i++) {
        breaks += tallies[i].breaks / length;
        crossings += (double)tallies[i].crossings / length;
    }
    Lines lines = {length, g_new(double, length), g_new(gboolean, length),
                   g_new0(gboolean, length + 1)};
    for (int i = 0; i < length; i++) {
        lines.seam[i] = pow(tallies[i].breaks / breaks, 0.7) - 3 * tallies[i].crossings / crossings;
        lines.is_bare[i] = !tallies[i].strays;
        lines.repeats[i] = i && !tallies[i].changes;
    }
    return lines;
}

static gboolean is_usual(int side)
{
    for (gsize i = 0; i < G_N_ELEMENTS(usual_sides); i++)
        if (side == usual_sides[i])
            return TRUE;
    return FALSE;
}

/* The number of gutters between tiles, or -1 if the lines do not bear this cut out. A gutter is
 * bare, or repeats the edges of the tiles beside it. */
static int count_gutters(const Lines *lines, int side, int margin, int spacing)
{
    int pitch = side + spacing, count = (lines->length - margin + spacing) / pitch;
    int rest = lines->length - margin - count * pitch + spacing;
    if (count < 1 || (rest != 0 && rest != margin && rest != spacing))
        return -1;
    int doubled = 0;
    gboolean starts = FALSE, ends = FALSE, is_bare = TRUE,
             repeats = spacing % 2 == 0 && margin == spacing / 2;
    for (int i = 0; i < lines->length - rest; i++) {
        int place = (i - margin + pitch * MAX_GUTTER) % pitch;
        if (i < margin || place >= side) {
            is_bare &= lines->is_bare[i];
            repeats &= lines->repeats[i + (place >= side + spacing / 2)];
        } else {
            starts |= place == 0 && !lines->is_bare[i];
            ends |= place == side - 1 && !lines->is_bare[i];
            doubled += place && lines->repeats[i] && !lines->is_bare[i];
        }
        if (!is_bare && !repeats)
            return -1;
    }
    /* Enlarged pixel art repeats lines everywhere. */
    return starts && ends && (is_bare || doubled < count * side / 3) ? count - 1 : -1;
}

static gboolean find_gutters(const Lines *columns, const Lines *rows, HopCut *cut)
{
    int most = 1;
    for (int side = MIN_SIDE; side <= MIN(MAX_SIDE, MIN(columns->length, rows->length)); side++) {
        for (int spacing = 1; spacing <= MIN(MAX_GUTTER, side / 2); spacing++) {
            /* Sprites with room around them look like smaller tiles with gutters. */
            int pitch = side + spacing;
            if (is_usual(pitch) && !is_usual(side) && columns->length % pitch == 0 &&
                rows->length % pitch == 0)
                continue;
            for (int margin = 0; margin <= MAX_GUTTER; margin++) {
                int across = count_gutters(columns, side, margin, spacing);
                int down = across < 0 ? -1 : count_gutters(rows, side, margin, spacing);
                if (down >= 0 && across + down > most) {
                    most = across + down;
                    *cut = (HopCut){side, side, margin, spacing, cut->color_key};
                }
            }
        }
    }
    return most > 1;
}

/* The mean seam of the lines at every `step`, but for those at every `except`. */
static double average_seam(const Lines *lines, int step, int except)
{
    double sum = 0;
    int count = 0;
    for (int i = step; i < lines->length - 1; i += step)
        if (i % except)
            sum += lines->seam[i], count++;
    return count ? sum / count : 0;
}

/* How surely the lines at every `side` stand out from those that would cut the tiles smaller. That
 * sees through enlarged pixel art, which has seams at every few lines. */
static double weigh_seams(const Lines *lines, int side)
{
    double inner = -INFINITY;
    for (int parts = 2, rest = side; rest > 1; parts++)
        for (; rest % parts == 0; rest /= parts)
            inner = MAX(inner, average_seam(lines, side / parts, side));
    int count = (lines->length - 2) / side;
    return (average_seam(lines, side, G_MAXINT) - inner) * sqrt(count);
}

/* Seams, and what is usual. The weights were fitted to some fifty atlases of real games. */
static double weigh_side(const Lines *lines, int side, int cell)
{
    int rest = lines->length % side;
    if (side > lines->length || (rest && !is_usual(side) && side != cell))
        return -INFINITY;
    int habit = 4 * is_usual(side) + 2 * (side == cell) - 3 * (side < 16) - 2 * (side > 64);
    return weigh_seams(lines, side) + habit - (rest > 1 ? 6 : rest);
}

HopCut hop_atlas_guess_cut(const GdkPixbuf *pixels, int cell_width, int cell_height)
{
    g_auto(Lines) columns = measure(pixels, FALSE), rows = measure(pixels, TRUE);
    HopCut cut = {columns.length, rows.length, .color_key = find_key(pixels)};
    if (find_gutters(&columns, &rows, &cut))
        return cut;
    double best = -INFINITY;
    for (int width = MIN_SIDE; width <= MIN(MAX_SIDE, columns.length); width++) {
        double across = weigh_side(&columns, width, cell_width);
        const int heights[] = {width,     width * 2,     width * 3,  width * 4,
                               width / 2, width * 3 / 2, cell_height};
        for (gsize i = 0; i < G_N_ELEMENTS(heights); i++) {
            double score = heights[i] < MIN_SIDE
                               ? -INFINITY
                               : across + weigh_side(&rows, heights[i], cell_height) -
                                     (heights[i] != width) * 6;
            if (score > best)
                best = score, cut.tile_width = width, cut.tile_height = heights[i];
        }
    }
    return cut;
}
