/* A widget's picture, drawn on another thread so that it cannot hold the window.
 *
 * The widget waits a moment for it, which is nearly always enough. If it is late, the last picture
 * stands in, moved and scaled to fit, and the widget is drawn again when the new one is done. */
#pragma once

#include "engine/camera.h"
#include "model/geometry.h"

#include <gtk/gtk.h>

/* A job holds what is to be drawn and what came of it. One thread has it at a time. */
typedef struct {
    void (*draw)(gpointer job);                        /* on any thread */
    void (*show)(gpointer job, GtkSnapshot *snapshot); /* after that, on the main one */
    GDestroyNotify free;
} HopEaselFuncs;

/* Where the origin of a picture's subject is in the widget, and how large that is drawn. */
typedef struct {
    HopPoint origin;
    double zoom;
} HopFraming;

/* With the origin on the nearest whole pixel, as a map is drawn. */
HopFraming hop_framing_of_camera(const HopCamera *camera);

/* Shows an image surface at the origin, and is quick to scale when it has to stand in. */
GskRenderNode *hop_easel_make_node(cairo_surface_t *image);

typedef struct HopEasel HopEasel;

HopEasel *hop_easel_new(gpointer widget, const HopEaselFuncs *funcs, gpointer job);
void hop_easel_free(HopEasel *easel); /* and the job; it does not wait for one that is late */

/* The job, to fill in for the next picture; NULL while the last is still being drawn. */
gpointer hop_easel_get_job(HopEasel *easel);

/* Draws that job. FALSE if it is late, which it cannot be with `at_once`. */
gboolean hop_easel_draw(HopEasel *easel, HopFraming framing, gboolean at_once);

/* Appends the newest picture, if there is one. */
void hop_easel_snapshot(HopEasel *easel, GtkSnapshot *snapshot, HopFraming framing);

/* Before the program ends, which would take cairo from under a late worker. */
void hop_easel_wait_for_all(void);
