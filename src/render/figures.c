#include "render/figures.h"

#include "model/object-geometry.h"
#include "render/tile.h"

#include <math.h>

#define INK 0xff241f31

/* Stand-ins are drawn in a square from -1 to 1. */
typedef enum { BLOCK, DISC, SPIKES, FLAG, DIAMOND, CREATURE, BARREL, RINGS } Form;

static const struct {
    Form form;
    HopColor color;
} stand_ins[HOP_N_ROLES] = {
    [HOP_ROLE_SOLID] = {BLOCK, 0xff77767b},    [HOP_ROLE_ONE_WAY] = {BLOCK, 0xffcdab8f},
    [HOP_ROLE_LADDER] = {BLOCK, 0x80b5835a},   [HOP_ROLE_WATER] = {BLOCK, 0x803584e4},
    [HOP_ROLE_HAZARD] = {SPIKES, 0xffed333b},  [HOP_ROLE_SPRING] = {BLOCK, 0xffff7800},
    [HOP_ROLE_GOAL] = {FLAG, 0xff33d17a},      [HOP_ROLE_CHECKPOINT] = {FLAG, 0xff62a0ea},
    [HOP_ROLE_COIN] = {DISC, 0xfff6d32d},      [HOP_ROLE_KEY] = {DIAMOND, 0xfff6d32d},
    [HOP_ROLE_DOOR] = {BLOCK, 0xff986a44},     [HOP_ROLE_EXIT] = {FLAG, 0xffc061cb},
    [HOP_ROLE_PLATFORM] = {BLOCK, 0xffb5835a}, [HOP_ROLE_ENEMY] = {CREATURE, 0xffed333b},
    [HOP_ROLE_BALL] = {DISC, 0xffc061cb},      [HOP_ROLE_CANNON] = {BARREL, 0xff5e5c64},
    [HOP_ROLE_TARGET] = {RINGS, 0xffed333b},
};

HopArea hop_figure_get_reach(HopArea box, gboolean turned)
{
    return hop_area_grow(box, turned ? MAX(box.width, box.height) / 2 : 0);
}

void hop_trace_outline(cairo_t *cr, HopArea box, const HopOutline *outline)
{
    if (!outline) {
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        return;
    }
    cairo_new_sub_path(cr);
    for (int i = 0; i < outline->n_points; i++)
        cairo_line_to(cr, box.x + HOP_REAL(outline->points[i].x),
                      box.y + HOP_REAL(outline->points[i].y));
    if (outline->closed)
        cairo_close_path(cr);
}

static void trace_polygon(cairo_t *cr, const HopPoint *corners, int count)
{
    for (int i = 0; i < count; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
}

static void trace_circle(cairo_t *cr, double x, double y, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
}

static void trace_form(cairo_t *cr, Form form)
{
    switch (form) {
    case BLOCK:
        cairo_rectangle(cr, -1, -1, 2, 2);
        break;
    case RINGS:
        trace_circle(cr, 0, 0, 0.3);
        trace_circle(cr, 0, 0, 0.65);
        G_GNUC_FALLTHROUGH;
    case DISC:
        trace_circle(cr, 0, 0, 1);
        break;
    case SPIKES:
        trace_polygon(cr, (HopPoint[]){{-1, 1}, {-0.5, -1}, {0, 0.6}, {0.5, -1}, {1, 1}}, 5);
        break;
    case FLAG:
        trace_polygon(cr, (HopPoint[]){{-0.7, 1}, {-0.7, -1}, {0.9, -0.5}, {-0.5, 0.1}, {-0.5, 1}},
                      5);
        break;
    case DIAMOND:
        trace_polygon(cr, (HopPoint[]){{0, -1}, {0.7, 0}, {0, 1}, {-0.7, 0}}, 4);
        break;
    case CREATURE:
        cairo_arc(cr, 0, 0, 1, G_PI, 0);
        trace_polygon(cr, (HopPoint[]){{1, 1}, {-1, 1}}, 2);
        trace_circle(cr, -0.38, -0.05, 0.2);
        trace_circle(cr, 0.38, -0.05, 0.2);
        break;
    case BARREL:
        cairo_arc(cr, 0, 0, 0.65, 0.5, -0.5);
        trace_polygon(cr, (HopPoint[]){{1, -0.31}, {1, 0.31}}, 2);
        break;
    }
}

/* From here on the box is the square from -1 to 1. */
static void enter_box(cairo_t *cr, HopArea box, double degrees)
{
    cairo_translate(cr, box.x + box.width / 2, box.y + box.height / 2);
    cairo_rotate(cr, degrees * G_PI / 180);
    cairo_scale(cr, box.width / 2, box.height / 2);
}

static void draw_stand_in(cairo_t *cr, const HopFigure *figure, HopArea box)
{
    double line = MIN(MAX(box.width, box.height) / 16, 2);
    HopColor color = figure->is_shot ? 0xff3d3846 : stand_ins[figure->role].color;
    if (figure->outline) {
        hop_trace_outline(cr, box, figure->outline);
    } else if (MIN(box.width, box.height) > line) {
        cairo_save(cr);
        enter_box(cr, hop_area_grow(box, -line / 2), HOP_REAL(figure->angle));
        trace_form(cr, figure->is_shot ? DISC : stand_ins[figure->role].form);
        cairo_restore(cr);
    }
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    hop_set_source_color(cr, figure->is_used ? 0xffdeddda : color);
    if (!figure->outline || figure->outline->closed)
        cairo_fill_preserve(cr);
    hop_set_source_color(cr, INK);
    cairo_set_line_width(cr, line);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}

/* The box that art of this size fills, without any fitting, once the context has entered it. */
static HopArea stretch(cairo_t *cr, HopPoint size)
{
    size = (HopPoint){MAX(size.x, 1), MAX(size.y, 1)};
    cairo_scale(cr, 2 / size.x, 2 / size.y);
    return (HopArea){-size.x / 2, -size.y / 2, size.x, size.y};
}

void hop_draw_figure(cairo_t *cr, const HopMap *map, const HopFigure *figure, gint64 time)
{
    HopArea box = hop_area_from_box(figure->box);
    cairo_save(cr);
    if (!figure->cell) {
        draw_stand_in(cr, figure, box);
    } else if (box.width > 0 && box.height > 0) {
        HopPoint size = hop_map_tile_size(map, figure->cell);
        enter_box(cr, box, HOP_REAL(figure->angle));
        if (figure->cell & HOP_CELL_FLIP_D)
            size = (HopPoint){size.y, size.x};
        hop_draw_cell(cr, map, figure->cell, stretch(cr, size), time);
    }
    cairo_restore(cr);
}

void hop_draw_hero(cairo_t *cr, const HopTileset *tileset, int id, HopArea box, gboolean mirrored,
                   double degrees)
{
    HopTileArt art;
    if (!hop_tileset_get_art(tileset, id, &art) || !(box.width > 0 && box.height > 0))
        return;
    cairo_save(cr);
    enter_box(cr, box, degrees);
    cairo_scale(cr, mirrored ? -1 : 1, 1);
    hop_draw_tile(cr, tileset, id, stretch(cr, (HopPoint){art.area.width, art.area.height}), 0);
    cairo_restore(cr);
}
