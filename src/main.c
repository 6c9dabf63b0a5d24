#include "app/application.h"
#include "app/places.h"
#include "cli/cli.h"

#include <locale.h>
#include <malloc.h>

/* Fresh pages cost more than most work that is done in them. So a frame takes the memory of the
 * last one, and cells that one thread makes take that of cells which another has freed. */
static void reuse_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

int main(int argc, char **argv)
{
    reuse_freed_memory();
    g_set_prgname("tilehop");
    setlocale(LC_ALL, "");
    g_autofree char *translations = hop_dup_locale_folder();
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    return hop_cli_main(argv, hop_application_run);
}
