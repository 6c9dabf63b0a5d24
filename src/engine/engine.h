/* All that a game needs of the engine, from C or C++. Installed as <tilehop/engine.h>. */
#pragma once

#ifdef __cplusplus
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" /* for C's compound literals */
extern "C" {
#endif

#include "game.h"

#ifdef __cplusplus
}
#pragma GCC diagnostic pop
#endif
