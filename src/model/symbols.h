/* The tileset of a plain grid, whose tiles stand for the characters or the numbers in its file.
 *
 * A number is its own tile id, and so is a digit; any other ASCII character has its code. So the
 * same symbol is the same cell in every grid, and an atlas lines up with the numbers by itself.
 */
#pragma once

#include "model/gids.h"

#define HOP_CHARACTERS_CLASS "characters"
#define HOP_NUMBERS_CLASS "numbers"
#define HOP_NUMBER_IDS 65536 /* a number outside 0 to 65535 gets an id from here on */

/* Properties of the tileset, each holding a symbol. */
#define HOP_ERASER_PROPERTY "eraser"
#define HOP_EMPTY_PROPERTY "empty" /* stands for no tile, as a space does */

/* A property of a tile, such as "symbol-hv", holds the character for that tile flipped. */
#define HOP_FLIPPED_PREFIX "symbol-"

HopTileset *hop_symbols_new(gboolean numbers);
gboolean hop_symbols_are_numbers(const HopTileset *tileset);
gboolean hop_symbols_are_characters(const HopTileset *tileset); /* other tilesets are neither */
const HopTile *hop_symbols_find(const HopTileset *tileset, const char *symbol);
int hop_symbols_add(HopTileset *tileset, const char *symbol); /* its id, also if it was there */

/* A tile as it is before the user has changed it. */
HopTile *hop_symbol_new_tile(const char *symbol, int id);

/* The end of the character at `text`, with the accents and emoji parts that join it. */
const char *hop_symbol_end(const char *text, const char *end);

/* These change the first tileset of a map. */

/* Adds one character, or a whole number to a grid of numbers. Returns its cell, or 0. */
HopCell hop_map_add_symbol(HopMap *map, const char *symbol, GError **error);

/* Shows `area` of the image for a symbol, or its colour again for NULL. The first art sets the cell
 * size, and later art is drawn to fit. A grid that had a whole atlas keeps that art tile by tile.
 */
void hop_map_set_symbol_art(HopMap *map, int id, const HopImage *image, HopRect area);

/* Cuts a grid of numbers from a sheet (its image, tile size, margin and spacing): number n shows
 * tile n, and the cells take the tiles' size. */
void hop_map_set_symbol_atlas(HopMap *map, const HopTileset *sheet);
