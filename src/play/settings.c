#include "play/settings.h"

#include "model/error.h"
#include "model/value.h"

#include <math.h>

#define PIXELS "px"

HopVec hop_map_cell_size(const HopMap *map)
{
    return (HopVec){HOP_INT(MAX(map->tile_width, 1)), HOP_INT(MAX(map->tile_height, 1))};
}

static gboolean refuse_number(const HopSetting *setting, const char *text, GError **error)
{
    g_autoptr(GString) low = g_string_new(NULL), high = g_string_new(NULL);
    hop_append_real(low, (double)setting->min / 1000);
    hop_append_real(high, (double)setting->max / 1000);
    if (setting->unit)
        g_string_append_printf(high, " %s", _(setting->unit));
    return hop_fail(error, HOP_ERROR_INVALID,
                    setting->type == HOP_SETTING_COUNT
                        ? _("%s is “%s”, but has to be a whole number from %s to %s")
                        : _("%s is “%s”, but has to be a number from %s to %s"),
                    setting->name, text, low->str, high->str);
}

static gboolean parse_number(const HopSetting *setting, const char *text, HopVec cell,
                             int64_t *value, GError **error)
{
    g_autofree char *digits = g_strdup(text);
    double unit = (double)hop_setting_unit(setting, cell), number;
    gboolean in_pixels =
        g_str_has_suffix(digits, PIXELS) &&
        (setting->scale || (setting->unit && g_str_has_prefix(setting->unit, PIXELS)));
    if (in_pixels)
        digits[strlen(digits) - strlen(PIXELS)] = '\0';
    if (!hop_parse_real(digits, &number, NULL) ||
        (setting->type == HOP_SETTING_COUNT && number != floor(number)))
        return refuse_number(setting, text, error);
    number = round(number * (in_pixels ? HOP_ONE : unit));
    if (number < round((double)setting->min * unit / 1000) ||
        number > round((double)setting->max * unit / 1000))
        return refuse_number(setting, text, error);
    *value = (int64_t)number;
    return TRUE;
}

static gboolean parse_choice(const HopSetting *setting, const char *text, int64_t *value,
                             GError **error)
{
    for (*value = 0; setting->choices[*value]; ++*value)
        if (g_ascii_strcasecmp(text, setting->choices[*value]) == 0)
            return TRUE;
    g_autofree char *choices = g_strjoinv(", ", (char **)setting->choices);
    return hop_fail(error, HOP_ERROR_INVALID, _("%s is “%s”, but has to be one of: %s"),
                    setting->name, text, choices);
}

gboolean hop_setting_parse(const HopSetting *setting, const char *text, HopVec cell, int64_t *value,
                           GError **error)
{
    g_autofree char *bare = g_strstrip(g_ascii_strdown(text, -1));
    gboolean on = g_str_equal(bare, "on");
    switch (setting->type) {
    case HOP_SETTING_NUMBER:
    case HOP_SETTING_COUNT:
        return parse_number(setting, bare, cell, value, error);
    case HOP_SETTING_CHOICE:
        return parse_choice(setting, bare, value, error);
    case HOP_SETTING_SWITCH:
        if (!on && !g_str_equal(bare, "off") && !hop_parse_bool(bare, &on, NULL))
            return hop_fail(error, HOP_ERROR_INVALID, _("%s is “%s”, but has to be true or false"),
                            setting->name, text);
        break;
    case HOP_SETTING_TEXT:
        break;
    }
    *value = on;
    return TRUE;
}

gboolean hop_setting_store(const HopSetting *setting, const char *text, HopVec cell,
                           HopList **properties, GError **error)
{
    int64_t value;
    if (!hop_setting_parse(setting, text, cell, &value, error))
        return FALSE;
    g_autoptr(GString) plain = g_string_new(NULL);
    HopPropertyType type = HOP_PROPERTY_STRING;
    double number;
    if (setting->type == HOP_SETTING_SWITCH) {
        type = HOP_PROPERTY_BOOL;
        text = value ? "true" : "false";
    } else if (setting->type == HOP_SETTING_CHOICE) {
        text = setting->choices[value];
    } else if (setting->type != HOP_SETTING_TEXT && hop_parse_real(text, &number, NULL)) {
        type = setting->type == HOP_SETTING_COUNT ? HOP_PROPERTY_INT : HOP_PROPERTY_FLOAT;
        hop_append_real(plain, number);
        text = plain->str;
    }
    hop_properties_set(properties, setting->name, type, text);
    return TRUE;
}

const HopSetting *hop_setting_lookup(const char *name, GError **error)
{
    const HopSetting *setting = hop_setting_find(name);
    if (setting)
        return setting;
    g_autoptr(GString) names = g_string_new(NULL);
    for (setting = hop_settings; setting->name; setting++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", setting->name);
    hop_fail(error, HOP_ERROR_INVALID, _("“%s” is not a play setting; the settings are %s"), name,
             names->str);
    return NULL;
}

const char *hop_map_get_setting(const HopMap *map, const char *name)
{
    const char *text = hop_properties_get(map->properties, name);
    return text ? text : hop_properties_get(map->project->properties, name);
}

gboolean hop_map_read_settings(const HopMap *map, HopSettings *settings, GError **error)
{
    HopVec cell = hop_map_cell_size(map);
    *settings = hop_settings_default(cell);
    for (const HopSetting *setting = hop_settings; setting->name; setting++) {
        const char *text = hop_map_get_setting(map, setting->name);
        if (!text || setting->type == HOP_SETTING_TEXT ||
            hop_setting_parse(setting, text, cell, hop_setting_place(setting, settings), error))
            continue;
        g_prefix_error(error, "%s",
                       hop_properties_find(map->properties, setting->name)
                           /* Translators: “gravity is “x”, but has to be…” follows. */
                           ? _("the map’s play setting ")
                           /* Translators: “gravity is “x”, but has to be…” follows. */
                           : _("the project’s play setting "));
        return FALSE;
    }
    return TRUE;
}

HopMode hop_map_get_mode(const HopMap *map)
{
    const char *text = hop_map_get_setting(map, "mode");
    int64_t mode;
    return text && hop_setting_parse(hop_setting_find("mode"), text, (HopVec){0}, &mode, NULL)
               ? (HopMode)mode
               : HOP_MODE_PLATFORMER;
}

char *hop_setting_to_text(const HopSetting *setting, int64_t value, HopVec cell, gboolean in_pixels)
{
    if (setting->type == HOP_SETTING_SWITCH)
        return g_strdup(value ? "true" : "false");
    if (setting->type == HOP_SETTING_CHOICE)
        return g_strdup(setting->choices[value]);
    GString *text = g_string_new(NULL);
    int64_t unit = in_pixels ? HOP_ONE : hop_setting_unit(setting, cell);
    if (setting->type != HOP_SETTING_TEXT) /* a fifth decimal would show the rounding */
        hop_append_real(text, round((double)value * 1e4 / (double)unit) / 1e4);
    return g_string_free(text, FALSE);
}

void hop_map_set_setting(HopMap *map, const HopSetting *setting, const char *text,
                         gboolean for_project)
{
    gboolean had_own = hop_properties_find(map->properties, setting->name) != NULL;
    if (had_own && (for_project || !text))
        hop_properties_remove(&map->properties, setting->name);
    if (text)
        hop_setting_store(setting, text, hop_map_cell_size(map),
                          for_project ? &((HopProject *)hop_edit(&map->project))->properties
                                      : &map->properties,
                          NULL);
    else if (!had_own)
        hop_properties_remove(&((HopProject *)hop_edit(&map->project))->properties, setting->name);
}

static void reset(HopMap *map, const HopSetting *setting, gboolean for_project)
{
    hop_properties_remove(&map->properties, setting->name);
    if (!hop_map_get_setting(map, setting->name))
        return;
    HopVec cell = hop_map_cell_size(map);
    g_autofree char *initial =
        hop_setting_to_text(setting, hop_setting_initial(setting, cell), cell, FALSE);
    hop_map_set_setting(map, setting, for_project ? NULL : initial, for_project);
}

void hop_map_apply_preset(HopMap *map, const HopPreset *preset, gboolean for_project)
{
    for (const HopSetting *setting = hop_settings; !preset->partial && setting->name; setting++)
        if (setting->type != HOP_SETTING_TEXT)
            reset(map, setting, for_project);
    for (const char *const *pair = preset->values; *pair; pair += 2)
        hop_map_set_setting(map, hop_setting_find(pair[0]), pair[1], for_project);
}
