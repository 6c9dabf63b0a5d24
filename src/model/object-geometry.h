/* Where an object lies, in pixels before its layer's offset: with its alignment, its tileset's
 * offset, the grid's projection and its rotation. Drawing, picking and handles all start here. */
#pragma once

#include "model/geometry.h"

/* An object's own space, in which its position is (0, 0) and its sides are upright. */
typedef struct {
    HopPoint origin, across, down; /* the pixel of (0, 0), and what a step in x and in y adds */
    HopArea box;                   /* the object in that space; around the points of a polygon */
} HopPose;

HopPose hop_object_pose(const HopMap *map, const HopObject *object);
HopPoint hop_pose_to_pixel(const HopPose *pose, HopPoint own);
HopPoint hop_pose_from_pixel(const HopPose *pose, HopPoint pixel);
HopArea hop_pose_bounds(const HopPose *pose); /* of its box, in pixels */

/* The size of a cell's art; that of the grid, if the art is missing. */
HopPoint hop_map_tile_size(const HopMap *map, HopCell cell);

/* For the engine's hit tests. It fills `points`, an array of HopVec, and points into it. A point
 * object is one point, so test it against a box about the pointer. */
HopOutline hop_object_outline(const HopMap *map, const HopObject *object, GArray *points);

/* Holds all of it; a turned ellipse or polygon with room to spare. */
HopArea hop_object_bounds(const HopMap *map, const HopObject *object);
