/* What to draw of a session, between two ticks. The scenery is an ordinary map, for the ordinary
 * painter and its caches: a copy of the played one in which, as they come into view, what was
 * collected is gone and what was used has its other tile. All that moves is taken out of it and
 * listed as sprites, to be drawn on top. */
#pragma once

#include "engine/camera.h"
#include "model/figure.h"
#include "play/session.h"

/* Starts zeroed. */
typedef struct {
    /* Its corner and the hero's both lie on whole pixels of the screen. */
    HopCamera camera;
    /* The part of the map to show; draw bars outside it. It is the game's own view where more would
     * give too much away, and else ends where the map does. */
    HopBox frame;
    HopMap *scenery; /* draw its tile and text objects, but not the outlines of other objects */
    GArray *sprites; /* of HopFigure, back to front */
    gboolean has_hero;
    HopBox hero; /* the body; stand the picture on the middle of its bottom edge */
    HopHeroPose pose;
    gint64 milliseconds; /* of play, for animated tiles */

    HopStage *stage; /* that the scenery was made from */
} HopPicture;

/* `screen` is the size of the canvas. */
void hop_picture_update(HopPicture *picture, HopSession *session, HopVec screen);
void hop_picture_clear(HopPicture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopPicture, hop_picture_clear)

/* The parts, back to front, of the cannon that is the stage's thing of this number, as aimed. Gives
 * how many there are: two if it has a barrel of its own. */
int hop_cannon_get_figures(const HopStage *stage, int number, HopFixed angle, HopFigure parts[2]);

/* For a collision overlay, find the pieces in view with hop_near_find() in this scene. */
static inline HopScene hop_session_scene(HopSession *session)
{
    return hop_body_scene(session->stage->world, &session->history, &session->game.body);
}
