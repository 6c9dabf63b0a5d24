/* Small Tiled files, for the tests of reading and saving them. */
#pragma once

#include "model/error.h"
#include "model/gids.h"
#include "support/files.h"

#define XML_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

/* A map of 3x2 cells, whose own tag is line 1. */
#define TMX(content)                                                                               \
    "<map version=\"1.10\" orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"16\" "  \
    "tileheight=\"16\">\n" content "</map>\n"
#define SHEET                                                                                      \
    " <tileset firstgid=\"1\" name=\"s\" tilewidth=\"16\" tileheight=\"16\">"                      \
    "<image source=\"s.png\"/></tileset>\n"
#define LAYER(data) " <layer name=\"L\" width=\"3\" height=\"2\">" data "</layer>\n"
#define CSV(cells) LAYER("<data encoding=\"csv\">" cells "</data>")

static inline HopMap *load_text(const char *folder, const char *name, const char *text)
{
    put_file(folder, name, text);
    return load_map(folder, name);
}

static inline const HopLayer *layer_at(const HopMap *map, guint index)
{
    return hop_list_get(map->layers, index);
}

static inline const HopObject *object_at(const HopMap *map, guint layer, guint index)
{
    return hop_list_get(layer_at(map, layer)->objects, index);
}

static inline void assert_says(const char *folder, const char *name, const char *part)
{
    g_autofree char *text = dup_text(folder, name);
    if (!strstr(text, part))
        g_error("no “%s” in:\n%s", part, text);
}
