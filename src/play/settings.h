/* Play settings as a map holds them: custom properties of the project, overridden by the map's own.
 * A number that is counted in tiles may be given in pixels instead, as "200px". */
#pragma once

#include "engine/settings.h"
#include "model/map.h"

HopVec hop_map_cell_size(const HopMap *map);

/* Gives the value as HopSettings holds it. The error names the setting and what it takes. */
gboolean hop_setting_parse(const HopSetting *setting, const char *text, HopVec cell, int64_t *value,
                           GError **error);
/* Checks the text, and puts it among properties with the type that suits it. */
gboolean hop_setting_store(const HopSetting *setting, const char *text, HopVec cell,
                           HopList **properties, GError **error);
/* Finds a setting by the name that a user typed. The error lists the names. */
const HopSetting *hop_setting_lookup(const char *name, GError **error);

/* The text in force for a setting, or NULL if it is at its default. */
const char *hop_map_get_setting(const HopMap *map, const char *name);
gboolean hop_map_read_settings(const HopMap *map, HopSettings *settings, GError **error);
HopMode hop_map_get_mode(const HopMap *map); /* also where other settings are at fault */

/* The reverse of parsing, but with no "px" after a number of pixels. */
char *hop_setting_to_text(const HopSetting *setting, int64_t value, HopVec cell,
                          gboolean in_pixels);

/* The text has to be valid. A value for the project takes the place of the map's own. NULL removes
 * the value in force, wherever that is. */
void hop_map_set_setting(HopMap *map, const HopSetting *setting, const char *text,
                         gboolean for_project);
/* For the map alone, it also overrides whatever else the project sets. */
void hop_map_apply_preset(HopMap *map, const HopPreset *preset, gboolean for_project);
