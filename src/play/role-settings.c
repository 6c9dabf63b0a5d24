#include "play/role-settings.h"

#include "model/error.h"
#include "model/roles.h"

#define MILLI(value) ((int64_t)((value)*1000))
#define ROW(roles, member, type, scale, initial, min, max, ...)                                    \
    {                                                                                              \
        roles, HOP_PROPERTY_STRING,                                                                \
        {                                                                                          \
#member, offsetof(HopRoleValues, member), HOP_SETTING_##type, HOP_SCALE_##scale,       \
                MILLI(initial), MILLI(min), MILLI(max), .label = __VA_ARGS__                       \
        }                                                                                          \
    }
#define TEXT(roles, name, stored, text)                                                            \
    {                                                                                              \
        roles, HOP_PROPERTY_##stored,                                                              \
        {                                                                                          \
            name, .type = HOP_SETTING_TEXT, .label = (text)                                        \
        }                                                                                          \
    }

const HopRoleSetting hop_role_settings[] = {
    ROW(HOP_ROLES_RIDER | HOP_ROLES(BALL), speed, NUMBER, NONE, 0, -20000, 20000, N_("Speed"),
        N_("px/s")),
    TEXT(HOP_ROLES_RIDER, "path", OBJECT, N_("Path")),
    ROW(HOP_ROLES(ENEMY), range, NUMBER, WIDTH, 0, 0, 32767, N_("Patrol range (0: any)"),
        N_("tiles")),
    ROW(HOP_ROLES(ENEMY), angle, NUMBER, NONE, 0, -360, 360, N_("Patrol direction, from above"),
        N_("degrees")),
    ROW(HOP_ROLES(BALL), angle, NUMBER, NONE, 45, -360, 360, N_("Direction"), N_("degrees")),
    ROW(HOP_ROLES(BALL), wrap, SWITCH, NONE, 0, 0, 1, N_("Wraps at the edges")),
    ROW(HOP_ROLES(BALL), deadly, SWITCH, NONE, 0, 0, 1, N_("Deadly")),
    ROW(HOP_ROLES(CANNON), angle, NUMBER, NONE, 0, 0, 80, N_("Angle"), N_("degrees")),
    ROW(HOP_ROLES(CANNON), speed, NUMBER, NONE, 10, -100, 100, N_("Speed"), N_("px per 0.1 s")),
    ROW(HOP_ROLES(CANNON), interval, NUMBER, NONE, 0, 0, 3600,
        N_("Fires every (0: the player fires)"), N_("s")),
    ROW(HOP_ROLES(CANNON), gravity, NUMBER, NONE, -1, -1, 1000000,
        N_("Gravity on shots (-1: the level’s)"), N_("px/s²")),
    TEXT(HOP_ROLES(CANNON), HOP_BARREL_TILE_PROPERTY, INT, N_("Tile of the barrel")),
    ROW(HOP_ROLES(SPRING), height, NUMBER, HEIGHT, 0, 0, 200, N_("Height (0: the level’s)"),
        N_("tiles")),
    TEXT(HOP_ROLES(KEY) | HOP_ROLES(DOOR), "lock", STRING, N_("Lock")),
    TEXT(HOP_ROLES(EXIT), HOP_EXIT_PROPERTY, FILE, N_("Leads to")),
    TEXT(HOP_ROLES(CHECKPOINT) | HOP_ROLES(SPRING) | HOP_ROLES(TARGET) | HOP_ROLES(ENEMY) |
             HOP_ROLES(DOOR) | HOP_ROLES(COIN) | HOP_ROLES(KEY),
         HOP_USED_TILE_PROPERTY, INT, N_("Tile once used")),
    {0},
};

gboolean hop_role_read_values(HopRole role, HopPropertySource source, gconstpointer data,
                              HopVec cell, HopRoleValues *values, GError **error)
{
    *values = (HopRoleValues){0};
    for (const HopRoleSetting *row = hop_role_settings; row->roles; row++) {
        const HopSetting *setting = &row->setting;
        if (!(row->roles >> role & 1) || setting->type == HOP_SETTING_TEXT)
            continue;
        int64_t *value = G_STRUCT_MEMBER_P(values, setting->offset);
        const char *text = source(setting->name, data);
        *value = hop_setting_initial(setting, cell);
        if (text && !hop_setting_parse(setting, text, cell, value, error))
            return FALSE;
    }
    return TRUE;
}
