#include "render/reduce.h"

#define TILE_ROWS 32

typedef gint32 Whole __attribute__((vector_size(16)));
typedef float Channels __attribute__((vector_size(16))); /* blue, green, red, alpha */

/* The pixels of an image that one reduced pixel covers along an axis; the outer two only partly. */
typedef struct {
    int first, last;
    float first_share, last_share;
} Cover;

static Cover find_cover(int at, int size, int full)
{
    int from = at * full, to = from + full, first = from / size, last = (to - 1) / size;
    return (Cover){first, last, (float)(MIN((first + 1) * size, to) - from) / (float)size,
                   (float)(to - last * size) / (float)size};
}

static inline float share_of(const Cover *cover, int at)
{
    return at == cover->first ? cover->first_share : at == cover->last ? cover->last_share : 1;
}

static guint32 average(const HopPixels *image, const Cover *across, const Cover *down, float share,
                       gboolean keep_cover)
{
    Channels sum = {0};
    guint32 densest = 0;
    for (int y = down->first; y <= down->last; y++) {
        const guint32 *row = image->data + (gsize)y * image->stride;
        Channels row_sum = {0};
        for (int x = across->first; x <= across->last; x++) {
            /* Each channel stays shifted until the end; alpha is moved out of the sign's way. */
            Whole pixel = {(gint32)row[x], (gint32)row[x], (gint32)row[x], (gint32)(row[x] >> 24)};
            pixel &= (Whole){0xff, 0xff00, 0xff0000, 0xff};
            row_sum += __builtin_convertvector(pixel, Channels) * share_of(across, x);
            densest = MAX(densest, row[x] >> 24);
        }
        sum += row_sum * share_of(down, y);
    }
    if (keep_cover && sum[3] > 0)
        share = (float)densest / sum[3];
    Whole mean =
        __builtin_convertvector(sum * (Channels){1, 0x1p-8F, 0x1p-16F, 1} * share + 0.5F, Whole);
    return (guint32)mean[3] << 24 | mean[2] << 16 | mean[1] << 8 | mean[0];
}

void hop_pixels_reduce(const HopPixels *image, guint32 *to, int width, int height,
                       gboolean keep_cover)
{
    float share = (float)width / (float)image->width * (float)height / (float)image->height;
    /* The rows of a tile lie far apart in its atlas, and come sooner if all are asked for. */
    for (int y = 0; y < MIN(image->height, TILE_ROWS); y++) {
        __builtin_prefetch(image->data + (gsize)y * image->stride);
        __builtin_prefetch(image->data + (gsize)y * image->stride + image->width - 1);
    }
    Cover *columns = g_new(Cover, width);
    for (int x = 0; x < width; x++)
        columns[x] = find_cover(x, width, image->width);
    for (int y = 0; y < height; y++) {
        Cover rows = find_cover(y, height, image->height);
        for (int x = 0; x < width; x++)
            *to++ = average(image, &columns[x], &rows, share, keep_cover);
    }
    g_free(columns);
}
