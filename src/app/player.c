#include "app/player.h"

/* A shorter run, such as the moment after a restart, does not replace the last one. */
#define SHORTEST_RUN (HOP_TICKS_PER_SECOND / 2)
/* With more, an edit is taken up on another thread, and a few ticks late, so that no frame is. */
#define MANY_THINGS 4000

static void forget_run(HopPlayer *player)
{
    g_clear_pointer(&player->trail, g_array_unref);
    g_clear_pointer(&player->inputs, g_byte_array_unref);
}

static void end_session(HopPlayer *player)
{
    hop_picture_clear(&player->picture);
    g_clear_pointer(&player->session, hop_session_free);
}

static void free_player(gpointer data)
{
    HopPlayer *player = data;
    end_session(player);
    forget_run(player);
    g_clear_pointer(&player->stage, hop_stage_unref);
    hop_unref(player->tried);
    g_free(player->fault);
    g_free(player);
}

HopPlayer *hop_player_of(HopCanvas *canvas)
{
    HopPlayer *player = g_object_get_data(G_OBJECT(canvas), "player");
    if (!player) {
        player = g_new(HopPlayer, 1);
        *player = (HopPlayer){canvas, hop_canvas_get_editor(canvas)};
        g_object_set_data_full(G_OBJECT(canvas), "player", player, free_player);
    }
    return player;
}

static void take_stage(HopPlayer *player, HopStage *stage)
{
    g_clear_pointer(&player->stage, hop_stage_unref);
    player->stage = stage;
}

gboolean hop_player_update_stage(HopPlayer *player, GError **error)
{
    const HopMap *map = player->editor->map;
    hop_replace(&player->tried, hop_ref(map));
    if (player->stage && player->stage->map == map)
        return TRUE;
    HopStage *stage = hop_stage_new(map, player->stage, error);
    if (stage)
        take_stage(player, stage);
    return stage != NULL;
}

typedef struct {
    HopMap *map;
    HopStage *before;
} Building;

static void free_building(gpointer data)
{
    Building *building = data;
    hop_unref(building->map);
    g_clear_pointer(&building->before, hop_stage_unref);
    g_free(building);
}

static void build(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Building *building = data;
    GError *error = NULL;
    HopStage *stage = hop_stage_new(building->map, building->before, &error);
    if (stage)
        g_task_return_pointer(task, stage, (GDestroyNotify)hop_stage_unref);
    else
        g_task_return_error(task, error);
}

/* The game goes on in the new stage, or else in the one that it had. */
static void follow_stage(HopPlayer *player, const GError *error)
{
    g_free(player->fault);
    player->fault = error ? g_strdup(error->message) : NULL;
    if (player->session->stage != player->stage)
        hop_session_set_stage(player->session, player->stage);
}

static void on_built(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(HopCanvas) canvas = data;
    HopPlayer *player = hop_player_of(canvas);
    const Building *building = g_task_get_task_data(G_TASK(result));
    player->is_building = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(canvas));
    if (building->map != player->tried || (player->stage && player->stage->map == building->map))
        return;
    g_autoptr(GError) error = NULL;
    HopStage *stage = g_task_propagate_pointer(G_TASK(result), &error);
    if (stage || !player->session)
        take_stage(player, stage);
    if (player->session)
        follow_stage(player, error);
}

void hop_player_update_stage_later(HopPlayer *player)
{
    if (player->is_building || player->tried == player->editor->map)
        return;
    player->is_building = TRUE;
    hop_replace(&player->tried, hop_ref(player->editor->map));
    Building building = {hop_ref(player->tried),
                         player->stage ? hop_stage_ref(player->stage) : NULL};
    /* Not the task's source, or the worker might be the one to drop the widget. */
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_built, g_object_ref(player->canvas));
    g_task_set_task_data(task, g_memdup2(&building, sizeof building), free_building);
    g_task_run_in_thread(task, build);
}

static void take_up_edits(HopPlayer *player)
{
    if (player->tried == player->editor->map)
        return;
    if (player->stage->world->level.n_things > MANY_THINGS) {
        hop_player_update_stage_later(player);
        return;
    }
    g_autoptr(GError) error = NULL;
    hop_player_update_stage(player, &error);
    follow_stage(player, error);
}

static void notify(HopPlayer *player);

static void notice_win(HopPlayer *player)
{
    if (player->has_won != (player->session->game.body.status == HOP_STATUS_WON))
        notify(player);
}

static gboolean on_frame(GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
    HopPlayer *player = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    gint64 passed = player->frame_time ? now - player->frame_time : 0;
    player->frame_time = now;
    player->elapsed += passed;
    take_up_edits(player);
    hop_session_advance(player->session, passed);
    gtk_widget_queue_draw(canvas);
    if (hop_session_is_idle(player->session))
        player->tick = 0;
    gboolean goes_on = player->tick != 0;
    notice_win(player);
    return goes_on;
}

/* The clock runs only while there is something to see. */
static void notify(HopPlayer *player)
{
    const HopSession *session = player->session;
    gboolean runs = session && !hop_session_is_idle(session);
    if (runs && !player->tick) {
        player->frame_time = 0;
        player->tick =
            gtk_widget_add_tick_callback(GTK_WIDGET(player->canvas), on_frame, player, NULL);
    } else if (!runs && player->tick) {
        gtk_widget_remove_tick_callback(GTK_WIDGET(player->canvas), player->tick);
        player->tick = 0;
    }
    player->has_won = session && session->game.body.status == HOP_STATUS_WON;
    hop_editor_notify(player->editor, HOP_CHANGED_PLAY);
}

static void keep_run(HopPlayer *player)
{
    const HopSession *session = player->session;
    if (!session || (player->trail && session->inputs->len < SHORTEST_RUN))
        return;
    forget_run(player);
    player->trail = g_array_copy(session->trail);
    player->inputs =
        g_byte_array_append(g_byte_array_new(), session->inputs->data, session->inputs->len);
    player->replayable = session->replayable;
}

static void let_go(HopPlayer *player)
{
    memset(player->held, 0, sizeof player->held);
    hop_session_set_keys(player->session, 0);
    if (player->session->rewinding)
        hop_player_set_rewinding(player, FALSE);
}

void hop_player_start(HopPlayer *player, const HopVec *point)
{
    keep_run(player);
    end_session(player);
    player->session = hop_session_new(player->stage, point);
    player->is_waiting = player->is_watching = FALSE;
    player->elapsed = 0;
    g_clear_pointer(&player->fault, g_free);
    let_go(player);
    hop_canvas_set_playing(player->canvas, TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(player->canvas));
    notify(player);
}

void hop_player_watch(HopPlayer *player, GByteArray *inputs)
{
    g_autoptr(GByteArray) kept = g_byte_array_ref(inputs); /* they may be the last run's */
    hop_player_start(player, NULL);
    hop_session_watch(player->session, kept);
    player->is_watching = TRUE;
}

void hop_player_stop(HopPlayer *player)
{
    if (!player->session)
        return;
    keep_run(player);
    hop_canvas_show_instead(player->canvas, NULL);
    end_session(player);
    hop_canvas_set_playing(player->canvas, FALSE);
    notify(player);
}

void hop_player_restart(HopPlayer *player)
{
    keep_run(player);
    take_up_edits(player);
    hop_session_restart(player->session);
    player->is_watching = FALSE;
    hop_player_set_paused(player, FALSE);
}

void hop_player_step(HopPlayer *player)
{
    take_up_edits(player);
    hop_session_step(player->session);
    hop_player_set_paused(player, TRUE);
}

void hop_player_set_paused(HopPlayer *player, gboolean paused)
{
    player->session->paused = paused;
    player->is_waiting = FALSE;
    notify(player);
}

void hop_player_set_slow(HopPlayer *player, gboolean slow)
{
    player->session->slow = slow;
    notify(player);
}

void hop_player_set_rewinding(HopPlayer *player, gboolean rewinding)
{
    player->session->rewinding = rewinding;
    notify(player);
}

gboolean hop_player_hold(HopPlayer *player, guint code, HopButtons buttons)
{
    gboolean was_held = FALSE;
    HopButtons all = 0;
    for (int i = 0; i < HOP_MAX_HELD_KEYS; i++) {
        if (player->held[i].code == code) {
            was_held |= player->held[i].buttons != 0;
            player->held[i].buttons = 0;
        }
        if (buttons && !player->held[i].buttons) {
            player->held[i].code = code;
            player->held[i].buttons = buttons;
            buttons = 0;
        }
        all |= player->held[i].buttons;
    }
    hop_session_set_keys(player->session, all & ~HOP_NO_BUTTON);
    return was_held;
}

void hop_player_wait(HopPlayer *player)
{
    let_go(player);
    if (hop_session_is_idle(player->session))
        return;
    player->session->paused = player->is_waiting = TRUE;
    notify(player);
}

void hop_player_prepare(HopPlayer *player)
{
    /* First the camera: under a held button, its move paints. */
    hop_picture_update(&player->picture, player->session, player->editor->camera.view);
    hop_canvas_set_camera(player->canvas, player->picture.camera);
    take_up_edits(player);
    if (player->picture.stage != player->session->stage) {
        hop_picture_update(&player->picture, player->session, player->editor->camera.view);
        hop_canvas_set_camera(player->canvas, player->picture.camera);
    }
    hop_canvas_show_instead(player->canvas, player->picture.scenery);
}
