/* The game of one canvas: it keeps a session in step with the frame clock and with the map being
 * edited, and remembers the last run. Read its members freely. Starting, stopping, pausing and
 * winning are notified as HOP_CHANGED_PLAY. */
#pragma once

#include "app/canvas.h"
#include "play/picture.h"

#define HOP_MAX_HELD_KEYS 16
/* Held by a key that is no button, so that its repeats can be told from presses. */
#define HOP_NO_BUTTON (1 << 7)

typedef struct {
    HopCanvas *canvas;
    HopEditor *editor;
    HopStage *stage; /* of the latest version of the map that could be played; or NULL */

    HopSession *session; /* NULL while editing */
    HopPicture picture;
    gboolean is_waiting; /* paused by losing the focus, until a key is pressed */
    gboolean is_watching;
    gboolean has_met_roles; /* the roles sheet was accepted, so Play opens it no more */
    char *fault;            /* why the game goes on without the latest edit; or NULL */
    gint64 elapsed;         /* microseconds for which it has run, rewound or not */

    GArray *trail;      /* of the last run, as in HopSession; or NULL */
    GByteArray *inputs; /* likewise */
    gboolean replayable;

    /* Private. */
    HopMap *tried; /* the last map that a stage was made of, or failed for */
    gboolean is_building, has_won;
    guint tick;
    gint64 frame_time;
    struct {
        guint code;
        HopButtons buttons;
    } held[HOP_MAX_HELD_KEYS];
} HopPlayer;

HopPlayer *hop_player_of(HopCanvas *canvas);

/* Makes `stage` that of the map as it is now. */
gboolean hop_player_update_stage(HopPlayer *player, GError **error);
/* The same on another thread; a running game goes on in it, and the canvas is redrawn. */
void hop_player_update_stage_later(HopPlayer *player);

/* These two need a current stage. `point` is as for hop_session_new(). */
void hop_player_start(HopPlayer *player, const HopVec *point);
void hop_player_watch(HopPlayer *player, GByteArray *inputs);
void hop_player_stop(HopPlayer *player);

/* The rest is only for while it plays. */
void hop_player_restart(HopPlayer *player);
void hop_player_step(HopPlayer *player); /* pauses, and goes on by a tick */
void hop_player_set_paused(HopPlayer *player, gboolean paused);
void hop_player_set_slow(HopPlayer *player, gboolean slow);
void hop_player_set_rewinding(HopPlayer *player, gboolean rewinding);
/* A key, known by its code, holds these buttons from now on; none lets it go. Gives whether it held
 * any before. */
gboolean hop_player_hold(HopPlayer *player, guint code, HopButtons buttons);
void hop_player_wait(HopPlayer *player); /* lets go of all, and pauses until the next key */

/* Before a frame is drawn: takes up edits, and brings the picture and the camera up to date. */
void hop_player_prepare(HopPlayer *player);
