/* The command line: one table of subcommands, each in a file of its own, and what they share. */
#pragma once

#include "cli/rules.h"
#include "formats/format.h"
#include "model/error.h"

#include <jansson.h>

typedef enum { HOP_EXIT_FINE, HOP_EXIT_NO, HOP_EXIT_ERROR, HOP_EXIT_GAVE_UP } HopExit;

typedef struct {
    char **files; /* the arguments that are not options, as they were typed */
    int n_files;
    HopRuleOptions rules;
} HopArguments;

typedef struct {
    const char *name;
    const char *usage, *summary; /* to be translated */
    int min_files, max_files;
    const GOptionEntry *options;
    /* An error that is set is printed, and makes the status HOP_EXIT_ERROR. */
    HopExit (*run)(const HopArguments *arguments, GError **error);
} HopCommand;

extern const HopCommand hop_check_command;
extern const HopCommand hop_convert_command;
extern const HopCommand hop_diff_command;
extern const HopCommand hop_info_command;
extern const HopCommand hop_merge_command;
extern const HopCommand hop_render_command;
extern const HopCommand hop_replay_command;
extern const HopCommand hop_thumbnail_command;

/* Opens the window on these files; or plays `map`, which was read from the one file. */
typedef int (*HopWindowMain)(char **files, HopMap *map);

int hop_cli_main(char **argv, HopWindowMain window_main);

/* Loads a map, applies the rule options and prints the notes. `format` may be NULL. */
HopMap *hop_cli_load(const HopArguments *arguments, const char *file, const HopFormat **format,
                     GError **error);
/* For git's copies of a map: `real_name`, if not NULL, gives the folder that its paths start from.
 * Git passes an empty file for a version in which the map did not exist. */
HopMap *hop_cli_load_as(const HopArguments *arguments, const char *file, const char *real_name,
                        const HopFormat **format, GError **error);
HopMap *hop_cli_load_or_empty(const HopArguments *arguments, const char *file,
                              const char *real_name, GError **error);
void hop_cli_print_notes(GPtrArray *notes);
/* For output that programs read: its messages and numbers are the same for every user. */
void hop_cli_stop_translating(void);
/* Of text that need not be UTF-8, such as a file's name. */
json_t *hop_cli_json_string(const char *text);
/* So that a slip in the order of the files does not put a picture in the place of a map. */
gboolean hop_cli_check_png_name(const char *path, GError **error);
