/* Aseprite's own files, which LDtk takes as atlases and gdk-pixbuf does not read. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* FALSE if the bytes are no such file. */
gboolean hop_aseprite_measure(GBytes *bytes, int *width, int *height);

/* The visible layers of the first frame, laid over each other. Measure it first. */
GdkPixbuf *hop_aseprite_decode(GBytes *bytes, GError **error);
