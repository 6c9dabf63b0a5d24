/* Fixed-point numbers. The engine has no floating point, so that the same inputs give the same
 * state on every compiler and at every optimisation level. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In 1/65536. Lengths are map pixels, angles are degrees, clockwise on the screen. */
typedef int64_t HopFixed;
/* Holds the product of two HopFixed. */
__extension__ typedef __int128 HopWide;

#define HOP_FIXED_BITS 16
#define HOP_ONE ((HopFixed)1 << HOP_FIXED_BITS)
/* Beyond any map, yet safe to add to and subtract from. */
#define HOP_FAR ((HopFixed)1 << 56)

#define HOP_INT(n) ((HopFixed)(n)*HOP_ONE)
/* For constants, and for callers that have floating point. The argument is read twice. */
#define HOP_FIXED(real) ((HopFixed)((real)*65536.0 + ((real) < 0 ? -0.5 : 0.5)))
#define HOP_REAL(fixed) ((double)(fixed) / 65536.0)

typedef struct {
    HopFixed x, y;
} HopVec;

static inline int64_t hop_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t hop_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t hop_clamp(int64_t value, int64_t low, int64_t high)
{
    return hop_max(low, hop_min(value, high));
}

static inline int64_t hop_abs(int64_t a)
{
    return a < 0 ? -a : a;
}

static inline int hop_sign(int64_t a)
{
    return (a > 0) - (a < 0);
}

/* Rounds down, also below zero. The divisor is positive. */
static inline int64_t hop_floor_div(int64_t a, int64_t divisor)
{
    return a / divisor - (a % divisor < 0);
}

/* From 0 to divisor - 1, also below zero. */
static inline int64_t hop_floor_mod(int64_t a, int64_t divisor)
{
    return a - hop_floor_div(a, divisor) * divisor;
}

/* The whole number at or below, and the nearest one. */
static inline int64_t hop_floor(HopFixed a)
{
    return a >> HOP_FIXED_BITS;
}

static inline int64_t hop_round(HopFixed a)
{
    return hop_floor(a + HOP_ONE / 2);
}

/* Rounds towards zero, so that left and right behave alike. */
static inline HopFixed hop_mul(HopFixed a, HopFixed b)
{
    return (HopFixed)((HopWide)a * b / HOP_ONE);
}

/* a * b / divisor with no overflow on the way, rounded down. The divisor is positive. */
int64_t hop_mul_div(int64_t a, int64_t b, int64_t divisor);

/* The whole part of the root. The root of a product of two HopFixed is a HopFixed. */
int64_t hop_sqrt(HopWide a);
HopFixed hop_length(HopVec v);

/* Turns clockwise about the origin. Exact at right angles. */
HopVec hop_rotate(HopVec v, HopFixed degrees);
/* The angle from the x axis to v, from -180 to 180. */
HopFixed hop_angle(HopVec v);
