/* Maps for the tests of play, drawn as text in cells of 16 pixels. */
#pragma once

#include "model/error.h"
#include "model/roles.h"
#include "play/session.h"

#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 0.001)

/* A symbol's place here is its gid. "t" has no role. */
#define SYMBOLS ".#=H^SGcokDEt"
#define LAYER 1
#define OBJECTS 2

static inline HopCell cell_of(char symbol)
{
    return (HopCell)(strchr(SYMBOLS, symbol) - SYMBOLS);
}

static inline void set_text(HopList **properties, const char *name, const char *value)
{
    hop_properties_set(properties, name, HOP_PROPERTY_STRING, value);
}

static inline void paint(HopMap **map, int x, int y, HopCell cell)
{
    hop_cells_set(&hop_map_edit_layer(hop_edit(map), LAYER)->cells, x, y, cell);
}

static inline HopTile *edit_tile(HopMap **map, char symbol)
{
    return hop_tileset_edit_tile(hop_map_edit_tileset(hop_edit(map), 0), (int)cell_of(symbol) - 1);
}

static inline HopMap *draw_map(const char *const *rows)
{
    const char *const *roles = ROWS("solid", "one-way", "ladder", "hazard", "start", "goal",
                                    "checkpoint", "coin", "key", "door", "enemy", "");
    HopTileset *tileset = hop_tileset_new();
    for (int id = 0; roles[id]; id++) {
        HopTile *tile = hop_tileset_edit_tile(tileset, id);
        HOP_SET(tile, color, 0xff808080);
        set_text(&tile->properties, "role", roles[id]);
    }
    tileset->tile_width = tileset->tile_height = 16;
    HopMap *map = hop_map_new();
    map->width = (int)strlen(rows[0]);
    map->height = (int)g_strv_length((char **)rows);
    map->tile_width = map->tile_height = 16;
    hop_map_add_tileset(map, tileset);
    hop_map_add_layer(map, HOP_LAYER_TILES, "Tiles");
    hop_map_add_layer(map, HOP_LAYER_OBJECTS, "Objects");
    for (int y = 0; rows[y]; y++)
        for (int x = 0; rows[y][x]; x++)
            paint(&map, x, y, cell_of(rows[y][x]));
    return map;
}

static inline HopObject *add_object(HopMap **map, const char *type, double x, double y,
                                    double width, double height)
{
    HopObject *object = hop_object_new();
    HOP_SET_STRING(object, type, type);
    object->x = x;
    object->y = y;
    object->width = width;
    object->height = height;
    HopMap *edited = hop_edit(map);
    object->id = edited->next_object_id++;
    return hop_list_append(&hop_map_edit_layer(edited, OBJECTS)->objects, object);
}

static inline HopStage *make_stage(const HopMap *map, const HopStage *before)
{
    g_autoptr(GError) error = NULL;
    HopStage *stage = hop_stage_new(map, before, &error);
    g_assert_no_error(error);
    return stage;
}

static inline HopSession *start(const HopMap *map)
{
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    return hop_session_new(stage, NULL);
}

static inline HopEvents hold(HopSession *session, int ticks, HopButtons buttons)
{
    HopEvents events = 0;
    hop_session_set_keys(session, buttons);
    while (ticks--)
        events |= hop_session_step(session);
    return events;
}

static inline double body_x(const HopSession *session)
{
    return HOP_REAL(session->game.body.position.x);
}

static inline double body_y(const HopSession *session)
{
    return HOP_REAL(session->game.body.position.y);
}
