#include "app/play-keys.h"

#include "app/settings.h"

static const struct {
    guint keyval, keypad, place;
    HopButtons button;
} controls[] = {
    {GDK_KEY_Left, GDK_KEY_KP_Left, HOP_PLACE_A, HOP_INPUT_LEFT},
    {GDK_KEY_Right, GDK_KEY_KP_Right, HOP_PLACE_D, HOP_INPUT_RIGHT},
    {GDK_KEY_Up, GDK_KEY_KP_Up, HOP_PLACE_W, HOP_INPUT_UP},
    {GDK_KEY_Down, GDK_KEY_KP_Down, HOP_PLACE_S, HOP_INPUT_DOWN},
    {GDK_KEY_space, GDK_KEY_KP_Space, 0, HOP_INPUT_JUMP},
    {0, 0, HOP_PLACE_F, HOP_INPUT_FIRE},
};

guint hop_place_get_keyval(guint place)
{
    guint keyval = GDK_KEY_question;
    gdk_display_translate_key(gdk_display_get_default(), place, 0, 0, &keyval, NULL, NULL, NULL);
    return keyval;
}

static HopButtons find_button(guint keyval, guint place)
{
    for (gsize i = 0; keyval && i < G_N_ELEMENTS(controls); i++)
        if (keyval == controls[i].keyval || keyval == controls[i].keypad ||
            (place && place == controls[i].place))
            return controls[i].button;
    return 0;
}

static void press_switch(HopPlayer *player, guint place)
{
    GSettings *settings = hop_get_settings();
    if (place == HOP_PLACE_R)
        hop_player_restart(player);
    else if (place == HOP_PLACE_P)
        hop_player_set_paused(player, !player->session->paused);
    else if (place == HOP_PLACE_COMMA)
        hop_player_set_slow(player, !player->session->slow);
    else if (place == HOP_PLACE_C)
        g_settings_set_boolean(settings, "show-boxes",
                               !g_settings_get_boolean(settings, "show-boxes"));
}

/* Also those that would act on a selection, which is out of sight. */
static gboolean belongs_to_game(guint keyval)
{
    return g_unichar_isgraph(gdk_keyval_to_unicode(keyval)) || keyval == GDK_KEY_Delete ||
           keyval == GDK_KEY_KP_Delete || (keyval >= GDK_KEY_Home && keyval <= GDK_KEY_End);
}

static gboolean press(HopPlayer *player, guint keyval, guint place)
{
    HopButtons button = find_button(keyval, place);
    if (keyval == GDK_KEY_Escape) {
        hop_player_stop(player);
    } else if (keyval == GDK_KEY_BackSpace) {
        hop_player_set_rewinding(player, TRUE);
    } else if (button) {
        hop_player_hold(player, place, button);
        if (player->is_waiting)
            hop_player_set_paused(player, FALSE);
    } else if (place == HOP_PLACE_PERIOD) {
        hop_player_step(player);
    } else if (!belongs_to_game(keyval)) {
        return FALSE;
    } else if (!hop_player_hold(player, place, HOP_NO_BUTTON)) {
        press_switch(player, place);
    }
    return TRUE;
}

static gboolean on_key(HopPlayer *player, GdkEvent *event)
{
    if (!player->session)
        return FALSE;
    guint keyval = gdk_key_event_get_keyval(event), place = gdk_key_event_get_keycode(event);
    if (gdk_event_get_event_type(event) == GDK_KEY_PRESS)
        return !(gdk_event_get_modifier_state(event) &
                 (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) &&
               press(player, keyval, place);
    if (keyval == GDK_KEY_BackSpace)
        hop_player_set_rewinding(player, FALSE);
    return hop_player_hold(player, place, 0);
}

void hop_play_keys_connect(HopPlayer *player)
{
    g_signal_connect_swapped(player->canvas, "key", G_CALLBACK(on_key), player);
}
