#include "render/blend.h"

#include "render/raster.h"

#include <math.h>

/* Four pixels at a time, as two sets of eight channels with room for a product. */
typedef guint32 Quad __attribute__((vector_size(16)));
typedef guint16 Channels __attribute__((vector_size(16)));
typedef guint8 Bytes __attribute__((vector_size(16)));

static inline Quad multiply_channels(Quad a, Quad b)
{
    Channels product = (Channels)(a & 0xff00ff) * (Channels)(b & 0xff00ff) + 128;
    return (Quad)((product + (product >> 8)) >> 8);
}

static inline Quad multiply(Quad a, Quad b)
{
    return multiply_channels(a, b) | multiply_channels(a >> 8, b >> 8) << 8;
}

/* What is left of `pixels` behind `cover`. */
static inline Quad behind(Quad pixels, Quad cover)
{
    Quad clear = 255 - (cover >> 24);
    clear |= clear << 16;
    return multiply_channels(pixels, clear) | multiply_channels(pixels >> 8, clear) << 8;
}

/* Stops at 255. */
static inline Quad add(Quad a, Quad b)
{
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Quad)(sum | (Bytes)(sum < (Bytes)a));
}

static float hard_light(float top, float bottom)
{
    return top <= 0.5F ? 2 * top * bottom : 1 - 2 * (1 - top) * (1 - bottom);
}

static float soft_light(float top, float bottom)
{
    if (top <= 0.5F)
        return bottom - (1 - 2 * top) * bottom * (1 - bottom);
    float lit = bottom <= 0.25F ? ((16 * bottom - 12) * bottom + 4) * bottom : sqrtf(bottom);
    return bottom + (2 * top - 1) * (lit - bottom);
}

/* One channel where both pixels are opaque. */
static float mix(HopBlend blend, float top, float bottom)
{
    switch (blend) {
    case HOP_BLEND_OVERLAY:
        return hard_light(bottom, top);
    case HOP_BLEND_DARKEN:
        return MIN(top, bottom);
    case HOP_BLEND_LIGHTEN:
        return MAX(top, bottom);
    case HOP_BLEND_COLOR_DODGE:
        return bottom <= 0 ? 0 : bottom >= 1 - top ? 1 : bottom / (1 - top);
    case HOP_BLEND_COLOR_BURN:
        return bottom >= 1 ? 1 : 1 - bottom >= top ? 0 : 1 - (1 - bottom) / top;
    case HOP_BLEND_HARD_LIGHT:
        return hard_light(top, bottom);
    case HOP_BLEND_SOFT_LIGHT:
        return soft_light(top, bottom);
    case HOP_BLEND_DIFFERENCE:
        return fabsf(top - bottom);
    default: /* exclusion */
        return top + bottom - 2 * top * bottom;
    }
}

static guint32 blend_pixel(HopBlend blend, guint32 top, guint32 bottom)
{
    if (!(top >> 24) || !(bottom >> 24))
        return top | bottom;
    float top_alpha = (float)(top >> 24), bottom_alpha = (float)(bottom >> 24);
    float both = top_alpha * bottom_alpha / 255;
    float alpha = top_alpha + bottom_alpha - both;
    float per_top = 1 / top_alpha, per_bottom = 1 / bottom_alpha;
    guint32 result = (guint32)(2 * alpha + 1) / 2 << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        float a = (float)(top >> shift & 0xff), b = (float)(bottom >> shift & 0xff);
        float plain_a = a * per_top, plain_b = b * per_bottom;
        float sum = a + b + both * (mix(blend, plain_a, plain_b) - plain_a - plain_b);
        result |= (guint32)(2 * CLAMP(sum, 0, alpha) + 1) / 2 << shift;
    }
    return result;
}

/* The modes that games use for light and shade need no division. */
G_ALWAYS_INLINE static inline Quad blend_quad(Quad top, Quad bottom, guint32 ink, HopBlend blend)
{
    if (ink != HOP_PLAIN_INK)
        top = multiply(top, (Quad){ink, ink, ink, ink});
    if (blend == HOP_BLEND_NORMAL)
        return top + behind(bottom, top);
    if (blend == HOP_BLEND_ADD)
        return add(top, bottom);
    if (blend == HOP_BLEND_SCREEN)
        return ~multiply(~top, ~bottom);
    if (blend == HOP_BLEND_MULTIPLY)
        return add(multiply(top, bottom), add(behind(top, bottom), behind(bottom, top)));
    for (int i = 0; i < 4; i++)
        top[i] = blend_pixel(blend, top[i], bottom[i]);
    return top;
}

G_ALWAYS_INLINE static inline void blend_row(guint32 *to, const guint32 *from, int count,
                                             guint32 ink, HopBlend blend)
{
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        Quad top, bottom;
        memcpy(&top, from + i, sizeof top);
        memcpy(&bottom, to + i, sizeof bottom);
        bottom = blend_quad(top, bottom, ink, blend);
        memcpy(to + i, &bottom, sizeof bottom);
    }
    for (; i < count; i++)
        to[i] = blend_quad((Quad){from[i]}, (Quad){to[i]}, ink, blend)[0];
}

void hop_blend_row(guint32 *to, const guint32 *from, int count, guint32 ink, HopBlend blend)
{
    if (ink == HOP_PLAIN_INK && blend == HOP_BLEND_NORMAL) /* gets a loop with no choices in it */
        blend_row(to, from, count, HOP_PLAIN_INK, HOP_BLEND_NORMAL);
    else
        blend_row(to, from, count, ink, blend);
}
