/* Rows of premultiplied pixels laid over others, by the compositing rules of SVG. */
#pragma once

#include "model/layer.h"

/* Multiplies each pixel of `from` by `ink` on the way. */
void hop_blend_row(guint32 *to, const guint32 *from, int count, guint32 ink, HopBlend blend);
