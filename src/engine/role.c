#include "role.h"

const char *const hop_role_names[HOP_N_ROLES + 1] = {
    "none",     "solid", "one-way",    "ladder", "water",  "hazard", "spring",
    "start",    "goal",  "checkpoint", "coin",   "key",    "door",   "exit",
    "platform", "enemy", "ball",       "cannon", "target",
};
