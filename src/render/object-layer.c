/* Object layers. Tiles go to the raster; shapes and text are cairo's, until they are specks. */
#include "model/custom-type.h"
#include "render/scene.h"
#include "render/text.h"

#include <math.h>

#define SHAPE_COLOR 0xffa0a0a4
#define FILL_ALPHA (50 / 255.0)
#define EMPTY_SIDE 20.0 /* of a rectangle or an ellipse that has no size */
#define PIN_RADIUS 10.0
#define SPECK_SIDE 8.0  /* on the screen: a smaller shape is drawn as a block */
#define CAIRO_LIMIT 4e6 /* its coordinates overflow soon after */
#define ARC_HANDLE 0.5522847498

typedef struct {
    HopDrawing *drawing;
    const HopSheet *sheet;
    cairo_t *cr; /* made for the first shape; in the surface's pixels */
} Pass;

/* Pins keep their size on the screen, but shrink with a map that is zoomed out. */
static double get_pin_radius(const HopRenderer *renderer)
{
    return PIN_RADIUS * MIN(renderer->scale, renderer->options.density);
}

/* Takes in what is drawn outside an object's bounds: lines, shadows, pins and empty shapes. */
static HopArea widen(const HopRenderer *renderer, const HopSheet *sheet, HopArea area)
{
    double lines = 3 * get_pin_radius(renderer) + 5 * renderer->options.density;
    return hop_area_grow(hop_area_move(area, -sheet->offset.x, -sheet->offset.y),
                         2 * EMPTY_SIDE + lines / renderer->scale);
}

static gboolean shows(const HopRenderer *renderer, const HopObject *object)
{
    return object->visible &&
           (!renderer->options.hide_shapes || object->cell || object->shape == HOP_SHAPE_TEXT);
}

static cairo_t *get_cairo(Pass *pass)
{
    cairo_surface_mark_dirty(pass->drawing->surface);
    if (!pass->cr) {
        pass->cr = cairo_create(pass->drawing->surface);
        cairo_set_line_join(pass->cr, CAIRO_LINE_JOIN_BEVEL);
        cairo_set_fill_rule(pass->cr, CAIRO_FILL_RULE_EVEN_ODD);
    }
    return pass->cr;
}

/* Rounded as cairo would, but before the surface's place is taken off: all parts of a picture then
 * agree on it. */
static HopPoint to_surface(const HopRaster *raster, const HopPose *place, double x, double y)
{
    HopPoint at = hop_pose_to_pixel(place, (HopPoint){x, y});
    at = (HopPoint){round(at.x * raster->scale * 256) / 256 - (double)raster->x,
                    round(at.y * raster->scale * 256) / 256 - (double)raster->y};
    return (HopPoint){CLAMP(at.x, -CAIRO_LIMIT, CAIRO_LIMIT),
                      CLAMP(at.y, -CAIRO_LIMIT, CAIRO_LIMIT)};
}

/* A box whose corners are quarters of an ellipse. */
static void trace_rounded(cairo_t *cr, const HopRaster *raster, const HopPose *place,
                          HopPoint radius)
{
    HopArea box = place->box;
    for (int corner = 0; corner < 4; corner++) {
        gboolean right = corner == 1 || corner == 2, low = corner >= 2;
        double x = box.x + right * box.width, y = box.y + low * box.height;
        HopPoint along = {right ? -radius.x : radius.x, 0}, down = {0, low ? -radius.y : radius.y};
        HopPoint in = corner % 2 ? along : down, out = corner % 2 ? down : along;
        const double near = 1 - ARC_HANDLE;
        HopPoint a = to_surface(raster, place, x + in.x, y + in.y);
        cairo_line_to(cr, a.x, a.y);
        if (radius.x == 0 && radius.y == 0)
            continue;
        HopPoint b = to_surface(raster, place, x + in.x * near, y + in.y * near);
        HopPoint c = to_surface(raster, place, x + out.x * near, y + out.y * near);
        HopPoint d = to_surface(raster, place, x + out.x, y + out.y);
        cairo_curve_to(cr, b.x, b.y, c.x, c.y, d.x, d.y);
    }
    cairo_close_path(cr);
}

static void trace_pin(cairo_t *cr, HopPoint tip, double radius)
{
    cairo_move_to(cr, tip.x, tip.y);
    cairo_arc(cr, tip.x, tip.y - 2 * radius, radius, G_PI * 5 / 6, G_PI / 6);
    cairo_close_path(cr);
    cairo_new_sub_path(cr);
    cairo_arc(cr, tip.x, tip.y - 2 * radius, radius / 2, 0, 2 * G_PI);
}

static void trace(cairo_t *cr, const HopDrawing *drawing, const HopObject *object,
                  const HopPose *place)
{
    const HopRaster *raster = &drawing->raster;
    HopPoint radius = {place->box.width / 2, place->box.height / 2};
    switch (object->shape) {
    case HOP_SHAPE_POINT:
        trace_pin(cr, to_surface(raster, place, 0, 0), get_pin_radius(drawing->renderer));
        break;
    case HOP_SHAPE_POLYGON:
    case HOP_SHAPE_POLYLINE:
        for (gsize i = 0; object->points && i < object->points->length; i++) {
            HopPoint at =
                to_surface(raster, place, object->points->at[i].x, object->points->at[i].y);
            cairo_line_to(cr, at.x, at.y);
        }
        if (object->shape == HOP_SHAPE_POLYGON)
            cairo_close_path(cr);
        break;
    case HOP_SHAPE_CAPSULE:
        radius.x = radius.y = MIN(radius.x, radius.y);
        G_GNUC_FALLTHROUGH;
    default:
        trace_rounded(cr, raster, place,
                      object->shape == HOP_SHAPE_RECTANGLE ? (HopPoint){0} : radius);
    }
}

/* Draws a block and returns TRUE if the object is too small on the screen to make out. */
static gboolean draw_speck(HopDrawing *drawing, const HopObject *object, const HopPose *place,
                           HopColor color)
{
    HopRaster *raster = &drawing->raster;
    HopArea bounds = hop_pose_bounds(place);
    if (object->shape == HOP_SHAPE_POINT)
        bounds = hop_area_grow(bounds, PIN_RADIUS);
    int density = drawing->renderer->options.density;
    if (raster->scale >= density ||
        MAX(bounds.width, bounds.height) * raster->scale > SPECK_SIDE * density)
        return FALSE;
    gint64 x = hop_raster_edge(raster, bounds.x), y = hop_raster_edge(raster, bounds.y);
    hop_drawing_set_ink(drawing, color, 0.8, HOP_BLEND_NORMAL);
    hop_raster_fill(raster, x, y, MAX(hop_raster_edge(raster, bounds.x + bounds.width), x + 1),
                    MAX(hop_raster_edge(raster, bounds.y + bounds.height), y + 1), 0xffffffff);
    return TRUE;
}

/* That of its class, else of its layer. */
static HopColor get_color(const Pass *pass, const HopObject *object)
{
    const HopCustomType *class =
        hop_custom_types_find(pass->drawing->renderer->map->project->types, object->type);
    if (class && class->kind == HOP_CUSTOM_CLASS && class->color)
        return class->color;
    return pass->sheet->layer->color ? pass->sheet->layer->color : SHAPE_COLOR;
}

static void draw_shape(Pass *pass, const HopObject *object, HopPose place, double opacity)
{
    const HopRenderer *renderer = pass->drawing->renderer;
    HopColor color = hop_color_fade(get_color(pass, object), opacity);
    if (object->shape <= HOP_SHAPE_CAPSULE && place.box.width == 0 && place.box.height == 0)
        place.box = hop_area_grow(place.box, EMPTY_SIDE / 2);
    if (draw_speck(pass->drawing, object, &place, color))
        return;

    cairo_t *cr = get_cairo(pass);
    int density = renderer->options.density;
    cairo_set_line_width(cr, renderer->scale < density / 2.0 ? density : 2 * density);
    gboolean is_tilted = place.across.y != 0 && !object->rotation; /* no edge may hide its shadow */
    cairo_translate(cr, is_tilted ? 0 : density, is_tilted ? 2 * density : density);
    trace(cr, pass->drawing, object, &place);
    cairo_identity_matrix(cr);
    cairo_set_source_rgba(cr, 0, 0, 0, opacity);
    cairo_stroke(cr);
    trace(cr, pass->drawing, object, &place);
    if (object->shape != HOP_SHAPE_POLYLINE) {
        hop_set_source_color(cr, hop_color_fade(color, FILL_ALPHA));
        cairo_fill_preserve(cr);
    }
    hop_set_source_color(cr, color);
    cairo_stroke(cr);
    if (object->shape >= HOP_SHAPE_POLYGON && object->points && object->points->length) {
        HopPoint first = object->points->at[0]; /* where a patrol starts */
        first = to_surface(&pass->drawing->raster, &place, first.x, first.y);
        cairo_arc(cr, first.x, first.y, 2 * cairo_get_line_width(cr), 0, 2 * G_PI);
        cairo_fill(cr);
    }
}

static void draw_text(Pass *pass, const HopObject *object, const HopPose *place, double opacity)
{
    const HopRaster *raster = &pass->drawing->raster;
    double scale = raster->scale;
    if (!object->text ||
        draw_speck(pass->drawing, object, place, hop_color_fade(object->text->color, opacity / 2)))
        return;
    cairo_t *cr = get_cairo(pass);
    HopPoint at = to_surface(raster, place, 0, 0);
    cairo_set_matrix(cr,
                     &(cairo_matrix_t){place->across.x * scale, place->across.y * scale,
                                       place->down.x * scale, place->down.y * scale, at.x, at.y});
    hop_draw_text(cr, object->text, MIN(place->box.width, CAIRO_LIMIT / 2 / scale),
                  MIN(place->box.height, CAIRO_LIMIT / 2 / scale), opacity);
    cairo_identity_matrix(cr);
}

static void draw_tile(Pass *pass, const HopObject *object, HopPose place, double opacity)
{
    const HopRenderer *renderer = pass->drawing->renderer;
    HopSprite *sprite = hop_sprites_get(renderer->sprites, object->cell);
    HopCell flips = object->cell;
    if (place.box.width < 0)
        flips ^= HOP_CELL_FLIP_H, place.box.x += place.box.width, place.box.width *= -1;
    if (place.box.height < 0)
        flips ^= HOP_CELL_FLIP_V, place.box.y += place.box.height, place.box.height *= -1;
    if (sprite->ref.tileset && sprite->ref.tileset->fill_mode == HOP_FILL_KEEP_ASPECT)
        place.box = hop_area_fit(place.box, hop_map_tile_size(renderer->map, object->cell));
    hop_drawing_set_ink(pass->drawing, pass->sheet->tint, opacity, pass->sheet->layer->blend);
    hop_drawing_put_sprite(pass->drawing, sprite, &place, flips);
}

void hop_draw_object_layer(HopDrawing *drawing, const HopSheet *sheet)
{
    const HopRenderer *renderer = drawing->renderer;
    g_autoptr(GArray) found =
        hop_object_index_search(renderer->objects, renderer->map, sheet->layer,
                                widen(renderer, sheet, hop_raster_get_area(&drawing->raster)));
    Pass pass = {drawing, sheet};
    for (guint i = 0; i < found->len; i++) {
        const HopObject *object =
            hop_list_get(sheet->layer->objects, g_array_index(found, guint, i));
        if (!shows(renderer, object))
            continue;
        HopPose place = hop_object_pose(renderer->map, object);
        place.origin.x += sheet->offset.x;
        place.origin.y += sheet->offset.y;
        double opacity = sheet->opacity * CLAMP(object->opacity, 0, 1);
        if (object->cell)
            draw_tile(&pass, object, place, opacity);
        else if (object->shape == HOP_SHAPE_TEXT)
            draw_text(&pass, object, &place, opacity);
        else
            draw_shape(&pass, object, place, opacity);
    }
    g_clear_pointer(&pass.cr, cairo_destroy);
}

guint64 hop_digest_object_layer(const HopRenderer *renderer, const HopSheet *sheet, HopArea area)
{
    const HopLayer *layer = sheet->layer;
    g_autoptr(GArray) found = hop_object_index_collect(renderer->objects, renderer->map, layer,
                                                       widen(renderer, sheet, area));
    guint64 sum = 0;
    for (guint i = 0; i < found->len; i++) {
        const HopIndexed *object = &g_array_index(found, HopIndexed, i);
        sum += hop_digest(hop_digest(0, object->serial), object->place);
    }
    return sum ? HOP_DIGEST(sum, layer->color, layer->draw_order, renderer->options.hide_shapes,
                            (double)hop_serial(renderer->map->project->types))
               : 0;
}
