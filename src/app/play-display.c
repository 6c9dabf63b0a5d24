#include "app/play-display.h"

#include "app/easel.h"
#include "app/play-keys.h"
#include "app/window.h"
#include "model/error.h"

#include <math.h>

#define MARGIN 10
#define PADDING 6
#define TOAST_ROOM 44 /* at the bottom of the canvas */
#define HINT_SECONDS 5.0

typedef enum { SCORE, HINT, BANNER } Place;

static const struct {
    const char *name;
    HopPoint at; /* in parts of the room that is left over */
} places[] = {{"score", {0, 0}}, {"hint", {0.5, 1}}, {"banner", {0.5, 0.25}}};

/* A node is kept for as long as its words stay the same. */
typedef struct {
    char *markup;
    int room;
    GskRenderNode *node;
} Sign;

static void free_sign(gpointer data)
{
    Sign *sign = data;
    g_free(sign->markup);
    gsk_render_node_unref(sign->node);
    g_free(sign);
}

static GskRenderNode *draw_sign(GtkWidget *canvas, const char *markup, int room)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(canvas, NULL);
    pango_layout_set_markup(layout, markup, -1);
    pango_layout_set_width(layout, MAX(room - 4 * PADDING, 1) * PANGO_SCALE);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    PangoRectangle text;
    pango_layout_get_pixel_extents(layout, NULL, &text);
    int width = text.width + 4 * PADDING, height = text.height + 2 * PADDING;
    int scale = gtk_widget_get_scale_factor(canvas);

    g_autoptr(cairo_surface_t) surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * scale, height * scale);
    cairo_surface_set_device_scale(surface, scale, scale);
    g_autoptr(cairo_t) cr = cairo_create(surface);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cr, corner % 3 ? 9 : width - 9, corner < 2 ? height - 9 : 9, 9, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.7);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_move_to(cr, 2 * PADDING - text.x, PADDING - text.y);
    pango_cairo_show_layout(cr, layout);
    return hop_easel_make_node(surface);
}

static void add_sign(HopPlayer *player, GtkSnapshot *snapshot, Place place, const char *markup)
{
    GObject *canvas = G_OBJECT(player->canvas);
    HopPoint view = hop_point_from_vec(player->editor->camera.view);
    int room = (int)view.x - 2 * MARGIN;
    Sign *sign = g_object_get_data(canvas, places[place].name);
    if (!sign || sign->room != room || !g_str_equal(sign->markup, markup)) {
        sign = g_new(Sign, 1);
        *sign = (Sign){g_strdup(markup), room, draw_sign(GTK_WIDGET(canvas), markup, room)};
        g_object_set_data_full(canvas, places[place].name, sign, free_sign);
    }
    graphene_rect_t bounds;
    gsk_render_node_get_bounds(sign->node, &bounds);
    HopPoint at = places[place].at;
    if (place == HINT &&
        hop_window_shows_toast(HOP_WINDOW(gtk_widget_get_root(GTK_WIDGET(canvas)))))
        view.y -= TOAST_ROOM;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot,
        &GRAPHENE_POINT_INIT(MARGIN + round(at.x * (view.x - 2 * MARGIN - bounds.size.width)),
                             MARGIN + round(at.y * (view.y - 2 * MARGIN - bounds.size.height))));
    gtk_snapshot_append_node(snapshot, sign->node);
    gtk_snapshot_restore(snapshot);
}

/* Both are plain text. */
static void add_pair(GString *markup, const char *strong, const char *quiet)
{
    g_autofree char *pair = g_markup_printf_escaped(
        "<b><span font_features='tnum'>%s</span></b>\u00a0<span alpha='75%%'>%s</span>", strong,
        quiet);
    g_string_append_printf(markup, "%s%s", markup->len ? "     " : "", pair);
}

static void add_count(GString *markup, guint count, guint total, const char *word)
{
    g_autofree char *number =
        total ? g_strdup_printf("%u/%u", count, total) : g_strdup_printf("%u", count);
    add_pair(markup, number, word);
}

static double get_seconds(const HopSession *session)
{
    return (double)session->game.body.tick / HOP_TICKS_PER_SECOND;
}

static void add_score(HopPlayer *player, GtkSnapshot *snapshot)
{
    const HopSession *session = player->session;
    const HopGame *game = &session->game;
    const HopStage *stage = session->stage;
    g_autoptr(GString) markup = g_string_new(NULL);
    g_autofree char *time = g_strdup_printf("%.*f", session->paused ? 2 : 1, get_seconds(session));
    add_pair(markup, time, _("s"));
    if (stage->n_coins)
        add_count(markup, game->coins, stage->n_coins, ngettext("coin", "coins", stage->n_coins));
    if (game->keys)
        add_count(markup, game->keys, 0, ngettext("key", "keys", game->keys));
    if (stage->n_targets)
        add_count(markup, game->targets, stage->n_targets,
                  ngettext("target", "targets", stage->n_targets));
    if (game->deaths)
        add_count(markup, game->deaths, 0, ngettext("death", "deaths", game->deaths));
    add_sign(player, snapshot, SCORE, markup->str);
}

static void add_key(GString *markup, guint place, const char *use)
{
    g_autofree char *label = gtk_accelerator_get_label(hop_place_get_keyval(place), 0);
    add_pair(markup, label, use);
}

static void add_cannon_hint(GString *markup, const HopSession *session, const HopThing *cannon)
{
    const HopGunnery *gunnery = &session->game.gunnery;
    gboolean aimed = gunnery->aimed && gunnery->cannon == cannon->item;
    g_autofree char *angle =
        g_strdup_printf(_("aim, at %.0f°"), HOP_REAL(aimed ? gunnery->angle : cannon->angle));
    g_autofree char *speed =
        g_strdup_printf(_("speed, at %.0f"), HOP_REAL(aimed ? gunnery->speed : cannon->speed) / 10);
    add_pair(markup, "↑ ↓", angle);
    if (session->stage->world->level.settings.mode == HOP_MODE_CAMERA)
        add_pair(markup, "← →", speed);
    add_key(markup, HOP_PLACE_F, _("fire"));
}

static void add_hint(HopPlayer *player, GtkSnapshot *snapshot)
{
    const HopSession *session = player->session;
    const HopWorld *world = session->stage->world;
    const HopThing *cannon = hop_game_cannon(world, &session->game);
    gboolean jumps = world->level.settings.mode == HOP_MODE_PLATFORMER;
    double opacity = MIN(2 * (HINT_SECONDS - (double)player->elapsed / G_USEC_PER_SEC), 1);
    g_autoptr(GString) markup = g_string_new(NULL);
    if (player->is_waiting) {
        add_pair(markup, _("Paused"), _("until you move"));
    } else if (session->paused) {
        add_key(markup, HOP_PLACE_P, _("go on"));
        add_key(markup, HOP_PLACE_PERIOD, _("one tick"));
        add_pair(markup, _("Backspace"), _("rewind"));
    } else if (session->script) {
        add_pair(markup, _("Watching"), _("a recorded run"));
    } else if (cannon) {
        add_cannon_hint(markup, session, cannon);
    } else if (opacity > 0) {
        add_pair(markup, _("Arrows"), _("move"));
        if (jumps)
            add_pair(markup, _("Space"), _("jump"));
        add_key(markup, HOP_PLACE_R, _("restart"));
        add_pair(markup, _("Backspace"), _("rewind"));
        add_pair(markup, _("Esc"), _("edit"));
        gtk_snapshot_push_opacity(snapshot, opacity);
        add_sign(player, snapshot, HINT, markup->str);
        gtk_snapshot_pop(snapshot);
        return;
    }
    if (markup->len)
        add_sign(player, snapshot, HINT, markup->str);
}

static void add_banner(HopPlayer *player, GtkSnapshot *snapshot, const char *heading,
                       const char *markup)
{
    g_autofree char *escaped = g_markup_escape_text(heading, -1);
    g_autofree char *both =
        g_strdup_printf("<span size='x-large'><b>%s</b></span>\n%s", escaped, markup);
    add_sign(player, snapshot, BANNER, both);
}

static void add_win(HopPlayer *player, GtkSnapshot *snapshot)
{
    g_autofree char *heading =
        g_strdup_printf(_("Finished in %.2f s"), get_seconds(player->session));
    g_autoptr(GString) keys = g_string_new(NULL);
    add_key(keys, HOP_PLACE_R, _("play again"));
    add_pair(keys, _("Esc"), _("edit"));
    add_banner(player, snapshot, heading, keys->str);
}

void hop_play_display_snapshot(HopPlayer *player, GtkSnapshot *snapshot)
{
    add_score(player, snapshot);
    if (player->session->game.body.status == HOP_STATUS_WON) {
        add_win(player, snapshot);
        return;
    }
    add_hint(player, snapshot);
    if (player->fault) {
        g_autofree char *cause = g_markup_escape_text(player->fault, -1);
        add_banner(player, snapshot, _("The last change cannot be played"), cause);
    }
}
