#include "app/play-guides.h"

#include "app/play-view.h"
#include "app/settings.h"
#include "play/guide.h"
#include "render/arcs.h"

#include <math.h>

#define WHITE 0xffffffff
#define YELLOW 0xffffd24a
#define RED 0xffff5a52
#define TRAIL 0xffffb3e6
#define SMALLEST_CELL 4 /* on the screen; below it, cannons and jumps are too small to read */

/* A drawing, kept for as long as what it was made from stays the same. */
typedef struct {
    GskRenderNode *node;
    struct Subject {
        HopCamera camera;
        guint64 map; /* the serial of the stage's */
        gint64 which[2];
    } subject;
} Kept;

typedef struct {
    HopPlayer *player;
    Kept trail, cannons, jumps;
    gboolean is_stale; /* the stage is */
    gint64 runs;
} Guides;

typedef void (*Draw)(const HopPlayer *player, GtkSnapshot *snapshot, const gint64 *which);

static double get_zoom(const HopPlayer *player)
{
    return HOP_ZOOM_REAL(player->editor->camera.zoom);
}

static void add_arc(const HopPlayer *player, GtkSnapshot *snapshot, const GArray *vectors,
                    HopColor color, gboolean dashed, const HopSpot *end)
{
    g_autofree HopPoint *points = g_new(HopPoint, vectors->len);
    for (guint i = 0; i < vectors->len; i++)
        points[i] = hop_point_from_vec(g_array_index(vectors, HopVec, i));
    g_autoptr(cairo_t) cr = hop_canvas_begin_drawing(
        player->canvas, snapshot, hop_area_around(points, vectors->len), HOP_ARC_REACH);
    if (!cr)
        return;
    hop_draw_arc(cr, points, vectors->len, color, dashed, get_zoom(player));
    if (end)
        hop_draw_spot(cr, points[vectors->len - 1], *end, *end == HOP_SPOT_DEATH ? RED : color,
                      get_zoom(player));
}

static void draw_trail(const HopPlayer *player, GtkSnapshot *snapshot, const gint64 *which)
{
    const HopTrailPoint *trail = (HopTrailPoint *)player->trail->data;
    guint count = player->trail->len;
    g_autofree HopPoint *points = g_new(HopPoint, count);
    for (guint i = 0; i < count; i++)
        points[i] = (HopPoint){trail[i].x, trail[i].y};
    g_autoptr(cairo_t) cr = hop_canvas_begin_drawing(player->canvas, snapshot,
                                                     hop_area_around(points, count), HOP_ARC_REACH);
    for (guint from = 0, i = 1; cr && i <= count; i++) {
        if (i < count && !(trail[i].events & HOP_EVENT_RESPAWN))
            continue;
        hop_draw_arc(cr, points + from, i - from, TRAIL, FALSE, get_zoom(player));
        from = i;
    }
    for (guint i = 1; cr && i < count; i++) {
        if (trail[i].events & HOP_EVENT_JUMP)
            hop_draw_spot(cr, points[i - 1], HOP_SPOT_JUMP, WHITE, get_zoom(player));
        if (trail[i].events & HOP_EVENT_DEATH)
            hop_draw_spot(cr, points[i], HOP_SPOT_DEATH, RED, get_zoom(player));
    }
}

static void draw_cannons(const HopPlayer *player, GtkSnapshot *snapshot, const gint64 *which)
{
    const HopStage *stage = player->stage;
    HopBox visible = hop_camera_visible(&player->editor->camera);
    HopBox near = hop_box_grow(visible, hop_max(visible.w, visible.h));
    for (int i = 0; i < stage->world->level.n_things; i++) {
        const HopThing *thing = &stage->world->level.things[i];
        if (thing->role != HOP_ROLE_CANNON || !stage->sources[i].visible ||
            !hop_box_overlaps(thing->box, near))
            continue;
        HopFigure parts[2];
        if (hop_cannon_get_figures(stage, i, thing->angle, parts) == 2)
            for (int part = 0; part < 2; part++)
                hop_canvas_add_figure(player->canvas, snapshot, stage->map, parts[part], 0);
        g_autoptr(GArray) points = hop_guide_shot(stage, thing, thing->angle, thing->speed);
        add_arc(player, snapshot, points, WHITE, TRUE, &(HopSpot){HOP_SPOT_LANDING});
    }
}

static void draw_jumps(const HopPlayer *player, GtkSnapshot *snapshot, const gint64 *which)
{
    g_autoptr(GArray) arcs = hop_guide_jumps(player->stage, (HopVec){which[0], which[1]});
    for (guint i = 0; i < arcs->len; i++) {
        const HopJumpArc *arc = &g_array_index(arcs, HopJumpArc, i);
        HopSpot end = arc->end == HOP_ARC_DIES ? HOP_SPOT_DEATH : HOP_SPOT_LANDING;
        add_arc(player, snapshot, arc->points, arc->running ? YELLOW : WHITE, !arc->running,
                arc->end == HOP_ARC_GOES_ON ? NULL : &end);
    }
}

static void add_kept(const HopPlayer *player, GtkSnapshot *snapshot, Kept *kept, Draw draw,
                     const HopStage *stage, HopVec which)
{
    struct Subject subject = {
        player->editor->camera, stage ? hop_serial(stage->map) : 0, {which.x, which.y}};
    if (memcmp(&subject, &kept->subject, sizeof subject) != 0) {
        kept->subject = subject;
        g_clear_pointer(&kept->node, gsk_render_node_unref);
        GtkSnapshot *own = gtk_snapshot_new();
        draw(player, own, subject.which);
        kept->node = gtk_snapshot_free_to_node(own);
    }
    if (kept->node)
        gtk_snapshot_append_node(snapshot, kept->node);
}

/* Of strips, so that moving it repaints its edges and not all that it holds. */
static void add_border(GtkSnapshot *snapshot, HopArea area, double width, GdkRGBA color)
{
    const graphene_rect_t sides[] = {
        GRAPHENE_RECT_INIT(area.x, area.y, area.width, width),
        GRAPHENE_RECT_INIT(area.x, area.y + area.height - width, area.width, width),
        GRAPHENE_RECT_INIT(area.x, area.y + width, width, area.height - 2 * width),
        GRAPHENE_RECT_INIT(area.x + area.width - width, area.y + width, width,
                           area.height - 2 * width),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        gtk_snapshot_append_color(snapshot, &color, &sides[i]);
}

static void add_camera_frame(const HopPlayer *player, GtkSnapshot *snapshot, const HopVec *point)
{
    HopArea view = hop_area_from_box(hop_guide_view(player->stage, point));
    HopPoint corner = hop_canvas_to_widget(player->canvas, (HopPoint){view.x, view.y});
    HopArea area = {round(corner.x), round(corner.y), round(view.width * get_zoom(player)),
                    round(view.height * get_zoom(player))};
    add_border(snapshot, hop_area_grow(area, 3), 4, (GdkRGBA){0, 0, 0, 0.6f});
    add_border(snapshot, hop_area_grow(area, 2), 2, (GdkRGBA){1, 1, 1, 1});
}

static void add_stage_guides(Guides *guides, GtkSnapshot *snapshot, gboolean jumps, gboolean frame)
{
    const HopPlayer *player = guides->player;
    const HopStage *stage = player->stage;
    const HopPoint *pointer = hop_canvas_get_pointer(player->canvas);
    HopVec point = {0}, cell = stage->world->cell;
    if (pointer) {
        point = hop_point_to_vec(hop_canvas_to_map(player->canvas, *pointer));
        point.x += cell.x / 2 - hop_floor_mod(point.x, cell.x);
        point.y += cell.y / 2 - hop_floor_mod(point.y, cell.y);
    }
    gboolean readable = HOP_REAL(cell.x) * get_zoom(player) >= SMALLEST_CELL;
    if (readable && stage->world->roles & HOP_ROLES(CANNON))
        add_kept(player, snapshot, &guides->cannons, draw_cannons, stage, (HopVec){0});
    if (readable && jumps && pointer)
        add_kept(player, snapshot, &guides->jumps, draw_jumps, stage, point);
    if (frame)
        add_camera_frame(player, snapshot, pointer ? &point : NULL);
}

static void on_overlay(Guides *guides, GtkSnapshot *snapshot)
{
    HopPlayer *player = guides->player;
    if (player->session)
        return;
    gboolean jumps = g_settings_get_boolean(hop_get_settings(), "show-jump-guide");
    gboolean frame = g_settings_get_boolean(hop_get_settings(), "show-camera-frame");
    /* In the middle of a drag, only for what is on show. */
    if (guides->is_stale || jumps ||
        (player->stage && player->stage->world->roles & HOP_ROLES(CANNON))) {
        hop_player_update_stage_later(player);
        guides->is_stale = player->tried != player->editor->map;
    }
    if (player->trail && g_settings_get_boolean(hop_get_settings(), "show-trail"))
        add_kept(player, snapshot, &guides->trail, draw_trail, NULL, (HopVec){guides->runs});
    if (player->stage)
        add_stage_guides(guides, snapshot, jumps, frame);
}

static void on_changed(HopCanvas *canvas, guint what)
{
    Guides *guides = g_object_get_data(G_OBJECT(canvas), "guides");
    guides->is_stale |= (what & HOP_CHANGED_HISTORY) != 0;
    guides->runs += (what & HOP_CHANGED_PLAY) != 0;
}

static void free_guides(gpointer data)
{
    Guides *guides = data;
    g_clear_pointer(&guides->trail.node, gsk_render_node_unref);
    g_clear_pointer(&guides->cannons.node, gsk_render_node_unref);
    g_clear_pointer(&guides->jumps.node, gsk_render_node_unref);
    g_free(guides);
}

void hop_play_guides_connect(HopPlayer *player)
{
    Guides *guides = g_new(Guides, 1);
    *guides = (Guides){player, .is_stale = TRUE};
    g_object_set_data_full(G_OBJECT(player->canvas), "guides", guides, free_guides);
    g_signal_connect_swapped(player->canvas, "overlay", G_CALLBACK(on_overlay), guides);
    g_signal_connect_object(hop_canvas_get_document(player->canvas), "changed",
                            G_CALLBACK(on_changed), player->canvas, G_CONNECT_SWAPPED);
}
