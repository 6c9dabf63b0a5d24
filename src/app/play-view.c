#include "app/play-view.h"

#include "app/play-display.h"
#include "app/role-look.h"
#include "app/settings.h"
#include "app/widgets.h"
#include "model/path.h"
#include "play/hero.h"
#include "render/figures.h"

#include <math.h>

#define BADGE_SIZE 7 /* and twice that on a large box */

/* The body that the built-in hero was drawn for, in its own pixels. */
#define HERO_HEIGHT 14.4

static double get_zoom(HopCanvas *canvas)
{
    return HOP_ZOOM_REAL(hop_canvas_get_editor(canvas)->camera.zoom);
}

cairo_t *hop_canvas_begin_drawing(HopCanvas *canvas, GtkSnapshot *snapshot, HopArea area,
                                  double margin)
{
    double zoom = get_zoom(canvas);
    HopPoint view = hop_point_from_vec(hop_canvas_get_editor(canvas)->camera.view);
    HopPoint at = hop_canvas_to_widget(canvas, (HopPoint){area.x, area.y});
    double left = MAX(floor(at.x - margin), 0), top = MAX(floor(at.y - margin), 0);
    double right = MIN(ceil(at.x + area.width * zoom + margin), view.x);
    double bottom = MIN(ceil(at.y + area.height * zoom + margin), view.y);
    if (right <= left || bottom <= top)
        return NULL;
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(left, top, right - left, bottom - top));
    cairo_translate(cr, at.x, at.y);
    cairo_scale(cr, zoom, zoom);
    cairo_translate(cr, -area.x, -area.y);
    return cr;
}

/* Off whole pixels of the screen, the pixels of a picture would change size as it moves. */
static HopArea snap(HopCanvas *canvas, HopArea box)
{
    HopPoint at = hop_canvas_to_widget(canvas, (HopPoint){box.x, box.y});
    return hop_area_move(box, (round(at.x) - at.x) / get_zoom(canvas),
                         (round(at.y) - at.y) / get_zoom(canvas));
}

void hop_canvas_add_figure(HopCanvas *canvas, GtkSnapshot *snapshot, const HopMap *map,
                           HopFigure figure, gint64 time)
{
    HopArea box = snap(canvas, hop_area_from_box(figure.box));
    figure.box = hop_area_to_box(box);
    g_autoptr(cairo_t) cr = hop_canvas_begin_drawing(
        canvas, snapshot, hop_figure_get_reach(box, figure.angle != 0), get_zoom(canvas));
    if (cr)
        hop_draw_figure(cr, map, &figure, time);
}

static const HopTileset *get_built_in_hero(gboolean flies)
{
    static HopTileset *tilesets[2];
    if (!tilesets[flies])
        tilesets[flies] = hop_load_tileset(
            flies ? HOP_BUILTIN "ship.tileset" : HOP_BUILTIN "hero.tileset", NULL, NULL);
    return tilesets[flies];
}

static void add_hero(HopPlayer *player, GtkSnapshot *snapshot)
{
    const HopPicture *picture = &player->picture;
    gboolean flies = picture->stage->world->level.settings.mode == HOP_MODE_FLYER, mirrored;
    const HopTileset *own = hop_hero_find_tileset(picture->scenery);
    const HopTileset *tileset = own ? own : get_built_in_hero(flies);
    int id = hop_hero_frame(tileset, picture->pose, &mirrored);
    HopTileArt art;
    if (!hop_tileset_get_art(tileset, id, &art))
        return;
    HopArea body = hop_area_from_box(picture->hero);
    double scale = own ? 1 : body.height / (flies ? art.area.height : HERO_HEIGHT);
    if (fabs(scale / MAX(round(scale), 1) - 1) < 0.2) /* so that its pixels are even */
        scale = round(scale);
    double width = art.area.width * scale, height = art.area.height * scale;
    /* By whole pixels of the screen from the body's corner, which is on one. */
    double zoom = get_zoom(player->canvas);
    HopArea box = {body.x + round((body.width - width) / 2 * zoom) / zoom,
                   body.y + round((body.height - height) / (flies ? 2 : 1) * zoom) / zoom, width,
                   height};
    g_autoptr(cairo_t) cr =
        hop_canvas_begin_drawing(player->canvas, snapshot, hop_figure_get_reach(box, flies), 1);
    if (cr)
        hop_draw_hero(cr, tileset, id, box, mirrored, HOP_REAL(picture->pose.angle));
}

static void paint_shapes(cairo_t *cr, HopColor color, double zoom)
{
    hop_set_source_color(cr, hop_color_fade(color, 0.3));
    cairo_fill_preserve(cr);
    hop_set_source_color(cr, 0xc0ffffff);
    cairo_set_line_width(cr, 3 / zoom);
    cairo_stroke_preserve(cr);
    hop_set_source_color(cr, color);
    cairo_set_line_width(cr, 1 / zoom);
    cairo_stroke(cr);
}

/* So that a box's role is told by more than its colour. Walls, which are most, go without. */
static void add_badges(cairo_t *cr, const HopNear *near, double zoom)
{
    cairo_save(cr);
    cairo_scale(cr, 1 / zoom, 1 / zoom);
    for (const HopPiece *piece = near->pieces; piece < near->pieces + near->n_pieces; piece++) {
        HopArea box = hop_area_from_box(piece->shape.box);
        if (piece->role != HOP_ROLE_SOLID && box.width * zoom >= 2 * BADGE_SIZE)
            hop_draw_role_badge(cr, piece->role, round(box.x * zoom), round(box.y * zoom),
                                box.width * zoom < 5 * BADGE_SIZE ? BADGE_SIZE : 2 * BADGE_SIZE);
    }
    cairo_restore(cr);
}

static void add_boxes(HopPlayer *player, GtkSnapshot *snapshot)
{
    HopBox visible = hop_camera_visible(&player->picture.camera);
    double zoom = get_zoom(player->canvas);
    g_autoptr(cairo_t) cr =
        hop_canvas_begin_drawing(player->canvas, snapshot, hop_area_from_box(visible), 0);
    if (!cr)
        return;
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    HopScene scene = hop_session_scene(player->session);
    HopNear near;
    hop_near_find(&near, &scene, visible, HOP_ROLES_ALL);
    for (HopRole role = 0; role < HOP_N_ROLES; role++) {
        for (const HopPiece *piece = near.pieces; piece < near.pieces + near.n_pieces; piece++)
            if (piece->role == role)
                hop_trace_outline(cr, hop_area_from_box(piece->shape.box), piece->shape.outline);
        if (near.roles >> role & 1)
            paint_shapes(cr, hop_role_get_color(role), zoom);
    }
    add_badges(cr, &near, zoom);
    hop_near_clear(&near);
    if (player->picture.has_hero) {
        hop_trace_outline(cr, hop_area_from_box(player->picture.hero), NULL);
        paint_shapes(cr, hop_role_get_color(HOP_ROLE_START), zoom);
    }
}

static void add_bars(HopPlayer *player, GtkSnapshot *snapshot)
{
    HopArea frame = hop_area_from_box(player->picture.frame);
    HopPoint from = hop_canvas_to_widget(player->canvas, (HopPoint){frame.x, frame.y});
    HopPoint to = hop_canvas_to_widget(player->canvas,
                                       (HopPoint){frame.x + frame.width, frame.y + frame.height});
    graphene_rect_t bars[4],
        hole = GRAPHENE_RECT_INIT(round(from.x), round(from.y), round(to.x) - round(from.x),
                                  round(to.y) - round(from.y));
    for (int i = hop_widget_find_around(player->canvas, hole, bars); i--;)
        gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.08f, 0.08f, 0.1f, 1}, &bars[i]);
}

static void on_prepare(HopPlayer *player, HopPaintOptions *options)
{
    if (!player->session)
        return;
    hop_player_prepare(player);
    options->render.time = player->picture.milliseconds;
    options->render.hide_shapes = TRUE;
}

static void on_overlay(HopPlayer *player, GtkSnapshot *snapshot)
{
    if (!player->session)
        return;
    const HopPicture *picture = &player->picture;
    for (guint i = 0; i < picture->sprites->len; i++)
        hop_canvas_add_figure(player->canvas, snapshot, picture->scenery,
                              g_array_index(picture->sprites, HopFigure, i), picture->milliseconds);
    add_bars(player, snapshot);
    if (picture->has_hero)
        add_hero(player, snapshot);
    if (g_settings_get_boolean(hop_get_settings(), "show-boxes"))
        add_boxes(player, snapshot);
    hop_play_display_snapshot(player, snapshot);
}

void hop_play_view_connect(HopPlayer *player)
{
    g_signal_connect_swapped(player->canvas, "prepare", G_CALLBACK(on_prepare), player);
    g_signal_connect_swapped(player->canvas, "overlay", G_CALLBACK(on_overlay), player);
}
