#include "render/scene.h"

#include <math.h>

#define DIMMED 0.35
#define SMALLEST_SYMBOL 9 /* the size on the screen of the smallest cell that shows one */
#define TILED_BLOCK 16    /* Tiled bounds an infinite map by blocks of this many cells */

HopRenderer *hop_renderer_new(void)
{
    HopRenderer *renderer = g_new0(HopRenderer, 1);
    renderer->sheets = g_array_new(FALSE, FALSE, sizeof(HopSheet));
    renderer->objects = hop_object_index_new();
    return renderer;
}

void hop_renderer_free(HopRenderer *renderer)
{
    g_clear_pointer(&renderer->sprites, hop_sprites_free);
    hop_object_index_free(renderer->objects);
    g_array_unref(renderer->sheets);
    hop_unref(renderer->map);
    g_free(renderer);
}

guint64 hop_digest_reals(guint64 digest, const double *values, gsize count)
{
    digest = hop_digest(0, digest);
    for (gsize i = 0; i < count; i++) {
        guint64 bits;
        memcpy(&bits, &values[i], sizeof bits);
        digest = hop_digest(digest, bits);
    }
    return digest;
}

static void list_sheets(HopRenderer *renderer)
{
    g_array_set_size(renderer->sheets, 0);
    renderer->current = (HopSheet){.parallax = {1, 1}};
    int current_depth = G_MAXINT; /* while within the current layer */
    HOP_FOREACH_LAYER (placed, renderer->map) {
        const HopLayer *layer = placed->layer;
        HopSheet sheet = {layer, placed->offset, placed->parallax, CLAMP(placed->opacity, 0, 1),
                          placed->tint};
        if (placed->depth <= current_depth)
            current_depth = layer->id == renderer->options.current_layer ? placed->depth : G_MAXINT;
        if (placed->depth == current_depth && layer->kind != HOP_LAYER_IMAGE)
            renderer->current = (HopSheet){NULL, sheet.offset, sheet.parallax};
        if (renderer->options.dim_others && current_depth == G_MAXINT)
            sheet.opacity *= DIMMED;
        if (!placed->visible || sheet.opacity == 0 || layer->kind == HOP_LAYER_GROUP)
            continue;
        if (layer->kind == HOP_LAYER_OBJECTS)
            hop_object_index_update(renderer->objects, renderer->map, layer);
        sheet.reach = hop_reach_measure(renderer->sprites->reach, layer->cells);
        g_array_append_val(renderer->sheets, sheet);
    }
}

void hop_renderer_prepare(HopRenderer *renderer, const HopMap *map, double scale,
                          const HopRenderOptions *options)
{
    renderer->options = options ? *options : (HopRenderOptions){0};
    options = &renderer->options;
    renderer->options.density = MAX(options->density, 1);
    double cell = MIN(map->tile_width, map->tile_height) * scale / options->density;
    hop_sprites_update(&renderer->sprites, map, options->symbols && cell >= SMALLEST_SYMBOL);
    if (scale != renderer->scale)
        hop_sprites_trim(renderer->sprites);
    renderer->scale = scale;
    hop_replace(&renderer->map, hop_ref(map));
    list_sheets(renderer);
}

HopDrawing hop_drawing_begin(const HopRenderer *renderer, cairo_surface_t *surface, gint64 x,
                             gint64 y)
{
    cairo_surface_flush(surface);
    HopRect size = hop_surface_get_rect(surface);
    HopRaster raster = {(guint32 *)(void *)cairo_image_surface_get_data(surface),
                        cairo_image_surface_get_stride(surface) / 4,
                        size.width,
                        size.height,
                        x,
                        y,
                        renderer->scale,
                        HOP_PLAIN_INK};
    return (HopDrawing){renderer, surface, raster, HOP_NEVER};
}

void hop_drawing_end(HopDrawing *drawing)
{
    cairo_surface_mark_dirty(drawing->surface);
    g_clear_pointer(&drawing->cells, g_free);
}

void hop_drawing_set_ink(HopDrawing *drawing, HopColor tint, double opacity, HopBlend blend)
{
    drawing->raster.ink = hop_premultiply(hop_color_fade(tint, opacity));
    drawing->raster.blend = blend;
    drawing->is_tinted = tint != HOP_PLAIN_INK;
}

void hop_drawing_put_sprite(HopDrawing *drawing, HopSprite *sprite, const HopPose *place,
                            HopCell flips)
{
    const HopRenderer *renderer = drawing->renderer;
    if (sprite->animation) {
        int frame = hop_tile_frame_at(sprite->animation, renderer->options.time, &drawing->until);
        sprite = hop_sprites_get(renderer->sprites, sprite->first_gid + frame);
    }
    if (drawing->is_tinted)
        sprite = hop_sprites_get_for_tint(renderer->sprites, sprite);
    double width = place->box.width * renderer->scale, height = place->box.height * renderer->scale;
    gboolean swapped = (flips & HOP_CELL_FLIP_D) != 0;
    const HopPixels *pixels = hop_sprites_get_pixels(
        renderer->sprites, sprite, swapped ? height : width, swapped ? width : height);
    hop_raster_draw_placed(&drawing->raster, pixels, place, flips);
}

void hop_draw_sheet(HopDrawing *drawing, const HopSheet *sheet)
{
    hop_drawing_set_ink(drawing, sheet->tint, sheet->opacity, sheet->layer->blend);
    if (sheet->layer->kind == HOP_LAYER_TILES)
        hop_draw_tile_layer(drawing, sheet);
    else if (sheet->layer->kind == HOP_LAYER_OBJECTS)
        hop_draw_object_layer(drawing, sheet);
    else
        hop_draw_image_layer(drawing, sheet);
}

guint64 hop_digest_sheet(const HopRenderer *renderer, const HopSheet *sheet, HopArea area)
{
    HopLayerKind kind = sheet->layer->kind;
    guint64 digest = kind == HOP_LAYER_TILES     ? hop_digest_tile_layer(renderer, sheet, area)
                     : kind == HOP_LAYER_OBJECTS ? hop_digest_object_layer(renderer, sheet, area)
                                                 : hop_digest_image_layer(renderer, sheet, area);
    return digest ? HOP_DIGEST(digest, sheet->offset.x, sheet->offset.y, sheet->opacity,
                               sheet->tint, sheet->layer->blend)
                  : 0;
}

void hop_renderer_draw(HopRenderer *renderer, cairo_surface_t *surface, gint64 x, gint64 y)
{
    HopDrawing drawing = hop_drawing_begin(renderer, surface, x, y);
    for (guint i = 0; i < renderer->sheets->len; i++)
        hop_draw_sheet(&drawing, &g_array_index(renderer->sheets, HopSheet, i));
    hop_draw_grid(&drawing);
    hop_drawing_end(&drawing);
}

gboolean hop_renderer_covers(const HopRenderer *renderer, HopArea area)
{
    for (guint i = 0; i < renderer->sheets->len; i++)
        if (hop_tile_layer_covers(renderer, &g_array_index(renderer->sheets, HopSheet, i), area))
            return TRUE;
    return FALSE;
}

static HopRect get_framed_cells(const HopMap *map)
{
    HopRect cells = hop_map_used_area(map);
    if (hop_rect_is_empty(cells))
        return (HopRect){0, 0, 1, 1};
    if (!map->infinite)
        return cells;
    return hop_rect_between(cells.x & -TILED_BLOCK, cells.y & -TILED_BLOCK,
                            (cells.x + cells.width - 1) | (TILED_BLOCK - 1),
                            (cells.y + cells.height - 1) | (TILED_BLOCK - 1));
}

HopArea hop_render_get_bounds(const HopMap *map)
{
    HopArea bounds = hop_grid_bounds(map, get_framed_cells(map)), offsets = {0};
    HOP_FOREACH_LAYER (placed, map) {
        const HopLayer *layer = placed->layer;
        HopArea area = {placed->offset.x, placed->offset.y};
        if (layer->kind == HOP_LAYER_TILES)
            offsets = hop_area_union(offsets, area);
        if (!layer->image || !layer->image->width)
            continue;
        area = (HopArea){layer->repeat_x ? bounds.x : area.x, layer->repeat_y ? bounds.y : area.y,
                         layer->repeat_x ? 0 : layer->image->width,
                         layer->repeat_y ? 0 : layer->image->height};
        bounds = hop_area_union(bounds, area);
    }
    double left = floor(bounds.x) + floor(offsets.x), top = floor(bounds.y) + floor(offsets.y);
    return (HopArea){left, top,
                     floor(bounds.x + bounds.width) + ceil(offsets.x + offsets.width) - left,
                     floor(bounds.y + bounds.height) + ceil(offsets.y + offsets.height) - top};
}

cairo_surface_t *hop_renderer_draw_thumbnail(HopRenderer *renderer, const HopMap *map, int width,
                                             int height, gboolean with_shapes)
{
    HopArea bounds = hop_render_get_bounds(map);
    double scale =
        MIN(MAX(width, 1) / MAX(bounds.width, 1), MAX(height, 1) / MAX(bounds.height, 1));
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)MAX(lround(bounds.width * scale), 1),
                                   (int)MAX(lround(bounds.height * scale), 1));
    g_autoptr(cairo_t) cr = cairo_create(surface);
    hop_set_source_color(cr, map->background);
    cairo_paint(cr);
    hop_renderer_prepare(renderer, map, scale, &(HopRenderOptions){.hide_shapes = !with_shapes});
    hop_renderer_draw(renderer, surface, llround(bounds.x * scale), llround(bounds.y * scale));
    return surface;
}
