/* Writes all levels of an LDtk project or of a grid file into a folder, and opens the first. */
#pragma once

#include "app/window.h"

void hop_import_all_install(HopWindow *window);
