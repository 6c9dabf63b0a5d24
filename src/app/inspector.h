/* The fields, role and custom properties of what the user last chose. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_INSPECTOR hop_inspector_get_type()
G_DECLARE_FINAL_TYPE(HopInspector, hop_inspector, HOP, INSPECTOR, HopPanel)
