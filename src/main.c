#include "cli/cli.h"

#include <locale.h>

/* Translations are found from the program's own place, so that it runs from any prefix. */
static void set_up_translations(void)
{
    setlocale(LC_ALL, "");
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    g_autofree char *built = g_build_filename(folder, "..", "po", NULL);
    g_autofree char *installed = g_build_filename(folder, HOP_LOCALE_FROM_BIN, NULL);
    bindtextdomain(GETTEXT_PACKAGE, g_file_test(built, G_FILE_TEST_IS_DIR) ? built : installed);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

int main(int argc, char **argv)
{
    g_set_prgname("tilehop");
    set_up_translations();
    return hop_cli_main(argv, NULL);
}
