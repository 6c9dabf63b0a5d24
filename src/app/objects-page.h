/* All the level's objects in a list that can be searched. A click selects one and goes to it. */
#pragma once

#include "app/panel.h"

#define HOP_TYPE_OBJECTS_PAGE hop_objects_page_get_type()
G_DECLARE_FINAL_TYPE(HopObjectsPage, hop_objects_page, HOP, OBJECTS_PAGE, HopPanel)
