/* The camera that the editor and the game share: which part of the map a view shows, and how large.
 * It is a plain value. Screen and world coordinates are both HopFixed pixels, and products are
 * taken in 128 bits, so it is as exact millions of pixels out as at the origin. */
#pragma once

#include "shape.h"

/* Screen pixels to a map pixel, in 1/2^32: a HopFixed would step by 3% at the smallest zoom. */
typedef int64_t HopZoom;

#define HOP_ZOOM_ONE ((HopZoom)1 << 32)
#define HOP_ZOOM_MIN (HOP_ZOOM_ONE / 2048)
#define HOP_ZOOM_MAX (HOP_ZOOM_ONE * 64)
/* For callers that have floating point. */
#define HOP_ZOOM(real) ((HopZoom)((real)*4294967296.0 + 0.5))
#define HOP_ZOOM_REAL(zoom) ((double)(zoom) / 4294967296.0)

typedef struct {
    HopVec position; /* the world point at the view's top left corner */
    HopVec view;     /* the view's size on the screen */
    HopZoom zoom;
} HopCamera;

/* At the origin and at 100%. */
HopCamera hop_camera_make(HopVec view);

HopVec hop_camera_to_world(const HopCamera *camera, HopVec screen);
HopVec hop_camera_to_screen(const HopCamera *camera, HopVec world);
/* The part of the world in view. */
HopBox hop_camera_visible(const HopCamera *camera);

/* Moves the view by a distance on the screen: positive x shows more of the right. */
void hop_camera_pan(HopCamera *camera, HopVec screen_distance);
/* Sets the zoom, within its limits, and keeps what is under a screen point there. */
void hop_camera_zoom_about(HopCamera *camera, HopZoom zoom, HopVec screen);
void hop_camera_centre_on(HopCamera *camera, HopVec world);
/* Centres a box and zooms until it fills the view, less a margin on the screen at each side. */
void hop_camera_fit(HopCamera *camera, HopBox box, HopFixed margin);
/* Keeps the view within bounds; along an axis on which they are the smaller, centres them. */
void hop_camera_clamp(HopCamera *camera, HopBox bounds);
