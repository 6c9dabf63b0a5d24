/* One play setting, with the control that suits it. It emits "chosen" (const char *text), with
 * NULL to take the setting back to its default, and "done" when Enter is pressed in it. */
#pragma once

#include "play/settings.h"

#include <gtk/gtk.h>

#define HOP_TYPE_SETTING_ROW hop_setting_row_get_type()
G_DECLARE_FINAL_TYPE(HopSettingRow, hop_setting_row, HOP, SETTING_ROW, GtkBox)

HopSettingRow *hop_setting_row_new(const HopSetting *setting);
const HopSetting *hop_setting_row_get_setting(HopSettingRow *self);
void hop_setting_row_show(HopSettingRow *self, const HopMap *map, gboolean in_pixels);

GListModel *hop_setting_list_choices(const HopSetting *setting); /* in the user's words */
