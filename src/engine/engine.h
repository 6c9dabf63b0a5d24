/* All that a game needs of the engine, from C or C++. Installed as <tilehop/engine.h>. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "game.h"

#ifdef __cplusplus
}
#endif
