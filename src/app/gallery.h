/* The way in while no level is open, and a dialog otherwise: recent levels and samples, as
 * pictures. */
#pragma once

#include "app/window.h"

#define HOP_TYPE_GALLERY hop_gallery_get_type()
G_DECLARE_FINAL_TYPE(HopGallery, hop_gallery, HOP, GALLERY, AdwBin)

void hop_gallery_install(HopWindow *window);
