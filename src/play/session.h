/* A level being played, with no window: it turns frames of any length into fixed ticks, records the
 * keys, and can go back. Members are read directly; the functions write them. */
#pragma once

#include "engine/game.h"
#include "play/stage.h"

/* One for each tick of a run. A line is drawn through them, but not to one that is a respawn. */
typedef struct {
    float x, y; /* the body's centre, in map pixels */
    HopEvents events;
} HopTrailPoint;

typedef struct {
    HopStage *stage;
    HopHistory history;
    HopGame game, before; /* now and a tick ago; the picture lies between them */
    HopFixed blend;       /* how far from `before` to `game`, up to HOP_ONE */
    GByteArray *inputs;   /* the keys of every tick so far */
    GArray *trail;        /* of HopTrailPoint, by tick from 0; take a reference to keep it */
    GByteArray *script;   /* the inputs being watched, or NULL */
    /* Whether the inputs give this run on the map as it is now: it began at the start, and nothing
     * was edited on the way. */
    gboolean replayable;

    /* These may be written. Rewinding works while paused, too. */
    gboolean paused, slow, rewinding;

    /* Private. */
    GArray *keyframes;
    gint64 owed;
    HopButtons keys, tapped;
    gboolean up_jumps, from_point;
    HopVec point;
} HopSession;

/* With a point, the body starts in the cell there, and deaths return there. */
HopSession *hop_session_new(HopStage *stage, const HopVec *point);
void hop_session_free(HopSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopSession, hop_session_free)

void hop_session_restart(HopSession *session);
/* Restarts at the level's start and plays these inputs. At their end the player takes over. */
void hop_session_watch(HopSession *session, GByteArray *inputs);
/* Goes on in an edited map from the next tick. There is no rewinding to before this. */
void hop_session_set_stage(HopSession *session, HopStage *stage);

/* The keys held now. A press shorter than a tick still counts. Where up has no use, it jumps. */
void hop_session_set_keys(HopSession *session, HopButtons keys);
/* Lets time pass, and gives all that happened in it. */
HopEvents hop_session_advance(HopSession *session, gint64 microseconds);
/* One tick, also when paused. */
HopEvents hop_session_step(HopSession *session);
/* Goes back by up to so many ticks, and forgets them. */
void hop_session_rewind(HopSession *session, guint ticks);
/* Whether time passing would change nothing, so that no frames are needed. */
gboolean hop_session_is_idle(const HopSession *session);
