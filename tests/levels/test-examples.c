/* The classic examples hold their numbers. */
#include "../play/maps.h"
#include "engine/actor.h"
#include "engine/ball.h"
#include "engine/place.h"
#include "formats/format.h"

#include "play/guide.h"
#include "play/hero.h"
#include "play/picture.h"

#include <math.h>

#define LEFT HOP_INPUT_LEFT
#define RIGHT HOP_INPUT_RIGHT
#define UP HOP_INPUT_UP
#define DOWN HOP_INPUT_DOWN
#define JUMP HOP_INPUT_JUMP

/* To a thousandth. */
#define assert_close(value, wanted)                                                                \
    g_assert_cmpfloat_with_epsilon(value, wanted, fabs((double)(wanted)) / 1000)

static HopSession *play(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".level", NULL);
    g_autofree char *path = g_canonicalize_filename(
        g_test_get_filename(G_TEST_DIST, "maps", "examples", file, NULL), NULL);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(HopMap) map = hop_load_map(path, &(HopLoad){.notes = notes}, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(notes->len ? notes->pdata[0] : NULL, ==, NULL);
    return start(map);
}

static void assert_size(const HopSession *session, int width, int height, int cell)
{
    const HopMap *map = session->stage->map;
    g_assert_true(map->width == width && map->height == height && map->tile_width == cell &&
                  map->tile_height == cell);
}

static void assert_body(const HopSession *session, int width, int height)
{
    HopBox box = hop_body_box(session->stage->world, &session->game.body);
    g_assert_true(box.w == HOP_INT(width) && box.h == HOP_INT(height));
}

static const HopLayer *layer_at(const HopSession *session, guint index)
{
    return hop_list_get(session->stage->map->layers, index);
}

static double speed_x(const HopSession *session)
{
    return HOP_REAL(session->game.body.velocity.x);
}

static double speed_y(const HopSession *session)
{
    return HOP_REAL(session->game.body.velocity.y);
}

static void put(HopSession *session, int x, int y)
{
    hop_body_put(session->stage->world, &session->game.body, (HopVec){HOP_INT(x), HOP_INT(y)});
}

/* The highest that the body's top gets. */
static double jump_top(HopSession *session, int ticks)
{
    double top = body_y(session);
    hold(session, 1, 0);
    while (ticks--) {
        hold(session, 1, JUMP);
        top = MIN(top, body_y(session));
    }
    return top;
}

static void assert_centred(const HopSession *session)
{
    const HopWorld *world = session->stage->world;
    HopVec centre = hop_box_centre(hop_body_box(world, &session->game.body));
    g_assert_cmpint(session->game.view.position.x + world->view.x / 2, ==, centre.x);
    g_assert_cmpint(session->game.view.position.y + world->view.y / 2, ==, centre.y);
}

static void test_colour_grid(void)
{
    g_autoptr(HopSession) colours = play("colour-grid"), pictures = play("colour-grid-pictures");
    assert_size(colours, 14, 10, 50);
    assert_size(pictures, 14, 10, 50);
    g_assert_true(hop_equal(layer_at(colours, 0)->cells, layer_at(pictures, 0)->cells));
    for (HopCell gid = 1; gid <= 3; gid++) {
        g_assert_null(hop_map_find_tile(colours->stage->map, gid)->image);
        g_assert_nonnull(hop_map_find_tile(pictures->stage->map, gid)->image);
    }
    hold(colours, 200, RIGHT);
    assert_near(body_x(colours), 9 * 50 - 37.5);

    g_autoptr(HopSession) random = play("colour-grid-random");
    assert_size(random, 26, 20, 30);
    int counts[5] = {0};
    for (int i = 0; i < 26 * 20; i++)
        counts[hop_cells_get(layer_at(random, 0)->cells, i % 26, i / 26)]++;
    for (int gid = 0; gid <= 4; gid++)
        g_assert_true(gid ? counts[gid] > 100 : !counts[gid]);
}

static void test_atlas_scroller(void)
{
    g_autoptr(HopSession) session = play("atlas-scroller");
    assert_size(session, 28, 10, 64);
    hold(session, 10, LEFT | UP);
    g_auto(HopPicture) picture = {0};
    for (int tick = 0; tick < 500; tick++) {
        hop_picture_update(&picture, session, (HopVec){HOP_INT(14 * 64), HOP_INT(10 * 64)});
        int x = MIN(2 * tick, 14 * 64);
        HopRect cells = hop_grid_cells_in(session->stage->map,
                                          hop_area_from_box(hop_camera_visible(&picture.camera)));
        g_assert_cmpint(picture.camera.position.x, ==, HOP_INT(x));
        g_assert_true(cells.x == x / 64 && cells.y == 0 && cells.height == 10);
        g_assert_cmpint(cells.width, ==, x % 64 ? 15 : 14);
        hold(session, 1, RIGHT);
    }
    g_assert_false(picture.has_hero);
}

static void test_walk_cycle(void)
{
    g_autoptr(GHashTable) frames = g_hash_table_new(NULL, NULL);
    for (int key = LEFT; key <= DOWN; key *= 2) {
        g_autoptr(HopSession) session = play("walk-cycle");
        const HopTileset *hero = hop_hero_find_tileset(session->stage->map);
        double x = body_x(session), y = body_y(session);
        gboolean mirrored;
        int shown[30];
        for (int tick = 0; tick < 30; tick++) {
            hold(session, 1, key);
            shown[tick] = hop_hero_frame(hero, session->game.pose, &mirrored);
            g_assert_cmpint(shown[tick], ==, shown[tick % 24 / 6 * 6]);
            g_hash_table_add(frames, GINT_TO_POINTER(shown[tick]));
        }
        assert_close(hypot(body_x(session) - x, body_y(session) - y), 50);
        hold(session, 1, 0);
        g_assert_cmpint(session->game.pose.action, ==, HOP_ACTION_IDLE);
    }
    g_assert_cmpuint(g_hash_table_size(frames), ==, 16);
}

static void test_box_collision(void)
{
    g_autoptr(HopSession) session = play("box-collision");
    assert_body(session, 32, 32);
    for (int tick = 0; tick < 100; tick++) {
        g_assert_cmpfloat(body_x(session), ==, MIN(30 + tick, 68));
        g_assert_cmpfloat(body_y(session), ==, 100);
        hold(session, 1, RIGHT);
    }
}

static void test_forces(void)
{
    g_autoptr(HopSession) session = play("forces");
    assert_body(session, 30, 60);
    assert_close(480 - jump_top(session, 100), 160);
    g_assert_cmpfloat(body_y(session), ==, 480);
    hold(session, 30, RIGHT);
    assert_close(60 * speed_x(session), 250);
    hold(session, 30, RIGHT);
    assert_close(60 * speed_x(session), 400);
    hold(session, 30, 0);
    assert_close(60 * speed_x(session), 250);
    hold(session, 120, RIGHT);
    g_assert_cmpfloat(body_x(session), ==, 750);
    put(session, 250, 480);
    g_assert_cmpfloat(jump_top(session, 100), ==, 424);
}

static void test_damped_jumper(void)
{
    g_autoptr(HopSession) session = play("damped-jumper");
    assert_body(session, 32, 48);
    double speed = 0;
    for (int tick = 0; tick < 40; tick++) {
        hold(session, 1, RIGHT);
        speed = (speed + 2) * 0.8;
        assert_close(speed_x(session), speed);
    }
    assert_close(speed_x(session), 8);
    put(session, 64, 32);
    hold(session, 40, 0);
    assert_close(speed_y(session), 8);
    hold(session, 40, 0);
    hold(session, 1, JUMP);
    assert_close(speed_y(session), (-48 + 2) * 0.8);

    put(session, 320, 368);
    hold(session, 1, 0);
    hold(session, 1, JUMP);
    g_assert_cmpfloat(body_y(session), ==, 352);
    assert_close(speed_y(session), (48 - 2) * 0.8);
}

static void test_parallax_flyer(void)
{
    g_autoptr(HopSession) session = play("parallax-flyer");
    assert_body(session, 64, 32);
    for (guint i = 0; i < 2; i++) {
        const HopLayer *stars = layer_at(session, i);
        g_assert_true(stars->repeat_x && stars->repeat_y && stars->parallax_x == (i ? 1 : 0.25));
    }
    hold(session, 1000, LEFT);
    assert_close(speed_x(session), -8);
    g_assert_cmpfloat(body_x(session), <, -7000);
    for (int keys = 1; keys < JUMP; keys++) {
        for (int tick = 0; tick < 20; tick++) {
            hold(session, 1, keys);
            HopHeroPose pose = session->game.pose;
            assert_centred(session);
            g_assert_cmpint(hop_abs(pose.angle), <=, HOP_INT(90));
            double speed = hypot(speed_x(session), speed_y(session));
            HopVec nose = hop_rotate((HopVec){pose.facing == HOP_FACING_LEFT ? -HOP_ONE : HOP_ONE},
                                     pose.angle);
            if (speed > 0.1)
                assert_close(HOP_REAL(nose.x) * speed_x(session) +
                                 HOP_REAL(nose.y) * speed_y(session),
                             speed);
        }
    }
}

static void test_random_world(void)
{
    g_autoptr(HopSession) session = play("random-world");
    const HopWorld *world = session->stage->world;
    assert_size(session, 128, 64, 64);
    int blocked = 0;
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 128; x++) {
            HopBox cell = {x * world->cell.x, y * world->cell.y, world->cell.x, world->cell.y};
            gboolean solid = hop_place_is_blocked(&(HopScene){world}, cell);
            if (x % 127 && y % 63)
                blocked += solid;
            else
                g_assert_true(solid);
        }
    assert_close(blocked, 126 * 62 / 4.0);
    assert_near(body_x(session), 4096 + 8);
    assert_near(body_y(session), 2048 + 16);
    hold(session, 2, RIGHT);
    assert_close(speed_x(session), (2 * 0.8 + 2) * 0.8);
    assert_centred(session);
}

static void test_bouncing_balls(void)
{
    g_autoptr(HopSession) session = play("bouncing-balls");
    const HopWorld *world = session->stage->world;
    g_assert_cmpint(world->n_tracks, ==, 5);
    for (const HopActor *ball = world->actors; ball < world->actors + 5; ball++) {
        int turns = 0;
        HopBall before = hop_ball_at(world, &session->history, ball, 0);
        for (guint32 tick = 1; tick <= 100000; tick++) {
            HopBall now = hop_ball_at(world, &session->history, ball, tick);
            HopBox box = {now.position.x, now.position.y, ball->thing->box.w, ball->thing->box.h};
            g_assert_true(hop_box_contains(world->level.bounds, now.position));
            g_assert_false(hop_place_is_blocked(&(HopScene){world}, box));
            turns += now.velocity.x != before.velocity.x;
            before = now;
        }
        assert_close(60 * HOP_REAL(hop_length(before.velocity)), HOP_REAL(ball->thing->speed));
        g_assert_cmpint(turns, >, 100);
    }
}

static void test_drifting_balls(void)
{
    g_autoptr(HopSession) session = play("drifting-balls");
    const HopWorld *world = session->stage->world;
    g_assert_cmpint(world->level.n_things, ==, 20);
    for (const HopActor *ball = world->actors; ball < world->actors + 20; ball++) {
        for (const HopActor *other = world->actors; other < ball; other++)
            g_assert_cmpint(other->thing->speed, !=, ball->thing->speed);
        int wraps = 0;
        for (guint32 tick = 0; tick < 100000; tick += tick < 3000 ? 1 : 997) {
            HopBox box = hop_actor_box(world, NULL, ball, tick);
            HopBox next = hop_actor_box(world, NULL, ball, tick + 1);
            double moved = HOP_REAL(hop_length((HopVec){next.x - box.x, next.y - box.y}));
            g_assert_true(hop_box_overlaps(hop_box_grow(box, 1), world->level.bounds));
            if (moved > 200)
                wraps++;
            else
                assert_close(60 * moved, HOP_REAL(ball->thing->speed));
        }
        g_assert_cmpint(wraps, >, 0);
    }
}

static const HopFigure *find_sprite(HopPicture *picture, HopSession *session, HopRole role,
                                    gboolean is_shot)
{
    hop_picture_update(picture, session, session->stage->world->view);
    for (guint i = 0; i < picture->sprites->len; i++) {
        const HopFigure *sprite = &g_array_index(picture->sprites, HopFigure, i);
        if (sprite->role == role && sprite->is_shot == is_shot)
            return sprite;
    }
    return NULL;
}

static void test_cannon_follows_the_parabola(void)
{
    g_autoptr(HopSession) session = play("cannon");
    const HopGunnery *gunnery = &session->game.gunnery;
    g_auto(HopPicture) picture = {0};
    hold(session, 100, UP);
    g_assert_cmpint(find_sprite(&picture, session, HOP_ROLE_CANNON, FALSE)->angle, ==,
                    HOP_INT(-80));
    hold(session, 40, DOWN);
    hold(session, 10, LEFT);
    g_assert_cmpuint(hold(session, 1, HOP_INPUT_FIRE), ==, HOP_EVENT_FIRE);
    g_autoptr(GArray) arc = hop_guide_shot(session->stage, session->stage->world->cannons[0],
                                           HOP_INT(60), HOP_INT(200));
    const double across = cos(G_PI / 3), up = sin(G_PI / 3);
    for (int tick = 0; gunnery->status == HOP_SHOT_FLYING; tick++) {
        HopVec centre = hop_box_centre(gunnery->box);
        double time = tick / 60.0;
        assert_near(HOP_REAL(centre.x), 40 + (8 + 200 * time) * across);
        assert_near(HOP_REAL(centre.y), 232 - (8 + 200 * time) * up + 100 * time * time);
        g_assert_cmpmem(&centre, sizeof centre, &g_array_index(arc, HopVec, tick), sizeof centre);
        hold(session, 1, 0);
    }
    hold(session, 60, 0);
    const HopFigure *shot = find_sprite(&picture, session, HOP_ROLE_CANNON, TRUE);
    g_assert_cmpint(shot->box.y + shot->box.h, ==, HOP_INT(240));
    g_assert_cmpuint(arc->len, ==, gunnery->age + 1);
}

static void test_cannon_hits_the_target(void)
{
    g_autoptr(HopSession) session = play("cannon");
    g_auto(HopPicture) picture = {0};
    HopCell whole = find_sprite(&picture, session, HOP_ROLE_TARGET, FALSE)->cell;
    g_assert_cmpuint(hold(session, 200, HOP_INPUT_FIRE), ==, HOP_EVENT_FIRE | HOP_EVENT_HIT);
    g_assert_null(find_sprite(&picture, session, HOP_ROLE_CANNON, TRUE));
    g_assert_cmpuint(find_sprite(&picture, session, HOP_ROLE_TARGET, FALSE)->cell, !=, whole);
    g_assert_cmpuint(session->game.targets, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/examples/colour-grid", test_colour_grid);
    g_test_add_func("/examples/atlas-scroller", test_atlas_scroller);
    g_test_add_func("/examples/walk-cycle", test_walk_cycle);
    g_test_add_func("/examples/box-collision", test_box_collision);
    g_test_add_func("/examples/forces", test_forces);
    g_test_add_func("/examples/damped-jumper", test_damped_jumper);
    g_test_add_func("/examples/parallax-flyer", test_parallax_flyer);
    g_test_add_func("/examples/random-world", test_random_world);
    g_test_add_func("/examples/bouncing-balls", test_bouncing_balls);
    g_test_add_func("/examples/drifting-balls", test_drifting_balls);
    g_test_add_func("/examples/cannon-follows-the-parabola", test_cannon_follows_the_parabola);
    g_test_add_func("/examples/cannon-hits-the-target", test_cannon_hits_the_target);
    return g_test_run();
}
