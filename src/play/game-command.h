/* The command that starts a designer's own game. It is split into words as a shell would split it,
 * and only then given the level and the place, so no file's name can ever become a part of it. */
#pragma once

#include "model/geometry.h"

/* In each word %f stands for the file, %x and %y for the place, and %% for a percent sign. A
 * command with none of the three gets them as its last arguments. */
GStrv hop_game_command_expand(const char *command, const char *path, HopPoint place,
                              GError **error);
