/* Tiles show in an atlas in two ways: as gutters, which are lines with nothing of their own on
 * them, or as seams, where the picture breaks off at even distances. */
#include "edit/atlas.h"

#include <math.h>

#define MAX_GUTTER 16
#define MIN_SIDE 6
#define MAX_SIDE 512
#define MAX_SAMPLES 512 /* looked at along each line */

static const int usual_sides[] = {8, 12, 16, 24, 32, 48, 64, 96, 128, 256};
static const HopColor usual_keys[] = {0xffff00ff, 0xff00ffff, 0xff00ff00, 0xffff0080};

/* The columns of an atlas, or its rows. */
typedef struct {
    int length;
    double *seam;      /* how much more the picture changes before each line than near it */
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

static Lines measure(const GdkPixbuf *pixels, gboolean rows)
{
    int sizes[] = {gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels)};
    gsize steps[] = {4, gdk_pixbuf_get_rowstride(pixels)};
    int length = sizes[rows], across = sizes[!rows];
    Lines lines = {length, g_new0(double, length + 1), g_new0(gboolean, length),
                   g_new0(gboolean, length)};
    g_autofree int *changes = g_new0(int, length + 2), *strays = g_new0(int, length);
    g_autofree int *totals = g_new0(int, length);
    const guint8 *first = gdk_pixbuf_read_pixels(pixels);
    for (int at = 0; at < across; at += (across / MAX_SAMPLES) | 1) {
        const guint8 *pixel = first + at * steps[!rows];
        for (int i = 0; i < length; i++, pixel += steps[rows]) {
            changes[i] = i ? difference(color_at(pixel), color_at(pixel - steps[rows])) : 0;
            strays[i] += color_at(pixel) != color_at(first + i * steps[rows]);
            totals[i] += changes[i] > 0;
        }
        for (int i = 1; i < length; i++)
            lines.seam[i] += sqrt(changes[i]) - (sqrt(changes[i - 1]) + sqrt(changes[i + 1])) / 2;
    }
    for (int i = 0; i < length; i++) {
        lines.is_bare[i] = !strays[i];
        lines.repeats[i] = i && !totals[i];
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
    gboolean starts = FALSE, ends = FALSE, is_bare = TRUE,
             repeats = spacing % 2 == 0 && margin == spacing / 2;
    for (int i = 0; i < lines->length - rest; i++) {
        int place = (i - margin + pitch * MAX_GUTTER) % pitch;
        if (i < margin || place >= side) {
            is_bare &= lines->is_bare[i];
            repeats &= lines->repeats[i + (place >= side + spacing / 2)];
        } else {
            starts |= place == 0 && !lines->is_bare[i];
            ends |= place == side - 1 && !lines->is_bare[i] && (is_bare || !lines->repeats[i]);
        }
        if (!is_bare && !repeats)
            return -1;
    }
    return starts && ends ? count - 1 : -1;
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

/* By how many standard errors the lines at every `side` stand out. Too small a side counts lines
 * that are no seams, and too large a one leaves seams out. */
static double weigh_seams(const Lines *lines, int side)
{
    double sum = 0, spread = 0;
    int count = (lines->length - 2) / side;
    for (int i = 1; i < lines->length; i++)
        spread += fabs(lines->seam[i]) / lines->length;
    for (int i = 1; i <= count && spread > 0; i++) {
        int at = i * side;
        gboolean is_gap = lines->is_bare[at - 1] || lines->is_bare[at];
        sum += MAX(asinh(lines->seam[at] / spread), is_gap ? 0.3 : -1);
    }
    return count > 0 ? sum / sqrt(count) : 0;
}

static double weigh_side(const Lines *lines, int side, int cell)
{
    int rest = lines->length % side;
    if (side > lines->length)
        return -INFINITY;
    return weigh_seams(lines, side) + (side == cell) * 0.6 + is_usual(side) * 0.8 -
           (rest > 1 ? 2 : rest * 0.5);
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
                                     (heights[i] != width) * 1.5;
            if (score > best)
                best = score, cut.tile_width = width, cut.tile_height = heights[i];
        }
    }
    return cut;
}
