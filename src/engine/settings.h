/* The numbers of the one movement model. Each is described once, in a table that the file readers,
 * the Play panel and the manual all follow; modes and presets are only values for it. */
#pragma once

#include "fixed.h"

#include <stddef.h>

typedef enum { HOP_MODE_PLATFORMER, HOP_MODE_TOP_DOWN, HOP_MODE_FLYER, HOP_MODE_CAMERA } HopMode;
typedef enum { HOP_VIEW_FOLLOW, HOP_VIEW_CENTRED, HOP_VIEW_ROOMS, HOP_VIEW_SCROLL } HopViewKind;

/* Lengths are in pixels here, though designers give most of them in tiles; times are in seconds.
 * The int64_t members are plain counts, choices or truth values. */
typedef struct {
    int64_t mode; /* HopMode */
    HopFixed body_width, body_height;

    HopFixed run_speed, acceleration, friction, air_acceleration, air_friction, damping;
    HopFixed max_slope, climb_speed, swim_speed;

    HopFixed jump_height, jump_time, gravity, jump_speed, max_fall, ceiling_bounce;
    int64_t air_jumps, wall_jumps;
    HopFixed wall_slide, wall_push;
    int64_t wall_lock;

    int64_t variable_jump, grace, jump_buffer;
    HopFixed corner_correction, step_height, hazard_margin;

    int64_t hazards_kill, stomp, walls;
    HopFixed spring_height;

    int64_t camera; /* HopViewKind */
    HopFixed view_width, view_height, dead_zone_width, dead_zone_height, look_ahead;
    HopFixed camera_smoothing, scroll_speed;
    int64_t camera_clamp;
} HopSettings;

typedef enum {
    HOP_SETTING_NUMBER, /* a HopFixed */
    HOP_SETTING_COUNT,
    HOP_SETTING_SWITCH,
    HOP_SETTING_CHOICE,
    HOP_SETTING_TEXT, /* for whoever draws the game: HopSettings has no place for it */
} HopSettingType;

/* Whether a number is given in tiles, and along which side of one. */
typedef enum { HOP_SCALE_NONE, HOP_SCALE_WIDTH, HOP_SCALE_HEIGHT } HopSettingScale;

typedef struct {
    const char *name;
    size_t offset;
    HopSettingType type;
    HopSettingScale scale;
    /* In thousandths of the unit, for every type: a switch that starts on has 1000. */
    int64_t initial, min, max;
    unsigned modes; /* bit 1 << HopMode is set where it has an effect */
    /* In English, marked for translation. The unit may be NULL. */
    const char *group, *label, *unit;
    const char *const *choices; /* ended by NULL */
} HopSetting;

/* In the order of their groups, and ended by a NULL name. */
extern const HopSetting hop_settings[];

const HopSetting *hop_setting_find(const char *name);
/* Not for HOP_SETTING_TEXT. */
int64_t *hop_setting_place(const HopSetting *setting, HopSettings *settings);
/* What one of its unit comes to in HopSettings, and so does its default. */
int64_t hop_setting_unit(const HopSetting *setting, HopVec cell);
int64_t hop_setting_initial(const HopSetting *setting, HopVec cell);
HopSettings hop_settings_default(HopVec cell);

typedef struct {
    const char *name, *label;
    /* Names and values in turn, as a file would hold them, ended by NULL. */
    const char *const *values;
    /* Laid over the present settings. The others start from the defaults. */
    bool partial;
} HopPreset;

/* Ended by a NULL name. */
extern const HopPreset hop_presets[];
