#include "fixture.h"

#include <math.h>

#define SIDE 70
#define N_TILES 64

enum { GROUND = 1, DETAIL, THINGS, SKY, N_LAYERS = SKY };

typedef struct {
    GRand *random;
    HopMap *map;
    HopCell tall; /* the first of the oversized tiles */
    HopCamera camera;
    HopPaintOptions options;
} View;

static int roll(View *view, int count)
{
    return g_rand_int_range(view->random, 0, count);
}

static HopCell roll_cell(View *view)
{
    return ((roll(view, 12) ? 1U + roll(view, N_TILES) : view->tall + roll(view, 4))) |
           (roll(view, 3) ? 0 : (HopCell)roll(view, 16) << 28);
}

/* A pixel in the view, or just outside. */
static HopPoint roll_place(View *view)
{
    HopVec screen = {HOP_INT(roll(view, 360) - 30), HOP_INT(roll(view, 260) - 30)};
    return hop_point_from_vec(hop_camera_to_world(&view->camera, screen));
}

static void roll_object(View *view, HopObject *object)
{
    HopPoint at = hop_grid_unproject(view->map, roll_place(view));
    object->x = at.x;
    object->y = at.y;
    object->width = roll(view, 60);
    object->height = roll(view, 60);
    object->rotation = roll(view, 3) ? 0 : roll(view, 360);
    object->cell = roll(view, 2) ? roll_cell(view) : 0;
    object->shape = object->cell ? HOP_SHAPE_RECTANGLE : roll(view, HOP_SHAPE_TEXT);
    hop_replace(&object->points,
                hop_points_new((HopPoint[]){{0, 0}, {roll(view, 90), -9}, {-20, 33}}, 3));
}

static void add_frame(HopTile *tile, int id, int duration)
{
    HopFrame *frame = hop_list_append(&tile->frames, hop_frame_new());
    frame->tile = id;
    frame->duration = duration;
}

static void open_view(View *view, HopOrientation orientation)
{
    *view = (View){g_rand_new_with_seed(orientation), new_map(SIDE, SIDE)};
    view->camera = hop_camera_make((HopVec){HOP_INT(300), HOP_INT(200)});
    HopMap *map = view->map;
    map->orientation = orientation;
    map->hex_side = 8;
    map->skew_x = 5;
    map->skew_y = -3;
    add_sheet(map, hop_image_open("builtin:meadow.png", NULL), 16, 16);
    view->tall = add_sheet(map, hop_image_open("builtin:village.png", NULL), 40, 56);
    HopTile *tile = hop_tileset_edit_tile(hop_map_edit_tileset(map, 0), 2);
    add_frame(tile, 17, 100);
    add_frame(tile, 33, 50);
    for (int id = GROUND; id <= DETAIL; id++) {
        HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_TILES, "");
        for (int i = 0; i < SIDE * SIDE / 6; i++)
            hop_cells_set(&layer->cells, roll(view, SIDE), roll(view, SIDE), roll_cell(view));
    }
    hop_map_add_layer(map, HOP_LAYER_OBJECTS, "");
    hop_map_add_layer(map, HOP_LAYER_IMAGE, "")->image =
        hop_image_open("builtin:sky-clouds.png", NULL);
}

static void close_view(View *view)
{
    g_rand_free(view->random);
    hop_unref(view->map);
}

static void edit_content(View *view)
{
    HopMap *map = hop_edit(&view->map);
    HopCoord at = hop_grid_cell_at(map, roll_place(view));
    HopLayer *tiles = hop_map_edit_layer(map, GROUND + roll(view, 2));
    HopList **objects = &hop_map_edit_layer(map, THINGS)->objects;
    int count = (int)hop_list_length(*objects), any = roll(view, MAX(count, 1));
    switch (roll(view, count ? 6 : 3)) {
    case 0:
        hop_cells_set(&tiles->cells, at.x, at.y, roll_cell(view));
        break;
    case 1:
        hop_cells_fill(&tiles->cells, (HopRect){at.x, at.y, 3, 9}, roll(view, 2) * roll_cell(view));
        break;
    case 2:
    case 3:
        roll_object(view, hop_list_insert(objects, any, hop_object_new()));
        hop_map_assign_ids(map);
        break;
    case 4:
        roll_object(view, hop_list_edit(objects, any));
        break;
    default:
        hop_list_remove(objects, any);
    }
}

static void edit_style(View *view)
{
    HopMap *map = hop_edit(&view->map);
    HopLayer *layer = hop_map_edit_layer(map, 1 + roll(view, N_LAYERS));
    switch (roll(view, 16)) {
    case 0:
        layer->visible = roll(view, 3) != 0;
        break;
    case 1:
        layer->opacity = (1 + roll(view, 4)) / 4.0;
        break;
    case 2:
        layer->tint = g_rand_int(view->random) | 0x80000000;
        break;
    case 3:
        layer->offset_x = roll(view, 80) / 2.0 - 20;
        break;
    case 4:
        layer->blend = roll(view, 2) ? HOP_BLEND_NORMAL : roll(view, HOP_BLEND_EXCLUSION + 1);
        break;
    case 5:
        layer->parallax_y = (1 + roll(view, 2)) / 2.0;
        break;
    case 6:
        hop_map_edit_layer(map, SKY)->repeat_x ^= TRUE;
        break;
    case 7:
        hop_map_edit_layer(map, THINGS)->color = g_rand_int(view->random);
        break;
    case 8:
        hop_map_edit_layer(map, THINGS)->draw_order ^= 1;
        break;
    case 9:
        map->background = roll(view, 2) ? 0xff000000 | g_rand_int(view->random) : 0;
        break;
    case 10:
        map->render_order = roll(view, 4);
        break;
    case 11:
        map->stagger_axis = roll(view, 2), map->stagger_index = roll(view, 2);
        break;
    case 12:
        map->width = SIDE - roll(view, 40), map->height = SIDE - roll(view, 40);
        break;
    case 13:
        map->infinite ^= TRUE;
        break;
    case 14:
        hop_map_edit_tileset(map, 1)->offset_y = roll(view, 60) - 30;
        break;
    default:
        hop_map_edit_tileset(map, 1)->render_size ^= 1;
    }
}

static void edit_view(View *view)
{
    static const double zooms[] = {0.07, 0.18, 0.3, 0.5, 1, 1, 1.3, 3.7};
    HopRenderOptions *render = &view->options.render;
    switch (roll(view, 10)) {
    case 0:
    case 1:
        view->camera.zoom = HOP_ZOOM(zooms[roll(view, G_N_ELEMENTS(zooms))]);
        hop_camera_centre_on(&view->camera, hop_point_to_vec(hop_grid_centre(
                                                view->map, roll(view, SIDE), roll(view, SIDE))));
        break;
    case 2:
        hop_camera_pan(&view->camera,
                       (HopVec){HOP_INT(roll(view, 99) - 49), HOP_INT(roll(view, 99) - 49)});
        break;
    case 3:
        render->time = roll(view, 1000);
        break;
    case 4:
        render->current_layer = 1 + roll(view, N_LAYERS), render->dim_others = roll(view, 2);
        break;
    case 5:
        render->grid = roll(view, 2) ? 0x80000000 : 0;
        break;
    case 6:
        render->hide_shapes = !roll(view, 3);
        break;
    case 7:
        render->density = roll(view, 4) ? 1 : 2;
        break;
    case 8:
        view->options.parallax ^= TRUE;
        break;
    default:
        view->options.fill_view ^= TRUE;
    }
}

static void edit(View *view)
{
    int kind = roll(view, 4);
    (kind == 0 ? edit_style : kind == 1 ? edit_view : edit_content)(view);
}

static void test_cached_equals_fresh(gconstpointer orientation)
{
    View view;
    open_view(&view, GPOINTER_TO_INT(orientation));
    g_autoptr(HopSquares) squares = hop_squares_new(g_free);
    for (int step = 0; step < (g_test_thorough() ? 600 : 80); step++) {
        edit(&view);
        g_autoptr(HopSquares) fresh = hop_squares_new(g_free);
        gint64 until, fresh_until;
        g_autoptr(cairo_surface_t) cached =
            paint_view(squares, view.map, &view.camera, &view.options, &until);
        g_autoptr(cairo_surface_t) drawn =
            paint_view(fresh, view.map, &view.camera, &view.options, &fresh_until);
        g_assert_cmpint(compare(cached, drawn), ==, 0);
        g_assert_cmpint(until, ==, fresh_until);
    }
    close_view(&view);
}

/* Shapes are left out: cairo smooths a line a little differently where a surface cuts it. */
static void test_squares_equal_one_picture(gconstpointer orientation)
{
    View view;
    open_view(&view, GPOINTER_TO_INT(orientation));
    g_autoptr(HopSquares) squares = hop_squares_new(g_free);
    g_autoptr(HopRenderer) renderer = hop_renderer_new();
    for (int step = 0; step < (g_test_thorough() ? 600 : 30); step++) {
        for (int i = 0; i < 5; i++)
            edit(&view);
        ((HopMap *)hop_edit(&view.map))->background = 0;
        view.options.parallax = FALSE;
        view.options.fill_view = TRUE;
        view.options.render.hide_shapes = TRUE;
        gint64 until;
        g_autoptr(cairo_surface_t) pieced =
            paint_view(squares, view.map, &view.camera, &view.options, &until);
        HopRect size = hop_surface_get_rect(pieced);
        g_autoptr(cairo_surface_t) whole =
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height);
        int density = MAX(view.options.render.density, 1);
        double zoom = HOP_ZOOM_REAL(view.camera.zoom);
        hop_renderer_prepare(renderer, view.map, zoom * density, &view.options.render);
        hop_renderer_draw(renderer, whole,
                          (gint64)floor(HOP_REAL(view.camera.position.x) * zoom + 0.5) * density,
                          (gint64)floor(HOP_REAL(view.camera.position.y) * zoom + 0.5) * density);
        g_assert_cmpint(compare(pieced, whole), ==, 0);
    }
    close_view(&view);
}

/* Marks the squares in view, and counts those that had no mark: those that were drawn. */
static int count_drawn(HopSquares *squares, const HopMap *map, const HopCamera *camera, gint64 time,
                       gint64 *until)
{
    const GArray *patches =
        hop_squares_update(squares, map, camera, &(HopPaintOptions){{time}}, until);
    int count = 0;
    for (guint i = 0; i < patches->len; i++) {
        gpointer *kept = g_array_index(patches, HopPatch, i).kept;
        count += !*kept;
        *kept = *kept ? *kept : g_malloc(1);
    }
    return count;
}

static void test_draws_only_what_changed(void)
{
    g_autoptr(HopMap) map = new_map(1000, 1000);
    add_sheet(map, hop_image_open("builtin:meadow.png", NULL), 16, 16);
    map->background = 0xff101010;
    HopTile *water = hop_tileset_edit_tile(hop_map_edit_tileset(map, 0), 4);
    add_frame(water, 4, 100);
    add_frame(water, 5, 100);
    hop_cells_fill(&hop_map_add_layer(map, HOP_LAYER_TILES, "")->cells, (HopRect){0, 0, 1000, 1000},
                   1);
    g_autoptr(HopSquares) squares = hop_squares_new(g_free);
    HopCamera camera = hop_camera_make((HopVec){HOP_INT(1024), HOP_INT(512)});
    gint64 until;
    g_assert_cmpint(count_drawn(squares, map, &camera, 0, &until), ==, 8);
    g_assert_cmpint(count_drawn(squares, map, &camera, 5000, &until), ==, 0);
    g_assert_cmpint(until, ==, HOP_NEVER);

    hop_cells_set(&hop_map_edit_layer(hop_edit(&map), 1)->cells, 20, 5, 5);
    g_assert_cmpint(count_drawn(squares, map, &camera, 0, &until), ==, 1);
    g_assert_cmpint(until, ==, 101);
    g_assert_cmpint(count_drawn(squares, map, &camera, 100, &until), ==, 0);
    g_assert_cmpint(count_drawn(squares, map, &camera, 101, &until), ==, 1);
    g_assert_cmpint(until, ==, 201);

    hop_camera_pan(&camera, (HopVec){HOP_INT(20)});
    g_assert_cmpint(count_drawn(squares, map, &camera, 101, &until), ==, 2);
    for (int i = 0; i < 12; i++) {
        hop_camera_pan(&camera, (HopVec){HOP_INT(1024)});
        count_drawn(squares, map, &camera, 101, &until);
    }
    g_assert_cmpint(until, ==, HOP_NEVER);
    camera.position.x = 0; /* far enough back to have been let go */
    g_assert_cmpint(count_drawn(squares, map, &camera, 101, &until), ==, 8);
}

static void test_parallax(void)
{
    g_autoptr(HopMap) map = new_map(100, 100);
    HopTileset *colors = hop_tileset_new();
    colors->tile_width = colors->tile_height = 16;
    hop_tileset_edit_tile(colors, 0)->color = 0xff804020;
    hop_map_add_tileset(map, colors);
    map->background = 0xff101010;
    map->parallax_origin_x = 40;
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_TILES, "");
    layer->parallax_x = 0.5;
    layer->blend = HOP_BLEND_ADD;
    hop_cells_set(&layer->cells, 10, 0, 1);

    g_autoptr(HopSquares) squares = hop_squares_new(g_free);
    HopCamera camera = hop_camera_make((HopVec){HOP_INT(200), HOP_INT(20)});
    camera.position.x = HOP_INT(140); /* the centre is 200 past the origin, so it moves by 100 */
    gint64 until;
    g_autoptr(cairo_surface_t) view =
        paint_view(squares, map, &camera, &(HopPaintOptions){.parallax = TRUE}, &until);
    g_assert_cmphex(pixel_at(view, 119, 0), ==, 0xff101010);
    g_assert_cmphex(pixel_at(view, 120, 0), ==, 0xff905030);
}

static void test_repeats_stop_at_the_edge(void)
{
    g_autoptr(HopMap) map = new_map(10, 10);
    map->background = 0xff101010;
    HopLayer *layer = hop_map_add_layer(map, HOP_LAYER_IMAGE, "");
    layer->image = hop_image_open("builtin:sky-near.png", NULL);
    layer->repeat_x = layer->repeat_y = TRUE;
    layer->parallax_x = 0.3;
    g_autoptr(HopSquares) squares = hop_squares_new(g_free);
    HopCamera camera = hop_camera_make((HopVec){HOP_INT(400), HOP_INT(300)});
    camera.position = (HopVec){HOP_INT(-30), HOP_INT(-20)};
    gint64 until;
    g_autoptr(cairo_surface_t) played = paint_view(
        squares, map, &camera, &(HopPaintOptions){.parallax = TRUE, .fill_view = TRUE}, &until);
    g_autoptr(cairo_surface_t) edited =
        paint_view(squares, map, &camera, &(HopPaintOptions){.parallax = TRUE}, &until);
    for (int i = 0; i < 400 * 300; i++) {
        int x = i % 400, y = i / 400;
        guint32 pixel = pixel_at(played, x, y);
        g_assert_cmphex(pixel >> 24, ==, 255);
        g_assert_cmphex(pixel_at(edited, x, y), ==,
                        hop_rect_contains((HopRect){30, 20, 160, 160}, x, y) ? pixel : 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int grid = HOP_ORTHOGONAL; grid <= HOP_OBLIQUE; grid++) {
        g_autofree char *cached = g_strdup_printf("/squares/cached-equals-fresh/%d", grid);
        g_autofree char *whole = g_strdup_printf("/squares/equal-one-picture/%d", grid);
        g_test_add_data_func(cached, GINT_TO_POINTER(grid), test_cached_equals_fresh);
        g_test_add_data_func(whole, GINT_TO_POINTER(grid), test_squares_equal_one_picture);
    }
    g_test_add_func("/squares/draws-only-what-changed", test_draws_only_what_changed);
    g_test_add_func("/squares/parallax", test_parallax);
    g_test_add_func("/squares/repeats-stop-at-the-edge", test_repeats_stop_at_the_edge);
    return g_test_run();
}
