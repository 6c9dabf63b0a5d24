/* What a tile, a layer or an object does in play. Files hold a role by its name. */
#pragma once

typedef enum {
    HOP_ROLE_NONE, /* scenery */
    HOP_ROLE_SOLID,
    HOP_ROLE_ONE_WAY,
    HOP_ROLE_LADDER,
    HOP_ROLE_WATER,
    HOP_ROLE_HAZARD,
    HOP_ROLE_SPRING,
    HOP_ROLE_START,
    HOP_ROLE_GOAL,
    HOP_ROLE_CHECKPOINT,
    HOP_ROLE_COIN,
    HOP_ROLE_KEY,
    HOP_ROLE_DOOR,
    HOP_ROLE_EXIT,
    HOP_ROLE_PLATFORM,
    HOP_ROLE_ENEMY,
    HOP_ROLE_BALL,
    HOP_ROLE_CANNON,
    HOP_ROLE_TARGET,
    HOP_N_ROLES,
} HopRole;

/* By role, and ended by NULL. Scenery is "none". */
extern const char *const hop_role_names[HOP_N_ROLES + 1];
