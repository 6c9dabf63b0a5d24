#include "play/session.h"

#include "engine/place.h"

#define KEYFRAME_TICKS 32
#define SLOW_FACTOR 4
#define REWIND_FACTOR 2
/* After a stall the game goes on from where it was, rather than race to catch up. */
#define LONGEST_FRAME (G_USEC_PER_SEC / 4)
/* Time is counted so that a microsecond of slow motion is a whole number. */
#define TICK ((gint64)G_USEC_PER_SEC * SLOW_FACTOR)

static void mark_trail(HopSession *session, HopEvents events)
{
    HopVec centre = hop_body_centre(session->stage->world, &session->game.body);
    HopTrailPoint point = {(float)HOP_REAL(centre.x), (float)HOP_REAL(centre.y), events};
    g_array_append_val(session->trail, point);
}

static void restart_keyframes(HopSession *session)
{
    g_array_set_size(session->keyframes, 0);
    g_array_append_val(session->keyframes, session->game);
}

/* Outside its walls a body would be stuck, or die at once and for ever. */
static HopVec bring_inside(const HopLevel *level, HopVec point)
{
    HopBox bounds = level->bounds;
    if (!level->settings.walls)
        return point;
    return (HopVec){hop_clamp(point.x, bounds.x, bounds.x + bounds.w - 1),
                    hop_clamp(point.y, bounds.y, bounds.y + bounds.h - 1)};
}

void hop_session_restart(HopSession *session)
{
    const HopWorld *world = session->stage->world;
    HopVec start = world->start;
    if (session->from_point) {
        HopVec point = bring_inside(&world->level, session->point);
        HopBox box = hop_place_body(world, (HopBox){point.x, point.y});
        start = (HopVec){box.x, box.y};
    }
    hop_history_clear(&session->history);
    session->before = session->game = hop_game_make(world, start);
    session->replayable = !session->from_point;
    session->owed = 0;
    g_clear_pointer(&session->script, g_byte_array_unref);
    g_byte_array_set_size(session->inputs, 0);
    g_array_set_size(session->trail, 0);
    mark_trail(session, 0);
    restart_keyframes(session);
}

HopSession *hop_session_new(HopStage *stage, const HopVec *point)
{
    HopSession *session = g_new(HopSession, 1);
    *session = (HopSession){
        .stage = hop_stage_ref(stage),
        .inputs = g_byte_array_new(),
        .trail = g_array_new(FALSE, FALSE, sizeof(HopTrailPoint)),
        .keyframes = g_array_new(FALSE, FALSE, sizeof(HopGame)),
        .from_point = point != NULL,
        .point = point ? *point : (HopVec){0},
    };
    hop_session_restart(session);
    return session;
}

void hop_session_free(HopSession *session)
{
    hop_history_clear(&session->history);
    hop_stage_unref(session->stage);
    g_byte_array_unref(session->inputs);
    g_array_unref(session->trail);
    g_array_unref(session->keyframes);
    g_clear_pointer(&session->script, g_byte_array_unref);
    g_free(session);
}

void hop_session_watch(HopSession *session, GByteArray *inputs)
{
    /* They may be the session's own. */
    GByteArray *script = g_byte_array_append(g_byte_array_new(), inputs->data, inputs->len);
    session->from_point = FALSE;
    hop_session_restart(session);
    session->script = script;
}

void hop_session_set_stage(HopSession *session, HopStage *stage)
{
    g_autoptr(HopStage) old = session->stage;
    session->stage = hop_stage_ref(stage);
    hop_game_adopt(old->world, stage->world, &session->history, &session->game);
    session->replayable = FALSE;
    restart_keyframes(session);
}

void hop_session_set_keys(HopSession *session, HopButtons keys)
{
    HopButtons pressed = keys & ~session->keys;
    /* Decided at the press, or up that is still held at the top of a ladder would jump. */
    if (pressed & HOP_INPUT_UP)
        session->up_jumps = hop_game_up_is_free(session->stage->world, &session->game);
    session->tapped |= pressed;
    session->keys = keys;
}

static HopButtons next_input(HopSession *session)
{
    HopButtons keys = session->keys | session->tapped;
    session->tapped = 0;
    if (session->script && session->inputs->len < session->script->len)
        return session->script->data[session->inputs->len];
    g_clear_pointer(&session->script, g_byte_array_unref);
    return keys & HOP_INPUT_UP && session->up_jumps ? keys | HOP_INPUT_JUMP : keys;
}

HopEvents hop_session_step(HopSession *session)
{
    session->before = session->game;
    if (session->game.body.status == HOP_STATUS_WON)
        return 0;
    HopButtons input = next_input(session);
    HopEvents events =
        hop_game_step(session->stage->world, &session->history, &session->game, input);
    g_byte_array_append(session->inputs, &input, 1);
    mark_trail(session, events);
    if (session->game.body.tick % KEYFRAME_TICKS == 0)
        g_array_append_val(session->keyframes, session->game);
    if (events & HOP_EVENT_RESPAWN)
        session->before = session->game;
    session->blend = HOP_ONE;
    return events;
}

void hop_session_rewind(HopSession *session, guint ticks)
{
    const HopGame *keyframes = (HopGame *)session->keyframes->data;
    guint tick = hop_max((gint64)session->game.body.tick - ticks, keyframes[0].body.tick);
    guint kept = session->keyframes->len;
    while (keyframes[kept - 1].body.tick > tick)
        kept--;
    session->game = keyframes[kept - 1];
    while (session->game.body.tick < tick)
        hop_game_step(session->stage->world, &session->history, &session->game,
                      session->inputs->data[session->game.body.tick]);
    session->before = session->game;
    session->tapped = 0;
    g_array_set_size(session->keyframes, kept);
    g_byte_array_set_size(session->inputs, tick);
    g_array_set_size(session->trail, tick + 1);
}

gboolean hop_session_is_idle(const HopSession *session)
{
    return !session->rewinding &&
           (session->paused || session->before.body.status == HOP_STATUS_WON);
}

HopEvents hop_session_advance(HopSession *session, gint64 microseconds)
{
    if (hop_session_is_idle(session))
        return 0;
    session->owed += CLAMP(microseconds, 0, LONGEST_FRAME) * HOP_TICKS_PER_SECOND *
                     (session->slow ? 1 : SLOW_FACTOR) * (session->rewinding ? REWIND_FACTOR : 1);
    guint ticks = session->owed / TICK;
    session->owed %= TICK;
    HopEvents events = 0;
    if (session->rewinding)
        hop_session_rewind(session, ticks);
    else
        while (ticks--)
            events |= hop_session_step(session);
    session->blend = session->owed * HOP_ONE / TICK;
    return events;
}
