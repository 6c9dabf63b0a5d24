/* Objects: the things on a map that are not bound to its grid. */
#pragma once

#include "model/cells.h"
#include "model/record.h"

typedef enum {
    HOP_SHAPE_RECTANGLE, /* also a tile object, which has a cell */
    HOP_SHAPE_ELLIPSE,
    HOP_SHAPE_CAPSULE,
    HOP_SHAPE_POINT,
    HOP_SHAPE_POLYGON,
    HOP_SHAPE_POLYLINE,
    HOP_SHAPE_TEXT,
} HopShapeKind;

extern const char *const hop_shape_names[];

typedef struct {
    HopNode node;
    gsize length;
    HopPoint at[]; /* from the object's position */
} HopPoints;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopPoints, hop_unref)

HopPoints *hop_points_new(const HopPoint *points, gsize length);

typedef enum { HOP_TEXT_LEFT, HOP_TEXT_CENTER, HOP_TEXT_RIGHT, HOP_TEXT_JUSTIFY } HopTextAlign;
typedef enum { HOP_TEXT_TOP, HOP_TEXT_MIDDLE, HOP_TEXT_BOTTOM } HopTextAnchor;

typedef struct {
    HOP_RECORD;
    const char *text, *font;
    int pixel_size;
    gboolean wrap;
    HopColor color;
    gboolean bold, italic, underline, strikeout, kerning;
    HopTextAlign align;
    HopTextAnchor anchor;
} HopText;
HOP_DECLARE_RECORD(HopText, text)

typedef struct HopTemplate HopTemplate;

/* In an instance of a template the members hold the values in force, and those that are given are
 * its overrides; `shape` stands for the points and the text too. Its properties are its own only.
 */
typedef struct {
    HOP_RECORD;
    int id;
    HopCell cell; /* always counted from the map's tilesets */
    const char *template_path, *name, *type;
    double x, y, width, height, rotation, opacity;
    gboolean visible;
    HopShapeKind shape;
    HopPoints *points;
    HopText *text;
    HopTemplate *base; /* NULL if there is no template, or its file is missing */
} HopObject;
HOP_DECLARE_RECORD(HopObject, object)

struct HopTemplate {
    HOP_RECORD;
    const char *source;
    struct HopTileset *tileset; /* whose first tile is 1 in the object's cell */
    HopObject *object;
};
HOP_DECLARE_RECORD(HopTemplate, template)
