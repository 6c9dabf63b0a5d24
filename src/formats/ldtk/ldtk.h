/* LDtk projects, which are imported and never written. Each level is one part of the file. */
#pragma once

#include "formats/format.h"

extern const HopFormat hop_ldtk_format;
