#include "render/raster.h"

#include "render/blend.h"

#include <math.h>

/* Pixels gathered at a time. */
#define SPAN 256

/* Places in an image have 32 bits of fraction. */
#define ONE ((gint64)1 << 32)

HopArea hop_raster_get_area(const HopRaster *raster)
{
    return (HopArea){(double)raster->x / raster->scale, (double)raster->y / raster->scale,
                     raster->width / raster->scale, raster->height / raster->scale};
}

static inline guint32 *pixel_at(const HopRaster *raster, int x, int y)
{
    return raster->data + (gsize)y * raster->stride + x;
}

static inline gboolean is_plain(const HopRaster *raster)
{
    return raster->ink == HOP_PLAIN_INK && raster->blend == HOP_BLEND_NORMAL;
}

void hop_raster_draw_row(HopRaster *raster, int x, int y, const guint32 *pixels, int count)
{
    hop_blend_row(pixel_at(raster, x, y), pixels, count, raster->ink, raster->blend);
}

/* What a raster has of the scaled map's pixels from (x0, y0) up to (x1, y1). */
static inline HopRect clip(const HopRaster *raster, gint64 x0, gint64 y0, gint64 x1, gint64 y1)
{
    int x = (int)CLAMP(x0 - raster->x, 0, raster->width);
    int y = (int)CLAMP(y0 - raster->y, 0, raster->height);
    return (HopRect){x, y, (int)CLAMP(x1 - raster->x, 0, raster->width) - x,
                     (int)CLAMP(y1 - raster->y, 0, raster->height) - y};
}

HopRect hop_raster_get_covered(const HopRaster *raster, HopArea area)
{
    return clip(raster, hop_raster_edge(raster, area.x), hop_raster_edge(raster, area.y),
                hop_raster_edge(raster, area.x + area.width),
                hop_raster_edge(raster, area.y + area.height));
}

static inline void put_row(HopRaster *raster, int x, int y, const guint32 *pixels, int count,
                           gboolean is_opaque)
{
    if (is_opaque && is_plain(raster))
        memcpy(pixel_at(raster, x, y), pixels, count * sizeof *pixels);
    else
        hop_raster_draw_row(raster, x, y, pixels, count);
}

void hop_raster_fill(HopRaster *raster, gint64 x0, gint64 y0, gint64 x1, gint64 y1, guint32 pixel)
{
    HopRect rect = clip(raster, x0, y0, x1, y1);
    guint32 span[SPAN];
    for (int i = 0; i < MIN(rect.width, SPAN); i++)
        span[i] = pixel;
    for (int x = 0; x < rect.width; x += SPAN)
        for (int y = 0; y < rect.height; y++)
            put_row(raster, rect.x + x, rect.y + y, span, MIN(rect.width - x, SPAN),
                    pixel >> 24 == 255);
}

/* An image as it lies once mirrored: where its top left is, and the way to the right and down. */
typedef struct {
    const guint32 *corner;
    gssize right, down;
    int width, height;
} Mirrored;

static inline Mirrored mirror(const HopPixels *image, HopCell flips)
{
    Mirrored view = {image->data, 1, image->stride, image->width, image->height};
    if (flips & HOP_CELL_FLIP_D)
        view = (Mirrored){image->data, image->stride, 1, image->height, image->width};
    if (flips & HOP_CELL_FLIP_H) {
        view.corner += (view.width - 1) * view.right;
        view.right = -view.right;
    }
    if (flips & HOP_CELL_FLIP_V) {
        view.corner += (view.height - 1) * view.down;
        view.down = -view.down;
    }
    return view;
}

/* Along one axis: the pixels that an image covers, and the place in it under each. */
typedef struct {
    gint64 from, to;
    gint64 first, step;
} Sampling;

static inline Sampling sample(const HopRaster *raster, double start, double length, int size)
{
    Sampling axis = {hop_raster_edge(raster, start), hop_raster_edge(raster, start + length)};
    if (axis.to <= axis.from)
        return axis;
    /* A centre on the very line between two of the image's pixels takes the earlier, always. */
    double step = size / (length * raster->scale);
    double first = ((double)axis.from + 0.5 - start * raster->scale) * step - 1e-4;
    axis.step = (gint64)(MIN(step, size) * ONE);
    gint64 room = size * ONE - 1 - (axis.to - axis.from - 1) * axis.step;
    axis.first = CLAMP((gint64)(MIN(first, size) * ONE), 0, MAX(room, 0));
    if (room < 0)
        axis.step = (size * ONE - 1) / (axis.to - axis.from);
    return axis;
}

static void draw_upright(HopRaster *raster, const HopPixels *image, HopArea area, HopCell flips)
{
    Mirrored view = mirror(image, flips);
    Sampling across = sample(raster, area.x, area.width, view.width);
    Sampling down = sample(raster, area.y, area.height, view.height);
    HopRect rect = clip(raster, across.from, down.from, across.to, down.to);
    if (hop_rect_is_empty(rect))
        return;
    gboolean is_straight = across.step == ONE && view.right == 1;
    guint32 span[SPAN];
    for (int x = rect.x; x < rect.x + rect.width; x += SPAN) {
        int count = MIN(rect.x + rect.width - x, SPAN);
        gint64 left = across.first + (raster->x + x - across.from) * across.step;
        gint64 v = down.first + (raster->y + rect.y - down.from) * down.step;
        const guint32 *gathered = NULL;
        for (int y = rect.y; y < rect.y + rect.height; y++, v += down.step) {
            const guint32 *row = view.corner + (v >> 32) * view.down;
            if (!is_straight && row != gathered) {
                gint64 u = left;
                for (int i = 0; i < count; i++, u += across.step)
                    span[i] = row[(u >> 32) * view.right];
                gathered = row;
            }
            put_row(raster, x, y, is_straight ? row + (left >> 32) : span, count, image->is_opaque);
        }
    }
}

void hop_raster_draw_placed(HopRaster *raster, const HopPixels *image, const HopPose *pose,
                            HopCell flips)
{
    HopArea box = pose->box;
    HopPoint across = pose->across, down = pose->down;
    if (across.x == 1 && across.y == 0 && down.x == 0 && down.y == 1) {
        draw_upright(raster, image, hop_area_move(box, pose->origin.x, pose->origin.y), flips);
        return;
    }
    HopRect rect = hop_raster_get_covered(raster, hop_pose_bounds(pose));
    Mirrored view = mirror(image, flips);
    /* A turn is undone by its transpose. */
    HopPoint zoom = {view.width / box.width, view.height / box.height};
    double pixel = 1 / raster->scale;
    guint32 span[SPAN];
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        double dy = ((double)(raster->y + y) + 0.5) * pixel - pose->origin.y;
        for (int x = rect.x; x < rect.x + rect.width; x += SPAN) {
            int count = MIN(rect.x + rect.width - x, SPAN);
            for (int i = 0; i < count; i++) {
                double dx = ((double)(raster->x + x + i) + 0.5) * pixel - pose->origin.x;
                double u = (dx * across.x + dy * across.y - box.x) * zoom.x;
                double v = (dx * down.x + dy * down.y - box.y) * zoom.y;
                gboolean inside = u >= 0 && v >= 0 && u < view.width && v < view.height;
                span[i] = inside ? view.corner[(int)u * view.right + (int)v * view.down] : 0;
            }
            hop_raster_draw_row(raster, x, y, span, count);
        }
    }
}
