#include "app/application.h"
#include "app/heap.h"
#include "app/places.h"
#include "cli/cli.h"

#include <locale.h>

int main(int argc, char **argv)
{
    hop_heap_keep_freed();
    g_set_prgname("tilehop");
    setlocale(LC_ALL, "");
    g_autofree char *translations = hop_dup_locale_folder();
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    return hop_cli_main(argv, hop_application_run);
}
