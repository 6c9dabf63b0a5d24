/* Image layers, which may repeat without end along either axis. */
#include "render/scene.h"

#include <math.h>

/* The copies along one axis that touch a stretch of it. */
typedef struct {
    gint64 first, count;
    double size;
} Copies;

static Copies find_copies(double from, double length, double size, gboolean repeats, double scale)
{
    if (!repeats)
        return (Copies){0, from < size && from + length > 0, size};
    size = MAX(size, 1 / scale); /* smaller ones would all be the same average */
    double first = floor(from / size);
    return (Copies){(gint64)first, (gint64)(floor((from + length) / size) - first) + 1, size};
}

static HopSprite *find_all_copies(const HopRenderer *renderer, const HopSheet *sheet, HopArea area,
                                  Copies *across, Copies *down)
{
    const HopLayer *layer = sheet->layer;
    if (!layer->image || (!*layer->image->source && !layer->image->data))
        return NULL;
    HopSprite *sprite = hop_sprites_get_image(renderer->sprites, layer->image);
    *across = find_copies(area.x - sheet->offset.x, area.width, sprite->shape.size.x,
                          layer->repeat_x, renderer->scale);
    *down = find_copies(area.y - sheet->offset.y, area.height, sprite->shape.size.y,
                        layer->repeat_y, renderer->scale);
    return across->count && down->count ? sprite : NULL;
}

void hop_draw_image_layer(HopDrawing *drawing, const HopSheet *sheet)
{
    Copies across, down;
    HopSprite *sprite = find_all_copies(drawing->renderer, sheet,
                                        hop_raster_get_area(&drawing->raster), &across, &down);
    for (gint64 y = 0; sprite && y < down.count; y++)
        for (gint64 x = 0; x < across.count; x++) {
            HopArea box = {(double)(across.first + x) * across.size,
                           (double)(down.first + y) * down.size, across.size, down.size};
            hop_drawing_put_sprite(drawing, sprite, &(HopPose){sheet->offset, {1, 0}, {0, 1}, box},
                                   0);
        }
}

guint64 hop_digest_image_layer(const HopRenderer *renderer, const HopSheet *sheet, HopArea area)
{
    Copies across, down;
    if (!find_all_copies(renderer, sheet, area, &across, &down))
        return 0;
    return HOP_DIGEST(hop_serial(sheet->layer->image), sheet->layer->repeat_x,
                      sheet->layer->repeat_y);
}
