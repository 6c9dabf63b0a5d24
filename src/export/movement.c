/* The numbers that another engine needs to move a body as Tilehop's does. */
#include "engine/input.h"
#include "engine/world.h"
#include "export/engines.h"
#include "model/value.h"
#include "play/settings.h"

static void append_setting(GString *text, const HopSetting *setting, int64_t value)
{
    if (setting->type == HOP_SETTING_CHOICE)
        g_string_append(text, setting->choices[value]);
    else if (setting->type == HOP_SETTING_SWITCH)
        g_string_append(text, value ? "true" : "false");
    else if (setting->type == HOP_SETTING_COUNT)
        hop_append_int(text, value);
    else
        hop_append_real(text,
                        (double)(gint64)(HOP_REAL(value) * 1000 + (value < 0 ? -0.5 : 0.5)) / 1000);
}

HopProperty *hop_map_dup_movement(const HopMap *map, GError **error)
{
    static const HopPropertyType types[] = {[HOP_SETTING_NUMBER] = HOP_PROPERTY_FLOAT,
                                            [HOP_SETTING_COUNT] = HOP_PROPERTY_INT,
                                            [HOP_SETTING_SWITCH] = HOP_PROPERTY_BOOL,
                                            [HOP_SETTING_CHOICE] = HOP_PROPERTY_STRING};
    HopVec cell = hop_map_cell_size(map);
    HopLevel level = {.cell_width = (int)hop_floor(cell.x),
                      .cell_height = (int)hop_floor(cell.y),
                      .bounds = {0, 0, cell.x, cell.y}};
    if (!hop_map_read_settings(map, &level.settings, error))
        return NULL;
    /* These two are mostly left for the engine to work out from the jump. */
    HopWorld *world = hop_world_new(&level, NULL);
    level.settings.gravity = world->tuning.gravity * HOP_TICKS_PER_SECOND * HOP_TICKS_PER_SECOND;
    level.settings.jump_speed = world->tuning.jump * HOP_TICKS_PER_SECOND;
    hop_world_free(world);

    HopProperty *movement = hop_property_new();
    HOP_SET_STRING(movement, name, "movement");
    HOP_SET(movement, type, HOP_PROPERTY_CLASS);
    for (const HopSetting *setting = hop_settings; setting->name; setting++) {
        if (setting->type == HOP_SETTING_TEXT)
            continue;
        g_autofree char *name = g_strdelimit(g_strdup(setting->name), "-", '_');
        g_autoptr(GString) value = g_string_new(NULL);
        append_setting(value, setting, *hop_setting_place(setting, &level.settings));
        hop_properties_set(&movement->properties, name, types[setting->type], value->str);
    }
    return movement;
}
