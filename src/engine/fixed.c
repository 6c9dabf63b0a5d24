#include "fixed.h"

/* Sines are worked out in 1/2^40, which keeps a far corner of a turned shape in place. */
#define UNIT ((int64_t)1 << 40)
#define UNIT_PI INT64_C(3454217652358)

int64_t hop_mul_div(int64_t a, int64_t b, int64_t divisor)
{
    int64_t narrow;
    if (!__builtin_mul_overflow(a, b, &narrow))
        return hop_floor_div(narrow, divisor);
    HopWide product = (HopWide)a * b;
    return (int64_t)(product / divisor - (product % divisor < 0));
}

int64_t hop_sqrt(HopWide a)
{
    if (a <= 0)
        return 0;
    uint64_t high = (uint64_t)(a >> 64);
    int bits = high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)a);
    HopWide root = (HopWide)1 << (bits + 1) / 2;
    for (HopWide next; (next = (root + a / root) / 2) < root;)
        root = next;
    return (int64_t)root;
}

HopFixed hop_length(HopVec v)
{
    if (!v.x || !v.y)
        return hop_abs(v.x + v.y);
    return hop_sqrt((HopWide)v.x * v.x + (HopWide)v.y * v.y);
}

static int64_t sine(HopFixed degrees)
{
    degrees = hop_floor_mod(degrees, HOP_INT(360));
    if (degrees >= HOP_INT(180))
        return -sine(degrees - HOP_INT(180));
    if (degrees == HOP_INT(90))
        return UNIT;
    int64_t x = hop_mul_div(hop_min(degrees, HOP_INT(180) - degrees), UNIT_PI, HOP_INT(180));
    int64_t square = (int64_t)((HopWide)x * x / UNIT), sum = 0;
    for (int64_t term = x, n = 2; term; n += 2) {
        sum += term;
        term = -(int64_t)((HopWide)term * square / UNIT) / (n * (n + 1));
    }
    return sum;
}

HopVec hop_rotate(HopVec v, HopFixed degrees)
{
    if (!degrees)
        return v;
    HopWide s = sine(degrees), c = sine(degrees + HOP_INT(90));
    return (HopVec){(HopFixed)((v.x * c - v.y * s + UNIT / 2) >> 40),
                    (HopFixed)((v.x * s + v.y * c + UNIT / 2) >> 40)};
}

HopFixed hop_angle(HopVec v)
{
    if (!v.y)
        return v.x < 0 ? HOP_INT(180) : 0;
    /* Halve the range on whichever side of the guess v lies. */
    HopFixed low = 0, high = HOP_INT(180);
    while (high - low > 1) {
        HopFixed guess = (low + high) / 2;
        if ((HopWide)hop_abs(v.y) * sine(guess + HOP_INT(90)) >= (HopWide)v.x * sine(guess))
            low = guess;
        else
            high = guess;
    }
    return v.y < 0 ? -low : low;
}
