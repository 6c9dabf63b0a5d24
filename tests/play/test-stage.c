#include "engine/actor.h"
#include "maps.h"
#include "play/role-settings.h"

static void assert_refused(const HopMap *map, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(hop_stage_new(map, NULL, &error));
    if (!g_pattern_match_simple(pattern, error->message))
        g_error("“%s” does not match “%s”", error->message, pattern);
}

static void test_settings(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S", "#"));
    HopProject *project = hop_edit(&map->project);
    set_text(&project->properties, "run-speed", "200 px");
    set_text(&project->properties, "grace", "2");
    set_text(&map->properties, "grace", "0");
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    g_assert_cmpint(stage->world->level.settings.run_speed, ==, HOP_INT(200));
    g_assert_cmpint(stage->world->level.settings.grace, ==, 0);
    g_assert_false(stage->default_settings);

    static const char *const bad[][3] = {
        {"max-fall", "601", "the map’s play setting max-fall is “601”, * from 0.1 to 600 tiles/s"},
        {"jump-height", "3,5", "*has to be a number*"},
        {"jump-time", "nan", "*has to be a number*"},
        {"grace", "1.5", "*whole number*"},
        {"mode", "racing", "*platformer, top-down, flyer, camera"},
        {"stomp", "maybe", "*true or false"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(HopMap) copy = hop_node_copy(map);
        set_text(&copy->properties, bad[i][0], bad[i][1]);
        assert_refused(copy, bad[i][2]);
    }
}

static void test_presets_are_valid(void)
{
    for (const HopPreset *preset = hop_presets; preset->name; preset++) {
        g_autoptr(HopMap) map = hop_map_new();
        set_text(&map->properties, "swim-speed", "1");
        hop_map_apply_preset(map, preset, FALSE);
        g_assert_cmpuint(hop_list_length(map->properties), ==,
                         g_strv_length((char **)preset->values) / 2 + preset->partial);
    }
}

static void test_level_and_project(void)
{
    const HopSetting *speed = hop_setting_find("run-speed");
    g_autoptr(HopMap) map = draw_map(ROWS("..", "##"));
    hop_map_set_setting(map, speed, "4", FALSE);
    hop_map_set_setting(map, speed, "200px", TRUE);
    g_assert_cmpstr(hop_map_get_setting(map, "run-speed"), ==, "200px");

    hop_map_apply_preset(map, &hop_presets[0], FALSE);
    g_assert_cmpstr(hop_map_get_setting(map, "run-speed"), ==, "9");
    hop_map_set_setting(map, speed, NULL, FALSE);
    g_assert_cmpstr(hop_map_get_setting(map, "run-speed"), ==, "200px");
    hop_map_apply_preset(map, &hop_presets[0], TRUE);
    g_assert_null(hop_map_get_setting(map, "run-speed"));

    g_autofree char *tiles =
        hop_setting_to_text(speed, HOP_INT(200), hop_map_cell_size(map), FALSE);
    g_assert_cmpstr(tiles, ==, "12.5");
}

static void edit_at_random(HopMap **map, GRand *rand)
{
    int x = g_rand_int_range(rand, 0, (*map)->width), y = g_rand_int_range(rand, 0, (*map)->height);
    HopList **objects = &hop_map_edit_layer(hop_edit(map), OBJECTS)->objects;
    int choice = g_rand_int_range(rand, 0, 8);
    if (choice < 5)
        paint(map, x, y / 8 * 8 + g_rand_int_range(rand, 6, 8), cell_of("..#=E"[choice]));
    else if (choice < 7)
        add_object(map, choice == 5 ? "solid" : "enemy", 16 * x, 16 * y, 16, 40);
    else if (hop_list_length(*objects) > 1)
        hop_list_remove(objects, g_rand_int_range(rand, 1, (int)hop_list_length(*objects)));
}

static void test_rebuilt_patrols_are_as_new_ones(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    g_autoptr(HopMap) map = draw_map(ROWS("S"));
    map->width = 200;
    map->height = 160;
    add_object(&map, "solid", 0, 32, 16, 16);
    for (int y = 7; y < map->height; y += 40)
        for (int x = 0; x < map->width; x++)
            paint(&map, x, y, cell_of(x % 50 ? '#' : '.'));
    for (int i = 0; i < 20; i++)
        paint(&map, 10 * i + 3, 8 * i, cell_of('E'));
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    for (int step = 0; step < 150; step++) {
        edit_at_random(&map, rand);
        g_autoptr(HopStage) before = stage, fresh = make_stage(map, NULL);
        stage = make_stage(map, before);
        for (int i = 0; i < fresh->world->level.n_things; i++) {
            HopOutline a = stage->world->actors[i].path, b = fresh->world->actors[i].path;
            g_assert_cmpmem(a.points, a.n_points * sizeof(HopVec), b.points,
                            b.n_points * sizeof(HopVec));
        }
    }
}

static void test_manual_names_everything(void)
{
    g_autofree char *manual = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "docs", "play.md", NULL),
                                      &manual, NULL, NULL));
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (const HopSetting *setting = hop_settings; setting->name; setting++) {
        g_string_printf(wanted, "| `%s` | ", setting->name);
        if (setting->type <= HOP_SETTING_COUNT)
            g_string_append_printf(wanted, "%g | %g to %g", (double)setting->initial / 1000,
                                   (double)setting->min / 1000, (double)setting->max / 1000);
        if (!strstr(manual, wanted->str))
            g_error("the manual lacks “%s”", wanted->str);
    }
    for (const HopRoleSetting *row = hop_role_settings; row->roles; row++) {
        g_string_printf(wanted, "`%s`", row->setting.name);
        g_assert_nonnull(strstr(manual, wanted->str));
    }
}

static void test_roles_are_exact_after_edits(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("So.o", "####"));
    g_autoptr(HopStage) first = make_stage(map, NULL);
    g_assert_cmphex(first->world->roles, ==, HOP_ROLES(START) | HOP_ROLES(COIN) | HOP_ROLES(SOLID));
    g_assert_cmpuint(first->n_coins, ==, 2);
    paint(&map, 3, 0, cell_of('G'));
    g_autoptr(HopStage) second = make_stage(map, first);
    g_assert_true(second->world->roles & HOP_ROLES(GOAL));
    g_assert_cmpuint(second->n_coins, ==, 1);
    /* No chunk changes here, only what a tile means. */
    set_text(&edit_tile(&map, '#')->properties, "role", "coin");
    g_autoptr(HopStage) third = make_stage(map, second);
    g_assert_cmpuint(third->n_coins, ==, 5);
    g_assert_true(hop_stage_lacks_roles(third));
}

static void test_infinite_map_with_an_offset(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("."));
    map->infinite = TRUE;
    hop_map_edit_layer(map, LAYER)->offset_x = 5;
    hop_map_edit_layer(map, LAYER)->offset_y = -3;
    for (int x = -70; x < -20; x++)
        paint(&map, x, -33, cell_of('#'));
    paint(&map, -66, -34, cell_of('S'));
    paint(&map, -40, -34, cell_of('o'));
    paint(&map, -30, -34, cell_of('#'));
    g_autoptr(HopSession) session = start(map);
    g_assert_cmpuint(hold(session, 300, HOP_INPUT_RIGHT), ==, HOP_EVENT_COIN);
    assert_near(body_x(session), -30 * 16 + 5 - 12);
    assert_near(body_y(session), -33 * 16 - 3 - 14.4);
}

static void test_layers(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S", "t", "."));
    set_text(&hop_map_edit_layer(map, LAYER)->properties, "role", "solid");
    hop_map_edit_layer(map, LAYER)->visible = FALSE;
    /* A tile of a missing tileset is as solid as its layer. */
    for (int i = 0; i < 2; i++) {
        g_autoptr(HopSession) session = start(map);
        g_assert_cmpuint(hold(session, 60, 0), ==, 0);
        paint(&map, 0, 1, 5000);
    }
    g_autoptr(HopMap) distant = draw_map(ROWS("#"));
    hop_map_edit_layer(distant, LAYER)->parallax_x = 0.5;
    g_autoptr(HopStage) stage = make_stage(distant, NULL);
    g_assert_cmphex(stage->world->roles, ==, 0);
}

static void test_flipped_shapes(void)
{
    /* The tile's shape is the box of 4 by 8 at its top left. */
    static const struct {
        HopCell flags;
        int x, y, w, h;
    } cases[] = {
        {0, 0, 0, 4, 8},
        {HOP_CELL_FLIP_H, 12, 0, 4, 8},
        {HOP_CELL_FLIP_V, 0, 8, 4, 8},
        {HOP_CELL_FLIP_D, 0, 0, 8, 4},
        {HOP_CELL_FLIP_D | HOP_CELL_FLIP_H, 8, 0, 8, 4},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int as_object = 0; as_object < (i < 3 ? 2 : 1); as_object++) {
            g_autoptr(HopMap) map = draw_map(ROWS("."));
            HopTile *tile = edit_tile(&map, 't');
            tile->collision = hop_layer_new(HOP_LAYER_OBJECTS);
            HopObject *shape = hop_list_append(&tile->collision->objects, hop_object_new());
            shape->width = 4;
            shape->height = 8;
            if (as_object)
                add_object(&map, "", 0, 16, 16, 16)->cell = cell_of('t') | cases[i].flags;
            else
                paint(&map, 0, 0, cell_of('t') | cases[i].flags);
            g_autoptr(HopStage) stage = make_stage(map, NULL);
            HopPiece piece;
            g_assert_true(hop_scene_first(&(HopScene){stage->world}, stage->world->level.bounds,
                                          HOP_ROLES(SOLID), &piece));
            HopBox wanted = {HOP_INT(cases[i].x), HOP_INT(cases[i].y), HOP_INT(cases[i].w),
                             HOP_INT(cases[i].h)};
            g_assert_cmpmem(&piece.shape.box, sizeof wanted, &wanted, sizeof wanted);
        }
    }
}

static void test_turned_rectangle_is_a_ramp(void)
{
    g_autoptr(HopMap) map =
        draw_map(ROWS("..........", "..........", "..........", "S.........", "##########"));
    add_object(&map, "solid", 32, 64, 200, 10)->rotation = -30;
    g_autoptr(HopSession) session = start(map);
    hold(session, 100, HOP_INPUT_RIGHT);
    assert_near(body_y(session) + 14.4, 64 - 128 * 0.57735);
}

static HopVec centre_at(const HopStage *stage, int number, guint32 tick)
{
    return hop_box_centre(hop_actor_box(stage->world, NULL, &stage->world->actors[number], tick));
}

static void test_paths(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("."));
    set_text(&add_object(&map, "platform", 100, 10, 2, 120)->properties, "speed", "60");
    HopObject *line = add_object(&map, "hazard", 0, 50, 0, 0);
    line->shape = HOP_SHAPE_POLYLINE;
    line->points = hop_points_new((HopPoint[]){{0, 0}, {96, 0}, {96, 96}}, 3);
    g_autofree char *id = g_strdup_printf("%d", line->id);
    HopObject *saw = add_object(&map, "hazard", 40, 40, 16, 16);
    hop_properties_set(&saw->properties, "path", HOP_PROPERTY_OBJECT, id);
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    g_assert_cmpint(stage->world->level.n_things, ==, 2);
    g_assert_cmpint(centre_at(stage, 0, 100).x, ==, HOP_INT(101));
    g_assert_cmpint(centre_at(stage, 0, 100).y, ==, HOP_INT(110));
    g_assert_cmpint(centre_at(stage, 0, 150).y, ==, HOP_INT(100));
    g_assert_cmpint(centre_at(stage, 1, 0).x, ==, HOP_INT(48));
    g_assert_cmpint(centre_at(stage, 1, 120).y, ==, HOP_INT(98));

    hop_list_remove(&hop_map_edit_layer(hop_edit(&map), OBJECTS)->objects, 1);
    assert_refused(map, "object * (hazard): its path, object *, does not exist");
}

static void test_only_riders_have_paths(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("."));
    g_assert_cmpint(add_object(&map, "goal", 0, 0, 16, 16)->id, ==, 1);
    g_assert_cmpint(add_object(&map, "", 0, 32, 96, 0)->id, ==, 2);
    hop_properties_set(&add_object(&map, "coin", 32, 0, 16, 16)->properties, "path",
                       HOP_PROPERTY_INT, "1");
    hop_properties_set(&edit_tile(&map, '^')->properties, "path", HOP_PROPERTY_INT, "2");
    add_object(&map, "", 0, 40, 16, 16)->cell = cell_of('^');
    g_autoptr(HopStage) stage = make_stage(map, NULL);
    g_assert_cmpuint(stage->world->roles, ==,
                     HOP_ROLES(GOAL) | HOP_ROLES(COIN) | HOP_ROLES(HAZARD));
    g_assert_cmpint(centre_at(stage, 2, 60).x, ==, HOP_INT(8 + 48));
}

static void test_bad_properties(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("."));
    set_text(&add_object(&map, "cannon", 0, 0, 16, 16)->properties, "angle", "81");
    assert_refused(map, "object * (cannon): angle is “81”, * from 0 to 80 degrees");
    map->orientation = HOP_ISOMETRIC;
    assert_refused(map, "*square grid*camera mode*");
    set_text(&map->properties, "mode", "camera");
    g_autoptr(HopSession) session = start(map);
    g_assert_cmpuint(hold(session, 10, HOP_INPUT_RIGHT), ==, 0);
}

static void test_exit_names_its_level(void)
{
    g_autoptr(HopMap) map = draw_map(ROWS("S...", "####"));
    set_text(&add_object(&map, "exit", 48, 0, 0, 0)->properties, "level", "cave.level");
    g_autoptr(HopSession) session = start(map);
    g_assert_cmpuint(hold(session, 60, HOP_INPUT_RIGHT), ==, HOP_EVENT_WIN);
    g_assert_cmpstr(hop_stage_get_property(session->stage, session->game.finish, "level"), ==,
                    "cave.level");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stage/settings", test_settings);
    g_test_add_func("/stage/presets-are-valid", test_presets_are_valid);
    g_test_add_func("/stage/manual-names-everything", test_manual_names_everything);
    g_test_add_func("/stage/roles-are-exact-after-edits", test_roles_are_exact_after_edits);
    g_test_add_func("/stage/infinite-map-with-an-offset", test_infinite_map_with_an_offset);
    g_test_add_func("/stage/layers", test_layers);
    g_test_add_func("/stage/flipped-shapes", test_flipped_shapes);
    g_test_add_func("/stage/turned-rectangle-is-a-ramp", test_turned_rectangle_is_a_ramp);
    g_test_add_func("/stage/paths", test_paths);
    g_test_add_func("/stage/only-riders-have-paths", test_only_riders_have_paths);
    g_test_add_func("/stage/bad-properties", test_bad_properties);
    g_test_add_func("/stage/exit-names-its-level", test_exit_names_its_level);
    g_test_add_func("/stage/level-and-project", test_level_and_project);
    g_test_add_func("/stage/rebuilt-patrols", test_rebuilt_patrols_are_as_new_ones);
    return g_test_run();
}
