#include "app/play-strip.h"

#include "app/play-keys.h"
#include "model/error.h"

struct _HopPlayStrip {
    HopPanel parent;
    GtkWidget *restart, *rewind, *step, *boxes;
    GtkToggleButton *pause, *slow;
};

G_DEFINE_FINAL_TYPE(HopPlayStrip, hop_play_strip, HOP_TYPE_PANEL)

/* NULL unless it is the user who works a button. */
static HopPlayer *get_player(HopPlayStrip *self)
{
    HopPlayer *player = hop_panel_get_editor(self)
                            ? hop_player_of(hop_window_get_canvas(hop_panel_get_window(self)))
                            : NULL;
    return player && player->session ? player : NULL;
}

static void on_clicked(GtkWidget *button, gpointer data)
{
    HopPlayStrip *self = HOP_PLAY_STRIP(gtk_widget_get_ancestor(button, HOP_TYPE_PLAY_STRIP));
    HopPlayer *player = get_player(self);
    if (!player)
        return;
    if (button == self->restart)
        hop_player_restart(player);
    else if (button == self->step)
        hop_player_step(player);
    else if (button == GTK_WIDGET(self->pause))
        hop_player_set_paused(player, gtk_toggle_button_get_active(self->pause));
    else
        hop_player_set_slow(player, gtk_toggle_button_get_active(self->slow));
}

static void on_rewind_state_changed(HopPlayStrip *self, GtkStateFlags before)
{
    GtkStateFlags held = gtk_widget_get_state_flags(self->rewind) & GTK_STATE_FLAG_ACTIVE;
    HopPlayer *player = held != (before & GTK_STATE_FLAG_ACTIVE) ? get_player(self) : NULL;
    if (player)
        hop_player_set_rewinding(player, held != 0);
}

static void describe(gpointer button, const char *name, guint place)
{
    hop_widget_describe(button, name, gdk_keyval_name(hop_place_get_keyval(place)));
}

static void update(HopPanel *panel, HopEditor *editor, guint what)
{
    HopPlayStrip *self = HOP_PLAY_STRIP(panel);
    const HopSession *session =
        hop_player_of(hop_window_get_canvas(hop_panel_get_window(self)))->session;
    gtk_toggle_button_set_active(self->pause, session && session->paused);
    gtk_toggle_button_set_active(self->slow, session && session->slow);
    if (!(what & HOP_CHANGED_FILE)) /* which is there the first time */
        return;
    describe(self->restart, _("Restart"), HOP_PLACE_R);
    hop_widget_describe(self->rewind, _("Hold to Rewind"), "BackSpace");
    describe(self->pause, _("Pause"), HOP_PLACE_P);
    describe(self->step, _("One Tick"), HOP_PLACE_PERIOD);
    describe(self->slow, _("Slow Motion"), HOP_PLACE_COMMA);
    describe(self->boxes, _("Collision Boxes"), HOP_PLACE_C);
}

static void hop_play_strip_class_init(HopPlayStripClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    HOP_PANEL_CLASS(class)->interests = HOP_CHANGED_PLAY;
    HOP_PANEL_CLASS(class)->update = update;
    gtk_widget_class_set_template_from_resource(widget_class, HOP_UI("play-strip"));
    gtk_widget_class_bind_template_child(widget_class, HopPlayStrip, restart);
    gtk_widget_class_bind_template_child(widget_class, HopPlayStrip, rewind);
    gtk_widget_class_bind_template_child(widget_class, HopPlayStrip, pause);
    gtk_widget_class_bind_template_child(widget_class, HopPlayStrip, step);
    gtk_widget_class_bind_template_child(widget_class, HopPlayStrip, slow);
    gtk_widget_class_bind_template_child(widget_class, HopPlayStrip, boxes);
    gtk_widget_class_bind_template_callback(widget_class, on_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_rewind_state_changed);
}

static void hop_play_strip_init(HopPlayStrip *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
