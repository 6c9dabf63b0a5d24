/* Layers. The four kinds share one struct, and each has a table of the fields that apply to it. */
#pragma once

#include "model/image.h"
#include "model/object.h"

typedef enum {
    HOP_LAYER_TILES,
    HOP_LAYER_OBJECTS,
    HOP_LAYER_IMAGE,
    HOP_LAYER_GROUP,
    HOP_N_LAYER_KINDS
} HopLayerKind;

typedef enum {
    HOP_BLEND_NORMAL,
    HOP_BLEND_ADD,
    HOP_BLEND_MULTIPLY,
    HOP_BLEND_SCREEN,
    HOP_BLEND_OVERLAY,
    HOP_BLEND_DARKEN,
    HOP_BLEND_LIGHTEN,
    HOP_BLEND_COLOR_DODGE,
    HOP_BLEND_COLOR_BURN,
    HOP_BLEND_HARD_LIGHT,
    HOP_BLEND_SOFT_LIGHT,
    HOP_BLEND_DIFFERENCE,
    HOP_BLEND_EXCLUSION,
} HopBlend;

typedef enum { HOP_DRAW_TOP_DOWN, HOP_DRAW_BY_INDEX } HopDrawOrder;
typedef enum { HOP_ENCODING_CSV, HOP_ENCODING_BASE64, HOP_ENCODING_XML } HopEncoding;
typedef enum {
    HOP_COMPRESSION_NONE,
    HOP_COMPRESSION_ZLIB,
    HOP_COMPRESSION_GZIP,
    HOP_COMPRESSION_ZSTD
} HopCompression;

#define HOP_NO_TINT 0xffffffff

typedef struct {
    HOP_RECORD;
    HopLayerKind kind;
    int id; /* unique in the map, and how everything refers to a layer */
    const char *name, *class_name;
    int x, y; /* in cells; only old Tiled maps have them */
    gboolean visible, locked;
    double opacity;
    HopColor tint;
    HopBlend blend;
    double offset_x, offset_y, parallax_x, parallax_y;

    HopCells *cells;
    int width, height; /* only where Tiled's file gave it another size than the map's */
    HopEncoding encoding;
    HopCompression compression;

    HopList *objects; /* of HopObject */
    HopColor color;
    HopDrawOrder draw_order;

    HopImage *image;
    gboolean repeat_x, repeat_y;

    HopList *layers; /* of HopLayer, bottom first */
} HopLayer;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopLayer, hop_unref)

extern HopSchema hop_layer_schemas[HOP_N_LAYER_KINDS]; /* named as Tiled's elements */

HopLayer *hop_layer_new(HopLayerKind kind);
int hop_layer_find_object(const HopLayer *layer, int id); /* its index, or -1 */
