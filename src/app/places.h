/* Where the program's own files are. They are found from the program's place, so it runs from the
 * build folder and from any prefix with nothing set. */
#pragma once

#include <glib.h>

char *hop_dup_data_folder(void);
char *hop_dup_locale_folder(void);
