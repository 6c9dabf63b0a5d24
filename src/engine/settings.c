#include "settings.h"

#include <string.h>

#define N_(text) text

#define SIDE (1u << HOP_MODE_PLATFORMER)
#define WALKING (SIDE | 1u << HOP_MODE_TOP_DOWN)
#define AIRBORNE (SIDE | 1u << HOP_MODE_FLYER)
#define BODY (WALKING | AIRBORNE)
#define ALL (BODY | 1u << HOP_MODE_CAMERA)

#define MILLI(value) ((int64_t)((value)*1000 + 0.5))
#define ROW(name, member, type, scale, initial, min, max)                                          \
    name, offsetof(HopSettings, member), HOP_SETTING_##type, HOP_SCALE_##scale, MILLI(initial),    \
        MILLI(min), MILLI(max)
#define ACROSS(name, member, ...) ROW(name, member, NUMBER, WIDTH, __VA_ARGS__)
#define UPRIGHT(name, member, ...) ROW(name, member, NUMBER, HEIGHT, __VA_ARGS__)
#define NUMBER(name, member, ...) ROW(name, member, NUMBER, NONE, __VA_ARGS__)
#define COUNT(name, member, initial, max) ROW(name, member, COUNT, NONE, initial, 0, max)
#define SWITCH(name, member, initial) ROW(name, member, SWITCH, NONE, initial, 0, 1)
#define CHOICE(name, member, last) ROW(name, member, CHOICE, NONE, 0, 0, last)

static const char game[] = N_("Game"), moving[] = N_("Moving"), jumping[] = N_("Jumping"),
                  assists[] = N_("Assists"), rules[] = N_("Rules"), camera[] = N_("Camera");
static const char tiles[] = N_("tiles"), speed[] = N_("tiles/s"), push[] = N_("tiles/s²"),
                  ticks[] = N_("ticks"), seconds[] = N_("s");
static const char *const modes[] = {"platformer", "top-down", "flyer", "camera", NULL};
static const char *const views[] = {"follow", "centred", "rooms", "auto-scroll", NULL};

const HopSetting hop_settings[] = {
    {CHOICE("mode", mode, HOP_MODE_CAMERA), ALL, game, N_("Mode"), NULL, modes},
    {ACROSS("body-width", body_width, 0.75, 0.05, 32), BODY, game, N_("Body width"), tiles},
    {UPRIGHT("body-height", body_height, 0.9, 0.05, 32), BODY, game, N_("Body height"), tiles},
    {"hero", .type = HOP_SETTING_TEXT, .modes = BODY, game, N_("Hero tileset")},

    {ACROSS("run-speed", run_speed, 9, 0, 600), ALL, moving, N_("Run speed"), speed},
    {ACROSS("acceleration", acceleration, 90, 0.1, 36000), WALKING, moving, N_("Acceleration"),
     push},
    {ACROSS("friction", friction, 110, 0, 36000), WALKING, moving, N_("Friction"), push},
    {ACROSS("air-acceleration", air_acceleration, 60, 0, 36000), AIRBORNE, moving,
     N_("Acceleration in the air"), push},
    {ACROSS("air-friction", air_friction, 30, 0, 36000), AIRBORNE, moving,
     N_("Friction in the air"), push},
    {NUMBER("damping", damping, 1, 0.01, 1), BODY, moving, N_("Share of speed kept each tick")},
    {NUMBER("max-slope", max_slope, 50, 0, 75), SIDE, moving, N_("Steepest slope"), N_("degrees")},
    {UPRIGHT("climb-speed", climb_speed, 6, 0.1, 600), SIDE, moving, N_("Climbing speed"), speed},
    {ACROSS("swim-speed", swim_speed, 5, 0.1, 600), BODY, moving, N_("Swimming speed"), speed},

    {UPRIGHT("jump-height", jump_height, 3.5, 0, 200), SIDE, jumping, N_("Jump height"), tiles},
    {NUMBER("jump-time", jump_time, 0.4, 0.07, 5), SIDE, jumping, N_("Time to the top"), seconds},
    {NUMBER("gravity", gravity, 0, 0, 1000000), SIDE, jumping, N_("Gravity (0: from the jump)"),
     N_("px/s²")},
    {NUMBER("jump-speed", jump_speed, 0, 0, 100000), SIDE, jumping,
     N_("Take-off speed (0: from the jump)"), N_("px/s")},
    {UPRIGHT("max-fall", max_fall, 24, 0.1, 600), SIDE, jumping, N_("Fastest fall"), speed},
    {NUMBER("ceiling-bounce", ceiling_bounce, 0, 0, 1), SIDE, jumping, N_("Ceiling bounce")},
    {COUNT("air-jumps", air_jumps, 0, 100), SIDE, jumping, N_("Jumps in the air")},
    {SWITCH("wall-jumps", wall_jumps, false), SIDE, jumping, N_("Wall jumps")},
    {UPRIGHT("wall-slide", wall_slide, 4, 0, 600), SIDE, jumping, N_("Wall slide speed"), speed},
    {ACROSS("wall-push", wall_push, 9, 0, 600), SIDE, jumping, N_("Wall jump push"), speed},
    {COUNT("wall-lock", wall_lock, 9, 120), SIDE, jumping, N_("No steering after a wall jump"),
     ticks},

    {SWITCH("variable-jump", variable_jump, true), SIDE, assists, N_("A tap jumps less")},
    {COUNT("grace", grace, 6, 120), SIDE, assists, N_("Grace after a ledge"), ticks},
    {COUNT("jump-buffer", jump_buffer, 5, 120), SIDE, assists, N_("Jump buffer"), ticks},
    {ACROSS("corner-correction", corner_correction, 0.25, 0, 1), BODY, assists,
     N_("Corner correction"), tiles},
    {UPRIGHT("step-height", step_height, 0.125, 0, 1), SIDE, assists, N_("Step height"), tiles},
    {ACROSS("hazard-margin", hazard_margin, 0.125, 0, 1), BODY, assists, N_("Harmless graze"),
     tiles},

    {SWITCH("hazards-kill", hazards_kill, true), BODY, rules, N_("Hazards and enemies kill")},
    {SWITCH("stomp", stomp, true), SIDE, rules, N_("Enemies can be stomped")},
    {SWITCH("walls", walls, true), BODY, rules, N_("The map’s edges are walls")},
    {UPRIGHT("spring-height", spring_height, 7, 0, 200), SIDE, rules, N_("Spring height"), tiles},

    {CHOICE("camera", camera, HOP_VIEW_SCROLL), BODY, camera, N_("Camera"), NULL, views},
    {ACROSS("view-width", view_width, 24, 2, 1000), ALL, camera, N_("View width"), tiles},
    {UPRIGHT("view-height", view_height, 14, 2, 1000), ALL, camera, N_("View height"), tiles},
    {ACROSS("dead-zone-width", dead_zone_width, 2, 0, 1000), BODY, camera, N_("Dead zone width"),
     tiles},
    {UPRIGHT("dead-zone-height", dead_zone_height, 7, 0, 1000), BODY, camera,
     N_("Dead zone height"), tiles},
    {ACROSS("look-ahead", look_ahead, 2, 0, 100), BODY, camera, N_("Look-ahead"), tiles},
    {NUMBER("camera-smoothing", camera_smoothing, 0.2, 0, 5), BODY, camera, N_("Smoothing"),
     seconds},
    {ACROSS("scroll-speed", scroll_speed, 3, 0.1, 600), BODY, camera, N_("Auto-scroll speed"),
     speed},
    {SWITCH("camera-clamp", camera_clamp, true), ALL, camera, N_("Stay within the map")},
    {NULL},
};

#define VALUES(...) ((const char *const[]){__VA_ARGS__, NULL})

const HopPreset hop_presets[] = {
    {"platformer", N_("Platformer"), VALUES("mode", "platformer")},
    {"precise", N_("Precise platformer"),
     VALUES("mode", "platformer", "run-speed", "11", "acceleration", "130", "friction", "160",
            "air-acceleration", "90", "air-friction", "70", "jump-height", "3.25", "jump-time",
            "0.32", "wall-jumps", "true", "wall-push", "13")},
    {"momentum", N_("Platformer with momentum"),
     VALUES("mode", "platformer", "run-speed", "10", "acceleration", "18", "friction", "22",
            "air-acceleration", "16", "air-friction", "0", "jump-height", "4.25", "jump-time",
            "0.47")},
    {"floaty", N_("Floaty double jump"),
     VALUES("mode", "platformer", "run-speed", "7", "jump-height", "3", "jump-time", "0.55",
            "max-fall", "11", "air-jumps", "1")},
    {"top-down", N_("Top-down"),
     VALUES("mode", "top-down", "run-speed", "6", "body-height", "0.75", "dead-zone-height", "2",
            "look-ahead", "0")},
    {"flyer", N_("Flyer"),
     VALUES("mode", "flyer", "run-speed", "12", "air-acceleration", "26", "air-friction", "7",
            "body-height", "0.75", "camera", "centred")},
    {"camera", N_("Camera only"), VALUES("mode", "camera", "run-speed", "15")},
    {"no-assists", N_("No assists"),
     VALUES("variable-jump", "false", "grace", "0", "jump-buffer", "0", "corner-correction", "0",
            "step-height", "0", "hazard-margin", "0"),
     true},
    {NULL},
};

const HopSetting *hop_setting_find(const char *name)
{
    for (const HopSetting *setting = hop_settings; setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

int64_t *hop_setting_place(const HopSetting *setting, HopSettings *settings)
{
    return (int64_t *)((char *)settings + setting->offset);
}

int64_t hop_setting_unit(const HopSetting *setting, HopVec cell)
{
    const HopFixed units[] = {HOP_ONE, cell.x, cell.y};
    return setting->type == HOP_SETTING_NUMBER ? units[setting->scale] : 1;
}

int64_t hop_setting_initial(const HopSetting *setting, HopVec cell)
{
    return hop_floor_div(setting->initial * hop_setting_unit(setting, cell) + 500, 1000);
}

HopSettings hop_settings_default(HopVec cell)
{
    HopSettings settings = {0};
    for (const HopSetting *setting = hop_settings; setting->name; setting++)
        if (setting->type != HOP_SETTING_TEXT)
            *hop_setting_place(setting, &settings) = hop_setting_initial(setting, cell);
    return settings;
}
