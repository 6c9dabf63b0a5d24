#include "app/application.h"
#include "app/places.h"
#include "cli/cli.h"

#include <locale.h>
#include <malloc.h>

int main(int argc, char **argv)
{
#ifdef M_ARENA_MAX
    /* Cells are made on one thread and freed on another. One heap reuses their memory, where
     * several would each ask for fresh pages. */
    mallopt(M_ARENA_MAX, 1);
#endif
    g_set_prgname("tilehop");
    setlocale(LC_ALL, "");
    g_autofree char *translations = hop_dup_locale_folder();
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    return hop_cli_main(argv, hop_application_run);
}
