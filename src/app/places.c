#include "app/places.h"

static char *find(const char *when_built, const char *when_installed)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    g_autofree char *mark = g_build_filename(folder, "..", "build.ninja", NULL);
    return g_canonicalize_filename(
        g_file_test(mark, G_FILE_TEST_EXISTS) ? when_built : when_installed, folder);
}

char *hop_dup_data_folder(void)
{
    return find("../data", HOP_DATA_FROM_BIN);
}

char *hop_dup_locale_folder(void)
{
    return find("../po", HOP_LOCALE_FROM_BIN);
}
