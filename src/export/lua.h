/* Tiled's Lua layout: one table, with every key written even at its default. */
#pragma once

#include "formats/tiled/writer.h"

/* The tree has the shape of JSON's. A child with no name stands for its one attribute. */
void hop_lua_build(HopWriter *writer, HopElement *root, const HopMap *map);
void hop_lua_print(HopWriter *writer, const HopElement *root);
