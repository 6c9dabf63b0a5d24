/* The values of the model's enumerations in the user's words. Files keep Tiled's. */
#pragma once

/* Such as “Top left” for "topleft". A name that it does not know comes back as it is. */
const char *hop_choice_get_label(const char *name);
