/* The options that every subcommand takes for the maps that it reads: roles, play settings, and
 * which level of a file. They become properties of the map, so that `convert` keeps them. */
#pragma once

#include "model/map.h"

typedef struct {
    GStrv symbols, layers, objects, settings;
    int part;
} HopRuleOptions;

void hop_rule_options_clear(HopRuleOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HopRuleOptions, hop_rule_options_clear)

void hop_rule_options_add_to(HopRuleOptions *options, GOptionContext *context);
gboolean hop_rule_options_apply(const HopRuleOptions *options, HopMap *map, GPtrArray *notes,
                                GError **error);
