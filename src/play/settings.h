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

/* On the properties of a map or of a project. */
void hop_preset_apply(const HopPreset *preset, HopVec cell, HopList **properties);
