#include "render/squares.h"

#include "model/parallel.h"
#include "render/scene.h"

#include <math.h>

/* Squares out of view are kept up to this much, for panning back. */
#define SPARE_BYTES ((gsize)16 << 20)

/* Layers, one after another, that share their squares. The background is under the first run, which
 * can therefore hold blended layers too; in any other, such a layer is alone. */
typedef struct {
    guint first, end; /* in the renderer's sheets */
    HopPoint parallax;
    HopBlend blend;
    gboolean is_clipped; /* repeating images, which would hide where the map ends */
    gboolean has_ground, has_grid;
} Run;

typedef struct {
    guint64 place; /* its key: a digest of its run, its scale and where it is */
    GList link;    /* in the queue */
    Run run;
    gint64 x, y;
    guint64 scene;   /* the digest of the whole scene when `content` was last found true */
    guint64 content; /* 0 if nothing shows */
    gint64 time, until;
    cairo_surface_t *surface;
    HopCoverage coverage;
    gpointer kept;
} Square;

typedef struct {
    Square *square;
    int x, y;
    HopRect clip;
} Shown;

struct HopSquares {
    HopRenderer *renderer;
    GDestroyNotify free_kept;
    GHashTable *by_place;
    GQueue by_use; /* the last one shown first */
    GArray *patches;

    /* Of the view being updated. */
    guint64 look;  /* all that any square depends on */
    guint64 scene; /* all that some square depends on */
    HopColor ground;
    gboolean is_endless;
    HopArea bounds;
    GArray *shown;
    GPtrArray *stale;
};

HopSquares *hop_squares_new(GDestroyNotify free_kept)
{
    HopSquares *squares = g_new0(HopSquares, 1);
    squares->renderer = hop_renderer_new();
    squares->free_kept = free_kept;
    squares->by_place = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    squares->patches = g_array_new(FALSE, FALSE, sizeof(HopPatch));
    squares->shown = g_array_new(FALSE, FALSE, sizeof(Shown));
    squares->stale = g_ptr_array_new();
    return squares;
}

static void empty(HopSquares *squares, Square *square)
{
    if (square->kept)
        squares->free_kept(g_steal_pointer(&square->kept));
    g_clear_pointer(&square->surface, cairo_surface_destroy);
    square->coverage = (HopCoverage){0};
    square->until = HOP_NEVER;
}

static void keep_at_most(HopSquares *squares, gsize count)
{
    while (squares->by_use.length > count) {
        Square *square = g_queue_pop_tail_link(&squares->by_use)->data;
        empty(squares, square);
        g_hash_table_remove(squares->by_place, &square->place);
    }
}

void hop_squares_free(HopSquares *squares)
{
    keep_at_most(squares, 0);
    g_hash_table_unref(squares->by_place);
    g_array_unref(squares->patches);
    g_array_unref(squares->shown);
    g_ptr_array_unref(squares->stale);
    hop_renderer_free(squares->renderer);
    g_free(squares);
}

static int get_side(const HopSquares *squares)
{
    return HOP_SQUARE_SIDE * squares->renderer->options.density;
}

static const HopSheet *get_sheet(const HopSquares *squares, guint index)
{
    return &g_array_index(squares->renderer->sheets, HopSheet, index);
}

/* The pixels of a square that the background covers. */
static HopRect find_ground(const HopSquares *squares, const Square *square)
{
    int side = get_side(squares);
    if (!square->run.has_ground || !squares->ground)
        return (HopRect){0};
    if (squares->is_endless || square->run.is_clipped)
        return (HopRect){0, 0, side, side};
    return hop_raster_get_covered(&(HopRaster){.width = side,
                                               .height = side,
                                               .x = square->x,
                                               .y = square->y,
                                               .scale = squares->renderer->scale},
                                  squares->bounds);
}

static guint64 digest_square(const HopSquares *squares, const Square *square)
{
    const HopRenderer *renderer = squares->renderer;
    double scale = renderer->scale, side = get_side(squares) / scale;
    HopArea area = {(double)square->x / scale, (double)square->y / scale, side, side};
    HopRect ground = find_ground(squares, square);
    guint64 digest = hop_rect_is_empty(ground) ? 0
                                               : HOP_DIGEST(squares->ground, ground.x, ground.y,
                                                            ground.width, ground.height);
    for (guint i = square->run.first; i < square->run.end + square->run.has_grid; i++) {
        guint64 part = i < square->run.end ? hop_digest_sheet(renderer, get_sheet(squares, i), area)
                                           : hop_digest_grid(renderer, area);
        digest = part ? hop_digest(hop_digest(0, digest), part) : digest;
    }
    return digest ? hop_digest(digest, squares->look) : 0;
}

static void draw_square(int index, gpointer data)
{
    const HopSquares *squares = data;
    Square *square = squares->stale->pdata[index];
    int side = get_side(squares), density = squares->renderer->options.density;
    HopRect ground = find_ground(squares, square);
    /* Cairo copies a surface that it knows to be opaque, and blends any other. */
    gboolean is_opaque =
        squares->ground >> 24 == 255 && ground.width == side && ground.height == side;
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(
        is_opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, side, side);
    HopDrawing drawing = hop_drawing_begin(squares->renderer, surface, square->x, square->y);
    hop_raster_fill(&drawing.raster, square->x + ground.x, square->y + ground.y,
                    square->x + ground.x + ground.width, square->y + ground.y + ground.height,
                    hop_premultiply(squares->ground));
    for (guint i = square->run.first; i < square->run.end; i++)
        hop_draw_sheet(&drawing, get_sheet(squares, i));
    if (square->run.has_grid)
        hop_draw_grid(&drawing);
    hop_drawing_end(&drawing);
    square->coverage = hop_coverage_find(&drawing.raster, density);
    cairo_surface_set_device_scale(surface, density, density);
    square->surface = hop_coverage_crop(&square->coverage, surface);
    square->time = squares->renderer->options.time;
    square->until = drawing.until;
}

static Square *get_square(HopSquares *squares, guint64 run_key, gint64 x, gint64 y)
{
    guint64 place = hop_digest(hop_digest(run_key, x), y);
    Square *square = g_hash_table_lookup(squares->by_place, &place);
    if (square) {
        g_queue_unlink(&squares->by_use, &square->link);
    } else {
        square = g_new(Square, 1);
        *square = (Square){place, {square}, .x = x, .y = y, .until = HOP_NEVER};
        g_hash_table_insert(squares->by_place, &square->place, square);
    }
    g_queue_push_head_link(&squares->by_use, &square->link);
    return square;
}

static void check_square(HopSquares *squares, Square *square)
{
    guint64 content =
        square->scene == squares->scene ? square->content : digest_square(squares, square);
    gint64 time = squares->renderer->options.time;
    gboolean has_moved_on =
        square->until != HOP_NEVER && (time < square->time || time >= square->until);
    if (content != square->content || has_moved_on) {
        empty(squares, square);
        if (content)
            g_ptr_array_add(squares->stale, square);
    }
    square->scene = squares->scene;
    square->content = content;
}

/* The pixel of a run's squares at the view's top left corner, counted as the view's pixels are. */
static void find_corner(const HopMap *map, const HopCamera *camera, HopPoint parallax, gint64 *x,
                        gint64 *y)
{
    HopArea view = hop_area_from_box(hop_camera_visible(camera));
    HopPoint centre = {view.x + view.width / 2, view.y + view.height / 2};
    HopPoint shift = hop_parallax_shift(map, parallax, centre);
    double zoom = HOP_ZOOM_REAL(camera->zoom);
    *x = (gint64)floor(CLAMP((view.x - shift.x) * zoom, -1e14, 1e14) + 0.5);
    *y = (gint64)floor(CLAMP((view.y - shift.y) * zoom, -1e14, 1e14) + 0.5);
}

static void show_run(HopSquares *squares, const Run *run, int number, const HopCamera *camera)
{
    const HopRenderer *renderer = squares->renderer;
    const int side = HOP_SQUARE_SIDE, density = renderer->options.density;
    HopRaster view = {.width = (int)ceil(HOP_REAL(camera->view.x)) + side,
                      .height = (int)ceil(HOP_REAL(camera->view.y)) + side,
                      .scale = HOP_ZOOM_REAL(camera->zoom)};
    find_corner(renderer->map, camera, (HopPoint){1, 1}, &view.x, &view.y);
    HopRect clip = run->is_clipped ? hop_raster_get_covered(&view, squares->bounds)
                                   : (HopRect){-side, -side, view.width + side, view.height + side};
    gint64 left, top;
    find_corner(renderer->map, camera, run->parallax, &left, &top);
    guint64 key = HOP_DIGEST(number, renderer->scale, density);
    for (int y = (int)-hop_floor_mod(top, side); y < view.height - side; y += side)
        for (int x = (int)-hop_floor_mod(left, side); x < view.width - side; x += side) {
            Shown shown = {NULL, x, y, hop_rect_intersect(clip, (HopRect){x, y, side, side})};
            if (hop_rect_is_empty(shown.clip))
                continue;
            shown.square = get_square(squares, key, (left + x) * density, (top + y) * density);
            shown.square->run = *run;
            check_square(squares, shown.square);
            g_array_append_val(squares->shown, shown);
        }
}

/* The run that would start with a layer, or with the grid, which comes after the last. */
static Run start_run(const HopSquares *squares, guint index, gboolean has_parallax)
{
    const HopRenderer *renderer = squares->renderer;
    const HopSheet *sheet =
        index < renderer->sheets->len ? get_sheet(squares, index) : &renderer->current;
    const HopLayer *layer = sheet->layer;
    return (Run){index, index, has_parallax ? sheet->parallax : (HopPoint){1, 1},
                 layer ? layer->blend : HOP_BLEND_NORMAL,
                 layer && (layer->repeat_x || layer->repeat_y) && !squares->is_endless};
}

static gboolean can_join(const Run *run, const Run *next)
{
    return run->parallax.x == next->parallax.x && run->parallax.y == next->parallax.y &&
           run->is_clipped == next->is_clipped &&
           (run->has_ground || (run->blend == HOP_BLEND_NORMAL && next->blend == HOP_BLEND_NORMAL));
}

static void show_runs(HopSquares *squares, const HopCamera *camera, gboolean has_parallax)
{
    guint count = squares->renderer->sheets->len;
    Run run = start_run(squares, 0, has_parallax);
    run.blend = HOP_BLEND_NORMAL;
    run.has_ground = TRUE;
    if (squares->ground && !squares->is_endless && !run.is_clipped)
        run.parallax = (HopPoint){1, 1}; /* the background's edges stay with the map */
    int number = 0;
    for (guint i = 0; i < count + (squares->renderer->options.grid != 0); i++) {
        Run next = start_run(squares, i, has_parallax);
        if (!can_join(&run, &next)) {
            show_run(squares, &run, number++, camera);
            run = next;
        }
        run.end = MIN(i + 1, count);
        run.has_grid = i == count;
    }
    show_run(squares, &run, number, camera);
}

static void describe_scene(HopSquares *squares, const HopMap *map, const HopPaintOptions *options)
{
    const HopRenderer *renderer = squares->renderer;
    const HopRenderOptions *render = &renderer->options;
    squares->ground = map->background ? map->background : options->paper;
    squares->is_endless = options->fill_view || map->infinite;
    if (!squares->is_endless)
        squares->bounds = hop_grid_map_bounds(map);
    squares->look = HOP_DIGEST(hop_serial(map->tilesets), renderer->sprites->generation,
                               renderer->sprites->symbols, map->orientation, map->render_order,
                               map->orientation == HOP_ISOMETRIC ? map->height : 0, map->tile_width,
                               map->tile_height, map->hex_side, map->stagger_axis,
                               map->stagger_index, map->skew_x, map->skew_y);
    squares->scene =
        HOP_DIGEST(hop_digest(hop_digest(0, squares->look), hop_serial(renderer->map)),
                   render->current_layer, render->dim_others, render->grid, render->hide_shapes,
                   options->parallax, squares->ground, squares->is_endless);
}

const GArray *hop_squares_update(HopSquares *squares, const HopMap *map, const HopCamera *camera,
                                 const HopPaintOptions *options, gint64 *until)
{
    double scale = HOP_ZOOM_REAL(camera->zoom) * MAX(options->render.density, 1);
    hop_renderer_prepare(squares->renderer, map, scale, &options->render);
    describe_scene(squares, map, options);
    g_array_set_size(squares->shown, 0);
    g_ptr_array_set_size(squares->stale, 0);
    show_runs(squares, camera, options->parallax);
    gsize square_bytes = sizeof(guint32) * get_side(squares) * get_side(squares);
    keep_at_most(squares, squares->shown->len + SPARE_BYTES / square_bytes);
    hop_run_in_parallel((int)squares->stale->len, draw_square, squares);

    *until = HOP_NEVER;
    g_array_set_size(squares->patches, 0);
    HopRect view = {0, 0, (int)ceil(HOP_REAL(camera->view.x)), (int)ceil(HOP_REAL(camera->view.y))};
    HopPatch desk = {.clip = view, .coverage = {view, view, options->desk}};
    if (options->desk)
        g_array_append_val(squares->patches, desk);
    for (guint i = 0; i < squares->shown->len; i++) {
        const Shown *shown = &g_array_index(squares->shown, Shown, i);
        Square *square = shown->square;
        HopPatch patch = {square->surface, shown->x,         shown->y,     square->run.blend,
                          shown->clip,     square->coverage, &square->kept};
        if (!hop_rect_is_empty(square->coverage.used))
            g_array_append_val(squares->patches, patch);
        *until = MIN(*until, square->until);
    }
    hop_patches_trim(squares->patches);
    return squares->patches;
}
