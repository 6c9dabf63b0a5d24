/* Keeps each open level in step with the images, tilesets and templates that it has on disk, and
 * knows which art is missing. */
#pragma once

#include "app/window.h"

void hop_art_watch_install(HopWindow *window);

/* The paths of the tilesets, and then of the images, that were not there when last looked for. */
const char *const *hop_document_get_missing_art(HopDocument *document);

/* As edit/reload.h means it. */
gboolean hop_document_is_by_place(HopDocument *document);
