/* The custom properties that a role gives a meaning to, described as play settings are, so that the
 * inspector can offer them and refuse what is out of range. */
#pragma once

#include "engine/world.h"
#include "play/settings.h"

/* Those that can follow a path. */
#define HOP_ROLES_RIDER (HOP_ROLES(PLATFORM) | HOP_ROLES(HAZARD) | HOP_ROLES(ENEMY))

typedef struct {
    HopRoles roles;
    HopPropertyType type; /* how the inspector stores it, where the setting's type is text */
    HopSetting setting;   /* its group and modes are unused */
} HopRoleSetting;

/* Ended by no roles. A name may come more than once, for different roles. */
extern const HopRoleSetting hop_role_settings[];

/* As HopSettings holds its values. */
typedef struct {
    HopFixed speed, angle, range, interval, gravity, height;
    int64_t wrap, deadly;
} HopRoleValues;

/* Gives the text of a property, or NULL. */
typedef const char *(*HopPropertySource)(const char *name, gconstpointer data);

gboolean hop_role_read_values(HopRole role, HopPropertySource source, gconstpointer data,
                              HopVec cell, HopRoleValues *values, GError **error);
