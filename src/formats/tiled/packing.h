/* Cells as little-endian bytes, compressed or not, in base64. */
#pragma once

#include "formats/tiled/element.h"
#include "formats/tiled/style.h"

GBytes *hop_base64_decode(HopSpan text);

/* Exactly `count` cells, or an error; it never inflates more than that. */
HopCell *hop_cells_unpack(HopSpan text, HopCompression compression, gsize count, HopStyle *style,
                          GError **error);

/* `level` is the map's. `style` may have these very cells from when they were read. */
char *hop_cells_pack(const HopLayer *layer, HopRect area, int level, const HopStyle *style);
