/* How a Tiled file was laid out. It is the `origin` of what was read from it, so that saving
 * changes only the lines that an edit is about, whichever Tiled wrote the file. */
#pragma once

#include "formats/format.h"

/* What a file says when it is not written back in its own style. */
#define HOP_FORMAT_VERSION "1.10"
#define HOP_TILED_VERSION "1.10.2"

typedef struct {
    HopNode node;
    gboolean is_json;
    gboolean has_crlf, has_byte_order_mark, has_last_newline;
    gboolean is_one_line;
    char *prolog;                   /* XML: all that comes before the root */
    char *indent;                   /* XML */
    gboolean has_size_first;        /* XML: a tile's image gives its size before its source */
    gboolean is_trimmed;            /* JSON: no line ends in a space */
    gboolean has_valueless_classes; /* JSON: an empty class is "" */
    gboolean has_flat_data;         /* JSON: a layer's cells are one line */
    gboolean has_keyed_lists;    /* JSON before 1.2: properties and tiles are objects, not arrays */
    gboolean has_number_version; /* JSON before 1.6 */
    gboolean has_empty_gids;     /* XML: an empty cell is <tile gid="0"/> */
    gboolean lacks_layer_ids, lacks_object_ids, lacks_type; /* the last of a JSON root */
    gboolean has_terrain;                                   /* as before 1.5 */

    GHashTable *spelled_defaults; /* the fields that it gave even at their default */

    /* Compressed cells as they came, as GBytes by the checksum of what they hold. No two
     * compressors give the same bytes, so what has not changed is written from here. */
    GHashTable *packed;
} HopStyle;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HopStyle, hop_unref)

HopStyle *hop_style_new(gboolean is_json); /* as today's Tiled writes */
HopStyle *hop_style_new_for_input(const HopInput *input);

/* NULL unless `origin` is the style of a file in this syntax. */
const HopStyle *hop_style_of(const HopNode *origin, gboolean is_json);

const char *hop_style_get_newline(const HopStyle *style);

int hop_minor_version(const char *version); /* 10 for "1.10" */
