#include "maps.h"
#include "play/hero.h"
#include "play/picture.h"

static const HopVec screen = {HOP_INT(1111), HOP_INT(613)};

static HopCell shown(HopPicture *picture, HopSession *session, int x)
{
    hop_picture_update(picture, session, screen);
    return hop_cells_get(hop_map_find_layer(picture->scenery, LAYER)->cells, x, 0);
}

static void test_scenery_follows_the_run(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("SokcD#E.", "########"));
    set_text(&edit_tile(&map, 'c')->properties, "used-tile", "11");
    g_autoptr(HopSession) session = start(map);
    g_auto(HopPicture) picture = {0};
    const char *const stages[] = {".okcD#..", "...t.#..", ".okcD#.."};
    for (int i = 0; i < 3; i++) {
        for (int x = 0; x < 8; x++)
            g_assert_cmpuint(shown(&picture, session, x), ==, cell_of(stages[i][x]));
        g_assert_cmpuint(picture.sprites->len, ==, 1);
        if (i == 0)
            hold(session, 60, HOP_INPUT_RIGHT);
        else
            hop_session_rewind(session, 60);
    }
    g_assert_cmpuint(g_array_index(picture.sprites, HopFigure, 0).cell, ==, cell_of('E'));
    g_assert_cmpuint(hop_cells_get(hop_map_find_layer(map, LAYER)->cells, 0, 0), ==, cell_of('S'));
}

static void test_nothing_shimmers(void)
{
    g_autofree char *air = g_strnfill(200, '.'), *floor = g_strnfill(200, '#');
    air[1] = 'S';
    g_autoptr(HopMap) map = draw_map(ROWS(air, floor));
    set_text(&map->properties, "run-speed", "6.137");
    const int widths[] = {300, 1111, 1920};
    for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(HopSession) session = start(map);
        g_auto(HopPicture) picture = {0};
        hop_session_set_keys(session, HOP_INPUT_RIGHT);
        gint64 hero = 0, camera = G_MININT64;
        for (int frame = 0; frame < 2000; frame++) {
            hop_session_advance(session, 6944);
            hop_picture_update(&picture, session, (HopVec){HOP_INT(widths[i]), screen.y});
            HopFixed x = hop_camera_to_screen(&picture.camera, (HopVec){picture.hero.x}).x;
            g_assert_cmpint(hop_abs(x - HOP_INT(hop_round(x))), <, HOP_ONE / 1000);
            g_assert_cmpint(hop_round(x), >=, hero);
            g_assert_cmpint(picture.camera.position.x, >=, camera);
            hero = hop_round(x);
            camera = picture.camera.position.x;
        }
        g_assert_cmpint(camera, >, HOP_INT(1000));
    }
}

static void test_hero_frames(void)
{
    g_autoptr(HopTileset) sheet = hop_tileset_new();
    sheet->image = hop_image_new();
    sheet->columns = 4;
    sheet->tile_count = 8;
    gboolean mirrored;
    g_assert_cmpint(
        hop_hero_frame(sheet, (HopHeroPose){HOP_ACTION_WALK, HOP_FACING_LEFT, 13}, &mirrored), ==,
        6);
    g_assert_false(mirrored);

    HopTile *idle = hop_tileset_edit_tile(sheet, 2);
    HOP_SET_STRING(idle, type, "idle");
    HopTile *jump = hop_tileset_edit_tile(sheet, 5);
    HOP_SET_STRING(jump, type, "jump");
    g_assert_cmpint(
        hop_hero_frame(sheet, (HopHeroPose){HOP_ACTION_FALL, HOP_FACING_LEFT}, &mirrored), ==, 5);
    g_assert_true(mirrored);
    g_assert_cmpint(hop_hero_frame(sheet, (HopHeroPose){HOP_ACTION_SWIM}, &mirrored), ==, 2);
}

static gboolean shows_object(const HopPicture *picture, int id)
{
    return hop_map_find_object(picture->scenery, id, NULL)->visible;
}

static void test_scenery_follows_edits(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S...", "####"));
    HopObject *coin = add_object(&map, "coin", 32, 16, 16, 16);
    coin->cell = cell_of('t');
    int id = coin->id;
    g_autoptr(HopSession) session = start(map);
    g_auto(HopPicture) picture = {0};
    for (int edit = 0; edit < 3; edit++) {
        if (edit == 1)
            paint(&map, 3, 0, cell_of('#'));
        if (edit == 2)
            set_text(&((HopObject *)hop_list_edit(
                           &hop_map_edit_layer(hop_edit(&map), OBJECTS)->objects, 0))
                          ->properties,
                     "role", "hazard");
        g_autoptr(HopStage) stage = make_stage(map, session->stage);
        hop_session_set_stage(session, stage);
        hop_picture_update(&picture, session, (HopVec){HOP_INT(640), HOP_INT(480)});
        g_assert_cmpint(shows_object(&picture, id), ==, edit == 2);
        g_assert_cmpuint(picture.sprites->len, ==, edit != 2);
        g_assert_cmpint(picture.frame.w, ==, HOP_INT(64));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/picture/scenery-follows-the-run", test_scenery_follows_the_run);
    g_test_add_func("/picture/nothing-shimmers", test_nothing_shimmers);
    g_test_add_func("/picture/hero-frames", test_hero_frames);
    g_test_add_func("/picture/scenery-follows-edits", test_scenery_follows_edits);
    return g_test_run();
}
